//! For each finding code, a small input that provokes it.

use std::fs;
use std::ops::Range;

use packlens_explorer::limits::{
    MAX_BITMAPS, MAX_DEPTH, MAX_EMBEDDED, MAX_GLYPHS, MAX_LISTED, MAX_NESTING,
};
use packlens_fixtures::specimens::{abc_with_code, action};
use packlens_fixtures::{
    Lzma, Writer, binary_data, cws, generate, long_tag, movie, sprite, tag, zip, zlib,
};

use crate::amiga::longs;
use crate::disks::disk_with_a_loop;
use crate::movie_faults::control_flow::scripts_that_share_code;
use crate::support::{analyzed, codes, in_project, pak, sample, xz};

/// The codes that no file's bytes alone provoke, each with the test that does.
const PROVOKED_ELSEWHERE: [(&str, &str); 2] = [
    (
        "file-too-large",
        "cases::a_file_past_the_limit_is_refused_unread",
    ),
    (
        "extraction-limit",
        "the command's limits::an_asset_past_a_limit_is_an_error",
    ),
];

fn provocations() -> Vec<(&'static str, Vec<u8>)> {
    let with_tags = |tags: &[Vec<u8>]| movie(7, 0, tags.concat());
    let with_tag = |code, body: &[u8]| with_tags(&[tag(code, body)]);
    let with_actions = |actions: &[Vec<u8>]| with_tag(12, &actions.concat());
    let with_abc = |code: &[u8]| with_tag(72, &abc_with_code(code));
    let lossless =
        |pixels: &[u8]| long_tag(20, Writer::new().u16(1).u8(5).u16s(&[1, 1]).bytes(pixels));
    let with_pixels = |pixels: &[u8]| with_tags(&[lossless(pixels)]);
    let case = |name| fs::read(in_project("tests/cases").join(name)).unwrap();
    let empty = with_tags(&[]);
    vec![
        ("zero-tail", unfinished_download()),
        ("adf-block", disk_with_a_loop()),
        (
            "iso-directory",
            sample("archive/src/iso", "disc.iso")[..90_000].to_vec(),
        ),
        (
            "ambiguous-packing",
            changed(sample("amiga/src/packers", "text.crm"), 0..4, 0),
        ),
        // crates/cursor
        ("cut-short", empty[..empty.len() - 1].to_vec()),
        ("too-short", with_tag(9, &[0; 2])),
        (
            "too-long",
            with_tags(&[sprite(1, 0, &tag(9, [0; 30])[..2])]),
        ),
        (
            "too-deep",
            with_tags(&[(0..MAX_DEPTH as u16).fold(Vec::new(), |inner, id| sprite(id, 0, inner))]),
        ),
        ("invalid", with_abc(&[0xFF])),
        ("left-over", with_tag(9, &[0; 4])),
        // crates/swf
        ("encrypted", [b"fWS", &empty[3..]].concat()),
        (
            "static-text-limit",
            with_tag(11, long_static_text().as_ref()),
        ),
        ("file-length", changed(empty.clone(), 5..6, 1)),
        (
            "compressed-length",
            changed(Lzma::default().zws(&empty), 9..10, 1),
        ),
        ("version-zero", movie(0, 0, [])),
        ("undefined-id", with_tag(5, &[1, 0, 1, 0])),
        (
            "duplicate-id",
            with_tags(&[binary_data(1, ""), binary_data(1, "")]),
        ),
        (
            "jump-into-instruction",
            with_actions(&[action(0x99, [1, 0]), action(0x81, [0, 0])]),
        ),
        ("jump-out-of-block", with_actions(&[action(0x99, [1, 0])])),
        ("unknown-push-type", with_actions(&[action(0x96, [77])])),
        ("abc-index", with_abc(&[0x2C, 99])),
        ("junk-code", with_abc(&[0x10, 1, 0, 0, 0xFF, 0x47])),
        (
            "glyph-offset",
            with_tag(
                10,
                Writer::new()
                    .u16s(&[1, 4, 1])
                    .bytes([0x10, 0, 0x10, 0])
                    .as_ref(),
            ),
        ),
        ("orphan-media", with_tag(19, &[0; 4])),
        ("unknown-image", with_tag(21, b"\x01\0BM")),
        ("early-compression", cws(&movie(5, 0, []))),
        ("no-end-tag", with_tag(39, &[1, 0, 0, 0])),
        ("after-end-tag", with_tag(0, &[])),
        ("frame-count", movie(7, 1, [])),
        ("file-attributes", movie(8, 0, tag(9, [0; 3]))),
        ("undescribed-tag", with_tag(3, &[])),
        ("unknown-action", with_actions(&[vec![0x01]])),
        ("unreachable-code", with_abc(&[0x47, 0xFF])),
        ("control-flow-limit", scripts_that_share_code(40)),
        ("after-end-action", with_actions(&[vec![0, 0x06]])),
        ("doubtful-constant", with_actions(&[action(0x96, [8, 0])])),
        ("omitted-field", with_tag(18, &[0x0A, 0x2A, 0, 0])),
        (
            "later-feature",
            with_tag(2, shape_with_new_styles().as_ref()),
        ),
        ("local-text", with_tag(43, b"\x93\xFA\0")),
        ("image-quirk", with_tag(21, b"\x01\0\xFF\xD8")),
        ("no-jpeg-tables", with_tag(6, b"\x01\0\xFF\xD8\xFF\xD9")),
        (
            "sprite-nesting",
            with_tags(&[crate::stage::limits::cycle()]),
        ),
        ("embedded-movie", with_tags(&[binary_data(1, &empty)])),
        (
            "mochicrypt",
            with_tag(
                76,
                Writer::new()
                    .u16s(&[1, 0])
                    .string("mochicrypt.Payload")
                    .as_ref(),
            ),
        ),
        (
            "unknown-codec",
            with_tag(60, Writer::new().u16s(&[1, 0, 9, 9, 0]).as_ref()),
        ),
        (
            "tag-filter-limit",
            with_tags(&[tag(1, []).repeat(MAX_LISTED + 1)]),
        ),
        ("unknown-tag", with_tag(997, &[])),
        (
            "movie-inside",
            [b"text", &with_tag(9, &[0; 3])[..]].concat(),
        ),
        // crates/format
        ("inventory-limit", b"8 chars.\0".repeat(MAX_LISTED)),
        ("lzma-properties", case("zws_properties_225.swf")),
        ("stream-cut", case("zws_cut.swf")),
        ("stream-invalid", case("zws_match_before_start.swf")),
        ("checksum-wrong", case("cws_bad_adler.swf")),
        ("checksum-missing", case("cws_no_adler.swf")),
        (
            "movie-too-large",
            [&b"CWS\x09\xFF\xFF\xFF\x7F"[..], &zlib_of_zeros(1025)].concat(),
        ),
        ("end-marker-lost", without_last(3, case("zws_marker.swf"))),
        (
            "unpacked-size",
            changed(xz("--compress", b"text"), 5..13, 0),
        ),
        ("small-dictionary", case("zws_dictionary_0.swf")),
        ("large-dictionary", case("zws_dictionary_4g.swf")),
        ("unusual-properties", case("zws_lc0_lp0_pb0.swf")),
        ("after-compressed-data", case("cws_bytes_after.swf")),
        (
            "packed-inside",
            [&[1; 8][..], &case("plain.Pak"), &[1; 8]].concat(),
        ),
        // crates/amiga
        ("xor-checksum-wrong", case("bad_checksum.Pak")),
        ("bytekiller-damaged", case("offset_0.Pak")),
        ("unpacked-size", case("size_4g.Pak")),
        ("unread-bits", pak_with_unread_bits()),
        (
            "hunk-allocation",
            longs(&[0x3F3, 0, 1, 0, 0, 1, 0x3E9, 2, 0, 0, 0x3F2]),
        ),
        (
            "hunk-relocation",
            longs(&[0x3F3, 0, 1, 0, 0, 1, 0x3E9, 1, 0, 0x3EC, 1, 7, 0, 0, 0x3F2]),
        ),
        ("iff-picture", crate::pictures::huge()),
        ("other-packer", sample("amiga/src/packers", "password.pp")),
        // crates/archive
        ("zip-directory", changed(zip([("a", "text")]), 0..1, 0)),
        // crates/explorer
        ("empty", Vec::new()),
        ("unknown-format", b"text".into()),
        ("inner-stream-damaged", with_pixels(&[0; 4])),
        (
            "inner-checksum-missing",
            with_pixels(&without_last(4, zlib(&[0; 4]))),
        ),
        (
            "after-inner-stream",
            with_pixels(&[zlib(&[0; 4]), vec![0]].concat()),
        ),
        (
            "inner-stream-too-large",
            with_tags(&[lossless(&zlib(&[0; 4])).repeat(MAX_BITMAPS + 1)]),
        ),
        ("member-damaged", changed(zip([("a", "text")]), 31..32, 0)),
        (
            "not-opened",
            (0..=MAX_NESTING).fold(empty.clone(), |inner, _| zip([("a", inner)])),
        ),
        (
            "embedded-limit",
            zip((0..=MAX_EMBEDDED).map(|number| (number.to_string(), ""))),
        ),
    ]
}

