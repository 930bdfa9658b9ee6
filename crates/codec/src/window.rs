//! Where a decoder's output goes. One loop serves both for unpacking and for replaying what has
//! been unpacked.

const WIDE_COPY: usize = 16;

/// The output so far. Output that is already known takes no writes.
pub(crate) trait Window {
    fn bytes(&self) -> &[u8];

    #[inline(always)]
    fn put<const N: usize>(&mut self, _position: usize, _bytes: [u8; N]) {}

    /// Copies `length` bytes from `distance` back. May overwrite up to [`WIDE_COPY`] bytes more, in
    /// the slack.
    #[inline(always)]
    fn repeat(&mut self, _position: usize, _distance: usize, _length: usize) {}
}

impl Window for &[u8] {
    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        self
    }
}

impl Window for &mut [u8] {
    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        self
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, position: usize, bytes: [u8; N]) {
        self[position..position + N].copy_from_slice(&bytes);
    }

    #[inline(always)]
    fn repeat(&mut self, position: usize, distance: usize, length: usize) {
        if distance >= length.min(WIDE_COPY) {
            let mut to = position;
            loop {
                self.copy_within(to - distance..to - distance + WIDE_COPY, to);
                to += WIDE_COPY;
                if to >= position + length {
                    break;
                }
            }
        } else if length > 2 * WIDE_COPY {
            repeat_pattern(&mut self[position - distance..position + length], distance);
        } else {
            // The copy reads what it has just written, so it repeats a pattern.
            let run = &mut self[position - distance..position + length];
            for to in distance..run.len() {
                run[to] = run[to - distance];
            }
        }
    }
}

/// Fills `run` with its first `period` bytes. Each copy doubles the part that is done.
#[inline(never)]
fn repeat_pattern(run: &mut [u8], period: usize) {
    let mut done = period;
    while done < run.len() {
        let length = done.min(run.len() - done);
        run.copy_within(..length, done);
        done += length;
    }
}
