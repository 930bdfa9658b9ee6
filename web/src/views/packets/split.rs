//! One decision of the range decoder, as a picture and as numbers.

use packlens_base::{Count, percent};
use packlens_protocol::packets::{Probability, Split, Step};
use yew::prelude::*;

pub fn explain(step: &Step, split: &Split) -> Html {
    let Split {
        input,
        probability,
        range,
        code,
        bound,
    } = split;
    let probability_text = |value: u16| {
        format!(
            "{} ({:.1}%)",
            Count(value, ""),
            percent(value.into(), 2048.0)
        )
    };
    let (side, relation) = if step.bit {
        ("1", "at or above")
    } else {
        ("0", "below")
    };
    html! {
        <>
            { picture(split, step.bit) }
            <p class="answer">
                { format!("The code is {relation} the bound, so the bit is {side}. ") }
                <strong>{ &step.answer }</strong>
            </p>
            <table class="registers">
                <thead>
                    <tr>
                        <td />
                        <th scope="col">{ "before" }</th>
                        <th scope="col">{ "after" }</th>
                    </tr>
                </thead>
                <tbody>
                    for (name, (before, after)) in [("range", range), ("code", code)] {
                        <tr>
                            <th scope="row">{ name }</th>
                            <td>{ format!("0x{before:08X}") }</td>
                            <td>{ format!("0x{after:08X}") }</td>
                        </tr>
                    }
                    <tr>
                        <th scope="row">{ "bound" }</th>
                        <td colspan="2">
                            { format!("0x{bound:08X}") }
                            <span class="aside">
                                { if probability.is_some() { " = (range >> 11) × p" } else { " = range >> 1" } }
                            </span>
                        </td>
                    </tr>
                    if let Some(Probability { value, .. }) = probability {
                        <tr>
                            <th scope="row">{ "p" }</th>
                            <td>{ probability_text(value.0) }</td>
                            <td>{ probability_text(value.1) }</td>
                        </tr>
                    }
                </tbody>
            </table>
            if let Some(byte) = input {
                <p class="incoming">
                    { match step.offset {
                        Some(offset) => format!("The range had fallen to 0x{:06X}, below 2²⁴. So first both were shifted left by 8 bits, and byte 0x{byte:02X} at 0x{offset:X} came into the code.", range.0 >> 8),
                        None => "The range had fallen below 2²⁴, but the file has no more bytes to bring in.".to_owned(),
                    } }
                </p>
            }
            <p
                class="aside"
            >
                if let Some(Probability { name, why, value }) = probability {
                    { "p is " }
                    <code>{ name }</code>
                    { format!(", the probability of a 0 in 2,048ths. {why} ") }
                    { if value.0 == value.1 { "It cannot move any further towards this bit." } else { "It now moves a 32nd of the way towards this bit." } }
                } else {
                    { "The middle bits of a far distance are as good as random, so they have no probability: the range is halved." }
                }
            </p>
        </>
    }
}

/// The range, split at the bound, and below it the side that is kept, stretched to be the next
/// range.
fn picture(split: &Split, bit: bool) -> Html {
    let across = |value: u32, range: u32| percent(value.into(), range.into()).min(100.0);
    let bound = across(split.bound, split.range.0);
    let code = across(split.code.0, split.range.0);
    let (from, to) = if bit { (bound, 100.0) } else { (0.0, bound) };
    let kept = percent(split.range.1.into(), split.range.0.into());
    html! {
        <figure
            class="split"
            style={format!("--bound: {bound:.2}%; --from: {from:.2}%; --to: {to:.2}%")}
        >
            <div class="bar">
                <span class={classes!((!bit).then_some("kept"))}>{ "bit 0" }</span>
                <span class={classes!(bit.then_some("kept"))}>{ "bit 1" }</span>
                <i style={format!("--at: {code:.2}%")}>
                    <b>{ "code" }</b>
                </i>
            </div>
            <div class="stretch" />
            <div class="bar next">
                <i style={format!("--at: {:.2}%", across(split.code.1, split.range.1))} />
            </div>
            <figcaption>
                { format!("The bound splits the range. {kept:.1}% is kept, which costs {:.2} bits.", split.cost()) }
            </figcaption>
        </figure>
    }
}
