//! The caret in the hex view.

use std::ops::Range;

use packlens_protocol::{SpaceSummary, Target};

/// A byte in a space, and perhaps a range that ends there.
#[derive(Clone, Debug, PartialEq)]
pub struct Caret {
    pub space: String,
    pub offset: u64,
    /// Where a drag began. The bytes from there to the caret are selected.
    pub anchor: u64,
}

impl Caret {
    pub fn at(space: &str, offset: u64) -> Self {
        Self {
            space: space.to_owned(),
            offset,
            anchor: offset,
        }
    }

    /// A caret on the first of `bytes` that selects all of them.
    pub fn over(space: &str, bytes: &Range<u64>) -> Self {
        Self {
            anchor: bytes.end.saturating_sub(1).max(bytes.start),
            ..Self::at(space, bytes.start)
        }
    }

    /// The selected bytes, if there is more than one.
    pub fn range(&self) -> Option<Range<u64>> {
        (self.anchor != self.offset)
            .then(|| self.anchor.min(self.offset)..self.anchor.max(self.offset) + 1)
    }

    /// The field to select. A range belongs to the field where it began.
    pub fn target(&self) -> Target {
        Target::Byte {
            space: self.space.clone(),
            offset: self.anchor,
        }
    }
}

/// A move of the caret. The state applies it, because a view only knows where the caret was when it
/// was last drawn.
#[derive(Clone, PartialEq)]
pub struct CaretMove {
    pub space: SpaceSummary,
    pub motion: Motion,
    /// Whether the anchor stays, so that bytes are selected.
    pub extends: bool,
    /// The number of bytes in a row.
    pub columns: u64,
    /// The offset to start from if the caret is not in this space.
    pub first_visible: u64,
}

/// Where a key or the pointer sends the caret.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Left,
    Right,
    Up,
    Down,
    /// Up by this many rows.
    PageUp(u64),
    PageDown(u64),
    RowStart,
    RowEnd,
    /// To this offset, or to the last byte if it is past the end.
    To(u64),
}

impl CaretMove {
    /// The caret after the move. An empty space has none.
    pub(super) fn apply(&self, caret: Option<&Caret>) -> Option<Caret> {
        let caret = caret.filter(|caret| caret.space == self.space.name);
        let from = caret.map_or(self.first_visible, |caret| caret.offset);
        let columns = self.columns;
        let row_start = from - from % columns;
        let offset = match self.motion {
            // The first arrow key only makes the caret appear.
            Motion::Left | Motion::Right | Motion::Up | Motion::Down if caret.is_none() => from,
            Motion::Left => from.saturating_sub(1),
            Motion::Right => from + 1,
            Motion::Up => from.checked_sub(columns).unwrap_or(from),
            Motion::Down => from + columns,
            Motion::PageUp(rows) => from.checked_sub(rows * columns).unwrap_or(from % columns),
            Motion::PageDown(rows) => from + rows * columns,
            Motion::RowStart => row_start,
            Motion::RowEnd => row_start + columns - 1,
            Motion::To(offset) => offset,
        };
        let mut moved = Caret::at(
            &self.space.name,
            offset.min(self.space.size.checked_sub(1)?),
        );
        if self.extends
            && let Some(caret) = caret
        {
            moved.anchor = caret.anchor;
        }
        Some(moved)
    }
}
