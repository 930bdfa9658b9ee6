//! A leaf's place and type, and how a value is written there.

use std::ops::{Range, RangeInclusive};

use packlens_cursor::{Leaf, Type, Value};

use super::splice::{BitString, Splice};

const MAX_VARINT_SIZE: u64 = 5;

/// A value, as far as reading back compares it. Bytes are copied, so only their number can go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Reading {
    Integer(i64),
    /// The bits of an `f64`.
    Float(u64),
    Bytes(usize),
}

impl Reading {
    pub fn float(number: f64) -> Self {
        Self::Float(if number.is_nan() { f64::NAN } else { number }.to_bits())
    }
}

impl From<Value<'_>> for Reading {
    fn from(value: Value) -> Self {
        match value {
            Value::Integer(number) => Self::Integer(number),
            Value::Float(number) => Self::float(number),
            Value::Text(text) => Self::Bytes(text.bytes.len()),
            Value::Bytes(bytes) => Self::Bytes(bytes.len()),
        }
    }
}

/// A leaf, copied out of a walk.
#[derive(Clone)]
pub(super) struct Slot {
    /// How many leaves the walk has met before it.
    pub ordinal: u64,
    pub name: &'static str,
    pub ty: Type,
    pub bits: Range<u64>,
    /// The high bits of a number that a little-endian word splits.
    high_bits: Option<Range<u64>>,
    pub reading: Reading,
}

/// How a whole number is stored.
enum Integer {
    HighestBitFirst { is_signed: bool },
    LittleEndian { is_signed: bool },
    Varint(RangeInclusive<i64>),
}

/// The numbers that fit in `width` bits.
pub(super) fn range_of(width: u64, is_signed: bool) -> RangeInclusive<i64> {
    match width {
        0 => 0..=0,
        _ if is_signed => i64::MIN >> (64 - width)..=i64::MAX >> (64 - width),
        _ => 0..=i64::MAX >> (63 - width),
    }
}

pub(super) fn out_of_range(number: i64, range: &RangeInclusive<i64>) -> String {
    format!(
        "{number} is out of range: it stores {} to {}",
        range.start(),
        range.end()
    )
}

impl Slot {
    pub fn new(ordinal: u64, name: &'static str, start: u64, leaf: &Leaf) -> Self {
        let mut ranges = leaf.bits.ranges();
        Self {
            ordinal,
            name,
            ty: leaf.ty,
            bits: ranges.next().unwrap_or(start..start),
            high_bits: ranges.next(),
            reading: leaf.value.into(),
        }
    }

    /// Its value if that is a whole number, and else 0.
    pub fn number(&self) -> i64 {
        if let Reading::Integer(number) = self.reading {
            number
        } else {
            0
        }
    }

    pub fn width(&self) -> u64 {
        let ranges = [&self.bits].into_iter().chain(&self.high_bits);
        ranges.map(|bits| bits.end - bits.start).sum()
    }

    pub fn is_signed(&self) -> bool {
        self.range().is_ok_and(|range| *range.start() < 0)
            || matches!(self.ty, Type::Sized("SB" | "FB", _))
    }

    fn integer(&self) -> Result<Integer, String> {
        Ok(match self.ty {
            Type::Sized("UB", _) | Type::Named("UI32, big-endian") => {
                Integer::HighestBitFirst { is_signed: false }
            }
            Type::Sized("SB" | "FB", _) => Integer::HighestBitFirst { is_signed: true },
            Type::Named("UI8" | "UI16" | "UI32") => Integer::LittleEndian { is_signed: false },
            Type::Named("SI8" | "SI16" | "SI32" | "SI64" | "s24") => {
                Integer::LittleEndian { is_signed: true }
            }
            Type::Named("u30") => Integer::Varint(range_of(30, false)),
            Type::Named("u32" | "EncodedU32") => Integer::Varint(range_of(32, false)),
            Type::Named("s32") => Integer::Varint(range_of(32, true)),
            _ => return Err(self.not_written()),
        })
    }

