//! Putting all that a file holds into a zip.

use packlens_explorer::{Document, Extracted, Extraction};
use packlens_protocol::contents::Extracting;
use zip::result::ZipResult;

use crate::archive::Archive;

#[derive(Default)]
pub struct Extractor {
    extraction: Extraction,
    files: u64,
    remarks: Vec<String>,
}

impl Extractor {
    /// Works for as long as `has_time`. After its end it starts anew.
    pub fn work(
        &mut self,
        document: &mut Document,
        archive: &mut Archive,
        has_time: impl Fn() -> bool,
    ) -> ZipResult<Extracting> {
        while !self.extraction.tour().is_over() && has_time() {
            let add = |Extracted { path, file, remarks }: Extracted| {
                self.remarks.extend(remarks.iter().map(|remark| format!("{path}: {remark}\n")));
                self.files += u64::from(file.is_some());
                file.map_or(Ok(()), |(name, bytes)| archive.add(&name, &bytes))
            };
            self.extraction.step(document, add).transpose()?;
        }
        let (files, is_busy) = (self.files, !self.extraction.tour().is_over());
        if is_busy {
            return Ok(Extracting { files, is_busy, warnings: 0 });
        }
        let Self { extraction, mut remarks, .. } = std::mem::take(self);
        remarks.extend(extraction.tour().warning().map(String::from));
        if !remarks.is_empty() {
            archive.add("remarks.txt", remarks.concat().as_bytes())?;
        }
        Ok(Extracting { files, is_busy, warnings: remarks.len() as u64 })
    }
}
