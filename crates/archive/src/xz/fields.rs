//! The fields of an `.xz` file, with the names of its specification.

use std::cell::RefCell;

use packlens_base::{Count, spaced_hex};
use packlens_codec::lzma::{ChunkHeader, Lzma2Start, Properties, Reset};
use packlens_cursor::{Cursor, Item, Parse};
use packlens_format::stream::findings::CHECKSUM_WRONG;
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column};

use super::MAGIC;
use super::block::{Block, CHECK_NAMES, FILTER_NAMES, LZMA2, check_size};
use super::codec::XzDecoder;

const VLI: &str = "multibyte integer";
const CRC32: Column = Column(
    "CRC32",
    LittleEndian(&Checksum(4)),
    "The checksum of this part's other fields.",
);
const FLAGS: Column = Column(
    "Flags",
    Named(2, CHECK_NAMES),
    "Which kind of check the blocks have.",
);
const HEADER: &[Column] = &[Column("Magic", Bytes(6), "Names the format."), FLAGS, CRC32];
#[rustfmt::skip]
const FOOTER: &[Column] = &[
    CRC32,
    Column("BackwardSize", LittleEndian(&Number(4)), "The size of the index in fours of bytes, less one."),
    FLAGS,
    Column("Magic", Text(2), "Ends the stream."),
];

