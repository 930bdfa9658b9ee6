//! The files that the user has given to this tab, and opening and closing them.

use std::any::Any;
use std::collections::HashMap;
use std::rc::Rc;

use packlens_protocol::permalink::Permalink;
use packlens_protocol::picture::PictureSettings;
use packlens_protocol::request::{DocumentId, Failure};
use serde::{Deserialize, Serialize};

use super::effect::Effects;
use super::history::Position;
use super::{Call, Effect, History, OpenDocument, State, links, reading, selecting};

/// A file that can be opened.
#[derive(Clone)]
pub struct FileRef {
    /// Its path from the folder that the user gave, or just its name.
    pub path: String,
    pub size: u64,
    /// The browser's `File`, or the bytes in tests. The state never looks at it.
    pub handle: Rc<dyn Any>,
}

impl FileRef {
    pub fn name(&self) -> &str {
        self.path
            .rsplit_once('/')
            .map_or(&self.path, |(_, name)| name)
    }

    /// The name without its extension.
    pub fn stem(&self) -> &str {
        self.name()
            .rsplit_once('.')
            .map_or(self.name(), |(stem, _)| stem)
    }
}

impl PartialEq for FileRef {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.handle, &other.handle)
    }
}

/// An index into the state's known files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FileId(usize);

pub(super) struct KnownFile {
    pub file: FileRef,
    pub sha256: Option<String>,
    /// The file's bytes, if it came inside a link.
    pub linked_bytes: Option<Vec<u8>>,
    /// Whether it has changed on disk, which makes its handle useless.
    pub is_unreadable: bool,
    /// How it was drawn when it was last open, and how each embedded file with this path was.
    pictures: HashMap<Option<String>, PictureSettings>,
}

impl KnownFile {
    pub fn is_file_of(&self, link: &Permalink) -> bool {
        !self.is_unreadable
            && self
                .sha256
                .as_ref()
                .is_some_and(|sha256| link.is_for(sha256))
    }
}

/// An index into the state's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableId(pub usize);

/// Several files that were given together.
pub struct Table {
    pub files: Rc<[FileRef]>,
    /// Whether all of them have been read.
    pub is_complete: bool,
    /// The ids of the files are consecutive from this one.
    first: FileId,
}

impl Table {
    fn file_id(&self, index: usize) -> FileId {
        FileId(self.first.0 + index)
    }
}

impl State {
    /// How the open file, or the embedded one at `path`, was drawn when it was last open.
    fn picture_settings(&self, path: Option<&String>) -> PictureSettings {
        let kept = self
            .known_open_file()
            .and_then(|file| file.pictures.get(&path.cloned()));
        kept.cloned().unwrap_or_default()
    }

    /// The table that is on screen or behind the open file.
    pub fn current_table(&self) -> Option<&Table> {
        self.table.map(|id| &self.tables[id.0])
    }

    /// The hash of the outermost open file, once it is known.
    pub fn sha256(&self) -> Option<&str> {
        self.known_open_file()?.sha256.as_deref()
    }

    pub(super) fn known_open_file(&self) -> Option<&KnownFile> {
        self.open_file.map(|id| &self.files[id.0])
    }

    pub(super) fn known_open_file_mut(&mut self) -> Option<&mut KnownFile> {
        self.open_file.map(|id| &mut self.files[id.0])
    }

    pub(super) fn file_for(&self, link: &Permalink) -> Option<FileId> {
        self.files
            .iter()
            .rposition(|known| known.is_file_of(link))
            .map(FileId)
    }

    pub(super) fn add_file(&mut self, file: FileRef, linked_bytes: Option<Vec<u8>>) -> FileId {
        self.files.push(KnownFile {
            file,
            sha256: None,
            linked_bytes,
            is_unreadable: false,
            pictures: HashMap::new(),
        });
        FileId(self.files.len() - 1)
    }
}

/// Opens one file, or shows a table of several.
pub(super) fn open_given(state: &mut State, effects: &mut Effects, given: Vec<FileRef>) {
    state.notices.clear();
    match given.as_slice() {
        [] => return state.notices.push("There are no files in that.".into()),
        [file] => {
            keep_position_if_replacement(state, file);
            let id = state.add_file(file.clone(), None);
            open(state, effects, id);
        }
        _ => open_table(state, effects, given),
    }
    push_unless_link_is_pending(state, effects);
}

