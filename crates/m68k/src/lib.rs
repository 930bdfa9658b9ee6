//! A disassembler for the 68000 and the 68020, in Motorola's syntax.
//!
//! [`decode`] reads one instruction. A [`Listing`] adds labels, symbols and the names of the Amiga's
//! custom-chip registers. Instructions for a coprocessor are shown as data.

mod addressing;
mod custom;
mod instruction;
mod listing;
mod operand;
mod table;

pub use instruction::{Cpu, Instruction, decode};
pub use listing::{Listing, Names, Relocation};
