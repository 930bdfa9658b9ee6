//! A walk over every field of a space, in short steps.

use packlens_cursor::{Index, Observer, Outcome, Parser, Space, walk};

/// How far a walk has got.
#[derive(Default)]
pub struct Pass {
    position: u64,
    /// How many bits of the field at that position lie before it.
    overhang: u64,
}

impl Pass {
    /// The bit that it has reached, or `u64::MAX` at the end.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Whether it has reached the end of the space.
    pub fn is_finished(&self) -> bool {
        self.position == u64::MAX
    }

    /// Reads about `stride` bytes further, and returns whether it could.
    pub fn step(
        &mut self,
        space: Space,
        stride: u64,
        index: &mut Index,
        observer: Observer,
        parser: &Parser,
    ) -> bool {
        // Each step looks at a long field afresh, so the steps grow with it to keep the total
        // linear.
        let end = self.position.saturating_add(8 * stride + self.overhang / 4);
        if self.is_finished() || !space.complete && end > space.bytes.len() as u64 * 8 {
            return false;
        }
        *self = match walk(space, self.position..end, index, observer, parser) {
            Outcome::Finished => Self {
                position: u64::MAX,
                overhang: 0,
            },
            Outcome::Paused(at) => Self {
                position: end,
                overhang: end.saturating_sub(at),
            },
        };
        true
    }
}
