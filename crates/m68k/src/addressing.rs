//! The addressing modes, and the extension words that they take.

use crate::instruction::{Cpu, Size};
use crate::operand::{Number, Operand, address_register, data_register, register};

/// A set of addressing modes. Bits 0 to 6 stand for those modes, and the higher bits for the forms of mode 7.
pub(crate) type Modes = u16;

pub(crate) const DATA_REGISTER: Modes = 1 << 0;
pub(crate) const ADDRESS_REGISTER: Modes = 1 << 1;
pub(crate) const POSTINCREMENT: Modes = 1 << 3;
pub(crate) const PREDECREMENT: Modes = 1 << 4;
pub(crate) const PC_RELATIVE: Modes = 0b11 << 9;
pub(crate) const IMMEDIATE: Modes = 1 << 11;

// The categories of Motorola's manual.
pub(crate) const ANY: Modes = (1 << 12) - 1;
pub(crate) const DATA: Modes = ANY & !ADDRESS_REGISTER;
pub(crate) const MEMORY: Modes = DATA & !DATA_REGISTER;
pub(crate) const CONTROL: Modes = MEMORY & !(POSTINCREMENT | PREDECREMENT | IMMEDIATE);
pub(crate) const ALTERABLE: Modes = ANY & !(PC_RELATIVE | IMMEDIATE);

/// The words of an instruction. Each method gives `None` if they end too soon or are not valid.
pub(crate) struct Words<'a> {
    pub code: &'a [u8],
    pub offset: u32,
    pub cpu: Cpu,
}

impl Words<'_> {
    pub fn word(&mut self) -> Option<u16> {
        let bytes = self.code.get(self.offset as usize..)?.first_chunk()?;
        self.offset += 2;
        Some(u16::from_be_bytes(*bytes))
    }

    pub fn long(&mut self) -> Option<u32> {
        Some(u32::from(self.word()?) << 16 | u32::from(self.word()?))
    }

    /// A signed number of this size. Bytes are stored in words.
    pub fn signed(&mut self, size: Size) -> Option<i32> {
        Some(match size {
            Size::Long => self.long()?.cast_signed(),
            _ => self.word()?.cast_signed().into(),
        })
    }

    pub fn immediate(&mut self, size: Size) -> Option<Operand> {
        let at = self.offset;
        Some(match size {
            Size::Long => Operand::Immediate {
                value: self.long()?,
                at,
            },
            Size::Word => Operand::Other(format!("#{}", Number(self.word()?))),
            Size::Byte => Operand::Other(format!("#{}", Number(self.word()? as u8))),
        })
    }

    /// The place that a distance of this size leads to, counted from where it is stored.
    pub fn target(&mut self, size: Size) -> Option<i64> {
        Some(i64::from(self.offset) + i64::from(self.signed(size)?))
    }

    pub fn effective_address(
        &mut self,
        mode: u16,
        number: u16,
        allowed: Modes,
        size: Size,
    ) -> Option<Operand> {
        let form = if mode < 7 { mode } else { mode + number };
        if allowed >> form & 1 == 0 || form == 1 && size == Size::Byte {
            return None;
        }
        let base = address_register(number);
        let at = self.offset;
        Some(match form {
            0 => Operand::Other(data_register(number).to_owned()),
            1 => Operand::Address(number),
            2 => Operand::Other(format!("({base})")),
            3 => Operand::Other(format!("({base})+")),
            4 => Operand::Other(format!("-({base})")),
            5 => Operand::Displacement(self.signed(Size::Word)?, number),
            6 => self.indexed(Some(base))?,
            7 => Operand::Other(format!("{}.w", Number(self.signed(Size::Word)?))),
            8 => Operand::Absolute {
                value: self.long()?,
                at,
            },
            9 => Operand::Relative(self.target(Size::Word)?, "(pc)".to_owned()),
            10 => self.indexed(None)?,
            _ => self.immediate(size)?,
        })
    }

    /// Without a `base`, it counts from the program counter.
    fn indexed(&mut self, base: Option<&str>) -> Option<Operand> {
        const FULL_FORMAT: u16 = 1 << 8;
        let pc = i64::from(self.offset);
        let mut extension = self.word()?;
        if self.cpu == Cpu::M68000 {
            // It ignores the scale and the format.
            extension &= 0xF8FF;
        }
        let width = ["w", "l"][usize::from(extension >> 11 & 1)];
        let scale = ["", "*2", "*4", "*8"][usize::from(extension >> 9 & 3)];
        let index = format!("{}.{width}{scale}", register(extension >> 12));
        let distance = i64::from(extension as i8);
        Some(match base {
            _ if extension & FULL_FORMAT != 0 => {
                Operand::Other(self.full_format(extension, base, pc, index)?)
            }
            Some(base) => Operand::Other(format!("{}({base},{index})", Number(distance))),
            None => Operand::Relative(pc + distance, format!("(pc,{index})")),
        })
    }

    /// The 68020's form, in which each part is optional, and an address may be fetched from memory.
    fn full_format(
        &mut self,
        extension: u16,
        base: Option<&str>,
        pc: i64,
        index: String,
    ) -> Option<String> {
        let has_base = extension & 0x80 == 0;
        let index = (extension & 0x40 == 0).then_some(index);
        let is_postindexed = extension & 4 != 0;
        let outer_size = extension & 3;
        let is_reserved = extension & 0x30 == 0
            || extension & 8 != 0
            || is_postindexed && (index.is_none() || outer_size == 0);
        if is_reserved {
            return None;
        }
        let mut distance = |size| match size {
            2 => self.signed(Size::Word),
            3 => self.signed(Size::Long),
            _ => Some(0),
        };
        let inner = i64::from(distance(extension >> 4 & 3)?);
        let outer = distance(outer_size)?;
        let address = match (base, has_base) {
            (Some(base), true) => format!("{},{base}", Number(inner)),
            (Some(_), false) => Number(inner).to_string(),
            (None, true) => format!("{},pc", Number(pc + inner)),
            (None, false) => format!("{},zpc", Number(inner)),
        };
        let index = index.map(|index| format!(",{index}")).unwrap_or_default();
        let outer = if outer_size > 1 {
            format!(",{}", Number(outer))
        } else {
            String::new()
        };
        Some(match outer_size {
            0 => format!("({address}{index})"),
            _ if is_postindexed => format!("([{address}]{index}{outer})"),
            _ => format!("([{address}{index}]{outer})"),
        })
    }
}
