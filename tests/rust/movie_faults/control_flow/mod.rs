//! Code is followed as a player runs it. The files are in `tests/cases/faults/obfuscated`.

mod abc;
mod folding;
mod wrapping;

use std::collections::HashSet;
use std::fs;

use packlens_explorer::{Document, Goal};
use packlens_fixtures::specimens::action;
use packlens_fixtures::{Writer, generate, invariants, long_tag, movie, tag};
use packlens_protocol::contents::StringFilter;
use packlens_protocol::scripts::{LineKind, ListingLine};
use packlens_protocol::{Severity, Target};

use super::{finding_codes, label, urls};
use crate::support::{analyzed, assert_tiles, codes, extracted, found, in_project, read};

const END: u8 = 0;
const PLAY: u8 = 0x06;
const STOP: u8 = 0x07;
const GET_TIME: u8 = 0x34;
/// The start of a Try whose length is past the end of any script here.
const JUNK: [u8; 3] = [0x8F, 0xF0, 0xFF];

fn case(name: &str) -> Vec<u8> {
    fs::read(in_project("tests/cases/faults/obfuscated").join(name)).unwrap()
}

fn jump(distance: impl TryInto<i16>) -> Vec<u8> {
    action(0x99, distance.try_into().ok().unwrap().to_le_bytes())
}

fn branch(distance: impl TryInto<i16>) -> Vec<u8> {
    [&[0x9D], &jump(distance)[1..]].concat()
}

fn push_string(text: &str) -> Vec<u8> {
    action(0x96, Writer::new().u8(0).string(text))
}

fn push_integer(number: i32) -> Vec<u8> {
    action(0x96, Writer::new().u8(7).u32(number as u32))
}

fn pool(text: &str) -> Vec<u8> {
    action(0x88, Writer::new().u16(1).string(text))
}

fn function(body: &[u8]) -> Vec<u8> {
    let header = Writer::new().string("").u16s(&[0, body.len() as u16]);
    [&action(0x9B, header), body].concat()
}

fn with_script(actions: &[Vec<u8>]) -> Vec<u8> {
    movie(7, 0, long_tag(12, actions.concat()))
}

/// The code and the path of each error.
fn errors(file: &[u8]) -> Vec<String> {
    let mut document = read(file);
    assert_tiles(&mut document, "control flow");
    let findings = document.findings().into_iter();
    findings
        .filter(|finding| finding.severity == Severity::Error)
        .map(|finding| format!("{} {}", finding.code, finding.places[0].path))
        .collect()
}

fn listing(file: &[u8]) -> Vec<ListingLine> {
    let mut lines = analyzed(file).document().listing(0, true, 0..1 << 20).items;
    lines.retain(|line| line.kind != LineKind::Label);
    lines
}

fn text(line: &ListingLine) -> String {
    format!("{} {}", line.name, line.label).trim().to_owned()
}

fn texts(file: &[u8]) -> Vec<String> {
    listing(file).iter().map(text).collect()
}

fn is_unreachable(line: &ListingLine) -> bool {
    line.kind == LineKind::Unreachable
}

fn strings(file: &[u8]) -> Vec<String> {
    let filter = StringFilter {
        text: String::new(),
        has_url: false,
    };
    let page = analyzed(file).document().strings(&filter, 0..1 << 20);
    page.items.into_iter().map(|item| item.text).collect()
}

/// A movie whose scripts all jump back to the same 10,000 actions.
pub fn scripts_that_share_code(count: i32) -> Vec<u8> {
    let shared = [vec![PLAY; 10_000], vec![END]].concat();
    let scripts = (0..count).flat_map(|number| tag(12, jump(-10_008 - 7 * number)));
    movie(7, 0, [long_tag(253, shared), scripts.collect()].concat())
}

#[test]
fn junk_that_never_runs_is_no_error_and_hides_no_address() {
    for name in [
        "junk_jumped_over.swf",
        "junk_after_computed_branch.swf",
        "pool_in_hidden_code.swf",
    ] {
        let file = case(name);
        assert_eq!(errors(&file), [""; 0], "{name}");
        assert_eq!(urls(&file), ["http://example.org/140891"], "{name}");
        invariants::all(&file);
    }
}

#[test]
fn constants_come_from_a_pool_in_hidden_code() {
    let file = case("pool_in_hidden_code.swf");
    let both = "“http://example.org/140891”, “_self”";
    assert!(texts(&file).contains(&format!("Push {both}")));
    assert_eq!(label(&file, "movie/Tags/1/Actions/1"), both);
}

