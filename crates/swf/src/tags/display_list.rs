//! Tags that put characters on the stage, change them and take them off.

use packlens_cursor::{Cursor, Parse};

use crate::context::{Context, joined};
use crate::events::{Event, Placement, string_just_read};
use crate::records::{
    Alpha, blend_mode, clip_actions, color, color_transform, filter_list, is_present, matrix,
    reserved,
};

const ABOUT_CHARACTER: &str = "The character to show.";
const ABOUT_MATRIX: &str = "Where the object goes, and how it is scaled and turned.";

pub(super) fn place(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "CharacterId", ABOUT_CHARACTER)?;
    let depth = depth(c)?;
    movie.place(c, id, depth);
    let matrix = matrix(c, "Matrix", ABOUT_MATRIX)?;
    c.label(|| format!("depth {depth} · id {id} · {matrix}"));
    let color = c
        .has(1)?
        .then(|| color_transform(c, "ColorTransform", Alpha::Without))
        .transpose()?;
    movie.emit_detail(c, || {
        Event::Place(Box::new(Placement {
            depth,
            id: Some(id),
            matrix: Some(matrix.into()),
            color,
            ..Placement::default()
        }))
    });
    Ok(())
}

/// Which fields a PlaceObject2, 3 or 4 has.
#[derive(Default)]
struct PlaceFlags {
    is_move: bool,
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
    if let Some(id) = id {
        movie.place(c, id, depth);
    }
    let matrix = has
        .matrix
        .then(|| matrix(c, "Matrix", ABOUT_MATRIX))
        .transpose()?;
    let mut placement = Placement {
        depth,
        is_move: has.is_move,
        id,
        has_class: class.is_some(),
        matrix: matrix.map(Into::into),
        ..Placement::default()
    };
    if has.color_transform {
        placement.color = Some(color_transform(c, "ColorTransform", Alpha::With)?);
    }
    if has.ratio {
        let about = "How far a morph has got, from 0 to 65,535; for a video, its frame.";
        placement.ratio = Some(c.field("Ratio", about).u16()?);
    }
    let name = has
        .name
        .then(|| movie.string(c, "Name", "The name by which scripts reach the object."))
        .transpose()?;
    placement.name = name.map(|name| string_just_read(c, name));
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

    let outcome = appearance(c, movie, &has, &mut placement);
    // An object whose filter is damaged still has a place.
    movie.emit_detail(c, || Event::Place(Box::new(placement)));
    outcome?;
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

/// The fields between an object's name and its scripts.
fn appearance(
    c: &mut Cursor,
    movie: Context,
    has: &PlaceFlags,
    placement: &mut Placement,
) -> Parse {
    if has.clip_depth {
        let about = "The object is a mask for the depths above it, up to this one.";
        placement.clip_depth = Some(c.field("ClipDepth", about).u16()?);
    }
    if has.filters {
        placement.filters = Some(filter_list(c, movie, "SurfaceFilterList")?);
    }
    if has.blend_mode {
        placement.blend_mode = Some(blend_mode(c)?);
    }
    if has.bitmap_cache && is_present(c, "BitmapCache")? {
        c.field(
            "BitmapCache",
            "Unless this is 0, the player keeps the object as a bitmap.",
        )
        .u8()?;
    }
    if has.visible {
        placement.is_visible = Some(c.field("Visible", "0 hides the object.").u8()? != 0);
    }
    if has.background {
        let about = "An opaque colour behind the object.";
        placement.background = Some(color(c, "BackgroundColor", about, Alpha::With)?.0);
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
    has.is_move = c
        .field(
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

pub(super) fn remove_at_depth(c: &mut Cursor, movie: Context) -> Parse {
    let depth = depth(c)?;
    c.label(|| format!("depth {depth}"));
    movie.emit_detail(c, || Event::Remove(depth));
    Ok(())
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
