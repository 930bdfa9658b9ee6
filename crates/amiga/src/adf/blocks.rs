//! The layouts of the file system's blocks.

use packlens_format::table::Type::*;
use packlens_format::table::{Column, Values, latin1};

pub(super) const BLOCK_SIZE: usize = 512;
pub(super) const HEADER_TYPE: u32 = 2;
pub(super) const DATA_TYPE: u32 = 8;
pub(super) const EXTENSION_TYPE: u32 = 16;
pub(super) const CACHE_TYPE: u32 = 33;
pub(super) const ROOT: u32 = 1;
pub(super) const DIRECTORY: u32 = 2;
pub(super) const FILE: u32 = -3_i32 as u32;
const LINKS: [u32; 3] = [3, 4, -4_i32 as u32];

const TYPES: &[(u32, &str)] = &[
    (HEADER_TYPE, "header"),
    (DATA_TYPE, "data"),
    (EXTENSION_TYPE, "extension"),
    (CACHE_TYPE, "directory cache"),
];
const SECONDARY_TYPES: &[(u32, &str)] = &[
    (ROOT, "root"),
    (DIRECTORY, "directory"),
    (FILE, "file"),
    (LINKS[0], "soft link"),
    (LINKS[1], "link to a directory"),
    (LINKS[2], "link to a file"),
];

const TYPE: Column = Column("Type", Named(4, TYPES), "What kind of block this is.");
const OWN_NUMBER: Column = Column(
    "HeaderKey",
    Number(4),
    "The number of this block. The root has 0.",
);
const CHECKSUM: Column = Column(
    "Checksum",
    Checksum(4),
    "Makes the sum of the block's longs 0.",
);
const NAME_LENGTH: Column = Column("NameLength", Number(1), "The length of the name.");
const NAME: Column = Column("Name", Text(31), "The name, of up to 30 letters.");
const DAYS: Column = Column(
    "Days",
    Number(4),
    "The day of the last change, counted from 1 January 1978.",
);
const MINUTES: Column = Column("Minutes", Number(4), "The minute of that day.");
const TICKS: Column = Column(
    "Ticks",
    Number(4),
    "The fiftieth of a second in that minute.",
);

#[rustfmt::skip]
pub(super) const BOOT: &[Column] = &[
    Column("Signature", Text(3), "DOS on a disk that the system reads or boots."),
    Column("Flags", Hex(1), "1: FFS. 2: international names. 4: directory caches. 6: long names."),
    Column("Checksum", Hex(4), "The system boots the disk only if this holds."),
    Column("RootBlock", Number(4), "The number of the root block. The system ignores it."),
];
#[rustfmt::skip]
const HEADER_START: &[Column] = &[
    TYPE,
    OWN_NUMBER,
    Column("BlockCount", Number(4), "How many of a file's data blocks the table lists."),
    Column("TableSize", Number(4), "72 in the root, and else 0."),
    Column("FirstData", Number(4), "A file's first data block."),
    CHECKSUM,
    Column("Table", Longs(72, "Block"), "A directory's entries by the hash of their names, or a file's data blocks, last first."),
];
#[rustfmt::skip]
const ROOT_MIDDLE: &[Column] = &[
    Column("BitmapFlag", Named(4, &[(0, "not valid"), (u32::MAX, "valid")]), "Whether the bitmap is up to date."),
    Column("Bitmaps", Longs(25, "Block"), "The blocks that say which others are free."),
    Column("BitmapExtension", Number(4), "A block that lists more of them, on a hard disk."),
    DAYS, MINUTES, TICKS, NAME_LENGTH, NAME,
    Column("Reserved", Bytes(8), "Not used."),
    Column("Dates", Bytes(24), "When the disk was last changed, and when it was formatted."),
];
#[rustfmt::skip]
const ATTRIBUTES: &[Column] = &[
    Column("Owner", Bytes(8), "A reserved long, and the ids of the user and the group."),
    Column("Protection", Hex(4), "Which of deleting, running, writing and reading are forbidden."),
    Column("Size", Size(4), "The size of a file."),
];
#[rustfmt::skip]
const SHORT_NAME: &[Column] = &[
    Column("CommentLength", Number(1), "The length of the comment."),
    Column("Comment", Text(79), "A note on the file."),
    Column("Reserved", Bytes(12), "Not used."),
    DAYS, MINUTES, TICKS, NAME_LENGTH, NAME,
];
#[rustfmt::skip]
const LONG_NAME: &[Column] = &[
    NAME_LENGTH,
    Column("Name", Text(111), "The name, and then a comment with its length."),
    Column("CommentBlock", Number(4), "The block of a comment that does not fit here."),
    Column("Reserved", Bytes(8), "Not used."),
    DAYS, MINUTES, TICKS,
];
const LINKING: &[Column] = &[Column(
    "Links",
    Bytes(32),
    "The block that a link stands for, and the next link to it.",
)];
#[rustfmt::skip]
const HEADER_END: &[Column] = &[
    Column("HashChain", Number(4), "The next entry of the directory whose name has the same hash."),
    Column("Parent", Number(4), "The directory that it is in."),
    Column("Extension", Number(4), "The block that continues a file's table, or a directory's cache."),
    Column("SecondaryType", Named(4, SECONDARY_TYPES), "What kind of header this is."),
];
#[rustfmt::skip]
pub(super) const OFS_DATA: &[Column] = &[
    TYPE,
    Column("HeaderKey", Number(4), "The header block of the file."),
    Column("SequenceNumber", Number(4), "Which block of the file this is, from 1."),
    Column("DataSize", Size(4), "How many bytes of the file it has."),
    Column("NextData", Number(4), "The next data block."),
    CHECKSUM,
];
pub(super) const OFS_HEADER_SIZE: usize = 24;
#[rustfmt::skip]
pub(super) const CACHE: &[Column] = &[
    TYPE,
    OWN_NUMBER,
    Column("Parent", Number(4), "The directory that it belongs to."),
    Column("RecordCount", Number(4), "How many entries it repeats."),
    Column("NextCache", Number(4), "The block that continues it."),
    CHECKSUM,
    Column("Records", Bytes(488), "The names, sizes and dates of those entries."),
];
pub(super) const BITMAP: &[Column] = &[
    CHECKSUM,
    Column(
        "Map",
        Bytes(508),
        "A bit for each block from number 2, set if it is free.",
    ),
];

pub(super) fn root() -> Vec<Column> {
    [HEADER_START, ROOT_MIDDLE, HEADER_END].concat()
}

/// The layout of the header of a file, a directory or a link, and of an extension block.
pub(super) fn header(has_long_names: bool) -> Vec<Column> {
    let name = if has_long_names {
        LONG_NAME
    } else {
        SHORT_NAME
    };
    [HEADER_START, ATTRIBUTES, name, LINKING, HEADER_END].concat()
}

pub(super) fn name(header: &Values) -> String {
    let name = header.bytes("Name");
    latin1(&name[..header.size("NameLength").min(name.len())])
}

pub(super) fn longs(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&long| u32::from_be_bytes(long))
}

/// The checksum that `block` should have in place of the `stored` one.
pub(super) fn checksum(block: &[u8], stored: u32) -> u32 {
    longs(block).fold(stored, u32::wrapping_sub)
}

/// Whether the system would boot from these two blocks. Their sum has its carries added back in.
pub(super) fn is_bootable(boot: &[u8]) -> bool {
    let sum: u64 = longs(boot).map(u64::from).sum();
    sum > 0 && sum.is_multiple_of(u32::MAX.into())
}
