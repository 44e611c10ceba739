//! The engine that the player faces.

use std::time::Duration;

use lianzhu_arena::referee::Referee;
use lianzhu_client::{Answer, Client, Launch, Spec};
use lianzhu_rules::{Player, printable};

use super::words;

pub const HUMAN: Player = Player::First;
pub const ENGINE: Player = Player::Second;

pub struct Opponent {
    pub client: Client,
    pub spec: Spec,
    patience: Duration,
}

impl Opponent {
    pub fn launch(spec: Spec) -> anyhow::Result<Opponent> {
        let launch = Launch::new(std::env::current_exe()?);
        let client = Client::launch(&spec, &launch).map_err(words::failure)?;
        Ok(Opponent { client, spec, patience: launch.patience })
    }

    pub fn name(&self) -> String {
        let names = [&self.spec.name, &self.client.identity().name, &self.spec.cmd];
        names.into_iter().flatten().next().map(|name| printable(name).into()).unwrap_or_default()
    }

    /// What it would play for the side to move, with the time that it has itself.
    pub fn ask(&mut self, referee: &Referee) -> anyhow::Result<Answer> {
        let go = referee.request(ENGINE, &self.spec.go, Duration::ZERO);
        // A search that is not limited by time may take any time: the player can press Ctrl-C.
        let open_ended = go.has_limit() || !self.spec.options.is_empty();
        let untimed = if open_ended { Duration::MAX } else { Duration::from_secs(1) };
        let due = referee.allowance(ENGINE, &go, Some(self.patience));
        let due = due.unwrap_or(untimed.saturating_add(self.patience));
        self.client.ask(referee.game(), &go, due, Duration::ZERO).map_err(words::failure)
    }
}
