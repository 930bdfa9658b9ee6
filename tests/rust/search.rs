//! Searching.

use packlens_explorer::{Document, Search};
use packlens_fixtures::{binary_data, cws, generate, movie, specimens};
use packlens_protocol::query::readings;

/// The path and the offset of each hit for the likeliest reading.
fn hits(file: &[u8], typed: &str) -> Vec<(String, u64)> {
    let mut document = Document::from_bytes(file.to_vec());
    let mut search = Search::new(readings(typed, &["file", "movie", "Tags"]).remove(0));
    let mut hits = Vec::new();
    while !search.walker().is_over() {
        hits.extend(
            search
                .step(&mut document)
                .into_iter()
                .map(|hit| (hit.location.path, hit.location.bytes.start)),
        );
    }
    hits
}

fn paths(file: &[u8], typed: &str) -> Vec<String> {
    hits(file, typed)
        .into_iter()
        .map(|(path, _)| path)
        .collect()
}

#[test]
fn text_and_bytes_are_found_wherever_a_plain_loop_finds_them() {
    let data = generate::text(3, 1_200_000);
    for (typed, wanted) in [
        ("\"E\"", &b"e"[..]),
        ("\"AB \"", b"ab "),
        ("61 ?? 2e", b"a?."),
    ] {
        let is_here = |here: &[u8]| {
            here.iter()
                .zip(wanted)
                .all(|(byte, wanted)| byte == wanted || *wanted == b'?')
        };
        let right: Vec<_> = (0..)
            .zip(data.windows(wanted.len()))
            .filter(|(_, here)| is_here(here))
            .map(|(offset, _)| offset)
            .collect();
        assert!(
            hits(&data, typed)
                .into_iter()
                .map(|(_, offset)| offset)
                .eq(right),
            "{typed}"
        );
    }
}

#[test]
fn text_is_found_in_any_case_and_encoding() {
    let wide =
        |order: fn(u16) -> [u8; 2]| "ПРИВЕТ".encode_utf16().flat_map(order).collect::<Vec<_>>();
    let data = [
        b"-",
        "Привет".as_bytes(),
        &wide(u16::to_le_bytes),
        b"--",
        &wide(u16::to_be_bytes),
        "Пяивет".as_bytes(),
    ]
    .concat();
    assert_eq!(
        hits(&data, "привет")
            .iter()
            .map(|hit| hit.1)
            .collect::<Vec<_>>(),
        [1, 13, 27]
    );
    assert_eq!(
        hits(b"\x01\0H\0i\0\x01", "hi"),
        [("file/Data".to_owned(), 2)]
    );
    assert_eq!(
        paths(&movie(5, 0, binary_data(1, b"caf\xC9")), "café"),
        ["movie/Tags/0/DefineBinaryData/Data"]
    );
}

#[test]
fn every_space_is_searched() {
    let [(_, graphics), (_, text), ..] = specimens::all();
    assert_eq!(
        paths(&text, "あa"),
        ["movie/Tags/9/DefineText", "movie/Tags/10/DefineText2"]
    );
    assert!(
        paths(&graphics, "09 08 07")[0]
            .starts_with("movie/Tags/7/DefineBitsLossless/ZlibBitmapData/")
    );
    let outer = cws(&movie(13, 0, binary_data(1, cws(&text))));
    assert_eq!(
        paths(&outer, "nobody"),
        ["movie/Tags/0/DefineBinaryData/Data/movie/Tags/7/DefineFontName/FontCopyright"]
    );
}

#[test]
fn fields_are_found_by_name_by_value_and_by_id() {
    let [(_, graphics), ..] = specimens::all();
    assert_eq!(
        paths(&graphics, "shapeid = 0xB"),
        ["movie/Tags/11/DefineShape2/ShapeId"]
    );
    assert_eq!(
        paths(&graphics, "id 10"),
        [
            "movie/Tags/10/DefineShape",
            "movie/Tags/14/DefineScalingGrid/CharacterId"
        ]
    );
    assert_eq!(
        [
            paths(&graphics, "FrameRate = 24"),
            paths(&graphics, "FrameRate = 6144")
        ],
        [["movie/FrameRate"]; 2]
    );
    // A long shape is read in many steps.
    assert_eq!(
        paths(&movie(10, 0, generate::shape(1, 30_000)), "StraightFlag =").len(),
        30_000
    );
}