    fn not_written(&self) -> String {
        format!("Packlens does not write its type, {}", self.ty)
    }

    /// The whole numbers that it can store.
    pub fn range(&self) -> Result<RangeInclusive<i64>, String> {
        Ok(match self.integer()? {
            Integer::HighestBitFirst { is_signed } | Integer::LittleEndian { is_signed } => {
                range_of(self.width(), is_signed)
            }
            Integer::Varint(range) => range,
        })
    }

    pub fn splice(&self, new: impl Into<BitString>) -> Splice {
        Splice {
            old: self.bits.clone(),
            new: new.into(),
        }
    }

    pub fn write_integer(&self, number: i64) -> Result<Vec<Splice>, String> {
        let range = self.range()?;
        if !range.contains(&number) {
            return Err(out_of_range(number, &range));
        }
        let low_width = self.bits.end - self.bits.start;
        let mut splices = vec![match self.integer()? {
            Integer::HighestBitFirst { .. } => self.splice(BitString::number(number, low_width)),
            Integer::LittleEndian { .. } => {
                self.splice(number.to_le_bytes()[..low_width as usize / 8].to_vec())
            }
            Integer::Varint(_) => self.splice(self.varint(number as u32)),
        }];
        splices.extend(self.high_bits.clone().map(|old| Splice {
            new: BitString::number(number >> low_width, old.end - old.start),
            old,
        }));
        Ok(splices)
    }

    /// A number that had more bytes than it needed keeps them.
    fn varint(&self, number: u32) -> Vec<u8> {
        let needed = |number: u32| u64::from(32 - number.leading_zeros()).div_ceil(7).max(1);
        let old_size = self.width() / 8;
        let least = if old_size > needed(self.number() as u32) {
            old_size
        } else {
            1
        };
        let size = needed(number).clamp(least, MAX_VARINT_SIZE);
        let byte =
            |index: u64| (number >> (7 * index)) as u8 & 0x7F | u8::from(index + 1 < size) << 7;
        (0..size).map(byte).collect()
    }

    /// The bytes of the nearest number that it can store, and that number.
    pub fn float_bytes(
        &self,
        number: f64,
        is_high_word_first: bool,
    ) -> Result<(Vec<u8>, f64), String> {
        let (bytes, stored) = match self.ty {
            Type::Named("DOUBLE") => {
                let bits = number
                    .to_bits()
                    .rotate_left(if is_high_word_first { 32 } else { 0 });
                (bits.to_le_bytes().to_vec(), number)
            }
            Type::Named("FLOAT") => (
                (number as f32).to_le_bytes().to_vec(),
                f64::from(number as f32),
            ),
            Type::Named("FLOAT16") => {
                let (bits, stored) = half(number);
                (bits.to_le_bytes().to_vec(), stored)
            }
            _ => return Err(self.not_written()),
        };
        if stored.is_infinite() && number.is_finite() {
            return Err(format!("{number} is out of range for a {}", self.ty));
        }
        Ok((bytes, stored))
    }
}

/// The nearest `FLOAT16`, whose exponent has a bias of 16, and its value.
fn half(number: f64) -> (u16, f64) {
    const INFINITY: u16 = 0x7C00;
    if number.is_nan() {
        return (INFINITY | 0x200, number);
    }
    let sign = u16::from(number.is_sign_negative()) << 15;
    let exponent = ((number.abs().to_bits() >> 52) as i32 - 1023).clamp(-15, 15);
    let step = 2f64.powi(exponent - 10);
    let steps = (number.abs() / step).round();
    // A fraction that rounds up to 2 carries into the exponent.
    let bits = f64::from((exponent + 15) << 10) + steps;
    if bits < INFINITY.into() {
        (sign | bits as u16, (steps * step).copysign(number))
    } else {
        (sign | INFINITY, f64::INFINITY.copysign(number))
    }
}
