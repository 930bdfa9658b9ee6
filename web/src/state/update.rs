//! The one function that changes the state.

use packlens_protocol::Located;

use packlens_protocol::contents::Location;
use packlens_protocol::picture::PictureSettings;

use super::effect::Effects;
use super::history::Position;
use super::{Action, Effect, History, Reply, State};
use super::{embedded, files, history, jobs, links, packets, reading, selecting, view_actions};

const TOAST_MILLISECONDS: u32 = 3500;

/// Applies `action`, and returns what has to be done outside the state.
///
/// No transition writes the address. It is derived from the state at the end, so it cannot fall
/// behind the screen.
pub fn update(state: &mut State, action: Action) -> Vec<Effect> {
    let mut effects = Effects {
        list: Vec::new(),
        history: History::Replace,
        needs_redraw: true,
    };
    let had_queued_copy = view_actions::has_queued_copy(state);
    apply(state, &mut effects, action);
    history::record(state, &mut effects);
    view_actions::run_queued(state, &mut effects);
    if had_queued_copy && !view_actions::has_queued_copy(state) {
        effects.push(Effect::ReleaseClipboard);
    }
    if effects.needs_redraw {
        effects.push(Effect::Redraw);
    }
    effects.list
}

fn apply(state: &mut State, effects: &mut Effects, action: Action) {
    match action {
        Action::Navigated { fragment, screen } => {
            history::navigated(state, effects, fragment, screen);
        }
        Action::GoHome => {
            state.link = None;
            state.table = None;
            files::leave(state, effects);
        }
        Action::GoToTable => files::leave(state, effects),
        Action::LeaveEmbedded => embedded::leave(state, effects),

        Action::ShowDialog(dialog) => state.dialog = Some(dialog),
        Action::CloseDialog(dialog) => _ = state.dialog.take_if(|shown| *shown == dialog),

        Action::ChooseFile => effects.push(Effect::ShowFileChooser),
        Action::ChooseFolder => effects.push(Effect::ShowFolderChooser),
        Action::SetDragging(is_dragging) => {
            effects.needs_redraw = state.is_dragging != is_dragging;
            state.is_dragging = is_dragging;
        }
        Action::OpenFiles(given) => files::open_given(state, effects, given),
        Action::Reopen => files::reopen(state, effects),
        Action::OpenFromTable(index, inside) => {
            files::open_from_table(
                state,
                effects,
                index,
                Position {
                    inside,
                    ..Position::default()
                },
            );
        }
        Action::OpenPictureFromTable(index, inside) => {
            let picture = Some(PictureSettings::default());
            files::open_from_table(
                state,
                effects,
                index,
                Position {
                    inside,
                    picture,
                    ..Position::default()
                },
            );
        }
        Action::OpenLocationFromTable(index, Location { path, bytes }) => {
            let bytes = Some(bytes).filter(|bytes| !bytes.is_empty());
            files::open_from_table(
                state,
                effects,
                index,
                Position {
                    path: Some(path),
                    bytes,
                    ..Position::default()
                },
            );
        }
        Action::TableFileHashed(table, index, sha256) => {
            files::table_file_hashed(state, effects, table, index, sha256);
        }
        Action::TableCompleted(table) => state.tables[table.0].is_complete = true,

        Action::LinkedFileFound(link, file) => links::file_found(state, effects, link, file),
        Action::LinkedFileWanted(link) => links::lend(state, effects, link),
        Action::FollowLinkHere => links::follow_here(state, effects),
        Action::DismissLink => {
            state.link = None;
            effects.history = History::Push;
        }

        Action::View(id, action) => {
            // A view may emit once more after its document has left the screen.
            if state
                .documents
                .last()
                .is_some_and(|document| document.id == id)
            {
                view_actions::run_or_queue(state, effects, action);
            }
        }
        Action::Replied(id, reply) => {
            if let Some(level) = state.level_of(id) {
                replied(state, effects, level, reply);
            }
        }

        Action::UnpackAll(summaries) => jobs::unpack_all(state, effects, summaries),
        Action::JobProgressed(id, files) => jobs::progressed(state, id, files),
        Action::JobEnded(id, remarks) => jobs::ended(state, effects, id, &remarks),

        Action::Report(id, message) => match state.documents.last_mut() {
            Some(document) if document.id == id => document.problem = Some(message),
            _ => state.notices.push(message),
        },
        Action::Notify(message) => state.notices.push(message),
        Action::DismissNotice(index) => {
            if index < state.notices.len() {
                state.notices.remove(index);
            }
        }
        Action::ShowToast(text) => show_toast(state, effects, text),
        Action::HideToast(serial) => _ = state.toast.take_if(|(shown, _)| *shown == serial),
    }
}

fn replied(state: &mut State, effects: &mut Effects, level: usize, reply: Reply) {
    match reply {
        Reply::Progress(summary, now) => reading::progressed(state, effects, level, *summary, now),
        Reply::Field(selection, located) => {
            selecting::field_located(state, effects, level, &selection, located);
        }
        Reply::Packet(selection, located) => {
            packets::located(state, effects, level, &selection, located);
        }
        Reply::Refreshed(located) => selecting::refreshed(&mut state.documents[level], located),
        Reply::Hovered(located) => {
            let hovered = match located {
                Located::Found(detail) => Some(detail.into()),
                _ => None,
            };
            let document = &mut state.documents[level];
            effects.needs_redraw = document.hovered != hovered;
            document.hovered = hovered;
        }
        Reply::Encoding { label, name } => {
            reading::encoding_set(state, effects, level, &label, name);
        }
        Reply::Embedded {
            selection,
            file,
            remarks,
        } => {
            embedded::exported(state, effects, level, &selection, file, remarks);
        }
        Reply::Failed(failure) => reading::failed(state, level, failure),
    }
}

pub(super) fn show_toast(state: &mut State, effects: &mut Effects, text: String) {
    let serial = state.next_serial();
    state.toast = Some((serial, text));
    effects.push(Effect::Delay(TOAST_MILLISECONDS, Action::HideToast(serial)));
}
