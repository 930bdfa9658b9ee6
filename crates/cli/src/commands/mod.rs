//! One module for each subcommand.

mod check;
mod completions;
mod diff;
mod extract;
mod fields;
mod find;
mod pack;
mod packets;
mod render;
mod scan;
mod set;
mod strings;
mod unpack;

pub use check::check;
pub use completions::completions;
pub use diff::{Diff, diff};
pub use extract::extract;
pub use fields::fields;
pub use find::find;
pub use pack::pack;
pub use packets::packets;
pub use render::render;
pub use scan::scan;
pub use set::{Set, set};
pub use strings::strings;
pub use unpack::unpack;
