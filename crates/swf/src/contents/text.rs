//! All the text of a movie: its strings, its static text, and runs of letters in bytes without
//! structure.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::Signature;
use crate::events::{Event, TagSpan};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16LE};
use packlens_cursor::limits::{MAX_GLYPHS, MAX_LISTED};
use packlens_format::{text, urls};

/// At this many spans, capacity for the most that there can be is reserved at once.
const RESERVE_AT: usize = 1 << 18;

/// The location and the kind of one piece of text.
#[derive(Clone, Copy)]
pub struct TextSpan {
    start: u32,
    end: u32,
    kind: SpanKind,
    /// Whether a URL field holds it, whatever it looks like.
    is_url: bool,
}

#[derive(Clone, Copy)]
enum SpanKind {
    Utf8,
    Local,
    Utf16,
    /// Static text.
    Glyphs,
}

impl TextSpan {
    /// Its byte range. For static text, that is the whole tag.
    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it is stored as glyph indexes, so that its letters are nowhere in the movie.
    pub fn is_static_text(&self) -> bool {
        matches!(self.kind, SpanKind::Glyphs)
    }
}

/// An index of all text in a movie. Text is decoded only on demand, because the user may change the
/// encoding.
#[derive(Default)]
pub struct TextIndex {
    all: Vec<TextSpan>,
    /// By the offset of its tag, the font and the index of each glyph of each static text. `None`
    /// breaks the line.
    static_texts: HashMap<usize, Vec<Option<(u16, u16)>>>,
    /// How many glyphs of static text the movie has, those past the limit included.
    glyph_count: u64,
    /// The names of characters that look like file names.
    symbol_names: HashSet<Vec<u8>>,
    fonts: HashMap<u16, Codes>,
    /// The font of the current code table, or else of the current static text.
    font: u16,
    /// Whether the last string was empty, and so left out.
    was_empty: bool,
    /// The tag and the height of the last line of static text.
    line: Option<(usize, i16)>,
}

#[derive(Default)]
struct Codes {
    codes: Vec<u16>,
    is_shift_jis: bool,
}

impl TextIndex {
    /// All spans, in file order.
    pub fn all(&self) -> &[TextSpan] {
        &self.all
    }

