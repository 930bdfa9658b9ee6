//! The state of the file as a whole.

use packlens_format::SpaceId;
use packlens_protocol::{MainList, Rows, Severity, Strip, Summary};

use super::Session;
use crate::document::UNKNOWN_FORMAT;

/// Of a file with more sections, the later ones have no offsets of their own.
const MAX_SECTIONS: usize = 1000;
/// The first rows of an output come within this many bytes of the file.
const NEAR_BYTES: usize = 512 << 10;
const FIRST_ROWS: u32 = 36;

impl Session {
    /// Whether the first rows of the file's output are so near that they are worth a longer step.
    pub fn awaits_first_rows(&mut self) -> bool {
        let document = &mut self.document;
        document.main_list_path().is_some()
            && document.missing().start <= NEAR_BYTES
            && document
                .with_reader(SpaceId::UNPACKED)
                .reader
                .is_some_and(|reader| reader.horizon == 0)
    }

    /// The state of the file.
    pub fn summary(&mut self) -> Summary {
        let first_rows = if std::mem::take(&mut self.is_new) {
            self.rows(0..FIRST_ROWS)
        } else {
            Rows::default()
        };
        if self.document.reading_progress().is_none() {
            self.refresh_findings();
        }
        let stream = self.stream_summary(None);
        let roots = self.document.roots();
        let spaces = roots
            .iter()
            .filter_map(|space| self.document.space_summary(space))
            .collect();
        let document = &self.document;
        let file = &document.file;
        let format = file.format();
        let repairable = format.map_or(&[][..], |format| format.repairable());
        let mut sections = format.map(|format| format.sections()).unwrap_or_default();
        sections.truncate(MAX_SECTIONS);
        Summary {
            description: document.description(),
            sha256: document.sha256(),
            entropy: document.sha256().map(|_| {
                let (block_size, blocks) = file.source.entropy.strip();
                Strip {
                    whole: file.source.entropy.of_all(),
                    block_size,
                    blocks,
                }
            }),
            progress: document.reading_progress(),
            analyzing: document.analysis_progress(),
            stream,
            first_rows,
            inventory: document.inventory_counts(),
            files: document.members_so_far().len() as u64,
            conversions: document.conversion_targets(),
            spaces,
            main_list: format
                .and_then(|format| format.main_list())
                .and_then(|list| {
                    let kinds: Vec<_> = list
                        .kinds()
                        .into_iter()
                        .map(|(name, count)| (name.to_owned(), count))
                        .collect();
                    (!kinds.is_empty()).then(|| MainList {
                        name: list
                            .path()
                            .rsplit('/')
                            .next()
                            .unwrap_or_default()
                            .to_owned(),
                        noun: list.noun().to_owned(),
                        kinds,
                    })
                }),
            sections,
            code: document
                .code_sections()
                .into_iter()
                .take(MAX_SECTIONS)
                .collect(),
            has_local_text: format.is_some_and(|format| format.text_encoding().is_none()),
            findings: document.finding_count(),
            worst: self.findings.first().map(|worst| worst.severity),
            is_plain_data: document.file.is_unknown()
                && self.findings.iter().any(|finding| {
                    finding.code == UNKNOWN_FORMAT.code && finding.severity == Severity::Note
                }),
            may_be_picture: document.may_be_picture(),
            is_picture: document.reading_progress().is_none()
                && (document.is_picture() || document.is_screen()),
            has_stage: document.has_stage(),
            can_repair: document.can_repair(),
            needs_repair: document.can_repair()
                && self
                    .findings
                    .iter()
                    .any(|finding| repairable.contains(&&*finding.code)),
            download_extension: document
                .unpacked()
                .map(|_| file.info(SpaceId::UNPACKED).extension.to_owned()),
        }
    }
}
