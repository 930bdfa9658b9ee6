//! Timelines: the lists of tags that a movie and each of its sprites have.

use packlens_cursor::limits::MAX_LISTED;
use packlens_cursor::{Count, Cursor, Item, Parse, Relation};

use super::scaleform::strips_glyphs;
use super::table::{END, EXPORTER_INFO, FILE_ATTRIBUTES, SHOW_FRAME, Tag};
use crate::context::Context;
use crate::events::{Event, TagSpan};
use crate::findings::{
    AFTER_END_TAG, FILE_ATTRIBUTES_PLACE, FRAME_COUNT, NO_END_TAG, TAG_FILTER_LIMIT,
};
use crate::shown::bytes;

/// In the short length, this says that a long one follows.
const LONG_FORM: u16 = 0x3F;

/// The kind of a timeline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timeline {
    Main,
    Sprite,
    /// Bytes after an End tag, read as if it were not there.
    AfterEnd,
}

impl Timeline {
    fn list_name(self) -> &'static str {
        if self == Self::Sprite {
            "ControlTags"
        } else {
            "Tags"
        }
    }
}

/// What the tags so far mean for the next one.
#[derive(Clone, Copy)]
struct State {
    frames: u32,
    ended: bool,
    has_stripped_glyphs: bool,
}

pub(super) fn define_sprite(c: &mut Cursor, movie: Context) -> Parse {
    c.check_depth()?;
    let id = movie.define(c, "SpriteID")?;
    let frames = u16::from_le_bytes(c.peek("FrameCount")?);
    movie.label(c, id, || Count(frames, "frame"));
    movie.emit(c, || Event::Sprite);
    timeline(
        c,
        Context {
            parent: Some(id),
            ..movie
        },
        Timeline::Sprite,
    )
}

/// Reads the frame count, the tags, and any bytes after them.
pub(crate) fn timeline(c: &mut Cursor, movie: Context, timeline: Timeline) -> Parse {
    let count_start = c.position();
    let declared = frame_count(c)?;
    c.relate(Relation::Count(Tag::with_code(SHOW_FRAME).name));
    let State { frames, ended, .. } = tags(c, movie, timeline)?;
    if c.is_cut_short()? {
        return Ok(());
    }

    if frames != u32::from(declared) {
        c.report_on("FrameCount", count_start, FRAME_COUNT, || {
            format!(
                "FrameCount declares {}, but the tags show {}.",
                Count(declared, "frame"),
                Count(frames, "")
            )
        });
    }
    let end = c.position();
    let offset = c.offset();
    if !ended {
        c.report_on(timeline.list_name(), end - 8, NO_END_TAG, || {
            format!("The tags stop at 0x{offset:X} with no End tag.")
        });
    } else if c.has(1)? {
        let length = c
            .field(
                "AfterEnd",
                "Bytes after the End tag, where a player stops reading.",
            )
            .unparsed()?
            .len();
        movie.emit(c, || {
            Event::Opaque(offset as usize..offset as usize + length)
        });
        c.report_on("AfterEnd", end, AFTER_END_TAG, || {
            format!(
                "{} after the End tag, from 0x{offset:X}. A player does not read that far.",
                Count(length, "byte")
            )
        });
        let about = "The bytes after the End tag, read as if they were more tags.";
        c.overlay(
            "AfterEndAsTags",
            about,
            || Some(offset),
            |c| {
                c.within(length as u64, |c| {
                    tags(c, movie, Timeline::AfterEnd).map(drop)
                })
            },
        )?;
    }
    Ok(())
}

pub(crate) fn frame_count(c: &mut Cursor) -> Parse<u16> {
    c.field("FrameCount", "How many frames the timeline has.")
        .u16()
}

