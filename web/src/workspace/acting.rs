//! What each action does.

use packlens_protocol::Request;
use packlens_protocol::contents::Extracting;
use yew::Context;

use super::navigation::Wish;
use super::packets::PacketWish;
use super::{Action, History, Message, View, Workspace};

impl Workspace {
    /// Returns whether anything looks different yet.
    pub(super) fn act(&mut self, context: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Select(target, history) => self.seek_in_tree(context, Wish::field(target, history)),
            Action::ShowPlace { path, offset } => self.seek_in_tree(context, Wish::place(path, offset)),
            Action::Inspect(target) => self.seek(context, Wish::field(target, History::Push)),
            Action::ShowSpot(location, history) => self.seek(context, Wish::location(location, history)),
            Action::ShowOverview => {
                self.select_nothing();
                self.update_address(context, History::Push);
            }
            Action::ShowScript(script) => self.browse(View::Scripts).script = Some(script),
            Action::ShowStrings(filter) => self.browse(View::Strings).filter = filter,
            Action::ShowAssets(kind) => self.browse(View::Assets).kind = kind,
            Action::Search(query) => self.browse(View::Results).query = Some(query),
            Action::ShowPacket(target, history) => {
                self.seek_packet(context, PacketWish { target, step: None, history });
            }
            Action::MovePacket(by) => self.move_packet(context, by, None),
            Action::ShowStep(step) => self.show_step(context, step),
            Action::MoveStep(by) => self.move_step(context, by),
            Action::ShowView(view) => self.show_view(context, view),
            Action::SetColoring(coloring) => self.coloring = coloring,
            Action::MoveCaret(caret, history) => self.move_caret(context, caret, history),
            Action::Hover(target) => {
                self.hover(context, target);
                return false;
            }
            Action::SetExpanded { path, expanded } => {
                self.remote.worker.ask(Request::SetExpanded { path, expanded }, |()| {});
                self.folds += 1;
            }
            Action::SetFilter(kind) => {
                self.remote.worker.ask(Request::SetFilter(kind), |()| {});
                self.set_view(View::Fields);
                self.folds += 1;
            }
            Action::SetEncoding(label) => self.set_encoding(context, label, History::Replace),
            Action::ShowSpace(space) => self.shown_space = Some(space),
            Action::SetRunning(is_running) => {
                self.is_running = is_running;
                self.step(context);
            }
            Action::ShowPicture => self.picture = self.picture_subject().map(|subject| (subject, true)),
            Action::Copy(copied) => self.copy(context, copied),
            Action::Convert(format) => self.converting = Some(format),
            Action::Save(product) => self.save(context, product),
            Action::SaveAll if self.extracted.is_some() => {}
            Action::SaveAll => self.extract(context, Extracting { is_busy: true, ..Extracting::default() }),
        }
        true
    }

    pub(super) fn set_encoding(&self, context: &Context<Self>, label: String, history: History) {
        let link = context.link().clone();
        self.remote
            .worker
            .ask(Request::SetEncoding(label), move |name| link.send_message(Message::EncodingSet(name, history)));
    }
}
