//! The size of an instruction that can hold no fault, worked out from the table of opcodes.

use packlens_cursor::Plain;

use super::Table;
use super::opcodes::{Form, OPCODES};

/// What follows an opcode, in the order that all plain instructions have it.
#[derive(Clone, Copy)]
struct Plan {
    is_plain: bool,
    /// At most two `u30`, or else one byte.
    numbers: u8,
    bytes: u8,
    /// The table that the first number is an index into, or else [`Table::COUNT`].
    table: u8,
}

static PLANS: [Plan; 256] = {
    let mut plans = [Plan { is_plain: false, numbers: 0, bytes: 0, table: 0 }; 256];
    let mut row = 0;
    while row < OPCODES.len() {
        let operands = OPCODES[row].operands;
        let first = if let [first, ..] = operands { Some(first.form) } else { None };
        let rest_is_plain = operands.len() < 2 || operands.len() == 2 && matches!(operands[1].form, Form::Number);
        let (is_plain, bytes, table) = match first {
            // A listener wants to know which method makes each closure.
            Some(Form::Branch | Form::Case | Form::Cases | Form::Index(Table::Method)) => (false, 0, Table::COUNT),
            Some(Form::Byte | Form::SignedByte) => (operands.len() == 1, 1, Table::COUNT),
            Some(Form::Index(table)) => (rest_is_plain, 0, table as usize),
            Some(Form::Number | Form::Short) | None => (rest_is_plain, 0, Table::COUNT),
        };
        plans[OPCODES[row].code as usize] =
            Plan { is_plain, numbers: operands.len() as u8 - bytes, bytes, table: table as u8 };
        row += 1;
    }
    plans
};

/// `ends` has one more than the last index of each table. Opcodes are too hard to predict, so this does not branch on them.
#[inline(always)]
pub(super) fn measure(bytes: [u8; 8], ends: &[u32; 16]) -> Option<Plain> {
    let (plan, operands) = (PLANS[usize::from(bytes[0])], u64::from_le_bytes(bytes) >> 8);
    // The top bit of each byte that would end a number, and then how far the first two such lie.
    let last_bytes = !operands & 0x80_8080_8080;
    let (one, two) = (last_bytes.trailing_zeros() + 1, (last_bytes & last_bytes.wrapping_sub(1)).trailing_zeros() + 1);
    let (has_one, has_two) = (u32::from(plan.numbers > 0), u32::from(plan.numbers > 1));
    let (first_bits, number_bits) = (has_one * one, has_one * one + has_two * (two - one));
    let first = operands as u32 & !(u32::MAX << (first_bits % 32));
    let index = first & 0x7F | first >> 1 & 0x3F80 | first >> 2 & 0x1F_C000;
    let is_plain =
        plan.is_plain & (first_bits <= 24) & (number_bits <= 40) & (index < ends[usize::from(plan.table) % 16]);
    let (bytes, numbers) = (u32::from(plan.bytes), u32::from(plan.numbers));
    is_plain.then_some(Plain { bits: 8 + number_bits + 8 * bytes, leaves: 1 + numbers + bytes })
}
