//! Files that carry others: projectors, signed libraries and zips.

use std::io::Write;

use ::zip::ZipWriter;
use ::zip::write::SimpleFileOptions;
use packlens_fixtures::{generate, movie, tag, zip};

use crate::support::{READERS, assert_each_reports, case, contents, folder_with, run};

#[test]
fn each_wrapper_is_known_and_gives_its_movie() {
    for (name, format, offset) in [
        ("projector_linux", "projector", 3012),
        ("projector_signed.exe", "projector", 3002),
        ("library.swz", "swz", 51),
    ] {
        let file = case(&format!("faults/wrappers/{name}"));
        let folder = folder_with(&[("in", &file)]);
        let check = run(&folder, "check in --json");
        assert_eq!(
            (check.status, check.lines()[0]["format"].as_str()),
            (0, Some(format)),
            "{name}"
        );
        assert_eq!(run(&folder, "extract in -o out").status, 0);
        assert_eq!(
            contents(&folder, "out/embedded/1-movie.swf").unwrap(),
            file[offset..offset + 688],
            "{name}"
        );
    }
}

#[test]
fn members_of_the_same_name_are_both_extracted() {
    let folder = folder_with(&[("in", &case("faults/wrappers/same_name.zip"))]);
    assert_eq!(run(&folder, "extract in -o out").status, 0);
    let [first, second] =
        [1, 2].map(|number| contents(&folder, &format!("out/embedded/{number}-game.swf")).unwrap());
    assert!(first.len() == 511 && second.len() == 511 && first != second);
}

#[test]
fn a_damaged_member_is_reported_as_it_is_outside_a_zip() {
    let file = case("faults/wrappers/member_cut.zip");
    assert_each_reports(
        &file,
        &READERS,
        "error [stream-cut] at file/Members/1/Data/file/",
    );
    assert_each_reports(&file, &["scan in"], "(error)");
}

#[test]
fn a_stored_member_is_held_against_its_checksum() {
    let mut file = zip([("a.txt", "some text")]);
    file[36] ^= 1;
    assert_each_reports(
        &file,
        &[&READERS[..], &["check in"]].concat(),
        "[member-damaged]",
    );
}

#[test]
fn folders_do_not_count_towards_the_limit_on_members() {
    let whole = movie(9, 0, tag(9, [1, 2, 3]));
    let members = (0..6000).flat_map(|number| {
        let size = if number == 5999 {
            whole.len() - 4
        } else {
            whole.len()
        };
        [
            (format!("{number}/"), &whole[..0]),
            (format!("{number}/a.swf"), &whole[..size]),
        ]
    });
    assert_each_reports(
        &zip(members),
        &["check in"],
        "[cut-short] at file/Members/5999/Data/",
    );
}

#[test]
fn unpack_says_that_there_are_more_packed_hunks() {
    let folder = folder_with(&[("in", &case("faults/amiga/three_packed_hunks.exe"))]);
    assert!(
        run(&folder, "unpack in -o out")
            .stderr
            .contains("there is more inside it")
    );
}

#[test]
fn a_zip_that_is_cut_gives_its_members_up_to_the_cut() {
    let texts = [generate::text(1, 9000), generate::text(2, 9000)];
    let mut streamed = ZipWriter::new_stream(Vec::new());
    for (name, text) in ["a.txt", "b.txt"].into_iter().zip(&texts) {
        streamed
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        streamed.write_all(text).unwrap();
    }
    let streamed = streamed.finish().unwrap().into_inner();
    for whole in [zip([("a.txt", &texts[0]), ("b.txt", &texts[1])]), streamed] {
        let folder = folder_with(&[("in", &whole[..whole.len() * 3 / 4])]);
        let extract = run(&folder, "extract in -o out");
        assert!(extract.status == 1 && extract.stderr.contains("[zip-directory]"));
        assert!(
            extract
                .stderr
                .contains("[member-damaged] at file/Members/1/Data")
        );
        assert!(contents(&folder, "out/embedded/1-a.txt").unwrap() == texts[0]);
        let start = contents(&folder, "out/embedded/2-b.txt").unwrap();
        assert!(start.len() > 2000 && texts[1].starts_with(&start));
    }
}

#[test]
fn the_headers_of_a_zip_are_fields() {
    let folder = folder_with(&[("in", &zip([("a.txt", "some text")]))]);
    let value =
        |path| run(&folder, &format!("fields in file/{path} --json")).lines()[0]["value"].clone();
    assert_eq!(value("Members/0/LocalHeader/UncompressedSize"), 9);
    assert_eq!(value("CentralDirectory/Entries/0/Name"), "a.txt");
    assert_eq!(value("CentralDirectory/End/DirectoryOffset"), 30 + 5 + 9);
}

#[test]
fn the_earlier_streams_of_a_bank_are_extracted_too() {
    let texts = [1, 2, 3].map(|seed| generate::text(seed, 600));
    let mut bank = Vec::new();
    for text in &texts {
        let folder = folder_with(&[("in", text)]);
        let packed = run(&folder, "pack in --as pak -o -").stdout;
        bank.extend(&packed[4..]);
    }
    let folder = folder_with(&[("in", &bank)]);
    assert!(
        run(&folder, "unpack in -o one")
            .stderr
            .contains("there is more inside it")
    );
    assert_eq!(run(&folder, "extract in -o out").status, 0);
    for (inside, text) in [
        "embedded/1-data.bin-files/",
        "embedded/2-data.bin-files/",
        "",
    ]
    .iter()
    .zip(texts)
    {
        assert_eq!(
            contents(&folder, &format!("out/{inside}data/decompressed.bin")),
            Some(text)
        );
    }
}
