//! A branch on a constant goes one way. The results are those that ECMAScript defines.

use packlens_fixtures::Writer;
use packlens_fixtures::specimens::action;
use packlens_swf::{ACTIONS, OPCODES};

use super::{PLAY, STOP, abc, branch, is_unreachable, jump, listing, with_script};

/// The operands, the names of the action and of the instruction, and the result.
#[rustfmt::skip]
const NUMBERS: &[(&[i8], &str, &str, f64)] = &[
    (&[7, -9], "Add", "add", -2.0),
    (&[7, -9], "Add2", "add_i", -2.0),
    (&[7, -9], "Subtract", "subtract", 16.0),
    (&[7, -9], "", "subtract_i", 16.0),
    (&[7, -9], "Multiply", "multiply", -63.0),
    (&[7, -9], "", "multiply_i", -63.0),
    (&[-8, 2], "Divide", "divide", -4.0),
    (&[-7, 4], "Modulo", "modulo", -3.0),
    (&[12, 10], "BitAnd", "bitand", 8.0),
    (&[12, 10], "BitOr", "bitor", 14.0),
    (&[12, 10], "BitXor", "bitxor", 6.0),
    (&[3, 34], "BitLShift", "lshift", 12.0),
    (&[-8, 1], "BitRShift", "rshift", -4.0),
    (&[-8, 28], "BitURShift", "urshift", 15.0),
    (&[7], "Increment", "increment", 8.0),
    (&[7], "Decrement", "decrement_i", 6.0),
    (&[7], "", "negate", -7.0),
    (&[7], "", "bitnot", -8.0),
    (&[7, 2], "Divide ToInteger", "divide convert_i", 3.0),
    (&[-1, 28], "", "swap convert_u swap rshift", -1.0),
    (&[7, 2], "StackSwap Subtract", "swap subtract", -5.0),
    (&[7, 2], "Pop PushDuplicate Add", "pop dup add", 14.0),
    (&[], "GetTime PushDuplicate BitXor", "getlocal_1 dup bitxor", 0.0),
    (&[5, 6], "Equals ToNumber", "equals convert_d", 0.0),
    (&[5, 5], "Equals2 ToNumber", "strictequals convert_d", 1.0),
    (&[5, 6], "Less ToNumber", "lessthan convert_d", 1.0),
    (&[5, 5], "Less2 ToNumber", "lessthan convert_d", 0.0),
    (&[5, 5], "", "lessequals convert_d", 1.0),
    (&[6, 5], "Greater ToNumber", "greaterthan convert_d", 1.0),
    (&[4, 5], "", "greaterequals convert_d", 0.0),
    (&[5, 0], "And ToNumber", "", 0.0),
    (&[5, 0], "Or ToNumber", "", 1.0),
    (&[1, 0], "Not StrictEquals ToNumber", "not strictequals convert_d", 0.0),
    (&[1, 0], "Not Equals2 ToNumber", "not equals convert_d", 1.0),
];

/// Which of the two instructions with these names are reachable.
fn reached(file: &[u8], names: [&str; 2]) -> [bool; 2] {
    let lines = listing(file);
    names.map(|name| !is_unreachable(lines.iter().find(|line| line.name == name).unwrap()))
}

fn actions(names: &str) -> Vec<u8> {
    let code = |name| ACTIONS.iter().find(|row| row.name == name).unwrap().code;
    names.split(' ').map(code).collect()
}

fn instructions(names: &str) -> Vec<u8> {
    let code = |name| OPCODES.iter().find(|row| row.name == name).unwrap().code;
    names.split(' ').map(code).collect()
}

fn push_double(number: impl Into<f64>) -> Vec<u8> {
    let bits = number.into().to_bits().rotate_left(32);
    action(0x96, Writer::new().u8(6).bytes(bits.to_le_bytes()))
}

fn push_bytes(numbers: &[i8]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|&byte| [0x24, byte as u8])
        .collect()
}

