//! The decompressed movie: its header, and the timeline that follows.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use packlens_cursor::{Cursor, Parse};

use crate::container::header::{self, Actual};
use crate::{Container, records, tags};

/// What the description of a movie needs to know from outside its bytes.
#[derive(Clone, Copy)]
pub struct Movie {
    magic: &'static str,
    version: u8,
    size: Option<usize>,
}

/// What a tag's description needs to know about the movie around it.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub encoding: &'static Encoding,
}

impl Movie {
    /// The movie of `container`. Its `size` is shown beside the declared one, once it is known.
    pub fn new(container: &Container, size: Option<usize>) -> Option<Self> {
        Some(Self { magic: container.signature().plain_magic(), version: container.version()?, size })
    }

    /// Describes the movie, from its signature to its last byte.
    pub fn describe(self, c: &mut Cursor) -> Parse {
        c.group("Header", "The first 8 bytes, as an uncompressed file has them.", |c| {
            c.label(|| format!("{}, version {}", self.magic, self.version));
            header::common(c, Actual { movie: self.size, stream: None })
        })?;
        records::rect(c, "FrameSize", "The size of the stage.")?;
        c.field("FrameRate", "Frames a second, in 256ths.")
            .shown(|rate| format!("{} fps", rate as f32 / 256.0))
            .u16()?;

        // Before version 6, text is in the author's locale, which the file does not record.
        let encoding = if self.version >= 6 { UTF_8 } else { WINDOWS_1252 };
        tags::timeline(c, Context { encoding }, "Tags")
    }
}
