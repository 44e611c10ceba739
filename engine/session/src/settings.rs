//! The options that stand in for keys of `go`, and the search that keys and options ask for together.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lianzhu_protocol::{EngineOption, Go, Key, OptionKind};
use lianzhu_rules::{Rules, Side, Steps, Trace};
use lianzhu_search::network::Network;
use lianzhu_search::{ALGORITHMS, Algorithm, Clock, Engine, Evaluator, Limits, Request};

/// The option that names a network's file.
pub const EVAL_FILE: &str = "EvalFile";
/// The value that gives an option back its default.
const DEFAULT: &str = "default";
/// The value of `eval` that leaves the choice to the algorithm.
const OWN_EVALUATOR: &str = "auto";
/// A year. Longer times are cut to it, so that no sum of times overflows.
const LONGEST_MS: u64 = 365 * 24 * 3600 * 1000;

/// What a session takes from the world outside, apart from lines.
#[derive(Clone, Copy)]
pub struct Host {
    /// Reads the file that `EvalFile` names.
    pub load_network: fn(&Path) -> Result<Network>,
    /// Draws the seed of a search that is given none.
    pub seed: fn() -> u64,
}

pub struct Settings {
    /// The options that have been set, as the keys that they stand in for.
    keys: Go,
    host: Host,
}

impl Settings {
    pub fn new(host: Host) -> Settings {
        Settings { keys: Go::default(), host }
    }

    /// The `option` lines.
    pub fn options() -> Vec<EngineOption> {
        let usual = Request::default();
        let combo = |choices: Vec<&str>| OptionKind::Combo {
            default: choices[0].to_owned(),
            choices: choices.into_iter().map(str::to_owned).collect(),
        };
        let up_to = |max| OptionKind::Spin { default: 0, min: 0, max };
        // Many clients keep a spin's bounds in 32 bits. Greater values are taken all the same.
        let count = || up_to(i32::MAX.into());
        let options = [
            ("Algo", combo(algorithms())),
            ("Eval", combo([vec![OWN_EVALUATOR], evaluators()].concat())),
            ("Level", up_to(Request::MAX_LEVEL.into())),
            ("Iters", count()),
            ("Depth", count()),
            ("Nodes", count()),
            ("MoveTime", count()),
            ("Seed", count()),
            ("MultiPV", OptionKind::Spin { default: 1, min: 1, max: 26 * 26 }),
            ("Near", up_to(25)),
            ("Ordering", OptionKind::Check { default: usual.ordering }),
            ("Table", OptionKind::Check { default: usual.table }),
            ("Explore", OptionKind::String { default: usual.exploration.to_string() }),
            ("Proofs", OptionKind::Check { default: usual.proofs }),
            ("Tree", up_to(Trace::MAX_NODES.into())),
            ("Balance", up_to(2)),
            ("Steps", up_to(Steps::MAX.into())),
        ];
        options.map(|(name, kind)| EngineOption { name: name.to_owned(), kind }).into()
    }

    /// Whether this is the name of one of these options.
    pub fn has(name: &str) -> bool {
        Key::named(name).is_some_and(|key| !key.is_clock())
    }

