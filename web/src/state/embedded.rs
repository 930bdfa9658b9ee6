//! Entering and leaving a file that is embedded in the open one.

use packlens_protocol::Target;
use packlens_protocol::contents::Embedded;
use packlens_protocol::limits::MAX_NESTING;

use super::effect::Effects;
use super::history::Position;
use super::selecting::{self, CaretGoal, Cause, Destination, PendingSelection};
use super::{Call, FileRef, History, State, files};

/// Continues a selection whose path leads into `file`, where `rest` of it remains.
pub(super) fn enter(
    state: &mut State,
    effects: &mut Effects,
    level: usize,
    selection: &PendingSelection,
    file: &Embedded,
    rest: String,
) {
    let path = state.documents[level].prefix() + &file.path;
    let position = position_inside(state, selection, rest);
    if state
        .documents
        .get(level + 1)
        .is_some_and(|open| open.path.as_ref() == Some(&path))
    {
        return selecting::follow(state, effects, level + 1, position);
    }
    if level >= MAX_NESTING {
        let problem = format!(
            "That file lies more than {MAX_NESTING} files deep. Save it, and open it by itself."
        );
        selecting::fail(state, effects, level, selection, problem);
        return;
    }
    let selection = PendingSelection {
        inside: Some((path, position)),
        is_in_flight: true,
        ..selection.clone()
    };
    let document = &mut state.documents[level];
    document.pending = Some(selection.clone());
    effects.send(document.id, Call::ExportEmbedded(file.number, selection));
}

fn position_inside(state: &State, selection: &PendingSelection, rest: String) -> Position {
    let rest = Some(rest).filter(|rest| !rest.is_empty());
    // A packet and its step are only in the destination.
    let position = Position {
        path: None,
        inside: None,
        ..state.destination.clone().unwrap_or_default()
    };
    match &selection.goal {
        Destination::Field {
            target: Target::File(_),
            ..
        } => Position {
            inside: rest,
            ..position
        },
        Destination::Field {
            caret: CaretGoal::Over(bytes),
            ..
        } => Position {
            path: rest,
            bytes: Some(bytes.clone()),
            ..position
        },
        _ => Position {
            path: rest,
            ..position
        },
    }
}

/// Opens the embedded file that `selection` leads into, now that the worker has exported it.
pub(super) fn exported(
    state: &mut State,
    effects: &mut Effects,
    level: usize,
    selection: &PendingSelection,
    file: Option<FileRef>,
    remarks: Vec<String>,
) {
    let Some((path, position)) = selection.inside.clone() else {
        return;
    };
    if !selecting::take_pending(&mut state.documents[level], selection) {
        return;
    }
    let Some(file) = file else {
        selecting::fail(state, effects, level, selection, remarks.join(" "));
        return;
    };
    if let Cause::User(_) = selection.cause {
        selecting::stop_navigation(state);
        state.destination = Some(Position {
            encoding: state.encoding.clone(),
            ..position.clone().within(&path)
        });
        effects.history = History::Push;
    }
    files::close_from(state, effects, level + 1);
    let document = files::push_document(state, effects, file, Some(path));
    document.remarks = remarks;
    selecting::follow(state, effects, level + 1, position);
}

pub(super) fn leave(state: &mut State, effects: &mut Effects) {
    if state.documents.len() > 1 {
        selecting::stop_navigation(state);
        files::close_from(state, effects, state.documents.len() - 1);
        effects.history = History::Push;
    }
}
