//! Tunes any engine's options by short matches against itself.
//!
//! A folder's journal has an entry for each iteration: how many more games its first engine won than
//! lost. The values follow from those, so the same settings go on from wherever a run was stopped.

mod parameter;
mod spsa;

use std::path::{Path, PathBuf};

use lianzhu_client::{Client, Failure, Launch, Spec};
use lianzhu_records::journal::{Entries, Journal, JournalError, Kind, Manifest};
use lianzhu_rules::{OpeningRule, Rules};

pub use parameter::{Parameter, Wanted};
pub use spsa::Spsa;

use crate::matches::{
    Adjudication, Concern, Event, Match, MatchError, Openings, Settings, note_changes,
};
use crate::seed;

const KIND: Kind = Kind { name: "tune", version: 1 };

/// A tuning run. A folder can be resumed only with the same settings, the concurrency aside.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The game.
    pub rules: Rules,
    /// How its games open.
    pub opening_rule: OpeningRule,
    /// The engine, with its limits and the options that stay fixed.
    pub engine: Spec,
    /// The options to tune.
    pub options: Vec<Wanted>,
    /// How many matches to play.
    pub iterations: u64,
    /// The pairs of games in each.
    pub pairs: u64,
    /// Where they start.
    pub openings: Openings,
    /// What ends them early.
    pub adjudication: Adjudication,
    /// At the end of the run, a game won moves each option by this share of its step.
    pub rate: f64,
    /// Decides the perturbations and the games.
    pub seed: u64,
    /// How many games are played at once.
    pub concurrency: usize,
}

/// What ends a run. The iterations that were finished are kept.
#[derive(Debug, thiserror::Error)]
pub enum TuningError {
    /// The options cannot be tuned.
    #[error("{0}")]
    Options(String),
    /// The engine cannot be started.
    #[error(transparent)]
    Engine(#[from] Failure),
    /// A match cannot be played.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// The folder cannot be used.
    #[error(transparent)]
    Folder(#[from] JournalError),
    /// Neither set of values finishes a game.
    #[error("the engine forfeited every game of iteration {0}, with either set of values")]
    Forfeits(u64),
    /// Its journal is not what this program wrote.
    #[error("{}: iteration {} is out of order, or has no result", .0.display(), .1)]
    Damaged(PathBuf, u64),
}

impl Tuning {
    /// Plays the iterations that the folder lacks, unless `launch.remote` is cancelled first.
    /// `progress` hears of the state before each, and `watch` of what happens in its match.
    pub fn run(
        &self,
        folder: &Path,
        launch: &Launch,
        progress: &dyn Fn(&Spsa),
        watch: &(dyn Fn(Event) + Sync),
    ) -> Result<Spsa, TuningError> {
        let mut spsa = Spsa::new(self.parameters(launch)?, self.iterations, self.rate, self.seed);
        let mut journal = Journal::open(folder, &self.manifest(&spsa))?;
        for engine in note_changes(folder, std::slice::from_ref(&self.engine), launch)? {
            watch(Event::Warning { engine, concern: &Concern::Changed });
        }
        for entry in Entries::open(folder)? {
            let entry = entry?;
            let lead = entry.payload.parse().ok().filter(|_| entry.number == spsa.done + 1);
            spsa.update(lead.ok_or_else(|| TuningError::Damaged(folder.to_owned(), entry.number))?);
        }
        while spsa.done < self.iterations {
            progress(&spsa);
            let contest =
                Match { concurrency: self.concurrency, ..Match::new(self.next_match(&spsa)) };
            let results = contest.run(launch, watch)?;
            if !results.is_complete() {
                break;
            }
            let forfeits = |engine: usize| results.engines[engine].forfeits.iter().sum::<u64>();
            if forfeits(0) > 0 && forfeits(1) > 0 && forfeits(0) + forfeits(1) == 2 * self.pairs {
                return Err(TuningError::Forfeits(spsa.done + 1));
            }
            let tally = results.engines[0].total();
            let lead = tally.wins as i64 - tally.losses as i64;
            spsa.update(lead);
            journal.append(spsa.done, &lead.to_string())?;
        }
        journal.sync()?;
        Ok(spsa)
    }

    /// Asks the engine for its options, and tries them on it, so that a slip leaves no folder.
    fn parameters(&self, launch: &Launch) -> Result<Vec<Parameter>, TuningError> {
        let mut client = Client::launch(&self.engine, launch)?;
        let mut parameters: Vec<Parameter> = Vec::new();
        for wanted in &self.options {
            let resolved = wanted.resolve(&self.engine, client.identity());
            for parameter in resolved.map_err(TuningError::Options)? {
                client.set_option(&parameter.name, &parameter.start.to_string())?;
                // A later mention replaces an earlier one, such as that of a name with a `*`.
                parameters.retain(|earlier| !earlier.name.eq_ignore_ascii_case(&parameter.name));
                parameters.push(parameter);
            }
        }
        client.new_game(self.rules)?;
        client.quit();
        Ok(parameters)
    }

    fn next_match(&self, spsa: &Spsa) -> Settings {
        let engines = [("plus", 1.0), ("minus", -1.0)].map(|(name, side)| {
            let mut spec = Spec { name: Some(name.to_owned()), ..self.engine.clone() };
            spec.options
                .extend(spsa.trial(side).map(|(name, value)| (name.to_owned(), value.to_string())));
            spec
        });
        let openings = match &self.openings {
            Openings::List(games) => {
                let first = (spsa.done * self.pairs) as usize % games.len().max(1);
                Openings::List(
                    games.iter().cycle().skip(first).take(self.pairs as usize).cloned().collect(),
                )
            }
            other => other.clone(),
        };
        let seed = seed::derive(&[self.seed, spsa.done]);
        let opening_rule = self.opening_rule;
        Settings {
            opening_rule,
            openings,
            adjudication: self.adjudication,
            seed,
            ..Settings::new(self.rules, engines.into(), 2 * self.pairs)
        }
    }

    fn manifest(&self, spsa: &Spsa) -> Manifest {
        let mut manifest =
            (Manifest::new(KIND).with("game", self.rules).with("engine", &self.engine))
                .with("iterations", self.iterations)
                .with("pairs", self.pairs)
                .with("openings", self.openings.fingerprint())
                .with("rate", self.rate)
                .with("seed", self.seed)
                .with_optional(self.adjudication.settings());
        if self.opening_rule != OpeningRule::None {
            manifest = manifest.with("opening rule", self.opening_rule);
        }
        for (number, (parameter, _)) in (1..).zip(&spsa.values) {
            manifest = manifest.with(&format!("option {number}"), parameter);
        }
        manifest
    }
}
