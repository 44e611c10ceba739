//! A position to solve, in a lesson or as a puzzle, with what is said of each answer.

use lianzhu_arena::puzzles::{Goal, Hint, Refutation, Stage};
use lianzhu_rules::{Ending, Game, Side};

use super::{ButtonView, PickerView};
use crate::i18n::tr;
use crate::model::{Aim, Appearance, Drill, Fault, LearnEvent, Solving};
use crate::view::{Mark, Scene, Tone, reasons, words};

#[derive(Clone, Debug, PartialEq)]
pub struct ExerciseView {
    pub scene: Scene,
    pub heading: String,
    pub caption: String,
    /// In a lesson, how much of it is done, from 0 to 1.
    pub fraction: Option<f64>,
    pub task: String,
    pub feedback: Option<Feedback>,
    pub buttons: Vec<ButtonView>,
    pub picker: Option<PickerView>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Feedback {
    pub mood: Mood,
    pub title: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Right,
    Wrong,
    Neutral,
}

impl Feedback {
    pub(super) fn new(mood: Mood, title: String, text: String) -> Feedback {
        Feedback { mood, title, text }
    }
}

impl ExerciseView {
    pub(super) fn of(scene: Scene) -> ExerciseView {
        ExerciseView {
            scene,
            heading: String::new(),
            caption: String::new(),
            fraction: None,
            task: String::new(),
            feedback: None,
            buttons: Vec::new(),
            picker: None,
        }
    }

