//! What holds for any pair of files.

use std::fs;

use packlens_explorer::{Document, Goal};
use packlens_fixtures::damage;
use packlens_protocol::diff::Verdict;
use walkdir::WalkDir;

use super::{lines, run, verdict};
use crate::registry::samples;
use crate::support::{corpus, specimens, unpacked_tree};

/// Flips a bit of an uncompressed movie, and checks the changes and their paths.
fn assert_flip_is_found(movie: &[u8], random: &mut fastrand::Rng, name: &str) {
    let mut other = movie.to_vec();
    let offset = random.usize(3..movie.len());
    other[offset] ^= 1 << random.u8(..8);
    let comparison = run(movie, &other, random.u8(..4) == 0);
    assert_eq!(
        comparison.verdict(),
        Some(Verdict::Different),
        "{name} at {offset}"
    );
    let first = &comparison.changes()[0];
    for (part, file) in [(&first.a, movie), (&first.b, &other)] {
        let Some(part) = part.as_ref().filter(|part| part.space == "movie") else {
            continue;
        };
        let mut document = Document::from_bytes(file.to_vec());
        let found = document
            .reach(Goal::Parsed)
            .entries(&part.path, |_| std::ops::ControlFlow::Break(()));
        assert!(found.is_ok(), "{name} at {offset}: {}", part.path);
    }
}

#[test]
fn any_bit_of_a_movie_counts() {
    let mut random = fastrand::Rng::with_seed(1);
    for (number, movie) in specimens().iter().enumerate() {
        for _ in 0..300 {
            assert_flip_is_found(movie, &mut random, &format!("specimen {number}"));
        }
    }
}

#[test]
fn a_damaged_copy_is_the_same_only_if_it_unpacks_to_the_same() {
    let unpacked = |file: &[u8]| {
        let mut document = Document::from_bytes(file.to_vec());
        document
            .reach(Goal::Decompressed)
            .unpacked()
            .map(<[u8]>::to_vec)
    };
    for (number, file) in samples().into_iter().chain(specimens()).enumerate() {
        for seed in 0..20 {
            let other = damage(&file, seed);
            if verdict(&file, &other) != Verdict::Different {
                assert!(
                    unpacked(&file) == unpacked(&other),
                    "file {number}, seed {seed}"
                );
                assert!(
                    unpacked_tree(&file) == unpacked_tree(&other),
                    "file {number}, seed {seed}"
                );
            }
        }
    }
}

#[test]
fn real_movies() {
    let Some(corpus) = corpus() else { return };
    let mut random = fastrand::Rng::with_seed(2);
    let mut last = specimens().swap_remove(0);
    let mut count = 0;
    for entry in WalkDir::new(corpus.join("swf")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let Ok(file) = fs::read(&path) else { continue };
        let mut document = Document::from_bytes(file);
        let movie = document
            .reach(Goal::Decompressed)
            .unpacked()
            .map(<[u8]>::to_vec);
        let Some(movie) =
            movie.filter(|movie| movie.starts_with(b"FWS") && (30..50_000).contains(&movie.len()))
        else {
            continue;
        };
        let name = path.display().to_string();
        assert_flip_is_found(&movie, &mut random, &name);
        assert_eq!(
            verdict(&last, &movie) == Verdict::Identical,
            last == movie,
            "{name}"
        );

        // The first tag follows the stage's rectangle, the frame rate and the frame count.
        let start = 8 + (5 + 4 * usize::from(movie[8] >> 3)).div_ceil(8) + 4;
        let mut longer = [
            &movie[..start],
            &packlens_fixtures::tag(43, "inserted\0"),
            &movie[start..],
        ]
        .concat();
        let length = u32::from_le_bytes(*movie[4..].first_chunk().unwrap());
        longer[4..8].copy_from_slice(&length.saturating_add(11).to_le_bytes());
        assert_eq!(
            lines(&movie, &longer),
            ["+ movie/Tags/0/FrameLabel"],
            "{name}"
        );
        last = movie;
        count += 1;
    }
    assert!(count > 0, "the corpus has no movie");
}
