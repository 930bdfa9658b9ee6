//! What a file's LZMA properties mean.

use packlens_base::Count;
use packlens_protocol::LzmaBreakdown;
use yew::prelude::*;

const USUAL_BYTE: u8 = 0x5D;

pub fn breakdown(lzma: &LzmaBreakdown) -> Html {
    let &LzmaBreakdown { byte, lc, lp, pb, literal_coders, probabilities, .. } = lzma;
    let cards = [
        (
            "lc",
            lc,
            match lc {
                0 => "The previous byte plays no part in choosing the literal coder.".to_owned(),
                8 => "The whole previous byte chooses the literal coder.".to_owned(),
                _ => format!("The literal coder is chosen by the top {} of the previous byte.", Count(lc, "bit")),
            },
        ),
        (
            "lp",
            lp,
            match lp {
                0 => "The position plays no part in that choice.".to_owned(),
                _ => format!(
                    "It is also chosen by the low {} of the position, which suits data in {}-byte units.",
                    Count(lp, "bit"),
                    1 << lp
                ),
            },
        ),
        (
            "pb",
            pb,
            match pb {
                0 => "Matches are coded alike at every position.".to_owned(),
                _ => format!(
                    "Matches are coded in {} position states, by the low {} of the position.",
                    1 << pb,
                    Count(pb, "bit")
                ),
            },
        ),
    ];
    html! {
        <section class="lzma" aria-label="LZMA properties">
            <div class="formula">
                <span>{ "lc + 9 × (lp + 5 × pb)" }</span>
                <strong>{ format!("{byte} = {lc} + 9 × ({lp} + 5 × {pb})") }</strong>
                if byte == USUAL_BYTE {
                    <span>{ "the usual settings" }</span>
                }
            </div>
            <dl class="cards">
                for (name, value, effect) in cards {
                    <div><dt>{ format!("{name} {value}") }</dt><dd>{ effect }</dd></div>
                }
            </dl>
            <h3>{ "Probability table" }</h3>
            <p>
                { format!(
                    "{} probabilities, in {}: {} of 768 each, and {} for the rest.",
                    Count(probabilities, ""),
                    Count(2 * probabilities, "byte"),
                    Count(literal_coders, "literal coder"),
                    Count(probabilities - 768 * literal_coders, ""),
                ) }
            </p>
            <h3>{ "Dictionary" }</h3>
            { dictionary(lzma) }
        </section>
    }
}

fn dictionary(&LzmaBreakdown { declared_dictionary, effective_dictionary, movie_size, .. }: &LzmaBreakdown) -> Html {
    let reach = match movie_size {
        Some(size) if size <= effective_dictionary => "All the output fits, so a match can reach any earlier byte.",
        _ => "A match can reach that far back.",
    };
    let floor = if declared_dictionary < effective_dictionary { ", the least allowed" } else { "" };
    html! {
        <>
            <dl class="facts">
                <dt>{ "Declared" }</dt><dd>{ Count(declared_dictionary, "byte").to_string() }</dd>
                <dt>{ "Effective" }</dt><dd>{ format!("{}{floor}", Count(effective_dictionary, "byte")) }</dd>
            </dl>
            <p>{ reach }{ " No memory is taken for it, since the output serves as the dictionary." }</p>
        </>
    }
}