pub(super) fn open_table(state: &mut State, effects: &mut Effects, mut files: Vec<FileRef>) {
    close(state, effects);
    files.sort_by_cached_key(|file| file.path.to_lowercase());
    let first = FileId(state.files.len());
    for file in &files {
        state.add_file(file.clone(), None);
    }
    state.table = Some(TableId(state.tables.len()));
    state.tables.push(Table {
        files: files.into(),
        is_complete: false,
        first,
    });
}

/// When an unreadable file is chosen again, its position becomes a link, which is checked against
/// the new contents.
fn keep_position_if_replacement(state: &mut State, file: &FileRef) {
    if state
        .known_open_file()
        .is_some_and(|known| known.is_unreadable && known.file.name() == file.name())
    {
        links::make_position_pending(state);
    }
}

/// Supplying a link's file completes the link's own entry. With a new entry, Back would only follow
/// the link again.
fn push_unless_link_is_pending(state: &State, effects: &mut Effects) {
    if state.link.is_none() {
        effects.history = History::Push;
    }
}

pub(super) fn open_from_table(
    state: &mut State,
    effects: &mut Effects,
    index: usize,
    mut position: Position,
) {
    let Some(table) = state
        .current_table()
        .filter(|table| index < table.files.len())
    else {
        return;
    };
    let id = table.file_id(index);
    open(state, effects, id);
    if let Some(picture) = &mut position.picture {
        *picture = state.picture_settings(position.inside.as_ref());
    }
    if position != Position::default() {
        selecting::go_to(state, effects, position);
    }
    push_unless_link_is_pending(state, effects);
    links::check(state, effects);
}

pub(super) fn table_file_hashed(
    state: &mut State,
    effects: &mut Effects,
    table: TableId,
    index: usize,
    sha256: String,
) {
    let id = state.tables[table.0].file_id(index);
    let is_linked = state
        .link
        .as_ref()
        .is_some_and(|pending| pending.link.is_for(&sha256));
    state.files[id.0].sha256 = Some(sha256);
    effects.needs_redraw = is_linked || state.open_file == Some(id);
    if is_linked {
        links::find_file(state, effects);
    }
}

/// Starts again at the same position, or asks for the file if its handle no longer works.
pub(super) fn reopen(state: &mut State, effects: &mut Effects) {
    let Some(id) = state.open_file else { return };
    if state.documents[0].failure == Some(Failure::Unreadable) {
        return effects.push(Effect::ShowFileChooser);
    }
    let position = state.position();
    open(state, effects, id);
    selecting::go_to(state, effects, position);
}

/// Closes the open file at the user's request.
pub(super) fn leave(state: &mut State, effects: &mut Effects) {
    state.notices.clear();
    close(state, effects);
    effects.history = History::Push;
}

/// Replaces all open documents with this file.
pub(super) fn open(state: &mut State, effects: &mut Effects, id: FileId) {
    close(state, effects);
    state.open_file = Some(id);
    push_document(state, effects, state.files[id.0].file.clone(), None);
}

pub(super) fn close(state: &mut State, effects: &mut Effects) {
    close_from(state, effects, 0);
    state.open_file = None;
    state.destination = None;
    state.encoding = None;
}

/// Opens a document in front of the others, and starts to read it. An embedded file has a `path`.
pub(super) fn push_document<'a>(
    state: &'a mut State,
    effects: &mut Effects,
    file: FileRef,
    path: Option<String>,
) -> &'a mut OpenDocument {
    let id = DocumentId(state.next_serial());
    effects.push(Effect::Open(id, file.clone()));
    if let Some(encoding) = &state.encoding {
        effects.send(id, Call::SetEncoding(encoding.clone()));
    }
    let picture = state.picture_settings(path.as_ref());
    let document = state.documents.push_mut(OpenDocument::new(id, file));
    document.picture = picture;
    document.path = path;
    reading::request_step(document, effects);
    document
}

/// Closes the document at `level`, and those inside it.
pub(super) fn close_from(state: &mut State, effects: &mut Effects, level: usize) {
    for document in state.documents.drain(level..) {
        effects.push(Effect::Close(document.id));
        if let Some(file) = state.open_file {
            state.files[file.0]
                .pictures
                .insert(document.path, document.picture);
        }
    }
}
