//! A set of offsets in a movie, which is quick to fill in ascending order.

use std::cell::{Cell, RefCell};

/// How many bytes of the movie one word of bits stands for.
const BLOCK: u64 = 64;
const BLOCKS_IN_A_PAGE: usize = 256;

#[derive(Default)]
pub(crate) struct OffsetSet {
    /// A bit for each byte of the movie. Only pages that have one set exist.
    pages: RefCell<Vec<Vec<u64>>>,
    /// The number and the bits of the block that is being filled, and that the pages do not have
    /// yet.
    latest: Cell<(u64, u64)>,
}

impl OffsetSet {
    #[inline(always)]
    pub fn insert(&self, offset: u64) {
        let block = offset / BLOCK;
        let bit = 1 << (offset % BLOCK);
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

    #[inline]
    pub fn contains(&self, offset: u64) -> bool {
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
}
