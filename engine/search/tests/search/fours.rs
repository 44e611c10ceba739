//! Wins by fours and their defences, held against the plain rules.

use std::collections::HashMap;

use lianzhu_rules::{Game, Move, Outcome, Point, Rules};
use lianzhu_search::Defences;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;

use crate::ENGINE;

fn after(game: &Game, point: Point) -> Game {
    let mut next = game.clone();
    next.play(point.into()).unwrap();
    next
}

/// Whether the side to move wins at once, or by a four that every reply loses to in the same way.
fn wins_by_fours(game: &Game, known: &mut HashMap<String, bool>) -> bool {
    if let Some(&wins) = known.get(&game.fen()) {
        return wins;
    }
    let side = game.to_move();
    let wins_with = |four: Point| {
        let next = after(game, four);
        let fives = next.board().winning_points(side);
        if next.is_over() || fives.is_empty() {
            return next.outcome() == Some(Outcome::Win(side));
        }
        next.safe_points().into_iter().all(|reply| {
            let replied = after(&next, reply);
            let stands = |&five: &Point| five != reply && replied.board().wins_at(five, side);
            !replied.is_over() && (fives.iter().any(stands) || wins_by_fours(&replied, known))
        })
    };
    let wins = game.safe_points().into_iter().any(wins_with);
    known.insert(game.fen(), wins);
    wins
}

fn random_game(rules: Rules, stones: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    while game.stone_count() < stones && !game.is_over() {
        game.play((*game.safe_points().choose(rng).unwrap()).into()).unwrap();
    }
    game
}

#[test]
fn fours_and_defences_agree_with_the_plain_rules() {
    let mut rng = Rng::seed_from_u64(1);
    let mut threats = 0;
    let mut long_wins = 0;
    for name in ["gomoku:7x7", "standard:7x7", "renju:7x7", "caro:7x7", "5x4x4"] {
        let rules: Rules = name.parse().unwrap();
        for extra in 0..60 {
            let game = random_game(rules, rules.size().area() / 3 + extra % 6, &mut rng);
            if game.is_over() {
                continue;
            }
            let known = &mut HashMap::new();
            let context = format!("{name} {}", game.fen());
            let line = ENGINE.with_borrow_mut(|engine| engine.winning_fours(&game)).unwrap();
            assert_eq!(!line.is_empty(), wins_by_fours(&game, known), "{context}");
            let mut end = game.clone();
            line.iter().for_each(|&next| end.play(next).unwrap());
            if !line.is_empty() && !end.is_over() {
                assert_eq!(end.to_move(), !game.to_move(), "{context}");
                assert!(!end.board().winning_points(game.to_move()).is_empty(), "{context}");
            }
            long_wins += usize::from(line.len() >= 3);

            let passed = Game::from_board(game.board().clone(), !game.to_move()).unwrap();
            let mut points = game.safe_points();
            let expected = if wins_by_fours(&passed, known) {
                threats += 1;
                points.retain(|&point| !wins_by_fours(&after(&game, point), known));
                Defences::Points(points)
            } else {
                Defences::NotNeeded
            };
            let found = ENGINE.with_borrow_mut(|engine| engine.defences(&game));
            assert_eq!(found, Ok(expected), "{context}");
        }
    }
    assert!(threats > 30 && long_wins > 10, "{threats} threats and {long_wins} long wins");
}

#[test]
fn the_shortest_win_by_fours_is_given() {
    let game = crate::game("gomoku", "h8 g8 i8 a1 j8 a3 c12 a5 d12 a7 e12 a9");
    let line: Vec<Move> = ENGINE.with_borrow_mut(|engine| engine.winning_fours(&game)).unwrap();
    assert_eq!(line.len(), 1, "{line:?}");
}
