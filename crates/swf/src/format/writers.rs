//! Putting a movie into another container. Its version and FileLength stay as they are, so that
//! nothing is lost.

use std::any::Any;
use std::ops::Range;

use packlens_archive::lzma::{self as lzma_file, plan_for_stream};
use packlens_codec::{lzma, zlib};
use packlens_format::stream::lzma::{SETTINGS, properties_for};
use packlens_format::{
    Encoded, Encoding, File, Format, Plan, Refusal, Region, Repacking, SpaceId, Writer,
};

use super::Swf;
use crate::container::header::COMMON_SIZE;
use crate::{Compression, Container, Signature};

const COMPRESSED_LENGTH: Range<usize> = COMMON_SIZE..COMMON_SIZE + 4;
const NO_MOVIE: Refusal = Refusal::NothingToConvert("it has no movie that can be read");

pub(super) static WRITERS: &[Writer] = &[
    Writer {
        id: "fws",
        title: "FWS",
        about: "The movie without compression",
        plan: |format, file| Some(plan(format, file, Compression::None)),
    },
    Writer {
        id: "cws",
        title: "CWS",
        about: "The movie, compressed with zlib (Scaleform: CFX)",
        plan: |format, file| Some(plan(format, file, Compression::Zlib)),
    },
    Writer {
        id: "zws",
        title: "ZWS",
        about: "The movie, compressed with LZMA",
        plan: |format, file| Some(plan(format, file, Compression::Lzma)),
    },
    Writer {
        plan: plan_for_own_stream,
        ..lzma_file::WRITER
    },
];

pub(super) fn repacking(container: &Container, file: File) -> Repacking {
    let target = match container.signature().compression {
        Compression::None => "fws",
        Compression::Zlib => "cws",
        Compression::Lzma => "zws",
    };
    let lzma = container
        .lzma_settings()
        .and_then(|settings| settings.properties());
    Repacking::new(target, lzma, file)
}

fn as_swf(format: &dyn Format) -> Option<&Swf> {
    (format as &dyn Any).downcast_ref()
}

/// A ZWS file is saved as `.lzma` by copying its stream.
fn plan_for_own_stream(format: &dyn Format, file: File) -> Option<Result<Plan, Refusal>> {
    let swf = as_swf(format).filter(|swf| swf.id() == "zws")?;
    let stream = file.stream().filter(|stream| stream.output().is_some());
    let properties = swf
        .container
        .lzma_settings()
        .and_then(|settings| settings.properties());
    Some(
        stream
            .zip(properties)
            .map(|(stream, properties)| plan_for_stream(stream, properties))
            .ok_or(NO_MOVIE),
    )
}

fn plan(format: &dyn Format, file: File, compression: Compression) -> Result<Plan, Refusal> {
    let swf = as_swf(format).ok_or(NO_MOVIE)?;
    let size = file.space(SpaceId::UNPACKED).ok_or(NO_MOVIE)?.bytes.len();
    let no_container = || Refusal::Impossible("Scaleform has no container for LZMA".to_owned());
    let signature = swf
        .container
        .signature()
        .with(compression)
        .ok_or_else(no_container)?;
    let header = swf
        .container
        .common_header(signature.magic)
        .ok_or(NO_MOVIE)?;
    let remarks = caveats(&swf.container, signature, size);
    Ok(Plan {
        input: Region {
            space: SpaceId::UNPACKED,
            bytes: COMMON_SIZE..size,
        },
        expected: file.region(SpaceId::UNPACKED),
        extension: format!("{}.{}", signature.format, swf.extension()),
        is_useful: true,
        settings: if compression == Compression::Lzma {
            SETTINGS
        } else {
            &[]
        },
        start: Box::new(move |settings| match compression {
            Compression::None => Ok(Encoding::new(Box::new(header), remarks)),
            Compression::Zlib => Ok(Encoding::new(zlib::encoder(header), remarks)),
            Compression::Lzma => start_zws(header, properties_for(size, settings), remarks),
        }),
    })
}

fn start_zws(
    mut header: Vec<u8>,
    properties: lzma::Properties,
    remarks: Vec<String>,
) -> Result<Encoding, Refusal> {
    header.resize(COMPRESSED_LENGTH.end, 0);
    header.push(properties.byte());
    header.extend(properties.dictionary_size().to_le_bytes());
    let finish = |mut bytes: Vec<u8>| {
        let length = (bytes.len() - Container::MAX_HEADER_SIZE) as u32;
        bytes[COMPRESSED_LENGTH].copy_from_slice(&length.to_le_bytes());
        Ok(Encoded {
            bytes,
            remarks,
            margin: None,
        })
    };
    Ok(Encoding {
        encoder: lzma::encoder(header, properties)?,
        finish: Box::new(finish),
    })
}

/// What other programs will object to in a movie of `size` bytes with this `signature`.
fn caveats(container: &Container, signature: Signature, size: usize) -> Vec<String> {
    let mut caveats = Vec::new();
    let since = signature.compression.since_version();
    if let Some(version) = container.version().filter(|&version| version < since) {
        let magic = signature.magic;
        caveats.push(format!(
            "The movie keeps its version, {version}. Players expect {since} or later of a {magic} file."
        ));
    }
    if container
        .file_length()
        .is_some_and(|length| !signature.fits(length, size))
    {
        caveats.push(
            "FileLength stays wrong, so other programs may cut or refuse the result. Repair the movie first.".into(),
        );
    }
    caveats
}
