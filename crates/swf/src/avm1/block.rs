//! Blocks of actions, and the nested blocks of functions, With and Try.

use packlens_cursor::{Cursor, Item, Mode, Parse};

use super::constants::Pool;
use super::push::push;
use super::table::Action;
use crate::context::Context;
use crate::events::{Event, wants_details};
use crate::findings::{AFTER_END_ACTION, UNKNOWN_ACTION};
use crate::shown::bytes;

const END: u8 = 0;
const PUSH: u8 = 0x96;
/// From this code up, an action has a length and operands.
const FIRST_WITH_OPERANDS: u8 = 0x80;

/// The context that an action is read in.
#[derive(Clone, Copy)]
pub(super) struct Scope<'m> {
    pub movie: Context<'m>,
    pub pool: Pool,
    /// The first and the last offset that a jump may land on: those of the script or the function.
    pub bounds: (u64, u64),
}

/// The effect of an action's operands on what is read next.
pub(super) enum Effect {
    Nothing,
    Pool(Pool),
    Jump { target: i64 },
    Function { size: u16 },
    With { size: u16 },
    Try { sizes: [u16; 3] },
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
    movie.emit(c, || Event::Actions {
        bytes: c.offset() as usize..c.frame_end() as usize,
        trigger: trigger(),
    });
    let scope = Scope {
        movie,
        pool: Pool::NONE,
        bounds: (c.offset(), c.frame_end()),
    };
    let count = actions(
        c,
        "Actions",
        "The script, in the order that it is stored.",
        scope,
    )?;
    movie.catalog.jumps.check_targets(c);
    Ok(count)
}

fn actions(c: &mut Cursor, name: &'static str, about: &'static str, scope: Scope) -> Parse<u32> {
    let read_item = |c: &mut Cursor, pool: &mut Pool| {
        if !wants_details(scope.movie.sink)
            && let Some(run) = c.fast_path(u32::MAX, pool, |c, _, pool| {
                action(c, scope, pool).map(drop)
            })
        {
            return Ok(run);
        }
        if c.has(1)? {
            action(c, scope, pool).map(|_| Item::More)
        } else {
            Ok(Item::None)
        }
    };
    c.list(name, about, scope.pool, read_item)
        .map(|listed| listed.count)
}

fn action(c: &mut Cursor<impl Mode>, scope: Scope, pool: &mut Pool) -> Parse<&'static Action> {
    let [code] = c.peek("ActionCode")?;
    let action = Action::with_code(code);
    let scope = Scope {
        pool: *pool,
        ..scope
    };
    scope.movie.catalog.jumps.add_instruction(c);
    c.group(action.name, action.about, |c| {
        match c
            .recover(|c| code_and_operands(c, scope, action))?
            .flatten()
        {
            Some(Effect::Pool(new)) => *pool = new,
            None | Some(Effect::Nothing) => {}
            Some(effect) => apply_effect(c.full()?, scope, &effect)?,
        }
        Ok(action)
    })
}

fn code_and_operands(
    c: &mut Cursor<impl Mode>,
    scope: Scope,
    action: &Action,
) -> Parse<Option<Effect>> {
    c.check_depth()?;
    let shown = |code| format!("0x{code:02X}: {}", action.name);
    let code = c
        .field(
            "ActionCode",
            "Which action this is. From 0x80 up, a length follows.",
        )
        .shown(shown)
        .u8()?;
    if code == END && c.offset() < c.frame_end() && c.has(1)? {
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
    // Most actions with operands are pushes, so only those are compiled for the fast path.
    c.bounded(length.into(), |c| {
        if code == PUSH {
            push(c, scope)
        } else {
            (action.operands)(c.full()?, scope)
        }
    })
}

fn apply_effect(c: &mut Cursor, scope: Scope, effect: &Effect) -> Parse {
    let body = |c: &mut Cursor, name, about, size: u16, scope| {
        c.within(size.into(), |c| actions(c, name, about, scope).map(drop))
    };
    match *effect {
        Effect::Nothing | Effect::Pool(_) => Ok(()),
        Effect::Function { size } => {
            let bounds = (c.offset(), c.offset() + u64::from(size));
            body(
                c,
                "Body",
                "What the function does.",
                size,
                Scope { bounds, ..scope },
            )
        }
        Effect::With { size } => body(
            c,
            "Body",
            "The actions that see the object's members as variables.",
            size,
            scope,
        ),
        Effect::Try {
            sizes: [try_size, catch, finally],
        } => {
            body(c, "TryBody", "The actions that may throw.", try_size, scope)?;
            body(c, "CatchBody", "What runs if they do.", catch, scope)?;
            body(c, "FinallyBody", "What runs either way.", finally, scope)
        }
        Effect::Jump { target } => {
            let jumps = &scope.movie.catalog.jumps;
            let about = "The actions that this jump really reaches, read from where it lands.";
            c.overlay(
                "HiddenCode",
                about,
                || jumps.hidden_target(target, scope.bounds),
                |c| hidden_actions(c, scope),
            )
        }
    }
}

/// Reads actions up to one that does not fall through, or until they rejoin the linear sweep.
fn hidden_actions(c: &mut Cursor, scope: Scope) -> Parse {
    let jumps = &scope.movie.catalog.jumps;
    let read_item = |c: &mut Cursor, pool: &mut Pool| {
        if !c.has(1)? || jumps.is_start(c.offset()) {
            return Ok(Item::None);
        }
        let action = action(c, scope, pool)?;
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
