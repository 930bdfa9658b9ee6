//! Tags that put characters on the stage, change them and take them off.

use packlens_cursor::{Cursor, Parse};

use crate::context::{Context, joined};
use crate::records::{
    Alpha, blend_mode, clip_actions, color, color_transform, filter_list, is_present, matrix,
    reserved,
};

const ABOUT_CHARACTER: &str = "The character to show.";
const ABOUT_MATRIX: &str = "Where the object goes, and how it is scaled and turned.";

pub(super) fn place(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "CharacterId", ABOUT_CHARACTER)?;
    let depth = depth(c)?;
    let matrix = matrix(c, "Matrix", ABOUT_MATRIX)?;
    c.label(|| format!("depth {depth} · id {id} · {matrix}"));
    if c.has(1)? {
        color_transform(c, "ColorTransform", Alpha::Without)
    } else {
        Ok(())
    }
}

/// Which fields a PlaceObject2, 3 or 4 has.
#[derive(Default)]
struct PlaceFlags {
    clip_actions: bool,
    clip_depth: bool,
    name: bool,
    ratio: bool,
    color_transform: bool,
    matrix: bool,
    character: bool,
    background: bool,
    visible: bool,
    class_name: bool,
    bitmap_cache: bool,
    blend_mode: bool,
    filters: bool,
}

pub(super) fn place_with_flags(c: &mut Cursor, movie: Context, version: u8) -> Parse {
    let has = flags(c, version)?;
    let depth = depth(c)?;
    let class = has
        .class_name
        .then(|| movie.string(c, "ClassName", "The class to make the object from."))
        .transpose()?;
    let id = has
        .character
        .then(|| movie.refer(c, "CharacterId", ABOUT_CHARACTER))
        .transpose()?;
    let matrix = has
        .matrix
        .then(|| matrix(c, "Matrix", ABOUT_MATRIX))
        .transpose()?;
    if has.color_transform {
        color_transform(c, "ColorTransform", Alpha::With)?;
    }
    if has.ratio {
        c.field(
            "Ratio",
            "How far a morph has got, from 0 to 65,535; for a video, its frame.",
        )
        .u16()?;
    }
    let name = has
        .name
        .then(|| movie.string(c, "Name", "The name by which scripts reach the object."))
        .transpose()?;
    c.label(|| {
        let identity = [
            id.map(|id| format!("id {id}")),
            class.map(|class| class.to_string()),
            name.map(|name| format!("“{name}”")),
        ];
        joined(
            [format!("depth {depth}")]
                .into_iter()
                .chain(identity.into_iter().flatten())
                .chain(matrix.map(|matrix| matrix.to_string())),
        )
    });

    if has.clip_depth {
        c.field(
            "ClipDepth",
            "The object is a mask for the depths above it, up to this one.",
        )
        .u16()?;
    }
    if has.filters {
        filter_list(c, "SurfaceFilterList")?;
    }
    if has.blend_mode {
        blend_mode(c)?;
    }
    if has.bitmap_cache && is_present(c, "BitmapCache")? {
        c.field(
            "BitmapCache",
            "Unless this is 0, the player keeps the object as a bitmap.",
        )
        .u8()?;
    }
    if has.visible {
        c.field("Visible", "0 hides the object.").u8()?;
    }
    if has.background {
        color(
            c,
            "BackgroundColor",
            "An opaque colour behind the object.",
            Alpha::With,
        )?;
    }
    if has.clip_actions {
        clip_actions(c, movie)?;
    }
    if version >= 4 && c.has(1)? {
        c.field(
            "AmfData",
            "Data for the object's metaData property, in AMF3.",
        )
        .rest()?;
    }
    Ok(())
}

fn flags(c: &mut Cursor, version: u8) -> Parse<PlaceFlags> {
    let mut has = PlaceFlags {
        clip_actions: c
            .field("PlaceFlagHasClipActions", "Event handlers follow.")
            .flag()?,
        clip_depth: c
            .field("PlaceFlagHasClipDepth", "The object is a mask.")
            .flag()?,
        name: c.field("PlaceFlagHasName", "A name follows.").flag()?,
        ratio: c.field("PlaceFlagHasRatio", "A ratio follows.").flag()?,
        color_transform: c
            .field("PlaceFlagHasColorTransform", "A colour transform follows.")
            .flag()?,
        matrix: c.field("PlaceFlagHasMatrix", "A matrix follows.").flag()?,
        character: c
            .field("PlaceFlagHasCharacter", "A character's id follows.")
            .flag()?,
        ..PlaceFlags::default()
    };
    c.field(
        "PlaceFlagMove",
        "This changes or replaces the object that is at this depth.",
    )
    .flag()?;
    if version >= 3 {
        reserved(c, 1)?;
        has.background = c
            .field("PlaceFlagOpaqueBackground", "A background colour follows.")
            .flag()?;
        has.visible = c
            .field("PlaceFlagHasVisible", "Whether the object shows follows.")
            .flag()?;
        let image = c
            .field("PlaceFlagHasImage", "The object is a bitmap.")
            .flag()?;
        // The specification has an image *with* a character here, which is not what files do.
        has.class_name = c
            .field("PlaceFlagHasClassName", "A class name follows.")
            .flag()?
            || image && !has.character;
        has.bitmap_cache = c
            .field(
                "PlaceFlagHasCacheAsBitmap",
                "Whether to cache the object follows.",
            )
            .flag()?;
        has.blend_mode = c
            .field("PlaceFlagHasBlendMode", "A blend mode follows.")
            .flag()?;
        has.filters = c
            .field("PlaceFlagHasFilterList", "Filters follow.")
            .flag()?;
    }
    Ok(has)
}

pub(super) fn remove(c: &mut Cursor, movie: Context) -> Parse {
    movie.refer(c, "CharacterId", "The character to take off.")?;
    remove_at_depth(c, movie)
}

pub(super) fn remove_at_depth(c: &mut Cursor, _: Context) -> Parse {
    depth(c).map(|depth| c.label(|| format!("depth {depth}")))
}

pub(super) fn set_tab_index(c: &mut Cursor, _: Context) -> Parse {
    let depth = depth(c)?;
    let index = c
        .field(
            "TabIndex",
            "Its position in the order that the Tab key follows.",
        )
        .u16()?;
    c.label(|| format!("depth {depth} · index {index}"));
    Ok(())
}

fn depth(c: &mut Cursor) -> Parse<u16> {
    c.field(
        "Depth",
        "The object's layer. Each holds one object, and higher ones are in front.",
    )
    .u16()
}
