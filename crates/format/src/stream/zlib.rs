//! The fields of a zlib stream.

use packlens_codec::{Ending, Fault};
use packlens_cursor::{Cursor, Parse};

use super::findings::CHECKSUM_WRONG;
use super::{StreamFields, checksum_beside};
use crate::File;

const CHECKSUM_SIZE: usize = 4;

/// Reads the file's stream, which starts at the cursor, and the rest of the file.
pub fn describe(file: File, c: &mut Cursor) -> Parse {
    let Some(fields) = StreamFields::of(file, "ZlibData") else {
        return Ok(());
    };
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
    fields.trailing_bytes(c)
}

fn checksum(c: &mut Cursor, computed: Option<u32>) -> Parse<u32> {
    c.field("Adler32", "The checksum of the decompressed bytes.")
        .shown(checksum_beside(computed))
        .u32_be()
}
