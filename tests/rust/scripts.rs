//! Finding code, reading it, and what it needs from outside.

use packlens_explorer::{Document, Goal, Search};
use packlens_fixtures::specimens::{self, action};
use packlens_fixtures::{Writer, movie, sprite, tag};
use packlens_protocol::query::readings;
use packlens_protocol::scripts::{
    ExternalKind, LineKind, ListingLine, Reference, ScriptTreeSettings,
};

const GET_VARIABLE: u8 = 0x1C;
const CALL_FUNCTION: u8 = 0x3D;
const ADD: u8 = 0x47;
const GET_MEMBER: u8 = 0x4E;
const SET_MEMBER: u8 = 0x4F;
const CALL_METHOD: u8 = 0x52;

fn indexed(file: Vec<u8>) -> Document {
    let mut document = Document::from_bytes(file);
    document.reach(Goal::Indexed).index_code(|| true).unwrap();
    document
}

fn push(text: &str) -> Vec<u8> {
    action(0x96, Writer::new().u8(0).string(text))
}

fn push_count(count: u32) -> Vec<u8> {
    action(0x96, Writer::new().u8(7).u32(count))
}

fn do_action(actions: &[Vec<u8>]) -> Vec<u8> {
    tag(12, Writer::new().bytes(actions.concat()).u8(0))
}

/// Stores a function with this `body` as the property `name` of something.
fn method(name: &str, body: &[Vec<u8>]) -> Vec<u8> {
    let body = body.concat();
    let function = action(0x9B, Writer::new().string("").u16s(&[0, body.len() as u16]));
    [push(name), function, body, vec![SET_MEMBER]].concat()
}

fn rows(document: &mut Document, filter: &str) -> Vec<String> {
    let settings = ScriptTreeSettings {
        filter: filter.to_owned(),
        ..ScriptTreeSettings::default()
    };
    let (page, _) = document.script_rows(&settings, 0..100);
    page.items
        .iter()
        .map(|row| format!("{}{}", "  ".repeat(row.key.0 as usize), row.title))
        .collect()
}

fn lines(document: &mut Document, script: u64, has_details: bool) -> Vec<ListingLine> {
    document.listing(script, has_details, 0..10_000).items
}

/// An ActionScript 2 class with a method, which frame 10 calls.
fn class_and_frames() -> Document {
    let stop = do_action(&[vec![0x07]]);
    let class = Writer::new()
        .u16(1)
        .bytes(method("bounce", &[vec![0x06]]))
        .u8(0);
    let call = do_action(&[
        push_count(0),
        push("ball"),
        vec![GET_VARIABLE],
        push("bounce"),
        vec![CALL_METHOD],
    ]);
    let tags = [
        sprite(1, 0, []),
        tag(
            56,
            Writer::new().u16s(&[1, 1]).string("__Packages.game.Ball"),
        ),
        tag(59, class),
        sprite(2, 1, [stop.clone(), tag(1, [])].concat()),
        tag(1, []).repeat(8),
        stop,
        tag(1, []),
        tag(43, Writer::new().string("menu")),
        call,
    ];
    indexed(movie(8, 9, tags.concat()))
}

#[test]
fn scripts_are_a_tree_in_natural_order_with_a_filter() {
    let mut movie = class_and_frames();
    let all = [
        "Main timeline",
        "  frame 9",
        "  frame 10 · “menu”",
        "game",
        "  Ball",
        "Sprites",
        "  sprite 2",
        "    frame 1",
    ];
    assert_eq!(rows(&mut movie, ""), all);
    assert_eq!(
        rows(&mut movie, "MENU"),
        ["Main timeline", "  frame 10 · “menu”"]
    );
    for filter in ["bounce", "game.Ball.bou", "game::Ball/bounce"] {
        assert_eq!(
            rows(&mut movie, filter),
            ["game", "  Ball", "    bounce"],
            "{filter}"
        );
    }
}

