//! SWF as a [`Format`]: what the rest of Packlens sees of this crate.

mod carver;
mod contents;
mod diff;
mod facts;
mod listing;
mod writers;

use std::ops::Range;
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8};
use packlens_cursor::{Cursor, Parse};
use packlens_format::stream::deflate::BlockCache;
use packlens_format::stream::lzma::PROPERTIES_PATH;
use packlens_format::{
    Contents, Evidence, ExportedFile, Fact, File, Format, MainList, Match, Output, Probe,
    Repacking, SpaceId, SpaceInfo, Tree,
};
use packlens_protocol::Block;
use packlens_protocol::file_summary::Cell;

use self::carver::MovieCarver;
use self::contents::MovieContents;
use crate::MovieHeader;
use crate::container::SIGNATURES;
use crate::contents::repair;
use crate::findings::{MOVIE_INSIDE, ORPHAN_MEDIA, SWF_FINDINGS};
use crate::{Catalog, Container, Movie, TAGS_PATH};

/// The registry's row for movies.
pub static PROBE: Probe = Probe {
    name: "SWF, Scaleform GFx",
    about: "Every tag, edge and instruction; assets, scripts, conversion and repair.",
    ids: || {
        SIGNATURES
            .iter()
            .filter(|signature| !signature.is_encrypted())
            .map(|signature| signature.format)
            .collect()
    },
    open: |start| open(start, false),
    needs_only: Some(Container::MAX_HEADER_SIZE),
    findings: SWF_FINDINGS,
    explanations: &[MOVIE_INSIDE, ORPHAN_MEDIA],
    file_name: "movie.swf",
    file_carver: Some(|| Box::new(MovieCarver::default())),
    writers: writers::WRITERS,
    columns: &facts::COLUMNS,
    ..Probe::DEFAULT
};

/// The registry's row for encrypted movies. Nothing says where one ends, so they cannot be carved.
pub static ENCRYPTED_PROBE: Probe = Probe {
    name: "SWF with Harman AIR encryption",
    about: "Shows the header, and does not decrypt.",
    ids: || vec!["harman"],
    open: |start| open(start, true),
    needs_only: Some(Container::MAX_HEADER_SIZE),
    file_name: "movie.swf",
    ..Probe::DEFAULT
};

const MOVIE: SpaceInfo = SpaceInfo {
    name: "movie",
    root: "Movie",
    title: "Decompressed movie",
    noun: "movie",
    about: "The decompressed movie. Offsets are those that it has as an uncompressed file.",
    extension: "swf",
    ..SpaceInfo::UNPACKED
};

const PLAIN_MOVIE: SpaceInfo = SpaceInfo {
    title: "Movie",
    about: "The movie. The file is not compressed, so these are its own offsets.",
    label: "not compressed",
    ..MOVIE
};

/// An SWF file.
#[derive(Clone)]
struct Swf {
    container: Container,
    catalog: Rc<Catalog>,
    blocks: BlockCache,
}

fn open(start: &[u8], is_encrypted: bool) -> Option<Match> {
    let container = Container::open(start)
        .filter(|container| container.signature().is_encrypted() == is_encrypted)?;
    Some(Match::new(
        Swf {
            container,
            catalog: Rc::default(),
            blocks: BlockCache::new(),
        },
        [Evidence::Signature],
    ))
}

impl Swf {
    /// `None` if not a byte of the movie can be recovered.
    fn movie(&self, file: File) -> Option<Movie<'_>> {
        let movie = file.space(SpaceId::UNPACKED)?;
        Movie::new(
            &self.container,
            movie.complete.then_some(movie.bytes.len()),
            file.locale,
            &self.catalog,
        )
    }

    fn extension(&self) -> &'static str {
        if self.container.signature().is_scaleform() {
            "gfx"
        } else {
            MOVIE.extension
        }
    }
}

