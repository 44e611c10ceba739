//! Puzzles and `mate`, held against a search of every move on the plain rules.

use std::collections::HashMap;

use lianzhu_puzzles::Theme;
use lianzhu_rules::{Game, Move, Outcome, Point, Rules};
use lianzhu_search::{Engine, Finding};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use crate::oracle::{endgame, moves_of};

const GAMES: [&str; 12] = [
    "tictactoe",
    "5x4x3",
    "6x5x4",
    "17x4x4",
    "9x5x6",
    "gomoku:7x7",
    "standard:8x7",
    "renju:7x7",
    "renju:9x8",
    "renju:18x5",
    "caro:8x7",
    "caro-overline:8x7",
];
/// Enough for every short win on such small boards.
const NODES: u64 = 200_000;

/// Tries every move, and knows nothing of threats.
#[derive(Default)]
struct Plain(HashMap<(String, u32), bool>);

impl Plain {
    /// Whether the side to move wins within so many of its moves. It gains nothing by a pass, which
    /// the other side would answer with a pass.
    fn wins(&mut self, game: &mut Game, moves: u32) -> bool {
        if moves == 0 || game.is_over() {
            return false;
        }
        let has_five = !game.board().winning_points(game.to_move()).is_empty();
        if has_five || moves == 1 {
            return has_five;
        }
        let key = (game.fen(), moves);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let wins = game.legal_points().into_iter().any(|point| self.wins_by(game, point, moves));
        self.0.insert(key, wins);
        wins
    }

    fn wins_by(&mut self, game: &mut Game, point: Point, moves: u32) -> bool {
        game.play(point.into()).unwrap();
        let points = game.legal_points().into_iter().map(Move::from);
        let mut replies = points.chain(game.can_pass().then_some(Move::Pass));
        let wins = !game.is_over() && replies.all(|reply| self.loses_by(game, reply, moves - 1));
        game.undo();
        wins
    }

    fn loses_by(&mut self, game: &mut Game, reply: Move, moves: u32) -> bool {
        let attacker = !game.to_move();
        game.play(reply).unwrap();
        let loses = game.outcome() == Some(Outcome::Win(attacker)) || self.wins(game, moves);
        game.undo();
        loses
    }

    fn holding(&mut self, game: &mut Game, moves: u32) -> Vec<Move> {
        moves_of(game).into_iter().filter(|&reply| !self.loses_by(game, reply, moves)).collect()
    }
}

/// Checks all that is said of a position, as far as `horizon` moves, and returns its theme.
fn check(engine: &mut Engine, game: &mut Game, horizon: u32) -> Option<Theme> {
    let context = format!("{} {}", game.rules(), game.fen());
    let mut plain = Plain::default();
    let win = (1..=horizon).find(|&moves| plain.wins(game, moves));
    let replies = moves_of(game);
    let mut loses_within = |moves| replies.iter().all(|&reply| plain.loses_by(game, reply, moves));
    let loss = (1..=horizon).find(|&moves| win.is_none() && loses_within(moves));
    let truth = win.map(|moves| moves as i32).or(loss.map(|moves| -(moves as i32)));

    // On an open board with no short win, the query would spend all its nodes on longer ones.
    let is_open = game.board().empty_points().count() > 2 * horizon as usize;
    let mate = if truth.is_none() && is_open { None } else { engine.mate(game).unwrap() };
    let seen = mate.as_ref().map(|mate| mate.moves).filter(|it| it.unsigned_abs() <= horizon);
    assert_eq!(seen, truth, "{context}");
    if let Some(mate) = mate.filter(|_| truth.is_some()) {
        let mut end = game.clone();
        mate.line.iter().for_each(|&next| end.play(next).expect(&context));
        let winner = if mate.moves > 0 { game.to_move() } else { !game.to_move() };
        assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{context}");
        assert_eq!(mate.line.len().div_ceil(2) as u32, mate.moves.unsigned_abs(), "{context}");
    }

    let puzzle = match engine.exact_puzzle(game, NODES).unwrap() {
        Finding::Puzzle(puzzle) if puzzle.length <= horizon => puzzle,
        _ => {
            assert!(win.is_none_or(|moves| moves == 1), "{context}");
            return None;
        }
    };
    if puzzle.theme == Theme::Defence {
        assert_eq!(plain.holding(game, puzzle.length), [puzzle.solutions[0].into()], "{context}");
        assert_eq!(plain.holding(game, horizon), [puzzle.solutions[0].into()], "{context}");
        assert!(plain.holding(game, puzzle.length - 1).len() > 1, "{context}");
    } else {
        assert_eq!(Some(puzzle.length), win, "{context}");
        let mut solutions = game.safe_points();
        solutions.retain(|&point| plain.wins_by(game, point, puzzle.length));
        assert_eq!(puzzle.solutions, solutions, "{context}");
    }
    Some(puzzle.theme)
}

/// Checks so many positions of each game, and returns the themes that came up.
fn audit(positions: usize, empties: usize, horizon: u32, seed: u64) -> Vec<Theme> {
    let mut rng = Rng::seed_from_u64(seed);
    let mut themes = Vec::new();
    for name in GAMES {
        let rules: Rules = name.parse().unwrap();
        let mut engine = Engine::default();
        engine.set_memory(1 << 20);
        for _ in 0..positions {
            let empties = rng.random_range(empties / 2..=empties).min(rules.size().area() - 1);
            if let Some(mut game) = endgame(rules, rng.random(), empties, rng.random_bool(0.1)) {
                themes.extend(check(&mut engine, &mut game, horizon));
            }
        }
    }
    themes.sort();
    themes.dedup();
    themes
}

/// `LIANZHU_AUDIT=100` checks a hundred times as many.
fn scaled(positions: usize) -> usize {
    positions * std::env::var("LIANZHU_AUDIT").map_or(1, |times| times.parse().unwrap())
}

#[test]
fn on_nearly_full_boards_lengths_and_solutions_are_those_of_a_search_to_the_end() {
    assert!(audit(scaled(120), 8, 4, 1).len() >= 4);
}

#[test]
fn on_open_boards_short_wins_and_defences_are_those_of_a_search_of_every_move() {
    assert_eq!(audit(scaled(75), 20, 3, 2), Theme::ALL);
}

#[test]
fn a_trap_is_three_moves_that_leave_a_win_by_fours_of_the_length_given() {
    let mut engine = Engine::default();
    let mut count = 0;
    for start in lianzhu_puzzles::shipped().iter().step_by(10).map(|puzzle| &puzzle.game) {
        for (trap, length) in engine.traps(start, 5).unwrap().into_iter().take(2) {
            let fours = engine.winning_fours(&trap).unwrap();
            assert_eq!(trap.moves().len(), 3);
            // The line of fours stops before the five.
            assert_eq!(fours.len().div_ceil(2) as u32 + 1, length, "{}", trap.fen());
            assert!(length >= 5);
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn whoever_may_answer_a_pass_with_a_pass_has_not_lost() {
    let mut engine = Engine::default();
    let mut moves = |text| engine.mate(&crate::game("renju", text)).unwrap().map(|it| it.moves);
    assert_eq!(moves("h8 a1 i8 o1 j8 a15 k8"), Some(-1));
    assert_eq!(moves("h8 a1 i8 o1 j8 a15 k8 o15 pass"), None);
}
