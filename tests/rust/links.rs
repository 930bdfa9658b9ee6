//! Users keep links, so the lists in `tests/links` may only ever grow. With `UPDATE_DOCS=1`, new
//! paths are added.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;

use packlens_fixtures::specimens::{abc_with_code, action};
use packlens_fixtures::{Writer, cases, generate, movie, tag};
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::{Located, Target};

use crate::amiga::{containers, longs};
use crate::registry::samples;
use crate::support::{analyzed, found, in_project, read, sample, specimens};

fn files_in(folder: &str) -> Vec<Vec<u8>> {
    fs::read_dir(in_project(folder))
        .unwrap()
        .map(|entry| fs::read(entry.unwrap().path()).unwrap())
        .collect()
}

#[test]
fn saved_links_lead_to_the_same_bytes() {
    let mut sessions: Vec<_> = files_in("web/samples")
        .iter()
        .map(|file| analyzed(file))
        .collect();
    for line in fs::read_to_string(in_project("tests/links/samples.tsv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let (fragment, expected) = line.split_once('\t').unwrap();
        let link = Permalink::parse(fragment).unwrap().unwrap();
        let session = sessions
            .iter_mut()
            .find_map(|session| link.is_for(&session.summary().sha256?).then_some(session))
            .unwrap();
        let bytes = match (
            link.path,
            link.packet
                .map(|number| session.locate_packet(None, &PacketTarget::Number(number))),
        ) {
            (Some(path), _) => found(session, &Target::Path(path)).bytes,
            (_, Some(Located::Found(detail))) => detail.packet.output(),
            _ => panic!("{fragment} leads nowhere"),
        };
        assert_eq!(
            format!("{}\t{}", bytes.start, bytes.end),
            expected,
            "{fragment}"
        );
    }
}

/// Movies with the fields that only damage or an odd tool brings about.
fn odd_movies() -> Vec<Vec<u8>> {
    let hidden = [
        action(0x99, [4, 0]),
        action(0x96, [0, 0x26, 0]),
        action(0xEE, [1]),
        action(0x81, [1, 0, 9]),
    ];
    let font = |offsets: [u16; 2], first| {
        Writer::new()
            .u16(1)
            .bytes([0, 0])
            .counted("A")
            .u16(1)
            .u16s(&offsets)
            .bytes([first, 0, 0, 0, 0])
            .bytes("a")
    };
    let tags = [
        tag(12, hidden.concat()),
        tag(
            72,
            abc_with_code(&[0x10, 1, 0, 0, 0x24, 0x2C, 2, 0x10, 1, 0, 0, 0xFF, 0x47]),
        ),
        tag(48, font([5, 9], 0)),
        tag(48, font([3, 9], 0x10)),
        tag(17, Writer::new().u16(1).bytes([1, 0, 0].repeat(4))),
        tag(
            1009,
            Writer::new()
                .u16s(&[1, 0, 0, 1, 1])
                .counted("a")
                .counted("b")
                .u8(0),
        ),
        tag(9, []),
        tag(0, []),
        tag(1, []),
    ];
    let plain = movie(7, 0, tags.concat());
    vec![[b"fWS", &plain[3..]].concat(), plain]
}

/// Each kind of Amiga file, also inside other bytes, and a hunk file with each kind of block.
fn amiga_files() -> Vec<Vec<u8>> {
    let mut files: Vec<_> = containers()
        .into_iter()
        .map(|(_, file)| file)
        .chain(samples())
        .collect();
    let inside = |file: &Vec<u8>| {
        [
            generate::noise(1, 100),
            file.clone(),
            generate::noise(2, 100),
        ]
        .concat()
    };
    files.extend(files.iter().map(inside).collect::<Vec<_>>());
    let header = longs(&[
        0x3F3,
        1,
        0x6100_0000,
        0,
        1,
        0,
        0,
        0xC000_0001,
        0,
        0x3EF,
        130 << 24,
        4,
        0,
        0,
    ]);
    let bodies = |kind| match kind {
        0x3F2 => vec![kind],
        0x3F3 | 0x3F4 | 0x3F6 => vec![],
        0x3F5 => vec![kind, 0, 0],
        _ => vec![kind, 0],
    };
    let blocks: Vec<_> = (0x3E7..=0x3FE)
        .chain([0x4E9, 0x4EC, 0x2000_0001])
        .flat_map(bodies)
        .collect();
    files.push([header, longs(&blocks), longs(&[0x3F6, 1])].concat());
    files
}

#[test]
fn no_path_is_lost_or_unlisted() {
    let cases = cases::all()
        .into_iter()
        .map(|case| fs::read(case.file).unwrap());
    let mut paths = BTreeSet::new();
    let stored = [
        "web/samples",
        "tests/cases/wrapped",
        "tests/cases/hunk",
        "tests/cases/faults/movies",
        "tests/cases/faults/obfuscated",
    ]
    .into_iter()
    .flat_map(files_in);
    for file in cases
        .chain(specimens())
        .chain(stored)
        .chain(odd_movies())
        .chain(amiga_files())
    {
        let mut document = read(file);
        for root in document.roots() {
            _ = document.entries(&root, |entry| {
                // A name with its parent's is enough to notice a move, and keeps the list short.
                let names: Vec<_> = entry
                    .path
                    .split('/')
                    .map(|part| {
                        if part.parse::<u32>().is_ok() {
                            "#"
                        } else {
                            part
                        }
                    })
                    .collect();
                let parent = names[..names.len() - 1]
                    .iter()
                    .rposition(|&name| name != "#")
                    .unwrap_or(0);
                paths.insert(names[parent..].join("/"));
                ControlFlow::Continue(())
            });
        }
    }
    let list = in_project("tests/links/paths.txt");
    let listed: BTreeSet<_> = fs::read_to_string(&list)
        .unwrap()
        .lines()
        .map(String::from)
        .collect();
    // The fields of an LZX archive's first entry have moved into its list of entries.
    let mut lzx = analyzed(&sample("amiga/src/lzx", "files.lzx"));
    let has_moved = |path: &&String| {
        matches!(
            lzx.locate(&Target::Path((*path).clone()), false),
            Located::Found(_)
        )
    };
    paths.extend(listed.iter().filter(has_moved).cloned());
    assert_eq!(
        listed.difference(&paths).next(),
        None,
        "saved links may have this, so it has to keep working"
    );
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(
            list,
            paths
                .into_iter()
                .map(|path| path + "\n")
                .collect::<String>(),
        )
        .unwrap();
    }
    assert_eq!(
        paths.difference(&listed).next(),
        None,
        "this is new; UPDATE_DOCS=1 adds it"
    );
}
