//! Data that is stored in several runs of bytes, such as a file on a disk.
//!
//! An *offset* counts in the space that holds the runs. A *position* counts in the joined data.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

/// The runs of bytes that make up some data, in the data's order. Clones share them.
#[derive(Clone, Debug)]
pub struct Extents(Rc<[Extent]>);

#[derive(Clone, Debug, Default)]
struct Extent {
    offsets: Range<usize>,
    /// The position of its first byte.
    position: usize,
}

impl From<Range<usize>> for Extents {
    fn from(offsets: Range<usize>) -> Self {
        Self(Rc::new([Extent {
            offsets,
            position: 0,
        }]))
    }
}

impl FromIterator<Range<usize>> for Extents {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(runs: I) -> Self {
        let mut extents = vec![Extent::default()];
        for offsets in runs {
            let last = extents.len() - 1;
            let last = &mut extents[last];
            if last.offsets.is_empty() {
                last.offsets = offsets;
            } else if last.offsets.end == offsets.start {
                last.offsets.end = offsets.end;
            } else if !offsets.is_empty() {
                let position = last.position + last.offsets.len();
                extents.push(Extent { offsets, position });
            }
        }
        Self(extents.into())
    }
}

impl Extents {
    /// The size of the data.
    pub fn size(&self) -> usize {
        let last = &self.0[self.0.len() - 1];
        last.position + last.offsets.len()
    }

    /// The runs.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.0.iter().map(|extent| extent.offsets.clone())
    }

    /// The only run, if there is just one.
    pub fn contiguous(&self) -> Option<Range<usize>> {
        match &*self.0 {
            [only] => Some(only.offsets.clone()),
            _ => None,
        }
    }

    /// The runs of the data's first `size` bytes.
    pub fn truncated(&self, size: usize) -> Self {
        let kept = |Extent { offsets, position }: &Extent| {
            offsets.start..offsets.start + offsets.len().min(size.saturating_sub(*position))
        };
        self.0.iter().map(kept).collect()
    }

    /// The data, up to the first byte that `space` lacks.
    pub fn read<'a>(&self, space: &'a [u8]) -> Cow<'a, [u8]> {
        let present =
            |run: Range<usize>| &space[run.start.min(space.len())..run.end.min(space.len())];
        if let Some(run) = self.contiguous() {
            return present(run).into();
        }
        let mut data = Vec::with_capacity(self.size().min(space.len()));
        for run in self.runs() {
            data.extend_from_slice(present(run.clone()));
            if run.end > space.len() {
                break;
            }
        }
        data.into()
    }

    /// The offset of the byte at `position`. The last run is taken to have no end.
    pub fn offset_of(&self, position: usize) -> usize {
        let extent = &self.0[self.index_of(position)];
        extent.offsets.start + (position - extent.position)
    }

    fn index_of(&self, position: usize) -> usize {
        self.0.partition_point(|extent| extent.position <= position) - 1
    }

    /// The shortest range of offsets that has all of these `positions`.
    pub fn offsets_of(&self, positions: Range<usize>) -> Range<usize> {
        let first = self.offset_of(positions.start);
        if positions.is_empty() {
            return first..first;
        }
        let last = self.offset_of(positions.end - 1);
        let touched = &self.0[self.index_of(positions.start)..=self.index_of(positions.end - 1)];
        let starts = touched[1..].iter().map(|extent| extent.offsets.start);
        let ends = touched.iter().rev().skip(1);
        let ends = ends.map(|extent| extent.offsets.end);
        starts.fold(first, usize::min)..ends.fold(last + 1, usize::max)
    }

    /// The shortest range of positions that has all data at these `offsets`. It is empty if there
    /// is none.
    pub fn positions_in(&self, offsets: Range<usize>) -> Range<usize> {
        let overlaps = self.0.iter().filter_map(|extent| {
            let start = offsets.start.max(extent.offsets.start);
            let end = offsets.end.min(extent.offsets.end);
            let position = |offset: usize| extent.position + (offset - extent.offsets.start);
            (start < end).then(|| position(start)..position(end))
        });
        overlaps
            .reduce(|earlier, later| earlier.start..later.end)
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_may_lie_in_any_order() {
        let extents: Extents = [6..8, 8..9, 3..3, 0..2].into_iter().collect();
        assert_eq!(*extents.read(b"de....abc"), *b"abcde");
        assert_eq!(*extents.read(b"de....a"), *b"a");
        assert_eq!(*extents.truncated(4).read(b"de....abc"), *b"abcd");
        assert_eq!(
            [1..3, 2..4, 3..5].map(|positions| extents.offsets_of(positions)),
            [7..9, 0..9, 0..2]
        );
        assert_eq!(
            [1..7, 2..6, 7..99].map(|offsets| extents.positions_in(offsets)),
            [0..5, 0..0, 1..3]
        );
    }
}
