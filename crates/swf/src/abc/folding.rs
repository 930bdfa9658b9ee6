//! What each instruction does to the constants on the stack.

use packlens_cursor::{Cursor, Parse};

use super::opcodes::Opcode;
use super::{Abc, Table, pools};
use crate::flow::{Binary, Constants, Operation, Unary, Value};

impl Abc<'_> {
    /// Applies an instruction that is no branch. `operand` is the value of its first.
    pub(super) fn fold(&self, constants: &mut Constants, opcode: &Opcode, operand: i64) {
        let index = operand as u32;
        let value = match opcode.name {
            "pushbyte" | "pushshort" => Value::number(operand as i16),
            "pushint" => self.pooled(Table::Int, index, |c| pools::int(c).map(Value::number)),
            "pushuint" => self.pooled(Table::Uint, index, |c| pools::uint(c).map(Value::number)),
            "pushdouble" => self.pooled(Table::Double, index, |c| {
                pools::double(c).map(Value::number)
            }),
            "pushstring" => self.pooled(Table::String, index, |c| {
                pools::string(c).map(|text| Value::Other(!text.bytes.is_empty()))
            }),
            name => return fold(constants, name),
        };
        constants.push(value);
    }

    fn pooled(&self, table: Table, index: u32, read: fn(&mut Cursor) -> Parse<Value>) -> Value {
        let value = self.entry(table, index).and_then(|entry| entry.read(read));
        value.unwrap_or(Value::Unknown)
    }
}

/// Pops the operands of a branch, and returns whether it is taken, if that is known.
pub(super) fn condition(constants: &mut Constants, opcode: &Opcode) -> Option<bool> {
    let (comparison, is_taken_if) = match opcode.name {
        "jump" => return Some(true),
        "iftrue" => (None, true),
        "iffalse" => (None, false),
        "ifeq" => (Some(Binary::Equal), true),
        "ifne" => (Some(Binary::Equal), false),
        "ifstricteq" => (Some(Binary::StrictEqual), true),
        "ifstrictne" => (Some(Binary::StrictEqual), false),
        "iflt" => (Some(Binary::Less), true),
        "ifnlt" => (Some(Binary::Less), false),
        "ifle" => (Some(Binary::LessOrEqual), true),
        "ifnle" => (Some(Binary::LessOrEqual), false),
        "ifgt" => (Some(Binary::Greater), true),
        "ifngt" => (Some(Binary::Greater), false),
        "ifge" => (Some(Binary::GreaterOrEqual), true),
        "ifnge" => (Some(Binary::GreaterOrEqual), false),
        _ => {
            constants.apply(Operation::Unknown);
            return None;
        }
    };
    constants.apply(comparison.map_or(Operation::Nothing, Operation::Binary));
    constants.pop().truth().map(|truth| truth == is_taken_if)
}

fn fold(constants: &mut Constants, name: &str) {
    let Some(name) = name.strip_suffix("_i").filter(|name| is_arithmetic(name)) else {
        return constants.apply(operation(name));
    };
    // These convert their operands and their result to ints.
    let to_int = Operation::Unary(Unary::ToInt);
    constants.apply(to_int);
    if matches!(operation(name), Operation::Binary(_)) {
        for operation in [Operation::Swap, to_int, Operation::Swap] {
            constants.apply(operation);
        }
    }
    constants.apply(match name {
        "multiply" => Operation::Binary(Binary::MultiplyInts),
        name => operation(name),
    });
    constants.apply(to_int);
}

fn is_arithmetic(name: &str) -> bool {
    matches!(
        name,
        "increment" | "decrement" | "negate" | "add" | "subtract" | "multiply"
    )
}

fn operation(name: &str) -> Operation {
    match name {
        "nop" | "label" | "kill" | "coerce_a" | "debug" | "debugline" | "debugfile"
        | "inclocal" | "declocal" | "inclocal_i" | "declocal_i" => Operation::Nothing,
        "pushtrue" => Operation::Push(Value::Boolean(true)),
        "pushfalse" => Operation::Push(Value::Boolean(false)),
        "pushnull" | "pushundefined" | "pushnan" => Operation::Push(Value::Other(false)),
        "getlocal" | "getlocal_0" | "getlocal_1" | "getlocal_2" | "getlocal_3" => {
            Operation::Push(Value::Unknown)
        }
        "pop" | "pushscope" | "setlocal" | "setlocal_0" | "setlocal_1" | "setlocal_2"
        | "setlocal_3" => Operation::Pop,
        "dup" => Operation::Duplicate,
        "swap" => Operation::Swap,
        "not" => Operation::Unary(Unary::Not),
        "bitnot" => Operation::Unary(Unary::BitNot),
        "negate" => Operation::Unary(Unary::Negate),
        "increment" => Operation::Unary(Unary::Increment),
        "decrement" => Operation::Unary(Unary::Decrement),
        "convert_b" | "coerce_b" => Operation::Unary(Unary::ToBoolean),
        "convert_d" | "coerce_d" => Operation::Unary(Unary::ToNumber),
        "convert_i" | "coerce_i" => Operation::Unary(Unary::ToInt),
        "convert_u" | "coerce_u" => Operation::Unary(Unary::ToUint),
        "add" => Operation::Binary(Binary::Add),
        "subtract" => Operation::Binary(Binary::Subtract),
        "multiply" => Operation::Binary(Binary::Multiply),
        "divide" => Operation::Binary(Binary::Divide),
        "modulo" => Operation::Binary(Binary::Modulo),
        "bitand" => Operation::Binary(Binary::BitAnd),
        "bitor" => Operation::Binary(Binary::BitOr),
        "bitxor" => Operation::Binary(Binary::BitXor),
        "lshift" => Operation::Binary(Binary::ShiftLeft),
        "rshift" => Operation::Binary(Binary::ShiftRight),
        "urshift" => Operation::Binary(Binary::ShiftRightUnsigned),
        "equals" => Operation::Binary(Binary::Equal),
        "strictequals" => Operation::Binary(Binary::StrictEqual),
        "lessthan" => Operation::Binary(Binary::Less),
        "lessequals" => Operation::Binary(Binary::LessOrEqual),
        "greaterthan" => Operation::Binary(Binary::Greater),
        "greaterequals" => Operation::Binary(Binary::GreaterOrEqual),
        _ => Operation::Unknown,
    }
}
