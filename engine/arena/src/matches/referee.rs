//! Plays one game: asks for each move, keeps the clocks, and judges with our own rules.

use std::fmt::Write;
use std::time::{Duration, Instant};

use lianzhu_client::{Client, Failure, FailureKind, Spec};
use lianzhu_protocol::{Go, Key};
use lianzhu_rules::{Game, Side};

use super::seat::{Seat, spoils_every_game};
use super::{Event, Fixture, Forfeit, ForfeitKind, PlayedGame, Settings};
use crate::seed;

const MOVETIME_MARGIN: Duration = Duration::from_secs(1);
const CLOCK_MARGIN: Duration = Duration::from_millis(100);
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
        let kind = match failure.kind {
            FailureKind::Exited(_) => ForfeitKind::Crash,
            FailureKind::Silence(_) | FailureKind::NoHandshake(..) | FailureKind::NotReading => {
                ForfeitKind::Silence
            }
            FailureKind::BadMove(_) | FailureKind::Refused(_) => ForfeitKind::Illegal,
            _ => return Mishap::Fatal(failure),
        };
        Mishap::Forfeit(kind, failure.to_string())
    }
}

/// A game, with what both engines said if it was forfeited.
pub(super) type Refereed = (PlayedGame, Option<String>);

/// Plays a game, or returns the failure that ends the match and the engine that it came from.
pub(super) fn play(
    settings: &Settings,
    fixture: Fixture,
    seats: &mut [Seat],
    watch: &dyn Fn(Event),
) -> Result<Refereed, (usize, Failure)> {
    let base = |engine: usize| settings.engines[engine].tc.map(|tc| tc.base.as_secs_f64());
    let (game, clocks) = (settings.opening(fixture.round), fixture.players.map(base));
    let mut referee = Referee { settings, fixture, game, times: Vec::new(), clocks };
    let (forfeit, transcript) = match referee.conduct(seats, watch) {
        Ok(()) => (None, None),
        Err((side, Mishap::Fatal(failure))) => {
            return Err((fixture.players[side.index()], failure));
        }
        Err((side, Mishap::Forfeit(kind, detail))) => {
            let forfeit = Forfeit { side, kind, detail };
            let transcript = referee.transcript(&forfeit, seats);
            seats[fixture.players[side.index()]].dismiss();
            (Some(forfeit), Some(transcript))
        }
    };
    Ok((PlayedGame { fixture, game: referee.game, times: referee.times, forfeit }, transcript))
}

struct Referee<'a> {
    settings: &'a Settings,
    fixture: Fixture,
    game: Game,
    times: Vec<Duration>,
    /// Each side's seconds left. They go below zero, so the margin is given once a game.
    clocks: [Option<f64>; 2],
}

impl Referee<'_> {
    fn conduct(&mut self, seats: &mut [Seat], watch: &dyn Fn(Event)) -> Result<(), (Side, Mishap)> {
        for side in Side::BOTH {
            match seats[self.fixture.players[side.index()]].prepare(self.settings.rules) {
                Err(failure) if spoils_every_game(&failure) => {
                    return Err((side, Mishap::Fatal(failure)));
                }
                ready => ready.map_err(|failure| (side, failure.into()))?,
            }
        }
        loop {
            watch(Event::Position { fixture: self.fixture, game: &self.game });
            if self.game.is_over() {
                return Ok(());
            }
            let side = self.game.to_move();
            let client = seats[self.fixture.players[side.index()]].client();
            self.turn(client.expect("the seat was prepared")).map_err(|mishap| (side, mishap))?;
        }
    }

    fn turn(&mut self, client: &mut Client) -> Result<(), Mishap> {
        let side = self.game.to_move();
        let go = self.request(client);
        let allowed = self.allowance(&go);
        let asked = Instant::now();
        let answer = match client.search(&self.game, &go, allowed) {
            Err(Failure { kind: FailureKind::Silence(_), .. }) => {
                client.stop()?;
                client.finish(GRACE).map_err(|failure| match failure.kind {
                    FailureKind::Silence(_) => client.silence(asked.elapsed()),
                    _ => failure,
                })?
            }
            answer => answer?,
        };
        if answer.elapsed > allowed {
            let detail =
                format!("the move took {:.2?}, and was due in {allowed:.2?}", answer.elapsed);
            return Err(Mishap::Forfeit(ForfeitKind::Time, detail));
        }
        (self.game.play(answer.best))
            .map_err(|illegal| Mishap::Forfeit(ForfeitKind::Illegal, illegal.to_string()))?;
        // As they are stored, so that a resumed match adds up to the same time.
        self.times.push(Duration::from_micros(answer.elapsed.as_micros() as u64));
        if let Some((tc, clock)) = self.spec(side).tc.zip(self.clocks[side.index()].as_mut()) {
            *clock += tc.increment.as_secs_f64() - answer.elapsed.as_secs_f64();
        }
        Ok(())
    }

    fn request(&self, client: &Client) -> Go {
        let (side, identity) = (self.game.to_move(), client.identity());
        let spec = self.spec(side);
        let mut go = spec.go.clone();
        if !identity.takes(Key::Iters) {
            go.iters = None;
        }
        if !spec.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(Key::Seed.name())) {
            // One seed for a whole game would make a random player's choices go together.
            let parts = [self.settings.seed, self.fixture.number, self.game.moves().len() as u64];
            go.seed = go.seed.or(Some(seed::for_engine(&parts)));
        }
        if let Some(own) = self.clock(side) {
            let [black, white] = Side::BOTH.map(|side| self.clock(side).unwrap_or(own));
            (go.p1time, go.p1inc) = (Some(black.0), Some(black.1));
            (go.p2time, go.p2inc) = (Some(white.0), Some(white.1));
        }
        // An engine that speaks the whole protocol may have a limit among its options.
        if !go.has_limit() && identity.version.is_none() {
            go.movetime = Some(1000);
        }
        go
    }

    /// A side's time and increment in milliseconds. Some engines take a time of 0 for no limit.
    fn clock(&self, side: Side) -> Option<(i64, i64)> {
        let (left, tc) = self.clocks[side.index()].zip(self.spec(side).tc)?;
        Some((((left * 1000.0) as i64).max(1), tc.increment.as_millis() as i64))
    }

    /// The time after which this move is late.
    fn allowance(&self, go: &Go) -> Duration {
        let margin = |default| self.settings.margin.unwrap_or(default);
        let by_move = (go.movetime)
            .map(|time| Duration::from_millis(time).saturating_add(margin(MOVETIME_MARGIN)));
        let by_clock = self.clocks[self.game.to_move().index()].map(|left| {
            Duration::from_secs_f64((left + margin(CLOCK_MARGIN).as_secs_f64()).clamp(0.0, 1e12))
        });
        by_move
            .into_iter()
            .chain(by_clock)
            .min()
            .unwrap_or(self.settings.timeout.unwrap_or(TIMEOUT))
    }

    fn spec(&self, side: Side) -> &Spec {
        &self.settings.engines[self.fixture.players[side.index()]]
    }

    fn transcript(&self, Forfeit { side, kind, detail }: &Forfeit, seats: &mut [Seat]) -> String {
        let number = self.fixture.number;
        let mut text = format!("Game {number}: {side:?} forfeits by {kind}: {detail}\n");
        let _ = writeln!(text, "Position: {}", self.game.fen());
        for side in [*side, !*side] {
            let seat = &mut seats[self.fixture.players[side.index()]];
            let _ = writeln!(text, "\n{side:?}: {}", seat.spec);
            text.extend(seat.client().map(|client| client.transcript().to_string()));
        }
        text
    }
}
