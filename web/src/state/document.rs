//! The state of one open document.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use packlens_protocol::contents::{AssetKind, InventoryItem, StringFilter};
use packlens_protocol::conversion::ConversionTarget;
use packlens_protocol::packets::StreamSummary;
use packlens_protocol::picture::PictureSettings;
use packlens_protocol::query::Query;
use packlens_protocol::request::{DocumentId, Failure};
use packlens_protocol::stage::FrameId;
use packlens_protocol::{Coloring, Detail, Section, Summary};

use super::history::Position;
use super::selecting::PendingSelection;
use super::{Caret, FileRef, Selection, ViewAction};

/// How text that does not record its encoding is read, until the user chooses another encoding.
pub const DEFAULT_ENCODING: &str = "windows-1252";

/// A selected field that is shorter than this is probably not meant as a picture.
const MIN_PICTURE_BYTES: u64 = 256;

/// A file that a worker has open, and how it is shown.
pub struct OpenDocument {
    pub id: DocumentId,
    pub file: FileRef,
    /// For an embedded file, its path in the outermost file.
    pub path: Option<String>,
    /// For an embedded file, what went wrong in extracting it.
    pub remarks: Vec<String>,

    pub summary: Rc<Summary>,
    /// Increases when the worker's replies may have changed, so that views ask again.
    pub revision: u32,
    /// Increases when rows of the tree may have been folded or unfolded.
    pub folds: u32,
    /// Whether reading continues. The user can pause it.
    pub is_running: bool,
    pub failure: Option<Failure>,
    /// Why the user's last action did not work.
    pub problem: Option<String>,

    pub view: View,
    /// What a phone shows under the view, if anything.
    pub panel: Option<Panel>,
    pub lists: ListSettings,
    pub coloring: Coloring,
    /// The space that the hex view shows. By default it is the decompressed data.
    pub shown_space: Option<String>,
    /// Whether it shows the compressed bytes beside their output.
    pub shows_both_sides: bool,
    pub selection: Selection,
    /// The stream of a compressed field, for as long as the selection is in it.
    pub field_stream: Option<StreamSummary>,
    pub hovered: Option<Rc<Detail>>,
    /// How the picture view draws. It is kept when the view changes.
    pub picture: PictureSettings,
    /// Its zoom. By default it fits the view.
    pub zoom: Option<u32>,
    /// Its chosen pixel.
    pub pixel: Option<(u32, u32)>,
    /// The frame on the stage, and the serial number of the selection that it was chosen for. Until
    /// there is one, the stage looks for a poster.
    pub frame: Option<(FrameId, u32)>,
    /// What the user has chosen to read as code.
    pub code: Option<Section>,
    /// The format that the open converter dialog writes.
    pub converter: Option<ConversionTarget>,

    /// The position of the last complete selection. The caret moves before the worker has found its
    /// field.
    pub(super) position: Position,
    /// The selection that was requested last, until it has been made.
    pub(super) pending: Option<PendingSelection>,
    /// Actions that depend on the pending selection, and wait for it.
    pub(super) queued: VecDeque<ViewAction>,
    /// The caret after the last link across the stream, and the packet that the link was for. Its
    /// first byte may also have bits of earlier packets.
    pub(super) crossing: Option<(Caret, u64)>,
    pub(super) is_step_in_flight: bool,
    /// When `revision` last increased for progress, in milliseconds.
    pub(super) refreshed_at: f64,
}

/// What the page shows beside the bytes and the inspector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// The tree, with the overview.
    Overview,
    Fields,
    Stage,
    Packets,
    Sizes,
    Files,
    Strings,
    Scripts,
    Assets,
    Picture,
    Code,
    Results,
}

/// The panes that take turns on a phone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Inspector,
    Bytes,
    Findings,
}

/// The settings of the lists. They are kept when the view changes.
#[derive(Default)]
pub struct ListSettings {
    pub filter: StringFilter,
    pub script: Option<InventoryItem>,
    pub script_filter: String,
    /// Whether listings have their debugging instructions and constant pools.
    pub has_details: bool,
    pub asset_kind: Option<AssetKind>,
    pub search: Option<SearchSettings>,
}

/// A search for each way to read what the user has typed.
#[derive(Clone, PartialEq)]
pub struct SearchSettings {
    /// The likeliest first.
    pub readings: Vec<Query>,
    /// The one that the user has chosen. Otherwise the first with results is shown.
    pub chosen: Option<Query>,
    /// The number of the result that the user went to last.
    pub result: Option<u64>,
}

impl OpenDocument {
    pub(super) fn new(id: DocumentId, file: FileRef) -> Self {
        Self {
            id,
            file,
            path: None,
            remarks: Vec::new(),
            summary: Rc::new(Summary {
                progress: Some(0.0),
                analyzing: Some(0.0),
                ..Summary::default()
            }),
            revision: 0,
            folds: 0,
            is_running: true,
            failure: None,
            problem: None,
            view: View::Overview,
            panel: None,
            lists: ListSettings::default(),
            coloring: Coloring::Fields,
            shown_space: None,
            shows_both_sides: false,
            selection: Selection::default(),
            field_stream: None,
            hovered: None,
            picture: PictureSettings::default(),
            zoom: None,
            pixel: None,
            frame: None,
            code: None,
            converter: None,
            position: Position::default(),
            pending: None,
            queued: VecDeque::new(),
            crossing: None,
            is_step_in_flight: false,
            refreshed_at: 0.0,
        }
    }

