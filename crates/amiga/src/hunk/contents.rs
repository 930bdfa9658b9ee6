//! The header that allocates hunks, and the blocks that fill them.

use packlens_cursor::{Count, Cursor, Item, Parse};

use super::blocks::{name, size};
use super::code::Links;
use super::{Allocation, Context, Hunk, SMALL_ALLOCATION};
use crate::bytekiller::Container;
use crate::bytes;

const MEMORY_KINDS: [&str; 4] = ["any", "chip", "fast", "flagged"];

pub(super) fn header(c: &mut Cursor, context: Context, _: usize) -> Parse {
    c.list(
        "Libraries",
        "Libraries to open. Every loader since 2.0 wants none.",
        (),
        |c, ()| match c.peek_bits(32)? {
            0 => Ok(Item::None),
            _ => c.group("Library", "A library's name.", |c| {
                name(c).map(|_| Item::More)
            }),
        },
    )?;
    c.field("LibrariesEnd", "0 ends the libraries.").u32_be()?;
    let count = c
        .field("TableSize", "How many hunks there are, overlays included.")
        .u32_be()?;
    c.label(|| Count(count, "hunk").to_string());
    let first = c
        .field("FirstHunk", "The number of the first hunk to load.")
        .u32_be()?;
    let last = c.field("LastHunk", "The number of the last.").u32_be()?;
    let count = last
        .checked_sub(first)
        .map_or(0, |difference| difference.saturating_add(1));
    c.repeat(
        "Allocations",
        "The memory for each hunk.",
        count,
        |c, index| {
            let allocation = c.group(
                "Allocation",
                "The memory for one hunk. It may be more than the file holds of it.",
                allocation,
            )?;
            if let Some(file) = context.recording {
                let mut file = file.borrow_mut();
                file.allocations.push(allocation);
                file.numbers.push(first.wrapping_add(index));
            }
            Ok(())
        },
    )
}

fn allocation(c: &mut Cursor) -> Parse<Allocation> {
    let about =
        "Chip memory is what graphics and sound can reach. With both bits set, flags follow.";
    let kind = c
        .field("Memory", about)
        .shown(|kind| MEMORY_KINDS[kind as usize])
        .ub(2)?;
    let longs = c
        .field("Size", "How many longs are allocated.")
        .shown(|longs| bytes(4 * longs))
        .ub(30)?;
    let allocation = Allocation {
        size: 4 * u64::from(longs),
        memory: MEMORY_KINDS[kind as usize],
    };
    c.label(|| allocation.summary());
    if kind == 3 {
        c.field("MemoryFlags", "The flags to allocate with.")
            .u32_be()?;
    }
    Ok(allocation)
}

impl Allocation {
    fn summary(self) -> String {
        format!("{} of {} memory", bytes(self.size as i64), self.memory)
    }
}

/// Which memory a hunk goes to, for its row. An object says so in the block's type.
fn memory(context: Context, index: usize) -> String {
    match context.file.allocations.get(index) {
        Some(allocation) => format!("in {}", allocation.summary()),
        None => format!("in {} memory", MEMORY_KINDS[context.memory as usize]),
    }
}

pub(super) fn bss(c: &mut Cursor, context: Context, index: usize) -> Parse {
    let length = size(c, "Size", "How many longs of zeros the hunk has.")?;
    record(c, context, 0);
    let number = context.file.number(index);
    c.label(|| {
        format!(
            "hunk {number} · {} · {}",
            bytes(length as i64),
            memory(context, index)
        )
    });
    Ok(())
}

pub(super) fn body(c: &mut Cursor, context: Context, index: usize) -> Parse {
    let length = size(c, "Size", "How many longs of the hunk the file holds.")?;
    record(c, context, length);
    let number = context.file.number(index);
    let allocation = context.file.allocations.get(index);
    let packed = context
        .file
        .hunks
        .get(index)
        .and_then(|hunk| hunk.packed.as_ref());
    let slack = context.file.slack(index);
    c.label(|| {
        let contents = packed.map_or_else(
            || bytes(length as i64),
            |packed| format!("packed, to {}", bytes(packed.size.into())),
        );
        let memory = memory(context, index);
        format!(
            "hunk {number} · {contents} · {memory}{}",
            slack
                .map(|slack| format!(" · slack {slack}"))
                .unwrap_or_default()
        )
    });
    if let Some(allocation) = allocation
        .filter(|allocation| allocation.size < length || slack.is_some_and(i64::is_negative))
    {
        c.report(SMALL_ALLOCATION, || {
            format!(
                "Hunk {number} needs more than the {} that it is given.",
                allocation.summary()
            )
        });
    }
    match packed {
        Some(packed) => packed_body(c, context, packed, length),
        None => c
            .field("Body", "What is loaded at the start of the hunk.")
            .bytes(length)
            .map(drop),
    }
}

fn packed_body(c: &mut Cursor, context: Context, packed: &Container, length: u64) -> Parse {
    let end = c.offset() + length;
    let extent = packed.extent();
    if let before @ 1.. = extent.start as u64 - c.offset() {
        c.field(
            "Unpacker",
            "What comes before the packed data: as a rule, the code that unpacks it.",
        )
        .bytes(before)?;
    }
    c.group("Packed", "A Bytekiller container.", |c| {
        c.label(|| packed.summary());
        packed.fields(
            c,
            context
                .stream
                .filter(|stream| stream.used().end == packed.stream.end),
        )
    })?;
    if let after @ 1.. = end - c.offset() {
        c.field("AfterPacked", "What follows the packed data in the hunk.")
            .bytes(after)?;
    }
    Ok(())
}

/// A hunk's body of `length` bytes starts at the cursor.
fn record(c: &Cursor, context: Context, length: u64) {
    if let Some(file) = context.recording {
        // One that is cut short counts as empty.
        let end = Some(c.offset() + length)
            .filter(|&end| end <= c.data().len() as u64)
            .unwrap_or(c.offset());
        file.borrow_mut().hunks.push(Hunk {
            body: c.offset() as usize..end as usize,
            packed: None,
            is_code: context.block == "CODE",
            links: Links::default(),
        });
    }
}
