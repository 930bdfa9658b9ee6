//! What real files do that the specification does not, and what Packlens says of each.

use packlens_explorer::Session;
use packlens_fixtures::specimens::{abc_with_code, action};
use packlens_fixtures::{Writer, binary_data, movie, sprite, tag, zlib};
use packlens_protocol::Target;

use crate::support::{assert_tiles, found, read};

fn new() -> Writer {
    Writer::new()
}

/// The code of each finding of a movie with these tags, and its path below `movie/Tags`.
fn findings(version: u8, tags: &[Vec<u8>]) -> Vec<String> {
    let mut document = read(movie(version, 0, tags.concat()));
    assert_tiles(&mut document, "quirk");
    let places = |finding: packlens_protocol::Finding| {
        finding.places.into_iter().map(move |place| {
            format!(
                "{} {}",
                finding.code,
                place.path.trim_start_matches("movie/Tags/")
            )
        })
    };
    document.findings().into_iter().flat_map(places).collect()
}

fn session(version: u8, tags: &[Vec<u8>]) -> Session {
    Session::new(read(movie(version, 0, tags.concat())))
}

fn label(session: &mut Session, path: &str) -> String {
    found(session, &Target::Path(path.into())).node.label
}

#[test]
fn ids_must_be_defined_once_but_may_be_defined_late() {
    let place = |id| tag(26, new().u8(2).u16s(&[1, id]));
    let tags = [place(1), binary_data(1, ""), binary_data(1, ""), place(2)];
    assert_eq!(
        findings(7, &tags),
        [
            "duplicate-id 2/DefineBinaryData/Tag",
            "undefined-id 3/PlaceObject2/CharacterId"
        ]
    );
    let reference = found(
        &mut session(7, &tags),
        &Target::Path("movie/Tags/0/CharacterId".into()),
    );
    assert_eq!(
        reference.link.as_deref(),
        Some("movie/Tags/1/DefineBinaryData")
    );
}

#[test]
fn file_attributes_belong_first_from_version_8() {
    let tags = [tag(9, [0; 3]), tag(69, [0; 4])];
    assert_eq!(
        findings(8, &tags),
        [
            "file-attributes 0/SetBackgroundColor",
            "file-attributes 1/FileAttributes"
        ]
    );
    assert_eq!(findings(7, &tags), [""; 0]);
}

#[test]
fn fields_that_tools_leave_out_are_only_noted() {
    let font = |flags| new().u16(1).bytes([flags, 0]).counted("A").u16(0);
    let one_glyph = new().u16(1).bytes([0x80, 0]).counted("A").u16s(&[1, 4, 6]);
    let clip = new().u8(0x80).u16s(&[1, 0]).u32(0).u16(0);
    for (tags, path) in [
        (vec![tag(18, [0x0A, 0x2A, 0, 0])], "0/SoundStreamHead"),
        (
            vec![sprite(1, 0, []), tag(17, new().u16s(&[1, 0]))],
            "1/DefineButtonSound",
        ),
        (
            vec![tag(
                48,
                one_glyph.bytes([0x10, 0, b'a']).u16s(&[1, 1, 1, 1]),
            )],
            "0/DefineFont2",
        ),
        (vec![tag(70, [0x01, 0x04, 1, 0])], "0/PlaceObject3"),
        (vec![tag(26, clip)], "0/PlaceObject2/ClipActions"),
        (vec![tag(12, action(0x8F, []))], "0/DoAction/Actions/0"),
    ] {
        assert_eq!(findings(7, &tags), [format!("omitted-field {path}")]);
    }
    assert_eq!(findings(7, &[tag(48, font(0))]), [""; 0]);
    assert_eq!(
        findings(7, &[tag(48, font(0x80).u16s(&[1, 1, 1, 0]))]),
        [""; 0]
    );
}

