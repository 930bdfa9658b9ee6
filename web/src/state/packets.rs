//! Selecting a packet, and stepping through its bits.

use packlens_base::{Count, printable};
use packlens_protocol::Located;
use packlens_protocol::packets::{PacketDetail, PacketTarget};

use super::effect::Effects;
use super::selecting::{self, CaretGoal, Cause, Destination, PendingSelection};
use super::{Caret, History, OpenDocument, PacketSelection, Selection, State, View};

pub(super) fn located(
    state: &mut State,
    effects: &mut Effects,
    level: usize,
    selection: &PendingSelection,
    located: Located<PacketDetail>,
) {
    let Destination::Packet {
        stream,
        target,
        step,
    } = &selection.goal
    else {
        return;
    };
    let document = &mut state.documents[level];
    if !selecting::take_pending(document, selection) {
        return;
    }
    match (located, target) {
        (Located::Found(detail), _) => {
            let last_step = detail.steps.len().saturating_sub(1);
            if selection.cause == Cause::Destination && *step > Some(last_step) {
                document.problem = Some(format!(
                    "This packet's last step is number {last_step}, so that one is shown."
                ));
            }
            // A failing packet opens at the bit where it fails.
            let step = step
                .map(|step| step.min(last_step))
                .or(detail.fault.as_ref().map(|_| last_step));
            let selected = packet_selection(document, *detail, target, step);
            document.set_view(View::Packets);
            selecting::commit(state, effects, level, selected, selection.cause);
        }
        (Located::Pending, _) => {
            selecting::wait(document, selection);
            // A field's stream is traced by asking again, and no step of reading is left to do that.
            if stream.is_some() && document.summary.analyzing.is_none() {
                selecting::refresh(document, effects);
            }
        }
        // A byte that belongs to no packet, such as one of the header, selects its field.
        (_, PacketTarget::Byte { space, offset }) => {
            let goal = Destination::Field {
                target: Caret::at(space, *offset).target(),
                caret: CaretGoal::Unchanged,
            };
            selecting::request(state, effects, level, goal, selection.cause);
        }
        _ => {
            let problem = match stream {
                Some(path) => format!("There is no such packet in {}.", printable(path)),
                None => {
                    let count = document
                        .summary
                        .stream
                        .as_ref()
                        .map_or(0, |stream| stream.packets);
                    format!(
                        "There is no such packet: this file has {}.",
                        Count(count, "packet")
                    )
                }
            };
            selecting::fail(state, effects, level, selection, problem);
        }
    }
}

fn packet_selection(
    document: &OpenDocument,
    detail: PacketDetail,
    target: &PacketTarget,
    step: Option<usize>,
) -> Selection {
    let summary = &document.summary;
    let stream = detail.stream.as_ref().or(summary.stream.as_ref());
    let file = stream.map_or(&summary.spaces[0], |stream| &stream.input);
    // A packet can be found before a summary has told of its stream.
    let output = stream
        .map(|stream| &stream.output)
        .or(summary.spaces.get(1));
    // A packet without output forces the hex view to the file, which then is not the user's choice.
    let had_output = document
        .selection
        .packet
        .as_ref()
        .is_some_and(|selected| selected.detail.packet.length > 0);
    let prefers_file = had_output && document.shown_space.as_ref() == Some(&file.name);
    let caret = if let PacketTarget::Byte { space, offset } = target {
        Caret::at(space, *offset)
    } else if let Some(output) = output
        && detail.packet.length > 0
        && !prefers_file
    {
        Caret::at(&output.name, detail.packet.offset)
    } else {
        Caret::at(&file.name, detail.stored.start.min(file.size - 1))
    };
    let bytes = if caret.space == file.name {
        detail.stored.clone()
    } else {
        detail.packet.output()
    };
    let packet = PacketSelection {
        detail: detail.into(),
        step,
        bytes,
    };
    Selection {
        packet: Some(packet),
        caret: Some(caret),
        ..Selection::default()
    }
}

/// The number of the packet that has been requested by its number, if any.
pub(super) fn requested_number(document: &OpenDocument) -> Option<u64> {
    match document.pending.as_ref()?.goal {
        Destination::Packet {
            target: PacketTarget::Number(number),
            ..
        } => Some(number),
        _ => None,
    }
}

/// Counts from the packet that was requested last, so that keys may outrun their replies.
pub(super) fn move_packet(state: &mut State, effects: &mut Effects, by: i64, step: Option<usize>) {
    let Some(document) = state.documents.last() else {
        return;
    };
    let selected = document
        .selection
        .packet
        .as_ref()
        .map(|selected| selected.detail.packet.number);
    let current = requested_number(document).or(selected);
    let last = document
        .stream()
        .map_or(0, |stream| stream.packets.saturating_sub(1));
    let number = current.unwrap_or(0).saturating_add_signed(by).min(last);
    if Some(number) != current {
        let goal = Destination::Packet {
            stream: document.stream_field(),
            target: PacketTarget::Number(number),
            step,
        };
        selecting::select(state, effects, goal, History::Replace);
    }
}

/// Moves by one bit, into the next or the previous packet if need be.
pub(super) fn move_step(state: &mut State, effects: &mut Effects, by: isize) {
    let Some(selected) = state
        .documents
        .last()
        .and_then(|document| document.selection.packet.as_ref())
    else {
        return;
    };
    match selected.step.unwrap_or(0).checked_add_signed(by) {
        Some(step) if step < selected.detail.steps.len() => show_step(state, effects, step),
        Some(_) => move_packet(state, effects, 1, Some(0)),
        None => move_packet(state, effects, -1, Some(usize::MAX)),
    }
}

pub(super) fn show_step(state: &mut State, effects: &mut Effects, step: usize) {
    selecting::begin_user_change(state, effects, History::Replace);
    if let Some(document) = state.documents.last_mut()
        && let Some(selected) = &mut document.selection.packet
    {
        selected.step = Some(step);
        document.position = document.selection.position();
    }
}
