//! Bytekiller's containers, hunk files, and packed data inside other files.

use std::fs;
use std::ops::ControlFlow;

use packlens_amiga::bytekiller::pack;
use packlens_fixtures::generate;

use crate::support::{assert_tiles, codes, in_project, read, rows};

pub fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().copied().flat_map(u32::to_be_bytes).collect()
}

/// Some text, and the stream and checksum that it packs to.
fn packed_text() -> (Vec<u8>, Vec<u8>, u32) {
    let text = generate::text(1, 3000);
    let file = pack(&text).bytes;
    let (stream, trailer) = file[4..].split_at(file.len() - 12);
    (
        text,
        stream.to_vec(),
        u32::from_be_bytes(trailer[..4].try_into().unwrap()),
    )
}

/// That text in several containers, each with the name of its format.
pub fn containers() -> Vec<(&'static str, Vec<u8>)> {
    let (text, stream, checksum) = packed_text();
    let length = stream.len() as u32;
    let size = text.len() as u32;
    let magic = |text: &[u8; 4]| u32::from_be_bytes(*text);
    let file = |head: &[u32], tail: &[u32]| [longs(head), stream.clone(), longs(tail)].concat();
    let swapped = file(&[size, length + 8], &[])
        .chunks(4)
        .flat_map(|long| long.iter().rev())
        .copied()
        .collect();
    let classic = file(&[length, size, checksum], &[]);
    let body = [vec![0x4E; 232], classic.clone()].concat();
    let body_longs = body.len() as u32 / 4;
    vec![
        (
            "ace",
            file(&[magic(b"ACE!"), length + 4, size, checksum], &[]),
        ),
        (
            "anc",
            file(&[magic(b"FVL0"), length + 8], &[checksum, size]),
        ),
        ("md10", file(&[magic(b"MD10")], &[checksum, size])),
        ("jek", file(&[], &[checksum, size, magic(b"JEK!")])),
        ("bytekiller", classic.clone()),
        (
            "bytekiller-pro",
            file(&[length, size, checksum], &[magic(b"data")]),
        ),
        (
            "amos",
            file(&[magic(b"xVdg"), size + 12, length + 8], &[checksum, size]),
        ),
        (
            "md11",
            file(
                &[magic(b"MD11"), magic(b"MD11") ^ (size << 16 | size)],
                &[checksum, size],
            ),
        ),
        ("gr20", file(&[magic(b"GR20"), 0], &[checksum, size])),
        (
            "crun",
            file(&[magic(b"CRUN"), length + 4, size], &[checksum]),
        ),
        (
            "arpf",
            file(&[magic(b"ARPF"), length + 4], &[checksum, size]),
        ),
        ("marc", file(&[], &[checksum, size, magic(b"MARC"), 0])),
        ("tmb", file(&[], &[checksum, size, magic(b"TMB!")])),
        ("txic", file(&[], &[checksum, size, magic(b"TXIC")])),
        ("scc", file(&[], &[checksum, size, magic(b"SCC!")])),
        ("swiv", file(&[size, length + 4, checksum], &[])),
        ("mega", file(&[size, length + 4], &[])),
        ("hitmen", swapped),
        (
            "delphine",
            [&[7; 6][..], &file(&[], &[checksum, size])].concat(),
        ),
        (
            "hunk",
            [
                longs(&[0x3F3, 0, 1, 0, 0, body_longs, 0x3E9, body_longs]),
                body,
                longs(&[0x3F2]),
            ]
            .concat(),
        ),
    ]
}

#[test]
fn containers_are_told_apart() {
    let (text, ..) = packed_text();
    for (format, file) in containers() {
        let mut document = read(file);
        assert_eq!((document.format(), codes(&mut document)), (format, vec![]));
        assert!(document.unpacked().unwrap() == text, "{format}");
        assert_tiles(&mut document, format);
    }
}

#[test]
fn noise_and_zeros_are_not_taken_for_anything() {
    for size in (1..200).chain([4096, 100_000]) {
        for file in [vec![0; size], generate::noise(size as u64, size)] {
            assert_eq!(codes(&mut read(file)), ["unknown-format"], "{size}");
        }
    }
}

#[test]
fn hunk_files_have_the_blocks_that_amitools_reads() {
    for (name, expected) in [
        (
            "executable",
            "HEADER DEBUG CODE RELOC32 SYMBOL END DATA RELOC32SHORT END BSS END",
        ),
        ("object.o", "UNIT NAME CODE RELOC32 EXT END"),
    ] {
        let mut document = read(fs::read(in_project("tests/cases/hunk").join(name)).unwrap());
        let lines = assert_tiles(&mut document, name);
        let paths = lines
            .iter()
            .map(|line| line.path.split('/').collect::<Vec<_>>());
        let blocks: Vec<_> = paths
            .filter(|path| path.len() == 5 && path[4] == "Type")
            .map(|path| path[3])
            .collect();
        assert_eq!(
            (
                blocks.join(" "),
                codes(&mut document),
                document.totals().unparsed_bytes
            ),
            (expected.to_owned(), vec![], 0)
        );
    }
}

