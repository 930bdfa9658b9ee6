//! The values of leaves. They borrow from the file, and are formatted only on demand.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use encoding_rs::Encoding;
use packlens_base::Count;

/// The stored value of a leaf.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// Any whole number, and the raw form of a fixed-point one.
    Integer(i64),
    /// A floating-point number.
    Float(f64),
    /// A string.
    Text(Text<'a>),
    /// A run of bytes.
    Bytes(&'a [u8]),
}

/// A string as it is stored, with its encoding.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    /// Its bytes, without a terminator.
    pub bytes: &'a [u8],
    /// Their encoding.
    pub encoding: &'static Encoding,
}

impl<'a> Text<'a> {
    /// Decodes the whole string. Invalid bytes become U+FFFD.
    pub fn decode(self) -> Cow<'a, str> {
        self.encoding.decode_without_bom_handling(self.bytes).0
    }

    /// Decodes at most `bytes` bytes, and adds an ellipsis if there are more.
    pub fn excerpt(self, bytes: usize) -> Cow<'a, str> {
        match self
            .bytes
            .get(..bytes)
            .filter(|start| start.len() < self.bytes.len())
        {
            None => self.decode(),
            Some(bytes) => format!(
                "{}…",
                Self { bytes, ..self }.decode().trim_end_matches('\u{FFFD}')
            )
            .into(),
        }
    }
}

/// Shows as much as suits a label, and says how much is left out.
impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN_BYTES: usize = 200;
        f.write_str(&self.excerpt(SHOWN_BYTES))?;
        if self.bytes.len() > SHOWN_BYTES {
            write!(f, " [{} in all]", Count(self.bytes.len(), "byte"))?;
        }
        Ok(())
    }
}

/// A leaf's type, by the name that its specification uses.
#[derive(Clone, Copy, Debug)]
pub enum Type {
    /// Such as `UI16`.
    Named(&'static str),
    /// Such as `UB[5]`.
    Sized(&'static str, u64),
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            Self::Sized(name, size) => write!(f, "{name}[{size}]"),
        }
    }
}

/// The role of a leaf's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A number or a string.
    Value,
    /// Bytes that are meant to have no structure here, such as a JPEG's.
    Data,
    /// Bits that fill up a byte.
    Padding,
    /// Bytes that should have fields, but could not be parsed.
    Unparsed,
    /// A value that is computed from its parent, and owns no bits.
    Derived,
}

/// The bits of a leaf, counted from the top bit of byte 0. A little-endian word can split them in
/// two, and a number that is read from its lowest bit in three.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bits(pub(crate) [Range<u64>; 3]);

impl Bits {
    /// The bits at these `positions` of a stream that reads each byte from its lowest bit.
    pub(crate) fn lowest_first(positions: Range<u64>) -> Self {
        let Range { start, end } = positions;
        let in_one_byte = |from: u64, to: u64| {
            let mirror = 2 * (from / 8 * 8) + 8;
            mirror - to..mirror - from
        };
        let whole_start = start.next_multiple_of(8).min(end);
        let whole_end = (end / 8 * 8).max(whole_start);
        let mut ranges = [
            in_one_byte(start, whole_start),
            whole_start..whole_end,
            in_one_byte(whole_end, end),
        ];
        ranges.sort_by_key(Range::is_empty);
        Self(ranges)
    }

    /// The ranges that are not empty, in order.
    pub fn ranges(&self) -> impl Iterator<Item = Range<u64>> + '_ {
        self.0.iter().filter(|range| !range.is_empty()).cloned()
    }
}

impl From<Range<u64>> for Bits {
    fn from(range: Range<u64>) -> Self {
        Self([range, 0..0, 0..0])
    }
}

/// The human-readable form of a value or a record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Meaning {
    /// A short description.
    pub text: String,
    /// The colour that it stands for, as RGBA.
    pub swatch: Option<[u8; 4]>,
    /// The target that it links to.
    pub link: Option<Link>,
    /// The unit of the number in `text`.
    pub unit: Unit,
}

/// How the number that is shown relates to the stored one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    /// They are the same.
    #[default]
    Stored,
    /// The stored number has so many bits after the binary point.
    FixedPoint(u8),
    /// They are the same, and so many make a pixel.
    PerPixel(u8),
}

impl Meaning {
    /// A description with an optional link.
    pub fn linked(text: impl fmt::Display, link: Option<Link>) -> Self {
        Self {
            text: text.to_string(),
            link,
            ..Self::default()
        }
    }

    /// The description of a number in this `unit`.
    pub fn in_unit(text: String, unit: Unit) -> Self {
        Self {
            unit,
            ..text.into()
        }
    }
}

impl From<String> for Meaning {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl From<&str> for Meaning {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// The target of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// The field with this path.
    Path(&'static str),
    /// The innermost list item that holds the byte at this offset, in the same space.
    Item(u64),
}
