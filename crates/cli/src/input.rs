//! One input file: its name, and reading it into a document.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use packlens_base::limits::MAX_BYTES;
use packlens_explorer::Document;

/// One file to work on.
pub struct Input {
    /// The path as it was given, or as it was found in a folder that was given.
    pub path: PathBuf,
    /// The path below the folder that was given, or else the file's name.
    pub relative: PathBuf,
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// `path` as text. A byte that is not UTF-8 becomes an escape such as `\xE9`, so that different
/// names stay different.
pub fn path_text(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

impl Input {
    pub fn file(path: &Path) -> Self {
        let name = path
            .file_name()
            .filter(|_| !is_standard_stream(path))
            .unwrap_or("stdin".as_ref());
        Self {
            path: path.to_owned(),
            relative: name.into(),
        }
    }

    /// The path as text, not yet escaped for a terminal.
    pub fn name(&self) -> String {
        path_text(&self.path)
    }

    pub fn open(&self) -> Result<Document> {
        let size = self.size();
        if size > MAX_BYTES as u64 {
            return Ok(Document::refused(size));
        }
        match self.bytes() {
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Ok(Document::refused(size)),
            read => read
                .map(Document::from_bytes)
                .with_context(|| format!("cannot read {}", self.name())),
        }
    }

    /// Reads the file, but no more than one byte past the limit.
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> = if is_standard_stream(&self.path) {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&self.path)?)
        };
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(self.size() as usize)?;
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The size, or 0 if it cannot be known beforehand.
    fn size(&self) -> u64 {
        self.path
            .metadata()
            .ok()
            .filter(|_| !is_standard_stream(&self.path))
            .map_or(0, |metadata| metadata.len())
    }
}
