//! Selecting a field: the request to the worker, and what its reply does.

use std::ops::Range;

use packlens_base::printable;
use packlens_protocol::contents::Location;
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::{Detail, Located, Target};

use super::effect::Effects;
use super::history::Position;
use super::{
    Call, Caret, History, OpenDocument, Panel, RequestKey, Selection, State, View, embedded, files,
    reading,
};

/// A selection that has been requested from the worker.
#[derive(Clone)]
pub struct PendingSelection {
    pub(super) serial: u32,
    pub(super) goal: Destination,
    pub(super) cause: Cause,
    /// Whether it cannot be made until more has been read.
    pub(super) is_waiting: bool,
    pub(super) is_in_flight: bool,
    /// If it leads into an embedded file: that file's path in the outermost, and the position in
    /// it.
    pub(super) inside: Option<(String, Position)>,
}

/// What to select.
#[derive(Clone)]
pub(super) enum Destination {
    Field {
        target: Target,
        caret: CaretGoal,
    },
    Packet {
        /// The path of the field that holds its stream. `None` for the file's own.
        stream: Option<String>,
        target: PacketTarget,
        /// A step past the end stands for the last.
        step: Option<usize>,
    },
}

/// Where the caret goes when a field is selected.
#[derive(Clone)]
pub(super) enum CaretGoal {
    FieldStart,
    Over(Range<u64>),
    /// The user has placed it already.
    Unchanged,
}

/// Why a selection is made, which decides what it does to the history.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    User(History),
    /// It is the state's destination.
    Destination,
    /// The destination does not exist, and this is the nearest field. The address keeps the
    /// destination.
    Fallback,
}

impl Destination {
    pub fn field(target: Target) -> Self {
        Self::Field {
            target,
            caret: CaretGoal::FieldStart,
        }
    }

    pub fn location(Location { path, bytes }: Location) -> Self {
        let caret = if bytes.is_empty() {
            CaretGoal::FieldStart
        } else {
            CaretGoal::Over(bytes)
        };
        Self::Field {
            target: Target::Path(path),
            caret,
        }
    }

    pub fn packet(stream: Option<String>, target: PacketTarget) -> Self {
        Self::Packet {
            stream,
            target,
            step: None,
        }
    }

    /// Whether the caret is already where this selection will leave it.
    pub fn keeps_caret(&self) -> bool {
        matches!(
            self,
            Self::Field {
                caret: CaretGoal::Unchanged,
                ..
            } | Self::Packet {
                target: PacketTarget::Byte { .. },
                ..
            }
        )
    }
}

impl PendingSelection {
    /// Of a burst of caret moves only the last matters. Moves in the tree build on each other, so
    /// they have no key.
    pub(super) fn key(&self) -> Option<RequestKey> {
        match self.goal {
            Destination::Packet { .. } => Some(RequestKey::Packet),
            Destination::Field {
                caret: CaretGoal::Unchanged,
                ..
            } if self.cause == Cause::User(History::Replace) => Some(RequestKey::Caret),
            Destination::Field { .. } => None,
        }
    }
}

/// Cancels all pending selections, and forgets the destination.
fn cancel_all(state: &mut State) {
    state.destination = None;
    state.last_cancelled = state.last_serial;
    for document in &mut state.documents {
        document.pending = None;
    }
}

/// Also drops the actions that wait for those selections, since the user has gone elsewhere.
pub(super) fn stop_navigation(state: &mut State) {
    cancel_all(state);
    for document in &mut state.documents {
        document.queued.clear();
    }
}

/// Starts to go to a position in the open file.
pub(super) fn go_to(state: &mut State, effects: &mut Effects, position: Position) {
    stop_navigation(state);
    reading::set_encoding(state, effects, position.encoding.clone());
    state.destination = Some(position.clone());
    follow(state, effects, 0, position);
}

