//! Statistics of the packets: their kinds, lengths and distances.

use packlens_base::{Count, percent};
use packlens_protocol::Tint;
use packlens_protocol::sizes::PacketStats;
use yew::prelude::*;

use super::{Share, shares};

pub fn view(
    PacketStats {
        kinds,
        lengths,
        distances,
    }: &PacketStats,
) -> Html {
    let kinds = kinds.iter().map(|(kind, amount)| Share {
        name: html! { { &*kind.name } },
        tint: Tint::of_packet(kind),
        amount: *amount,
    });
    html! {
        <>
            <h2>{ "Packets by kind" }</h2>
            { shares("Packets by kind", kinds.collect(), true) }
            if !lengths.is_empty() {
                { histogram("Lengths of copies", lengths) }
                { histogram("Distances of copies", distances) }
            }
        </>
    }
}

fn histogram(title: &'static str, counts: &[u64]) -> Html {
    let most = counts.iter().copied().max().unwrap_or(0);
    let bucket = |magnitude: usize| match 1_u64 << magnitude {
        last @ ..=2 => last.to_string(),
        last => format!("{}–{}", Count(last / 2 + 1, ""), Count(last, "")),
    };
    html! {
        <>
            <h2>{ title }</h2>
            <table class="histogram" aria-label={title}>
                for (magnitude, &count) in counts.iter().enumerate().skip_while(|&(_, &count)| count == 0) {
                    <tr>
                        <th scope="row">{ bucket(magnitude) }</th>
                        <td>
                            <span
                                style={format!("width: {:.1}%", percent(count as f64, most as f64))}
                            />
                        </td>
                        <td>{ Count(count, "").to_string() }</td>
                    </tr>
                }
            </table>
        </>
    }
}