impl Format for Swf {
    fn id(&self) -> &'static str {
        self.container.signature().format
    }

    fn title(&self) -> String {
        self.container.title()
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        self.container.describe(file, &self.blocks, c)
    }

    fn outputs(&self, size: usize) -> Vec<Output> {
        let stream = self.container.stream(size);
        let space = match stream {
            Some(_) => MOVIE,
            None if self.container.is_plain_movie() => PLAIN_MOVIE,
            None => return Vec::new(),
        };
        let is_scaleform = self.container.signature().is_scaleform();
        let declared_size = self
            .container
            .file_length()
            .filter(|_| !is_scaleform)
            .map(u64::from);
        vec![Output {
            space: SpaceInfo {
                declared_size,
                extension: self.extension(),
                ..space
            },
            stream,
        }]
    }

    fn describe_output(&self, _: usize, file: File, c: &mut Cursor) -> Parse {
        self.movie(file).map_or(Ok(()), |movie| movie.describe(c))
    }

    fn columns(&self, file: File, movie: Option<&mut dyn Tree>) -> Vec<(&'static str, Cell)> {
        facts::columns(self, file.bytes(SpaceId::UNPACKED), movie)
    }

    fn is_movie(&self) -> bool {
        !self.container.signature().is_encrypted()
    }

    fn contents(&self) -> Option<Box<dyn Contents>> {
        Some(Box::new(MovieContents::new(self.clone())))
    }

    fn facts(&self, movie: Option<&mut dyn Tree>) -> Vec<Fact> {
        facts::of(self, movie)
    }

    fn explain(&self, file: File, path: &str) -> Vec<Block> {
        self.container
            .lzma_settings()
            .map(|settings| settings.explain(file, path))
            .unwrap_or_default()
    }

    fn premature_end(&self, file: File) -> Option<u64> {
        let movie = file.bytes(SpaceId::File);
        let header = MovieHeader::of(movie).filter(|_| self.container.is_plain_movie())?;
        let declared = self.container.file_length()? as usize;
        let shown = header
            .tags()
            .filter(|tag| tag.name() == "ShowFrame")
            .count();
        let end = header.tags().last().filter(|tag| tag.is_end())?.body.end;
        (end < declared && shown < header.frame_count.into()).then_some(end as u64)
    }

    fn expanded(&self) -> &'static [&'static str] {
        &[PROPERTIES_PATH, TAGS_PATH]
    }

    fn main_list(&self) -> Option<&dyn MainList> {
        Some(&*self.catalog)
    }

    fn diff_rules(&self) -> &'static packlens_format::diff::DiffRules {
        &diff::RULES
    }

    fn text_encoding(&self) -> Option<&'static Encoding> {
        (!self.container.has_local_text()).then_some(UTF_8)
    }

    fn repair(&self, file: File) -> Option<ExportedFile<'static>> {
        let repaired = repair(file.space(SpaceId::UNPACKED)?.bytes);
        let exported = ExportedFile::new(repaired.bytes, format!("repaired.{}", self.extension()));
        Some(ExportedFile {
            remarks: repaired.changes,
            ..exported
        })
    }

    fn immovable(&self) -> Vec<Range<u64>> {
        self.catalog.flows.obfuscated_spans()
    }

    fn repacking(&self, file: File) -> Result<Repacking, String> {
        Ok(writers::repacking(&self.container, file))
    }

    fn repairable(&self) -> &'static [&'static str] {
        &[
            "stream-cut",
            "stream-invalid",
            "cut-short",
            "file-length",
            "no-end-tag",
            "after-end-tag",
        ]
    }
}

impl MainList for Catalog {
    fn path(&self) -> &'static str {
        TAGS_PATH
    }

    fn noun(&self) -> &'static str {
        "tag"
    }

    fn kinds(&self) -> Vec<(&'static str, u32)> {
        self.tag_kinds()
    }

    fn extend_indexes(&self, kind: &str, indexes: &mut Vec<u32>) {
        self.with_tags_named(kind, |all| indexes.extend(&all[indexes.len()..]));
    }
}
