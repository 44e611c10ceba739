//! What the client says to engines that behave, and what it makes of their answers.

use std::sync::{Arc, Mutex};
use std::thread;

use lianzhu_client::{Client, Event, FailureKind, Launch, Protocol, Spec};
use lianzhu_protocol::{Go, OptionKind};
use lianzhu_rules::{Game, Rules, Score};
use strum::VariantArray;

use super::{client, game, keys, sent};
use crate::driver::{PATIENCE, launch, mock};

fn own(proto: Protocol) -> Client {
    client(&Spec { proto, ..Spec::default() })
}

#[test]
fn a_core_engine_hears_only_the_core() {
    let mut client = client(&mock("core"));
    let lines = sent(&mut client, &game("tictactoe", "b2"), "algo=mcts iters=5 seed=3 multipv=2");
    assert_eq!(lines, "ucinewgame;isready;position startpos moves b2;go movetime 1000");
}

#[test]
fn the_game_is_set_once_and_a_fen_is_sent_only_for_set_up_stones() {
    let mut client = client(&Spec { proto: Protocol::Ugi, ..mock("fair") });
    assert_eq!(
        sent(&mut client, &game("4x3x3", ""), "wtime=5 binc=1 style=wild"),
        "setoption name Game value 4x3x3;uginewgame;isready;position startpos;go p1time 5 p2inc 1 style wild"
    );
    let mut set_up = Game::from_fen("4x3x3".parse().unwrap(), "4/4/4 o").unwrap();
    set_up.play("a1".parse().unwrap()).unwrap();
    assert_eq!(sent(&mut client, &set_up, "depth=2"), "position fen 4/4/4 o moves a1;go depth 2");
}

#[test]
fn a_gomocup_engine_gets_turn_while_the_game_goes_on_and_board_after_an_undo() {
    let mut client = client(&Spec { proto: Protocol::Gomocup, ..mock("fair") });
    assert_eq!(
        sent(&mut client, &game("renju", ""), "movetime=50 nodes=9 seed=1"),
        "INFO rule 4;START 15;INFO rule 4;INFO max_node 9;INFO timeout_match 0;\
         INFO timeout_turn 50;INFO time_left 2147483647;BEGIN"
    );
    assert_eq!(
        sent(&mut client, &game("renju", "a15 h8"), "movetime=50 wtime=900 btime=5"),
        "INFO max_node -1;INFO timeout_match 900;INFO time_left 900;TURN 7,7"
    );
    assert_eq!(
        sent(&mut client, &game("renju", "a15 b1 c1"), "movetime=50 wtime=5 btime=800"),
        "RESTART;INFO rule 4;INFO timeout_match 900;INFO timeout_turn 50;INFO time_left 800;\
         BOARD;0,0,2;1,14,1;2,14,2;DONE"
    );
}

#[test]
fn the_handshake_gives_the_identity_and_typed_options() {
    let identity = client(&mock("fair")).identity().clone();
    assert_eq!((identity.name.as_deref(), identity.version), (Some("Mock fair"), None));
    let spin = OptionKind::Spin { default: 10, min: 0, max: 100 };
    assert_eq!(identity.option("move overhead").unwrap().kind, spin);
    let identity = own(Protocol::Uci).identity().clone();
    assert!(identity.option("Game").is_some() && identity.option("UCI_Variant").is_none());
}

#[test]
fn every_protocol_gives_the_same_move_and_counts_mate_in_own_moves() {
    let open_three = game("gomoku:7x6", "c2 a6 d2 c6 e2 g6");
    let go = keys("algo=alphabeta depth=3");
    for &proto in Protocol::VARIANTS {
        let answer = own(proto).search(&open_three, &go, PATIENCE).unwrap();
        assert_eq!(answer.best.to_string(), "b2", "{proto}");
        assert_eq!(answer.lines[0].score, Some(Score::Win(3)), "{proto}");
    }
}

