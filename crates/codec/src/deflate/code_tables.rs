//! A block's Huffman codes, with how often each symbol is used.

use packlens_protocol::packets::{CodeRow, CodeTable};

use super::Alphabet;
use super::reader::{Element, Role, Sink};
use super::tracer::{Token, Tracer};
use crate::huffman::CodeWord;

/// How often each symbol of the two codes occurs.
struct Uses {
    literals: [u64; 288],
    distances: [u64; 32],
}

impl Sink for Uses {
    #[inline(always)]
    fn add(&mut self, Element { role, value, .. }: Element) {
        match role {
            Role::Symbol(Alphabet::LiteralOrLength) => self.literals[usize::from(value)] += 1,
            Role::Symbol(Alphabet::Distance) => self.distances[usize::from(value)] += 1,
            _ => {}
        }
    }
}

/// The tables of the block whose header `tracer` is before. A stored block has none.
pub(super) fn of_block(input: &[u8], tracer: &Tracer) -> Vec<CodeTable> {
    let mut tracer = tracer.clone();
    tracer.block_start = tracer.position;
    let Some(codes) = tracer.codes(input) else {
        return Vec::new();
    };
    let uses = Uses {
        literals: [0; _],
        distances: [0; _],
    };
    let (_, uses) = tracer.run(input, uses, |token, _, _| token != Token::EndOfBlock);
    let mut tables = vec![
        table(
            "Literals and lengths",
            Alphabet::LiteralOrLength,
            codes.literals.words(),
            &uses.literals,
        ),
        table(
            "Distances",
            Alphabet::Distance,
            codes.distances.words(),
            &uses.distances,
        ),
    ];
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn table(title: &str, alphabet: Alphabet, words: &[CodeWord], uses: &[u64]) -> CodeTable {
    let row = |word: &CodeWord| CodeRow {
        symbol: alphabet.describe(word.symbol),
        code: word.digits(),
        uses: uses[usize::from(word.symbol)],
    };
    CodeTable {
        title: title.to_owned(),
        rows: words.iter().map(row).collect(),
    }
}
