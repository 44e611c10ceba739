//! Analysis, variations, set-up, the Lab's tree, and matches.

use lianzhu_arena::analysis::{Compared, Row};
use lianzhu_rules::{Rules, Side, Trace, TraceDetail, TraceNode};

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

/// A root with twelve children, the first of which has one.
fn wide_tree() -> SearchTree {
    let played: Move = "a1".parse().unwrap();
    let parents = [None, Some(0), Some(1)].into_iter().chain([Some(0); 11]);
    let detail = TraceDetail::Minimax { value: None };
    let nodes = parents
        .map(|parent| TraceNode { from: parent.map(|it| (it, played)), detail: detail.clone() });
    let tree = Some(Trace { nodes: nodes.collect(), complete: true, steps: None });
    let answer = Answer { best: played, lines: Vec::new(), tree, elapsed: Duration::ZERO };
    SearchTree::of(Row { name: String::new(), answer, stopped: false, verdict: None }).unwrap()
}

#[test]
fn the_lab_offers_a_tree_for_whichever_algorithm_sent_one() {
    let mut rig = Rig::after("tictactoe", "");
    rig.send(EngineEvent::Identified(rig.job().0, Ok(Default::default())));
    rig.send(Event::Show(Page::Lab));
    rig.send(LabEvent::ShowTree(true));
    let (ticket, mut rows) = (rig.job().0, Vec::new());
    for (name, tree) in [("treeless", None), ("novel", Some(wide_tree().tree))] {
        let best = "a1".parse().unwrap();
        let answer = Answer { best, lines: Vec::new(), tree, elapsed: Duration::ZERO };
        let row = Row { name: name.to_owned(), answer, stopped: false, verdict: None };
        rig.send(LabEvent::Searched(ticket, Box::new(row.clone())));
        rows.push(row);
    }
    rig.send(LabEvent::Compared(ticket, Ok(Compared { verdict: None, rows })));
    assert_eq!(view::lab(&rig.model).tree.algorithms, ["novel"]);
    let (_, Job::Trace(_, search)) = rig.job() else { panic!("no tree was asked for") };
    assert_eq!(search.engines[0].go.algo.as_deref(), Some("novel"));
}

#[test]
fn a_tree_unfolds_a_page_at_a_time() {
    let mut tree = wide_tree();
    assert_eq!((tree.branches(0).len(), tree.branches(0).pop()), (10, Some(Branch::More(0))));
    tree.step(TreeStep::Choose(Branch::More(0)));
    assert_eq!(tree.branches(0).len(), 12);
    for unfolded in [vec![Branch::Node(2)], vec![]] {
        tree.step(TreeStep::Choose(Branch::Node(1)));
        assert_eq!(tree.branches(1), unfolded);
    }
}

#[test]
fn cards_of_an_unfolded_tree_never_overlap() {
    let mut rig = Rig::after("tictactoe", "");
    let mut tree = wide_tree();
    tree.step(TreeStep::Choose(Branch::Node(1)));
    rig.model.lab.shows_tree = true;
    rig.model.lab.findings.tree = Some(tree);
    let cards = view::lab(&rig.model).tree.cards;
    let columns =
        |depth| cards.iter().filter(|it| it.depth == depth).map(|it| it.column).collect::<Vec<_>>();
    assert_eq!((columns(0), columns(2)), (vec![4.5], vec![0.0]));
    assert_eq!(columns(1), (0..10).map(f64::from).collect::<Vec<_>>());
}

#[test]
fn a_replay_always_shows_its_node_and_none_that_come_later() {
    let mut tree = wide_tree();
    tree.step(TreeStep::First);
    for node in 1..tree.tree.nodes.len() {
        tree.step(TreeStep::Next);
        let shown = [tree.branches(0), tree.branches(1)].concat();
        assert!(shown.contains(&Branch::Node(node)));
        assert!(!shown.contains(&Branch::Node(node + 1)));
    }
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