/// Goes on towards the destination, of which `position` is the part inside the document at `level`.
pub(super) fn follow(state: &mut State, effects: &mut Effects, level: usize, position: Position) {
    let document = &mut state.documents[level];
    document.problem = None;
    let goal = if let Some(path) = position.inside {
        Destination::field(Target::File(path))
    } else if let Some(number) = position.packet {
        Destination::Packet {
            stream: position.stream,
            target: PacketTarget::Number(number),
            step: position.step,
        }
    } else if let Some(path) = position.path {
        // Other views stay, so that going back through the entries of a list stays in the list.
        if matches!(document.view, View::Packets | View::Overview) {
            document.set_view(View::Fields);
        }
        Destination::location(Location {
            path,
            bytes: position.bytes.unwrap_or_default(),
        })
    } else {
        if document.view == View::Fields {
            document.set_view(View::Overview);
        }
        return commit(
            state,
            effects,
            level,
            Selection::default(),
            Cause::Destination,
        );
    };
    request(state, effects, level, goal, Cause::Destination);
}

/// Prepares for a change that the user makes, and returns how to record it.
///
/// A destination that has not been reached keeps its history entry, so that Back returns to it.
pub(super) fn begin_user_change(
    state: &mut State,
    effects: &mut Effects,
    history: History,
) -> History {
    if state.destination.is_none() {
        return history;
    }
    cancel_all(state);
    effects.history = History::Push;
    History::Replace
}

/// Requests a selection in the document on screen, for the user.
pub(super) fn select(
    state: &mut State,
    effects: &mut Effects,
    goal: Destination,
    history: History,
) {
    let history = begin_user_change(state, effects, history);
    let level = state.documents.len() - 1;
    state.documents[level].problem = None;
    request(state, effects, level, goal, Cause::User(history));
}

/// Changes the selection on screen at once, for the user.
pub(super) fn select_now(
    state: &mut State,
    effects: &mut Effects,
    selection: Selection,
    history: History,
) {
    let history = begin_user_change(state, effects, history);
    cancel_all(state);
    commit(
        state,
        effects,
        state.documents.len() - 1,
        selection,
        Cause::User(history),
    );
}

pub(super) fn request(
    state: &mut State,
    effects: &mut Effects,
    level: usize,
    goal: Destination,
    cause: Cause,
) {
    let serial = state.next_serial();
    let pending = PendingSelection {
        serial,
        goal,
        cause,
        is_waiting: false,
        is_in_flight: true,
        inside: None,
    };
    let document = &mut state.documents[level];
    effects.send(document.id, Call::Select(pending.clone()));
    document.pending = Some(pending);
}

/// Asks again for the pending selection or the selected field, since the reply may have changed.
pub(super) fn refresh(document: &mut OpenDocument, effects: &mut Effects) {
    if let Some(pending) = &mut document.pending
        && !pending.is_in_flight
    {
        pending.is_in_flight = true;
        effects.send(document.id, Call::Select(pending.clone()));
    }
    if let Some(field) = &document.selection.field {
        effects.send(document.id, Call::Refresh(field.node.path.clone()));
    }
}

pub(super) fn refreshed(document: &mut OpenDocument, located: Located) {
    if let Located::Found(detail) = located
        && let Some(field) = &mut document.selection.field
        && field.node.path == detail.node.path
    {
        *field = detail.into();
    }
}

/// Ends the document's pending selection if it is `selection`. Returns `false` if a later one has
/// replaced that.
pub(super) fn take_pending(document: &mut OpenDocument, selection: &PendingSelection) -> bool {
    document
        .pending
        .take_if(|pending| pending.serial == selection.serial)
        .is_some()
}

/// Keeps `selection` until more has been read.
pub(super) fn wait(document: &mut OpenDocument, selection: &PendingSelection) {
    document.pending = Some(PendingSelection {
        is_waiting: true,
        is_in_flight: false,
        ..selection.clone()
    });
}

