//! A copy of a file after a list of edits, also of the files inside it.

use packlens_base::limits::MAX_DEPTH;
use packlens_format::Storage;
use packlens_protocol::edit::{Edit, EditReport};
use packlens_protocol::{Finding, Severity, path};

use super::{EditError, Edited, Origin, Saved, Saving};
use crate::document::{Document, Goal};
use crate::jobs::stream_damage;

/// What a copy consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packaging {
    /// The whole file, packed as the original is, where that can be done.
    Original,
    /// The edited data alone: decompressed, and without the file that it is in.
    DataOnly,
}

/// A file after its edits.
pub struct EditedCopy {
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// What the edits and the saving have done.
    pub report: EditReport,
    /// The findings that the original does not have.
    pub findings: Vec<Finding>,
    /// Whether it has an error, new or not, or comes from a damaged stream.
    pub is_damaged: bool,
    /// Why the bytes are only the edited data, although the whole file was asked for.
    pub data_only: Option<String>,
}

/// The edits of one embedded file.
struct Inner {
    number: usize,
    path: String,
    edits: Vec<Edit>,
}

impl Document {
    /// Makes all `edits`, and saves the result. Their paths and offsets are those of this file.
    /// `progress` is told how much of a compression is done, from 0 to 1.
    pub fn edited_copy(
        &mut self,
        edits: &[Edit],
        packaging: Packaging,
        progress: &mut dyn FnMut(f32),
    ) -> Result<EditedCopy, EditError> {
        self.copy_at(0, edits, packaging, progress)
    }

    fn copy_at(
        &mut self,
        depth: usize,
        edits: &[Edit],
        packaging: Packaging,
        progress: &mut dyn FnMut(f32),
    ) -> Result<EditedCopy, EditError> {
        if depth > MAX_DEPTH {
            return Err(EditError::Whole(format!(
                "the field lies more than {MAX_DEPTH} files deep"
            )));
        }
        let (own, inners) = self.sorted(edits)?;
        let is_only_inner = own.is_empty() && inners.len() == 1;
        let mut report = EditReport::default();
        let mut findings = Vec::new();
        let mut is_damaged = self.file.view().stream().and_then(stream_damage).is_some();
        let mut replacements = Vec::new();
        for inner in inners {
            let mut copy = self.copy_of_inner(depth, &inner, packaging, progress)?;
            if packaging == Packaging::Original
                && copy.data_only.is_none()
                && !self.can_replace(&inner)
            {
                copy.data_only = Some(format!(
                    "Packlens cannot write {} back into the file that holds it",
                    inner.path
                ));
            }
            if packaging == Packaging::DataOnly || copy.data_only.is_some() {
                let reason =
                    "it can only be saved by itself, so no other file can be edited with it";
                return if is_only_inner {
                    Ok(copy)
                } else {
                    Err(EditError::refused(&inner.path, reason))
                };
            }
            if let Some(edit) = own.iter().find(|edit| self.writes_over(edit, &inner)) {
                let reason = format!("it writes over {}, whose fields are edited too", inner.path);
                return Err(EditError::refused(edit.path(), reason));
            }
            is_damaged |= copy.is_damaged;
            report.append(copy.report);
            findings.extend(copy.findings);
            replacements.push(Edit::Replace {
                path: inner.path,
                bytes: copy.bytes,
            });
        }

        // Offsets are those of this file, so overwriting comes before all that moves bytes.
        let (overwrites, others): (Vec<_>, Vec<_>) = own
            .into_iter()
            .partition(|edit| matches!(edit, Edit::Overwrite { .. }));
        let following = overwrites.len()..overwrites.len() + replacements.len();
        let ordered = overwrites.into_iter().chain(&replacements).chain(others);
        let mut edited: Option<Edited> = None;
        for (number, edit) in ordered.enumerate() {
            let mut next = match &mut edited {
                Some(edited) => edited.edit(edit),
                None => self.edit(edit),
            }?;
            for change in &mut next.report.changes {
                change.follows |= following.contains(&number);
            }
            report.append(std::mem::take(&mut next.report));
            edited = Some(next);
        }
        let mut edited =
            edited.ok_or_else(|| EditError::Whole("there is no edit to make".to_owned()))?;
        let own_findings = edited.new_findings(self);
        // Unpacked data that is one file has had its findings already.
        if !(is_only_inner && matches!(edited.origin, Origin::Output(_))) {
            findings.extend(own_findings);
        }
        if edited.is_damaged() {
            is_damaged = true;
            if findings
                .iter()
                .all(|finding| finding.severity != Severity::Error)
            {
                report
                    .remarks
                    .push("The copy has errors that the original has too.".to_owned());
            }
        }
        let Saved {
            bytes,
            remarks,
            data_only,
        } = match packaging {
            Packaging::Original => self.save(&mut edited, progress)?,
            Packaging::DataOnly => Saved {
                bytes: edited.document.into_bytes(),
                remarks: Vec::new(),
                data_only: None,
            },
        };
        report.remarks.extend(remarks);
        Ok(EditedCopy {
            bytes,
            report,
            findings,
            is_damaged,
            data_only,
        })
    }

