//! For each finding code, a small input that provokes it.

use packlens_cursor::limits::{MAX_DEPTH, MAX_GLYPHS, MAX_LISTED};
use packlens_fixtures::specimens::{abc_with_code, action};
use packlens_fixtures::{Lzma, Writer, binary_data, cws, movie, sprite, tag};

use crate::support::{codes, studied};

fn provocations() -> Vec<(&'static str, Vec<u8>)> {
    let with_tags = |tags: &[Vec<u8>]| movie(7, 0, tags.concat());
    let with_tag = |code, body: &[u8]| with_tags(&[tag(code, body)]);
    let with_actions = |actions: &[Vec<u8>]| with_tag(12, &actions.concat());
    let with_abc = |code: &[u8]| with_tag(72, &abc_with_code(code));
    let empty = with_tags(&[]);
    vec![
        // crates/cursor
        ("cut-short", empty[..empty.len() - 1].to_vec()),
        ("too-short", with_tag(9, &[0; 2])),
        ("too-long", with_tags(&[sprite(1, 0, &tag(9, [0; 30])[..2])])),
        ("too-deep", with_tags(&[(0..MAX_DEPTH as u16).fold(Vec::new(), |inner, id| sprite(id, 0, inner))])),
        ("invalid", with_abc(&[0xFF])),
        ("left-over", with_tag(9, &[0; 4])),
        // crates/swf
        ("encrypted", [b"fWS", &empty[3..]].concat()),
        ("static-text-limit", with_tag(11, long_static_text().as_ref())),
        ("file-length", changed(empty.clone(), 5, 1)),
        ("compressed-length", changed(Lzma::default().zws(&empty), 9, 1)),
        ("version-zero", movie(0, 0, [])),
        ("undefined-id", with_tag(5, &[1, 0, 1, 0])),
        ("duplicate-id", with_tags(&[binary_data(1, ""), binary_data(1, "")])),
        ("jump-into-instruction", with_actions(&[action(0x99, [1, 0]), action(0x81, [0, 0])])),
        ("jump-out-of-block", with_actions(&[action(0x99, [1, 0])])),
        ("unknown-push-type", with_actions(&[action(0x96, [77])])),
        ("abc-index", with_abc(&[0x2C, 99])),
        ("junk-code", with_abc(&[0x10, 1, 0, 0, 0xFF, 0x47])),
        ("glyph-offset", with_tag(10, Writer::new().u16s(&[1, 4, 1]).bytes([0x10, 0, 0x10, 0]).as_ref())),
        ("orphan-media", with_tag(19, &[0; 4])),
        ("unknown-image", with_tag(21, b"\x01\0BM")),
        ("early-compression", cws(&movie(5, 0, []))),
        ("no-end-tag", with_tag(39, &[1, 0, 0, 0])),
        ("after-end-tag", with_tag(0, &[])),
        ("frame-count", movie(7, 1, [])),
        ("file-attributes", movie(8, 0, tag(9, [0; 3]))),
        ("undescribed-tag", with_tag(3, &[])),
        ("unknown-action", with_actions(&[vec![0x01]])),
        ("after-end-action", with_actions(&[vec![0, 0x06]])),
        ("doubtful-constant", with_actions(&[action(0x96, [8, 0])])),
        ("omitted-field", with_tag(18, &[0x0A, 0x2A, 0, 0])),
        ("later-feature", with_tag(2, shape_with_new_styles().as_ref())),
        ("local-text", with_tag(43, b"\x93\xFA\0")),
        ("image-quirk", with_tag(21, b"\x01\0\xFF\xD8")),
        ("no-jpeg-tables", with_tag(6, b"\x01\0\xFF\xD8\xFF\xD9")),
        ("embedded-movie", with_tags(&[binary_data(1, &empty)])),
        ("mochicrypt", with_tag(76, Writer::new().u16s(&[1, 0]).string("mochicrypt.Payload").as_ref())),
        ("unknown-codec", with_tag(60, Writer::new().u16s(&[1, 0, 9, 9, 0]).as_ref())),
        ("tag-filter-limit", with_tags(&[tag(1, []).repeat(MAX_LISTED + 1)])),
        ("unknown-tag", with_tag(997, &[])),
    ]
}

fn changed(mut file: Vec<u8>, offset: usize, byte: u8) -> Vec<u8> {
    file[offset] = byte;
    file
}

/// The body of a DefineText whose glyphs take no bits, so that two bytes make a record of 255.
fn long_static_text() -> Writer {
    let records = [0x80, 255].repeat(MAX_GLYPHS / 255 + 1);
    Writer::new().u16(1).rect([0; 4]).translation(0, 0).bytes([0, 0]).bytes(records).u8(0)
}

fn shape_with_new_styles() -> Writer {
    Writer::new().u16(1).rect([0; 4]).bytes([0, 0, 0]).bits(6, 0b01_0000).bytes([0, 0, 0]).bits(6, 0)
}

#[test]
fn each_input_provokes_its_finding() {
    for (code, file) in provocations() {
        assert!(packlens_explorer::finding_kinds().any(|kind| kind.code == code), "{code} is not a finding");
        let found = codes(studied(&file).document());
        assert!(found.iter().any(|found| found == code), "{code}: {found:?}");
    }
}

#[test]
fn every_finding_has_an_input() {
    let provoked: Vec<_> = provocations().into_iter().map(|(code, _)| code).collect();
    let kinds = packlens_cursor::FRAME_FINDINGS.iter().chain(packlens_swf::findings::SWF_FINDINGS);
    let missing: Vec<_> = kinds.map(|kind| kind.code).filter(|code| !provoked.contains(code)).collect();
    assert_eq!(missing, [""; 0]);
}
