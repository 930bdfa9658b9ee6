//! The file's size, broken down by the items of its main list and by packet.

mod layout;
mod packet_stats;
mod treemap;

use packlens_base::{Count, percent};
use packlens_protocol::sizes::{Amount, SizedItem};
use packlens_protocol::{Target, Tint, request};
use yew::prelude::*;

use self::treemap::Treemap;
use super::chip;
use crate::remote::{use_progress, use_remote, use_reply};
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
    // The title and the path of each item that has been entered.
    let entered = use_state_eq(Vec::<(String, String)>::new);
    let path = entered.last().map(|(_, path)| path.clone());
    let parts = use_progress(
        path.clone().map(|path| request::PartSizes { path }),
        Option::is_none,
    );
    let items = match &path {
        None => Some(&sizes.items),
        Some(_) => parts.as_deref().and_then(Option::as_ref),
    };
    let all_items = format!("All {noun}s");
    let noun = if path.is_some() {
        "part"
    } else {
        noun.as_str()
    };
    let measure = use_state_eq(|| Measure::Decompressed);
    let zoomed = use_state_eq(|| None::<String>);
    let zoom = use_callback(zoomed.setter(), |kind, zoomed| zoomed.set(kind));
    let choose_measure = use_callback(measure.setter(), |measure, setter| setter.set(measure));

    // A kind keeps its colour under either measure.
    let mut kinds: Vec<_> = items.into_iter().flatten().collect();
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

    let on_rest = match (&*zoomed, path) {
        (None, _) => zoom.reform(Some),
        (Some(_), None) => remote.act.reform(|kind| ViewAction::SetFilter(Some(kind))),
        (Some(_), Some(path)) => remote
            .act
            .reform(move |_| ViewAction::Inspect(Target::Path(path.clone()))),
    };
    let go_to = {
        let entered = entered.setter();
        let zoom = zoom.clone();
        Callback::from(move |items| {
            entered.set(items);
            zoom.emit(None);
        })
    };
    let titles = [all_items]
        .into_iter()
        .chain(entered.iter().map(|(title, _)| title.clone()));
    let titles: Vec<_> = titles.chain((*zoomed).clone()).collect();
    let crumb = |(depth, title): (usize, &String)| {
        if depth + 1 == titles.len() {
            return html! { { title } };
        }
        let outer = entered[..depth].to_vec();
        html! {
            <>
                <button class="link" onclick={go_to.reform(move |_| outer.clone())}>{ title }</button>
                { " › " }
            </>
        }
    };
    let enter = kinds.iter().find_map(|(_, kind)| {
        let is_selected =
            |item: &&SizedItem| item.has_parts && Some(&item.path) == selected.as_ref();
        let path = kind.largest.iter().find(is_selected)?.path.clone();
        let inner = [entered.to_vec(), vec![(kind.name.clone(), path)]].concat();
        Some(html! {
            <button class="link" onclick={go_to.reform(move |_| inner.clone())}>
                { format!("Show the parts of this {}", kind.name) }
            </button>
        })
    });
    kinds.retain(|(_, kind)| zoomed.as_ref().is_none_or(|name| kind.name == *name));
    let measures = [
        (Measure::Decompressed, "Decompressed"),
        (Measure::Compressed, "Compressed"),
    ];
    html! {
        <div class="report sizes">
            if !kinds.is_empty() || !entered.is_empty() {
                <header>
                    <h2>{ for titles.iter().enumerate().map(crumb) }</h2>
                    if sizes.packet_stats.is_some() {
                        { tabs("segments", "Which size the tiles show", measures, &*measure, &choose_measure) }
                    } else {
                        <span class="aside">{ "by decompressed size" }</span>
                    }
                </header>
                { Treemap { noun, kinds, measure: *measure, selected: selected.as_deref(), act: &remote.act, on_rest: &on_rest }.view() }
                <p class="aside">
                    if items.is_none() {
                        { "Adding up sizes…" }
                    } else if let Some(enter) = enter {
                        { enter }
                    } else {
                        { "Select a tile to inspect it, or to show its parts." }
                    }
                </p>
                { table }
            }
            { for sizes.packet_stats.iter().map(packet_stats::view) }
        </div>
    }
}

/// Neighbours in the order of size get hues that lie far apart.
pub(super) fn hue(number: usize) -> Tint {
    Tint(((5 + 3 * number) % usize::from(Tint::HUES)) as u8)
}

pub(super) fn share(percent: f64) -> String {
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