#[test]
fn hidden_code_is_listed_once() {
    let lines = listing(&case("hidden_code_repeats.swf"));
    let actions: Vec<_> = lines.iter().filter(|line| line.name == "If").collect();
    let offsets: HashSet<_> = actions.iter().map(|line| line.offset).collect();
    assert_eq!((actions.len(), offsets.len()), (1200, 1200));
}

#[test]
fn the_sweep_keeps_its_paths_and_marks_what_never_runs() {
    let mut session = analyzed(&case("junk_jumped_over.swf"));
    let mut node = |path: &str| {
        let path = format!("movie/Tags/1/{path}");
        let node = found(&mut session, &Target::Path(path)).node;
        format!("{} {}", node.name, node.remark).trim().to_owned()
    };
    assert_eq!(node("Actions/0"), "Jump");
    assert_eq!(node("Actions/1"), "Try unreachable");
    assert_eq!(node("Actions/0/HiddenCode/Actions/0"), "GetURL");
    assert_eq!(node("ControlFlow/Actions/1"), "Unreachable");
    assert_eq!(node("ControlFlow/Actions/2"), "GetURL");
}

#[test]
fn unreachable_code_that_parses_keeps_its_lines_and_strings() {
    let dead = push_string("dead");
    let plain = with_script(&[jump(dead.len()), dead.clone(), vec![PLAY]]);
    assert_eq!(finding_codes(&plain), [""; 0]);
    let with_junk = with_script(&[jump(dead.len() + 3), dead, JUNK.into(), vec![PLAY]]);
    for file in [plain, with_junk] {
        assert_eq!(strings(&file), ["dead"]);
        let texts = texts(&file);
        assert_eq!(texts[1], "Push “dead” ; unreachable");
        assert_eq!(texts.last().unwrap(), "Play");
    }
}

#[test]
fn junk_that_may_run_is_an_error() {
    let script = "movie/Tags/0/DoAction";
    let undecided = [vec![GET_TIME], branch(3), JUNK.into(), vec![PLAY]];
    assert_eq!(
        errors(&with_script(&undecided))[0],
        format!("too-long {script}/Actions/2")
    );
    let in_a_function = [function(&JUNK), vec![END]];
    assert_eq!(
        errors(&with_script(&in_a_function))[0],
        format!("too-long {script}/Actions/0/Body/0")
    );
    let in_operands = [jump(3), action(0xEE, JUNK)];
    assert_eq!(
        errors(&with_script(&in_operands))[0],
        format!("too-long {script}/ControlFlow/Actions/2")
    );
    let in_another_tag = [tag(253, JUNK), tag(12, jump(-10))];
    assert_eq!(
        errors(&movie(7, 0, in_another_tag.concat()))[0],
        "too-long movie/Tags/1/DoAction/ControlFlow/Actions/0/HiddenCode/Actions/0"
    );
}

#[test]
fn handlers_and_skipped_actions_are_reachable() {
    let throw = vec![0x2A];
    let sizes = Writer::new().u8(7).u16s(&[1, 1, 1]).u8(1);
    let tried = [
        action(0x8F, sizes),
        throw.clone(),
        throw,
        vec![0x3E],
        vec![PLAY],
    ];
    let waits = [action(0x8A, [9, 0, 1]), jump(1), vec![STOP, PLAY]];
    for script in [&tried[..], &waits] {
        let lines = listing(&with_script(script));
        assert_eq!(lines.last().unwrap().name, "Play");
        assert!(!lines.iter().any(is_unreachable), "{lines:?}");
    }
}

#[test]
fn a_function_that_is_junk_does_not_cut_the_action_in_it() {
    let header = action(0x9B, Writer::new().string("").u16s(&[0, 4]));
    let file = with_script(&[jump(header.len()), header, push_string("whole")]);
    assert_eq!(errors(&file), [""; 0]);
    assert_eq!(strings(&file), ["whole"]);
}

#[test]
fn each_constant_comes_from_the_pool_on_its_path() {
    let constant = action(0x96, [8, 0]);
    let decoy = pool("decoy");
    let script = [
        pool("first"),
        jump(decoy.len()),
        decoy,
        function(&constant),
        pool("second"),
        constant,
    ];
    let mut pushes = texts(&with_script(&script));
    pushes.retain(|text| text.starts_with("Push"));
    assert_eq!(pushes, ["Push “first”", "Push “second”"]);
}

