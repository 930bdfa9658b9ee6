//! Pictures and sounds, whatever format they come in. It knows no fields.

pub mod guess;
pub mod palettes;

mod files;
mod raster;

pub use self::files::{PngError, WavError, png, wav};
pub use self::raster::Raster;
