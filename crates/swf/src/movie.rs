//! The decompressed movie: its header, and the timeline that follows.

use encoding_rs::{Encoding, UTF_8};
use packlens_cursor::{Cursor, Mark, Meaning, Parse, Stop};

use crate::container::header::{self, Actual};
use crate::context::Context;
use crate::events::{EventSink, Rect, TagSpan};
use crate::shown::{as_fixed8, fixed8};
use crate::{Catalog, Container, avm1, records, tags};

/// The path of the main timeline's tags.
pub const TAGS_PATH: &str = "movie/Tags";

/// The parser of a decompressed movie, with the settings that do not come from its bytes.
#[derive(Clone, Copy)]
pub struct Movie<'m> {
    magic: &'static str,
    size: Option<usize>,
    context: Context<'m>,
}

impl<'m> Movie<'m> {
    /// Creates the parser for the movie in `container`. `size` is its actual size, once that is
    /// known.
    ///
    /// Before version 6, text is in the author's `locale`, which the file does not record.
    pub fn new(
        container: &Container,
        size: Option<usize>,
        locale: &'static Encoding,
        catalog: &'m Catalog,
    ) -> Option<Self> {
        let encoding = if container.has_local_text() {
            locale
        } else {
            UTF_8
        };
        let context = Context {
            version: container.version()?,
            encoding,
            catalog,
            sink: None,
            code: 0,
            parent: None,
            has_stripped_glyphs: false,
        };
        Some(Self {
            magic: container.signature().plain_magic(),
            size,
            context,
        })
    }

    /// Returns the same parser, emitting its events to `sink`.
    pub fn with_sink(self, sink: &'m EventSink<'m>) -> Self {
        Self {
            context: Context {
                sink: Some(sink),
                ..self.context
            },
            ..self
        }
    }

    /// Parses one tag of the movie's `bytes` again, and emits its events to `sink`.
    pub fn reread(self, bytes: &[u8], tag: &TagSpan, sink: &EventSink) {
        let context = Context {
            sink: Some(sink),
            code: tag.code,
            ..self.context
        };
        let body = Mark::from(bytes).at(tag.body.start as u64);
        body.read_frame(tag.body.len() as u64, |c| (context.tag().body)(c, context));
    }

    /// The exported name of the character `id`. It is empty if there is none.
    pub fn exported_name(self, bytes: &[u8], id: u16) -> String {
        self.context.exported_name(bytes, id)
    }

    /// The encoding of its text.
    pub fn encoding(self) -> &'static Encoding {
        self.context.encoding
    }

    /// Parses the movie, from its signature to its last byte.
    pub fn describe(self, c: &mut Cursor) -> Parse {
        c.group(
            "Header",
            "The first 8 bytes, as an uncompressed file has them.",
            |c| {
                c.label(|| format!("{}, version {}", self.magic, self.context.version));
                header::common(
                    c,
                    Actual {
                        movie: self.size,
                        stream: None,
                    },
                )?;
                // A FileLength that is wrong stays wrong by as much.
                c.spans(0, c.data().len() as u64);
                Ok(())
            },
        )?;
        stage(c)?;
        let timeline = tags::timeline(c, self.context, tags::Timeline::Main);
        if matches!(timeline, Ok(()) | Err(Stop::Fault)) {
            avm1::check_deferred(c, self.context);
        }
        timeline?;
        if !c.is_cut_short()? {
            self.context.check_uses(c);
        }
        Ok(())
    }
}

/// Returns the size of the stage, and the frame rate in 256ths.
pub(crate) fn stage(c: &mut Cursor) -> Parse<(Rect, u16)> {
    let size = records::rect(c, "FrameSize", "The size of the stage.")?;
    let rate = c
        .field("FrameRate", "Frames a second, in 256ths.")
        .shown(|rate| Meaning {
            text: format!("{} fps", fixed8(rate)),
            ..as_fixed8(rate)
        })
        .u16()?;
    Ok((size.0, rate))
}