#[test]
fn a_call_leads_to_the_function_of_that_name() {
    let mut movie = class_and_frames();
    let definition = lines(&mut movie, 0, false)
        .into_iter()
        .find(|line| line.kind == LineKind::Heading)
        .unwrap();
    let call = lines(&mut movie, 3, false)
        .into_iter()
        .find(|line| line.kind == LineKind::Call)
        .unwrap();
    assert_eq!(call.comment.as_deref(), Some("ball.bounce"));
    assert_eq!(call.reference, Some(Reference::Line(definition.offset)));
}

#[test]
fn a_search_finds_a_class_and_a_method_as_they_are_shown() {
    let [.., (_, abc), _] = specimens::all();
    let mut document = indexed(abc);
    let cases = [
        ("game::Ball", "/instance/0"),
        ("GAME.ball", "/instance/0"),
        ("game::Ball/bounce", "/method_body/0"),
        ("flash.net::navigateToURL", "/multiname/"),
    ];
    for (typed, place) in cases {
        let text = readings(&format!("\"{typed}\""), &[]).remove(0);
        let mut search = Search::new(text);
        let first = (0..100)
            .find_map(|_| search.step(&mut document).into_iter().next())
            .unwrap();
        assert!(first.location.path.contains(place), "{typed}: {first:?}");
    }
}

#[test]
fn debugging_instructions_fold_away() {
    let no_pools = Writer::new().u16s(&[16, 46]).bytes([0; 7]);
    let one_script = no_pools.bytes([1, 0, 0, 0, 0]).bytes([0, 0, 1, 0, 0]);
    // Two `debugline`s, and `returnvoid`.
    let abc = one_script
        .bytes([1, 0, 1, 1, 0, 1, 5])
        .bytes([0xF0, 1, 0xF0, 2, 0x47, 0, 0]);
    let mut document = indexed(movie(10, 0, tag(72, abc)));
    let counts = [true, false].map(|has_details| {
        lines(&mut document, 0, has_details)
            .iter()
            .filter(|line| line.name.starts_with("debug"))
            .count()
    });
    assert_eq!(counts, [2, 0]);
}

#[test]
fn a_long_string_is_whole_where_it_is_first_used() {
    let long = "0123456789".repeat(50);
    let pool = action(0x88, Writer::new().u16(1).string(&long));
    let constant = action(0x96, [8, 0]);
    let mut movie = indexed(movie(
        8,
        0,
        do_action(&[pool, push(&long), constant.clone(), constant]),
    ));
    let is_whole: Vec<_> = lines(&mut movie, 0, false)[1..4]
        .iter()
        .map(|line| line.label == format!("“{long}”"))
        .collect();
    assert_eq!(is_whole, [true, true, false]);
}

#[test]
fn uses_are_grouped_by_their_function() {
    let constant = action(0x96, [8, 0]);
    let pool = action(0x88, Writer::new().u16(1).string("speed"));
    let script = do_action(&[
        pool,
        method("run", &[constant.repeat(3)]),
        method("walk", &[constant]),
    ]);
    let groups = indexed(movie(8, 0, script))
        .uses("movie/Tags/0/DoAction/Actions/0/ConstantPool/0", 10)
        .items;
    let groups: Vec<_> = groups
        .iter()
        .map(|group| (&*group.context, group.count, group.others.len()))
        .collect();
    assert_eq!(groups, [("frame 1/run", 3, 2), ("frame 1/walk", 1, 0)]);
}

#[test]
fn the_name_of_a_class_is_used_in_that_class() {
    let [.., (_, abc), _] = specimens::all();
    let mut document = indexed(abc);
    let text = readings("\"game::Ball\"", &[]).remove(0);
    let mut search = Search::new(text);
    let name = (0..100)
        .flat_map(|_| search.step(&mut document))
        .find(|hit| hit.location.path.contains("/multiname/"))
        .unwrap();
    let groups = document.uses(&name.location.path, 100).items;
    let instance = groups
        .iter()
        .find(|group| group.first.location.path.ends_with("/instance/0"));
    assert_eq!(instance.unwrap().context, "game::Ball");
}

