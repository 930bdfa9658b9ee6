//! From clicks and keys to a selection.

use std::ops::Range;

use packlens_base::printable;
use packlens_protocol::contents::{Embedded, Location};
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::{Detail, Located, Request, Target};
use yew::Context;

use super::packets::PacketWish;
use super::{Caret, History, Message, Selection, View, Workspace};
use crate::browser::address;

/// A field to select, and what to do on finding it.
#[derive(Clone)]
pub struct Wish {
    target: Target,
    history: History,
    caret: CaretWish,
    /// The link that is being followed, of which an embedded file gets the rest.
    link: Option<Box<Permalink>>,
}

#[derive(Clone)]
enum CaretWish {
    /// On the field's first byte.
    Start,
    /// Over these bytes of the field's space.
    Over(Range<u64>),
    /// It has been placed already.
    Placed,
    /// The field is selected already, and may only have grown. Nothing moves.
    Refresh,
}

impl Wish {
    pub fn field(target: Target, history: History) -> Self {
        Self { target, history, caret: CaretWish::Start, link: None }
    }

    pub fn following(self, link: Permalink) -> Self {
        Self { link: Some(link.into()), ..self }
    }

    pub fn place(path: String, offset: u64) -> Self {
        Self::location(Location { path, bytes: offset..offset + 1 }, History::Push)
    }

    pub fn location(Location { path, bytes }: Location, history: History) -> Self {
        let caret = if bytes.is_empty() { CaretWish::Start } else { CaretWish::Over(bytes) };
        Self { caret, ..Self::field(Target::Path(path), history) }
    }
}

impl Workspace {
    pub(super) fn seek(&mut self, context: &Context<Self>, wish: Wish) {
        let is_refresh = matches!(wish.caret, CaretWish::Refresh);
        (self.wish, self.packet_wish) = (None, None);
        let request = Request::Locate { target: wish.target.clone(), reveal: !is_refresh };
        // Of a burst of caret moves only the last matters, but moves in the tree build on each other.
        let topic = match wish.caret {
            CaretWish::Refresh => Some("refresh"),
            CaretWish::Placed if wish.history != History::Push => Some("caret"),
            _ => None,
        };
        let link = context.link().clone();
        let on_answer = move |located| link.send_message(Message::Located(wish, located));
        match topic {
            Some(topic) => self.remote.worker.ask_latest(topic, request, on_answer),
            None => self.remote.worker.ask(request, on_answer),
        }
    }

    pub(super) fn seek_in_tree(&mut self, context: &Context<Self>, wish: Wish) {
        self.set_view(View::Fields);
        self.seek(context, wish);
    }

    pub(super) fn seek_field_at(&mut self, context: &Context<Self>, caret: &Caret, history: History) {
        self.seek(context, Wish { caret: CaretWish::Placed, ..Wish::field(caret.target(), history) });
    }

    pub(super) fn move_caret(&mut self, context: &Context<Self>, caret: Caret, history: History) {
        if self.view == View::Packets && caret.range().is_none() {
            let target = PacketTarget::Byte { space: caret.space.clone(), offset: caret.offset };
            self.seek_packet(context, PacketWish { target, step: None, history });
        } else {
            self.seek_field_at(context, &caret, history);
        }
        self.shown_space = Some(caret.space.clone());
        self.selection.caret = Some(caret);
    }

    pub(super) fn hover(&self, context: &Context<Self>, target: Option<Target>) {
        // Even "nothing" goes through the worker, so that an older answer cannot arrive after it.
        let request = Request::Locate { target: target.unwrap_or(Target::Path(String::new())), reveal: false };
        let link = context.link().clone();
        self.remote.worker.ask_latest("hover", request, move |located| link.send_message(Message::Hovered(located)));
    }

    /// Asks again, now that more has been read.
    pub(super) fn refresh_selection(&mut self, context: &Context<Self>) {
        if let Some(wish) = self.packet_wish.take() {
            return self.seek_packet(context, wish);
        }
        let selected = self.selection.field.as_ref().map(|field| Target::Path(field.node.path.clone()));
        let refresh = selected.map(|target| Wish { caret: CaretWish::Refresh, ..Wish::field(target, History::Keep) });
        if let Some(wish) = self.wish.take().or(refresh) {
            self.seek(context, wish);
        }
    }

    pub(super) fn located(&mut self, context: &Context<Self>, wish: Wish, located: Located) {
        match (located, &wish.caret) {
            (Located::Found(detail), CaretWish::Refresh) => {
                if self.selection.field.as_ref().is_some_and(|field| field.node.path == detail.node.path) {
                    self.selection.field = Some(detail.into());
                }
            }
            (_, CaretWish::Refresh) => {}
            (Located::Found(detail), _) => self.select(context, *detail, &wish),
            (Located::Inside { file, rest }, _) => self.go_inside(context, file, rest, wish),
            // The last step may have ended while this answer was on its way.
            (Located::Pending, _) if self.summary.inventory.is_some() => self.seek(context, wish),
            (Located::Pending, _) => self.wish = Some(wish),
            (Located::Missing { nearest }, _) => {
                let (Target::Path(path) | Target::File(path)) = &wish.target else { return };
                self.child = None;
                let instead = nearest.as_ref().map(|nearest| format!(" The nearest is {nearest}.")).unwrap_or_default();
                self.problem = Some(format!("This file has no field {}.{instead}", printable(path)));
                match nearest {
                    Some(nearest) => self.seek(context, Wish::field(Target::Path(nearest), History::Keep)),
                    None => self.selection.packet = None,
                }
            }
        }
    }

    fn go_inside(&mut self, context: &Context<Self>, file: Embedded, rest: String, wish: Wish) {
        let Some(sha256) = self.outermost_hash(context) else { return };
        let bytes = if let CaretWish::Over(bytes) = wish.caret { Some(bytes) } else { None };
        let (link, rest) = (
            wish.link.map_or_else(|| Permalink::new(sha256, None, bytes), |link| *link),
            Some(rest).filter(|rest| !rest.is_empty()),
        );
        let link = match wish.target {
            Target::File(_) => Permalink { inside: rest, ..link },
            _ => Permalink { path: rest, ..link },
        };
        if wish.history != History::Keep {
            address::push(Some(&link.clone().within(&format!("{}{}", self.remote.prefix, file.path))));
        }
        self.enter(context, file, link);
    }

    pub(super) fn select_nothing(&mut self) {
        self.selection = Selection { serial: self.selection.serial, ..Selection::default() };
        (self.wish, self.packet_wish, self.child) = (None, None, None);
    }

    fn select(&mut self, context: &Context<Self>, field: Detail, wish: &Wish) {
        let (space, size) = (&field.space.name, field.space.size);
        let within =
            |offset: u64| if self.summary.progress.is_some() { offset } else { offset.min(size.saturating_sub(1)) };
        let caret = match &wish.caret {
            CaretWish::Start => Some(Caret::at(space, within(field.bytes.start))),
            CaretWish::Over(bytes) => {
                Some(Caret { anchor: within(bytes.end - 1), ..Caret::at(space, within(bytes.start)) })
            }
            CaretWish::Placed | CaretWish::Refresh => self.selection.caret.take(),
        };
        self.shown_space = Some(space.clone());
        self.selection =
            Selection { field: Some(field.into()), packet: None, caret, serial: self.selection.serial + 1 };
        (self.folds, self.wish, self.child) = (self.folds + 1, None, None);
        if wish.history != History::Keep {
            self.problem = None;
        }
        self.update_address(context, wish.history);
    }
}
