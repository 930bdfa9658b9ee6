//! What a file's LZMA properties mean.

use packlens_base::Count;
use packlens_codec::lzma::Properties;
use packlens_protocol::Block;

use crate::{File, SpaceId};

const PROBABILITIES_PER_CODER: usize = 768;

pub(super) fn blocks(properties: Properties, declared_dictionary: u32, file: File) -> Vec<Block> {
    let mut blocks = vec![formula(properties), cards(properties)];
    blocks.extend([
        Block::Heading("Probability table".to_owned()),
        table_size(properties),
    ]);
    blocks.extend(dictionary(properties, declared_dictionary, file));
    blocks
}

fn formula(properties: Properties) -> Block {
    let byte = properties.byte();
    Block::Formula {
        general: "lc + 9 × (lp + 5 × pb)".to_owned(),
        applied: format!(
            "{byte} = {} + 9 × ({} + 5 × {})",
            properties.lc(),
            properties.lp(),
            properties.pb()
        ),
        remark: (byte == Properties::USUAL_BYTE).then(|| "the usual settings".to_owned()),
    }
}

fn cards(properties: Properties) -> Block {
    let lc = match properties.lc() {
        0 => "The previous byte plays no part in choosing the literal coder.".to_owned(),
        8 => "The whole previous byte chooses the literal coder.".to_owned(),
        lc => format!(
            "The literal coder is chosen by the top {} of the previous byte.",
            Count(lc, "bit")
        ),
    };
    let lp = match properties.lp() {
        0 => "The position plays no part in that choice.".to_owned(),
        lp => format!(
            "It is also chosen by the low {} of the position, which suits data in {}-byte units.",
            Count(lp, "bit"),
            1 << lp
        ),
    };
    let pb = match properties.pb() {
        0 => "Matches are coded alike at every position.".to_owned(),
        pb => format!(
            "Matches are coded in {} position states, by the low {} of the position.",
            1 << pb,
            Count(pb, "bit")
        ),
    };
    Block::Cards(vec![
        (format!("lc {}", properties.lc()), lc),
        (format!("lp {}", properties.lp()), lp),
        (format!("pb {}", properties.pb()), pb),
    ])
}

fn table_size(properties: Properties) -> Block {
    let all = properties.probabilities();
    let coders = properties.literal_coders();
    Block::Paragraph(format!(
        "{} probabilities, in {}: {} of {PROBABILITIES_PER_CODER} each, and {} for the rest.",
        Count(all, ""),
        Count(2 * all, "byte"),
        Count(coders, "literal coder"),
        Count(all - PROBABILITIES_PER_CODER * coders, ""),
    ))
}

fn dictionary(properties: Properties, declared: u32, file: File) -> [Block; 3] {
    let effective = properties.dictionary_size();
    let floor = if declared < effective {
        ", the least allowed"
    } else {
        ""
    };
    let reach = match file.space(SpaceId::UNPACKED) {
        Some(output) if output.complete && output.bytes.len() <= effective as usize => {
            "All the output fits, so a match can reach any earlier byte."
        }
        _ => "A match can reach that far back.",
    };
    [
        Block::Heading("Dictionary".to_owned()),
        Block::Table(vec![
            ("Declared".to_owned(), Count(declared, "byte").to_string()),
            (
                "Effective".to_owned(),
                format!("{}{floor}", Count(effective, "byte")),
            ),
        ]),
        Block::Paragraph(format!(
            "{reach} No memory is taken for it, since the output serves as the dictionary."
        )),
    ]
}
