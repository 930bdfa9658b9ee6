//! The tree of the file as it is stored.

use packlens_codec::{Ending, Fault};
use packlens_cursor::{Count, Cursor, Link, Meaning, Parse, Stop};

use super::header::{self, Actual};
use super::stream::Stream;
use super::{Compression, Container, verdict};
use crate::findings::{AFTER_STREAM, ENCRYPTED};

const ADLER_SIZE: usize = 4;

impl Container {
    /// Describes a file of `size` bytes, and reports all that is wrong with its header and stream.
    ///
    /// A plain movie has no such tree. This then judges its header, and leaves the rest to [`Movie`](crate::Movie).
    pub fn describe(&self, c: &mut Cursor, size: usize) -> Parse {
        if self.is_plain_movie() {
            let actual = Actual { movie: Some(size), stream: None };
            c.group("Header", "", |c| self.judged_header(c, actual))?;
            return Err(Stop::Done);
        }

        c.label(|| format!("{}, {}", self.signature.magic, Count(size, "byte")));
        let whole = self.stream.as_ref().filter(|stream| stream.is_whole());
        self.judged_header(c, Actual { movie: whole.map(Stream::movie_size), stream: whole.map(Stream::used) })?;
        match &self.stream {
            Some(stream) => self.stream(c, stream),
            None if self.signature.is_encrypted() => encrypted(c),
            None => c.field("LzmaData", "The compressed movie, which cannot be decoded.").rest().map(drop),
        }
    }

    fn judged_header(&self, c: &mut Cursor, actual: Actual) -> Parse {
        let header = header::header(c, self.signature, actual).inspect_err(|_| {
            c.explain_fault("The file ends inside its header.");
        })?;
        verdict::on_header(c, self.signature, header, actual);
        Ok(())
    }

    fn stream(&self, c: &mut Cursor, stream: &Stream) -> Parse {
        let is_lzma = self.signature.compression == Compression::Lzma;
        let has_checksum =
            !is_lzma && matches!(stream.ending(), Some(Ending::Marked | Ending::Failed(Fault::Checksum { .. })));
        let name = if is_lzma { "LzmaData" } else { "ZlibData" };
        let remark = match stream.ending() {
            None => ", so far",
            Some(Ending::Marked) if is_lzma => ", with an end marker",
            Some(Ending::Unmarked) => ", with no end marker",
            Some(Ending::Failed(Fault::Cut)) => ", cut short",
            Some(_) if !stream.is_whole() => ", up to a fault",
            Some(_) => "",
        };
        let link = stream.movie().map(|_| Link::Path("movie"));
        c.field(
            name,
            "The compressed bytes that the decoder used. What they give is the movie, from its ninth byte on.",
        )
        .shown(|length| Meaning { link, ..format!("{}{remark}", Count(length, "byte")).into() })
        .bytes((stream.used() - if has_checksum { ADLER_SIZE } else { 0 }) as u64)?;

        let Some(ending) = stream.ending() else { return Err(Stop::Paused) };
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
        verdict::on_stream(c, name, self.signature, stream, ending);
        if !c.has(1)? {
            return Ok(());
        }
        if !stream.is_whole() {
            return c
                .field("Undecoded", "Compressed bytes after the fault, which cannot be decoded.")
                .unparsed()
                .map(drop);
        }
        let start = c.position();
        let length = c
            .field("AfterCompressedData", "Bytes that the decoder did not use. They are no part of the movie.")
            .shown(|length| format!("{} after the compressed data", Count(length, "byte")))
            .rest()?
            .len();
        c.report_on("AfterCompressedData", start, AFTER_STREAM, || {
            format!("The file has {} after the compressed data, from 0x{:X}.", Count(length, "byte"), start / 8)
        });
        Ok(())
    }
}

fn encrypted(c: &mut Cursor) -> Parse {
    let start = c.position();
    c.field("EncryptedData", "The movie, as Harman's AIR SDK encrypted it.").rest()?;
    c.report_on("EncryptedData", start, ENCRYPTED, || {
        "This is an SWF movie with Harman AIR encryption, from 0x8 on. Packlens does not decrypt it.".to_owned()
    });
    Ok(())
}
