//! The shipped set, and the command that mines it. `benchmarks/puzzles.py` proves all of it.

use std::collections::HashSet;

use lianzhu_puzzles::{Puzzle, Theme, shipped};
use lianzhu_rules::Rules;
use lianzhu_search::{Engine, Finding, PUZZLE_NODES};

use super::solving::moves_to_solve;
use crate::driver::lianzhu;

/// Every so many puzzles are proven again.
const SAMPLE_STEP: usize = 20;

#[test]
fn the_set_has_a_thousand_puzzles_of_both_games_every_theme_and_every_length_to_ten() {
    let count = |wanted: &dyn Fn(&Puzzle) -> bool| shipped().iter().filter(|it| wanted(it)).count();
    assert!(shipped().len() >= 1000);
    for rules in [Rules::GOMOKU, Rules::RENJU] {
        assert!(count(&|it| it.game.rules() == rules) >= 400, "{rules}");
    }
    for theme in Theme::ALL {
        assert!(count(&|it| it.theme == theme) >= 75, "{theme}");
    }
    for length in 2..=10 {
        assert!(count(&|it| it.theme != Theme::Defence && it.length == length) >= 5, "{length}");
    }
    assert!(shipped().is_sorted_by_key(|puzzle| puzzle.difficulty));
}

#[test]
fn no_two_puzzles_are_the_same_up_to_symmetry() {
    let keys: HashSet<_> = shipped().iter().map(|puzzle| puzzle.game.canonical().0).collect();
    let ids: HashSet<_> = shipped().iter().map(Puzzle::id).collect();
    assert_eq!((keys.len(), ids.len()), (shipped().len(), shipped().len()));
}

#[test]
fn a_sample_is_proven_again_and_can_be_solved_in_its_length() {
    let mut sample: Vec<&Puzzle> = shipped().iter().step_by(SAMPLE_STEP).collect();
    sample.sort_by_key(|puzzle| puzzle.game.rules() == Rules::RENJU);
    let mut engine = Engine::default();
    for puzzle in sample {
        let finding = engine.exact_puzzle(&puzzle.game, 4 * PUZZLE_NODES).unwrap();
        let Finding::Puzzle(again) = finding else { panic!("{puzzle}: {finding:?}") };
        assert_eq!(
            (again.length, &again.solutions),
            (puzzle.length, &puzzle.solutions),
            "{puzzle}"
        );
        assert_eq!(again.theme == Theme::Defence, puzzle.theme == Theme::Defence, "{puzzle}");
        assert!(moves_to_solve(puzzle) <= puzzle.length, "{puzzle}");
    }
}

#[test]
fn mining_gives_the_same_set_when_it_is_resumed_and_refuses_another_seed() {
    let folders = tempfile::tempdir().unwrap();
    let mine = |folder: &str, games: &str, seed: &str| {
        let mut command = lianzhu();
        command.args(["mine", "--nodes", "50000", "--games", games, "--seed", seed, "--out"]);
        command.arg(folders.path().join(folder)).output().unwrap()
    };
    let whole = String::from_utf8(mine("whole", "6", "3").stdout).unwrap();
    let mut lines = whole.lines();
    assert_eq!(lines.next(), Some("lianzhu-puzzles 1"));
    let puzzles: Vec<Puzzle> = lines.map(|line| line.parse().unwrap()).collect();
    assert!(!puzzles.is_empty());

    assert!(mine("resumed", "3", "3").status.success());
    assert_eq!(mine("resumed", "6", "3").stdout, whole.as_bytes());
    let refused = mine("resumed", "6", "4");
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("seed"));
}
