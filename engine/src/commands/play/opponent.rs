//! The engine that the player faces, and the time that it uses.

use std::time::Duration;

use anyhow::ensure;
use lianzhu_client::{Client, Launch, Spec};
use lianzhu_rules::{Game, Move, Rules};

use super::words::{self, tr};

pub struct Opponent {
    client: Client,
    spec: Spec,
    patience: Duration,
    /// The time of each of its moves in this game, those taken back included.
    times: Vec<Duration>,
}

impl Opponent {
    pub fn launch(spec: Spec) -> anyhow::Result<Opponent> {
        let launch = Launch::new(std::env::current_exe()?);
        let client = Client::launch(&spec, &launch).map_err(words::failure)?;
        Ok(Opponent { client, spec, patience: launch.patience, times: Vec::new() })
    }

    pub fn name(&self) -> String {
        let names = [&self.spec.name, &self.client.identity().name, &self.spec.cmd];
        names.into_iter().flatten().next().cloned().unwrap_or_default()
    }

    pub fn new_game(&mut self, rules: Rules) -> anyhow::Result<()> {
        self.times.clear();
        self.client.new_game(rules).map_err(words::failure)
    }

    /// Its move, and the time that it took.
    pub fn play(&mut self, game: &Game) -> anyhow::Result<(Move, Duration)> {
        let (best, time) = self.advise(game)?;
        self.times.push(time);
        Ok((best, time))
    }

    /// What it would play for the side to move, off its own clock.
    pub fn advise(&mut self, game: &Game) -> anyhow::Result<(Move, Duration)> {
        let mut go = self.spec.go.clone();
        let clock = self.spec.tc.map(|tc| {
            let left =
                (tc.base + tc.increment * self.times.len() as u32).saturating_sub(self.used().0);
            let (time, inc) =
                (Some(left.as_millis() as i64), Some(tc.increment.as_millis() as i64));
            (go.p1time, go.p2time, go.p1inc, go.p2inc) = (time, time, inc, inc);
            left
        });
        // A search that is not limited by time may take any time: the player can press Ctrl-C.
        let open_ended = go.has_limit() || !self.spec.options.is_empty();
        let due = go.movetime.map(Duration::from_millis).or(clock);
        let due = due.unwrap_or(if open_ended { Duration::MAX } else { Duration::from_secs(1) });
        let answer = self.client.search(game, &go, due.saturating_add(self.patience));
        let answer = answer.map_err(words::failure)?;
        let point = answer.best.to_string();
        ensure!(game.check(answer.best).is_ok(), tr!("engine-illegal", point = point));
        Ok((answer.best, answer.elapsed))
    }

    /// Its time in this game: in all, and for each move.
    pub fn used(&self) -> (Duration, Duration) {
        let total: Duration = self.times.iter().sum();
        (total, total / self.times.len().max(1) as u32)
    }

    pub fn quit(self) {
        self.client.quit();
    }
}
