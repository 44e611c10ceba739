//! The engines: what they offer, and the one search that runs at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use lianzhu_arena::analysis::AnalysisError;
use lianzhu_client::{Answer, Failure, FailureKind, Identity, Spec};
use lianzhu_protocol::{Go, Info, Key, Query};
use lianzhu_rules::{Action, Game, NodeId, Player, Turns, printable};

use super::effects::{Effect, Job, Outbox, Slot, Task, Ticket};
use super::settings::{EngineEntry, EngineId, Settings};

/// What an engine may take beyond its time before it counts as silent.
const GRACE: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub enum EngineEvent {
    Add(EngineEntry),
    Remove(EngineId),
    /// `None` goes back to the engine's default.
    SetOption(EngineId, String, Option<String>),
    /// Sets an option that is a button, on every running copy of the engine.
    Press(EngineId, String),
    UseForAnalysis(EngineId),
    /// Reads the handshakes that are not yet known.
    Survey,
    Restart,
    Identified(Ticket, Result<Identity, Failure>),
    /// The best lines so far.
    Thinking(Ticket, Vec<Info>),
    Answered(Ticket, Result<Box<Answer<Action>>, Failure>),
    Responded(Ticket, String),
    /// The engine does not know the opening rule, or the query.
    Declined(Ticket),
}

/// What a page wants searched. It goes on for as long as the page wants just the same.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Search {
    pub slot: Slot,
    pub engine: EngineId,
    pub go: Go,
    pub node: NodeId,
    pub turns: Turns,
    /// Asked in place of `go`.
    pub query: Option<Query>,
}

impl Search {
    pub fn analysing(game: Game, node: NodeId, engine: EngineId, go: Go) -> Search {
        let turns = Turns::new(game, Player::First);
        Search { slot: Slot::Analyst, engine, go, node, turns, query: None }
    }
}

/// News of a search, for the page that wanted it.
pub(super) struct Found {
    pub search: Search,
    pub lines: Vec<Info>,
    /// Set once it has ended: the action, which is legal, and its time. If that is a move, the
    /// first line starts with it.
    pub answer: Option<(Action, Duration)>,
    /// That to a query.
    pub response: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Handshake {
    Awaited(Ticket),
    Known(Identity),
    Failed(Failure),
}

#[derive(Default)]
pub struct Engines {
    pub handshakes: BTreeMap<EngineId, Handshake>,
    /// Nothing is asked of any engine until the user has dealt with this.
    pub trouble: Option<(EngineId, AnalysisError)>,
    /// Those that have declined to play this game's opening.
    pub declined: BTreeSet<EngineId>,
    running: Option<(Ticket, Search)>,
    /// While an engine may be pondering: the turns that were taken before its move.
    pondering: Option<usize>,
    game_number: u64,
}

impl Engines {
    pub fn identity(&self, engine: EngineId) -> Option<&Identity> {
        match self.handshakes.get(&engine) {
            Some(Handshake::Known(identity)) => Some(identity),
            _ => None,
        }
    }

