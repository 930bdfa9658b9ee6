//! Every limit, in one place. `docs/limits.md` lists them for users.

/// The largest file, and the most that is unpacked from one.
pub const MAX_BYTES: usize = 1 << 30;

/// How deep parts may lie inside each other. It bounds the stack; real movies stay far below it.
pub const MAX_DEPTH: usize = 128;

/// How many places of one kind of finding are kept. All are counted.
pub const MAX_PLACES: usize = 200;