fn tags(c: &mut Cursor, movie: Context, timeline: Timeline) -> Parse<State> {
    let about = "What is defined and what happens, in order. Each ShowFrame ends a frame.";
    let first = State {
        frames: 0,
        ended: false,
        has_stripped_glyphs: movie.has_stripped_glyphs,
    };
    c.relate(Relation::SeparateItems);
    let listed = c.mixed_list(timeline.list_name(), about, first, |c, index, state| {
        if !c.has(1)? {
            return Ok(Item::None);
        }
        let code = next_code(c)?;
        let tag = Tag::with_code(code);
        let movie = Context {
            code,
            has_stripped_glyphs: state.has_stripped_glyphs,
            ..movie
        };
        let body_start = c.group(tag.name, tag.about, |c| {
            if timeline == Timeline::Main && c.is_validating() {
                add_to_catalog(c, movie, tag, index);
                check_file_attributes(c, movie, code, index);
            }
            if code != END {
                c.remark(|| format!("frame {}", state.frames + 1));
                c.relate(Relation::Removable);
            }
            let start = c.offset();
            let length = header(c, tag)?;
            let body_start = c.offset() as usize;
            movie.emit(c, || {
                Event::Tag(span(c, code, start, length), state.frames + 1)
            });
            c.within(length.into(), |c| (tag.body)(c, movie))?;
            Ok(body_start)
        })?;
        // A body may have been skipped, so what later tags depend on is read again here.
        if code == EXPORTER_INFO {
            state.has_stripped_glyphs = strips_glyphs(&c.data()[body_start..c.offset() as usize]);
        }
        state.frames += u32::from(code == SHOW_FRAME);
        state.ended = code == END;
        Ok(if state.ended && timeline != Timeline::AfterEnd {
            Item::Last
        } else {
            Item::More
        })
    })?;
    Ok(listed.carry)
}

fn add_to_catalog(c: &mut Cursor, movie: Context, tag: &Tag, index: u32) {
    if movie.catalog.add_tag(tag, index) as usize == MAX_LISTED + 1 {
        c.report(TAG_FILTER_LIMIT, || {
            format!(
                "The tree's filter shows only the first {} {} tags. The unfiltered tree has this one and the rest.",
                Count(MAX_LISTED, ""),
                tag.name
            )
        });
    }
}

#[inline]
fn next_code(c: &mut Cursor) -> Parse<u16> {
    Ok(u16::from_le_bytes(c.peek("A tag's header")?) >> 6)
}

/// Reads a tag's header alone.
pub(crate) fn tag_header(c: &mut Cursor) -> Parse<TagSpan> {
    let start = c.offset();
    let code = next_code(c)?;
    header(c, Tag::with_code(code)).map(|length| span(c, code, start, length))
}

fn span(c: &Cursor, code: u16, start: u64, length: u32) -> TagSpan {
    let body = c.offset() as usize;
    TagSpan {
        code,
        start: start as usize,
        body: body..body.saturating_add(length as usize),
    }
}

fn check_file_attributes(c: &mut Cursor, movie: Context, code: u16, index: u32) {
    let message = match (code == FILE_ATTRIBUTES, index) {
        (false, 0) => {
            "The first tag is not FileAttributes, so Ruffle takes all scripts for ActionScript 1 or 2."
        }
        (true, 1..) => "FileAttributes is not the first tag here, so Ruffle ignores it.",
        _ => return,
    };
    // Scaleform puts a tag of its own first.
    if movie.version >= 8
        && movie
            .catalog
            .with_tags_named("ExporterInfo", <[u32]>::is_empty)
    {
        c.report(FILE_ATTRIBUTES_PLACE, || message.to_owned());
    }
}

#[inline(always)]
fn header(c: &mut Cursor, tag: &Tag) -> Parse<u32> {
    c.group(
        "Header",
        "The tag's code and length, in 2 bytes (short) or 6 (long). Any tag may use the long form.",
        |c| {
            let word = c.word("Code")?;
            c.field("Code", "What kind of tag this is: the top 10 bits of a little-endian word.")
                .shown(|code| format!("{code}: {}", tag.name))
                .part(word, 6..16)?;
            let short = c
                .field("Length", "The size of the body: the low 6 bits of that word. 63 means that LongLength has it.")
                .shown(
                    |length| if length == LONG_FORM.into() { "63: see LongLength".to_owned() } else { bytes(length) },
                )
                .part(word, 0..6)?;
            let (form, length) = match short {
                LONG_FORM => ("long", c.field("LongLength", "The size of the body.").shown(bytes).u32()?),
                _ => ("short", short.into()),
            };
            c.spans_next(length);
            if short != LONG_FORM {
                c.relate(Relation::LongForm(LONG_FORM));
            }
            c.label(|| format!("{form}, body of {}", Count(length, "byte")));
            Ok(length)
        },
    )
}
