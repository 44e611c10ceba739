//! Saving, pasting, restoring, and asking first.

use super::*;

fn with_analysis() -> Rig {
    let mut rig = Rig::after("gomoku", "h8");
    rig.send(Event::Show(Page::Analyse));
    rig.click("i9");
    rig
}

fn stones(rig: &Rig) -> usize {
    rig.model.shared.document.game().stone_count()
}

#[test]
fn a_game_merely_played_is_replaced_without_a_question() {
    let mut rig = Rig::after("gomoku", "h8 i9");
    rig.send(PlayEvent::Again);
    assert!(!rig.requested(&Request::Ask(Question::SaveFirst)));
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
            assert!(rig.requested(&Request::Ask(Question::SaveFirst)));
            rig.send(FileEvent::Decide(choice));
            assert_eq!(stones(&rig) == 2, kept);
        }
    }
}

#[test]
fn the_new_game_waits_for_a_save_that_keeps_everything() {
    for (result, left) in
        [(Ok(true), 0), (Ok(false), 2), (Err(NotWritten::Failed("disk full".to_owned())), 2)]
    {
        let mut rig = with_analysis();
        rig.send(PlayEvent::Again);
        rig.send(FileEvent::Decide(Choice::Save));
        assert!(rig.requested(&Request::AskForName));
        rig.send(FileEvent::SaveAs(Some("game.sgf".into())));
        rig.finish_writing(result);
        assert_eq!(stones(&rig), left);
    }
}

#[test]
fn a_change_made_while_saving_is_still_unsaved() {
    let mut rig = with_analysis();
    rig.send(FileEvent::SaveAs(Some("game.sgf".into())));
    rig.click("a1");
    rig.finish_writing(Ok(true));
    assert!(rig.model.shared.document.unsaved);
    assert_eq!(view::record::title(&rig.model), "• game.sgf – Lianzhu");
}

#[test]
fn a_save_that_ends_after_the_next_game_began_does_not_give_it_the_file() {
    let mut rig = Rig::after("gomoku", "h8");
    rig.send(FileEvent::SaveAs(Some("game.sgf".into())));
    rig.send(PlayEvent::Again);
    rig.finish_writing(Ok(true));
    assert_eq!(rig.document().source, None);
}

