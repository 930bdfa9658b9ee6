//! Seeded sequences of opening, selecting, linking, Back and cancelling, with replies at random
//! moments.

use fastrand::Rng;
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::{Move, Target};

use super::browser::{Tab, bytes_of, file, link, sha256};
use super::input::caret_key;
use super::{CWS, PAK, PROJECTOR, ZWS};
use crate::state::{Action, History, Motion, View, ViewAction};

const FILES: [&[u8]; 4] = [ZWS, CWS, PROJECTOR, PAK];
const PATHS: [&str; 6] = [
    "file",
    "file/Version",
    "movie/FrameRate",
    "movie/Tags/3",
    "file/Movie/movie/FrameCount",
    "unpacked",
];
const LINK_ENDS: [&str; 8] = [
    "",
    "&path=movie/FrameRate",
    "&path=file/LzmaData&bytes=100-120",
    "&path=movie/Nothing",
    "&packet=7&step=1",
    "&in=file/Movie",
    "&path=file/Movie/movie/Tags/1&encoding=sjis",
    "&encoding=none",
];

#[test]
fn the_address_always_names_what_is_on_screen() {
    let mut links_followed = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut tab = Tab::at("");
        for step in 0..40 {
            act_at_random(&mut tab, &mut rng);
            for _ in 0..rng.u8(..4) {
                tab.deliver();
            }
            let context = format!("seed {seed}, step {step}, at {}", tab.fragment());
            check_file(&tab, &context);
            if rng.u8(..3) == 0 {
                tab.settle();
                let context = format!("seed {seed}, step {step}, at {}", tab.fragment());
                check_file(&tab, &context);
                links_followed += usize::from(check_selection(&tab, &context));
            }
        }
    }
    assert!(
        links_followed > 1000,
        "only {links_followed} addresses were compared with the screen"
    );
}

fn act_at_random(tab: &mut Tab, rng: &mut Rng) {
    let bytes = rng.choice(FILES).unwrap();
    match rng.u8(..30) {
        0..=2 => tab.open(bytes),
        3 => tab.dispatch(Action::OpenFiles(vec![file("a", bytes), file("b", CWS)])),
        4 => tab.scan_table(),
        5 => tab.dispatch(Action::OpenFromTable(rng.usize(..2), None)),
        6..=8 => tab.visit(&link(bytes, rng.choice(LINK_ENDS).unwrap())),
        9..=11 => _ = tab.go(-1),
        12 => _ = tab.go(1),
        13..=16 => tab.click(rng.choice(PATHS).unwrap()),
        17 | 18 => tab.act(ViewAction::Select(
            Target::Move(Move::By(1)),
            History::Replace,
        )),
        19 | 20 => {
            if let Some(key) = caret_key(tab, Motion::Down, rng.bool()) {
                tab.act(key);
            }
        }
        21 => tab.act(ViewAction::ShowPacket(
            PacketTarget::Number(rng.u64(..20)),
            History::Push,
        )),
        22 => tab.act(ViewAction::MoveStep(1)),
        23 => tab.act(ViewAction::ShowView(
            rng.choice([View::Overview, View::Fields, View::Packets, View::Strings])
                .unwrap(),
        )),
        24 => tab.act(ViewAction::SetRunning(rng.bool())),
        25 => tab.act(
            rng.choice([ViewAction::ClearSelection, ViewAction::DismissProblem])
                .unwrap(),
        ),
        26 => tab.act(ViewAction::SetEncoding(
            rng.choice(["GBK", "windows-1252"]).unwrap().into(),
        )),
        27 => tab.dispatch(
            rng.choice([Action::DismissLink, Action::FollowLinkHere])
                .unwrap(),
        ),
        28 => tab.dispatch(rng.choice([Action::LeaveEmbedded, Action::Reopen]).unwrap()),
        _ => tab.dispatch(rng.choice([Action::GoHome, Action::GoToTable]).unwrap()),
    }
}

/// At every moment, the address has the open file's hash, or a link that the screen says it is
/// waiting with, or nothing.
fn check_file(tab: &Tab, context: &str) {
    let address = Permalink::parse(tab.fragment()).unwrap();
    let open_hash = tab
        .state
        .documents
        .first()
        .map(|document| sha256(bytes_of(&document.file)));
    let is_hashed = tab
        .state
        .documents
        .first()
        .is_some_and(|document| document.summary.sha256.is_some());
    match (address, &tab.state.link) {
        (address, Some(pending)) => {
            assert_eq!(address.as_ref(), Some(&pending.link), "{context}");
            assert!(
                !is_hashed || tab.state.mismatched_link().is_some(),
                "unchecked link: {context}"
            );
        }
        (Some(address), None) => assert!(
            open_hash.is_some_and(|hash| address.is_for(&hash)),
            "{context}"
        ),
        (None, None) => assert!(!is_hashed, "no link: {context}"),
    }
}

/// Once the worker is idle, the address leads a fresh tab to the same selection. Returns whether
/// that was compared.
fn check_selection(tab: &Tab, context: &str) -> bool {
    if tab.state.link.is_some() || tab.fragment().is_empty() {
        return false;
    }
    if tab.state.destination.is_some() {
        let is_explained = tab
            .state
            .documents
            .iter()
            .any(|open| open.is_waiting() || open.problem.is_some());
        assert!(
            is_explained,
            "the page has silently not reached its destination: {context}"
        );
        return false;
    }
    let mut fresh = Tab::at(tab.fragment());
    fresh.open(bytes_of(&tab.state.documents[0].file));
    fresh.settle();
    assert_eq!(fresh.selected(), tab.selected(), "{context}");
    assert_eq!(fresh.document().path, tab.document().path, "{context}");
    assert_eq!(fresh.state.encoding, tab.state.encoding, "{context}");
    let packet = |tab: &Tab| {
        let selected = tab.document().selection.packet.as_ref()?;
        Some((selected.detail.packet.number, selected.step))
    };
    assert_eq!(packet(&fresh), packet(tab), "{context}");
    // The caret moves at once, and its field may be waiting for reading.
    if !tab.document().is_waiting() {
        assert_eq!(
            fresh.document().selection.range(),
            tab.document().selection.range(),
            "{context}"
        );
    }
    true
}
