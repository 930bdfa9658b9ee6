//! The SWF format. Each part is described once, as a function that reads like the specification's
//! table.
//!
//! A compressed file has two spaces. [`Container`] describes the file, and [`Movie`] what it
//! decompresses to. An uncompressed file is its own movie.

/// The rows of a table as an array that their `code` indexes, with `$other` in the gaps.
macro_rules! by_code {
    ($table:ident, $other:expr, $size:literal) => {{
        let mut by_code = [&$other; $size];
        let mut row = 0;
        while row < $table.len() {
            by_code[$table[row].code as usize] = &$table[row];
            row += 1;
        }
        by_code
    }};
}

pub mod contents;
pub mod events;
pub mod findings;
pub mod wrappers;

mod abc;
mod avm1;
mod catalog;
mod container;
mod context;
mod flow;
mod format;
mod jumps;
mod movie;
mod movie_header;
mod nesting;
mod records;
mod shown;
mod tags;

pub use abc::{OPCODES, Opcode, Operand};
pub use avm1::{ACTIONS, Action};
pub use catalog::Catalog;
pub use container::{Compression, Container, Signature};
pub use format::{ENCRYPTED_PROBE, PROBE};
pub use movie::{Movie, TAGS_PATH};
pub use movie_header::MovieHeader;
pub use tags::{TAGS, Tag};
