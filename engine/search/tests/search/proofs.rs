//! Whatever an algorithm calls proven is true.

use lianzhu_rules::{Game, Score};
use lianzhu_search::{Limits, Report, Request};
use proptest::prelude::*;

use crate::audit::audit;
use crate::oracle::{Oracle, endgames, is_true, merit};
use crate::{depth, game, iterations, nodes, request, search};

const ENDLESS: Limits = Limits {
    depth: None,
    nodes: None,
    iterations: None,
    move_time: None,
    clock: None,
    infinite: true,
};

fn check_claims(game: &Game, report: &Report, oracle: &mut Oracle, name: &str) {
    let context = format!("{name} {} {} {:?}", game.rules(), game.fen(), report.lines);
    assert!(is_true(report.lines[0].score, oracle.value(game)), "{context}");
    for line in &report.lines {
        assert!(is_true(line.score, oracle.value_of(game, line.moves[0])), "{context}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_solver_agrees_with_minimax_on_every_move(game in endgames(9)) {
        let mut oracle = Oracle::default();
        let best = search(&game, &request("solve", ENDLESS));
        prop_assert_eq!(best.lines[0].score, oracle.value(&game), "{} {}", game.rules(), game.fen());
        prop_assert_eq!(oracle.value_of(&game, best.best_move()), oracle.value(&game));
        let all = search(&game, &Request { lines: 99, ..request("solve", ENDLESS) });
        prop_assert!(all.lines.is_sorted_by_key(|line| -merit(line.score)));
        for line in all.lines {
            prop_assert_eq!(line.score, oracle.value_of(&game, line.moves[0]), "{} {} {}", game.rules(), game.fen(), line.moves[0]);
        }
    }

    #[test]
    fn every_claim_holds_against_minimax(game in endgames(9), budget in 1..3000u64, lines in 1..4usize) {
        let mut oracle = Oracle::default();
        let requests = [
            request("pvs", nodes(budget)),
            request("pvs", depth(12)),
            Request { level: Some(6), ..request("pvs", depth(12)) },
            request("auto", nodes(budget)),
            request("solve", nodes(budget / 30)),
            request("mcts", iterations(budget)),
            request("minimax", nodes(budget)),
            request("heuristic", nodes(budget)),
            Request { near: Some(1), ..request("alphabeta", nodes(budget)) },
            Request { table: true, ordering: true, ..request("alphabeta", depth(20)) },
        ];
        for request in requests {
            check_claims(&game, &search(&game, &Request { lines, ..request }), &mut oracle, request.algorithm);
        }
    }

    /// Too large for minimax, but the solver is held against that above.
    #[test]
    fn the_claims_of_pvs_hold_against_the_solver(game in endgames(12), stones in 0..12usize) {
        let mut board = game.board().clone();
        game.board().stones().step_by(3).take(stones).for_each(|(point, _)| board.set(point, None));
        let game = Game::from_board(board, game.to_move()).ok().filter(|game| !game.is_over()).unwrap_or(game);
        let claim = search(&game, &request("pvs", nodes(5000))).lines[0].score;
        if claim.verdict().is_some() {
            let truth = search(&game, &request("solve", nodes(100_000))).lines[0].score;
            prop_assert!(truth.verdict().is_none() || is_true(claim, truth), "{} {}: {:?}, not {:?}", game.rules(), game.fen(), truth, claim);
        }
    }
}

#[test]
fn a_seeded_sample_of_searches_makes_no_false_claim_and_misses_no_plain_result() {
    let tally = audit(12_000, 1);
    assert!(tally.faults.is_empty(), "{}", tally.faults.join("\n"));
    assert!(
        [tally.wins, tally.losses, tally.draws, tally.plain].iter().all(|&count| count > 500),
        "{tally:?}"
    );
}

#[test]
fn the_solver_finds_the_known_values() {
    for (rules, wins) in [
        ("tictactoe", false),
        ("4x3x3", true),
        ("4x4x3", true),
        ("4x4x4", false),
        ("5x4x4", false),
        ("5x5x4", false),
        ("6x5x4", true),
        ("6x6x4", true),
        ("5x5x5", false),
        ("6x6x5", false),
    ] {
        let score = search(&game(rules, ""), &request("solve", ENDLESS)).lines[0].score;
        assert!(
            if wins { matches!(score, Score::Win(_)) } else { score == Score::Draw },
            "{rules}: {score:?}"
        );
    }
}

#[test]
fn a_solver_that_runs_out_claims_nothing() {
    for rules in ["8x8x5", "gomoku", "renju"] {
        let report = search(&game(rules, ""), &request("solve", nodes(2000)));
        assert_eq!(report.lines[0].score, Score::Estimate(0), "{rules}");
    }
}

#[test]
fn auto_plays_perfectly_where_the_solver_finishes() {
    assert_eq!(
        search(&game("6x5x4", ""), &request("auto", nodes(1_000_000))).lines[0].score,
        Score::Win(11)
    );
    assert_eq!(
        search(&game("5x5x4", "c3"), &request("auto", nodes(1_000_000))).lines[0].score,
        Score::Draw
    );
}
