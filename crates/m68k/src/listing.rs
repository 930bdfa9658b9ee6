//! Code from its first byte to its last, with labels and names. Only where each line starts is kept.

use std::collections::{BTreeMap, BTreeSet};

use packlens_protocol::contents::CodeLine;

use crate::custom;
use crate::instruction::{Cpu, Instruction, decode};
use crate::operand::{Number, Operand};

/// What a file says about its code, by offsets in that code. The names must be safe to print.
#[derive(Default)]
pub struct Names {
    /// The places that have a name.
    pub symbols: BTreeMap<u32, String>,
    /// The longs that the loader or the linker changes.
    pub relocations: BTreeMap<u32, Relocation>,
}

/// What a relocated long points to.
pub enum Relocation {
    /// The same code, at the offset that the long holds.
    Local,
    /// Something else, with this name.
    Named(String),
}

/// A disassembly. Its methods take the code that it was made from.
pub struct Listing {
    names: Names,
    lines: Vec<Start>,
    /// The offsets that something refers to.
    targets: BTreeSet<u32>,
}

#[derive(Clone, Copy)]
struct Start {
    offset: u32,
    /// A bit for each address register that was last loaded with the custom chips' address.
    custom_bases: u8,
}

impl Listing {
    /// Disassembles `code`, which must be shorter than 4 GiB.
    pub fn new(code: &[u8], names: Names) -> Self {
        let mut listing = Self {
            names,
            lines: Vec::new(),
            targets: BTreeSet::new(),
        };
        let mut start = Start {
            offset: 0,
            custom_bases: 0,
        };
        while (start.offset as usize) < code.len() {
            listing.lines.push(start);
            let instruction = listing.instruction(code, start.offset);
            let targets: Vec<_> = instruction
                .operands
                .iter()
                .filter_map(|operand| listing.target(operand))
                .collect();
            listing.targets.extend(targets);
            start = Start {
                offset: start.offset + instruction.size,
                custom_bases: custom_bases_after(&instruction, start.custom_bases),
            };
        }
        listing
    }

    /// How many lines it has.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The number of the line that has the byte at `offset`.
    pub fn line_at(&self, offset: u32) -> Option<usize> {
        self.lines
            .partition_point(|line| line.offset <= offset)
            .checked_sub(1)
    }

    /// The line with this `number`.
    pub fn line(&self, code: &[u8], number: usize) -> Option<CodeLine> {
        let Start {
            offset,
            custom_bases,
        } = *self.lines.get(number)?;
        let Instruction {
            mnemonic,
            size,
            operands,
        } = self.instruction(code, offset);
        let registers: Vec<_> = operands
            .iter()
            .filter_map(|operand| custom_register(operand, custom_bases))
            .collect();
        let mut targets = operands.iter().filter_map(|operand| self.target(operand));
        Some(CodeLine {
            offset,
            size,
            label: self.label(offset),
            mnemonic,
            operands: operands
                .iter()
                .map(|operand| self.text(operand))
                .collect::<Vec<_>>()
                .join(","),
            target: targets.find(|&target| (target as usize) < code.len()),
            remark: registers.join(", "),
        })
    }

    fn instruction(&self, code: &[u8], offset: u32) -> Instruction {
        let left = code.len() as u32 - offset;
        if left >= 4 && self.names.relocations.contains_key(&offset) {
            return data(code, offset, 4);
        }
        // Data that is read as code would otherwise swallow the start of the routine after it.
        let covers_a_symbol = |size| {
            self.names
                .symbols
                .range(offset + 2..offset + size)
                .any(|(at, _)| at % 2 == 0)
        };
        decode(code, offset, Cpu::M68020)
            .filter(|instruction| !covers_a_symbol(instruction.size))
            .unwrap_or_else(|| data(code, offset, left.min(2)))
    }

    /// The offset in this code that `operand` refers to.
    fn target(&self, operand: &Operand) -> Option<u32> {
        match *operand {
            Operand::Relative(target, _) => target.try_into().ok(),
            Operand::Absolute { value, at } | Operand::Immediate { value, at } => {
                matches!(self.names.relocations.get(&at)?, Relocation::Local).then_some(value)
            }
            _ => None,
        }
    }

    fn label(&self, offset: u32) -> Option<String> {
        let starts_a_line = || {
            self.lines
                .binary_search_by_key(&offset, |line| line.offset)
                .is_ok()
        };
        let made_up = || {
            (self.targets.contains(&offset) && starts_a_line()).then(|| format!("L{offset:04x}"))
        };
        self.names.symbols.get(&offset).cloned().or_else(made_up)
    }

    fn text(&self, operand: &Operand) -> String {
        let relocated = |value, at| match self.names.relocations.get(&at)? {
            Relocation::Local => Some(
                self.label(value)
                    .unwrap_or_else(|| format!("start+{}", Number(value))),
            ),
            Relocation::Named(name) => Some(name.clone()),
        };
        let named = match *operand {
            Operand::Relative(_, ref suffix) => self
                .target(operand)
                .and_then(|target| Some(self.label(target)? + suffix)),
            Operand::Absolute { value, at } => relocated(value, at),
            Operand::Immediate { value, at } => relocated(value, at).map(|name| format!("#{name}")),
            _ => None,
        };
        named.unwrap_or_else(|| operand.to_string())
    }
}

/// The directive that would assemble these bytes.
fn data(code: &[u8], offset: u32, size: u32) -> Instruction {
    let value = code[offset as usize..][..size as usize]
        .iter()
        .fold(0, |value, &byte| value << 8 | u32::from(byte));
    let (mnemonic, operand) = match size {
        1 => ("dc.b", Operand::Other(format!("${value:02x}"))),
        2 => ("dc.w", Operand::Other(format!("${value:04x}"))),
        _ => ("dc.l", Operand::Absolute { value, at: offset }),
    };
    Instruction {
        mnemonic: mnemonic.to_owned(),
        size,
        operands: vec![operand],
    }
}

fn custom_bases_after(instruction: &Instruction, bases: u8) -> u8 {
    let [ref source, Operand::Address(number)] = instruction.operands[..] else {
        return bases;
    };
    match (&*instruction.mnemonic, source) {
        (
            "lea",
            Operand::Absolute {
                value: custom::BASE,
                ..
            },
        )
        | (
            "movea.l",
            Operand::Immediate {
                value: custom::BASE,
                ..
            },
        ) => bases | 1 << number,
        ("cmpa.w" | "cmpa.l", _) => bases,
        _ => bases & !(1 << number),
    }
}

fn custom_register(operand: &Operand, bases: u8) -> Option<String> {
    match *operand {
        Operand::Absolute {
            value: custom::BASE,
            ..
        } => Some("the custom chips".to_owned()),
        Operand::Absolute { value, .. } => custom::name(i64::from(value) - i64::from(custom::BASE)),
        Operand::Displacement(distance, number) if bases >> number & 1 == 1 => {
            custom::name(distance.into())
        }
        _ => None,
    }
}
