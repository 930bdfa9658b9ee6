//! Ordinary code, wrapped in junk as obfuscators do it, has the same strings and the same
//! reachable instructions.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use fastrand::Rng;
use packlens_fixtures::specimens::action;
use packlens_fixtures::{Writer, damage, invariants, long_tag, movie};
use packlens_protocol::Target;
use swf::avm1::read::Reader;
use swf::avm1::types::{Action, Value};

use super::{
    END, GET_TIME, abc, branch, errors, is_unreachable, jump, listing, push_integer, push_string,
    strings, text, with_script,
};

use crate::support::{analyzed, found};

const SEEDS: u64 = 200;
const POOL: [&str; 3] = ["http://example.org/pool", "_root", "score"];

/// Bytes, with the offsets of the instructions in them that run.
#[derive(Clone, Default)]
struct Code {
    bytes: Vec<u8>,
    /// Those of the ordinary code, in its order.
    original: Vec<usize>,
    /// Those that the wrapping has added.
    added: Vec<usize>,
}

impl Code {
    fn original(mut self, instruction: impl AsRef<[u8]>) -> Self {
        self.original.push(self.bytes.len());
        self.dead(instruction)
    }

    fn added(mut self, instruction: impl AsRef<[u8]>) -> Self {
        self.added.push(self.bytes.len());
        self.dead(instruction)
    }

    fn dead(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.bytes.extend(bytes.as_ref());
        self
    }

    fn then(mut self, next: Self) -> Self {
        let start = self.bytes.len();
        self.original
            .extend(next.original.iter().map(|offset| start + offset));
        self.added
            .extend(next.added.iter().map(|offset| start + offset));
        self.dead(next.bytes)
    }

    fn len(&self) -> i32 {
        self.bytes.len() as i32
    }
}

/// The same `choices` give the same ordinary code, with or without `junk`.
struct Generator {
    choices: Rng,
    junk: Option<Rng>,
}

impl Generator {
    fn pair(seed: u64) -> [Self; 2] {
        [None, Some(Rng::with_seed(!seed))].map(|junk| Self {
            choices: Rng::with_seed(seed),
            junk,
        })
    }

    fn actions(&mut self, depth: u32) -> Code {
        (0..self.choices.u32(1..5)).fold(Code::default(), |code, _| {
            let statement = self.statement(depth);
            code.then(self.wrapped_actions(statement))
        })
    }

    fn statement(&mut self, depth: u32) -> Code {
        let code = Code::default();
        let word = format!("word {}", self.choices.u16(..));
        match self.choices.u8(..if depth < 3 { 8 } else { 3 }) {
            0 => code.original(push_string(&word)).original([0x26]),
            1 => code
                .original(action(0x96, [8, self.choices.u8(..3)]))
                .original([0x17]),
            2 => code.original(action(0x83, Writer::new().string(&word).string("_top"))),
            3 => {
                let (first, second) = (self.actions(depth + 1), self.actions(depth + 1));
                let test = code.original([GET_TIME]).original(branch(first.len() + 5));
                test.then(first).original(jump(second.len())).then(second)
            }
            4 => {
                let body = self.actions(depth + 1).original([GET_TIME]);
                let back = branch(-5 - body.len());
                body.original(back)
            }
            5 => {
                let body = self.actions(depth + 1);
                let header = Writer::new().string(&word).u16s(&[0, body.len() as u16]);
                code.original(action(0x9B, header)).then(body)
            }
            6 => {
                let body = self.actions(depth + 1);
                let header = action(0x94, (body.len() as u16).to_le_bytes());
                code.original([GET_TIME]).original(header).then(body)
            }
            _ => {
                let (tried, catch) = (self.actions(depth + 1), self.actions(depth + 1));
                let sizes = [tried.len() as u16 + 5, catch.len() as u16, 0];
                let header = action(0x8F, Writer::new().u8(1).u16s(&sizes).string(&word));
                let tried = tried.original(jump(catch.len()));
                code.original(header).then(tried).then(catch)
            }
        }
    }

    fn wrapped_actions(&mut self, statement: Code) -> Code {
        let Some(random) = &mut self.junk else {
            return statement;
        };
        // An action that claims more bytes than the junk has, and so swallows what follows.
        let claimed = [random.u16(9..32), random.u16(0x8080..) | 0x80][random.usize(..2)];
        let header = Writer::new().u8(random.u8(0x80..)).u16(claimed);
        let junk = Vec::from(header.bytes(noise(random)));
        let over = junk.len();
        let number = random.i32(..);
        let code = Code::default();
        let guard = match random.u8(..6) {
            0 => code.added(jump(over)),
            1 => code.added(action(0x96, [5, 1])).added(branch(over)),
            2 => {
                let operands = code
                    .added(push_integer(number))
                    .added(push_integer(!number));
                operands.added([0x0E]).added([0x12]).added(branch(over))
            }
            3 => {
                let zero = code.added(push_integer(number)).added([0x4C]).added([0x62]);
                zero.added([0x12]).added(branch(over))
            }
            4 => {
                let never = code.added(action(0x96, [5, 0])).added(branch(5));
                never.added(jump(over))
            }
            _ => {
                let operands = Writer::new().u8(0xEE).u16(statement.len() as u16);
                return code.added(jump(3)).dead(operands).then(statement);
            }
        };
        guard.dead(junk).then(statement)
    }

