//! The panes, and the handles between them. The style sheet arranges them for the view and the screen.

use gloo_timers::callback::Timeout;
use packlens_base::Count;
use yew::prelude::*;

use crate::browser::focus;
use crate::state::{Panel, View, ViewAction};
use crate::widgets::{Side, Splitter, reveal, tabs};

#[derive(PartialEq, Properties)]
pub struct PanesProps {
    pub view: View,
    pub title: &'static str,
    pub panel: Option<Panel>,
    /// How many findings there are.
    pub count: u64,
    /// Changes with the selection.
    pub serial: u32,
    pub act: Callback<ViewAction>,
    pub chosen: Html,
    pub overview: Option<Html>,
    pub bytes: Html,
    pub inspector: Html,
    pub findings: Html,
}

#[component]
pub fn Panes(props: &PanesProps) -> Html {
    let inspector = use_node_ref();
    use_effect_with((props.serial, inspector.clone()), {
        // Stepping from packet to packet keeps the steps in view.
        let has_steps = props.view == View::Packets;
        move |(_, inspector)| {
            if let Some(inspector) = inspector.cast::<web_sys::Element>().filter(|inspector| {
                !(has_steps && inspector.matches(":focus-within, :hover") == Ok(true))
            }) {
                inspector.set_scroll_top(0);
            }
        }
    });
    use_effect_with(props.view, |_| reveal(".view-bar [aria-pressed=true]"));
    let is_panel_large = use_state_eq(|| false);

    let (layout, resized) = match props.view {
        View::Overview => ("with-overview", "view"),
        View::Fields | View::Packets | View::Scripts => ("in-columns", "view"),
        _ => ("with-wide-view", "list"),
    };
    let class = classes!(
        "panes",
        layout,
        (props.count > 0).then_some("has-findings"),
        is_panel_large.then_some("has-large-panel"),
    );
    html! {
        <main {class} data-panel={props.panel.map_or("none", name)}>
            <section class="pane pane-view" aria-label={props.title} tabindex="-1">{ props.chosen.clone() }</section>
            <Splitter pane={resized} side={Side::Before} />
            <>
                if let Some(overview) = &props.overview {
                    <section class="pane pane-overview" aria-label="Overview" tabindex="0">{ overview.clone() }</section>
                    <Splitter pane="overview" side={Side::Before} />
                }
            </>
            { panel_bar(props, &is_panel_large) }
            <section class="pane pane-bytes" aria-label="Bytes" tabindex="-1">{ props.bytes.clone() }</section>
            <Splitter pane="inspector" side={Side::After} />
            <section class="pane pane-inspector" aria-label="Inspector" tabindex="0" ref={inspector}>
                { props.inspector.clone() }
            </section>
            <Splitter pane="findings" side={Side::After} />
            <section class="pane pane-findings" aria-label="Findings" tabindex="-1">{ props.findings.clone() }</section>
        </main>
    }
}

fn name(panel: Panel) -> &'static str {
    match panel {
        Panel::Inspector => "inspector",
        Panel::Bytes => "bytes",
        Panel::Findings => "findings",
    }
}

/// Shows a pane, and gives it the focus.
pub fn focus_panel(act: &Callback<ViewAction>, panel: Panel) {
    act.emit(ViewAction::ShowPanel(Some(panel)));
    // On a phone it has to be drawn first.
    Timeout::new(0, move || focus::on(&format!(".pane-{}", name(panel)))).forget();
}

/// Only a phone shows this. Pressing the current tab again puts its pane away.
fn panel_bar(props: &PanesProps, is_large: &UseStateHandle<bool>) -> Html {
    let bytes = if props.view == View::Scripts {
        "Listing"
    } else {
        "Bytes"
    };
    let panels = [
        (Some(Panel::Inspector), "Details".to_owned()),
        (Some(Panel::Bytes), bytes.to_owned()),
        (
            Some(Panel::Findings),
            Count(props.count, "finding").to_string(),
        ),
    ];
    let shown = props.panel;
    let on_choose = props.act.reform(move |panel: Option<Panel>| {
        ViewAction::ShowPanel(panel.filter(|_| panel != shown))
    });
    let toggle = {
        let is_large = is_large.clone();
        move |_| is_large.set(!*is_large)
    };
    html! {
        <div class="panel-bar">
            { tabs("tabs", "Which pane to show", panels, &shown, &on_choose) }
            if shown.is_some() {
                <button class="quiet enlarge" aria-label="Enlarge this pane" aria-pressed={is_large.to_string()} onclick={toggle} />
            }
        </div>
    }
}
