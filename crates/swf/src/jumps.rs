//! Where jumps land, in either kind of bytecode. Obfuscators hide code in the operands of other instructions, or in other tags, and jump there.

use std::cell::{Cell, RefCell};

use packlens_cursor::limits::MAX_LISTED;
use packlens_cursor::{Cursor, Link, Meaning, Mode};

use crate::findings::{JUMP_INTO_INSTRUCTION, JUMP_OUT_OF_BLOCK};

/// How many bytes of the movie one word of bits stands for.
const BLOCK: u64 = 64;
const BLOCKS_IN_A_PAGE: usize = 256;

#[derive(Default)]
pub(crate) struct Jumps {
    /// A bit for each byte of the movie, set where an instruction starts. Only pages that hold code exist.
    pages: RefCell<Vec<Vec<u64>>>,
    /// The number and the bits of the block that is being filled, and that the pages do not have yet.
    latest: Cell<(u64, u64)>,
    /// The offset and the target of each jump of the script being read.
    unjudged: RefCell<Vec<(u64, u64)>>,
}

impl Jumps {
    /// An instruction starts at the cursor.
    #[inline(always)]
    pub fn note_start(&self, c: &Cursor<impl Mode>) {
        if !c.is_auditing() {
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
        let (mut pages, page) = (self.pages.borrow_mut(), block as usize / BLOCKS_IN_A_PAGE);
        if pages.get(page).is_none_or(Vec::is_empty) {
            let length = pages.len().max(page + 1);
            pages.resize(length, Vec::new());
            pages[page] = vec![0; BLOCKS_IN_A_PAGE];
        }
        pages[page][block as usize % BLOCKS_IN_A_PAGE] |= bits;
    }

    pub fn is_start(&self, offset: u64) -> bool {
        let (block, (latest, bits), pages) = (offset / BLOCK, self.latest.get(), self.pages.borrow());
        let stored =
            pages.get(block as usize / BLOCKS_IN_A_PAGE).and_then(|page| page.get(block as usize % BLOCKS_IN_A_PAGE));
        (stored.unwrap_or(&0) | if block == latest { bits } else { 0 }) >> (offset % BLOCK) & 1 == 1
    }

    /// Forgets the jumps of a hasty reading that was broken off.
    #[inline(always)]
    pub fn begin_script(&self, c: &Cursor<impl Mode>) {
        if c.is_auditing() {
            self.unjudged.borrow_mut().clear();
        }
    }

    /// The field at `offset` jumps to `target`, from a block with these `bounds`.
    pub fn note_jump(&self, c: &mut Cursor<impl Mode>, offset: u64, target: i64, (first, last): (u64, u64)) {
        match u64::try_from(target) {
            _ if !c.is_auditing() => {}
            Ok(target) if target == last => {}
            Ok(target) if (first..last).contains(&target) => {
                // No jump reaches further than 8 MiB, so checking those that the cursor has passed always makes room.
                if self.unjudged.borrow().len() == MAX_LISTED {
                    self.check_passed_targets(c);
                }
                self.unjudged.borrow_mut().push((offset, target));
            }
            _ => c.report_at(offset, JUMP_OUT_OF_BLOCK, || {
                let place = if target < 0 { "before the movie".to_owned() } else { format!("at 0x{target:X}") };
                format!("This jump lands {place}, outside its block (0x{first:X} to 0x{last:X}).")
            }),
        }
    }

    /// At the end of a script, all its instructions are known.
    pub fn judge_landings(&self, c: &mut Cursor<impl Mode>) {
        if !c.is_auditing() {
            return;
        }
        self.check_passed_targets(c);
        self.unjudged.borrow_mut().clear();
    }

    /// Checks and forgets the jumps that land before the cursor, where every instruction is known.
    fn check_passed_targets(&self, c: &mut Cursor<impl Mode>) {
        self.unjudged.borrow_mut().retain(|&(offset, target)| {
            let is_passed = target < c.offset();
            if is_passed && !self.is_start(target) {
                c.report_at(offset, JUMP_INTO_INSTRUCTION, || {
                    format!("This jump lands at 0x{target:X}, in the middle of an instruction. HiddenCode reads on from there.")
                });
            }
            !is_passed
        });
    }

    /// A jump of `distance` to `target` in words, with a link if the straight reading has an instruction there.
    pub fn meaning(&self, distance: i64, target: i64, (_, last): (u64, u64)) -> Meaning {
        match u64::try_from(target) {
            Err(_) => format!("{distance:+} → before the movie").into(),
            Ok(target) if target == last => format!("{distance:+} → the end of the block").into(),
            Ok(target) if self.is_start(target) => {
                Meaning::linked(format!("{distance:+} → 0x{target:X}"), Some(Link::Item(target)))
            }
            Ok(target) => format!("{distance:+} → 0x{target:X}, where no instruction starts").into(),
        }
    }

    /// The offset of `target`, if the straight reading has no instruction there.
    pub fn hidden_landing(&self, target: i64, (_, last): (u64, u64)) -> Option<u64> {
        u64::try_from(target).ok().filter(|&target| target != last && !self.is_start(target))
    }
}
