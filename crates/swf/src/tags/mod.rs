//! Tags: a code, a length, and a body that the code gives a meaning.

mod control;
mod table;
mod timeline;

pub(crate) use timeline::timeline;
