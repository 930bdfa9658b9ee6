//! Links, and Back and Forward.

use packlens_protocol::permalink::Permalink;
use packlens_protocol::request::Failure;
use packlens_protocol::{Move, Target};

use super::browser::{Tab, file, link, sha256};
use super::{CWS, PAK, PROJECTOR, ZWS};
use crate::state::{Action, Copied, Effect, History, Reply, ViewAction};

const PATH: &str = "movie/FrameRate";

fn field_link() -> String {
    link(ZWS, &format!("&path={PATH}"))
}

fn link_with_file() -> String {
    Permalink {
        file: Some(ZWS.to_vec()),
        ..Permalink::new(&sha256(ZWS), None, None)
    }
    .to_string()
}

#[test]
fn a_link_without_a_field_is_checked_too() {
    let mut tab = Tab::at(&link(ZWS, ""));
    tab.open(CWS);
    tab.settle();
    assert!(tab.state.mismatched_link().is_some());
    assert_eq!(tab.fragment(), link(ZWS, ""));
}

#[test]
fn a_link_outlasts_keys_and_clicks_in_the_wrong_file() {
    let mut tab = Tab::at(&field_link());
    tab.open(CWS);
    tab.settle();
    tab.act(ViewAction::Select(
        Target::Move(Move::By(1)),
        History::Replace,
    ));
    tab.click("file/Version");
    tab.settle();
    assert_eq!(tab.fragment(), field_link());

    tab.open(ZWS);
    tab.settle();
    assert_eq!(tab.selected().unwrap(), PATH);
    assert!(tab.state.link.is_none());
}

#[test]
fn back_recovers_a_dismissed_link() {
    let mut tab = Tab::at(&field_link());
    tab.open(CWS);
    tab.settle();
    tab.dispatch(Action::DismissLink);
    assert_eq!(tab.fragment(), link(CWS, ""));
    assert!(tab.go(-1));
    assert_eq!(tab.fragment(), field_link());
    assert!(tab.state.mismatched_link().is_some());
}

#[test]
fn a_link_finds_its_file_among_several() {
    let mut tab = Tab::at(&field_link());
    tab.dispatch(Action::OpenFiles(vec![file("a", CWS), file("b", ZWS)]));
    assert_eq!(tab.fragment(), field_link());
    tab.scan_table();
    tab.settle();
    assert_eq!(tab.document().file.name(), "b");
    assert_eq!(tab.selected().unwrap(), PATH);
}

#[test]
fn a_link_is_checked_against_what_the_file_holds_now() {
    let mut tab = Tab::at(&field_link());
    tab.dispatch(Action::OpenFiles(vec![file("a", CWS), file("b", PAK)]));
    // The first file was the link's when the table read it.
    tab.dispatch(Action::TableFileHashed(
        tab.state.table.unwrap(),
        0,
        sha256(ZWS),
    ));
    tab.settle();
    assert!(tab.state.mismatched_link().is_some());
    assert_eq!(tab.fragment(), field_link());
    assert_eq!(tab.selected(), None);
}

#[test]
fn a_link_that_has_not_landed_keeps_its_entry() {
    let mut tab = Tab::with(ZWS);
    let missing = link(ZWS, "&path=movie/Tags/3/Nothing");
    tab.visit(&missing);
    tab.settle();
    assert!(tab.document().problem.is_some());
    assert_eq!(tab.fragment(), missing);

    tab.act(ViewAction::Select(
        Target::Move(Move::By(1)),
        History::Replace,
    ));
    tab.settle();
    assert_eq!(
        tab.fragment(),
        link(ZWS, &format!("&path={}", tab.selected().unwrap()))
    );
    assert!(tab.go(-1));
    assert_eq!(tab.fragment(), missing);
}

#[test]
fn clicks_before_the_hash_is_known_have_their_entries() {
    let mut tab = Tab::with(CWS);
    let mut large = ZWS.to_vec();
    large.resize(8 << 20, 0);
    tab.open(&large);
    tab.act(ViewAction::SetRunning(false));
    for path in ["file/Version", "file/FileLength"] {
        tab.click(path);
        tab.settle();
    }
    assert_eq!(tab.state.sha256(), None);
    assert_eq!(tab.fragment(), "");

    assert!(tab.go(-1));
    tab.settle();
    assert_eq!(tab.selected().unwrap(), "file/Version");
    tab.act(ViewAction::SetRunning(true));
    tab.settle();
    assert_eq!(tab.fragment(), link(&large, "&path=file/Version"));
}

#[test]
fn a_file_from_a_link_stays_in_the_address_but_is_not_copied() {
    let mut tab = Tab::at(&link_with_file());
    tab.settle();
    tab.click(PATH);
    tab.act(ViewAction::Copy(Copied::Link));
    tab.settle();
    assert_eq!(tab.copied_link().unwrap().to_string(), field_link());

    let mut reloaded = Tab::at(tab.fragment());
    reloaded.settle();
    assert_eq!(reloaded.selected().unwrap(), PATH);
}

#[test]
fn a_cut_link_is_blamed_and_still_lands_in_the_users_copy() {
    let whole = link_with_file();
    let mut tab = Tab::at(&whole[..whole.len() / 2]);
    tab.settle();
    assert!(tab.state.documents.is_empty());
    assert!(tab.state.link.as_ref().unwrap().is_file_damaged);

    tab.open(ZWS);
    tab.settle();
    assert_eq!(tab.fragment(), link(ZWS, ""));
}

#[test]
fn an_unreadable_file_is_asked_for_and_opens_where_it_was() {
    let mut tab = Tab::with(ZWS);
    tab.click(PATH);
    tab.settle();
    tab.dispatch(Action::Replied(
        tab.document().id,
        Reply::Failed(Failure::Unreadable),
    ));
    tab.dispatch(Action::Reopen);
    assert!(matches!(
        tab.other_effects.last(),
        Some(Effect::ShowFileChooser)
    ));

    tab.open(ZWS);
    tab.settle();
    assert_eq!(tab.selected().unwrap(), PATH);
}

#[test]
fn the_encoding_applies_to_an_embedded_file_and_outlasts_it() {
    let mut tab = Tab::with(PROJECTOR);
    tab.act(ViewAction::SetEncoding("shift_jis".into()));
    tab.click("file/Movie/movie/FrameRate");
    tab.settle();
    assert_eq!(
        tab.fragment(),
        link(
            PROJECTOR,
            "&path=file/Movie/movie/FrameRate&encoding=Shift_JIS"
        )
    );
    tab.dispatch(Action::LeaveEmbedded);
    assert_eq!(tab.fragment(), link(PROJECTOR, "&encoding=Shift_JIS"));

    tab.open(PAK);
    tab.settle();
    assert_eq!(tab.fragment(), link(PAK, ""));
}

#[test]
fn a_fragment_that_is_no_link_is_left_alone() {
    let tab = Tab::at("#v=1&sha256=ef62");
    assert_eq!(tab.state.notices.len(), 1);
    assert_eq!(tab.fragment(), "#v=1&sha256=ef62");
}
