//! A leaf as programs get it.

use std::borrow::Cow;

use packlens_cursor::{Leaf, Value};
use serde::Serialize;

/// A leaf, with the keys of `packlens fields --json`.
#[derive(Serialize)]
pub struct FieldLine<'a> {
    path: &'a str,
    space: &'a str,
    bits: Vec<[u64; 2]>,
    value: Option<Stored<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Stored<'a> {
    Integer(i64),
    Float(f64),
    Text(Cow<'a, str>),
}

impl<'a> FieldLine<'a> {
    /// That of the `leaf` at `path` in `space`.
    pub fn new(path: &'a str, space: &'a str, leaf: &Leaf<'a>) -> Self {
        let value = match leaf.value {
            Value::Integer(number) => Some(Stored::Integer(number)),
            Value::Float(number) if number.is_finite() => Some(Stored::Float(number)),
            // JSON has no number for these.
            Value::Float(number) => Some(Stored::Text(number.to_string().into())),
            Value::Text(text) => Some(Stored::Text(text.decode())),
            Value::Bytes(_) => None,
        };
        Self {
            path,
            space,
            bits: leaf
                .bits
                .ranges()
                .map(|bits| [bits.start, bits.end])
                .collect(),
            value,
        }
    }
}
