//! Copying earlier output, which is what a match does in any of these formats.

const WIDE_COPY: usize = 16;

/// Copies `length` bytes from `distance` back. May overwrite up to [`WIDE_COPY`] bytes more, in the slack.
#[inline(always)]
pub(crate) fn repeat(window: &mut [u8], position: usize, distance: usize, length: usize) {
    if distance >= length.min(WIDE_COPY) {
        let mut to = position;
        loop {
            window.copy_within(to - distance..to - distance + WIDE_COPY, to);
            to += WIDE_COPY;
            if to >= position + length {
                break;
            }
        }
    } else {
        // The copy reads what it has just written, so it repeats a pattern.
        let run = &mut window[position - distance..position + length];
        for to in distance..run.len() {
            run[to] = run[to - distance];
        }
    }
}
