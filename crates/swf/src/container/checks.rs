//! Compares what a file's header declares with what its stream produced.

use packlens_cursor::{Count, Cursor};

use super::header::{Actual, COMMON_SIZE, Header};
use super::{Compression, Signature};
use crate::findings::*;

const VERSION_BIT: u64 = 3 * 8;
const FILE_LENGTH_BIT: u64 = 4 * 8;
const COMPRESSED_LENGTH_BIT: u64 = 8 * 8;

pub(super) fn check_header(c: &mut Cursor, signature: Signature, header: Header, actual: Actual) {
    let version = header.version;
    let compression = signature.compression;
    if version == 0 {
        c.report_on("Version", VERSION_BIT, VERSION_ZERO, || {
            "The version is 0. Ruffle refuses such a file, and so, by its account, does Flash Player 9 or later."
                .to_owned()
        });
    } else if version < compression.since_version() {
        c.report_on("Version", VERSION_BIT, EARLY_COMPRESSION, || {
            let name = compression.name();
            let since = compression.since_version();
            format!(
                "The version is {version}, but {name} compression came with version {since}. Ruffle warns and plays it."
            )
        });
    }

    let declared = header.file_length as usize;
    if let Some(size) = actual
        .movie
        .filter(|&size| !signature.fits(header.file_length, size))
    {
        c.report_on("FileLength", FILE_LENGTH_BIT, FILE_LENGTH, || {
            let consequence = match compression {
                _ if declared < COMMON_SIZE => {
                    "That is less than the header itself, and Ruffle refuses it.".to_owned()
                }
                _ if declared < size => {
                    format!(
                        "A player does not see the {} from 0x{declared:X} on.",
                        Count(size - declared, "byte")
                    )
                }
                Compression::None => {
                    "Flash Player plays such a file, but never finishes loading it.".to_owned()
                }
                _ => "All that the stream holds was decoded.".to_owned(),
            };
            format!(
                "FileLength declares {}, but the movie has {}. {consequence}",
                Count(declared, "byte"),
                Count(size, "")
            )
        });
    }

    if let (Some(lzma), Some(used)) = (header.lzma, actual.stream)
        && lzma.compressed_length as usize != used
    {
        c.report_on("CompressedLength", COMPRESSED_LENGTH_BIT, COMPRESSED_LENGTH, || {
            let declared = Count(lzma.compressed_length, "byte");
            let used = Count(used, "");
            format!("CompressedLength declares {declared}, but the decoder used {used}. Ruffle ignores this field.")
        });
    }
}
