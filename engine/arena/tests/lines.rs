//! Proofs and forced replies along a line of play.

use lianzhu_arena::analysis::{Outlook, carry_proofs};
use lianzhu_rules::{Game, Rules, Verdict};

fn estimate(win_rate: f64) -> Option<Outlook> {
    Some(Outlook { win_rate, verdict: None, distance: None, line: Vec::new() })
}

fn win_rates(rules: Rules, moves: &str, mut outlooks: Vec<Option<Outlook>>) -> Vec<f64> {
    carry_proofs(&Game::from_text(rules, moves).unwrap(), &mut outlooks);
    outlooks.into_iter().flatten().map(|outlook| outlook.win_rate).collect()
}

#[test]
fn a_forced_reply_is_worth_what_follows_it_except_in_caro() {
    let outlooks = [vec![None; 7], vec![estimate(0.625), estimate(0.75)]].concat();
    let moves = "d4 c4 e4 k11 f4 a1 g4 h4";
    assert_eq!(win_rates(Rules::GOMOKU, moves, outlooks.clone()), [0.25, 0.75]);
    assert_eq!(win_rates("caro".parse().unwrap(), moves, outlooks), [0.625, 0.75]);
}

#[test]
fn no_reply_is_forced_when_a_second_pass_draws() {
    let outlooks = [vec![None; 9], vec![estimate(0.5), estimate(1.0)]].concat();
    let moves = "h8 a1 i8 a3 j8 g8 k8 a7 pass l8";
    assert_eq!(win_rates(Rules::RENJU, moves, outlooks), [0.5, 1.0]);
}

#[test]
fn a_win_holds_while_the_winner_follows_it_and_no_further() {
    let line = vec!["h8".parse().unwrap()];
    let win = Outlook { win_rate: 1.0, verdict: Some(Verdict::Win), distance: Some(8), line };
    let outlooks = [vec![Some(win)], vec![estimate(0.5); 3]].concat();
    assert_eq!(win_rates(Rules::GOMOKU, "h8 a1 a2", outlooks.clone()), [1.0, 0.0, 1.0, 0.5]);
    assert_eq!(win_rates(Rules::GOMOKU, "h9 a1 a2", outlooks), [1.0, 0.5, 0.5, 0.5]);
}
