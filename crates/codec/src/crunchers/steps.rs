//! A cruncher's packet, explained bit by bit.

use packlens_base::Count;
use packlens_protocol::packets::{Candidate, Machine, Step};

use super::bits::{Element, First, Reading};
use super::codes::Row;
use super::parts::{LITERAL, Part};
use crate::trace::steps::{narrowed, partial};
use crate::trace::{DecodedStream, Explanation, Record};

/// A run of literals or a block's tables can have thousands of parts. Later ones have no steps.
pub(super) const MAX_ELEMENTS: usize = 48;

/// A bit in the file.
struct StoredBit {
    value: bool,
    offset: u64,
    place: u8,
}

pub(super) fn explain(
    stream: &DecodedStream,
    record: &Record,
    elements: &[Element],
) -> Explanation {
    let mut explanation = Explanation::default();
    let mut literals = 0;
    for element in elements.iter().take(MAX_ELEMENTS) {
        // The bits of a cut stream end within a packet.
        let bits: Vec<_> = element
            .bits
            .iter()
            .map_while(|&bit| stored(stream, bit))
            .collect();
        let values: Vec<_> = bits.iter().map(|bit| bit.value).collect();
        let (name, question) = match element.reading {
            Reading::Flag(flag) => (flag.name.to_owned(), flag.question),
            Reading::Number(part, ..) if is_literal(part) => {
                literals += 1;
                (format!("byte {literals}"), part.question)
            }
            Reading::Number(part, ..) => (part.name.to_owned(), part.question),
            Reading::Code(part, _) | Reading::Huffman(part, _) => {
                (format!("{} code", part.name), part.question)
            }
        };
        for (count, bit) in (1..).zip(&bits) {
            let (machine, answer) = decision(element, &values[..count], bit.place);
            explanation.steps.push(Step {
                part: name.clone(),
                question: question.to_owned(),
                bit: bit.value,
                answer: answer
                    .filter(|_| count == element.bits.len())
                    .unwrap_or_default(),
                offset: Some(bit.offset),
                machine,
            });
        }
    }

    let output = stream.offsets_of(record.produced.clone());
    if stream.is_backwards() && output.end > output.start + 1 {
        let written = format!("from 0x{:X} down to 0x{:X}", output.end - 1, output.start);
        explanation.facts.push(("Written", written));
    }
    if elements.len() > MAX_ELEMENTS {
        let shown = format!("only those of its first {MAX_ELEMENTS} numbers");
        explanation.facts.push(("Steps", shown));
    }
    explanation
}

fn stored(stream: &DecodedStream, (earlier, place): (usize, u8)) -> Option<StoredBit> {
    let from_the_end = stream.input.len().checked_sub(earlier + 1)?;
    let index = if stream.is_backwards() {
        from_the_end
    } else {
        earlier
    };
    Some(StoredBit {
        value: stream.input[index] << place >= 0x80,
        offset: stream.input_offset(index),
        place,
    })
}

fn is_literal(part: &Part) -> bool {
    std::ptr::eq(part, &LITERAL)
}

/// The decoder after the bits `read` of an element, and what they mean if they are all of it.
fn decision(element: &Element, read: &[bool], place: u8) -> (Machine, Option<String>) {
    let codes = match &element.reading {
        &Reading::Number(part, base, first) => {
            return sum(part, base, first, element.bits.len(), read, place);
        }
        Reading::Flag(flag) => (0..2)
            .map(|bit| candidate(&bit.to_string(), flag.answers[bit]))
            .collect(),
        Reading::Code(part, rows) => rows
            .iter()
            .map(|row| candidate(row.code, &meaning(part, row)))
            .collect(),
        Reading::Huffman(_, codes) => codes.clone(),
    };
    let digits = partial(read, 0);
    let answer = codes.iter().find(|word| word.code == digits);
    (
        narrowed(&codes, read, place),
        answer.map(|word| word.symbol.clone()),
    )
}

fn candidate(code: &str, symbol: &str) -> Candidate {
    Candidate {
        code: code.to_owned(),
        symbol: symbol.to_owned(),
    }
}

fn meaning(part: &Part, row: &Row) -> String {
    match row.meaning {
        Some(meaning) => meaning.to_owned(),
        None => numbers(row.base.into(), row.extra_bits.into(), part.noun),
    }
}

/// The numbers that `width` bits can add to `base`, such as `4 to 7 bytes`.
pub(super) fn numbers(base: usize, width: u32, noun: &str) -> String {
    match width {
        0 => Count(base, noun).to_string(),
        _ => format!(
            "{} to {}",
            Count(base, ""),
            Count(base + (1 << width) - 1, noun)
        ),
    }
}

fn sum(
    part: &Part,
    base: usize,
    first: First,
    width: usize,
    read: &[bool],
    place: u8,
) -> (Machine, Option<String>) {
    let weight = |index: usize| match first {
        First::Lowest => 1 << index,
        First::Highest => 1 << (width - 1 - index),
    };
    let bits: Vec<_> = read
        .iter()
        .enumerate()
        .map(|(index, &bit)| (bit, weight(index)))
        .collect();
    let value: u32 = bits
        .iter()
        .map(|&(bit, weight)| u32::from(bit) * weight)
        .sum();
    let total = Count(base + value as usize, part.noun);
    let answer = match base {
        0 if is_literal(part) => format!("0x{value:02X}"),
        0 => total.to_string(),
        _ => format!("{base} + {value} = {total}"),
    };
    let base = base as u32;
    (Machine::Sum { base, bits, place }, Some(answer))
}
