//! The container of an edited file.

use std::fs;
use std::io::Read;
use std::ops::ControlFlow;

use packlens_explorer::{Goal, Value};
use packlens_fixtures::{Lzma, binary_data, cws, movie, tag};

use super::{copy, edited, oracle, overwrite, replace, set};
use crate::support::{codes, corpus, gzip, pak, read, sample, seven_zip, xz};

fn labelled(label: &str) -> Vec<u8> {
    movie(13, 0, tag(43, format!("{label}\0")))
}

/// The movie in a CWS file, by flate2.
fn inflated(file: &[u8]) -> Vec<u8> {
    assert!(file.starts_with(b"CWS"));
    let mut movie = [b"FWS", &file[3..8]].concat();
    flate2::read::ZlibDecoder::new(&file[8..])
        .read_to_end(&mut movie)
        .unwrap();
    movie
}

#[test]
fn a_movie_keeps_its_container_and_the_bytes_after_it() {
    let edit = || set("movie/Tags/0/Name", "longer");
    let saved = edited(&[cws(&labelled("a")), b"tail".to_vec()].concat(), edit());
    assert!(inflated(&saved) == labelled("longer") && saved.ends_with(b"tail"));

    let lzma = Lzma {
        properties: 0x5A,
        ..Lzma::default()
    };
    let saved = edited(&lzma.zws(&labelled("a")), edit());
    assert_eq!((&saved[..3], saved[12]), (&b"ZWS"[..], 0x5A));
    let stream = [&saved[12..17], &[0xFF; 8], &saved[17..]].concat();
    let stream = [&stream[..1], &4096_u32.to_le_bytes(), &stream[5..]].concat();
    assert_eq!(xz("--decompress", &stream), labelled("longer")[8..]);
}

#[test]
fn a_movie_inside_a_movie_is_written_back() {
    let file = movie(13, 0, binary_data(1, cws(&labelled("a"))));
    let saved = edited(&file, set("movie/Tags/0/Data/movie/Tags/0/Name", "longer"));
    let buffer = swf::decompress_swf(&saved[..]).unwrap();
    let [swf::Tag::DefineBinaryData(inner)] = &swf::parse_swf(&buffer).unwrap().tags[..] else {
        panic!("it has one tag");
    };
    assert_eq!(inflated(inner.data), labelled("longer"));
}

#[test]
fn what_cannot_be_packed_comes_by_itself_with_the_reason() {
    let copy = copy(
        &gzip(6, &labelled("a")),
        &[set("unpacked/Data/movie/Tags/0/Name", "b")],
    )
    .unwrap();
    assert_eq!(copy.bytes, labelled("b"));
    assert!(copy.data_only.unwrap().contains("gzip"));
}

#[test]
fn a_pak_gets_its_checksum_and_the_remark_on_unpacking_in_place() {
    let text = packlens_fixtures::generate::text(1, 2000);
    let longer = edited(&pak(&text[..900]), replace("unpacked/Data", &text));
    let edits = [
        overwrite("unpacked", 1, b"X"),
        overwrite("unpacked", 2, b"Y"),
    ];
    let copy = copy(&longer, &edits).unwrap();
    assert_eq!(copy.bytes, pak(&[&text[..1], b"XY", &text[3..]].concat()));
    assert!(copy.report.remarks[0].contains("in place"));
}

#[test]
fn each_real_bytekiller_file_keeps_its_layout() {
    let Some(corpus) = corpus() else { return };
    let mut kept = 0;
    for entry in fs::read_dir(corpus.join("bytekiller")).unwrap() {
        let file = fs::read(entry.unwrap().path()).unwrap();
        let original = read(&file[..]);
        let Some(data) = original.unpacked() else {
            continue;
        };
        let data = [&data[..data.len().min(3000)], b"more"].concat();
        let copy = copy(&file, &[replace("unpacked/Data", &data)]).unwrap();
        assert_eq!(copy.data_only, None, "{}", original.format());
        let mut saved = read(copy.bytes);
        assert_eq!(
            (saved.format(), saved.unpacked()),
            (original.format(), Some(&data[..]))
        );
        assert_eq!(codes(&mut saved), [""; 0]);
        kept += 1;
    }
    assert!(kept >= 10);
}

#[test]
fn a_name_in_a_module_is_filled_up_with_zeros() {
    let file = sample("amiga/src/protracker", "mod.tone");
    let path = crate::support::leaves(&mut read(&file[..]))
        .swap_remove(0)
        .path;
    assert_eq!(
        edited(&file, set(&path, "x")),
        [b"x", &[0; 19][..], &file[20..]].concat()
    );
}

#[test]
fn a_longer_url_in_a_real_movie_is_accepted_by_the_swf_crate_and_by_7_zip() {
    const URL: &str = "https://example.org/a/much/longer/address/than/the/one/that/was/there/before/so/that/a/length/of/one/byte/no/longer/holds/it.html";
    let Some(corpus) = corpus() else { return };
    let mut edits = [0, 0];
    let mut files: Vec<_> = fs::read_dir(corpus.join("swf"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    for name in files {
        let file = fs::read(&name).unwrap();
        if !file.starts_with(b"CWS") {
            continue;
        }
        let mut document = packlens_explorer::Document::from_bytes(file.clone());
        let mut found = None;
        _ = document
            .reach(Goal::Parsed)
            .leaves("movie", |path, _, leaf| match leaf.value {
                Value::Text(text)
                    if text.bytes.starts_with(b"http") && !text.bytes.contains(&b' ') =>
                {
                    found = Some((path.to_owned(), text.decode().into_owned()));
                    ControlFlow::Break(())
                }
                _ => ControlFlow::Continue(()),
            });
        let Some((path, old)) = found else { continue };
        let count = &mut edits[usize::from(path.contains("/ABCData/"))];
        if *count == 10 {
            continue;
        }
        let saved = edited(&file, set(&path, URL));
        let Some(differences) =
            oracle::differences(document.unpacked().unwrap(), &inflated(&saved))
        else {
            continue;
        };
        assert_eq!(differences, [(old, URL.to_owned())], "{}", name.display());
        if let Some(output) = seven_zip("x -so -tswfc", &saved) {
            assert!(output.status.success() && output.stdout == inflated(&saved));
        }
        *count += 1;
    }
    assert_eq!(edits, [10, 10]);
}
