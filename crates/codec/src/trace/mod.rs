//! The packets of a stream: where each lies, what it costs, and how it is decoded.
//!
//! Packets are not stored. One pass builds a [`Trace`], which counts them and keeps snapshots of
//! the decoder. [`Packets`] then answers each question by replaying from the nearest snapshot.

mod index;
mod packets;
mod positions;
mod replay;
mod stats;
pub(crate) mod steps;

pub use index::Trace;
pub use packets::Packets;
pub use positions::DecodedStream;
pub use replay::{Explanation, Record, Recorder, Replay};
