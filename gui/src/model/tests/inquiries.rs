//! Analysis under the user's control.

use lianzhu_protocol::Query;
use lianzhu_rules::Side;

use super::*;
use crate::view::ModeView;

fn answer_shown(rig: &Rig) -> String {
    let Some(ModeView::Inquiry(text)) = view::analysis(&rig.model).mode else { panic!("no bar") };
    text
}

fn moves_searched(rig: &Rig) -> Vec<String> {
    rig.task().go.searchmoves.iter().map(Move::to_string).collect()
}

#[test]
fn endless_analysis_has_the_lines_asked_for_and_is_never_called_silent() {
    let mut rig = Rig::analysing("gomoku", "");
    rig.send(AnalysisEvent::Tune(AnalysisSettings { endless: true, seconds: 1, lines: 7 }));
    rig.reply("h8");
    let Task { go, patience, .. } = rig.task();
    assert_eq!((go.infinite, go.movetime, go.multipv, patience), (true, None, Some(7), None));
    assert_eq!(view::analysis(&rig.model).candidates.rows, 7);
}

#[test]
fn excluded_and_chosen_moves_narrow_the_search_and_leave_the_graph_alone() {
    let mut rig = Rig::analysing("tictactoe", "b2 a1 c3");
    rig.send(AnalysisEvent::Ask(Ask::Without));
    ["a3", "c1", "b1", "b1"].into_iter().for_each(|point| rig.click(point));
    assert_eq!(moves_searched(&rig).len(), 4);
    assert_eq!(rig.point("a3"), "a3, excluded");
    rig.answer(rig.task().ticket, vec![line(Score::Loss(4), "b1")]);
    assert_eq!(rig.point("b1"), "b1, L2");
    assert_eq!(view::analysis(&rig.model).graph.points[3].rate, None);

    rig.send(AnalysisEvent::Ask(Ask::Among));
    assert!(!rig.model.shared.engines.is_searching());
    rig.click("a3");
    assert_eq!(moves_searched(&rig), ["a3"]);
    rig.send(AnalysisEvent::Go(Step::Back));
    assert!(rig.model.analysis.mode.is_none() && moves_searched(&rig).is_empty());
}

#[test]
fn the_defences_are_all_marked_and_then_compared() {
    let mut rig = Rig::analysing("gomoku", "h8 a1 i8 a3 j8");
    rig.send(AnalysisEvent::Ask(Ask::Defences));
    assert_eq!(rig.task().query, Some(Query::Defences));
    rig.send(EngineEvent::Responded(rig.task().ticket, "g8 k8".into()));
    assert_eq!(answer_shown(&rig), "Defences to Black’s win by fours: g8 k8");
    assert_eq!(moves_searched(&rig), ["g8", "k8"]);
    for (response, shown) in [("any", "Black threatens no win"), ("none", "No move stops")] {
        rig.send(AnalysisEvent::Ask(Ask::Defences));
        rig.send(EngineEvent::Responded(rig.task().ticket, response.into()));
        assert!(answer_shown(&rig).starts_with(shown) && !rig.model.shared.engines.is_searching());
    }
}

#[test]
fn a_threat_is_the_other_sides_move_and_cannot_enter_the_tree() {
    let mut rig = Rig::analysing("gomoku", "h8 a1 i8 a3 j8");
    rig.send(AnalysisEvent::Ask(Ask::Threat));
    assert_eq!(rig.task().turns.game().to_move(), Side::Black);
    rig.answer(rig.task().ticket, vec![line(Score::Win(3), "g8 f8 k8")]);
    assert_eq!(answer_shown(&rig), "Given another move, Black would play g8 (Win in 2).");
    rig.send(AnalysisEvent::AddLine(0));
    assert_eq!(rig.document().tree().nodes().count(), 6);
}

#[test]
fn a_win_by_fours_goes_into_the_tree_as_one_edit() {
    let mut rig = Rig::analysing("gomoku", "h8 a1 i8 a3 j8 a5 g8");
    rig.send(AnalysisEvent::Go(Step::Back));
    rig.send(AnalysisEvent::Ask(Ask::Fours));
    rig.send(EngineEvent::Responded(rig.task().ticket, "g8 f8 k8".into()));
    assert_eq!(view::analysis(&rig.model).scene.preview.len(), 3);
    rig.send(AnalysisEvent::AddLine(0));
    assert!(rig.document().tree().main_game().is_over());
    rig.send(RecordEvent::Undo);
    assert_eq!(rig.document().tree().main_game().moves().len(), 7);
}

#[test]
fn the_most_even_two_moves_are_the_start_of_the_line() {
    let mut rig = Rig::analysing("gomoku", "h8");
    rig.send(AnalysisEvent::Ask(Ask::Balance(2)));
    assert_eq!(rig.task().go.balance, Some(2));
    rig.answer(rig.task().ticket, vec![line(Score::Estimate(3), "h9 m4 g7")]);
    assert_eq!(answer_shown(&rig), "Most even: h9 m4");
}