#[test]
fn an_old_shape_may_have_later_features_and_a_gradient_no_stops() {
    let focal = new()
        .u16(1)
        .rect([0; 4])
        .bytes([1, 0x13])
        .translation(0, 0)
        .u8(0)
        .u16(0)
        .u8(0);
    let shape = focal.u8(0).bits(6, 0b010000).bytes([0, 0, 0]).bits(6, 0);
    let expected = ["FillStyles/1/Gradient", "ShapeRecords/0"]
        .map(|path| format!("later-feature 0/DefineShape/Shapes/{path}"));
    assert_eq!(findings(7, &[tag(2, shape)]), expected);
}

#[test]
fn glyphs_may_share_an_outline() {
    let font = new()
        .u16(1)
        .bytes([0, 0])
        .counted("A")
        .u16s(&[3, 8, 8, 8, 10])
        .bytes([0x10, 0])
        .bytes("abc");
    let mut session = session(7, &[tag(48, font)]);
    assert_eq!(label(&mut session, "movie/Tags/0/CodeTable/2"), "“c”");
    assert_eq!(session.document().totals().unparsed_bytes, 0);
}

#[test]
fn odd_images_and_videos_are_named() {
    let image = |bytes: &[u8]| tag(21, new().u16(1).bytes(bytes));
    let jpeg = b"\xFF\xD9\xFF\xD8\xFF\xD8\xFF\xC0\x00\x08\x08\x00\xC8\x01\x40\x00";
    assert_eq!(
        label(&mut session(7, &[image(jpeg)]), "movie/Tags/0"),
        "id 1 · 320 × 200 · JPEG"
    );
    for (tag, finding) in [
        (image(jpeg), "image-quirk 0/DefineBitsJPEG2/ImageData"),
        (image(&jpeg[4..]), "image-quirk 0/DefineBitsJPEG2/ImageData"),
        (image(b"BM"), "unknown-image 0/DefineBitsJPEG2/ImageData"),
        (
            tag(35, new().u16(1).u32(4).bytes("GIF8").bytes(zlib(&[1]))),
            "image-quirk 0/DefineBitsJPEG3",
        ),
        (
            tag(6, new().u16(1).bytes([0xFF, 0xD8, 0xFF, 0xD9])),
            "no-jpeg-tables 0/DefineBits",
        ),
        (
            tag(60, new().u16s(&[1, 0, 9, 9, 0])),
            "unknown-codec 0/DefineVideoStream/CodecID",
        ),
        (
            binary_data(1, movie(5, 0, [])),
            "embedded-movie 0/DefineBinaryData/Data",
        ),
        (tag(997, "C:\\Users"), "unknown-tag 0/Unknown"),
    ] {
        assert_eq!(findings(7, &[tag])[0], finding);
    }
    assert_eq!(
        label(
            &mut session(7, &[tag(997, "\0C:\\Users\0")]),
            "movie/Tags/0"
        ),
        "code 997 · 10 bytes · “C:\\Users”"
    );
}

#[test]
fn pixels_are_a_space_of_their_own_and_their_damage_stays_there() {
    let bitmap =
        |height, stream: &[u8]| tag(36, new().u16(1).u8(5).u16s(&[1, height]).bytes(stream));
    let stream = zlib(b"abcdefgh");
    let field = "0/DefineBitsLossless2/ZlibBitmapData";
    for (tag, finding) in [
        (
            bitmap(2, &stream[..stream.len() - 4]),
            format!("inner-checksum-missing {field}"),
        ),
        (
            bitmap(2, &[&stream[..], &[0]].concat()),
            format!("after-inner-stream {field}"),
        ),
        (
            bitmap(2, &stream[..5]),
            format!("inner-stream-damaged {field}"),
        ),
        (bitmap(1, &stream), format!("left-over {field}/LeftOver")),
        (
            bitmap(u16::MAX, &stream),
            format!("cut-short {field}/Missing"),
        ),
    ] {
        assert_eq!(findings(7, &[tag])[0], finding);
    }

    let mut session = session(7, &[bitmap(2, &stream)]);
    let row = found(
        &mut session,
        &Target::Path("movie/Tags/0/zlibbitmapdata/BitmapPixelData/1".into()),
    );
    assert_eq!(
        (row.space.name.clone(), row.bytes),
        (format!("movie/Tags/{field}"), 4..8)
    );
    assert_eq!(session.bytes(&row.space.name, 4..99), b"efgh");
    assert_eq!(
        session.rows(row.row.unwrap()..99).rows[0].node.path,
        row.node.path
    );
}

