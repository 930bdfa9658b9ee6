//! Stepping through a packet's bits.

use packlens_protocol::packets::{Machine, Step};
use yew::prelude::*;

use super::{huffman, register, split};
use crate::state::{PacketSelection, ViewAction};

pub fn controls(selected: &PacketSelection, packets: u64, act: &Callback<ViewAction>) -> Html {
    let number = selected.detail.packet.number;
    let step = selected.step.unwrap_or(0);
    let is_first = number == 0;
    let is_last = number + 1 == packets;
    let buttons: [(_, _, _, fn() -> ViewAction); 4] = [
        ("« Packet", "Previous packet", is_first, || {
            ViewAction::MovePacket(-1)
        }),
        ("‹ Bit", "Previous bit", is_first && step == 0, || {
            ViewAction::MoveStep(-1)
        }),
        (
            "Bit ›",
            "Next bit",
            is_last && step + 1 >= selected.detail.steps.len(),
            || ViewAction::MoveStep(1),
        ),
        ("Packet »", "Next packet", is_last, || {
            ViewAction::MovePacket(1)
        }),
    ];
    html! {
        <div class="step-controls">
            for (text, label, disabled, action) in buttons {
                <button
                    aria-label={label}
                    title={label}
                    {disabled}
                    onclick={act.reform(move |_| action())}
                >
                    { text }
                </button>
            }
        </div>
    }
}

/// Every bit under the name of its part, and what the decoder does at the current one.
pub fn steps(selected: &PacketSelection, act: &Callback<ViewAction>) -> Html {
    let steps = &selected.detail.steps;
    let current = selected.step.unwrap_or(0);
    let numbered: Vec<_> = steps.iter().enumerate().collect();
    let digit = |&(number, step): &(usize, &Step)| {
        html! {
            <button
                aria-pressed={(number == current).to_string()}
                onclick={act.reform(move |_| ViewAction::ShowStep(number))}
            >
                { u8::from(step.bit) }
            </button>
        }
    };
    html! {
        <section class="stepper" aria-label="Steps">
            <div class="parts">
                for part in numbered.chunk_by(|(_, a), (_, b)| a.part == b.part) {
                    <div role="group" aria-label={part[0].1.part.clone()}>
                        <div>{ for part.iter().map(digit) }</div>
                        { &part[0].1.part }
                    </div>
                }
            </div>
            if let Some(step) = selected.step() {
                <div class="step" aria-live="polite">
                    <h3>{ &step.question }</h3>
                    { machine(step) }
                </div>
            }
        </section>
    }
}

fn machine(step: &Step) -> Html {
    match &step.machine {
        Machine::Range(split) => split::explain(step, split),
        &Machine::Register {
            register,
            loaded,
            place,
        } => register::explain(step, register, loaded, place),
        Machine::PrefixCode {
            read,
            candidates,
            fitting,
            total,
            place,
        } => html! {
            <>
                { huffman::answer(step, *place) }
                { huffman::candidates(read, candidates, *fitting, *total) }
            </>
        },
        Machine::Sum { base, bits, place } => html! {
            <>
                { huffman::answer(step, *place) }
                { huffman::sum(*base, bits) }
            </>
        },
    }
}
