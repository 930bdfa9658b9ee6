//! Tags that hold code.

use packlens_cursor::{Count, Cursor, Parse};

use crate::context::{Context, joined};
use crate::shown::any_of;
use crate::{abc, avm1};

pub(super) fn do_action(c: &mut Cursor, movie: Context) -> Parse {
    avm1::script(c, movie, String::new).map(|count| c.label(|| Count(count, "action").to_string()))
}

pub(super) fn do_init_action(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer_unless(
        c,
        "SpriteID",
        "The sprite that this code sets up.",
        Some((0, "0: the main timeline")),
    )?;
    movie.label(c, id, String::new);
    let data = c.data();
    let trigger = || {
        joined([
            format!("set-up of sprite {id}"),
            movie.exported_name(data, id),
        ])
    };
    avm1::script(c, movie, trigger).map(|count| movie.label(c, id, || Count(count, "action")))
}

pub(super) fn do_abc(c: &mut Cursor, movie: Context) -> Parse {
    c.field(
        "Flags",
        "With the lowest bit set, the code runs when it is first needed, not at once.",
    )
    .shown(any_of(&[(1, "lazy")]))
    .u32()?;
    let name = movie
        .utf8()
        .string(c, "Name", "A name for this block of code.")?;
    c.label(|| name.to_string());
    abc::file(c, movie).map(|contents| c.label(|| joined([name.to_string(), contents.to_string()])))
}

pub(super) fn do_bare_abc(c: &mut Cursor, movie: Context) -> Parse {
    abc::file(c, movie).map(|contents| c.label(|| contents.to_string()))
}
