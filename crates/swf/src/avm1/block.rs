//! Blocks of actions, and the nested blocks of functions, With and Try.

use std::ops::Range;

use packlens_cursor::{Cursor, Item, Mode, Parse, Text};

use super::constants::Pool;
use super::push::push;
use super::table::Action;
use super::{overlay, recheck, search};
use crate::context::Context;
use crate::events::{Event, wants_details};
use crate::findings::{AFTER_END_ACTION, UNKNOWN_ACTION};
use crate::flow::{self, Flow};
use crate::jumps::Bounds;
use crate::shown::bytes;

const END: u8 = 0;
pub(super) const CONSTANT_POOL: u8 = 0x88;
pub(super) const PUSH: u8 = 0x96;
/// From this code up, an action has a length and operands.
pub(super) const FIRST_WITH_OPERANDS: u8 = 0x80;

/// The name and the explanation of a list of actions.
pub(super) type ListName = [&'static str; 2];
pub(super) const ACTIONS: ListName = ["Actions", "The script, in the order that it is stored."];

/// What all actions of a script share.
pub(super) struct Script<'f> {
    /// Its bytes, as they are declared.
    pub code: Range<u64>,
    pub flow: Option<&'f Flow>,
    /// Whether each action is read where the last one ends.
    pub is_sweep: bool,
}

/// The context that an action is read in.
#[derive(Clone, Copy)]
pub(super) struct Scope<'m> {
    pub movie: Context<'m>,
    pub script: &'m Script<'m>,
    pub pool: Pool,
    pub bounds: Bounds,
}

impl<'m> Scope<'m> {
    pub fn new(movie: Context<'m>, script: &'m Script<'m>) -> Self {
        Self {
            movie,
            script,
            pool: Pool::NONE,
            bounds: (script.code.start, script.code.end),
        }
    }

    /// Reads a string. A movie has only one note on its encoding, which muting would lose.
    #[inline(always)]
    pub fn string<'a>(
        self,
        c: &mut Cursor<'a, impl Mode>,
        name: &'static str,
        about: &'static str,
    ) -> Parse<Text<'a>> {
        c.muted_if(false, |c| self.movie.string(c, name, about))
    }
}

/// The effect of an action's operands on what is read next.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    Nothing,
    Pool(Pool),
    Jump { target: i64 },
    Skip { actions: u8 },
    Function { size: u16 },
    With { size: u16 },
    Try { sizes: [u16; 3] },
}

impl Effect {
    /// The size of the bodies that follow the action.
    pub fn body_size(self) -> u64 {
        match self {
            Self::Function { size } | Self::With { size } => size.into(),
            Self::Try { sizes } => sizes.into_iter().map(u64::from).sum(),
            Self::Nothing | Self::Pool(_) | Self::Jump { .. } | Self::Skip { .. } => 0,
        }
    }
}

/// Reads actions up to the end of the frame, and returns their count. It continues past an End,
/// since a jump may land there.
///
/// `trigger` says what runs them, and is empty for a frame script.
pub(crate) fn script(
    c: &mut Cursor,
    movie: Context,
    trigger: impl FnOnce() -> String,
) -> Parse<u32> {
    let code = c.offset()..c.frame_end();
    movie.emit(c, || Event::Actions {
        bytes: code.start as usize..code.end as usize,
        trigger: trigger(),
    });
    let flow = movie.catalog.flows.get(code.start);
    let script = Script {
        code: code.clone(),
        flow: flow.as_deref(),
        is_sweep: true,
    };
    let obfuscated = script.flow.filter(|flow| flow.differs_from_sweep());
    let swept = Context {
        // The events then come from the overlay, which has the hidden code and not the junk.
        sink: movie.sink.filter(|_| obfuscated.is_none()),
        ..movie
    };
    let count = c.muted_if(true, |c| actions(c, ACTIONS, Scope::new(swept, &script)))?;

    let jumps = &movie.catalog.jumps;
    jumps.check_targets(c);
    if c.take_muted() | jumps.take_odd_jump(c) {
        recheck::check(c, movie, code);
    } else if let Some(flow) = obfuscated {
        overlay::add(c, movie, code, flow)?;
    }
    Ok(count)
}

fn actions(c: &mut Cursor, [name, about]: ListName, scope: Scope) -> Parse<u32> {
    let read_item = |c: &mut Cursor, pool: &mut Pool| {
        if !wants_details(scope.movie.sink)
            && let Some(run) = c.fast_path(u32::MAX, pool, |c, _, pool| {
                action(c, scope, pool, follow).map(drop)
            })
        {
            return Ok(run);
        }
        if c.has(1)? {
            action(c, scope, pool, follow).map(|_| Item::More)
        } else {
            Ok(Item::None)
        }
    };
    c.list(name, about, scope.pool, read_item)
        .map(|listed| listed.count)
}