    /// A script that sets its pool first. With junk, the pool is stored last, inside a Push.
    fn script(&mut self) -> Code {
        let strings = POOL.iter().fold(Writer::new().u16(3), Writer::string);
        let pool = action(0x88, strings);
        let body = self.actions(0).original([END]);
        if self.junk.is_none() {
            return Code::default().original(pool).then(body);
        }
        let size = pool.len() as i32 + 5;
        let back = jump(-size - 3 - body.len());
        let code = Code::default().added(jump(body.len() + 3)).then(body);
        let mut code = code.dead([0x96, size as u8, 0]).original(pool).added(back);
        code.original.rotate_right(1);
        code
    }

    fn instructions(&mut self, depth: u32) -> Code {
        (0..self.choices.u32(1..5)).fold(Code::default(), |code, _| {
            let new = Code::default();
            let statement = match self.choices.u8(..if depth < 3 { 4 } else { 2 }) {
                0 => new.original([0x2C, self.choices.u8(2..9)]).original([0x29]),
                1 => new.original([0xD0]).original([0x4F, 6, 0]),
                2 => {
                    let body = self.instructions(depth + 1);
                    let test = new.original([0xD1]).original(abc::branch(0x12, body.len()));
                    test.then(body)
                }
                _ => {
                    let body = new.original([0x09]).then(self.instructions(depth + 1));
                    let back = abc::branch(0x11, -5 - body.len());
                    body.original([0xD1]).original(back)
                }
            };
            code.then(self.abc_junk()).then(statement)
        })
    }

    fn abc_junk(&mut self) -> Code {
        let code = Code::default();
        let Some(random) = &mut self.junk else {
            return code;
        };
        let junk: Vec<_> = (0..random.usize(1..9)).map(|_| random.u8(..)).collect();
        let over = |opcode| abc::branch(opcode, junk.len() as i32);
        let byte = [0x24, random.u8(..)];
        let guard = match random.u8(..4) {
            0 => code.added(over(0x10)),
            1 => code.added([0x26]).added(over(0x11)),
            2 => code.added(byte).added(byte).added(over(0x13)),
            _ => code
                .added(byte)
                .added([0x2A])
                .added([0xAA])
                .added(over(0x12)),
        };
        guard.dead(junk)
    }
}

/// A few bytes that are no text.
fn noise(random: &mut Rng) -> Vec<u8> {
    (0..random.usize(..9)).map(|_| random.u8(0x80..)).collect()
}

/// The line of each original instruction, without the distances of jumps. All instructions that
/// run must be listed once, and no others as reachable.
fn original_lines(file: &[u8], code: &Code) -> Vec<String> {
    let start = file
        .windows(code.bytes.len())
        .position(|bytes| bytes == code.bytes)
        .unwrap();
    let is_instruction = |name: &str| {
        let actions = packlens_swf::ACTIONS.iter().map(|action| action.name);
        let opcodes = packlens_swf::OPCODES.iter().map(|opcode| opcode.name);
        actions.chain(opcodes).any(|known| known == name)
    };
    let mut lines = BTreeMap::new();
    for line in listing(file) {
        let offset = (line.offset as usize).wrapping_sub(start);
        if offset < code.bytes.len() && is_instruction(&line.name) && !is_unreachable(&line) {
            let is_jump = line.label.contains('→');
            let shown = if is_jump {
                line.name.to_string()
            } else {
                text(&line)
            };
            assert_eq!(lines.insert(offset, shown), None, "{line} is listed twice");
        }
    }
    let mut expected = [&code.original[..], &code.added].concat();
    expected.sort_unstable();
    assert_eq!(Vec::from_iter(lines.keys().copied()), expected);
    code.original.iter().map(|at| lines[at].clone()).collect()
}

/// The strings of `actions`, as the `swf` crate reads them.
fn add_strings(actions: &[u8], found: &mut Vec<String>) {
    let mut reader = Reader::new(actions, 8);
    while !reader.get_ref().is_empty() {
        let (strings, bodies) = match reader.read_action().unwrap() {
            Action::ConstantPool(pool) => (pool.strings, vec![]),
            Action::GetUrl(get) => (vec![get.url, get.target], vec![]),
            Action::Push(push) => match push.values[0] {
                Value::Str(string) => (vec![string], vec![]),
                _ => continue,
            },
            Action::DefineFunction(function) => (vec![function.name], vec![function.actions]),
            Action::With(with) => (vec![], vec![with.actions]),
            Action::Try(tried) => match tried.catch_body.unwrap() {
                (swf::avm1::types::CatchVar::Var(name), catch) => {
                    (vec![name], vec![tried.try_body, catch])
                }
                _ => panic!("no generated Try has a register"),
            },
            _ => continue,
        };
        let decoded = |string: &&swf::SwfStr| string.to_string_lossy(swf::UTF_8);
        found.extend(strings.iter().map(decoded));
        bodies.iter().for_each(|body| add_strings(body, found));
    }
}

