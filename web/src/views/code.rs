//! Bytes as a listing of 68000 code.

use packlens_base::Count;
use packlens_base::limits::MAX_CODE_BYTES;
use packlens_protocol::contents::{CodeLine, Export};
use packlens_protocol::{Section, request};
use yew::prelude::*;

use super::button;
use crate::remote::{use_remote, use_reply};
use crate::state::{Caret, History, ViewAction};
use crate::widgets::{List, RowHeight, controls, use_viewport};

const LINE_HEIGHT: RowHeight = RowHeight {
    mouse: 20.0,
    finger: 32.0,
};

#[derive(PartialEq, Properties)]
pub struct CodeProps {
    pub section: Section,
    /// Those that the file's format knows to be code.
    pub sections: Vec<Section>,
    pub caret: Option<Caret>,
}

#[component]
pub fn Code(
    CodeProps {
        section,
        sections,
        caret,
    }: &CodeProps,
) -> Html {
    let remote = use_remote();
    let act = &remote.act;
    let viewport = use_viewport(LINE_HEIGHT);
    let request = request::Code {
        section: section.clone(),
        numbers: viewport.wanted(),
    };
    let page = use_reply(request, remote.revision).unwrap_or_default();
    let caret = caret.as_ref().filter(|caret| caret.space == section.space);
    let offset = caret.map_or(u64::MAX, |caret| caret.offset.min(caret.anchor));
    let current = use_reply(
        request::CodeLineAt {
            section: section.clone(),
            offset,
        },
        remote.revision,
    )
    .and_then(|line| *line);
    let start = section.bytes.start;
    let follow = |line: &CodeLine| {
        let target = Caret::at(&section.space, start + u64::from(line.target?));
        Some(ViewAction::SetCaret(target, History::Push))
    };
    let current_line =
        current.and_then(|number| page.items.get(number.checked_sub(page.first)? as usize));
    let follow_current = current_line.and_then(follow);
    let rows = page.map(|line| {
        let offset = start + u64::from(line.offset);
        let caret = Caret::over(&section.space, &(offset..offset + u64::from(line.size)));
        let on_link = follow(line).map(|action| {
            act.reform(move |event: MouseEvent| {
                event.stop_propagation();
                action.clone()
            })
        });
        (
            row(line, on_link),
            act.reform(move |history| ViewAction::SetCaret(caret.clone(), history)),
        )
    });
    let selected = (!sections.contains(section)).then_some(section);
    let choices = selected
        .into_iter()
        .chain(sections)
        .map(|section| (section.clone(), section.name.clone()))
        .collect();
    html! {
        <>
            <div class="list-tools">
                { controls::choice("Code of", choices, section, &act.reform(|section| ViewAction::ShowCode(Some(section)))) }
                if let Some(action) = follow_current {
                    { button(act, "", "Follow".into(), action) }
                }
                { button(act, "", "Save listing".into(), ViewAction::Save(Export::Code(section.clone()))) }
            </div>
            if section.bytes.end - start > MAX_CODE_BYTES as u64 {
                <p class="list-tools caveat" role="note">
                    { format!("Only the first {} are listed. Select later bytes to read those.", Count(MAX_CODE_BYTES, "byte")) }
                </p>
            }
            <List label="Disassembly" {viewport} page={rows} {current} filter={format!("{section:?}")} />
        </>
    }
}

fn row(line: &CodeLine, on_link: Option<Callback<MouseEvent>>) -> Html {
    html! {
        <span class="code-line" title={line.to_string()}>
            <span class="aside">{ format!("{:06x}", line.offset) }</span>
            <span class="text">{ line.label.as_ref().map(|label| format!("{label}:")) }</span>
            <b>{ &line.mnemonic }</b>
            <span class="text">
                <span class={on_link.as_ref().map(|_| "target")} onclick={on_link}>{ &line.operands }</span>
                if !line.remark.is_empty() {
                    <span class="aside">{ format!("  ; {}", line.remark) }</span>
                }
            </span>
        </span>
    }
}
