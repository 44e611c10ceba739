//! Opening rules, in the protocol and in the Gomocup dialects.

use lianzhu_arena::referee::Referee;
use lianzhu_protocol::{Command, Position};
use lianzhu_records::{Format, read_text, to_text};
use lianzhu_rules::{ByPlayer, GameTree, OpeningRule, Player, Rules, Side, Turns};
use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::driver::{best_moves, run};

/// The lines that are not reports of a search.
fn answers(script: &str) -> Vec<String> {
    let mut lines = run(format!("{}\n", script.replace("; ", "\n")));
    let reports = ["info depth", "info nodes", "MESSAGE depth", "MESSAGE nodes"];
    lines.retain(|line| !reports.iter().any(|start| line.starts_with(start)));
    lines
}

/// What the queries `actor`, `black`, `step` and `moves` should answer.
fn responses(turns: &Turns) -> [String; 4] {
    let points: Vec<String> = turns.allowed_points().iter().map(ToString::to_string).collect();
    let answers = [
        turns.role_of(turns.to_act()).to_string(),
        turns.role_of(turns.player_of(Side::Black)).to_string(),
        turns.step().kinds().join(" "),
        if points.is_empty() { "none".to_owned() } else { points.join(" ") },
    ];
    answers.map(|answer| format!("response {answer}"))
}

fn saved_and_reopened(turns: &Turns) -> Turns {
    let text = to_text(&[GameTree::from_turns(turns)], Format::Sgf).unwrap();
    let tree = &read_text(&text, None).unwrap().games[0];
    tree.turns_at(tree.main_end(), Player::First).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(4))]
    #[test]
    fn the_engine_the_referee_and_a_reopened_record_agree_at_every_step(seed: u64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut script = String::new();
        let mut steps = Vec::new();
        for &rule in OpeningRule::ALL.iter().cycle().take(30) {
            let turns = Turns::under(Rules::RENJU, rule, Player::First).unwrap();
            let mut referee = Referee::new(turns, ByPlayer([None, None]));
            while referee.game().stone_count() < 7 {
                let turns = referee.turns().clone();
                prop_assert_eq!(&saved_and_reopened(&turns), &turns);
                let position = Position { game: Some(Rules::RENJU), ..Position::of_turns(&turns) };
                script += &format!("{}; ", Command::Position(position));
                script += "query actor; query black; query step; query moves; go nodes 50; ";
                referee.submit(turns.random_action(&mut rng).unwrap(), None).unwrap();
                steps.push(turns);
            }
        }
        let lines = answers(&script);
        prop_assert_eq!(lines.len(), 5 * steps.len());
        for (turns, lines) in steps.iter().zip(lines.chunks(5)) {
            prop_assert_eq!(&lines[..4], responses(turns));
            prop_assert_eq!(turns.check(best_moves(lines)[0].parse().unwrap()), Ok(()));
        }
    }
}

#[test]
fn the_option_and_the_position_set_the_same_rule() {
    let step = "position startpos moves h8; query step";
    let script = [
        format!("setoption name Opening value Swap1; setoption name Game value gomoku; {step}"),
        format!("ucinewgame; {step}"),
        format!("position game=gomoku; {step}"),
        format!("position opening=taraguchi10; position game=renju opening=swap1; {step}"),
        format!("setoption name Opening value default; {step}"),
    ];
    let mut lines = answers(&script.join("; "));
    assert!(lines.remove(3).contains("taraguchi10 needs renju on 15x15, not gomoku"));
    let steps = ["swap keep", "swap keep", "stone", "swap keep", "stone"];
    assert_eq!(lines, steps.map(|step| format!("response {step}")));
}

#[test]
fn after_a_refused_rule_or_word_the_engine_answers_for_no_board() {
    let refused = [
        ("position game=gomoku opening=rif", "needs renju"),
        ("position game=gomoku opening=swap3", "unknown opening rule 'swap3'"),
        ("position game=tictactoe opening=swap fen 3/1x1/3 o", "a fen cannot go with"),
        ("position game=renju opening=rif moves h8 h9 j10 keep i9 offer:", "needs 1 to 12"),
        ("position game=renju opening=yamaguchi moves h8 h9 j10 declare:x", "needs the number"),
        ("position game=gomoku moves h8 swap", "needs an opening rule"),
        ("setoption name Game value gomoku; setoption name Opening value rif", "needs renju"),
        ("setoption name Opening value swap3", "unknown opening rule"),
    ];
    for (script, cause) in refused {
        let lines = answers(&format!("{script}; go depth 1; position game=gomoku; query step"));
        assert!(
            lines[0].starts_with("info string error: ") && lines[0].contains(cause),
            "{lines:?}"
        );
        assert_eq!(lines[2..], ["bestmove none", "response stone"]);
    }
}