    fn offer_hint(&mut self, hint: Option<&Hint>, game: &Game) {
        let label = match hint {
            None => tr!("hint"),
            Some(_) => tr!("another-hint"),
        };
        if !matches!(hint, Some(Hint::Move(_))) {
            self.buttons.push(ButtonView::plain(label, LearnEvent::Hint));
        }
        let text = match hint {
            None => return,
            Some(Hint::Kind(None)) => tr!("hint-quiet"),
            Some(Hint::Kind(Some(threat))) => {
                tr!("hint-makes", threat = reasons::threat(*threat, game.rules()))
            }
            Some(Hint::Area(points)) => {
                self.scene.allowed = points.clone();
                tr!("hint-area")
            }
            Some(Hint::Move(point)) => {
                self.scene.marks.retain(|(marked, _)| marked != point);
                self.scene.mark(*point, Mark::Hint);
                tr!("hint-point", point = point.to_string())
            }
        };
        self.feedback = Some(Feedback::new(Mood::Neutral, tr!("hint"), text));
    }
}

fn unnumbered(game: &Game, appearance: Appearance) -> Scene {
    Scene::of(game, Appearance { move_numbers: false, ..appearance })
}

pub(super) fn solving(solving: &Solving, appearance: Appearance) -> ExerciseView {
    let (attempt, game) = (&solving.attempt, solving.game());
    let mut view = ExerciseView::of(unnumbered(&game, appearance));
    let own_moves = attempt.game().moves();
    let moved_last = attempt.game().to_move() != attempt.side();
    let last_own = own_moves.last().filter(|_| moved_last).and_then(|last| last.point());
    let has_begun = !game.moves().is_empty();
    match solving.stage() {
        Stage::YourMove => {
            view.scene.hover = Some(attempt.side());
            let left = attempt.moves_left().map(|moves| tr!("moves-to-go", moves = moves));
            let title = if solving.has_lost_time() { tr!("slower-win") } else { tr!("keep-going") };
            view.feedback =
                has_begun.then(|| Feedback::new(Mood::Right, title, left.unwrap_or_default()));
            view.offer_hint(attempt.hint().as_ref(), &game);
        }
        Stage::Waiting => {
            let title = if has_begun { tr!("looking-for-reply") } else { tr!("looking-for-win") };
            view.feedback = Some(Feedback::new(Mood::Neutral, title, String::new()));
        }
        Stage::Solved => {
            view.scene.badge = last_own.map(|point| (point, true));
            view.feedback = Some(Feedback::new(Mood::Right, tr!("puzzle-solved"), String::new()));
        }
        Stage::Unsolvable => {
            let text = tr!("no-win-proven-body");
            view.feedback = Some(Feedback::new(Mood::Neutral, tr!("no-win-proven"), text));
        }
        Stage::Wrong(refutation) => {
            let answer = game.moves().iter().skip(own_moves.len()).zip(1..);
            view.scene.numbers = answer.filter_map(|(it, n)| Some((it.point()?, n))).collect();
            view.scene.badge = last_own.map(|point| (point, false));
            let text = why_wrong(attempt.game(), attempt.goal(), refutation);
            view.feedback = Some(Feedback::new(Mood::Wrong, tr!("not-that"), text));
            view.buttons.push(ButtonView::suggested(tr!("try-again"), LearnEvent::Retry));
        }
    }
    view
}

/// `game` ends with the wrong move.
fn why_wrong(game: &Game, goal: Goal, refutation: &Refutation) -> String {
    let last = game.moves().last().and_then(|last| last.point());
    if let (Some(&Ending::Foul(foul)), Some(point)) = (game.ending(), last) {
        return words::foul(point, foul);
    }
    let side = words::side(game.rules(), game.to_move());
    match refutation.line.first().map(|&reply| words::turn(reply)) {
        Some(reply) if refutation.loses || goal == Goal::Defend => {
            tr!("wrong-loses", side = side, reply = reply)
        }
        Some(reply) => tr!("wrong-lets-go", side = side, reply = reply),
        None => tr!("wrong-no-win"),
    }
}

pub(super) fn drill(drill: &Drill, appearance: Appearance) -> ExerciseView {
    let start = &drill.start;
    let mut game = start.clone();
    let is_foul = |point| start.board().is_forbidden(point, start.to_move());
    if let Some(point) = drill.point.filter(|&point| !is_foul(point)) {
        game.play(point.into()).ok();
    }
    let mut view = ExerciseView::of(unnumbered(&game, appearance));
    view.scene.hover = drill.wants_point().then_some(start.to_move());
    view.scene.badge = drill.point.map(|point| (point, drill.is_solved()));
    if matches!(drill.aim, Aim::Foul(_)) {
        view.scene.marks.retain(|(point, _)| drill.point == Some(*point));
    }
    match drill.verdict {
        Some(Ok(())) if drill.aim == Aim::Read => {}
        Some(Ok(())) => {
            let others = drill.answers.iter().filter(|&&point| Some(point) != drill.point);
            let others: Vec<_> = others.collect();
            others.iter().for_each(|&&point| view.scene.mark(point, Mark::Hint));
            let text = if others.is_empty() { String::new() } else { tr!("others-right") };
            view.feedback = Some(Feedback::new(Mood::Right, tr!("answer-right"), text));
        }
        Some(Err(fault)) => {
            if let Fault::Leaves(_, point) = fault {
                view.scene.mark(point, Mark::Disc { tone: Tone::Bad, text: "!".to_owned() });
            }
            let text = why_not(drill, fault);
            view.feedback = Some(Feedback::new(Mood::Wrong, tr!("not-yet"), text));
        }
        None => {}
    }
    if drill.wants_point() {
        view.offer_hint(drill.hint().as_ref(), start);
    } else if !drill.is_solved() {
        let take = |side| {
            let label = tr!("take-side", side = words::side(start.rules(), side));
            ButtonView::plain(label, LearnEvent::Take(side))
        };
        view.buttons.extend(Side::BOTH.map(take));
    }
    view
}

fn why_not(drill: &Drill, fault: Fault) -> String {
    let rules = drill.start.rules();
    let point = drill.point.map(|point| point.to_string()).unwrap_or_default();
    let other = words::side(rules, !drill.start.to_move());
    let name = |threat| reasons::threat(threat, rules);
    match fault {
        Fault::MakesOnly(None) => tr!("makes-nothing", point = point),
        Fault::MakesOnly(Some(made)) => tr!("makes-only", point = point, threat = name(made)),
        Fault::Leaves(threat, at) => {
            tr!("leaves-threat", side = other, point = at.to_string(), threat = name(threat))
        }
        Fault::PutsOff => tr!("puts-off", side = other),
        Fault::Allowed(None) => tr!("allowed-quiet", point = point),
        Fault::Allowed(Some(made)) => tr!("allowed-threat", point = point, threat = name(made)),
        Fault::OtherFoul(foul) => tr!("other-foul", point = point, foul = words::foul_name(foul)),
        Fault::WorseSide(side) => tr!("worse-side", side = words::side(rules, side)),
    }
}
