//! An engine at one board. Its process lives from game to game, until it fails.

use std::time::Duration;

use lianzhu_client::{Client, Failure, FailureKind, Launch, Spec};
use lianzhu_protocol::{Go, Key};
use lianzhu_rules::{Game, Rules};

pub(super) struct Contestant<'a> {
    pub spec: &'a Spec,
    launch: &'a Launch,
    pub client: Option<Client>,
    /// Whether the engine was told of a new game, and has not played since.
    fresh: bool,
}

impl<'a> Contestant<'a> {
    pub fn new(spec: &'a Spec, launch: &'a Launch) -> Contestant<'a> {
        Contestant { spec, launch, client: None, fresh: false }
    }

    /// Finds what would spoil every game, before any is stored: a program that does not start, or
    /// that refuses the game or its settings. Returns the keys that it will not be sent.
    pub fn verify(&mut self, rules: Rules) -> Result<Vec<Key>, Failure> {
        let mut client = Client::launch(self.spec, self.launch)?;
        let keys = self.spec.go.pairs().map(|(key, _)| key);
        let ignored = keys.filter(|&key| !client.identity().takes(key)).collect();
        if self.spec.cmd.is_none() {
            let go = Go { movetime: Some(1), ..self.spec.go.clone() };
            client.ask(&Game::new(rules), &go, Duration::ZERO, self.launch.patience)?;
        }
        match client.new_game(rules) {
            Ok(()) => self.client = Some(client),
            Err(failure) if spoils_every_game(&failure) => return Err(failure),
            Err(_) => {}
        }
        self.fresh = true;
        Ok(ignored)
    }

    /// Gets the engine ready for a game. One that has died or hung since its last move has cost no
    /// game, and is started again.
    pub fn prepare(&mut self, rules: Rules) -> Result<(), Failure> {
        let fresh = std::mem::take(&mut self.fresh);
        if self.client.as_mut().is_some_and(|client| fresh || client.new_game(rules).is_ok()) {
            return Ok(());
        }
        self.client = None;
        self.client.insert(Client::launch(self.spec, self.launch)?).new_game(rules)
    }
}

impl Drop for Contestant<'_> {
    fn drop(&mut self) {
        if let Some(client) = self.client.take() {
            client.quit();
        }
    }
}

/// Whether a failure to get ready is the set-up's fault, rather than a mishap in one game.
pub(super) fn spoils_every_game(failure: &Failure) -> bool {
    use FailureKind::*;
    !matches!(failure.kind, Exited(_) | Silence(_) | NoHandshake(..) | NotReading)
}
