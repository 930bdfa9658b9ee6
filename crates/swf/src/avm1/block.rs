//! Blocks of actions, and the blocks that an action brings with it.

use packlens_cursor::{Cursor, Item, Mode, Parse};

use super::constants::Pool;
use super::push::push;
use super::table::Action;
use crate::context::Context;
use crate::events::{Record, wants_details};
use crate::findings::{AFTER_END_ACTION, UNKNOWN_ACTION};
use crate::shown::bytes;

const END: u8 = 0;
const PUSH: u8 = 0x96;
/// From this code up, an action has a length and operands.
const FIRST_WITH_OPERANDS: u8 = 0x80;

/// What an action's meaning depends on.
#[derive(Clone, Copy)]
pub(super) struct Scope<'m> {
    pub movie: Context<'m>,
    pub pool: Pool,
    /// The first and the last offset that a jump may land on: those of the script or the function.
    pub bounds: (u64, u64),
}

/// What an action's operands mean for what follows them.
pub(super) enum Sequel {
    Nothing,
    Pool(Pool),
    Jump { target: i64 },
    Function { size: u16 },
    With { size: u16 },
    Try { sizes: [u16; 3] },
}

/// Actions up to the end of the frame, also past an End, since a jump may land there. Returns how many there are.
///
/// `occasion` says what runs them, if the frame does not.
pub(crate) fn script(c: &mut Cursor, movie: Context, occasion: impl FnOnce() -> String) -> Parse<u32> {
    movie.tell(c, || Record::Actions { bytes: c.offset() as usize..c.frame_end() as usize, occasion: occasion() });
    let scope = Scope { movie, pool: Pool::NONE, bounds: (c.offset(), c.frame_end()) };
    let count = actions(c, "Actions", "The script, in the order that it is stored.", scope)?;
    movie.catalog.jumps.judge_landings(c);
    Ok(count)
}

fn actions(c: &mut Cursor, name: &'static str, about: &'static str, scope: Scope) -> Parse<u32> {
    let turn = |c: &mut Cursor, pool: &mut Pool| {
        if !wants_details(scope.movie.listener)
            && let Some(run) = c.hasten(u32::MAX, pool, |c, _, pool| action(c, scope, pool).map(drop))
        {
            return Ok(run);
        }
        if c.has(1)? { action(c, scope, pool).map(|_| Item::More) } else { Ok(Item::None) }
    };
    c.list(name, about, scope.pool, turn).map(|listed| listed.count)
}

fn action(c: &mut Cursor<impl Mode>, scope: Scope, pool: &mut Pool) -> Parse<&'static Action> {
    let [code] = c.peek("ActionCode")?;
    let action = Action::with_code(code);
    let scope = Scope { pool: *pool, ..scope };
    scope.movie.catalog.jumps.note_start(c);
    c.group(action.name, action.about, |c| {
        match c.recover(|c| code_and_operands(c, scope, action))?.flatten() {
            Some(Sequel::Pool(new)) => *pool = new,
            None | Some(Sequel::Nothing) => {}
            Some(sequel) => follow(c.careful()?, scope, &sequel)?,
        }
        Ok(action)
    })
}

fn code_and_operands(c: &mut Cursor<impl Mode>, scope: Scope, action: &Action) -> Parse<Option<Sequel>> {
    c.check_depth()?;
    let shown = |code| format!("0x{code:02X}: {}", action.name);
    let code = c.field("ActionCode", "Which action this is. From 0x80 up, a length follows.").shown(shown).u8()?;
    if code == END && c.offset() < c.frame_end() && c.has(1)? {
        c.report(AFTER_END_ACTION, || "More actions follow this End. Only a jump can reach them.".to_owned());
    } else if action.code != code {
        c.label(|| format!("0x{code:02X}"));
        c.report(UNKNOWN_ACTION, || format!("Action 0x{code:02X} is not known. Flash Player and Ruffle skip it."));
    }
    if code < FIRST_WITH_OPERANDS {
        return Ok(None);
    }
    let length = c.field("Length", "The size of the operands. A body of actions does not count.").shown(bytes).u16()?;
    // Most actions with operands are pushes, and only those are read in haste.
    c.bounded(length.into(), |c| if code == PUSH { push(c, scope) } else { (action.operands)(c.careful()?, scope) })
}

fn follow(c: &mut Cursor, scope: Scope, sequel: &Sequel) -> Parse {
    let body = |c: &mut Cursor, name, about, size: u16, scope| {
        c.within(size.into(), |c| actions(c, name, about, scope).map(drop))
    };
    match *sequel {
        Sequel::Nothing | Sequel::Pool(_) => Ok(()),
        Sequel::Function { size } => {
            let bounds = (c.offset(), c.offset() + u64::from(size));
            body(c, "Body", "What the function does.", size, Scope { bounds, ..scope })
        }
        Sequel::With { size } => {
            body(c, "Body", "The actions that see the object's members as variables.", size, scope)
        }
        Sequel::Try { sizes: [attempt, catch, finally] } => {
            body(c, "TryBody", "The actions that may throw.", attempt, scope)?;
            body(c, "CatchBody", "What runs if they do.", catch, scope)?;
            body(c, "FinallyBody", "What runs either way.", finally, scope)
        }
        Sequel::Jump { target } => {
            let jumps = &scope.movie.catalog.jumps;
            let about = "The actions that this jump really reaches, read from where it lands.";
            c.overlay("HiddenCode", about, || jumps.hidden_landing(target, scope.bounds), |c| hidden_actions(c, scope))
        }
    }
}

/// Up to where control leaves them, or they fall in with the straight reading again.
fn hidden_actions(c: &mut Cursor, scope: Scope) -> Parse {
    let jumps = &scope.movie.catalog.jumps;
    let turn = |c: &mut Cursor, pool: &mut Pool| match c.has(1)? && !jumps.is_start(c.offset()) {
        true => action(c, scope, pool).map(|action| if action.falls_through() { Item::More } else { Item::Last }),
        false => Ok(Item::None),
    };
    c.list("Actions", "The hidden actions, up to where control leaves them.", scope.pool, turn).map(drop)
}