    /// Decodes `span`, in a movie with these `bytes` and this `encoding`.
    pub fn text<'a>(
        &self,
        span: &TextSpan,
        bytes: &'a [u8],
        encoding: &'static Encoding,
    ) -> Cow<'a, str> {
        let decoded = |encoding: &'static Encoding| {
            encoding.decode_without_bom_handling(&bytes[span.bytes()]).0
        };
        match span.kind {
            SpanKind::Utf8 => decoded(UTF_8),
            SpanKind::Utf16 => decoded(UTF_16LE),
            SpanKind::Local => decoded(encoding),
            SpanKind::Glyphs => {
                let letter = |glyph: &Option<_>| {
                    glyph.map_or('\n', |(font, index)| {
                        self.letter(font, index, encoding).unwrap_or('\u{FFFD}')
                    })
                };
                self.static_texts[&span.bytes().start]
                    .iter()
                    .map(letter)
                    .collect()
            }
        }
    }

    /// The byte range of each URL in `text`, which is the decoded `span` of a movie with these
    /// `bytes`.
    pub fn urls(&self, span: &TextSpan, text: &str, bytes: &[u8]) -> Vec<Range<usize>> {
        if span.is_url {
            // A browser ignores spaces and control characters at both ends of a URL.
            let is_ignored = |letter: char| letter <= ' ';
            let start = text.len() - text.trim_start_matches(is_ignored).len();
            let end = text.trim_end_matches(is_ignored).len();
            return Vec::from_iter((start < end).then_some(start..end));
        }
        let mut urls = urls::find(text);
        // Authors name characters after the files that they imported, and scripts refer to them by
        // those names.
        let is_symbol_name = || {
            bytes
                .get(span.bytes())
                .is_some_and(|name| self.symbol_names.contains(name))
        };
        if !urls.is_empty() && !text.contains("://") && is_symbol_name() {
            urls.clear();
        }
        urls
    }

    /// How many glyphs of static text are past the limit, and so are in no span.
    pub(crate) fn dropped_glyphs(&self) -> u64 {
        self.glyph_count.saturating_sub(MAX_GLYPHS as u64)
    }

    /// The character of a font's glyph. From version 6 on, `encoding` is UTF-8 and the codes are
    /// Unicode.
    pub(crate) fn letter(
        &self,
        font: u16,
        index: u16,
        encoding: &'static Encoding,
    ) -> Option<char> {
        let Codes {
            codes,
            is_shift_jis,
        } = self.fonts.get(&font)?;
        let code = *codes.get(usize::from(index))?;
        if encoding == UTF_8 {
            return char::from_u32(code.into());
        }
        let encoding = if *is_shift_jis { SHIFT_JIS } else { encoding };
        let bytes = code.to_be_bytes();
        match bytes {
            [0, _] => encoding
                .decode_without_bom_handling(&bytes[1..])
                .0
                .chars()
                .next(),
            _ if encoding.is_single_byte() => char::from_u32(code.into()),
            _ => encoding
                .decode_without_bom_handling(&bytes)
                .0
                .chars()
                .next(),
        }
    }

    /// Adds the runs of printable ASCII and UTF-16 in `range`. An embedded movie is skipped,
    /// because it has an index of its own.
    pub fn add_runs(&mut self, bytes: &[u8], range: Range<usize>) {
        if Signature::of(&bytes[range.clone()]).is_some() {
            return;
        }
        for run in text::runs(bytes, range, MAX_LISTED.saturating_sub(self.all.len())) {
            let kind = if run.is_utf16 {
                SpanKind::Utf16
            } else {
                SpanKind::Utf8
            };
            self.add(run.bytes.start as usize..run.bytes.end as usize, kind);
        }
    }

    pub(crate) fn add_event(&mut self, event: &Event, tag: &TagSpan, movie: &[u8]) {
        match *event {
            Event::Text { ref bytes, is_utf8 } => {
                self.was_empty = bytes.is_empty();
                if !self.was_empty {
                    self.add(
                        bytes.clone(),
                        if is_utf8 {
                            SpanKind::Utf8
                        } else {
                            SpanKind::Local
                        },
                    );
                }
            }
            Event::Url if !self.was_empty => {
                if let Some(last) = self.all.last_mut() {
                    last.is_url = true;
                }
            }
            Event::SymbolName if !self.was_empty => {
                if let Some(name) = self.all.last().map(|last| &movie[last.bytes()])
                    && !urls::find(&String::from_utf8_lossy(name)).is_empty()
                {
                    self.symbol_names.insert(name.to_vec());
                }
            }
            Event::CodeTable { font, is_shift_jis } => {
                self.font = font;
                self.fonts.insert(
                    font,
                    Codes {
                        codes: Vec::new(),
                        is_shift_jis,
                    },
                );
            }
            Event::Code(code) => self.fonts.entry(self.font).or_default().codes.push(code),
            Event::TextFont(font) => self.font = font,
            Event::TextLine(y) => {
                if self.line.replace((tag.start, y)) != Some((tag.start, y))
                    && self.is_in_static_text(tag)
                {
                    self.static_texts.entry(tag.start).or_default().push(None);
                }
            }
            Event::TextGlyph { .. } if self.glyph_count >= MAX_GLYPHS as u64 => {
                self.glyph_count += 1;
            }
            Event::TextGlyph { index, .. } => {
                if !self.is_in_static_text(tag) {
                    self.add(
                        tag.start..tag.body.end.min(u32::MAX as usize),
                        SpanKind::Glyphs,
                    );
                }
                let glyph = (self.font, index.min(u16::MAX.into()) as u16);
                self.static_texts
                    .entry(tag.start)
                    .or_default()
                    .push(Some(glyph));
                self.glyph_count += 1;
            }
            _ => {}
        }
    }

    /// Puts the spans in file order, each once. Those of hidden code arrive with each script that
    /// runs it.
    pub(crate) fn finish(&mut self) {
        if !self.all.is_sorted_by(|a, b| a.start < b.start) {
            self.all
                .sort_unstable_by_key(|span| (span.start, span.end, !span.is_url));
            self.all.dedup_by_key(|span| span.bytes());
        }
    }

    fn is_in_static_text(&self, tag: &TagSpan) -> bool {
        self.all
            .last()
            .is_some_and(|last| last.start as usize == tag.start)
    }

    fn add(&mut self, bytes: Range<usize>, kind: SpanKind) {
        // Untouched capacity costs nothing, whereas wasm memory keeps every buffer that has been
        // outgrown.
        if self.all.len() == RESERVE_AT {
            _ = self.all.try_reserve_exact(MAX_LISTED);
        }
        self.all.push(TextSpan {
            start: bytes.start as u32,
            end: bytes.end as u32,
            kind,
            is_url: false,
        });
    }
}