#[test]
fn actions_say_what_they_need_from_outside() {
    let variable = |name| [push(name), vec![GET_VARIABLE]].concat();
    let address = [
        push("http://example.org/"),
        push("levels/"),
        vec![ADD],
        variable("level"),
        vec![ADD],
        push(".sw"),
        vec![ADD],
        push("f"),
        vec![ADD],
    ];
    let load = [
        address.concat(),
        push_count(1),
        push("loadMovie"),
        vec![CALL_FUNCTION],
    ]
    .concat();
    let own_address = [variable("_root"), push("_url"), vec![GET_MEMBER]].concat();
    let open = [push("help.html"), push("_blank"), action(0x9A, [0])].concat();
    let never = [
        variable("_url"),
        push("dead.html"),
        push("_self"),
        action(0x9A, [0]),
    ]
    .concat();
    let jump = action(0x99, Writer::new().u16(never.len() as u16));
    let mut movie = indexed(movie(
        8,
        0,
        do_action(&[load, own_address.repeat(2), open, jump, never]),
    ));

    let externals = movie.index_code(|| true).unwrap();
    let found: Vec<_> = externals
        .iter()
        .map(|external| (external.kind, &*external.text, external.count))
        .collect();
    let expected = [
        (ExternalKind::OwnAddress, "_root._url", 2),
        (
            ExternalKind::Load,
            "loadMovie(“http://example.org/levels/” + level + “.swf”)",
            1,
        ),
        (ExternalKind::Call, "getURL(“help.html”, “_blank”)", 1),
    ];
    assert_eq!(found, expected);
    let load_line = lines(&mut movie, 0, false)
        .into_iter()
        .find(|line| line.offset == externals[1].offset);
    assert_eq!(load_line.unwrap().name, "CallFunction");
}

#[test]
fn abc_says_what_it_needs_from_outside() {
    let strings = [
        "",
        "loaderInfo",
        "url",
        "URLRequest",
        "navigateToURL",
        "http://example.org/",
        "more",
        "open",
        "times",
    ];
    let pool = strings.into_iter().fold(
        Writer::new().u16s(&[16, 46]).bytes([0, 0, 0, 10]),
        Writer::counted,
    );
    // One package, and the multinames 1 to 4 for strings 2 to 5.
    let names = pool
        .bytes([2, 0x16, 1, 0, 5])
        .bytes([7, 1, 2, 7, 1, 3, 7, 1, 4, 7, 1, 5]);
    // open(times: url = true, ...rest), which the one script runs.
    let methods = names
        .bytes([1, 1, 0, 2, 8, 0x8C, 1, 11, 11, 9])
        .bytes([0, 0, 1, 0, 0]);
    let code = [
        0xD0, 0x66, 1, 0x66, 2, 0x29, 0x5D, 4, 0x5D, 3, 0x2C, 6, 0x2C, 7, 0xA0, 0x4A, 3, 1, 0x4F,
        4, 1, 0x47,
    ];
    let abc = methods
        .bytes([1, 0, 4, 3, 0, 1, code.len() as u8])
        .bytes(code)
        .bytes([0, 0]);
    let mut movie = indexed(movie(10, 0, tag(72, abc)));

    let externals = movie.index_code(|| true).unwrap();
    let texts: Vec<_> = externals.iter().map(|external| &*external.text).collect();
    assert_eq!(
        texts,
        [
            "this.loaderInfo.url",
            "navigateToURL(new URLRequest(“http://example.org/more”))"
        ]
    );
    let body = lines(&mut movie, 0, false)
        .into_iter()
        .find(|line| line.name == "method_body");
    assert_eq!(
        body.unwrap().label,
        "script 0(times: url = true, ...local2): *"
    );
}
