//! Bytekiller, the Amiga cruncher of *Another World* and *Legends*.
//!
//! The stream is a row of big-endian longs, read from the last to the first and in each from the
//! lowest bit up. The last long, the *first chunk*, has a sentinel: its highest set bit, below
//! which its data lies. The bits make tokens:
//!
//! | Prefix | Then | Output |
//! |---|---|---|
//! | `00` | n: 3 bits, and the bytes | n + 1 literals |
//! | `01` | offset: 8 | a match of 2 |
//! | `100` | offset: 9 | a match of 3 |
//! | `101` | offset: 10 | a match of 4 |
//! | `110` | n: 8, offset: 12 | a match of n + 1 |
//! | `111` | n: 8, and the bytes | n + 9 literals |
//!
//! The output is written from its last byte to its first. The decoder appends in that order, so
//! that it is ordinary LZ77 in a mirror, and [`Stream`](crate::Stream) reverses the result.

mod bits;
mod codec;
mod decoder;
mod encoder;
mod fragment;
mod head;
mod register;
mod replay;
mod steps;

pub use bits::checksum;
pub use codec::{Bytekiller, INFO, swap_longs};
pub use decoder::{BytekillerDecoder, Token, Tracer};
pub use encoder::BytekillerEncoder;
pub use fragment::is_start_of_stream;
