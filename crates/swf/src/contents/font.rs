//! A font's glyphs and layout, from the events of its tag.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use kurbo::Rect;
use packlens_base::Count;
use packlens_cursor::limits::MAX_DRAWN;

use super::library::commands;
use super::svg::drawing::{Drawing, Segment, bounds, chained, path_data};
use super::{AssetError, Contents};
use crate::events::{DrawCommand, Event, FontMetrics, GlyphOutline};

const END_RECORD_BITS: u64 = 6;

/// A font that is ready to be drawn. Lengths are in the units of its `em`.
pub(crate) struct Font {
    pub id: u16,
    pub em: f64,
    /// By index. One that could not be read is blank.
    pub glyphs: Vec<Rc<Glyph>>,
    pub metrics: FontMetrics,
    /// The advance of each glyph, if the font has a layout.
    pub advances: Vec<i16>,
    /// By the indexes of two glyphs, what is added to the first one's advance.
    pub kerning: HashMap<(u16, u16), i16>,
    /// The index of each character's glyph.
    pub letters: HashMap<char, u16>,
    /// Whether it has codes but no outlines, so that a player takes a font of the device.
    pub is_blank: bool,
}

#[derive(Default)]
pub(crate) struct Glyph {
    /// The bytes of its outline in the movie.
    pub bytes: Range<usize>,
    /// Its edges, chained into contours.
    pub edges: Vec<Segment>,
    /// The same as SVG's path data.
    pub data: String,
    pub bounds: Rect,
}

impl Font {
    pub fn of(contents: &Contents, id: u16, events: &[Event]) -> Result<Self, AssetError> {
        let stored = StoredFont::of(events)?;
        let blank = Rc::new(Glyph::default());
        let mut glyphs = vec![blank; stored.count.into()];
        for glyph in &stored.glyphs {
            let edges = contours(&Drawing::of(commands(glyph.outline), None));
            glyphs[usize::from(glyph.index)] = Rc::new(Glyph {
                bytes: glyph.offset..glyph.bits().end.div_ceil(8) as usize,
                data: path_data(&edges, true),
                bounds: bounds(&edges),
                edges,
            });
        }
        let em = f64::from(stored.em);
        // Backwards, so that the first glyph with a code wins.
        let indexes = (0..stored.count).rev();
        let letters = indexes.filter_map(|index| Some((contents.letter(id, index)?, index)));
        let mut font = Self {
            id,
            em,
            is_blank: glyphs.iter().all(|glyph| glyph.edges.is_empty()),
            glyphs,
            metrics: FontMetrics {
                ascent: (0.9 * em) as u16,
                descent: (0.2 * em) as u16,
                leading: 0,
            },
            advances: Vec::new(),
            kerning: HashMap::new(),
            letters: letters.collect(),
        };
        font.add_layout(events);
        Ok(font)
    }

    fn add_layout(&mut self, events: &[Event]) {
        let mut indexes = HashMap::new();
        let mut next_index = 0;
        for event in events {
            match *event {
                Event::FontMetrics(metrics) => self.metrics = metrics,
                Event::Advance(advance) => self.advances.push(advance),
                Event::Code(code) => {
                    indexes.entry(code).or_insert(next_index);
                    next_index += 1;
                }
                Event::Kerning(left, right, change) => {
                    if let (Some(&left), Some(&right)) = (indexes.get(&left), indexes.get(&right)) {
                        self.kerning.insert((left, right), change);
                    }
                }
                _ => {}
            }
        }
    }

    /// A glyph's advance. Without a layout, it leaves as much room on the right as on the left.
    pub fn advance(&self, index: u16) -> f64 {
        let index = usize::from(index);
        match (self.advances.get(index), self.glyphs.get(index)) {
            (Some(&advance), _) => advance.into(),
            (None, Some(glyph)) if !glyph.edges.is_empty() => {
                glyph.bounds.x1 + glyph.bounds.x0.max(self.em / 32.0)
            }
            _ => self.em / 4.0,
        }
    }
}

/// The edges of a glyph's areas, each followed by the one that continues it.
pub(crate) fn contours(drawing: &Drawing) -> Vec<Segment> {
    let areas = drawing.layers.iter().flat_map(|layer| layer.areas.values());
    chained(&areas.flatten().copied().collect::<Vec<_>>())
}

/// A font as its tag has it.
pub(crate) struct StoredFont<'e> {
    pub em: u32,
    /// How many glyphs it declares.
    pub count: u16,
    /// Those that are there, by index.
    pub glyphs: Vec<StoredGlyph<'e>>,
}

#[derive(Clone, Copy)]
pub(crate) struct StoredGlyph<'e> {
    pub index: u16,
    pub offset: usize,
    pub is_misplaced: bool,
    pub outline: &'e [Event],
}

impl<'e> StoredFont<'e> {
    pub fn of(events: &'e [Event]) -> Result<Self, AssetError> {
        let Some((&Event::Glyphs { em, count }, rest)) = events.split_first() else {
            return Err(AssetError::Empty);
        };
        let is_outline =
            |event: &&Event| matches!(event, Event::Glyph { .. } | Event::DrawCommand(_));
        let outlines = &rest[..rest.iter().take_while(is_outline).count()];

        let mut glyphs: Vec<StoredGlyph> = Vec::new();
        // Backwards, because a glyph shares the outline of the one after it.
        for events in outlines
            .chunk_by(|_, next| !matches!(next, Event::Glyph { .. }))
            .rev()
        {
            let [
                Event::Glyph {
                    index,
                    offset,
                    outline: kind,
                },
                ref own @ ..,
            ] = *events
            else {
                continue;
            };
            let outline = match glyphs.last() {
                Some(next) if kind == GlyphOutline::Shared => next.outline,
                _ => own,
            };
            glyphs.push(StoredGlyph {
                index,
                offset,
                is_misplaced: kind == GlyphOutline::Misplaced,
                outline,
            });
        }
        glyphs.sort_unstable_by_key(|glyph| glyph.index);

        // A shared outline is drawn once for each of its glyphs.
        if glyphs
            .iter()
            .map(|glyph| glyph.outline.len() as u64)
            .sum::<u64>()
            > MAX_DRAWN as u64
        {
            return Err(AssetError::TooManyRecords);
        }
        Ok(Self { em, count, glyphs })
    }

    /// How it falls short, in sentences.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let whole_count = self.glyphs.iter().filter(|glyph| glyph.is_whole()).count();
        if whole_count < self.count.into() {
            remarks.push(format!(
                "It is incomplete: only {} of its {} could be read to the end.",
                Count(whole_count, ""),
                Count(self.count, "glyph")
            ));
        }
        if self.glyphs.iter().any(|glyph| glyph.is_misplaced) {
            remarks.push("Its offsets are damaged, so outlines are matched to glyphs in the order that they are stored.".to_owned());
        }
        remarks
    }
}

impl StoredGlyph<'_> {
    fn is_whole(&self) -> bool {
        matches!(
            self.outline.last(),
            Some(Event::DrawCommand(DrawCommand::End))
        )
    }

    pub fn bits(&self) -> Range<u64> {
        let start = 8 * self.offset as u64;
        let last_edge_end = self.outline.iter().rev().find_map(|event| match event {
            Event::DrawCommand(DrawCommand::Edge(edge)) => Some(edge.bits.end),
            _ => None,
        });
        start..last_edge_end.unwrap_or(start) + END_RECORD_BITS
    }
}
