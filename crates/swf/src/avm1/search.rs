//! Following the jumps of a script.

use std::ops::Range;

use packlens_cursor::{Cursor, Mark, Parse};

use super::block::{CONSTANT_POOL, Effect, FIRST_WITH_OPERANDS, PUSH, Scope, Script, header};
use super::constants::Pool;
use super::table::Action;
use super::{folding, push};
use crate::context::Context;
use crate::flow::{Budget, Constants, Flow, Operation, PastLimit, Path, Search};
use crate::jumps::{Bounds, Jump};

/// The size of an action's code and length.
const HEADER_SIZE: u64 = 3;

/// The result of a search.
pub(super) struct Followed {
    pub flow: Flow,
    pub odd_jumps: Vec<Jump>,
    /// Whether a jump leads past the end of the script, and was not followed.
    pub jumps_ahead: bool,
}

/// What holds at a point of a path, apart from its constants.
#[derive(Clone, Copy)]
struct State {
    pool: Pool,
    /// The body of the innermost function.
    function: Option<(u32, u32)>,
}

/// What the search needs to know of an action.
struct Decoded {
    code: u8,
    /// The end of its operands, or of its block if that comes first.
    end: u64,
    /// `None` if its operands cannot be read.
    effect: Option<Effect>,
    /// Whether it is a known action that its operands fill exactly.
    is_valid: bool,
}

struct Follower<'s> {
    search: Search<'s, State>,
    scope: Scope<'s>,
    /// The size of the movie so far.
    size: u64,
    may_jump_ahead: bool,
    jumps_ahead: bool,
    pools: Vec<(u32, Pool)>,
}

/// Follows the script in `code`. A jump past its end ends it, unless it `may_jump_ahead` and lands
/// in a tag that holds nothing else. That is known only at the end of the movie.
pub(super) fn follow(
    data: &[u8],
    movie: Context,
    code: &Range<u64>,
    may_jump_ahead: bool,
    budget: &mut Budget,
) -> Result<Followed, PastLimit> {
    let size = data.len() as u64;
    let script = Script {
        code: code.clone(),
        flow: None,
        is_sweep: false,
    };
    let movie = Context {
        sink: None,
        ..movie
    };
    let follower = Follower {
        search: Search::new(
            &(code.start..code.end.min(size)),
            &movie.catalog.jumps,
            budget,
        ),
        scope: Scope::new(movie, &script),
        size,
        may_jump_ahead,
        jumps_ahead: false,
        pools: Vec::new(),
    };
    Mark::from(data)
        .read(|c| Ok(follower.run(c)))
        .unwrap_or(Err(PastLimit))
}

/// Whether no path reaches the action at `offset`.
pub(super) fn is_unreachable(data: &[u8], scope: Scope, offset: u64) -> bool {
    let Script { code, flow, .. } = scope.script;
    if let Some(flow) = flow {
        return !flow.is_reached(offset);
    }
    let search = |budget: &mut Budget| {
        let followed = follow(data, scope.movie, code, false, budget);
        followed.ok().map(|followed| followed.flow)
    };
    let flows = &scope.movie.catalog.flows;
    code.end <= data.len() as u64 && flows.is_unreachable(code, offset, search)
}

