//! The model, driven by events alone: no display, no engine and no clock but the test's own.

mod editing;
mod engine;
mod files;
mod graph;
mod inquiries;
mod lab;
mod lessons;
mod markup;
mod openings;
mod playing;
mod progress;
mod puzzles;
mod storing;
mod studying;

use std::time::{Duration, Instant};

use lianzhu_client::Answer;
use lianzhu_protocol::Info;
use lianzhu_records::{Encoding, ReadOptions, read_bytes};
use lianzhu_rules::{Action, ByPlayer, Game, Move, Score, Transform, Variant};

use super::*;
use crate::view;

struct Rig {
    model: Model,
    /// All since the start, or since the test last cleared them.
    effects: Vec<Effect>,
    has_slow_disk: bool,
}

fn line(score: Score, moves: &str) -> Info {
    let pv = moves.split_whitespace().map(|word| word.parse().unwrap()).collect();
    Info { depth: Some(5), score: Some(score), pv, ..Info::default() }
}

fn by_way_of_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn two_people() -> ByPlayer<Participant> {
    ByPlayer([Participant::Person, Participant::Person])
}

impl Rig {
    fn restored(restored: Restored) -> Rig {
        let engine = EngineEntry { program: "lianzhu".into(), ..EngineEntry::default() };
        let (startup, now) = (Startup { engine, ..Startup::default() }, Instant::now());
        let mut model = Model::start(restored, startup, view::WORDS, now);
        Rig { effects: model.update(Event::Tick, now), model, has_slow_disk: false }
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
        let mut rig = Rig::playing(rules, |setup| setup.players = two_people());
        moves.split_whitespace().for_each(|point| rig.click(point));
        rig
    }

    /// The Analyse page, after these moves.
    fn analysing(rules: &str, moves: &str) -> Rig {
        let mut rig = Rig::after(rules, moves);
        rig.send(Event::Show(Page::Analyse));
        rig
    }

    /// What a screen reader says of a point of the Analyse page.
    fn point(&self, name: &str) -> String {
        view::analysis(&self.model).scene.describe(name.parse().unwrap())
    }

    /// Two people who were playing by these rules have opened a.sgf, which holds this.
    fn opened(rules: &str, content: &(impl AsRef<[u8]> + ?Sized)) -> Rig {
        let mut rig = Rig::after(rules, "");
        rig.open(content.as_ref(), None);
        rig
    }

    fn open(&mut self, bytes: &[u8], encoding: Option<Encoding>) {
        self.send(FileEvent::Open("a.sgf".into(), encoding));
        let asked = self.effects.pop().expect("something was asked for");
        self.finish_reading(asked, bytes);
    }

    fn finish_reading(&mut self, asked: Effect, bytes: &[u8]) {
        let Effect::Read(reading) = asked else { panic!("nothing is read") };
        let encoding = reading.encoding;
        let read = reading.rule.apply(|rules| read_bytes(bytes, ReadOptions { rules, encoding }));
        self.send(FileEvent::Read(reading, Ok((read.unwrap(), Fingerprint::of(bytes)))));
    }

    fn document(&self) -> &Document {
        &self.model.shared.document
    }

    /// The last write asked for.
    fn saving(&self) -> Option<&Saving> {
        self.effects.iter().rev().find_map(|effect| match effect {
            Effect::File(FileOperation::Write(saving)) => Some(saving),
            _ => None,
        })
    }

    /// Reports the last write as done, whole or in part, or as not done.
    fn finish_writing(&mut self, result: Result<bool, NotWritten>) {
        let Saving { path, revision, .. } = self.saving().expect("a write was asked for");
        let written = result.map(|whole| Written { whole, fingerprint: Fingerprint::of(b"new") });
        self.send(FileEvent::Written(path.clone(), *revision, written));
    }

    /// All that the user has been told.
    fn told(&self) -> String {
        let notices = self.effects.iter().filter_map(|effect| match effect {
            Effect::Window(Request::Notify(notice)) => Some(view::record::notice(notice)),
            _ => None,
        });
        format!("{:?}", notices.collect::<Vec<_>>())
    }

    fn send(&mut self, event: impl Into<Event>) {
        let effects = self.model.update(event.into(), self.model.shared.now);
        self.effects.extend(effects);
        if self.model.autosave.is_writing && !self.has_slow_disk {
            self.send(FileEvent::SessionStored);
        }
    }

    fn click(&mut self, point: &str) {
        let next: Move = point.parse().unwrap();
        match self.model.shared.page {
            Page::Play => self.send(PlayEvent::Move(next)),
            Page::Learn => self.send(LearnEvent::Click(next.point().unwrap())),
            _ => self.send(next.point().map_or(AnalysisEvent::Move(next), AnalysisEvent::Click)),
        }
    }

    /// Lets time pass, with a tick at each alarm on the way.
    fn wait(&mut self, seconds: f64) {
        let end = self.model.shared.now + Duration::from_secs_f64(seconds);
        while let Some(due) = self.model.alarm().filter(|&due| due <= end) {
            self.model.shared.now = due;
            self.send(Event::Tick);
        }
        self.model.shared.now = end;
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
        let answer = Answer {
            best: lines[0].pv[0].into(),
            lines,
            tree: None,
            elapsed: Duration::from_millis(250),
        };
        self.send(EngineEvent::Answered(ticket, Ok(Box::new(answer))));
    }

