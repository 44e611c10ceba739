//! The referee's clocks and results.

use std::time::Duration;

use lianzhu_arena::referee::{End, ForfeitKind, Referee};
use lianzhu_protocol::Go;
use lianzhu_rules::{Action, ByPlayer, Game, Notes, Player, Rules, Turns};

const NOW: Duration = Duration::ZERO;

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Tic-tac-toe in which the second player has Black, and only that player has a clock.
fn referee(moves: &[(&str, Option<u64>)]) -> Referee {
    let turns = Turns::new(Game::new(Rules::TICTACTOE), Player::Second);
    let mut referee = Referee::new(turns, ByPlayer([None, Some("1+0.1".parse().unwrap())]));
    for &(next, spent) in moves {
        referee.submit(Action::Play(next.parse().unwrap()), spent.map(ms)).unwrap();
    }
    referee
}

#[test]
fn a_clock_follows_its_player_and_an_undo_gives_the_time_back() {
    let mut referee = referee(&[("a1", None), ("b1", Some(5000)), ("a2", Some(300))]);
    assert_eq!(referee.time_left(Player::Second, ms(50)), Some(ms(800)));
    assert_eq!(referee.time_left(Player::First, NOW), None);
    referee.undo();
    assert_eq!(referee.time_left(Player::Second, ms(50)), Some(ms(950)));
}

#[test]
fn only_a_player_with_a_clock_is_sent_clocks() {
    let referee = referee(&[("a1", Some(400))]);
    let go = referee.request(Player::Second, &Go::default(), NOW);
    assert_eq!([go.p1time, go.p2time, go.p1inc], [Some(700), Some(700), Some(100)]);
    assert_eq!(referee.request(Player::First, &Go::default(), NOW), Go::default());
}

#[test]
fn the_margin_on_a_clock_is_given_once() {
    let referee = referee(&[("a1", Some(1400)), ("b1", None)]);
    assert_eq!(referee.allowance(Player::Second, &Go::default(), Some(ms(500))), Some(ms(200)));
    assert_eq!(referee.request(Player::Second, &Go::default(), NOW).p1time, Some(1));
    assert_eq!(referee.allowance(Player::First, &Go::default(), None), None);
}

#[test]
fn a_forfeit_is_the_players_and_the_record_names_the_colour() {
    let mut referee = referee(&[("a1", None)]);
    referee.declare(End::Forfeit(Player::First, ForfeitKind::Time));
    assert_eq!(referee.winner(), Some(Player::Second));
    assert!(referee.submit(Action::Play("b2".parse().unwrap()), None).is_err());
    let mut root = Notes::default();
    referee.sign(&mut root, ByPlayer(["Ann", "Bo"]));
    assert_eq!(["PB", "PW", "RE"].map(|key| root.get(key).unwrap()), ["Bo", "Ann", "B+T"]);
    referee.undo();
    referee.sign(&mut root, ByPlayer(["Ann", "Bo"]));
    assert_eq!(root.get("RE"), None);
}
