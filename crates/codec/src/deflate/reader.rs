//! Reading deflate's numbers and symbols, and naming each as it is read.

use std::ops::Range;

use super::symbols::Span;
use super::{Alphabet, DeflateFault};
use crate::huffman::HuffmanCode;

/// One number or symbol of a deflate stream.
#[derive(Clone, Debug)]
pub struct Element {
    /// What it is for.
    pub role: Role,
    /// Its bit positions in reading order, which starts at the lowest bit of a byte.
    pub bits: Range<u64>,
    /// The number, or the symbol.
    pub value: u16,
}

impl Element {
    /// The value, plus the base that its role adds to it.
    pub fn total(&self) -> u16 {
        match self.role {
            Role::SymbolCount { base, .. } | Role::Extra { base, .. } => base + self.value,
            _ => self.value,
        }
    }
}

/// What an [`Element`] is for. The names in capitals are those of RFC 1951.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// BFINAL.
    IsFinal,
    /// BTYPE.
    BlockType,
    /// The bits that fill up a byte before a stored block's length.
    Padding,
    /// LEN.
    StoredLength,
    /// NLEN.
    StoredComplement,
    /// HLIT, HDIST or HCLEN: how many symbols have a code length, less `base`.
    #[expect(missing_docs, reason = "the variant describes them")]
    SymbolCount { alphabet: Alphabet, base: u16 },
    /// The length of the code for this code-length symbol.
    CodeLengthFor(u8),
    /// A Huffman-coded symbol.
    Symbol(Alphabet),
    /// The extra bits of the symbol before, which are added to `base`.
    #[expect(missing_docs, reason = "the variant describes them")]
    Extra { alphabet: Alphabet, base: u16 },
}

/// Receives each element. `()` ignores them, and compiles away.
pub(super) trait Sink {
    fn add(&mut self, element: Element);
}

impl Sink for () {
    #[inline(always)]
    fn add(&mut self, _: Element) {}
}

impl Sink for Vec<Element> {
    fn add(&mut self, element: Element) {
        self.push(element);
    }
}

/// A bit reader. Past the end of the input it reads zeros, so a packet needs only one check.
pub(super) struct Reader<'a, S> {
    pub input: &'a [u8],
    pub position: u64,
    pub sink: S,
}

impl<S: Sink> Reader<'_, S> {
    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let rest = self
            .input
            .get((self.position / 8) as usize..)
            .unwrap_or_default();
        let bytes = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
        u64::from_le_bytes(bytes) >> (self.position % 8)
    }

    #[inline(always)]
    fn advance(&mut self, role: Role, width: u32, value: u16) -> u16 {
        let bits = self.position..self.position + u64::from(width);
        self.position = bits.end;
        self.sink.add(Element { role, bits, value });
        value
    }

    /// Reads a number of up to 16 bits, lowest bit first.
    #[inline(always)]
    pub fn number(&mut self, role: Role, width: u32) -> u16 {
        self.advance(role, width, (self.peek() & ((1 << width) - 1)) as u16)
    }

    #[inline(always)]
    pub fn symbol(&mut self, alphabet: Alphabet, code: &HuffmanCode) -> Result<u16, DeflateFault> {
        let Some((symbol, length)) = code.decode(self.peek()) else {
            // Only a code with one symbol or none may be incomplete, so one bit decides.
            self.position += 1;
            return Err(DeflateFault::UnassignedCode(alphabet));
        };
        Ok(self.advance(Role::Symbol(alphabet), length, symbol))
    }

    /// Reads the extra bits of a symbol, and returns the number that they choose from its span.
    #[inline(always)]
    pub fn extra(&mut self, alphabet: Alphabet, Span { base, extra_bits }: Span) -> u16 {
        base + self.number(Role::Extra { alphabet, base }, extra_bits.into())
    }

    pub fn end(&self) -> u64 {
        8 * self.input.len() as u64
    }

    /// Replaces `result` with a cut if it was read from past the end of the input.
    #[inline(always)]
    pub fn unless_cut<T>(&mut self, result: Result<T, DeflateFault>) -> Result<T, DeflateFault> {
        if self.position > self.end() {
            self.position = self.end();
            return Err(DeflateFault::Cut);
        }
        result
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; 8] {
    let mut bytes = [0; 8];
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}
