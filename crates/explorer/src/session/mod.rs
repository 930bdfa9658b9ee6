//! A document as a page sees it.

mod detail;
mod filter;
mod outline;
mod packets;
pub mod server;
mod summary;

use std::ops::Range;

use packlens_base::spaced_hex;
use packlens_protocol::{
    Coloring, Finding, HexWindow, Located, Move, Row, Rows, Severity, Target, path,
};

use self::outline::Outline;
use crate::document::{Document, UNKNOWN_FORMAT};
use crate::tree::Hop;

/// The most rows or hex bytes in one reply. No screen shows as many.
const MAX_WINDOW: u32 = 1 << 16;

/// A document, and which of its nodes are unfolded. Each method answers one `Request`.
pub struct Session {
    document: Document,
    outline: Outline,
    /// The paths that have been unfolded on opening, each as soon as it existed.
    unfolded_on_opening: Vec<String>,
    /// The way to the field that was revealed last.
    current: Vec<Hop>,
    findings: Vec<Finding>,
    is_new: bool,
}

impl Session {
    /// Starts on a document, however little of it has been read.
    pub fn new(document: Document) -> Self {
        Self {
            document,
            outline: Outline::default(),
            unfolded_on_opening: Vec::new(),
            current: Vec::new(),
            findings: Vec::new(),
            is_new: true,
        }
    }

    /// The document, to feed and to step.
    pub fn document(&mut self) -> &mut Document {
        &mut self.document
    }

    /// These rows of the tree.
    pub fn rows(&mut self, rows: Range<u32>) -> Rows {
        self.refresh();
        let mut rows = self.outline.rows(
            &mut self.document,
            rows.start..rows.end.min(rows.start.saturating_add(MAX_WINDOW)),
        );
        for Row {
            node,
            expanded,
            severity,
            ..
        } in &mut rows.rows
        {
            // A folded row answers for all that it hides.
            let is_here = |place: &str| {
                place == node.path || *expanded == Some(false) && path::is_within(place, &node.path)
            };
            let mut here = self
                .findings
                .iter()
                .filter(|finding| finding.places.iter().any(|place| is_here(&place.path)));
            *severity = here.next().map(|worst| worst.severity);
        }
        rows
    }

    /// All findings so far, the worst first.
    pub fn findings(&mut self) -> Vec<Finding> {
        self.refresh_findings();
        self.findings.clone()
    }

    /// Shows only the main list's items of this kind, or else all.
    pub fn set_filter(&mut self, kind: Option<String>) {
        self.refresh();
        self.outline.set_filter(&mut self.document, kind);
    }

