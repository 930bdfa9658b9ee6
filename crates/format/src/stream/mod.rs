//! The fields and findings of a compressed stream, which several formats share.

pub mod deflate;
pub mod findings;
pub mod lzma;
pub mod zlib;

mod lzma_explanation;

use packlens_codec::{Ending, Fault, Stream, Trailer};
use packlens_cursor::{Count, Cursor, Link, Meaning, Parse, Stop};

use self::findings::*;
use crate::{File, SpaceInfo};

/// Explains a declared size by the actual one, once that is known.
pub fn size_beside(actual: Option<usize>) -> impl Fn(i64) -> String {
    move |declared| match actual {
        None => Count(declared, "").to_string(),
        Some(actual) if actual as i64 == declared => format!("{} ✓", Count(declared, "")),
        Some(actual) => format!(
            "{} declared, {} actual",
            Count(declared, ""),
            Count(actual, "")
        ),
    }
}

/// Explains a stored checksum by the computed one. `None` means that they are the same.
pub fn checksum_beside(computed: Option<u32>) -> impl Fn(i64) -> String {
    move |stored| match computed {
        Some(computed) if i64::from(computed) != stored => {
            format!("0x{stored:08X} stored, 0x{computed:08X} computed")
        }
        _ => format!("0x{stored:08X} ✓"),
    }
}

/// The size of a stream's output, if it was decoded to its end.
pub fn whole_size(stream: &Stream) -> Option<usize> {
    stream
        .is_whole()
        .then(|| stream.prefix_size() + stream.produced())
}

/// How a stream ends, in a few words that follow a comma. Nothing if that goes without saying.
pub fn ending_remark(stream: &Stream) -> &'static str {
    match stream.ending() {
        None => ", so far",
        Some(Ending::Marked) if stream.info().trailer == Trailer::EndMarker => {
            ", with an end marker"
        }
        Some(Ending::Unmarked) if stream.info().trailer == Trailer::EndMarker => {
            ", with no end marker"
        }
        Some(Ending::Failed(Fault::Cut)) => ", cut short",
        Some(_) if !stream.is_whole() => ", up to a fault",
        Some(_) => "",
    }
}

/// Reads the fields of a file's stream.
pub struct StreamFields<'a> {
    /// The stream.
    pub stream: &'a Stream,
    space: &'a SpaceInfo,
    /// The name of the field that has the compressed bytes.
    name: &'static str,
    has_all_its_bytes: bool,
}

impl<'a> StreamFields<'a> {
    /// The fields of the stream of `file`, if it has one.
    pub fn of(file: File<'a>, name: &'static str) -> Option<Self> {
        Some(Self {
            stream: file.stream()?,
            space: &file.outputs[0].space,
            name,
            has_all_its_bytes: false,
        })
    }

    /// If a header vouches that no byte is missing, running out of them is damage and not a cut.
    pub fn with_all_its_bytes(self, has_all_its_bytes: bool) -> Self {
        Self {
            has_all_its_bytes,
            ..self
        }
    }

    /// Reads `length` compressed bytes, which link to the output.
    pub fn data(&self, c: &mut Cursor, length: usize) -> Parse {
        let link = self.stream.output().map(|_| Link::Path(self.space.name));
        let is_last = c.offset() as usize + length == self.stream.used().end;
        let remark = if is_last {
            ending_remark(self.stream)
        } else {
            ""
        };
        c.field(self.name, "The compressed bytes that the decoder used.")
            .shown(|length| Meaning::linked(format!("{}{remark}", Count(length, "byte")), link))
            .bytes(length as u64)
            .map(drop)
    }

