//! The blocks of a deflate stream as fields, with the names of RFC 1951.
//!
//! The codec reads them. They are in an overlay, so only a visitor that asks for them pays for that.

use std::cell::OnceCell;
use std::ops::Range;

use packlens_base::limits::MAX_LISTED;
use packlens_codec::deflate::{self, Alphabet, Block, Element, Role, block_type_name};
use packlens_cursor::{Count, Cursor, Parse};

/// The blocks of one stream. They are found on first use, which takes a pass over the stream.
pub type BlockCache = OnceCell<Vec<Block>>;

/// Adds an overlay with the blocks of the deflate stream `input`, which lies at `start`.
pub fn overlay(c: &mut Cursor, start: u64, input: &[u8], cache: &BlockCache) -> Parse {
    let about = "The same compressed bytes again, as blocks.";
    c.overlay(
        "DeflateStream",
        about,
        || Some(start),
        |c| blocks(c, input, &|index| start as usize + index, cache),
    )
}

/// Reads the blocks of `input`. `offset_of` says where each of its bytes lies in the space.
pub(super) fn blocks(
    c: &mut Cursor,
    input: &[u8],
    offset_of: &dyn Fn(usize) -> usize,
    cache: &BlockCache,
) -> Parse {
    let blocks = cache.get_or_init(|| deflate::blocks(input));
    if blocks.len() == MAX_LISTED {
        c.label(|| format!("only the first {}", Count(MAX_LISTED, "block")));
    }
    let fields = BlockFields { input, offset_of };
    c.repeat(
        "Blocks",
        "Each block has Huffman codes of its own.",
        blocks.len() as u32,
        |c, index| {
            let block = &blocks[index as usize];
            let Range { start, end } = fields.in_space(&block.bits);
            c.seek(start / 8);
            // Blocks share bytes, so a block's extent is rounded outwards.
            let length = end.div_ceil(8) - start / 8;
            c.frame(
                "Block",
                "A header, and the packets that it applies to.",
                length,
                |c| fields.block(c, block),
            )
        },
    )
}

struct BlockFields<'a> {
    input: &'a [u8],
    offset_of: &'a dyn Fn(usize) -> usize,
}

