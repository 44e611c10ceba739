//! Fives, fours and fouls on the large boards.

use std::time::Duration;

use lianzhu_rules::{Game, Move, Rules, Score};
use lianzhu_search::{ALGORITHMS, Clock, Limits, Request};

use crate::{depth, game, iterations, nodes, request, search};

fn careful_players() -> [Request; 5] {
    [
        request("mcts", iterations(1000)),
        request("heuristic", nodes(100_000)),
        request("alphabeta", depth(2)),
        request("pvs", nodes(2000)),
        request("auto", nodes(1)),
    ]
}

fn assert_all_choose(rules: &str, moves: &str, choices: &[&str]) {
    for request in careful_players() {
        let choice = search(&game(rules, moves), &request).best_move().to_string();
        assert!(
            choices.contains(&&*choice),
            "{:?} played {choice} after {moves} in {rules}",
            request.algorithm
        );
    }
}

#[test]
fn a_five_is_completed_and_otherwise_a_four_is_blocked() {
    for rules in ["gomoku", "standard", "renju", "gomoku:26x26"] {
        assert_all_choose(rules, "h8 a1 i8 a2 k8 a3 l8 a4", &["j8"]);
        assert_all_choose(rules, "h8 a1 i8 a2 k8 a3 o15 a4", &["a5"]);
        assert_all_choose(rules, "h8 a1 i8 a3 j8 a5 k8", &["g8", "l8"]);
    }
}

#[test]
fn a_four_counts_though_an_earlier_five_was_passed_up() {
    assert_all_choose("gomoku", "h8 g8 i8 a1 j8 a3 k8 o1 o15", &["l8"]);
    assert_all_choose("gomoku", "h8 g8 i8 a1 j8 a3 k8 o1 o15 o3", &["l8"]);
}

#[test]
fn an_overline_wins_only_where_the_rules_say() {
    let moves = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9";
    for (rules, wins) in [
        ("gomoku", true),
        ("standard", false),
        ("renju", false),
        ("caro", false),
        ("caro-overline", true),
    ] {
        for request in careful_players() {
            assert_eq!(
                search(&game(rules, moves), &request).lines[0].score == Score::Win(1),
                wins,
                "{rules} {:?}",
                request.algorithm
            );
        }
    }
}

#[test]
fn fouls_do_not_leak_into_freestyle() {
    let moves = "h8 g8 i8 a1 j8 k4 k5 a3 k6 a5 k7 a7";
    let best = |rules| search(&game(rules, moves), &request("pvs", nodes(2000)));
    assert_eq!(
        (best("gomoku").best_move().to_string(), best("gomoku").lines[0].score),
        ("k8".to_owned(), Score::Win(3))
    );
    assert_ne!(best("renju").best_move().to_string(), "k8");
}

#[test]
fn a_search_ends_when_the_only_defence_is_forbidden() {
    let game = game("renju", "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1");
    assert!(game.board().foul("g7".parse().unwrap()).is_some());
    for request in [
        request("pvs", depth(30)),
        request("auto", depth(30)),
        request("alphabeta", depth(2)),
        request("mcts", iterations(2000)),
        request("solve", nodes(100_000)),
    ] {
        assert_eq!(
            search(&game, &request).lines[0].score,
            Score::Loss(2),
            "{:?}",
            request.algorithm
        );
    }
}

#[test]
fn white_wins_by_forcing_black_onto_a_forbidden_point() {
    let report =
        search(&game("renju", "h8 g6 f6 g5 f7 g4 h7 a1 g2 a15 g8"), &request("pvs", nodes(5000)));
    assert_eq!(
        (report.best_move().to_string(), report.lines[0].score),
        ("g3".to_owned(), Score::Win(3))
    );
}

#[test]
fn black_passes_when_only_fouls_are_left() {
    let game = Game::from_fen("renju:6x3".parse().unwrap(), "xx1xxx/ooxoox/xooxoo x").unwrap();
    for algorithm in ALGORITHMS {
        assert_eq!(
            search(&game, &request(algorithm.name, nodes(100))).best_move(),
            Move::Pass,
            "{algorithm:?}"
        );
    }
}

/// The boards of a file in `../shared`.
fn shared_boards(name: &str) -> Vec<Game> {
    let text = std::fs::read_to_string(format!(
        "{}/../../../shared/data/renju/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    let fens = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('|').next().unwrap());
    let games: Vec<Game> = fens
        .map(|fen| Game::from_fen(Rules::RENJU, fen).unwrap())
        .filter(|game| !game.is_over())
        .collect();
    assert!(games.len() > 40);
    games
}

#[test]
#[ignore = "reads ../shared"]
fn no_algorithm_plays_a_foul_on_the_reference_boards() {
    for game in [shared_boards("fouls.txt"), shared_boards("published-fouls.txt")].concat() {
        for algorithm in ALGORITHMS {
            let choice = search(&game, &request(algorithm.name, nodes(300))).best_move();
            assert_eq!(
                choice.point().and_then(|point| game.board().foul(point)),
                None,
                "{algorithm:?} {}",
                game.fen()
            );
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn nearly_every_reference_win_by_fours_is_proven() {
    let games = shared_boards("vcf.txt");
    let won = games.iter().filter(|game| {
        matches!(search(game, &request("pvs", unhurried())).lines[0].score, Score::Win(_))
    });
    assert!(100 * won.count() >= 99 * games.len());
}

/// A clock, which lets a forced move be played at once, but which the nodes always come before.
fn unhurried() -> Limits {
    let clock = Clock { remaining: Duration::from_secs(36_000), ..Clock::default() };
    Limits { clock: Some(clock), ..nodes(100_000) }
}

#[test]
fn on_a_clock_a_forced_move_is_played_at_once() {
    // A Gomocup manager gives both a clock and a shorter time for each move.
    for move_time in [None, Some(Duration::from_secs(600))] {
        let limits = Limits { move_time, ..unhurried() };
        let report = search(&game("gomoku", "h8 g8 i8 g9 j8 a1 k8"), &request("pvs", limits));
        assert_eq!(report.best_move().to_string(), "l8");
        assert!(report.nodes < 1000, "{}", report.nodes);
    }
}

#[test]
fn under_a_fixed_time_a_forced_move_is_searched_as_deeply_as_any() {
    // The block on l8 is forced, and Black then wins by threes.
    let game = game("gomoku", "h8 g8 i8 a1 j8 o1 h9 a15 i9 o15 k8");
    let timed = Limits { move_time: Some(Duration::from_secs(3600)), ..nodes(100_000) };
    let [timed, untimed] =
        [timed, nodes(100_000)].map(|limits| search(&game, &request("auto", limits)));
    assert!(matches!(timed.lines[0].score, Score::Loss(_)), "{timed:?}");
    assert_eq!((timed.depth, timed.lines), (untimed.depth, untimed.lines));
}

#[test]
fn a_lost_position_is_still_defended_whenever_the_search_stops() {
    // Black is lost, but only a move that takes no part loses in four.
    let position = "b9 d6 f6 c8 g9 d5 f7 e5";
    let gives_up = |count: &u64| {
        let choice = search(&game("gomoku", position), &request("pvs", nodes(*count))).best_move();
        let after = game("gomoku", &format!("{position} {choice}"));
        let reply = search(&after, &request("pvs", nodes(30_000)));
        matches!(reply.lines[0].score, Score::Win(..=7))
    };
    let failures: Vec<u64> = (1..=10).map(|step| step * 30_000).filter(gives_up).collect();
    assert!(failures.len() <= 2, "gave up after {failures:?} nodes");
}
