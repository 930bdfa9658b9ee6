//! A document's findings and totals, gathered from the audits of its spaces.

use std::rc::Rc;

use packlens_amiga::findings::BAD_TOKEN;
use packlens_base::printable;
use packlens_cursor::limits::MAX_PLACES;
use packlens_cursor::{Diagnostics, Finding, FindingKind, Findings, Index, Observer, Place, Severity, walk};
use packlens_protocol as protocol;
use packlens_stream::findings::{END_MARKER_LOST, STREAM_CUT, STREAM_INVALID};

use crate::content::{Content, FILE};
use crate::{Document, Tour, Visited, unknown};

/// Those that a stream's last packet is the cause of.
static PACKET_FINDINGS: [&FindingKind; 4] = [STREAM_CUT, STREAM_INVALID, END_MARKER_LOST, BAD_TOKEN];

/// What reading every field adds up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    /// How many leaves all spaces have.
    pub fields: u64,
    /// How many bytes should have had structure and got none.
    pub unparsed_bytes: u64,
}

impl Document {
    /// The findings so far, worst first. Without [`Self::step`], those of the container and its stream alone.
    pub fn findings(&mut self) -> Vec<protocol::Finding> {
        let all =
            [&self.audit_container().findings, &self.scan.audit.findings, &self.prospector.findings].map(Clone::clone);
        let mut findings: Vec<_> = all.iter().flat_map(Findings::iter).map(|finding| self.told(finding)).collect();
        findings.sort_by_key(|finding| finding.severity);
        findings
    }

    /// Like [`Self::findings`]. A zip or a projector is only as sound as what it carries, so that is read and judged too.
    pub fn findings_with_carried(&mut self) -> Vec<protocol::Finding> {
        let (mut all, mut tour) = (self.findings(), Tour::default());
        while matches!(self.content, Content::Carrier(_)) && !tour.is_over() {
            let Some(Visited { document, prefix, .. }) = tour.current(self) else { continue };
            let is_carried = !prefix.is_empty() && !matches!(document.content, Content::Unknown(_));
            for mut finding in is_carried.then(|| document.findings()).into_iter().flatten() {
                for place in &mut finding.places {
                    place.path = format!("{prefix}{}", place.path).trim_end_matches('/').to_owned();
                }
                match all.iter_mut().find(|known| known.code == finding.code) {
                    Some(known) => {
                        known.count += finding.count;
                        known.places.extend(finding.places.into_iter().take(MAX_PLACES - known.places.len()));
                    }
                    None => all.push(finding),
                }
            }
            tour.advance(self);
        }
        all.extend(tour.findings.iter().map(|finding| self.told(finding)));
        all.sort_by_key(|finding| finding.severity);
        all
    }

    /// How many findings there are so far.
    pub fn finding_count(&self) -> u64 {
        let container = self.audit_container();
        let all = [&container.findings, &self.scan.audit.findings, &self.prospector.findings];
        all.into_iter().flat_map(Findings::iter).map(|finding| finding.count).sum()
    }

    /// The totals of all fields read so far.
    pub fn totals(&self) -> Totals {
        let shows_container = self.content.trees(&self.source).any(|tree| tree.space.name == FILE);
        let container = if shows_container { self.audit_container() } else { Rc::default() };
        Totals {
            fields: container.fields + self.scan.audit.fields,
            unparsed_bytes: (container.unparsed_bits + self.scan.audit.unparsed_bits).div_ceil(8),
        }
    }

    fn told(&mut self, finding: &Finding) -> protocol::Finding {
        protocol::Finding {
            code: finding.kind.code.to_owned(),
            severity: match finding.kind.severity {
                Severity::Error => protocol::Severity::Error,
                Severity::Warning => protocol::Severity::Warning,
                Severity::Note => protocol::Severity::Note,
            },
            count: finding.count,
            is_about_last_packet: self.has_packets() && PACKET_FINDINGS.contains(&finding.kind),
            places: finding.places.iter().map(|place| self.place(place)).collect(),
        }
    }

    /// Looks up the path of a place that only has an offset.
    fn place(&mut self, &Place { ref path, offset, ref message }: &Place) -> protocol::Place {
        if path.is_empty() && !self.paths_by_offset.contains_key(&offset) {
            // Only a movie's offsets are not the file's.
            let space = if self.is_movie() { self.roots().pop() } else { Some(FILE.to_owned()) };
            let owner = space.and_then(|space| self.reader(&space)?.owner(offset));
            self.paths_by_offset.extend(owner.map(|owner| (offset, owner)));
        }
        let path = self.paths_by_offset.get(&offset).filter(|_| path.is_empty()).unwrap_or(path).clone();
        protocol::Place { path, offset, message: printable(message) }
    }

    fn audit_container(&self) -> Rc<Diagnostics> {
        let is_settled = self.missing().is_empty() && self.content.unpacking_at().is_none();
        let audit = || Rc::new(self.walk_container());
        if is_settled { self.container_audit.get_or_init(audit).clone() } else { audit() }
    }

    fn walk_container(&self) -> Diagnostics {
        let mut audit = Diagnostics::default();
        if let Content::Refused(size) = self.content {
            let (kind, message) = unknown::refusal(size);
            audit.findings.add(kind, || Place { path: String::new(), offset: 0, message });
        } else if let Some(tree) = self.content.container(&self.source) {
            walk(tree.space, 0..u64::MAX, &mut Index::default(), Observer::Diagnostics(&mut audit), &*tree.parser);
        }
        audit
    }
}
