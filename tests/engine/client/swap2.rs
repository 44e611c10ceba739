//! `SWAP2BOARD`, sent to Gomocup engines.

use std::time::Duration;

use lianzhu_client::{Client, FailureKind, Launch, Protocol, Spec, Stream};
use lianzhu_rules::{OpeningRule, Player, Rules, Turns};

use super::{brain, client, keys};
use crate::driver::{PATIENCE, launch, mock};

fn after(words: &str) -> Turns {
    let mut turns = Turns::under(Rules::STANDARD, OpeningRule::Swap2, Player::First).unwrap();
    turns.act_words(words).unwrap();
    turns
}

/// The engine's words from here until it is the other's turn, or it has placed a free stone.
fn words(client: &mut Client, before: &str) -> String {
    let mut turns = after(before);
    let player = turns.to_act();
    let mut said = Vec::new();
    while turns.to_act() == player {
        assert!(client.decides(&turns).unwrap());
        let word = client.ask_turn(&turns, &keys("depth=1"), PATIENCE, PATIENCE).unwrap().best;
        turns.act(word).unwrap();
        said.push(word.to_string());
    }
    said.join(" ")
}

/// The lines from the last `SWAP2BOARD` on, without `ABOUT`.
fn last_request(client: &Client) -> String {
    let entries = client.transcript().0.into_iter().filter(|entry| entry.stream == Stream::Sent);
    let lines: Vec<String> = entries.map(|it| it.text).filter(|line| line != "ABOUT").collect();
    lines[lines.iter().rposition(|line| line == "SWAP2BOARD").unwrap()..].join(";")
}

#[test]
fn each_reply_becomes_our_words_from_one_question() {
    let five = "h8 h9 j10 more g7 k11";
    for (reply, before, said) in [
        (0, "", "a15 b15 c15"),
        (0, "h8 h9 j10", "swap"),
        (1, "h8 h9 j10", "keep a15"),
        (2, "h8 h9 j10", "more a15 b15"),
        // The opener holds Black already.
        (0, five, "keep"),
        (1, five, "swap a15"),
    ] {
        let mut client = client(&brain(&format!("swap2 --reply {reply}")));
        assert_eq!(words(&mut client, before), said);
        assert!(last_request(&client).ends_with("DONE"), "{}", client.transcript());
    }
}

#[test]
fn an_engine_gets_the_form_of_points_that_it_takes() {
    for (habit, request) in
        [("swap2", "SWAP2BOARD;7,7;7,6;9,5;DONE"), ("rapfi", "SWAP2BOARD;7,7,2;7,6,1;9,5,2;DONE")]
    {
        let mut client = client(&brain(habit));
        assert_eq!(words(&mut client, "h8 h9 j10"), "swap");
        assert_eq!(last_request(&client), request);
    }
}

#[test]
fn an_engine_without_the_command_cannot_decide_and_still_plays() {
    // The last takes `DONE` for a request to move.
    for spec in [brain("plain"), brain("deaf"), Spec { proto: Protocol::Gomocup, ..mock("fair") }] {
        let launch = Launch { patience: Duration::from_secs(4), ..launch() };
        let mut client = Client::launch(&spec, &launch).unwrap();
        assert!(!client.decides(&after("")).unwrap(), "{spec}");
        assert!(!client.decides(&after("h8 h9 j10")).unwrap(), "{spec}");
        assert_eq!(words(&mut client, "h8 h9 j10 swap"), "a15");
    }
}

#[test]
fn the_command_has_no_form_for_the_middle_of_a_turn() {
    let mut client = client(&brain("swap2"));
    assert!(!client.decides(&after("h8")).unwrap());
    assert!(!client.decides(&after("h8 h9 j10 more")).unwrap());
}

#[test]
fn two_more_stones_after_five_break_the_rule() {
    let mut client = client(&brain("swap2 --reply 2"));
    let turns = after("h8 h9 j10 more g7 k11");
    let failure = client.ask_turn(&turns, &keys("depth=1"), PATIENCE, PATIENCE).unwrap_err();
    assert_eq!(failure.kind, FailureKind::BadSwap2("0,0 1,0".to_owned()));
}
