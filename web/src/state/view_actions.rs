//! What each action in a view does to the document on screen.

use packlens_protocol::contents::{Export, Location};
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::picture::PictureSettings;
use packlens_protocol::{Severity, Target, request};

use super::effect::Effects;
use super::history::Position;
use super::selecting::{self, CaretGoal, Destination};
use super::update::show_toast;
use super::{
    Call, Caret, Effect, History, OpenDocument, Panel, Selection, State, View, ViewAction,
};
use super::{copying, files, history, jobs, packets, reading};

/// Runs an action, unless it has to wait for a selection that is on its way from the worker.
///
/// So quick input has the same result as slow input, however busy the worker is.
pub(super) fn run_or_queue(state: &mut State, effects: &mut Effects, action: ViewAction) {
    let Some(document) = state.documents.last_mut() else {
        return;
    };
    let is_behind_others = !document.queued.is_empty() && !matches!(action, ViewAction::Hover(_));
    if !is_behind_others && !must_wait(document, &action) {
        return run(state, effects, action);
    }
    if let ViewAction::Copy(_) = action {
        effects.push(Effect::ReserveClipboard);
    }
    document.queued.push_back(action);
}

pub(super) fn run_queued(state: &mut State, effects: &mut Effects) {
    while let Some(document) = state.documents.last_mut()
        && document
            .queued
            .front()
            .is_some_and(|action| !must_wait(document, action))
        && let Some(action) = document.queued.pop_front()
    {
        run(state, effects, action);
        history::record(state, effects);
        effects.needs_redraw = true;
    }
}

pub(super) fn has_queued_copy(state: &State) -> bool {
    let mut queued = state.documents.iter().flat_map(|document| &document.queued);
    queued.any(|action| matches!(action, ViewAction::Copy(_)))
}

fn must_wait(document: &OpenDocument, action: &ViewAction) -> bool {
    // A selection that waits for reading may take any time, so nothing waits for that.
    let Some(pending) = document
        .pending
        .as_ref()
        .filter(|pending| !pending.is_waiting)
    else {
        return false;
    };
    match action {
        ViewAction::MoveCaret(..) => !pending.goal.keeps_caret(),
        ViewAction::MovePacket(_) => packets::requested_number(document).is_none(),
        ViewAction::MoveStep(_)
        | ViewAction::ShowView(_)
        | ViewAction::ShowLine(_, History::Push)
        | ViewAction::ShowPicture
        | ViewAction::ShowCode(None)
        | ViewAction::Copy(_) => true,
        _ => false,
    }
}

