//! Comparing two files. Each test knows the answer from how it built the second file.

mod bytes;
mod code;
mod containers;
mod movies;
mod properties;

use packlens_explorer::Document;
use packlens_explorer::diff::Comparison;
use packlens_protocol::diff::{Change, Verdict};

fn run(a: &[u8], b: &[u8], shows_all: bool) -> Comparison {
    let [mut a, mut b] = [a, b].map(|bytes| Document::from_bytes(bytes.to_vec()));
    let mut comparison = Comparison::new(shows_all);
    comparison.finish(&mut a, &mut b);
    comparison
}

fn changes(a: &[u8], b: &[u8]) -> Vec<Change> {
    run(a, b, false).changes().to_vec()
}

fn verdict(a: &[u8], b: &[u8]) -> Verdict {
    run(a, b, false).verdict().unwrap()
}

/// Each change as `+ path`, `- path` or `~ path`. Of two paths, it has A's.
fn lines(a: &[u8], b: &[u8]) -> Vec<String> {
    changes(a, b).iter().map(line).collect()
}

fn line(change: &Change) -> String {
    match (&change.a, &change.b) {
        (Some(a), Some(_)) => format!("~ {}", a.path),
        (Some(a), None) => format!("- {}", a.path),
        (None, b) => format!("+ {}", b.as_ref().unwrap().path),
    }
}
