//! A document's latest searches.

use std::ops::Range;

use packlens_base::Count;
use packlens_base::limits::MAX_HITS;
use packlens_protocol::contents::{Hit, Page, Searching};
use packlens_protocol::query::Query;

use crate::{Document, Search};

/// Enough for each reading of one query, and of the next while it is being typed.
const KEPT: usize = 12;

/// Each search with its results. The one that was worked on last is at the end.
#[derive(Default)]
pub struct Searcher(Vec<(Search, Vec<Hit>)>);

impl Searcher {
    fn position(&self, query: &Query) -> Option<usize> {
        self.0
            .iter()
            .position(|(search, _)| search.query() == query)
    }

    /// A page of the results for `query` so far.
    pub fn hits(&self, query: &Query, numbers: Range<u64>) -> Page<Hit> {
        let hits = self
            .position(query)
            .map_or(&[][..], |index| &self.0[index].1);
        Page::of(hits.len(), numbers, |number| hits.get(number).cloned())
    }

    /// Works on `query` for as long as `has_time`.
    pub fn work(
        &mut self,
        document: &mut Document,
        query: Query,
        has_time: impl Fn() -> bool,
    ) -> Searching {
        let current = match self.position(&query) {
            Some(index) => self.0.remove(index),
            None => (Search::new(query), Vec::new()),
        };
        // An unfinished search may hold embedded files open.
        self.0
            .retain(|(search, hits)| search.walker().is_over() || hits.len() == MAX_HITS);
        self.0.drain(..self.0.len().saturating_sub(KEPT));
        let (search, hits) = self.0.push_mut(current);
        let is_busy =
            |search: &Search, hits: &[Hit]| !search.walker().is_over() && hits.len() < MAX_HITS;
        while is_busy(search, hits) && has_time() {
            hits.extend(search.step(document));
        }
        hits.truncate(MAX_HITS);
        let too_many = (hits.len() == MAX_HITS)
            .then(|| format!("The search stops at {}.", Count(MAX_HITS, "result")));
        let warnings = too_many
            .into_iter()
            .chain(search.walker().errors())
            .collect();
        Searching {
            hits: hits.len() as u64,
            is_busy: is_busy(search, hits),
            warnings,
        }
    }
}
