//! One module for each subcommand.

mod check;
mod fields;
mod pack;
mod unpack;

pub use check::check;
pub use fields::fields;
pub use pack::pack;
pub use unpack::unpack;
