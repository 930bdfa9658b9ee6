//! Each instruction's bits, as Motorola's programmer's reference manual gives them.

use self::Argument::{
    Address, Branch, Control, Count, Data, Destination, Displaced, Ea, Field, Immediate,
    ImmediateWord, List, Named, Pair, Pairs, Postincrement, Predecrement, Quick, Register,
    ShortBranch, Signed, SignedByte, Vector,
};
use self::Sizing::{At, Fixed, LongAt, Short, Unwritten};
use crate::addressing::{
    ALTERABLE, ANY, CONTROL, DATA, DATA_REGISTER, IMMEDIATE, MEMORY, Modes, PC_RELATIVE,
    POSTINCREMENT, PREDECREMENT,
};
use crate::instruction::Cpu::{self, M68000, M68020};
use crate::instruction::Size;

/// One form of an instruction. In `mask` and `bits`, and in the positions of its arguments, the opcode
/// word is bits 0 to 15. A second word that belongs to it is bits 16 to 31.
pub(crate) struct Row {
    /// The first processor that has it.
    pub cpu: Cpu,
    pub mask: u32,
    pub bits: u32,
    pub has_second_word: bool,
    /// A `?` stands for the condition in bits 8 to 11.
    pub mnemonic: &'static str,
    pub sizing: Sizing,
    pub arguments: &'static [Argument],
}

/// Where an instruction's size comes from.
#[derive(Clone, Copy)]
pub(crate) enum Sizing {
    /// It has only one, which is not written.
    Unwritten,
    /// A branch whose distance is in the opcode word.
    Short,
    Fixed(Size),
    /// Two bits from this position: byte, word or long.
    At(u32),
    /// The bit at this position: word or long.
    LongAt(u32),
}

const BYTE: Sizing = Fixed(Size::Byte);
const WORD: Sizing = Fixed(Size::Word);
const LONG: Sizing = Fixed(Size::Long);

