//! Real files, against the answers of liblzma, zlib and the `swf` crate.

use std::fs;

use sha2::{Digest, Sha256};

use packlens_protocol::Severity;

use crate::support::{Line, assert_tiles, codes, corpus, read};

/// Those that the `swf` crate reads in full, yet have bytes that no field accounts for.
const FLAWED: [&str; 8] = [
    // A second End tag in a sprite.
    "avm1--array_sort_random.swf",
    "avm1--as2_oop.swf",
    "avm1--as2_super_and_this_v8.swf",
    "avm1--coerce_to_primitive_resolve.swf",
    // A font with a layout that its flags deny.
    "avm1--edittext_html_roundtrip.swf",
    // Two bytes after a font's kerning.
    "avm1--edittext_scroll.swf",
    // A font with a layout that its flags deny.
    "avm1--nested_textfields_in_buttons.swf",
    // A pixel in a bitmap of no size.
    "avm2--bitmapdata_zero_size.swf",
];

/// Edges, depths, glyphs, actions and opcodes, as the table defines them.
fn totals(lines: &[Line]) -> [i64; 5] {
    let mut totals = [0; 5];
    for Line { path, integer, .. } in lines {
        let name = path.rsplit('/').next().unwrap();
        let value = integer.unwrap_or(0);
        match name
            .trim_start_matches("Control")
            .trim_start_matches("Anchor")
        {
            "DeltaX" | "DeltaY" if path.contains("/DefineShape") => totals[0] += value.abs(),
            "Depth" if path.contains("/PlaceObject") => totals[1] += value,
            "GlyphIndex" => totals[2] += value,
            "ActionCode" if path.contains("/DoAction/") || path.contains("/DoInitAction/") => {
                totals[3] += i64::from(value != 0);
            }
            "opcode" => totals[4] += 1,
            _ => {}
        }
    }
    totals
}

#[test]
fn every_movie_has_its_hash_and_its_totals_and_tiles() {
    let Some(corpus) = corpus() else { return };
    let table = fs::read_to_string(corpus.join("swf.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert!(rows.len() > 1000);
    let mut flawed = Vec::new();
    for row in rows {
        let name = row[0];
        let sha256 = row[3];
        let mut document = read(fs::read(corpus.join("swf").join(name)).unwrap());
        assert_eq!(
            hex::encode(Sha256::digest(document.unpacked().unwrap())),
            sha256,
            "{name}"
        );
        let ours = totals(&assert_tiles(&mut document, name));
        for (ours, theirs) in ours
            .iter()
            .zip(&row[4..])
            .filter(|(_, theirs)| **theirs != "-")
        {
            assert_eq!(ours.to_string(), *theirs, "{name}");
        }
        assert!(
            !codes(&mut document)
                .iter()
                .any(|code| code.starts_with("jump-")),
            "{name} has no odd jump that can run"
        );
        // Without its signature, a movie is nothing that Packlens knows, and holds no Amiga stream.
        let has_inner = codes(&mut document)
            .iter()
            .any(|code| code == "embedded-movie");
        let expected = &["unknown-format", "movie-inside"][..1 + usize::from(has_inner)];
        let mut findings = read(&document.unpacked().unwrap()[4..]).findings();
        findings.retain(|finding| {
            !finding
                .places
                .iter()
                .all(|place| place.message.contains("data: zlib"))
        });
        let found: Vec<_> = findings.iter().map(|finding| &*finding.code).collect();
        assert_eq!(found, expected, "{name}");
        let has_error = document
            .findings()
            .iter()
            .any(|finding| finding.severity == Severity::Error);
        if !row.contains(&"-") && (has_error || document.totals().unparsed_bytes > 0) {
            flawed.push(name);
        }
    }
    assert_eq!(flawed, FLAWED);
}

#[test]
fn every_scaleform_file_is_read_in_full() {
    let Some(corpus) = corpus() else { return };
    for entry in fs::read_dir(corpus.join("gfx")).unwrap() {
        let path = entry.unwrap().path();
        let mut document = read(fs::read(&path).unwrap());
        assert_eq!(
            document
                .export(&packlens_protocol::contents::Export::Unpacked)
                .unwrap()
                .name,
            "decompressed.gfx"
        );
        assert_tiles(&mut document, &path.display().to_string());
        assert_eq!(
            (codes(&mut document), document.totals().unparsed_bytes),
            (vec![], 0),
            "{}",
            path.display()
        );
    }
}
