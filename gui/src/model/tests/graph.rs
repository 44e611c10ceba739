//! The graph: forced replies, and proofs along a line.

use super::*;

/// Answers every search with what `judge` says of its position, and returns Black's chances.
fn graph(rig: &mut Rig, judge: impl Fn(&Task) -> Info) -> Vec<f64> {
    rig.send(Event::Show(Page::Analyse));
    while rig.model.shared.engines.is_searching() {
        let task = rig.task();
        rig.answer(task.ticket, vec![judge(&task)]);
    }
    let points = view::analysis(&rig.model).graph.points;
    points.iter().map(|point| (point.rate.unwrap() * 100.0).round()).collect()
}

#[test]
fn a_forced_reply_is_scored_by_the_position_after_it() {
    // White must block the four at l8.
    let mut rig = Rig::after("gomoku", "h8 g8 i8 a1 j8 a3 k8");
    let rates = graph(&mut rig, |task| match task.turns.game().moves().len() {
        7 => panic!("the engine was asked for a forced reply"),
        8 => line(Score::Estimate(-400), "o1 o2"),
        _ => line(Score::Estimate(0), "o1"),
    });
    assert_eq!(rates[7], 12.0);
    let best = &view::analysis(&rig.model).candidates.lines[0];
    assert_eq!((&*best.name, &*best.worth, &*best.line), ("l8", "88%", "o1 o2"));
}

#[test]
fn a_proof_is_carried_back_over_the_winners_move_and_on_along_its_line() {
    let mut rig = Rig::after("gomoku", "h8 a1 c3 e5 g1 m2 m9");
    rig.send(Event::Show(Page::Analyse));
    rig.send(AnalysisEvent::Go(Step::To(rig.document().locate("h8 a1 c3 e5"))));
    let rates = graph(&mut rig, |task| match (task.turns.game().moves().len(), task.go.movetime) {
        (4, Some(500)) => line(Score::Loss(10), "g1 m2 o14"),
        _ => line(Score::Estimate(0), "o1"),
    });
    assert_eq!(rates, [50.0, 50.0, 50.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_position_beside_a_proof_gets_more_than_a_skim() {
    let mut rig = Rig::after("gomoku", "h8 a1 c3 e5 g1 m2");
    let rates = graph(&mut rig, |task| match (task.turns.game().moves().len(), task.go.movetime) {
        (6, _) => line(Score::Loss(6), "o1"),
        (4, Some(ms)) if ms > 500 => line(Score::Loss(10), "o1"),
        _ => line(Score::Estimate(0), "o1"),
    });
    assert_eq!(rates, [50.0, 50.0, 50.0, 0.0, 0.0, 0.0, 0.0]);
}
