//! Changing a file's fields. The parsers declare what depends on what, so nothing here names a format.
//!
//! [`Document::edit`] makes one edit in the decompressed bytes and reads it back. [`Saving`] packs the
//! result as the original was packed. [`Document::edited_copy`] does both for a list of edits.

mod copy;
mod dependants;
mod error;
mod fields;
mod overwrite;
mod read_back;
mod route;
mod saving;
mod slot;
mod splice;
mod survey;
mod value;

use packlens_base::limits::MAX_BYTES;
use packlens_format::{Format, SpaceId};
use packlens_protocol::edit::{Edit, EditReport};
use packlens_protocol::{Finding, Severity, Tint, path};

pub use self::copy::{EditedCopy, Packaging};
pub use self::error::EditError;
pub use self::saving::{Saved, Saving};
use crate::document::{Document, Goal};

/// The data after an edit. The document that it came from is as it was, so keeping that is an undo.
pub struct Edited {
    /// The new bytes, without compression. Nothing of them has been validated yet.
    pub document: Document,
    /// What this edit has done.
    pub report: EditReport,
    origin: Origin,
}

/// What the edited bytes are in the original file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// The file itself.
    File,
    /// Its movie, which has the same paths as a file of its own.
    Movie,
    /// The output with this name, which is plain data.
    Output(&'static str),
}

impl Document {
    /// Makes `edit` in a copy of the data, and reads it back.
    pub fn edit(&mut self, edit: &Edit) -> Result<Edited, EditError> {
        let (space, origin) = self.origin_of(edit)?;
        let (bytes, report) = match (origin, edit) {
            (Origin::Output(_), _) => overwrite::plain_data(self.file.view().bytes(space), edit)?,
            (_, Edit::Overwrite { offset, bytes, .. }) => {
                return overwrite::fields(self, space, origin, *offset, bytes);
            }
            _ => return fields::edit(self, space, origin, edit),
        };
        self.edited(origin, bytes, report)
    }

    fn origin_of(&mut self, edit: &Edit) -> Result<(SpaceId, Origin), EditError> {
        let found = self.reach(Goal::Parsed).find(edit.path());
        let found = found.map_err(|miss| EditError::NoSuchField {
            path: edit.path().to_owned(),
            nearest: miss.nearest(),
        })?;
        let refused = |reason: &str| Err(EditError::refused(&found.entry.path, reason));
        let Some(space) = self.file.space_named(&found.space) else {
            return refused("it is inside a compressed field, which can only be replaced whole");
        };
        let is_overwrite = matches!(edit, Edit::Overwrite { .. });
        if is_overwrite && found.entry.depth > 0 {
            return refused("bytes are overwritten in a space, and this is a field");
        }
        if found
            .entry
            .leaf
            .as_ref()
            .is_some_and(|leaf| leaf.tint == Tint::DERIVED)
        {
            return refused("it is derived from another field, and has no bits of its own");
        }
        let is_movie = self.file.format().is_some_and(Format::is_movie);
        let is_editable =
            self.file.is_unknown() || self.file.format().is_some_and(Format::has_editable_fields);
        let origin = match space {
            SpaceId::File if is_overwrite || is_editable => Origin::File,
            SpaceId::File => {
                return refused(&match self.unpacked_space() {
                    Some(name) => format!("it belongs to the container, which is written anew around the data; edit the fields under {name}"),
                    None => "checksums or other fields may depend on it, and Packlens does not write this format".to_owned(),
                });
            }
            SpaceId::Output(_) if is_movie => Origin::Movie,
            SpaceId::Output(_) => {
                let size = self.file.view().bytes(space).len() as u64;
                let is_all = found.entry.leaf.is_some() && found.entry.span == (0..8 * size);
                if !is_overwrite && !is_all {
                    return refused("unpacked data can only be overwritten, or replaced whole");
                }
                Origin::Output(self.file.info(space).name)
            }
        };
        Ok((space, origin))
    }

    fn edited(
        &self,
        origin: Origin,
        bytes: Vec<u8>,
        report: EditReport,
    ) -> Result<Edited, EditError> {
        if bytes.len() > MAX_BYTES {
            return Err(EditError::Whole(
                "the result is larger than the limit of 1 GiB".to_owned(),
            ));
        }
        let mut document = Self::from_bytes(bytes);
        document.set_locale(self.file.source.locale);
        let is_plain_movie = document.file.format().is_some_and(Format::is_movie)
            && document.file.view().stream().is_none();
        if origin == Origin::Movie && !is_plain_movie {
            let reason = "the result has no signature of an uncompressed movie; `packlens pack` changes the container";
            return Err(EditError::Whole(reason.to_owned()));
        }
        Ok(Edited {
            document,
            report,
            origin,
        })
    }
}

impl Edited {
    /// Makes a further edit. Its path starts as those of the original do.
    pub fn edit(&mut self, edit: &Edit) -> Result<Self, EditError> {
        let elsewhere = || {
            EditError::refused(
                edit.path(),
                "the file as it is stored and its decompressed data cannot both be edited",
            )
        };
        let Origin::Output(name) = self.origin else {
            let edited = self.document.edit(edit)?;
            return if edited.origin == self.origin {
                Ok(edited)
            } else {
                Err(elsewhere())
            };
        };
        let is_all = match path::segments(edit.path()).collect::<Vec<_>>()[..] {
            [space] => space == name && matches!(edit, Edit::Overwrite { .. }),
            [space, "Data"] => space == name && !matches!(edit, Edit::Overwrite { .. }),
            _ => false,
        };
        if !is_all {
            return Err(elsewhere());
        }
        let (bytes, report) = overwrite::plain_data(self.document.bytes(), edit)?;
        self.document.edited(self.origin, bytes, report)
    }

    /// Whether it has a format and an error, once it has been validated.
    fn is_damaged(&mut self) -> bool {
        let findings = self.document.findings();
        !self.document.file.is_unknown()
            && findings
                .iter()
                .any(|finding| finding.severity == Severity::Error)
    }

    /// The findings that `original` does not have. This validates both documents to their ends.
    pub fn new_findings(&mut self, original: &mut Document) -> Vec<Finding> {
        let before = match self.origin {
            Origin::Output(name) => {
                let data = original.output_named(name).unwrap_or_default();
                Document::from_bytes(data.to_vec())
                    .reach(Goal::Parsed)
                    .findings()
            }
            Origin::File | Origin::Movie => original.reach(Goal::Parsed).findings(),
        };
        let mut findings = self.document.reach(Goal::Parsed).findings();
        if matches!(self.origin, Origin::Output(_)) && self.document.file.is_unknown() {
            // Unpacked data need not have a format.
            return Vec::new();
        }
        findings.retain_mut(|finding| {
            let Some(old) = before.iter().find(|old| old.code == finding.code) else {
                return true;
            };
            finding.count = finding.count.saturating_sub(old.count);
            finding
                .places
                .sort_by_key(|place| old.places.iter().any(|known| known.path == place.path));
            finding.places.truncate(finding.count as usize);
            finding.count > 0
        });
        findings
    }
}
