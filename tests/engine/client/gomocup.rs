//! Other people's Gomocup engines: their boards, their refusals and their evaluations.

use lianzhu_client::{Event, FailureKind, Protocol, Spec};
use lianzhu_protocol::Info;
use lianzhu_rules::{Game, Rules, Score};

use super::{brain, client, game, keys, sent};
use crate::driver::PATIENCE;

/// The lines of one search, without `INFO`.
fn commands(client: &mut lianzhu_client::Client, game: &Game, go: &str) -> String {
    let lines = sent(client, game, go);
    lines.split(';').filter(|line| !line.starts_with("INFO")).collect::<Vec<_>>().join(";")
}

fn shown(line: &Info) -> (String, Option<Score>, Option<u32>) {
    let pv: Vec<_> = line.pv.iter().map(ToString::to_string).collect();
    (pv.join(" "), line.score, line.depth)
}

#[test]
fn a_board_is_emptied_by_restart_and_another_size_gets_another_process() {
    let mut client = client(&brain("plain"));
    commands(&mut client, &game("gomoku", "h8 i9"), "");
    let process = client.process_id();
    assert_eq!(commands(&mut client, &game("gomoku", "h8"), ""), "RESTART;BOARD;7,7,2;DONE");
    assert_eq!(commands(&mut client, &game("renju", "h8"), ""), "RESTART;TURN 7,7");
    assert_eq!(client.process_id(), process);
    assert_eq!(commands(&mut client, &game("gomoku:9x9", ""), ""), "END;START 9;BEGIN");
    assert_ne!(client.process_id(), process);
}

#[test]
fn an_engine_without_restart_is_started_again_with_its_options() {
    let options = vec![("max_memory".to_owned(), "5".to_owned())];
    let mut client = client(&Spec { options, ..brain("norestart") });
    let game = game("gomoku", "h8");
    commands(&mut client, &game, "");
    assert_eq!(commands(&mut client, &game, ""), "RESTART;END;START 15;BOARD;7,7,2;DONE");
    assert!(
        sent(&mut client, &game, "")
            .starts_with("END;INFO rule 0;START 15;INFO rule 0;INFO max_memory 5")
    );
}

#[test]
fn the_start_of_a_handshake_is_never_followed_by_a_second() {
    for (rules, lines) in [("gomoku", "END;START 15;BEGIN"), ("gomoku:20x20", "RESTART;BEGIN")] {
        assert_eq!(commands(&mut client(&brain("anonymous")), &game(rules, ""), ""), lines);
    }
}

#[test]
fn a_missed_turn_is_said_as_a_pass_or_refused() {
    let passed = game("renju", "f8 a15 g8 pass");
    assert!(
        commands(&mut client(&brain("rapfi")), &passed, "")
            .ends_with("BOARD;5,7,1;0,0,2;6,7,1;-1,-1,2;DONE")
    );
    let white_first = Game::from_fen("renju:5x5".parse().unwrap(), "o4/5/5/5/5 x").unwrap();
    assert!(
        commands(&mut client(&brain("rapfi")), &white_first, "")
            .ends_with("BOARD;-1,-1,1;0,0,2;DONE")
    );
    let mut plain = client(&brain("plain"));
    let handicap = Game::from_fen("gomoku:5x5".parse().unwrap(), "xx3/5/5/5/5 x").unwrap();
    for game in [passed, white_first, handicap] {
        assert_eq!(
            plain.search(&game, &keys(""), PATIENCE).unwrap_err().kind,
            FailureKind::CannotPass
        );
    }
}

#[test]
fn stones_that_can_alternate_need_no_pass() {
    let mut plain = client(&brain("plain"));
    let both_passed = game("renju", "f8 a15 g8 pass h8 b15 pass c15");
    let list = "BOARD;5,7,1;0,0,2;6,7,1;1,0,2;7,7,1;2,0,2;DONE";
    assert!(commands(&mut plain, &both_passed, "").ends_with(list));
    let white_first = Game::from_fen("gomoku:5x5".parse().unwrap(), "xo3/5/5/5/5 o").unwrap();
    assert!(commands(&mut plain, &white_first, "").ends_with("BOARD;1,0,1;0,0,2;DONE"));
}

#[test]
fn our_engine_has_the_right_colour_after_a_pass() {
    // Only Black is barred from h8, which would win for the side to move.
    let game = game("renju", "f8 a15 g8 o15 h10 a1 h9 pass");
    let mut client = client(&Spec { proto: Protocol::Gomocup, ..Spec::default() });
    let answer = client.search(&game, &keys("nodes=2000"), PATIENCE).unwrap();
    assert!(game.safe_points().contains(&answer.best.point().unwrap()), "{}", answer.best);
}

