//! The file's size, broken down by the items of its main list and by packet.

mod layout;
mod packet_stats;
mod treemap;

use packlens_base::{Count, percent};
use packlens_protocol::sizes::Amount;
use packlens_protocol::{Tint, request};
use yew::prelude::*;

use self::treemap::Treemap;
use super::chip;
use crate::remote::{use_remote, use_reply};
use crate::state::ViewAction;
use crate::widgets::tabs;

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Decompressed,
    Compressed,
}

impl Measure {
    /// In bytes.
    fn of(self, amount: Amount) -> f64 {
        if self == Self::Compressed {
            amount.cost / 8.0
        } else {
            amount.size as f64
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct SizesViewProps {
    /// What an item is called, such as `tag`.
    pub noun: AttrValue,
    pub selected: Option<String>,
}

#[component]
pub fn SizesView(SizesViewProps { noun, selected }: &SizesViewProps) -> Html {
    let remote = use_remote();
    let sizes = use_reply(request::Sizes, 0).unwrap_or_default();
    let measure = use_state_eq(|| Measure::Decompressed);
    let zoomed = use_state_eq(|| None::<String>);
    let zoom = use_callback(zoomed.setter(), |kind, zoomed| zoomed.set(kind));
    let choose_measure = use_callback(measure.setter(), |measure, setter| setter.set(measure));

    // A kind keeps its colour under either measure.
    let mut kinds: Vec<_> = sizes.items.iter().collect();
    kinds.sort_by_key(|kind| std::cmp::Reverse(kind.amount.size));
    let mut kinds: Vec<_> = kinds.into_iter().enumerate().collect();
    kinds.sort_by(|(_, a), (_, b)| measure.of(b.amount).total_cmp(&measure.of(a.amount)));
    let rows = kinds.iter().map(|&(number, kind)| {
        let name = kind.name.clone();
        let name = html! {
            <button class="link" onclick={zoom.reform(move |_| Some(name.clone()))}>
                { &kind.name }
            </button>
        };
        Share {
            name,
            tint: hue(number),
            amount: kind.amount,
        }
    });
    let table = shares(
        &format!("Sizes of {noun}s by kind"),
        rows.collect(),
        sizes.packet_stats.is_some(),
    );

    let on_rest = match *zoomed {
        None => zoom.reform(Some),
        Some(_) => remote.act.reform(|kind| ViewAction::SetFilter(Some(kind))),
    };
    kinds.retain(|(_, kind)| zoomed.as_ref().is_none_or(|name| kind.name == *name));
    let measures = [
        (Measure::Decompressed, "Decompressed"),
        (Measure::Compressed, "Compressed"),
    ];
    html! {
        <div class="report sizes">
            if !kinds.is_empty() {
                <header>
                    if let Some(name) = &*zoomed {
                        <h2>
                            <button class="link" onclick={zoom.reform(|_| None)}>
                                { format!("All {noun}s") }
                            </button>
                            { format!(" › {name}") }
                        </h2>
                    } else {
                        <h2>{ format!("All {noun}s") }</h2>
                    }
                    if sizes.packet_stats.is_some() {
                        { tabs("segments", "Which size the tiles show", measures, &*measure, &choose_measure) }
                    } else {
                        <span class="aside">{ "by decompressed size" }</span>
                    }
                </header>
                { Treemap { noun, kinds, measure: *measure, selected: selected.as_deref(), act: &remote.act, on_rest: &on_rest }.view() }
                { table }
            }
            { for sizes.packet_stats.iter().map(packet_stats::view) }
        </div>
    }
}

/// Neighbours in the order of size get hues that lie far apart.
fn hue(number: usize) -> Tint {
    Tint(((5 + 3 * number) % usize::from(Tint::HUES)) as u8)
}

fn share(percent: f64) -> String {
    if percent > 0.0 && percent < 0.5 {
        "<1%".to_owned()
    } else {
        format!("{percent:.0}%")
    }
}

struct Share {
    name: Html,
    tint: Tint,
    amount: Amount,
}

fn shares(label: &str, rows: Vec<Share>, has_costs: bool) -> Html {
    let total: Amount = rows.iter().map(|row| row.amount).sum();
    let measures = [
        (Measure::Decompressed, "Bytes"),
        (Measure::Compressed, "Compressed"),
    ];
    let measures = &measures[..1 + usize::from(has_costs)];
    html! {
        <table class="shares" aria-label={label.to_owned()}>
            <thead>
                <tr>
                    <th>{ "Kind" }</th>
                    <th>{ "Count" }</th>
                    for (_, heading) in measures {
                        <th>{ *heading }</th>
                    }
                </tr>
            </thead>
            <tbody>
                for Share { name, tint, amount } in rows {
                    <tr>
                        <th scope="row">{ chip(tint) }{ name }</th>
                        <td>{ Count(amount.count, "").to_string() }</td>
                        for (measure, _) in measures {
                            <td>
                                { Count(measure.of(amount).round(), "").to_string() }
                                <span class="aside">
                                    { share(percent(measure.of(amount), measure.of(total))) }
                                </span>
                            </td>
                        }
                    </tr>
                }
            </tbody>
        </table>
    }
}
