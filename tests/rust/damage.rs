//! Damage is contained: every bit still has a leaf, and all that can be read is.

use std::collections::HashMap;
use std::ops::ControlFlow;

use packlens_fixtures::{Writer, damage, invariants, long_tag, movie, sprite, tag};

use crate::support::{Line, assert_tiles, codes, leaves, read, specimens};

#[test]
fn a_cut_at_any_byte_keeps_every_field_before_it() {
    for whole in specimens() {
        let all = leaves(&mut read(whole.clone()));
        for length in 8..whole.len() {
            let kept = assert_tiles(&mut read(&whole[..length]), &format!("cut to {length}"));
            let kept: HashMap<_, _> = kept.iter().map(|line| (&line.path, line)).collect();
            let cut = length as u64 * 8;
            for line in all.iter().filter(|line| line.space == "movie") {
                // The two parts of a tag's first word stand or fall together.
                let margin = if line.path.ends_with("Header/Length") {
                    8
                } else {
                    0
                };
                if line
                    .bits
                    .last()
                    .is_some_and(|bits| bits.end + margin <= cut)
                {
                    assert_eq!(kept.get(&line.path), Some(&line), "cut to {length}");
                }
            }
        }
    }
}

#[test]
fn damage_inside_one_tag_changes_no_field_of_another() {
    let mut random = fastrand::Rng::with_seed(13);
    for whole in specimens() {
        let all = leaves(&mut read(whole.clone()));
        let tag_of = |line: &Line| line.path.split('/').take(3).collect::<Vec<_>>().join("/");
        let in_a_body = |line: &&Line| {
            line.space == "movie"
                && line
                    .path
                    .split('/')
                    .nth(4)
                    .is_some_and(|name| name != "Header")
        };
        let bodies: Vec<_> = all
            .iter()
            .filter(in_a_body)
            .filter(|line| !line.bits.is_empty())
            .collect();
        for _ in 0..150 {
            let victim = random.choice(&bodies).unwrap();
            let mut file = whole.clone();
            file[victim.bits[0].start as usize / 8] ^= random.u8(1..);
            let is_elsewhere = |line: &&Line| tag_of(line) != tag_of(victim);
            assert!(
                leaves(&mut read(file))
                    .iter()
                    .filter(is_elsewhere)
                    .eq(all.iter().filter(is_elsewhere)),
                "{}",
                victim.path
            );
        }
    }
}

#[test]
fn random_damage_never_breaks_the_tiling() {
    let specimens = specimens();
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..3000 {
        let mut file = specimens[round % specimens.len()].clone();
        for _ in 0..random.u8(1..6) {
            let place = random.usize(3..file.len());
            file[place] = if random.bool() {
                random.u8(..)
            } else {
                random.choice([0, 0x3F, 0x7F, 0xFF]).unwrap()
            };
        }
        let mut document = read(file);
        assert_tiles(&mut document, &format!("round {round}"));
        // Labels follow references, so they meet the damage too.
        let mut labelled = 0;
        _ = document.entries("movie", |entry| {
            labelled += usize::from(!entry.label.text.is_empty());
            ControlFlow::Continue(())
        });
        assert!(labelled > 0);
    }
}

#[test]
fn a_fault_ends_its_tag_and_no_other() {
    let too_long_for_its_sprite = sprite(1, 0, Writer::new().u16(9 << 6 | 40).bytes([1, 2, 3]));
    let tags = [
        tag(9, [1, 2]),
        tag(43, "unterminated"),
        tag(1, [7]),
        too_long_for_its_sprite,
        tag(9, [4, 5, 6]),
    ];
    let mut document = read(movie(7, 1, tags.concat()));
    let places: Vec<_> = document
        .findings()
        .into_iter()
        .flat_map(|finding| finding.places)
        .map(|place| place.path)
        .collect();
    let expected = [
        "movie/Tags/0/SetBackgroundColor/Missing",
        "movie/Tags/1/FrameLabel/Unreadable",
        "movie/Tags/3/DefineSprite/ControlTags/0/SetBackgroundColor",
        "movie/Tags/2/ShowFrame/LeftOver",
        "movie/Tags/3/DefineSprite/ControlTags/0/SetBackgroundColor/LeftOver",
        "movie/Tags/3/DefineSprite/ControlTags",
    ];
    assert_eq!(places[..expected.len()], expected);
    assert_eq!(document.totals().unparsed_bytes, 12 + 1 + 2);
    let lines = assert_tiles(&mut document, "faults");
    let blue = lines
        .iter()
        .find(|line| line.path == "movie/Tags/4/SetBackgroundColor/BackgroundColor/Blue");
    assert_eq!(blue.unwrap().integer, Some(6));
}

#[test]
fn sprites_nested_without_end_stop_at_the_limit() {
    let nest = (0..3000).fold(Vec::new(), |inner, id| {
        long_tag(39, Writer::new().u16(id).u16(0).bytes(inner).u16(0))
    });
    let mut document = read(movie(7, 0, nest));
    assert_eq!(codes(&mut document)[0], "too-deep");
    assert_tiles(&mut document, "nest");
}

#[test]
fn a_flood_of_findings_is_counted_but_not_kept() {
    let findings = read(movie(7, 0, tag(9, []).repeat(200_000))).findings();
    assert_eq!(
        (findings[0].count, findings[0].places.len()),
        (200_000, 200)
    );
}

#[test]
fn the_invariants_hold_for_damaged_specimens() {
    for file in specimens() {
        for seed in 0..150 {
            invariants::all(&damage(&file, seed));
        }
    }
}
