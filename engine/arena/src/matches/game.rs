//! Plays one game of a match: asks each engine for its move, and hands it to the referee.

use std::fmt::Write;
use std::time::Duration;

use lianzhu_client::{Client, Failure, FailureKind, Spec};
use lianzhu_protocol::{Go, Key};
use lianzhu_rules::{Action, ByPlayer, Player, Turns, printable_lines};

use super::contestant::{Contestant, spoils_every_game};
use super::{Fixture, PlayedGame, Settings};
use crate::referee::{End, ForfeitKind, Referee};
use crate::seed;

/// The longest wait for a move that has no time limit, unless the settings give another.
const TIMEOUT: Duration = Duration::from_secs(60);
/// How long an overdue engine has to answer `stop`, and so be called slow rather than silent.
const GRACE: Duration = Duration::from_secs(2);

/// Why a game ended early.
enum Mishap {
    Forfeit(ForfeitKind, String),
    /// The match cannot go on.
    Fatal(Failure),
}

impl From<Failure> for Mishap {
    fn from(failure: Failure) -> Mishap {
        use FailureKind::*;
        let kind = match failure.kind {
            Exited(_) => ForfeitKind::Crash,
            Silence(_) | NoHandshake(..) | NotReading => ForfeitKind::Silence,
            BadMove(_) | Illegal(..) | Refused(_) => ForfeitKind::Illegal,
            _ => return Mishap::Fatal(failure),
        };
        Mishap::Forfeit(kind, failure.to_string())
    }
}

/// Plays a game from `start`, and shows `watch` each position. Returns it with what both engines
/// said if it was forfeited; or else the failure that ends the match, and whose it was.
pub(super) fn play(
    settings: &Settings,
    fixture: Fixture,
    start: Turns,
    contestants: &mut [Contestant],
    watch: impl Fn(&Turns),
) -> Result<(PlayedGame, Option<String>), (usize, Failure)> {
    let clocks = ByPlayer(fixture.players.0.map(|engine| settings.engines[engine].tc));
    let mut played = PlayedGame { fixture, referee: Referee::new(start, clocks), detail: None };
    match play_to_the_end(settings, &mut played, contestants, watch) {
        Ok(()) => Ok((played, None)),
        Err((player, Mishap::Fatal(failure))) => Err((fixture.players[player], failure)),
        Err((loser, Mishap::Forfeit(kind, detail))) => {
            played.referee.declare(End::Forfeit(loser, kind));
            played.detail = Some(detail);
            let transcript = transcript(&played, contestants);
            // Killed, so that its next game starts clean.
            contestants[fixture.players[loser]].client = None;
            Ok((played, transcript))
        }
    }
}

fn play_to_the_end(
    settings: &Settings,
    PlayedGame { fixture, referee, .. }: &mut PlayedGame,
    contestants: &mut [Contestant],
    watch: impl Fn(&Turns),
) -> Result<(), (Player, Mishap)> {
    for player in Player::BOTH {
        match contestants[fixture.players[player]].prepare(settings.rules) {
            Err(failure) if spoils_every_game(&failure) => Err((player, Mishap::Fatal(failure))),
            ready => ready.map_err(|failure| (player, failure.into())),
        }?;
    }
    watch(referee.turns());
    while referee.end().is_none() {
        let player = referee.turns().to_act();
        let Contestant { spec, client, .. } = &mut contestants[fixture.players[player]];
        let client = client.as_mut().expect("the contestant was prepared");
        // One seed for a whole game would make a random player's choices go together.
        let ply = referee.game().moves().len() as u64;
        let seed = seed::for_engine(&[settings.seed, fixture.number, ply]);
        let go = referee.request(player, &search_keys(spec, seed), Duration::ZERO);
        take_turn(settings, referee, client, &go).map_err(|mishap| (player, mishap))?;
        watch(referee.turns());
    }
    Ok(())
}

