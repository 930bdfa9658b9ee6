//! The control flow of ActionScript 3.

use packlens_fixtures::specimens::abc_with_code;
use packlens_fixtures::{Writer, invariants, movie, tag};

use super::{case, errors, finding_codes, texts};

pub const RETURN: u8 = 0x47;
const NO_OPCODE: u8 = 0xFF;

pub fn branch(opcode: u8, distance: i32) -> Vec<u8> {
    [&[opcode], &distance.to_le_bytes()[..3]].concat()
}

pub fn with_code(code: &[u8]) -> Vec<u8> {
    movie(7, 0, tag(72, abc_with_code(code)))
}

/// A movie with a method for each of `bodies`. The first is the script's, and the last initialises
/// a class that no trait names. `handlers` are the first's: from, to and target.
fn with_methods(bodies: &[&[u8]], handlers: &[[u32; 3]]) -> Vec<u8> {
    let count = bodies.len() as u32;
    let pools = Writer::new().u16s(&[16, 46]).bytes([0, 0, 0, 0, 0, 0, 1]);
    let methods = pools.varints(&[count]).bytes(vec![0; 4 * bodies.len()]);
    let class = methods.varints(&[0, 1, 0, 0, 0, 0, count - 1, 0, count - 1, 0]);
    let mut file = class.varints(&[1, 0, 0, count]);
    for (method, code) in (0..).zip(bodies) {
        let handlers = if method == 0 { handlers } else { &[] };
        file = file.varints(&[method, 1, 1, 0, 1, code.len() as u32]);
        file = file.bytes(code).varints(&[handlers.len() as u32]);
        for handler in handlers {
            file = file.varints(handler).varints(&[0, 0]);
        }
        file = file.u8(0);
    }
    movie(7, 0, tag(72, file))
}

fn invalid(body: usize, item: &str) -> [String; 1] {
    [format!(
        "invalid movie/Tags/0/DoABC/ABCData/method_body/{body}/{item}/Unreadable"
    )]
}

#[test]
fn junk_is_an_error_only_if_it_runs() {
    for name in [
        "abc_junk_after_return.swf",
        "abc_junk_after_true_branch.swf",
    ] {
        assert_eq!(errors(&case(name)), [""; 0], "{name}");
        assert!(!finding_codes(&case(name)).contains(&"abc-index".to_owned()));
        invariants::all(&case(name));
    }
    assert_eq!(finding_codes(&case("abc_junk_that_runs.swf")), ["invalid"]);
}

#[test]
fn junk_that_one_jump_passes_over_and_another_reaches_is_an_error() {
    let code = [
        vec![0xD1],
        branch(0x11, 4),
        branch(0x10, 1),
        vec![NO_OPCODE, RETURN],
    ];
    assert_eq!(
        errors(&with_code(&code.concat())),
        invalid(0, "ControlFlow/code/3")
    );
}

#[test]
fn a_method_runs_only_if_reachable_code_refers_to_it() {
    let junk = [NO_OPCODE];
    let file =
        |script: &[u8], closure: &[u8]| with_methods(&[script, closure, &junk, &[RETURN]], &[]);
    let makes = |method| [0x40, method, RETURN];
    assert_eq!(
        finding_codes(&file(&[RETURN], &makes(2))),
        ["unreachable-code"]
    );
    assert_eq!(errors(&file(&[RETURN, 0x40, 2], &[RETURN])), [""; 0]);
    assert_eq!(errors(&file(&makes(1), &makes(2))), invalid(2, "code/0"));

    // Only the jump's hidden code has the `newfunction`.
    let hidden = [branch(0x10, 1), vec![0x24, 0x40, 2, RETURN]].concat();
    assert_eq!(errors(&file(&hidden, &[RETURN])), invalid(2, "code/0"));
}

#[test]
fn a_class_runs_only_if_it_is_declared_or_made() {
    let file = |script: &[u8]| with_methods(&[script, &[NO_OPCODE]], &[]);
    assert_eq!(errors(&file(&[RETURN])), [""; 0]);
    assert_eq!(errors(&file(&[0x58, 0, RETURN])), invalid(1, "code/0"));
}

#[test]
fn a_handler_runs_only_if_its_range_does() {
    let code = [RETURN, RETURN, RETURN, NO_OPCODE];
    let file = |handlers: &[[u32; 3]]| with_methods(&[&code, &[RETURN]], handlers);
    assert_eq!(errors(&file(&[[1, 3, 3]])), [""; 0]);
    assert_eq!(errors(&file(&[[1, 3, 3], [0, 1, 2]])), invalid(0, "code/3"));
}

#[test]
fn a_switch_on_a_constant_goes_one_way() {
    // The default and the second case lead to junk.
    let switch = [0x1B, 12, 0, 0, 1, 11, 0, 0, 12, 0, 0, RETURN, NO_OPCODE];
    let runs_junk = |push: &[u8]| !errors(&with_code(&[push, &switch].concat())).is_empty();
    assert!(!runs_junk(&[0x24, 0]));
    assert!(runs_junk(&[0x24, 1]) && runs_junk(&[0x24, 0xFF]) && runs_junk(&[0xD1]));
}

#[test]
fn a_jump_after_a_return_is_followed_if_a_branch_reaches_it() {
    let code = [
        vec![0xD1],
        branch(0x11, 1),
        vec![RETURN],
        branch(0x10, 1),
        vec![0x24, 0x2C, 2, RETURN],
    ];
    let texts = texts(&with_code(&code.concat()));
    assert!(
        texts.contains(&"pushstring “flash.net”".to_owned()),
        "{texts:?}"
    );
}
