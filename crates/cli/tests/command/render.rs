//! `render` on movies.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use packlens_fixtures::{movie, tag};

use crate::support::{contents, folder_with, run};

#[test]
fn the_extension_chooses_between_svg_and_png() {
    let folder = folder_with(&[("in", &movie(8, 2, tag(1, []).repeat(2)))]);
    assert_eq!(run(&folder, "render in --frame 2 -o out.SVG").status, 0);
    assert!(contents(&folder, "out.SVG").unwrap().starts_with(b"<svg"));
    let png = run(&folder, "render in -o -").stdout;
    assert_eq!(
        png[16..24],
        [550_u32.to_be_bytes(), 400_u32.to_be_bytes()].concat()
    );

    let refused = run(&folder, "render in --frame 3 -o none.png");
    assert!(refused.status == 1 && refused.stderr.contains("from 1 to 2"));
    assert_eq!(contents(&folder, "none.png"), None);
}

/// The pictures are those that Ruffle's tests expect. The corpus has its own judge beside it.
#[test]
fn frames_match_those_of_ruffle() {
    let corpus = std::env::var_os("PACKLENS_CORPUS").map(|folder| {
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(folder)
    });
    let has_pillow = Command::new("python3")
        .args(["-c", "import PIL"])
        .output()
        .is_ok_and(|run| run.status.success());
    let judge = |corpus: &PathBuf| corpus.join("../tools/compare_frames.py");
    let Some(corpus) = corpus.filter(|corpus| has_pillow && judge(corpus).exists()) else {
        // Past the test harness's capture, so that it is seen.
        _ = writeln!(
            std::io::stderr(),
            "\n*** SKIPPED: comparing frames needs PACKLENS_CORPUS and Python's Pillow ***"
        );
        return;
    };
    let mut misses = Vec::new();
    for row in fs::read_to_string(corpus.join("frames.tsv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let [movie, frame, picture] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let folder = folder_with(&[("in", &fs::read(corpus.join("frames").join(movie)).unwrap())]);
        run(&folder, &format!("render in --frame {frame} -o out.png"));
        let pictures = [
            corpus.join("frames").join(picture),
            folder.path().join("out.png"),
        ];
        if !Command::new("python3")
            .arg(judge(&corpus))
            .args(pictures)
            .output()
            .unwrap()
            .status
            .success()
        {
            misses.push(picture.to_owned());
        }
    }
    assert!(misses.len() <= 2, "{misses:?}");
}
