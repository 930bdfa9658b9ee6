//! Jump targets, in both kinds of bytecode. Obfuscators hide code in the operands of other
//! instructions or in other tags, and jump there.

use std::cell::{Cell, RefCell};

use packlens_cursor::limits::MAX_LISTED;
use packlens_cursor::{Cursor, Link, Meaning, Mode};

use crate::findings::{JUMP_INTO_INSTRUCTION, JUMP_OUT_OF_BLOCK};

/// How many bytes of the movie one word of bits stands for.
const BLOCK: u64 = 64;
const BLOCKS_IN_A_PAGE: usize = 256;

#[derive(Default)]
pub(crate) struct Jumps {
    /// A bit for each byte of the movie, set where an instruction starts. Only pages that hold code
    /// exist.
    pages: RefCell<Vec<Vec<u64>>>,
    /// The number and the bits of the block that is being filled, and that the pages do not have
    /// yet.
    latest: Cell<(u64, u64)>,
    /// The offset and the target of each jump that is not checked yet.
    unchecked: RefCell<Vec<(u64, u64)>>,
}

impl Jumps {
    /// Marks the cursor's offset as the start of an instruction.
    #[inline(always)]
    pub fn add_instruction(&self, c: &Cursor<impl Mode>) {
        if !c.is_validating() {
            return;
        }
        let block = c.offset() / BLOCK;
        let bit = 1 << (c.offset() % BLOCK);
        match self.latest.get() {
            (latest, known) if latest == block => self.latest.set((block, known | bit)),
            _ => self.store(self.latest.replace((block, bit))),
        }
    }

    #[inline(never)]
    fn store(&self, (block, bits): (u64, u64)) {
        let mut pages = self.pages.borrow_mut();
        let page = block as usize / BLOCKS_IN_A_PAGE;
        if pages.get(page).is_none_or(Vec::is_empty) {
            let length = pages.len().max(page + 1);
            pages.resize(length, Vec::new());
            pages[page] = vec![0; BLOCKS_IN_A_PAGE];
        }
        pages[page][block as usize % BLOCKS_IN_A_PAGE] |= bits;
    }

    pub fn is_start(&self, offset: u64) -> bool {
        let block = offset / BLOCK;
        let pages = self.pages.borrow();
        let page = pages.get(block as usize / BLOCKS_IN_A_PAGE);
        let mut bits = page
            .and_then(|page| page.get(block as usize % BLOCKS_IN_A_PAGE))
            .copied()
            .unwrap_or(0);
        let (latest_block, latest_bits) = self.latest.get();
        if block == latest_block {
            bits |= latest_bits;
        }
        bits >> (offset % BLOCK) & 1 == 1
    }

    /// Adds the jump from the field at `offset` to `target`. `first` and `last` are the bounds of
    /// its block.
    pub fn add_jump(
        &self,
        c: &mut Cursor<impl Mode>,
        offset: u64,
        target: i64,
        (first, last): (u64, u64),
    ) {
        if !c.is_validating() {
            return;
        }
        match u64::try_from(target) {
            Ok(target) if target == last => {}
            Ok(target) if (first..last).contains(&target) => self.check_later(c, offset, target),
            _ => c.report_at(offset, JUMP_OUT_OF_BLOCK, || {
                let location = if target < 0 {
                    "before the movie".to_owned()
                } else {
                    format!("at 0x{target:X}")
                };
                format!(
                    "This jump lands {location}, outside its block (0x{first:X} to 0x{last:X})."
                )
            }),
        }
    }

    fn check_later(&self, c: &mut Cursor<impl Mode>, offset: u64, target: u64) {
        // After the fast path aborts, the full cursor reads the same jumps again.
        if self
            .unchecked
            .borrow()
            .last()
            .is_some_and(|&(last, _)| offset <= last)
        {
            return;
        }
        // No jump reaches further than 8 MiB, so checking those that the cursor has passed always
        // makes room.
        if self.unchecked.borrow().len() == MAX_LISTED {
            let Ok(c) = c.full() else { return };
            self.check_passed_targets(c);
        }
        self.unchecked.borrow_mut().push((offset, target));
    }

    /// Checks the remaining jumps at the end of a script, when all its instructions are known.
    pub fn check_targets(&self, c: &mut Cursor<impl Mode>) {
        if !c.is_validating() {
            return;
        }
        self.check_passed_targets(c);
        self.unchecked.borrow_mut().clear();
    }

    /// Checks and forgets the jumps that land before the cursor, where every instruction is known.
    fn check_passed_targets(&self, c: &mut Cursor<impl Mode>) {
        self.unchecked.borrow_mut().retain(|&(offset, target)| {
            let is_passed = target < c.offset();
            if is_passed && !self.is_start(target) {
                c.report_at(offset, JUMP_INTO_INSTRUCTION, || {
                    format!("This jump lands at 0x{target:X}, in the middle of an instruction. HiddenCode shows the code from there.")
                });
            }
            !is_passed
        });
    }

    /// The label of a jump by `distance` to `target`, with a link if the linear sweep has an
    /// instruction there.
    pub fn meaning(&self, distance: i64, target: i64, (_, last): (u64, u64)) -> Meaning {
        match u64::try_from(target) {
            Err(_) => format!("{distance:+} → before the movie").into(),
            Ok(target) if target == last => format!("{distance:+} → the end of the block").into(),
            Ok(target) if self.is_start(target) => Meaning::linked(
                format!("{distance:+} → 0x{target:X}"),
                Some(Link::Item(target)),
            ),
            Ok(target) => {
                format!("{distance:+} → 0x{target:X}, where no instruction starts").into()
            }
        }
    }

    /// Returns `target` if the linear sweep has no instruction there.
    pub fn hidden_target(&self, target: i64, (_, last): (u64, u64)) -> Option<u64> {
        u64::try_from(target)
            .ok()
            .filter(|&target| target != last && !self.is_start(target))
    }
}
