//! Following the jumps of a script.

use std::ops::Range;

use packlens_cursor::{Cursor, Mark, Parse};

use super::block::{Effect, PUSH, Scope, Script, header};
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
    action: &'static Action,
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
        while let Some(path) = self.search.next() {
            self.step(c, path)?;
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

    fn step(&mut self, c: &mut Cursor, path: Path<State>) -> Result<(), PastLimit> {
        let Path {
            offset: start,
            mut constants,
            context: mut state,
        } = path;
        let is_settled = constants.is_empty();
        let limit = self.limit(start, state);
        let Decoded {
            action,
            end,
            effect,
            ..
        } = decode(c, self.scope, start..limit, &mut constants);
        if self.search.reach(start..end, is_settled)?
            && matches!(action.name, "Push" | "ConstantPool")
        {
            self.pools.push((start as u32, state.pool));
        }

        let mut falls_through = action.falls_through();
        let mut next = end;
        let condition = match (action.name, effect) {
            (_, None) => {
                constants.apply(Operation::Unknown);
                None
            }
            ("If", _) => constants.pop().truth(),
            _ => {
                folding::apply(&mut constants, action);
                None
            }
        };
        match effect {
            None | Some(Effect::Nothing | Effect::With { .. }) => {}
            Some(Effect::Pool(pool)) => state.pool = pool,
            Some(Effect::Jump { target }) => {
                falls_through &= condition != Some(true);
                if condition != Some(false) {
                    self.search.take(Jump {
                        start,
                        offset: start + HEADER_SIZE,
                        target,
                        bounds: self.bounds(state),
                    });
                    self.add(start, target, constants.clone(), state);
                }
            }
            Some(Effect::Skip { actions }) => {
                let target = self.skip(c, end..limit, actions)?;
                self.add(start, target as i64, Constants::default(), state);
            }
            Some(Effect::Function { size }) => {
                next += u64::from(size);
                let inner = State {
                    function: Some((end as u32, next.min(limit) as u32)),
                    ..state
                };
                self.add(start, end as i64, Constants::default(), inner);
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
        if falls_through {
            self.add(start, next as i64, constants, state);
        }
        Ok(())
    }

    /// Adds a path from the action at `from` to `target`, unless its block has ended there.
    fn add(&mut self, from: u64, target: i64, constants: Constants, state: State) {
        let Ok(offset) = u64::try_from(target) else {
            return;
        };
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
            return;
        }
        if !code.contains(&offset) {
            self.search.flow().exit.get_or_insert(from);
        }
        self.search.add(Path {
            offset,
            constants,
            context: state,
        });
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
fn decode(c: &mut Cursor, scope: Scope, bytes: Range<u64>, constants: &mut Constants) -> Decoded {
    let code = c.data()[bytes.start as usize];
    let action = Action::with_code(code);
    let limit = bytes.end.min(c.data().len() as u64);
    let mut decoded = Decoded {
        action,
        end: limit,
        effect: None,
        is_valid: false,
    };
    let header = c.at(bytes, |c| {
        header(c, scope, action).map(|length| (c.offset(), length))
    });
    let Ok((start, length)) = header else {
        return decoded;
    };
    let end = start + u64::from(length.unwrap_or(0));
    if end <= limit {
        decoded.end = end;
        c.at(start..end, |c| {
            decoded.effect = operands(c, scope, action, constants).ok();
            decoded.is_valid = action.code == code && c.offset() == end;
        });
    }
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