fn run(state: &mut State, effects: &mut Effects, action: ViewAction) {
    let Some(document) = state.documents.last_mut() else {
        return;
    };
    match action {
        ViewAction::Select(target, history) => {
            document.set_view(View::Fields);
            selecting::select(state, effects, Destination::field(target), history);
        }
        ViewAction::Inspect(target) => {
            if !matches!(target, Target::File(_)) {
                document.leave_overview();
            }
            selecting::select(state, effects, Destination::field(target), History::Push);
        }
        ViewAction::ShowLocation(location, history) => {
            document.leave_overview();
            selecting::select(state, effects, Destination::location(location), history);
        }
        ViewAction::ShowFinding { path, offset } => {
            document.set_view(View::Fields);
            document.panel = Some(Panel::Inspector);
            let goal = Destination::location(Location {
                path,
                bytes: offset..offset + 1,
            });
            selecting::select(state, effects, goal, History::Push);
        }
        ViewAction::ClearSelection => {
            selecting::select_now(state, effects, Selection::default(), History::Push);
        }
        ViewAction::SetCaret(caret, history) => {
            document.leave_overview();
            document.panel = Some(Panel::Bytes);
            set_caret(state, effects, caret, history);
        }
        ViewAction::CrossStream(caret, packet) => {
            document.crossing = Some((caret.clone(), packet));
            run(state, effects, ViewAction::SetCaret(caret, History::Push));
        }
        ViewAction::MoveCaret(caret_move, history) => {
            if let Some(caret) = caret_move.apply(document.selection.caret.as_ref()) {
                set_caret(state, effects, caret, history);
            }
        }
        ViewAction::ShowPacket(target, history) => {
            let goal = Destination::packet(document.stream_field(), target);
            selecting::select(state, effects, goal, history);
        }
        ViewAction::ShowStream(stream, target) => {
            document.panel = Some(Panel::Inspector);
            selecting::select(
                state,
                effects,
                Destination::packet(stream, target),
                History::Push,
            );
        }
        ViewAction::MovePacket(by) => packets::move_packet(state, effects, by, None),
        ViewAction::ShowStep(step) => packets::show_step(state, effects, step),
        ViewAction::MoveStep(by) => packets::move_step(state, effects, by),
        ViewAction::Hover(target) => {
            effects.send(document.id, Call::Hover(target));
            effects.needs_redraw = false;
        }

        ViewAction::ShowView(view) => show_view(state, effects, view),
        ViewAction::ShowScript(script) => {
            document.set_view(View::Scripts);
            document.panel = Some(Panel::Bytes);
            document.lists.script = Some(script);
        }
        ViewAction::ShowLine(target, history) => {
            document.set_view(View::Scripts);
            selecting::select(state, effects, Destination::field(target), history);
        }
        ViewAction::FilterScripts(filter) => document.lists.script_filter = filter,
        ViewAction::ShowDetails(has_details) => document.lists.has_details = has_details,
        ViewAction::ShowStrings(filter) => {
            document.set_view(View::Strings);
            document.lists.filter = filter;
        }
        ViewAction::ShowAssets(kind) => {
            document.set_view(View::Assets);
            document.lists.asset_kind = kind;
        }
        ViewAction::Search(search) => {
            document.set_view(View::Results);
            document.lists.search = Some(search);
        }
        ViewAction::ShowResult(number, location, history) => {
            if let Some(search) = &mut document.lists.search {
                search.result = Some(number);
            }
            selecting::select(state, effects, Destination::location(location), history);
        }
        ViewAction::ShowPanel(panel) => {
            document.leave_overview();
            document.panel = panel;
        }
        ViewAction::ShowSpace(space) => {
            document.shown_space = Some(space);
            document.shows_both_sides = false;
        }
        ViewAction::ShowBothSides => {
            document.shown_space = document.stream().map(|stream| stream.output.name.clone());
            document.shows_both_sides = true;
        }
        ViewAction::SetColoring(coloring) => document.coloring = coloring,
        ViewAction::SetExpanded { path, expanded } => {
            effects.send(
                document.id,
                Call::SetExpanded(request::SetExpanded { path, expanded }),
            );
            document.folds += 1;
        }
        ViewAction::SetFilter(kind) => {
            effects.send(document.id, Call::SetFilter(request::SetFilter { kind }));
            document.set_view(View::Fields);
            document.folds += 1;
        }
        ViewAction::SetEncoding(label) => {
            reading::set_encoding(state, effects, Some(label));
            if let Some(destination) = &mut state.destination {
                destination.encoding.clone_from(&state.encoding);
            }
        }
        ViewAction::SetRunning(is_running) => {
            document.is_running = is_running;
            reading::request_step(document, effects);
        }

        ViewAction::ShowPicture => {
            let source = document.picture_source();
            if source.is_some() && source != document.picture.source {
                document.picture = PictureSettings {
                    source,
                    ..PictureSettings::default()
                };
            }
            document.set_view(View::Picture);
        }
        ViewAction::ShowCode(section) => {
            document.code = section.or_else(|| document.code_at_selection());
            document.set_view(View::Code);
        }
        ViewAction::SetPicture(settings) => document.picture = settings,
        ViewAction::SetZoom(zoom) => document.zoom = zoom,
        ViewAction::ChoosePixel(x, y) => document.pixel = Some((x, y)),
        ViewAction::ShowPictureIn(path) => {
            let inside = Position {
                inside: Some(path),
                encoding: state.encoding.clone(),
                ..Position::default()
            };
            let position = document.with_view(document.outer_position(inside));
            effects.history = History::Push;
            selecting::go_to(state, effects, position);
        }
        ViewAction::ShowFrame(frame, history) => {
            document.frame = Some((frame, document.selection.serial));
            if history == History::Push {
                effects.history = history;
            }
        }
        ViewAction::ShowConverter(target) => document.converter = Some(target),
        ViewAction::CloseConverter => document.converter = None,
        ViewAction::DismissProblem => {
            document.problem = None;
            // The problem may be all that explained why the address names something else.
            if document.pending.is_none() {
                selecting::begin_user_change(state, effects, History::Replace);
            }
        }

        ViewAction::Copy(copied) => copying::copy(state, effects, copied),
        ViewAction::Save(export) => save(state, effects, export, false),
        ViewAction::SaveAsPng(export) => save(state, effects, export, true),
        ViewAction::ShowAsTable => {
            let file = document.file.clone();
            files::open_table(state, effects, vec![file]);
            effects.history = History::Push;
        }
        ViewAction::SaveAll => jobs::save_all(state, effects),
    }
}

