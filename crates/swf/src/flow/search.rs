//! The search for reachable instructions. The caller decodes each one, and says where it leads.
//!
//! Paths are not merged. One that knows a constant is followed on its own, also through code that
//! another has reached, while the budget lasts. After that it forgets its constants, and so stops
//! at the first instruction that was reached without any. That keeps the search linear.

use std::ops::Range;

use packlens_cursor::limits::{FOLLOWED_PER_BYTE, MAX_LISTED};

use super::{COVERED, Constants, DEAD, Flow, JUNK, REACHED, SETTLED, TAKEN};
use crate::jumps::{Jump, Jumps};

/// How many bytes are read again to follow constants, for each byte of the movie. A flattened
/// script runs through its dispatcher once for each of its blocks.
const REPEATED_PER_BYTE: u64 = 16;
/// The same for each byte of one script, so that a loop in it leaves enough for the others.
const REPEATED_PER_SCRIPT_BYTE: u64 = 256;
/// The most of that which a script gets, beyond twice its size.
const REPEATED_PER_SCRIPT: u64 = 1 << 20;

/// How many paths keep their constants while they wait.
const WAITING_WITH_CONSTANTS: usize = 1 << 16;

/// The search has used up its [`Budget`], or has too many jumps to keep.
pub(crate) struct PastLimit;

/// What searches may still do. Scripts can share hidden code and instructions can overlap, so the
/// size of the code does not bound the work.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Bytes of instructions that a search reaches for the first time.
    bytes: u64,
    /// Bytes of instructions that it reaches again, with constants.
    repeated_bytes: u64,
    /// Actions outside the script that runs them.
    outside_actions: usize,
}

impl Budget {
    /// The budget for this many bytes of a movie.
    pub(super) fn new(size: u64) -> Self {
        let mut budget = Self {
            bytes: 0,
            repeated_bytes: 0,
            outside_actions: MAX_LISTED,
        };
        budget.add(size);
        budget
    }

    pub(super) fn add(&mut self, size: u64) {
        self.bytes += FOLLOWED_PER_BYTE * size;
        self.repeated_bytes += REPEATED_PER_BYTE * size;
    }
}

/// The point that a path has reached.
#[derive(Clone)]
pub(crate) struct Path<C> {
    pub offset: u64,
    pub constants: Constants,
    /// What else holds there. The first path to an instruction decides it.
    pub context: C,
}

pub(crate) struct Search<'s, C> {
    flow: Flow,
    sweep: &'s Jumps,
    budget: &'s mut Budget,
    /// This script's share of the budget's repeated bytes.
    repeated_bytes: u64,
    pending: Vec<Path<C>>,
    odd_jumps: Vec<Jump>,
    /// Whether one of those lists has had no room.
    is_full: bool,
}

impl<'s, C> Search<'s, C> {
    pub fn new(code: &Range<u64>, sweep: &'s Jumps, budget: &'s mut Budget) -> Self {
        let flow = Flow::new(code);
        let size = flow.flags.len() as u64;
        Self {
            flow,
            sweep,
            repeated_bytes: (REPEATED_PER_SCRIPT_BYTE * size)
                .min(REPEATED_PER_SCRIPT + 2 * size)
                .min(budget.repeated_bytes),
            budget,
            pending: Vec::new(),
            odd_jumps: Vec::new(),
            is_full: false,
        }
    }

    pub fn flow(&mut self) -> &mut Flow {
        &mut self.flow
    }

    pub fn add(&mut self, path: Path<C>) {
        if let Some([.., latest]) = self.pending.get_mut(WAITING_WITH_CONSTANTS..) {
            latest.constants = Constants::default();
        }
        self.is_full |= self.pending.len() == MAX_LISTED;
        if !self.is_full {
            self.pending.push(path);
        }
    }

    /// The next waiting path that may find something new.
    pub fn next(&mut self) -> Option<Path<C>> {
        loop {
            let mut path = self.pending.pop()?;
            if self.continues(&mut path) {
                return Some(path);
            }
        }
    }

    /// Whether `path` may find something new. If so, the caller reads its instruction, and passes
    /// that to [`Self::reach`].
    #[inline]
    pub fn continues(&self, path: &mut Path<C>) -> bool {
        if self.repeated_bytes == 0 && self.flow.is_reached(path.offset) {
            path.constants = Constants::default();
        }
        !self.flow.has(path.offset, SETTLED)
    }

    /// Marks the instruction in `bytes` as reached, and returns whether that is new. It is settled
    /// if the path came with no constants.
    #[inline]
    pub fn reach(&mut self, bytes: Range<u64>, is_settled: bool) -> Result<bool, PastLimit> {
        let size = bytes.end - bytes.start;
        let is_new = !self.flow.is_reached(bytes.start);
        if is_new {
            self.spend(size)?;
        } else {
            let repeated = size.min(self.repeated_bytes);
            self.repeated_bytes -= repeated;
            self.budget.repeated_bytes -= repeated;
        }

        let flags = REACHED | if is_settled { SETTLED } else { 0 };
        let is_outside = !self.flow.code().contains(&bytes.start);
        if is_outside {
            let left = self.budget.outside_actions.checked_sub(is_new.into());
            self.budget.outside_actions = left.ok_or(PastLimit)?;
            let entry = self.flow.outside.entry(bytes.start as u32);
            entry.or_insert((0, size as u32)).0 |= flags;
        } else {
            self.flow.set(bytes.start, flags);
        }
        if is_new {
            self.flow.differs_from_sweep |= is_outside || !self.sweep.is_start(bytes.start);
            if !is_outside {
                bytes.for_each(|offset| self.flow.set(offset, COVERED));
            }
        }
        Ok(is_new)
    }

    /// Charges the budget for reading `size` bytes.
    pub fn spend(&mut self, size: u64) -> Result<(), PastLimit> {
        let left = self.budget.bytes.checked_sub(size);
        self.budget.bytes = left.unwrap_or(0);
        left.map(drop).ok_or(PastLimit)
    }

    /// Takes note of a jump that can be taken.
    pub fn take(&mut self, jump: Jump) {
        if self.flow.code().contains(&jump.offset)
            && !self.flow.has(jump.offset, TAKEN)
            && self.sweep.is_odd(&jump)
        {
            self.flow.set(jump.offset, TAKEN);
            self.is_full |= self.odd_jumps.len() == MAX_LISTED;
            if !self.is_full {
                self.odd_jumps.push(jump);
            }
        }
    }

    /// Divides the unreachable bytes into instructions and junk, and returns the flow with the
    /// jumps that deserve a finding.
    ///
    /// `parse` gets the rest of a run of such bytes. It returns the end of the instruction that
    /// they start with, if that is valid and lies within them.
    pub fn finish(
        self,
        mut parse: impl FnMut(Range<u64>) -> Option<u64>,
    ) -> Result<(Flow, Vec<Jump>), PastLimit> {
        if self.is_full {
            return Err(PastLimit);
        }
        let Self {
            mut flow,
            mut odd_jumps,
            ..
        } = self;
        let mut rest = flow.code();
        while let Some(mut start) = rest.find(|&offset| !flow.has(offset, COVERED)) {
            let end = rest.find(|&offset| flow.has(offset, COVERED));
            let end = end.unwrap_or(rest.end);
            while start < end
                && let Some(next) = parse(start..end)
            {
                flow.set(start, DEAD);
                start = next;
            }
            flow.differs_from_sweep |= start < end;
            (start..end).for_each(|offset| flow.set(offset, JUNK));
        }
        odd_jumps.sort_unstable_by_key(|jump| jump.offset);
        Ok((flow, odd_jumps))
    }
}