    pub fn is_searching(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn name(&self, engine: EngineId, settings: &Settings) -> String {
        let entry = settings.entry(engine);
        let own_word = self.identity(engine).and_then(|identity| identity.name.as_deref());
        let file = entry.program.file_stem().unwrap_or_default().to_string_lossy();
        match (&*entry.name, own_word.unwrap_or(&file)) {
            ("", name) if is_lianzhu(name) => "Lianzhu".to_owned(),
            ("", name) | (name, _) => printable(name).into_owned(),
        }
    }

    pub(super) fn update(
        &mut self,
        event: EngineEvent,
        settings: &mut Settings,
        outbox: &mut Outbox,
    ) -> Option<Found> {
        match event {
            EngineEvent::Add(entry) => self.probe(settings.add_engine(entry), settings, outbox),
            EngineEvent::Remove(engine) => {
                settings.remove_engine(engine)?;
                self.handshakes.remove(&engine);
                self.trouble.take_if(|(troubled, _)| *troubled == engine);
                self.abandon_search(outbox);
                outbox.push(Effect::DismissEngines);
            }
            EngineEvent::SetOption(engine, name, value) => {
                settings.set_option(engine, name, value);
                self.abandon_search(outbox);
            }
            EngineEvent::Press(engine, name) => {
                self.abandon_search(outbox);
                outbox.push(Effect::Press(Box::new(settings.spec(engine)), name));
            }
            EngineEvent::UseForAnalysis(engine) => {
                self.trouble.take_if(|_| engine != settings.analyst);
                settings.analyst = engine;
            }
            EngineEvent::Survey => self.survey(settings, outbox),
            EngineEvent::Restart => {
                self.trouble = None;
                outbox.push(Effect::DismissEngines);
                self.survey(settings, outbox);
            }
            EngineEvent::Identified(ticket, result) => self.identified(ticket, result, settings),
            EngineEvent::Thinking(ticket, lines) => {
                let (_, search) = self.running.clone().filter(|(current, _)| *current == ticket)?;
                return Some(Found { search, lines, answer: None, response: None });
            }
            EngineEvent::Responded(ticket, response) => {
                let (_, search) = self.running.take_if(|(current, _)| *current == ticket)?;
                return Some(Found {
                    search,
                    lines: Vec::new(),
                    answer: None,
                    response: Some(response),
                });
            }
            EngineEvent::Declined(ticket) => {
                let (_, search) = self.running.take_if(|(current, _)| *current == ticket)?;
                self.declined.insert(search.engine);
                if search.engine == EngineId::DEPUTY {
                    let kind = FailureKind::UnsupportedGame(search.turns.game().rules());
                    let failure = Failure { kind, last_lines: Vec::new() };
                    self.trouble = Some((search.engine, AnalysisError::Engine(failure)));
                }
            }
            EngineEvent::Answered(ticket, result) => {
                let (_, search) = self.running.take_if(|(current, _)| *current == ticket)?;
                let engine = search.engine;
                match checked(search, result) {
                    Ok(found) => return Some(found),
                    Err(fault) => self.trouble = Some((engine, fault)),
                }
            }
        }
        None
    }

    /// Makes this the search that runs.
    pub(super) fn run(&mut self, wanted: Option<Search>, settings: &Settings, outbox: &mut Outbox) {
        let wanted = wanted.filter(|_| self.trouble.is_none());
        if wanted.as_ref() == self.running.as_ref().map(|(_, search)| search) {
            return;
        }
        self.abandon_search(outbox);
        let Some(search) = wanted else { return };
        let Search { slot, engine, go, turns, query, .. } = search.clone();
        let can_ponder = self.identity(engine).is_some_and(|it| it.option("Ponder").is_some());
        let is_wanted = settings.game.ponder && settings.game.people() == 1;
        let ponders = can_ponder && is_wanted && matches!(slot, Slot::Player(_));
        let mut engine = Spec { name: Some(self.name(engine, settings)), ..settings.spec(engine) };
        if ponders {
            engine.options.push(("Ponder".to_owned(), "true".to_owned()));
            self.pondering = Some(turns.history().len());
        }
        let timed = go.movetime.map(|ms| Duration::from_millis(ms) + GRACE);
        let patience = timed.or((!go.has_limit()).then_some(GRACE));
        let (ticket, game_number) = (outbox.ticket(), self.game_number);
        let task = Task { ticket, slot, engine, game_number, turns, go, query, ponders, patience };
        outbox.push(Effect::Think(Box::new(task)));
        self.running = Some((ticket, search));
    }

    /// Ends any pondering, unless a game is on the page that has been taken back no further than
    /// the engine's move. This must come before [`Engines::run`].
    pub(super) fn limit_pondering(&mut self, turns_taken: Option<usize>, outbox: &mut Outbox) {
        if self.pondering.take_if(|before| turns_taken < Some(*before)).is_some() {
            self.running = None;
            outbox.push(Effect::StopThinking);
        }
    }

    /// Reads an engine's handshake. Its options are left out: a bad one must not hide the form.
    pub(super) fn probe(&mut self, engine: EngineId, settings: &Settings, outbox: &mut Outbox) {
        let job = Job::Probe(Spec { options: Vec::new(), ..settings.spec(engine) });
        self.handshakes.insert(engine, Handshake::Awaited(outbox.start(job)));
    }

    pub(super) fn survey(&mut self, settings: &Settings, outbox: &mut Outbox) {
        for engine in settings.engine_ids() {
            if matches!(self.handshakes.get(&engine), None | Some(Handshake::Failed(_))) {
                self.probe(engine, settings, outbox);
            }
        }
    }

    /// Ends the search, and tells each engine of a new game before its next one.
    pub(super) fn new_game(&mut self, outbox: &mut Outbox) {
        self.abandon_search(outbox);
        self.limit_pondering(None, outbox);
        self.game_number += 1;
        self.declined.clear();
        self.trouble = None;
    }

    fn abandon_search(&mut self, outbox: &mut Outbox) {
        if self.running.take().is_some() {
            outbox.push(Effect::StopThinking);
        }
    }

    fn identified(&mut self, ticket: Ticket, said: Result<Identity, Failure>, settings: &Settings) {
        let mut handshakes = self.handshakes.iter_mut();
        let awaited = handshakes.find(|(_, known)| **known == Handshake::Awaited(ticket));
        let Some((&engine, known)) = awaited else { return };
        *known = said.clone().map_or_else(Handshake::Failed, Handshake::Known);
        // A player learns that the opponent is missing before making a move, not after.
        let plays = settings.game.bots().any(|bot| bot.engine == engine);
        if let (Err(failure), true) = (said, plays && !self.is_searching()) {
            self.trouble.get_or_insert((engine, AnalysisError::Engine(failure)));
        }
    }
}

pub fn is_lianzhu(name: &str) -> bool {
    name.to_lowercase().starts_with("lianzhu")
}

/// The values that an engine offers for a key, but for its default, which stands for one of them.
pub fn alternatives(identity: &Identity, key: Key) -> Vec<String> {
    let default = identity.option(key.name()).map(|option| option.default_value());
    let offered = identity.choices(key.name()).iter();
    offered.filter(|&name| Some(name) != default.as_ref()).cloned().collect()
}

fn checked(
    search: Search,
    result: Result<Box<Answer<Action>>, Failure>,
) -> Result<Found, AnalysisError> {
    let Answer { best, mut lines, elapsed, .. } = *result.map_err(AnalysisError::Engine)?;
    search.turns.check(best).map_err(AnalysisError::Illegal)?;
    if let Action::Play(next) = best
        && lines.first().is_none_or(|line| line.pv.first() != Some(&next))
    {
        lines.insert(0, Info { pv: vec![next], ..Info::default() });
    }
    Ok(Found { search, lines, answer: Some((best, elapsed)), response: None })
}
