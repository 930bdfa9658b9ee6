//! The four panes, and the handles that resize them. The style sheet rearranges them in a narrow window.

use web_sys::Element;
use yew::prelude::*;

use super::{capture, is_dragging, sometimes};

/// How small and how large a pane may get, in percent of the whole.
const SHARES: (f64, f64) = (10.0, 65.0);
const KEY_STEP: f64 = 2.0;

#[derive(PartialEq, Properties)]
pub struct PanesProps {
    pub tree: Html,
    pub hex: Html,
    pub inspector: Html,
    pub findings: Html,
    pub has_findings: bool,
}

#[component]
pub fn Panes(props: &PanesProps) -> Html {
    let area = use_node_ref();
    let (tree, inspector, findings) = (use_state_eq(|| None), use_state_eq(|| None), use_state_eq(|| None));
    let sizes = [("tree", *tree), ("inspector", *inspector), ("findings", *findings)];
    let style: String =
        sizes.iter().filter_map(|(name, share)| Some(format!("--{name}: {:.2}%;", (*share)?))).collect();
    html! {
        <main class={classes!("panes", props.has_findings.then_some("has-findings"))} ref={&area} {style}>
            <section class="pane pane-tree" aria-label="Fields">{ props.tree.clone() }</section>
            <Splitter name="tree" edge={Edge::Left} area={&area} share={tree} />
            <section class="pane pane-hex" aria-label="Bytes">{ props.hex.clone() }</section>
            <Splitter name="inspector" edge={Edge::Right} area={&area} share={inspector} />
            <section class="pane pane-inspector" aria-label="Inspector" tabindex="0">{ props.inspector.clone() }</section>
            <Splitter name="findings" edge={Edge::Bottom} area={&area} share={findings} />
            <section class="pane pane-findings" aria-label="Findings">{ props.findings.clone() }</section>
        </main>
    }
}

/// The edge of the area that a pane's size is measured from.
#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Left,
    Right,
    Bottom,
}

#[derive(PartialEq, Properties)]
struct SplitterProps {
    name: &'static str,
    edge: Edge,
    area: NodeRef,
    /// `None` leaves the size to the style sheet.
    share: UseStateHandle<Option<f64>>,
}

#[component]
fn Splitter(props: &SplitterProps) -> Html {
    let (edge, area, share) = (props.edge, props.area.clone(), props.share.clone());
    let move_to = Callback::from(move |(x, y, extra): (f64, f64, f64)| {
        let Some(area) = area.cast::<Element>().map(|area| area.get_bounding_client_rect()) else { return };
        let fraction = match edge {
            Edge::Left => (x - area.left()) / area.width(),
            Edge::Right => (area.right() - x) / area.width(),
            Edge::Bottom => (area.bottom() - y) / area.height(),
        };
        share.set(Some((100.0 * fraction + extra).clamp(SHARES.0, SHARES.1)));
    });
    let onpointermove = sometimes(&move_to, |event: PointerEvent| {
        is_dragging(&event).then(|| (event.client_x().into(), event.client_y().into(), 0.0))
    });
    let onkeydown = sometimes(&move_to, move |event: KeyboardEvent| {
        let step = match (edge, event.key().as_str()) {
            (Edge::Left, "ArrowRight") | (Edge::Right, "ArrowLeft") | (Edge::Bottom, "ArrowUp") => KEY_STEP,
            (Edge::Left, "ArrowLeft") | (Edge::Right, "ArrowRight") | (Edge::Bottom, "ArrowDown") => -KEY_STEP,
            _ => return None,
        };
        event.prevent_default();
        let handle = event.target_unchecked_into::<Element>().get_bounding_client_rect();
        Some((handle.left(), handle.top(), step))
    });
    let reset = props.share.setter();
    html! {
        <div
            class={format!("splitter splitter-{}", props.name)}
            role="separator"
            tabindex="0"
            aria-label={format!("Resize the {}", props.name)}
            aria-orientation={if edge == Edge::Bottom { "horizontal" } else { "vertical" }}
            aria-valuenow={format!("{:.0}", props.share.unwrap_or(25.0))}
            onpointerdown={|event: PointerEvent| capture(&event)}
            ondblclick={move |_| reset.set(None)}
            {onpointermove}
            {onkeydown}
        />
    }
}
