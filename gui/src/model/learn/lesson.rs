//! The lesson that is open, at one of its steps.

use std::time::Instant;

use lianzhu_arena::puzzles::{Attempt, Goal, Stage};
use lianzhu_puzzles::{Puzzle, Theme};

use super::drill::Drill;
use super::solving::Solving;
use super::syllabus::{Aim, LESSONS, Lesson};

#[derive(Debug)]
pub enum Exercise {
    Drill(Drill),
    Solving(Solving),
}

#[derive(Debug)]
pub struct OpenLesson {
    /// Its place in the course.
    pub number: usize,
    pub step: usize,
    pub exercise: Exercise,
}

impl OpenLesson {
    /// `None` if there is no such step.
    pub(super) fn at(number: usize, step: usize, now: Instant) -> Option<OpenLesson> {
        let lesson = LESSONS.get(number)?;
        let aim = lesson.steps.get(step)?.goal;
        let game = lesson.position(step);
        let exercise = match aim {
            Aim::Win(_) => Exercise::Solving(Solving::new(Attempt::open(game, Goal::Win), now)),
            Aim::Defend(point) => {
                let (theme, solutions) = (Theme::Defence, vec![point]);
                let puzzle = Puzzle { game, theme, solutions, length: 0, difficulty: 0 };
                Exercise::Solving(Solving::new(Attempt::new(&puzzle), now))
            }
            _ => Exercise::Drill(Drill::new(game, aim)),
        };
        Some(OpenLesson { number, step, exercise })
    }

    pub fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.number]
    }

    pub fn is_solved(&self) -> bool {
        match &self.exercise {
            Exercise::Drill(drill) => drill.is_solved(),
            Exercise::Solving(solving) => *solving.stage() == Stage::Solved,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.is_solved() && self.step + 1 == self.lesson().steps.len()
    }
}
