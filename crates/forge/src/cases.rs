//! The odd and damaged files in `tests/cases`, and their right answers.

use std::fs;
use std::path::{Path, PathBuf};

/// One row of `expected.tsv`, whose README explains the columns.
#[expect(missing_docs, reason = "named after those columns")]
pub struct Case {
    pub file: PathBuf,
    pub status: i32,
    pub findings: Vec<String>,
    pub says: String,
    output: Option<Vec<u8>>,
    at_least: Option<usize>,
}

impl Case {
    /// Whether `output` is right, where `None` means that there is none.
    pub fn accepts(&self, output: Option<&[u8]>) -> bool {
        match (self.output.as_deref(), output, self.at_least) {
            (Some(whole), Some(start), Some(at_least)) => whole.starts_with(start) && start.len() >= at_least,
            (expected, output, _) => expected == output,
        }
    }
}

/// Every case.
pub fn all() -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let table = fs::read_to_string(folder.join("expected.tsv")).expect("the table of cases");
    let case = |row: &str| {
        let [file, status, output, at_least, findings, says] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not six columns: {row}")
        };
        Case {
            file: folder.join(file),
            status: status.parse().expect("a status"),
            findings: findings.split(' ').filter(|&code| code != "-").map(String::from).collect(),
            says: says.to_owned(),
            output: (output != "-").then(|| fs::read(folder.join(output)).expect("the expected output")),
            at_least: at_least.parse().ok(),
        }
    };
    table.lines().skip(1).map(case).collect()
}
