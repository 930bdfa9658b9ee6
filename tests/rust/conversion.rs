//! What Packlens writes, as xz and 7-Zip read it.

use std::fs;

use packlens_explorer::{Converted, Refusal};
use packlens_fixtures::{Lzma, cases, cws, generate, movie};
use packlens_protocol::Target;

use crate::support::{
    analyzed, assert_tiles, codes, convert, found, in_project, read, seven_zip, xz,
};

fn usual(file: &[u8], format: &str) -> Result<Converted, Refusal> {
    convert(file, format, &[])
}

#[test]
fn others_read_what_is_written() {
    let plain = generate::long_movie(1, 200_000, 700);
    for lzma in [[3, 0, 2], [0, 0, 0], [1, 3, 1], [8, 4, 4]] {
        let zws = convert(
            &cws(&plain),
            "zws",
            &[("lc", lzma[0]), ("lp", lzma[1]), ("pb", lzma[2])],
        )
        .unwrap()
        .bytes;
        assert_eq!(zws[12], lzma[0] + 9 * lzma[1] + 45 * lzma[2]);
        assert!(
            read(zws.clone())
                .stream_description()
                .unwrap()
                .ends_with("with an end marker")
        );
        assert!(
            seven_zip("e -so -tswfc", &zws)
                .is_none_or(|output| output.stdout == plain && output.status.success())
        );

        let Converted { bytes, outcome } = usual(&zws, "lzma").unwrap();
        assert!(bytes[13..] == zws[17..]);
        let is_for_xz = !outcome
            .remarks
            .iter()
            .any(|remark| remark.contains("xz refuses"));
        assert_eq!(
            (is_for_xz, xz("--decompress", &bytes) == plain[8..]),
            (lzma[0] < 8, lzma[0] < 8)
        );
    }
    let zlib = usual(&Lzma::default().zws(&plain), "cws").unwrap().bytes;
    assert!(
        seven_zip("e -so -tswfc", &zlib)
            .is_none_or(|output| output.stdout == plain && output.status.success())
    );
    assert!(xz("--decompress", &usual(&plain, "lzma").unwrap().bytes) == plain);
}

#[test]
fn every_case_converts_there_and_back() {
    for case in cases::all().into_iter().filter(|case| {
        case.file
            .extension()
            .is_some_and(|extension| extension == "swf")
    }) {
        let name = case.file.display();
        let file = fs::read(&case.file).unwrap();
        let there = |format| usual(&file, format).ok().map(|converted| converted.bytes);
        for format in ["fws", "cws", "zws"] {
            let back = there(format).map(|there| usual(&there, "fws").unwrap().bytes);
            assert!(case.accepts(back.as_deref()), "{name} as {format:?}");
        }
        if let Some(movie) = there("fws").filter(|_| file.starts_with(b"ZWS") && file[12] != 224) {
            assert!(
                xz("--decompress", &there("lzma").unwrap()) == movie[8..],
                "{name}"
            );
        }
    }
}

#[test]
fn the_user_hears_of_an_old_version_and_of_what_is_left_out() {
    let Converted { bytes, outcome } =
        usual(&[cws(&movie(9, 0, [])), vec![7; 3]].concat(), "zws").unwrap();
    assert_eq!(&bytes[..4], b"ZWS\x09");
    assert!(
        outcome.remarks[0].contains("expect 13") && outcome.remarks[1].contains("3 bytes after"),
        "{outcome:?}"
    );

    let mut misdeclared = cws(&movie(13, 0, []));
    misdeclared[4] += 1;
    assert!(
        usual(&misdeclared, "zws").unwrap().outcome.remarks[0].contains("FileLength stays wrong")
    );
    assert!(matches!(
        usual(b"ZWS\x0D\x40\0\0\0\x09", "lzma"),
        Err(Refusal::NothingToConvert(_))
    ));

    let scaleform = [b"GFX", &movie(9, 0, [])[3..]].concat();
    assert!(usual(&scaleform, "cws").unwrap().bytes.starts_with(b"CFX"));
    assert!(matches!(
        usual(&scaleform, "zws"),
        Err(Refusal::Impossible(_))
    ));
    assert!(matches!(
        convert(&scaleform, "lzma", &[("lc", 9)]),
        Err(Refusal::Impossible(_))
    ));
}

#[test]
fn lzma_files_open_and_nothing_else_is_taken_for_one() {
    let text = generate::text(1, 50_000);
    for (options, data) in [
        ("--compress", &text[..]),
        ("--compress", b""),
        ("--lzma1=lc=0,lp=2,pb=0,dict=5000", &text),
        ("--lzma1=lc=1", b"a"),
    ] {
        let mut document = read(xz(options, data));
        assert!(
            (document.format(), document.unpacked()) == ("lzma", Some(data)),
            "{options}"
        );
        assert_tiles(&mut document, options);
    }
    let mut file = xz("--compress", &text);
    assert_eq!(codes(&mut read(&file[..2000])), ["stream-cut"]);
    file[5..13].copy_from_slice(&60_000_u64.to_le_bytes());
    assert_eq!(codes(&mut read(file)), ["unpacked-size"]);

    for seed in 0..2000 {
        let mut other = generate::noise(seed, 300);
        other[8..14].fill(0);
        other[14 + seed as usize % 2 * 286..].fill(0);
        assert_ne!(read(other).format(), "lzma", "{seed}");
    }
}

/// xz before 5.2.6 refuses a file that has both, and later ones take it, so the header is checked
/// by itself.
#[test]
fn a_lzma_file_has_a_size_or_an_end_marker_and_never_both() {
    let case = |name| fs::read(in_project("tests/cases").join(name)).unwrap();
    for (file, size) in [
        (case("zws_marker.swf"), u64::MAX),
        (case("zws_no_marker.swf"), 8053 - 8),
        (case("zws_cut.swf"), u64::MAX),
        (generate::text(1, 3000), u64::MAX),
    ] {
        let written = usual(&file, "lzma").unwrap().bytes;
        assert_eq!(written[5..13], size.to_le_bytes());
        let has_marker = read(written)
            .stream_description()
            .unwrap()
            .ends_with("with an end marker");
        assert_eq!(has_marker, size == u64::MAX);
    }
}

#[test]
fn the_output_of_a_lzma_file_is_not_said_to_be_another_codecs() {
    let mut session = analyzed(&xz("--compress", b"some text"));
    assert!(
        !found(&mut session, &Target::Path("unpacked".into()))
            .about
            .contains("Bytekiller")
    );
}

#[test]
fn a_movie_that_may_be_damaged_is_not_called_checked() {
    for name in [
        "cws_bad_adler.swf",
        "cws_no_adler.swf",
        "faults/movies/checksum_wrong.swf",
    ] {
        let file = fs::read(in_project("tests/cases").join(name)).unwrap();
        for format in ["fws", "cws", "zws"] {
            let outcome = usual(&file, format).unwrap().outcome;
            assert!(
                outcome
                    .remarks
                    .iter()
                    .any(|remark| remark.contains("may be damaged")),
                "{name}: {outcome:?}"
            );
            assert!(!outcome.to_string().contains("checked"), "{name}");
        }
    }
}
