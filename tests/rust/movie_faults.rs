//! Movies that were once misread. The files are in `tests/cases/faults/movies`.

pub mod control_flow;

use std::fs;

use packlens_fixtures::specimens::action;
use packlens_fixtures::{Writer, binary_data, long_tag, movie, sprite, tag, zlib};
use packlens_protocol::Target;
use packlens_protocol::contents::{Export, StringFilter};

use crate::support::{
    File, analyzed, assert_tiles, codes, extracted, found, in_project, leaves, read,
};

fn case(name: &str) -> Vec<u8> {
    fs::read(in_project("tests/cases/faults/movies").join(name)).unwrap()
}

fn finding_codes(file: &[u8]) -> Vec<String> {
    let mut document = read(file);
    assert_tiles(&mut document, "case");
    codes(&mut document)
}

fn label(file: &[u8], path: &str) -> String {
    found(&mut analyzed(file), &Target::Path(path.into()))
        .node
        .label
}

fn strings(file: &[u8]) -> Vec<String> {
    let filter = StringFilter {
        text: String::new(),
        has_url: false,
    };
    analyzed(file)
        .document()
        .strings(&filter, 0..99)
        .items
        .into_iter()
        .map(|item| item.text)
        .collect()
}

fn urls(file: &[u8]) -> Vec<String> {
    let filter = StringFilter {
        text: String::new(),
        has_url: true,
    };
    let items = analyzed(file).document().strings(&filter, 0..99).items;
    items
        .iter()
        .flat_map(|item| {
            item.urls
                .iter()
                .map(|range| item.text[range.clone()].to_owned())
        })
        .collect()
}

fn exported(file: &[u8], folder: &str) -> File {
    extracted(file)
        .into_iter()
        .find(|file| file.name.starts_with(folder))
        .unwrap()
}

fn markup(file: &[u8], folder: &str) -> String {
    String::from_utf8(exported(file, folder).bytes).unwrap()
}

fn remarks(file: &[u8], folder: &str) -> String {
    exported(file, folder).remarks.join(" ")
}

/// The letter and the width in twips of each glyph of the file's font. A blank glyph has no width.
fn glyph_widths(file: &[u8]) -> Vec<(Option<char>, Option<i32>)> {
    let between =
        |text: &str, start: &str| Some(text.split_once(start)?.1.split_once('"')?.0.to_owned());
    let glyph = |line: &str| {
        let code =
            between(line, "data-code=\"U+").map(|hex| u32::from_str_radix(&hex, 16).unwrap());
        let path = between(line, " d=\"").unwrap();
        let across = path
            .split(['M', 'L'])
            .filter_map(|point| point.split(' ').next()?.parse().ok());
        (code.and_then(char::from_u32), across.max())
    };
    markup(file, "fonts/")
        .lines()
        .filter(|line| line.starts_with("<g id=\"glyph"))
        .map(glyph)
        .collect()
}

fn repaired(file: &[u8]) -> (Vec<u8>, Vec<String>) {
    let mut document = read(file);
    let file = document.export(&Export::Repaired).unwrap();
    (file.bytes.into(), file.remarks)
}

#[test]
fn font_info_has_the_ansi_flag_before_the_shift_jis_flag() {
    assert!(strings(&case("fontinfo_ansi.swf")).contains(&"café".to_owned()));
    assert!(strings(&case("fontinfo_sjis.swf")).contains(&"日本語あ".to_owned()));
}

#[test]
fn abc_has_a_float_pool_from_version_47_16() {
    for name in ["abc47_no_floats.swf", "abc47_float.swf"] {
        assert_eq!(finding_codes(&case(name)), [""; 0], "{name}");
    }
    let listing = markup(&case("abc47_float.swf"), "scripts/");
    assert!(
        listing
            .lines()
            .any(|line| line.split_whitespace().skip(1).eq(["pushfloat", "1.5"])),
        "{listing}"
    );

    let older = tag(
        72,
        packlens_fixtures::specimens::abc_with_code(&[0x79, 0x47]),
    );
    assert_eq!(finding_codes(&movie(7, 0, older)), ["invalid"]);
}

#[test]
fn scaleform_fonts_may_lack_their_outlines() {
    let file = case("glyphs_stripped.gfx");
    assert_eq!(finding_codes(&file), [""; 0]);
    assert_eq!(label(&file, "movie/Tags/2/CodeTable/2"), "“C”");

    let exporter_info = tag(
        1000,
        Writer::new()
            .u16(0x401)
            .u32(0x10)
            .u16(13)
            .counted("")
            .counted(""),
    );
    let font = tag(10, Writer::new().u16(1).u32(0x0004_0000));
    let file = [
        b"GFX",
        &movie(8, 0, [exporter_info, sprite(2, 0, font)].concat())[3..],
    ]
    .concat();
    assert_eq!(
        label(&file, "movie/Tags/1/ControlTags/0/StrippedGlyphs"),
        "262144"
    );
}

