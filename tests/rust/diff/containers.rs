//! Compression, archives and disks.

use packlens_fixtures::{Lzma, cws, generate, movie, tag, zip, zlib};
use packlens_protocol::diff::{ChangeKind, Verdict};

use super::{changes, lines, verdict};
use crate::registry::samples;
use crate::support::{gzip, pak, read, sample};

fn labelled(text: &str) -> Vec<u8> {
    movie(13, 0, tag(43, format!("{text}\0")))
}

#[test]
fn compression_alone_is_no_change() {
    let plain = labelled("a");
    let text = generate::text(1, 5000);
    let movies = [
        cws(&plain),
        Lzma::default().zws(&plain),
        gzip(6, &cws(&plain)),
        plain,
    ];
    let data = [
        pak(&text),
        gzip(1, &text),
        zlib(&text),
        gzip(9, &pak(&text)),
        text,
    ];
    for files in [&movies[..], &data] {
        for a in files {
            for b in files {
                let expected = if a == b {
                    Verdict::Identical
                } else {
                    Verdict::SameContents
                };
                assert_eq!(verdict(a, b), expected, "{:?}", lines(a, b));
            }
        }
    }
}

#[test]
fn bytes_after_a_file_are_a_change() {
    let plain = labelled("a");
    let made = [cws(&plain), Lzma::default().zws(&plain), plain];
    let mut missed = Vec::new();
    for file in samples().into_iter().chain(made) {
        let [a, b] = [b"first tail..", b"second tail."].map(|tail| [&file[..], tail].concat());
        if [&file, &b]
            .iter()
            .any(|other| verdict(&a, other) != Verdict::Different)
        {
            missed.push(read(file).format());
        }
    }
    assert_eq!(missed, [""; 0]);
}

#[test]
fn streams_that_are_damaged_in_the_same_place_may_still_differ() {
    let header = &cws(&labelled("a"))[..10];
    // 0x07 starts a block of a type that deflate does not have.
    let [a, b] = [1, 2].map(|last| [header, &[0x07, 0, 0, last]].concat());
    assert_eq!(verdict(&a, &b), Verdict::Different);
}

#[test]
fn members_are_matched_by_name_and_then_by_content() {
    let [old, new] = [labelled("old"), cws(&labelled("new"))];
    let a = zip([
        ("game.swf", &old[..]),
        ("same", b"1"),
        ("gone", b"2"),
        ("before", b"3"),
    ]);
    let b = zip([
        ("after", &b"3"[..]),
        ("fresh", b"4"),
        ("same", b"1"),
        ("game.swf", &new),
    ]);
    let found = changes(&a, &b);
    let summary: Vec<_> = found
        .iter()
        .map(|change| (change.kind(), change.member.as_deref().unwrap()))
        .collect();
    assert_eq!(
        summary,
        [
            (ChangeKind::Changed, "game.swf"),
            (ChangeKind::Changed, "after"),
            (ChangeKind::Added, "fresh"),
            (ChangeKind::Removed, "gone")
        ]
    );
    let path = &found[0].b.as_ref().unwrap().path;
    let (_, _, rest) = read(b).open_embedded(path).unwrap();
    assert_eq!(rest, "movie/Tags/0/FrameLabel/Name");
}

#[test]
fn the_order_of_members_is_no_change() {
    let [a, b] = [[("a", "1"), ("b", "2")], [("b", "2"), ("a", "1")]].map(zip);
    assert_eq!(verdict(&a, &b), Verdict::SameContents);
}

#[test]
fn any_byte_of_a_disk_counts() {
    for disk in [
        sample("amiga/src/adf", "ofs.hdf"),
        sample("archive/src/iso", "disc.iso"),
    ] {
        for offset in (20..disk.len()).step_by(1013) {
            let mut other = disk.clone();
            other[offset] ^= 1;
            assert_eq!(verdict(&disk, &other), Verdict::Different, "at {offset}");
        }
    }
}

#[test]
fn a_change_in_packed_data_lies_in_its_unpacked_space() {
    let [a, b] = [b"one text", b"one test"].map(|text| gzip(6, text));
    let part = changes(&a, &b).remove(0).a.unwrap();
    assert_eq!(
        (&*part.path, &*part.space, part.bits),
        ("unpacked/Data", "unpacked", 48..56)
    );
}
