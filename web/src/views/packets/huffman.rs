//! A Huffman decoder at one bit, and the codes of a block.

use packlens_base::{Count, percent};
use packlens_protocol::packets::{Candidate, CodeTable, Step};
use yew::prelude::*;

/// The codes that still fit after the bits that have been `read`.
pub fn candidates(read: &str, candidates: &[Candidate], fitting: u32, total: u32) -> Html {
    let more = fitting as usize - candidates.len();
    let verdict = match fitting {
        0 => "No code starts like this.".to_owned(),
        1 if candidates[0].code == read => "Only this code fits, and it is complete.".to_owned(),
        _ => format!(
            "{} of {} start like this, so another bit is needed.",
            Count(fitting, ""),
            Count(total, "code")
        ),
    };
    html! {
        <>
            <table class="codes" aria-label="Codes that still fit">
                for Candidate { code, symbol } in candidates {
                    <tr>
                        <td class="code"><mark>{ read }</mark>{ &code[read.len()..] }</td>
                        <td>{ symbol }</td>
                    </tr>
                }
                if more > 0 {
                    <tr>
                        <td colspan="2" class="aside">{ format!("and {} more", Count(more, "")) }</td>
                    </tr>
                }
            </table>
            <p>{ verdict }</p>
            <p class="aside">
                { "No code is the start of another, so the decoder reads bits until they spell one. " }
                { "Common symbols have short codes." }
            </p>
        </>
    }
}

/// A number as the sum of its `bits`, each of which comes with what a 1 in its place is worth.
pub fn sum(base: u32, bits: &[(bool, u32)]) -> Html {
    let weights = bits.iter().map(|&(bit, worth)| u32::from(bit) * worth);
    let order = if bits[0].1 == 1 { "lowest" } else { "highest" };
    let terms: Vec<_> = (base > 0)
        .then_some(base)
        .into_iter()
        .chain(weights)
        .collect();
    if terms.len() == 1 {
        return Html::default();
    }
    let text: Vec<_> = terms.iter().map(u32::to_string).collect();
    html! {
        <>
            <p class="sum">{ format!("{} = {}", text.join(" + "), terms.iter().sum::<u32>()) }</p>
            <p class="aside">
                { format!("A plain number, {order} bit first. This bit is worth {}.", Count(bits[bits.len() - 1].1, "")) }
            </p>
        </>
    }
}

/// The bit of a `step`, where it is in the file, and what it decides.
pub fn answer(step: &Step, place: u8) -> Html {
    let offset = step.offset.unwrap_or(0);
    html! {
        <p class="answer">
            { format!("Bit {place} of the byte at 0x{offset:X} is {}. ", u8::from(step.bit)) }
            if !step.answer.is_empty() {
                <strong>{ &step.answer }</strong>
            }
        </p>
    }
}

pub fn code_table(table: &CodeTable) -> Html {
    let bits = table.bits();
    let entropy = table.entropy();
    let mut summary = format!(
        "The block has {}, in {}.",
        Count(table.uses(), "symbol"),
        Count(bits, "bit")
    );
    if entropy > 0.0 {
        summary += &format!(
            " Their entropy, the least that any code could take, is {}. This code takes {:.1}% more.",
            Count(entropy.round(), "bit"),
            percent(bits as f64 - entropy, entropy).max(0.0)
        );
    }
    html! {
        <section aria-label={table.title.clone()}>
            <h3>{ &table.title }</h3>
            <p class="aside">{ summary }</p>
            <div class="code-table" tabindex="0">
                <table class="codes">
                    <thead>
                        <tr>
                            <th>{ "Code" }</th>
                            <th>{ "Symbol" }</th>
                            <th class="number">{ "Uses" }</th>
                            <th class="number">{ "Bits" }</th>
                        </tr>
                    </thead>
                    <tbody>
                        for row in &table.rows {
                            <tr>
                                <td class="code">{ &row.code }</td>
                                <td>{ &row.symbol }</td>
                                <td class="number">{ Count(row.uses, "").to_string() }</td>
                                <td class="number">{ Count(row.bits(), "").to_string() }</td>
                            </tr>
                        }
                    </tbody>
                </table>
            </div>
        </section>
    }
}
