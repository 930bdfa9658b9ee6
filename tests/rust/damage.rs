//! Damage is contained: every bit still has a leaf, and all that can be read is.

use packlens_forge::{Writer, long_tag, movie, sprite, tag};

use crate::support::{assert_tiles, codes, leaves, read, specimens};

#[test]
fn a_cut_at_any_byte_keeps_every_field_before_it() {
    for whole in specimens() {
        let all = leaves(&mut read(whole.clone()));
        for length in (8..whole.len()).filter(|length| *length < 1500 || length % 37 == 0) {
            let kept = assert_tiles(&mut read(&whole[..length]), &format!("cut to {length}"));
            let is_before =
                |bits: &[std::ops::Range<u64>]| bits.last().is_some_and(|bits| bits.end <= length as u64 * 8);
            // The two parts of a tag's first word stand or fall together.
            let is_half_a_word = |path: &str, end: u64| path.ends_with("Header/Length") && end == length as u64 * 8;
            let expected =
                all.iter().filter(|line| is_before(&line.bits) && !is_half_a_word(&line.path, line.bits[0].end));
            assert!(
                expected.clone().zip(kept.iter().filter(|line| !line.bits.is_empty())).all(|(a, b)| a == b),
                "cut to {length}"
            );
            assert!(expected.count() <= kept.len());
        }
    }
}

#[test]
fn random_damage_never_breaks_the_tiling() {
    let (specimens, mut random) = (specimens(), fastrand::Rng::with_seed(11));
    for round in 0..3000 {
        let mut file = specimens[round % specimens.len()].clone();
        for _ in 0..random.u8(1..6) {
            let place = random.usize(3..file.len());
            file[place] = if random.bool() { random.u8(..) } else { random.choice([0, 0x3F, 0x7F, 0xFF]).unwrap() };
        }
        assert_tiles(&mut read(file), &format!("round {round}"));
    }
}

#[test]
fn a_fault_ends_its_tag_and_no_other() {
    let too_long_for_its_sprite = sprite(1, 0, Writer::new().u16(9 << 6 | 40).bytes([1, 2, 3]));
    let tags = [tag(9, [1, 2]), tag(43, "unterminated"), tag(1, [7]), too_long_for_its_sprite, tag(9, [4, 5, 6])];
    let mut document = read(movie(10, 1, tags.concat()));
    let places: Vec<_> =
        document.findings().into_iter().flat_map(|finding| finding.places).map(|place| place.path).collect();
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
    let blue = lines.iter().find(|line| line.path == "movie/Tags/4/SetBackgroundColor/BackgroundColor/Blue");
    assert_eq!(blue.unwrap().integer, Some(6));
}

#[test]
fn sprites_nested_without_end_stop_at_the_limit() {
    let nest = (0..3000).fold(Vec::new(), |inner, id| long_tag(39, Writer::new().u16(id).u16(0).bytes(inner).u16(0)));
    let mut document = read(movie(7, 0, nest));
    assert_eq!(codes(&document)[0], "too-deep");
    assert_tiles(&mut document, "nest");
}

#[test]
fn a_flood_of_findings_is_counted_but_not_kept() {
    let findings = read(movie(7, 0, tag(9, []).repeat(200_000))).findings();
    assert_eq!((findings[0].count, findings[0].places.len()), (200_000, 200));
}
