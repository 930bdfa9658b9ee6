//! Buttons: what they show in each state, and what they do.

use packlens_cursor::{Count, Cursor, Item, Parse};

use super::sound::sound_info;
use crate::avm1;
use crate::context::Context;
use crate::events::{Event, Placement};
use crate::records::{
    Alpha, blend_mode, color_transform, filter_list, is_present, key_code, matrix, reserved,
};
use crate::shown::{bytes, listed};

/// A ButtonCondAction's size and conditions.
const ACTION_HEADER_SIZE: u16 = 4;

const STATES: [(&str, &str); 4] = [
    (
        "ButtonStateHitTest",
        "The character is part of the area that responds to the mouse.",
    ),
    ("ButtonStateDown", "It shows while the button is pressed."),
    (
        "ButtonStateOver",
        "It shows while the mouse is over the button.",
    ),
    ("ButtonStateUp", "It shows while the button is at rest."),
];
const CONDITIONS: [(&str, &str); 8] = [
    (
        "CondIdleToOverDown",
        "The mouse comes over a menu button, already pressed.",
    ),
    ("CondOutDownToIdle", "The mouse is released outside."),
    (
        "CondOutDownToOverDown",
        "The mouse is dragged back over the button.",
    ),
    (
        "CondOverDownToOutDown",
        "The mouse is dragged off the button.",
    ),
    (
        "CondOverDownToOverUp",
        "The mouse is released over the button: a click.",
    ),
    (
        "CondOverUpToOverDown",
        "The mouse is pressed over the button.",
    ),
    ("CondOverUpToIdle", "The mouse leaves the button."),
    ("CondIdleToOverUp", "The mouse comes over the button."),
];
const SOUNDS: [[&str; 3]; 4] = [
    [
        "ButtonSoundChar0",
        "ButtonSoundInfo0",
        "The sound for when the mouse leaves.",
    ],
    [
        "ButtonSoundChar1",
        "ButtonSoundInfo1",
        "The sound for when the mouse comes over.",
    ],
    [
        "ButtonSoundChar2",
        "ButtonSoundInfo2",
        "The sound for when the mouse is pressed.",
    ],
    [
        "ButtonSoundChar3",
        "ButtonSoundInfo3",
        "The sound for when the mouse is released.",
    ],
];

pub(super) fn define(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "ButtonId")?;
    let count = characters(
        c,
        Context {
            parent: Some(id),
            ..movie
        },
        1,
    )?;
    movie.label(c, id, || Count(count, "character"));
    avm1::script(c, movie, || format!("button {id}")).map(drop)
}

pub(super) fn define2(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "ButtonId")?;
    reserved(c, 7)?;
    c.field(
        "TrackAsMenu",
        "A press that began on another button counts here too, as in a menu.",
    )
    .flag()?;
    let start = c.offset();
    let action_offset = c
        .field(
            "ActionOffset",
            "How far from this field the handlers begin. 0 means none.",
        )
        .shown(bytes)
        .u16()?;
    c.spans(start, action_offset);
    let count = characters(
        c,
        Context {
            parent: Some(id),
            ..movie
        },
        2,
    )?;
    movie.label(c, id, || Count(count, "character"));
    if action_offset != 0 {
        let handlers = c.list("Actions", "What the button does, and when.", (), |c, ()| {
            handler(c, movie, id)
        })?;
        movie.label(c, id, || {
            format!(
                "{} · {}",
                Count(count, "character"),
                Count(handlers.count, "handler")
            )
        });
    }
    Ok(())
}

fn characters(c: &mut Cursor, movie: Context, version: u8) -> Parse<u32> {
    movie.emit(c, || Event::Button);
    let records = c.list("Characters", "What the button shows.", (), |c, ()| match c
        .peek_bits(8)?
    {
        0 => Ok(Item::None),
        _ => character(c, movie, version).map(|()| Item::More),
    })?;
    c.field("CharacterEndFlag", "0 ends the characters.")
        .u8()
        .map(|_| records.count)
}