/// Reads an action. `pool` is the last one in the sweep, and `follow` reads what comes after the
/// operands, if they have an effect on that.
pub(super) fn action<M: Mode>(
    c: &mut Cursor<M>,
    scope: Scope,
    pool: &mut Pool,
    follow: impl FnOnce(&mut Cursor, Scope, Effect) -> Parse,
) -> Parse<&'static Action> {
    let [code] = c.peek("ActionCode")?;
    let action = Action::with_code(code);
    let start = c.offset();
    let scope = Scope {
        pool: match scope.script.flow {
            Some(flow) if !M::IS_FAST && code >= FIRST_WITH_OPERANDS => {
                flow.pool_at(start).unwrap_or(*pool)
            }
            _ => *pool,
        },
        ..scope
    };
    scope.movie.catalog.jumps.add_instruction(c);
    c.group(action.name, action.about, |c| {
        let data = c.data();
        c.remark(|| flow::remark(search::is_unreachable(data, scope, start)));
        match c
            .recover(|c| code_and_operands(c, scope, action))?
            .flatten()
        {
            Some(Effect::Pool(new)) => *pool = new,
            None | Some(Effect::Nothing) => {}
            Some(effect) => follow(c.full()?, scope, effect)?,
        }
        Ok(action)
    })
}

#[inline(always)]
fn code_and_operands(
    c: &mut Cursor<impl Mode>,
    scope: Scope,
    action: &Action,
) -> Parse<Option<Effect>> {
    let Some(length) = header(c, scope, action)? else {
        return Ok(None);
    };
    // Most actions with operands are pushes, so only those are compiled for the fast path.
    c.bounded(length.into(), |c| {
        if action.code == PUSH {
            push(c, scope)
        } else {
            (action.operands)(c.full()?, scope)
        }
    })
}

/// Reads an action's code, and returns the length of its operands if it has any.
#[inline(always)]
pub(super) fn header(
    c: &mut Cursor<impl Mode>,
    scope: Scope,
    action: &Action,
) -> Parse<Option<u16>> {
    c.check_depth()?;
    let shown = |code| format!("0x{code:02X}: {}", action.name);
    let code = c
        .field(
            "ActionCode",
            "Which action this is. From 0x80 up, a length follows.",
        )
        .shown(shown)
        .u8()?;
    if code == END && scope.script.is_sweep && c.offset() < c.frame_end() && c.has(1)? {
        c.report(AFTER_END_ACTION, || {
            "More actions follow this End. Only a jump can reach them.".to_owned()
        });
    } else if action.code != code {
        c.label(|| format!("0x{code:02X}"));
        c.report(UNKNOWN_ACTION, || {
            format!("Action 0x{code:02X} is not known. Flash Player and Ruffle skip it.")
        });
    }
    if code < FIRST_WITH_OPERANDS {
        return Ok(None);
    }
    let length = c
        .field(
            "Length",
            "The size of the operands. A body of actions does not count.",
        )
        .shown(bytes)
        .u16()?;
    c.spans_next(length);
    Ok(Some(length))
}

/// Reads the bodies of an action, each with `list`.
pub(super) fn bodies(
    c: &mut Cursor,
    scope: Scope,
    effect: Effect,
    list: &dyn Fn(&mut Cursor, ListName, Scope) -> Parse,
) -> Parse {
    let body =
        |c: &mut Cursor, name, size: u16, scope| c.within(size.into(), |c| list(c, name, scope));
    match effect {
        Effect::Nothing | Effect::Pool(_) | Effect::Jump { .. } | Effect::Skip { .. } => Ok(()),
        Effect::Function { size } => {
            let bounds = (c.offset(), c.offset() + u64::from(size));
            let name = ["Body", "What the function does."];
            body(c, name, size, Scope { bounds, ..scope })
        }
        Effect::With { size } => {
            let about = "The actions that see the object's members as variables.";
            body(c, ["Body", about], size, scope)
        }
        Effect::Try {
            sizes: [tried, catch, finally],
        } => {
            body(c, ["TryBody", "The actions that may throw."], tried, scope)?;
            body(c, ["CatchBody", "What runs if they do."], catch, scope)?;
            body(c, ["FinallyBody", "What runs either way."], finally, scope)
        }
    }
}

/// Reads what the sweep has after an action's operands: its bodies, or the code that it jumps to.
fn follow(c: &mut Cursor, scope: Scope, effect: Effect) -> Parse {
    let Effect::Jump { target } = effect else {
        return bodies(c, scope, effect, &|c, name, scope| {
            actions(c, name, scope).map(drop)
        });
    };
    let jumps = &scope.movie.catalog.jumps;
    let about = "The actions that this jump really reaches, read from where it lands.";
    c.overlay(
        "HiddenCode",
        about,
        || jumps.hidden_target(target, scope.bounds),
        |c| hidden_actions(c, scope),
    )
}

/// Reads actions up to one that does not fall through, or until they rejoin the linear sweep.
fn hidden_actions(c: &mut Cursor, scope: Scope) -> Parse {
    let jumps = &scope.movie.catalog.jumps;
    let read_item = |c: &mut Cursor, pool: &mut Pool| {
        if !c.has(1)? || jumps.is_start(c.offset()) {
            return Ok(Item::None);
        }
        let action = action(c, scope, pool, follow)?;
        Ok(if action.falls_through() {
            Item::More
        } else {
            Item::Last
        })
    };
    c.list(
        "Actions",
        "The hidden actions, up to one that does not fall through.",
        scope.pool,
        read_item,
    )
    .map(drop)
}
