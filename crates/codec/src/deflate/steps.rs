//! A deflate packet, explained bit by bit.

use packlens_base::Count;
use packlens_protocol::packets::{Candidate, Machine, Step};

use super::header::{Codes, block_type_name};
use super::reader::{Element, Role};
use super::tracer::Tracer;
use super::{Alphabet, code_tables};
use crate::huffman::CodeWord;
use crate::trace::steps::narrowed;
use crate::trace::{DecodedStream, Explanation};

/// Explains the packet that `tracer` is before.
pub(super) fn explain(stream: &DecodedStream, tracer: &Tracer) -> Explanation {
    let mut after = tracer.clone();
    let (_, mut elements) = after.run(stream.input, Vec::new(), |_, _, _| false);
    elements.retain(|element| !element.bits.is_empty() && element.bits.end <= after.position);

    let mut explanation = Explanation::default();
    if after.position > tracer.position {
        let bit = |position| {
            let (offset, place) = position_in_file(stream, position);
            format!("0x{offset:X} bit {place}")
        };
        let read = format!(
            "from {} to {}. Bits count from the left, and deflate reads each byte from the right.",
            bit(tracer.position),
            bit(after.position - 1)
        );
        explanation.facts.push(("Read", read));
    }
    let codes = after.codes(stream.input);
    if tracer.is_between_blocks() {
        explanation.code_tables = code_tables::of_block(stream.input, tracer);
    }
    for element in &elements {
        if let Some(words) = Words::of(element) {
            explanation
                .steps
                .extend(steps(stream, element, &words, codes.as_deref()));
        }
    }
    explanation
}

/// The text of an element's steps.
struct Words {
    part: &'static str,
    question: &'static str,
    meaning: String,
}

impl Words {
    /// `None` for a header's code lengths. There are hundreds, and the tree shows them better.
    fn of(&Element { role, value, .. }: &Element) -> Option<Self> {
        let sum = |base: u16, noun| format!("{base} + {value} = {}", Count(base + value, noun));
        let (part, question, meaning) = match role {
            Role::IsFinal => (
                "BFINAL",
                "Is this the last block?",
                if value == 1 { "yes" } else { "no" }.to_owned(),
            ),
            Role::BlockType => (
                "BTYPE",
                "How is the block coded?",
                block_type_name(value).to_owned(),
            ),
            Role::Padding => (
                "padding",
                "These bits only fill up the byte.",
                "unused".to_owned(),
            ),
            Role::StoredLength => (
                "LEN",
                "How many bytes are stored?",
                Count(value, "byte").to_string(),
            ),
            Role::StoredComplement => (
                "NLEN",
                "Is this LEN with every bit inverted?",
                format!("0x{value:04X}"),
            ),
            Role::SymbolCount { alphabet, base } => {
                let (part, question) = match alphabet {
                    Alphabet::LiteralOrLength => (
                        "HLIT",
                        "How many literal/length symbols have a code length?",
                    ),
                    Alphabet::Distance => {
                        ("HDIST", "How many distance symbols have a code length?")
                    }
                    Alphabet::CodeLength => {
                        ("HCLEN", "How many code-length symbols have a code length?")
                    }
                };
                (part, question, sum(base, "symbol"))
            }
            Role::Symbol(alphabet @ Alphabet::LiteralOrLength) => (
                "literal/length",
                "Which byte comes next, or how long is the match?",
                alphabet.describe(value),
            ),
            Role::Symbol(alphabet @ Alphabet::Distance) => (
                "distance",
                "About how far back does the match copy from?",
                alphabet.describe(value),
            ),
            Role::Extra {
                alphabet: Alphabet::LiteralOrLength,
                base,
            } => (
                "extra length",
                "Exactly how long is the match?",
                sum(base, "byte"),
            ),
            Role::Extra {
                alphabet: Alphabet::Distance,
                base,
            } => (
                "extra distance",
                "Exactly how far back does it copy from?",
                sum(base, "byte"),
            ),
            Role::CodeLengthFor(_) | Role::Symbol(Alphabet::CodeLength) | Role::Extra { .. } => {
                return None;
            }
        };
        Some(Self {
            part,
            question,
            meaning,
        })
    }
}

fn steps(
    stream: &DecodedStream,
    element: &Element,
    words: &Words,
    codes: Option<&Codes>,
) -> Vec<Step> {
    let bit_at = |position: u64| stream.input[(position / 8) as usize] >> (position % 8) & 1 == 1;
    let bits: Vec<_> = element.bits.clone().map(bit_at).collect();
    let step = |(count, position)| {
        let read = &bits[..count];
        let (offset, place) = position_in_file(stream, position);
        let weighted = || {
            (0..)
                .zip(read)
                .map(|(power, &bit)| (bit, 1 << power))
                .collect()
        };
        let machine = match (element.role, codes) {
            (Role::Symbol(alphabet), Some(codes)) => prefix_code(alphabet, codes, read, place),
            (Role::Extra { base, .. } | Role::SymbolCount { base, .. }, _) => Machine::Sum {
                base: base.into(),
                bits: weighted(),
                place,
            },
            _ => Machine::Sum {
                base: 0,
                bits: weighted(),
                place,
            },
        };
        Step {
            part: words.part.to_owned(),
            question: words.question.to_owned(),
            bit: read[count - 1],
            answer: if count == bits.len() {
                words.meaning.clone()
            } else {
                String::new()
            },
            offset: Some(offset),
            machine,
        }
    };
    (1..).zip(element.bits.clone()).map(step).collect()
}

/// The codes that start with the bits that have been `read`.
fn prefix_code(alphabet: Alphabet, codes: &Codes, read: &[bool], place: u8) -> Machine {
    let code = if alphabet == Alphabet::Distance {
        &codes.distances
    } else {
        &codes.literals
    };
    let words = code.words().iter();
    let candidate = |word: &CodeWord| Candidate {
        code: word.digits(),
        symbol: alphabet.describe(word.symbol),
    };
    narrowed(&words.map(candidate).collect::<Vec<_>>(), read, place)
}

/// The offset of the byte that holds a bit, and which of its bits that is, from the highest.
fn position_in_file(stream: &DecodedStream, position: u64) -> (u64, u8) {
    (
        stream.input_offset((position / 8) as usize),
        7 - (position % 8) as u8,
    )
}