#[test]
fn random_damage_never_breaks_the_tiling() {
    let names = [
        "hunk/executable",
        "hunk/object.o",
        "level_with_relocations.Pak",
        "plain.Pak",
        "overshoot.Pak",
    ];
    let files = names.map(|name| fs::read(in_project("tests/cases").join(name)).unwrap());
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..4000 {
        let mut file = files[round % files.len()].clone();
        for _ in 0..random.u8(1..4) {
            let from_an_end = random.usize(..file.len().min(150));
            let place = if random.bool() {
                from_an_end
            } else {
                file.len() - 1 - from_an_end
            };
            file[place] = if random.bool() {
                random.u8(..)
            } else {
                random.choice([0, 1, 0x7F, 0xFF]).unwrap()
            };
        }
        file.truncate(if round % 7 == 0 {
            random.usize(..file.len())
        } else {
            usize::MAX
        });
        assert_tiles(&mut read(file), &format!("round {round}"));
    }
}

/// The offset and the message of each find, when `packed` lies at 1,000 in noise.
pub fn finds(packed: &[u8]) -> Vec<(u64, String)> {
    let mut document = read([&generate::noise(1, 1000), packed, &generate::noise(2, 999)].concat());
    assert_tiles(&mut document, "inside");
    let found = document
        .findings()
        .into_iter()
        .filter(|finding| finding.code == "packed-inside");
    found
        .flat_map(|finding| finding.places)
        .map(|place| (place.offset, place.message))
        .collect()
}

#[test]
fn streams_are_found_inside_other_files() {
    let (text, stream, checksum) = packed_text();
    let length = stream.len() as u32;
    let size = text.len() as u32;
    for (packed, title) in [
        (pack(&text).bytes, "Krisalis"),
        (
            [longs(&[length, size, checksum]), stream.clone()].concat(),
            "classic",
        ),
        ([stream, longs(&[checksum, size])].concat(), "Delphine"),
    ] {
        assert!(
            matches!(&finds(&packed)[..], [(1000, message)] if message.contains(title)),
            "{title}"
        );
    }
}

#[test]
fn a_stream_without_a_checksum_is_found_by_its_length() {
    let (_, mega) = containers()
        .into_iter()
        .find(|(format, _)| *format == "mega")
        .unwrap();
    assert!(matches!(&finds(&mega)[..], [(1000, message)] if message.contains("Mega")));
}

#[test]
fn a_cut_stream_stands_out_in_a_table_and_plain_data_does_not() {
    let (text, ..) = packed_text();
    let (_, mega) = containers()
        .into_iter()
        .find(|(format, _)| *format == "mega")
        .unwrap();
    for file in [pack(&text).bytes, mega] {
        let cut = &file[..file.len() * 2 / 3];
        assert!(rows(cut)[0].is_damaged());
        assert!(!rows(&[&cut[..8], &generate::noise(1, cut.len())].concat())[0].is_damaged());
    }
}

#[test]
fn unusual_hunk_files_have_no_findings() {
    let code = [0x3E9, 1, 0x4E75_4E71, 0x3F2];
    let root = [&[0x3F3, 0, 2, 0, 0, 1][..], &code, &[0x3F5, 0, 0]].concat();
    let node = [&[0x3F3, 0, 2, 1, 1, 1][..], &code, &[0x3F6]].concat();
    for (file, labels) in [
        (
            vec![0x3E7, 0, 0x3E9, 1, 0, 0x3FD, 1, 0, 0, 0, 0x3F2],
            &["hunk 0 · 4 bytes · in any memory"][..],
        ),
        (
            vec![0x3E7, 0, 0xC000_03EA, 0x10002, 1, 0, 0x3F2],
            &["hunk 0 · 4 bytes · in flagged memory"],
        ),
        (
            vec![0x3E7, 0, 0x4000_03EB, 2, 0x3F2],
            &["hunk 0 · 8 bytes · in chip memory"],
        ),
        ([&[0x3FA, 4][..], &code, &[0x3FB, 0]].concat(), &[]),
        ([&root[..], &[0x3F6, 0xDEAD_BEEF]].concat(), &["hunk 0"]),
        (
            [&root[..], &node, &node].concat(),
            &["hunk 0", "hunk 1", "hunk 1"],
        ),
    ] {
        let mut document = read(longs(&file));
        assert_eq!(
            (document.format(), codes(&mut document)),
            ("hunk", vec![]),
            "{file:X?}"
        );
        let mut found = Vec::new();
        _ = document.entries("file", |entry| {
            found.extend(
                entry
                    .label
                    .text
                    .starts_with("hunk ")
                    .then(|| entry.label.text.clone()),
            );
            ControlFlow::Continue(())
        });
        assert!(
            found.len() == labels.len()
                && found
                    .iter()
                    .zip(labels)
                    .all(|(found, label)| found.starts_with(label)),
            "{found:?}"
        );
    }
}

#[test]
fn a_hunks_ratio_is_that_of_its_stream_and_amos_has_no_slack() {
    let (_, amos) = containers()
        .into_iter()
        .find(|(format, _)| *format == "amos")
        .unwrap();
    let size = amos.len() as u32 / 4;
    let file = [
        longs(&[0x3F3, 0, 2, 0, 1, size, 999, 0x3E9, size]),
        amos.clone(),
        longs(&[0x3F2, 0x3EA, 999]),
        vec![7; 3996],
    ]
    .concat();
    let row = &rows(&file)[0];
    assert_eq!(
        (row.packed_size, row.column("Slack"), row.worst),
        (Some(amos.len() as u64), None, None)
    );
}