impl Follower<'_> {
    fn run(mut self, c: &mut Cursor) -> Result<Followed, PastLimit> {
        let state = State {
            pool: Pool::NONE,
            function: None,
        };
        let start = self.scope.script.code.start;
        self.add(start, start as i64, Constants::default(), state);
        while let Some(mut path) = self.search.next() {
            while self.step(c, &mut path)? && self.search.continues(&mut path) {}
        }

        let scope = self.scope;
        let (mut flow, odd_jumps) = self.search.finish(|bytes| {
            let decoded = decode(c, scope, bytes.clone(), &mut Constants::default());
            let fits = decoded.end + decoded.effect?.body_size() <= bytes.end;
            (decoded.is_valid && fits).then_some(decoded.end)
        })?;
        self.pools.sort_unstable_by_key(|&(offset, _)| offset);
        self.pools.dedup_by_key(|&mut (_, pool)| pool);
        self.pools.shrink_to_fit();
        flow.pools = self.pools;
        Ok(Followed {
            flow,
            odd_jumps,
            jumps_ahead: self.jumps_ahead,
        })
    }

    /// Reads the action that `path` has reached, and returns whether the path goes on. Its other
    /// ways are added to the search.
    fn step(&mut self, c: &mut Cursor, path: &mut Path<State>) -> Result<bool, PastLimit> {
        let start = path.offset;
        let state = path.context;
        let constants = &mut path.constants;
        let is_settled = constants.is_empty();
        let limit = self.limit(start, state);
        let Decoded {
            code, end, effect, ..
        } = decode(c, self.scope, start..limit, constants);
        if self.search.reach(start..end, is_settled)? && matches!(code, PUSH | CONSTANT_POOL) {
            self.pools.push((start as u32, state.pool));
        }

        let condition = folding::apply(constants, code);
        let mut next = Action::with_code(code)
            .falls_through()
            .then_some(end as i64);
        match effect {
            None => constants.apply(Operation::Unknown),
            Some(Effect::Nothing | Effect::With { .. }) => {}
            Some(Effect::Pool(pool)) => path.context.pool = pool,
            Some(Effect::Jump { .. }) if condition == Some(false) => {}
            Some(Effect::Jump { target }) => {
                self.search.take(Jump {
                    start,
                    offset: start + HEADER_SIZE,
                    target,
                    bounds: self.bounds(state),
                });
                if next.is_none() || condition == Some(true) {
                    next = Some(target);
                } else {
                    self.add(start, target, constants.clone(), state);
                }
            }
            Some(Effect::Skip { actions }) => {
                let target = self.skip(c, end..limit, actions)?;
                self.add(start, target as i64, Constants::default(), state);
            }
            Some(Effect::Function { size }) => {
                let body_end = end + u64::from(size);
                let inner = State {
                    function: Some((end as u32, body_end.min(limit) as u32)),
                    ..state
                };
                self.add(start, end as i64, Constants::default(), inner);
                next = Some(body_end as i64);
            }
            // Any action of the first body may throw, and the last runs however the others end.
            Some(Effect::Try { sizes }) => {
                let mut body = end;
                for size in sizes {
                    body += u64::from(size);
                    self.add(start, body as i64, Constants::default(), state);
                }
            }
        }
        let next = next.and_then(|target| self.landing(start, target, state));
        path.offset = next.unwrap_or(start);
        Ok(next.is_some())
    }

    /// Adds a path from the action at `from` to `target`.
    fn add(&mut self, from: u64, target: i64, constants: Constants, state: State) {
        if let Some(offset) = self.landing(from, target, state) {
            self.search.add(Path {
                offset,
                constants,
                context: state,
            });
        }
    }

    /// Returns `target`, to which the action at `from` leads, unless its block has ended there.
    #[inline]
    fn landing(&mut self, from: u64, target: i64, state: State) -> Option<u64> {
        let offset = u64::try_from(target).ok()?;
        let code = &self.scope.script.code;
        let is_in_block = match state.function {
            Some((_, end)) => offset < end.into(),
            None if offset <= code.end => offset < code.end,
            None if self.may_jump_ahead => self.scope.movie.catalog.flows.is_in_opaque_tag(offset),
            None => {
                self.jumps_ahead = true;
                false
            }
        };
        if !is_in_block || offset >= self.size {
            return None;
        }
        if !code.contains(&offset) {
            self.search.flow().exit.get_or_insert(from);
        }
        Some(offset)
    }

    /// The offset that the action at `offset` must not reach past.
    fn limit(&self, offset: u64, state: State) -> u64 {
        let script_end = self.scope.script.code.end;
        match state.function {
            Some((_, end)) => end.into(),
            None if offset < script_end => script_end,
            None => self.size,
        }
    }

    fn bounds(&self, state: State) -> Bounds {
        let function = |(start, end): (u32, u32)| (start.into(), end.into());
        state.function.map_or(self.scope.bounds, function)
    }

    /// The offset after the first `actions` of `bytes`.
    fn skip(&mut self, c: &mut Cursor, bytes: Range<u64>, actions: u8) -> Result<u64, PastLimit> {
        let mut offset = bytes.start;
        for _ in 0..actions {
            if offset < bytes.end.min(self.size) {
                offset = decode(c, self.scope, offset..bytes.end, &mut Constants::default()).end;
            }
        }
        self.search.spend(offset - bytes.start).map(|()| offset)
    }
}

/// Reads the action that `bytes` start with. The values of a Push go to `constants`.
#[inline]
fn decode(c: &mut Cursor, scope: Scope, bytes: Range<u64>, constants: &mut Constants) -> Decoded {
    let code = c.data()[bytes.start as usize];
    let action = Action::with_code(code);
    let is_known = action.code == code;
    if code < FIRST_WITH_OPERANDS {
        return Decoded {
            code,
            end: bytes.start + 1,
            effect: Some(Effect::Nothing),
            is_valid: is_known,
        };
    }
    let limit = bytes.end.min(c.data().len() as u64);
    let mut decoded = Decoded {
        code,
        end: limit,
        effect: None,
        is_valid: false,
    };
    c.at(bytes, |c| {
        let Ok(Some(length)) = header(c, scope, action) else {
            return;
        };
        let end = c.offset() + u64::from(length);
        if end <= limit {
            decoded.end = end;
            c.at(c.offset()..end, |c| {
                decoded.effect = operands(c, scope, action, constants).ok();
                decoded.is_valid = is_known && c.offset() == end;
            });
        }
    });
    decoded
}

fn operands(
    c: &mut Cursor,
    scope: Scope,
    action: &Action,
    constants: &mut Constants,
) -> Parse<Effect> {
    if action.code != PUSH {
        return (action.operands)(c, scope);
    }
    while c.has(1)? {
        folding::push(constants, push::value(c, scope)?, scope.movie.version);
    }
    Ok(Effect::Nothing)
}