fn save(state: &mut State, effects: &mut Effects, export: Export, is_png: bool) {
    let Some(document) = state.documents.last() else {
        return;
    };
    // Assets and listings have names of their own.
    let prefix = match export {
        Export::Unpacked
        | Export::Repaired
        | Export::Bytes { .. }
        | Export::Picture(_)
        | Export::Frame { .. }
        | Export::Code(_) => {
            format!("{}.", document.file.stem())
        }
        _ => String::new(),
    };
    let is_damaged = export == Export::Unpacked && document.summary.worst == Some(Severity::Error);
    effects.push(Effect::Save {
        document: document.id,
        export,
        prefix,
        is_png,
    });
    if is_damaged {
        let warning = "This file is damaged. The download has all that could be recovered.";
        show_toast(state, effects, warning.to_owned());
    }
}

fn set_caret(state: &mut State, effects: &mut Effects, caret: Caret, history: History) {
    let Some(document) = state.documents.last_mut() else {
        return;
    };
    let goal = if document.view == View::Packets && caret.range().is_none() {
        Destination::packet(
            document.stream_field(),
            PacketTarget::Byte {
                space: caret.space.clone(),
                offset: caret.offset,
            },
        )
    } else {
        Destination::Field {
            target: caret.target(),
            caret: CaretGoal::Unchanged,
        }
    };
    document.shown_space = Some(caret.space.clone());
    document.selection.caret = Some(caret);
    selecting::select(state, effects, goal, history);
}

/// Changes the view, and converts the selection between a field and a packet if the view needs
/// that.
fn show_view(state: &mut State, effects: &mut Effects, view: View) {
    let Some(document) = state.documents.last_mut() else {
        return;
    };
    document.set_view(view);
    let has_packet = document.selection.packet.is_some();
    match (view, document.selection.caret.clone()) {
        (View::Packets, caret) if !has_packet => {
            let field = document.selection.field.as_deref();
            let of_field = field.and_then(|field| field.stream.clone());
            let own_output = document
                .summary
                .stream
                .as_ref()
                .map(|stream| &stream.output.name);
            // A compressed field inside compressed data belongs to both streams, and starts in the outer.
            let is_in_own = field.is_some_and(|field| Some(&field.space.name) == own_output);
            let stream = document.stream_field().or(of_field.filter(|_| !is_in_own));
            let shown = document.stream().filter(|shown| shown.field == stream);
            let sides = [
                stream.as_ref().or(own_output),
                shown.map(|shown| &shown.input.name),
            ];
            let crossing = document
                .crossing
                .clone()
                .filter(|(own, _)| Some(own) == caret.as_ref());
            let target = match caret {
                _ if let Some((_, number)) = crossing => PacketTarget::Number(number),
                Some(Caret {
                    space,
                    offset,
                    anchor,
                }) if sides.contains(&Some(&space)) => {
                    let offset = offset.min(anchor);
                    PacketTarget::Nearest { space, offset }
                }
                _ => PacketTarget::Number(0),
            };
            selecting::select(
                state,
                effects,
                Destination::packet(stream, target),
                History::Push,
            );
        }
        (View::Fields | View::Overview, Some(caret)) if has_packet => {
            set_caret(state, effects, caret, History::Push);
        }
        _ => {}
    }
}
