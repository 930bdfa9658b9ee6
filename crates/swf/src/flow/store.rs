//! The flows that a movie's catalog keeps, and what the searches of one movie share.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;

use packlens_cursor::limits::{MAX_FLOWS, MAX_LISTED, MAX_MARKED_BYTES};

use super::{Budget, Flow, PastLimit};
use crate::jumps::OffsetSet;

/// The budget of a movie starts as that of this many bytes, so that a small one can share code.
const HEAD_START: u64 = 1 << 16;

#[derive(Default)]
pub(crate) struct Flows {
    /// By the start of their code, the flows that tell more than the sweep.
    kept: RefCell<HashMap<u64, Rc<Flow>>>,
    /// The flow that was last searched for display only, and the start of its code.
    latest: RefCell<Option<(u64, Option<Flow>)>>,
    /// The start of each script or method whose search met a limit.
    past_limit: OffsetSet,
    /// The budget, and the offset up to which the movie has added to it.
    budget: Cell<Option<(Budget, u64)>>,
    /// The start and the end of each run of actions that lie outside their script.
    hidden_runs: RefCell<BTreeMap<u32, u32>>,
    /// The bodies of the tags whose fields are not known, in file order.
    opaque_tags: RefCell<Vec<Range<u32>>>,
    /// Whether the movie may have jumps or offsets of code that nothing has followed.
    has_unknown_offsets: Cell<bool>,
}

impl Flows {
    /// The flow that validation has kept for the code at `start`.
    pub fn get(&self, start: u64) -> Option<Rc<Flow>> {
        self.kept.borrow().get(&start).cloned()
    }

    /// Whether the code at `start` was not followed, because of a limit.
    pub fn is_past_limit(&self, start: u64) -> bool {
        self.past_limit.contains(start)
    }

    /// Runs the `search` of the code at `start`, on the budget of the movie up to `offset`.
    pub fn search<T>(
        &self,
        start: u64,
        offset: u64,
        search: impl FnOnce(&mut Budget) -> Result<T, PastLimit>,
    ) -> Result<T, PastLimit> {
        let (mut budget, earlier) = self.budget.get().unwrap_or((Budget::new(HEAD_START), 0));
        budget.add(offset.saturating_sub(earlier));
        let has_room = self.kept.borrow().len() < MAX_FLOWS;
        let result = if has_room {
            search(&mut budget)
        } else {
            Err(PastLimit)
        };
        self.budget.set(Some((budget, offset.max(earlier))));
        result.inspect_err(|_| {
            self.past_limit.insert(start);
            self.note_unknown_offsets();
        })
    }

    pub fn note_unknown_offsets(&self) {
        self.has_unknown_offsets.set(true);
    }

    /// The bytes that jumps may cross which the sweep does not declare: obfuscated code, up to the
    /// furthest action that it runs elsewhere.
    pub fn obfuscated_spans(&self) -> Vec<Range<u64>> {
        if self.has_unknown_offsets.get() {
            return std::iter::once(0..u64::MAX / 8).collect();
        }
        let kept = self.kept.borrow();
        let obfuscated = kept
            .values()
            .filter(|flow| flow.differs_from_sweep || flow.exit.is_some());
        let span = |flow: &Rc<Flow>| {
            flow.outside
                .iter()
                .fold(flow.code(), |span, (&start, &(_, size))| {
                    let start = u64::from(start);
                    span.start.min(start)..span.end.max(start + u64::from(size))
                })
        };
        obfuscated.map(span).collect()
    }

    pub fn keep(&self, flow: Rc<Flow>) {
        let mut runs: Vec<Range<u32>> = Vec::new();
        for (&start, &(_, size)) in &flow.outside {
            match runs.last_mut() {
                Some(run) if start <= run.end => run.end = run.end.max(start + size),
                _ => runs.push(start..start + size),
            }
        }
        let mut known = self.hidden_runs.borrow_mut();
        for run in runs {
            let end = known.entry(run.start).or_default();
            *end = run.end.max(*end);
        }
        self.kept.borrow_mut().insert(flow.start, flow);
    }

    /// Whether no path reaches `offset`, in `code` that has no flow of its own. Validation had no
    /// reason to search it, so `search` runs now.
    pub fn is_unreachable(
        &self,
        code: &Range<u64>,
        offset: u64,
        search: impl FnOnce(&mut Budget) -> Option<Flow>,
    ) -> bool {
        let size = code.end - code.start;
        if size > MAX_MARKED_BYTES || !code.contains(&offset) {
            return false;
        }
        let mut latest = self.latest.borrow_mut();
        latest.take_if(|(start, _)| *start != code.start);
        let (_, flow) = latest.get_or_insert_with(|| (code.start, search(&mut Budget::new(size))));
        flow.as_ref().is_some_and(|flow| !flow.is_reached(offset))
    }

    pub fn add_opaque_tag(&self, body: &Range<usize>) {
        let mut tags = self.opaque_tags.borrow_mut();
        if !body.is_empty() && tags.len() < MAX_LISTED {
            tags.push(body.start as u32..body.end as u32);
        }
    }

    /// Whether `offset` is in the body of a tag whose fields are not known.
    pub fn is_in_opaque_tag(&self, offset: u64) -> bool {
        let tags = self.opaque_tags.borrow();
        let tag = tags.get(tags.partition_point(|body| u64::from(body.end) <= offset));
        tag.is_some_and(|body| u64::from(body.start) <= offset)
    }

    /// The parts of `bytes` that no script runs as hidden code.
    pub fn without_hidden_code(&self, bytes: Range<usize>) -> Vec<Range<usize>> {
        let runs = self.hidden_runs.borrow();
        let mut parts = Vec::new();
        let mut next = bytes.start;
        for (&start, &end) in runs.range(bytes.start as u32..bytes.end as u32) {
            parts.push(next..start as usize);
            next = next.max(end as usize);
        }
        parts.push(next..bytes.end);
        parts.retain(|part| !part.is_empty());
        parts
    }
}
