//! The header of an LZMA2 chunk.

use crate::Fault;

/// What a chunk starts afresh. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reset {
    /// Nothing.
    Nothing,
    /// The probabilities, the state and the last distances.
    State,
    /// lc, lp and pb, which follow in a byte.
    Properties,
    /// The dictionary, so that no match reaches into earlier chunks.
    Dictionary,
}

/// What a chunk's header says.
#[derive(Clone, Copy, Debug)]
pub struct ChunkHeader {
    /// The size of the header itself.
    pub length: usize,
    /// The size of the chunk's output.
    pub size: usize,
    /// The size of its LZMA data. `None` if it is stored.
    pub compressed_size: Option<usize>,
    /// What it resets.
    pub reset: Reset,
    /// Its properties byte, if it has one.
    pub properties: Option<u8>,
}

impl ChunkHeader {
    /// The header that `bytes` start with. `None` at the byte that ends the stream.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, Fault> {
        let byte = |index: usize| bytes.get(index).copied().ok_or(Fault::Cut);
        let size = |index| {
            Ok::<_, Fault>(usize::from(u16::from_be_bytes([byte(index)?, byte(index + 1)?])) + 1)
        };
        Ok(Some(match byte(0)? {
            0 => return Ok(None),
            control @ (1 | 2) => Self {
                length: 3,
                size: size(1)?,
                compressed_size: None,
                reset: if control == 1 {
                    Reset::Dictionary
                } else {
                    Reset::Nothing
                },
                properties: None,
            },
            control @ 0x80.. => {
                let resets = [
                    Reset::Nothing,
                    Reset::State,
                    Reset::Properties,
                    Reset::Dictionary,
                ];
                let reset = resets[usize::from(control >> 5 & 3)];
                let properties = (reset >= Reset::Properties).then(|| byte(5)).transpose()?;
                Self {
                    length: 5 + usize::from(properties.is_some()),
                    size: (usize::from(control & 0x1F) << 16) + size(1)?,
                    compressed_size: Some(size(3)?),
                    reset,
                    properties,
                }
            }
            _ => return Err(Fault::Invalid("a chunk's control byte is 3 to 127")),
        }))
    }

    /// The size of the data after the header.
    pub fn data_size(&self) -> usize {
        self.compressed_size.unwrap_or(self.size)
    }
}
