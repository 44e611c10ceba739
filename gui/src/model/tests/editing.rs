//! Undoing and redoing edits, practice in other people's games, and a record's rule.

use lianzhu_arena::analysis::{self, Cause, Mistake, Outlook};
use lianzhu_rules::{GameTree, NodeId, Rules, Side, Variant};

use super::*;

const RESIGNED: &str = "(;GM[4]SZ[15]RU[gomoku]PB[Ando]PW[Meritee]RE[B+R];B[hh];W[ig];B[ii];W[gg])";
/// Black's j8 would make two open threes.
const NO_RULE: &str = "(;GM[4]SZ[15];B[hh];W[aa];B[ih];W[ao];B[jg];W[oa];B[jf];W[oo])";

fn trees(rig: &Rig) -> Vec<GameTree> {
    rig.document().games.trees.clone()
}

fn main_line(tree: &GameTree) -> String {
    tree.main_game().moves().iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

fn comment(rig: &mut Rig, text: &str) {
    rig.send(AnalysisEvent::Comment(rig.document().cursor, text.to_owned()));
}

fn annotate(rig: &mut Rig) {
    rig.send(ReviewEvent::Start);
    let (ticket, Job::Review(_, turns)) = rig.job() else { panic!("no review was started") };
    let game = turns.game();
    let before = Outlook::of_info(&line(Score::Estimate(0), "h8 a1 a2")).unwrap();
    let mistake = Mistake {
        index: 0,
        side: Side::Black,
        played: game.moves()[0],
        better: before.line[0],
        after: before.clone(),
        before,
        cause: Cause::Positional,
    };
    let findings =
        analysis::Review { game: game.clone(), outlooks: Vec::new(), mistakes: vec![mistake] };
    rig.send(ReviewEvent::Ended(ticket, Ok(Box::new(findings))));
    rig.send(ReviewEvent::Annotate);
}

#[test]
fn a_deleted_variation_comes_back_with_its_comment_and_in_its_place() {
    let text = "(;GM[4]SZ[15];B[hh](;W[ig])(;W[hg]C[sharp];B[aa])(;W[gg]))";
    let mut rig = Rig::opened("gomoku", text);
    let before = trees(&rig);
    rig.send(AnalysisEvent::Go(Step::NextVariation));
    rig.send(AnalysisEvent::Delete);
    assert!(trees(&rig) != before && rig.document().unsaved);
    rig.send(RecordEvent::Undo);
    assert_eq!(trees(&rig), before);
    assert_eq!(view::analysis(&rig.model).comment.text.unwrap().1, "sharp");
    assert!(!rig.document().unsaved, "it is as its file again");
}

#[test]
fn every_kind_of_edit_is_undone_and_redone_in_order() {
    let edits: [fn(&mut Rig); 8] = [
        |rig| {
            rig.send(Event::Show(Page::Play));
            rig.click("c9");
            rig.send(Event::Show(Page::Analyse));
        },
        |rig| {
            rig.send(AnalysisEvent::Go(Step::Start));
            rig.click("c3");
        },
        |rig| ["t", "ty", "typed"].into_iter().for_each(|text| comment(rig, text)),
        |rig| rig.send(AnalysisEvent::Promote),
        annotate,
        |rig| rig.send(RecordEvent::ChangeRule(Variant::Renju)),
        |rig| rig.send(AnalysisEvent::Delete),
        |rig| {
            rig.send(RecordEvent::Select(1));
            comment(rig, "in the other game");
        },
    ];
    let mut rig = Rig::opened("gomoku", &NO_RULE.repeat(2));
    let mut states = vec![trees(&rig)];
    for edit in edits {
        edit(&mut rig);
        assert_ne!(Some(&trees(&rig)), states.last());
        states.push(trees(&rig));
    }
    for state in states.iter().rev().skip(1) {
        rig.send(RecordEvent::Undo);
        assert_eq!(trees(&rig), *state);
    }
    assert!(rig.document().is_rule_assumed());
    for state in &states[1..] {
        rig.send(RecordEvent::Redo);
        assert_eq!(trees(&rig), *state);
    }
}

#[test]
fn a_comment_that_was_typed_and_then_erased_or_typed_over_comes_back() {
    let mut rig = Rig::opened("gomoku", RESIGNED);
    for text in ["a", "a long", "a long thought", "a long", "", "x", "xy"] {
        comment(&mut rig, text);
    }
    let mut after = |event| {
        rig.send(event);
        view::analysis(&rig.model).comment.text.unwrap().1
    };
    assert_eq!([(); 3].map(|()| after(RecordEvent::Undo)), ["", "a long thought", ""]);
    assert_eq!([(); 3].map(|()| after(RecordEvent::Redo)), ["a long thought", "", "xy"]);
}

#[test]
fn a_comment_from_another_file_or_from_undo_is_not_taken_for_the_users_typing() {
    let changes: [fn(&mut Rig); 2] = [
        |rig| rig.send(RecordEvent::Undo),
        |rig| {
            rig.open(b"(;GM[4]SZ[15];B[aa]C[second file])", None);
            rig.send(FileEvent::Decide(Choice::Discard));
        },
    ];
    for change in changes {
        let mut rig = Rig::opened("gomoku", "(;GM[4]SZ[15];B[hh])");
        comment(&mut rig, "typed");
        assert!(view::analysis(&rig.model).comment.was_typed);
        change(&mut rig);
        assert!(!view::analysis(&rig.model).comment.was_typed);
    }
}

#[test]
fn undoing_past_a_save_is_unsaved_work_again() {
    let mut rig = Rig::opened("gomoku", RESIGNED);
    comment(&mut rig, "saved");
    rig.send(FileEvent::Save);
    rig.finish_writing(Ok(true));
    comment(&mut rig, "saved, and more");
    let mut marks = Vec::new();
    for event in [RecordEvent::Undo, RecordEvent::Undo, RecordEvent::Redo] {
        rig.send(event);
        marks.push(rig.document().unsaved);
    }
    assert_eq!(marks, [false, true, false]);
}

#[test]
fn practice_is_a_variation_which_redo_follows() {
    let mut rig = Rig::opened("gomoku", RESIGNED);
    rig.send(PlayEvent::From(rig.document().locate("h8 i9")));
    rig.click("a1");
    rig.click("a2");
    rig.send(PlayEvent::Undo);
    rig.send(PlayEvent::Undo);
    rig.send(PlayEvent::Redo);
    assert_eq!(rig.moves(), "h8 i9 a1");
    rig.send(FileEvent::Save);
    let saved = &rig.saving().unwrap().games.trees[0];
    assert_eq!(main_line(saved), "h8 i9 i7 g9");
    let root = saved.notes(NodeId::ROOT);
    assert_eq!((root.get("PB"), root.get("RE")), (Some("Ando"), Some("B+R")));
}

#[test]
fn playing_on_after_a_resignation_leaves_that_game_as_it_ended() {
    let mut rig = Rig::opened("gomoku", RESIGNED);
    let original = trees(&rig);
    rig.send(Event::Show(Page::Play));
    rig.click("a1");
    rig.click("a2");
    let [first, practice] = &trees(&rig)[..] else { panic!("there are not two games") };
    assert_eq!(*first, original[0]);
    assert_eq!(main_line(practice), "h8 i9 i7 g9 a1 a2");
    assert_eq!(practice.notes(NodeId::ROOT).get("RE"), None);
    (0..3).for_each(|_| rig.send(RecordEvent::Undo));
    assert_eq!(trees(&rig), original);
}

#[test]
fn retrying_a_game_of_ones_own_keeps_it_and_its_result() {
    let mut rig = Rig::after("gomoku", "h8 i9 i7");
    rig.send(PlayEvent::Resign);
    rig.send(PlayEvent::From(rig.document().locate("h8")));
    rig.click("a1");
    assert_eq!(main_line(rig.document().tree()), "h8 i9 i7");
    assert_eq!(rig.document().tree().notes(NodeId::ROOT).get("RE"), Some("B+R"));
}

#[test]
fn a_record_that_names_no_rule_is_read_as_the_game_being_played_and_says_so() {
    let mut rig = Rig::opened("renju", NO_RULE);
    let shown = view::record::record(&rig.model);
    assert_eq!((shown.name.as_deref(), &*shown.facts), (Some("a.sgf"), "Renju (assumed)"));
    let scene = view::analysis(&rig.model).scene;
    assert_eq!(scene.describe("j8".parse().unwrap()), "j8, forbidden");
    assert_eq!(view::record::record(&rig.restarted().model), shown);
    rig.send(PlayEvent::Again);
    assert_eq!(rig.document().rules(), Rules::RENJU);
    rig.send(FileEvent::Paste(NO_RULE.to_owned()));
    assert_eq!(rig.document().rules(), Rules::RENJU);
}

#[test]
fn a_record_keeps_the_rule_that_it_names_or_that_its_moves_need() {
    let past_a_foul = NO_RULE.replace(')', ";B[jh];W[ab])");
    for (text, facts) in [(RESIGNED, "Gomoku"), (&past_a_foul, "Gomoku (assumed)")] {
        let rig = Rig::opened("renju", text);
        assert_eq!(view::record::record(&rig.model).facts.split(" · ").next(), Some(facts));
        assert_eq!(rig.document().source.as_ref().unwrap().objection(None), None);
    }
}

#[test]
fn a_game_that_an_assumed_rule_ends_by_a_foul_names_the_foul() {
    let rig = Rig::opened("renju", &NO_RULE.replace(')', ";B[jh])"));
    let shown = view::analysis(&rig.model);
    assert_eq!(shown.heading, "White wins");
    assert_eq!(shown.effort, "Black made two open threes at once");
}

#[test]
fn a_change_of_rule_reaches_the_engine_and_the_games_that_named_none() {
    let mut rig = Rig::opened("gomoku", &[NO_RULE, RESIGNED, NO_RULE].concat());
    rig.answer(rig.task().ticket, vec![line(Score::Win(5), "j8")]);
    rig.send(RecordEvent::ChangeRule(Variant::Renju));
    let rules: Vec<_> = trees(&rig).iter().map(GameTree::rules).collect();
    assert_eq!(rules, [Rules::RENJU, Rules::GOMOKU, Rules::RENJU]);
    assert_eq!(rig.task().turns.game().rules(), Rules::RENJU);
    assert_eq!(view::analysis(&rig.model).candidates.lines, []);
    let shown = view::record::record(&rig.model);
    assert_eq!((shown.name.as_deref(), &*shown.facts), (Some("• a.sgf"), "Renju"));
}

#[test]
fn a_rule_that_the_moves_do_not_fit_is_refused_by_naming_the_move() {
    let mut rig = Rig::opened("gomoku", &NO_RULE.replace(')', ";B[jh];W[ab])"));
    rig.send(RecordEvent::ChangeRule(Variant::Renju));
    assert!(rig.told().contains("Under Renju, move 10 of a line"), "{}", rig.told());
    assert!(rig.document().rules() == Rules::GOMOKU && !rig.document().unsaved);
}

#[test]
fn a_half_made_position_can_be_undone_comes_back_and_is_not_dropped_unasked() {
    let mut rig = Rig::after("tictactoe", "");
    rig.send(SetupEvent::Begin);
    "a1 a2 a3".split(' ').for_each(|point| rig.click(point));
    rig.send(SetupEvent::Use(Some(Side::White)));
    "c1 c2 c3".split(' ').for_each(|point| rig.click(point));
    let made = view::analysis(&rig.model).scene.board;
    rig.send(SetupEvent::Clear);
    rig.send(SetupEvent::Undo);
    rig.send(SetupEvent::Undo);
    rig.send(SetupEvent::Redo);

    let mut rig = rig.restarted();
    assert!(rig.model.shared.is_setting_up());
    rig.send(PlayEvent::Again);
    assert!(rig.requested(&Request::Ask(Question::DiscardDraft)));
    rig.send(FileEvent::Decide(Choice::Cancel));
    assert_eq!(view::analysis(&rig.model).scene.board, made);
    rig.send(PlayEvent::Again);
    rig.send(FileEvent::Decide(Choice::DiscardDraft));
    assert!(rig.model.shared.page == Page::Play && rig.document().draft.is_none());
}
