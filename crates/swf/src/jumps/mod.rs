//! Jump targets, in both kinds of bytecode. Obfuscators hide code in the operands of other
//! instructions or in other tags, and jump there.

mod offset_set;

use std::cell::{Cell, RefCell};

use packlens_cursor::limits::MAX_LISTED;
use packlens_cursor::{Cursor, Link, Meaning, Mode};

use crate::findings::{JUMP_INTO_INSTRUCTION, JUMP_OUT_OF_BLOCK};
use crate::flow::Flow;
pub(crate) use offset_set::OffsetSet;

/// How many jumps of one method may be taken for dead. Later ones count like any other.
const MAYBE_DEAD_KEPT: usize = 1 << 16;

/// The first and the last offset that a jump may land on: those of its script, function or method.
pub(crate) type Bounds = (u64, u64);

#[derive(Clone, Copy)]
pub(crate) struct Jump {
    /// The start of its instruction.
    pub start: u64,
    /// The offset of the field that says how far it goes.
    pub offset: u64,
    pub target: i64,
    pub bounds: Bounds,
}

/// What the linear sweep knows of a movie's instructions and jumps.
#[derive(Default)]
pub(crate) struct Jumps {
    starts: OffsetSet,
    /// The targets in the current script or method that are not checked yet.
    unchecked: RefCell<Vec<u32>>,
    /// Its jumps that control cannot fall into.
    maybe_dead: RefCell<Vec<Jump>>,
    /// Whether a jump has been odd since that was last asked.
    has_odd_jump: Cell<bool>,
}

impl Jumps {
    /// Marks the cursor's offset as the start of an instruction.
    #[inline(always)]
    pub fn add_instruction(&self, c: &Cursor<impl Mode>) {
        if c.is_validating() {
            self.starts.insert(c.offset());
        }
    }

    pub fn is_start(&self, offset: u64) -> bool {
        self.starts.contains(offset)
    }

    /// Adds the `target` of a jump or an exception handler.
    pub fn add_target(&self, c: &Cursor<impl Mode>, target: i64, (first, last): Bounds) {
        if !c.is_validating() || target == last as i64 {
            return;
        }
        let mut unchecked = self.unchecked.borrow_mut();
        // Rather than keep more targets, it is left to the search to look at them all.
        if (first as i64..last as i64).contains(&target) && unchecked.len() < MAX_LISTED {
            unchecked.push(target as u32);
        } else {
            self.has_odd_jump.set(true);
        }
    }

    /// Adds a jump that counts only if another leads to it. Adobe's compiler leaves dead jumps,
    /// which lead anywhere.
    pub fn add_maybe_dead(&self, c: &Cursor<impl Mode>, jump: Jump) {
        if !c.is_validating() {
            return;
        }
        let mut jumps = self.maybe_dead.borrow_mut();
        if jumps.len() < MAYBE_DEAD_KEPT {
            jumps.push(jump);
        } else {
            self.add_target(c, jump.target, jump.bounds);
        }
    }

    /// Checks the targets at the end of a script or method, when all its instructions are known.
    pub fn check_targets(&self, c: &Cursor<impl Mode>) {
        if !c.is_validating() {
            return;
        }
        let mut targets = self.unchecked.borrow_mut();
        let mut maybe_dead = self.maybe_dead.borrow_mut();
        let mut is_odd = targets.iter().any(|&at| !self.is_start(at.into()));
        if maybe_dead.iter().any(|jump| self.is_odd(jump)) {
            targets.extend(maybe_dead.iter().map(|jump| jump.target as u32));
            targets.sort_unstable();
            let is_target = |jump: &Jump| targets.binary_search(&(jump.start as u32)).is_ok();
            is_odd |= maybe_dead
                .iter()
                .any(|jump| self.is_odd(jump) && is_target(jump));
        }
        self.has_odd_jump.set(self.has_odd_jump.get() | is_odd);
        targets.clear();
        maybe_dead.clear();
    }

    /// Whether a jump has been odd since the last call.
    pub fn take_odd_jump(&self, c: &Cursor) -> bool {
        c.is_validating() && self.has_odd_jump.take()
    }

    /// Whether `jump` leaves its block, or lands where the sweep has no instruction.
    pub fn is_odd(&self, jump: &Jump) -> bool {
        let (first, last) = jump.bounds;
        let is_inside = (first as i64..last as i64).contains(&jump.target);
        jump.target != last as i64 && !(is_inside && self.is_start(jump.target as u64))
    }

    /// Reports a jump that is odd.
    pub fn report(&self, c: &mut Cursor, jump: &Jump) {
        let (first, last) = jump.bounds;
        let target = jump.target;
        if !(first as i64..last as i64).contains(&target) {
            c.report_at(jump.offset, JUMP_OUT_OF_BLOCK, || {
                let location = if target < 0 {
                    "before the movie".to_owned()
                } else {
                    format!("at 0x{target:X}")
                };
                format!(
                    "This jump lands {location}, outside its block (0x{first:X} to 0x{last:X})."
                )
            });
        } else if target < c.data().len() as i64 {
            c.report_at(jump.offset, JUMP_INTO_INSTRUCTION, || {
                format!("This jump lands at 0x{target:X}, in the middle of an instruction. HiddenCode shows the code from there.")
            });
        }
    }

    /// The label of a jump by `distance` to `target`, with a link if the linear sweep has an
    /// instruction there. `flow` is that of the jump's script or method.
    pub fn meaning(
        &self,
        distance: i64,
        target: i64,
        (_, last): Bounds,
        flow: Option<&Flow>,
    ) -> Meaning {
        match u64::try_from(target) {
            Err(_) => format!("{distance:+} → before the movie").into(),
            Ok(target) if target == last => format!("{distance:+} → the end of the block").into(),
            Ok(target) if self.is_start(target) => Meaning::linked(
                format!("{distance:+} → 0x{target:X}"),
                Some(Link::Item(target)),
            ),
            Ok(target) if flow.is_some_and(|flow| flow.is_reached(target)) => {
                format!("{distance:+} → 0x{target:X}").into()
            }
            Ok(target) => {
                format!("{distance:+} → 0x{target:X}, where no instruction starts").into()
            }
        }
    }

    /// Returns `target` if the linear sweep has no instruction there.
    pub fn hidden_target(&self, target: i64, (_, last): Bounds) -> Option<u64> {
        u64::try_from(target)
            .ok()
            .filter(|&target| target != last && !self.is_start(target))
    }
}
