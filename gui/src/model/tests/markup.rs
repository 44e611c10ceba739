//! Labels and marks, the tree of variations, searching comments, and turning a game.

use std::collections::HashSet;

use lianzhu_rules::{GameTree, Mark, NodeId, Rules};

use super::*;
use crate::view::ModeView;

#[test]
fn a_records_labels_marks_and_players_are_shown() {
    let rig = Rig::opened("gomoku", "(;GM[4]SZ[15]PB[Ann]PW[Bo]EV[Cup];B[hh]LB[ig:win]TR[hh])");
    assert_eq!([rig.point("i9"), rig.point("h8")], ["i9, label win", "h8, Black, Triangle"]);
    assert_eq!(view::analysis(&rig.model).info.unwrap(), "Ann – Bo · Cup");
}

#[test]
fn labels_take_the_next_letter_and_a_second_click_or_undo_removes_one() {
    let mut rig = Rig::analysing("gomoku", "h8");
    rig.send(AnalysisEvent::Use(Tool::Label(String::new())));
    ["a1", "a2", "a1", "a3"].into_iter().for_each(|point| rig.click(point));
    assert_eq!(["a1", "a2", "a3"].map(|it| rig.point(it)), ["a1", "a2, label B", "a3, label A"]);
    rig.send(AnalysisEvent::Use(Tool::Shape(Mark::Square)));
    rig.click("h8");
    assert_eq!(rig.restarted().document().tree(), rig.document().tree());
    assert_eq!(rig.point("h8"), "h8, Black, Square");
    rig.send(RecordEvent::Undo);
    assert_eq!(rig.point("h8"), "h8, Black");
}

#[test]
fn every_alternative_is_listed_or_counted_and_shows_under_the_engines_disc() {
    let branches: String = ('a'..='l').map(|column| format!("(;B[{column}a];W[oo])")).collect();
    let mut rig = Rig::opened("gomoku", &format!("(;GM[4]SZ[15];B[hh];W[ig]{branches})"));
    let listed = |rig: &Rig| view::analysis(&rig.model).moves.unwrap();
    let count = listed(&rig).into_iter().find(|entry| entry.text == "(+9 more)").unwrap();
    rig.send(AnalysisEvent::Go(Step::To(count.node)));
    assert_eq!(listed(&rig).iter().filter(|entry| entry.variation).count(), 11);
    rig.reply("l15");
    assert_eq!(rig.point("l15"), "l15, 50%, continuation");
}

#[test]
fn a_small_tree_is_drawn_whole_and_a_large_one_by_the_branches_of_its_line() {
    for (width, is_whole) in [(3, true), (12, false)] {
        let mut tree = GameTree::new(Rules::GOMOKU);
        let mut level = vec![NodeId::ROOT];
        for row in 0..4 {
            let points = (0..width).map(|column| lianzhu_rules::Point::new(column, 2 * row));
            let pairs = level.into_iter().flat_map(|node| points.clone().map(move |it| (node, it)));
            level = pairs.map(|(node, point)| tree.add(node, point.into()).unwrap()).collect();
        }
        let mut rig = Rig::analysing("gomoku", "");
        rig.model.shared.propose(Document { cursor: level[level.len() / 2], ..Document::of(tree) });
        rig.send(AnalysisEvent::Show(Tab::Tree));
        let knots = view::analysis(&rig.model).variations.unwrap().knots;
        let places: HashSet<_> = knots.iter().map(|knot| (knot.column, knot.row)).collect();
        assert_eq!(places.len(), knots.len(), "no two overlap");
        let (tree, drawn) =
            (rig.document().tree(), HashSet::<_>::from_iter(knots.iter().map(|it| it.node)));
        for knot in &knots {
            assert_eq!(knot.is_folded, tree.children(knot.node).any(|it| !drawn.contains(&it)));
            assert!(!(knot.is_folded && (knot.is_on_line || is_whole)));
        }
        assert!(knots.len() < 200);
    }
}

#[test]
fn a_search_goes_round_the_comments_of_all_games() {
    let file = "(;GM[4]SZ[15];B[hh]C[A Trap];W[ig])(;GM[4]SZ[15];B[aa];W[bb]C[trap])";
    let mut rig = Rig::opened("gomoku", file);
    for (address, found) in [("h8", "1/2"), ("a15 b14", "2/2"), ("h8", "1/2")] {
        rig.send(AnalysisEvent::Find("TRAP".into()));
        assert_eq!(rig.document().address(rig.document().cursor), address);
        assert_eq!(view::analysis(&rig.model).mode, Some(ModeView::Find(found.into())));
    }
}

#[test]
fn a_turned_game_is_analysed_afresh_and_a_shift_off_the_board_is_refused() {
    let mut rig = Rig::analysing("gomoku", "a1 b1");
    let before = rig.document().tree().clone();
    rig.reply("c1");
    rig.send(RecordEvent::Transform(Transform::MirrorLeftRight));
    assert_eq!((rig.moves(), rig.point("c1")), ("o1 n1".into(), "c1".into()));
    rig.send(RecordEvent::Transform(Transform::Shift { right: 1, up: 0 }));
    assert!(rig.told().contains("o1 would leave the board"), "{}", rig.told());
    rig.send(RecordEvent::Undo);
    assert_eq!(*rig.document().tree(), before);
}

#[test]
fn a_line_that_goes_on_after_five_can_be_studied_reviewed_and_played() {
    let five = ";B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae]";
    let mut rig = Rig::opened("gomoku", &format!("(;GM[4]SZ[15]{five};KO[]W[hh];KO[]B[ii])"));
    assert_eq!(view::analysis(&rig.model).graph.cursor, 11);
    for _ in 0..11 {
        rig.send(ReviewEvent::Start);
        rig.send(PlayEvent::From(rig.document().cursor));
        assert_eq!(*rig.game().board(), *rig.document().game().board());
        rig.send(Event::Show(Page::Analyse));
        rig.send(AnalysisEvent::Go(Step::Back));
    }
}

#[test]
fn a_match_game_shows_what_its_engines_thought() {
    let rig = Rig::opened("gomoku", "(;GM[4]SZ[15];B[hh];W[ig]ES[cp 200]ED[9])");
    let shown = view::analysis(&rig.model);
    assert_eq!(shown.info.unwrap(), "White thought: 73% · depth 9");
    assert_eq!(shown.graph.points[2].recorded.map(|rate| (rate * 100.0).round()), Some(27.0));
}
