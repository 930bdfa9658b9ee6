//! The size of an instruction that can hold no fault, worked out from the table of opcodes.

use packlens_cursor::Plain;

use super::Table;
use super::opcodes::{Form, OPCODES};

/// In place of a table: any number of up to three bytes, anything at all, or nothing.
const ANY_NUMBER: usize = Table::COUNT;
const ANYTHING: usize = Table::COUNT + 1;
const NOTHING: usize = Table::COUNT + 2;

/// What follows an opcode: nothing, a byte, or one or two `u30`.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Plan {
    leaves: u8,
    /// Where its last byte starts, if each operand takes one.
    last_byte: u8,
    /// All ones if the first operand is a `u30`, and the top bit if the second is.
    first_mask: u8,
    second_mask: u8,
    /// What the first operand is an index into.
    table: u8,
}

static PLANS: [Plan; 256] = {
    let mut plans = [Plan { leaves: 0, last_byte: 0, first_mask: 0, second_mask: 0, table: NOTHING as u8 }; 256];
    let mut row = 0;
    while row < OPCODES.len() {
        let operands = OPCODES[row].operands;
        let has_second = operands.len() == 2 && matches!(operands[1].form, Form::Number);
        let table = match operands {
            _ if OPCODES[row].needs_floats => NOTHING,
            [] => ANYTHING,
            [_, _, ..] if !has_second => NOTHING,
            [first, ..] => match first.form {
                Form::Byte | Form::SignedByte if !has_second => ANYTHING,
                Form::Number | Form::Short => ANY_NUMBER,
                // A listener wants to know which method makes each closure.
                Form::Index(table) if !matches!(table, Table::Method) => table as usize,
                _ => NOTHING,
            },
        };
        plans[OPCODES[row].code as usize] = Plan {
            leaves: 1 + operands.len() as u8,
            last_byte: 8 * operands.len() as u8,
            first_mask: if table == ANYTHING { 0 } else { 0xFF },
            second_mask: if has_second { 0x80 } else { 0 },
            table: table as u8,
        };
        row += 1;
    }
    plans
};

/// One more than each table's last index, as a `u30` stores it. Stored numbers sort as their values do, so an index
/// needs no decoding. One that is padded at worst seems too large.
#[derive(Clone, Copy)]
pub(super) struct Ends([u32; 16]);

impl Default for Ends {
    fn default() -> Self {
        let mut ends = [0; 16];
        (ends[ANY_NUMBER], ends[ANYTHING]) = (0x80_0000, u32::MAX);
        Self(ends)
    }
}

impl Ends {
    pub fn set(&mut self, table: Table, end: u32) {
        self.0[table as usize] = match end.min(0x1F_FFFF) {
            end @ ..0x80 => end,
            end @ ..0x4000 => 0x80 | end & 0x7F | end >> 7 << 8,
            end => 0x8080 | end & 0x7F | end << 1 & 0x7F00 | end >> 14 << 16,
        };
    }

    /// Measures instructions that follow each other, the first of which starts with `start`.
    ///
    /// Three bytes give a size, and they came with the instruction before. So no size waits for its own bytes to load.
    #[inline(always)]
    pub fn measure(&self, start: [u8; 3]) -> impl FnMut([u8; 8], u32) -> Option<Plain> {
        let mut head = u32::from_le_bytes([start[0], start[1], start[2], 0]);
        #[inline(always)]
        move |bytes, _| {
            let (plan, word) = (PLANS[head as usize % 256], u64::from_le_bytes(bytes));
            let second_byte = head >> 12 & 8;
            let further_bits = second_byte + (second_byte & head >> 20);
            let last_byte = u32::from(plan.last_byte) + (further_bits & u32::from(plan.first_mask));
            let tail = (word >> (last_byte % 64)) as u32;
            head = tail >> 8;

            let first = word as u32 >> 8 & !(0xFFFF_FF00 << further_bits);
            let is_plain = first < self.0[usize::from(plan.table) % 16] && tail as u8 & plan.second_mask == 0;
            is_plain.then_some(Plain { bits: last_byte + 8, leaves: plan.leaves.into() })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Ends, Table};

    const CALL_PROPERTY: u8 = 0x46;

    fn bits_of_call(name: &[u8], arguments: u8, multinames: u32) -> Option<u32> {
        let (mut bytes, mut ends) = ([CALL_PROPERTY, 0, 0, 0, 0, 0, 0, 0], Ends::default());
        bytes[1..][..name.len()].copy_from_slice(name);
        bytes[1 + name.len()] = arguments;
        ends.set(Table::Multiname, multinames);
        ends.measure([bytes[0], bytes[1], bytes[2]])(bytes, 0).map(|plain| plain.bits)
    }

    #[test]
    fn an_index_is_plain_only_inside_its_table() {
        let indexes: [(u32, &[u8]); 6] = [
            (0, &[0]),
            (127, &[0x7F]),
            (128, &[0x80, 1]),
            (16_383, &[0xFF, 0x7F]),
            (16_384, &[0x80, 0x80, 1]),
            (70_000, &[0xF0, 0xA2, 4]),
        ];
        for (index, stored) in indexes {
            for end in indexes.iter().flat_map(|&(other, _)| [other, other + 1]) {
                let expected = (index < end).then_some(16 + 8 * stored.len() as u32);
                assert_eq!(bits_of_call(stored, 2, end), expected, "index {index} of {end}");
            }
        }
    }

    #[test]
    fn longer_numbers_are_left_to_the_parser() {
        assert_eq!(bits_of_call(&[0x80, 0x80, 0x80, 1], 0, u32::MAX), None);
        assert_eq!(bits_of_call(&[1], 0x80, 9), None);
    }
}
