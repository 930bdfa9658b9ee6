//! The fields of a container, and what is wrong with its stream.

use encoding_rs::WINDOWS_1252;
use packlens_codec::{Ending, Fault, Stream};
use packlens_cursor::limits::MAX_BYTES;
use packlens_cursor::{Count, Cursor, Link, Meaning, Parse};

use super::layouts::Long;
use super::{BAD_TOKEN, Container, IMPOSSIBLE_SIZE, UNREAD_BITS, XOR_WRONG};
use crate::bytes;

impl Container {
    /// Its kind and sizes, in a few words.
    pub fn summary(&self) -> String {
        format!(
            "Bytekiller, {} · {} → {}",
            self.layout.title,
            Count(self.extent().len(), ""),
            Count(self.size, "byte")
        )
    }

    /// Reads the container, which starts at the cursor. `stream` is its own, if that is being
    /// decoded.
    pub fn fields(&self, c: &mut Cursor, stream: Option<&Stream>) -> Parse {
        self.layout
            .head
            .iter()
            .try_for_each(|&long| self.long(c, long))?;
        let link = stream
            .and_then(Stream::output)
            .map(|_| Link::Path("unpacked"));
        c.field(
            "Stream",
            "The packed bits. They are read from the last long to the first, and in each from the lowest bit up.",
        )
        .shown(|length| Meaning::linked(format!("{}, read backwards", bytes(length)), link))
        .bytes(self.stream.len() as u64 - 4)?;
        self.first_chunk(c)?;
        if let Some(stream) = stream {
            self.report_ending(c, stream);
        }
        self.layout
            .tail
            .iter()
            .try_for_each(|&long| self.long(c, long))
    }

    fn first_chunk(&self, c: &mut Cursor) -> Parse {
        let about = "The stream's last long, which is read first. It has only as many bits as did not fit the others.";
        if self.layout.is_little_endian {
            return c.field("FirstChunk", about).u32().map(drop);
        }
        let zeros = c.peek_bits(32)?.leading_zeros().min(31);
        c.group("FirstChunk", about, |c| {
            c.label(|| format!("a sentinel and {}", Count(31 - zeros, "bit")));
            c.field("Unused", "Zeros above the sentinel.").ub(zeros)?;
            c.field(
                "Sentinel",
                "The highest set bit. When shifting leaves only this, the next long is due.",
            )
            .flag()?;
            let binary = |bits| format!("{bits:0width$b}", width = 31 - zeros as usize);
            c.field(
                "Data",
                "The first bits of the stream, read from right to left.",
            )
            .shown(binary)
            .ub(31 - zeros)
            .map(drop)
        })
    }

    fn long(&self, c: &mut Cursor, long: Long) -> Parse {
        let start = c.position();
        let data = c.data();
        let (name, about) = match long {
            Long::Magic(_) => {
                return c
                    .field("Signature", "Names the container.")
                    .text(4, WINDOWS_1252)
                    .map(drop);
            }
            Long::TrailerOffset => (
                "TrailerOffset",
                "Not a length but an offset: that of the last long, which has the unpacked size.",
            ),
            Long::Length(0) => ("PackedSize", "The size of the stream."),
            Long::Length(_) => (
                "PackedSize",
                "The size of the stream, and of some of the longs round it.",
            ),
            Long::Size => (
                "UnpackedSize",
                "The size of the output. Nothing else says where the stream ends.",
            ),
            Long::SizePlus(_) => (
                "AllocatedSize",
                "The size of the output, and of this header.",
            ),
            Long::MaskedSize => (
                "MaskedSize",
                "The unpacked size in both halves, under an XOR with the signature.",
            ),
            Long::Checksum => (
                "Checksum",
                "The XOR of all longs of the stream. It does not cover the output, and Legends never reads it.",
            ),
            Long::Ignored => ("Unused", "A long that the unpacker skips."),
        };
        let field = c.field(name, about).shown(|value| match long {
            Long::Checksum if self.checksum_holds(data) == Some(true) => format!("0x{value:08X} ✓"),
            Long::Checksum => format!(
                "0x{value:08X} stored, 0x{:08X} computed",
                self.computed_checksum(data)
            ),
            Long::TrailerOffset | Long::MaskedSize | Long::Ignored => format!("0x{value:X}"),
            _ => bytes(value),
        });
        let value = if self.layout.is_little_endian {
            field.u32()
        } else {
            field.u32_be()
        }?;

        match long {
            Long::Checksum if c.is_validating() && self.checksum_holds(data) == Some(false) => {
                c.report_on(name, start, XOR_WRONG, || {
                    format!(
                        "The stored checksum is 0x{value:08X}, but the one computed from the stream is 0x{:08X}.",
                        self.computed_checksum(data)
                    )
                });
            }
            Long::Size if !self.is_size_possible() || value as usize > MAX_BYTES => {
                c.report_on(name, start, IMPOSSIBLE_SIZE, || {
                    let reason = if self.is_size_possible() {
                        "the limit of 1 GiB allows".to_owned()
                    } else {
                        format!(
                            "a stream of {} can produce",
                            bytes(self.stream.len() as i64)
                        )
                    };
                    format!(
                        "The unpacked size is {}, which is more than {reason}.",
                        bytes(value.into())
                    )
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn report_ending(&self, c: &mut Cursor, stream: &Stream) {
        let Some(ending) = stream.ending() else {
            return;
        };
        let reached = stream.produced();
        let stopped_at = stream.used().start.min(self.stream.end - 4) as u64;
        let name = if stopped_at + 4 == self.stream.end as u64 {
            "FirstChunk"
        } else {
            "Stream"
        };
        match (ending, stream.unread_bits()) {
            (Ending::Failed(Fault::OutOfMemory), _) => c.report_on(name, stopped_at * 8, IMPOSSIBLE_SIZE, || {
                format!("There is no memory for {}, so the stream is not unpacked.", bytes(self.size.into()))
            }),
            (Ending::Failed(fault), _) => c.report_on(name, stopped_at * 8, BAD_TOKEN, || {
                let lost = match self.size as usize - reached {
                    0 => "All of the output was reached".to_owned(),
                    lost => format!(
                        "The output's last {} are kept, and the {} that were never reached are 0",
                        bytes(reached as i64),
                        Count(lost, "")
                    ),
                };
                format!("The stream is damaged in the long at 0x{stopped_at:X}: {fault}. {lost}.")
            }),
            (_, 0) => {}
            (_, unread) => c.report_on(name, stopped_at * 8, UNREAD_BITS, || {
                format!(
                    "The output is complete with {} of the stream unread, so the unpacked size may be too small.",
                    Count(unread, "bit")
                )
            }),
        }
    }
}
