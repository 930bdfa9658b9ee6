//! LZMA, as in ZWS and `.lzma` files.
//!
//! A stream is a row of packets: a literal byte, or a copy of earlier output. Each packet is a few yes-or-no decisions,
//! and a range coder stores each decision in less than a bit when it was likely.
//!
//! The output is the dictionary, so a large declared dictionary costs nothing.

mod model;
mod packets;
mod properties;
mod range;
mod replay;
mod stream;
mod trace;

pub use properties::Properties;
pub use replay::LzmaReplay;
pub use stream::LzmaDecoder;
pub use trace::{Bit, Packet, PacketKind, Role, Tracer};