#[test]
fn an_answer_holds_the_ranked_lines_and_the_tree() {
    let mut client = own(Protocol::Uci);
    let mut ask = |go| client.search(&game("tictactoe", ""), &keys(go), PATIENCE).unwrap();
    let ranks: Vec<_> =
        ask("algo=mcts iters=200 multipv=3").lines.iter().map(|l| l.multipv).collect();
    assert_eq!(ranks, [Some(1), Some(2), Some(3)]);
    for (go, size, complete) in [
        ("algo=alphabeta depth=9 tree=1000000", 20_866, true),
        ("algo=alphabeta depth=9 tree=50", 50, false),
    ] {
        let tree = ask(go).tree.unwrap();
        assert_eq!((tree.nodes.len(), tree.complete), (size, complete));
    }
    assert_eq!(ask("algo=alphabeta depth=9").tree, None);
}

#[test]
fn a_refusal_carries_the_engines_words_and_leaves_it_usable() {
    for &proto in Protocol::VARIANTS {
        let (mut client, game) = (own(proto), game("gomoku", "h8"));
        let failure = client.search(&game, &keys("algo=bogus"), PATIENCE).unwrap_err();
        assert!(matches!(&failure.kind, FailureKind::Refused(cause) if cause.contains("bogus")));
        client.search(&game, &keys("algo=random"), PATIENCE).unwrap();
    }
    let failure = Client::launch(&"option.Frob=1".parse().unwrap(), &launch()).err().unwrap();
    assert_eq!(failure.kind, FailureKind::Refused("unknown option 'Frob'".to_owned()));
    let failure = own(Protocol::Gomocup).new_game(Rules::TICTACTOE).unwrap_err();
    assert_eq!(failure.kind, FailureKind::UnsupportedGame(Rules::TICTACTOE));
}

#[test]
fn another_thread_can_wake_the_client_to_stop_an_infinite_search() {
    for &proto in Protocol::VARIANTS {
        let launch = launch();
        let mut client = Client::launch(&Spec { proto, ..Spec::default() }, &launch).unwrap();
        client.go(&game("gomoku", "h8 i9"), &Go { infinite: true, ..Go::default() }).unwrap();
        thread::spawn(move || launch.remote.wake());
        while client.next_event(None).unwrap() != Event::Woken {}
        assert!(client.is_searching());
        client.stop().unwrap();
        client.finish(PATIENCE).unwrap();
    }
}

#[test]
fn the_move_of_an_abandoned_search_is_never_the_answer_to_the_next() {
    let mut client = client(&mock("late --delay 0.1"));
    client.go(&game("tictactoe", ""), &Go::default()).unwrap();
    let answer = client.search(&game("tictactoe", "a3"), &Go::default(), PATIENCE).unwrap();
    assert_eq!(answer.best.to_string(), "b3");
}

#[test]
fn the_log_hears_every_line() {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let heard = lines.clone();
    let log = Arc::new(move |entry: &lianzhu_client::Entry| {
        heard.lock().unwrap().push(entry.to_string())
    });
    Client::launch(&mock("core"), &Launch { log: Some(log), ..launch() }).unwrap().quit();
    let expected = ["> uci", "< id name Mock core", "< id author nobody", "< uciok", "> quit"];
    assert_eq!(*lines.lock().unwrap(), expected);
}

#[test]
fn outside_text_cannot_start_a_second_command() {
    for proto in [Protocol::Uci, Protocol::Gomocup] {
        let mut client = client(&Spec { proto, ..mock("fair") });
        client.set_option("Style", "wild\nquit").unwrap();
        let go = Go { other: vec![("mood".to_owned(), "calm\r\nEND".to_owned())], ..Go::default() };
        client.search(&game("gomoku", "h8"), &go, PATIENCE).unwrap();
        let transcript = client.transcript().to_string();
        assert!(transcript.contains("wild\u{FFFD}quit"), "{transcript}");
        assert!(transcript.contains("calm\u{FFFD}\u{FFFD}END"), "{transcript}");
    }
}
