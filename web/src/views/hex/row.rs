//! One row of bytes. A span for each run of like bytes is far quicker to draw than one for each byte.

use packlens_protocol::HexWindow;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct HexRowProps {
    pub offset: u64,
    pub bytes: Vec<u8>,
    pub tints: Vec<u8>,
}

/// The background shows a byte's field, and the text's colour shows this.
fn byte_class(byte: u8) -> &'static str {
    match byte {
        0 => "zero",
        b' '..=b'~' => "text",
        _ => "binary",
    }
}

#[component]
pub fn HexRow(HexRowProps { offset, bytes, tints }: &HexRowProps) -> Html {
    let cells: Vec<_> = bytes.iter().copied().zip(tints.iter().copied()).collect();
    let runs = cells.chunk_by(|(left, _), (right, tint)| {
        tint & HexWindow::FIELD_START == 0 && byte_class(*left) == byte_class(*right)
    });
    let (digits, characters): (Vec<_>, Vec<_>) = runs
        .map(|run| {
            let (first, tint) = run[0];
            let start = if tint & HexWindow::FIELD_START == 0 { "" } else { " first" };
            let class =
                AttrValue::from(format!("tint-{} {}{start}", tint & !HexWindow::FIELD_START, byte_class(first)));
            let digits = run.iter().map(|(byte, _)| format!("{byte:02X}")).collect::<Vec<_>>().join(" ");
            let characters: String =
                run.iter().map(|&(byte, _)| if byte_class(byte) == "text" { byte.into() } else { '·' }).collect();
            (html! { <span class={class.clone()}>{ digits }</span> }, html! { <span {class}>{ characters }</span> })
        })
        .unzip();
    html! {
        <div class="hex-row">
            <span class="offset">{ format!("{offset:08X}") }</span>
            <span class="digits">{ digits }</span>
            <span class="characters">{ characters }</span>
        </div>
    }
}
