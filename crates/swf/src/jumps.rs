//! Where jumps land, in either kind of bytecode. Obfuscators hide code in the operands of other instructions, or in other tags, and jump there.

use std::cell::{Cell, RefCell};

use packlens_cursor::limits::MAX_LISTED;
use packlens_cursor::{Cursor, Link, Meaning};

use crate::findings::{JUMP_INTO_INSTRUCTION, JUMP_OUT_OF_BLOCK};

const WORDS_IN_A_PAGE: usize = 64;

type Page = [u64; WORDS_IN_A_PAGE];

#[derive(Default)]
pub(crate) struct Jumps {
    /// A bit for each byte of the movie, set where an instruction starts. Only pages that hold code exist.
    pages: RefCell<Vec<Option<Box<Page>>>>,
    /// The number and the bits of the word that is being filled, and that the pages do not have yet.
    word: Cell<(u32, u64)>,
    /// The offset and the target of each jump of the script being read.
    unjudged: RefCell<Vec<(u64, u64)>>,
}

/// Notes where instructions start, if this is the audit. Its word stays in registers until it is dropped.
pub(crate) struct Starts<'j> {
    jumps: Option<&'j Jumps>,
    word: (u32, u64),
}

impl Starts<'_> {
    #[inline(always)]
    pub fn note(&mut self, offset: u64) {
        let number = (offset / 64) as u32;
        if number != self.word.0 {
            let full = std::mem::replace(&mut self.word, (number, 0));
            self.jumps.iter().for_each(|jumps| jumps.store(full));
        }
        self.word.1 |= 1 << (offset % 64);
    }
}

impl Drop for Starts<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.jumps.iter().for_each(|jumps| jumps.word.set(self.word));
    }
}

impl Jumps {
    #[inline(always)]
    pub fn starts(&self, c: &Cursor) -> Starts<'_> {
        Starts { jumps: c.is_auditing().then_some(self), word: self.word.get() }
    }

    /// An instruction starts at the cursor.
    #[inline(always)]
    pub fn note_start(&self, c: &Cursor) {
        self.starts(c).note(c.offset());
    }

    #[inline(never)]
    fn store(&self, (number, bits): (u32, u64)) {
        let (mut pages, page) = (self.pages.borrow_mut(), number as usize / WORDS_IN_A_PAGE);
        if pages.len() <= page {
            pages.resize(page + 1, None);
        }
        pages[page].get_or_insert_with(|| Box::new([0; WORDS_IN_A_PAGE]))[number as usize % WORDS_IN_A_PAGE] |= bits;
    }

    pub fn is_start(&self, offset: u64) -> bool {
        let (number, (current, bits), pages) = ((offset / 64) as usize, self.word.get(), self.pages.borrow());
        let stored = pages
            .get(number / WORDS_IN_A_PAGE)
            .and_then(Option::as_ref)
            .map_or(0, |page| page[number % WORDS_IN_A_PAGE]);
        (stored | if number == current as usize { bits } else { 0 }) >> (offset % 64) & 1 == 1
    }

    /// The field at `offset` jumps to `target`, from a block with these `bounds`.
    pub fn note_jump(&self, c: &mut Cursor, offset: u64, target: i64, (first, last): (u64, u64)) {
        match u64::try_from(target) {
            _ if !c.is_auditing() => {}
            Ok(target) if target == last => {}
            Ok(target) if (first..last).contains(&target) => {
                let mut unjudged = self.unjudged.borrow_mut();
                if unjudged.len() < MAX_LISTED {
                    unjudged.push((offset, target));
                }
            }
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