#[test]
fn hidden_code_is_found_and_can_be_read() {
    // The jump lands inside the Push, on a Trace and a jump back to the End.
    let push = action(0x96, [0, 0x26, 0x99, 2, 0, 0, 0]);
    let tags = [tag(12, [action(0x99, [4, 0]), push, vec![0]].concat())];
    assert_eq!(
        findings(7, &tags)[0],
        "jump-into-instruction 0/DoAction/Actions/0/BranchOffset"
    );
    let mut inside = session(7, &tags);
    let hidden = |index| Target::Path(format!("movie/Tags/0/Actions/0/HiddenCode/Actions/{index}"));
    assert_eq!(
        [0, 1].map(|index| found(&mut inside, &hidden(index)).node.name),
        ["Trace", "Jump"]
    );
    let back = found(&mut inside, &hidden(1));
    assert_eq!(
        back.link.as_deref(),
        Some("movie/Tags/0/DoAction/Actions/2")
    );

    let tags = [
        tag(253, action(0x8C, "secret\0")),
        tag(12, action(0x99, (-17_i16).to_le_bytes())),
    ];
    assert_eq!(
        findings(7, &tags)[0],
        "jump-out-of-block 1/DoAction/Actions/0/BranchOffset"
    );
    assert_eq!(
        label(
            &mut session(7, &tags),
            "movie/Tags/1/Actions/0/HiddenCode/Actions/0"
        ),
        "“secret”"
    );
}

#[test]
fn a_jump_may_leave_a_try_but_not_a_function() {
    let script = |opener| {
        tag(
            12,
            [opener, action(0x99, [1, 0]), vec![0x06, 0x07]].concat(),
        )
    };
    assert_eq!(
        findings(
            7,
            &[script(action(0x8F, new().u8(0).u16s(&[5, 0, 0]).u8(0)))]
        ),
        [""; 0]
    );
    let function = action(0x9B, new().u8(0).u16s(&[0, 5]));
    assert_eq!(
        findings(7, &[script(function)]),
        ["jump-out-of-block 0/DoAction/Actions/0/Body/0/BranchOffset"]
    );
}

#[test]
fn odd_actions_spoil_nothing_after_them() {
    let script = [
        action(0x96, [77, 2]),
        action(0xEE, [1, 2]),
        vec![0x01],
        action(0x81, [1]),
        action(0x81, [1, 0, 9]),
    ];
    let expected = [
        "too-short 0/DoAction/Actions/3/Unreadable",
        "unknown-push-type 0/DoAction/Actions/0/Values/0",
        "left-over 0/DoAction/Actions/4/LeftOver",
        "unknown-action 0/DoAction/Actions/1",
        "unknown-action 0/DoAction/Actions/2",
    ];
    assert_eq!(findings(7, &[tag(12, script.concat())]), expected);

    let nest = (0..500).fold(Vec::new(), |body, _| {
        [action(0x94, (body.len() as u16).to_le_bytes()), body].concat()
    });
    assert!(findings(7, &[tag(12, nest)])[0].starts_with("too-deep"));
}

#[test]
fn bad_abc_code_spoils_no_other_body() {
    let body = "0/DoABC/ABCData/method_body/0/code";
    for (code, finding) in [
        (
            &[0x10, 2, 0, 0, 0xFF, 0xFF, 0x47][..],
            format!("junk-code {body}/1"),
        ),
        (&[0xFF, 0x47], format!("invalid {body}/0/Unreadable")),
        (&[0x2C, 99], format!("abc-index {body}/0/index")),
        (
            &[0x1B, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F],
            format!("too-short {body}/0/Missing"),
        ),
    ] {
        let tags = [tag(72, abc_with_code(code))];
        assert_eq!(findings(7, &tags), [finding]);
        assert_eq!(
            label(&mut session(7, &tags), "movie/Tags/0/ABCData/method_body/1"),
            "game::Ball/constructor"
        );
    }
}

