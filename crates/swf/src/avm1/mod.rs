//! The bytecode of ActionScript 1 and 2. Each action has a code and, from 0x80 up, a length and
//! operands.

mod block;
mod constants;
mod operands;
mod push;
mod table;

pub(crate) use block::script;
pub(crate) use constants::PoolCache;
pub use table::{ACTIONS, Action};