fn character(c: &mut Cursor, movie: Context, version: u8) -> Parse {
    c.group(
        "ButtonRecord",
        "A character, and the states in which it shows.",
        |c| {
            let offset = c.offset() as usize;
            reserved(c, 2)?;
            let has_blend_mode = c
                .field("ButtonHasBlendMode", "A blend mode follows.")
                .flag()?;
            let has_filters = c.field("ButtonHasFilterList", "Filters follow.").flag()?;
            let states = flags(c, STATES)?;
            let id = movie.refer(c, "CharacterID", "The character to show.")?;
            c.label(|| format!("id {id} · {}", listed(set(&STATES, states, "ButtonState"))));
            let depth = c
                .field("PlaceDepth", "Its layer within the button.")
                .u16()?;
            movie.place(c, id, depth);
            let matrix = matrix(
                c,
                "PlaceMatrix",
                "Where it goes, and how it is scaled and turned.",
            )?;
            let mut placement = Placement {
                depth,
                id: Some(id),
                matrix: Some(matrix.into()),
                ..Placement::default()
            };
            if version >= 2 {
                placement.color = Some(color_transform(c, "ColorTransform", Alpha::With)?);
            }
            if has_filters {
                placement.filters = Some(filter_list(c, movie, "FilterList")?);
            }
            if has_blend_mode {
                placement.blend_mode = Some(blend_mode(c)?);
            }
            let [hit_test, down, over, up] = states;
            movie.emit_detail(c, || Event::ButtonRecord {
                bytes: offset..c.offset() as usize,
                states: [up, over, down, hit_test],
                placement: Box::new(placement),
            });
            Ok(())
        },
    )
}

fn handler(c: &mut Cursor, movie: Context, button: u16) -> Parse<Item> {
    c.group(
        "ButtonCondAction",
        "A script, and the changes of state that run it.",
        |c| {
            let start = c.offset();
            let size = c
                .field(
                    "CondActionSize",
                    "The size of this handler. The last one has 0.",
                )
                .shown(bytes)
                .u16()?;
            c.spans(start, size);
            let conditions = flags(c, CONDITIONS)?;
            let key = c
                .field("CondKeyPress", "A key that runs the script too.")
                .shown(key_code)
                .ub(7)?;
            let leaves = c
                .field(
                    "CondOverDownToIdle",
                    "The mouse is dragged off a menu button.",
                )
                .flag()?;
            let triggers = || {
                let others = [
                    leaves.then(|| "OverDownToIdle".to_owned()),
                    (key != 0).then(|| format!("key {}", key_code(key.into()))),
                ];
                listed(
                    set(&CONDITIONS, conditions, "Cond")
                        .map(String::from)
                        .chain(others.into_iter().flatten()),
                )
            };
            c.label(triggers);
            let script = |c: &mut Cursor| {
                avm1::script(c, movie, || format!("button {button}, on {}", triggers())).map(drop)
            };
            match size {
                0 => script(c).map(|()| Item::Last),
                1..ACTION_HEADER_SIZE => c.invalid("CondActionSize", size),
                _ => c
                    .within((size - ACTION_HEADER_SIZE).into(), script)
                    .map(|()| Item::More),
            }
        },
    )
}

fn flags<const N: usize>(
    c: &mut Cursor,
    names: [(&'static str, &'static str); N],
) -> Parse<[bool; N]> {
    let mut flags = [false; N];
    for ((name, about), flag) in names.into_iter().zip(&mut flags) {
        *flag = c.field(name, about).flag()?;
    }
    Ok(flags)
}

/// The names of the flags that are set, last first, without `prefix`.
fn set<const N: usize>(
    names: &[(&'static str, &str); N],
    flags: [bool; N],
    prefix: &str,
) -> impl Iterator<Item = &'static str> {
    names
        .iter()
        .zip(flags)
        .rev()
        .filter(|(_, is_set)| *is_set)
        .map(move |((name, _), _)| &name[prefix.len()..])
}

/// The specification has one transform, but files have one for each of the button's characters.
pub(super) fn color_transforms(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "ButtonId", "The button.")?;
    movie.label(c, id, String::new);
    let transform = |c: &mut Cursor| {
        let transform = color_transform(c, "ColorTransform", Alpha::Without)?;
        movie.emit(c, || Event::ButtonColor(id, transform));
        Ok(())
    };
    c.repeat_to_end(
        "ButtonColorTransforms",
        "A transform for each of the button's characters.",
        transform,
    )
    .map(drop)
}

pub(super) fn sound(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "ButtonId", "The button.")?;
    movie.label(c, id, String::new);
    for [name, info, about] in SOUNDS {
        if !is_present(c, name)? {
            break;
        }
        if movie.refer_unless(c, name, about, Some((0, "0: none")))? != 0 {
            sound_info(c, info)?;
        }
    }
    Ok(())
}
