//! Running the command in a scratch folder.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Run {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned() + &self.stderr
    }

    pub fn lines(&self) -> Vec<Value> {
        serde_json::Deserializer::from_slice(&self.stdout)
            .into_iter()
            .map(Result::unwrap)
            .collect()
    }
}

pub fn command(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_packlens"));
    command.current_dir(folder).args(arguments.split(' '));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run(folder: impl AsRef<Path>, arguments: &str) -> Run {
    let output = command(folder, arguments).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: output.stdout,
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn contents(folder: &TempDir, name: &str) -> Option<Vec<u8>> {
    fs::read(folder.path().join(name)).ok()
}

/// A file from `tests/cases`.
pub fn case(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../tests/cases")
            .join(name),
    )
    .unwrap()
}

/// Asserts that each of `calls` on the file `in` ends with status 1, and says `words`.
pub fn assert_each_reports(file: &[u8], calls: &[&str], words: &str) {
    let folder = folder_with(&[("in", file)]);
    for call in calls {
        let run = run(&folder, call);
        assert!(
            run.status == 1 && run.text().contains(words),
            "{call}: {}: {}",
            run.status,
            run.stderr
        );
    }
}

/// The commands that go into embedded files, on the file `in`.
pub const READERS: [&str; 3] = [
    "strings in",
    "find absent in --as text",
    "extract in -o out",
];
