//! One module for each subcommand.

mod check;
mod fields;
mod pack;
mod packets;
mod scan;
mod unpack;

pub use check::check;
pub use fields::fields;
pub use pack::pack;
pub use packets::packets;
pub use scan::scan;
pub use unpack::unpack;
