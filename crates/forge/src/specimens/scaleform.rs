//! The tags of Scaleform GFx.

use super::new;
use crate::tag;

pub fn tags() -> Vec<u8> {
    let sound = |id: &[u16]| new().u16s(id).u16s(&[20, 16, 2]).u32s(&[44_100, 1000, 0]);
    let texture = new().u16s(&[0, 6, 13]).counted("font.tga").u16s(&[256, 128]).u8(3).u16s(&[48, 1]);
    [
        tag(1000, new().u16(0x401).u32(3).u16(13).counted("pre").counted("menu").u16(1).u32(99)),
        tag(1001, new().u16s(&[1, 14, 64, 32]).counted("logo").counted("logo.dds")),
        tag(1009, new().u16s(&[0, 9, 13, 512, 256]).counted("").counted("atlas.tga")),
        tag(1009, new().u16s(&[2, 0, 13, 8, 8]).counted("dot").counted("dot.tga")),
        tag(1008, new().u16s(&[3, 0, 10, 20, 42, 36])),
        tag(1003, new().u16s(&[0, 13, 256]).counted("gradient.tga")),
        tag(1004, new().u16s(&[2, 0, 0])),
        tag(1005, compacted_font()),
        tag(1002, texture.f32s(&[0.0, 0.0, 0.5, 0.25, 0.125, 0.25]).u16s(&[1, 4, 1, 0, 0])),
        tag(1006, sound(&[5]).counted("beep").counted("beep.wav")),
        tag(1007, sound(&[]).u32s(&[0, 47]).counted("music.wav")),
    ]
    .concat()
}

/// One glyph, whose first contour has each of the 16 kinds of edge, with the deltas 1, -2, 3 and -4.
fn compacted_font() -> Vec<u8> {
    const SIZES: [usize; 16] = [2, 3, 2, 3, 2, 3, 4, 5, 3, 4, 5, 6, 7, 8, 9, 10];
    const GLYPHS_AT: u8 = 23;
    let edge = |(kind, size): (usize, usize)| {
        let deltas = &[1_i128, -2, 3, -4][..[1, 2, 4, 4][kind / 4]];
        let width = (size * 8 - 4) / deltas.len();
        let packed = deltas.iter().rfold(0, |packed, delta| packed << width | delta & ((1 << width) - 1));
        (packed << 4 | kind as i128).to_le_bytes().into_iter().take(size)
    };
    let bounds = new().bytes([0, -4_i8 as u8]).u16s(&[300 << 1 | 1, (-300_i16 << 1 | 1) as u16]);
    let first =
        bounds.bytes([2 << 1, 2, 4, 32 << 2]).bytes(SIZES.into_iter().enumerate().flat_map(edge).collect::<Vec<_>>());
    let glyph = Vec::from(first.bytes([0, 0]).u16((u16::from(GLYPHS_AT + 9) * 2 + 1) << 2 | 1));
    let header = new().u16(4).string("Font").u16s(&[2, 256, 200, 56, 0]).u32s(&[1, glyph.len() as u32]);
    header.bytes(glyph).u16s(&[0x41, 150]).u32(GLYPHS_AT.into()).u8(1 << 2).u16s(&[0x41, 0x41, 0xFFFB]).into()
}
