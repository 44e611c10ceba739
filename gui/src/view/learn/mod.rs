//! What the Learn page shows.

mod course;
mod exercise;
mod progress;
mod puzzles;
mod rules;

pub use self::course::{CourseView, LessonCard};
pub use self::exercise::{ExerciseView, Feedback, Mood};
pub use self::progress::{ProgressView, RatingView, ResultRow, level, rating};
pub use self::puzzles::{Choices, PickerView};
pub use self::rules::{RulesView, rules};
use super::Scene;
use crate::i18n::LOADER;
use crate::model::{LearnEvent, Model, Section, Text};

#[derive(Clone, Debug, PartialEq)]
pub struct LearnView {
    pub section: Section,
    pub body: LearnBody,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LearnBody {
    Course(CourseView),
    Exercise(Box<ExerciseView>),
    Progress(Box<ProgressView>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ButtonView {
    pub label: String,
    pub event: LearnEvent,
    /// Whether it is the way on.
    pub suggested: bool,
}

impl ButtonView {
    fn plain(label: String, event: LearnEvent) -> ButtonView {
        ButtonView { label, event, suggested: false }
    }

    fn suggested(label: String, event: LearnEvent) -> ButtonView {
        ButtonView { label, event, suggested: true }
    }
}

impl LearnView {
    pub fn scene(self) -> Option<Scene> {
        match self.body {
            LearnBody::Exercise(exercise) => Some(exercise.scene),
            _ => None,
        }
    }
}

pub fn learn(model @ Model { learn, shared, .. }: &Model) -> LearnView {
    let body = match (learn.section, &learn.lesson) {
        (Section::Lessons, None) => LearnBody::Course(course::course(&learn.logbook)),
        (Section::Lessons, Some(open)) => LearnBody::Exercise(Box::new(course::step(open, shared))),
        (Section::Puzzles, _) => LearnBody::Exercise(Box::new(puzzles::puzzle(model))),
        (Section::Progress, _) => LearnBody::Progress(Box::new(progress::progress(model))),
    };
    LearnView { section: learn.section, body }
}

fn translated(text: &Text) -> String {
    let is_chinese = LOADER.current_languages().first().is_some_and(|it| it.language == "zh");
    if is_chinese { text.zh.clone() } else { text.en.clone() }
}
