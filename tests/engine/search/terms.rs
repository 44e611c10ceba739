//! `query terms`: what each evaluator sees.

use lianzhu_protocol::read_breakdown;
use lianzhu_rules::Breakdown;

use crate::driver::{final_infos, run};

/// The breakdown, and the score of each first move in a search of one ply.
fn ask(position: &str, evaluator: &str) -> (Breakdown, Vec<String>) {
    let lines = run(format!(
        "position {position}\nsetoption name Eval value {evaluator}\nquery terms\ngo algo=minimax depth=1\n"
    ));
    (read_breakdown(lines[0].strip_prefix("response ").unwrap()).unwrap(), lines)
}

#[test]
fn the_terms_add_up_and_the_best_move_is_worth_what_a_search_of_one_ply_finds() {
    for position in ["game=tictactoe moves b2 a1", "game=renju moves h8 i9 g8 i10 f8"] {
        for evaluator in ["lines", "weights", "pattern", "network"] {
            let (breakdown, lines) = ask(position, evaluator);
            assert_eq!(breakdown.evaluator, evaluator);
            if evaluator == "network" {
                assert_eq!(breakdown.stones.len(), position.split(' ').count() - 2);
            } else {
                let sum: f64 = breakdown.terms.iter().map(|term| term.worth).sum();
                assert_eq!(sum, f64::from(breakdown.value), "{breakdown:?}");
            }
            let best = breakdown.moves.iter().map(|&(_, value)| value).max();
            assert_eq!(final_infos(&lines)[0].score, best.map(lianzhu_rules::Score::Estimate));
        }
    }
}

#[test]
fn pattern_counts_the_points_that_make_each_shape() {
    let (breakdown, _) = ask("game=gomoku moves h8 a1 g8 a15 f8", "pattern");
    let counts = |name| breakdown.terms.iter().find(|term| term.name == name)?.counts;
    assert_eq!(
        [counts("five"), counts("open-four"), counts("four")],
        [None, Some([0, 2]), Some([0, 2])]
    );
}

#[test]
fn a_stone_is_worth_what_the_network_loses_without_it() {
    let (with, _) = ask("game=7x7x4 fen 7/7/3o3/3xx2/7/7/7 o", "network");
    let (without, _) = ask("game=7x7x4 fen 7/7/3o3/3x3/7/7/7 o", "network");
    assert!(with.stones.contains(&("e4".parse().unwrap(), with.value - without.value)));
}
