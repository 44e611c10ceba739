//! The puzzle on the board, and the choice of puzzles.

use lianzhu_arena::puzzles::{Goal, Stage};
use lianzhu_puzzles::Theme;
use lianzhu_rules::{Board, Rules, printable, printable_lines};

use super::{ButtonView, ExerciseView, Feedback, Mood, exercise, progress};
use crate::i18n::tr;
use crate::model::{Collection, Learn, LearnEvent, Model, Posed};
use crate::view::{Scene, words};

/// The characters of a file's own words about a puzzle that are shown.
const LONGEST_COMMENT: usize = 600;

#[derive(Clone, Debug, PartialEq)]
pub struct PickerView {
    pub collections: Choices,
    /// Empty while a file's puzzles are shown, since those have no themes.
    pub themes: Choices,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// Each with what choosing it does.
    pub entries: Vec<(String, Option<LearnEvent>)>,
    pub selected: usize,
}

pub(super) fn theme(theme: Theme) -> String {
    match theme {
        Theme::Fours => tr!("theme-fours"),
        Theme::Threes => tr!("theme-threes"),
        Theme::Double => tr!("theme-double"),
        Theme::Foul => tr!("theme-foul"),
        Theme::Defence => tr!("theme-defence"),
    }
}

pub(super) fn puzzle(model @ Model { learn, shared, .. }: &Model) -> ExerciseView {
    let picker = Some(picker(model));
    let Some(posed) = &learn.training.posed else { return ExerciseView { picker, ..none(learn) } };
    let attempt = &posed.solving.attempt;
    let mut view = exercise::solving(&posed.solving, shared.settings.appearance);
    let rules = attempt.game().rules();
    let side = words::side(rules, attempt.side());
    view.heading = match attempt.goal() {
        Goal::Win => tr!("side-to-win", side = side),
        Goal::Defend => tr!("side-to-defend", side = side),
    };
    view.caption = caption(learn, posed, rules);
    view.task = match (&posed.puzzle, &learn.training.set) {
        (Some(puzzle), _) if puzzle.theme == Theme::Defence => tr!("task-defend"),
        (Some(puzzle), _) => tr!("task-win", moves = puzzle.length),
        (None, set) => {
            let own = set.iter().flat_map(|set| set.puzzles.get(set.place));
            let said: String = own.map(|it| format!("{}\n{}", it.name, it.comment)).collect();
            match said.trim() {
                "" if attempt.goal() == Goal::Defend => tr!("task-defend"),
                said => printable_lines(&format!("{said:.LONGEST_COMMENT$}")).into(),
            }
        }
    };
    let stage = posed.solving.stage();
    if let Some(feedback) = view.feedback.as_mut().filter(|_| *stage == Stage::Solved) {
        feedback.text = afterword(posed);
    }
    if learn.training.set.as_ref().is_some_and(|set| set.puzzles.len() > 1) {
        view.buttons.insert(0, ButtonView::plain(tr!("previous-puzzle"), LearnEvent::Previous));
    }
    if matches!(stage, Stage::Solved | Stage::Unsolvable) {
        view.buttons.push(ButtonView::plain(tr!("page-analyse"), LearnEvent::Analyse));
        view.buttons.push(ButtonView::suggested(tr!("next-puzzle"), LearnEvent::Next));
    } else {
        view.buttons.insert(0, ButtonView::plain(tr!("skip-puzzle"), LearnEvent::Next));
    }
    ExerciseView { picker, ..view }
}

fn caption(learn: &Learn, posed: &Posed, rules: Rules) -> String {
    let mut parts = vec![words::rules(rules)];
    if let Some(set) = &learn.training.set {
        parts.push(tr!("puzzle-place", place = (set.place + 1), all = set.puzzles.len()));
    } else if posed.is_repeat {
        parts.push(tr!("puzzle-again"));
    } else if posed.is_rated {
        let ratings = learn.logbook.puzzle_ratings();
        let rating = progress::rating(&ratings, posed.result.is_some());
        parts.push(tr!("your-rating", rating = rating));
    }
    parts.join(" · ")
}

/// The theme and the difficulty would be a hint, so they are told only at the end.
fn afterword(posed: &Posed) -> String {
    let Some(puzzle) = &posed.puzzle else { return String::new() };
    let facts = tr!("puzzle-facts", theme = theme(puzzle.theme), difficulty = puzzle.difficulty);
    match posed.result {
        Some(false) => format!("{facts}\n{}", tr!("puzzle-returns")),
        _ => facts,
    }
}

/// Only the user's own games can have no puzzle to offer.
fn none(learn: &Learn) -> ExerciseView {
    let mut view = ExerciseView::of(Scene::bare(Board::new(Rules::GOMOKU)));
    view.heading = tr!("no-puzzles-yet");
    view.task = match learn.logbook.missed.is_empty() {
        true => tr!("no-puzzles-yet-body"),
        false => tr!("no-puzzles-of-theme"),
    };
    let note = progress::examination(learn);
    view.feedback = note.map(|text| Feedback::new(Mood::Neutral, text, String::new()));
    view.buttons.push(ButtonView::suggested(tr!("play-a-game"), LearnEvent::Challenge(None)));
    view
}

fn picker(Model { learn, shared, .. }: &Model) -> PickerView {
    let selection = shared.settings.puzzles;
    let named = [
        (Collection::Gomoku, tr!("collection-gomoku")),
        (Collection::Renju, tr!("collection-renju")),
        (Collection::OwnGames, tr!("from-my-games")),
    ];
    let mut collections = Choices {
        selected: named.iter().position(|(it, _)| *it == selection.collection).unwrap_or(0),
        entries: named.map(|(it, name)| (name, Some(LearnEvent::Collection(it)))).into(),
    };
    if let Some(set) = &learn.training.set {
        collections.selected = collections.entries.len();
        collections.entries.push((format!("{:.30}", printable(&set.name)), None));
        return PickerView { collections, themes: Choices::default() };
    }
    let all: Vec<_> = [None].into_iter().chain(Theme::ALL.map(Some)).collect();
    let entry = |&it: &Option<Theme>| {
        (it.map_or_else(|| tr!("all-themes"), theme), Some(LearnEvent::Theme(it)))
    };
    let themes = Choices {
        entries: all.iter().map(entry).collect(),
        selected: all.iter().position(|&it| it == selection.theme).unwrap_or(0),
    };
    PickerView { collections, themes }
}