/// The SPEC's keys, with a seed unless it sets its own.
fn search_keys(spec: &Spec, seed: u64) -> Go {
    let seed = spec.option(Key::Seed.name()).is_none().then_some(seed);
    Go { seed: spec.go.seed.or(seed), ..spec.go.clone() }
}

fn take_turn(
    settings: &Settings,
    referee: &mut Referee,
    client: &mut Client,
    go: &Go,
) -> Result<(), Mishap> {
    let go = client.identity().suit(go);
    let due = referee.allowance(referee.turns().to_act(), &go, settings.margin);
    let due = due.or(settings.timeout).unwrap_or(TIMEOUT);
    let answer = client.ask(referee.game(), &go, due, GRACE)?;
    if answer.elapsed > due {
        let detail = format!("the move took {:.2?}, and was due in {due:.2?}", answer.elapsed);
        return Err(Mishap::Forfeit(ForfeitKind::Time, detail));
    }
    // As it is stored, so that a resumed match adds up to the same time.
    let spent = Duration::from_micros(answer.elapsed.as_micros() as u64);
    referee.submit(Action::Play(answer.best), Some(spent)).expect("the move was checked");
    Ok(())
}

fn transcript(played: &PlayedGame, contestants: &[Contestant]) -> Option<String> {
    let (loser, _) = played.forfeit()?;
    let mut text = format!("Game {}: {}\n", played.fixture.number, played.forfeit_note()?);
    let _ = writeln!(text, "Position: {}", played.referee.game().fen());
    for player in [loser, !loser] {
        let Contestant { spec, client, .. } = &contestants[played.fixture.players[player]];
        let _ = writeln!(text, "\n{:?}: {spec}", played.referee.turns().side_of(player));
        text.extend(client.as_ref().map(|client| client.transcript().to_string()));
    }
    Some(printable_lines(&text).into_owned())
}

#[cfg(test)]
mod tests {
    use lianzhu_client::Launch;
    use lianzhu_rules::{BySide, Game, Rules};

    use super::*;
    use crate::matches::Tally;
    use crate::matches::ledger::Ledger;

    /// Both mocks take the first free point, so Black wins with the seventh stone.
    #[test]
    fn an_engine_that_has_black_twice_in_a_pair_is_counted_rightly() {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/mock_engine.py");
        let mock = Spec { args: vec![script.to_owned()], .."cmd=python3 depth=1".parse().unwrap() };
        let settings = Settings::new(Rules::TICTACTOE, vec![mock.clone(), mock.clone()], 2);
        let launch = Launch { patience: TIMEOUT, ..Launch::new("") };
        let mut contestants = [(); 2].map(|()| Contestant::new(&mock, &launch));
        let [mut live, mut resumed] = [(); 2].map(|()| Ledger::new(&settings));
        for (number, black) in [(1, Player::First), (2, Player::Second)] {
            let fixture = settings.schedule().fixture(number).unwrap();
            let start = Turns::new(Game::new(settings.rules), black);
            let (played, _) = play(&settings, fixture, start, &mut contestants, |_| {}).unwrap();
            live.add(&played);
            let payload = played.to_payload();
            resumed.add(&PlayedGame::from_payload(fixture, settings.rules, &payload).unwrap());
        }
        let results = live.close();
        assert_eq!(results, resumed.close());
        let none = Tally::default();
        let (won, lost) = (Tally { wins: 2, ..none }, Tally { losses: 2, ..none });
        let [first, second] = &results.engines[..] else { panic!("two engines played") };
        assert_eq!((first.by_side, second.by_side), (BySide([won, none]), BySide([none, lost])));
        assert_eq!((first.pairs.0, second.pairs.0), ([0, 0, 0, 0, 1], [1, 0, 0, 0, 0]));
        assert_eq!((first.by_opponent[1], second.by_opponent[0]), (won, lost));
        assert_eq!((first.moves, second.moves, results.for_black()), (8, 6, won));
    }
}