    /// Reports a fault or a lost trailer. It pauses the parser until the stream has ended.
    pub fn report_ending(&self, c: &mut Cursor) -> Parse {
        let at = |offset: usize| format!("0x{offset:X} ({})", Count(offset, ""));
        let used = self.stream.used();
        let stopped_at = self.stream.stopped_at();
        let noun = self.space.noun;
        let end = match self.stream.ending() {
            Some(Ending::Failed(Fault::Deflate { bit, .. })) => {
                format!("bit {bit} of {}", at(stopped_at))
            }
            _ if self.stream.is_backwards() => at(stopped_at),
            _ => at(used.end),
        };
        let position = match self.stream.output() {
            Some(output)
                if self.stream.is_backwards() && self.stream.produced() == output.bytes.len() =>
            {
                format!("at {end} in the file. All of the {noun} was reached")
            }
            Some(output) if self.stream.is_backwards() => {
                let kept = self.stream.produced();
                format!(
                    "at {end} in the file. The last {} of the {noun} are kept, and the {} before them are 0",
                    Count(kept, "byte"),
                    Count(output.bytes.len() - kept, "")
                )
            }
            Some(output) if !self.stream.codec().chunks().is_empty() => format!(
                "in the chunk around {end} in the file. {} are kept, with zeros for what that chunk has lost",
                Count(output.bytes.len(), "byte")
            ),
            Some(output) => {
                format!(
                    "at {end} in the file and {} in the {noun}. All before that is kept",
                    at(output.bytes.len())
                )
            }
            None => format!("at {end} in the file, with nothing decoded"),
        };
        let (kind, message) = match (
            self.stream.ending().ok_or(Stop::Paused)?,
            self.stream.info().trailer,
        ) {
            (Ending::Marked | Ending::Unmarked | Ending::Failed(Fault::Checksum { .. }), _) => {
                return Ok(());
            }
            (Ending::TrailerLost, Trailer::Checksum(name)) => (
                CHECKSUM_MISSING,
                format!(
                    "The {name} is missing: the file ends at {end}. The {noun} is whole, but unchecked."
                ),
            ),
            (Ending::TrailerLost, _) => (
                END_MARKER_LOST,
                format!(
                    "The end marker near {end} is cut or unreadable. The {noun} before it is kept."
                ),
            ),
            (Ending::Failed(Fault::OutOfMemory), _) if self.stream.is_at_limit() => (
                OUTPUT_TOO_LARGE,
                format!("The {noun} is larger than the limit of 1 GiB. Decoding stops {position}."),
            ),
            (Ending::Failed(Fault::OutOfMemory), _) => (
                OUTPUT_TOO_LARGE,
                format!("Memory has run out. Decoding stops {position}."),
            ),
            (Ending::Failed(Fault::Cut), _) if self.has_all_its_bytes => (
                STREAM_INVALID,
                format!(
                    "The compressed data is damaged: its packets need more bits than it has. Decoding stops {position}."
                ),
            ),
            (Ending::Failed(Fault::Cut), _) => (
                STREAM_CUT,
                format!("The compressed data is cut short. It ends {position}."),
            ),
            (Ending::Failed(Fault::Unsupported(reason)), _) => (
                STREAM_INVALID,
                format!("The compressed data cannot be read: {reason}. Decoding stops {position}."),
            ),
            (Ending::Failed(fault), _) => (
                STREAM_INVALID,
                format!("The compressed data is damaged: {fault}. Decoding stops {position}."),
            ),
        };
        c.report_on(self.name, stopped_at as u64 * 8, kind, || message);
        Ok(())
    }

    /// The message for a checksum that fails.
    pub fn checksum_message(&self, fault: Fault) -> String {
        format!(
            "The checksum fails: {fault}. The {} is kept, but may be damaged.",
            self.space.noun
        )
    }

    /// Reads the bytes of the file that follow the stream, if there are any.
    pub fn trailing_bytes(&self, c: &mut Cursor) -> Parse {
        if !c.has(1)? {
            return Ok(());
        }
        if !self.stream.is_whole() {
            return c
                .field(
                    "Undecoded",
                    "Compressed bytes after the fault, which cannot be decoded.",
                )
                .unparsed()
                .map(drop);
        }
        let start = c.position();
        let bytes = c
            .field(
                "AfterCompressedData",
                "Bytes that the decoder did not use. They are no part of its output.",
            )
            .shown(|length| format!("{} after the compressed data", Count(length, "byte")))
            .rest()?;
        c.report_on("AfterCompressedData", start, AFTER_STREAM, || {
            format!(
                "The file has {} after the compressed data, from 0x{:X}.",
                Count(bytes.len(), "byte"),
                start / 8
            )
        });
        Ok(())
    }
}
