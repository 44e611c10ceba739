//! The Learn page: lessons, puzzles, and the progress that is made in them and in games.

mod drill;
mod examining;
mod lesson;
mod logbook;
mod rated;
mod rating;
mod sets;
mod slips;
mod solving;
mod syllabus;
mod training;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use lianzhu_arena::puzzles::Imported;
use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_rules::{ByPlayer, GameTree, NodeId, OpeningRule, Point, Rules, Side};

pub use self::drill::{Drill, Fault};
pub use self::examining::Examination;
use self::examining::Examining;
pub use self::lesson::{Exercise, OpenLesson};
pub use self::logbook::{GameResult, Logbook, RatedGame, Time, is_full_game};
#[cfg(test)]
pub use self::logbook::{Try, append};
pub(super) use self::rated::adapt;
#[cfg(test)]
pub use self::rating::level_rating;
pub use self::rating::{HIGHEST_LEVEL, Rating};
use self::sets::PuzzleSet;
pub use self::sets::ReadSet;
pub use self::slips::Slip;
pub use self::solving::Solving;
pub use self::syllabus::{Aim, Consequence, FIGURES, LESSONS, Text};
use self::training::Training;
pub use self::training::{Collection, Posed, Selection};
use super::document::Document;
use super::effects::{Effect, Notice, Stored, Ticket};
use super::engines::{Found, Search};
use super::play::Play;
use super::reading::{Reading, RuleHint};
use super::settings::{Bot, GameSetup, Participant, Starter};
use super::shared::{Page, Replacement, Shared};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Section {
    #[default]
    Lessons,
    Puzzles,
    Progress,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LearnEvent {
    Show(Section),
    /// Opens the lesson at this place in the course.
    Begin(usize),
    /// Back to the list of lessons.
    Leave,
    Click(Point),
    Take(Side),
    Hint,
    Retry,
    Next,
    Previous,
    Collection(Collection),
    Theme(Option<Theme>),
    /// Turns to the shipped puzzles of a theme.
    Practise(Theme),
    /// Opens the puzzle, as far as it was played, on the Analyse page.
    Analyse,
    OpenSet(PathBuf),
    /// Poses the open games as puzzles; or, if there is only one, the position on the board.
    SolveOpenGames,
    /// Starts a game against a level, or against the adaptive opponent.
    Challenge(Option<u32>),
    Coach(bool),
}

#[derive(Debug)]
pub enum LearnNews {
    /// A file's name, and its puzzles.
    Set(String, Result<ReadSet, String>),
    /// A game's digest, the puzzles in which the user went wrong, and their plainer mistakes.
    Examined(String, Vec<Puzzle>, BTreeSet<Slip>),
    ExaminationEnded(Ticket, Result<(), String>),
}

#[derive(Debug, Default)]
pub struct Learn {
    pub section: Section,
    pub logbook: Logbook,
    pub lesson: Option<OpenLesson>,
    pub training: Training,
    pub examining: Examining,
}

impl Learn {
    pub(super) fn new(logbook: Logbook) -> Learn {
        Learn { logbook, ..Learn::default() }
    }

    pub(super) fn update(&mut self, event: LearnEvent, shared: &mut Shared) {
        let selection = shared.settings.puzzles;
        match event {
            LearnEvent::Show(section) => self.section = section,
            LearnEvent::Begin(number) => {
                self.section = Section::Lessons;
                self.lesson = OpenLesson::at(number, 0, shared.now);
            }
            LearnEvent::Leave => self.lesson = None,
            LearnEvent::Next => self.turn(1, shared.now),
            LearnEvent::Previous => self.turn(-1, shared.now),
            LearnEvent::Collection(it) => self.select(selection.with_collection(it), shared),
            LearnEvent::Theme(theme) => self.select(selection.with_theme(theme), shared),
            LearnEvent::Practise(theme) => self.select(selection.practising(theme), shared),
            LearnEvent::Analyse => {
                if let Some(solving) = self.solving() {
                    let tree = GameTree::from_game(&solving.game());
                    shared.propose(Document { cursor: NodeId::ROOT, ..Document::of(tree) });
                }
            }
            LearnEvent::OpenSet(path) => {
                let rule = RuleHint::for_file(&path, shared.document.rules());
                shared.outbox.push(Effect::ReadPuzzles(Reading::new(path, rule)));
            }
            LearnEvent::SolveOpenGames => self.solve_open_games(shared),
            LearnEvent::Challenge(level) => challenge(level, shared),
            LearnEvent::Coach(is_on) => shared.settings.coach = is_on,
            answer => self.answer(answer, shared.now),
        }
    }

    pub(super) fn hear(&mut self, news: LearnNews, shared: &mut Shared) {
        match news {
            LearnNews::Set(name, Ok(ReadSet { puzzles, warnings })) => {
                if !warnings.is_empty() && !puzzles.is_empty() {
                    shared.outbox.notify(Notice::PartlyRead(warnings));
                }
                self.open_set(name, puzzles, None, shared);
            }
            LearnNews::Set(_, Err(cause)) => shared.outbox.notify(Notice::CannotOpen(cause)),
            LearnNews::Examined(digest, puzzles, slips) => {
                if !slips.is_empty() {
                    self.logbook.slips.insert(digest.clone(), slips);
                }
                self.logbook.examined.insert(digest, shared.time);
                self.logbook.missed.extend(puzzles.into_iter().map(|it| (it.id(), it)));
                self.store(shared);
            }
            LearnNews::ExaminationEnded(ticket, result) => {
                if self.examining.job.take_if(|job| *job == ticket).is_some() {
                    self.examining.failure = result.err();
                }
            }
        }
    }

    pub(super) fn settle(&mut self, library_revision: u64, play: &mut Play, shared: &mut Shared) {
        let is_shown = shared.page == Page::Learn;
        if is_shown && self.section == Section::Puzzles {
            self.training.pose(&self.logbook, shared);
        }
        if let Some(solving) = self.solving_mut() {
            solving.settle(shared.now);
        }
        let mut is_changed = rated::record(&mut self.logbook, play, shared);
        is_changed |= self.training.record(&mut self.logbook, shared);
        if let Some(finished) = self.lesson.as_ref().filter(|open| open.is_finished())
            && !self.logbook.lessons.contains_key(finished.lesson().name)
        {
            self.logbook.lessons.insert(finished.lesson().name.to_owned(), shared.time);
            is_changed = true;
        }
        if is_changed {
            self.store(shared);
        }
        let examines = is_shown && self.section != Section::Lessons;
        self.examining.settle(examines, library_revision, &self.logbook, play, shared);
    }

    pub(super) fn alarm(&self) -> Option<Instant> {
        self.solving()?.alarm()
    }

    pub(super) fn search(&self) -> Option<Search> {
        self.solving()?.search()
    }

    pub(super) fn learn(&mut self, found: Found) {
        if let Some(solving) = self.solving_mut() {
            solving.learn(found);
        }
    }

    fn solving(&self) -> Option<&Solving> {
        match (self.section, self.lesson.as_ref().map(|open| &open.exercise)) {
            (Section::Lessons, Some(Exercise::Solving(solving))) => Some(solving),
            (Section::Puzzles, _) => self.training.posed.as_ref().map(|posed| &posed.solving),
            _ => None,
        }
    }

    fn solving_mut(&mut self) -> Option<&mut Solving> {
        match (self.section, self.lesson.as_mut().map(|open| &mut open.exercise)) {
            (Section::Lessons, Some(Exercise::Solving(solving))) => Some(solving),
            (Section::Puzzles, _) => self.training.posed.as_mut().map(|posed| &mut posed.solving),
            _ => None,
        }
    }

    fn answer(&mut self, event: LearnEvent, now: Instant) {
        if let Some(solving) = self.solving_mut() {
            match event {
                LearnEvent::Click(point) => solving.play(point, now),
                LearnEvent::Hint => solving.take_hint(),
                LearnEvent::Retry => solving.retry(),
                _ => {}
            }
        } else if let Some(OpenLesson { exercise: Exercise::Drill(drill), .. }) = &mut self.lesson
            && self.section == Section::Lessons
        {
            match event {
                LearnEvent::Click(point) => drill.answer(point),
                LearnEvent::Take(side) => drill.choose(side),
                LearnEvent::Hint => drill.take_hint(),
                LearnEvent::Retry => drill.retry(),
                _ => {}
            }
        }
    }

    /// In a lesson, the way on is open only from a step that has been done.
    fn turn(&mut self, steps: isize, now: Instant) {
        match (self.section, &self.lesson) {
            (Section::Puzzles, _) if steps > 0 || self.training.set.is_some() => {
                self.training.turn(steps);
            }
            (Section::Lessons, Some(open)) if steps > 0 && open.is_finished() => {
                self.lesson = OpenLesson::at(open.number + 1, 0, now);
            }
            (Section::Lessons, Some(open)) if steps < 0 || open.is_solved() => {
                let step = open.step.saturating_add_signed(steps);
                self.lesson = OpenLesson::at(open.number, step, now);
            }
            _ => {}
        }
    }

    fn select(&mut self, selection: Selection, shared: &mut Shared) {
        shared.settings.puzzles = selection;
        self.training.set = None;
        self.training.posed = None;
        self.section = Section::Puzzles;
    }

    fn solve_open_games(&mut self, shared: &mut Shared) {
        let (puzzles, place) = sets::of_document(&shared.document);
        self.open_set((shared.words.title)(shared), puzzles, place, shared);
    }

    fn open_set(
        &mut self,
        name: String,
        puzzles: Vec<Imported>,
        place: Option<usize>,
        shared: &mut Shared,
    ) {
        if puzzles.is_empty() {
            return shared.outbox.notify(Notice::NoPuzzles(name));
        }
        self.training.open(PuzzleSet { name, puzzles, place: 0 }, place, &self.logbook);
        self.section = Section::Puzzles;
        shared.page = Page::Learn;
    }

    fn store(&self, shared: &mut Shared) {
        shared.outbox.store(Stored::Progress(Box::new(self.logbook.clone())));
    }
}

/// The game is the one that the user plays, if that is five in a row, and gomoku otherwise.
fn challenge(level: Option<u32>, shared: &mut Shared) {
    let usual = Bot::default();
    let bot = Bot { level: level.unwrap_or(usual.level), adapts: level.is_none(), ..usual };
    let mut setup = GameSetup {
        players: ByPlayer([Participant::Person, Participant::Engine(bot)]),
        starter: Starter::Alternate,
        ..shared.settings.game.clone()
    };
    if !is_full_game(setup.rules) {
        setup.rules = Rules::GOMOKU;
        setup.opening_rule = OpeningRule::None;
    }
    shared.proposed = Some(Replacement::Game(setup));
}
