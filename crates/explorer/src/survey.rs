//! A document as one line of a table.

use packlens_protocol::file_summary::FileSummary;
use packlens_stream::Stream;

use crate::Document;
use crate::content::Content;
use crate::unknown::UNKNOWN_FORMAT;

impl Document {
    /// What a table of many files says of this one, once all its work is done.
    pub fn survey(&mut self, file: String) -> FileSummary {
        let mut findings = self.findings();
        // On a disc a plain file is no fault, but one that may be a .Pak without its end must stand out.
        if packlens_amiga::cut_pak_hint(self.source.input().bytes).is_none() {
            findings.retain(|finding| finding.code != UNKNOWN_FORMAT.code);
        }
        let (is_packed, checksum, slack) = match &self.content {
            Content::Swf(swf, _) => (!swf.is_plain_movie(), swf.stream().and_then(Stream::checksum_holds), None),
            Content::Lzma(_) => (true, None, None),
            Content::Amiga(amiga) => (true, amiga.checksum_holds(self.source.input().bytes), amiga.slack()),
            _ => (false, None, None),
        };
        FileSummary {
            file,
            format: self.format().to_owned(),
            size: self.size(),
            unpacked_size: self.unpacked_size().filter(|_| is_packed),
            unpacks: self.unpacked().is_some(),
            entropy: self.source.entropy.of_all(),
            checksum,
            slack,
            finding_count: findings.iter().map(|finding| finding.count).sum(),
            worst: findings.first().map(|worst| worst.severity),
        }
    }
}
