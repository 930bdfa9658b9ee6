//! The values of a Push action.

use packlens_cursor::{Cursor, Meaning, Mode, Parse, Relation, Text, Value};

use super::block::{Effect, Scope};
use super::constants::{check, constant};
use crate::findings::UNKNOWN_PUSH_TYPE;
use crate::shown::{listed, one_of};

const TYPES: &[(u8, &str)] = &[
    (0, "string"),
    (1, "float"),
    (2, "null"),
    (3, "undefined"),
    (4, "register"),
    (5, "boolean"),
    (6, "double"),
    (7, "integer"),
    (8, "constant, 8-bit"),
    (9, "constant, 16-bit"),
];

#[derive(Clone, Copy)]
pub(super) enum Pushed<'a> {
    String(Text<'a>),
    Float(f32),
    Double(f64),
    Integer(i32),
    Register(u8),
    Constant(u16),
    Boolean(bool),
    Null,
    Undefined,
    UnknownType,
}

impl Pushed<'_> {
    fn meaning(self, data: &[u8], scope: Scope) -> Meaning {
        match self {
            Self::String(text) => format!("“{text}”").into(),
            Self::Float(number) => format!("{number:?}").into(),
            Self::Double(number) => format!("{number:?}").into(),
            Self::Integer(number) => number.to_string().into(),
            Self::Register(number) => format!("r{number}").into(),
            Self::Constant(index) => constant(data, scope, index),
            Self::Boolean(truth) => truth.to_string().into(),
            Self::Null => "null".into(),
            Self::Undefined => "undefined".into(),
            Self::UnknownType => "?".into(),
        }
    }
}

pub(super) fn push(c: &mut Cursor<impl Mode>, scope: Scope) -> Parse<Effect> {
    let first = c.mark();
    let data = c.data();
    c.label(|| {
        let values = |c: &mut Cursor| {
            Ok(listed(std::iter::from_fn(|| {
                Some(value(c, scope).ok()?.meaning(data, scope).text)
            })))
        };
        first.read(values).unwrap_or_default()
    });
    c.repeat_to_end("Values", "What is pushed, bottom first.", |c| {
        c.group("Value", "One value, with its type.", |c| {
            value(c, scope).map(|value| c.label(|| value.meaning(data, scope)))
        })
    })?;
    Ok(Effect::Nothing)
}

#[inline(always)]
pub(super) fn value<'a>(c: &mut Cursor<'a, impl Mode>, scope: Scope) -> Parse<Pushed<'a>> {
    const ABOUT_CONSTANT: &str = "The number of a string in the constant pool.";
    let data = c.data();
    let pooled = |index: i64| constant(data, scope, index as u16);
    Ok(
        match c
            .field("Type", "What kind of value follows.")
            .shown(one_of(TYPES))
            .u8()?
        {
            0 => Pushed::String(scope.string(c, "String", "The string.")?),
            1 => Pushed::Float(c.field("Float", "The number.").f32()?),
            2 => Pushed::Null,
            3 => Pushed::Undefined,
            4 => Pushed::Register(
                c.field("RegisterNumber", "The register whose value is pushed.")
                    .u8()?,
            ),
            5 => Pushed::Boolean(c.field("Boolean", "0 is false, and all else true.").u8()? != 0),
            6 => {
                let number = f64::from_bits(u64::from_le_bytes(c.peek("Double")?).rotate_left(32));
                c.field(
                    "Double",
                    "The number: two little-endian words, the high one first.",
                )
                .custom(8, "DOUBLE", Value::Float(number))?;
                c.relate(Relation::HighWordFirst);
                Pushed::Double(number)
            }
            7 => Pushed::Integer(c.field("Integer", "The number.").i32()?),
            8 => Pushed::Constant(
                c.field("Constant8", ABOUT_CONSTANT)
                    .shown(pooled)
                    .u8()
                    .map(|index| check(c, scope, index.into()))?,
            ),
            9 => Pushed::Constant(
                c.field("Constant16", ABOUT_CONSTANT)
                    .shown(pooled)
                    .u16()
                    .map(|index| check(c, scope, index))?,
            ),
            other => {
                c.report(UNKNOWN_PUSH_TYPE, || {
                format!(
                    "Type {other} is not known. Flash Player 9 and Ruffle skip its byte; the last Flash Player stops."
                )
            });
                Pushed::UnknownType
            }
        },
    )
}