/// The first reading records the blocks. Later ones compare their checks with the decoder's.
#[derive(Clone, Copy)]
pub(super) enum Context<'a> {
    Recording(&'a RefCell<Vec<Block>>),
    Decoded(Option<&'a XzDecoder>),
}

pub(super) fn streams(c: &mut Cursor, context: Context) -> Parse {
    c.list(
        "Streams",
        "The streams, whose outputs are joined.",
        (),
        |c, ()| {
            if !c.mark().rest().starts_with(MAGIC) {
                return Ok(Item::None);
            }
            c.group("Stream", "Blocks and their index.", |c| stream(c, context))?;
            Ok(Item::More)
        },
    )
    .map(drop)
}

fn stream(c: &mut Cursor, context: Context) -> Parse {
    let crc_of = |bytes: Option<&[u8]>| bytes.map(crc32fast::hash);
    let flags = c.mark().rest().get(6..8);
    let header = c.group("Header", "Starts the stream.", |c| {
        table::read_checked(c, HEADER, &|_| crc_of(flags))
    })?;
    let check = header.number("Flags") % 16;
    c.list(
        "Blocks",
        "Each block is compressed by itself.",
        (),
        |c, ()| {
            if c.peek("A block's header")? == [0] {
                return Ok(Item::None);
            }
            c.group("Block", "A header, LZMA2 chunks and a check.", |c| {
                block(c, check, context)
            })?;
            Ok(Item::More)
        },
    )?;
    c.group("Index", "The sizes of the blocks, for seeking.", index)?;
    let checked = c.mark().rest().get(4..10);
    c.group("Footer", "Ends the stream.", |c| {
        table::read_checked(c, FOOTER, &|_| crc_of(checked))
    })?;
    let zeros = c
        .mark()
        .rest()
        .iter()
        .take_while(|&&byte| byte == 0)
        .count();
    padding(c, zeros as u64 / 4 * 4)
}

fn padding(c: &mut Cursor, size: u64) -> Parse {
    if size > 0 {
        c.field("Padding", "Zeros up to a multiple of four bytes.")
            .bytes(size)?;
    }
    Ok(())
}

/// Reads the CRC32 of all from `start` on.
fn closing_crc(c: &mut Cursor, start: u64) -> Parse {
    let bytes = &c.data()[start as usize..c.offset() as usize];
    table::read_checked(c, &[CRC32], &|_| Some(crc32fast::hash(bytes))).map(drop)
}

fn block(c: &mut Cursor, check: u32, context: Context) -> Parse {
    let mut filters = c.group("Header", "Which filters the block has.", block_header)?;
    let (_, dictionary) = filters.pop().unwrap_or_default();
    let offset = c.offset() as usize;
    if let Context::Recording(blocks) = context {
        let dictionary_size = dictionary_size(dictionary);
        let start = Lzma2Start {
            offset,
            dictionary_size,
        };
        blocks.borrow_mut().push(Block {
            start,
            filters,
            check,
        });
    }
    let size = c.list("Chunks", "The LZMA2 chunks.", 0_u64, chunk)?.carry;
    c.field("End", "0 ends the chunks.").u8()?;
    let compressed = c.offset() - offset as u64;
    c.label(|| format!("{} → {}", Count(compressed, ""), Count(size, "byte")));
    padding(c, compressed.wrapping_neg() % 4)?;
    let computed = match context {
        Context::Decoded(Some(decoder)) => decoder.computed_check(offset),
        _ => None,
    };
    block_check(c, check_size(check), computed)
}

fn block_check(c: &mut Cursor, size: u64, computed: Option<&[u8]>) -> Parse {
    if size == 0 {
        return Ok(());
    }
    let start = c.position();
    let holds = computed.map(|computed| c.mark().rest().starts_with(computed));
    let stored = c
        .field("Check", "The checksum of the block's output.")
        .shown(|_| {
            holds.map_or(
                "not checked",
                |holds| if holds { "holds ✓" } else { "fails" },
            )
        })
        .bytes(size)?;
    if let Some(computed) = computed.filter(|_| holds == Some(false)) {
        c.report_on("Check", start, CHECKSUM_WRONG, || {
            format!(
                "The block's check is {}, but the one computed from the data is {}. The data is kept, but may be damaged.",
                spaced_hex(stored),
                spaced_hex(computed)
            )
        });
    }
    Ok(())
}

/// Returns each filter's id and setting.
fn block_header(c: &mut Cursor) -> Parse<Vec<(u32, u32)>> {
    let start = c.offset();
    let fours = c
        .field(
            "Size",
            "The size of this header in fours of bytes, less one.",
        )
        .shown(|fours| Count(4 * (fours + 1), "byte").to_string())
        .u8()?;
    let has_size = c
        .field("HasUncompressedSize", "Whether the output's size follows.")
        .flag()?;
    let has_compressed_size = c
        .field("HasCompressedSize", "Whether the chunks' size follows.")
        .flag()?;
    c.field("Reserved", "Must be 0.").ub(4)?;
    let count = 1 + c
        .field("FilterCount", "How many filters there are, less one.")
        .ub(2)?;
    if has_compressed_size {
        c.field("CompressedSize", "The size of the chunks.")
            .varint(VLI)?;
    }
    if has_size {
        c.field("UncompressedSize", "The size of the output.")
            .varint(VLI)?;
    }
    let names = ["Filter1", "Filter2", "Filter3", "Filter4"];
    let mut filters = Vec::new();
    for (number, name) in (1..=count).zip(names) {
        let about = "One step of the compression. Decoding undoes the last first.";
        filters.push(c.group(name, about, |c| filter(c, number == count))?);
    }
    padding(c, (start + 4 * u64::from(fours)).saturating_sub(c.offset()))?;
    closing_crc(c, start)?;
    Ok(filters)
}

fn filter(c: &mut Cursor, is_last: bool) -> Parse<(u32, u32)> {
    let name = |id: u32| {
        FILTER_NAMES
            .iter()
            .find(|known| known.0 == id)
            .map(|known| known.1)
    };
    let id = c
        .field("Id", "Which filter this is.")
        .shown(|id| name(id as u32).unwrap_or("unknown"))
        .varint(VLI)?;
    c.label(|| name(id).unwrap_or_default());
    if name(id).is_none() || (id == LZMA2) != is_last {
        return c.invalid("This filter's id", id);
    }
    let setting = match c
        .field("PropertiesSize", "How many bytes of settings follow.")
        .varint(VLI)?
    {
        0 if !is_last => 0,
        1 if is_last => c
            .field(
                "DictionarySize",
                "How far back a match may reach, as a mantissa and an exponent.",
            )
            .shown(|code| Count(dictionary_size(code as u32), "byte").to_string())
            .u8()?
            .into(),
        1 => c
            .field(
                "Distance",
                "How far apart the bytes are that are subtracted, less one.",
            )
            .u8()?
            .into(),
        4 if !is_last => c
            .field("StartOffset", "The address of the first byte.")
            .u32()?,
        size => return c.invalid("The size of a filter's settings", size),
    };
    Ok((id, setting))
}

fn dictionary_size(code: u32) -> u32 {
    if code >= 40 {
        u32::MAX
    } else {
        (2 | code & 1) << (code / 2 + 11)
    }
}

fn chunk(c: &mut Cursor, total: &mut u64) -> Parse<Item> {
    let [control] = c.peek("Control")?;
    if control == 0 {
        return Ok(Item::None);
    }
    let header = ChunkHeader::read(c.mark().rest()).ok().flatten();
    c.group("Chunk", "LZMA data, or stored bytes.", |c| {
        c.field(
            "Control",
            "How the chunk is coded, what it resets, and the top bits of its size.",
        )
        .shown(|_| header.map(control_meaning).unwrap_or_default())
        .u8()?;
        let Some(header) = header else {
            c.peek::<5>("A chunk's header")?;
            return c.invalid("A chunk's control byte", control);
        };
        c.label(|| {
            format!(
                "{} → {}",
                Count(header.data_size(), ""),
                Count(header.size, "byte")
            )
        });
        c.field("Size", "The low 16 bits of the output's size less one.")
            .ub(16)?;
        if header.compressed_size.is_some() {
            c.field("CompressedSize", "The size of the data, less one.")
                .ub(16)?;
        }
        if let Some(byte) = header.properties {
            c.field(
                "Properties",
                "Three numbers in one byte: lc + 9 × (lp + 5 × pb).",
            )
            .shown(|_| {
                Properties::new(byte, 0).map_or("not valid".to_owned(), |valid| valid.to_string())
            })
            .u8()?;
        }
        c.field("Data", "The chunk's data.")
            .bytes(header.data_size() as u64)?;
        *total += header.size as u64;
        Ok(Item::More)
    })
}

fn control_meaning(header: ChunkHeader) -> String {
    let coding = if header.compressed_size.is_some() {
        "LZMA"
    } else {
        "stored"
    };
    let reset = match header.reset {
        Reset::Nothing => "nothing",
        Reset::State => "the state",
        Reset::Properties => "the state and the properties",
        Reset::Dictionary => "all, with the dictionary",
    };
    format!("{coding}; resets {reset}")
}

fn index(c: &mut Cursor) -> Parse {
    let start = c.offset();
    c.field(
        "Indicator",
        "0, where a block would have its header's size.",
    )
    .u8()?;
    let count = c.field("Count", "How many blocks there are.").varint(VLI)?;
    c.repeat("Records", "One for each block.", count, |c, _| {
        c.group("Record", "A block's sizes.", |c| {
            c.field("UnpaddedSize", "The block's size without its padding.")
                .varint(VLI)?;
            c.field("UncompressedSize", "The size of its output.")
                .varint(VLI)
        })
    })?;
    padding(c, (c.offset() - start).wrapping_neg() % 4)?;
    closing_crc(c, start)
}
