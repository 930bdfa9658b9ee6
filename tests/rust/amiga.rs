//! Containers, hunk files, other packers, and packed data inside other files.

use std::fs;

use packlens_amiga::bytekiller::pack;
use packlens_fixtures::generate;

use crate::support::{assert_tiles, codes, corpus, in_project, read};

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

/// The least that passes for the data of each other packer, with the name of its format.
pub fn other_packers() -> [(&'static str, Vec<u8>); 6] {
    let sum = u32::from(u16::from_be_bytes(*b"IM")) + u32::from(u16::from_be_bytes(*b"P!")) + 9 + 7;
    let mut xpk = [&b"XPKF"[..], &longs(&[28]), b"NONE", &longs(&[9]), &[0; 20]].concat();
    xpk[33] = xpk.iter().fold(0, |sum, byte| sum ^ byte);
    let mut entry = [0; 31];
    entry[2] = 9;
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&entry);
    entry[26..30].copy_from_slice(&crc.to_le_bytes());
    [
        (
            "rnc",
            [&b"RNC\x01"[..], &longs(&[9, 0, 0]), &[0, 0]].concat(),
        ),
        (
            "imploder",
            [&b"IMP!"[..], &longs(&[9]), &[0; 38], &longs(&[sum])].concat(),
        ),
        (
            "powerpacker",
            [&b"PP20"[..], &longs(&[0x0909_0909, 0, 9 << 8])].concat(),
        ),
        (
            "crunch-mania",
            [&b"CrM!\0\0"[..], &longs(&[9, 4, 0])].concat(),
        ),
        ("xpk", xpk),
        ("lzx", [&b"LZX\0\0\0\0\0\0\0"[..], &entry].concat()),
    ]
}

#[test]
fn other_packers_are_known_by_their_headers() {
    for (format, file) in other_packers() {
        let mut document = read(file);
        assert_eq!(
            (document.format(), document.unpacked_size()),
            (format, Some(9))
        );
        assert_tiles(&mut document, format);
    }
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
fn finds(packed: &[u8]) -> Vec<(u64, String)> {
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
fn other_packers_are_named_with_their_sizes_and_found_inside() {
    let Some(corpus) = corpus() else { return };
    for (name, words) in [
        ("alice.lzx", "LZX"),
        ("test_C1.crm", "CrM!"),
        ("test_C1_lz.crm", "CrM2"),
        ("test_C1.imp", "IMP!"),
        ("test_C1_atn.imp", "ATN!"),
        ("test_C1.pp", "PP20"),
        ("test_C1.rnc1", "ProPack, method 1"),
        ("test_C1.rnc1old", "ProPack, old method 1"),
        ("test_C1.rnc2", "ProPack, method 2"),
        ("test_C1_nuke.xpkf", "XPK, method NUKE"),
        ("test_C1_sqsh.xpkf", "XPK, method SQSH"),
    ] {
        let file = fs::read(corpus.join("amiga").join(name)).unwrap();
        let mut document = read(file.clone());
        assert!(
            document.description().contains(words),
            "{name}: {}",
            document.description()
        );
        assert_eq!(
            (document.unpacked_size(), codes(&mut document)),
            (Some(152_089), vec!["other-packer".to_owned()]),
            "{name}"
        );
        assert_tiles(&mut document, name);
        // Nothing but the end of its file vouches for an old RNC header.
        assert_eq!(
            finds(&file).first().map(|(offset, _)| *offset),
            (!name.ends_with("old")).then_some(1000),
            "{name}"
        );
    }
}