#[test]
fn a_flattened_script_is_followed_through_its_state_variable() {
    // Each block tests the state, and moves it on by one. They are stored last first.
    const STATES: i32 = 40;
    let name = push_string("\u{1}");
    let get = [name.clone(), vec![0x1C]].concat();
    let mut dispatcher = Vec::new();
    for state in (0..=STATES).rev() {
        let mut block = if state == STATES {
            vec![PLAY, END]
        } else {
            [name.clone(), get.clone(), push_integer(1), vec![0x0A, 0x1D]].concat()
        };
        let test = [get.clone(), push_integer(state), vec![0x0E, 0x12]].concat();
        dispatcher.extend([test, branch(block.len() + 5)].concat());
        dispatcher.append(&mut block);
        dispatcher.extend(jump(-5 - dispatcher.len() as i32));
    }
    let file = with_script(&[name, push_integer(0), vec![0x3C], dispatcher, JUNK.into()]);
    assert_eq!(errors(&file), [""; 0]);
    assert!(texts(&file).contains(&"Play".to_owned()));
}

#[test]
fn a_variable_that_source_code_can_name_is_not_taken_for_a_constant() {
    let name = push_string("_currentframe");
    let set = [name.clone(), push_integer(1), vec![0x1D]].concat();
    let file = with_script(&[set, name, vec![0x1C], branch(3), JUNK.into()]);
    assert!(errors(&file)[0].starts_with("too-long"));
}

#[test]
fn a_jump_past_the_end_is_followed_only_into_a_tag_without_fields() {
    let hidden = [push_string("later"), vec![END]].concat();
    let file = |code| movie(7, 0, [tag(12, jump(2)), tag(code, &hidden)].concat());
    assert!(texts(&file(253)).contains(&"Push “later”".to_owned()));
    assert_eq!(strings(&file(253)), ["later"]);
    assert_eq!(listing(&file(12)).len(), 1);
}

#[test]
fn findings_do_not_depend_on_how_the_file_arrives() {
    // The first script is longer than a step of validation, and the last jumps to a later step.
    let long = [jump(3), JUNK.into(), vec![PLAY; 300_000], JUNK.into()];
    let later = [generate::noise(1, 32_000), JUNK.into()].concat();
    let tags = [
        long_tag(12, long.concat()),
        long_tag(997, vec![1; 200_000]),
        tag(12, jump(32_006)),
        long_tag(253, later),
    ];
    let file = movie(7, 0, tags.concat());
    let whole = read(file.clone()).findings();
    let too_long = whole.iter().find(|finding| finding.code == "too-long");
    assert_eq!(too_long.unwrap().count, 2);
    for piece in [1000, 70_000] {
        let mut document = Document::with_size(file.len() as u64);
        for bytes in file.chunks(piece) {
            document.feed(bytes.len(), |room| room.copy_from_slice(bytes));
            document.reach(Goal::Hashed);
        }
        document.reach(Goal::Checked);
        assert_eq!(document.findings(), whole);
    }
}

#[test]
fn a_cut_in_unreachable_code_is_reported() {
    let file = with_script(&[vec![END], push_string("cut off")]);
    assert_eq!(finding_codes(&file[..file.len() - 5])[0], "cut-short");
}

#[test]
fn a_million_jumps_over_junk_are_followed() {
    let step = [push_integer(1), branch(3), JUNK.into()].concat();
    let file = with_script(&[step.repeat(1_000_000), JUNK.into()]);
    let findings = read(file).findings();
    let errors = findings
        .iter()
        .filter(|finding| finding.severity == Severity::Error);
    assert!(
        errors
            .map(|error| (&*error.code, error.count))
            .eq([("too-long", 1)])
    );
}

#[test]
fn an_endless_loop_over_constants_ends() {
    let counts = [push_integer(0), vec![0x50], jump(-6), JUNK.into()];
    assert_eq!(finding_codes(&with_script(&counts)), ["unreachable-code"]);
}

#[test]
fn shared_code_is_listed_with_each_script_up_to_the_limit() {
    let few = scripts_that_share_code(3);
    assert_eq!(errors(&few), [""; 0]);
    let last = analyzed(&few).document().listing(2, true, 0..1);
    assert_eq!(last.total, 10_004);

    let many = scripts_that_share_code(3000);
    assert_eq!(codes(&mut read(many.clone()))[0], "control-flow-limit");
    for file in [many, case("shared_hidden_code.swf")] {
        let written: usize = extracted(file).iter().map(|file| file.bytes.len()).sum();
        assert!(written < 20 << 20, "{written}");
    }
}

#[test]
fn actions_that_overlap_meet_the_limit() {
    // Each branch leads to one more of the nested Pushes, and each of those has 30,000 bytes.
    const COUNT: usize = 3000;
    let branches = (0..COUNT).flat_map(|number| branch(5 * (COUNT - 1 - number) + 3 * number));
    let pushes = [0x96, 0x30, 0x75].repeat(COUNT);
    let file = with_script(&[branches.collect(), pushes, vec![2; 30_000]]);
    assert_eq!(codes(&mut read(file))[0], "control-flow-limit");
}
