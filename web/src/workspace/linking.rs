//! From the selection to the address, and from a link back to a selection.

use packlens_protocol::Target;
use packlens_protocol::contents::Location;
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::permalink::Permalink;
use yew::Context;

use super::navigation::Wish;
use super::packets::PacketWish;
use super::{History, View, Workspace};
use crate::browser::address;
use crate::views::ENCODINGS;

impl Workspace {
    /// The link to the selection, once the hash is known.
    pub(super) fn link(&self, context: &Context<Self>) -> Option<Permalink> {
        let link = self.selection.link(self.outermost_hash(context)?, self.encoding.as_ref());
        Some(context.props().origin.iter().fold(link, |link, origin| link.within(&origin.path)))
    }

    pub(super) fn update_address(&self, context: &Context<Self>, history: History) {
        let Some(link) = self.link(context).filter(|_| !context.props().is_rehearsal) else { return };
        match history {
            History::Keep => return,
            History::Push => address::push(Some(&link)),
            History::Replace => address::replace(&link),
        }
        // A link to another file is no longer in the address, and so no longer awaited.
        if context.props().arrival.is_some() {
            context.props().on_arrival_handled.emit(());
        }
    }

    /// Now that the file's hash is known, the address can name the file, unless it has something to say already.
    pub(super) fn take_address(&mut self, context: &Context<Self>) {
        match (&context.props().arrival, self.foreign_link(context)) {
            (Some(_), None) => self.follow_arrival(context),
            (
                _,
                Some(
                    Permalink { path: Some(_), .. }
                    | Permalink { packet: Some(_), .. }
                    | Permalink { inside: Some(_), .. },
                ),
            ) => {}
            _ => self.update_address(context, History::Push),
        }
    }

    /// The link that the user arrived at, if it has turned out to be for another file.
    pub(super) fn foreign_link<'a>(&self, context: &'a Context<Self>) -> Option<&'a Permalink> {
        let link = context.props().arrival.as_ref()?;
        (!link.is_for(self.outermost_hash(context)?)).then_some(link)
    }

    pub(super) fn follow_arrival(&mut self, context: &Context<Self>) {
        if self.foreign_link(context).is_some() {
            return self.child = None;
        }
        let Some(link) = context.props().arrival.clone().filter(|_| self.summary.sha256.is_some()) else { return };
        let Permalink { path, inside, bytes, packet, step, encoding, .. } = link.clone();
        let history = History::Keep;
        self.problem = None;
        if encoding != self.encoding {
            self.set_encoding(context, encoding.unwrap_or_else(|| ENCODINGS[0].0.to_owned()), history);
        }
        match (inside, packet, path) {
            (Some(file), ..) => self.seek(context, Wish::field(Target::File(file), history).following(link)),
            (_, Some(number), _) => {
                self.seek_packet(context, PacketWish { target: PacketTarget::Number(number), step, history });
            }
            (.., Some(path)) => {
                let wish = Wish::location(Location { path, bytes: bytes.unwrap_or_default() }, history).following(link);
                // Going back through a list's entries stays in the list.
                if self.view == View::Packets { self.seek_in_tree(context, wish) } else { self.seek(context, wish) }
            }
            _ => self.select_nothing(),
        }
        context.props().on_arrival_handled.emit(());
    }
}