    /// Sets the encoding of text that does not record its own by its label. Returns its name,
    /// unless there is no such encoding.
    pub fn set_encoding(&mut self, label: &str) -> Option<&'static str> {
        let encoding = Document::locale_named(label)?;
        self.document.set_locale(encoding);
        Some(encoding.name())
    }

    /// Folds or unfolds a node. Unfolding opens the way to it too.
    pub fn set_expanded(&mut self, path: &str, expanded: bool) {
        self.refresh();
        self.outline
            .set_expanded(&mut self.document, path, expanded);
    }

    /// Finds a field, and unfolds the tree down to it if `reveal` is set.
    pub fn locate(&mut self, target: &Target, reveal: bool) -> Located {
        self.refresh();
        let path = match target {
            Target::Path(path) => Some(path.clone()),
            Target::Byte { space, offset } => self.document.owner(space, *offset),
            Target::Item(offset) => self.document.item_at(*offset as usize),
            Target::Move(step) => self.make_move(*step),
            Target::File(path) => {
                return self
                    .inside(path)
                    .unwrap_or(Located::Missing { nearest: None });
            }
        };
        let path = path.unwrap_or_default();
        let found = match self.document.find(&path) {
            Ok(found) => found,
            // Until all is read, a node may yet gain an overlay or a space.
            Err(_) if self.document.reading_progress().is_some() => return Located::Pending,
            Err(miss) => {
                let nearest = miss.nearest();
                let last = nearest
                    .as_ref()
                    .and_then(|nearest| self.document.find(nearest).ok()?.entry.leaf);
                let may_hold_a_file =
                    last.is_some_and(|leaf| leaf.value.is_none() || self.document.lists_members());
                let may_be_inside = may_hold_a_file || path.starts_with("file/Data/");
                return may_be_inside
                    .then(|| self.inside(&path))
                    .flatten()
                    .unwrap_or(Located::Missing { nearest });
            }
        };
        if reveal {
            self.outline.reveal(&mut self.document, &found.route);
            self.current.clone_from(&found.route);
        }
        let row = self.outline.row_of(&found.route);
        let Some(mut detail) = detail::detail(&mut self.document, found, row) else {
            return Located::Pending;
        };
        for finding in &self.findings {
            let here = finding
                .places
                .iter()
                .filter(|place| place.path == detail.node.path);
            detail
                .findings
                .extend(here.map(|place| (finding.severity, place.message.clone())));
        }
        Located::Found(Box::new(detail))
    }

    /// Bytes and their colours.
    pub fn hex(&mut self, space: &str, bytes: Range<u64>, coloring: Coloring) -> HexWindow {
        let mut window = HexWindow {
            space: space.to_owned(),
            start: bytes.start,
            bytes: Vec::new(),
            tints: Vec::new(),
        };
        window.bytes = self.bytes(
            space,
            bytes.start..bytes.end.min(bytes.start.saturating_add(MAX_WINDOW.into())),
        );
        let bytes = bytes.start..bytes.start + window.bytes.len() as u64;
        window.tints = match self
            .document
            .packets(space)
            .filter(|_| coloring != Coloring::Fields)
        {
            Some(mut packets) => packets.tints(bytes, coloring),
            None => self
                .document
                .reader(space)
                .map(|mut reader| reader.tints(bytes))
                .unwrap_or_default(),
        };
        window
    }

    /// Bytes as they are, as far as they exist.
    pub fn bytes(&mut self, space: &str, bytes: Range<u64>) -> Vec<u8> {
        self.document
            .reader(space)
            .map(|reader| reader.bytes(&bytes).to_vec())
            .unwrap_or_default()
    }

    /// Bytes as hex digits, to copy.
    pub fn hex_text(&mut self, space: &str, bytes: Range<u64>) -> String {
        self.document
            .reader(space)
            .map(|reader| spaced_hex(reader.bytes(&bytes)))
            .unwrap_or_default()
    }

    /// `None` if `path` leads into no embedded file.
    fn inside(&mut self, path: &str) -> Option<Located> {
        match self.document.inventory_counts() {
            Some(_) => self
                .document
                .enter(path)
                .map(|(file, rest)| Located::Inside { file, rest }),
            None => Some(Located::Pending),
        }
    }

    /// Returns the path that the move ends on.
    fn make_move(&mut self, step: Move) -> Option<String> {
        // A field that has been folded away since stands for the row that hides it.
        let mut routes = (1..=self.current.len())
            .rev()
            .map(|length| &self.current[..length]);
        let Some((number, route)) =
            routes.find_map(|route| Some((self.outline.row_of(route)?, route)))
        else {
            return Some(
                self.row(if step == Move::By(i32::MAX) {
                    u32::MAX
                } else {
                    0
                })?
                .node
                .path,
            );
        };
        let parent = route.iter().rev().nth(1).map(|hop| hop.path.clone());
        let Row { node, expanded, .. } = self.row(number)?;
        match (step, expanded) {
            (Move::By(rows), _) => Some(self.row(number.saturating_add_signed(rows))?.node.path),
            (Move::In, Some(true)) => Some(self.row(number + 1)?.node.path),
            (Move::In | Move::Toggle, Some(expanded)) | (Move::Out, Some(expanded @ true)) => {
                self.outline
                    .set_expanded(&mut self.document, &node.path, !expanded);
                Some(node.path)
            }
            (Move::Out, _) => parent.or(Some(node.path)),
            (_, None) => Some(node.path),
        }
    }

    /// The row with this number, or else the last.
    fn row(&mut self, number: u32) -> Option<Row> {
        let number = number.min(self.rows(0..0).total.checked_sub(1)?);
        self.rows(number..number + 1).rows.pop()
    }

    /// Catches up with what has been decoded since the last request.
    fn refresh(&mut self) {
        self.outline.refresh(&mut self.document);
        self.refresh_findings();
        let of_format = self
            .document
            .file
            .format()
            .map_or(&[][..], |format| format.expanded());
        for path in self
            .document
            .roots()
            .into_iter()
            .chain(of_format.iter().map(|&path| path.to_owned()))
        {
            let is_settled = self.unfolded_on_opening.contains(&path);
            let is_too_late = self.document.reading_progress().is_none();
            if !is_settled
                && (self.outline.set_expanded(&mut self.document, &path, true) || is_too_late)
            {
                self.unfolded_on_opening.push(path);
            }
        }
    }

    fn refresh_findings(&mut self) {
        if self
            .findings
            .iter()
            .map(|finding| finding.count)
            .sum::<u64>()
            != self.document.finding_count()
        {
            self.findings = self.document.findings();
            // To someone who only wants to look at a file, an unknown format is no fault.
            if self.document.is_plain_data() {
                let unknown = self
                    .findings
                    .iter_mut()
                    .filter(|finding| finding.code == UNKNOWN_FORMAT.code);
                unknown.for_each(|finding| finding.severity = Severity::Note);
                self.findings.sort_by_key(|finding| finding.severity);
            }
        }
    }
}
