//! Fonts and text.

use super::graphics::outline;
use super::new;
use crate::{Writer, tag};

pub fn tags() -> Vec<u8> {
    let glyph = Vec::from(outline(new()));
    let size = glyph.len() as u16;
    let glyphs = glyph.repeat(2);
    let narrow = new().u16(2).bytes([0x01, 1]).counted("Sans\0").u16(2).u16s(&[6, 6 + size, 6 + 2 * size]);
    let wide =
        new().u16(3).bytes([0x8E, 2]).counted("Gothic").u16(2).u32s(&[12, 12 + size, 12 + 2 * size].map(u32::from));
    let layout =
        wide.bytes(&glyphs).u16s(&[0x41, 0x3042, 16384, 4096, 0xFFFF, 10240, 20480]).rect([0; 4]).rect([0, 9, -9, 0]);
    let field = |id, flags: [u8; 2]| new().u16(id).rect([0, 2000, 0, 400]).bytes(flags);
    let styled = field(7, [0x87, 0x22]).u16s(&[3, 240]).bytes([1, 2, 3, 4]).u16(10).u8(2).u16s(&[1, 2, 0xFFEC, 4]);
    [
        tag(10, new().u16s(&[1, 4, 4 + size]).bytes(&glyphs)),
        tag(13, new().u16(1).counted("Old").u8(0b0000_0100).bytes("ab")),
        tag(62, new().u16(1).counted("New").bytes([0b0000_0011, 1]).u16s(&[0x61, 0xE9])),
        tag(48, narrow.bytes(&glyphs).bytes("xy")),
        tag(75, layout.u16s(&[1, 0x41, 0x3042, 0xFFF6])),
        tag(73, new().u16(3).u8(0x40).u8(2).u16s(&[0x4000, 0x3C00, 0xC200, 0]).u8(3)),
        tag(88, new().u16(3).string("Gothic Italic").string("Nobody")),
        tag(91, new().u16(4).u8(0b101).string("Open").bytes("OTTO")),
        tag(11, text(5, &[1, 2, 3])),
        tag(33, text(6, &[1, 2, 3, 4])),
        tag(37, styled.string("score").string("<b>0</b>")),
        tag(37, field(8, [0x00, 0x80]).string("FontClass").u16(200).string("")),
        tag(74, new().u16(7).u8(0b0101_0000).f32s(&[1.5, -2.0]).u8(0)),
    ]
    .concat()
}

fn text(id: u16, color: &[u8]) -> Writer {
    let start = new().u16(id).rect([0, 800, 0, 200]).translation(20, 0).bytes([3, 7]);
    let styled = start.u8(0x8F).u16(3).bytes(color).u16s(&[0xFFEC, 180, 240]);
    styled.u8(2).bits(3, 1).bits(7, 60).bits(3, 0).bits(7, -5).bytes([0x80, 1]).bits(3, 1).bits(7, 40).u8(0)
}
