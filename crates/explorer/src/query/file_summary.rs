//! A document as one row of a table.

use packlens_protocol::file_summary::FileSummary;

use crate::document::{Document, UNKNOWN_FORMAT, damage_hint};

impl Document {
    /// The row of the file with this `name`, once [`Goal::Checked`](crate::Goal) is reached.
    pub fn file_summary(&mut self, name: String) -> FileSummary {
        let mut findings = self.findings();
        // On a disc a plain file is no fault, but one that may be a known format without its end
        // must stand out.
        if damage_hint(self.bytes()).is_none() {
            findings.retain(|finding| finding.code != UNKNOWN_FORMAT.code);
        }
        let file = self.file.view();
        let packing = self
            .file
            .format()
            .map(|format| format.packing(file))
            .unwrap_or_default();
        let is_packed = file.stream().is_some() || packing.declared_size.is_some();
        let only_named = self
            .file
            .packed_data
            .found
            .iter()
            .filter(|(_, carved)| carved.storage.is_none())
            .count();
        FileSummary {
            file: name,
            format: self.format().to_owned(),
            size: self.size(),
            unpacked_size: self.unpacked_size().filter(|_| is_packed),
            unpacks: self.unpacked().is_some(),
            found_inside: self
                .members()
                .map(|members| (members.len() + only_named) as u64),
            entropy: self.file.source.entropy.of_all(),
            checksum: packing.checksum_holds,
            slack: packing.slack,
            finding_count: findings.iter().map(|finding| finding.count).sum(),
            worst: findings.first().map(|worst| worst.severity),
        }
    }
}
