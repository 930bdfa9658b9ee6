//! What the page is told equals a straight dump.

use std::ops::ControlFlow;

use packlens_explorer::{Document, Entry, Goal, Session};
use packlens_fixtures::{Lzma, Writer, generate, movie, tag};
use packlens_protocol::{Coloring, HexWindow, Located, Target};

use crate::support::{found, leaves, read, specimens};

fn dump(document: &mut Document) -> Vec<Entry> {
    let mut entries = Vec::new();
    for root in document.roots() {
        let mut keep = |entry: &Entry| {
            entries.push(entry.clone());
            ControlFlow::Continue(())
        };
        document.entries(&root, &mut keep).unwrap();
    }
    entries
}

/// The specimens, and one movie that is long enough to have checkpoints.
fn files() -> impl Iterator<Item = Vec<u8>> {
    specimens()
        .into_iter()
        .chain([generate::long_movie(2, 14_000, 20)])
        .map(|movie| {
            if movie[0] == b'F' {
                Lzma::default().zws(&movie)
            } else {
                movie
            }
        })
}

#[test]
fn paging_and_lookup_by_path_equal_a_dump() {
    for file in files() {
        let mut session = Session::new(read(file));
        // A dump lists nested spaces last, each under a root that has no row.
        let mut entries = dump(session.document());
        while let Some(root) = entries
            .iter()
            .rposition(|entry| entry.depth == 0 && entry.path.contains('/'))
        {
            let end = (root + 1..entries.len())
                .find(|&place| !entries[place].path.starts_with(&entries[root].path));
            let mut space: Vec<_> = entries.drain(root..end.unwrap_or(entries.len())).collect();
            let opener = entries
                .iter()
                .position(|entry| entry.path == space[0].path)
                .unwrap();
            for entry in space.iter_mut() {
                entry.depth += entries[opener].depth;
            }
            entries[opener].children = space[0].children;
            entries.splice(opener + 1..opener + 1, space.into_iter().skip(1));
        }
        for entry in entries.iter().rev().filter(|entry| entry.children > 0) {
            session.set_expanded(&entry.path, true);
        }
        assert_eq!(session.rows(0..0).total as usize, entries.len());

        let rows: Vec<_> = (0..entries.len() as u32)
            .step_by(37)
            .flat_map(|row| session.rows(row..row + 37).rows)
            .collect();
        assert_eq!(rows.len(), entries.len());
        for (number, (row, entry)) in (0..).zip(rows.iter().zip(&entries)) {
            assert_eq!(
                (&row.node.path, &row.node.label, row.depth),
                (&entry.path, &entry.label.text, entry.depth as u32)
            );
            // A dump does not enter overlays.
            let expanded = if entry.has_more && entry.leaf.is_none() {
                Some(false)
            } else {
                (entry.children > 0).then_some(true)
            };
            assert_eq!(row.expanded, expanded, "{}", entry.path);
            assert!(
                !entry.about.is_empty(),
                "{} does not explain itself",
                entry.path
            );
            let detail = found(&mut session, &Target::Path(entry.path.clone()));
            assert_eq!((detail.row, &detail.node), (Some(number), &row.node));
        }
    }
}

#[test]
fn each_byte_leads_to_the_leaf_with_most_of_its_bits() {
    for file in files() {
        let mut session = Session::new(read(file));
        let lines = leaves(session.document());
        for space in session.summary().spaces {
            let mut owners = vec![(0, ""); space.size as usize];
            for line in lines.iter().filter(|line| line.space == space.name) {
                for bits in &line.bits {
                    for byte in bits.start / 8..bits.end.div_ceil(8) {
                        let share = bits
                            .clone()
                            .skip((byte * 8).saturating_sub(bits.start) as usize)
                            .take_while(|bit| bit / 8 == byte)
                            .count();
                        if share > owners[byte as usize].0 {
                            owners[byte as usize] = (share, &line.path);
                        }
                    }
                }
            }
            let tints: Vec<_> = (0..space.size)
                .step_by(99)
                .flat_map(|at| {
                    session
                        .hex(&space.name, at..at + 99, Coloring::Fields)
                        .tints
                })
                .collect();
            for (offset, (_, path)) in owners.iter().enumerate() {
                let detail = found(
                    &mut session,
                    &Target::Byte {
                        space: space.name.clone(),
                        offset: offset as u64,
                    },
                );
                assert_eq!(detail.node.path, *path);
                let start = if offset > 0 && owners[offset - 1].1 == *path {
                    0
                } else {
                    HexWindow::FIELD_START
                };
                assert_eq!(tints[offset], detail.node.tint.unwrap().0 | start, "{path}");
            }
        }
    }
}

