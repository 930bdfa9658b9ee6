//! From paths on the command line to documents.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use packlens_base::printable;
use packlens_explorer::Document;
use packlens_explorer::limits::MAX_BYTES;
use walkdir::WalkDir;

/// One file to work on.
pub struct Input {
    /// As given, or as found in a folder that was given.
    pub path: PathBuf,
    /// Its name, after the folders between it and the one that was given.
    pub relative: PathBuf,
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Each file that `paths` name or hold, in order. An entry that cannot be listed does not stop the rest.
pub fn gather(paths: &[PathBuf]) -> Vec<Result<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        if is_standard_stream(path) || !path.is_dir() {
            inputs.push(Ok(Input::file(path)));
            continue;
        }
        let before = inputs.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            match entry {
                // Opening a pipe or a device that a folder happens to hold could block for ever.
                Ok(entry) if !entry.path().is_file() => {}
                Ok(entry) => {
                    let relative = entry.path().strip_prefix(path).unwrap_or(entry.path()).to_owned();
                    inputs.push(Ok(Input { path: entry.into_path(), relative }));
                }
                Err(error) => inputs.push(Err(error.into())),
            }
        }
        if inputs.len() == before {
            _ = writeln!(io::stderr(), "packlens: {} holds no files", printable(&path.to_string_lossy()));
        }
    }
    inputs
}

impl Input {
    pub fn file(path: &Path) -> Self {
        let name = path.file_name().filter(|_| !is_standard_stream(path)).unwrap_or("stdin".as_ref());
        Self { path: path.to_owned(), relative: name.into() }
    }

    pub fn open(&self) -> Result<Document> {
        match self.size() {
            size if size > MAX_BYTES as u64 => Ok(Document::refused(size)),
            size => match self.bytes() {
                Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Ok(Document::refused(size)),
                read => read.map(Document::from_bytes).with_context(|| format!("cannot read {}", self.path.display())),
            },
        }
    }

    /// Its bytes, but no more than one past the limit.
    fn bytes(&self) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> =
            if is_standard_stream(&self.path) { Box::new(io::stdin()) } else { Box::new(File::open(&self.path)?) };
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(self.size() as usize)?;
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    }

    /// 0 if it cannot be known beforehand.
    fn size(&self) -> u64 {
        self.path.metadata().ok().filter(|_| !is_standard_stream(&self.path)).map_or(0, |metadata| metadata.len())
    }
}
