//! The decompressed movie: its header, and the timeline that follows.

use encoding_rs::{Encoding, UTF_8};
use packlens_cursor::{Cursor, Parse};

use crate::container::header::{self, Actual};
use crate::context::Context;
use crate::shown::fixed8;
use crate::{Catalog, Container, records, tags};

/// The path of the main timeline's tags.
pub const TAGS_PATH: &str = "movie/Tags";

/// What the description of a movie needs to know from outside its bytes.
#[derive(Clone, Copy)]
pub struct Movie<'m> {
    magic: &'static str,
    size: Option<usize>,
    context: Context<'m>,
}

impl<'m> Movie<'m> {
    /// The movie of `container`. Its `size` is shown beside the declared one, once it is known.
    ///
    /// Before version 6, text is in the author's `locale`, which the file does not record.
    pub fn new(
        container: &Container,
        size: Option<usize>,
        locale: &'static Encoding,
        catalog: &'m Catalog,
    ) -> Option<Self> {
        let encoding = if container.has_local_text() { locale } else { UTF_8 };
        let context = Context { version: container.version()?, encoding, catalog, code: 0 };
        Some(Self { magic: container.signature().plain_magic(), size, context })
    }

    /// Describes the movie, from its signature to its last byte.
    pub fn describe(self, c: &mut Cursor) -> Parse {
        c.group("Header", "The first 8 bytes, as an uncompressed file has them.", |c| {
            c.label(|| format!("{}, version {}", self.magic, self.context.version));
            header::common(c, Actual { movie: self.size, stream: None })
        })?;
        records::rect(c, "FrameSize", "The size of the stage.")?;
        c.field("FrameRate", "Frames a second, in 256ths.").shown(|rate| format!("{} fps", fixed8(rate))).u16()?;
        tags::timeline(c, self.context, tags::Timeline::Main)?;
        if !c.is_cut_short()? {
            self.context.report_undefined(c);
        }
        Ok(())
    }
}
