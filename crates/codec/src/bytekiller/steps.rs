//! A Bytekiller token, explained bit by bit.

use packlens_base::Count;
use packlens_protocol::packets::{Machine, Step};

use super::register::{self, Part, Shift};
use crate::trace::steps::{number, partial};
use crate::trace::{DecodedStream, Explanation, Record};

/// `longs` is the input with big-endian longs.
pub(super) fn explain(
    stream: &DecodedStream,
    longs: &[u8],
    is_little_endian: bool,
    record: &Record,
) -> Explanation {
    let shifts = register::shifts(longs, record.bits.start as u64..record.bits.end as u64);
    let in_file = |shift: &Shift| position_in_file(stream, is_little_endian, shift);
    let mut steps = Vec::new();
    let mut prefix = String::new();
    for field in shifts.chunk_by(|a, b| a.part == b.part) {
        let bits: Vec<_> = field.iter().map(|shift| shift.bit).collect();
        if field[0].part == Part::Prefix {
            prefix = partial(&bits, 0);
        }
        for (done, shift) in (1..).zip(field) {
            let (part, question, meaning) = words(shift.part, &prefix, number(&bits));
            let so_far = partial(&bits[..done], 0);
            let answer = if done == bits.len() {
                format!("{so_far}: {meaning}")
            } else {
                format!("{so_far} so far")
            };
            let (offset, place) = in_file(shift);
            let machine = Machine::Register {
                register: shift.register,
                loaded: shift.loaded,
                place,
            };
            steps.push(Step {
                part,
                question: question.to_owned(),
                bit: shift.bit,
                answer,
                offset: Some(offset),
                machine,
            });
        }
    }

    let bit = |shift| {
        let (offset, place) = in_file(shift);
        format!("0x{offset:X} bit {place}")
    };
    let read = shifts.first().zip(shifts.last()).map(|(first, last)| {
        format!(
            "from {} down to {}, where bit 0 is a byte's highest",
            bit(first),
            bit(last)
        )
    });
    let output = stream.offsets_of(record.produced.clone());
    let written = (output.end > output.start + 1)
        .then(|| format!("from 0x{:X} down to 0x{:X}", output.end - 1, output.start));
    let facts = [("Read", read), ("Written", written)].into_iter();
    Explanation {
        facts: facts
            .filter_map(|(heading, text)| Some((heading, text?)))
            .collect(),
        steps,
        ..Explanation::default()
    }
}

/// The name of a field, what it decides, and what its `value` means after this `prefix`.
fn words(part: Part, prefix: &str, value: u32) -> (String, &'static str, String) {
    match part {
        Part::Prefix => {
            let kind = match prefix {
                "00" => "1 to 8 literals",
                "01" => "a match of 2 bytes",
                "100" => "a match of 3 bytes",
                "101" => "a match of 4 bytes",
                "110" => "a match of up to 256 bytes",
                "111" => "9 to 264 literals",
                _ => "cut short",
            };
            (
                "prefix".to_owned(),
                "What kind of token is this?",
                kind.to_owned(),
            )
        }
        Part::Count => {
            let least = if prefix == "111" { 9 } else { 1 };
            (
                "count".to_owned(),
                "How many bytes does it produce?",
                format!("{value} + {least} = {}", Count(value + least, "byte")),
            )
        }
        Part::Offset => (
            "distance".to_owned(),
            "From how many bytes further on does it copy?",
            Count(value, "byte").to_string(),
        ),
        Part::Literal(earlier) => (
            format!("byte {}", earlier + 1),
            "Which byte is written next?",
            format!("0x{value:02X}"),
        ),
    }
}

/// The offset of the byte that holds a bit, and which of its bits that is, from the highest.
fn position_in_file(stream: &DecodedStream, is_little_endian: bool, shift: &Shift) -> (u64, u8) {
    let long = stream.input_offset(stream.input.len() - 4 * (shift.long + 1));
    let byte = if is_little_endian {
        shift.place / 8
    } else {
        3 - shift.place / 8
    };
    (long + u64::from(byte), 7 - shift.place as u8 % 8)
}
