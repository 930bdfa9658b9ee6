//! The trees of a file: each of its spaces, with the parser for it.

use std::rc::Rc;

use packlens_codec::Input;
use packlens_cursor::{Cursor, Parse, Parser, Space};

use crate::content::{Content, FILE, MOVIE, UNPACKED};
use crate::source::Source;
use crate::unknown;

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
    /// The file as it is stored. Its findings are all that `unpack` judges.
    ///
    /// A file that is its own movie is judged by this tree too, but does not show it.
    pub fn container<'a>(&'a self, source: &'a Source) -> Option<Tree<'a>> {
        let (name, parser) = match self {
            Self::Undetected | Self::Refused(_) => return None,
            Self::Unknown(search) => {
                (FILE, shared(|c| unknown::describe(c, source.size()).and_then(|()| search.describe(c, |_| false))))
            }
            Self::Swf(swf, _) => {
                (if swf.is_plain_movie() { MOVIE } else { FILE }, shared(|c| swf.describe(c, source.size())))
            }
            Self::Amiga(amiga) => (FILE, shared(|c| amiga.describe(c))),
            Self::Lzma(lzma) => (FILE, shared(|c| lzma.describe(c))),
            Self::Carrier(carrier) => (FILE, shared(|c| carrier.describe(c))),
        };
        let (space, about) = (space(name, source.input()), "The file as it is stored.");
        Some(Tree { space, name: "File", title: "File", about, remark: "", declared_size: None, parser })
    }

    /// What the container holds. This is the tree that can be large.
    pub fn payload<'a>(&'a self, source: &'a Source) -> Option<Tree<'a>> {
        let (bytes, _) = self.unpacked(source)?;
        let Self::Swf(swf, _) = self else { return Some(plain_data(bytes)) };
        let movie = self.movie(source)?;
        let (title, about, remark) = if swf.is_plain_movie() {
            ("Movie", "The movie. The file is not compressed, so these are its own offsets.", "not compressed")
        } else {
            let about = "The decompressed movie. Offsets are those that it has as an uncompressed file.";
            ("Decompressed movie", about, "offsets in the decompressed data")
        };
        let declared_size = swf.file_length().filter(|_| !swf.signature().is_scaleform()).map(u64::from);
        let (space, parser) = (space(MOVIE, bytes), shared(move |c| movie.describe(c)));
        Some(Tree { space, name: "Movie", title, about, remark, declared_size, parser })
    }

    /// The trees that a user sees, in order.
    pub fn trees<'a>(&'a self, source: &'a Source) -> impl Iterator<Item = Tree<'a>> {
        self.container(source).filter(|tree| tree.space.name == FILE).into_iter().chain(self.payload(source))
    }
}

fn plain_data(bytes: Input) -> Tree {
    Tree {
        space: space(UNPACKED, bytes),
        name: "Unpacked data",
        title: "Unpacked data",
        about: "What the stream gives. Bytekiller writes it from its last byte to its first.",
        remark: "offsets in the decompressed data",
        declared_size: None,
        parser: shared(|c| {
            c.field("Data", "The unpacked bytes. Only the program that reads them knows their structure.")
                .rest()
                .map(drop)
        }),
    }
}

fn space<'a>(name: &'a str, input: Input<'a>) -> Space<'a> {
    Space { name, bytes: input.bytes, complete: input.complete }
}

fn shared<'a>(parser: impl Fn(&mut Cursor) -> Parse + 'a) -> Rc<Parser<'a>> {
    Rc::new(parser)
}
