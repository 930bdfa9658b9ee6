//! `packlens diff`.

use packlens_fixtures::{cws, movie, tag, zip};
use serde_json::json;

use crate::support::{folder_with, run};

fn labelled(text: &str) -> Vec<u8> {
    movie(8, 0, tag(43, format!("{text}\0")))
}

#[test]
fn the_status_is_that_of_diff() {
    let plain = labelled("a");
    let folder = folder_with(&[
        ("a", &plain),
        ("packed", &cws(&plain)),
        ("b", &labelled("b")),
    ]);
    for (call, status, words) in [
        ("diff a a", 0, "identical"),
        ("diff a packed", 0, "Only the compression"),
        (
            "diff packed b",
            1,
            "~ movie/Tags/0/FrameLabel/Name  “a” → “b”\n",
        ),
        ("diff a missing", 2, "cannot read missing"),
        ("diff - -", 2, "only one"),
    ] {
        let result = run(&folder, call);
        assert_eq!(result.status, status, "{call}");
        assert!(result.text().contains(words), "{call}: {}", result.text());
    }
    assert!(run(&folder, "diff --json a packed").stdout.is_empty());
}

#[test]
fn json_has_a_line_for_each_change() {
    let mut faster = labelled("new");
    faster[18] = 30;
    let folder = folder_with(&[("a", &movie(8, 0, [])), ("b", &faster)]);
    let lines = run(&folder, "diff --json a b").lines();
    let keys = ["change", "path_a", "path_b", "a", "b"];
    let values: Vec<_> = lines
        .iter()
        .map(|line| keys.map(|key| &line[key]))
        .collect();
    assert_eq!(
        json!(values),
        json!([
            [
                "changed",
                "movie/FrameRate",
                "movie/FrameRate",
                24 * 256,
                30 * 256
            ],
            [
                "added",
                null,
                "movie/Tags/0/FrameLabel",
                null,
                lines[1]["label_b"]
            ],
        ])
    );
    assert!(lines[1]["label_b"].as_str().unwrap().contains("new"));
}

#[test]
fn text_from_a_file_is_escaped() {
    let [a, b] =
        ["\x1B[1m", "\x1B[2m"].map(|text| zip([("\x1B[3m", labelled(text)), (text, vec![])]));
    let folder = folder_with(&[("a", &a), ("b", &b)]);
    for call in ["diff a b", "diff --json a b"] {
        let result = run(&folder, call);
        assert_eq!(result.text().lines().count(), 3, "{}", result.text());
        assert!(!result.stdout.contains(&0x1B));
    }
}
