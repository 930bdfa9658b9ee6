//! Where jumps land, in either kind of bytecode. Obfuscators hide code in the operands of other instructions, or in other tags, and jump there.

use std::cell::RefCell;

use packlens_cursor::{Cursor, Link, Meaning};

use crate::findings::{JUMP_INTO_INSTRUCTION, JUMP_OUT_OF_BLOCK};

const PAGE: u64 = 4096;
const WORDS_IN_A_PAGE: usize = PAGE as usize / 64;

type Page = [u64; WORDS_IN_A_PAGE];

#[derive(Default)]
pub(crate) struct Jumps {
    /// A bit for each byte of the movie, set where an instruction starts. Only pages that hold code exist.
    starts: RefCell<Vec<Option<Box<Page>>>>,
    /// The offset and the target of each jump of the script being read.
    unjudged: RefCell<Vec<(u64, u64)>>,
}

impl Jumps {
    /// An instruction starts at the cursor.
    #[inline]
    pub fn note_start(&self, c: &Cursor) {
        if !c.is_auditing() {
            return;
        }
        let (offset, mut starts) = (c.offset(), self.starts.borrow_mut());
        let page = (offset / PAGE) as usize;
        if starts.len() <= page {
            starts.resize(page + 1, None);
        }
        starts[page].get_or_insert_with(|| Box::new([0; WORDS_IN_A_PAGE]))[(offset % PAGE / 64) as usize] |=
            1 << (offset % 64);
    }

    pub fn is_start(&self, offset: u64) -> bool {
        let starts = self.starts.borrow();
        let page = starts.get((offset / PAGE) as usize).and_then(Option::as_ref);
        page.is_some_and(|page| page[(offset % PAGE / 64) as usize] >> (offset % 64) & 1 == 1)
    }

    /// The field at `offset` jumps to `target`, from a block with these `bounds`.
    pub fn note_jump(&self, c: &mut Cursor, offset: u64, target: i64, (first, last): (u64, u64)) {
        match u64::try_from(target) {
            _ if !c.is_auditing() => {}
            Ok(target) if target == last => {}
            Ok(target) if (first..last).contains(&target) => self.unjudged.borrow_mut().push((offset, target)),
            _ => c.report_at(offset, JUMP_OUT_OF_BLOCK, || {
                let place = if target < 0 { "before the movie".to_owned() } else { format!("at 0x{target:X}") };
                format!("This jump lands {place}, outside its block (0x{first:X} to 0x{last:X}).")
            }),
        }
    }

    /// At the end of a script, all its instructions are known.
    pub fn judge_landings(&self, c: &mut Cursor) {
        if !c.is_auditing() {
            return;
        }
        for (offset, target) in self.unjudged.borrow_mut().drain(..) {
            if target < c.offset() && !self.is_start(target) {
                c.report_at(offset, JUMP_INTO_INSTRUCTION, || {
                    format!("This jump lands at 0x{target:X}, in the middle of an instruction. HiddenCode reads on from there.")
                });
            }
        }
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