    /// What goes before this document's paths to make them paths in the outermost file.
    pub fn prefix(&self) -> String {
        self.path
            .as_ref()
            .map(|path| format!("{path}/"))
            .unwrap_or_default()
    }

    /// The stream that the views of packets show.
    pub fn stream(&self) -> Option<&StreamSummary> {
        self.field_stream.as_ref().or(self.summary.stream.as_ref())
    }

    /// The path of the field that holds that stream. `None` for the file's own.
    pub(super) fn stream_field(&self) -> Option<String> {
        self.field_stream.as_ref()?.field.clone()
    }

    /// Whether a selection is waiting for reading to reach it.
    pub fn is_waiting(&self) -> bool {
        self.pending
            .as_ref()
            .is_some_and(|pending| pending.is_waiting)
    }

    /// Converts a position in this document to one in the outermost file.
    pub(super) fn outer_position(&self, position: Position) -> Position {
        match &self.path {
            Some(path) => position.within(path),
            None => position,
        }
    }

    /// Changes the view, and gives the hex view the colours that suit it.
    pub(super) fn set_view(&mut self, view: View) {
        if self.view == view {
            return;
        }
        // The listing has had the place of the bytes.
        if self.view == View::Scripts && self.panel == Some(Panel::Bytes) {
            self.panel = Some(Panel::Inspector);
        }
        self.view = view;
        self.coloring = match view {
            View::Packets => Coloring::Packets,
            View::Sizes => Coloring::Cost,
            _ => Coloring::Fields,
        };
    }

    /// Makes way for the details of a selection.
    pub(super) fn leave_overview(&mut self) {
        if self.view == View::Overview {
            self.set_view(View::Fields);
        }
    }

    /// Whether there is work left, which the user has stopped.
    pub fn is_stopped(&self) -> bool {
        !self.is_running && self.summary.analyzing.is_some()
    }

    /// What the code view shows: the user's choice, or else the first code that the format knows.
    pub fn code_section(&self) -> Option<&Section> {
        let Some(chosen) = &self.code else {
            return self.summary.code.first();
        };
        // A link has only the bytes, and the format may have a name for them.
        let is_same = |known: &&Section| known.space == chosen.space && known.bytes == chosen.bytes;
        self.summary.code.iter().find(is_same).or(Some(chosen))
    }

    /// The code at the selection: the dragged range, or the known code around the caret, or else all
    /// from there on.
    pub(super) fn code_at_selection(&self) -> Option<Section> {
        let spaces = &self.summary.spaces;
        let shown = spaces
            .iter()
            .find(|space| Some(&space.name) == self.shown_space.as_ref());
        let space = shown.or(spaces.last())?;
        let caret = self
            .selection
            .caret
            .as_ref()
            .filter(|caret| caret.space == space.name);
        let offset = caret.map_or(0, |caret| caret.offset);
        let dragged = caret.and_then(Caret::range);
        let is_around =
            |section: &&Section| section.space == space.name && section.bytes.contains(&offset);
        let known = self
            .summary
            .code
            .iter()
            .find(is_around)
            .filter(|_| dragged.is_none());
        let bytes = dragged.unwrap_or(offset..space.size.max(offset));
        Some(
            known
                .cloned()
                .unwrap_or_else(|| section_of(&space.name, bytes)),
        )
    }

    /// Where the selected field starts, if it is in the decompressed data or in a file that has none.
    pub fn selected_offset(&self) -> Option<u64> {
        let field = self.selection.field.as_ref()?;
        (field.space.name == self.summary.spaces.last()?.name).then_some(field.bytes.start)
    }

    /// What a link needs to bring back the current view, beside the selection.
    pub(super) fn with_view(&self, position: Position) -> Position {
        match self.view {
            View::Picture => Position {
                picture: Some(self.picture.clone()),
                pixel: self.pixel,
                ..position
            },
            View::Stage => Position {
                frame: self.frame.map(|(frame, _)| frame),
                ..position
            },
            View::Code => {
                let section = self
                    .code_section()
                    .filter(|section| !section.bytes.is_empty());
                Position {
                    code: section.map(|section| (section.space.clone(), section.bytes.clone())),
                    ..position
                }
            }
            _ => position,
        }
    }

    /// Shows the view that `position` has the settings for, once its selection has been made.
    pub(super) fn restore_view(&mut self, position: &Position) {
        if let Some(settings) = &position.picture {
            self.picture = settings.clone();
            self.pixel = position.pixel;
            self.set_view(View::Picture);
        } else if let Some(frame) = position.frame {
            self.frame = Some((frame, self.selection.serial));
            self.set_view(View::Stage);
        } else if let Some((space, bytes)) = &position.code {
            self.code = Some(section_of(space, bytes.clone()));
            self.set_view(View::Code);
        } else if matches!(self.view, View::Picture | View::Stage | View::Code) {
            self.set_view(
                self.selection
                    .extent()
                    .map_or(View::Overview, |_| View::Fields),
            );
        }
    }

    /// The space and the offsets of the selected bytes, if they may be meant as a picture.
    pub(super) fn picture_source(&self) -> Option<(String, Range<u64>)> {
        let (space, bytes) = self.selection.bytes()?;
        let is_meant =
            self.selection.range().is_some() || bytes.end - bytes.start >= MIN_PICTURE_BYTES;
        is_meant.then(|| (space.to_owned(), bytes))
    }
}

fn section_of(space: &str, bytes: Range<u64>) -> Section {
    Section {
        name: format!("the bytes from 0x{:X}", bytes.start),
        space: space.to_owned(),
        bytes,
    }
}
