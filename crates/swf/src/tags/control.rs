//! Tags that set up the movie, or say something about it.

use packlens_cursor::{Count, Cursor, Parse};

use crate::context::Context;
use crate::events::{BytesKind, Event, string_just_read};
use crate::records::{Alpha, RESERVED, color};
use crate::shown::{name_in, one_of};

const PRODUCTS: &[(u8, &str)] = &[
    (0, "unknown"),
    (1, "Flex for J2EE"),
    (2, "Flex for .NET"),
    (3, "Flex"),
];
const EDITIONS: &[(u8, &str)] = &[
    (0, "developer"),
    (1, "commercial"),
    (2, "non-commercial"),
    (3, "educational"),
    (4, "not for resale"),
    (5, "trial"),
    (6, "none"),
];

pub(super) fn empty(_: &mut Cursor, _: Context) -> Parse {
    Ok(())
}

pub(super) fn file_attributes(c: &mut Cursor, _: Context) -> Parse {
    c.field("Reserved", RESERVED).ub(1)?;
    c.field(
        "UseDirectBlit",
        "Draws to the screen with hardware help, in the stand-alone player.",
    )
    .flag()?;
    c.field(
        "UseGPU",
        "Composites with the graphics card, in the stand-alone player.",
    )
    .flag()?;
    c.field("HasMetadata", "The movie has a Metadata tag.")
        .flag()?;
    let avm2 = c
        .field(
            "ActionScript3",
            "Scripts are ActionScript 3, rather than 1 or 2.",
        )
        .flag()?;
    c.field(
        "NoCrossDomainCache",
        "The player must not keep this movie in its cross-domain cache.",
    )
    .flag()?;
    c.field(
        "SwfRelativeUrls",
        "Relative URLs start from the movie's own, not the page's.",
    )
    .flag()?;
    c.field(
        "UseNetwork",
        "When run from disk, it may reach the network rather than local files.",
    )
    .flag()?;
    c.label(|| {
        if avm2 {
            "ActionScript 3"
        } else {
            "ActionScript 1/2"
        }
    });
    c.field("Reserved2", RESERVED).ub(24).map(drop)
}

pub(super) fn set_background_color(c: &mut Cursor, movie: Context) -> Parse {
    let color = color(
        c,
        "BackgroundColor",
        "The colour of the stage.",
        Alpha::Without,
    )?;
    c.label(|| color);
    movie.emit_detail(c, || Event::Background(color.0));
    Ok(())
}

pub(super) fn frame_label(c: &mut Cursor, movie: Context) -> Parse {
    let name = movie.string(c, "Name", "The name by which scripts can go to this frame.")?;
    movie.emit_detail(c, || Event::FrameLabel(None, string_just_read(c, name)));
    c.label(|| format!("“{name}”"));
    if c.has(1)? {
        c.field(
            "NamedAnchorFlag",
            "1 makes the frame an anchor, which a browser's URL can point to.",
        )
        .u8()?;
    }
    Ok(())
}

pub(super) fn scenes_and_labels(c: &mut Cursor, movie: Context) -> Parse {
    let named_frame = |c: &mut Cursor, item, frame, name| {
        c.group(item, "A frame and a name.", |c| {
            let frame = c
                .field(frame, "The frame, counted from 0.")
                .varint("EncodedU32")?;
            let name = movie.string(c, name, "Its name.")?;
            c.label(|| format!("“{name}” at frame {}", u64::from(frame) + 1));
            Ok(Event::FrameLabel(Some(frame), string_just_read(c, name)))
        })
    };
    let scenes = c
        .field("SceneCount", "How many scenes follow.")
        .varint("EncodedU32")?;
    c.repeat("Scenes", "Where each scene begins.", scenes, |c, _| {
        named_frame(c, "Scene", "Offset", "Name")
    })?;
    let labels = c
        .field("FrameLabelCount", "How many labels follow.")
        .varint("EncodedU32")?;
    c.label(|| format!("{} · {}", Count(scenes, "scene"), Count(labels, "label")));
    c.repeat(
        "FrameLabels",
        "The frames that have names.",
        labels,
        |c, _| {
            let label = named_frame(c, "Label", "FrameNum", "FrameLabel")?;
            movie.emit_detail(c, || label);
            Ok(())
        },
    )
}

