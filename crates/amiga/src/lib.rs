//! Amiga files. Each folder is one format.
//!
//! Most have no magic number, so they are recognised by their structure. Numbers are big-endian,
//! and a *long* has 32 bits.

pub mod adf;
pub mod bytekiller;
pub mod dms;
pub mod hunk;
pub mod iff;
pub mod lzx;
pub mod packers;
pub mod protracker;
pub mod xpk;

mod assets;

use std::ops::Range;

use packlens_cursor::{Count, Cursor, Parse};

/// The big-endian long at `offset`.
fn long_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes
        .get(offset..)?
        .first_chunk()
        .copied()
        .map(u32::from_be_bytes)
}

/// The first of `offsets` at which `bytes` have `magic`.
fn find_magic(bytes: &[u8], offsets: Range<usize>, magic: &[u8]) -> Option<usize> {
    let searched = bytes.get(offsets.start..bytes.len().min(offsets.end + magic.len() - 1))?;
    Some(offsets.start + memchr::memmem::find(searched, magic)?)
}

fn bytes(length: i64) -> String {
    Count(length, "byte").to_string()
}

/// Reads the bytes of a packed file that follow the packed data, if there are any.
fn after_packed(c: &mut Cursor) -> Parse {
    if c.has(1)? {
        c.field("AfterPacked", "What follows the packed data.")
            .rest()?;
    }
    Ok(())
}
