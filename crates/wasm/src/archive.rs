//! The zip that "Unpack all" fills, one file after another.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub struct Archive {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    /// In lower case, since many file systems would put two that differ only in case on top of each other.
    paths: HashSet<String>,
}

impl Default for Archive {
    fn default() -> Self {
        Self { zip: ZipWriter::new(Cursor::default()), paths: HashSet::new() }
    }
}

impl Archive {
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> ZipResult<()> {
        // On Windows a backslash in a name would be a folder, and could lead out of the one that is unpacked into.
        let mut path = path.replace('\\', "_");
        while !self.paths.insert(path.to_lowercase()) {
            path.push('_');
        }
        self.zip.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        Ok(self.zip.write_all(bytes)?)
    }

    pub fn finish(self) -> ZipResult<Vec<u8>> {
        self.zip.finish().map(Cursor::into_inner)
    }
}
