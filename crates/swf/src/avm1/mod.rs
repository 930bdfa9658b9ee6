//! The bytecode of ActionScript 1 and 2. Each action has a code and, from 0x80 up, a length and
//! operands.

mod block;
mod constants;
mod folding;
mod operands;
mod overlay;
mod push;
mod recheck;
mod search;
mod table;

pub(crate) use block::script;
pub(crate) use constants::{Pool, PoolCache};
pub(crate) use recheck::{DeferredScripts, check_deferred};
pub use table::{ACTIONS, Action};
