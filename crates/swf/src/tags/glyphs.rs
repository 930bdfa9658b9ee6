//! A font's glyph outlines, and the table of offsets that locates them.

use packlens_cursor::{Count, Cursor, Item, Parse};

use crate::context::{Context, joined};
use crate::events::{DrawCommand, Event, GlyphOutline};
use crate::findings::GLYPH_OFFSET;
use crate::records::edges::{outline, style_bits};
use crate::records::styles::Styles;
use crate::shown::{bytes, character_code};

const ABOUT_GLYPH: &str = "The outline of one glyph.";

/// A font's `OffsetTable`, which the cursor has passed.
#[derive(Clone, Copy)]
pub(super) struct OffsetTable<'a> {
    entries: &'a [u8],
    entry_size: usize,
    /// The offset of the table. Its entries count from there.
    pub start: u64,
    count: u16,
}

impl<'a> OffsetTable<'a> {
    pub fn read(c: &mut Cursor<'a>, count: u16, is_wide: bool) -> Parse<Self> {
        let start = c.offset();
        c.repeat("OffsetTable", "Where each glyph begins.", count, |c, _| {
            offset(
                c,
                "Offset",
                "How far after the start of OffsetTable this glyph begins.",
                is_wide,
                start,
            )
        })?;
        Ok(Self {
            entries: &c.data()[start as usize..],
            entry_size: if is_wide { 4 } else { 2 },
            start,
            count,
        })
    }

    fn offset_of(self, glyph: u16) -> u64 {
        self.start
            + little_endian(
                &self.entries[usize::from(glyph) * self.entry_size..][..self.entry_size],
            )
    }
}

/// A font's glyphs, in the order that their outlines are stored. A *slot* is a place in that order.
struct Slots<'a> {
    table: OffsetTable<'a>,
    /// The offset at which the last outline ends.
    end: u64,
    /// The glyph in each slot. `None` in the usual case, where slot and glyph have the same index.
    order: Option<Vec<u16>>,
}

impl<'a> Slots<'a> {
    /// The outlines lie between the offsets `start` and `end`.
    fn new(table: OffsetTable<'a>, start: u64, end: u64) -> Self {
        let offsets = || (0..table.count).map(|glyph| table.offset_of(glyph));
        // A table that points outside the outlines is damaged, and says nothing reliable about
        // their order.
        let is_permuted =
            !offsets().is_sorted() && offsets().all(|offset| (start..=end).contains(&offset));
        let order = is_permuted.then(|| {
            let mut order: Vec<_> = (0..table.count).collect();
            order.sort_by_key(|&glyph| table.offset_of(glyph));
            order
        });
        Self { table, end, order }
    }

    fn glyph(&self, slot: u16) -> u16 {
        self.order
            .as_ref()
            .map_or(slot, |order| order[usize::from(slot)])
    }

    /// The offset at which the outline in `slot` begins, and so where the one before it ends.
    fn start(&self, slot: u16) -> u64 {
        if slot < self.table.count {
            self.table.offset_of(self.glyph(slot))
        } else {
            self.end
        }
    }

    /// Whether glyphs with equal offsets have the same outline, as they do when a reader seeks to
    /// each offset.
    ///
    /// A one-byte glyph is no valid outline. It shows that the font's writer gives blank glyphs too
    /// few bytes, as pdf2swf does, and then a glyph of no bytes is blank too.
    fn shares_outlines(&self) -> bool {
        (0..self.table.count).all(|slot| self.start(slot + 1) != self.start(slot) + 1)
    }
}