#[test]
fn the_queries_answer_without_a_rule_and_after_the_end() {
    let queries = "query actor; query black; query step; query opening";
    let lines = answers(&format!(
        "position game=gomoku moves h8 g7 h6; {queries}; \
         position game=tictactoe opening=swap1 moves a1 swap b1 a2 b2 a3; {queries}"
    ));
    let expected = ["responder", "opener", "stone", "I3", "opener", "responder", "none", "none"];
    assert_eq!(lines, expected.map(|answer| format!("response {answer}")));
}

#[test]
fn the_actors_clock_is_spent_whatever_the_stones_colour() {
    // The opener, who holds Black, places White's stone. White's clock would last for days.
    let position = "position game=gomoku:20x20 opening=swap2 moves h8";
    assert_eq!(
        best_moves(&answers(&format!("{position}; go wtime 100 btime 9999999999"))).len(),
        1
    );
}

#[test]
fn swap2board_is_answered_in_both_forms_and_the_game_goes_on() {
    let ask =
        |stones: &str| answers(&format!("START 15; INFO max_node 20000; SWAP2BOARD; {stones}"));
    assert_eq!(ask("DONE")[1].split(' ').count(), 3);
    assert_eq!(ask("7,7; 0,0; 8,8; DONE"), ["OK", "SWAP"]);
    assert_eq!(ask("7,7,2; 0,0,1; 8,8,2; 14,0,1; 8,7,2; DONE"), ["OK", "SWAP"]);
    for stones in ["0,0; 7,7; 14,14", "0,0,2; 7,7,1; 14,14,2; 8,8,1; 0,14,2"] {
        let lines = ask(&format!("{stones}; DONE; TURN 7,7; TURN 1,0"));
        assert!(lines[1].split(',').all(|number| number.parse::<u8>().is_ok()), "{lines:?}");
        assert_eq!(lines[2], "ERROR 7,7 is already taken");
        assert!(lines[3].split(',').all(|number| number.parse::<u8>().is_ok()), "{lines:?}");
    }
    assert_eq!(ask("7,7; DONE")[1], "ERROR SWAP2BOARD needs 0, 3 or 5 stones, not 1");
    assert!(ask("7,7; 7,7; 8,8; DONE")[1].contains("already taken"));
}

#[test]
fn yixin_boards_steps_are_answered_in_its_words() {
    let ask = |rule: u8, script: &str| {
        let lines =
            answers(&format!("start 15 15; info rule {rule}; info max_node 20000; {script}"));
        lines[1..].iter().map(|line| line.replace("MESSAGE ", "")).collect::<Vec<_>>()
    };
    let shape = |lines: Vec<String>| {
        let blank = |word: &str| word.parse::<u8>().map_or(word, |_| "n").to_owned();
        let line = |line: &String| line.split(' ').map(blank).collect::<Vec<_>>().join(" ");
        lines.iter().map(line).collect::<Vec<_>>()
    };
    let three = |rule: &str| [1, 2, 3].map(|number| format!("{rule} MOVE{number} n n"));
    assert_eq!(shape(ask(1, "yxswap2step1")), three("SWAP2"));
    assert_eq!(ask(1, "yxboard; 7,7,2; 0,0,1; 8,8,2; done; yxswap2step2"), ["SWAP2 SWAP1 YES"]);
    assert_eq!(ask(1, "yxboard; 0,0,2; 7,7,1; 14,14,2; done; yxswap2step2"), ["SWAP2 SWAP1 NO"]);
    let five = "yxboard; 0,0,2; 7,7,1; 14,14,2; 8,8,1; 0,14,2; done; yxswap2step3";
    assert_eq!(ask(1, five), ["SWAP2 SWAP2 NO"]);

    assert_eq!(shape(ask(2, "yxsoosorvstep1")), three("SOOSORV"));
    let opening = "7,7; 6,8; 8,8";
    assert!(ask(2, &format!("yxsoosorvstep2; {opening}; done"))[0].starts_with("SOOSORV SWAP1 "));
    assert_eq!(shape(ask(2, &format!("yxsoosorvstep3; {opening}; done"))), ["SOOSORV MOVE4 n n n"]);
    assert_eq!(ask(2, &format!("yxsoosorvstep4 1; {opening}; 0,1; done")), ["SOOSORV SWAP2 N"]);
    let offers = shape(ask(2, &format!("yxsoosorvstep5 2; {opening}; 0,1; done")));
    assert_eq!(
        offers,
        ["REFRESH", "n n", "n n", "DONE"].map(|word| format!("SOOSORV MOVE5 {word}"))
    );
    let kept = ask(2, &format!("yxsoosorvstep6; {opening}; 0,1; 6,6; 14,2; done"));
    assert_eq!(kept, ["SOOSORV MOVE5C 14 2"]);
}