#[test]
fn quitting_asks_only_if_the_game_is_not_being_stored() {
    let mut rig = with_analysis();
    rig.send(FileEvent::Quit);
    assert!(rig.requested(&Request::Quit));
    rig.effects.clear();
    rig.send(FileEvent::StorageFailed("read-only".into()));
    rig.send(FileEvent::Quit);
    assert!(rig.requested(&Request::Ask(Question::SaveFirst)) && !rig.requested(&Request::Quit));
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

fn asked_to_replace(rig: &Rig, objection: &Objection) -> bool {
    rig.requested(&Request::Ask(Question::Replace("a.sgf".into(), objection.clone())))
}

const BIG5: &[u8] = b"(;GM[4]SZ[15];B[hh]C[\xb6\xc2\xb4\xd1\xa5\xb2\xb3\xd3])";

#[test]
fn a_file_read_by_a_guess_or_in_part_is_not_replaced_unasked_even_after_a_restart() {
    let dropped = b"(;GM[4]SZ[15];B[hh](;W[ig])(;W[hh]))";
    for (content, warning) in [(BIG5, "Encoding guessed"), (dropped, "dropped a variation")] {
        let mut rig = Rig::opened("gomoku", content);
        assert!(rig.told().contains(warning), "{}", rig.told());
        let mut rig = rig.restarted();
        let objection = rig.document().source.as_ref().unwrap().objection(None).unwrap();
        for save in [FileEvent::Save, FileEvent::SaveAs(Some("a.sgf".into()))] {
            rig.effects.clear();
            rig.send(save);
            assert!(asked_to_replace(&rig, &objection) && rig.saving().is_none());
        }
        rig.send(FileEvent::Decide(Choice::Replace(objection)));
        assert_eq!(rig.saving().unwrap().expected, Some(Fingerprint::of(content)));
    }
}

#[test]
fn agreeing_to_a_guess_is_not_agreeing_to_lose_what_was_left_out() {
    let content = [BIG5.strip_suffix(b")").unwrap(), b"(;W[ig])(;W[hh]))"].concat();
    let mut rig = Rig::opened("gomoku", &content);
    rig.send(FileEvent::Save);
    let guessed = rig.document().source.as_ref().unwrap().guessed.clone().unwrap();
    for objection in [Objection::Guessed(guessed), Objection::PartlyRead] {
        assert!(asked_to_replace(&rig, &objection) && rig.saving().is_none());
        rig.send(FileEvent::Decide(Choice::Replace(objection)));
    }
    assert_eq!(rig.saving().unwrap().expected, Some(Fingerprint::of(&content)));
}

#[test]
fn saving_again_neither_adds_an_assumed_rule_to_a_file_nor_takes_it_out() {
    for (name, names_rule) in [("a.sgf", false), ("copy.sgf", true)] {
        let mut rig = Rig::opened("renju", "(;GM[4]SZ[15];B[hh])");
        rig.send(FileEvent::SaveAs(Some(name.into())));
        for point in ["a1", "a2", "a3"] {
            assert_eq!(rig.saving().unwrap().names_assumed_rules, names_rule, "{name}");
            rig.finish_writing(Ok(true));
            rig.click(point);
            rig = rig.restarted();
            rig.send(FileEvent::Save);
        }
    }
}

#[test]
fn sgf_under_the_name_of_another_format_stays_sgf() {
    let mut rig = Rig::after("gomoku", "");
    let reading = Reading::new("a.txt".into(), RuleHint::Unknown);
    let read = lianzhu_records::read_text("(;GM[4]SZ[15];B[hh]C[kept])", None).unwrap();
    rig.send(FileEvent::Read(reading, Ok((read, Fingerprint::default()))));
    for save in [FileEvent::Save, FileEvent::Save, FileEvent::SaveAs(Some("a.txt".into()))] {
        rig.effects.clear();
        rig.send(save);
        assert_eq!(rig.saving().unwrap().format, lianzhu_records::Format::Sgf);
        rig.finish_writing(Ok(true));
    }
}

#[test]
fn an_encoding_that_the_user_chose_is_used_and_is_no_guess() {
    let mut rig = Rig::after("gomoku", "");
    rig.open(BIG5, "big5".parse().ok());
    assert_eq!(view::analysis(&rig.model).comment.text.unwrap().1, "黑棋必勝");
    rig.send(FileEvent::Save);
    assert!(rig.saving().is_some());
}

#[test]
fn a_new_game_waits_while_the_user_decides_about_a_file_that_changed() {
    let mut rig = Rig::opened("gomoku", "(;GM[4]SZ[15];B[hh])");
    rig.click("a1");
    rig.send(PlayEvent::Again);
    rig.send(FileEvent::Decide(Choice::Save));
    rig.finish_writing(Err(NotWritten::Refused(Objection::Changed)));
    assert!(asked_to_replace(&rig, &Objection::Changed));
    assert_eq!(stones(&rig), 2);
    rig.send(FileEvent::Decide(Choice::Replace(Objection::Changed)));
    assert_eq!(rig.saving().unwrap().expected, None);
    rig.finish_writing(Ok(true));
    assert_eq!(stones(&rig), 0);
}

#[test]
fn a_file_that_the_first_release_had_open_is_not_taken_to_be_unchanged() {
    let stored = include_str!("../../../../tests/gui/samples/game-1.json");
    let session = serde_json::from_str(&stored.replace(r#""file": null"#, r#""file": "a.sgf""#));
    let mut rig = Rig::restored(Restored { session: session.ok(), ..Restored::default() });
    rig.send(FileEvent::Save);
    assert_eq!(rig.saving().unwrap().expected, Some(Fingerprint::default()));
}

#[test]
fn a_file_in_another_format_shows_its_name_and_is_never_saved_over() {
    let mut rig = Rig::opened("gomoku", "h8 i9");
    assert_eq!(view::record::title(&rig.model), "a.sgf – Lianzhu");
    rig.send(FileEvent::Save);
    assert!(rig.requested(&Request::AskForName) && rig.saving().is_none());
}