/// Whether an If after `condition` can be taken, and whether it can fall through.
fn avm1_ways(condition: Vec<u8>) -> [bool; 2] {
    let script = [condition, branch(6), vec![STOP], jump(1), vec![PLAY]];
    reached(&with_script(&script), ["Play", "Stop"])
}

/// The same for the ABC branch with this `name`.
fn abc_ways(condition: Vec<u8>, name: &str) -> [bool; 2] {
    let branch = abc::branch(instructions(name)[0], 1);
    let code = [condition, branch, instructions("throw returnvalue")];
    reached(&abc::with_code(&code.concat()), ["returnvalue", "throw"])
}

#[test]
fn actions_are_folded() {
    for &(operands, names, _, result) in NUMBERS.iter().filter(|row| !row.1.is_empty()) {
        let operands: Vec<_> = operands.iter().copied().flat_map(push_double).collect();
        for (compared, ways) in [(result, [true, false]), (result + 1.0, [false, true])] {
            let comparison = [push_double(compared), actions("StrictEquals")].concat();
            let condition = [operands.clone(), actions(names), comparison].concat();
            assert_eq!(avm1_ways(condition), ways, "{names}");
        }
    }
}

#[test]
fn instructions_are_folded() {
    for &(operands, _, names, result) in NUMBERS.iter().filter(|row| !row.2.is_empty()) {
        for (compared, ways) in [(result, [true, false]), (result + 1.0, [false, true])] {
            let compared = push_bytes(&[compared as i8]);
            let condition = [push_bytes(operands), instructions(names), compared].concat();
            assert_eq!(abc_ways(condition, "ifstricteq"), ways, "{names}");
        }
    }
}

#[test]
fn each_comparing_branch_is_decided() {
    // Whether it is taken for 1, 2 and 3 against 2.
    for (names, taken) in [
        ("ifeq ifstricteq", [false, true, false]),
        ("ifne ifstrictne", [true, false, true]),
        ("iflt ifnge", [true, false, false]),
        ("ifle ifngt", [true, true, false]),
        ("ifgt ifnle", [false, false, true]),
        ("ifge ifnlt", [false, true, true]),
    ] {
        for name in names.split(' ') {
            let ways = [1, 2, 3].map(|left| abc_ways(push_bytes(&[left, 2]), name));
            assert_eq!(ways, taken.map(|taken| [taken, !taken]), "{name}");
        }
    }
}

#[test]
fn constants_come_from_the_pools() {
    // The first int is -2, the first double 0.5, and the first string is empty.
    let product = vec![0x2D, 1, 0x2F, 1, 0xA2, 0x24, 0xFF];
    assert_eq!(abc_ways(product, "ifeq"), [true, false]);
    assert_eq!(abc_ways(vec![0x2C, 1], "iffalse"), [true, false]);
    assert_eq!(abc_ways(vec![0x2C, 2], "iffalse"), [false, true]);
}

#[test]
fn a_branch_on_what_is_not_known_goes_both_ways() {
    let one = || push_double(1);
    for condition in [
        [one(), actions("GetTime")],
        [one(), actions("RandomNumber")],
        [one(), actions("GetTime Add")],
        [one(), actions("GetTime PushDuplicate StackSwap Pop BitXor")],
        // NaN, which is not equal to itself in all players.
        [
            push_double(0),
            actions("PushDuplicate Divide PushDuplicate Equals2"),
        ],
    ] {
        assert_eq!(avm1_ways(condition.concat()), [true, true]);
    }
    assert_eq!(
        abc_ways(instructions("pushtrue getlocal_1"), "iftrue"),
        [true, true]
    );
}

#[test]
fn paths_with_different_constants_each_go_their_way() {
    let either = |first: i8, second: i8| {
        let second = push_double(second);
        let first = [push_double(first), jump(second.len())].concat();
        avm1_ways([actions("GetTime"), branch(first.len()), first, second].concat())
    };
    assert_eq!(either(1, 2), [true, false]);
    assert_eq!(either(1, 0), [true, true]);
    assert_eq!(either(0, 1), [true, true]);
}
