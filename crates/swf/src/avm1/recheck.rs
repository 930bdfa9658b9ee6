//! The findings of a script whose sweep had any, or had an odd jump.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use packlens_cursor::limits::MAX_FLOWS;
use packlens_cursor::{Cursor, Item, Parse, SavedPath};

use super::block::{ACTIONS, ListName, Scope, Script, action, bodies};
use super::constants::Pool;
use super::overlay;
use super::search::{Followed, follow};
use crate::context::Context;
use crate::flow::{Budget, PastLimit, Recheck, report_limit};

/// The scripts that jump past their end, to bytes that had not arrived when they were read.
#[derive(Default)]
pub(crate) struct DeferredScripts(RefCell<Vec<(SavedPath, Range<u64>)>>);

/// Checks the script in `code`, which the cursor has just read.
pub(super) fn check(c: &mut Cursor, movie: Context, code: Range<u64>) {
    let mut deferred = movie.catalog.deferred_scripts.0.borrow_mut();
    let search = |budget: &mut Budget| match follow(c.data(), movie, &code, false, budget)? {
        followed if followed.jumps_ahead && deferred.len() == MAX_FLOWS => Err(PastLimit),
        followed => Ok(followed),
    };
    match movie.catalog.flows.search(code.start, c.offset(), search) {
        Ok(followed) if followed.jumps_ahead => deferred.push((c.saved_path(), code)),
        followed => report(c, movie, &c.saved_path(), code, followed),
    }
}

/// Checks the scripts that jump past their end, now that the whole movie has been read.
pub(crate) fn check_deferred(c: &mut Cursor, movie: Context) {
    if !c.is_validating() {
        return;
    }
    for (path, code) in movie.catalog.deferred_scripts.0.take() {
        let search = |budget: &mut Budget| follow(c.data(), movie, &code, true, budget);
        let followed = movie.catalog.flows.search(code.start, c.offset(), search);
        report(c, movie, &path, code, followed);
    }
}

fn report(
    c: &mut Cursor,
    movie: Context,
    path: &SavedPath,
    code: Range<u64>,
    followed: Result<Followed, PastLimit>,
) {
    let (flow, odd_jumps) = match followed {
        Ok(followed) => (Some(Rc::new(followed.flow)), followed.odd_jumps),
        Err(PastLimit) => {
            report_limit(c, code.start);
            (None, Vec::new())
        }
    };
    let movie = Context {
        sink: None,
        ..movie
    };
    let script = Script {
        code: code.clone(),
        flow: flow.as_deref(),
        is_sweep: true,
    };
    let recheck = Recheck::new(script.flow);
    c.reread(path, code.clone(), |c| {
        actions(c, ACTIONS, Scope::new(movie, &script), &recheck, true)?;
        recheck.report_jumps(c, &movie.catalog.jumps, &odd_jumps);
        match script.flow {
            Some(flow) if flow.differs_from_sweep() => overlay::check(c, movie, &code, flow),
            _ => Ok(()),
        }
    });
    let has_pool = |pools: &[(u32, Pool)]| pools.iter().any(|&(_, pool)| pool != Pool::NONE);
    if let Some(flow) = flow.filter(|flow| flow.differs_from_sweep() || has_pool(&flow.pools)) {
        movie.catalog.flows.keep(flow);
    }
}

/// Reads a list of the sweep again. Its bounds mean nothing unless the action that it belongs to
/// runs.
fn actions(
    c: &mut Cursor,
    [name, about]: ListName,
    scope: Scope,
    recheck: &Recheck,
    owner_runs: bool,
) -> Parse {
    let read_item = |c: &mut Cursor, pool: &mut Pool| {
        if !c.has(1)? {
            return Ok(Item::None);
        }
        let runs = owner_runs && recheck.is_reached(c.offset());
        let list = |c: &mut Cursor, name, scope: Scope| actions(c, name, scope, recheck, runs);
        let mut read = |c: &mut Cursor| {
            let follow = |c: &mut Cursor, scope: Scope, effect| bodies(c, scope, effect, &list);
            action(c, scope, pool, follow).map(drop)
        };
        if owner_runs {
            recheck.instruction(c, runs, read)?;
        } else {
            read(c)?;
        }
        Ok(Item::More)
    };
    c.list(name, about, scope.pool, read_item).map(drop)
}
