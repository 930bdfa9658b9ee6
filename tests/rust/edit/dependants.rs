//! Each edit must give the very bytes of a movie that is built with the new value.

use packlens_fixtures::specimens::{abc_with_code, action};
use packlens_fixtures::{Writer, binary_data, long_tag, movie, sprite, tag};

use super::{copy, delete, edited, overwrite, replace, set};

const DO_ACTION: u16 = 12;

fn get_url(url: &str) -> Vec<u8> {
    action(0x83, Vec::from(Writer::new().string(url).string("_blank")))
}

fn jump(distance: isize) -> Vec<u8> {
    action(0x99, (distance as i16).to_le_bytes())
}

/// A GetURL in a Try in a function, with jumps across it both ways, and one that passes nothing.
fn script(url: &str) -> Vec<u8> {
    let body = get_url(url);
    let size = body.len() as isize;
    let tried = [jump(0), jump(size), body, jump(-size - 5)].concat();
    let sizes = Writer::new()
        .u8(3)
        .u16s(&[1, tried.len() as u16, 1])
        .string("e");
    let block = [action(0x8F, Vec::from(sizes)), vec![6], tried, vec![7]].concat();
    let function = Writer::new().string("f").u16s(&[0, block.len() as u16]);
    [action(0x9B, Vec::from(function)), block, vec![0]].concat()
}

const URL_IN_SCRIPT: &str = "Actions/0/Body/0/CatchBody/2/UrlString";

#[test]
fn lengths_and_jumps_follow_a_string_and_short_headers_become_long() {
    let built = |url: &str| movie(8, 0, sprite(1, 0, tag(DO_ACTION, script(url))));
    let path = format!("movie/Tags/0/ControlTags/0/{URL_IN_SCRIPT}");
    for length in (0..30).chain([300]) {
        let url = "x".repeat(length);
        assert_eq!(
            edited(&built(""), set(&path, &url)),
            built(&url),
            "{length}"
        );
    }
}

#[test]
fn a_long_header_stays_long() {
    let built = |url: &str| movie(8, 0, long_tag(DO_ACTION, script(url)));
    let edit = set(&format!("movie/Tags/0/{URL_IN_SCRIPT}"), "");
    assert_eq!(edited(&built(&"x".repeat(100)), edit), built(""));
}

#[test]
fn the_handlers_of_a_button_follow() {
    let built = |url: &str, x| {
        let characters = Vec::from(
            Writer::new()
                .u8(1)
                .u16s(&[1, 1])
                .translation(x, 0)
                .u8(0)
                .u8(0),
        );
        let first = [get_url(url), vec![0]].concat();
        let button = Writer::new()
            .u16(2)
            .u8(0)
            .u16(characters.len() as u16 + 2)
            .bytes(characters);
        let button = button
            .u16s(&[first.len() as u16 + 4, 8])
            .bytes(first)
            .u16s(&[0, 1])
            .u8(0);
        movie(8, 0, long_tag(34, Vec::from(button)))
    };
    let edits = [
        set(
            "movie/Tags/0/Actions/0/Actions/0/UrlString",
            "https://example.org/",
        ),
        set("movie/Tags/0/Characters/0/PlaceMatrix/TranslateX", "5000px"),
    ];
    assert_eq!(
        copy(&built("a", 1), &edits).unwrap().bytes,
        built("https://example.org/", 100_000)
    );
}

#[test]
fn abc_jumps_follow_a_number_that_takes_more_bytes() {
    let built = |line: u32| {
        let debug_line = Vec::from(Writer::new().u8(0xF0).varint(line));
        let size = debug_line.len() as u8;
        // The code has 127 bytes at first, so that its length takes a second byte too.
        let code = Writer::new()
            .bytes([2, 0x10, size, 0, 0])
            .bytes(debug_line)
            .bytes([0x10, !(size + 3), 0xFF, 0xFF]);
        movie(
            9,
            0,
            long_tag(72, abc_with_code(&Vec::from(code.bytes([2; 115]).u8(0x47)))),
        )
    };
    let path = "movie/Tags/0/ABCData/method_body/0/code/2/linenum";
    assert_eq!(edited(&built(1), set(path, "70000")), built(70_000));
    assert_eq!(edited(&built(70_000), set(path, "1")), built(1));
}

#[test]
fn the_changes_name_the_field_and_its_dependants() {
    let file = movie(8, 0, tag(DO_ACTION, [get_url("a"), vec![0]].concat()));
    let report = copy(&file, &[set("tags/0/actions/0/urlstring", &"b".repeat(51))])
        .unwrap()
        .report;
    let changes: Vec<_> = report
        .changes
        .iter()
        .map(|change| (change.path.as_str(), change.follows))
        .collect();
    let expected = [
        ("movie/Header/FileLength", true),
        ("movie/Tags/0/DoAction/Header/Length", true),
        ("movie/Tags/0/DoAction/Header/LongLength", true),
        ("movie/Tags/0/DoAction/Actions/0/Length", true),
        ("movie/Tags/0/DoAction/Actions/0/UrlString", false),
    ];
    assert_eq!(changes, expected);
}

