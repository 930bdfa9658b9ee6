//! Amiga files: Bytekiller in its many containers, hunk files, and the headers of other packers.
//!
//! Most have no magic number, so they are recognised by what they hold and never by their names. Numbers are big-endian,
//! and a *long* has 32 bits.

pub mod findings;

mod file;
mod foreign;
mod hunk;
mod pack;
mod packed;
mod search;

pub use file::AmigaFile;
pub use pack::{PackError, Pak, pack};
pub use search::Search;

/// The big-endian long at `offset`.
fn long_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_be_bytes)
}

fn bytes(length: i64) -> String {
    packlens_cursor::Count(length, "byte").to_string()
}

/// Why a file that was not recognised may still be a `.Pak`, if it starts like one.
pub fn cut_pak_hint(file: &[u8]) -> Option<String> {
    let offset = long_at(file, 0)? as usize;
    let is_plausible =
        offset.is_multiple_of(4) && (file.len()..file.len().saturating_mul(16).min(1 << 24)).contains(&offset);
    is_plausible.then(|| {
        format!(
            "If it is a Bytekiller .Pak, it is cut short: its header points to 0x{offset:X}, past the end of the file"
        )
    })
}
