//! A document as a page sees it.

mod detail;
mod filter;
mod outline;
mod packets;
pub mod server;

use std::ops::Range;

use packlens_base::spaced_hex;
use packlens_protocol::{Coloring, Finding, HexWindow, Located, Move, Row, Rows, Strip, Summary, Target, path};
use packlens_swf::Catalog;

use self::outline::Outline;
use crate::Document;
use crate::query::Hop;

/// What is unfolded on opening, as soon as it exists.
const UNFOLDED: [&str; 6] =
    ["file", "file/Blocks", "unpacked", "file/LzmaProperties/Properties", "movie", "movie/Tags"];
/// Of a file with more hunks, the later ones have no offsets of their own.
const MAX_HUNKS: usize = 1000;
const NEAR_BYTES: usize = 512 << 10;
const FIRST_ROWS: u32 = 36;
/// The most rows or hex bytes in one reply. No screen shows as many.
const MAX_WINDOW: u32 = 1 << 16;

/// A document, and which of its nodes are unfolded. Each method answers one `Request`.
pub struct Session {
    document: Document,
    outline: Outline,
    yet_to_unfold: Vec<&'static str>,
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
            yet_to_unfold: UNFOLDED.into(),
            current: Vec::new(),
            findings: Vec::new(),
            is_new: true,
        }
    }

    /// The document, to feed and to step.
    pub fn document(&mut self) -> &mut Document {
        &mut self.document
    }

    /// Whether a movie's first rows are so near that they are worth a longer step.
    pub fn awaits_first_rows(&self) -> bool {
        self.document.is_movie() && self.document.scan.pass.frontier == 0 && self.document.missing().start <= NEAR_BYTES
    }

    /// The state of the file.
    pub fn summary(&mut self) -> Summary {
        let first_rows = if std::mem::take(&mut self.is_new) { self.rows(0..FIRST_ROWS) } else { Rows::default() };
        let document = &self.document;
        let kinds = document.content.catalog().map(Catalog::tag_kinds).unwrap_or_default();
        Summary {
            description: document.description(),
            sha256: document.sha256(),
            entropy: document.sha256().map(|_| {
                let (block_size, blocks) = document.source.entropy.strip();
                Strip { whole: document.source.entropy.of_all(), block_size, blocks }
            }),
            progress: document.progress(),
            analyzing: document.studying(),
            stream: packets::summary(document),
            first_rows,
            inventory: document.holdings(),
            conversions: document.conversions(),
            spaces: document.content.trees(&document.source).map(|tree| detail::space(&tree)).collect(),
            tag_kinds: kinds.into_iter().map(|(name, count)| (name.to_owned(), count)).collect(),
            hunk_bodies: document
                .content
                .hunk_bodies()
                .iter()
                .take(MAX_HUNKS)
                .map(|body| body.start as u64..body.end as u64)
                .collect(),
            has_local_text: document.content.has_local_text(),
            findings: document.finding_count(),
            download_extension: document.unpacked().map(|(_, extension)| extension.to_owned()),
        }
    }

    /// These rows of the tree.
    pub fn rows(&mut self, rows: Range<u32>) -> Rows {
        self.refresh();
        let mut rows =
            self.outline.rows(&mut self.document, rows.start..rows.end.min(rows.start.saturating_add(MAX_WINDOW)));
        for Row { node, expanded, severity, .. } in &mut rows.rows {
            // A folded row answers for all that it hides.
            let is_here =
                |place: &str| place == node.path || *expanded == Some(false) && path::is_within(place, &node.path);
            let mut here =
                self.findings.iter().filter(|finding| finding.places.iter().any(|place| is_here(&place.path)));
            *severity = here.next().map(|worst| worst.severity);
        }
        rows
    }

    /// Shows only the main timeline's tags of this kind, or else all.
    pub fn set_filter(&mut self, kind: Option<String>) {
        self.refresh();
        self.outline.set_filter(&mut self.document, kind);
    }

    /// Sets the encoding of an old movie's text by its label. Returns its name, unless there is no such encoding.
    pub fn set_encoding(&mut self, label: &str) -> Option<&'static str> {
        let encoding = Document::locale_named(label)?;
        self.document.set_locale(encoding);
        Some(encoding.name())
    }

    /// Folds or unfolds a node. Unfolding opens the way to it too.
    pub fn set_expanded(&mut self, path: &str, expanded: bool) {
        self.refresh();
        self.outline.set_expanded(&mut self.document, path, expanded);
    }

    /// Finds a field, and unfolds the tree down to it if `reveal` is set.
    pub fn locate(&mut self, target: &Target, reveal: bool) -> Located {
        self.refresh();
        let path = match target {
            Target::Path(path) => Some(path.clone()),
            Target::Byte { space, offset } => self.document.owner(space, *offset),
            Target::Item(offset) => self.document.item_at(*offset as usize),
            Target::Move(step) => self.make_move(*step),
            Target::File(path) => return self.inside(path).unwrap_or(Located::Missing { nearest: None }),
        };
        let path = path.unwrap_or_default();
        let found = match self.document.find(&path) {
            Ok(found) => found,
            // Until all is read, a node may yet gain an overlay or a space.
            Err(_) if self.document.progress().is_some() => return Located::Pending,
            Err(miss) => {
                let nearest = miss.nearest();
                let last = nearest.as_ref().and_then(|nearest| self.document.find(nearest).ok()?.entry.leaf);
                let run_of_bytes = last.filter(|leaf| leaf.value.is_none());
                return run_of_bytes.and_then(|_| self.inside(&path)).unwrap_or(Located::Missing { nearest });
            }
        };
        if reveal {
            self.outline.reveal(&mut self.document, &found.route);
            self.current.clone_from(&found.route);
        }
        let row = self.outline.row_of(&found.route);
        let Some(mut detail) = detail::detail(&mut self.document, found, row) else { return Located::Pending };
        for finding in &self.findings {
            let here = finding.places.iter().filter(|place| place.path == detail.node.path);
            detail.findings.extend(here.map(|place| (finding.severity, place.message.clone())));
        }
        Located::Found(Box::new(detail))
    }

    /// Bytes and their colours.
    pub fn hex(&mut self, space: &str, bytes: Range<u64>, coloring: Coloring) -> HexWindow {
        let mut window =
            HexWindow { space: space.to_owned(), start: bytes.start, bytes: Vec::new(), tints: Vec::new() };
        window.bytes = self.bytes(space, bytes.start..bytes.end.min(bytes.start.saturating_add(MAX_WINDOW.into())));
        let bytes = bytes.start..bytes.start + window.bytes.len() as u64;
        let shows_packets = coloring != Coloring::Fields && space == self.document.content.payload_space();
        window.tints = match self.document.packets().filter(|_| shows_packets) {
            Some(mut packets) => packets.tints(bytes, coloring),
            None => self.document.reader(space).map(|mut reader| reader.tints(bytes)).unwrap_or_default(),
        };
        window
    }

    /// Bytes as they are, as far as they exist.
    pub fn bytes(&mut self, space: &str, bytes: Range<u64>) -> Vec<u8> {
        self.document.reader(space).map(|reader| reader.bytes(&bytes).to_vec()).unwrap_or_default()
    }

    /// Bytes as hex digits, to copy.
    pub fn hex_text(&mut self, space: &str, bytes: Range<u64>) -> String {
        self.document.reader(space).map(|reader| spaced_hex(reader.bytes(&bytes))).unwrap_or_default()
    }

    /// `None` if `path` leads into no embedded file.
    fn inside(&mut self, path: &str) -> Option<Located> {
        match self.document.holdings() {
            Some(_) => self.document.enter(path).map(|(file, rest)| Located::Inside { file, rest }),
            None => Some(Located::Pending),
        }
    }

    /// Returns the path that the move ends on.
    fn make_move(&mut self, step: Move) -> Option<String> {
        // A field that has been folded away since stands for the row that hides it.
        let mut routes = (1..=self.current.len()).rev().map(|length| &self.current[..length]);
        let Some((number, route)) = routes.find_map(|route| Some((self.outline.row_of(route)?, route))) else {
            return Some(self.row(if step == Move::By(i32::MAX) { u32::MAX } else { 0 })?.node.path);
        };
        let parent = route.iter().rev().nth(1).map(|hop| hop.path.clone());
        let Row { node, expanded, .. } = self.row(number)?;
        match (step, expanded) {
            (Move::By(rows), _) => Some(self.row(number.saturating_add_signed(rows))?.node.path),
            (Move::In, Some(true)) => Some(self.row(number + 1)?.node.path),
            (Move::In | Move::Toggle, Some(expanded)) | (Move::Out, Some(expanded @ true)) => {
                self.outline.set_expanded(&mut self.document, &node.path, !expanded);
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
        if self.findings.iter().map(|finding| finding.count).sum::<u64>() != self.document.finding_count() {
            self.findings = self.document.findings();
        }
        let is_done = self.document.progress().is_none();
        self.yet_to_unfold.retain(|path| !self.outline.set_expanded(&mut self.document, path, true) && !is_done);
    }
}