#[test]
fn numbers_are_in_the_unit_that_is_shown() {
    let file = movie(8, 0, []);
    let rate = |value| {
        let copy = copy(&file, &[set("movie/FrameRate", value)]).unwrap();
        let rate = swf::decompress_swf(&copy.bytes[..])
            .unwrap()
            .header
            .frame_rate();
        (rate.to_f64(), copy.report.remarks.len())
    };
    assert_eq!(
        ["30", "raw:7680", "12.5", "29.97"].map(rate),
        [(30.0, 0), (30.0, 0), (12.5, 0), (29.96875, 1)]
    );
}

#[test]
fn a_colour_and_a_double_are_set() {
    let built = |color: [u8; 3], number: f64| {
        let push = Writer::new()
            .u8(6)
            .bytes(number.to_bits().rotate_left(32).to_le_bytes());
        movie(
            8,
            0,
            [tag(9, color), tag(DO_ACTION, action(0x96, Vec::from(push)))].concat(),
        )
    };
    let edits = [
        set("movie/Tags/0/BackgroundColor", "#ff8000"),
        set("movie/Tags/1/Actions/0/Values/0/Double", "0.1"),
    ];
    assert_eq!(
        copy(&built([1, 2, 3], 0.0), &edits).unwrap().bytes,
        built([255, 128, 0], 0.1)
    );
}

#[test]
fn bytes_are_replaced_by_more_or_by_none() {
    let built = |data: &[u8]| {
        movie(
            9,
            0,
            [
                long_tag(87, [&[1, 0, 0, 0, 0, 0], data].concat()),
                binary_data(2, "next"),
            ]
            .concat(),
        )
    };
    for (old, new) in [(&b"abc"[..], &[7; 500][..]), (b"abc", b""), (b"", b"abc")] {
        assert_eq!(
            edited(&built(old), replace("movie/Tags/0/Data", new)),
            built(new)
        );
    }
}

#[test]
fn the_offset_of_the_alpha_follows_a_jpeg() {
    for (code, deblock) in [(35, &[][..]), (90, &[0, 1])] {
        let built = |jpeg: &[u8]| {
            let body = Writer::new().u16(1).u32(jpeg.len() as u32).bytes(deblock);
            movie(
                10,
                0,
                long_tag(
                    code,
                    Vec::from(body.bytes(jpeg).bytes(packlens_fixtures::zlib(&[9]))),
                ),
            )
        };
        let new = b"\xFF\xD8 a longer one \xFF\xD9";
        let edit = replace("movie/Tags/0/ImageData", new);
        assert_eq!(edited(&built(b"\xFF\xD8\xFF\xD9"), edit), built(new));
    }
}

#[test]
fn offsets_are_those_of_the_original() {
    let built = |label: &str, color| movie(8, 0, [tag(43, label), tag(9, color)].concat());
    let edits = [
        set("movie/Tags/0/Name", "longer"),
        overwrite("movie", 27, &[9]),
    ];
    assert_eq!(
        copy(&built("a\0", [1, 2, 3]), &edits).unwrap().bytes,
        built("longer\0", [9, 2, 3])
    );
}

#[test]
fn tags_are_deleted_by_their_old_numbers_and_frame_counts_follow() {
    let frame = tag(1, []);
    let file = movie(
        8,
        1,
        [
            tag(9, [1, 2, 3]),
            sprite(1, 2, frame.repeat(2)),
            binary_data(2, "x"),
            frame.clone(),
        ]
        .concat(),
    );
    let edits = [
        "movie/Tags/0",
        "movie/Tags/1/ControlTags/0",
        "movie/Tags/2",
        "movie/Tags/0/SetBackgroundColor",
    ]
    .map(delete);
    assert_eq!(
        copy(&file, &edits).unwrap().bytes,
        movie(8, 1, [sprite(1, 1, &frame), frame].concat())
    );
}

#[test]
fn overwriting_lists_the_fields_that_differ() {
    let built = |color| movie(8, 0, tag(9, color));
    let copy = copy(&built([1, 2, 3]), &[overwrite("movie", 23, &[1, 9])]).unwrap();
    assert_eq!(copy.bytes, built([1, 9, 3]));
    let changes: Vec<_> = copy
        .report
        .changes
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        changes,
        ["movie/Tags/0/SetBackgroundColor/BackgroundColor/Green: 2 → 9"]
    );
}

#[test]
fn a_field_that_steers_parsing_is_set_in_place_with_its_findings() {
    let copy = copy(
        &movie(8, 0, tag(9, [1, 2, 3])),
        &[set("movie/Tags/0/Header/Length", "2")],
    )
    .unwrap();
    assert!(copy.report.remarks[0].contains("steers parsing"));
    assert!(
        copy.findings
            .iter()
            .any(|finding| finding.code == "too-short")
    );
}