fn sorted(mut strings: Vec<String>) -> Vec<String> {
    strings.sort();
    strings
}

/// A movie whose only script jumps back to `code`, which is in tag 253.
fn in_another_tag(code: &Code) -> Vec<u8> {
    let script = long_tag(12, jump(-11 - code.len()));
    movie(8, 0, [long_tag(253, &code.bytes), script].concat())
}

#[test]
fn wrapped_scripts_keep_their_strings_and_actions() {
    for seed in 0..SEEDS {
        let [plain, wrapped] = Generator::pair(seed).map(|mut generator| generator.script());
        let mut expected = Vec::new();
        add_strings(&plain.bytes, &mut expected);
        let expected = sorted(expected);
        let lines = original_lines(&with_script(std::slice::from_ref(&plain.bytes)), &plain);

        let in_place = with_script(std::slice::from_ref(&wrapped.bytes));
        for file in [in_place, in_another_tag(&wrapped)] {
            assert_eq!(errors(&file), [""; 0], "seed {seed}");
            assert_eq!(sorted(strings(&file)), expected, "seed {seed}");
            assert_eq!(original_lines(&file, &wrapped), lines, "seed {seed}");
        }
    }
}

fn methods(seed: u64) -> [Code; 2] {
    Generator::pair(seed).map(|mut generator| generator.instructions(0).original([abc::RETURN]))
}

#[test]
fn wrapped_methods_keep_their_instructions() {
    for seed in 0..SEEDS {
        let [plain, wrapped] = methods(seed);
        let file = abc::with_code(&wrapped.bytes);
        assert_eq!(errors(&file), [""; 0], "seed {seed}");
        assert_eq!(
            original_lines(&file, &wrapped),
            original_lines(&abc::with_code(&plain.bytes), &plain),
            "seed {seed}"
        );
    }
}

#[test]
fn damage_to_wrapped_code_breaks_no_invariant() {
    for seed in 0..SEEDS {
        let [_, script] = Generator::pair(seed).map(|mut generator| generator.script());
        let [_, method] = methods(seed);
        for file in [
            in_another_tag(&script),
            with_script(&[script.bytes]),
            abc::with_code(&method.bytes),
        ] {
            invariants::all(&damage(&file, seed));
        }
    }
}

/// Bytes that are dense in jumps, bodies and pools, which overlap in every way.
fn tangle(random: &mut Rng) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..random.usize(1..30) {
        let size = random.u16(..24);
        bytes.extend(match random.u8(..11) {
            0 | 1 => jump(random.i16(-60..40)),
            2 | 3 => branch(random.i16(-60..40)),
            4 => action(0x9B, Writer::new().u8(0).u16s(&[0, size])),
            5 => action(0x8F, Writer::new().u8(4).u16s(&[size, 3, 2]).u8(0)),
            6 => action(0x88, Writer::new().u16(1).string("pooled")),
            7 => action(0x96, [[5, 8][random.usize(..2)], random.u8(..2)]),
            8 => action(0x8D, [random.u8(..4)]),
            9 => vec![random.u8(0x80..), size as u8, 0],
            _ => vec![random.u8(..0x70)],
        });
    }
    bytes
}

fn abc_tangle(random: &mut Rng) -> Vec<u8> {
    let instruction = |_| match random.u8(..5) {
        0 | 1 => abc::branch(random.u8(0x0C..=0x1B), random.i32(-20..20)),
        2 => vec![0x24, random.u8(..2)],
        _ => vec![random.u8(..)],
    };
    (0..20).flat_map(instruction).collect()
}

#[test]
fn in_any_tangle_each_finding_and_each_overlay_can_be_opened() {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let tags = [253, 12, 253].map(|code| long_tag(code, tangle(random)));
        for file in [
            movie(7, 0, tags.concat()),
            abc::with_code(&abc_tangle(random)),
        ] {
            invariants::all(&file);
            let mut session = analyzed(&file);
            for finding in session.findings() {
                for place in finding.places {
                    found(&mut session, &Target::Path(place.path));
                }
            }
            let mut pending = session.document().roots();
            while let Some(root) = pending.pop() {
                _ = session.document().entries(&root, |entry| {
                    let is_overlay = entry.name == "ControlFlow"
                        || entry.path.contains("ControlFlow") && entry.name.ends_with("HiddenCode");
                    pending.extend((is_overlay && entry.path != root).then(|| entry.path.clone()));
                    ControlFlow::Continue(())
                });
                found(&mut session, &Target::Path(root));
                session.rows(0..999);
            }
        }
    }
}
