//! The files that can be made of what a document holds.

use std::borrow::Cow;

use packlens_base::{file_name, safe_stem};
use packlens_protocol::contents::{Export, Line};
use packlens_swf::contents::{Exported, repair};

use crate::Document;

/// A file that has been made.
pub struct ExportedFile<'a> {
    /// Its bytes.
    pub bytes: Cow<'a, [u8]>,
    /// A name that is safe on any system.
    pub name: String,
    /// What a browser needs to show it.
    pub media_type: &'static str,
    /// How it differs from what it was made of, in sentences.
    pub remarks: Vec<String>,
}

impl<'a> ExportedFile<'a> {
    fn new(bytes: impl Into<Cow<'a, [u8]>>, name: String) -> Self {
        Self { bytes: bytes.into(), name, media_type: "application/octet-stream", remarks: Vec::new() }
    }
}

impl Document {
    /// Makes a file, or says why there is none. Only a repair and bytes can be had before stock has been taken.
    pub fn make(&mut self, product: &Export) -> Result<ExportedFile<'_>, String> {
        self.try_to_make(product).map_err(|reason| format!("It gives no file: {reason}."))
    }

    fn try_to_make(&mut self, product: &Export) -> Result<ExportedFile<'_>, String> {
        const MISSING: &str = "the file has no such thing";
        match *product {
            Export::Asset { number, focus } => {
                let contents = self.contents().ok_or(MISSING)?;
                let asset = contents.inventory.assets().get(number as usize).ok_or(MISSING)?;
                let exported = contents.export(asset, focus).map_err(|reason| reason.to_string())?;
                let (media_type, Exported { bytes, extension, remark, .. }) = (exported.media_type(), exported);
                // A title starts with an id or with a word of ours, so it is never a device's name.
                let name = format!("{}.{extension}", safe_stem(&contents.title(asset)));
                Ok(ExportedFile { bytes, name, media_type, remarks: remark.into_iter().collect() })
            }
            Export::Listing(number) => {
                let title = self.script(number as usize).ok_or(MISSING)?.title;
                let text: String = self.lines(number as usize).iter().map(|line: &Line| format!("{line}\n")).collect();
                Ok(ExportedFile::new(
                    format!("; {title}\n{text}").into_bytes(),
                    file_name(number as usize + 1, &format!("{title}.txt")),
                ))
            }
            Export::Embedded(number) => {
                let name = self.embedded(number as usize).ok_or(MISSING)?.name;
                let (bytes, remark) = self.unwrap_embedded(number as usize)?;
                Ok(ExportedFile {
                    remarks: remark.map(String::from).into_iter().collect(),
                    ..ExportedFile::new(bytes, name)
                })
            }
            Export::Unpacked => {
                let (bytes, extension) = self.unpacked().ok_or("nothing was unpacked")?;
                Ok(ExportedFile::new(bytes, format!("decompressed.{extension}")))
            }
            Export::Repaired => {
                let (movie, extension) = self.unpacked().filter(|_| self.is_movie()).ok_or("it holds no movie")?;
                let repaired = repair(movie);
                Ok(ExportedFile {
                    remarks: repaired.changes,
                    ..ExportedFile::new(repaired.bytes, format!("repaired.{extension}"))
                })
            }
            Export::Bytes { ref space, ref bytes } => {
                let name = format!("{:X}-{:X}.bin", bytes.start, bytes.end.saturating_sub(1));
                Ok(ExportedFile::new(self.reader(space).ok_or(MISSING)?.bytes(bytes), name))
            }
        }
    }
}
