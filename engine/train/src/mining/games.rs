//! One game between two levels, and its puzzles that are worth solving.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_rules::{Game, Rules, Side};
use lianzhu_search::{Engine, Evaluator, Finding, Limits, Refusal, Request, Signals};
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
/// The games themselves have enough wins by fours that are shorter than this.
const LONG_FOURS: u32 = 5;
/// How many of a game's longest traps are tried.
const TRAPS_TRIED: usize = 6;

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
        let request = Request {
            level: Some(level),
            // A new network then leaves the games as they were.
            evaluator: Some(Evaluator::Pattern),
            limits,
            seed: rng.random(),
            ..Request::default()
        };
        let report = engine.search(&game, &request, &Signals::default(), &mut |_| {})?;
        game.play(report.best_move()).map_err(Refusal::SearchMove)?;
    }
    Ok(game)
}

/// Those in the game, and the longest win by fours just off it. A defence has not yet had its
/// deeper search.
pub fn puzzles(engine: &mut Engine, mut game: Game, nodes: u64) -> Result<Vec<Puzzle>, Refusal> {
    let mut puzzles = Vec::new();
    let mut traps = Vec::new();
    while game.undo().is_some() && STONES.contains(&game.stone_count()) {
        if game.board().winning_points(!game.to_move()).is_empty() {
            puzzles.extend(good_puzzle(engine, &game, nodes)?);
            traps.extend(engine.traps(&game, LONG_FOURS)?);
        }
    }
    traps.sort_by_key(|&(_, length)| Reverse(length));
    for (trap, _) in traps.iter().take(TRAPS_TRIED) {
        if let Some(puzzle) = good_puzzle(engine, trap, nodes)? {
            puzzles.push(puzzle);
            break;
        }
    }
    Ok(puzzles)
}

fn good_puzzle(engine: &mut Engine, game: &Game, nodes: u64) -> Result<Option<Puzzle>, Refusal> {
    Ok(match engine.exact_puzzle(game, nodes)? {
        Finding::Puzzle(puzzle) if is_worth_solving(engine, &puzzle) => Some(*puzzle),
        _ => None,
    })
}

/// A good puzzle has one idea: one first move, or a few in a long win, where they often only change
/// the order. A win by threes has none by fours beside it.
fn is_worth_solving(engine: &mut Engine, puzzle: &Puzzle) -> bool {
    let most_solutions = match puzzle.length {
        ..=5 => 1,
        6..=8 => 2,
        9.. => 4,
    };
    puzzle.solutions.len() <= most_solutions
        && (puzzle.theme != Theme::Threes
            || engine.winning_fours(&puzzle.game).is_ok_and(|fours| fours.is_empty()))
}
