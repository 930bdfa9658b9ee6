//! What a file has turned out to be. Only this and its trees tell formats apart.

use std::ops::Range;

use packlens_amiga::{AmigaFile, Search};
use packlens_codec::Input;
use packlens_cursor::Count;
use packlens_stream::{LzmaFile, LzmaSettings, Stream};
use packlens_swf::{Catalog, Container, Movie};

use crate::carrier::Carrier;
use crate::embedded::Find;
use crate::source::Source;

/// The space that holds a file as it is stored.
pub(crate) const FILE: &str = "file";
pub(crate) const MOVIE: &str = "movie";
pub(crate) const UNPACKED: &str = "unpacked";

pub(crate) enum Content {
    /// Too little has arrived to tell.
    Undetected,
    /// The file, of this size, is too large to be read.
    Refused(u64),
    Unknown(Search),
    Swf(Container, Box<Catalog>),
    Amiga(Box<AmigaFile>),
    Lzma(Box<LzmaFile>),
    Carrier(Carrier),
}

impl Content {
    /// An SWF file is known by its start. Bytekiller is read from the end, so all else has to arrive first.
    pub fn detect(source: &Source) -> Self {
        let file = source.input();
        let has_header = file.complete || file.bytes.len() >= Container::HEADER_SIZE;
        match has_header.then(|| Container::open(file.bytes, source.size())).flatten() {
            Some(container) => Self::Swf(container, Box::default()),
            None if !file.complete => Self::Undetected,
            None => (AmigaFile::open(file.bytes).map(|file| Self::Amiga(file.into())))
                .or_else(|| LzmaFile::open(file.bytes).map(|file| Self::Lzma(file.into())))
                .or_else(|| Carrier::open(file.bytes).map(Self::Carrier))
                .unwrap_or_else(|| Self::Unknown(Search::default())),
        }
    }

    pub fn format(&self) -> &'static str {
        match self {
            Self::Swf(swf, _) => swf.signature().format,
            Self::Amiga(amiga) => amiga.format(),
            Self::Lzma(_) => "lzma",
            Self::Carrier(carrier) => carrier.format(),
            _ => "unknown",
        }
    }

    /// The format and the sizes, in a line.
    pub fn description(&self, source: &Source) -> String {
        match self {
            Self::Undetected => Count(source.size(), "byte").to_string(),
            Self::Refused(_) => "too large".to_owned(),
            Self::Unknown(_) => format!("unknown format · {}", Count(source.size(), "byte")),
            Self::Swf(swf, _) => swf.description(source.input(), source.size()),
            Self::Amiga(amiga) => amiga.description(source.size()),
            Self::Lzma(lzma) => lzma.description(source.size()),
            Self::Carrier(carrier) => carrier.description(source.size()),
        }
    }

    pub fn stream_description(&self, source: &Source) -> Option<String> {
        match self {
            Self::Amiga(amiga) => amiga.checksum_holds(source.input().bytes)?.then(|| "the checksum holds".to_owned()),
            _ => self.stream()?.description(),
        }
    }

    /// The file's own zlib or LZMA stream.
    pub fn stream(&self) -> Option<&Stream> {
        match self {
            Self::Swf(swf, _) => swf.stream(),
            Self::Lzma(lzma) => Some(&lzma.stream),
            _ => None,
        }
    }

    pub fn lzma_settings(&self) -> Option<LzmaSettings> {
        match self {
            Self::Swf(swf, _) => swf.lzma_settings(),
            Self::Lzma(lzma) => Some(lzma.settings),
            _ => None,
        }
    }

    /// A stream that has packets, once it has ended.
    pub fn traceable<'a>(&'a self, source: &'a Source) -> Option<packlens_trace::Stream<'a>> {
        let file = source.input().bytes;
        if let Self::Amiga(amiga) = self { amiga.traceable(file) } else { self.stream()?.traceable(file) }
    }

    /// The name of the space that the file unpacks to.
    pub fn payload_space(&self) -> &'static str {
        if let Self::Swf(..) = self { MOVIE } else { UNPACKED }
    }

    /// The name of the payload's space, or else of the file's.
    pub fn space_name(&self, of_payload: bool) -> &'static str {
        if of_payload { self.payload_space() } else { FILE }
    }

    /// The bytes of that space so far.
    pub fn space_bytes<'a>(&'a self, source: &'a Source, of_payload: bool) -> &'a [u8] {
        if of_payload { self.unpacked(source).map_or(&[], |(payload, _)| payload.bytes) } else { source.input().bytes }
    }

    /// The files inside that the format itself knows of.
    pub fn finds(&self) -> Vec<Find> {
        let packed = match self {
            Self::Carrier(carrier) => return carrier.finds(),
            Self::Unknown(search) => search.streams().collect(),
            Self::Amiga(amiga) => amiga.other_streams(),
            _ => Vec::new(),
        };
        packed.into_iter().map(|(bytes, about)| Find::new(bytes, about)).collect()
    }

    pub fn movie<'a>(&'a self, source: &'a Source) -> Option<Movie<'a>> {
        let (Self::Swf(swf, catalog), (bytes, _)) = (self, self.unpacked(source)?) else { return None };
        Movie::new(swf, bytes.complete.then_some(bytes.bytes.len()), source.locale, catalog)
    }

    pub fn catalog(&self) -> Option<&Catalog> {
        if let Self::Swf(_, catalog) = self { Some(catalog) } else { None }
    }

    /// Where the body of each hunk lies.
    pub fn hunk_bodies(&self) -> Vec<Range<usize>> {
        if let Self::Amiga(amiga) = self { amiga.hunk_bodies() } else { Vec::new() }
    }

    /// Whether the file's text is in an encoding that it does not record.
    pub fn has_local_text(&self) -> bool {
        matches!(self, Self::Swf(swf, _) if swf.has_local_text())
    }

    /// Unpacks or searches one more slice, and says whether that got anywhere.
    pub fn unpack(&mut self, source: &Source) -> bool {
        match self {
            Self::Swf(swf, _) => swf.unpack(source.input()),
            Self::Lzma(lzma) => lzma.stream.advance(source.input()),
            Self::Amiga(amiga) => amiga.step(source.input().bytes),
            Self::Unknown(search) => search.step(source.input().bytes),
            Self::Undetected | Self::Refused(_) | Self::Carrier(_) => false,
        }
    }

    /// How many bytes of the file that has been through, while it is still going on.
    pub fn unpacking_at(&self) -> Option<usize> {
        match self {
            Self::Swf(..) | Self::Lzma(_) => self.stream()?.unpacking_at(),
            Self::Amiga(amiga) => amiga.working_at(),
            Self::Unknown(search) => search.searching_at(),
            Self::Undetected | Self::Refused(_) | Self::Carrier(_) => None,
        }
    }

    /// The decompressed data so far, and the extension that suits it.
    pub fn unpacked<'a>(&'a self, source: &'a Source) -> Option<(Input<'a>, &'static str)> {
        match self {
            Self::Swf(swf, _) => {
                Some((swf.movie(source.input())?, if swf.signature().is_scaleform() { "gfx" } else { "swf" }))
            }
            Self::Amiga(amiga) => Some((Input::whole(amiga.unpacked()?), "bin")),
            Self::Lzma(lzma) => Some((lzma.stream.output()?, "bin")),
            _ => None,
        }
    }

    /// The size that another packer declares for what Packlens does not unpack.
    pub fn foreign_size(&self) -> Option<u64> {
        if let Self::Amiga(amiga) = self { amiga.foreign_size().map(u64::from) } else { None }
    }
}