#[test]
fn an_abc_jump_into_an_instruction_or_out_of_its_method_is_found() {
    let body = "0/DoABC/ABCData/method_body/0/code";
    // The byte that is jumped over makes a `pushbyte` of the `pushstring` after it.
    let tags = [tag(
        72,
        abc_with_code(&[0x10, 1, 0, 0, 0x24, 0x2C, 2, 0x47]),
    )];
    assert_eq!(
        findings(7, &tags),
        [format!("jump-into-instruction {body}/0/offset")]
    );
    assert_eq!(
        label(
            &mut session(7, &tags),
            &format!("movie/Tags/{body}/0/HiddenCode/code/0")
        ),
        "“flash.net”"
    );
    assert_eq!(
        findings(7, &[tag(72, abc_with_code(&[0x10, 9, 0, 0, 0x47]))]),
        [format!("jump-out-of-block {body}/0/offset")]
    );
    assert_eq!(
        findings(7, &[tag(72, abc_with_code(&[0x47, 0x10, 9, 0, 0]))]),
        [""; 0],
        "a dead jump is no finding"
    );
}

#[test]
fn each_case_of_a_switch_is_reported_once() {
    // The default lands inside the switch, on a `returnvoid`, and the only case outside the method.
    let tags = [tag(
        72,
        abc_with_code(&[0x1B, 5, 0, 0, 0, 0x47, 0, 0, 0x47]),
    )];
    let switch = "0/DoABC/ABCData/method_body/0/code/0";
    let mut found = findings(7, &tags);
    found.sort();
    assert_eq!(
        found,
        [
            format!("jump-into-instruction {switch}/default_offset"),
            format!("jump-out-of-block {switch}/case_offsets/0")
        ]
    );
}

#[test]
fn code_that_a_linear_sweep_may_get_wrong_is_noted() {
    let pool = action(0x88, new().u16(1).string("a"));
    let script = [
        pool.clone(),
        pool,
        action(0x96, [8, 0, 8, 1]),
        vec![0, 0x06],
    ];
    let expected = [
        "doubtful-constant 1",
        "doubtful-constant 2/Values/1",
        "after-end-action 3",
    ];
    assert_eq!(
        findings(7, &[tag(12, script.concat())]),
        expected.map(|finding| finding.replace(' ', " 0/DoAction/Actions/"))
    );
    assert_eq!(
        findings(7, &[tag(43, b"\x93\xFA\0")]),
        ["local-text 0/FrameLabel/Name"]
    );
}

#[test]
fn glyphs_start_where_their_offsets_say() {
    let font = new()
        .u16(1)
        .bytes([0, 0])
        .counted("A")
        .u16s(&[1, 7, 9])
        .bytes([0xFF; 3])
        .bytes([0x10, 0])
        .bytes("a");
    assert_eq!(
        label(
            &mut session(7, &[tag(48, font)]),
            "movie/Tags/0/GlyphShapeTable/0"
        ),
        "“a” · 1 record"
    );
}

#[test]
fn tags_after_the_end_can_be_walked() {
    let tags = [tag(0, []), tag(43, "hidden\0")];
    assert_eq!(
        label(&mut session(7, &tags), "movie/AfterEndAsTags/Tags/0"),
        "“hidden”"
    );
}

#[test]
fn old_text_is_in_the_chosen_encoding_and_new_text_in_utf8() {
    let tags = |text: &[u8]| [tag(43, new().string(text))];
    assert_eq!(
        findings(5, &tags(b"\x93\xFA\x96\x7B")),
        ["local-text 0/FrameLabel/Name"]
    );
    let mut old = session(5, &tags(b"\x93\xFA\x96\x7B"));
    assert_eq!(label(&mut old, "movie/Tags/0"), "““ú–{”");
    assert_eq!(
        (old.set_encoding("sjis"), old.set_encoding("utf-16")),
        (Some("Shift_JIS"), None)
    );
    assert_eq!(label(&mut old, "movie/Tags/0"), "“日本”");

    let mut new = session(6, &tags("日本".as_bytes()));
    new.set_encoding("gbk");
    assert_eq!(label(&mut new, "movie/Tags/0"), "“日本”");
}
