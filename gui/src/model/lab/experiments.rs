//! The Lab's experiments: which one runs, and what each has measured.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lianzhu_arena::analysis::{AnalysisError, Family};
use lianzhu_arena::experiments::{ExperimentError, Learner, Measurement, to_csv};
use lianzhu_client::Spec;
use lianzhu_rules::{ByPlayer, Game, OpeningRule, Rules};

use super::Lab;
use crate::model::effects::{Effect, Job, JobKind, Request, Ticket};
use crate::model::shared::Replacement;
use crate::model::{Bot, EngineEntry, EngineId, GameSetup, Participant, Shared};

/// The generations that one press of the button adds.
const GENERATIONS: u64 = 8;
/// The search of a network that is played against.
const PLAYING_ITERATIONS: u32 = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Experiment {
    #[default]
    Depth,
    Strength,
    /// Holds the game's place in [`Experiment::SMALL_GAMES`].
    Learning(usize),
}

impl Experiment {
    pub const SMALL_GAMES: [&str; 3] = ["6x6x4", "5x5x4", "tictactoe"];
    /// The search of the opponent whom the others are measured against.
    pub const OPPONENT_ITERATIONS: u64 = 256;

    pub fn all() -> Vec<Experiment> {
        let learning = (0..Experiment::SMALL_GAMES.len()).map(Experiment::Learning);
        [Experiment::Depth, Experiment::Strength].into_iter().chain(learning).collect()
    }

    /// The game of an experiment that has its own.
    pub fn rules(self) -> Option<Rules> {
        let Experiment::Learning(place) = self else { return None };
        Experiment::SMALL_GAMES.get(place)?.parse().ok()
    }
}

#[derive(Debug)]
pub enum ExperimentEvent {
    Choose(Experiment),
    Start,
    Stop,
    Export,
    /// Starts a game against the network that has been learned, under this name.
    Play(String),
    /// With the file of the best network, if one is being learned.
    Measured(Ticket, Box<Measurement>, Option<PathBuf>),
    Ended(Ticket, Option<ExperimentError>),
}

/// An experiment to run.
#[derive(Debug)]
pub enum Trial {
    Depth(Game, Vec<Spec>),
    /// The searches, and their opponent.
    Strength(Rules, Vec<Spec>, Box<Spec>),
    /// Learns up to generation `last`, and reports from `first`.
    Learning {
        rules: Rules,
        first: u64,
        last: u64,
    },
}

/// What an experiment has found.
#[derive(Debug)]
pub struct Record {
    /// The position that it was made on, or the empty board of its game.
    pub game: Game,
    pub measurements: Vec<Measurement>,
    pub error: Option<ExperimentError>,
    pub network: Option<PathBuf>,
}

#[derive(Debug, Default)]
pub struct Experiments {
    pub chosen: Experiment,
    records: BTreeMap<Experiment, Record>,
    /// It goes on while other pages are shown.
    running: Option<(Ticket, Experiment)>,
}

impl Experiments {
    pub fn record(&self) -> Option<&Record> {
        self.records.get(&self.chosen)
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some_and(|(_, experiment)| experiment == self.chosen)
    }

    fn record_of(&mut self, ticket: Ticket) -> Option<&mut Record> {
        let (_, experiment) = self.running.filter(|&(running, _)| running == ticket)?;
        self.records.get_mut(&experiment)
    }
}

impl Lab {
    /// The algorithm that the others meet in the experiment on strength.
    pub fn opponent(&self) -> Option<&str> {
        self.traceable().find(|(_, family)| !family.is_depth_first()).map(|(name, _)| name)
    }

    /// What the chosen experiment would do now; `None` if the position or the engine does not allow it.
    pub fn trial(&self, shared: &Shared) -> Option<Trial> {
        let game = shared.document.game();
        match self.experiments.chosen {
            Experiment::Depth => {
                let searches = self.depth_first_searches(shared);
                (!searches.is_empty() && !game.is_over()).then_some(Trial::Depth(game, searches))
            }
            Experiment::Strength => {
                let simulating = self.traceable().filter(|(_, family)| !family.is_depth_first());
                let searches =
                    simulating.map(|(name, family)| self.search(name, Some(family), shared));
                let mut opponent = self.search(self.opponent()?, None, shared);
                opponent.go.iters = Some(Experiment::OPPONENT_ITERATIONS);
                Some(Trial::Strength(game.rules(), searches.collect(), Box::new(opponent)))
            }
            learning @ Experiment::Learning(_) => {
                let first = self.experiments.record().map_or(0, |it| it.measurements.len() as u64);
                let last = first.saturating_sub(1) + GENERATIONS;
                Some(Trial::Learning { rules: learning.rules()?, first, last })
            }
        }
    }

