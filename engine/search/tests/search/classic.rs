//! Minimax, alpha-beta, the heuristic and their evaluators.

use lianzhu_rules::{Game, Rules, Score, TraceDetail};
use lianzhu_search::{Engine, Evaluator, Request, Signals};
use proptest::prelude::*;

use crate::oracle::{Oracle, endgames, open_tictactoe_positions};
use crate::{depth, game, nodes, request, search};

#[test]
fn node_counts_and_trees_match_the_textbook() {
    let empty = Game::new(Rules::TICTACTOE);
    for (name, count) in [("minimax", 549_946), ("alphabeta", 20_866)] {
        let request = Request { trace: Some(1_000_000), ..request(name, depth(9)) };
        let report =
            Engine::default().search(&empty, &request, &Signals::default(), &mut |_| {}).unwrap();
        let trace = report.trace.unwrap();
        assert_eq!((report.nodes, trace.nodes.len() as u64, trace.complete), (count, count, true));
        assert_eq!(report.lines[0].score, Score::Draw);
    }
}

#[test]
fn a_capped_tree_is_the_start_of_the_whole_one() {
    let trace = |cap| {
        search(
            &game("tictactoe", "a1 b2"),
            &Request { trace: Some(cap), ..request("alphabeta", depth(9)) },
        )
    };
    let (whole, capped) = (trace(100_000), trace(50).trace.unwrap());
    let nodes = whole.trace.unwrap().nodes;
    assert_eq!((&capped.nodes[..], capped.complete), (&nodes[..50], false));
    let cut = nodes.iter().filter(
        |node| matches!(&node.detail, TraceDetail::AlphaBeta { pruned, .. } if !pruned.is_empty()),
    );
    assert_eq!(Some(cut.count() as u64), whole.cutoffs);
}

#[test]
fn ordering_and_the_table_each_save_nodes() {
    let count = |ordering, table| {
        search(
            &Game::new(Rules::TICTACTOE),
            &Request { ordering, table, ..request("alphabeta", depth(9)) },
        )
        .nodes
    };
    assert!(count(true, true) < count(true, false).min(count(false, true)));
    assert!(count(true, false).max(count(false, true)) < count(false, false));
}

#[test]
fn every_tictactoe_position_gets_the_quickest_win_or_the_slowest_loss() {
    let mut oracle = Oracle::default();
    for game in open_tictactoe_positions() {
        for name in ["minimax", "alphabeta", "auto"] {
            let report = search(&game, &request(name, depth(9)));
            let value = oracle.value(&game);
            assert_eq!(
                (oracle.value_of(&game, report.best_move()), report.lines[0].score),
                (value, value),
                "{name} {}",
                game.fen()
            );
        }
    }
}

#[test]
fn the_heuristic_prefers_the_centre_then_corners() {
    let choice = |moves| {
        search(&game("tictactoe", moves), &request("heuristic", nodes(1000)))
            .best_move()
            .to_string()
    };
    assert_eq!([choice(""), choice("b2"), choice("a1 b2 a2")], ["b2", "a3", "a3"]);
}

#[test]
fn near_keeps_the_search_close_to_the_stones() {
    let report =
        search(&game("gomoku", "h8"), &Request { near: Some(1), ..request("minimax", depth(1)) });
    assert_eq!(report.nodes, 9);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn alphabeta_finds_the_values_of_minimax(game in endgames(8), plies in 1..5u32, evaluator in prop::sample::select(Evaluator::ALL), ordering: bool, table: bool, lines in 1..4usize) {
        let run = |name| search(&game, &Request { evaluator: Some(evaluator), ordering, table, lines, ..request(name, depth(plies)) });
        let (full, pruned) = (run("minimax"), run("alphabeta"));
        // A cut-off can spare alpha-beta the sight of the horizon, and so prove a draw.
        let values = |report: &lianzhu_search::Report| report.lines.iter().map(|line| if line.score == Score::Draw { Score::Estimate(0) } else { line.score }).collect::<Vec<_>>();
        prop_assert_eq!(values(&pruned), values(&full), "{} {}", game.rules(), game.fen());
        prop_assert!(pruned.nodes <= full.nodes);
        prop_assert!(ordering || pruned.best_move() == full.best_move());
    }
}