    /// Answers the last search, and lets the pause go by.
    fn reply(&mut self, point: &str) {
        self.answer(self.task().ticket, vec![line(Score::Estimate(0), point)]);
        self.wait(0.5);
    }

    fn requested(&self, request: &Request) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Window(made) if made == request))
    }

    fn moves(&self) -> String {
        self.model.shared.document.address(self.model.shared.document.head)
    }

    fn game(&self) -> Game {
        self.model.play.referee(&self.model.shared).game().clone()
    }

    fn score(&self) -> [u32; 3] {
        self.model.play.score.into()
    }

    /// What has been stored, oldest first.
    fn stored(&self) -> impl Iterator<Item = &Stored> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::File(FileOperation::Store(stored)) => Some(&**stored),
            _ => None,
        })
    }

    /// Quits, and starts again from what was stored.
    fn restarted(&mut self) -> Rig {
        self.effects.extend(self.model.close());
        let mut session: Option<Session> = None;
        let mut logbook = Logbook::default();
        for stored in self.stored() {
            match (stored, &mut session) {
                (Stored::Session(whole), _) => session = Some(by_way_of_json(whole)),
                (Stored::Bookmark(later), Some(it)) => it.bookmark = by_way_of_json(later),
                (Stored::Progress(later), _) => logbook = by_way_of_json(later),
                _ => {}
            }
        }
        let settings = self.model.shared.settings.clone();
        Rig::restored(Restored {
            settings,
            session,
            logbook,
            keeps_game: true,
            ..Restored::default()
        })
    }

    fn status(&self) -> String {
        view::play(&self.model).status
    }
}

#[test]
fn no_order_of_events_breaks_the_model_or_its_views() {
    use rand::RngExt;
    let mut random: rand::rngs::Xoshiro256PlusPlus = rand::SeedableRng::seed_from_u64(1);
    let mut rig = Rig::playing("renju:5x5", |setup| setup.starter = Starter::Second);
    for _ in 0..8000 {
        let point = format!("{}{}", random.random_range('a'..='f'), random.random_range(1..=5));
        let steps = [Step::Start, Step::Back, Step::Forward, Step::End, Step::NextVariation];
        let choices = [Choice::Cancel, Choice::Discard, Choice::DiscardDraft];
        match random.random_range(0..42) {
            0 => rig.send(Event::Show(Page::ALL[random.random_range(0..4)])),
            1 => rig.send(Event::Show(Page::Play)),
            2 => rig.send(AnalysisEvent::Go(steps[random.random_range(0..5)])),
            3 => rig.send(FileEvent::Decide(choices[random.random_range(0..3)].clone())),
            4 => rig.send(PlayEvent::Undo),
            5 => rig.send(PlayEvent::Redo),
            6 => rig.send(PlayEvent::Resign),
            7 => rig.send(PlayEvent::Hint),
            8 => rig.send(PlayEvent::From(rig.model.shared.document.cursor)),
            9 => rig.send(PlayEvent::Choose(
                ["tictactoe", "renju:5x5"][random.random_range(0..2)].parse().unwrap(),
                OpeningRule::ALL[random.random_range(0..6)],
            )),
            10 => rig.send(AnalysisEvent::Delete),
            11 => rig.send(SetupEvent::Begin),
            12 => rig.send(SetupEvent::Finish),
            13 => rig.send(ReviewEvent::Start),
            14 => rig.send(EngineEvent::Restart),
            24 | 25 => rig.send(RecordEvent::Undo),
            26 => rig.send(RecordEvent::Redo),
            27 => rig.send(RecordEvent::ChangeRule(Variant::ALL[random.random_range(0..3)])),
            28 => rig.send(RecordEvent::Select(random.random_range(0..2))),
            29 => rig.send(AnalysisEvent::Promote),
            30 | 31 => {
                let decisions = [Action::Keep, Action::Swap, Action::More];
                rig.send(PlayEvent::Decide(decisions[random.random_range(0..3)]));
            }
            32 => {
                let asks = [Ask::Without, Ask::Among, Ask::Threat, Ask::Defences, Ask::Balance(2)];
                rig.send(AnalysisEvent::Ask(asks[random.random_range(0..5)]));
            }
            33 => {
                let shift = Transform::Shift { right: 1, up: 0 };
                let transforms = [Transform::RotateRight, shift, shift.inverse()];
                rig.send(RecordEvent::Transform(transforms[random.random_range(0..3)]));
            }
            34 => rig.send(AnalysisEvent::AddLine(0)),
            35 => rig.send(AnalysisEvent::Show([Tab::Moves, Tab::Tree][random.random_range(0..2)])),
            15..19 => rig.reply(&point),
            _ => rig.click(&point),
        }
        let model = &rig.model;
        let nodes: Vec<_> = model.shared.document.tree().nodes().collect();
        assert!(
            nodes.contains(&model.shared.document.head)
                && nodes.contains(&model.shared.document.cursor)
        );
        assert_eq!(view::play(model).scene.board.rules(), model.shared.settings.game.rules);
        assert_eq!(
            view::analysis(model).graph.points.len(),
            model.shared.document.line(model.shared.document.cursor).len()
        );
    }
}
