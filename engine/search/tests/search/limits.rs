//! What every algorithm in the registry owes its caller.

use std::time::Duration;

use lianzhu_rules::{Move, TraceDetail, TraceNode};
use lianzhu_search::{ALGORITHMS, Clock, Engine, Evaluator, Limits, Refusal, Request, Signals};

use crate::{check_lines, depth, game, iterations, nodes, request, search};

const POSITIONS: [(&str, &str); 9] = [
    ("tictactoe", ""),
    ("tictactoe", "b2 a1 a3 c1 b1 b3 a2 c2"),
    ("gomoku", ""),
    ("standard", "h8 i9 i7"),
    ("renju", "h8 a1 i8 a3 j9 a5 j10 a7"),
    ("caro", "h8 g8 i8 a1 j8 a3 k8"),
    ("caro-overline:20x20", "a1 t20"),
    ("26x26x8", "z26 a1"),
    ("3x26x3", "b13"),
];

#[test]
fn the_smallest_limits_still_give_a_legal_move() {
    let instant = Limits { move_time: Some(Duration::ZERO), ..Limits::default() };
    let flagged = Limits { clock: Some(Clock::default()), ..Limits::default() };
    let single =
        Limits { depth: Some(1), iterations: Some(1), nodes: Some(700), ..Limits::default() };
    for (rules, moves) in POSITIONS {
        for algorithm in ALGORITHMS {
            for limits in [nodes(0), nodes(1), nodes(2), instant, flagged, single] {
                let report = search(&game(rules, moves), &request(algorithm.name, limits));
                assert!(
                    report.nodes <= limits.nodes.unwrap_or(1).max(1),
                    "{} {rules} {limits:?}",
                    algorithm.name
                );
            }
        }
    }
}

#[test]
fn stop_before_the_first_iteration_still_gives_a_move() {
    let signals = Signals::default();
    signals.stop();
    let (mut engine, game) = (Engine::default(), game("gomoku", "h8 g8 i8 a1 j8 a3 k8"));
    for algorithm in ALGORITHMS.iter().filter(|algorithm| algorithm.name != "random") {
        let endless = request(algorithm.name, Limits { infinite: true, ..Limits::default() });
        assert_eq!(
            engine.search(&game, &endless, &signals, &mut |_| {}).unwrap().best_move().to_string(),
            "l8",
            "{algorithm:?}"
        );
    }
}

#[test]
fn the_same_seed_and_limit_give_the_same_search() {
    for (rules, moves) in POSITIONS {
        for algorithm in ALGORITHMS {
            let run = || {
                let report = search(&game(rules, moves), &request(algorithm.name, nodes(3000)));
                (report.lines, report.nodes)
            };
            assert_eq!(run(), run(), "{} {rules}", algorithm.name);
        }
    }
}

#[test]
fn a_new_game_leaves_nothing_of_earlier_searches() {
    let (game, request) = (game("gomoku", "h8 i9 k8 g10"), request("pvs", nodes(20_000)));
    let search = |engine: &mut Engine| {
        engine.search(&game, &request, &Signals::default(), &mut |_| {}).unwrap().lines
    };
    let mut engine = Engine::default();
    let first = search(&mut engine);
    assert_ne!(search(&mut engine), first);
    engine.new_game();
    assert_eq!(search(&mut engine), first);
}

#[test]
fn seeds_vary_the_choice_between_equal_moves() {
    for (rules, moves) in [("tictactoe", ""), ("gomoku", "h8")] {
        let choice = |seed| {
            search(&game(rules, moves), &Request { seed, ..request("auto", nodes(2000)) })
                .best_move()
        };
        assert!((1..10).any(|seed| choice(seed) != choice(0)), "{rules}");
    }
}

#[test]
fn searchmoves_keeps_the_search_to_those_moves() {
    let far: Vec<Move> = ["o15", "o1"].map(|point| point.parse().unwrap()).into();
    let game = game("gomoku", "h8 g8 i8 a1 j8 a3 k8 a5");
    for algorithm in ALGORITHMS {
        let report = search(
            &game,
            &Request {
                search_moves: far.clone(),
                lines: 5,
                ..request(algorithm.name, nodes(3000))
            },
        );
        assert!(report.lines.iter().all(|line| far.contains(&line.moves[0])), "{algorithm:?}");
    }
    let taken = Request { search_moves: vec![game.moves()[0]], ..Request::default() };
    let refusal = Engine::default().search(&game, &taken, &Signals::default(), &mut |_| {});
    assert!(matches!(refusal, Err(Refusal::SearchMove(_))));
}

#[test]
fn multipv_gives_distinct_lines_in_order() {
    let game = game("gomoku", "h8 i9 j7 g10");
    let report = search(&game, &Request { lines: 6, ..request("pvs", depth(7)) });
    let firsts: std::collections::BTreeSet<Move> =
        report.lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(firsts.len(), 6);
    assert!(report.lines.is_sorted_by(|a, b| a.score.win_rate() >= b.score.win_rate()));
}

#[test]
fn every_evaluator_serves_every_depth_limited_search() {
    for name in ["minimax", "alphabeta", "pvs"] {
        let scores: Vec<_> = (Evaluator::ALL.iter())
            .map(|&evaluator| {
                search(
                    &game("gomoku:9x9", "c3 d4"),
                    &Request { evaluator: Some(evaluator), ..request(name, depth(1)) },
                )
                .lines[0]
                    .score
            })
            .collect();
        assert!(scores[0] != scores[1] && scores[1] != scores[2], "{name}: {scores:?}");
    }
}

#[test]
fn threads_share_a_node_limit_and_a_tiny_table_is_enough() {
    let mut engine = Engine::default();
    engine.set_threads(3);
    engine.set_memory(0);
    for moves in ["h8 i9 j7", "h8 a1 i9 a15 g9 o1"] {
        let game = game("gomoku", moves);
        let report = engine
            .search(&game, &request("pvs", nodes(60_000)), &Signals::default(), &mut |_| {})
            .unwrap();
        check_lines(&game, &report);
        assert!(report.nodes <= 61_000);
    }
    assert_eq!(
        search(&game("gomoku", "h8"), &request("mcts", iterations(77))).iterations,
        Some(77)
    );
}

#[test]
fn a_recorded_tree_is_cut_to_fit_the_memory() {
    const MEMORY: usize = 1 << 18;
    let mut engine = Engine::default();
    engine.set_memory(MEMORY);
    let bytes = |node: &TraceNode| match &node.detail {
        TraceDetail::AlphaBeta { pruned, .. } => size_of_val(node) + size_of_val(&pruned[..]),
        _ => size_of_val(node),
    };
    for (request, share) in [
        (request("minimax", depth(2)), MEMORY),
        (request("alphabeta", depth(3)), MEMORY),
        (Request { table: true, ..request("alphabeta", depth(3)) }, MEMORY / 2),
        (request("alphabeta", nodes(100_000)), MEMORY / 2),
        (request("mcts", iterations(20_000)), MEMORY / 2),
    ] {
        let request = Request { trace: Some(1_000_000), ..request };
        let report = engine
            .search(&game("gomoku:11x11", "f6"), &request, &Signals::default(), &mut |_| {})
            .unwrap();
        let trace = report.trace.unwrap();
        let used: usize = trace.nodes.iter().map(bytes).sum();
        assert!(trace.nodes.len() > 100 && used <= share, "{request:?}: {used}");
        assert_eq!(trace.complete, trace.nodes.len() as u64 == report.nodes);
        assert!(trace.nodes.iter().enumerate().skip(1).all(|(id, node)| node.from.unwrap().0 < id));
    }
}
