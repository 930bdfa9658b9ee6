//! Real files, against the answers of liblzma and zlib.

use std::fs;

use sha2::{Digest, Sha256};

use crate::support::{assert_tiles, corpus, read};

#[test]
fn every_movie_decompresses_to_its_hash_and_tiles() {
    let Some(corpus) = corpus() else { return };
    let table = fs::read_to_string(corpus.join("swf.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 1000);
    for row in rows {
        let (name, sha256) = (row[0], row[3]);
        let mut document = read(fs::read(corpus.join("swf").join(name)).unwrap());
        assert_eq!(hex::encode(Sha256::digest(document.unpacked().unwrap().0)), sha256, "{name}");
        assert_tiles(&mut document, name);
    }
}

#[test]
fn every_scaleform_file_tiles() {
    let Some(corpus) = corpus() else { return };
    for entry in fs::read_dir(corpus.join("gfx")).unwrap() {
        let path = entry.unwrap().path();
        let mut document = read(fs::read(&path).unwrap());
        assert_eq!(document.unpacked().map(|(_, extension)| extension), Some("gfx"));
        assert_tiles(&mut document, &path.display().to_string());
    }
}
