//! What an SWF movie holds: its text, its scripts, its assets, and what refers to what.
//!
//! It builds on the typed events that the parsers emit, and parses no field itself. One pass fills
//! an [`Inventory`] of where things are. [`Contents`] then makes text and files of them, on demand.

mod export;
mod font;
mod inventory;
mod library;
mod references;
mod repair;
mod script_paths;
mod stage;
mod svg;
mod text;

use crate::Movie;

pub use export::{AssetError, Exported};
pub use inventory::{Asset, Inventory, Script, ScriptCode};
pub use references::ReferenceCache;
pub use repair::{Repaired, repair};
pub use text::{TextIndex, TextSpan};

/// A movie together with its inventory, from which text and files are made.
#[derive(Clone, Copy)]
pub struct Contents<'a> {
    /// Its parser.
    pub movie: Movie<'a>,
    /// Its bytes, uncompressed.
    pub bytes: &'a [u8],
    /// The locations of its text, scripts and assets.
    pub inventory: &'a Inventory,
}
