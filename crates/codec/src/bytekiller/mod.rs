//! Bytekiller, the Amiga cruncher of *Another World* and *Legends*.
//!
//! The stream is a row of big-endian longs, read from the last to the first and in each from the lowest bit up. The last
//! long, the *first chunk*, has a sentinel: its highest set bit, below which its data lies. The bits make tokens:
//!
//! | Prefix | Then | Gives |
//! |---|---|---|
//! | `00` | n: 3 bits, and the bytes | n + 1 literals |
//! | `01` | offset: 8 | a match of 2 |
//! | `100` | offset: 9 | a match of 3 |
//! | `101` | offset: 10 | a match of 4 |
//! | `110` | n: 8, offset: 12 | a match of n + 1 |
//! | `111` | n: 8, and the bytes | n + 9 literals |
//!
//! The output is written from its last byte to its first. The decoder appends in that order, so that it is ordinary
//! LZ77 in a mirror, and [`turn_round`] puts the result right.

mod bits;
mod decoder;
mod encoder;
mod head;
mod register;

pub use bits::checksum;
pub use decoder::{BytekillerDecoder, Token, Tracer, turn_round};
pub use encoder::encode;
pub use register::{Part, Shift, shifts};

/// The most output for a byte of stream: a match of 256 bytes takes 23 bits.
pub const MAX_EXPANSION: usize = 90;