    /// Sets an option, or leaves it as it was. `0` and `default` unset it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let key = Key::named(name).with_context(|| format!("unknown option '{name}'"))?;
        if value.eq_ignore_ascii_case(DEFAULT) || value.parse() == Ok(0.0) {
            let is_switch = matches!(key, Key::Ordering | Key::Table | Key::Proofs);
            ensure!(!is_switch || value != "0", "{name} needs true or false, not '0'");
            self.keys.clear(key);
            return Ok(());
        }
        let mut changed = self.keys.clone();
        changed.set(name, value)?;
        self.request(changed.clone(), Side::Black)?;
        self.keys = changed;
        Ok(())
    }

    /// The search for some keys, with the options standing in for those that are missing. It
    /// spends the clock of `mover`.
    pub fn request(&self, go: Go, mover: Side) -> Result<Request> {
        let go = go.or(&self.keys);
        let usual = Request::default();
        let unknown = |key, name, known: Vec<_>| {
            format!("unknown {key} '{name}': expected one of {}", known.join(", "))
        };
        let algorithm = go.algo.as_deref().map_or(Ok(usual.algorithm), |name| {
            Algorithm::named(name)
                .map(|algorithm| algorithm.name)
                .with_context(|| unknown("algo", name, algorithms()))
        })?;
        let evaluator = (go.eval.as_deref().filter(|&name| name != OWN_EVALUATOR)).map(|name| {
            Evaluator::named(name).with_context(|| unknown("eval", name, evaluators()))
        });
        let unless_zero = |value: Option<u32>, key, max: u32| {
            let found = value.unwrap_or(0);
            ensure!(found <= max, "{key} needs a number from 0 to {max}, not '{found}'");
            Ok(value.filter(|&value| value > 0))
        };
        let steps = unless_zero(go.steps, "steps", Steps::MAX)?;
        let tree = unless_zero(go.tree, "tree", Trace::MAX_NODES)?.or(steps);
        Ok(Request {
            algorithm,
            evaluator: evaluator.transpose()?,
            limits: limits(&go, mover),
            seed: go.seed.unwrap_or_else(self.host.seed),
            level: unless_zero(go.level, "level", Request::MAX_LEVEL.into())?
                .map(|level| level as u8),
            lines: go.multipv.unwrap_or(1).max(1) as usize,
            near: go.near.filter(|&near| near > 0).map(|near| near.try_into().unwrap_or(u8::MAX)),
            search_moves: (go.searchmoves.iter().enumerate())
                .filter_map(|(at, next)| (!go.searchmoves[..at].contains(next)).then_some(*next))
                .collect(),
            ordering: go.ordering.unwrap_or(usual.ordering),
            table: go.table.unwrap_or(usual.table),
            exploration: go.explore.unwrap_or(usual.exploration),
            proofs: go.proofs.unwrap_or(usual.proofs),
            trace: tree.map(|nodes| nodes as usize),
            steps: steps.map(|steps| steps as usize),
            balance: unless_zero(go.balance, "balance", 2)?.map(|stones| stones as u8),
        })
    }

    /// The evaluator that the option `Eval` names, or else that of the textbook algorithms.
    pub fn evaluator(&self) -> Evaluator {
        self.keys.eval.as_deref().and_then(Evaluator::named).unwrap_or(Evaluator::Lines)
    }

    /// Loads a network, or goes back to the built-in ones. After an error the weights in use stay.
    ///
    /// `game` is the one that the client has chosen, if it has yet: options often come first, and
    /// then it is the search that refuses a network for another game.
    pub fn set_network(&self, path: &str, game: Option<Rules>, engine: &mut Engine) -> Result<()> {
        if ["", "<empty>", DEFAULT].iter().any(|word| word.eq_ignore_ascii_case(path)) {
            engine.set_network(None);
            return Ok(());
        }
        let network = (self.host.load_network)(Path::new(path)).context(EVAL_FILE)?;
        let suits = game.map_or(Ok(()), |rules| network.check_game(rules));
        suits.with_context(|| format!("{EVAL_FILE}: {path}"))?;
        engine.set_network(Some(Arc::new(network)));
        Ok(())
    }
}

fn algorithms() -> Vec<&'static str> {
    ALGORITHMS.iter().map(|algorithm| algorithm.name).collect()
}

fn evaluators() -> Vec<&'static str> {
    Evaluator::ALL.iter().map(|evaluator| evaluator.name()).collect()
}

fn limits(go: &Go, mover: Side) -> Limits {
    let time = |ms: u64| Duration::from_millis(ms.min(LONGEST_MS));
    let clock_time = |ms: i64| time(ms.max(0).unsigned_abs());
    let (remaining, increment) = [(go.p1time, go.p1inc), (go.p2time, go.p2inc)][mover.index()];
    Limits {
        depth: go.depth,
        nodes: go.nodes,
        iterations: go.iters,
        move_time: go.movetime.map(time),
        clock: remaining.map(|remaining| Clock {
            remaining: clock_time(remaining),
            increment: clock_time(increment.unwrap_or(0)),
            moves_to_go: go.movestogo.filter(|&moves| moves > 0),
        }),
        infinite: go.infinite,
    }
}
