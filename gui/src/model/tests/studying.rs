//! Analysis, variations, set-up and matches.

use lianzhu_rules::{Rules, Side};

use super::*;

fn listed(rig: &Rig) -> Vec<String> {
    view::analysis(&rig.model).moves.unwrap().into_iter().map(|entry| entry.text).collect()
}

#[test]
fn the_engine_rates_the_cursor_then_the_whole_line_and_then_rests() {
    let mut rig = Rig::analysing("gomoku", "h8 i9");
    let mut asked = Vec::new();
    while rig.model.shared.engines.is_searching() {
        let task = rig.task();
        asked.push(task.turns.game().moves().len());
        rig.answer(task.ticket, vec![line(Score::Estimate(200), "a1")]);
    }
    assert_eq!(asked, [2, 1, 0, 2]);
    let rates = view::analysis(&rig.model)
        .graph
        .points
        .into_iter()
        .map(|it| (it.rate.unwrap() * 100.0).round());
    assert_eq!(rates.collect::<Vec<_>>(), [73.0, 27.0, 73.0], "all from Black's side");
}

#[test]
fn a_candidate_shows_its_line_on_hover_and_nonsense_is_left_out() {
    let mut rig = Rig::analysing("gomoku", "h8");
    let lines = [
        (Score::Win(5), "i9 i8 h8 g8"),
        (Score::Estimate(0), "z26"),
        (Score::Estimate(0), "i9"),
        (Score::Estimate(0), "g7"),
    ];
    rig.answer(rig.task().ticket, lines.map(|(score, moves)| line(score, moves)).into());
    rig.send(AnalysisEvent::Hover("i9".parse().ok()));
    let shown = view::analysis(&rig.model);
    let worths: Vec<_> = shown.candidates.lines.iter().map(|it| (&*it.name, &*it.worth)).collect();
    assert_eq!(worths, [("i9", "Win in 3"), ("g7", "50%")]);
    assert_eq!(
        shown.scene.preview,
        [("i9".parse().unwrap(), Side::White), ("i8".parse().unwrap(), Side::Black)]
    );
}

#[test]
fn variations_are_added_promoted_and_deleted_without_moving_the_game() {
    let mut rig = Rig::analysing("gomoku", "h8 i9 i7");
    rig.send(AnalysisEvent::Go(Step::Start));
    rig.send(AnalysisEvent::Go(Step::Forward));
    rig.click("h9");
    assert_eq!(listed(&rig), ["1. h8", "2. h9", "(2. i9)"]);
    rig.send(AnalysisEvent::Promote);
    assert_eq!(rig.model.shared.document.tree().main_game().moves().len(), 2);
    assert_eq!(rig.moves(), "h8 i9 i7");

    rig.send(AnalysisEvent::Go(Step::NextVariation));
    rig.send(AnalysisEvent::Delete);
    assert_eq!((listed(&rig), rig.moves()), (vec!["1. h8".into(), "2. h9".into()], "h8".into()));
}

#[test]
fn a_set_up_position_takes_its_side_to_move_and_refuses_two_winners() {
    let mut rig = Rig::analysing("tictactoe", "a1 b1 a2 b2 a3");
    rig.send(SetupEvent::Begin);
    rig.click("b3");
    rig.send(SetupEvent::Finish);
    assert!(rig.requested(&Request::Notify(Notice::TwoWinners)));
    rig.click("b3");
    rig.send(SetupEvent::Use(None));
    rig.click("a3");
    rig.send(SetupEvent::ToMove(Side::White));
    rig.send(SetupEvent::Finish);
    assert_eq!(rig.task().turns.game().fen(), "3/xo1/xo1 o");
}

#[test]
fn a_stopped_match_resumes_with_its_seed_and_game_and_a_new_one_draws_another() {
    let mut rig = Rig::after("renju", "");
    let start = |rig: &mut Rig, event| {
        rig.send(event);
        let (ticket, Job::Match { settings, playing: true, .. }) = rig.job() else { panic!() };
        let settings = settings.clone();
        rig.send(ContestEvent::Ended(ticket, None));
        settings
    };
    let first = start(&mut rig, ContestEvent::Start);
    assert_eq!((first.rules, first.games), (Rules::RENJU, 50));
    rig.send(PlayEvent::Choose(Rules::GOMOKU, OpeningRule::None));
    assert_eq!(start(&mut rig, ContestEvent::Start), first);
    assert_ne!(start(&mut rig, ContestEvent::New(Box::default())).seed, first.seed);
}
