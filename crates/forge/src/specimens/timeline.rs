//! The display list, buttons, linkage and control tags.

use super::new;
use crate::{Writer, sprite, tag};

const COLOR: [u8; 4] = [16, 32, 48, 255];
const STOP: [u8; 2] = [0x07, 0x00];

pub fn tags() -> Vec<u8> {
    [control(), linkage(), buttons(), display_list(), tag(1, [])].concat()
}

fn control() -> Vec<u8> {
    [
        tag(9, [1, 2, 3]),
        tag(77, new().string("<rdf/>")),
        tag(24, new().u16(0).string("$1$ab$hash")),
        tag(58, new().string("")),
        tag(64, new().u16(0).string("$1$cd$hash")),
        tag(93, new().u16(0).bytes([7; 32])),
        tag(63, [0xAB; 16]),
        tag(41, new().u32s(&[3, 6]).bytes([4, 6]).u32s(&[23201, 0]).bytes(1_234_567_890_123_u64.to_le_bytes())),
        tag(65, new().u16s(&[256, 15])),
        tag(86, new().varints(&[1, 0]).string("Scene 1").varints(&[1, 300]).string("later")),
        tag(43, new().string("start").u8(1)),
    ]
    .concat()
}

fn linkage() -> Vec<u8> {
    [
        sprite(1, 1, tag(1, [])),
        tag(57, new().string("old.swf").u16s(&[1, 2]).string("Beep")),
        tag(71, new().string("lib.swf").bytes([1, 0]).u16s(&[1, 3]).string("Logo")),
        tag(56, new().u16s(&[1, 1]).string("Hero")),
        tag(76, new().u16s(&[2, 0]).string("Main").u16(3).string("game.Logo")),
        tag(40, new().u16(1).string("hero")),
        tag(59, new().u16(1).bytes(STOP)),
    ]
    .concat()
}

fn color_transform(writer: Writer, channels: usize) -> Writer {
    writer
        .align()
        .bits(2, 0b11)
        .sized(4, 0, &[&[256, 128, 0, 64][..channels], &[-1, 2, 3, 4][..channels]].concat())
        .align()
}

fn buttons() -> Vec<u8> {
    let record = |flags| new().u8(flags).u16s(&[1, 5]).translation(20, 40);
    let records =
        Vec::from(color_transform(record(0x3C), 4).bytes([1, 1]).u32s(&[1 << 16, 1 << 16]).bytes([0x08, 3, 0]));
    let handlers = new().u16(6).bytes([0x08, 0]).bytes(STOP).u16(0).bytes([0, 13 << 1 | 1]).bytes(STOP);
    [
        tag(7, new().u16(10).bytes(record(0x03)).u8(0).bytes(STOP)),
        tag(34, new().u16(11).u8(1).u16(2 + records.len() as u16).bytes(records).bytes(handlers)),
        tag(23, color_transform(color_transform(new().u16(10), 3), 3)),
        tag(17, new().u16s(&[10, 0, 2]).u8(0).u16s(&[0, 2]).u8(0x04).u16(2)),
    ]
    .concat()
}

fn every_filter(writer: Writer) -> Writer {
    let blur = |writer: Writer| writer.u32s(&[4 << 16, 0x2_8000]);
    let lit = |writer: Writer, flags| blur(writer).u32s(&[51_472, 3 << 16]).u16(0x180).u8(flags);
    let gradient = |writer: Writer, id| lit(writer.bytes([id, 1]).bytes(COLOR).u8(200), 0x31);
    let writer = lit(writer.bytes([8, 0]).bytes(COLOR), 0xA2);
    let writer = blur(blur(writer.u8(1)).bytes([0x18, 2]).bytes(COLOR)).u16(0x100).u8(0x61);
    let writer = gradient(lit(writer.u8(3).bytes([255; 4]).bytes(COLOR), 0x33), 4);
    let writer = writer.bytes([5, 2, 1]).f32s(&[2.0, 0.5, 1.0, -1.0]).bytes(COLOR).u8(2);
    gradient(writer.u8(6).f32s(&[0.25; 20]), 7)
}

fn display_list() -> Vec<u8> {
    let full = color_transform(new().u8(0xFE).u16s(&[2, 1]).translation(100, -100), 4).u16(7).string("hero").u16(9);
    let handlers = full.u16(0).u32(0x02_0001).u32s(&[1, 2]).bytes(STOP).u32s(&[0x02_0000, 3]).u8(b'a').bytes(STOP);
    [
        tag(4, color_transform(new().u16s(&[1, 1]).translation(0, 0), 3)),
        tag(26, handlers.u32(0)),
        tag(
            70,
            every_filter(new().bytes([0x02, 0x6F]).u16(3).string("game.Logo").u16(3)).bytes([8, 1, 0]).bytes(COLOR),
        ),
        tag(70, new().bytes([0x01, 0x10]).u16(4).string("Picture")),
        tag(94, new().bytes([0x02, 0]).u16s(&[5, 1]).bytes([0x06, 0x01])),
        tag(66, new().u16s(&[2, 4])),
        tag(5, new().u16s(&[1, 1])),
        tag(28, new().u16(2)),
    ]
    .concat()
}
