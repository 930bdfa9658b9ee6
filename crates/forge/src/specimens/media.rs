//! Sound, video and binary data.

use super::new;
use crate::{binary_data, tag};

pub fn tags() -> Vec<u8> {
    [
        tag(14, new().u16(1).u8(0x2F).u32(88_200).u16(1105).bytes([0xFF, 0xFB])),
        tag(14, new().u16(2).u8(0x34).u32(4).bytes([1, 2, 3, 4])),
        tag(15, new().u16(1).u8(0x1F).u32s(&[10, 20]).u16(3).u8(1).u32(5).u16s(&[32768, 16384])),
        tag(89, new().string("game.Beep").u8(0x20)),
        tag(18, new().bytes([0x0A, 0x2A]).u16s(&[576, 1661])),
        tag(45, new().bytes([0x0F, 0x17]).u16(459)),
        tag(19, [1, 2, 3]),
        tag(60, new().u16s(&[3, 1, 160, 120]).bytes([0b0101, 4])),
        tag(61, new().u16s(&[3, 0]).bytes([9, 9])),
        binary_data(4, "payload"),
    ]
    .concat()
}
