//! A limit that drops content is an error in each command that it touches.

use packlens_explorer::limits::{MAX_EMBEDDED, MAX_EXTRACTED_FILES, MAX_NESTING};
use packlens_fixtures::specimens::action;
use packlens_fixtures::{Writer, binary_data, generate, long_tag, movie, tag, zip, zlib};

use crate::support::{READERS, assert_each_reports, folder_with, run};

const EXTRACT: &[&str] = &["extract in -o out"];

#[test]
fn members_past_the_limit_are_an_error() {
    let file = zip((0..=MAX_EMBEDDED).map(|number| (number.to_string(), "")));
    assert_each_reports(
        &file,
        &[&READERS[..], &["check in"]].concat(),
        "error [embedded-limit]",
    );
    assert_each_reports(&file, &["scan in"], "(error)");
}

#[test]
fn files_that_lie_too_deep_are_an_error() {
    let file = (0..=MAX_NESTING).fold(movie(9, 0, []), |inner, _| {
        movie(9, 0, binary_data(1, inner))
    });
    assert_each_reports(&file, &READERS, "error [not-opened]");
}

#[test]
fn packed_streams_past_the_limit_are_an_error() {
    let folder = folder_with(&[("text", &generate::text(1, 200))]);
    let stream = run(&folder, "pack text --as pak -o -").stdout;
    let body = [&[1; 4][..], &stream.repeat(MAX_EMBEDDED + 1), &[1; 4]].concat();
    let longs = body.len() as u32 / 4;
    let header = [0x3F3, 0, 1, 0, 0, longs, 0x3E9, longs].map(u32::to_be_bytes);
    let file = [header.as_flattened(), &body, &0x3F2_u32.to_be_bytes()].concat();
    assert_each_reports(&file, &["check in", "strings in"], "error [embedded-limit]");
}

#[test]
fn an_asset_past_a_limit_is_an_error() {
    let bitmap = Writer::new()
        .u16(1)
        .u8(3)
        .u16s(&[8196, 8193])
        .u8(0)
        .bytes(zlib(&vec![0; 3 + 8196 * 8193]));
    assert_each_reports(
        &movie(9, 0, long_tag(20, bitmap)),
        EXTRACT,
        "error [extraction-limit]",
    );
}

#[test]
fn hidden_code_past_the_limit_is_an_error() {
    // Each script jumps back to the same run of Play actions.
    let run_of_actions = [vec![0x06; 30_000], vec![0]].concat();
    let script = |number: i16| tag(12, action(0x99, (-30_008 - 7 * number).to_le_bytes()));
    let scripts = (0..20).flat_map(script).collect();
    let file = movie(7, 0, [long_tag(253, run_of_actions), scripts].concat());
    assert_each_reports(&file, EXTRACT, "Hidden code past the limit");
    assert_each_reports(&file, &["check in"], "error [control-flow-limit]");
}

#[test]
fn files_past_the_limit_on_extraction_are_an_error() {
    // An empty bitmap counts without being written, which keeps this quick.
    let tags = tag(21, [1, 0]).repeat(MAX_EXTRACTED_FILES + 1);
    assert_each_reports(&movie(7, 0, tags), EXTRACT, "error [extraction-limit]");
}
