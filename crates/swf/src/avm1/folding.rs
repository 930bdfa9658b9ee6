//! What each action does to the constants on the stack.

use std::sync::LazyLock;

use super::push::Pushed;
use super::table::Action;
use crate::flow::{Binary, Constants, Operation, Unary, Value};

/// From this version, a string is true unless it is empty. Before it, its number counts.
const FIRST_VERSION_WITH_TRUE_STRINGS: u8 = 7;

pub(super) fn push(constants: &mut Constants, pushed: Pushed, version: u8) {
    constants.push(match pushed {
        Pushed::Float(number) => Value::number(number),
        Pushed::Double(number) => Value::number(number),
        Pushed::Integer(number) => Value::number(number),
        Pushed::Boolean(truth) => Value::Boolean(truth),
        Pushed::Null | Pushed::Undefined => Value::Other(false),
        Pushed::String(text) => string(text.bytes, version),
        Pushed::Register(_) | Pushed::Constant(_) => Value::Unknown,
        Pushed::UnknownType => return constants.apply(Operation::Unknown),
    });
}

/// Obfuscators keep the state of a flattened script in a variable whose name is a few control
/// characters. Any other name may be a property, or have a setter, so it is not tracked.
fn string(bytes: &[u8], version: u8) -> Value {
    match bytes.len() {
        0 => Value::Other(false),
        1..=8 if bytes.iter().all(u8::is_ascii_control) => Value::Name(
            bytes
                .iter()
                .fold(0, |name, &byte| name << 8 | u64::from(byte)),
        ),
        _ if version >= FIRST_VERSION_WITH_TRUE_STRINGS => Value::Other(true),
        _ => Value::Unknown,
    }
}

/// What an action does to the constants.
#[derive(Clone, Copy)]
enum Fold {
    Stack(Operation),
    Condition,
    GetVariable,
    SetVariable,
    ShiftRightUnsigned,
}

static BY_CODE: LazyLock<[Fold; 256]> = LazyLock::new(|| {
    std::array::from_fn(|code| match Action::with_code(code as u8).name {
        "If" => Fold::Condition,
        "GetVariable" => Fold::GetVariable,
        "SetVariable" | "DefineLocal" => Fold::SetVariable,
        "BitURShift" => Fold::ShiftRightUnsigned,
        name => Fold::Stack(operation(name)),
    })
});

/// Applies the action with this `code`. The values of a Push have been pushed already.
///
/// For an If, it returns whether that jumps, if this is known.
#[inline]
pub(super) fn apply(constants: &mut Constants, code: u8) -> Option<bool> {
    match BY_CODE[usize::from(code)] {
        Fold::Stack(operation) => constants.apply(operation),
        Fold::Condition => return constants.pop().truth(),
        Fold::GetVariable => constants.get_variable(),
        Fold::SetVariable => constants.set_variable(),
        // Whether a result with its highest bit set has a sign depends on the version.
        Fold::ShiftRightUnsigned => {
            constants.apply(Operation::Binary(Binary::ShiftRightUnsigned));
            let result = constants.pop().to_number();
            let result = result.filter(|&number| number <= i32::MAX.into());
            constants.push(result.map_or(Value::Unknown, Value::Number));
        }
    }
    None
}

fn operation(name: &str) -> Operation {
    match name {
        "Push" | "Jump" | "ConstantPool" | "StoreRegister" | "StrictMode" | "Play" | "Stop"
        | "Unknown" => Operation::Nothing,
        "GetTime" => Operation::Push(Value::Unknown),
        "Pop" => Operation::Pop,
        "PushDuplicate" => Operation::Duplicate,
        "StackSwap" => Operation::Swap,
        "Not" => Operation::Unary(Unary::Not),
        "Increment" => Operation::Unary(Unary::Increment),
        "Decrement" => Operation::Unary(Unary::Decrement),
        "ToInteger" => Operation::Unary(Unary::ToInt),
        "ToNumber" => Operation::Unary(Unary::ToNumber),
        "Add" | "Add2" => Operation::Binary(Binary::Add),
        "Subtract" => Operation::Binary(Binary::Subtract),
        "Multiply" => Operation::Binary(Binary::Multiply),
        "Divide" => Operation::Binary(Binary::Divide),
        "Modulo" => Operation::Binary(Binary::Modulo),
        "BitAnd" => Operation::Binary(Binary::BitAnd),
        "BitOr" => Operation::Binary(Binary::BitOr),
        "BitXor" => Operation::Binary(Binary::BitXor),
        "BitLShift" => Operation::Binary(Binary::ShiftLeft),
        "BitRShift" => Operation::Binary(Binary::ShiftRight),
        "And" => Operation::Binary(Binary::And),
        "Or" => Operation::Binary(Binary::Or),
        "Equals" | "Equals2" => Operation::Binary(Binary::Equal),
        "StrictEquals" => Operation::Binary(Binary::StrictEqual),
        "Less" | "Less2" => Operation::Binary(Binary::Less),
        "Greater" => Operation::Binary(Binary::Greater),
        _ => Operation::Unknown,
    }
}
