//! The files on the start screen.
//!
//! Links point into these by their hashes, so a sample that has been released is never written anew.

use crate::{Lzma, Writer, binary_data, cws, movie, sprite, tag};

const FRAMES: u16 = 48;
const RADIUS: i32 = 600;

const METADATA: &str = "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>\
    <rdf:Description rdf:about='' xmlns:dc='http://purl.org/dc/elements/1.1/'>\
    <dc:title>Bouncing ball</dc:title><dc:creator>Packlens</dc:creator></rdf:Description></rdf:RDF>";

/// Each sample's name and bytes.
pub fn all() -> [(&'static str, Vec<u8>); 3] {
    let movie = bouncing_ball();
    let zws = Lzma::default().zws(&movie);
    let cut = zws[..zws.len() * 7 / 8].to_vec();
    [("ball-lzma.swf", zws), ("ball-zlib.swf", cws(&movie)), ("ball-cut.swf", cut)]
}

fn bouncing_ball() -> Vec<u8> {
    let mut tags = [
        tag(69, [0x10, 0, 0, 0]),
        tag(77, Writer::new().string(METADATA)),
        tag(9, [0x1B, 0x2A, 0x49]),
        ball(1),
        sprite(2, 1, [tag(26, Writer::new().u8(0x06).u16(1).u16(1).translation(0, 0)), tag(1, [])].concat()),
        binary_data(3, level()),
        tag(76, Writer::new().u16(2).u16(2).string("game.Ball").u16(3).string("game.Level")),
        tag(12, Writer::new().u8(0x96).u16(7).u8(0).string("boing").u8(0x26).u8(0)),
    ]
    .concat();
    for frame in 0..i32::from(FRAMES) {
        if let 0 | 24 = frame {
            tags.extend(tag(43, Writer::new().string(if frame == 0 { "fall" } else { "rise" })));
        }
        let fallen = frame.min(i32::from(FRAMES) - frame);
        let place = if frame == 0 { Writer::new().u8(0x06).u16(1).u16(2) } else { Writer::new().u8(0x05).u16(1) };
        tags.extend(tag(26, place.translation(5500, 1640 + 10 * fallen * fallen)));
        tags.extend(tag(1, []));
    }
    movie(13, FRAMES, tags)
}

/// A DefineShape3: an orange circle of eight curves.
fn ball(id: u16) -> Vec<u8> {
    let styles =
        Writer::new().u16(id).rect([-RADIUS, RADIUS, -RADIUS, RADIUS]).bytes([1, 0, 0xFF, 0x8A, 0x3D, 0xFF, 0]);
    let mut shape = styles.bits(4, 1).bits(4, 0).bits(6, 0b000101).sized(5, 0, &[RADIUS, 0]).bits(1, 1);
    let mut quarter = [[0, 249, -176, 175], [-175, 176, -249, 0]];
    for _ in 0..4 {
        shape = quarter.into_iter().fold(shape, Writer::curved_edge);
        quarter = quarter.map(|[a, b, c, d]| [-b, a, -d, c]);
    }
    tag(32, shape.bits(6, 0))
}

/// Text with repeats in it, so that the compressor has matches to find.
fn level() -> String {
    let kinds = ["coin", "spike", "platform", "coin", "spring", "platform", "door"];
    let item = |n: usize| format!("  <{} x=\"{}\" y=\"{}\"/>\n", kinds[n * n % 11 % 7], n * 40, n * 73 % 19 * 20);
    format!("<level name=\"Meadow\">\n{}</level>\n", (0..90).map(item).collect::<String>())
}