    fn save(&self, edited: &mut Edited, progress: &mut dyn FnMut(f32)) -> Result<Saved, EditError> {
        let mut saving = Saving::new(self, edited);
        loop {
            match saving.step(edited)? {
                Some(saved) => return Ok(saved),
                None => progress(saving.progress()),
            }
        }
    }

    /// The edits of this file in the order to make them, and those of each file inside it.
    fn sorted<'e>(&mut self, edits: &'e [Edit]) -> Result<(Vec<&'e Edit>, Vec<Inner>), EditError> {
        let mut own = Vec::new();
        let mut deletions = Vec::new();
        let mut inners: Vec<Inner> = Vec::new();
        for edit in edits {
            match self.reach(Goal::Parsed).find(edit.path()) {
                Ok(found) if matches!(edit, Edit::Delete { .. }) => {
                    deletions.push((found.entry.span, edit));
                }
                Ok(_) => own.push(edit),
                Err(miss) => {
                    let entered = self.reach(Goal::Carved).enter(edit.path());
                    let (file, rest) =
                        entered
                            .filter(|(_, rest)| !rest.is_empty())
                            .ok_or_else(|| EditError::NoSuchField {
                                path: edit.path().to_owned(),
                                nearest: miss.nearest(),
                            })?;
                    let number = file.number as usize;
                    match inners.iter_mut().find(|inner| inner.number == number) {
                        Some(inner) => inner.edits.push(edit.at(rest)),
                        None => inners.push(Inner {
                            number,
                            path: file.path,
                            edits: vec![edit.at(rest)],
                        }),
                    }
                }
            }
        }
        // From the last to the first, so that no deletion renumbers another.
        deletions.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        deletions.dedup_by(|(a, _), (b, _)| a == b);
        own.extend(deletions.into_iter().map(|(_, edit)| edit));
        Ok((own, inners))
    }

    /// The copy of an embedded file, with the paths that it has in this one.
    fn copy_of_inner(
        &self,
        depth: usize,
        inner: &Inner,
        packaging: Packaging,
        progress: &mut dyn FnMut(f32),
    ) -> Result<EditedCopy, EditError> {
        let outer = |path: &str| {
            [&inner.path]
                .into_iter()
                .map(String::as_str)
                .chain(path::segments(path))
                .collect::<Vec<_>>()
                .join("/")
        };
        let (mut document, damage) = self
            .open_member(inner.number)
            .map_err(|reason| EditError::refused(&inner.path, reason))?;
        let mut copy = document
            .copy_at(depth + 1, &inner.edits, packaging, progress)
            .map_err(|error| match error {
                EditError::NoSuchField { path, nearest } => EditError::NoSuchField {
                    path: outer(&path),
                    nearest: Some(outer(&nearest.unwrap_or_default())),
                },
                EditError::Refused { path, reason } => EditError::refused(&outer(&path), reason),
                EditError::Whole(reason) => EditError::refused(&inner.path, reason),
            })?;
        let places = copy
            .findings
            .iter_mut()
            .flat_map(|finding| &mut finding.places);
        let changes = copy
            .report
            .changes
            .iter_mut()
            .map(|change| &mut change.path);
        for path in places.map(|place| &mut place.path).chain(changes) {
            *path = outer(path);
        }
        copy.is_damaged |= damage.is_some();
        copy.report.remarks.extend(damage);
        Ok(copy)
    }

    /// Whether `edit` writes bytes of the embedded file, so that one of the two would be lost.
    fn writes_over(&mut self, edit: &Edit, inner: &Inner) -> bool {
        let Ok(host) = self.find(&inner.path) else {
            return false;
        };
        match edit {
            Edit::Overwrite { offset, bytes, .. } => {
                *offset < host.entry.span.end / 8
                    && offset.saturating_add(bytes.len() as u64) > host.entry.span.start / 8
            }
            _ => self
                .find(edit.path())
                .is_ok_and(|found| found.entry.path == host.entry.path),
        }
    }

    /// Whether the embedded file is all of a field of the decompressed data, and stored as it is.
    fn can_replace(&mut self, inner: &Inner) -> bool {
        let Ok(found) = self.find(&inner.path) else {
            return false;
        };
        let member = self.members_so_far().get(inner.number);
        member.is_some_and(|member| {
            let bytes = &member.region.bytes;
            matches!(member.storage, Storage::Plain)
                && member.extents.is_none()
                && found.entry.span == (8 * bytes.start as u64..8 * bytes.end as u64)
                && self.unpacked_space() == Some(&found.space)
        })
    }
}
