//! The main list's items as tiles, with those of one kind together.

use packlens_base::Count;
use packlens_protocol::sizes::{Amount, ItemKind, SizedItem};
use packlens_protocol::{Target, path};
use yew::prelude::*;

use super::layout::{Area, divide};
use super::{Measure, hue};
use crate::state::ViewAction;

/// The treemap's area. Its aspect ratio matches the style sheet's.
const WHOLE: Area = [0.0, 0.0, 2.0, 1.0];
/// An item with a smaller share joins the rest of its kind, as it could not be clicked.
const MIN_SHARE: f64 = 0.0008;

pub struct Treemap<'a> {
    /// What an item is called.
    pub noun: &'a str,
    /// Each with its number among all kinds, the largest first.
    pub kinds: Vec<(usize, &'a ItemKind)>,
    pub measure: Measure,
    pub selected: Option<&'a str>,
    pub act: &'a Callback<ViewAction>,
    /// Called with the name of a kind when the tile for its small items is clicked.
    pub on_rest: &'a Callback<String>,
}

impl Treemap<'_> {
    pub fn view(&self) -> Html {
        let weights: Vec<_> = self
            .kinds
            .iter()
            .map(|(_, kind)| self.measure.of(kind.amount).max(f64::EPSILON))
            .collect();
        let least = MIN_SHARE * weights.iter().sum::<f64>();
        let kinds = self.kinds.iter().zip(divide(&weights, WHOLE));
        html! {
            <div
                class="treemap"
                role="group"
                aria-label={format!("Treemap of {}s", self.noun)}
                onpointerleave={self.act.reform(|_| ViewAction::Hover(None))}
            >
                { for kinds.flat_map(|(&(number, kind), area)| self.tiles(number, kind, area, least)) }
            </div>
        }
    }

    fn tiles(&self, number: usize, kind: &ItemKind, area: Area, least: f64) -> Vec<Html> {
        let weight = |item: &SizedItem| self.measure.of(item.amount);
        let mut items: Vec<_> = kind
            .largest
            .iter()
            .filter(|item| weight(item) >= least)
            .collect();
        items.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let shown: Amount = items.iter().map(|item| item.amount).sum();
        let Amount { count, size, cost } = kind.amount;
        let rest = Amount {
            count: count - shown.count,
            size: size - shown.size,
            cost: (cost - shown.cost).max(0.0),
        };

        let tiles: Vec<_> = items
            .into_iter()
            .map(|item| (Some(item), item.amount))
            .chain((rest.count > 0).then_some((None, rest)))
            .collect();
        let weights: Vec<_> = tiles
            .iter()
            .map(|&(_, amount)| self.measure.of(amount).max(f64::EPSILON))
            .collect();
        let small = format!("small {}", self.noun);
        let tile = |((item, amount), [x, y, width, height]): (
            (Option<&SizedItem>, Amount),
            Area,
        )| {
            let across = 100.0 / WHOLE[2];
            let down = 100.0 / WHOLE[3];
            let style = format!(
                "left: {:.2}%; top: {:.2}%; width: {:.2}%; height: {:.2}%",
                x * across,
                y * down,
                width * across,
                height * down
            );
            let label = item.map_or_else(
                || Count(amount.count, &small).to_string(),
                |item| item.label.clone(),
            );
            let target = item.map(|item| Target::Path(item.path.clone()));
            let name = kind.name.clone();
            let onclick = match target.clone() {
                Some(target) => self
                    .act
                    .reform(move |_| ViewAction::Inspect(target.clone())),
                None => self.on_rest.reform(move |_| name.clone()),
            };
            let size = Count(self.measure.of(amount).round(), "byte").to_string();
            html! {
                <button
                    class={classes!("tile", format!("tint-{}", hue(number).0), item.is_none().then_some("rest"))}
                    title={format!("{} · {label} · {size}", kind.name)}
                    aria-pressed={item.map(|item| self.selected.is_some_and(|selected| path::is_within(selected, &item.path)).to_string())}
                    onpointerenter={self.act.reform(move |_| ViewAction::Hover(target.clone()))}
                    {style}
                    {onclick}
                >
                    <span>
                        <strong>{ &kind.name }</strong>
                        <span>{ size }</span>
                        <span>{ label }</span>
                    </span>
                </button>
            }
        };
        tiles
            .iter()
            .copied()
            .zip(divide(&weights, area))
            .map(tile)
            .collect()
    }
}
