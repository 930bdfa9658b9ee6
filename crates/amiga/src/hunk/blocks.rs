//! Every kind of block, and the row of them.

use encoding_rs::WINDOWS_1252;
use packlens_cursor::{Cursor, Item, Parse, Text};

use super::{Context, contents, linking};
use crate::bytes;

/// The top bits of a type or a size say which memory is wanted. The next lets a loader skip a
/// block.
pub(super) const MEMORY_BITS: u32 = 0xC000_0000;
const ADVISORY_BIT: u32 = 0x2000_0000;

/// It is given the index of the hunk that the block belongs to.
type Body = fn(&mut Cursor, Context, usize) -> Parse;

/// A block's type, name and body, whether it begins a hunk, and what it is for.
#[rustfmt::skip]
const BLOCKS: &[(u32, &str, Body, bool, &str)] = &[
    (0x3E7, "UNIT", named, false, "Begins an object file, and names it."),
    (0x3E8, "NAME", named, false, "Names the hunk that follows."),
    (0x3E9, "CODE", contents::body, true, "A hunk of 68000 code."),
    (0x3EA, "DATA", contents::body, true, "A hunk of data."),
    (0x3EB, "BSS", contents::bss, true, "A hunk of zeros, which the file does not store."),
    (0x3EC, "RELOC32", linking::long_relocations, false, "Longs in this hunk that get another hunk's address added."),
    (0x3ED, "RELOC16", linking::long_relocations, false, "Words in this hunk that count from the program counter."),
    (0x3EE, "RELOC8", linking::long_relocations, false, "Bytes in this hunk that count from the program counter."),
    (0x3EF, "EXT", linking::externals, false, "Symbols that this hunk defines for others, or needs from them."),
    (0x3F0, "SYMBOL", linking::symbols, false, "Names for a debugger."),
    (0x3F1, "DEBUG", opaque, false, "Data for a debugger."),
    (0x3F2, "END", empty, false, "Ends a hunk."),
    (0x3F3, "HEADER", contents::header, false, "Begins an executable, and says how much memory each hunk gets."),
    (0x3F5, "OVERLAY", overlay, false, "The table of parts that are loaded on demand."),
    (0x3F6, "BREAK", empty, false, "Ends an overlay."),
    (0x3F7, "DREL32", linking::long_relocations, false, "Longs in this hunk that count from the data's base."),
    (0x3F8, "DREL16", linking::long_relocations, false, "Words in this hunk that count from the data's base."),
    (0x3F9, "DREL8", linking::long_relocations, false, "Bytes in this hunk that count from the data's base."),
    (0x3FA, "LIB", opaque, false, "The hunks of a link library."),
    (0x3FB, "INDEX", opaque, false, "The symbols of a link library."),
    (RELOC32SHORT, "RELOC32SHORT", linking::short_relocations, false, "As RELOC32, in 16-bit numbers."),
    (0x3FD, "RELRELOC32", linking::relative_relocations, false, "Longs in this hunk that count from the program counter."),
    (0x3FE, "ABSRELOC16", linking::long_relocations, false, "Words in this hunk that get another hunk's address added."),
    (0x4E9, "PPC_CODE", contents::body, true, "A hunk of PowerPC code."),
    (0x4EC, "RELRELOC26", linking::long_relocations, false, "PowerPC branches in this hunk to another."),
];
const RELOC32SHORT: u32 = 0x3FC;

pub(super) fn blocks(c: &mut Cursor, context: Context) -> Parse {
    let turn = |c: &mut Cursor, _, (hunks, is_after_break): &mut (usize, bool)| {
        if !c.has(1)? {
            return Ok(Item::None);
        }
        let stored = c.peek_bits(32)?;
        if *is_after_break && stored != super::HEADER {
            let about = "Bytes after BREAK, which the loader leaves to the program. Crunchers keep their data here.";
            return c.field("AfterBreak", about).rest().map(|_| Item::Last);
        }
        let kind = match stored & !(MEMORY_BITS | ADVISORY_BIT) {
            // The system's loader took this code for short relocations before they had one of their
            // own.
            0x3F7 if context.file.is_executable => RELOC32SHORT,
            kind => kind,
        };
        let unknown = (
            kind,
            "UNKNOWN",
            opaque as Body,
            false,
            "A block of no known type.",
        );
        let &(_, name, body, begins_hunk, about) = BLOCKS
            .iter()
            .find(|block| block.0 == kind)
            .unwrap_or(&unknown);
        *hunks += usize::from(begins_hunk);
        *is_after_break = name == "BREAK" && context.file.is_executable;
        c.group(name, about, |c| {
            c.recover(|c| {
                c.field("Type", "What kind of block this is.")
                    .shown(|value| format!("0x{value:X}: {name}"))
                    .u32_be()?;
                if name == unknown.1 && stored & ADVISORY_BIT == 0 {
                    return c.invalid("A block's type", stored);
                }
                if begins_hunk && stored & MEMORY_BITS == MEMORY_BITS {
                    c.field("MemoryFlags", "The flags to allocate with.")
                        .u32_be()?;
                }
                let context = Context {
                    memory: stored >> 30,
                    block: name,
                    ..context
                };
                body(c, context, hunks.saturating_sub(1))
            })
        })?;
        Ok(Item::More)
    };
    c.mixed_list("Blocks", "The blocks, in order.", (0, false), turn)
        .map(drop)
}

/// A count of longs. Returns it in bytes.
pub(super) fn size(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<u64> {
    let in_bytes = |longs: i64| 4 * i64::from(longs as u32 & !MEMORY_BITS);
    c.field(name, about)
        .shown(|longs| bytes(in_bytes(longs)))
        .u32_be()
        .map(|longs| in_bytes(longs.into()) as u64)
}

pub(super) fn name<'a>(c: &mut Cursor<'a>) -> Parse<Text<'a>> {
    let length = size(c, "NameLength", "How many longs the name takes.")?;
    padded_name(c, length)
}

/// Returns it without its padding.
pub(super) fn padded_name<'a>(c: &mut Cursor<'a>, length: u64) -> Parse<Text<'a>> {
    let name = c
        .field("Name", "The name, filled up with zeros.")
        .text(length, WINDOWS_1252)?;
    Ok(Text {
        bytes: name
            .bytes
            .split(|&byte| byte == 0)
            .next()
            .unwrap_or_default(),
        ..name
    })
}

fn empty(_: &mut Cursor, _: Context, _: usize) -> Parse {
    Ok(())
}

fn named(c: &mut Cursor, _: Context, _: usize) -> Parse {
    name(c).map(|name| c.label(|| format!("“{name}”")))
}

fn opaque(c: &mut Cursor, _: Context, _: usize) -> Parse {
    let length = size(c, "Size", "How many longs follow.")?;
    c.label(|| bytes(length as i64));
    c.field("Data", "The block's contents, which a loader skips.")
        .bytes(length)
        .map(drop)
}

fn overlay(c: &mut Cursor, _: Context, _: usize) -> Parse {
    let length = size(c, "Size", "How many longs follow, less one.")?;
    c.field("Table", "Where each overlay lies, and what leads into it.")
        .bytes(length + 4)
        .map(drop)
}
