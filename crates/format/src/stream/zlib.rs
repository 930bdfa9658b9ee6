//! The fields of a zlib stream.

use packlens_codec::zlib::{HEADER_SIZE, has_header};
use packlens_codec::{Ending, Fault};
use packlens_cursor::{Count, Cursor, Parse};

use super::deflate::{self, BlockCache};
use super::findings::CHECKSUM_WRONG;
use super::{StreamFields, checksum_beside};
use crate::File;

const CHECKSUM_SIZE: usize = 4;

/// Reads the file's stream, which starts at the cursor, and the rest of the file.
pub fn describe(file: File, blocks: &BlockCache, c: &mut Cursor) -> Parse {
    let Some(fields) = StreamFields::of(file, "ZlibData") else {
        return Ok(());
    };
    let start = c.offset();
    let used = fields.stream.used().len();
    match fields.stream.ending() {
        Some(Ending::Marked) => {
            fields.data(c, used - CHECKSUM_SIZE)?;
            checksum(c, None)?;
        }
        Some(Ending::Failed(fault @ Fault::Checksum { computed, .. })) => {
            fields.data(c, used - CHECKSUM_SIZE)?;
            let start = c.position();
            checksum(c, Some(computed))?;
            c.report_on("Adler32", start, CHECKSUM_WRONG, || {
                fields.checksum_message(fault)
            });
        }
        _ => {
            fields.data(c, used)?;
            fields.report_ending(c)?;
        }
    }
    if fields.stream.ending().is_some() {
        overlay(c, start, &file.input.bytes[start as usize..], blocks)?;
    }
    fields.trailing_bytes(c)
}

/// Adds an overlay with the header and the blocks of the zlib stream `input`, which lies at `start`.
pub fn overlay(c: &mut Cursor, start: u64, input: &[u8], blocks: &BlockCache) -> Parse {
    scattered_overlay(c, &|index| start as usize + index, input, blocks)
}

/// Like [`overlay`], for a stream in several pieces. `offset_of` says where each of its bytes lies.
pub fn scattered_overlay(
    c: &mut Cursor,
    offset_of: &dyn Fn(usize) -> usize,
    input: &[u8],
    blocks: &BlockCache,
) -> Parse {
    let about = "The same compressed bytes again, as a header and blocks.";
    c.overlay(
        "ZlibStream",
        about,
        || has_header(input).then(|| offset_of(0) as u64),
        |c| {
            header(c, offset_of(1) as u64)?;
            deflate::blocks(
                c,
                &input[HEADER_SIZE..],
                &|index| offset_of(HEADER_SIZE + index),
                blocks,
            )
        },
    )
}

fn header(c: &mut Cursor, flags_offset: u64) -> Parse {
    c.group("CMF", "The compression method and its window.", |c| {
        c.field(
            "CINFO",
            "The size of the window, as a power of two above 256 bytes.",
        )
        .shown(|exponent| Count(256 << exponent, "byte").to_string())
        .ub(4)?;
        c.field("CM", "The compression method: 8 is deflate.").ub(4)
    })?;
    c.seek(flags_offset);
    c.group("FLG", "Flags, and a check of the header.", |c| {
        c.field(
            "FLEVEL",
            "How hard the compressor says that it tried. Decoding ignores this.",
        )
        .shown(|level| ["fastest", "fast", "default", "slowest"][level as usize])
        .ub(2)?;
        c.field("FDICT", "Whether a preset dictionary is needed.")
            .flag()?;
        c.field(
            "FCHECK",
            "Makes the two bytes a multiple of 31, as a big-endian number.",
        )
        .ub(5)
    })
    .map(drop)
}

fn checksum(c: &mut Cursor, computed: Option<u32>) -> Parse<u32> {
    c.field("Adler32", "The checksum of the decompressed bytes.")
        .shown(checksum_beside(computed))
        .u32_be()
}
