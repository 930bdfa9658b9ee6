//! Whole dumps. Their paths are in links that users keep, so a change to a path here breaks those
//! links.

use std::fmt::Write;
use std::fs;
use std::ops::ControlFlow;

use crate::support::{in_project, read};

fn dump(file: Vec<u8>, paths: &[&str]) -> String {
    let mut document = read(file);
    let mut text = String::new();
    for path in paths {
        let listed = document.entries(path, |entry| {
            let std::ops::Range { start, end } = entry.span;
            writeln!(
                text,
                "{}",
                format!("{} [{start}, {end}) {}", entry.path, entry.label.text).trim_end()
            )
            .unwrap();
            ControlFlow::Continue(())
        });
        listed.unwrap();
    }
    text
}

#[test]
fn sample() {
    let file = fs::read(in_project("web/samples/ball-lzma.swf")).unwrap();

    let paths = [
        "file",
        "movie/Header",
        "movie/FrameSize",
        "movie/FrameRate",
        "movie/FrameCount",
        "movie/Tags/0",
        "movie/Tags/1",
    ];
    insta::assert_snapshot!(dump(file, &paths));
}

#[test]
fn specimens() {
    for (name, file) in packlens_fixtures::specimens::all() {
        let mut text = String::new();
        let listed = read(file).entries("movie/Tags", |entry| {
            let mut segments = entry.path.rsplit('/');
            let name = entry.index.map_or_else(
                || segments.next().unwrap().to_owned(),
                |index| format!("{index} {}", entry.name),
            );
            let indent = 2 * entry.depth;
            let bits = entry.span.end - entry.span.start;
            if !entry.path.contains("/Header") {
                writeln!(
                    text,
                    "{}",
                    format!("{:indent$}{name} [{bits}] {}", "", entry.label.text).trim_end()
                )
                .unwrap();
            }
            ControlFlow::Continue(())
        });
        listed.unwrap();
        insta::assert_snapshot!(name, text);
    }
}