#[test]
fn a_refused_rule_is_told_from_a_complaint_about_an_option() {
    let options = vec![("max_memory".to_owned(), "33554432".to_owned())];
    let caro = game("caro", "");
    for habit in ["picky", "polite"] {
        let spec = Spec { options: options.clone(), ..brain(habit) };
        let [mut fresh, mut used] = [client(&spec), client(&spec)];
        used.search(&game("gomoku", ""), &keys(""), PATIENCE).unwrap();
        for client in [&mut fresh, &mut used] {
            let failure = client.search(&caro, &keys(""), PATIENCE).unwrap_err();
            assert_eq!(failure.kind, FailureKind::UnsupportedGame(caro.rules()), "{habit}");
            client.search(&game("gomoku", ""), &keys(""), PATIENCE).unwrap();
        }
    }
}

#[test]
fn a_rule_may_be_refused_by_its_name() {
    let renju = game("renju", "");
    let failure = client(&brain("polite")).search(&renju, &keys(""), PATIENCE).unwrap_err();
    assert_eq!(failure.kind, FailureKind::UnsupportedGame(Rules::RENJU));
}

#[test]
fn only_five_in_a_row_can_be_said() {
    let failure = client(&brain("plain")).new_game("9x9x4".parse::<Rules>().unwrap()).unwrap_err();
    let message = "the engine does not play 9x9x4: the Gomocup protocol knows only five in a row";
    assert_eq!(failure.to_string(), message);
}

#[test]
fn a_suggestion_is_played() {
    let mut client = client(&brain("suggest"));
    assert_eq!(commands(&mut client, &game("gomoku", ""), ""), "START 15;BEGIN;PLAY 0,0");
    assert_eq!(commands(&mut client, &game("gomoku", "a15 h8"), ""), "TURN 7,7;PLAY 1,0");
}

#[test]
fn rapfis_blocks_give_sorted_lines_on_the_way_and_at_the_end() {
    let mut client = client(&brain("rapfi"));
    client.go(&game("gomoku", "h8"), &keys("multipv=3")).unwrap();
    let mut on_the_way = Vec::new();
    let answer = loop {
        match client.next_event(None).unwrap() {
            Event::Info(info) => on_the_way.push((info.multipv.unwrap(), info.pv[0].to_string())),
            Event::Answer(answer) => break answer,
            _ => {}
        }
    };
    assert_eq!(
        on_the_way[..3],
        [(1, "a15"), (2, "b15"), (3, "c15")].map(|(rank, first)| (rank, first.to_owned()))
    );
    let expected = [
        ("a15 e12", Score::Estimate(308), 3),
        ("b15 e12", Score::Estimate(12), 4),
        ("c15 e12", Score::Loss(16), 4),
    ];
    let expected = expected.map(|(pv, score, depth)| (pv.to_owned(), Some(score), Some(depth)));
    assert_eq!(answer.lines.iter().map(shown).collect::<Vec<_>>(), expected);
    assert_eq!((answer.lines[0].winrate, answer.lines[0].nodes), (Some(800), Some(2000)));
}

#[test]
fn without_blocks_the_messages_give_the_best_line() {
    let options = vec![("show_detail".to_owned(), "0".to_owned())];
    for (spec, pv, score, depth, nodes) in [
        (Spec { options, ..brain("rapfi") }, "a15 e12", Score::Estimate(308), 3, 2000),
        (brain("pentazen"), "a15", Score::Win(5), 10, 59_000),
    ] {
        let answer = client(&spec).search(&game("gomoku", "h8"), &keys(""), PATIENCE).unwrap();
        assert_eq!(shown(&answer.lines[0]), (pv.to_owned(), Some(score), Some(depth)));
        assert_eq!(answer.lines[0].nodes, Some(nodes));
    }
}

#[test]
fn only_an_engine_known_to_rank_moves_is_sent_yxnbest() {
    let lines = commands(&mut client(&brain("pentazen")), &game("gomoku", "h8"), "multipv=3");
    assert_eq!(lines, "START 15;TURN 7,7");
}

#[test]
fn rapfi_is_not_asked_for_a_block_when_black_may_have_only_a_foul() {
    let mut client = client(&brain("rapfi"));
    assert!(sent(&mut client, &game("renju", "h8"), "").contains("INFO show_detail 2"));
    let facing_a_four = game("renju", "h8 k7 i8 l6 j9 m5 j10 n4 o3 a1");
    assert!(sent(&mut client, &facing_a_four, "").contains("INFO show_detail 0"));
}
