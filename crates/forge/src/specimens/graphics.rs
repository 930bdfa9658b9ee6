//! Shapes, morph shapes and bitmaps.

use super::new;
use crate::{Writer, tag, zlib};

const RED: [u8; 4] = [255, 0, 0, 128];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BOUNDS: [i32; 4] = [-20, 400, 0, 200];

/// The markers of a JPEG of 3 × 2 pixels, with no picture.
const JPEG: &[u8] = b"\xFF\xD8\xFF\xC0\x00\x0B\x08\x00\x02\x00\x03\x01\x01\x11\x00\xFF\xD9";
const PNG: &[u8] = b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\x01\x40\0\0\0\xC8";
const GIF: &[u8] = b"GIF89a\x10\x00\x20\x00";

pub fn tags() -> Vec<u8> {
    [bitmaps(), shapes(), morph_shapes()].concat()
}

/// The widths of style numbers, and an outline with each kind of edge.
pub fn outline(writer: Writer) -> Writer {
    edges(writer.bits(4, 1).bits(4, 0).bits(6, 0b000011).sized(5, 0, &[20, -40]).bits(1, 1)).bits(6, 0).align()
}

fn edges(writer: Writer) -> Writer {
    writer.straight_edge(100, 0).straight_edge(0, -60).straight_edge(-7, 9).curved_edge([1, -2, 300, -400])
}

fn bitmaps() -> Vec<u8> {
    let lossless = |id, format| new().u16(id).u8(format).u16s(&[3, 2]);
    let with_alpha = |id| new().u16(id).u32(JPEG.len() as u32);
    [
        tag(8, []),
        tag(6, new().u16(1).bytes(JPEG)),
        tag(21, new().u16(2).bytes(PNG)),
        tag(21, new().u16(3).bytes(GIF)),
        tag(35, with_alpha(4).bytes(JPEG).bytes(zlib(&[1, 2, 3, 4, 5, 6]))),
        tag(90, with_alpha(5).u16(0x80).bytes(JPEG)),
        tag(20, lossless(6, 3).u8(1).bytes(zlib(&[9, 8, 7, 6, 5, 4, 0, 1, 0, 0, 1, 0, 1, 0]))),
        tag(20, lossless(7, 4).bytes(zlib(&[0; 16]))),
        tag(36, lossless(8, 5).bytes(zlib(&[255; 24]))),
    ]
    .concat()
}

fn shapes() -> Vec<u8> {
    let start = |id| new().u16(id).rect(BOUNDS);
    let scaled =
        |writer: Writer| writer.bits(1, 1).sized(5, 0, &[0x18000, -0x8000]).bits(1, 1).sized(5, 0, &[0x4000, 0]);
    let fills = scaled(start(13).rect(BOUNDS).u8(0b101).u8(3).u8(0x41).u16(1)).sized(5, 0, &[20, -40]);
    let fills = fills.u8(0x10).translation(0, 0).u8(0x52).u8(0).bytes(RED).u8(255).bytes(BLUE);
    let fills = fills.u8(0x13).translation(1, 2).u8(0x01).u8(9).bytes(RED).u16(0xFF80);
    let lines = fills.u8(2).u16(30).bytes([0b0110_0001, 0b110]).u16(0x0300).bytes(BLUE);
    let lines = lines.u16(20).bytes([0b0000_1000, 0]).u8(0).bytes(RED);
    let restyled = lines.bits(4, 2).bits(4, 2).bits(6, 0b011110).bits(2, 1).bits(2, 3).bits(2, 2);
    [
        tag(2, outline(start(10).bytes([1, 0, 1, 2, 3, 1]).u16(20).bytes([4, 5, 6]))),
        tag(22, outline(start(11).u8(0xFF).u16(1).bytes([0, 1, 2, 3]).u8(0xFF).u16(0))),
        tag(32, outline(start(12).bytes([1, 0]).bytes(RED).u8(0))),
        tag(83, outline(restyled.bytes([1, 0]).bytes(BLUE).u8(0))),
        tag(78, start(10)),
    ]
    .concat()
}

fn morph_shapes() -> Vec<u8> {
    let morph = |start: Writer, styles: Writer| {
        let first = Vec::from(outline(styles));
        edges(start.u32(first.len() as u32).bytes(first).u8(0)).bits(6, 0)
    };
    let start = |id| new().u16(id).rect(BOUNDS).rect([0, 20, 0, 40]);
    let plain = new().bytes([2, 0]).bytes(RED).bytes(BLUE).u8(0x40).u16(1).translation(0, 0).translation(5, 5);
    let focal = new().bytes([1, 0x13]).translation(0, 0).translation(1, 1).bytes([1, 0]).bytes(RED).u8(9).bytes(BLUE);
    [
        tag(46, morph(start(20), plain.u8(1).u16s(&[20, 40]).bytes(RED).bytes(BLUE))),
        tag(
            84,
            morph(
                start(21).rect(BOUNDS).rect(BOUNDS).u8(1),
                focal.u16s(&[0, 256]).u8(1).u16s(&[1, 2, 0]).bytes(RED).bytes(BLUE),
            ),
        ),
    ]
    .concat()
}