#[test]
fn a_glyph_is_where_its_offset_says() {
    let file = case("glyphs_swapped.swf");
    assert_eq!(
        glyph_widths(&file),
        [(Some('A'), Some(100)), (Some('B'), Some(900))]
    );
    assert_eq!(
        label(&file, "movie/Tags/0/GlyphShapeTable/0"),
        "glyph 1 · “B” · 6 records"
    );
    assert_eq!(finding_codes(&file), [""; 0]);
}

#[test]
fn glyphs_with_one_offset_share_an_outline() {
    let widths = glyph_widths(&case("glyphs_shared.swf"));
    assert_eq!(
        widths,
        [
            (Some('A'), Some(100)),
            (Some('a'), Some(100)),
            (Some('B'), Some(900))
        ]
    );
}

#[test]
fn glyphs_of_one_byte_or_none_are_blank() {
    let file = case("glyphs_short.swf");
    assert_eq!(finding_codes(&file), [""; 0]);
    assert_eq!(
        glyph_widths(&file),
        [
            (Some('a'), Some(900)),
            (Some('b'), None),
            (Some('c'), None),
            (Some('d'), Some(900))
        ]
    );
}

#[test]
fn a_cut_font_has_nothing_beyond_the_cut() {
    let file = case("font_cut.swf");
    assert_eq!(finding_codes(&file), ["cut-short", "file-length"]);
    assert!(
        leaves(&mut read(file.clone()))
            .iter()
            .all(|leaf| !leaf.path.contains("GlyphShapeTable/11"))
    );
    assert_eq!(glyph_widths(&file).len(), 11);
    assert!(remarks(&file, "fonts/").contains("only 10 of its 20 glyphs"));
}

#[test]
fn g711_is_saved_as_wav() {
    let samples = |file: &[u8]| {
        let wav = exported(file, "sounds/").bytes;
        let reader = hound::WavReader::new(&wav[..]).unwrap();
        assert_eq!(reader.spec().sample_rate, 8000);
        reader
            .into_samples::<i16>()
            .map(|sample| i64::from(sample.unwrap()))
            .collect::<Vec<_>>()
    };
    let file = case("g711_alaw.swf");
    assert_eq!(samples(&file), [8; 800]);
    assert_eq!(
        label(&file, "movie/Tags/1"),
        "id 1 · 0.10 s · G.711 A-law · 8 kHz mono"
    );

    // Two weighted sums of what Python's audioop decodes the bytes 0 to 255 to.
    for (flags, sums) in [
        (0x72, (100_139_008, 25_278_898_176)),
        (0x82, (98_107_392, 18_297_149_248)),
    ] {
        let every_byte: Vec<u8> = (0..=255).collect();
        let samples = samples(&movie(
            10,
            0,
            tag(
                14,
                Writer::new().u16(1).u8(flags).u32(256).bytes(every_byte),
            ),
        ));
        let linear: i64 = samples
            .iter()
            .zip(1..)
            .map(|(sample, weight)| sample * weight)
            .sum();
        let square: i64 = samples
            .iter()
            .zip(1..)
            .map(|(sample, weight)| sample.abs() * weight * weight)
            .sum();
        assert_eq!((linear, square), sums);
    }
}

#[test]
fn a_password_may_follow_two_reserved_bytes() {
    let file = case("debugger_password.swf");
    assert_eq!(finding_codes(&file), ["early-compression"]);
    assert!(label(&file, "movie/Tags/0/Password").starts_with("“$1$ab$"));
    for code in [24, 58] {
        for body in ["$1$ab$hash\0", "\0\0$1$ab$hash\0"] {
            assert_eq!(
                label(&movie(5, 0, tag(code, body)), "movie/Tags/0/Password"),
                "“$1$ab$hash”"
            );
        }
    }
}

#[test]
fn a_cut_shape_is_said_to_be_incomplete() {
    assert!(remarks(&case("shape_cut.swf"), "shapes/").contains("incomplete"));
    assert_eq!(remarks(&case("end_cap.swf"), "shapes/"), "");
}

