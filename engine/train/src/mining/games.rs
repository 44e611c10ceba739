//! One game between two levels, and its puzzles that are worth solving.

use std::ops::RangeInclusive;

use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_rules::{Game, Rules, Side};
use lianzhu_search::{Engine, Finding, Limits, Refusal, Request, Signals};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The games take turns.
pub const RULES: [Rules; 2] = [Rules::GOMOKU, Rules::RENJU];
/// A level that picks among natural moves plays the first stones, so that no two games are alike.
const OPENING_LEVEL: u8 = 4;
const OPENING_STONES: usize = 6;
/// Strong enough for the stones to look like a game, and weak enough to leave chances.
const LEVELS: RangeInclusive<u8> = 5..=7;
/// Fewer stones make the same few positions, and more a board that is hard to read.
const STONES: RangeInclusive<usize> = 10..=80;

pub fn play(engine: &mut Engine, rules: Rules, seed: u64) -> Result<Game, Refusal> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let black = rng.random_range(LEVELS);
    // The first move is worth a lot, so White is never the weaker.
    let white = rng.random_range(black..=*LEVELS.end());
    let mut game = Game::new(rules);
    game.play(rules.size().centre().into()).map_err(Refusal::SearchMove)?;
    engine.new_game();
    while !game.is_over() && game.moves().len() < *STONES.end() {
        let level = match game.to_move() {
            _ if game.stone_count() < OPENING_STONES => OPENING_LEVEL,
            Side::Black => black,
            Side::White => white,
        };
        // A level has its own count of nodes. Any limit here keeps the clock out of it.
        let limits = Limits { nodes: Some(u64::MAX), ..Limits::default() };
        let request =
            Request { level: Some(level), limits, seed: rng.random(), ..Request::default() };
        let report = engine.search(&game, &request, &Signals::default(), &mut |_| {})?;
        game.play(report.best_move()).map_err(Refusal::SearchMove)?;
    }
    Ok(game)
}

/// The last position's first. A defence has not yet had its deeper search.
pub fn puzzles(engine: &mut Engine, mut game: Game, nodes: u64) -> Result<Vec<Puzzle>, Refusal> {
    let mut puzzles = Vec::new();
    while game.undo().is_some() && STONES.contains(&game.stone_count()) {
        let is_forced = !game.board().winning_points(!game.to_move()).is_empty();
        if !is_forced
            && let Finding::Puzzle(puzzle) = engine.exact_puzzle(&game, nodes)?
            && is_worth_solving(engine, &puzzle)?
        {
            puzzles.push(*puzzle);
        }
    }
    Ok(puzzles)
}

/// A good puzzle has one idea: one first move, or two in a long win, where they often only change
/// the order. A win by threes has none by fours beside it.
fn is_worth_solving(engine: &mut Engine, puzzle: &Puzzle) -> Result<bool, Refusal> {
    let most_solutions = if puzzle.length >= 7 { 2 } else { 1 };
    if puzzle.solutions.len() > most_solutions {
        return Ok(false);
    }
    Ok(puzzle.theme != Theme::Threes
        || engine.winning_fours(&puzzle.game).is_ok_and(|fours| fours.is_empty()))
}
