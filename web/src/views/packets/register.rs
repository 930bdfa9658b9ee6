//! A decruncher's shift register at one bit.

use packlens_protocol::packets::Step;
use yew::prelude::*;

pub fn explain(step: &Step, (before, after): (u32, u32), loaded: Option<u32>, place: u8) -> Html {
    html! {
        <>
            <dl class="register">
                <dt>{ "before" }</dt>
                <dd>{ digits(before, true, loaded.is_none()) }</dd>
                if let Some(long) = loaded {
                    <dt>{ "loaded" }</dt>
                    <dd>{ digits(long, false, true) }</dd>
                }
                <dt>
                    { "after" }
                </dt>
                <dd>{ digits(after, true, false) }</dd>
            </dl>
            <p class="answer">
                { format!("A {} falls out. In the file it is bit {place}, from the top, of the byte at 0x{:X}. ", u8::from(step.bit), step.offset.unwrap_or(0)) }
                <strong>{ &step.answer }</strong>
            </p>
            if loaded.is_some() {
                <p class="incoming">
                    { "Only the sentinel was left, so the long below the last one was loaded. A new sentinel comes in at the top." }
                </p>
            }
            <p
                class="aside"
            >
                { "The register shifts right, and its lowest bit is the one that is read. Its highest set bit is " }
                <b class="sentinel">{ "the sentinel" }</b>
                { ", which marks where the data ends, so the 68000 needs no counter." }
            </p>
        </>
    }
}

fn digits(value: u32, has_sentinel: bool, marks_lowest_bit: bool) -> Html {
    let digits = format!("{value:032b}");
    let (unused, rest) = digits.split_at(if has_sentinel {
        value.leading_zeros() as usize
    } else {
        0
    });
    let (sentinel, rest) = rest.split_at(rest.len().min(has_sentinel.into()));
    let (data, falling) = rest.split_at(rest.len().saturating_sub(marks_lowest_bit.into()));
    html! {
        <>
            <span class="aside">{ unused }</span>
            <b class="sentinel">{ sentinel }</b>
            { data }
            <mark>{ falling }</mark>
        </>
    }
}