/// Where an operand comes from. A register's number is the position of its bits.
#[derive(Clone, Copy)]
pub(crate) enum Argument {
    /// The effective address in bits 0 to 5.
    Ea(Modes),
    /// That of a move, in bits 6 to 11.
    Destination,
    /// An effective address with a bit field.
    Field(Modes),
    Data(u32),
    Address(u32),
    /// A data or an address register.
    Register(u32),
    Predecrement(u32),
    Postincrement(u32),
    /// A distance from the address register in bits 0 to 2.
    Displaced,
    Named(&'static str),
    Control,
    /// The registers of `movem`.
    List,
    /// Two data registers that hold 64 bits, or a remainder and a quotient.
    Pair,
    /// All the operands of `cas2`.
    Pairs,
    Immediate,
    ImmediateWord,
    Signed,
    SignedByte,
    /// From 1 to 8.
    Quick,
    /// A shift's count: quick, or in a register.
    Count,
    /// A number in so many of the lowest bits.
    Vector(u32),
    Branch,
    ShortBranch,
}

/// In `pattern` a dot is a bit of an operand, and a space starts the second word.
const fn row(
    cpu: Cpu,
    pattern: &str,
    mnemonic: &'static str,
    sizing: Sizing,
    arguments: &'static [Argument],
) -> Row {
    let pattern = pattern.as_bytes();
    let (mut mask, mut bits) = (0, 0);
    let mut index = 0;
    while index < pattern.len() {
        if let digit @ (b'0' | b'1') = pattern[index] {
            let position = if index < 16 { 15 - index } else { 48 - index };
            mask |= 1 << position;
            bits |= ((digit - b'0') as u32) << position;
        }
        index += 1;
    }
    Row {
        cpu,
        mask,
        bits,
        has_second_word: pattern.len() > 16,
        mnemonic,
        sizing,
        arguments,
    }
}

/// The first row whose bits fit, and whose operands are allowed, is the instruction.
#[rustfmt::skip]
pub(crate) static ROWS: &[Row] = &[
    // Immediate operands, and single bits
    row(M68000, "0000000000111100", "ori", BYTE, &[Immediate, Named("ccr")]),
    row(M68000, "0000000001111100", "ori", WORD, &[Immediate, Named("sr")]),
    row(M68000, "0000001000111100", "andi", BYTE, &[Immediate, Named("ccr")]),
    row(M68000, "0000001001111100", "andi", WORD, &[Immediate, Named("sr")]),
    row(M68000, "0000101000111100", "eori", BYTE, &[Immediate, Named("ccr")]),
    row(M68000, "0000101001111100", "eori", WORD, &[Immediate, Named("sr")]),
    row(M68000, "00000000........", "ori", At(6), &[Immediate, Ea(DATA & ALTERABLE)]),
    row(M68000, "00000010........", "andi", At(6), &[Immediate, Ea(DATA & ALTERABLE)]),
    row(M68000, "00000100........", "subi", At(6), &[Immediate, Ea(DATA & ALTERABLE)]),
    row(M68000, "00000110........", "addi", At(6), &[Immediate, Ea(DATA & ALTERABLE)]),
    row(M68000, "00001010........", "eori", At(6), &[Immediate, Ea(DATA & ALTERABLE)]),
    row(M68000, "00001100........", "cmpi", At(6), &[Immediate, Ea(DATA & ALTERABLE)]),
    row(M68020, "00001100........", "cmpi", At(6), &[Immediate, Ea(PC_RELATIVE)]),
    row(M68000, "0000...10.001...", "movep", LongAt(6), &[Displaced, Data(9)]),
    row(M68000, "0000...11.001...", "movep", LongAt(6), &[Data(9), Displaced]),
    row(M68000, "0000...100......", "btst", Unwritten, &[Data(9), Ea(DATA)]),
    row(M68000, "0000100000......", "btst", Unwritten, &[Immediate, Ea(DATA & !IMMEDIATE)]),
    row(M68000, "0000...101......", "bchg", Unwritten, &[Data(9), Ea(DATA & ALTERABLE)]),
    row(M68000, "0000100001......", "bchg", Unwritten, &[Immediate, Ea(DATA & ALTERABLE)]),
    row(M68000, "0000...110......", "bclr", Unwritten, &[Data(9), Ea(DATA & ALTERABLE)]),
    row(M68000, "0000100010......", "bclr", Unwritten, &[Immediate, Ea(DATA & ALTERABLE)]),
    row(M68000, "0000...111......", "bset", Unwritten, &[Data(9), Ea(DATA & ALTERABLE)]),
    row(M68000, "0000100011......", "bset", Unwritten, &[Immediate, Ea(DATA & ALTERABLE)]),
    row(M68020, "00000..011...... ....000000000000", "cmp2", At(9), &[Ea(CONTROL), Register(28)]),
    row(M68020, "00000..011...... ....100000000000", "chk2", At(9), &[Ea(CONTROL), Register(28)]),
    row(M68020, "000001101100....", "rtm", Unwritten, &[Register(0)]),
    row(M68020, "0000011011......", "callm", Unwritten, &[Immediate, Ea(CONTROL)]),
    row(M68020, "0000101011...... 0000000...000...", "cas", BYTE, &[Data(16), Data(22), Ea(MEMORY & ALTERABLE)]),
    row(M68020, "0000110011...... 0000000...000...", "cas", WORD, &[Data(16), Data(22), Ea(MEMORY & ALTERABLE)]),
    row(M68020, "0000111011...... 0000000...000...", "cas", LONG, &[Data(16), Data(22), Ea(MEMORY & ALTERABLE)]),
    row(M68020, "000011.011111100 ....000...000...", "cas2", LongAt(9), &[Pairs]),
    row(M68020, "00001110........ ....000000000000", "moves", At(6), &[Ea(MEMORY & ALTERABLE), Register(28)]),
    row(M68020, "00001110........ ....100000000000", "moves", At(6), &[Register(28), Ea(MEMORY & ALTERABLE)]),
    // Moves
    row(M68000, "0010...001......", "movea", LONG, &[Ea(ANY), Address(9)]),
    row(M68000, "0011...001......", "movea", WORD, &[Ea(ANY), Address(9)]),
    row(M68000, "0001............", "move", BYTE, &[Ea(ANY), Destination]),
    row(M68000, "0010............", "move", LONG, &[Ea(ANY), Destination]),
    row(M68000, "0011............", "move", WORD, &[Ea(ANY), Destination]),
    row(M68000, "0111...0........", "moveq", Unwritten, &[SignedByte, Data(9)]),
    row(M68000, "0100000011......", "move", WORD, &[Named("sr"), Ea(DATA & ALTERABLE)]),
    row(M68020, "0100001011......", "move", WORD, &[Named("ccr"), Ea(DATA & ALTERABLE)]),
    row(M68000, "0100010011......", "move", WORD, &[Ea(DATA), Named("ccr")]),
    row(M68000, "0100011011......", "move", WORD, &[Ea(DATA), Named("sr")]),
    row(M68000, "0100111001100...", "move", LONG, &[Address(0), Named("usp")]),
    row(M68000, "0100111001101...", "move", LONG, &[Named("usp"), Address(0)]),
    row(M68020, "0100111001111010 ................", "movec", Unwritten, &[Control, Register(28)]),
    row(M68020, "0100111001111011 ................", "movec", Unwritten, &[Register(28), Control]),
    row(M68000, "010010001....... ................", "movem", LongAt(6), &[List, Ea(CONTROL & ALTERABLE | PREDECREMENT)]),
    row(M68000, "010011001....... ................", "movem", LongAt(6), &[Ea(CONTROL | POSTINCREMENT), List]),
    row(M68000, "0100...111......", "lea", Unwritten, &[Ea(CONTROL), Address(9)]),
    row(M68000, "0100100001......", "pea", Unwritten, &[Ea(CONTROL)]),
    row(M68000, "1100...101000...", "exg", Unwritten, &[Data(9), Data(0)]),
    row(M68000, "1100...101001...", "exg", Unwritten, &[Address(9), Address(0)]),
    row(M68000, "1100...110001...", "exg", Unwritten, &[Data(9), Address(0)]),
    // One operand
    row(M68000, "01000000........", "negx", At(6), &[Ea(DATA & ALTERABLE)]),
    row(M68000, "01000010........", "clr", At(6), &[Ea(DATA & ALTERABLE)]),
    row(M68000, "01000100........", "neg", At(6), &[Ea(DATA & ALTERABLE)]),
    row(M68000, "01000110........", "not", At(6), &[Ea(DATA & ALTERABLE)]),
    row(M68000, "01001010........", "tst", At(6), &[Ea(DATA & ALTERABLE)]),
    row(M68020, "01001010........", "tst", At(6), &[Ea(ANY)]),
    row(M68000, "0100100000......", "nbcd", Unwritten, &[Ea(DATA & ALTERABLE)]),
    row(M68000, "0100101011......", "tas", Unwritten, &[Ea(DATA & ALTERABLE)]),
    row(M68000, "0100100001000...", "swap", Unwritten, &[Data(0)]),
    row(M68000, "010010001.000...", "ext", LongAt(6), &[Data(0)]),
    row(M68020, "0100100111000...", "extb", LONG, &[Data(0)]),
    // Control
    row(M68000, "0100101011111100", "illegal", Unwritten, &[]),
    row(M68000, "0100111001110000", "reset", Unwritten, &[]),
    row(M68000, "0100111001110001", "nop", Unwritten, &[]),
    row(M68000, "0100111001110011", "rte", Unwritten, &[]),
    row(M68000, "0100111001110101", "rts", Unwritten, &[]),
    row(M68000, "0100111001110110", "trapv", Unwritten, &[]),
    row(M68000, "0100111001110111", "rtr", Unwritten, &[]),
    row(M68000, "0100111001110010", "stop", Unwritten, &[ImmediateWord]),
    row(M68020, "0100111001110100", "rtd", Unwritten, &[Signed]),
    row(M68000, "010011100100....", "trap", Unwritten, &[Vector(4)]),
    row(M68020, "0100100001001...", "bkpt", Unwritten, &[Vector(3)]),
    row(M68000, "0100111001010...", "link", WORD, &[Address(0), Signed]),
    row(M68020, "0100100000001...", "link", LONG, &[Address(0), Signed]),
    row(M68000, "0100111001011...", "unlk", Unwritten, &[Address(0)]),
    row(M68000, "0100111010......", "jsr", Unwritten, &[Ea(CONTROL)]),
    row(M68000, "0100111011......", "jmp", Unwritten, &[Ea(CONTROL)]),
    row(M68000, "0100...110......", "chk", WORD, &[Ea(DATA), Data(9)]),
    row(M68020, "0100...100......", "chk", LONG, &[Ea(DATA), Data(9)]),
    row(M68000, "0101....11001...", "db?", Unwritten, &[Data(0), Branch]),
    row(M68000, "0101....11......", "s?", Unwritten, &[Ea(DATA & ALTERABLE)]),
    row(M68020, "0101....1111101.", "trap?", LongAt(0), &[Immediate]),
    row(M68020, "0101....11111100", "trap?", Unwritten, &[]),
    row(M68000, "0110000000000000", "bra", WORD, &[Branch]),
    row(M68020, "0110000011111111", "bra", LONG, &[Branch]),
    row(M68000, "01100000........", "bra", Short, &[ShortBranch]),
    row(M68000, "0110000100000000", "bsr", WORD, &[Branch]),
    row(M68020, "0110000111111111", "bsr", LONG, &[Branch]),
    row(M68000, "01100001........", "bsr", Short, &[ShortBranch]),
    row(M68000, "0110....00000000", "b?", WORD, &[Branch]),
    row(M68020, "0110....11111111", "b?", LONG, &[Branch]),
    row(M68000, "0110............", "b?", Short, &[ShortBranch]),
    // Arithmetic and logic
    row(M68000, "0101...0........", "addq", At(6), &[Quick, Ea(ALTERABLE)]),
    row(M68000, "0101...1........", "subq", At(6), &[Quick, Ea(ALTERABLE)]),
    row(M68000, "1000...0........", "or", At(6), &[Ea(DATA), Data(9)]),
    row(M68000, "1000...1........", "or", At(6), &[Data(9), Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1001...0........", "sub", At(6), &[Ea(ANY), Data(9)]),
    row(M68000, "1001...1........", "sub", At(6), &[Data(9), Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1100...0........", "and", At(6), &[Ea(DATA), Data(9)]),
    row(M68000, "1100...1........", "and", At(6), &[Data(9), Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1101...0........", "add", At(6), &[Ea(ANY), Data(9)]),
    row(M68000, "1101...1........", "add", At(6), &[Data(9), Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1011...0........", "cmp", At(6), &[Ea(ANY), Data(9)]),
    row(M68000, "1011...1........", "eor", At(6), &[Data(9), Ea(DATA & ALTERABLE)]),
    row(M68000, "1011...1..001...", "cmpm", At(6), &[Postincrement(0), Postincrement(9)]),
    row(M68000, "1001....11......", "suba", LongAt(8), &[Ea(ANY), Address(9)]),
    row(M68000, "1011....11......", "cmpa", LongAt(8), &[Ea(ANY), Address(9)]),
    row(M68000, "1101....11......", "adda", LongAt(8), &[Ea(ANY), Address(9)]),
    row(M68000, "1000...100000...", "sbcd", Unwritten, &[Data(0), Data(9)]),
    row(M68000, "1000...100001...", "sbcd", Unwritten, &[Predecrement(0), Predecrement(9)]),
    row(M68000, "1100...100000...", "abcd", Unwritten, &[Data(0), Data(9)]),
    row(M68000, "1100...100001...", "abcd", Unwritten, &[Predecrement(0), Predecrement(9)]),
    row(M68000, "1001...1..000...", "subx", At(6), &[Data(0), Data(9)]),
    row(M68000, "1001...1..001...", "subx", At(6), &[Predecrement(0), Predecrement(9)]),
    row(M68000, "1101...1..000...", "addx", At(6), &[Data(0), Data(9)]),
    row(M68000, "1101...1..001...", "addx", At(6), &[Predecrement(0), Predecrement(9)]),
    row(M68020, "1000...101000...", "pack", Unwritten, &[Data(0), Data(9), ImmediateWord]),
    row(M68020, "1000...101001...", "pack", Unwritten, &[Predecrement(0), Predecrement(9), ImmediateWord]),
    row(M68020, "1000...110000...", "unpk", Unwritten, &[Data(0), Data(9), ImmediateWord]),
    row(M68020, "1000...110001...", "unpk", Unwritten, &[Predecrement(0), Predecrement(9), ImmediateWord]),
    row(M68000, "1000...011......", "divu", WORD, &[Ea(DATA), Data(9)]),
    row(M68000, "1000...111......", "divs", WORD, &[Ea(DATA), Data(9)]),
    row(M68000, "1100...011......", "mulu", WORD, &[Ea(DATA), Data(9)]),
    row(M68000, "1100...111......", "muls", WORD, &[Ea(DATA), Data(9)]),
    row(M68020, "0100110000...... 0...000000000...", "mulu", LONG, &[Ea(DATA), Data(28)]),
    row(M68020, "0100110000...... 0...010000000...", "mulu", LONG, &[Ea(DATA), Pair]),
    row(M68020, "0100110001...... 0...000000000...", "divul", LONG, &[Ea(DATA), Pair]),
    row(M68020, "0100110001...... 0...010000000...", "divu", LONG, &[Ea(DATA), Pair]),
    row(M68020, "0100110000...... 0...100000000...", "muls", LONG, &[Ea(DATA), Data(28)]),
    row(M68020, "0100110000...... 0...110000000...", "muls", LONG, &[Ea(DATA), Pair]),
    row(M68020, "0100110001...... 0...100000000...", "divsl", LONG, &[Ea(DATA), Pair]),
    row(M68020, "0100110001...... 0...110000000...", "divs", LONG, &[Ea(DATA), Pair]),
    // Shifts and bit fields
    row(M68000, "1110...0...00...", "asr", At(6), &[Count, Data(0)]),
    row(M68000, "1110000011......", "asr", WORD, &[Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1110...1...00...", "asl", At(6), &[Count, Data(0)]),
    row(M68000, "1110000111......", "asl", WORD, &[Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1110...0...01...", "lsr", At(6), &[Count, Data(0)]),
    row(M68000, "1110001011......", "lsr", WORD, &[Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1110...1...01...", "lsl", At(6), &[Count, Data(0)]),
    row(M68000, "1110001111......", "lsl", WORD, &[Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1110...0...10...", "roxr", At(6), &[Count, Data(0)]),
    row(M68000, "1110010011......", "roxr", WORD, &[Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1110...1...10...", "roxl", At(6), &[Count, Data(0)]),
    row(M68000, "1110010111......", "roxl", WORD, &[Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1110...0...11...", "ror", At(6), &[Count, Data(0)]),
    row(M68000, "1110011011......", "ror", WORD, &[Ea(MEMORY & ALTERABLE)]),
    row(M68000, "1110...1...11...", "rol", At(6), &[Count, Data(0)]),
    row(M68000, "1110011111......", "rol", WORD, &[Ea(MEMORY & ALTERABLE)]),
    row(M68020, "1110100011...... 0000............", "bftst", Unwritten, &[Field(DATA_REGISTER | CONTROL)]),
    row(M68020, "1110100111...... 0...............", "bfextu", Unwritten, &[Field(DATA_REGISTER | CONTROL), Data(28)]),
    row(M68020, "1110101011...... 0000............", "bfchg", Unwritten, &[Field(DATA_REGISTER | CONTROL & ALTERABLE)]),
    row(M68020, "1110101111...... 0...............", "bfexts", Unwritten, &[Field(DATA_REGISTER | CONTROL), Data(28)]),
    row(M68020, "1110110011...... 0000............", "bfclr", Unwritten, &[Field(DATA_REGISTER | CONTROL & ALTERABLE)]),
    row(M68020, "1110110111...... 0...............", "bfffo", Unwritten, &[Field(DATA_REGISTER | CONTROL), Data(28)]),
    row(M68020, "1110111011...... 0000............", "bfset", Unwritten, &[Field(DATA_REGISTER | CONTROL & ALTERABLE)]),
    row(M68020, "1110111111...... 0...............", "bfins", Unwritten, &[Data(28), Field(DATA_REGISTER | CONTROL & ALTERABLE)]),
];
