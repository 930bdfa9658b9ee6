//! The header of a block, and the Huffman codes that it defines.

use std::rc::Rc;

use super::reader::{Element, Reader, Role, Sink};
use super::symbols::{DISTANCES, END_OF_BLOCK, FIRST_LENGTH, FIRST_RUN, LENGTHS, RUNS};
use super::{Alphabet, DeflateFault};
use crate::huffman::{Fullness, HuffmanCode};

/// The order in which the lengths of the code-length code are stored.
const CODE_LENGTH_ORDER: [u8; 19] = [
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
];

thread_local! {
    /// A stream can have a fixed block for every ten bits, so these are built once.
    static FIXED_CODES: Rc<Codes> = Rc::new(Codes::fixed());
}

pub(super) struct Header {
    pub is_final: bool,
    pub body: Body,
}

pub(super) enum Body {
    Stored { length: u16 },
    Coded(Rc<Codes>),
}

/// The codes of a block's packets.
pub(super) struct Codes {
    pub literals: HuffmanCode,
    pub distances: HuffmanCode,
}

impl Codes {
    fn fixed() -> Self {
        let mut lengths = [8; 288];
        lengths[144..256].fill(9);
        lengths[256..280].fill(7);
        let code =
            |lengths: &[u8]| HuffmanCode::new(lengths).expect("the fixed codes are complete");
        Self {
            literals: code(&lengths),
            distances: code(&[5; 32]),
        }
    }
}

/// What a value of BTYPE means.
pub fn block_type_name(block_type: u16) -> &'static str {
    match block_type {
        0 => "stored",
        1 => "fixed codes",
        2 => "dynamic codes",
        _ => "reserved",
    }
}

/// The elements of the header that starts at the bit `position`, up to any fault.
pub fn header_elements(input: &[u8], position: u64) -> Vec<Element> {
    let mut reader = Reader {
        input,
        position,
        sink: Vec::new(),
    };
    _ = read(&mut reader);
    let end = reader.end();
    reader.sink.retain(|element| element.bits.end <= end);
    reader.sink
}

pub(super) fn read(reader: &mut Reader<impl Sink>) -> Result<Header, DeflateFault> {
    let is_final = reader.number(Role::IsFinal, 1) == 1;
    let body = match reader.number(Role::BlockType, 2) {
        0 => stored_length(reader),
        1 => Ok(Body::Coded(FIXED_CODES.with(Rc::clone))),
        2 => dynamic_codes(reader).map(|codes| Body::Coded(Rc::new(codes))),
        _ => Err(DeflateFault::ReservedBlockType),
    };
    reader.unless_cut(body.map(|body| Header { is_final, body }))
}

fn stored_length(reader: &mut Reader<impl Sink>) -> Result<Body, DeflateFault> {
    reader.number(Role::Padding, reader.position.wrapping_neg() as u32 % 8);
    let length = reader.number(Role::StoredLength, 16);
    let complement = reader.number(Role::StoredComplement, 16);
    if length != !complement {
        return Err(DeflateFault::StoredLength { length, complement });
    }
    Ok(Body::Stored { length })
}

fn dynamic_codes(reader: &mut Reader<impl Sink>) -> Result<Codes, DeflateFault> {
    let mut count =
        |alphabet, base, width| base + reader.number(Role::SymbolCount { alphabet, base }, width);
    let literal_count = count(Alphabet::LiteralOrLength, FIRST_LENGTH, 5);
    let distance_count = count(Alphabet::Distance, 1, 5);
    let code_length_count = count(Alphabet::CodeLength, 4, 4);
    for (alphabet, count, most) in [
        (
            Alphabet::LiteralOrLength,
            literal_count,
            usize::from(FIRST_LENGTH) + LENGTHS.len(),
        ),
        (Alphabet::Distance, distance_count, DISTANCES.len()),
    ] {
        if usize::from(count) > most {
            return Err(DeflateFault::TooManySymbols { alphabet, count });
        }
    }

    let mut lengths = [0; CODE_LENGTH_ORDER.len()];
    for &symbol in &CODE_LENGTH_ORDER[..code_length_count.into()] {
        lengths[usize::from(symbol)] = reader.number(Role::CodeLengthFor(symbol), 3) as u8;
    }
    let code = checked_code(Alphabet::CodeLength, &lengths)?;

    let lengths = code_lengths(reader, &code, (literal_count + distance_count).into())?;
    let (literals, distances) = lengths.split_at(literal_count.into());
    if literals[usize::from(END_OF_BLOCK)] == 0 {
        return Err(DeflateFault::NoEndOfBlock);
    }
    Ok(Codes {
        literals: checked_code(Alphabet::LiteralOrLength, literals)?,
        distances: checked_code(Alphabet::Distance, distances)?,
    })
}

/// Reads the lengths of both codes. They are one sequence, so a run may cross from one to the other.
fn code_lengths(
    reader: &mut Reader<impl Sink>,
    code: &HuffmanCode,
    count: usize,
) -> Result<Vec<u8>, DeflateFault> {
    let mut lengths = Vec::with_capacity(count);
    while lengths.len() < count {
        let symbol = reader.symbol(Alphabet::CodeLength, code)?;
        let Some(run) = symbol.checked_sub(FIRST_RUN) else {
            lengths.push(symbol as u8);
            continue;
        };
        let end =
            lengths.len() + usize::from(reader.extra(Alphabet::CodeLength, RUNS[usize::from(run)]));
        let length = match symbol {
            FIRST_RUN => *lengths.last().ok_or(DeflateFault::NothingToRepeat)?,
            _ => 0,
        };
        if end > count {
            return Err(DeflateFault::RunTooLong);
        }
        lengths.resize(end, length);
    }
    Ok(lengths)
}

/// Like zlib, this accepts an incomplete code for packets if it has one 1-bit code or none.
fn checked_code(alphabet: Alphabet, lengths: &[u8]) -> Result<HuffmanCode, DeflateFault> {
    let code = HuffmanCode::new(lengths).ok_or(DeflateFault::OverSubscribed(alphabet))?;
    let may_be_incomplete =
        alphabet != Alphabet::CodeLength && lengths.iter().all(|&length| length <= 1);
    if code.fullness() == Fullness::Incomplete && !may_be_incomplete {
        return Err(DeflateFault::Incomplete(alphabet));
    }
    Ok(code)
}
