//! The bytes that a small field touches, bit by bit.

use packlens_protocol::Detail;
use yew::prelude::*;

/// Nothing for a field of several whole bytes: the hex view shows those better.
pub fn bit_grid(field: &Detail) -> Html {
    let splits_a_byte = field
        .bits
        .iter()
        .any(|bits| bits.start % 8 != 0 || bits.end % 8 != 0);
    if field.grid.is_empty() || !splits_a_byte && field.grid.len() > 1 {
        return Html::default();
    }
    let cell = |offset: u64, byte: u8, place: u64| {
        let digit = byte >> (7 - place) & 1;
        let is_own = field
            .bits
            .iter()
            .any(|bits| bits.contains(&(offset * 8 + place)));
        html! {
            <td>
                if is_own {
                    <mark>{ digit }</mark>
                } else {
                    <span>{ digit }</span>
                }
            </td>
        }
    };
    html! {
        <table class="bit-grid" aria-label="The field's bits, marked among those of its bytes">
            <thead>
                <tr>
                    <th scope="col">{ "bit" }</th>
                    for place in 0..8 {
                        <th scope="col">{ place }</th>
                    }
                </tr>
            </thead>
            <tbody>
                for (offset, &byte) in field.bytes.clone().zip(&field.grid) {
                    <tr>
                        <th scope="row">{ format!("0x{offset:X}") }</th>
                        { for (0..8).map(|place| cell(offset, byte, place)) }
                    </tr>
                }
            </tbody>
        </table>
    }
}
