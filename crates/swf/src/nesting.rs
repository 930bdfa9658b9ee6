//! Finding sprites that lie inside themselves, too deep, or multiply at each level.

use std::cell::RefCell;
use std::collections::HashMap;

use packlens_cursor::limits::{MAX_LISTED, MAX_OBJECTS, MAX_SPRITE_DEPTH};
use packlens_cursor::{Count, Cursor};

use crate::findings::SPRITE_NESTING;

/// The characters that validation has seen placed.
#[derive(Default)]
pub(crate) struct Nesting(RefCell<Vec<Placed>>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placed {
    /// The sprite or the button that places it. `None` for the main timeline.
    pub parent: Option<u16>,
    pub depth: u16,
    pub id: u16,
    /// Where that is said.
    pub offset: u32,
}

/// What a character amounts to, if each of its depths holds the most that it ever does.
#[derive(Clone, Copy, Default)]
struct Extent {
    objects: usize,
    levels: usize,
}

/// The offset of a placement, and what is wrong with it.
type Problem = (u32, String);

impl Nesting {
    pub fn add(&self, placed: Placed) {
        let mut all = self.0.borrow_mut();
        if all.len() < MAX_LISTED {
            all.push(placed);
        }
    }

    /// Reports the first problem, now that the whole movie has been read.
    pub fn report(&self, c: &mut Cursor) {
        let mut placed = self.0.take();
        placed.sort_unstable();
        let mut search = Search {
            placed: &placed,
            extents: HashMap::new(),
            ancestors: Vec::new(),
        };
        let mut parents = placed
            .chunk_by(|a, b| a.parent == b.parent)
            .map(|group| group[0].parent);
        if let Err((offset, message)) =
            parents.try_for_each(|parent| search.extent(parent).map(drop))
        {
            c.report_at(offset.into(), SPRITE_NESTING, || message.clone());
        }
    }
}

struct Search<'p> {
    /// In order.
    placed: &'p [Placed],
    extents: HashMap<Option<u16>, Extent>,
    ancestors: Vec<u16>,
}

impl Search<'_> {
    fn extent(&mut self, parent: Option<u16>) -> Result<Extent, Problem> {
        let rest = &self.placed[self.placed.partition_point(|placed| placed.parent < parent)..];
        let children = &rest[..rest.partition_point(|placed| placed.parent == parent)];
        if children.is_empty() {
            return Ok(Extent::default());
        }
        if let Some(&known) = self.extents.get(&parent) {
            return Ok(known);
        }
        let level = self.ancestors.len();
        self.ancestors.extend(parent);
        let mut extent = Extent::default();
        for at_one_depth in children.chunk_by(|a, b| a.depth == b.depth) {
            let mut most = 0;
            for child in at_one_depth {
                let inner = self.child(child)?;
                most = most.max(1 + inner.objects);
                extent.levels = extent.levels.max(1 + inner.levels);
            }
            extent.objects += most;
            if extent.objects > MAX_OBJECTS {
                let limit = Count(MAX_OBJECTS, "object");
                let message = format!(
                    "With what is placed here, a frame may have more than {limit}. No more are drawn."
                );
                return Err((at_one_depth[0].offset, message));
            }
        }
        self.ancestors.truncate(level);
        self.extents.insert(parent, extent);
        Ok(extent)
    }

    fn child(&mut self, &Placed { id, offset, .. }: &Placed) -> Result<Extent, Problem> {
        if self.ancestors.contains(&id) {
            return Err((
                offset,
                format!(
                    "Sprite {id} is placed inside itself here, which never ends. It is drawn once."
                ),
            ));
        }
        let level = self.ancestors.len();
        match (level <= MAX_SPRITE_DEPTH)
            .then(|| self.extent(Some(id)))
            .transpose()?
        {
            Some(extent) if level + extent.levels <= MAX_SPRITE_DEPTH => Ok(extent),
            _ => Err((
                offset,
                format!(
                    "Sprites lie more than {MAX_SPRITE_DEPTH} deep inside each other here. Deeper ones are not drawn."
                ),
            )),
        }
    }
}
