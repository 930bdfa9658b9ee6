//! Finding the blocks of a stream. Only reading all packets of one shows where the next starts.

use std::ops::Range;

use packlens_base::limits::MAX_LISTED;

use super::tracer::{Token, Tracer};

/// One block of a deflate stream.
#[derive(Clone, Debug)]
pub struct Block {
    /// Its bit positions in the stream, in reading order. A damaged block ends at its fault.
    pub bits: Range<u64>,
    /// The size of its output.
    pub size: usize,
    /// How many packets follow its header.
    pub packets: usize,
}

/// The blocks of the stream at the start of `input`, up to a fault or to [`MAX_LISTED`].
pub fn blocks(input: &[u8]) -> Vec<Block> {
    let mut tracer = Tracer::new(0, 0);
    let mut blocks = Vec::new();
    let mut is_sound = true;
    while is_sound && !tracer.has_ended() && blocks.len() < MAX_LISTED {
        let start = tracer.position;
        let produced = tracer.produced;
        let mut packets = 0;
        loop {
            let (result, ()) = tracer.run(input, (), |token, _, _| {
                packets += usize::from(token != Token::Header);
                matches!(token, Token::Literal | Token::Match { .. })
            });
            is_sound = result.is_ok();
            if !is_sound || tracer.is_between_blocks() {
                break;
            }
        }
        blocks.push(Block {
            bits: start..tracer.position,
            size: tracer.produced - produced,
            packets,
        });
    }
    blocks
}
