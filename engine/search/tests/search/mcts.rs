//! Monte Carlo tree search.

use lianzhu_rules::{Score, TraceDetail};
use lianzhu_search::{Engine, Request, Signals};

use crate::oracle::{Oracle, open_tictactoe_positions};
use crate::{game, iterations, nodes, request, search};

#[test]
fn a_thousand_iterations_keep_the_value_of_nearly_every_tictactoe_position() {
    let mut oracle = Oracle::default();
    let spoiled = open_tictactoe_positions().into_iter().filter(|game| {
        let choice = search(game, &request("mcts", iterations(1000))).best_move();
        oracle.value_of(game, choice).verdict() != oracle.value(game).verdict()
    });
    assert!(spoiled.count() <= 9);
}

#[test]
fn results_are_counted_from_the_view_of_each_side() {
    // Without proofs, only statistics for the right side find the block and fear the fork.
    let unproven = Request { proofs: false, ..request("mcts", iterations(5000)) };
    assert_eq!(search(&game("tictactoe", "a1 b2 a2"), &unproven).best_move().to_string(), "a3");
    assert_eq!(search(&game("tictactoe", "b2 a1 c3 a2"), &unproven).best_move().to_string(), "a3");
    let (centre, edge) = (
        search(&game("tictactoe", "b2 b1"), &unproven),
        search(&game("tictactoe", "b2 b1 a1"), &unproven),
    );
    assert!(centre.lines[0].score.win_rate() > 0.8 && edge.lines[0].score.win_rate() < 0.2);
}

#[test]
fn the_visits_of_the_lines_add_up_and_the_tree_has_every_node() {
    let report = search(
        &game("gomoku", "h8 i9"),
        &Request { lines: 225, trace: Some(1_000_000), ..request("mcts", iterations(3000)) },
    );
    assert_eq!(report.lines.iter().map(|line| line.visits.unwrap()).sum::<u64>(), 3000);
    let trace = report.trace.unwrap();
    assert_eq!((trace.nodes.len() as u64, trace.complete), (report.nodes, true));
    assert!(matches!(trace.nodes[0].detail, TraceDetail::Mcts { visits: 3000, .. }));
    assert!(
        trace.nodes.iter().enumerate().skip(1).all(|(index, node)| node.from.unwrap().0 < index)
    );
}

#[test]
fn more_exploration_spreads_the_visits() {
    let top = |exploration| {
        search(
            &game("tictactoe", ""),
            &Request { exploration, proofs: false, ..request("mcts", iterations(3000)) },
        )
        .lines[0]
            .visits
    };
    assert!(top(0.5) > top(8.0));
}

#[test]
fn a_tree_that_fills_its_memory_goes_on_simulating() {
    let mut engine = Engine::default();
    engine.set_memory(0);
    let mut run = |limits| {
        engine
            .search(
                &game("gomoku", "h8"),
                &request("mcts", limits),
                &Signals::default(),
                &mut |_| {},
            )
            .unwrap()
    };
    let report = run(iterations(30_000));
    assert!(report.iterations == Some(30_000) && report.nodes <= 4096);
    assert!(run(nodes(1_000_000)).nodes <= 4096);
}

#[test]
fn a_loss_is_proven_on_a_large_board_only_after_the_far_moves_too() {
    let report = search(
        &game("gomoku", "h8 a1 i8 a3 j8 a5 k8"),
        &Request { lines: 225, ..request("mcts", iterations(5000)) },
    );
    assert_eq!((report.lines[0].score, report.lines.len()), (Score::Loss(2), 218));
}
