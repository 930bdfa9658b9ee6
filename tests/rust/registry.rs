//! Every registered format and codec gets these checks, without being listed here.

use std::collections::BTreeSet;
use std::fs;

use packlens_explorer::registry::FORMATS;
use packlens_fixtures::{damage, generate, invariants};
use walkdir::WalkDir;

use crate::amiga::containers;
use crate::support::{in_project, read};

/// The files in each `samples` folder beside a format's code.
pub fn samples() -> Vec<Vec<u8>> {
    files_under("crates", |path| {
        path.parent()
            .is_some_and(|folder| folder.ends_with("samples"))
    })
}

fn files_under(folder: &str, is_wanted: fn(&std::path::Path) -> bool) -> Vec<Vec<u8>> {
    let entries = WalkDir::new(in_project(folder))
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file() && is_wanted(entry.path()));
    files.map(|entry| fs::read(entry.path()).unwrap()).collect()
}

/// Small files of every format.
fn examples() -> Vec<Vec<u8>> {
    let mut files = samples();
    files.extend(files_under("tests/cases", |path| {
        path.extension().is_none_or(|extension| extension != "out")
    }));
    files.extend(containers().into_iter().map(|(_, file)| file));
    let case = |name| fs::read(in_project("tests/cases").join(name)).unwrap();
    for signature in [b"CFX", b"cWS"] {
        files.push([signature, &case("cws_plain.swf")[3..]].concat());
    }
    files
}

#[test]
fn every_format_has_an_example_and_an_id_of_its_own() {
    let found: BTreeSet<_> = examples()
        .into_iter()
        .map(|file| read(file).format())
        .collect();
    let mut declared = BTreeSet::from(["unknown"]);
    for id in FORMATS.iter().flat_map(|probe| (probe.ids)()) {
        assert!(declared.insert(id), "two formats have the id {id}");
    }
    assert_eq!(
        found, declared,
        "a format needs a file in a `samples` folder beside its code"
    );
}

#[test]
fn the_invariants_hold_for_each_example_and_for_damaged_copies() {
    for file in examples() {
        invariants::all(&file);
        for seed in 0..4 {
            invariants::all(&damage(&file, seed));
        }
    }
}

#[test]
fn the_invariants_hold_for_each_sample_cut_at_any_byte() {
    for file in samples() {
        for length in (0..file.len()).step_by(file.len() / 256 + 1) {
            invariants::parsers(&file[..length]);
        }
    }
}

#[test]
fn the_invariants_hold_for_every_codec_on_noise() {
    for seed in 0..300 {
        let mut data = generate::noise(seed, 2 + seed as usize);
        // An LZMA stream starts with a zero, and noise alone would rarely get past that.
        if let Some(first) = data.get_mut(2).filter(|_| seed % 2 == 0) {
            *first = 0;
        }
        invariants::codecs(&data);
    }
}
