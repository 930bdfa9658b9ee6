//! What Packlens writes, as xz and 7-Zip read it.

use std::fs;

use packlens_explorer::{Converted, Refusal};
use packlens_fixtures::{Lzma, cases, cws, generate, movie};
use packlens_protocol::conversion::{Format, Recipe};

use crate::support::{assert_tiles, codes, convert, read, seven_zip, xz};

fn usual(file: &[u8], format: Format) -> Result<Converted, Refusal> {
    convert(file, Recipe { format, lzma: Recipe::USUAL_LZMA })
}

#[test]
fn others_read_what_is_written() {
    let plain = generate::long_movie(1, 200_000, 700);
    for lzma in [[3, 0, 2], [0, 0, 0], [1, 3, 1], [8, 4, 4]] {
        let zws = convert(&cws(&plain), Recipe { format: Format::Zws, lzma }).unwrap().bytes;
        assert_eq!(zws[12], lzma[0] + 9 * lzma[1] + 45 * lzma[2]);
        assert!(read(zws.clone()).stream_description().unwrap().ends_with("with an end marker"));
        assert!(seven_zip("e -so -tswfc", &zws).is_none_or(|output| output.stdout == plain && output.status.success()));

        let Converted { bytes, outcome } = usual(&zws, Format::Lzma).unwrap();
        assert!(bytes[13..] == zws[17..]);
        let is_for_xz = !outcome.remarks.iter().any(|remark| remark.contains("xz refuses"));
        assert_eq!((is_for_xz, xz("--decompress", &bytes) == plain[8..]), (lzma[0] < 8, lzma[0] < 8));
    }
    let zlib = usual(&Lzma::default().zws(&plain), Format::Cws).unwrap().bytes;
    assert!(seven_zip("e -so -tswfc", &zlib).is_none_or(|output| output.stdout == plain && output.status.success()));
    assert!(xz("--decompress", &usual(&plain, Format::Lzma).unwrap().bytes) == plain);
}

#[test]
fn every_case_converts_there_and_back() {
    for case in
        cases::all().into_iter().filter(|case| case.file.extension().is_some_and(|extension| extension == "swf"))
    {
        let (name, file) = (case.file.display(), fs::read(&case.file).unwrap());
        let there = |format| usual(&file, format).ok().map(|converted| converted.bytes);
        for format in [Format::Fws, Format::Cws, Format::Zws] {
            let back = there(format).map(|there| usual(&there, Format::Fws).unwrap().bytes);
            assert!(case.accepts(back.as_deref()), "{name} as {format:?}");
        }
        if let Some(movie) = there(Format::Fws).filter(|_| file.starts_with(b"ZWS") && file[12] != 224) {
            assert!(xz("--decompress", &there(Format::Lzma).unwrap()) == movie[8..], "{name}");
        }
    }
}

#[test]
fn the_user_hears_of_an_old_version_and_of_what_is_left_out() {
    let Converted { bytes, outcome } = usual(&[cws(&movie(9, 0, [])), vec![7; 3]].concat(), Format::Zws).unwrap();
    assert_eq!(&bytes[..4], b"ZWS\x09");
    assert!(outcome.remarks[0].contains("expect 13") && outcome.remarks[1].contains("3 bytes after"), "{outcome:?}");

    let mut misdeclared = cws(&movie(13, 0, []));
    misdeclared[4] += 1;
    assert!(usual(&misdeclared, Format::Zws).unwrap().outcome.remarks[0].contains("FileLength stays wrong"));
    assert!(matches!(usual(b"ZWS\x0D\x40\0\0\0\x09", Format::Lzma), Err(Refusal::NoMovie)));

    let scaleform = [b"GFX", &movie(9, 0, [])[3..]].concat();
    assert!(usual(&scaleform, Format::Cws).unwrap().bytes.starts_with(b"CFX"));
    assert!(matches!(usual(&scaleform, Format::Zws), Err(Refusal::Scaleform)));
    assert!(matches!(convert(&scaleform, Recipe { format: Format::Lzma, lzma: [9, 0, 0] }), Err(Refusal::Properties)));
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
        assert!((document.format(), document.unpacked()) == ("lzma", Some((data, "bin"))), "{options}");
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
