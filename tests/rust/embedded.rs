//! Files inside files.

use std::fs;
use std::io::{Cursor, Write};

use packlens_fixtures::{Lzma, binary_data, cws, generate, movie};
use packlens_protocol::{Located, Target};

use crate::support::{assert_tiles, codes, extracted, in_project, pak, read, studied};

/// The path and the bytes of each file inside, at any depth.
fn inside(file: &[u8]) -> Vec<(String, Vec<u8>)> {
    let files = extracted(file).into_iter().filter(|file| file.name.rsplit('/').nth(1) == Some("embedded"));
    files.map(|file| (file.path, file.bytes)).collect()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_wrapped_movie_is_found_once_and_opens() {
    let case = |name| fs::read(in_project("tests/cases/wrapped").join(name)).unwrap();
    for (name, path) in [
        ("dump.bin", "file/Data/1037"),
        ("library.swc", "file/Members/1/Data"),
        ("loader.swf", "movie/Tags/3/DefineBinaryData/Data"),
        ("projector.exe", "file/Movie"),
    ] {
        let mut found = inside(&case(name));
        found.retain(|(_, bytes)| !bytes.starts_with(b"<"));
        assert!(found == [(path.to_owned(), case("the-movie-inside.swf"))], "{name}");

        let mut session = studied(&case(name));
        let located = session.locate(&Target::Path(format!("{path}/movie/FrameCount")), true);
        assert!(matches!(located, Located::Inside { file, rest } if file.path == path && rest == "movie/FrameCount"));
        assert_tiles(session.document(), name);
    }
}

#[test]
fn a_movie_is_found_under_any_key_and_in_any_place() {
    let (plain, noise) = (generate::long_movie(1, 150_000, 700), generate::noise(1, 3000));
    for (inner, key) in [(plain.clone(), 0x5A), (cws(&plain), 0xFF), (Lzma::default().zws(&plain), 0x20), (plain, 0)] {
        let blob = [&noise[..], &inner.iter().map(|byte| byte ^ key).collect::<Vec<_>>(), &noise].concat();
        for (outer, host) in [
            (blob.clone(), "file/Data"),
            (movie(13, 0, binary_data(1, &blob)), "movie/Tags/0/DefineBinaryData/Data"),
            ([movie(13, 0, []), blob.clone()].concat(), "movie/AfterEnd"),
            ([cws(&movie(13, 0, [])), blob.clone()].concat(), "file/AfterCompressedData"),
            (pak(&blob), "unpacked/Data"),
        ] {
            assert!(inside(&outer) == [(format!("{host}/3000"), inner.clone())], "{host} {key}");
        }
    }
}

#[test]
fn chance_signatures_are_no_movies() {
    let mut noise = generate::noise(2, 4_000_000);
    let signatures = [b"FWS\x0A", b"CWS\x0A", b"ZWS\x0D", b"GFX\x08"];
    noise
        .chunks_mut(500)
        .zip(signatures.iter().cycle())
        .skip(1)
        .for_each(|(chunk, signature)| chunk[..4].copy_from_slice(*signature));
    assert_eq!(codes(&mut read(noise)), ["unknown-format"]);
    assert_eq!(codes(&mut read([&b" FWS\x0A"[..], &[0; 5000], b"FWS\x0A", &[2; 5000]].concat())), ["unknown-format"]);
}

#[test]
fn a_zip_may_follow_a_program() {
    let found = inside(&[generate::noise(1, 900), zip(&[("a.txt", b"text")])].concat());
    assert_eq!(found, [("file/Members/0/Data".to_owned(), b"text".to_vec())]);
}

#[test]
fn encryption_is_named() {
    let outer = movie(13, 0, binary_data(1, b"cWS\x0Dsecret bytes"));
    assert!(studied(&outer).document().overview().embedded[0].about.contains("Harman AIR encryption"));
}

#[test]
fn nesting_stops_at_its_limit() {
    let nested = (0..12).fold(movie(13, 0, []), |inner, _| zip(&[("../../x", &inner)]));
    let files = extracted(nested);
    assert_eq!(files.len(), 9);
    assert_eq!(files[1].name, "embedded/1-x-files/embedded/1-x");
}
