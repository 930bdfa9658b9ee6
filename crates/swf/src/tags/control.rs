//! Tags that set up the movie, name its parts, or hold data for scripts.

use packlens_cursor::{Count, Cursor, Parse};

use super::timeline;
use crate::findings::UNKNOWN_TAG;
use crate::movie::Context;
use crate::records;

pub(super) fn empty(_: &mut Cursor, _: Context) -> Parse {
    Ok(())
}

pub(super) fn unread(c: &mut Cursor, _: Context) -> Parse {
    if c.has(1)? {
        let length = c.field("Body", "The tag's body, whose fields Packlens does not read.").unparsed()?.len();
        c.label(|| Count(length, "byte").to_string());
    }
    Ok(())
}

pub(super) fn unknown(c: &mut Cursor, movie: Context) -> Parse {
    c.report(UNKNOWN_TAG, || "No specification describes this tag's code. A player skips it.".to_owned());
    unread(c, movie)
}

pub(super) fn define_sprite(c: &mut Cursor, movie: Context) -> Parse {
    let id = c.field("SpriteID", "The id by which other tags refer to this sprite.").u16()?;
    c.label(|| format!("id {id}"));
    timeline(c, movie, "ControlTags")
}

pub(super) fn file_attributes(c: &mut Cursor, _: Context) -> Parse {
    c.field("Reserved", "Should be 0.").ub(1)?;
    c.field("UseDirectBlit", "Draws to the screen with hardware help, in the stand-alone player.").flag()?;
    c.field("UseGPU", "Composites with the graphics card, in the stand-alone player.").flag()?;
    c.field("HasMetadata", "The movie has a Metadata tag.").flag()?;
    let avm2 = c.field("ActionScript3", "Scripts are ActionScript 3, rather than 1 or 2.").flag()?;
    c.field("NoCrossDomainCache", "The player must not keep this movie in its cross-domain cache.").flag()?;
    c.field("SwfRelativeUrls", "Relative addresses start from the movie's own, not the page's.").flag()?;
    c.field("UseNetwork", "When run from disk, it may reach the network rather than local files.").flag()?;
    c.label(|| if avm2 { "ActionScript 3" } else { "ActionScript 1/2" });
    c.field("Reserved2", "Should be 0.").ub(24).map(drop)
}

pub(super) fn set_background_color(c: &mut Cursor, _: Context) -> Parse {
    let color = records::rgb(c, "BackgroundColor", "The colour of the stage.")?;
    c.label(|| color);
    Ok(())
}

pub(super) fn frame_label(c: &mut Cursor, movie: Context) -> Parse {
    let name = c.field("Name", "The name by which scripts can go to this frame.").string(movie.encoding)?;
    c.label(|| format!("“{name}”"));
    if c.has(1)? {
        c.field("NamedAnchorFlag", "1 makes the frame an anchor, which a browser's address can point to.").u8()?;
    }
    Ok(())
}

pub(super) fn metadata(c: &mut Cursor, movie: Context) -> Parse {
    let xml = c.field("Metadata", "A description of the movie in XML, which players ignore.").string(movie.encoding)?;
    c.label(|| format!("{} of XML", Count(xml.bytes.len(), "byte")));
    Ok(())
}

pub(super) fn symbol_class(c: &mut Cursor, movie: Context) -> Parse {
    let count = c.field("NumSymbols", "How many symbols follow.").u16()?;
    c.label(|| Count(count, "symbol").to_string());
    c.repeat("Symbols", "Characters, each with its class.", count, |c, _| {
        c.group("Symbol", "A character and its class.", |c| {
            let id = c.field("Tag", "The id of the character. 0 is the main timeline.").u16()?;
            let name = c.field("Name", "The full name of its ActionScript 3 class.").string(movie.encoding)?;
            c.label(|| format!("id {id} · {name}"));
            Ok(())
        })
    })
}

pub(super) fn define_binary_data(c: &mut Cursor, _: Context) -> Parse {
    let id = c.field("Tag", "The id by which SymbolClass refers to this data.").u16()?;
    c.label(|| format!("id {id}"));
    c.field("Reserved", "Should be 0.").u32()?;
    let length = c.field("Data", "Any bytes at all, which scripts read as a ByteArray.").rest()?.len();
    c.label(|| format!("id {id} · {}", Count(length, "byte")));
    Ok(())
}
