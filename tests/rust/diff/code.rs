//! Bytecode, whose constants are renumbered and whose jumps move.

use packlens_fixtures::{Writer, movie, tag};

use super::{changes, lines};

const ACTIONS: &str = "movie/Tags/0/DoAction/Actions";

fn action(code: u8, operands: &[u8]) -> Vec<u8> {
    [
        &[code][..],
        &(operands.len() as u16).to_le_bytes(),
        operands,
    ]
    .concat()
}

fn script(actions: &[Vec<u8>]) -> Vec<u8> {
    movie(8, 0, tag(12, [actions.concat(), vec![0]].concat()))
}

fn words(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("word{number}")).collect()
}

/// A script that jumps over tracing each of `traced`.
fn tracing(pool: &[String], traced: &[String]) -> Vec<u8> {
    let strings: String = pool.iter().map(|text| format!("{text}\0")).collect();
    let pool_action = action(
        0x88,
        &[&(pool.len() as u16).to_le_bytes(), strings.as_bytes()].concat(),
    );
    let trace = |text: &String| {
        let [low, high] = (pool.iter().position(|own| own == text).unwrap() as u16).to_le_bytes();
        let value = if high == 0 {
            vec![8, low]
        } else {
            vec![9, low, high]
        };
        [action(0x96, &value), vec![0x26]].concat()
    };
    let body: Vec<u8> = traced.iter().flat_map(trace).collect();
    script(&[
        pool_action,
        action(0x9D, &(body.len() as u16).to_le_bytes()),
        body,
        vec![0x07],
    ])
}

#[test]
fn a_renumbered_avm1_pool_does_not_flood() {
    // The larger script is read in pages, and the smaller at once. In both, an index grows to 16 bits.
    for count in [300, 2000] {
        let old = words(count);
        let pool = [vec!["new".to_owned()], old.clone()].concat();
        let mut traced = old.clone();
        traced.insert(10, "new".to_owned());
        assert_eq!(
            lines(&tracing(&old, &old), &tracing(&pool, &traced)),
            ["0/ConstantPool/0", "22", "23"].map(|path| format!("+ {ACTIONS}/{path}"))
        );
    }
}

#[test]
fn a_shuffled_pool_is_one_change() {
    let old = words(100);
    let reversed: Vec<_> = old.iter().rev().cloned().collect();
    let found = changes(&tracing(&old, &old), &tracing(&reversed, &old));
    assert_eq!(found.len(), 1);
    assert!(
        found[0]
            .note
            .as_ref()
            .unwrap()
            .starts_with("stored differently")
    );
}

#[test]
fn a_constant_that_is_edited_in_place_is_one_change() {
    let old = words(20);
    let mut new = old.clone();
    new[4] = "a longer address".to_owned();
    assert_eq!(
        lines(&tracing(&old, &old), &tracing(&new, &new)),
        [format!("~ {ACTIONS}/0/ConstantPool/4")]
    );
}

#[test]
fn a_jump_is_a_change_only_if_it_lands_elsewhere() {
    let jumping =
        |distance: u8, rest: &[u8]| script(&[action(0x9D, &[distance, 0]), rest.to_vec()]);
    let a = jumping(2, &[4, 5, 6, 7]);
    let added = format!("+ {ACTIONS}/2");
    assert_eq!(lines(&a, &jumping(3, &[4, 9, 5, 6, 7])), [&*added]);
    assert_eq!(
        lines(&a, &jumping(4, &[4, 9, 5, 6, 7])),
        [format!("~ {ACTIONS}/0/BranchOffset"), added]
    );
}

/// A script with a function for each name, which pushes a string inside a handler's range. The
/// pools have their entries in the order of the functions.
fn abc(functions: &[(String, String)]) -> Vec<u8> {
    let count = functions.len() as u32;
    let mut w = Writer::new()
        .u16s(&[16, 46])
        .varints(&[0, 0, 0, 2 * count + 1]);
    for (name, text) in functions {
        w = w.counted(name).counted(text);
    }
    w = w.varint(2).u8(0x16).varints(&[0, 0, count + 1]);
    for number in 0..count {
        w = w.u8(0x07).varints(&[1, 2 * number + 1]);
    }
    w = w
        .varint(count + 1)
        .bytes([0; 4].repeat(functions.len() + 1));
    w = w.varints(&[0, 0, 1, count, count]);
    for number in 0..count {
        w = w.varint(number + 1).u8(1).varints(&[0, number]);
    }
    w = w.varint(count);
    for number in 0..count {
        let push = Writer::new().u8(0x2C).varint(2 * number + 2).u8(0x29);
        let size = push.as_ref().len() as u32;
        w = w.varints(&[number, 1, 1, 0, 1, size + 6]);
        w = w.bytes([0x26, 0x11, size as u8, 0, 0]).bytes(push).u8(0x47);
        w = w.varints(&[1, 0, size + 5, size + 5, 0, 0, 0]);
    }
    movie(10, 0, tag(72, w))
}

#[test]
fn a_function_inserted_into_abc_changes_no_other() {
    for count in [100, 1500] {
        let mut functions: Vec<_> = (0..count)
            .map(|number| (format!("name{number}"), format!("text{number}")))
            .collect();
        let a = abc(&functions);
        functions[50].1 = "edited".to_owned();
        let short = |b: &[u8]| -> Vec<String> {
            let without_tag = |line: &String| {
                format!("{} {}", &line[..1], line.split_once("ABCData/").unwrap().1)
            };
            lines(&a, b).iter().map(without_tag).collect()
        };
        assert_eq!(short(&abc(&functions)), ["~ cpool_info/string/102/utf8"]);

        functions.insert(0, ("new".to_owned(), "its text".to_owned()));
        assert_eq!(
            short(&abc(&functions)),
            [
                "+ cpool_info/string/1",
                "+ cpool_info/string/2",
                "~ cpool_info/string/102/utf8",
                "+ cpool_info/multiname/1",
                "+ method/0",
                "+ script/0/trait/0",
                "+ method_body/0",
                "~ method_body/50/code/2/index",
            ]
        );
    }
}
