//! Decoding one instruction.

use std::fmt;

use crate::addressing::{ALTERABLE, DATA, Words};
use crate::operand::{Number, Operand, address_register, data_register, register, register_list};
use crate::table::{Argument, ROWS, Row, Sizing};

const CONDITIONS: [&str; 16] = [
    "t", "f", "hi", "ls", "cc", "cs", "ne", "eq", "vc", "vs", "pl", "mi", "ge", "lt", "gt", "le",
];

/// A processor. The later has all the instructions of the earlier.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Cpu {
    /// That of the Amiga 500.
    M68000,
    /// That of the Amiga 1200 and the CD32.
    M68020,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Size {
    Byte,
    Word,
    Long,
}

/// An instruction. It is displayed without any names.
pub struct Instruction {
    /// Its name, with its size, as in `move.l`.
    pub mnemonic: String,
    /// How many bytes it takes.
    pub size: u32,
    pub(crate) operands: Vec<Operand>,
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.mnemonic)?;
        for (index, operand) in self.operands.iter().enumerate() {
            write!(f, "{}{operand}", if index == 0 { ' ' } else { ',' })?;
        }
        Ok(())
    }
}

/// The instruction at `offset`, if those bytes are one.
pub fn decode(code: &[u8], offset: u32, cpu: Cpu) -> Option<Instruction> {
    let mut words = Words { code, offset, cpu };
    let bits = u32::from(words.word()?) | u32::from(words.word().unwrap_or(0)) << 16;
    ROWS.iter()
        .filter(|row| bits & row.mask == row.bits && row.cpu <= cpu)
        .find_map(|row| {
            let mut words = Words {
                code,
                offset: offset + 2,
                cpu,
            };
            if row.has_second_word {
                words.word()?;
            }
            let (size, suffix) = size_of(row, bits)?;
            let operands = row
                .arguments
                .iter()
                .map(|&argument| operand(argument, bits, size, &mut words));
            let operands = operands.collect::<Option<_>>()?;
            let mnemonic = row
                .mnemonic
                .replace('?', CONDITIONS[bits as usize >> 8 & 15])
                + suffix;
            Some(Instruction {
                mnemonic,
                size: words.offset - offset,
                operands,
            })
        })
}

fn size_of(row: &Row, bits: u32) -> Option<(Size, &'static str)> {
    const SIZES: [(Size, &str); 3] = [(Size::Byte, ".b"), (Size::Word, ".w"), (Size::Long, ".l")];
    match row.sizing {
        Sizing::Unwritten => Some((Size::Byte, "")),
        Sizing::Short => Some((Size::Byte, ".s")),
        Sizing::Fixed(size) => Some(SIZES[size as usize]),
        Sizing::At(position) => SIZES.get(bits as usize >> position & 3).copied(),
        Sizing::LongAt(position) => Some(SIZES[1 + (bits as usize >> position & 1)]),
    }
}

fn operand(argument: Argument, bits: u32, size: Size, words: &mut Words) -> Option<Operand> {
    let at = |position: u32| (bits >> position) as u16;
    let (mode, number, second) = (at(3) & 7, at(0) & 7, at(16));
    let text = match argument {
        Argument::Ea(allowed) => return words.effective_address(mode, number, allowed, size),
        Argument::Destination => {
            return words.effective_address(at(6) & 7, at(9) & 7, DATA & ALTERABLE, size);
        }
        Argument::Address(position) => return Some(Operand::Address(at(position) & 7)),
        Argument::Displaced => {
            return Some(Operand::Displacement(words.signed(Size::Word)?, number));
        }
        Argument::Immediate => return words.immediate(size),
        Argument::ImmediateWord => return words.immediate(Size::Word),
        Argument::Branch => return Some(Operand::Relative(words.target(size)?, String::new())),
        Argument::ShortBranch => {
            return Some(Operand::Relative(
                i64::from(words.offset) + i64::from(bits as i8),
                String::new(),
            ));
        }
        Argument::Field(allowed) => {
            let address = words.effective_address(mode, number, allowed, size)?;
            format!(
                "{address}{{{}:{}}}",
                field_part(second >> 6, 0)?,
                field_part(second, 32)?
            )
        }
        Argument::Data(position) => data_register(at(position)).to_owned(),
        Argument::Register(position) => register(at(position)).to_owned(),
        Argument::Predecrement(position) => format!("-({})", address_register(at(position))),
        Argument::Postincrement(position) => format!("({})+", address_register(at(position))),
        Argument::Named(name) => name.to_owned(),
        Argument::Control => control_register(second)?.to_owned(),
        // Before a predecrement the mask is the other way round.
        Argument::List => register_list(if mode == 4 {
            second.reverse_bits()
        } else {
            second
        }),
        Argument::Pair => format!("{}:{}", data_register(second), data_register(second >> 12)),
        Argument::Pairs => {
            let third = words.word()?;
            let [compared, updated] = [0, 6].map(|shift| {
                format!(
                    "{}:{}",
                    data_register(second >> shift),
                    data_register(third >> shift)
                )
            });
            format!(
                "{compared},{updated},({}):({})",
                register(second >> 12),
                register(third >> 12)
            )
        }
        Argument::Signed => format!("#{}", Number(words.signed(size)?)),
        Argument::SignedByte => format!("#{}", Number(bits as i8)),
        Argument::Count if at(5) & 1 == 1 => data_register(at(9)).to_owned(),
        Argument::Quick | Argument::Count => format!("#{}", (at(9).wrapping_sub(1) & 7) + 1),
        Argument::Vector(width) => format!("#{}", bits % (1 << width)),
    };
    Some(Operand::Other(text))
}

/// A bit field's offset or width, from the lowest 6 of `bits`. `zero` is what a stored 0 means.
fn field_part(bits: u16, zero: u16) -> Option<String> {
    match bits & 63 {
        0 => Some(zero.to_string()),
        number @ 1..32 => Some(number.to_string()),
        32..40 => Some(data_register(bits).to_owned()),
        _ => None,
    }
}

fn control_register(bits: u16) -> Option<&'static str> {
    let names: &[_] = if bits & 0x800 == 0 {
        &["sfc", "dfc", "cacr"]
    } else {
        &["usp", "vbr", "caar", "msp", "isp"]
    };
    names.get(usize::from(bits & 0x7FF)).copied()
}
