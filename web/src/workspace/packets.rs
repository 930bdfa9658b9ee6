//! Selecting a packet, and stepping through its bits.

use packlens_base::Count;
use packlens_protocol::packets::{PacketDetail, PacketTarget};
use packlens_protocol::{Located, Request};
use yew::Context;

use super::{Caret, History, Message, PacketSelection, Selection, View, Workspace};

/// A packet to select, and what to do on finding it.
#[derive(Clone, PartialEq)]
pub struct PacketWish {
    pub target: PacketTarget,
    /// One that is too large stands for the last.
    pub step: Option<usize>,
    pub history: History,
}

impl Workspace {
    pub(super) fn seek_packet(&mut self, context: &Context<Self>, wish: PacketWish) {
        (self.wish, self.packet_wish) = (None, Some(wish.clone()));
        let (link, request) = (context.link().clone(), Request::LocatePacket(wish.target.clone()));
        self.remote
            .worker
            .ask_latest("packet", request, move |located| link.send_message(Message::PacketLocated(wish, located)));
    }

    pub(super) fn packet_located(
        &mut self,
        context: &Context<Self>,
        wish: &PacketWish,
        located: Located<PacketDetail>,
    ) {
        if self.packet_wish.as_ref() != Some(wish) {
            return;
        }
        match (located, &wish.target) {
            (Located::Found(detail), _) => self.select_packet(context, *detail, wish),
            // The last step may have ended while this answer was on its way.
            (Located::Pending, _) if self.summary.analyzing.is_none() => self.seek_packet(context, wish.clone()),
            (Located::Pending, _) => {}
            // Such as a byte of the header, which no packet gives.
            (Located::Missing { .. }, PacketTarget::Byte { space, offset }) => {
                self.seek_field_at(context, &Caret::at(space, *offset), wish.history);
            }
            _ => {
                let packets = Count(self.summary.stream.as_ref().map_or(0, |stream| stream.packets), "packet");
                (self.packet_wish, self.problem) =
                    (None, Some(format!("There is no such packet: this file has {packets}.")));
            }
        }
    }

    fn select_packet(&mut self, context: &Context<Self>, detail: PacketDetail, wish: &PacketWish) {
        // The answer may have overtaken the summary that announces the stream.
        let Some(stream) = &self.summary.stream else { return };
        let (output, file) =
            (self.summary.spaces.iter().find(|space| space.name == stream.space), &self.summary.spaces[0]);
        let was_free_to_choose =
            self.selection.packet.as_ref().is_some_and(|selected| selected.detail.packet.length > 0);
        let shows_file = was_free_to_choose && self.shown_space.as_ref() == Some(&file.name);
        let caret = match (&wish.target, output.filter(|_| detail.packet.length > 0)) {
            (PacketTarget::Byte { space, offset }, _) => Caret::at(space, *offset),
            (_, Some(output)) if !shows_file => Caret::at(&output.name, detail.packet.offset),
            _ => Caret::at(&file.name, detail.stored.start.min(file.size - 1)),
        };
        let bytes = if caret.space == file.name { detail.stored.clone() } else { detail.packet.output() };
        let last = detail.steps.len().saturating_sub(1);
        let step = wish.step.map(|step| step.min(last)).or(detail.fault.as_ref().map(|_| last));
        let is_step_missing = wish.history == History::Keep && wish.step > Some(last);
        self.problem =
            is_step_missing.then(|| format!("This packet's last step is number {last}, so that one is shown."));
        self.shown_space = Some(caret.space.clone());
        let packet = Some(PacketSelection { detail: detail.into(), step, bytes });
        self.selection = Selection { field: None, packet, caret: Some(caret), serial: self.selection.serial + 1 };
        (self.packet_wish, self.child) = (None, None);
        self.set_view(View::Packets);
        self.update_address(context, wish.history);
    }

    /// Counts from the packet that is on its way, so that keys may come faster than their answers.
    pub(super) fn move_packet(&mut self, context: &Context<Self>, by: i64, step: Option<usize>) {
        let selected = self.selection.packet.as_ref().map(|selected| selected.detail.packet.number);
        let current = match self.packet_wish {
            Some(PacketWish { target: PacketTarget::Number(number), .. }) if step.is_none() => Some(number),
            _ => selected,
        };
        let last = self.summary.stream.as_ref().map_or(0, |stream| stream.packets - 1);
        let number = current.unwrap_or(0).saturating_add_signed(by).min(last);
        if Some(number) != current {
            self.seek_packet(
                context,
                PacketWish { target: PacketTarget::Number(number), step, history: History::Replace },
            );
        }
    }

    /// Goes on into the packet before or after.
    pub(super) fn move_step(&mut self, context: &Context<Self>, by: isize) {
        let Some(PacketSelection { detail, step, .. }) = &self.selection.packet else { return };
        match step.unwrap_or(0).checked_add_signed(by) {
            Some(step) if step < detail.steps.len() => self.show_step(context, step),
            Some(_) => self.move_packet(context, 1, Some(0)),
            None => self.move_packet(context, -1, Some(usize::MAX)),
        }
    }

    pub(super) fn show_step(&mut self, context: &Context<Self>, step: usize) {
        self.selection.packet.iter_mut().for_each(|selected| selected.step = Some(step));
        self.update_address(context, History::Replace);
    }
}