#[test]
fn a_clipped_bitmap_extends_its_edge_pixels() {
    // The bitmap has 2 pixels across, and the shape is 10 of them wide.
    let svg = markup(&case("fill_clipped.swf"), "shapes/");
    assert!(
        svg.contains(r#"patternUnits="userSpaceOnUse" x="-1" y="-1" width="12" height="4""#),
        "{svg}"
    );
    assert!(
        svg.contains(r#"<svg x="2" y="0" width="9" height="1" viewBox="1.5 0 0.5 1""#),
        "{svg}"
    );
}

#[test]
fn each_end_of_a_line_has_its_own_cap() {
    // The line is 400 twips wide, from (400, 400) to (1400, 400).
    let svg = markup(&case("end_cap.swf"), "shapes/");
    assert!(svg.contains(r#"stroke-linecap="butt""#), "{svg}");
    assert!(
        svg.contains("L400.0 600.0A200 200 0 0 1 400.0 200.0"),
        "{svg}"
    );
    assert!(svg.contains("L1600.0 200.0L1600.0 600.0"), "{svg}");
}

#[test]
fn a_gradient_with_a_singular_matrix_still_fills() {
    let svg = markup(&case("gradient_flat.swf"), "shapes/");
    let matrix = svg.split_once("gradientTransform=\"matrix(").unwrap().1;
    let terms: Vec<f64> = matrix
        .split(' ')
        .take(4)
        .map(|term| term.parse().unwrap())
        .collect();
    assert!((terms[0] - 0.1).abs() < 1e-4 && terms[1] == 0.0, "{svg}");
    assert!(terms[0] * terms[3] - terms[1] * terms[2] > 1e-3, "{svg}");
}

#[test]
fn urls_are_whole_and_symbol_names_are_not_urls() {
    let expected = [
        "levels/Level 2.swf",
        "http://example.org/my games/big one.swf",
        "/api/scores",
    ];
    assert_eq!(urls(&case("urls_with_spaces.swf")), expected);

    let script = tag(12, action(0x96, b"\0roll.wav\0\0music/Main theme.mp3\0"));
    let export = tag(56, Writer::new().u16s(&[1, 1]).string("roll.wav"));
    assert_eq!(
        urls(&movie(7, 0, [script, binary_data(1, ""), export].concat())),
        ["music/Main theme.mp3"]
    );
}

#[test]
fn a_repair_keeps_a_cut_sprite_up_to_its_last_whole_tag() {
    let (bytes, _) = repaired(&case("sprite_cut.swf"));
    let buffer = swf::decompress_swf(&bytes[..]).unwrap();
    let tags = swf::parse_swf(&buffer).unwrap().tags;
    let [_, swf::Tag::DefineSprite(kept)] = &tags[..] else {
        panic!("{tags:?}")
    };
    assert_eq!(kept.tags.len(), 84);
    assert_eq!(finding_codes(&bytes), ["frame-count"]);

    let nested = movie(
        7,
        0,
        sprite(1, 0, sprite(2, 0, [tag(1, []), tag(9, [0; 3])].concat())),
    );
    for length in 8..nested.len() {
        let (bytes, _) = repaired(&nested[..length]);
        assert!(
            finding_codes(&bytes)
                .iter()
                .all(|code| code == "frame-count"),
            "{length}"
        );
        assert_eq!(repaired(&bytes), (bytes, vec![]), "{length}");
    }
}

#[test]
fn a_repair_counts_file_length_as_the_scaleform_exporter_did() {
    let file_length = |file: &[u8]| u32::from_le_bytes(file[4..8].try_into().unwrap()) as usize;
    let exporter_info = tag(
        1000,
        Writer::new().u16(0x109).u16(13).counted("").counted(""),
    );
    let plain = movie(8, 0, [exporter_info, tag(9, [0; 3])].concat());
    let old = [
        b"GFX\x08",
        &(plain.len() as u32 - 8).to_le_bytes(),
        &plain[8..],
    ]
    .concat();
    assert_eq!(repaired(&old), (old.clone(), vec![]));
    let (bytes, _) = repaired(&old[..old.len() - 3]);
    assert_eq!(file_length(&bytes), bytes.len() - 8);
}

#[test]
fn an_export_says_what_it_lacks() {
    let jpeg = fs::read(in_project("tests/cases/brown.jpg")).unwrap();
    let frame = jpeg
        .windows(2)
        .position(|marker| marker == [0xFF, 0xC0])
        .unwrap();
    let image = |code, data: &[u8]| movie(8, 0, tag(code, Writer::new().u16(1).bytes(data)));
    assert_eq!(remarks(&image(21, &jpeg), "images/"), "");
    let without_tables = [&[0xFF, 0xD8], &jpeg[frame..]].concat();
    assert!(remarks(&image(6, &without_tables), "images/").contains("does not decode"));

    let pixels = movie(
        8,
        0,
        tag(
            20,
            Writer::new()
                .u16(1)
                .u8(5)
                .u16s(&[2, 2])
                .bytes(zlib(&[7; 16])),
        ),
    );
    let png = exported(&pixels, "images/").bytes;
    assert_eq!(remarks(&image(21, &png), "images/"), "");
    assert!(remarks(&image(21, &png[..png.len() - 25]), "images/").contains("does not decode"));

    let sound = |flags, samples| {
        movie(
            8,
            0,
            long_tag(
                14,
                Writer::new().u16(1).u8(flags).u32(samples).bytes([0; 100]),
            ),
        )
    };
    assert_eq!(remarks(&sound(0x36, 50), "sounds/"), "");
    assert!(remarks(&sound(0x36, 60), "sounds/").contains("only 50 of the 60 samples"));
    let mp3 = sound(0x2F, 1152);
    assert!(remarks(&mp3[..mp3.len() - 20], "sounds/").contains("cut short"));

    let graphics = &packlens_fixtures::specimens::all()[0].1;
    for morph in ["shapes/20", "shapes/21"] {
        assert!(remarks(graphics, morph).contains("only its start"));
    }
}

#[test]
fn an_exported_listing_has_whole_strings() {
    let script = action(0x96, Writer::new().u8(0).string("a".repeat(1234)));
    assert!(markup(&movie(7, 0, tag(12, script)), "scripts/").contains(&"a".repeat(1234)));
}
