//! Questions about many files.

use packlens_fixtures::{movie, tag};
use serde_json::json;

use crate::support::{folder_with, run};

fn archive() -> tempfile::TempDir {
    let metadata = tag(77, "<xmp:CreatorTool>Adobe Flash CS4</xmp:CreatorTool>\0");
    let new = movie(10, 0, [tag(69, [0x08, 0, 0, 0]), metadata].concat());
    folder_with(&[("all/new.swf", &new), ("all/old.swf", &movie(6, 0, []))])
}

#[test]
fn find_names_or_counts_the_files_whose_numbers_compare() {
    let folder = archive();
    let cases = [
        ("-l Version>=9", "all/new.swf\n"),
        ("-L Version>=9", "all/old.swf\n"),
        ("-c Version<10", "all/new.swf\t0\nall/old.swf\t1\n"),
        // The rate is shown as 24, and stored as 6,144.
        ("-l FrameRate>24", ""),
        ("-L FrameRate<raw:6144", "all/new.swf\nall/old.swf\n"),
    ];
    for (call, expected) in cases {
        let printed = run(&folder, &format!("find {call} all")).stdout;
        assert_eq!(
            String::from_utf8(printed).unwrap().replace('\\', "/"),
            expected,
            "{call}"
        );
    }
    assert_eq!(
        run(&folder, "find -c --json Version!=6 all/new.swf").lines(),
        [json!({ "file": "all/new.swf", "count": 1 })]
    );
}

#[test]
fn scan_says_what_each_movie_is() {
    let folder = archive();
    let lines = run(&folder, "scan --json all").lines();
    let keys = [
        "version",
        "width",
        "height",
        "frame_rate",
        "actionscript",
        "tool",
    ];
    let facts = [0, 1].map(|line| json!(keys.map(|key| &lines[line][key])));
    assert_eq!(
        facts,
        [
            json!([10, 550, 400, 24, "3", "Adobe Flash CS4"]),
            json!([6, 550, 400, 24, "1/2", null])
        ]
    );
}
