//! The levels below full strength.

use lianzhu_rules::Game;
use lianzhu_search::Request;

use crate::{game, nodes, request, search};

fn choice(game: &Game, level: u8, seed: u64) -> lianzhu_rules::Move {
    search(game, &Request { level: Some(level), seed, ..request("auto", nodes(3000)) }).best_move()
}

#[test]
fn from_level_three_a_five_is_completed_and_a_four_blocked() {
    let (five, four) =
        (game("gomoku", "h8 a1 i8 a2 k8 a3 l8 a4"), game("gomoku", "h8 a1 i8 a2 k8 a3 o15 a4"));
    for level in 3..=Request::MAX_LEVEL {
        for seed in 0..20 {
            assert_eq!(
                [&five, &four].map(|game| choice(game, level, seed).to_string()),
                ["j8", "a5"],
                "level {level}"
            );
        }
    }
    assert!((0..40).any(|seed| choice(&four, 1, seed).to_string() != "a5"));
}

#[test]
fn no_level_plays_far_from_the_stones_and_seeds_vary_the_games() {
    for level in 1..Request::MAX_LEVEL {
        let play = |seed| {
            let mut game = game("gomoku", "h8");
            while !game.is_over() && game.stone_count() < 24 {
                let point = choice(&game, level, seed + game.stone_count() as u64).point().unwrap();
                assert!(
                    game.board().stones().any(|(stone, _)| stone.distance(point) <= 4),
                    "level {level}: {point} in {}",
                    game.fen()
                );
                game.play(point.into()).unwrap();
            }
            game
        };
        assert_ne!(play(100), play(200), "level {level}");
    }
}

#[test]
fn every_level_finishes_a_game_of_every_kind() {
    for rules in ["tictactoe", "6x5x4", "renju:9x9", "caro:8x8", "9x3x7"] {
        for level in 1..=Request::MAX_LEVEL {
            let mut game = game(rules, "");
            while !game.is_over() {
                game.play(choice(&game, level, game.stone_count() as u64)).unwrap();
            }
            assert!(!matches!(game.ending(), Some(lianzhu_rules::Ending::Foul(_))));
        }
    }
}
