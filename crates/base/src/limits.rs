//! Every limit, in one place. `docs/limits.md` lists them for users.

/// The largest file, and the most that is unpacked from one.
pub const MAX_BYTES: usize = 1 << 30;

/// How deep parts may lie inside each other. It bounds the stack; real movies stay far below it.
pub const MAX_DEPTH: usize = 128;

/// How deep files may lie inside each other.
pub const MAX_NESTING: usize = 8;

/// How many files inside one file are listed, and how many are opened at all its levels together.
pub const MAX_EMBEDDED: usize = 10_000;

/// The longest path of a file on a disk or a disc.
pub const MAX_PATH_BYTES: usize = 1024;

/// The most pixels in a bitmap that is converted: 8,192 squared.
pub const MAX_PIXELS: usize = 1 << 26;

/// The most records in a shape, a font or a frame that is drawn.
pub const MAX_DRAWN: usize = 1 << 22;

/// The most objects and glyphs in a frame that is drawn.
pub const MAX_OBJECTS: usize = 100_000;

/// How deep sprites, and masks, may lie inside each other in a frame that is drawn.
pub const MAX_SPRITE_DEPTH: usize = 32;

/// The most filters, masks and blend modes in a frame that is drawn.
pub const MAX_EFFECTS: usize = 4096;

/// How many pixels are painted for one frame, counting each time that one is worked on.
pub const MAX_PAINTED_PIXELS: u64 = 1 << 31;

/// How many tags of one timeline place or remove objects that are drawn.
pub const MAX_PLACEMENTS: usize = 1 << 20;

/// How many glyphs of a movie's static text are turned into letters.
pub const MAX_GLYPHS: usize = 1 << 24;

/// How many bytes of code are followed for each byte of a movie. Scripts can share hidden code, and
/// instructions can overlap.
pub const FOLLOWED_PER_BYTE: u64 = 4;

/// How many scripts and methods with junk or hidden code are followed in one movie.
pub const MAX_FLOWS: usize = 1 << 18;

/// The largest script or method without junk or hidden code whose unreachable instructions are
/// marked.
pub const MAX_MARKED_BYTES: u64 = 1 << 18;

/// How many results of a search the page keeps.
pub const MAX_HITS: usize = 10_000;

/// How many changes a comparison lists.
pub const MAX_CHANGES: usize = 100_000;

/// How many items of each of two lists are matched at once.
pub const MAX_MATCHED_ITEMS: usize = 1 << 17;

/// How far past a difference two runs of bytes are searched for where they agree again.
pub const MAX_MATCHED_BYTES: usize = 4 << 20;

/// How many places of one kind of finding are kept. All are counted.
pub const MAX_PLACES: usize = 200;

/// How many bytes are copied as hex. More, at three characters a byte, stalls whatever it is pasted
/// into.
pub const MAX_COPIED_BYTES: u64 = 4 << 20;

/// The largest file that a link may hold. Its 64,000 characters still fit in an issue or a mail.
pub const MAX_LINKED_BYTES: u64 = 48_000;

/// How deep the parameters of ABC's generic types are spelled out. They may form a cycle.
pub const MAX_TYPE_DEPTH: u32 = 6;

/// The largest file that is packed with Bytekiller. No Amiga has more memory to unpack it into.
pub const MAX_PACKED_INPUT: usize = 16 << 20;

/// The most bytes that are read as 68000 code at once.
pub const MAX_CODE_BYTES: usize = 2 << 20;

/// The most pixels along a side of a raw picture.
pub const MAX_SIDE: usize = 2048;

/// The most characters or bytes in a query. It bounds the work at each offset.
pub const MAX_QUERY_LENGTH: usize = 256;

/// How many entries each list has that grows with a movie: its tags of one kind, the jumps of one
/// script, and all that is in its inventory. A few bytes of a file can make an entry, so without
/// this they would outgrow the movie itself.
pub const MAX_LISTED: usize = 1 << 22;

/// How many bitmaps of a movie are unpacked. A movie has only this many ids.
pub const MAX_BITMAPS: usize = 1 << 16;

/// How many bytes are extracted from one file. Many small shapes can each hold the same large
/// bitmap.
pub const MAX_EXTRACTED: u64 = 4 << 30;

/// How many files are extracted from one file. A movie has at most 65,536 characters, and some
/// scripts for each.
pub const MAX_EXTRACTED_FILES: usize = 200_000;
