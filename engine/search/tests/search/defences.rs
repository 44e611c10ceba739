//! Defences that are easy to overlook: a stone at the far end of a five in caro, and the second
//! pass in renju.

use lianzhu_rules::{Game, Score};
use lianzhu_search::{Line, Request};

use crate::{depth, game, iterations, nodes, request, search};

/// Black's four wins at either end, but a White stone on l8 shuts in the five on g8.
fn caro_four() -> Game {
    game("caro", "h8 f8 i8 a1 j8 a3 k8")
}

/// Black has an open four, and is to move.
const RENJU_FOUR: &str = "h8 a1 i8 a3 j8 a5 k8 a7";

fn only(moves: &str, request: Request) -> Request {
    Request {
        search_moves: moves.split(' ').map(|next| next.parse().unwrap()).collect(),
        ..request
    }
}

fn summary(line: &Line) -> (String, Score) {
    (line.moves[0].to_string(), line.score)
}

#[test]
fn the_block_of_a_caro_four_is_the_one_that_stops_it() {
    let at_level =
        |level, seed| Request { level: Some(level), seed, ..request("auto", nodes(3000)) };
    let levels = (3..=10).flat_map(|level| (0..4).map(move |seed| at_level(level, seed)));
    let stopped_at_once = request("alphabeta", nodes(0));
    for request in levels.chain([request("heuristic", nodes(100_000)), stopped_at_once]) {
        let (best, score) = summary(&search(&caro_four(), &request).lines[0]);
        assert_eq!(best, "l8", "{request:?}");
        assert_ne!(score, Score::Loss(2), "{request:?}");
    }
}

#[test]
fn no_loss_is_claimed_while_a_point_far_from_the_stones_stops_both_fives() {
    let game = game("caro", "h8 g8 i8 m2 j8 a1 k8 a3 m3 a5 m4 a7 m5 a9 m6");
    let near = search(&game, &Request { near: Some(1), ..request("alphabeta", depth(2)) });
    assert_eq!(near.lines[0].score.verdict(), None);
    let (best, score) = summary(&search(&game, &request("heuristic", nodes(100_000))).lines[0]);
    assert_eq!((&*best, score.verdict()), ("m8", None));
}

#[test]
fn a_side_that_faces_a_five_after_a_pass_draws_by_passing() {
    let game = game("renju", &format!("{RENJU_FOUR} pass"));
    for request in [
        request("heuristic", nodes(100_000)),
        Request { near: Some(1), ..request("minimax", depth(2)) },
        Request { near: Some(1), ..request("alphabeta", depth(2)) },
        Request { level: Some(3), ..request("auto", nodes(3000)) },
        request("pvs", nodes(3000)),
        request("puct", iterations(100)),
    ] {
        let best = summary(&search(&game, &request).lines[0]);
        assert_eq!(best, ("pass".to_owned(), Score::Draw), "{request:?}");
    }
}

#[test]
fn a_pass_draws_however_strong_the_threat_that_it_leaves() {
    let game = game("renju", RENJU_FOUR);
    let pass = ("pass".to_owned(), Score::Draw);
    for name in ["auto", "pvs"] {
        let alone = search(&game, &only("pass", request(name, nodes(3000))));
        assert_eq!(summary(&alone.lines[0]), pass, "{name}");
        let both =
            search(&game, &only("pass g8", Request { lines: 2, ..request(name, nodes(3000)) }));
        let lines: Vec<_> = both.lines.iter().map(summary).collect();
        assert_eq!(lines, [("g8".to_owned(), Score::Win(1)), pass.clone()], "{name}");
    }
}

#[test]
fn a_win_that_searchmoves_excludes_does_not_hide_the_other_moves() {
    let game = game("renju", "h8 a1 i8 a3 j8 a5 h9 a7 h10 pass");
    let report = search(&game, &only("pass l8", request("puct", iterations(2000))));
    assert_eq!(summary(&report.lines[0]), ("l8".to_owned(), Score::Win(5)));
}

#[test]
fn short_wins_and_losses_are_still_reported_on_the_large_boards() {
    for rules in ["gomoku", "standard", "renju"] {
        let two_threes = "h8 a1 i8 o1 j8 a15 h12 o15 i12 h1 j12";
        for (moves, score) in [
            ("h8 a1 i8 a3 j8 a5 k8 a7", Score::Win(1)),
            ("h8 a1 i8 a3 j8 a5 k8", Score::Loss(2)),
            ("h8 a1 i8 a3 j8 a5", Score::Win(3)),
            (two_threes, Score::Loss(4)),
        ] {
            for request in [request("pvs", nodes(3000)), request("puct", iterations(300))] {
                let found = search(&game(rules, moves), &request).lines[0].score;
                assert_eq!(found, score, "{rules} {moves} {:?}", request.algorithm);
            }
        }
    }
}
