//! Listing a movie's tags without reading their bodies. The headers are read by the same functions
//! as in a full parse.

use packlens_cursor::Mark;

use crate::events::{Rect, TagSpan};
use crate::{movie, tags};

/// The header fields of an uncompressed movie, and access to its tag headers.
pub struct MovieHeader<'a> {
    /// The size of the stage.
    pub stage: Rect,
    /// Frames a second.
    pub frame_rate: f64,
    /// How many frames it declares.
    pub frame_count: u16,
    /// The offset of the first tag.
    pub tags_start: usize,
    bytes: &'a [u8],
}

impl<'a> MovieHeader<'a> {
    /// Reads the header. It returns `None` if `bytes` end before the first tag.
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        Mark::from(bytes).at(8_u8).read(|c| {
            let (stage, rate) = movie::stage(c)?;
            let frame_count = tags::frame_count(c)?;
            Ok(Self {
                stage,
                frame_rate: f64::from(rate) / 256.0,
                frame_count,
                tags_start: c.offset() as usize,
                bytes,
            })
        })
    }

    /// The main timeline's tags, up to End or to one that is cut short.
    pub fn tags(&self) -> impl Iterator<Item = TagSpan> {
        self.tags_from(self.tags_start)
    }

    /// The tags of the timeline whose first tag is at `offset`.
    pub(crate) fn tags_from(&self, offset: usize) -> impl Iterator<Item = TagSpan> {
        let at = |offset: usize| {
            Mark::from(self.bytes)
                .at(offset as u64)
                .read(tags::tag_header)
        };
        std::iter::successors(at(offset), move |last| {
            at(last.body.end).filter(|_| !last.is_end())
        })
    }
}

impl TagSpan {
    /// Whether it is an End tag.
    pub fn is_end(&self) -> bool {
        self.code == tags::END
    }

    /// The name of its kind.
    pub fn name(&self) -> &'static str {
        tags::Tag::with_code(self.code).name
    }

    /// Whether any specification or player knows its code.
    pub fn is_known(&self) -> bool {
        tags::Tag::with_code(self.code).code == self.code
    }
}
