//! Scripts that handle a sprite's events.

use packlens_cursor::{Count, Cursor, Item, Parse};

use super::RESERVED;
use crate::avm1;
use crate::context::Context;
use crate::findings::OMITTED_FIELD;
use crate::shown::{bytes, listed, name_in};

/// In reading order. Versions before 6 have only the first 16.
const EVENTS: [(&str, &str); 16] = [
    ("ClipEventKeyUp", "A key is released."),
    ("ClipEventKeyDown", "A key is pressed."),
    (
        "ClipEventMouseUp",
        "The mouse button is released, anywhere.",
    ),
    (
        "ClipEventMouseDown",
        "The mouse button is pressed, anywhere.",
    ),
    ("ClipEventMouseMove", "The mouse moves."),
    ("ClipEventUnload", "The sprite is removed."),
    ("ClipEventEnterFrame", "A frame begins."),
    ("ClipEventLoad", "The sprite has been placed."),
    (
        "ClipEventDragOver",
        "The mouse comes back over the sprite, with its button held.",
    ),
    ("ClipEventRollOut", "The mouse leaves the sprite."),
    ("ClipEventRollOver", "The mouse comes over the sprite."),
    (
        "ClipEventReleaseOutside",
        "The mouse button is released outside the sprite.",
    ),
    (
        "ClipEventRelease",
        "The mouse button is released over the sprite.",
    ),
    (
        "ClipEventPress",
        "The mouse button is pressed over the sprite.",
    ),
    ("ClipEventInitialize", "The sprite is being set up."),
    ("ClipEventData", "Data has arrived."),
];
const LATER_EVENTS: [(&str, &str); 3] = [
    (
        "ClipEventConstruct",
        "The sprite's constructor is about to run.",
    ),
    ("ClipEventKeyPress", "The key in KeyCode is pressed."),
    (
        "ClipEventDragOut",
        "The mouse leaves the sprite, with its button held.",
    ),
];
const KEY_PRESS: u32 = 1 << (EVENTS.len() + 1);

const SPECIAL_KEYS: &[(u8, &str)] = &[
    (0, "none"),
    (1, "Left"),
    (2, "Right"),
    (3, "Home"),
    (4, "End"),
    (5, "Insert"),
    (6, "Delete"),
    (8, "Backspace"),
    (13, "Enter"),
    (14, "Up"),
    (15, "Down"),
    (16, "Page Up"),
    (17, "Page Down"),
    (18, "Tab"),
    (19, "Escape"),
];

pub(crate) fn key_code(code: i64) -> String {
    if (32..127).contains(&code) {
        format!("“{}”", char::from(code as u8))
    } else {
        name_in(SPECIAL_KEYS, code).to_owned()
    }
}

pub(crate) fn clip_actions(c: &mut Cursor, movie: Context) -> Parse {
    c.group(
        "ClipActions",
        "Scripts that run on the sprite's events.",
        |c| {
            c.field("Reserved", RESERVED).u16()?;
            events(
                c,
                movie,
                "AllEventFlags",
                "Every event that one of the handlers handles.",
            )?;
            let width = if movie.version >= 6 { 32 } else { 16 };
            let handlers = c.list("ClipActionRecords", "The handlers.", (), |c, ()| {
                match c.peek_bits(width)? {
                    // Flags that are cut short may only look like the end.
                    0 if c.has(u64::from(width) / 8)?
                        || c.frame_end() - c.offset() < u64::from(width) / 8 =>
                    {
                        Ok(Item::None)
                    }
                    _ => handler(c, movie).map(|()| Item::More),
                }
            })?;
            c.label(|| Count(handlers.count, "handler").to_string());

            let is_short = width == 32 && !c.has(4)?;
            let end = c.field("ClipActionEndFlag", "A handler for no event ends the list.");
            if width == 16 || is_short {
                end.u16()?;
            } else {
                end.u32()?;
            }
            if is_short && !c.is_cut_short()? {
                c.report(OMITTED_FIELD, || {
                    "The end flag has 2 bytes, not 4, as some tools write it. Ruffle accepts that."
                        .to_owned()
                });
            }
            Ok(())
        },
    )
}

fn handler(c: &mut Cursor, movie: Context) -> Parse {
    c.group("ClipAction", "A script, and the events that run it.", |c| {
        let events = events(c, movie, "EventFlags", "The events that run this script.")?;
        c.label(|| event_names(events));
        let size = c
            .field("ActionRecordSize", "The size of the rest of this handler.")
            .shown(bytes)
            .u32()?;
        c.spans_next(size);
        c.within(size.into(), |c| {
            if events & KEY_PRESS != 0 {
                c.field("KeyCode", "The key that runs this script.")
                    .shown(key_code)
                    .u8()?;
            }
            avm1::script(c, movie, || {
                format!("a placed sprite, on {}", event_names(events))
            })
            .map(drop)
        })
    })
}

/// Returns a bit for each event, in reading order from the lowest.
fn events(c: &mut Cursor, movie: Context, name: &'static str, about: &'static str) -> Parse<u32> {
    let flags = |c: &mut Cursor, events: &[(&'static str, &'static str)]| {
        (0..).zip(events).try_fold(0, |set, (bit, (name, about))| {
            Ok(set | c.field(name, about).ub(1)? << bit)
        })
    };
    c.group(name, about, |c| {
        let mut set = flags(c, &EVENTS)?;
        if movie.version >= 6 {
            c.field("Reserved", RESERVED).ub(5)?;
            set |= flags(c, &LATER_EVENTS)? << EVENTS.len();
            c.field("Reserved2", RESERVED).ub(8)?;
        }
        c.label(|| event_names(set));
        Ok(set)
    })
}

fn event_names(set: u32) -> String {
    let named = (0..)
        .zip(EVENTS.iter().chain(&LATER_EVENTS))
        .filter(|(bit, _)| set >> bit & 1 == 1);
    listed(named.map(|(_, (name, _))| name.trim_start_matches("ClipEvent")))
}
