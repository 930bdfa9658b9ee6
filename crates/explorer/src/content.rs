//! What a file has turned out to be. The one place that tells formats apart.

use std::rc::Rc;

use packlens_codec::{Input, Status};
use packlens_cursor::{Count, Cursor, Parse, Parser, Space};
use packlens_swf::{Catalog, Container, Movie};

use crate::source::Source;
use crate::unknown;

/// The space that holds a file as it is stored.
pub(crate) const FILE: &str = "file";
const MOVIE: &str = "movie";

pub(crate) enum Content {
    /// Too little has arrived to tell.
    Undetected,
    /// The file, of this size, is too large to be read.
    Refused(u64),
    Unknown,
    Swf(Container, Box<Catalog>),
}

/// A space, and the description of its format.
#[derive(Clone)]
pub(crate) struct Tree<'a> {
    pub space: Space<'a>,
    /// What its root's row is called.
    pub name: &'static str,
    /// What its bytes are called.
    pub title: &'static str,
    pub about: &'static str,
    /// What the root's row says, unless its parser does.
    pub remark: &'static str,
    pub declared_size: Option<u64>,
    pub parser: Rc<Parser<'a>>,
}

impl Content {
    pub fn detect(source: &Source) -> Self {
        let file = source.input();
        if !file.complete && file.bytes.len() < Container::HEADER_SIZE {
            return Self::Undetected;
        }
        Container::open(file.bytes, source.size())
            .map_or(Self::Unknown, |container| Self::Swf(container, Box::default()))
    }

    pub fn format(&self) -> &'static str {
        match self {
            Self::Swf(swf, _) => swf.signature().format,
            _ => "unknown",
        }
    }

    /// The format and the sizes, in a line.
    pub fn description(&self, source: &Source) -> String {
        let size = Count(source.size(), "byte");
        let Self::Swf(swf, _) = self else {
            return match self {
                Self::Refused(_) => "too large".to_owned(),
                Self::Unknown => format!("unknown format · {size}"),
                _ => size.to_string(),
            };
        };
        let signature = swf.signature();
        let family = if signature.is_scaleform() { "Scaleform GFx" } else { "SWF" };
        let version = swf.version().map(|version| format!(" {version}")).unwrap_or_default();
        let packing = if signature.is_encrypted() { "encrypted" } else { signature.compression.name() };
        let sizes = match swf.movie(source.input()).filter(|_| !swf.is_plain_movie()) {
            Some(movie) => format!("{} → {}", Count(source.size(), ""), Count(movie.bytes.len(), "byte")),
            None => size.to_string(),
        };
        format!("{family}{version} · {packing} · {sizes}")
    }

    pub fn stream_description(&self) -> Option<String> {
        let Self::Swf(swf, _) = self else { return None };
        let (properties, ..) = swf.lzma_properties()?;
        let marker =
            swf.has_end_marker().map_or("", |has| if has { ", with an end marker" } else { ", with no end marker" });
        Some(format!("{properties}{marker}"))
    }

    pub fn catalog(&self) -> Option<&Catalog> {
        if let Self::Swf(_, catalog) = self { Some(catalog) } else { None }
    }

    /// Whether the file's text is in an encoding that it does not record.
    pub fn has_local_text(&self) -> bool {
        matches!(self, Self::Swf(swf, _) if swf.has_local_text())
    }

    /// Unpacks one more slice, and says whether that got anywhere.
    pub fn unpack(&mut self, source: &Source) -> bool {
        let Self::Swf(swf, _) = self else { return false };
        swf.unpack(source.input()).is_some_and(|status| status != Status::NeedsInput)
    }

    /// How many bytes of the file have been unpacked, while that is still going on.
    pub fn unpacking_at(&self) -> Option<usize> {
        if let Self::Swf(swf, _) = self { swf.unpacking_at() } else { None }
    }

    /// The decompressed data so far, and the extension that suits it.
    pub fn unpacked<'a>(&'a self, source: &'a Source) -> Option<(Input<'a>, &'static str)> {
        let Self::Swf(swf, _) = self else { return None };
        Some((swf.movie(source.input())?, if swf.signature().is_scaleform() { "gfx" } else { "swf" }))
    }

    /// The file as it is stored. Its findings are all that `unpack` judges.
    ///
    /// A file that is its own movie is judged by this tree too, but does not show it.
    pub fn container<'a>(&'a self, source: &'a Source) -> Option<Tree<'a>> {
        let (name, parser) = match self {
            Self::Undetected | Self::Refused(_) => return None,
            Self::Unknown => (FILE, shared(|c| unknown::describe(c, source.size()))),
            Self::Swf(swf, _) => {
                (if swf.is_plain_movie() { MOVIE } else { FILE }, shared(|c| swf.describe(c, source.size())))
            }
        };
        let about = "The file as it is stored.";
        Some(Tree {
            space: space(name, source.input()),
            name: "File",
            title: "File",
            about,
            remark: "",
            declared_size: None,
            parser,
        })
    }

    /// What the container holds. This is the tree that can be large.
    pub fn payload<'a>(&'a self, source: &'a Source) -> Option<Tree<'a>> {
        let Self::Swf(swf, catalog) = self else { return None };
        let bytes = swf.movie(source.input())?;
        let movie = Movie::new(swf, bytes.complete.then_some(bytes.bytes.len()), source.locale, catalog)?;
        let (title, about, remark) = if swf.is_plain_movie() {
            ("Movie", "The movie. The file is not compressed, so these are its own offsets.", "not compressed")
        } else {
            let about = "The decompressed movie. Offsets are those that it has as an uncompressed file.";
            ("Decompressed movie", about, "offsets in the decompressed data")
        };
        let declared_size = swf.file_length().filter(|_| !swf.signature().is_scaleform()).map(u64::from);
        Some(Tree {
            space: space(MOVIE, bytes),
            name: "Movie",
            title,
            about,
            remark,
            declared_size,
            parser: shared(move |c| movie.describe(c)),
        })
    }

    /// The trees that a user sees, in order.
    pub fn trees<'a>(&'a self, source: &'a Source) -> impl Iterator<Item = Tree<'a>> {
        self.container(source).filter(|tree| tree.space.name == FILE).into_iter().chain(self.payload(source))
    }
}

fn space<'a>(name: &'a str, input: Input<'a>) -> Space<'a> {
    Space { name, bytes: input.bytes, complete: input.complete }
}

fn shared<'a>(parser: impl Fn(&mut Cursor) -> Parse + 'a) -> Rc<Parser<'a>> {
    Rc::new(parser)
}
