//! The controls that play a timeline, and go to its frames and labels.

use gloo_timers::callback::Interval;
use packlens_base::Count;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::widgets::controls;

/// A player takes a rate of 0 as its fastest.
const MAX_RATE: f64 = 60.0;

#[derive(PartialEq, Properties)]
pub struct TimelineProps {
    /// The current frame, from 1.
    pub number: u32,
    pub count: u32,
    pub rate: f64,
    pub labels: Vec<(u32, String)>,
    /// Whether the current frame is on the screen. Playing waits for that.
    pub is_drawn: bool,
    pub is_playing: bool,
    pub on_play: Callback<()>,
    /// Gets each frame that is played or dragged past.
    pub on_pass: Callback<u32>,
    /// Gets the frame to stop at.
    pub on_choose: Callback<u32>,
}

#[component]
pub fn Timeline(props: &TimelineProps) -> Html {
    let &TimelineProps {
        number,
        count,
        is_playing,
        ref labels,
        ref on_choose,
        ..
    } = props;
    use_playing(props);
    let value = |event: &Event| {
        event
            .target_unchecked_into::<HtmlInputElement>()
            .value_as_number() as u32
    };
    let toggle = if is_playing {
        on_choose.reform(move |_| number)
    } else {
        props.on_play.reform(drop)
    };
    // The label in force is the last one up to here.
    let current = labels
        .iter()
        .rfind(|(frame, _)| *frame <= number)
        .map(|(frame, _)| *frame);
    let unlabelled = current.is_none().then(|| (1, String::new()));
    let named = labels
        .iter()
        .map(|(frame, name)| (*frame, format!("{name} ({frame})")));
    html! {
        <div class="list-tools timeline" role="group" aria-label="Timeline">
            <button class="play" disabled={count == 1} onclick={toggle}>{ if is_playing { "Pause" } else { "Play" } }</button>
            <input
                type="range"
                aria-label="Frame"
                min="1"
                max={count.to_string()}
                value={number.to_string()}
                list="frame-labels"
                disabled={count == 1}
                oninput={props.on_pass.reform(move |event: InputEvent| value(&event))}
                onchange={on_choose.reform(move |event| value(&event))}
            />
            <datalist id="frame-labels">
                for (frame, _) in labels {
                    <option value={frame.to_string()} />
                }
            </datalist>
            { controls::number("Frame", number, count, on_choose) }
            <span class="aside">{ format!("of {}", Count(count, "")) }</span>
            if !labels.is_empty() {
                { controls::choice("Label", unlabelled.into_iter().chain(named).collect(), &current.unwrap_or(1), on_choose) }
            }
        </div>
    }
}

/// Passes to the next frame at the movie's rate. As a player does, it slows down rather than skips.
#[hook]
fn use_playing(props: &TimelineProps) {
    let next = use_mut_ref(|| None);
    next.replace(
        props
            .is_drawn
            .then(|| (props.on_pass.clone(), props.number % props.count + 1)),
    );
    let rate = if props.rate > 0.0 {
        props.rate.min(MAX_RATE)
    } else {
        MAX_RATE
    };
    use_effect_with(props.is_playing, move |is_playing| {
        let tick = move || {
            if let Some((on_pass, number)) = next.take() {
                on_pass.emit(number);
            }
        };
        let timer = is_playing.then(|| Interval::new((1000.0 / rate) as u32, tick));
        || drop(timer)
    });
}