fn changed(mut file: Vec<u8>, offsets: Range<usize>, byte: u8) -> Vec<u8> {
    file[offsets].fill(byte);
    file
}

fn without_last(bytes: usize, mut file: Vec<u8>) -> Vec<u8> {
    file.truncate(file.len() - bytes);
    file
}

/// An unfinished zlib stream. A full flush makes each mebibyte stand alone, so one can be repeated.
fn zlib_of_zeros(mebibytes: usize) -> Vec<u8> {
    let mut block = Vec::with_capacity(1 << 14);
    let mut compressor = flate2::Compress::new(flate2::Compression::best(), false);
    compressor
        .compress_vec(&vec![0; 1 << 20], &mut block, flate2::FlushCompress::Full)
        .unwrap();
    [vec![0x78, 0x9C], block.repeat(mebibytes)].concat()
}

/// Its unpacked size is that of its first token alone, a run of 264 literals.
fn pak_with_unread_bits() -> Vec<u8> {
    let file = pak(&generate::noise(1, 264).repeat(2));
    [without_last(4, file), longs(&[264])].concat()
}

/// The body of a DefineText whose glyphs take no bits, so that two bytes make a record of 255.
fn long_static_text() -> Writer {
    let records = [0x80, 255].repeat(MAX_GLYPHS / 255 + 1);
    Writer::new()
        .u16(1)
        .rect([0; 4])
        .translation(0, 0)
        .bytes([0, 0])
        .bytes(records)
        .u8(0)
}

