//! Tags that tie characters to names, to scripts and to other movies.

use packlens_cursor::{Count, Cursor, Parse};

use crate::Signature;
use crate::context::Context;
use crate::events::{BytesKind, Event, just_read};
use crate::findings::EMBEDDED_MOVIE;
use crate::records::RESERVED;
use crate::shown::listed;

fn character_or_timeline(c: &mut Cursor, movie: Context) -> Parse<u16> {
    movie.refer_unless(
        c,
        "Tag",
        "The character.",
        Some((0, "0: the main timeline")),
    )
}

pub(super) fn symbol_class(c: &mut Cursor, movie: Context) -> Parse {
    let id = |c: &mut Cursor| character_or_timeline(c, movie);
    named_characters(
        c,
        movie,
        ["NumSymbols", "Symbols"],
        "The full name of its ActionScript 3 class.",
        id,
    )
}

pub(super) fn export_assets(c: &mut Cursor, movie: Context) -> Parse {
    let id = |c: &mut Cursor| character_or_timeline(c, movie);
    named_characters(
        c,
        movie,
        ["Count", "Assets"],
        "The name by which scripts and other movies can ask for it.",
        id,
    )
}

pub(super) fn import_assets(c: &mut Cursor, movie: Context, version: u8) -> Parse {
    let url = movie.url(
        c,
        "URL",
        "The URL of the movie that exports these characters.",
    )?;
    if version >= 2 {
        c.field("Reserved", "Has no meaning, and should be 1.")
            .u8()?;
        c.field("Reserved2", RESERVED).u8()?;
    }
    named_characters(
        c,
        movie,
        ["Count", "Assets"],
        "The name that the other movie exports it under.",
        |c| movie.define(c, "Tag"),
    )?;
    c.label(|| format!("from “{url}”"));
    Ok(())
}

fn named_characters(
    c: &mut Cursor,
    movie: Context,
    [count_name, list_name]: [&'static str; 2],
    about_name: &'static str,
    id: impl Fn(&mut Cursor) -> Parse<u16>,
) -> Parse {
    let count = c.field(count_name, "How many characters follow.").u16()?;
    let first = c.mark();
    c.label(|| {
        let names = first.read(|c| {
            Ok(listed((0..count).map_while(|_| {
                id(c).and_then(|_| movie.string(c, "", "")).ok()
            })))
        });
        names.unwrap_or_default()
    });
    c.repeat(list_name, "Characters, each with a name.", count, |c, _| {
        c.group("Symbol", "A character and its name.", |c| {
            let id = id(c)?;
            let name = movie.name(c, id, "Name", about_name)?;
            c.label(|| format!("id {id} · {name}"));
            Ok(())
        })
    })
}

pub(super) fn name_character(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "CharacterId", "The character.")?;
    let name = movie.name(c, id, "Name", "Its name in the authoring tool's library.")?;
    c.label(|| format!("id {id} · {name}"));
    if c.has(2)? {
        c.field(
            "Type",
            "What kind of character it is, as Macromedia Generator numbers them.",
        )
        .u16()?;
    }
    Ok(())
}

pub(super) fn define_binary_data(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "Tag")?;
    c.field("Reserved", RESERVED).u32()?;
    let start = c.position();
    let data = c
        .field(
            "Data",
            "Any bytes at all, which scripts read as a ByteArray.",
        )
        .rest()?;
    movie.emit(c, || Event::Bytes(BytesKind::Binary, just_read(c, data)));
    movie.emit(c, || Event::Opaque(just_read(c, data)));
    let inner = Signature::of(data).filter(|_| data.len() > 8);
    movie.label(c, id, || {
        format!(
            "{}{}",
            Count(data.len(), "byte"),
            if inner.is_some() { " · a movie" } else { "" }
        )
    });
    if let Some(inner) = inner {
        c.report_on("Data", start, EMBEDDED_MOVIE, || {
            format!(
                "This data starts with {}, as a movie of its own does.",
                inner.magic
            )
        });
    }
    Ok(())
}
