//! Making a `.Pak`.

use packlens_codec::bytekiller::{self, BytekillerDecoder, Token, Tracer};
use packlens_codec::{Ending, Input, SLICE, Status};
use packlens_cursor::Count;
use packlens_cursor::limits::MAX_PACKED_INPUT;

/// A packed file, which has been decoded again and compared.
pub struct Pak {
    /// The file.
    pub bytes: Vec<u8>,
    /// How far above the stream the output must start, so that unpacking overwrites none of it unread. *Legends* and
    /// *Another World* unpack with none.
    pub margin: usize,
}

/// Why nothing was packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum PackError {
    #[error("Bytekiller cannot hold an empty file")]
    Empty,
    #[error("the limit for packing is 16 MiB, which is all that a 68000 can address")]
    TooLarge,
    #[error("the result does not decode to the input; please report this as a fault in Packlens")]
    Mismatch,
}

/// `data` as the smallest `.Pak` that there is.
pub fn pack(data: &[u8]) -> Result<Pak, PackError> {
    match data.len() {
        0 => return Err(PackError::Empty),
        1..=MAX_PACKED_INPUT => {}
        _ => return Err(PackError::TooLarge),
    }
    let stream = bytekiller::encode(data);

    let (mut decoder, mut output) = (BytekillerDecoder::new(data.len()), Vec::new());
    let mut overlap = Overlap { size: data.len(), stream_bits: 8 * stream.len() as u64, margin: 0 };
    let mut status = Status::Paused;
    while status == Status::Paused {
        status = decoder.decode_traced(Input::whole(&stream), &mut output, SLICE, &mut overlap);
    }
    if status != Status::Ended(Ending::Unmarked) || !output.iter().rev().eq(data) {
        return Err(PackError::Mismatch);
    }

    let long = |value: usize| (value as u32).to_be_bytes();
    let bytes = [&long(stream.len() + 8)[..], &stream, &bytekiller::checksum(&stream).to_be_bytes(), &long(data.len())]
        .concat();
    Ok(Pak { bytes, margin: overlap.margin })
}

/// Follows how far the unread longs reach above the byte being written.
struct Overlap {
    size: usize,
    stream_bits: u64,
    margin: usize,
}

impl Tracer for Overlap {
    fn token(&mut self, Token { produced, offset, bits }: Token) {
        // Each literal is written before the next one is read.
        let bits_per_byte = if offset.is_some() { 0 } else { 8 };
        for (later_bytes, written_at) in (0..).zip(self.size - produced.end..self.size - produced.start) {
            let unread = (self.stream_bits - bits.end + later_bytes * bits_per_byte) / 32 * 4;
            self.margin = self.margin.max((unread as usize).saturating_sub(written_at));
        }
    }
}

impl Pak {
    /// Whether it unpacks in place, in a sentence.
    pub fn remark(&self) -> String {
        match self.margin {
            0 => "It can be unpacked in place, as Legends does.".to_owned(),
            margin => format!(
                "It cannot be unpacked in place as Legends does: the output would have to start {} higher.",
                Count(margin, "byte")
            ),
        }
    }
}