fn unfinished_download() -> Vec<u8> {
    let mut file = cws(&movie(9, 0, binary_data(1, generate::text(1, 9000))));
    file[1000..].fill(0);
    file
}

fn shape_with_new_styles() -> Writer {
    Writer::new()
        .u16(1)
        .rect([0; 4])
        .bytes([0, 0, 0])
        .bits(6, 0b01_0000)
        .bytes([0, 0, 0])
        .bits(6, 0)
}

#[test]
fn each_input_provokes_its_finding() {
    for (code, file) in provocations() {
        assert!(
            packlens_explorer::finding_kinds().any(|kind| kind.code == code),
            "{code} is not a finding"
        );
        let found = codes(analyzed(&file).document());
        assert!(found.iter().any(|found| found == code), "{code}: {found:?}");
    }
}

#[test]
fn every_finding_has_an_input() {
    let provoked: Vec<_> = provocations()
        .into_iter()
        .map(|(code, _)| code)
        .chain(PROVOKED_ELSEWHERE.map(|(code, _)| code))
        .collect();
    let kinds = packlens_explorer::finding_kinds();
    let missing: Vec<_> = kinds
        .map(|kind| kind.code)
        .filter(|code| !provoked.contains(code))
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn zeros_in_an_uncompressed_movie_are_no_end_tag_unless_all_frames_have_come() {
    let frame = [binary_data(1, generate::text(1, 900)), tag(1, [])].concat();
    let whole = movie(9, 3, [frame.repeat(3), vec![0; 300]].concat());
    let first_code = |file: &[u8]| codes(analyzed(file).document()).remove(0);
    assert_ne!(first_code(&whole), "zero-tail");
    let mut unfinished = whole;
    unfinished[1500..].fill(0);
    assert_eq!(first_code(&unfinished), "zero-tail");
}

#[test]
fn a_fault_in_the_first_block_is_named_and_has_its_packet() {
    let mut file = cws(&movie(9, 0, binary_data(1, generate::text(1, 9000))));
    // Block type 3 does not exist.
    file[10] |= 6;
    assert_eq!(analyzed(&file).summary().stream.unwrap().packets, 1);
    let findings = analyzed(&file[8..]).findings();
    assert!(
        findings[0].places[0]
            .message
            .contains("zlib stream, but at bit 5 of 0x2")
    );
}
