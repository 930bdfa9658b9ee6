//! A document and the files inside it as rows of a table.

use packlens_format::{SpaceId, Tree};
use packlens_protocol::file_summary::{Cell, FileSummary};

use super::unknown::{EMPTY, UNKNOWN_FORMAT};
use super::{Document, EmbeddedWalker, Goal, Progress};
use crate::registry::FORMATS;

/// The rows of the files inside a document, and the walk that makes them.
#[derive(Default)]
pub(super) struct Table {
    /// Their names follow that of the document.
    rows: Vec<FileSummary>,
    walker: Option<Box<EmbeddedWalker>>,
    is_complete: bool,
}

impl Document {
    /// Works on the rows of the files inside, and returns whether there was anything to do.
    pub(super) fn tabulate(&mut self) -> bool {
        if self.table.is_complete || self.has_contents() || self.file.format().is_none() {
            return false;
        }
        let new = || Box::new(EmbeddedWalker::new(Goal::Carved));
        let mut walker = self.table.walker.take().unwrap_or_else(new);
        if let Some(visited) = walker.current(self)
            && visited.document.advance(Goal::Hashed) == Progress::Reached
        {
            let row = (!visited.prefix.is_empty() && visited.is_own_file).then(|| FileSummary {
                inside: Some(visited.prefix.trim_end_matches('/').to_owned()),
                ..visited.document.file_summary(visited.name.to_owned())
            });
            self.table.rows.extend(row);
            walker.advance(self);
        }
        self.table.is_complete = walker.is_over();
        if !walker.is_over() {
            self.table.walker = Some(walker);
        } else if self.checks_members() {
            self.member_check = Some(walker);
        }
        true
    }

    /// The row of the file with this `name`, and those of the files inside, once [`Goal::Tabulated`]
    /// is reached.
    pub fn file_summaries(&mut self, name: &str) -> Vec<FileSummary> {
        let own = self.file_summary(name.to_owned());
        let inside = self.table.rows.iter().map(|row| FileSummary {
            file: format!("{name}{}", row.file),
            ..row.clone()
        });
        [own].into_iter().chain(inside).collect()
    }

    fn columns(&mut self) -> Vec<(&'static str, Cell)> {
        let mut parts = self.with_reader(SpaceId::UNPACKED);
        let output = parts.reader.as_mut().map(|reader| reader as &mut dyn Tree);
        parts
            .format
            .map(|format| format.columns(parts.file, output))
            .unwrap_or_default()
    }

    fn file_summary(&mut self, name: String) -> FileSummary {
        let mut findings = self.findings();
        // On a disc a plain file is no fault, but one that may be a known format without its end
        // must stand out.
        if self.is_plain_data() {
            findings.retain(|finding| ![UNKNOWN_FORMAT.code, EMPTY.code].contains(&&*finding.code));
        }
        let columns = self.columns();
        let file = self.file.view();
        let packing = self
            .file
            .format()
            .map(|format| format.packing(file))
            .unwrap_or_default();
        let stream = file.stream().filter(|_| !self.is_media());
        let is_packed = stream.is_some() || packing.declared_size.is_some();
        // A stream that runs backwards is filled up to its declared size, however little was decoded.
        let unpacked_size = stream
            .filter(|stream| stream.is_backwards())
            .map(|stream| stream.produced() as u64);
        let found = self.file.packed_data.found.iter();
        let only_named = found.filter(|(_, carved)| carved.storage.is_none()).count();
        let value = |heading| {
            columns
                .iter()
                .find(|column| column.0 == heading)
                .map(|column| column.1.clone())
        };
        let headings = FORMATS.iter().flat_map(|probe| probe.columns);
        FileSummary {
            file: name,
            format: self.format().to_owned(),
            size: self.size(),
            unpacked_size: unpacked_size.or(self.unpacked_size()).filter(|_| is_packed),
            packed_size: stream
                .filter(|stream| stream.is_whole())
                .map(|_| packing.packed_size.unwrap_or(self.size())),
            unpacks: self.unpacked().is_some() && !self.is_media(),
            is_picture: self.is_picture() || self.is_screen(),
            is_movie: self.is_movie(),
            found_inside: self
                .members()
                .map(|members| (members.len() + only_named) as u64),
            entropy: self.file.source.entropy.of_all(),
            checksum: packing.checksum_holds,
            columns: headings
                .map(|&heading| (heading.to_owned(), value(heading)))
                .collect(),
            finding_count: findings.iter().map(|finding| finding.count).sum(),
            worst: findings.first().map(|worst| worst.severity),
            codes: findings.into_iter().map(|finding| finding.code).collect(),
            inside: None,
        }
    }
}
