//! The operands of each action that has any, apart from Push and ConstantPool.

use packlens_cursor::{Cursor, Mark, Parse, Relation, Text};

use super::block::{Effect, Scope};
use crate::findings::OMITTED_FIELD;
use crate::records::{RESERVED, reserved};
use crate::shown::{bytes, listed, name_in, one_of};

const METHODS: &[(u8, &str)] = &[(0, "no variables"), (1, "GET"), (2, "POST")];
/// A Try's flags and its three sizes.
const TRY_HEADER_SIZE: u64 = 7;

pub(super) fn none(_: &mut Cursor, _: Scope) -> Parse<Effect> {
    Ok(Effect::Nothing)
}

pub(super) fn unknown(c: &mut Cursor, _: Scope) -> Parse<Effect> {
    if c.has(1)? {
        c.field("Operands", "The operands of an action that is not known.")
            .unparsed()?;
    }
    Ok(Effect::Nothing)
}

fn labelled(c: &mut Cursor, label: impl Fn() -> String) -> Parse<Effect> {
    c.label(label);
    Ok(Effect::Nothing)
}

pub(super) fn goto_frame(c: &mut Cursor, _: Scope) -> Parse<Effect> {
    let frame = frame(c)?;
    labelled(c, || frame.to_string())
}

pub(super) fn goto_frame2(c: &mut Cursor, _: Scope) -> Parse<Effect> {
    reserved(c, 6)?;
    let has_bias = c
        .field("SceneBiasFlag", "A number to add to the frame follows.")
        .flag()?;
    let plays = c
        .field(
            "PlayFlag",
            "The timeline plays on from there, rather than stopping.",
        )
        .flag()?;
    if has_bias {
        c.field(
            "SceneBias",
            "What is added to the frame: the start of its scene.",
        )
        .u16()?;
    }
    labelled(c, || if plays { "and play" } else { "and stop" }.to_owned())
}

pub(super) fn goto_label(c: &mut Cursor, scope: Scope) -> Parse<Effect> {
    let label = scope.string(c, "Label", "The name of the frame.")?;
    labelled(c, || format!("“{label}”"))
}

pub(super) fn wait_for_frame(c: &mut Cursor, _: Scope) -> Parse<Effect> {
    let frame = frame(c)?;
    let skipped = skip_count(c)?;
    c.label(|| format!("{frame}, else skip {skipped}"));
    Ok(Effect::Skip { actions: skipped })
}

pub(super) fn wait_for_frame2(c: &mut Cursor, _: Scope) -> Parse<Effect> {
    let skipped = skip_count(c)?;
    c.label(|| format!("else skip {skipped}"));
    Ok(Effect::Skip { actions: skipped })
}

fn frame(c: &mut Cursor) -> Parse<u16> {
    c.field("Frame", "The frame, counted from 0.").u16()
}

fn skip_count(c: &mut Cursor) -> Parse<u8> {
    c.field(
        "SkipCount",
        "How many actions are skipped if the frame has not been loaded.",
    )
    .u8()
}

pub(super) fn set_target(c: &mut Cursor, scope: Scope) -> Parse<Effect> {
    let target = scope.string(
        c,
        "TargetName",
        "The sprite that the next actions apply to. Empty is this one.",
    )?;
    labelled(c, || format!("“{target}”"))
}

pub(super) fn get_url(c: &mut Cursor, scope: Scope) -> Parse<Effect> {
    let url = c.muted_if(false, |c| {
        scope.movie.url(c, "UrlString", "The URL to load.")
    })?;
    let target = scope.string(c, "TargetString", "The window or level to load it into.")?;
    labelled(c, || format!("“{url}”, “{target}”"))
}

/// The specification has these flags in the opposite order.
pub(super) fn get_url2(c: &mut Cursor, _: Scope) -> Parse<Effect> {
    let variables = c
        .field(
            "LoadVariablesFlag",
            "What is loaded is variables, not a movie or a page.",
        )
        .flag()?;
    let sprite = c
        .field("LoadTargetFlag", "The target is a sprite, not a window.")
        .flag()?;
    reserved(c, 4)?;
    let method = c
        .field(
            "SendVarsMethod",
            "How this sprite's variables are sent along.",
        )
        .shown(one_of(METHODS))
        .ub(2)?;
    let what = if variables { "variables" } else { "URL" };
    labelled(c, || {
        format!(
            "{what} into a {}, {}",
            if sprite { "sprite" } else { "window" },
            name_in(METHODS, method)
        )
    })
}

pub(super) fn store_register(c: &mut Cursor, _: Scope) -> Parse<Effect> {
    let register = c
        .field("RegisterNumber", "The register to store in.")
        .u8()?;
    labelled(c, || format!("r{register}"))
}

pub(super) fn strict_mode(c: &mut Cursor, _: Scope) -> Parse<Effect> {
    let mode = c.field("Mode", "1 turns strict mode on.").u8()?;
    labelled(c, || mode.to_string())
}

pub(super) fn branch(c: &mut Cursor, scope: Scope) -> Parse<Effect> {
    let next = c.frame_end() as i64;
    let target_meaning = |distance: i64| {
        scope.movie.catalog.jumps.meaning(
            distance,
            next + distance,
            scope.bounds,
            scope.script.flow,
        )
    };
    let distance = c
        .field(
            "BranchOffset",
            "How far to jump, counted from the next action.",
        )
        .shown(target_meaning)
        .i16()?;
    c.label(|| target_meaning(distance.into()));
    let target = next + i64::from(distance);
    // A script from which a jump that can run leads out is never moved.
    let code = &scope.script.code;
    if (code.start as i64..=code.end as i64).contains(&target) {
        c.relate(Relation::Distance {
            from: next as u64,
            to: target as u64,
        });
    }
    scope
        .movie
        .catalog
        .jumps
        .add_target(c, target, scope.bounds);
    Ok(Effect::Jump { target })
}

