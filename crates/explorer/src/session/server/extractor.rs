//! Adds a document's assets, listings and embedded files to a zip.

use packlens_protocol::contents::Extracting;
use zip::result::ZipResult;

use super::archive::Archive;
use crate::{Document, Extracted, Extraction};

#[derive(Default)]
pub struct Extractor {
    extraction: Extraction,
    files: u64,
    remarks: Vec<String>,
}

impl Extractor {
    /// Works for as long as `has_time`. The call after the last one starts again.
    pub fn work(
        &mut self,
        document: &mut Document,
        archive: &mut Archive,
        has_time: impl Fn() -> bool,
    ) -> ZipResult<Extracting> {
        while !self.extraction.tour().is_over() {
            if !has_time() {
                return Ok(Extracting { files: self.files, is_busy: true, warnings: 0 });
            }
            let add = |Extracted { path, file, remarks }: Extracted| {
                self.remarks.extend(remarks.iter().map(|remark| format!("{path}: {remark}\n")));
                self.files += u64::from(file.is_some());
                file.map_or(Ok(()), |(name, bytes)| archive.add(&name, &bytes))
            };
            self.extraction.step(document, add).transpose()?;
        }
        let Self { extraction, files, mut remarks } = std::mem::take(self);
        if let Some(warning) = extraction.tour().warning() {
            remarks.push(warning.to_owned());
            archive.remarks.push(warning.to_owned());
        }
        if !remarks.is_empty() {
            archive.add("remarks.txt", remarks.concat().as_bytes())?;
        }
        Ok(Extracting { files, is_busy: false, warnings: remarks.len() as u64 })
    }
}
