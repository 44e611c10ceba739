//! The client, against our own engine and against mock engines with faults.

mod faults;
mod gomocup;
mod speaking;
mod spec;
mod swap2;

use lianzhu_client::{Client, Protocol, Spec, Stream};
use lianzhu_protocol::Go;
use lianzhu_rules::Game;

use crate::driver::{PATIENCE, launch};

/// The SPEC of a mock Gomocup engine with one of other people's habits.
pub fn brain(habit: &str) -> Spec {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/mock_brain.py");
    let args = [script].into_iter().chain(habit.split(' ')).map(str::to_owned).collect();
    Spec { cmd: Some("python3".to_owned()), args, proto: Protocol::Gomocup, ..Spec::default() }
}

fn client(spec: &Spec) -> Client {
    Client::launch(spec, &launch()).unwrap()
}

fn keys(text: &str) -> Go {
    text.parse::<Spec>().unwrap().go
}

fn game(rules: &str, moves: &str) -> Game {
    Game::from_text(rules.parse().unwrap(), moves).unwrap()
}

/// The lines that one search sends, joined by `;`.
fn sent(client: &mut Client, game: &Game, go: &str) -> String {
    let before = client.transcript().0.len();
    client.search(game, &keys(go), PATIENCE).unwrap();
    let entries = client.transcript().0.split_off(before).into_iter();
    let sent = entries.filter(|entry| entry.stream == Stream::Sent).map(|entry| entry.text);
    // How often a Gomocup engine is asked whether it is listening depends on the machine.
    let sent = sent.filter(|line| line != "ABOUT");
    sent.collect::<Vec<_>>().join(";")
}
