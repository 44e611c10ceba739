//! Puzzles: the shipped set, those in files, mining, and solving them through the protocol.

mod listing;
mod shipped;
mod solving;

use lianzhu_client::{Client, Spec};
use lianzhu_rules::Game;

use crate::driver::launch;

/// Black is to move, and only k8 wins in two: it makes two fours.
const DOUBLE_FOUR: &str = "h8 g8 i8 k12 j8 a1 k9 o1 k10 a15 k11 o15";
/// White is to move, and j8 makes a four that Black may not block, since k8 is a double three.
const FOUL: &str = "f8 g8 k9 h8 k10 i8 l9 a1 m10";
/// In tic-tac-toe O must take the centre.
const CORNER: &str = "a1";

fn game(rules: &str, moves: &str) -> Game {
    Game::from_text(rules.parse().unwrap(), moves).unwrap()
}

fn client() -> Client {
    Client::launch(&Spec::default(), &launch()).unwrap()
}
