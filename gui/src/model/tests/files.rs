//! Saving, pasting, restoring, and asking first.

use super::*;

fn with_analysis() -> Rig {
    let mut rig = Rig::after("gomoku", "h8");
    rig.send(Event::Show(Page::Analyse));
    rig.click("i9");
    rig
}

/// Reports the last write as done, or as failed.
fn finish_writing(rig: &mut Rig, result: Result<bool, String>) {
    let write = rig.effects.iter().rev().find_map(|effect| match effect {
        Effect::File(FileOperation::Write { path, revision, .. }) => {
            Some((path.clone(), *revision))
        }
        _ => None,
    });
    let (path, revision) = write.expect("a write was asked for");
    rig.send(FileEvent::Written(path, revision, result));
}

fn stones(rig: &Rig) -> usize {
    rig.model.shared.document.game().stone_count()
}

#[test]
fn a_game_merely_played_is_replaced_without_a_question() {
    let mut rig = Rig::after("gomoku", "h8 i9");
    rig.send(PlayEvent::Again);
    assert!(!rig.requested(&Request::AskToSave));
    assert_eq!(stones(&rig), 0);
}

#[test]
fn analysis_is_thrown_away_only_when_the_user_says_so() {
    let threats: [fn() -> Event; 2] =
        [|| PlayEvent::Again.into(), || FileEvent::Paste("a1".into()).into()];
    for threat in threats {
        for (choice, kept) in [(Choice::Cancel, true), (Choice::Discard, false)] {
            let mut rig = with_analysis();
            rig.send(threat());
            assert!(rig.requested(&Request::AskToSave));
            rig.send(FileEvent::Decide(choice));
            assert_eq!(stones(&rig) == 2, kept);
        }
    }
}

#[test]
fn the_new_game_waits_for_a_save_that_keeps_everything() {
    for (result, left) in [(Ok(true), 0), (Ok(false), 2), (Err("disk full".to_owned()), 2)] {
        let mut rig = with_analysis();
        rig.send(PlayEvent::Again);
        rig.send(FileEvent::Decide(Choice::Save));
        assert!(rig.requested(&Request::AskForName));
        rig.send(FileEvent::SaveAs(Some("game.sgf".into())));
        finish_writing(&mut rig, result);
        assert_eq!(stones(&rig), left);
    }
}

#[test]
fn a_change_made_while_saving_is_still_unsaved() {
    let mut rig = with_analysis();
    rig.send(FileEvent::SaveAs(Some("game.sgf".into())));
    rig.click("a1");
    finish_writing(&mut rig, Ok(true));
    assert!(rig.model.shared.document.unsaved);
}

#[test]
fn quitting_asks_only_if_the_game_is_not_being_stored() {
    let mut rig = with_analysis();
    rig.send(FileEvent::Quit);
    assert!(rig.requested(&Request::Quit));
    rig.effects.clear();
    rig.send(FileEvent::StorageFailed("read-only".into()));
    rig.send(FileEvent::Quit);
    assert!(rig.requested(&Request::AskToSave) && !rig.requested(&Request::Quit));
}

#[test]
fn what_is_copied_pastes_as_the_same_position() {
    for (rules, moves) in
        [("renju", "h8 i9 i7 pass"), ("6x5x4", "c3"), ("tictactoe", "b2 a1"), ("caro:9x20", "")]
    {
        let mut rig = Rig::after(rules, moves);
        let game = rig.game();
        rig.send(FileEvent::Copy);
        let copied = rig.effects.iter().find_map(|effect| match effect {
            Effect::Window(Request::Copy(text)) => Some(text.clone()),
            _ => None,
        });
        rig.send(PlayEvent::Again);
        rig.send(FileEvent::Paste(copied.unwrap()));
        assert_eq!(
            (rig.model.shared.page, rig.model.shared.document.game()),
            (Page::Analyse, game)
        );
    }
}

#[test]
fn pasting_anything_else_leaves_the_game_and_says_why() {
    for text in ["", "hello", "h8 h8"] {
        let mut rig = Rig::after("gomoku", "a1");
        rig.send(FileEvent::Paste(text.into()));
        let told = |effect: &Effect| {
            matches!(effect, Effect::Window(Request::Notify(Notice::CannotPaste(_))))
        };
        assert!(rig.effects.iter().any(told), "{text}");
        assert_eq!(rig.moves(), "a1");
    }
}

#[test]
fn every_kind_of_game_comes_back_from_its_stored_session() {
    for rules in ["tictactoe", "6x5x4", "26x3x3", "renju", "caro-overline:20x9", "standard"] {
        let mut rig = Rig::after(rules, "a1 b2 c3");
        rig.send(PlayEvent::Resign);
        rig.send(Event::Show(Page::Analyse));
        rig.click("a2");
        let back = rig.restarted();
        assert_eq!(view::play(&back.model), view::play(&rig.model), "{rules}");
        assert_eq!(back.model.shared.document.game(), rig.model.shared.document.game());
        assert!(back.model.shared.document.unsaved);
    }
}
