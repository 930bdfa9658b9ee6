//! Control flow, in both kinds of bytecode: which instructions a player can reach.
//!
//! The fields of code come from a linear sweep, which obfuscators mislead with junk. So the sweep
//! mutes its findings. If it had any, or a jump lands where it has no instruction, a [`Search`]
//! follows the jumps, and the code is read again for the findings in what runs. Code as compilers
//! write it is validated without a search.

mod constants;
mod overlay;
mod recheck;
mod search;
mod store;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::avm1::Pool;
pub(crate) use constants::{Binary, Constants, Operation, Unary, Value};
pub(crate) use overlay::{ABOUT_OVERLAY, OVERLAY, remark};
pub(crate) use recheck::{Recheck, report_limit};
pub(crate) use search::{Budget, PastLimit, Path, Search};
pub(crate) use store::Flows;

/// An instruction that can run starts here.
const REACHED: u8 = 1;
/// It has been followed with no constant known, so another path to it finds nothing new.
const SETTLED: u8 = 1 << 1;
/// The byte is part of an instruction that can run.
const COVERED: u8 = 1 << 2;
/// The offset field of a jump that can be taken starts here.
const TAKEN: u8 = 1 << 3;
/// An unreachable instruction starts here, and it parses.
const DEAD: u8 = 1 << 4;
/// The byte is unreachable, and does not parse.
const JUNK: u8 = 1 << 5;
/// The sweep reads the instruction that starts here as a player does.
const SWEPT: u8 = 1 << 6;

/// The control flow of one AVM1 script or ABC method.
pub(crate) struct Flow {
    start: u64,
    /// The flags of each of its bytes.
    flags: Vec<Cell<u8>>,
    /// The flags and the size of each action that it reaches outside itself.
    outside: BTreeMap<u32, (u8, u32)>,
    /// Whether it has junk, or runs an instruction that the sweep does not have.
    differs_from_sweep: bool,
    /// The first action that leads out of the script.
    pub exit: Option<u64>,
    /// Each offset at which the AVM1 constant pool in force changes, in ascending order.
    pub pools: Vec<(u32, Pool)>,
}

impl Flow {
    fn new(code: &Range<u64>) -> Self {
        Self {
            start: code.start,
            flags: vec![Cell::new(0); code.end.saturating_sub(code.start) as usize],
            outside: BTreeMap::new(),
            differs_from_sweep: false,
            exit: None,
            pools: Vec::new(),
        }
    }

    /// The bytes of the script or method, as far as the movie has them.
    pub fn code(&self) -> Range<u64> {
        self.start..self.start + self.flags.len() as u64
    }

    /// Whether the linear sweep gives a wrong picture of the code.
    pub fn differs_from_sweep(&self) -> bool {
        self.differs_from_sweep
    }

    pub fn set_differs_from_sweep(&mut self) {
        self.differs_from_sweep = true;
    }

    pub fn is_reached(&self, offset: u64) -> bool {
        self.has(offset, REACHED)
    }

    /// Whether the instruction at `offset` can run, and the sweep has not checked it.
    pub fn is_hidden(&self, offset: u64) -> bool {
        self.is_reached(offset) && !self.has(offset, SWEPT)
    }

    pub fn has_unreachable_bytes(&self) -> bool {
        self.flags.iter().any(|flags| flags.get() & COVERED == 0)
    }

    /// The constant pool in force at the action at `offset`, if that can run.
    pub fn pool_at(&self, offset: u64) -> Option<Pool> {
        let later = self
            .pools
            .partition_point(|&(from, _)| u64::from(from) <= offset);
        let &(_, pool) = self.pools[..later].last()?;
        self.is_reached(offset).then_some(pool)
    }

    /// The start of the first instruction in `bytes` that runs, or that is unreachable and parses.
    /// The bytes lie either all inside the code or all outside it.
    pub fn first_instruction(&self, mut bytes: Range<u64>) -> Option<u64> {
        if bytes.is_empty() || self.code().contains(&bytes.start) {
            bytes.end = bytes.end.min(self.code().end);
            return bytes.find(|&offset| self.has(offset, REACHED | DEAD));
        }
        let (&start, _) = self.outside.range(bytes.start as u32..).next()?;
        Some(start.into()).filter(|start| bytes.contains(start))
    }

    fn own_flags(&self, offset: u64) -> Option<&Cell<u8>> {
        let index = usize::try_from(offset.checked_sub(self.start)?).ok()?;
        self.flags.get(index)
    }

    /// Whether the byte at `offset` has any of `flags`.
    #[inline]
    fn has(&self, offset: u64, flags: u8) -> bool {
        match self.own_flags(offset) {
            Some(own) => own.get() & flags != 0,
            None => self.outside_flags(offset) & flags != 0,
        }
    }

    #[inline(never)]
    fn outside_flags(&self, offset: u64) -> u8 {
        let action = self.outside.get(&(offset as u32));
        action.map_or(0, |&(flags, _)| flags)
    }

    /// Sets `flags` on a byte of the code itself.
    fn set(&self, offset: u64, flags: u8) {
        if let Some(own) = self.own_flags(offset) {
            own.set(own.get() | flags);
        }
    }
}
