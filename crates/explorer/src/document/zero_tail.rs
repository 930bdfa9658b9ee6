//! Recognising an unfinished download, whose missing part was left as zeros.

use packlens_base::Count;
use packlens_cursor::{Findings, Severity};
use packlens_format::SpaceId;

use super::Document;

/// Fewer zeros are more likely to be padding.
const MIN_ZEROS: usize = 256;

packlens_cursor::finding_kinds! {
    /// The findings about the zeros at the end of a file.
    ZERO_TAIL_FINDINGS {
        ZERO_TAIL = Error "zero-tail" "The file ends in zeros, and reading fails in them, as in an unfinished download.";
    }
}

impl Document {
    /// The offset of the zeros at the end of the file and a message, if a fault lies among them.
    pub(super) fn zero_tail(&self, of_file: &Findings) -> Option<(u64, String)> {
        if !self.missing().is_empty() || self.file.is_unknown() {
            return None;
        }
        // An output without a stream has the file's own offsets.
        let outputs = self.file.view().outputs.iter().zip(&self.outputs);
        let plain = outputs.filter(|(output, _)| output.stream.is_none());
        let findings = plain
            .map(|(_, output)| &output.scan.diagnostics.findings)
            .chain([of_file]);
        let errors = findings
            .flat_map(Findings::iter)
            .filter(|finding| finding.kind.severity == Severity::Error);
        let bytes = self.file.view().bytes(SpaceId::File);
        let start = *self.zeros_start.get_or_init(|| {
            bytes
                .iter()
                .rposition(|&byte| byte != 0)
                .map_or(0, |last| last + 1)
        });
        let zeros = bytes.len() - start;
        if zeros < MIN_ZEROS {
            return None;
        }
        let premature_end = self.file.format()?.premature_end(self.file.view());
        let places = errors.flat_map(|error| &error.places);
        let last_fault = places
            .map(|place| place.offset)
            .chain(premature_end)
            .max()?;
        (last_fault >= start as u64).then(|| {
            let message = format!(
                "The last {} of the file, from 0x{start:X}, are all zero. It may be an unfinished download. \
                 Anything that is read from there on is not real, and neither are the findings about it.",
                Count(zeros, "byte")
            );
            (start as u64, message)
        })
    }
}