/// The outlines, which end at the offset `end`. `em` is the size of the square that they are drawn
/// in.
///
/// `code_of` looks up a glyph's character code, for its label.
pub(super) fn glyphs(
    c: &mut Cursor,
    movie: Context,
    table: OffsetTable,
    end: u64,
    em: u32,
    code_of: impl Fn(u16) -> Option<u64>,
) -> Parse {
    if table.count > 0 {
        movie.emit(c, || Event::Glyphs {
            em,
            count: table.count,
        });
    }
    let slots = Slots::new(table, c.offset(), end);
    let shares_outlines = slots.shares_outlines();
    if let Some(first) = (0..table.count).map(|glyph| table.offset_of(glyph)).min()
        && (c.offset() + 1..=c.frame_end()).contains(&first)
    {
        c.field("BeforeGlyphs", "Bytes that the offsets pass over.")
            .unparsed_to(first)?;
    }

    let about = "The outlines, in the order that they are stored. That is normally the order of the glyphs' indexes.";
    let listed = c.list("GlyphShapeTable", about, 0, |c, next_slot: &mut u16| {
        let slot = *next_slot;
        if slot == table.count || c.is_cut_short()? {
            return Ok(Item::None);
        }
        let here = c.offset();
        let start = slots.start(slot);
        let next_start = slots.start(slot + 1);
        let is_bounded = start == here && (start..=c.frame_end()).contains(&next_start);
        if !is_bounded && here >= end {
            return Ok(Item::None);
        }
        *next_slot += 1;

        let index = slots.glyph(slot);
        let name = || {
            let number = if index == slot { String::new() } else { format!("glyph {index}") };
            let code = code_of(index).filter(|_| start == here);
            joined([number, code.map(|code| character_code(code as i64)).unwrap_or_default()])
        };
        if is_bounded {
            let extent = match next_start - start {
                0 if shares_outlines && start < end => Extent::Shared,
                0 => Extent::Empty,
                1 => Extent::OneByte,
                _ => Extent::Outline,
            };
            // As a frame, a damaged glyph spoils no other.
            c.frame("Glyph", ABOUT_GLYPH, next_start - start, |c| glyph(c, movie, index, extent, name))?;
        } else {
            c.group("Glyph", ABOUT_GLYPH, |c| {
                if start == here {
                    return glyph(c, movie, index, Extent::Outline, name);
                }
                c.report(GLYPH_OFFSET, || {
                    format!(
                        "A player reads glyph {index} at 0x{start:X}. This is the outline at 0x{here:X}, which is stored in its place."
                    )
                });
                glyph(c, movie, index, Extent::Misplaced, name)
            })?;
        }
        Ok(Item::More)
    })?;

    if listed.carry < table.count && !c.is_cut_short()? {
        c.report(GLYPH_OFFSET, || {
            format!(
                "The font has {}, but only {} before the codes.",
                Count(table.count, "glyph"),
                Count(listed.carry, "outline")
            )
        });
    }
    if table.count > 0 && (c.offset() + 1..=c.frame_end()).contains(&end) && c.has(1)? {
        c.field(
            "UnusedGlyphData",
            "Bytes between the last glyph and the codes.",
        )
        .unparsed_to(end)?;
    }
    Ok(())
}

/// What the offsets leave for one glyph.
#[derive(Clone, Copy)]
enum Extent {
    Outline,
    /// An outline that is not at the glyph's offset.
    Misplaced,
    /// No bytes, because the next glyph has the same outline.
    Shared,
    Empty,
    /// Only the widths of style indexes, with no end record.
    OneByte,
}

fn glyph(
    c: &mut Cursor,
    movie: Context,
    index: u16,
    extent: Extent,
    name: impl Fn() -> String,
) -> Parse {
    movie.emit(c, || {
        let outline = match extent {
            Extent::Shared => GlyphOutline::Shared,
            Extent::Misplaced => GlyphOutline::Misplaced,
            Extent::Outline | Extent::Empty | Extent::OneByte => GlyphOutline::Own,
        };
        Event::Glyph {
            index,
            offset: c.offset() as usize,
            outline,
        }
    });
    match extent {
        Extent::Outline | Extent::Misplaced => {
            let records = outline(
                c,
                Styles {
                    movie,
                    version: 1,
                    morphs: false,
                },
            )?;
            c.label(|| joined([name(), Count(records, "record").to_string()]));
        }
        Extent::Shared => c.label(|| joined([name(), "the same outline as the next".to_owned()])),
        Extent::Empty | Extent::OneByte => {
            if let Extent::OneByte = extent {
                style_bits(c)?;
            }
            movie.emit(c, || Event::DrawCommand(DrawCommand::End));
            c.label(|| joined([name(), "blank".to_owned()]));
        }
    }
    Ok(())
}

pub(super) fn offset(
    c: &mut Cursor,
    name: &'static str,
    about: &'static str,
    is_wide: bool,
    from: u64,
) -> Parse<u32> {
    let field = c.field(name, about).shown(bytes);
    let offset = if is_wide {
        field.u32()?
    } else {
        field.u16()?.into()
    };
    c.spans(from, offset);
    Ok(offset)
}

pub(super) fn little_endian(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .rfold(0, |value, &byte| value << 8 | u64::from(byte))
}
