//! An engine at one board. Its process lives from game to game, until it fails.

use std::time::Duration;

use lianzhu_client::{Client, Decider, Failure, FailureKind, Launch, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Turns};

use super::Concern;
use super::log::BoardLog;
use super::stand_in::StandIn;

pub(super) struct Contestant<'a> {
    pub spec: &'a Spec,
    launch: Launch,
    pub client: Option<Client>,
    pub stand_in: StandIn,
    /// Whether the engine was told of a new game, and has not played since.
    fresh: bool,
}

impl<'a> Contestant<'a> {
    pub fn new(spec: &'a Spec, name: &str, launch: &Launch, log: Option<&BoardLog>) -> Self {
        let logged_as = |name| match log {
            Some(log) => Launch { log: Some(log.listener(name)), ..launch.clone() },
            None => launch.clone(),
        };
        Contestant {
            spec,
            launch: logged_as(name.to_owned()),
            client: None,
            stand_in: StandIn::new(logged_as(format!("lianzhu for {name}"))),
            fresh: false,
        }
    }

    /// Finds what would spoil every game, before any is stored: a program that does not start, or
    /// that refuses the game or its settings. Returns what will not go as its SPEC says.
    pub fn verify(&mut self, start: &Turns) -> Result<Vec<Concern>, Failure> {
        let rules = start.game().rules();
        let mut client = Client::launch(self.spec, &self.launch)?;
        let mut concerns = Concern::of_spec(self.spec, client.identity());
        if self.spec.cmd.is_none() {
            let go = Go { movetime: Some(1), ..self.spec.go.clone() };
            client.ask(&Game::new(rules), &go, Duration::ZERO, self.launch.patience)?;
        }
        match client.new_game(rules).and_then(|()| decider(self.spec, &mut client, start)) {
            Ok(decider) => {
                if decider != self.spec.opening.unwrap_or_default() && start.in_opening() {
                    concerns.push(Concern::NoOpeningRule);
                }
                self.client = Some(client);
            }
            Err(failure) if spoils_every_game(&failure) => return Err(failure),
            Err(_) => {}
        }
        self.fresh = true;
        Ok(concerns)
    }

    /// Gets the engine ready for a game, and says who will decide its opening. One that has died or
    /// hung since its last move has cost no game, and is started again.
    pub fn prepare(&mut self, start: &Turns) -> Result<Decider, Failure> {
        let rules = start.game().rules();
        self.stand_in.forget_game();
        let fresh = std::mem::take(&mut self.fresh);
        self.client.take_if(|client| !fresh && client.new_game(rules).is_err());
        if let Some(client) = &mut self.client {
            return decider(self.spec, client, start);
        }
        let client = self.client.insert(Client::launch(self.spec, &self.launch)?);
        client.new_game(rules)?;
        decider(self.spec, client, start)
    }

    /// Ends any pondering, which would take the processor from other games.
    pub fn rest(&mut self) {
        self.client.take_if(|client| client.abandon().is_err());
    }
}

impl Drop for Contestant<'_> {
    fn drop(&mut self) {
        if let Some(client) = self.client.take() {
            client.quit();
        }
    }
}

fn decider(spec: &Spec, client: &mut Client, start: &Turns) -> Result<Decider, Failure> {
    match spec.opening {
        _ if !start.in_opening() => Ok(Decider::Own),
        Some(other @ (Decider::Lianzhu | Decider::Random)) => Ok(other),
        _ if client.decides(start)? => Ok(Decider::Own),
        Some(Decider::Own) => Err(Failure::cannot_decide(start)),
        None => Ok(Decider::Lianzhu),
    }
}

/// Whether a failure to get ready is the set-up's fault, rather than a mishap in one game.
pub(super) fn spoils_every_game(failure: &Failure) -> bool {
    use FailureKind::*;
    !matches!(failure.kind, Exited(_) | Silence(_) | NoHandshake(..) | NotReading)
}
