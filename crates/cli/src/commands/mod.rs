//! One module for each subcommand.

mod check;
mod fields;
mod unpack;

pub use check::check;
pub use fields::fields;
pub use unpack::unpack;
