//! Plays one game of a match: asks each engine for its move, and hands it to the referee.

use std::fmt::Write;
use std::time::Duration;

use lianzhu_client::{Answer, Client, Decider, Failure, FailureKind, Spec};
use lianzhu_protocol::{Go, Key};
use lianzhu_rules::{Action, ByPlayer, Player, Turns, printable_lines};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::contestant::{Contestant, spoils_every_game};
use super::{Fixture, PlayedGame, Settings, Thinking};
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
            BadMove(_) | BadSwap2(_) | Illegal(..) | Refused(_) => ForfeitKind::Illegal,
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
    let mut played = PlayedGame::new(fixture, Referee::new(start, clocks));
    match play_to_the_end(settings, &mut played, contestants, watch) {
        Ok(()) => {}
        Err((player, Mishap::Fatal(failure))) => return Err((fixture.players[player], failure)),
        Err((loser, Mishap::Forfeit(kind, detail))) => {
            played.referee.declare(End::Forfeit(loser, kind));
            played.detail = Some(detail);
        }
    }
    let transcript = transcript(&played, contestants);
    if let Some((loser, _)) = played.forfeit() {
        // Killed, so that its next game starts clean.
        contestants[fixture.players[loser]].client = None;
    }
    fixture.players.0.iter().for_each(|&engine| contestants[engine].rest());
    Ok((played, transcript))
}

fn play_to_the_end(
    settings: &Settings,
    played: &mut PlayedGame,
    contestants: &mut [Contestant],
    watch: impl Fn(&Turns),
) -> Result<(), (Player, Mishap)> {
    let players = played.fixture.players;
    for player in Player::BOTH {
        played.deciders[player] = match contestants[players[player]].prepare(played.referee.turns())
        {
            Err(failure) if spoils_every_game(&failure) => Err((player, Mishap::Fatal(failure))),
            ready => ready.map_err(|failure| (player, failure.into())),
        }?;
    }
    watch(played.referee.turns());
    // Scores within the opening are not always the mover's own, so none of them counts.
    let mut scores = Vec::new();
    while played.referee.end().is_none() {
        let player = played.referee.turns().to_act();
        let in_opening = played.referee.turns().in_opening();
        let contestant = &mut contestants[players[player]];
        let thinking =
            take_turn(settings, played, contestant).map_err(|mishap| (player, mishap))?;
        played.thinking.push(thinking);
        scores.extend((!in_opening).then_some(thinking.score));
        let turns = played.referee.turns();
        watch(turns);
        if !turns.in_opening()
            && !turns.game().is_over()
            && let Some((end, reason)) = settings.adjudication.judge(turns, &scores)
        {
            played.referee.declare(end);
            played.adjudicated = Some(reason);
        }
    }
    Ok(())
}

fn take_turn(
    settings: &Settings,
    played: &mut PlayedGame,
    contestant: &mut Contestant,
) -> Result<Thinking, Mishap> {
    let PlayedGame { fixture, referee, deciders, .. } = played;
    let Contestant { spec, client, stand_in, .. } = contestant;
    let client = client.as_mut().expect("the contestant was prepared");
    let turns = referee.turns();
    let player = turns.to_act();
    // One seed for a whole game would make a random player's choices go together.
    let decisions = turns.history().iter().filter(|(_, action)| action.played().is_none());
    let words = (turns.game().moves().len() + decisions.count()) as u64;
    let seed_after = |more| seed::for_engine(&[settings.seed, fixture.place(), words + more]);
    let go = request(referee, player, spec, client, seed_after(0));
    let due = referee.allowance(player, &go, settings.margin);
    let due = due.or(settings.timeout).unwrap_or(TIMEOUT);

    let (action, thinking) = match deciders[player] {
        Decider::Random if turns.in_opening() => {
            let action = turns.random_action(&mut Xoshiro256PlusPlus::seed_from_u64(seed_after(0)));
            (action.expect("the game is not over"), Thinking::default())
        }
        Decider::Lianzhu if turns.in_opening() => {
            let go = referee.request(player, &spec.go, Duration::ZERO);
            let answer = stand_in.decide(turns, &go, seed_after(0), due).map_err(Mishap::Fatal)?;
            (answer.best, Thinking { time: None, ..Thinking::of(&answer) })
        }
        _ => {
            let answer = ask_in_time(client, turns, &go, due)?;
            (answer.best, Thinking::of(&answer))
        }
    };
    referee.submit(action, thinking.time).expect("the action was checked");
    if spec.ponders() {
        let go = request(referee, player, spec, client, seed_after(2));
        // An engine that has failed since its move forfeits only if it is asked for another.
        let _ = client.ponder(referee.turns(), &go);
    }
    Ok(thinking)
}

/// The SPEC's keys, with the clocks, and with a seed unless it sets its own.
fn request(referee: &Referee, player: Player, spec: &Spec, client: &Client, seed: u64) -> Go {
    let seed = spec.option(Key::Seed.name()).is_none().then_some(seed);
    let go = Go { seed: spec.go.seed.or(seed), ..spec.go.clone() };
    client.identity().suit(&referee.request(player, &go, Duration::ZERO))
}

fn ask_in_time(
    client: &mut Client,
    turns: &Turns,
    go: &Go,
    due: Duration,
) -> Result<Answer<Action>, Mishap> {
    let answer = client.ask_turn(turns, go, due, GRACE)?;
    if answer.elapsed > due {
        let detail = format!("the move took {:.2?}, and was due in {due:.2?}", answer.elapsed);
        return Err(Mishap::Forfeit(ForfeitKind::Time, detail));
    }
    Ok(answer)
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
        let mut contestants = [(); 2].map(|()| Contestant::new(&mock, "mock", &launch, None));
        let [mut live, mut resumed] = [(); 2].map(|()| Ledger::new(&settings));
        for (number, black) in [(1, Player::First), (2, Player::Second)] {
            let fixture = settings.schedule().fixture(number).unwrap();
            let start = Turns::new(Game::new(settings.rules), black);
            let (played, _) = play(&settings, fixture, start, &mut contestants, |_| {}).unwrap();
            live.add(&played);
            let payload = played.to_payload();
            resumed.add(&PlayedGame::from_payload(fixture, &settings, &payload).unwrap());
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
