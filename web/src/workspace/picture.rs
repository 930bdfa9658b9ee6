//! Which bytes the bitplane viewer shows.

use yew::prelude::*;

use super::export::stem;
use super::{Action, Caret, History, Message, Workspace};
use crate::picture::{Picture, Subject};

/// A selected field that is shorter than this is taken to be selected for some other reason.
const MIN_FIELD_BYTES: u64 = 256;

impl Workspace {
    /// The selection, or else the space that the user turned to, or else the innermost.
    pub(super) fn picture_subject(&self) -> Option<Subject> {
        let spaces = &self.summary.spaces;
        let shown = spaces.iter().find(|space| Some(&space.name) == self.shown_space.as_ref());
        let selected = self
            .selection
            .field
            .as_ref()
            .zip(self.selection.bytes())
            .map(|(field, (_, bytes))| (&field.space, bytes))
            .filter(|(space, bytes)| {
                let is_meant = self.selection.range().is_some() || bytes.end - bytes.start >= MIN_FIELD_BYTES;
                is_meant && shown.is_none_or(|shown| shown.name == space.name)
            });
        let (space, bytes) = selected.or_else(|| shown.or(spaces.last()).map(|space| (space, 0..space.size)))?;
        Some(Subject { space: space.clone(), bytes })
    }

    pub(super) fn picture(&self, context: &Context<Self>) -> Html {
        let Some((subject, is_open)) = self.picture.clone() else { return html! {} };
        let (props, link, space) = (context.props(), context.link(), subject.space.name.clone());
        let key = format!("{space} {:?}", subject.bytes);
        let on_offset = link.batch_callback(move |offset| {
            vec![Message::ClosePicture, Message::Act(Action::MoveCaret(Caret::at(&space, offset), History::Push))]
        });
        html! {
            <Picture
                {key}
                {subject}
                {is_open}
                worker={self.remote.worker.clone()}
                engine={props.engine.clone()}
                others={props.others.clone()}
                file_name={format!("{}.png", stem(context))}
                {on_offset}
                on_close={link.callback(|()| Message::ClosePicture)}
            />
        }
    }
}
