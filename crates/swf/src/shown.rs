//! Formatting numbers for `Field::shown` and for labels.

use std::fmt::Display;

use packlens_cursor::{Count, Meaning, Unit};

/// How many items of a list a label spells out.
const ITEMS_IN_A_LABEL: usize = 12;

pub(crate) fn pixels(twips: impl Into<i64>) -> f64 {
    twips.into() as f64 / 20.0
}

pub(crate) fn twips(twips: i64) -> Meaning {
    Meaning::in_unit(
        format!("{twips} twips = {} px", pixels(twips)),
        Unit::PerPixel(20),
    )
}

/// An offset or a position in twips, as `(1.5, -3) px`.
pub(crate) fn point(x: impl Into<i64>, y: impl Into<i64>) -> String {
    format!("({}, {}) px", pixels(x), pixels(y))
}

pub(crate) fn bytes(length: i64) -> String {
    Count(length, "byte").to_string()
}

pub(crate) fn hex(value: i64) -> String {
    format!("0x{value:02X}")
}

/// An 8.8 fixed-point number.
pub(crate) fn fixed8(raw: i64) -> String {
    rounded(raw as f64 / 256.0)
}

/// A 16.16 fixed-point number.
pub(crate) fn fixed16(raw: i64) -> String {
    rounded(raw as f64 / 65536.0)
}

/// The meaning of a field that is an 8.8 fixed-point number.
pub(crate) fn as_fixed8(raw: i64) -> Meaning {
    Meaning::in_unit(fixed8(raw), Unit::FixedPoint(8))
}

/// The meaning of a field that is a 16.16 fixed-point number.
pub(crate) fn as_fixed16(raw: i64) -> Meaning {
    Meaning::in_unit(fixed16(raw), Unit::FixedPoint(16))
}

fn rounded(value: f64) -> String {
    ((value * 10_000.0).round() / 10_000.0).to_string()
}

/// A character code of a font.
pub(crate) fn character_code(code: i64) -> String {
    char::from_u32(code as u32).map_or_else(
        || format!("U+{code:04X}"),
        |character| format!("“{character}”"),
    )
}

/// The name of `value` in `names`.
pub(crate) fn name_in(names: &[(u8, &'static str)], value: impl Into<i64>) -> &'static str {
    let value = value.into();
    names
        .iter()
        .find(|(number, _)| i64::from(*number) == value)
        .map_or("unknown", |(_, name)| name)
}

/// An enumeration, as `2: MP3`.
pub(crate) fn one_of(names: &'static [(u8, &'static str)]) -> impl Fn(i64) -> String {
    move |value| format!("{value}: {}", name_in(names, value))
}

/// A set of flags, as `0x09: sealed, protected namespace`.
pub(crate) fn any_of(names: &'static [(u8, &'static str)]) -> impl Fn(i64) -> String {
    move |value| match listed(
        names
            .iter()
            .filter(|(bit, _)| value & i64::from(*bit) != 0)
            .map(|(_, name)| name),
    ) {
        set if set.is_empty() => hex(value),
        set => format!("{}: {set}", hex(value)),
    }
}

/// The first few items, with commas. No more are taken from `items` than are shown.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter().fuse();
    let first: Vec<_> = items
        .by_ref()
        .take(ITEMS_IN_A_LABEL)
        .map(|item| item.to_string())
        .collect();
    first.join(", ") + if items.next().is_some() { ", …" } else { "" }
}