pub(super) fn field_located(
    state: &mut State,
    effects: &mut Effects,
    level: usize,
    selection: &PendingSelection,
    located: Located,
) {
    let Destination::Field { target, caret } = &selection.goal else {
        return;
    };
    if selection.serial <= state.last_cancelled {
        return;
    }
    let document = &mut state.documents[level];
    let is_latest = take_pending(document, selection);
    match located {
        // An earlier request is shown too, so that a held key moves visibly and each click has its
        // history entry.
        Located::Found(field) => {
            let has_caret_moved_on = document
                .pending
                .as_ref()
                .is_some_and(|later| later.goal.keeps_caret());
            let caret = if has_caret_moved_on {
                &CaretGoal::Unchanged
            } else {
                caret
            };
            let selected = field_selection(document, *field, caret);
            document.folds += 1;
            commit(state, effects, level, selected, selection.cause);
        }
        _ if !is_latest => {}
        Located::Pending => wait(document, selection),
        Located::Inside { file, rest } => {
            embedded::enter(state, effects, level, selection, &file, rest);
        }
        Located::Missing { nearest } => {
            let (Target::Path(path) | Target::File(path)) = target else {
                return;
            };
            let instead = nearest
                .as_ref()
                .map(|nearest| format!(" The nearest is {nearest}."))
                .unwrap_or_default();
            let problem = format!("This file has no field {}.{instead}", printable(path));
            let cause = fail(state, effects, level, selection, problem);
            if let Some(nearest) = nearest {
                request(
                    state,
                    effects,
                    level,
                    Destination::field(Target::Path(nearest)),
                    cause,
                );
            }
        }
    }
}

/// Tells the user why a selection cannot be made. Returns the cause for a selection that takes its
/// place.
pub(super) fn fail(
    state: &mut State,
    effects: &mut Effects,
    level: usize,
    selection: &PendingSelection,
    problem: String,
) -> Cause {
    state.documents[level].problem = Some(problem);
    if let Cause::User(_) = selection.cause {
        return selection.cause;
    }
    // What was selected before would look like the link's target.
    commit(state, effects, level, Selection::default(), Cause::Fallback);
    Cause::Fallback
}

fn field_selection(document: &OpenDocument, field: Detail, caret: &CaretGoal) -> Selection {
    let space = &field.space;
    // While the file is being read, a space may still grow.
    let last = if document.summary.progress.is_some() {
        u64::MAX
    } else {
        space.size.saturating_sub(1)
    };
    let caret = match caret {
        CaretGoal::FieldStart => Some(Caret::at(&space.name, field.bytes.start.min(last))),
        CaretGoal::Over(bytes) => Some(Caret::over(
            &space.name,
            &(bytes.start.min(last)..(bytes.end - 1).min(last) + 1),
        )),
        CaretGoal::Unchanged => document.selection.caret.clone(),
    };
    Selection {
        field: Some(field.into()),
        caret,
        ..Selection::default()
    }
}

/// Makes `selection` the one on screen, and closes any embedded file in front of it.
pub(super) fn commit(
    state: &mut State,
    effects: &mut Effects,
    level: usize,
    selection: Selection,
    cause: Cause,
) {
    files::close_from(state, effects, level + 1);
    let document = &mut state.documents[level];
    if let Some(caret) = &selection.caret {
        document.shown_space = Some(caret.space.clone());
    }
    let field_stream = selection
        .field
        .as_ref()
        .and_then(|field| field.stream.as_ref());
    document.field_stream = match &selection.packet {
        Some(selected) => selected.detail.stream.clone(),
        None => document
            .field_stream
            .take()
            .filter(|stream| stream.field.as_ref() == field_stream),
    };
    // On a phone the view has the whole screen until there is something to tell about.
    if document.selection.extent().is_none() && selection.extent().is_some() {
        document.panel.get_or_insert(Panel::Inspector);
    }
    document.position = selection.position();
    document.selection = Selection {
        serial: document.selection.serial + 1,
        ..selection
    };
    match cause {
        Cause::User(History::Push) => effects.history = History::Push,
        Cause::Destination => {
            if let Some(destination) = state.destination.take() {
                document.restore_view(&destination);
            }
        }
        Cause::User(History::Replace) | Cause::Fallback => {}
    }
}
