//! AVM1 code.

use super::new;

const PLAY: u8 = 0x06;

/// An action that has a length.
pub fn action(code: u8, operands: impl AsRef<[u8]>) -> Vec<u8> {
    new().u8(code).u16(operands.as_ref().len() as u16).bytes(operands).into()
}

/// A script with each action at least once, that ends with an End.
pub fn every_action() -> Vec<u8> {
    let plain = [0x04..=0x15, 0x17..=0x18, 0x1C..=0x1D, 0x20..=0x2D, 0x30..=0x37, 0x3A..=0x55, 0x60..=0x69];
    let double = 2.5_f64.to_bits().rotate_left(32).to_le_bytes();
    let values = new().u8(0).string("text").u8(1).f32s(&[0.1]).bytes([2, 3, 4, 1, 5, 1, 6]).bytes(double);
    let inner = [action(0x96, [8, 1]), action(0x99, [1, 0]), vec![PLAY]].concat();
    let function =
        new().string("").u16(2).bytes([3, 0x29, 0x01, 2]).string("a").u8(0).string("b").u16(inner.len() as u16);
    [
        action(0x88, new().u16(2).string("first").string("second")),
        plain.into_iter().flatten().collect(),
        action(0x81, [4, 0]),
        action(0x83, new().string("http://example.com/").string("_blank")),
        action(0x87, [3]),
        action(0x89, [1]),
        action(0x8A, [9, 0, 1]),
        action(0x8B, new().string("/clip")),
        action(0x8C, new().string("intro")),
        action(0x8D, [2]),
        action(0x96, values.u8(7).u32(-5_i32 as u32).bytes([8, 0, 9, 1, 0])),
        action(0x9A, [0xC2]),
        action(0x9E, []),
        action(0x9F, [3, 10, 0]),
        action(0x9D, (-11_i16).to_le_bytes()),
        action(0x94, [1, 0]),
        vec![PLAY],
        action(0x8F, new().u8(3).u16s(&[1, 2, 1]).string("error")),
        vec![PLAY; 4],
        action(0x8F, new().u8(5).u16s(&[0, 0, 0]).u8(2)),
        action(0x9B, new().string("old").u16(1).string("x").u16(1)),
        vec![PLAY],
        action(0x8E, function),
        inner,
        vec![0],
    ]
    .concat()
}
