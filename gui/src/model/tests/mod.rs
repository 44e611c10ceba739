//! The model, driven by events alone: no display, no engine and no clock but the test's own.

mod files;
mod playing;
mod studying;

use std::time::{Duration, Instant};

use lianzhu_protocol::{Answer, Info, Score};
use lianzhu_rules::Move;

use super::*;
use crate::view;

struct Rig {
    model: Model,
    /// All since the start, or since the test last cleared them.
    effects: Vec<Effect>,
}

fn line(score: Score, moves: &str) -> Info {
    let pv = moves.split_whitespace().map(|word| word.parse().unwrap()).collect();
    Info { depth: Some(5), score: Some(score), pv, ..Info::default() }
}

impl Rig {
    fn restored(restored: Restored) -> Rig {
        let engine = EngineEntry { program: "lianzhu".into(), ..EngineEntry::default() };
        let (model, effects) =
            Model::start(restored, Startup { engine, ..Startup::default() }, Instant::now());
        Rig { model, effects }
    }

    /// A person against an engine, unless `change` says otherwise.
    fn playing(rules: &str, change: impl FnOnce(&mut GameSetup)) -> Rig {
        let mut settings = Settings::default();
        settings.game.rules = rules.parse().unwrap();
        change(&mut settings.game);
        Rig::restored(Restored { settings, keeps_game: true, ..Restored::default() })
    }

    /// Two people, after these moves.
    fn after(rules: &str, moves: &str) -> Rig {
        let mut rig = Rig::playing(rules, |setup| setup.players = [None, None]);
        moves.split_whitespace().for_each(|point| rig.click(point));
        rig
    }

    fn send(&mut self, event: impl Into<Event>) {
        let effects = self.model.update(event.into(), self.model.now);
        self.effects.extend(effects);
    }

    fn click(&mut self, point: &str) {
        let next: Move = point.parse().unwrap();
        match self.model.page {
            Page::Play => self.send(PlayEvent::Move(next)),
            _ => self.send(AnalysisEvent::Move(next)),
        }
    }

    /// Lets time pass, with a tick at each alarm on the way.
    fn wait(&mut self, seconds: f64) {
        let end = self.model.now + Duration::from_secs_f64(seconds);
        while let Some(due) = self.model.alarm().filter(|&due| due <= end) {
            self.model.now = due;
            self.send(Event::Tick);
        }
        self.model.now = end;
    }

    /// The last search asked for.
    fn task(&self) -> Task {
        let asked = self.effects.iter().rev().find_map(|effect| match effect {
            Effect::Think(task) => Some(task),
            _ => None,
        });
        *asked.expect("a search was asked for").clone()
    }

    /// The last job started.
    fn job(&self) -> (Ticket, &Job) {
        let started = self.effects.iter().rev().find_map(|effect| match effect {
            Effect::Start(ticket, job) => Some((*ticket, &**job)),
            _ => None,
        });
        started.expect("a job was started")
    }

    fn answer(&mut self, ticket: Ticket, lines: Vec<Info>) {
        let answer =
            Answer { best: lines[0].pv[0], lines, tree: None, elapsed: Duration::from_millis(250) };
        self.send(EngineEvent::Answered(ticket, Ok(Box::new(answer))));
    }

    /// Answers the last search, and lets the pause go by.
    fn reply(&mut self, point: &str) {
        self.answer(self.task().ticket, vec![line(Score::Cp(0), point)]);
        self.wait(0.5);
    }

    fn requested(&self, request: &Request) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Window(made) if made == request))
    }

    fn moves(&self) -> String {
        self.model.document.address(self.model.play.head)
    }

    fn status(&self) -> String {
        view::play(&self.model).status
    }
}
