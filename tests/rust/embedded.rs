//! Files inside files.

use std::fs;
use std::io::{Cursor, Write};

use packlens_explorer::ExtractionScope;
use packlens_fixtures::{Lzma, binary_data, cws, generate, movie};
use packlens_protocol::{Located, Target};

use crate::packers::xpk_with_an_unknown_method;
use crate::support::{
    analyzed, assert_tiles, codes, extracted, extracted_in, found, in_project, pak, read,
};

/// The path and the bytes of each file inside, at any depth.
fn inside(file: &[u8]) -> Vec<(String, Vec<u8>)> {
    let files = extracted(file)
        .into_iter()
        .filter(|file| file.name.rsplit('/').nth(1) == Some("embedded"));
    files.map(|file| (file.path, file.bytes)).collect()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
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
        assert!(
            found == [(path.to_owned(), case("the-movie-inside.swf"))],
            "{name}"
        );

        let mut session = analyzed(&case(name));
        let located = session.locate(&Target::Path(format!("{path}/movie/FrameCount")), true);
        assert!(
            matches!(located, Located::Inside { file, rest } if file.path == path && rest == "movie/FrameCount")
        );
        assert_tiles(session.document(), name);
    }
}

#[test]
fn a_movie_is_found_under_any_key_and_in_any_place() {
    let plain = generate::long_movie(1, 150_000, 700);
    let noise = generate::noise(1, 3000);
    for (inner, key) in [
        (plain.clone(), 0x5A),
        (cws(&plain), 0xFF),
        (Lzma::default().zws(&plain), 0x20),
        (plain, 0),
    ] {
        let blob = [
            &noise[..],
            &inner.iter().map(|byte| byte ^ key).collect::<Vec<_>>(),
            &noise,
        ]
        .concat();
        for (outer, host) in [
            (blob.clone(), "file/Data"),
            (
                movie(13, 0, binary_data(1, &blob)),
                "movie/Tags/0/DefineBinaryData/Data",
            ),
            ([movie(13, 0, []), blob.clone()].concat(), "movie/AfterEnd"),
            (
                [cws(&movie(13, 0, [])), blob.clone()].concat(),
                "file/AfterCompressedData",
            ),
            (pak(&blob), "unpacked/Data"),
        ] {
            assert!(
                inside(&outer) == [(format!("{host}/3000"), inner.clone())],
                "{host} {key}"
            );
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
    assert_eq!(
        codes(&mut read(
            [&b" FWS\x0A"[..], &[0; 5000], b"FWS\x0A", &[2; 5000]].concat()
        )),
        ["unknown-format"]
    );
}

#[test]
fn a_zip_may_follow_a_program() {
    let found = inside(&[generate::noise(1, 900), zip(&[("a.txt", b"text")])].concat());
    assert_eq!(
        found,
        [("file/Members/0/Data".to_owned(), b"text".to_vec())]
    );
}

#[test]
fn encryption_is_named() {
    let outer = movie(13, 0, binary_data(1, b"cWS\x0Dsecret bytes"));
    assert!(
        analyzed(&outer).document().overview().embedded[0]
            .about
            .contains("Harman AIR encryption")
    );
}

#[test]
fn nesting_stops_at_its_limit() {
    let nested = (0..12).fold(movie(13, 0, []), |inner, _| zip(&[("../../x", &inner)]));
    let files = extracted(nested);
    assert_eq!(files.len(), 9);
    assert_eq!(files[1].name, "embedded/1-x-files/embedded/1-x");
}

/// These files were of an unknown format in an earlier release, whose links into them must still
/// open.
#[test]
fn a_link_from_before_a_format_was_known_still_opens() {
    let case = |name| fs::read(in_project("tests/cases/faults/wrappers").join(name)).unwrap();
    for (name, offset) in [
        ("projector_linux", 3012),
        ("projector_signed.exe", 3002),
        ("library.swz", 51),
    ] {
        let mut session = analyzed(&case(name));
        let located = session.locate(
            &Target::Path(format!("file/Data/{offset}/movie/FrameCount")),
            true,
        );
        assert!(
            matches!(located, Located::Inside { file, rest } if file.path == "file/Movie" && rest == "movie/FrameCount")
        );
        assert_eq!(
            found(&mut session, &Target::Path("file/Data".into()))
                .node
                .path,
            "file"
        );
    }

    let path = "movie/Tags/0/DefineBinaryData/Data/3012/movie/FrameCount";
    let mut outer = read(movie(13, 0, binary_data(1, case("projector_linux"))));
    let (mut projector, _, rest) = outer.open_embedded(path).unwrap();
    let (inner, _, rest) = projector.open_embedded(&rest).unwrap();
    assert_eq!((inner.format(), &*rest), ("cws", "movie/FrameCount"));
}

#[test]
fn zips_from_a_library_open_whole() {
    let text = generate::text(1, 5000);
    for is_zip64 in [false, true] {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options = zip::write::SimpleFileOptions::default().large_file(is_zip64);
        zip.add_directory("folder", options).unwrap();
        zip.start_file("folder/é.txt", options).unwrap();
        zip.write_all(&text).unwrap();
        let files = extracted(zip.finish().unwrap().into_inner());
        assert!(
            matches!(&files[..], [file] if file.name == "embedded/1-folder-é.txt" && file.bytes == text)
        );
    }
}

#[test]
fn unpacking_all_takes_every_stream_and_names_what_it_cannot() {
    let unpack_all = |file: Vec<u8>| extracted_in(ExtractionScope::UnpackedData, file);
    let hunks = unpack_all(
        fs::read(in_project(
            "tests/cases/faults/amiga/three_packed_hunks.exe",
        ))
        .unwrap(),
    );
    let names: Vec<_> = hunks.iter().map(|file| &file.name).collect();
    assert_eq!(names, ["", "-files/128-data.bin", "-files/280-data.bin"]);

    let text = generate::text(1, 3000);
    let unknown = xpk_with_an_unknown_method();
    let dump = unpack_all([&generate::noise(1, 100)[..], &pak(&text), &unknown, &[1; 9]].concat());
    assert!(dump[0].remarks[0].contains("STPK") && dump[1].bytes == text);
}
