//! Whole dumps. Their paths are in links that users keep, so a change to a path here breaks those links.

use std::fmt::Write;
use std::fs;
use std::ops::ControlFlow;

use crate::support::{in_project, read};

pub fn dump(file: Vec<u8>, paths: &[&str]) -> String {
    let (mut document, mut text) = (read(file), String::new());
    for path in paths {
        let listed = document.entries(path, |entry| {
            let (start, end) = (entry.span.start, entry.span.end);
            writeln!(text, "{}", format!("{} [{start}, {end}) {}", entry.path, entry.label.text).trim_end()).unwrap();
            ControlFlow::Continue(())
        });
        listed.unwrap();
    }
    text
}

#[test]
fn sample() {
    let file = fs::read(in_project("web/samples/ball-lzma.swf")).unwrap();
    let tags = [0, 1, 2, 4, 5, 6, 8].map(|index| format!("movie/Tags/{index}"));
    let header = ["file", "movie/Header", "movie/FrameSize", "movie/FrameRate", "movie/FrameCount"];
    insta::assert_snapshot!(dump(file, &[&header[..], &tags.each_ref().map(String::as_str)].concat()));
}
