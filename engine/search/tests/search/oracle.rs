//! Exact values by plain minimax on the rules, and positions small enough for it.

use std::collections::HashMap;

use lianzhu_rules::{Board, Game, Move, Outcome, Rules, Score, Side};
use proptest::prelude::*;

/// Each side's stones, a bit for each point; the side to move; and whether the last move was a pass.
type Key = ([u128; 2], Side, bool);

/// Serves one rule set and size, of up to 128 points.
#[derive(Default)]
pub struct Oracle(HashMap<Key, Score>);

/// Higher is better: quick wins, then draws, then slow losses.
pub fn merit(score: Score) -> i32 {
    match score {
        Score::Win(plies) => 1000 - plies as i32,
        Score::Loss(plies) => plies as i32 - 1000,
        Score::Draw | Score::Estimate(_) => 0,
    }
}

/// A claim may overstate the distance to the end, and nothing else.
pub fn is_true(claim: Score, truth: Score) -> bool {
    match (claim, truth) {
        (Score::Estimate(_), _) | (Score::Draw, Score::Draw) => true,
        (Score::Win(claimed), Score::Win(plies)) | (Score::Loss(claimed), Score::Loss(plies)) => {
            plies <= claimed
        }
        _ => false,
    }
}

/// Every move that is not a foul.
pub fn moves_of(game: &Game) -> Vec<Move> {
    let points = game.safe_points().into_iter().map(Move::from);
    points.chain(game.can_pass().then_some(Move::Pass)).collect()
}

impl Oracle {
    pub fn value(&mut self, game: &Game) -> Score {
        let mut stones = [0; 2];
        for (point, side) in game.board().stones() {
            stones[side.index()] |= 1 << game.rules().size().index(point);
        }
        let key = (stones, game.to_move(), game.moves().last() == Some(&Move::Pass));
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let best = if game.board().winning_points(game.to_move()).is_empty() {
            let values = moves_of(game).into_iter().map(|next| self.value_of(game, next));
            values.max_by_key(|&score| merit(score)).unwrap()
        } else {
            Score::Win(1)
        };
        self.0.insert(key, best);
        best
    }

    /// A move's value to the side that plays it.
    pub fn value_of(&mut self, game: &Game, next: Move) -> Score {
        let mut after = game.clone();
        after.play(next).unwrap();
        match after.outcome() {
            Some(Outcome::Win(side)) if side == game.to_move() => Score::Win(1),
            Some(Outcome::Win(_)) => Score::Loss(1),
            Some(Outcome::Draw) => Score::Draw,
            None => match self.value(&after) {
                Score::Win(plies) => Score::Loss(plies + 1),
                Score::Loss(plies) => Score::Win(plies + 1),
                score => score,
            },
        }
    }
}

/// Every tic-tac-toe position that can arise and is not over.
pub fn open_tictactoe_positions() -> Vec<Game> {
    let mut games = vec![Game::new(Rules::TICTACTOE)];
    let mut seen = std::collections::HashSet::new();
    let mut next = 0;
    while let Some(game) = games.get(next).cloned() {
        for point in game.legal_points() {
            let mut after = game.clone();
            after.play(point.into()).unwrap();
            if !after.is_over() && seen.insert(after.fen()) {
                games.push(after);
            }
        }
        next += 1;
    }
    assert_eq!(games.len(), 4520);
    games
}

/// Positions of every rule set with up to `empties` points left, a few of them near a win.
///
/// The empty points lie near each other and one side has more stones, which leaves live lines
/// crossing. A board filled evenly at random seldom has any.
pub fn endgames(empties: usize) -> impl Strategy<Value = Game> {
    let games = [
        "4x3x3",
        "4x4x3",
        "4x4x4",
        "5x5x4",
        "6x4x4",
        "gomoku:6x6",
        "standard:7x6",
        "renju:7x7",
        "renju:6x6",
        "caro:7x6",
        "caro-overline:7x6",
        "9x8x4",
    ];
    (
        prop::sample::select(games.to_vec()),
        any::<u64>(),
        empties / 2..=empties,
        prop::bool::weighted(0.2),
    )
        .prop_map(|(rules, seed, empties, threats)| {
            endgame(rules.parse().unwrap(), seed, empties, threats)
        })
        .prop_filter_map("over", |game| game)
}

/// Without `threats`, stones that would leave a five to play are avoided.
pub fn endgame(rules: Rules, seed: u64, empties: usize, threats: bool) -> Option<Game> {
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut points: Vec<_> = rules.size().points().collect();
    points.shuffle(&mut rng);
    let hub = points[0];
    points.sort_by_cached_key(|point| point.distance(hub) / 2 + rng.random_range(0..3));
    let (mut board, black) = (Board::new(rules), rng.random_range(0.25..0.85));
    let empty = &points[..empties];
    for &point in &points[empties..] {
        let first = if rng.random_bool(black) { Side::Black } else { Side::White };
        let quiet = |side| {
            let mut board = board.clone();
            board.set(point, Some(side));
            !board.wins_at(point, side)
                && (threats || empty.iter().all(|&point| !board.wins_at(point, side)))
        };
        let side = [first, !first]
            .into_iter()
            .find(|&side| quiet(side))
            .or([first, !first].into_iter().find(|&side| !board.wins_at(point, side)))?;
        board.set(point, Some(side));
    }
    Game::from_board(board, Side::BOTH[rng.random_range(0..2)]).ok().filter(|game| !game.is_over())
}
