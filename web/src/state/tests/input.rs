//! Input that comes faster than the worker's replies.

use fastrand::Rng;
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::{Move, Target};

use super::ZWS;
use super::browser::Tab;
use crate::state::{Action, CaretMove, Copied, Effect, History, Motion, View, ViewAction};

pub fn caret_key(tab: &Tab, motion: Motion, extends: bool) -> Option<ViewAction> {
    let space = tab.state.documents.last()?.summary.spaces.first()?.clone();
    let caret_move = CaretMove {
        space,
        motion,
        extends,
        columns: 16,
        first_visible: 0,
    };
    Some(ViewAction::MoveCaret(caret_move, History::Replace))
}

#[test]
fn three_quick_arrows_move_three_bytes() {
    let mut tab = Tab::with(ZWS);
    tab.click("file/Signature");
    for _ in 0..3 {
        tab.act(caret_key(&tab, Motion::Right, false).unwrap());
    }
    tab.settle();
    assert_eq!(tab.selected().unwrap(), "file/Version");
}

#[test]
fn quick_keys_end_where_slow_keys_do() {
    let mut quick = Tab::with(ZWS);
    let mut slow = Tab::with(ZWS);
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let actions = if rng.bool() {
            field_keys(&slow, &mut rng)
        } else {
            packet_keys(&mut rng)
        };
        for action in actions {
            slow.act(action.clone());
            slow.settle();
            quick.act(action);
            if rng.u8(..4) == 0 {
                quick.deliver();
            }
        }
        quick.settle();
        assert_eq!(quick.fragment(), slow.fragment(), "seed {seed}");
        assert_eq!(
            quick.document().selection.caret,
            slow.document().selection.caret,
            "seed {seed}"
        );
    }
}

fn field_keys(tab: &Tab, rng: &mut Rng) -> Vec<ViewAction> {
    let mut actions = vec![ViewAction::Select(
        Target::Path("file/FileLength".into()),
        History::Push,
    )];
    for _ in 0..12 {
        let motion = rng
            .choice([Motion::Left, Motion::Right, Motion::Down, Motion::RowStart])
            .unwrap();
        actions.push(match rng.u8(..4) {
            0 => ViewAction::Select(Target::Move(Move::By(rng.i32(-2..3))), History::Replace),
            _ => caret_key(tab, motion, rng.bool()).unwrap(),
        });
    }
    actions
}

fn packet_keys(rng: &mut Rng) -> Vec<ViewAction> {
    let mut actions = vec![ViewAction::ShowPacket(
        PacketTarget::Number(100),
        History::Push,
    )];
    for _ in 0..30 {
        actions.push(match rng.u8(..8) {
            0 => ViewAction::MovePacket(rng.choice([-1, 1]).unwrap()),
            1 | 2 => ViewAction::MoveStep(-1),
            _ => ViewAction::MoveStep(1),
        });
    }
    actions
}

#[test]
fn a_copy_that_has_to_wait_reserves_the_clipboard_at_once() {
    let mut tab = Tab::with(ZWS);
    tab.click("movie/FrameRate");
    tab.act(ViewAction::Copy(Copied::Link));
    assert!(matches!(tab.other_effects[..], [Effect::ReserveClipboard]));
    tab.settle();
    assert_eq!(
        tab.copied_link().unwrap().path.as_deref(),
        Some("movie/FrameRate")
    );
}

#[test]
fn a_zip_continues_whatever_is_on_screen() {
    let mut tab = Tab::with(ZWS);
    tab.act(ViewAction::SaveAll);
    tab.act(ViewAction::SaveAll);
    tab.act(ViewAction::ShowView(View::Strings));
    tab.dispatch(Action::GoHome);
    let [Effect::SaveAll(job, _)] = &tab.other_effects[..] else {
        panic!("one job should have started, and none stopped")
    };

    tab.dispatch(Action::JobEnded(job.id, vec!["A remark.".into()]));
    assert!(tab.state.jobs.is_empty());
    assert_eq!(tab.state.notices, ["A remark."]);
}