pub(super) fn with(c: &mut Cursor, _: Scope) -> Parse<Effect> {
    Ok(Effect::With {
        size: body_size(c, "Size", 0)?,
    })
}

pub(super) fn try_action(c: &mut Cursor, scope: Scope) -> Parse<Effect> {
    if c.frame_end() - c.offset() < TRY_HEADER_SIZE {
        c.report(OMITTED_FIELD, || {
            "This Try is too short to have its sizes. Ruffle takes it for an empty one.".to_owned()
        });
        return Ok(Effect::Nothing);
    }
    reserved(c, 5)?;
    let in_register = c
        .field(
            "CatchInRegisterFlag",
            "What is caught goes to a register, not a variable.",
        )
        .flag()?;
    c.field("FinallyBlockFlag", "There is a finally block.")
        .flag()?;
    c.field("CatchBlockFlag", "There is a catch block.")
        .flag()?;
    let tried = body_size(c, "TrySize", 0)?;
    let catch = body_size(c, "CatchSize", tried.into())?;
    let finally = body_size(c, "FinallySize", u64::from(tried) + u64::from(catch))?;
    let sizes = [tried, catch, finally];
    if in_register {
        let register = c
            .field("CatchRegister", "The register for what is caught.")
            .u8()?;
        c.label(|| format!("catch in r{register}"));
    } else {
        let name = scope.string(c, "CatchName", "The variable for what is caught.")?;
        c.label(|| {
            if name.bytes.is_empty() {
                String::new()
            } else {
                format!("catch in {name}")
            }
        });
    }
    Ok(Effect::Try { sizes })
}

pub(super) fn define_function(c: &mut Cursor, scope: Scope) -> Parse<Effect> {
    let (name, count) = function_header(c, scope)?;
    let parameter = |c: &mut Cursor| parameter_name(c, scope).map(|name| name.to_string());
    let first = c.mark();
    c.label(|| signature(name, first, count, parameter));
    c.repeat(
        "Parameters",
        "The names of its parameters.",
        count,
        |c, _| parameter_name(c, scope),
    )?;
    Ok(Effect::Function {
        size: body_size(c, "CodeSize", 0)?,
    })
}

pub(super) fn define_function2(c: &mut Cursor, scope: Scope) -> Parse<Effect> {
    let (name, count) = function_header(c, scope)?;
    c.field("RegisterCount", "How many registers the function has.")
        .u8()?;
    c.field("PreloadParentFlag", "_parent is put in a register.")
        .flag()?;
    c.field("PreloadRootFlag", "_root is put in a register.")
        .flag()?;
    c.field("SuppressSuperFlag", "No variable is made for super.")
        .flag()?;
    c.field("PreloadSuperFlag", "super is put in a register.")
        .flag()?;
    c.field(
        "SuppressArgumentsFlag",
        "No variable is made for arguments.",
    )
    .flag()?;
    c.field("PreloadArgumentsFlag", "arguments is put in a register.")
        .flag()?;
    c.field("SuppressThisFlag", "No variable is made for this.")
        .flag()?;
    c.field("PreloadThisFlag", "this is put in a register.")
        .flag()?;
    c.field("Reserved", RESERVED).ub(7)?;
    c.field("PreloadGlobalFlag", "_global is put in a register.")
        .flag()?;

    let first = c.mark();
    c.label(|| {
        signature(name, first, count, |c| {
            register_parameter(c, scope).map(describe_parameter)
        })
    });
    c.repeat("Parameters", "Its parameters.", count, |c, _| {
        c.group("Parameter", "A parameter, and where it is kept.", |c| {
            register_parameter(c, scope).map(|parameter| c.label(|| describe_parameter(parameter)))
        })
    })?;
    Ok(Effect::Function {
        size: body_size(c, "CodeSize", 0)?,
    })
}

fn function_header<'a>(c: &mut Cursor<'a>, scope: Scope) -> Parse<(Text<'a>, u16)> {
    let name = scope.string(
        c,
        "FunctionName",
        "The function's name. Without one, it is left on the stack.",
    )?;
    Ok((
        name,
        c.field("NumParams", "How many parameters it has.").u16()?,
    ))
}

fn parameter_name<'a>(c: &mut Cursor<'a>, scope: Scope) -> Parse<Text<'a>> {
    scope.string(c, "ParamName", "The name of a parameter.")
}

fn register_parameter<'a>(c: &mut Cursor<'a>, scope: Scope) -> Parse<(u8, Text<'a>)> {
    let register = c
        .field(
            "Register",
            "The register that holds the parameter. With 0, a variable does.",
        )
        .u8()?;
    Ok((register, parameter_name(c, scope)?))
}

fn describe_parameter((register, name): (u8, Text)) -> String {
    if register == 0 {
        name.to_string()
    } else {
        format!("r{register} {name}")
    }
}

fn signature(
    name: Text,
    first: Mark,
    count: u16,
    parameter: impl Fn(&mut Cursor) -> Parse<String>,
) -> String {
    let parameters = first.read(|c| Ok(listed((0..count).map_while(|_| parameter(c).ok()))));
    format!("{name}({})", parameters.unwrap_or_default())
}

/// The body starts after the operands, and after `earlier` bytes of other bodies.
fn body_size(c: &mut Cursor, name: &'static str, earlier: u64) -> Parse<u16> {
    let size = c
        .field(
            name,
            "The size of a body of actions that follows this action.",
        )
        .shown(bytes)
        .u16()?;
    c.spans(c.frame_end() + earlier, size);
    Ok(size)
}
