//! The engines: which there are, what they offer, and the one search that runs at a time.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use lianzhu_arena::analysis::{AnalysisError, explain};
use lianzhu_client::{Answer, Failure, Identity, Protocol, Spec};
use lianzhu_protocol::{Go, Info, Key};
use lianzhu_rules::{Game, NodeId};

use super::analysis::Stage;
use super::{Bot, Effect, EngineEntry, EngineId, Job, Model, Note, Page, Ticket};
use crate::i18n::tr;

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
    Answered(Ticket, Result<Box<Answer>, Failure>),
}

/// Each slot has a process of its own, so that two players never share a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Player(usize),
    Analyst,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub ticket: Ticket,
    pub slot: Slot,
    pub engine: Spec,
    /// Changes with each new game.
    pub sitting: u64,
    pub game: Game,
    pub go: Go,
    /// When to call the engine silent; `None` if a clock or a count will end its search.
    pub patience: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Move(usize),
    Hint,
    Study(Stage),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Question {
    pub purpose: Purpose,
    pub node: NodeId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Handshake {
    Awaited(Ticket),
    Known(Identity),
    Failed(Failure),
}

pub struct Engines {
    own: EngineEntry,
    pub handshakes: BTreeMap<EngineId, Handshake>,
    /// Nothing is asked of any engine until the user has dealt with this.
    pub trouble: Option<(EngineId, AnalysisError)>,
    running: Option<(Ticket, Question, EngineId)>,
    sitting: u64,
}

impl Engines {
    pub(super) fn new(own: EngineEntry) -> Engines {
        Engines { own, handshakes: BTreeMap::new(), trouble: None, running: None, sitting: 0 }
    }

    pub fn identity(&self, engine: EngineId) -> Option<&Identity> {
        match self.handshakes.get(&engine) {
            Some(Handshake::Known(identity)) => Some(identity),
            _ => None,
        }
    }

    pub fn is_searching(&self) -> bool {
        self.running.is_some()
    }
}

/// Piskvork's rule, which authors of Gomocup engines follow: their names start with `pbrain-`.
pub fn likely_protocol(program: &Path) -> Protocol {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if name.starts_with("pbrain-") { Protocol::Gomocup } else { Protocol::Uci }
}

impl Bot {
    pub(super) fn go(&self) -> Go {
        let limit = |value: u32| (value > 0).then_some(value);
        Go {
            algo: self.algorithm.clone(),
            eval: self.algorithm.as_ref().and(self.evaluator.clone()),
            level: limit(self.level).filter(|_| self.algorithm.is_none()),
            movetime: limit(self.move_time_ms).map(u64::from),
            depth: limit(self.depth),
            iters: limit(self.iterations).map(u64::from),
            nodes: limit(self.nodes).map(u64::from),
            ..Go::default()
        }
    }
}

impl Model {
    /// An engine that has been removed falls back on our own.
    pub fn entry(&self, engine: EngineId) -> EngineEntry {
        self.settings.engines.get(&engine).cloned().unwrap_or_else(|| EngineEntry {
            options: self.settings.own_options.clone(),
            ..self.engines.own.clone()
        })
    }

    pub fn engine_ids(&self) -> impl Iterator<Item = EngineId> {
        let added = self.settings.engines.keys().copied().filter(|&id| id != EngineId::OWN);
        std::iter::once(EngineId::OWN).chain(added)
    }

    pub fn engine_name(&self, engine: EngineId) -> String {
        let entry = self.entry(engine);
        let own_word = self.engines.identity(engine).and_then(|identity| identity.name.as_deref());
        let file = entry.program.file_stem().unwrap_or_default().to_string_lossy();
        match (&*entry.name, own_word.unwrap_or(&file)) {
            ("", name) if name.to_lowercase().starts_with("lianzhu") => "Lianzhu".to_owned(),
            ("", name) | (name, _) => name.to_owned(),
        }
    }

    /// The engine's name with its level or algorithm, if it has those.
    pub fn bot_name(&self, bot: &Bot) -> String {
        let name = self.engine_name(bot.engine);
        let takes = |key| match self.engines.identity(bot.engine) {
            Some(identity) => identity.takes(key),
            None => bot.engine == EngineId::OWN,
        };
        match &bot.algorithm {
            Some(algorithm) if takes(Key::Algo) => format!("{name} · {algorithm}"),
            None if takes(Key::Level) => tr!("bot-level", engine = name, level = bot.level),
            _ => name,
        }
    }

    pub(super) fn spec(&self, engine: EngineId) -> Spec {
        let entry = self.entry(engine);
        Spec {
            cmd: Some(entry.program.to_string_lossy().into_owned()),
            args: entry.arguments,
            proto: entry.protocol,
            options: entry.options.into_iter().collect(),
            ..Spec::default()
        }
    }

    pub(super) fn on_engine(&mut self, event: EngineEvent) {
        match event {
            EngineEvent::Add(entry) => {
                let last = self.engine_ids().last().unwrap_or_default();
                let engine = EngineId(last.0.saturating_add(1));
                self.settings.engines.insert(engine, entry);
                self.probe(engine);
            }
            EngineEvent::Remove(engine) => self.remove_engine(engine),
            EngineEvent::SetOption(engine, name, value) => {
                let added = self.settings.engines.get_mut(&engine).map(|entry| &mut entry.options);
                let options = added.unwrap_or(&mut self.settings.own_options);
                match value {
                    Some(value) => options.insert(name, value),
                    None => options.remove(&name),
                };
            }
            EngineEvent::Press(engine, name) => {
                self.abandon_search();
                self.effects.push(Effect::Press(Box::new(self.spec(engine)), name));
            }
            EngineEvent::UseForAnalysis(engine) if engine != self.settings.analyst => {
                self.settings.analyst = engine;
                self.abandon_search();
                self.analysis.forget();
                self.engines.trouble = None;
            }
            EngineEvent::UseForAnalysis(_) => {}
            EngineEvent::Survey => self.survey(),
            EngineEvent::Restart => {
                self.engines.trouble = None;
                self.effects.push(Effect::DismissEngines);
                self.survey();
            }
            EngineEvent::Identified(ticket, result) => self.identified(ticket, result),
            EngineEvent::Thinking(ticket, lines) => {
                if let Some((current, question, _)) = self.engines.running
                    && current == ticket
                    && matches!(question.purpose, Purpose::Study(_))
                {
                    self.learn(question.node, lines, None);
                }
            }
            EngineEvent::Answered(ticket, result) => {
                let running = self.engines.running.take_if(|(current, ..)| *current == ticket);
                if let Some((_, question, engine)) = running {
                    let answer = result.map_err(AnalysisError::Engine);
                    let fault = answer.and_then(|answer| self.answered(question, *answer)).err();
                    self.engines.trouble = fault.map(|fault| (engine, fault));
                }
            }
        }
    }

    /// Reads an engine's handshake. Its options are left out: a bad one must not hide the form.
    pub(super) fn probe(&mut self, engine: EngineId) {
        let ticket = self.start_job(Job::Probe(Spec { options: Vec::new(), ..self.spec(engine) }));
        self.engines.handshakes.insert(engine, Handshake::Awaited(ticket));
    }

    /// Ends the search, and tells each engine of a new game before its next one.
    pub(super) fn new_sitting(&mut self) {
        self.abandon_search();
        self.engines.sitting += 1;
        self.engines.trouble = None;
    }

    pub(super) fn abandon_search(&mut self) {
        if self.engines.running.take().is_some() {
            self.effects.push(Effect::StopThinking);
        }
    }

    pub(super) fn settle_search(&mut self) {
        let wanted = match self.page {
            _ if self.engines.trouble.is_some() => None,
            Page::Play => self.play_question(),
            Page::Analyse => self.study_question(),
            Page::Lab | Page::Match => None,
        };
        if wanted == self.engines.running.map(|(_, question, _)| question) {
            return;
        }
        self.abandon_search();
        let Some(question) = wanted else { return };
        let (slot, engine, go) = match question.purpose {
            Purpose::Move(player) => {
                let Some(bot) = &self.settings.game.players[player] else { return };
                (Slot::Player(player), bot.engine, self.timed(bot.go()))
            }
            Purpose::Hint => (Slot::Analyst, self.settings.analyst, Stage::Glance.go()),
            Purpose::Study(stage) => (Slot::Analyst, self.settings.analyst, stage.go()),
        };
        let ticket = self.ticket();
        self.engines.running = Some((ticket, question, engine));
        self.effects.push(Effect::Think(Box::new(Task {
            ticket,
            slot,
            engine: Spec { name: Some(self.engine_name(engine)), ..self.spec(engine) },
            sitting: self.engines.sitting,
            game: self.document.tree().game_at(question.node),
            patience: (go.movetime.map(|ms| Duration::from_millis(ms) + GRACE))
                .or((!go.has_limit()).then_some(GRACE)),
            go,
        })));
    }

    fn answered(&mut self, question: Question, answer: Answer) -> Result<(), AnalysisError> {
        let game = self.document.tree().game_at(question.node);
        game.check(answer.best)?;
        let mut lines = answer.lines;
        if lines.first().is_none_or(|line| line.pv.first() != Some(&answer.best)) {
            lines.insert(0, Info { pv: vec![answer.best], ..Info::default() });
        }
        match question.purpose {
            Purpose::Move(_) => self.hold_reply(answer.best, answer.elapsed),
            Purpose::Hint => {
                let reason = explain(&game, answer.best, lines.first());
                self.play.note = Some(Note::Hint(answer.best, reason));
            }
            Purpose::Study(stage) => self.learn(question.node, lines, Some(stage)),
        }
        Ok(())
    }

    fn survey(&mut self) {
        for engine in self.engine_ids().collect::<Vec<_>>() {
            if matches!(self.engines.handshakes.get(&engine), None | Some(Handshake::Failed(_))) {
                self.probe(engine);
            }
        }
    }

    fn identified(&mut self, ticket: Ticket, result: Result<Identity, Failure>) {
        let mut handshakes = self.engines.handshakes.iter_mut();
        let awaited = handshakes.find(|(_, known)| **known == Handshake::Awaited(ticket));
        let Some((&engine, known)) = awaited else { return };
        *known = result.clone().map_or_else(Handshake::Failed, Handshake::Known);
        // A player learns that the opponent is missing before making a move, not after.
        let plays = self.settings.game.players.iter().flatten().any(|bot| bot.engine == engine);
        if let (Err(failure), true) = (result, plays && !self.engines.is_searching()) {
            self.engines.trouble.get_or_insert((engine, AnalysisError::Engine(failure)));
        }
    }

    fn remove_engine(&mut self, engine: EngineId) {
        if self.settings.engines.remove(&engine).is_none() {
            return;
        }
        self.engines.handshakes.remove(&engine);
        self.engines.trouble.take_if(|(troubled, _)| *troubled == engine);
        self.abandon_search();
        self.effects.push(Effect::DismissEngines);
        if self.settings.contest.bots.iter().any(|bot| bot.engine == engine) {
            self.forget_contest();
        }
        let settings = &mut self.settings;
        let bots = settings.game.players.iter_mut().flatten().chain(&mut settings.contest.bots);
        let uses = bots.map(|bot| &mut bot.engine).chain([&mut settings.analyst]);
        uses.filter(|used| **used == engine).for_each(|used| *used = EngineId::OWN);
    }
}
