//! A document's findings and totals, gathered from all its spaces.

use std::collections::HashMap;
use std::rc::Rc;

use packlens_base::limits::{MAX_BYTES, MAX_PLACES};
use packlens_base::printable;
use packlens_cursor::{Diagnostics, FindingKind, Findings, Index, Observer, Place, Severity, walk};
use packlens_format::SpaceId;
use packlens_format::stream::findings::PACKET_FINDINGS;
use packlens_protocol::{self as protocol, FailingStream};

use super::Document;
use super::field_spaces::INNER_DAMAGED;
use super::members::SEARCH_STOPPED;
use super::unknown::FILE_TOO_LARGE;
use super::zero_tail::ZERO_TAIL;
use crate::registry::FORMATS;

/// The totals of reading every field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    /// How many leaves all spaces have.
    pub fields: u64,
    /// How many bytes should have had structure and got none.
    pub unparsed_bytes: u64,
}

/// The findings that come after parsing.
#[derive(Default)]
pub(super) struct LaterFindings {
    findings: Findings,
    /// The paths that have been looked up for findings that only know their space and their offset.
    paths: HashMap<(&'static str, u64), String>,
}

impl Document {
    /// The findings of all the work so far, worst first.
    pub fn findings(&mut self) -> Vec<protocol::Finding> {
        let file = self.file_diagnostics();
        // The zeros explain the other errors, so they come first.
        let mut causes = Findings::default();
        if let Some((offset, message)) = self.zero_tail(&file.findings) {
            causes.add(ZERO_TAIL, || Place {
                path: String::new(),
                offset,
                message,
            });
        }
        let mut by_space = vec![
            (SpaceId::File, causes),
            (SpaceId::File, file.findings.clone()),
        ];
        let of_outputs = self
            .outputs
            .iter()
            .map(|output| output.scan.diagnostics.findings.clone());
        by_space.extend((0..).map(SpaceId::Output).zip(of_outputs));
        by_space.push((SpaceId::File, self.later_findings.findings.clone()));

        let mut all = Vec::new();
        for (space, findings) in by_space {
            for finding in findings.iter() {
                merge(&mut all, self.resolved(space, finding));
            }
        }
        for finding in self.member_findings() {
            merge(&mut all, finding.clone());
        }
        all
    }

    fn member_findings(&self) -> &[protocol::Finding] {
        self.member_check
            .as_ref()
            .map_or(&[], |walker| walker.findings())
    }

    /// How many findings there are so far.
    pub fn finding_count(&self) -> u64 {
        let file = self.file_diagnostics();
        let of_outputs = self
            .outputs
            .iter()
            .map(|output| &output.scan.diagnostics.findings);
        let own = of_outputs
            .chain([&file.findings, &self.later_findings.findings])
            .flat_map(Findings::iter);
        own.map(|finding| finding.count)
            .chain(self.member_findings().iter().map(|finding| finding.count))
            .sum::<u64>()
            + u64::from(self.zero_tail(&file.findings).is_some())
    }

    /// The totals of all fields read so far.
    pub fn totals(&self) -> Totals {
        let file = self
            .file
            .spaces()
            .any(|space| space == SpaceId::File)
            .then(|| self.file_diagnostics());
        let all = || {
            self.outputs
                .iter()
                .map(|output| &output.scan.diagnostics)
                .chain(file.as_deref())
        };
        Totals {
            fields: all().map(|diagnostics| diagnostics.fields).sum(),
            unparsed_bytes: all()
                .map(|diagnostics| diagnostics.unparsed_bits)
                .sum::<u64>()
                .div_ceil(8),
        }
    }

    /// Adds a finding about the byte at `offset` of `space`.
    pub(super) fn report(
        &mut self,
        space: SpaceId,
        offset: usize,
        kind: &'static FindingKind,
        message: String,
    ) {
        let offset = offset as u64;
        let mut findings = std::mem::take(&mut self.later_findings.findings);
        findings.add(kind, || Place {
            path: self.path_at(space, offset),
            offset,
            message,
        });
        self.later_findings.findings = findings;
    }

    /// Adds a finding about `space` as a whole.
    pub(super) fn report_on_root(
        &mut self,
        space: SpaceId,
        kind: &'static FindingKind,
        message: String,
    ) {
        let path = self.file.info(space).name.to_owned();
        self.later_findings.findings.add(kind, || Place {
            path,
            offset: 0,
            message,
        });
    }

