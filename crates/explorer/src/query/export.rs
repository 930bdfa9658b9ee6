//! Making a file of one thing that a document contains.

use std::fmt::Write;

use packlens_base::file_name;
use packlens_format::{ExportError, ExportedFile, SpaceId};
use packlens_protocol::contents::Export;

use crate::document::{Document, MemberBytes};

impl Document {
    /// Makes a file, or says why there is none. Assets, listings and embedded files need
    /// [`Goal::Carved`](crate::Goal).
    pub fn export(&mut self, export: &Export) -> Result<ExportedFile<'_>, ExportError> {
        match *export {
            Export::Asset { number, focus } => {
                let contents = self.inventory.contents().ok_or_else(ExportError::missing)?;
                contents.export(self.file.view(), number as usize, focus)
            }
            Export::TrueType(number) => {
                let contents = self.inventory.contents().ok_or_else(ExportError::missing)?;
                contents.true_type(self.file.view(), number as usize)
            }
            Export::Picture(ref settings) => self.export_picture(settings),
            Export::Frame { id, is_transparent } => self.export_frame(id, is_transparent),
            Export::Thumbnail(ref inside) => {
                self.export_thumbnail(inside.as_deref().unwrap_or_default(), 0)
            }
            Export::Code(ref section) => self.export_code(section),
            Export::Listing(number) => self.export_listing(number as usize),
            Export::Embedded(number) => {
                let name = self
                    .embedded(number as usize)
                    .ok_or_else(ExportError::missing)?
                    .name;
                let MemberBytes { bytes, damage } = self
                    .member_bytes(number as usize)
                    .map_err(|reason| ExportError::from(&*reason))?;
                Ok(ExportedFile {
                    remarks: Vec::from_iter(damage),
                    ..ExportedFile::new(bytes, name)
                })
            }
            Export::Unpacked => {
                let bytes = self.unpacked().ok_or("nothing was unpacked")?;
                Ok(ExportedFile::new(
                    bytes,
                    format!(
                        "decompressed.{}",
                        self.file.info(SpaceId::UNPACKED).extension
                    ),
                ))
            }
            Export::Repaired => {
                let format = self.file.format().filter(|_| self.can_repair());
                format
                    .and_then(|format| format.repair(self.file.view()))
                    .ok_or_else(|| "it has nothing to repair".into())
            }
            Export::Bytes {
                ref space,
                ref bytes,
            } => {
                let name = format!("{:X}-{:X}.bin", bytes.start, bytes.end.saturating_sub(1));
                Ok(ExportedFile::new(
                    self.reader(space)
                        .ok_or_else(ExportError::missing)?
                        .bytes(bytes),
                    name,
                ))
            }
        }
    }

    /// Whether [`Export::Repaired`] can be made.
    pub fn can_repair(&self) -> bool {
        self.unpacked().is_some()
            && self
                .file
                .format()
                .is_some_and(|format| !format.repairable().is_empty())
    }

    fn export_listing(&mut self, number: usize) -> Result<ExportedFile<'static>, ExportError> {
        let title = self.script(number).ok_or_else(ExportError::missing)?.title;
        let listing = self.disassemble(number);
        let mut text = format!("; {title}\n");
        for line in &listing.lines {
            _ = writeln!(text, "{line}");
        }
        Ok(ExportedFile {
            is_past_limit: listing.omission.is_some(),
            remarks: Vec::from_iter(listing.omission),
            ..ExportedFile::new(
                text.into_bytes(),
                file_name(number + 1, &format!("{title}.txt")),
            )
        })
    }
}
