//! The course: that it can be played through, and that what it says is true.

use lianzhu_protocol::Go;
use lianzhu_rules::{Ending, Outcome, Side, Threat};

use super::engine::Engine;
use super::*;
use crate::view::Mark;
use crate::view::learn::{ExerciseView, LearnBody, Mood};

/// Every right answer to each step of one move, in the order of the course.
const ANSWERS: &str = "j8|h8|l9|g10|i8 j8|i7|j10 f6|f8 g8 j8 k8|j11 f7|e9 h9 j9|h5|i8|i8|j8|\
                       i11 f8 i8 j8 i7|j8|j8|h8";

impl Rig {
    pub(super) fn learning() -> Rig {
        let mut rig = Rig::after("gomoku", "");
        rig.send(Event::Show(Page::Learn));
        rig
    }

    pub(super) fn exercise(&self) -> ExerciseView {
        let LearnBody::Exercise(view) = view::learn::learn(&self.model).body else { panic!() };
        *view
    }

    pub(super) fn feedback(&self) -> (Mood, String) {
        let feedback = self.exercise().feedback.expect("something is said");
        (feedback.mood, feedback.text)
    }

    pub(super) fn offers(&self, event: LearnEvent) -> bool {
        self.exercise().buttons.iter().any(|button| button.event == event)
    }

    /// Takes hints until one marks a point, and plays there.
    pub(super) fn follow_hints(&mut self) {
        (0..3).for_each(|_| self.send(LearnEvent::Hint));
        let marks = self.exercise().scene.marks;
        let (point, _) = marks.iter().find(|(_, mark)| *mark == Mark::Hint).expect("a hint");
        self.send(LearnEvent::Click(*point));
    }

    fn open_lesson(&self) -> &OpenLesson {
        self.model.learn.lesson.as_ref().unwrap()
    }
}

fn steps() -> impl Iterator<Item = (String, Game, Aim)> {
    LESSONS.iter().flat_map(|lesson| {
        let named =
            |(place, aim)| (format!("{} {place}", lesson.name), lesson.position(place), aim);
        lesson.steps.iter().map(|step| step.goal).enumerate().map(named)
    })
}

#[test]
fn every_lesson_is_played_to_its_end_and_a_wrong_answer_gets_a_reason() {
    let (mut rig, mut engine) = (Rig::learning(), Engine::start());
    rig.send(LearnEvent::Begin(0));
    for (name, game, aim) in steps() {
        engine.serve(&mut rig);
        assert_eq!(rig.exercise().scene.board, *game.board(), "{name}");
        if aim != Aim::Read {
            rig.send(LearnEvent::Next);
            match aim {
                Aim::Choose(better) => rig.send(LearnEvent::Take(!better)),
                _ => rig.click("a15"),
            }
            engine.serve(&mut rig);
            assert!(matches!(rig.feedback(), (Mood::Wrong, why) if why.len() > 15), "{name}");
        }
        while !rig.open_lesson().is_solved() {
            match aim {
                Aim::Choose(better) => rig.send(LearnEvent::Take(better)),
                _ => rig.follow_hints(),
            }
            engine.serve(&mut rig);
            assert_eq!(rig.feedback().0, Mood::Right, "{name}");
        }
        assert!(rig.offers(LearnEvent::Next), "{name}");
        rig.send(LearnEvent::Next);
    }
    let LearnBody::Course(course) = view::learn::learn(&rig.restarted().model).body else {
        panic!()
    };
    assert_eq!(course.done, "10 of 10 lessons done");
}

#[test]
fn a_step_of_one_move_accepts_every_right_answer_and_no_other() {
    let mut found = Vec::new();
    for (_, game, aim) in steps() {
        if matches!(aim, Aim::Make(_) | Aim::Stop(_) | Aim::Foul(_)) {
            let answers = Drill::new(game, aim).answers;
            found.push(answers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
        }
    }
    assert_eq!(found.join("|"), ANSWERS);
}

#[test]
fn the_engine_bears_out_what_each_step_claims() {
    let mut engine = Engine::start();
    let go = Go { nodes: Some(200_000), ..Go::default() };
    let mate = |line: Info| line.score.and_then(Score::mate);
    for (name, game, aim) in steps() {
        let count = |side| game.board().stones().filter(|&(_, owner)| owner == side).count();
        assert_eq!(count(Side::Black), count(Side::White) + game.to_move().index(), "{name}");
        let among = |moves: Vec<Move>| Go { searchmoves: moves, ..go.clone() };
        let answers = Drill::new(game.clone(), aim).answers.into_iter().map(Move::from);
        match aim {
            Aim::Make(threat) if threat >= Threat::DoubleThree => {
                for answer in answers {
                    let found = mate(engine.best_line(&game, among(vec![answer])));
                    assert!(matches!(found, Some(1..=3)), "{name} {answer}: {found:?}");
                }
            }
            Aim::Stop(_) => {
                let found = mate(engine.best_line(&game, among(answers.collect())));
                assert!(!matches!(found, Some(-5..0)), "{name}: {found:?}");
            }
            Aim::Win(moves) => {
                assert_eq!(engine.puzzle(&game).length, moves, "{name}");
            }
            Aim::Defend(only) => {
                let others = game.legal_points().into_iter().filter(|&point| point != only);
                let others = mate(engine.best_line(&game, among(others.map(Move::from).collect())));
                assert!(matches!(others, Some(..0)), "{name}: {others:?}");
                let own = mate(engine.best_line(&game, among(vec![only.into()])));
                assert!(!matches!(own, Some(..0)), "{name}: {own:?}");
            }
            Aim::Choose(better) => {
                let rate = engine.best_line(&game, go.clone()).win_rate().unwrap();
                let rate = if better == game.to_move() { rate } else { 1.0 - rate };
                assert!(rate > 0.75, "{name}: {rate}");
            }
            _ => {}
        }
    }
}

#[test]
fn a_wrong_answer_is_told_what_it_lacks() {
    let mut rig = Rig::learning();
    for (lesson, point, reason) in [
        (0, "h9", "h9 makes no threat."),
        (3, "f8", "f8 makes only an open three."),
        (6, "h7", "White can still play i8 and make a double three."),
        (7, "g8", "Black may play g8: it makes only an open three."),
    ] {
        rig.send(LearnEvent::Begin(lesson));
        rig.click(point);
        assert_eq!(rig.feedback(), (Mood::Wrong, reason.to_owned()));
    }
}

#[test]
fn each_figure_shows_what_the_rules_really_do_and_every_game_has_some() {
    for name in Rules::NAMES {
        let rules: Rules = name.parse().unwrap();
        for figure in FIGURES.iter() {
            let Some(mut game) = figure.position(rules) else { continue };
            game.play(figure.point.into()).unwrap();
            let result = match game.ending() {
                Some(Ending::Foul(_)) => Consequence::Foul,
                Some(ending) if ending.outcome() == Outcome::Draw => Consequence::Draws,
                Some(_) => Consequence::Wins,
                None => Consequence::GoesOn,
            };
            assert_eq!(result, figure.result, "{name}: {}", figure.caption.en);
        }
        assert!(view::learn::rules(rules, OpeningRule::None).figures.len() >= 2, "{name}");
    }
    for (name, length) in [("7x6x4", 4), ("3x9x8", 8), ("renju:19x19", 5)] {
        let figures = view::learn::rules(name.parse().unwrap(), OpeningRule::None).figures;
        assert_eq!(figures[0].0.winning.len(), length, "{name}");
    }
}
