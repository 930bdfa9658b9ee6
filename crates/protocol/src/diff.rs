//! What differs between two files, which are called A and B.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The outcome of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The files have the same bytes.
    Identical,
    /// Only the compression or the container differs.
    SameContents,
    /// There is at least one change.
    Different,
}

/// What has happened to a part on the way from A to B.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    /// Only B has it.
    Added,
    /// Only A has it.
    Removed,
    /// Both have it, and it differs.
    Changed,
}

/// One difference. It has at least one side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The part in A.
    pub a: Option<Part>,
    /// The part in B.
    pub b: Option<Part>,
    /// The name of the member of an archive or a disk that it lies in. It is safe to print.
    pub member: Option<String>,
    /// What the two parts do not show, such as that one has moved.
    pub note: Option<String>,
}

/// One side of a change: a field, a run of bytes in one, or a member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The path of the field.
    pub path: String,
    /// The space that `bits` count in.
    pub space: String,
    /// From its first bit to its last.
    pub bits: Range<u64>,
    /// What a number or a string stores.
    pub value: Option<StoredValue>,
    /// Its value or summary, in a few words. It is safe to print.
    pub label: String,
}

/// A leaf's value as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StoredValue {
    /// A whole number, or the raw form of a fixed-point one.
    Integer(i64),
    /// A floating-point number.
    Float(f64),
    /// A string. It is not escaped.
    Text(String),
}

/// A change, with the keys of `packlens diff --json`.
#[derive(Serialize)]
pub struct ChangeLine<'a> {
    change: ChangeKind,
    path_a: Option<&'a str>,
    path_b: Option<&'a str>,
    a: Option<JsonValue<'a>>,
    b: Option<JsonValue<'a>>,
    label_a: Option<&'a str>,
    label_b: Option<&'a str>,
    space_a: Option<&'a str>,
    space_b: Option<&'a str>,
    bits_a: Option<[u64; 2]>,
    bits_b: Option<[u64; 2]>,
    member: Option<&'a str>,
    note: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonValue<'a> {
    Integer(i64),
    Float(f64),
    Text(&'a str),
}

impl Part {
    fn json_value(&self) -> JsonValue<'_> {
        match &self.value {
            Some(StoredValue::Integer(number)) => JsonValue::Integer(*number),
            Some(StoredValue::Float(number)) if number.is_finite() => JsonValue::Float(*number),
            Some(StoredValue::Text(text)) => JsonValue::Text(text),
            Some(StoredValue::Float(_)) | None => JsonValue::Text(&self.label),
        }
    }
}

impl Change {
    /// Whether the part is added, removed or changed.
    pub fn kind(&self) -> ChangeKind {
        match (&self.a, &self.b) {
            (None, _) => ChangeKind::Added,
            (_, None) => ChangeKind::Removed,
            _ => ChangeKind::Changed,
        }
    }

    /// The change as programs get it.
    pub fn line(&self) -> ChangeLine<'_> {
        let a = self.a.as_ref();
        let b = self.b.as_ref();
        let bits = |part: &Part| [part.bits.start, part.bits.end];
        ChangeLine {
            change: self.kind(),
            path_a: a.map(|part| &*part.path),
            path_b: b.map(|part| &*part.path),
            a: a.map(Part::json_value),
            b: b.map(Part::json_value),
            label_a: a.map(|part| &*part.label),
            label_b: b.map(|part| &*part.label),
            space_a: a.map(|part| &*part.space),
            space_b: b.map(|part| &*part.space),
            bits_a: a.map(bits),
            bits_b: b.map(bits),
            member: self.member.as_deref(),
            note: self.note.as_deref(),
        }
    }
}