pub(super) fn metadata(c: &mut Cursor, movie: Context) -> Parse {
    let start = c.offset() as usize;
    let xml = movie.utf8().string(
        c,
        "Metadata",
        "A description of the movie in XML, which players ignore.",
    )?;
    movie.emit(c, || {
        Event::Bytes(BytesKind::Metadata, start..start + xml.bytes.len())
    });
    c.label(|| format!("{} of XML", Count(xml.bytes.len(), "byte")));
    Ok(())
}

pub(super) fn script_limits(c: &mut Cursor, _: Context) -> Parse {
    let depth = c
        .field("MaxRecursionDepth", "How many calls deep a script may go.")
        .u16()?;
    let seconds = c
        .field(
            "ScriptTimeoutSeconds",
            "How long a script may run before the player steps in.",
        )
        .u16()?;
    c.label(|| {
        format!(
            "{} deep · {}",
            Count(depth, "call"),
            Count(seconds, "second")
        )
    });
    Ok(())
}

/// Real files have two bytes before the password, which the specification leaves out.
pub(super) fn protect(c: &mut Cursor, movie: Context) -> Parse {
    if !c.has(1)? {
        return Ok(());
    }
    // Every hash starts with `$1$`.
    if c.has(2)? && &c.peek("Reserved")? != b"$1" {
        c.field("Reserved", RESERVED).u16()?;
    }
    password(c, movie)
}

/// As in Protect, real files have two bytes before the password.
pub(super) fn enable_debugger(c: &mut Cursor, movie: Context) -> Parse {
    if c.has(3)? && c.peek("Reserved")? == [0, 0] {
        c.field("Reserved", RESERVED).u16()?;
    }
    password(c, movie)
}

pub(super) fn enable_debugger2(c: &mut Cursor, movie: Context) -> Parse {
    c.field("Reserved", RESERVED).u16()?;
    password(c, movie)
}

fn password(c: &mut Cursor, movie: Context) -> Parse {
    let hash = movie.string(
        c,
        "Password",
        "The password, hashed with MD5 as Unix's crypt does it.",
    )?;
    c.label(|| {
        if hash.bytes.is_empty() {
            "no password"
        } else {
            "with a password"
        }
    });
    Ok(())
}

pub(super) fn enable_telemetry(c: &mut Cursor, _: Context) -> Parse {
    c.field("Reserved", RESERVED).u16()?;
    if c.has(1)? {
        c.field(
            "PasswordHash",
            "The SHA-256 of the password that a profiler must supply.",
        )
        .bytes(32)?;
    }
    Ok(())
}

pub(super) fn debug_id(c: &mut Cursor, _: Context) -> Parse {
    let uuid = c
        .field("UUID", "The same 16 bytes are in the movie's .swd file.")
        .bytes(16)?;
    c.label(|| {
        uuid.iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    });
    Ok(())
}

pub(super) fn product_info(c: &mut Cursor, _: Context) -> Parse {
    let product = c
        .field("ProductID", "Which compiler made the movie.")
        .shown(one_of(PRODUCTS))
        .u32()?;
    c.field("Edition", "Its edition.")
        .shown(one_of(EDITIONS))
        .u32()?;
    let major = c.field("MajorVersion", "Its major version.").u8()?;
    let minor = c.field("MinorVersion", "Its minor version.").u8()?;
    let build = c.field("BuildNumber", "Its build.").i64()?;
    let time = c
        .field(
            "CompilationDate",
            "When the movie was made, in milliseconds since 1970.",
        )
        .shown(date)
        .i64()?;
    c.label(|| {
        format!(
            "{} {major}.{minor} build {build} · {}",
            name_in(PRODUCTS, product),
            date(time)
        )
    });
    Ok(())
}

fn date(milliseconds: i64) -> String {
    let Ok(time) = time::UtcDateTime::from_unix_timestamp(milliseconds.div_euclid(1000)) else {
        return "no date".to_owned();
    };
    format!(
        "{} {:02}:{:02} UTC",
        time.date(),
        time.hour(),
        time.minute()
    )
}
