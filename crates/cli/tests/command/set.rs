//! `packlens set`.

use packlens_fixtures::{Lzma, binary_data, movie, tag, zip};
use serde_json::json;

use crate::support::{contents, folder_with, run};

fn built(color: [u8; 3], label: &str, data: &str) -> Vec<u8> {
    let tags = [
        tag(9, color),
        tag(43, format!("{label}\0")),
        binary_data(1, data),
    ];
    movie(13, 0, tags.concat())
}

#[test]
fn each_kind_of_edit_is_made_in_a_copy() {
    let file = movie(
        13,
        1,
        [tag(1, []), built([0; 3], "a", "old")[21..].to_vec()]
            .concat()
            .strip_suffix(&[0, 0])
            .unwrap(),
    );
    let folder = folder_with(&[("in", &file), ("new", b"other bytes")]);
    let call = "set in movie/Tags/2/Name=a=b --replace movie/Tags/3/Data=new --delete movie/Tags/0 --overwrite movie:0x19=0102 -o out";
    let result = run(&folder, call);
    assert_eq!(result.status, 0, "{}", result.text());
    assert!(result.stderr.contains("“a” → “a=b”"), "{}", result.text());
    assert_eq!(
        contents(&folder, "out").unwrap(),
        built([1, 2, 0], "a=b", "other bytes")
    );
    assert_eq!(contents(&folder, "in").unwrap(), file);
}

#[test]
fn json_lists_the_changes() {
    let folder = folder_with(&[("in", &built([0; 3], "a", ""))]);
    let line = &run(&folder, "set in movie/FrameRate=30 -o out --json").lines()[0];
    let change = json!({"path": "movie/FrameRate", "old": "24", "new": "30", "follows": false});
    assert_eq!(
        (&line["changes"], &line["findings"]),
        (&json!([change]), &json!([]))
    );
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let file = Lzma::default().zws(&built([0; 3], "a", ""));
    let folder = folder_with(&[("in", &file), ("new", b"x")]);
    let cases = [
        (
            "movie/FrameRate=30 movie/Header/Version=300 -o out",
            "0 to 255",
        ),
        ("movie/Rate=30 -o out", "no field movie/Rate"),
        ("file/LzmaProperties/Properties/lc=1 -o out", "derived"),
        ("movie/FrameRate -o out", "needs a ="),
        ("-o out", "PATH=VALUE"),
        (
            "--replace movie/Tags/2/Data=none -o out",
            "cannot read none",
        ),
        ("movie/FrameRate=30 -o in --force", "input"),
        ("--replace movie/Tags/2/Data=new -o new --force", "input"),
    ];
    for (arguments, words) in cases {
        let result = run(&folder, &format!("set in {arguments}"));
        assert!(
            result.status == 2 && result.stderr.contains(words),
            "{}",
            result.text()
        );
        assert_eq!(contents(&folder, "out"), None);
    }
    assert_eq!(contents(&folder, "in").unwrap(), file);
}

#[test]
fn a_movie_in_an_archive_is_offered_by_itself() {
    let folder = folder_with(&[("in", &zip([("a.swf", &built([0; 3], "first label", ""))]))]);
    let strings = run(&folder, "find --json label in").lines();
    let mut paths = strings.iter().map(|line| line["path"].as_str().unwrap());
    let path = paths
        .rfind(|path| path.ends_with("/FrameLabel/Name"))
        .unwrap();
    let refused = run(&folder, &format!("set in {path}=b -o out"));
    assert!(
        refused.status == 2 && refused.stderr.contains("--data-only"),
        "{}",
        refused.text()
    );
    assert_eq!(
        run(&folder, &format!("set in {path}=b -o out --data-only")).status,
        0
    );
    assert_eq!(contents(&folder, "out").unwrap(), built([0; 3], "b", ""));
}

#[test]
fn an_error_that_an_edit_causes_is_reported() {
    let folder = folder_with(&[("in", &built([0; 3], "a", ""))]);
    let result = run(&folder, "set in movie/Tags/0/Header/Length=2 -o out");
    assert!(
        result.status == 1 && result.stderr.contains("too-short"),
        "{}",
        result.text()
    );
}
