//! Edits that cannot be made exactly.

use packlens_fixtures::specimens::action;
use packlens_fixtures::{Lzma, movie, tag, zip};
use packlens_protocol::edit::Edit;

use super::{copy, delete, edited, overwrite, replace, set};

#[track_caller]
fn assert_refused(file: &[u8], edit: Edit, words: &str) {
    let message = copy(file, &[edit])
        .err()
        .expect("it is refused")
        .to_string();
    assert!(message.contains(words), "{message}");
}

fn push(text: &str) -> Vec<u8> {
    action(0x96, [&[0], text.as_bytes(), &[0]].concat())
}

#[test]
fn each_refusal_has_its_reason() {
    let tags = [tag(9, [1, 2, 3]), tag(12, push("a"))].concat();
    let file = Lzma::default().zws(&movie(5, 0, tags));
    let string = "movie/Tags/1/Actions/0/Values/0/String";
    let cases = [
        (set("movie/Nothing", "1"), "no field movie/Nothing"),
        (set("movie/Header/Version", "256"), "it stores 0 to 255"),
        (set("movie/Header/Version", "1.5"), "no whole number"),
        (set("movie/FrameRate", "256"), "out of range"),
        (set("movie/FrameRate", "1e300"), "out of range"),
        (set("movie/FrameSize/Xmax", "1073741824"), "to 1073741823"),
        (set("movie/FrameSize/Nbits", "4"), "Xmax is 11000"),
        (set("movie/FrameSize", "4"), "no value of its own"),
        (set("movie/Tags", "4"), "no value of its own"),
        (set("movie/Header/Signature", "CWS"), "signature"),
        (set("movie/Header/Signature", "FWSX"), "fixed at 3 bytes"),
        (set("movie/Tags/0/BackgroundColor", "#11223344"), "no alpha"),
        (set("file/LzmaProperties/Properties/lc", "1"), "derived"),
        (set("file/CompressedLength", "1"), "container"),
        (set(string, "a\0b"), "zero byte"),
        (set(string, "日本"), "windows-1252"),
        (set(string, &"x".repeat(65_534)), "Length at 0x"),
        (replace(string, b"x"), "no run of bytes"),
        (delete("movie/Tags/2"), "End"),
        (delete("movie/Tags/1/Actions/0"), "only a tag"),
        (delete("movie"), "only a tag"),
        (overwrite("movie", u64::MAX, b"x"), "pass its end"),
    ];
    for (edit, words) in cases {
        assert_refused(&file, edit, words);
    }
}

#[test]
fn a_jump_that_would_be_too_far_is_refused() {
    let file = movie(
        8,
        0,
        tag(12, [action(0x9D, [6, 0]), push("a"), vec![0]].concat()),
    );
    let edit = set(
        "movie/Tags/0/Actions/1/Values/0/String",
        &"x".repeat(40_000),
    );
    assert_refused(&file, edit, "BranchOffset at 0x");
}

#[test]
fn nothing_moves_between_a_script_and_the_code_that_it_hides_in_another_tag() {
    let built = |label: &[u8]| {
        let hidden = tag(253, [6, 0]);
        let between = tag(43, label);
        let distance = -((2 + between.len() + 2 + 5) as i16);
        movie(
            8,
            0,
            [
                hidden,
                between,
                tag(12, action(0x99, distance.to_le_bytes())),
                tag(43, "z\0"),
            ]
            .concat(),
        )
    };
    let file = built(b"a\0");
    assert_refused(&file, set("movie/Tags/1/Name", "longer"), "obfuscated");
    assert_refused(&file, delete("movie/Tags/1"), "obfuscated");
    assert_eq!(edited(&file, set("movie/Tags/1/Name", "b")), built(b"b\0"));
    assert_eq!(
        edited(&file, set("movie/Tags/3/Name", "longer")).len(),
        file.len() + 5
    );
}

#[test]
fn two_edits_of_which_one_would_be_lost_are_refused() {
    let file = movie(9, 0, packlens_fixtures::binary_data(1, movie(9, 0, [])));
    for other in [
        replace("movie/Tags/0/Data", b"x"),
        overwrite("movie", 40, b"x"),
    ] {
        let edits = [set("movie/Tags/0/Data/movie/FrameRate", "1"), other];
        let message = copy(&file, &edits).err().unwrap().to_string();
        assert!(message.contains("edited too"), "{message}");
    }
}

#[test]
fn a_field_of_an_archive_is_refused() {
    let file = zip([("a.txt", b"text")]);
    let path = crate::support::leaves(&mut crate::support::read(&file[..]))
        .swap_remove(1)
        .path;
    assert_refused(&file, set(&path, "1"), "does not write this format");
}