impl BlockFields<'_> {
    fn in_space(&self, bits: &Range<u64>) -> Range<u64> {
        let position = |bit: u64| 8 * (self.offset_of)((bit / 8) as usize) as u64 + bit % 8;
        let start = position(bits.start);
        start
            ..bits
                .clone()
                .next_back()
                .map_or(start, |last| position(last) + 1)
    }

    fn block(&self, c: &mut Cursor, block: &Block) -> Parse {
        let elements = deflate::header_elements(self.input, block.bits.start);
        let block_type = elements.get(1).map(|element| element.value);
        c.label(|| {
            let bits = Count(block.bits.end - block.bits.start, "bit");
            format!(
                "{}, {bits} → {}",
                block_type.map_or("cut short", block_type_name),
                Count(block.size, "byte")
            )
        });

        let is_code_length = |element: &Element| matches!(element.role, Role::CodeLengthFor(_));
        let is_run =
            |element: &Element| matches!(element.role, Role::Symbol(_) | Role::Extra { .. });
        let (rest, runs) =
            elements.split_at(elements.iter().position(is_run).unwrap_or(elements.len()));
        let (numbers, code_lengths) =
            rest.split_at(rest.iter().position(is_code_length).unwrap_or(rest.len()));
        for element in numbers.iter().filter(|element| !element.bits.is_empty()) {
            self.number(c, element)?;
        }
        self.code_length_code(c, code_lengths)?;
        self.code_lengths(c, runs, numbers.get(2))?;

        let data = elements
            .last()
            .map_or(block.bits.start, |last| last.bits.end)..block.bits.end;
        if data.is_empty() {
            return Ok(());
        }
        c.field("Packets", "The block's data. The Packets view explains it.")
            .shown(|count| Count(count, "packet").to_string())
            .decoded(self.in_space(&data), "bits", block.packets as i64)
    }

    fn number(&self, c: &mut Cursor, element: &Element) -> Parse {
        let (name, about) = match element.role {
            Role::IsFinal => ("BFINAL", "Whether this is the last block."),
            Role::BlockType => ("BTYPE", "How the block is coded."),
            Role::StoredLength => ("LEN", "How many bytes are stored."),
            Role::StoredComplement => ("NLEN", "LEN with every bit inverted."),
            Role::SymbolCount { alphabet, .. } => match alphabet {
                Alphabet::LiteralOrLength => (
                    "HLIT",
                    "How many literal/length symbols have a code length, less 257.",
                ),
                Alphabet::Distance => (
                    "HDIST",
                    "How many distance symbols have a code length, less 1.",
                ),
                Alphabet::CodeLength => (
                    "HCLEN",
                    "How many code-length symbols have a code length, less 4.",
                ),
            },
            _ => ("Padding", "Unused bits that fill up the byte."),
        };
        let meaning = |_| match element.role {
            Role::BlockType => block_type_name(element.value).to_owned(),
            Role::SymbolCount { base, .. } => Count(base + element.value, "symbol").to_string(),
            _ => element.value.to_string(),
        };
        c.field(name, about).shown(meaning).decoded(
            self.in_space(&element.bits),
            "UB",
            element.value,
        )
    }

    fn code_length_code(&self, c: &mut Cursor, lengths: &[Element]) -> Parse {
        let Some(first) = lengths.first() else {
            return Ok(());
        };
        c.seek(self.in_space(&first.bits).start / 8);
        let about = "A small Huffman code, in which the code lengths of the other two are stored.";
        c.repeat("CodeLengthCode", about, lengths.len() as u32, |c, index| {
            let Element {
                role: Role::CodeLengthFor(symbol),
                bits,
                value,
            } = &lengths[index as usize]
            else {
                return Ok(());
            };
            let described = || Alphabet::CodeLength.describe((*symbol).into());
            c.field(
                "Length",
                "The length of one code-length symbol's code. 0 if it is not used.",
            )
            .shown(|length| {
                format!(
                    "{} for symbol {symbol} ({})",
                    Count(length, "bit"),
                    described()
                )
            })
            .decoded(self.in_space(bits), "UB", *value)
        })
    }

    /// `elements` are symbols, each followed by its extra bits if it stands for a run.
    fn code_lengths(&self, c: &mut Cursor, elements: &[Element], hlit: Option<&Element>) -> Parse {
        let (Some(first), Some(literal_count)) = (elements.first(), hlit.map(Element::total))
        else {
            return Ok(());
        };
        let mut runs = Vec::new();
        let mut symbols = 0..0;
        for run in elements.chunk_by(|_, next| matches!(next.role, Role::Extra { .. })) {
            symbols = symbols.end..symbols.end + run.get(1).map_or(1, Element::total);
            runs.push((run, symbols.clone()));
        }
        let symbol_name = |symbol: u16| match symbol.checked_sub(literal_count) {
            None => Alphabet::LiteralOrLength.describe(symbol),
            Some(symbol) => Alphabet::Distance.describe(symbol),
        };

        c.seek(self.in_space(&first.bits).start / 8);
        let about =
            "The code length of each literal/length symbol, and then of each distance symbol.";
        c.repeat("CodeLengths", about, runs.len() as u32, |c, index| {
            let (run, symbols) = &runs[index as usize];
            let meaning = |_| {
                let first = symbol_name(symbols.start);
                let count = Count(symbols.len(), "symbol");
                match run[0].value {
                    length @ ..16 => format!("{first}: {}", Alphabet::CodeLength.describe(length)),
                    16 => format!("{count} from {first}: the previous length"),
                    _ => format!("{count} from {first}: no code"),
                }
            };
            let bits = run[0].bits.start..run[run.len() - 1].bits.end;
            c.field(
                "Run",
                "A code-length symbol. 16, 17 and 18 are runs, with a count in extra bits.",
            )
            .shown(meaning)
            .decoded(self.in_space(&bits), "bits", run[0].value)
        })
    }
}
