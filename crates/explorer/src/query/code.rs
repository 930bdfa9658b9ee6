//! Bytes as 68000 code.

use std::fmt::Write;
use std::ops::Range;

use packlens_base::Count;
use packlens_base::limits::MAX_CODE_BYTES;
use packlens_format::{ExportError, ExportedFile};
use packlens_m68k::{Listing, Names};
use packlens_protocol::Section;
use packlens_protocol::contents::{CodeLine, Page};

use crate::document::Document;

impl Document {
    /// The parts that its format knows to be code.
    pub fn code_sections(&self) -> Vec<Section> {
        self.file
            .format()
            .map(|format| format.code(self.file.view()))
            .unwrap_or_default()
    }

    /// The lines with these `numbers`. It needs [`Goal::Decompressed`](crate::Goal).
    pub fn code(&mut self, section: &Section, numbers: Range<u64>) -> Page<CodeLine> {
        let Some((listing, code)) = self.code_listing(section) else {
            return Page::default();
        };
        Page::of(listing.line_count(), numbers, |number| {
            listing.line(code, number)
        })
    }

    /// The number of the line that has the byte at this `offset` of the section's space.
    pub fn code_line_at(&mut self, section: &Section, offset: u64) -> Option<u64> {
        let (listing, code) = self.code_listing(section)?;
        let offset = offset
            .checked_sub(section.bytes.start)
            .filter(|&offset| offset < code.len() as u64)?;
        listing.line_at(offset as u32).map(|number| number as u64)
    }

    pub(crate) fn export_code(
        &mut self,
        section: &Section,
    ) -> Result<ExportedFile<'static>, ExportError> {
        let (listing, code) = self
            .code_listing(section)
            .ok_or_else(ExportError::missing)?;
        let mut text = String::new();
        for line in (0..).map_while(|number| listing.line(code, number)) {
            _ = writeln!(text, "{line}");
        }
        let is_past_limit =
            section.bytes.end.saturating_sub(section.bytes.start) > MAX_CODE_BYTES as u64;
        let remark = is_past_limit.then(|| {
            format!(
                "Only the first {} are listed.",
                Count(MAX_CODE_BYTES, "byte")
            )
        });
        Ok(ExportedFile {
            is_past_limit,
            remarks: Vec::from_iter(remark),
            ..ExportedFile::new(text.into_bytes(), "code.txt".to_owned())
        })
    }

    fn code_listing(&mut self, section: &Section) -> Option<(&Listing, &[u8])> {
        let bytes = self
            .file
            .view()
            .bytes(self.file.space_named(&section.space)?);
        let [start, end] = [section.bytes.start, section.bytes.end]
            .map(|offset| offset.min(bytes.len() as u64) as usize);
        let code = bytes.get(start..end.min(start + MAX_CODE_BYTES))?;
        if self
            .code
            .as_ref()
            .is_none_or(|(last, size, _)| last != section || *size != code.len())
        {
            self.code = Some((
                section.clone(),
                code.len(),
                Listing::new(code, self.code_names(section)),
            ));
        }
        self.code.as_ref().map(|(.., listing)| (listing, code))
    }

    fn code_names(&self, section: &Section) -> Names {
        let number = self.code_sections().iter().position(|own| own == section);
        let known = self.file.format().zip(number);
        known
            .map(|(format, number)| format.code_names(self.file.view(), number))
            .unwrap_or_default()
    }
}