    fn resolved(
        &mut self,
        space: SpaceId,
        finding: &packlens_cursor::Finding,
    ) -> protocol::Finding {
        let of_formats = FORMATS.iter().flat_map(|probe| probe.packet_findings);
        let is_about_last_packet = PACKET_FINDINGS
            .iter()
            .chain(of_formats)
            .any(|&kind| kind == finding.kind)
            && self
                .unpacked_space()
                .and_then(|space| self.decoded_stream(space)?.replay())
                .is_some();
        let failing_stream = if finding.kind == INNER_DAMAGED {
            Some(FailingStream::OfField)
        } else {
            is_about_last_packet.then_some(FailingStream::OfFile)
        };
        let place = |Place {
                         path,
                         offset,
                         message,
                     }: &Place| protocol::Place {
            path: if path.is_empty() {
                self.path_at(space, *offset)
            } else {
                path.clone()
            },
            offset: *offset,
            message: printable(message),
        };
        protocol::Finding {
            code: finding.kind.code.to_owned(),
            severity: severity(finding.kind),
            count: finding.count,
            failing_stream,
            places: finding.places.iter().map(place).collect(),
        }
    }

    fn path_at(&mut self, space: SpaceId, offset: u64) -> String {
        let key = (self.file.info(space).name, offset);
        if !self.later_findings.paths.contains_key(&key)
            && let Some(path) = self.owner(key.0, offset)
        {
            self.later_findings.paths.insert(key, path);
        }
        self.later_findings
            .paths
            .get(&key)
            .cloned()
            .unwrap_or_default()
    }

    fn file_diagnostics(&self) -> Rc<Diagnostics> {
        let is_settled = self.missing().is_empty() && self.file.decompressing_at().is_none();
        let walk = || Rc::new(self.walk_file());
        if is_settled {
            self.file_diagnostics.get_or_init(walk).clone()
        } else {
            walk()
        }
    }

    fn walk_file(&self) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        if let Some(tree) = self.file.tree(SpaceId::File) {
            walk(
                tree.space,
                0..u64::MAX,
                &mut Index::default(),
                Observer::Diagnostics(&mut diagnostics),
                &*tree.parser,
            );
        }
        let search = &self.file.packed_data;
        if let Some((region, message)) = search
            .stopped_at
            .as_ref()
            .zip(search.limit_message("packed streams"))
        {
            let offset = region.bytes.start as u64;
            diagnostics.findings.add(SEARCH_STOPPED, || Place {
                path: String::new(),
                offset,
                message,
            });
        }
        if let Some(size) = self.refused_size {
            let limit = if size > MAX_BYTES as u64 {
                "the limit of 1 GiB"
            } else {
                "the memory at hand"
            };
            let message = format!("The file is larger than {limit}, so it is not read.");
            diagnostics.findings.add(FILE_TOO_LARGE, || Place {
                path: String::new(),
                offset: 0,
                message,
            });
        }
        diagnostics
    }
}

fn severity(kind: &FindingKind) -> protocol::Severity {
    match kind.severity {
        Severity::Error => protocol::Severity::Error,
        Severity::Warning => protocol::Severity::Warning,
        Severity::Note => protocol::Severity::Note,
    }
}

/// One occurrence of `kind`, about the field at `path` as a whole.
pub(super) fn single_finding(kind: &FindingKind, path: &str, message: &str) -> protocol::Finding {
    protocol::Finding {
        code: kind.code.to_owned(),
        severity: severity(kind),
        count: 1,
        failing_stream: None,
        places: vec![protocol::Place {
            path: path.to_owned(),
            offset: 0,
            message: printable(message),
        }],
    }
}

/// Adds `finding` to `all`, which has one entry for each kind, worst first.
pub(super) fn merge(all: &mut Vec<protocol::Finding>, finding: protocol::Finding) {
    match all
        .iter_mut()
        .find(|known| known.code == finding.code && known.severity == finding.severity)
    {
        Some(known) => {
            known.count += finding.count;
            known.places.extend(
                finding
                    .places
                    .into_iter()
                    .take(MAX_PLACES - known.places.len()),
            );
        }
        None => all.insert(
            all.partition_point(|known| known.severity <= finding.severity),
            finding,
        ),
    }
}
