//! Our own engine, deciding the opening for one that does not.

use std::time::Duration;

use lianzhu_client::{Answer, Client, Failure, Launch, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{Action, Turns};

/// For an engine whose limit means nothing to ours, such as a depth. Work, and not time, so that
/// its games can be repeated.
const NODES: u64 = 50_000;

/// Its process starts with the first question.
pub(super) struct StandIn {
    launch: Launch,
    client: Option<Client>,
    in_game: bool,
}

impl StandIn {
    pub fn new(launch: Launch) -> StandIn {
        StandIn { launch, client: None, in_game: false }
    }

    pub fn forget_game(&mut self) {
        self.in_game = false;
    }

    /// The next word, found within the time or nodes of `go`, which the other engine would be sent.
    pub fn decide(
        &mut self,
        turns: &Turns,
        go: &Go,
        seed: u64,
        due: Duration,
    ) -> Result<Answer<Action>, Failure> {
        let client = match &mut self.client {
            Some(client) => client,
            None => self.client.insert(Client::launch(&Spec::default(), &self.launch)?),
        };
        if !std::mem::replace(&mut self.in_game, true) {
            client.new_game(turns.game().rules())?;
        }
        let Go { movetime, nodes, p1time, p2time, p1inc, p2inc, .. } = *go;
        let mut go = Go { movetime, nodes, p1time, p2time, p1inc, p2inc, ..Go::default() };
        go.seed = Some(seed);
        if !go.has_limit() {
            go.nodes = Some(NODES);
        }
        client.ask_turn(turns, &go, due, self.launch.patience)
    }
}
