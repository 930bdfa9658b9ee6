//! The blocks that tie hunks together: relocations and symbols.

use packlens_base::printable;
use packlens_cursor::{Count, Cursor, Item, Parse, Text};

use super::blocks::{name, padded_name};
use super::code::Reference;
use super::{Context, RELOCATION};
use crate::bytes;

/// From this type up, an external symbol is needed here rather than defined here.
const FIRST_REFERENCE: u32 = 128;
/// The types of a symbol that is an offset in this hunk, and of one that is added to longs.
const DEFINITION: u32 = 1;
const LONG_REFERENCE: u32 = 129;
const MAX_SYMBOL_BYTES: usize = 80;
const COMMON_TYPES: [u32; 2] = [130, 137];

/// A symbol for a listing. It is cut, since each of its uses has a copy.
fn short(name: &Text) -> String {
    let bytes = &name.bytes[..name.bytes.len().min(MAX_SYMBOL_BYTES)];
    printable(&packlens_format::table::latin1(bytes))
}

fn hex(value: i64) -> String {
    format!("0x{value:X}")
}

/// Items until one would start with a zero of `width` bits, and then that zero. Returns the sum of
/// what they return.
fn until_zero(
    c: &mut Cursor,
    list: &'static str,
    about: &'static str,
    width: u32,
    item: impl Fn(&mut Cursor) -> Parse<u32>,
) -> Parse<u64> {
    let items = c.list(list, about, 0, |c, sum: &mut u64| {
        match c.peek_bits(width)? {
            0 => Ok(Item::None),
            _ => item(c)
                .map(|count| *sum += u64::from(count))
                .map(|()| Item::More),
        }
    })?;
    c.field("End", "0 ends the list.")
        .ub(width)
        .map(|_| items.carry)
}

pub(super) fn long_relocations(c: &mut Cursor, context: Context, number: usize) -> Parse {
    relocations(c, context, number, 32)
}

pub(super) fn short_relocations(c: &mut Cursor, context: Context, number: usize) -> Parse {
    relocations(c, context, number, 16)?;
    if !c.offset().is_multiple_of(4) {
        c.field("Padding", "Fills up the long.").bytes(2)?;
    }
    Ok(())
}

/// The system's loader takes these as 16-bit numbers, and vasm writes longs in objects.
pub(super) fn relative_relocations(c: &mut Cursor, context: Context, number: usize) -> Parse {
    if context.file.is_executable {
        short_relocations(c, context, number)
    } else {
        long_relocations(c, context, number)
    }
}

/// A packed hunk is relocated once it is unpacked, so offsets are held against its allocation and
/// not its body.
fn relocations(c: &mut Cursor, context: Context, number: usize, width: u32) -> Parse {
    let allocations = &context.file.allocations;
    let room = context
        .file
        .allocations
        .get(number)
        .map(|allocation| allocation.size);
    let group = |c: &mut Cursor| {
        let count = c.field("Count", "How many offsets follow.").ub(width)?;
        let target = c
            .field("TargetHunk", "The hunk whose address is added.")
            .ub(width)?;
        c.label(|| format!("{} to hunk {target}", Count(count, "relocation")));
        if room.is_some() && target as usize >= allocations.len() {
            c.report(RELOCATION, || {
                format!("These relocations refer to hunk {target}, which does not exist.")
            });
        }
        c.repeat(
            "Offsets",
            "Where in this hunk it is added.",
            count,
            |c, _| {
                let at = c.offset();
                let offset = c
                    .field("Offset", "From the start of this hunk.")
                    .shown(hex)
                    .ub(width)?;
                if matches!(context.block, "RELOC32" | "RELOC32SHORT") {
                    context.link(|links| {
                        links
                            .references
                            .push((offset, Reference::Hunk(target as usize)));
                    });
                }
                if let Some(room) = room.filter(|&room| u64::from(offset) + 4 > room) {
                    c.report_at(at, RELOCATION, || {
                        format!(
                            "The relocation at 0x{offset:X} lies outside the hunk's {}.",
                            bytes(room as i64)
                        )
                    });
                }
                Ok(())
            },
        )
        .map(|()| count)
    };
    let total = until_zero(
        c,
        "Groups",
        "The relocations, by the hunk that they refer to.",
        width,
        |c| c.group("Group", "Relocations that refer to one hunk.", group),
    )?;
    c.label(|| Count(total, "relocation").to_string());
    Ok(())
}

pub(super) fn symbols(c: &mut Cursor, context: Context, _: usize) -> Parse {
    each_symbol(c, |c| {
        let name = name(c)?;
        let value = c
            .field("Value", "Its offset in this hunk.")
            .shown(hex)
            .u32_be()?;
        c.label(|| format!("{name} = 0x{value:X}"));
        context.link(|links| _ = links.symbols.insert(value, short(&name)));
        Ok(())
    })
}

pub(super) fn externals(c: &mut Cursor, context: Context, _: usize) -> Parse {
    each_symbol(c, |c| {
        let kind = c
            .field(
                "Type",
                "Below 128 the symbol is defined here. From 128 on it is needed here.",
            )
            .ub(8)?;
        let longs = c
            .field("NameLength", "How many longs the name takes.")
            .ub(24)?;
        let name = padded_name(c, 4 * u64::from(longs))?;
        if kind < FIRST_REFERENCE {
            let value = c
                .field("Value", "Its offset in this hunk, or its value.")
                .shown(hex)
                .u32_be()?;
            c.label(|| format!("{name} = 0x{value:X}"));
            if kind == DEFINITION {
                context.link(|links| _ = links.symbols.insert(value, short(&name)));
            }
            return Ok(());
        }
        if COMMON_TYPES.contains(&kind) {
            c.field("CommonSize", "The size of the common block.")
                .shown(bytes)
                .u32_be()?;
        }
        let count = c.field("Count", "How many uses follow.").u32_be()?;
        c.label(|| format!("{name}, used {}", Count(count, "time")));
        c.repeat(
            "Offsets",
            "Where in this hunk it is used.",
            count,
            |c, _| {
                let offset = c
                    .field("Offset", "From the start of this hunk.")
                    .shown(hex)
                    .u32_be()?;
                if kind == LONG_REFERENCE {
                    context.link(|links| {
                        links
                            .references
                            .push((offset, Reference::External(short(&name))));
                    });
                }
                Ok(())
            },
        )
    })
}

fn each_symbol(c: &mut Cursor, symbol: impl Fn(&mut Cursor) -> Parse) -> Parse {
    let count = until_zero(c, "Symbols", "The symbols.", 32, |c| {
        c.group("Symbol", "One symbol.", &symbol).map(|()| 1)
    })?;
    c.label(|| Count(count, "symbol").to_string());
    Ok(())
}
