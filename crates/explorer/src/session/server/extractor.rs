//! Adds the files that are extracted from a document to a zip.

use std::mem::take;

use packlens_protocol::contents::Extracting;
use zip::result::ZipResult;

use super::archive::Archive;
use crate::{Document, Extracted, Extraction, ExtractionScope};

/// A document's current extraction.
#[derive(Default)]
pub struct Extractor {
    extraction: Option<Extraction>,
    files: u64,
    remarks: Vec<String>,
}

impl Extractor {
    /// Adds assets, listings and embedded files for as long as `has_time`. The call after the last
    /// one starts again.
    pub fn extract(
        &mut self,
        document: &mut Document,
        archive: &mut Archive,
        has_time: impl Fn() -> bool,
    ) -> ZipResult<Extracting> {
        let add = |name: &str, bytes: &[u8]| archive.add(name, bytes);
        let Some(errors) = self.work(document, ExtractionScope::Everything, has_time, add)? else {
            return Ok(Extracting {
                files: self.files,
                is_busy: true,
                warnings: 0,
            });
        };
        let Self {
            files, mut remarks, ..
        } = take(self);
        // An export that a limit has cut is both a remark and an error.
        remarks.extend(
            errors
                .iter()
                .filter(|error| !remarks.contains(error))
                .cloned()
                .collect::<Vec<_>>(),
        );
        archive.remarks.extend(errors);
        if !remarks.is_empty() {
            archive.add("remarks.txt", (remarks.join("\n") + "\n").as_bytes())?;
        }
        Ok(Extracting {
            files,
            is_busy: false,
            warnings: remarks.len() as u64,
        })
    }

    /// Adds the decompressed data as `path`, and the files inside in a folder.
    ///
    /// Returns `None` if the time is up first, and otherwise sentences on what is missing or
    /// damaged.
    pub fn unpack(
        &mut self,
        document: &mut Document,
        path: &str,
        archive: &mut Archive,
        has_time: impl Fn() -> bool,
    ) -> ZipResult<Option<Vec<String>>> {
        let add = |name: &str, bytes: &[u8]| archive.add(&format!("{path}{name}"), bytes);
        let errors = self.work(document, ExtractionScope::UnpackedData, has_time, add)?;
        Ok(errors.map(|errors| {
            let sentences = take(self).remarks.into_iter().chain(errors);
            sentences
                .map(|sentence| format!("In {path}, {sentence}"))
                .collect()
        }))
    }

    /// Returns the errors of the embedded files, or `None` if the time is up first.
    fn work(
        &mut self,
        document: &mut Document,
        scope: ExtractionScope,
        has_time: impl Fn() -> bool,
        mut add: impl FnMut(&str, &[u8]) -> ZipResult<()>,
    ) -> ZipResult<Option<Vec<String>>> {
        let extraction = self
            .extraction
            .get_or_insert_with(|| Extraction::new(scope));
        while !extraction.walker().is_over() {
            if !has_time() {
                return Ok(None);
            }
            let take = |Extracted {
                            path,
                            file,
                            remarks,
                        }: Extracted| {
                self.remarks
                    .extend(remarks.iter().map(|remark| format!("{path}: {remark}")));
                self.files += u64::from(file.is_some());
                file.map_or(Ok(()), |(name, bytes)| add(&name, &bytes))
            };
            extraction.step(document, take).transpose()?;
        }
        Ok(Some(extraction.walker().errors().collect()))
    }
}
