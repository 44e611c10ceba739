//! The list of lessons, and a step of one.

use lianzhu_rules::Rules;

use super::{ButtonView, ExerciseView, exercise, translated};
use crate::i18n::tr;
use crate::model::{Exercise, LESSONS, LearnEvent, Logbook, OpenLesson, Section, Shared};
use crate::view::{Scene, words};

#[derive(Clone, Debug, PartialEq)]
pub struct CourseView {
    pub done: String,
    pub fraction: f64,
    /// Leads to the first lesson that is not done.
    pub way_on: ButtonView,
    pub lessons: Vec<LessonCard>,
    /// The games whose rules can be shown, with their names.
    pub games: Vec<(Rules, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LessonCard {
    pub title: String,
    pub summary: String,
    pub picture: Scene,
    pub is_done: bool,
}

pub(super) fn course(logbook: &Logbook) -> CourseView {
    let cards = LESSONS.iter().map(|lesson| LessonCard {
        title: translated(&lesson.title),
        summary: translated(&lesson.summary),
        picture: Scene::bare(lesson.position(0).board().clone()),
        is_done: logbook.lessons.contains_key(lesson.name),
    });
    let lessons: Vec<_> = cards.collect();
    let done = lessons.iter().filter(|card| card.is_done).count();
    let way_on = match lessons.iter().position(|card| !card.is_done) {
        Some(0) => ButtonView::suggested(tr!("first-lesson"), LearnEvent::Begin(0)),
        Some(next) => ButtonView::suggested(tr!("continue-course"), LearnEvent::Begin(next)),
        None => ButtonView::suggested(tr!("solve-puzzles"), LearnEvent::Show(Section::Puzzles)),
    };
    let named = Rules::NAMES.into_iter().filter_map(|name| name.parse().ok());
    CourseView {
        done: tr!("lessons-done", done = done, all = lessons.len()),
        fraction: done as f64 / lessons.len() as f64,
        way_on,
        lessons,
        games: named.map(|rules| (rules, words::rules(rules))).collect(),
    }
}

pub(super) fn step(open: &OpenLesson, shared: &Shared) -> ExerciseView {
    let (lesson, appearance) = (open.lesson(), shared.settings.appearance);
    let step = &lesson.steps[open.step];
    let mut view = match &open.exercise {
        Exercise::Drill(drill) => exercise::drill(drill, appearance),
        Exercise::Solving(solving) => exercise::solving(solving, appearance),
    };
    let (number, all) = (open.step + 1, lesson.steps.len());
    view.heading = translated(&lesson.title);
    view.caption = tr!("lesson-step", game = words::rules(lesson.rules), step = number, all = all);
    view.fraction = Some((open.step + usize::from(open.is_solved())) as f64 / all as f64);
    view.task = translated(&step.task);
    if !open.is_solved() {
        return view;
    }
    if let Some((feedback, then)) = view.feedback.as_mut().zip(step.then.as_ref()) {
        feedback.text = format!("{}\n{}", translated(then), feedback.text).trim().to_owned();
    }
    let onwards = if !open.is_finished() {
        tr!("lesson-continue")
    } else if open.number + 1 < LESSONS.len() {
        tr!("next-lesson")
    } else {
        tr!("finish-course")
    };
    if let Some(theme) = lesson.theme.filter(|_| open.is_finished()) {
        view.buttons.push(ButtonView::plain(tr!("practise"), LearnEvent::Practise(theme)));
    }
    view.buttons.push(ButtonView::suggested(onwards, LearnEvent::Next));
    view
}
