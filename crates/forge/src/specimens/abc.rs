//! ABC files.

use super::new;
use crate::Writer;

const STRINGS: [&str; 10] =
    ["", "flash.net", "navigateToURL", "game", "Ball", "speed", "Vector", "int", "Event", "bounce"];

/// Each instruction once. Every index is 1, and every jump leads to the next instruction.
pub fn every_instruction() -> Vec<u8> {
    let code = |opcode: u8| -> &[u8] {
        match opcode {
            0x01..=0x03 | 0x07 | 0x09 | 0x1C..=0x21 | 0x23 | 0x26..=0x2B | 0x30 | 0x35..=0x3E | 0x47 | 0x48 => &[],
            0x50..=0x52 | 0x57 | 0x64 | 0x70..=0x78 | 0x81..=0x85 | 0x87..=0x89 | 0x90 | 0x91 | 0x93 | 0x95..=0x97 => {
                &[]
            }
            0xA0..=0xB1 | 0xB3 | 0xB4 | 0xC0 | 0xC1 | 0xC4..=0xC7 | 0xD0..=0xD7 | 0xF3 => &[],
            0x04..=0x06 | 0x08 | 0x2C..=0x2F | 0x31 | 0x40..=0x42 | 0x49 | 0x53 | 0x55 | 0x56 | 0x59 | 0x5D..=0x63 => {
                &[1]
            }
            0x65..=0x68 | 0x6A | 0x6C..=0x6F | 0x80 | 0x86 | 0x92 | 0x94 | 0xB2 | 0xC2 | 0xC3 | 0xF0..=0xF2 => &[1],
            0x58 | 0x5A => &[0],
            0x32 | 0x43..=0x46 | 0x4A | 0x4C | 0x4E | 0x4F => &[1, 2],
            0x0C..=0x1A => &[0, 0, 0],
            0x1B => &[11, 0, 0, 1, 0, 0, 0, 0xFC, 0xFF, 0xFF],
            0x24 => &[0xFE],
            0x25 => &[0xFF, 0xFF, 0x03],
            0xEF => &[1, 6, 0, 0],
            _ => b"none",
        }
    };
    (0..=255).filter(|&opcode| code(opcode) != b"none").flat_map(|opcode| [&[opcode], code(opcode)].concat()).collect()
}

/// A file with each kind of constant and trait. `code` is that of `game::Ball/bounce`, its first body.
pub fn abc_with_code(code: &[u8]) -> Vec<u8> {
    let file = classes(methods(pools(new().u16s(&[16, 46]))));
    let body = file.varints(&[2, 1, 2, 3, 0, 1, code.len() as u32]).bytes(code);
    let body = body.varints(&[1, 0, 1, 0, 2, 3]).varints(&[1, 3, 0, 1, 0, 0]);
    body.varints(&[0, 1, 1, 0, 1, 1, 0x47, 0, 0]).into()
}

fn pools(file: Writer) -> Writer {
    let numbers =
        file.varints(&[3, -2_i32 as u32, 127]).varints(&[2, 4_000_000_000]).u8(2).bytes(0.5_f64.to_le_bytes());
    let strings = STRINGS.into_iter().fold(numbers.u8(STRINGS.len() as u8 + 1), Writer::counted);
    let namespaces =
        strings.bytes([8, 0x16, 2, 0x16, 4, 0x16, 1, 0x05, 0, 0x18, 5, 0x17, 4, 0x08, 9]).bytes([2, 2, 1, 2]);
    let qualified = namespaces.bytes([17, 7, 1, 3, 7, 2, 5, 7, 4, 6, 7, 3, 7, 7, 3, 8, 7, 3, 10]);
    let others = qualified.bytes([0x1D, 4, 1, 5, 0x0D, 3, 6, 0x09, 6, 1, 0x0E, 6, 1]);
    others.bytes([0x0F, 6, 0x10, 6, 0x11, 0x12, 0x1B, 1, 0x1C, 1])
}

fn methods(file: Writer) -> Writer {
    let plain = [0, 0, 0, 0];
    let optional = [2, 7, 5, 0, 10, 0x88, 2, 1, 0x03, 0, 0x0C, 6, 10];
    file.u8(7).bytes(plain).bytes(optional).bytes(plain.repeat(5)).bytes([1, 9, 2, 6, 0, 10, 4])
}

fn classes(file: Writer) -> Writer {
    let instance = file.bytes([1, 2, 1, 0x09, 5, 1, 4, 0, 4]);
    let traits = instance.bytes([3, 0x40, 1, 5, 2, 0x03, 1, 0]).bytes([6, 0x31, 0, 1]).bytes([3, 2, 0, 2, 3, 3, 0, 3]);
    let class = traits.bytes([4, 1, 6, 6, 0, 0, 1, 0x06]);
    class.bytes([1, 5, 2, 2, 4, 1, 0, 1, 5, 2, 6])
}