    /// Each without its aids, and one that prunes then with one more aid each time.
    fn depth_first_searches(&self, shared: &Shared) -> Vec<Spec> {
        let aids = [
            ("", false, false),
            (" ordering=true", true, false),
            (" ordering=true table=true", true, true),
        ];
        let mut searches = Vec::new();
        for (name, family) in self.traceable().filter(|(_, family)| family.is_depth_first()) {
            let aids = if family == Family::AlphaBeta { &aids[..] } else { &aids[..1] };
            for &(keys, ordering, table) in aids {
                let mut search = self.search(name, Some(family), shared);
                search.name = Some(format!("{name}{keys}"));
                search.go.ordering = Some(ordering);
                search.go.table = Some(table);
                searches.push(search);
            }
        }
        searches
    }

    pub(super) fn experiment(&mut self, event: ExperimentEvent, shared: &mut Shared) {
        let experiments = &mut self.experiments;
        match event {
            ExperimentEvent::Choose(experiment) => experiments.chosen = experiment,
            ExperimentEvent::Start => self.start_experiment(shared),
            ExperimentEvent::Stop => {
                experiments.running = None;
                shared.outbox.push(Effect::Cancel(JobKind::Experiment));
            }
            ExperimentEvent::Export => {
                let Some(record) = experiments.record() else { return };
                let name = match experiments.chosen {
                    Experiment::Depth => "nodes.csv",
                    Experiment::Strength => "strength.csv",
                    Experiment::Learning(_) => "learning.csv",
                };
                shared.outbox.push(Request::Export(name, to_csv(&record.measurements)));
            }
            ExperimentEvent::Play(name) => {
                if let Some(Record { game, network: Some(network), .. }) = experiments.record() {
                    play_against(
                        name,
                        network.to_string_lossy().into_owned(),
                        game.rules(),
                        shared,
                    );
                }
            }
            ExperimentEvent::Measured(ticket, measurement, network) => {
                let Some(record) = experiments.record_of(ticket) else { return };
                record.measurements.push(*measurement);
                record.network = network;
            }
            ExperimentEvent::Ended(ticket, error) => {
                let Some(record) = experiments.record_of(ticket) else { return };
                let is_fault =
                    |it: &_| !matches!(it, ExperimentError::Analysis(AnalysisError::Cancelled));
                record.error = error.filter(is_fault);
                experiments.running = None;
            }
        }
    }

    fn start_experiment(&mut self, shared: &mut Shared) {
        let Some(trial) = self.trial(shared) else { return };
        let Experiments { chosen, records, running } = &mut self.experiments;
        let (engine, game) = match &trial {
            Trial::Depth(game, _) => (EngineId::OWN, game.clone()),
            Trial::Strength(rules, ..) => (EngineId::OWN, Game::new(*rules)),
            Trial::Learning { rules, .. } => (EngineId::DEPUTY, Game::new(*rules)),
        };
        // A network goes on from where it was. The other experiments start afresh.
        let earlier = records.remove(chosen).filter(|_| matches!(trial, Trial::Learning { .. }));
        let fresh = Record { game, measurements: Vec::new(), error: None, network: None };
        records.insert(*chosen, Record { error: None, ..earlier.unwrap_or(fresh) });
        let job = Job::Experiment(shared.settings.spec(engine), Box::new(trial));
        *running = Some((shared.outbox.start(job), *chosen));
    }
}

/// The network joins the engines, once, so that it can also play matches and later games.
fn play_against(name: String, network: String, rules: Rules, shared: &mut Shared) {
    let Shared { settings, engines, outbox, .. } = shared;
    let options = BTreeMap::from([(Learner::OPTION.to_owned(), network)]);
    let known = settings.engines.iter().find(|(_, entry)| entry.options == options);
    let entry = EngineEntry { name, options: options.clone(), ..settings.entry(EngineId::DEPUTY) };
    let engine = match known.map(|(&engine, _)| engine) {
        Some(engine) => engine,
        None => settings.add_engine(entry.clone()),
    };
    settings.engines.insert(engine, entry);
    engines.probe(engine, settings, outbox);
    // One that is running still has the network of its time.
    outbox.push(Effect::DismissEngines);
    let bot = Bot {
        engine,
        algorithm: Some(Learner::ALGORITHM.to_owned()),
        iterations: PLAYING_ITERATIONS,
        ..Bot::default()
    };
    let players = ByPlayer([Participant::Person, Participant::Engine(bot)]);
    let setup =
        GameSetup { rules, opening_rule: OpeningRule::None, players, ..GameSetup::default() };
    shared.proposed = Some(Replacement::Game(setup));
}
