//! The longer explanation that some fields have.

use packlens_protocol::Block;
use yew::prelude::*;

pub fn explanation(blocks: &[Block]) -> Html {
    html! {
        if !blocks.is_empty() {
            <section class="explanation" aria-label="Explanation">
                { for blocks.iter().map(block) }
            </section>
        }
    }
}

fn block(block: &Block) -> Html {
    match block {
        Block::Heading(text) => html! { <h3>{ text }</h3> },
        Block::Paragraph(text) => html! { <p>{ text }</p> },
        Block::Table(rows) => html! {
            <dl class="facts">
                for (name, value) in rows {
                    <dt>{ name }</dt>
                    <dd>{ value }</dd>
                }
            </dl>
        },
        Block::Cards(cards) => html! {
            <dl class="cards">
                for (title, text) in cards {
                    <div>
                        <dt>{ title }</dt>
                        <dd>{ text }</dd>
                    </div>
                }
            </dl>
        },
        Block::Formula {
            general,
            applied,
            remark,
        } => html! {
            <div class="formula">
                <span>{ general }</span>
                <strong>{ applied }</strong>
                if let Some(remark) = remark {
                    <span>{ remark }</span>
                }
            </div>
        },
    }
}