#[test]
fn rows_appear_and_links_wait_while_decoding_goes_on() {
    let movie = generate::long_movie(3, 3_000_000, 1000);
    let mut session = Session::new(Document::from_bytes(packlens_fixtures::cws(&movie)));
    let late = Target::Path("movie/Tags/9000".into());
    for _ in 0..10 {
        session.document().advance(Goal::Hashed);
    }
    let early = session.rows(0..30);
    assert!(
        early
            .rows
            .iter()
            .any(|row| row.node.path == "movie/Tags/0/FileAttributes")
    );
    assert_eq!(
        (
            session.summary().findings,
            session.summary().download_extension
        ),
        (0, None)
    );
    assert_eq!(session.locate(&late, true), Located::Pending);

    session.document().reach(Goal::Hashed);
    assert!(session.rows(0..0).total > 3 * early.total);
    assert_eq!(
        found(&mut session, &late).node.path,
        "movie/Tags/9000/ShowFrame"
    );
}

#[test]
fn a_wrong_path_says_how_far_it_holds() {
    let mut session = Session::new(read(movie(7, 1, tag(1, []))));
    let paths = [
        ("movie/Tags/0/End", Some("movie/Tags/0/ShowFrame")),
        ("movie/Tags/2", Some("movie/Tags")),
        ("file", None),
    ];
    for (path, nearest) in paths {
        assert_eq!(
            session.locate(&Target::Path(path.into()), true),
            Located::Missing {
                nearest: nearest.map(String::from)
            }
        );
    }
    assert_eq!(
        found(&mut session, &Target::Path("/Movie/framecount/".into()))
            .node
            .path,
        "movie/FrameCount"
    );
}

#[test]
fn text_from_a_file_is_escaped() {
    let mut session = Session::new(read(movie(
        7,
        0,
        tag(43, Writer::new().string("a\x1B[2J\u{202E}b")),
    )));
    let detail = found(
        &mut session,
        &Target::Path("movie/Tags/0/FrameLabel/Name".into()),
    );
    assert_eq!(detail.value.as_deref(), Some(r"a\u{1b}[2J\u{202e}b"));
    assert_eq!(detail.node.label, r"“a\u{1b}[2J\u{202e}b”");
}

#[test]
fn a_filter_shows_one_kind_of_tag_until_another_is_asked_for() {
    let mut session = Session::new(read(generate::long_movie(1, 40_000, 4)));
    session.set_filter(Some("DefineSprite".into()));
    let sprite = found(
        &mut session,
        &Target::Path("movie/Tags/1002/SpriteID".into()),
    );
    let rows = session.rows(0..u32::MAX);
    let tags: Vec<_> = rows
        .rows
        .iter()
        .filter(|row| row.depth == 2)
        .map(|row| row.node.index.unwrap())
        .collect();
    assert!(
        tags.len() > 500
            && tags
                .iter()
                .zip(0..)
                .all(|(&index, place)| index == 2 + 4 * place)
    );
    assert_eq!(rows.rows[sprite.row.unwrap() as usize].node, sprite.node);

    let label = found(&mut session, &Target::Path("movie/Tags/1001".into()));
    let rows = session.rows(label.row.unwrap()..label.row.unwrap() + 1);
    assert_eq!(
        (rows.filter, &rows.rows[0].node.remark[..]),
        (None, "frame 251")
    );
}
