//! A row of tags, as a movie and each of its sprites has.

use packlens_cursor::{Count, Cursor, Item, Parse};

use super::table::{END, SHOW_FRAME, Tag};
use crate::findings::{AFTER_END_TAG, FRAME_COUNT, NO_END_TAG};
use crate::movie::Context;

/// In the short length, this says that a long one follows.
const LONG_FORM: u16 = 0x3F;

#[derive(Clone, Copy, Default)]
struct Playhead {
    frames: u32,
    ended: bool,
}

/// The frame count, the tags in a list called `name`, and whatever follows them.
pub(crate) fn timeline(c: &mut Cursor, movie: Context, name: &'static str) -> Parse {
    let count_start = c.position();
    let declared = c.field("FrameCount", "How many frames the timeline has.").u16()?;

    let about = "What is defined and what happens, in order. Each ShowFrame ends a frame.";
    let tags = c.mixed_list(name, about, Playhead::default(), |c, _, playhead| {
        if !c.has(1)? {
            return Ok(Item::None);
        }
        let code = tag(c, movie)?;
        playhead.frames += u32::from(code == SHOW_FRAME);
        playhead.ended = code == END;
        Ok(if playhead.ended { Item::Last } else { Item::More })
    })?;
    if c.is_cut_short()? {
        return Ok(());
    }

    let Playhead { frames, ended } = tags.carry;
    if frames != u32::from(declared) {
        c.report_on("FrameCount", count_start, FRAME_COUNT, || {
            format!("FrameCount declares {}, but the tags show {}.", Count(declared, "frame"), Count(frames, ""))
        });
    }
    let (end, offset) = (c.position(), c.offset());
    if !ended {
        c.report_on(name, end - 8, NO_END_TAG, || format!("The tags stop at 0x{offset:X} with no End tag."));
    } else if c.has(1)? {
        let length = c.field("AfterEnd", "Bytes after the End tag, where a player stops reading.").unparsed()?.len();
        c.report_on("AfterEnd", end, AFTER_END_TAG, || {
            format!("{} after the End tag, from 0x{offset:X}. A player does not read that far.", Count(length, "byte"))
        });
    }
    Ok(())
}

fn tag(c: &mut Cursor, movie: Context) -> Parse<u16> {
    let code = u16::from_le_bytes(c.peek("A tag's header")?) >> 6;
    let tag = Tag::with_code(code);
    c.group(tag.name, tag.about, |c| {
        let length = header(c, tag)?;
        c.within(length.into(), |c| (tag.body)(c, movie))
    })?;
    Ok(code)
}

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
            c.label(|| format!("{form}, body of {}", Count(length, "byte")));
            Ok(length)
        },
    )
}

fn bytes(length: i64) -> String {
    Count(length, "byte").to_string()
}
