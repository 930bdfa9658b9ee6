//! What an instruction works on.

use std::fmt;

/// An operand. Those that a listing may know a name for keep their numbers.
#[derive(Clone, PartialEq)]
pub(crate) enum Operand {
    /// An address register, by its number.
    Address(u16),
    /// A distance from an address register.
    Displacement(i32, u16),
    /// An address of 32 bits, and the offset in the code where it is stored.
    Absolute {
        value: u32,
        at: u32,
    },
    /// A constant of 32 bits, likewise.
    Immediate {
        value: u32,
        at: u32,
    },
    /// An offset in the code, and what is written after it, such as `(pc)`.
    Relative(i64, String),
    Other(String),
}

/// A number as people write it: a single digit as it is, and others in hex.
pub(crate) struct Number<T>(pub T);

impl<T: Copy + Into<i64>> fmt::Display for Number<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.into() {
            digit @ -9..=9 => write!(f, "{digit}"),
            negative @ ..0 => write!(f, "-${:x}", -negative),
            positive => write!(f, "${positive:x}"),
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Address(number) => f.write_str(address_register(number)),
            Self::Displacement(distance, number) => {
                write!(f, "{}({})", Number(distance), address_register(number))
            }
            Self::Absolute { value, .. } => write!(f, "{}", Number(value)),
            Self::Immediate { value, .. } => write!(f, "#{}", Number(value)),
            Self::Relative(target, ref suffix) => write!(f, "{}{suffix}", Number(target)),
            Self::Other(ref text) => f.write_str(text),
        }
    }
}

/// The register in the lowest 4 bits of `bits`.
pub(crate) fn register(bits: u16) -> &'static str {
    const NAMES: [&str; 16] = [
        "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0", "a1", "a2", "a3", "a4", "a5", "a6",
        "sp",
    ];
    NAMES[usize::from(bits & 15)]
}

pub(crate) fn data_register(bits: u16) -> &'static str {
    register(bits & 7)
}

pub(crate) fn address_register(bits: u16) -> &'static str {
    register(bits | 8)
}

/// The registers of a mask whose lowest bit is d0, as in `d0-d3/a6`.
pub(crate) fn register_list(mask: u16) -> String {
    let numbers: Vec<_> = (0..16).filter(|number| mask >> number & 1 == 1).collect();
    let runs = numbers
        .chunk_by(|&a, &b| a + 1 == b && b != 8)
        .map(|run| match *run {
            [first, .., last] => format!("{}-{}", register(first), register(last)),
            _ => register(run[0]).to_owned(),
        });
    if mask == 0 {
        "#0".to_owned()
    } else {
        runs.collect::<Vec<_>>().join("/")
    }
}
