//! A limit on a movie's contents never drops anything silently.

use std::cell::RefCell;

use packlens_cursor::limits::{MAX_DRAWN, MAX_LISTED};
use packlens_cursor::{Index, Observer, Space, walk};
use packlens_fixtures::specimens::action;
use packlens_fixtures::{Writer, movie, tag, zlib};
use packlens_swf::contents::{Contents, Inventory};
use packlens_swf::events::EventSink;
use packlens_swf::{Catalog, Container, Movie};

use crate::support::{in_project, read};

/// For each asset of a movie with these tags, whether its export says that a limit dropped content.
fn past_limit(tags: &[Vec<u8>]) -> Vec<bool> {
    let bytes = movie(10, 0, tags.concat());
    let catalog = Catalog::default();
    let container = Container::open(&bytes).unwrap();
    let movie = Movie::new(&container, None, encoding_rs::UTF_8, &catalog).unwrap();

    let inventory = RefCell::new(Inventory::default());
    let sink = EventSink {
        on_event: &|event| inventory.borrow_mut().add_event(event, &bytes),
        wants_details: false,
    };
    let space = Space::whole("movie", &bytes);
    walk(
        space,
        0..u64::MAX,
        &mut Index::default(),
        Observer::None,
        &|c| movie.with_sink(&sink).describe(c),
    );
    let mut inventory = inventory.take();
    inventory.finish();

    let contents = Contents {
        movie,
        bytes: &bytes,
        inventory: &inventory,
    };
    let is_past_limit = |asset| match contents.export(asset, None) {
        Ok(file) => file.is_past_limit && file.remark.is_some(),
        Err(reason) => reason.is_past_limit(),
    };
    inventory.assets().iter().map(is_past_limit).collect()
}

fn bitmap(side: u16) -> Vec<u8> {
    tag(
        36,
        Writer::new()
            .u16(1)
            .u8(5)
            .u16s(&[side; 2])
            .bytes(zlib(&[0; 4])),
    )
}

/// A shape with one edge for each of these bitmaps, which it is filled with.
fn shape_filled_with(bitmaps: &[u16]) -> Vec<u8> {
    let mut shape = Writer::new()
        .u16(99)
        .rect([0, 20, 0, 20])
        .u8(bitmaps.len() as u8);
    for &id in bitmaps {
        shape = shape.u8(0x40).u16(id).translation(0, 0);
    }
    shape = shape.u8(0).u8(0x40);
    for style in 1..=bitmaps.len() as i32 {
        shape = shape
            .bits(6, 0b00_0100)
            .bits(4, style)
            .straight_edge(20, 20);
    }
    tag(2, shape.bits(6, 0))
}

#[test]
fn too_many_pixels() {
    assert_eq!(
        past_limit(&[bitmap(1), shape_filled_with(&[1])]),
        [false, false]
    );
    assert_eq!(
        past_limit(&[bitmap(8193), shape_filled_with(&[1])]),
        [true, true]
    );
    assert_eq!(
        past_limit(&[bitmap(8192), shape_filled_with(&[1])]),
        [false, false],
        "damage is no limit"
    );

    let mut jpeg = std::fs::read(in_project("tests/cases/brown.jpg")).unwrap();
    let frame = jpeg
        .windows(2)
        .position(|marker| marker == [0xFF, 0xC0])
        .unwrap();
    jpeg[frame + 5..frame + 9].fill(0x40);
    let with_alpha = Writer::new()
        .u16(1)
        .u32(jpeg.len() as u32)
        .bytes(jpeg)
        .bytes(zlib(&[0]));
    assert_eq!(past_limit(&[tag(35, with_alpha)]), [true]);
}

#[test]
fn too_many_bitmaps_in_one_drawing() {
    let gif = |id, size| {
        tag(
            21,
            Writer::new()
                .u16(id)
                .bytes("GIF89a")
                .u16s(&[1, 1])
                .bytes(vec![0; size]),
        )
    };
    assert_eq!(
        past_limit(&[gif(1, 49 << 20), gif(2, 1), shape_filled_with(&[1, 2])]),
        [false, false, true]
    );
}

#[test]
fn too_many_records_in_a_drawing() {
    // Four edges of 10 bits each fill 5 bytes.
    let edges = Vec::from((0..4).fold(Writer::new(), |edges, _| edges.straight_edge(1, 0)));
    let outline = |count: usize| Writer::new().u8(0).bytes(edges.repeat(count / 4)).u8(0);
    let shape = Writer::new()
        .u16(1)
        .rect([0; 4])
        .bytes([0, 0])
        .bytes(outline(MAX_DRAWN));
    let font = Writer::new()
        .u16(2)
        .u16s(&[2 * 4096; 4096])
        .bytes(outline(MAX_DRAWN / 4096));
    assert_eq!(past_limit(&[tag(2, shape), tag(10, font)]), [true, true]);
}

#[test]
fn a_picture_too_large_for_flv() {
    let video = tag(60, Writer::new().u16s(&[1, 1, 16, 16]).bytes([0, 2]));
    let frame = |size| tag(61, Writer::new().u16s(&[1, 0]).bytes(vec![0; size]));
    assert_eq!(past_limit(&[video.clone(), frame(9)]), [false]);
    assert_eq!(past_limit(&[video, frame(1 << 24)]), [true]);
}

#[test]
fn every_jump_of_a_script_is_checked() {
    let into_next_action = action(0x99, [3, 0]);
    let script = [
        action(0x99, [0, 0]).repeat(MAX_LISTED),
        into_next_action,
        action(0x81, [0x06, 0x07]),
    ]
    .concat();
    let findings = read(movie(7, 0, tag(12, script))).findings();
    assert!(
        findings
            .iter()
            .map(|finding| (&*finding.code, finding.count))
            .eq([("jump-into-instruction", 1)])
    );
}
