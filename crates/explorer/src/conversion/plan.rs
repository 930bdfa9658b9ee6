//! What each recipe means for each kind of file.

use packlens_base::Count;
use packlens_codec::lzma::Properties;
use packlens_codec::{Encoder, Ending};
use packlens_protocol::conversion::{Format, Recipe};
use packlens_stream::LzmaFile;
use packlens_swf::{Compression, Rewrapping};

use super::{Refusal, Stage};
use crate::Document;
use crate::content::Content;

/// xz's default. A smaller input gets a dictionary that just holds it.
const MAX_DICTIONARY: usize = 8 << 20;

/// Which bytes of a document are converted.
#[derive(Clone, Copy)]
pub(super) enum Data {
    File,
    Movie,
    /// A movie without its header.
    StreamOutput,
}

impl Data {
    pub fn of(self, document: &Document) -> &[u8] {
        match self {
            Self::File => document.bytes(),
            Self::Movie => document.unpacked().map_or(&[], |(movie, _)| movie),
            Self::StreamOutput => document.content.stream().map_or(&[], |stream| stream.decoded()),
        }
    }
}

pub(super) struct Plan {
    pub data: Data,
    pub rewrapping: Option<Rewrapping>,
    pub stage: Stage,
    pub extension: &'static str,
    pub margin: Option<u64>,
    pub remarks: Vec<String>,
}

impl Document {
    /// The conversions that make sense for the file, once it has been read.
    pub fn conversions(&self) -> Vec<Format> {
        match &self.content {
            _ if self.progress().is_some() => Vec::new(),
            Content::Swf(swf, _) if self.unpacked().is_some() => {
                let (has_lzma, own_stream) =
                    (!swf.signature().is_scaleform(), swf.lzma_settings().map(|_| Format::Lzma));
                [Format::Fws, Format::Cws]
                    .into_iter()
                    .chain(has_lzma.then_some(Format::Zws))
                    .chain(own_stream)
                    .collect()
            }
            // What is packed already would gain nothing.
            _ if self.unpacked_size().is_some() || self.bytes().is_empty() => Vec::new(),
            _ => vec![Format::Pak, Format::Lzma],
        }
    }
}

impl Plan {
    pub fn new(document: &Document, Recipe { format, lzma: [lc, lp, pb] }: Recipe) -> Result<Self, Refusal> {
        if let Content::Refused(_) = document.content {
            return Err(Refusal::TooLarge);
        }
        let size = document.unpacked().map_or(0, |(unpacked, _)| unpacked.len()).max(document.bytes().len());
        let dictionary = size.min(MAX_DICTIONARY).next_power_of_two() as u32;
        let properties = Properties::from_parts(lc, lp, pb, dictionary).ok_or(Refusal::Properties)?;
        match format {
            Format::Fws => Self::movie(document, Compression::None, properties),
            Format::Cws => Self::movie(document, Compression::Zlib, properties),
            Format::Zws => Self::movie(document, Compression::Lzma, properties),
            Format::Lzma => Self::lzma_file(document, properties),
            Format::Pak => {
                let pak = packlens_amiga::pack(document.bytes())?;
                let (margin, remarks) = (Some(pak.margin as u64), vec![pak.remark()]);
                Ok(Self { margin, remarks, ..Self::of(Data::File, Stage::Done(pak.bytes), "Pak") })
            }
        }
    }

    fn of(data: Data, stage: Stage, extension: &'static str) -> Self {
        Self { data, rewrapping: None, stage, extension, margin: None, remarks: Vec::new() }
    }

    fn movie(document: &Document, compression: Compression, properties: Properties) -> Result<Self, Refusal> {
        let (Content::Swf(swf, _), Some((movie, extension))) = (&document.content, document.unpacked()) else {
            return Err(Refusal::NoMovie);
        };
        let rewrapping = Rewrapping::new(swf, compression).ok_or(Refusal::Scaleform)?;
        let header = rewrapping.header(properties);
        let stage = match compression {
            Compression::None => Stage::checking(movie.to_vec()),
            Compression::Zlib => Stage::Encoding(Encoder::zlib(header), Rewrapping::UNCOMPRESSED),
            Compression::Lzma => Stage::Encoding(Encoder::lzma(header, properties)?, Rewrapping::UNCOMPRESSED),
        };
        let remarks = rewrapping.caveats(movie.len()).chain(loss(document)).collect();
        Ok(Self { rewrapping: Some(rewrapping), remarks, ..Self::of(Data::Movie, stage, extension) })
    }

    fn lzma_file(document: &Document, chosen: Properties) -> Result<Self, Refusal> {
        let stream = document.content.stream().filter(|_| matches!(document.content, Content::Swf(..)));
        let own = stream.and_then(|stream| Some((stream, stream.lzma()?)));
        let data = if own.is_some() { Data::StreamOutput } else { Data::File };
        let header = |properties| LzmaFile::header_for(properties, data.of(document).len());
        let anew =
            |remark| Encoder::lzma(header(chosen), chosen).map(|encoder| (Stage::Encoding(encoder, 0), chosen, remark));
        let (stage, properties, remark) = match own {
            _ if document.format() == "zws" && document.unpacked().is_none() => return Err(Refusal::NoMovie),
            Some((stream, own)) if matches!(stream.ending(), Some(Ending::Marked | Ending::Unmarked)) => {
                let file = [&header(own), &document.bytes()[stream.used()]].concat();
                (
                    Stage::checking(file),
                    own,
                    "This is the movie's own stream. It gives the movie from its ninth byte on.",
                )
            }
            Some(_) => anew(
                "No reader would take a damaged stream, so what it gave, from the movie's ninth byte on, is compressed anew.",
            )?,
            None => anew("The file's bytes are compressed as they are.")?,
        };
        let for_xz = (!properties.suits_xz()).then_some("xz refuses lc + lp above 4; 7-Zip reads it.");
        let remarks = [remark].into_iter().chain(for_xz).map(String::from).chain(own.and(loss(document))).collect();
        Ok(Self { remarks, ..Self::of(data, stage, "lzma") })
    }
}

/// What the file has that its stream does not give.
fn loss(document: &Document) -> Option<String> {
    let stream = document.content.stream()?;
    match document.bytes().len() - stream.used().end {
        _ if !stream.is_whole() => {
            Some("The file is damaged. The result holds all that came before the fault.".to_owned())
        }
        0 => None,
        left => Some(format!(
            "The {} after the compressed data are no part of the movie, and are left out.",
            Count(left, "byte")
        )),
    }
}
