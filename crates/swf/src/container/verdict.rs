//! Holds what a file declares against what its stream gave.

use packlens_codec::lzma::Properties;
use packlens_codec::{Ending, Fault};
use packlens_cursor::limits::MAX_BYTES;
use packlens_cursor::{Count, Cursor};

use super::header::{Actual, COMMON_SIZE, Header, LzmaHeader};
use super::stream::Stream;
use super::{Compression, Signature};
use crate::findings::*;

const VERSION_BIT: u64 = 3 * 8;
const FILE_LENGTH_BIT: u64 = 4 * 8;
const COMPRESSED_LENGTH_BIT: u64 = 8 * 8;
const PROPERTIES_BIT: u64 = 12 * 8;
const DICTIONARY_SIZE_BIT: u64 = 13 * 8;
const USUAL_PROPERTIES: u8 = 0x5D;

pub(super) fn on_header(c: &mut Cursor, signature: Signature, header: Header, actual: Actual) {
    let (version, compression) = (header.version, signature.compression);
    if version == 0 {
        c.report_on("Version", VERSION_BIT, VERSION_ZERO, || {
            "The version is 0. Ruffle refuses such a file, and so, by its account, does Flash Player 9 or later."
                .to_owned()
        });
    } else if version < compression.since_version() {
        c.report_on("Version", VERSION_BIT, EARLY_COMPRESSION, || {
            let (name, since) = (compression.name(), compression.since_version());
            format!(
                "The version is {version}, but {name} compression came with version {since}. Ruffle warns and plays it."
            )
        });
    }

    let declared = header.file_length as usize;
    // Scaleform's exporters before 2.0 leave the header out of the length.
    let fits = |size: usize| size == declared || signature.is_scaleform() && size - COMMON_SIZE == declared;
    if let Some(size) = actual.movie.filter(|&size| !fits(size)) {
        c.report_on("FileLength", FILE_LENGTH_BIT, FILE_LENGTH, || {
            let consequence = match compression {
                _ if declared < COMMON_SIZE => "That is less than the header itself, and Ruffle refuses it.".to_owned(),
                _ if declared < size => {
                    format!("A player does not see the {} from 0x{declared:X} on.", Count(size - declared, "byte"))
                }
                Compression::None => "Flash Player plays such a file, but never finishes loading it.".to_owned(),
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
            let (declared, used) = (Count(lzma.compressed_length, "byte"), Count(used, ""));
            format!("CompressedLength declares {declared}, but the decoder used {used}. Ruffle ignores this field.")
        });
    }
}

pub(super) fn on_lzma_properties(c: &mut Cursor, header: LzmaHeader) {
    let LzmaHeader { byte, dictionary_size, .. } = header;
    match header.properties() {
        None => c.report_on("Properties", PROPERTIES_BIT, LZMA_PROPERTIES, || {
            format!("The properties byte at 0xC is {byte}, but nothing above 224 is valid, so nothing can be decoded.")
        }),
        Some(_) if byte == USUAL_PROPERTIES => {}
        Some(valid) => c.report_on("Properties", PROPERTIES_BIT, UNUSUAL_PROPERTIES, || {
            let refusal = if valid.lc() + valid.lp() > 4 { ", though xz refuses lc + lp above 4" } else { "" };
            format!("The properties are {byte}: {valid}. That is unusual but valid{refusal}.")
        }),
    }
    let size = Count(dictionary_size, "byte");
    if dictionary_size < Properties::MIN_DICTIONARY {
        c.report_on("DictionarySize", DICTIONARY_SIZE_BIT, SMALL_DICTIONARY, || {
            format!("The dictionary size of {dictionary_size} counts as 4,096, the least that LZMA allows.")
        });
    } else if dictionary_size as usize > MAX_BYTES {
        c.report_on("DictionarySize", DICTIONARY_SIZE_BIT, LARGE_DICTIONARY, || {
            format!("The dictionary size is {size}. Packlens takes no memory for it; other decoders may try to.")
        });
    }
}

/// `field` is the stream's own, and the cursor is just after the bytes that the decoder used.
pub(super) fn on_stream(c: &mut Cursor, field: &'static str, signature: Signature, stream: &Stream, ending: Ending) {
    let (in_file, in_movie) = (stream.end_offset(), stream.movie_size());
    let at = |offset: usize| format!("0x{offset:X} ({})", Count(offset, ""));
    let place = match stream.movie() {
        Some(_) => format!("at {} in the file and {} in the movie. All before that is kept", at(in_file), at(in_movie)),
        None => format!("at {} in the file, with nothing decoded", at(in_file)),
    };
    let (kind, message) = match ending {
        Ending::Marked | Ending::Unmarked => return,
        Ending::TrailerLost if signature.compression == Compression::Lzma => (
            END_MARKER_LOST,
            format!("The end marker near {} is cut or unreadable. The movie before it is kept.", at(in_file)),
        ),
        Ending::TrailerLost => (
            CHECKSUM_MISSING,
            format!("The Adler-32 is missing: the file ends at {}. The movie is whole, but unchecked.", at(in_file)),
        ),
        Ending::Failed(fault @ Fault::Checksum { .. }) => {
            let message = || format!("The checksum fails: {fault}. The movie is kept, but may be damaged.");
            return c.report_on("Adler32", c.position() - 32, CHECKSUM_WRONG, message);
        }
        Ending::Failed(Fault::OutOfMemory) if in_movie == MAX_BYTES => {
            (MOVIE_TOO_LARGE, format!("The movie is larger than the limit of 1 GiB. Decoding stops {place}."))
        }
        Ending::Failed(Fault::OutOfMemory) => (MOVIE_TOO_LARGE, format!("Memory has run out. Decoding stops {place}.")),
        Ending::Failed(Fault::Cut) => (STREAM_CUT, format!("The compressed data is cut short. It ends {place}.")),
        Ending::Failed(fault) => {
            (STREAM_INVALID, format!("The compressed data is damaged: {fault}. Decoding stops {place}."))
        }
    };
    let last_used_byte = in_file - usize::from(stream.used() > 0);
    c.report_on(field, last_used_byte as u64 * 8, kind, || message);
}
