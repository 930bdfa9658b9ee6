//! The output of one chunk.

use crate::Fault;
use crate::crunchers::out_of_reach;
use crate::window::Window;

/// A buffer with slack after the chunk's end. A match that runs past that end is cut off there,
/// since several of the packers write one.
pub(super) struct Output<'a> {
    window: &'a mut [u8],
    position: usize,
    end: usize,
}

impl<'a> Output<'a> {
    /// The `size` bytes from `start` of `window`. Matches may reach into all before them.
    pub fn new(window: &'a mut [u8], start: usize, size: usize) -> Self {
        Self {
            window,
            position: start,
            end: start + size,
        }
    }

    /// How many bytes are written.
    #[inline(always)]
    pub fn position(&self) -> usize {
        self.position
    }

    /// How many are still to be written.
    #[inline(always)]
    pub fn left(&self) -> usize {
        self.end - self.position
    }

    /// The byte that was written last.
    #[inline(always)]
    pub fn last(&self) -> u8 {
        self.window[self.position.saturating_sub(1)]
    }

    #[inline(always)]
    pub fn literal(&mut self, byte: u8) {
        self.window[self.position] = byte;
        self.position = self.end.min(self.position + 1);
    }

    /// Has `write` put `count` literals at a position of the window.
    #[inline(always)]
    pub fn literals(
        &mut self,
        count: usize,
        write: impl FnOnce(&mut &'a mut [u8], usize),
    ) -> Result<(), Fault> {
        if count > self.left() {
            let bytes = count - self.left();
            return Err(Fault::Overshoot { bytes });
        }
        write(&mut self.window, self.position);
        self.position += count;
        Ok(())
    }

    #[inline(always)]
    pub fn copy(&mut self, length: usize, distance: usize) -> Result<(), Fault> {
        if distance.wrapping_sub(1) >= self.position {
            return Err(out_of_reach(distance, false));
        }
        let length = length.min(self.left());
        self.window.repeat(self.position, distance, length);
        self.position += length;
        Ok(())
    }

    /// Turns a chunk that was written from its end the right way round.
    pub fn reverse(&mut self) {
        self.window[self.position..self.end].fill(0);
        self.window[..self.end].reverse();
        self.position = self.end;
    }
}
