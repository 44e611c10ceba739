//! The engine that the player faces.

use std::time::Duration;

use lianzhu_arena::referee::Referee;
use lianzhu_client::{Answer, Client, Launch, Spec};
use lianzhu_rules::{Action, Player, Turns, printable};

use super::words;

pub const HUMAN: Player = Player::First;
pub const ENGINE: Player = Player::Second;

pub struct Opponent {
    pub client: Client,
    pub spec: Spec,
    launch: Launch,
    /// Our own engine, once it has been needed for an opening that the other cannot play.
    stand_in: Option<Client>,
}

impl Opponent {
    pub fn launch(spec: Spec) -> anyhow::Result<Opponent> {
        let launch = Launch::new(std::env::current_exe()?);
        let client = Client::launch(&spec, &launch).map_err(words::failure)?;
        Ok(Opponent { client, spec, launch, stand_in: None })
    }

    /// Whether the engine can say the next word itself.
    pub fn decides(&mut self, turns: &Turns) -> anyhow::Result<bool> {
        self.client.decides(turns).map_err(words::failure)
    }

    pub fn name(&self) -> String {
        let names = [&self.spec.name, &self.client.identity().name, &self.spec.cmd];
        names.into_iter().flatten().next().map(|name| printable(name).into()).unwrap_or_default()
    }

    /// What it would do for the player to act, with the time that it has itself.
    pub fn ask(&mut self, referee: &Referee) -> anyhow::Result<Answer<Action>> {
        let go = referee.request(ENGINE, &self.spec.go, Duration::ZERO);
        // A search that is not limited by time may take any time: the player can press Ctrl-C.
        let open_ended = go.has_limit() || !self.spec.options.is_empty();
        let untimed = if open_ended { Duration::MAX } else { Duration::from_secs(1) };
        let due = referee.allowance(ENGINE, &go, Some(self.launch.patience));
        let due = due.unwrap_or(untimed.saturating_add(self.launch.patience));
        let client = match (self.decides(referee.turns())?, &mut self.stand_in) {
            (true, _) => &mut self.client,
            (false, Some(stand_in)) => stand_in,
            (false, none) => {
                none.insert(Client::launch(&Spec::default(), &self.launch).map_err(words::failure)?)
            }
        };
        client.ask_turn(referee.turns(), &go, due, Duration::ZERO).map_err(words::failure)
    }
}
