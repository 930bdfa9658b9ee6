//! The fields of a stream, and what is wrong with it.

use packlens_codec::{Ending, Fault};
use packlens_cursor::limits::MAX_BYTES;
use packlens_cursor::{Count, Cursor, Link, Meaning, Parse, Stop};

use crate::Stream;
use crate::findings::*;

const ADLER_SIZE: usize = 4;

/// Explains a declared size by the actual one, once that is known.
pub fn size_beside(actual: Option<usize>) -> impl Fn(i64) -> String {
    move |declared| match actual {
        None => Count(declared, "").to_string(),
        Some(actual) if actual as i64 == declared => format!("{} ✓", Count(declared, "")),
        Some(actual) => format!("{} declared, {} actual", Count(declared, ""), Count(actual, "")),
    }
}

impl Stream {
    /// How an LZMA stream is set up and how it ends, in a few words.
    pub fn description(&self) -> Option<String> {
        Some(format!("{}{}", self.lzma()?, if self.is_whole() { self.remark() } else { "" }))
    }

    /// Describes the stream, which starts at the cursor, and the rest of the file.
    pub fn describe(&self, c: &mut Cursor) -> Parse {
        let has_checksum = self.checksum_holds().is_some();
        let name = if self.lzma().is_some() { "LzmaData" } else { "ZlibData" };
        let link = self.output().map(|_| Link::Path(self.payload.space));
        c.field(
            name,
            "The compressed bytes that the decoder used. In a ZWS file they give the movie from its ninth byte on.",
        )
        .shown(|length| Meaning::linked(format!("{}{}", Count(length, "byte"), self.remark()), link))
        .bytes((self.used().len() - if has_checksum { ADLER_SIZE } else { 0 }) as u64)?;

        let Some(ending) = self.ending() else { return Err(Stop::Paused) };
        if has_checksum {
            c.field("Adler32", "The checksum of the decompressed bytes.")
                .shown(|stored| match ending {
                    Ending::Failed(Fault::Checksum { computed, .. }) => {
                        format!("0x{stored:08X} stored, 0x{computed:08X} computed")
                    }
                    _ => format!("0x{stored:08X} ✓"),
                })
                .u32_be()?;
        }
        self.judge(c, name, ending);
        if c.has(1)? { self.rest(c) } else { Ok(()) }
    }

    fn remark(&self) -> &'static str {
        match self.ending() {
            None => ", so far",
            Some(Ending::Marked) if self.lzma().is_some() => ", with an end marker",
            Some(Ending::Unmarked) => ", with no end marker",
            Some(Ending::Failed(Fault::Cut)) => ", cut short",
            Some(_) if !self.is_whole() => ", up to a fault",
            Some(_) => "",
        }
    }

    fn rest(&self, c: &mut Cursor) -> Parse {
        if !self.is_whole() {
            let about = "Compressed bytes after the fault, which cannot be decoded.";
            return c.field("Undecoded", about).unparsed().map(drop);
        }
        let start = c.position();
        let length = c
            .field("AfterCompressedData", "Bytes that the decoder did not use. They are no part of what it gave.")
            .shown(|length| format!("{} after the compressed data", Count(length, "byte")))
            .rest()?
            .len();
        c.report_on("AfterCompressedData", start, AFTER_STREAM, || {
            format!("The file has {} after the compressed data, from 0x{:X}.", Count(length, "byte"), start / 8)
        });
        Ok(())
    }

    /// `field` is the stream's own, and the cursor is just after the bytes that the decoder used.
    fn judge(&self, c: &mut Cursor, field: &'static str, ending: Ending) {
        let at = |offset: usize| format!("0x{offset:X} ({})", Count(offset, ""));
        let (used, noun) = (self.used(), self.payload.noun);
        let end = at(used.end);
        let place = match self.output() {
            Some(_) => {
                format!("at {end} in the file and {} in the {noun}. All before that is kept", at(self.output_size()))
            }
            None => format!("at {end} in the file, with nothing decoded"),
        };
        let (kind, message) = match ending {
            Ending::Marked | Ending::Unmarked => return,
            Ending::TrailerLost if self.lzma().is_some() => (
                END_MARKER_LOST,
                format!("The end marker near {end} is cut or unreadable. The {noun} before it is kept."),
            ),
            Ending::TrailerLost => (
                CHECKSUM_MISSING,
                format!("The Adler-32 is missing: the file ends at {end}. The {noun} is whole, but unchecked."),
            ),
            Ending::Failed(fault @ Fault::Checksum { .. }) => {
                let message = || format!("The checksum fails: {fault}. The {noun} is kept, but may be damaged.");
                return c.report_on("Adler32", c.position() - 32, CHECKSUM_WRONG, message);
            }
            Ending::Failed(Fault::OutOfMemory) if self.output_size() == MAX_BYTES => {
                (OUTPUT_TOO_LARGE, format!("The {noun} is larger than the limit of 1 GiB. Decoding stops {place}."))
            }
            Ending::Failed(Fault::OutOfMemory) => {
                (OUTPUT_TOO_LARGE, format!("Memory has run out. Decoding stops {place}."))
            }
            Ending::Failed(Fault::Cut) => (STREAM_CUT, format!("The compressed data is cut short. It ends {place}.")),
            Ending::Failed(fault) => {
                (STREAM_INVALID, format!("The compressed data is damaged: {fault}. Decoding stops {place}."))
            }
        };
        let last_used_byte = used.end - usize::from(!used.is_empty());
        c.report_on(field, last_used_byte as u64 * 8, kind, || message);
    }
}
