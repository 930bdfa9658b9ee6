//! The zip that "Unpack all" or "Save all" fills, one file after another.

use std::io::{Cursor, Write};

use packlens_base::Names;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub struct Archive {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    names: Names,
    /// What the user should be told when the zip is finished.
    pub remarks: Vec<String>,
}

impl Default for Archive {
    fn default() -> Self {
        Self {
            zip: ZipWriter::new(Cursor::default()),
            names: Names::default(),
            remarks: Vec::new(),
        }
    }
}

impl Archive {
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> ZipResult<()> {
        // On Windows a backslash in a name would be a folder, and could lead out of the
        // destination.
        let path = self.names.unique(&path.replace('\\', "_"));
        self.zip.start_file(
            path,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )?;
        Ok(self.zip.write_all(bytes)?)
    }

    pub fn finish(self) -> ZipResult<Vec<u8>> {
        self.zip.finish().map(Cursor::into_inner)
    }
}
