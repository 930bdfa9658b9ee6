//! Amiga files. Each folder is one format.
//!
//! Most have no magic number, so they are recognised by their structure. Numbers are big-endian,
//! and a *long* has 32 bits.

pub mod bytekiller;
pub mod hunk;
pub mod unsupported;

use packlens_cursor::{Count, Cursor, Parse};

/// The big-endian long at `offset`.
fn long_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes
        .get(offset..)?
        .first_chunk()
        .copied()
        .map(u32::from_be_bytes)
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
