//! A document's current search.

use packlens_base::Count;
use packlens_base::limits::MAX_HITS;
use packlens_protocol::contents::{Hit, Searching};
use packlens_protocol::query::Query;

use crate::{Document, Search};

#[derive(Default)]
pub struct Searcher {
    search: Option<Search>,
    pub hits: Vec<Hit>,
}

impl Searcher {
    /// Works on `query` for as long as `has_time`. Any other search is dropped.
    pub fn work(
        &mut self,
        document: &mut Document,
        query: Query,
        has_time: impl Fn() -> bool,
    ) -> Searching {
        if self
            .search
            .take_if(|search| *search.query() != query)
            .is_some()
        {
            self.hits.clear();
        }
        let search = self.search.get_or_insert_with(|| Search::new(query));
        let is_busy =
            |search: &Search, hits: &[Hit]| !search.walker().is_over() && hits.len() < MAX_HITS;
        while is_busy(search, &self.hits) && has_time() {
            self.hits.extend(search.step(document));
        }
        self.hits.truncate(MAX_HITS);
        let too_many = (self.hits.len() == MAX_HITS)
            .then(|| format!("The search stops at {}.", Count(MAX_HITS, "result")));
        let warnings = too_many
            .into_iter()
            .chain(search.walker().errors())
            .collect();
        Searching {
            hits: self.hits.len() as u64,
            is_busy: is_busy(search, &self.hits),
            warnings,
        }
    }
}
