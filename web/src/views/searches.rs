//! Searching for each way to read a query, one after the other.

use packlens_protocol::contents::Searching;
use packlens_protocol::query::Query;
use packlens_protocol::request;
use yew::prelude::*;

use crate::browser::Task;
use crate::remote::use_remote;

/// How far each search has got.
#[derive(Clone, Default, PartialEq)]
pub struct Searches(Vec<(Query, Searching)>);

impl Searches {
    /// `None` until that search has begun.
    pub fn of(&self, query: &Query) -> Option<&Searching> {
        let found = self.0.iter().find(|(own, _)| own == query);
        found.map(|(_, progress)| progress)
    }

    /// Whether that search has ended with no result.
    pub fn is_fruitless(&self, query: &Query) -> bool {
        self.of(query)
            .is_some_and(|progress| !progress.is_busy && progress.hits == 0)
    }
}

/// Runs `queries` in their order, after `delay` milliseconds. Without any, it keeps what it has.
#[hook]
pub fn use_searches(queries: Vec<Query>, delay: u32) -> Searches {
    let document = use_remote().document;
    let searches = use_mut_ref(Searches::default);
    let redraw = use_force_update();
    use_effect_with(queries, {
        let searches = searches.clone();
        move |queries| {
            let queries = queries.clone();
            let task = Task::spawn(async move {
                if delay > 0 {
                    gloo_timers::future::TimeoutFuture::new(delay).await;
                }
                for query in &queries {
                    let mut is_busy = true;
                    while is_busy {
                        let request = request::Search {
                            query: query.clone(),
                        };
                        let progress = match document.request(request).await {
                            Ok(progress) => progress,
                            Err(failure) => return document.report(failure),
                        };
                        is_busy = progress.is_busy;
                        let mut known = searches.borrow().0.clone();
                        known.retain(|(own, _)| own != query && queries.contains(own));
                        known.push((query.clone(), progress));
                        searches.replace(Searches(known));
                        redraw.force_update();
                    }
                }
            });
            || drop(task)
        }
    });
    searches.borrow().clone()
}
