//! What `INFO` has said: the rule, and the limits of time and memory.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use lianzhu_protocol::Go;
use lianzhu_protocol::gomocup::{UNLIMITED, variant_of};
use lianzhu_rules::Variant;
use lianzhu_search::Engine;

/// Times are in milliseconds and sizes in bytes. `None` is no limit.
#[derive(Default)]
pub struct Info {
    /// `None` until it is sent.
    rule: Option<String>,
    turn: Option<i64>,
    /// `Some(0)` says that there is no match clock, whatever `time_left` says.
    timeout_match: Option<i64>,
    time_left: Option<i64>,
    /// Used since the manager last gave the clock, for one that never does.
    spent: Duration,
    increment: Option<i64>,
    depth: Option<i64>,
    nodes: Option<i64>,
    /// `Some(0)` says that there is no limit.
    max_memory: Option<i64>,
    hash: Option<i64>,
    threads: Option<i64>,
}

impl Info {
    /// Takes in a key. Those that mean nothing here are ignored.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        // Wider than any field, since some managers write "no limit" as the greatest unsigned number.
        let number = || {
            let number =
                value.parse::<i128>().map(|n| n.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
            number.ok().with_context(|| format!("INFO {key} needs a whole number, not '{value}'"))
        };
        let limit = || number().map(|number| Some(number).filter(|&number| number > 0));
        match key {
            "rule" => self.rule = Some(value.to_owned()),
            "timeout_turn" => self.turn = Some(number()?.max(0)),
            "timeout_match" => self.timeout_match = Some(number()?.max(0)),
            "time_left" => {
                self.time_left = Some(number()?);
                self.spent = Duration::ZERO;
            }
            "time_increment" => self.increment = limit()?,
            "max_depth" => self.depth = limit()?,
            "max_node" => self.nodes = limit()?,
            "max_memory" => self.max_memory = Some(number()?.max(0)),
            "hash_size" => self.hash = limit()?.map(|kib| kib.saturating_mul(1024)),
            "thread_num" => self.threads = limit()?,
            _ => {}
        }
        Ok(())
    }

    /// The rule. Yixin-Board, alone, means renju by 2.
    pub fn variant(&self, yixin: bool) -> Result<Variant> {
        let text = self.rule.as_deref().unwrap_or("0");
        match text.parse::<u32>() {
            Ok(2) if yixin => Ok(Variant::Renju),
            Ok(rule) if rule & 2 != 0 => {
                bail!("rule {rule} asks for a continuous game, which is not supported")
            }
            rule => (rule.ok().and_then(variant_of))
                .with_context(|| format!("unknown rule '{text}': expected 0, 1, 4, 8 or 9")),
        }
    }

    /// Whether the manager has said how much memory the process may take.
    pub fn knows_memory(&self) -> bool {
        self.max_memory.is_some()
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or(1, to_usize).min(self.room() / 2 / Engine::THREAD_OVERHEAD).max(1)
    }

    /// What `max_memory` leaves for the search. Its threads may take half of that.
    fn room(&self) -> usize {
        let max = self.max_memory.filter(|&max| max > 0);
        max.map_or(usize::MAX, |max| to_usize(max).saturating_sub(Engine::OVERHEAD))
    }

    /// The bytes that the search may use, so that the whole process stays inside `max_memory`.
    pub fn search_memory(&self) -> usize {
        let room = self.room().saturating_sub(self.threads() * Engine::THREAD_OVERHEAD);
        self.hash.map_or(Engine::DEFAULT_MEMORY, to_usize).min(room)
    }

    pub fn new_game(&mut self) {
        self.spent = Duration::ZERO;
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    /// The limits for the next move.
    pub fn go(&self) -> Go {
        let clock = (self.time_left.or(self.timeout_match))
            .filter(|&left| left != UNLIMITED && self.timeout_match != Some(0))
            .map(|left| left.saturating_sub(self.spent.as_millis() as i64));
        Go {
            movetime: self.turn.map(|turn| turn.unsigned_abs().saturating_sub(margin(turn))),
            depth: self.depth.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            nodes: self.nodes.map(i64::unsigned_abs),
            p1time: clock,
            p2time: clock,
            p1inc: self.increment,
            p2inc: self.increment,
            ..Go::default()
        }
    }
}

/// What is kept back from `timeout_turn`, which the manager measures from its end of the pipes.
fn margin(turn: i64) -> u64 {
    (3 + turn.unsigned_abs() / 30).min(150)
}

fn to_usize(number: i64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
