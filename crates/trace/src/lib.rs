//! The packets of an LZMA or Bytekiller stream: where each lies, what it costs, and how it is decoded. Knows no fields.
//!
//! Packets are not stored. One pass, the [`Trace`], counts them and leaves snapshots of the decoder. [`Packets`] then
//! answers each question by replaying from the snapshot before it.

mod census;
mod index;
mod packets;
mod replay;
mod steps;
mod stream;

pub use index::Trace;
pub use packets::Packets;
pub use stream::{Codec, Stream};
