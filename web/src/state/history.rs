//! The browser's history: which entry describes the state, and what returning to an entry does.
//!
//! An entry has a fragment, which is a link, and a [`Screen`], which is private to the tab. The
//! screen lets Back work where a link cannot: before a file's hash is known, in a table, and while
//! the fragment holds a pending link.

use packlens_protocol::permalink::Permalink;
use serde::{Deserialize, Serialize};

use super::effect::Effects;
use super::files::{self, FileId};
use super::{Effect, History, PendingLink, State, TableId, links, selecting};

/// What a link points to within its file. It is a link whose `sha256` and `file` are empty.
pub type Position = Permalink;

/// One entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// The end of the address from `#` on, or nothing.
    pub fragment: String,
    pub screen: Screen,
}

/// What the page shows. It is only valid until the page is reloaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    table: Option<TableId>,
    file: Option<FileId>,
    position: Position,
}

impl State {
    /// The position in the outermost file that is on screen, or that the page is on its way to.
    pub(super) fn position(&self) -> Position {
        self.destination
            .clone()
            .unwrap_or_else(|| self.shown_position())
    }

    pub(super) fn shown_position(&self) -> Position {
        let Some(document) = self.documents.last() else {
            return Position::default();
        };
        Position {
            encoding: self.encoding.clone(),
            ..document.with_view(document.outer_position(document.position.clone()))
        }
    }

    /// The link to a position in the open file, once its hash is known.
    pub(super) fn link_to(&self, position: Position) -> Option<Permalink> {
        let sha256 = Permalink::new(self.sha256()?, None, None).sha256;
        Some(Permalink { sha256, ..position })
    }

    fn fragment(&self) -> String {
        if let Some(pending) = &self.link {
            return pending.fragment.clone();
        }
        let Some(link) = self.link_to(self.position()) else {
            return String::new();
        };
        // The user has no other copy of a file that came in a link, so a reload needs it in the
        // address.
        let file = self
            .known_open_file()
            .and_then(|known| known.linked_bytes.clone());
        Permalink { file, ..link }.to_string()
    }
}

/// Writes the entry that describes the state, if it is not the current one.
pub(super) fn record(state: &mut State, effects: &mut Effects) {
    let screen = Screen {
        table: state.table,
        file: state.open_file,
        position: state.position(),
    };
    let entry = Entry {
        fragment: state.fragment(),
        screen,
    };
    if entry != state.entry {
        state.entry = entry.clone();
        effects.push(Effect::WriteHistory(entry, effects.history));
    }
    effects.history = History::Replace;
}

/// Shows what the browser's new entry names.
pub(super) fn navigated(
    state: &mut State,
    effects: &mut Effects,
    fragment: String,
    screen: Option<Screen>,
) {
    state.notices.clear();
    selecting::stop_navigation(state);
    state.link = match Permalink::parse(&fragment) {
        Ok(link) => link.map(|link| PendingLink::new(link, fragment)),
        Err(error) => {
            state.notices.push(error.to_string());
            None
        }
    };
    if let Some(pending) = &state.link
        && pending.link.lacks_part_of(&pending.fragment)
    {
        state.notices.push(
            "The end of this link is cut short or damaged. What is left of it is followed.".into(),
        );
    }
    // A fragment that is no link counts as empty. It then stays in the address, where the user can
    // mend it.
    let fragment = state
        .link
        .as_ref()
        .map(|pending| pending.fragment.clone())
        .unwrap_or_default();
    state.entry = Entry {
        fragment,
        screen: screen.clone().unwrap_or_default(),
    };

    if screen.is_none() && state.link.is_some() {
        // The open file stays, since the link may be for it.
        return links::find_file(state, effects);
    }
    let screen = screen.unwrap_or_default();
    state.table = screen.table;
    let Some(file) = screen.file else {
        files::close(state, effects);
        return links::find_file(state, effects);
    };
    if state.open_file != Some(file) {
        files::open(state, effects, file);
    }
    selecting::go_to(state, effects, screen.position);
    links::check(state, effects);
}
