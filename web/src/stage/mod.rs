//! The stage view: a frame of a movie, its timeline, and the way from a pixel to its tags.

mod drawing;
mod objects;
mod timeline;

use packlens_protocol::Target;
use packlens_protocol::contents::Export;
use packlens_protocol::request::{FindFrame, Pick, Poster};
use packlens_protocol::stage::{Frame, FrameId, Picked};
use yew::prelude::*;

use self::drawing::{Drawing, use_frame};
use self::timeline::Timeline;
use crate::browser::Task;
use crate::remote::use_remote;
use crate::state::{History, ViewAction};
use crate::views::button;
use crate::widgets::zoom;

#[derive(PartialEq, Properties)]
pub struct StageProps {
    /// `None` until a frame has been chosen.
    pub frame: Option<FrameId>,
    /// The offset of the selected field, if that is in the movie.
    pub selected: Option<u64>,
    /// Whether that has been selected since the frame was chosen.
    pub is_selection_new: bool,
    pub zoom: Option<u32>,
}

#[component]
pub fn Stage(props: &StageProps) -> Html {
    use_frame_choice(props);
    html! {
        if let Some(id) = props.frame {
            <ChosenFrame {id} selected={props.selected} zoom={props.zoom} />
        }
    }
}

/// Goes to the poster frame at first, and to a frame that shows each new selection.
#[hook]
fn use_frame_choice(props: &StageProps) {
    let remote = use_remote();
    let wanted = props.selected.filter(|_| props.is_selection_new);
    use_effect_with((props.frame, wanted), move |&(frame, wanted)| {
        let choosing = async move {
            let document = &remote.document;
            let mut chosen = match frame {
                Some(frame) => frame,
                None => document
                    .request(Poster { character: None })
                    .await
                    .ok()?
                    .unwrap_or(FrameId::first_of(None)),
            };
            if let Some(offset) = wanted {
                chosen = document
                    .request(FindFrame {
                        offset,
                        near: chosen,
                    })
                    .await
                    .ok()?
                    .unwrap_or(chosen);
            }
            remote
                .act
                .emit(ViewAction::ShowFrame(chosen, History::Replace));
            Some(())
        };
        let task = (frame.is_none() || wanted.is_some())
            .then(|| Task::spawn(async { _ = choosing.await }));
        || drop(task)
    });
}

#[derive(PartialEq, Properties)]
struct ChosenFrameProps {
    id: FrameId,
    selected: Option<u64>,
    zoom: Option<u32>,
}

#[component]
fn ChosenFrame(&ChosenFrameProps { id, selected, zoom }: &ChosenFrameProps) -> Html {
    let remote = use_remote();
    let act = &remote.act;
    // Frames that are played or dragged past stay out of the page's state, and so out of the
    // browser's history, which limits how often it may be written.
    let passing = use_state_eq(|| None::<(FrameId, u32)>);
    let number = passing
        .filter(|&(from, _)| from == id)
        .map_or(id.number, |(_, number)| number);
    let shown = FrameId { number, ..id };
    let (frame, bitmaps) = use_frame(shown, selected);
    let picked = use_state(|| None::<Picked>);
    let is_playing = use_state_eq(|| false);

    let on_pass = Callback::from({
        let passing = passing.setter();
        move |number| passing.set(Some((id, number)))
    });
    let on_choose = Callback::from({
        let (act, is_playing) = (act.clone(), is_playing.setter());
        move |number| {
            is_playing.set(false);
            passing.set(None);
            act.emit(ViewAction::ShowFrame(
                FrameId { number, ..id },
                History::Replace,
            ));
        }
    });
    let on_pick = Callback::from({
        let (remote, picked, on_choose) = (remote.clone(), picked.setter(), on_choose.clone());
        move |(frame, number): (FrameId, u32)| {
            on_choose.emit(frame.number);
            let (act, picked) = (remote.act.clone(), picked.clone());
            remote
                .document
                .send(Pick { frame, number }, None, move |found| {
                    if let Some(found) = &found {
                        act.emit(ViewAction::Inspect(Target::Item(found.offset)));
                    }
                    picked.set(found);
                });
        }
    });
    let to_movie = ViewAction::ShowFrame(FrameId::first_of(None), History::Push);
    let content = match frame.as_deref() {
        None => Html::default(),
        Some(Err(reason)) => html! {
            <div class="waiting">
                <p>{ format!("Nothing can be drawn: {reason}.") }</p>
                if shown != FrameId::first_of(None) {
                    { button(act, "", "Go to the first frame".into(), to_movie) }
                }
            </div>
        },
        Some(Ok(frame)) => html! {
            <>
                <div class="easel">
                    <div class="list-tools">
                        if id.character.is_some() {
                            { button(act, "link", "← Main timeline".into(), to_movie) }
                        }
                        { tools(frame, zoom, act) }
                    </div>
                    <Drawing number={frame.id.number} svg={frame.svg.clone()} size={frame.size} {zoom} on_pick={on_pick.reform({ let id = frame.id; move |number| (id, number) })} />
                    <Timeline
                        {number}
                        count={frame.count}
                        rate={frame.rate}
                        labels={frame.labels.clone()}
                        is_drawn={frame.id == shown}
                        is_playing={*is_playing}
                        on_play={move |()| is_playing.set(true)}
                        {on_pass}
                        {on_choose}
                    />
                </div>
                { objects::view(frame, picked.as_ref(), selected, act) }
            </>
        },
    };
    html! {
        <div class="picture-view stage">
            <svg class="bitmaps" aria-hidden="true"><defs ref={bitmaps} /></svg>
            { content }
        </div>
    }
}

fn tools(frame: &Frame, zoom: Option<u32>, act: &Callback<ViewAction>) -> Html {
    // A character is saved to be put on something else.
    let export = Export::Frame {
        id: frame.id,
        is_transparent: frame.id.character.is_some(),
    };
    let (width, height) = frame.size;
    html! {
        <>
            <p>{ &frame.title }<span class="aside">{ format!(" · {width} × {height}") }</span></p>
            { zoom::choice(zoom, &act.reform(ViewAction::SetZoom)) }
            { button(act, "", "Save PNG".into(), ViewAction::SaveAsPng(export.clone())) }
            { button(act, "", "Save SVG".into(), ViewAction::Save(export)) }
        </>
    }
}
