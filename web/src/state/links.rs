//! A link's way from the address to its file: finding the file, and checking its hash.

use packlens_protocol::permalink::Permalink;

use super::effect::Effects;
use super::history::Position;
use super::{Effect, FileRef, History, State, files, selecting};

/// A link whose file is not open yet.
#[derive(Clone, PartialEq)]
pub struct PendingLink {
    pub link: Permalink,
    /// Whether the file inside the link has turned out to be incomplete.
    pub is_file_damaged: bool,
    /// The link exactly as it arrived.
    pub(super) fragment: String,
    /// Whether the page is still looking for the file by itself.
    is_searching: bool,
}

impl PendingLink {
    pub(super) fn new(link: Permalink, fragment: String) -> Self {
        Self {
            link,
            fragment,
            is_file_damaged: false,
            is_searching: false,
        }
    }

    fn position(self) -> Position {
        Position {
            sha256: String::new(),
            file: None,
            ..self.link
        }
    }
}

impl State {
    /// The pending link, if the open file has turned out not to be its file.
    pub fn mismatched_link(&self) -> Option<&Permalink> {
        let link = &self.link.as_ref()?.link;
        let is_mismatch = match self.sha256() {
            Some(sha256) => !link.is_for(sha256),
            // A file that is too large to read never gets a hash.
            None => self.documents.first()?.summary.progress.is_none(),
        };
        is_mismatch.then_some(link)
    }
}

/// Opens the pending link's file if this tab knows it, or else starts to look for it.
pub(super) fn find_file(state: &mut State, effects: &mut Effects) {
    let Some(link) = state.link.as_ref().map(|pending| pending.link.clone()) else {
        return;
    };
    if state.sha256().is_some_and(|sha256| link.is_for(sha256)) {
        return check(state, effects);
    }
    if let Some(file) = state.file_for(&link) {
        files::open(state, effects, file);
        return check(state, effects);
    }
    search(state, effects, link);
}

fn search(state: &mut State, effects: &mut Effects, link: Permalink) {
    if let Some(pending) = &mut state.link {
        pending.is_searching = true;
        effects.push(Effect::FindLinkedFile(link));
    }
}

/// Opens the first file that a search supplies. It is hashed and checked like any other.
pub(super) fn file_found(state: &mut State, effects: &mut Effects, link: Permalink, file: FileRef) {
    if let Some(pending) = &mut state.link
        && pending.is_searching
        && link.is_for(&pending.link.sha256)
    {
        pending.is_searching = false;
        let id = state.add_file(file, link.file);
        files::open(state, effects, id);
    }
}

/// Follows the pending link, if the open file has its hash.
pub(super) fn check(state: &mut State, effects: &mut Effects) {
    let Some(known) = state.known_open_file() else {
        return;
    };
    let Some(sha256) = known.sha256.clone() else {
        return;
    };
    let linked_bytes = known.linked_bytes.clone();
    if let Some(pending) = state.link.take_if(|pending| pending.link.is_for(&sha256)) {
        return selecting::go_to(state, effects, pending.position());
    }
    if let Some(pending) = &mut state.link
        && linked_bytes.is_some()
        && linked_bytes == pending.link.file
    {
        // The findings about a part of a file would blame the file, when the fault is the link's.
        pending.is_file_damaged = true;
        let link = Permalink {
            file: None,
            ..pending.link.clone()
        };
        files::close(state, effects);
        search(state, effects, link);
    }
}

/// Turns the current position into a pending link, because the file's contents may have changed.
pub(super) fn make_position_pending(state: &mut State) {
    let position = state.position();
    if state.link.is_none()
        && position != Position::default()
        && let Some(link) = state.link_to(position)
    {
        let fragment = link.to_string();
        state.link = Some(PendingLink::new(link, fragment));
    }
}

/// Records the open file's hash, and checks the pending link against it.
pub(super) fn hashed(state: &mut State, effects: &mut Effects, sha256: String) {
    // Not every browser refuses to read a file that has changed since it was chosen.
    if state.sha256().is_some_and(|earlier| earlier != sha256) {
        make_position_pending(state);
        selecting::stop_navigation(state);
    }
    if let Some(known) = state.known_open_file_mut() {
        known.sha256 = Some(sha256);
    }
    check(state, effects);
}

pub(super) fn follow_here(state: &mut State, effects: &mut Effects) {
    if !state.documents.is_empty()
        && let Some(pending) = state.link.take()
    {
        effects.history = History::Push;
        selecting::go_to(state, effects, pending.position());
    }
}

pub(super) fn lend(state: &State, effects: &mut Effects, link: Permalink) {
    effects.needs_redraw = false;
    if let Some(known) = state.known_open_file()
        && known.is_file_of(&link)
    {
        effects.push(Effect::LendFile(link, known.file.clone()));
    }
}
