//! The user's ratings, results and recurring mistakes.

use std::collections::BTreeMap;

use lianzhu_puzzles::Theme;
use lianzhu_rules::{NamedOpening, Rules};

use super::ButtonView;
use crate::i18n::tr;
use crate::model::{GameResult, HIGHEST_LEVEL, Learn, LearnEvent, Logbook, Model};
use crate::model::{RatedGame, Rating, Section, Slip, Time};
use crate::view::words;

#[derive(Clone, Debug, PartialEq)]
pub struct ProgressView {
    /// In games, and in puzzles.
    pub ratings: [RatingView; 2],
    pub coach: bool,
    pub mistakes_note: String,
    pub mistakes: Vec<ResultRow>,
    pub levels: Vec<ResultRow>,
    pub openings: Vec<ResultRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RatingView {
    pub title: String,
    pub figure: String,
    pub detail: String,
    /// Before the first result, and after each.
    pub history: Vec<f64>,
    /// The times of the first result and the last.
    pub period: Option<[Time; 2]>,
    pub button: ButtonView,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResultRow {
    pub title: String,
    pub subtitle: String,
    pub figure: String,
    pub button: Option<ButtonView>,
}

/// A level's name, and what it overlooks.
pub fn level(level: u32) -> (String, String) {
    match level {
        ..=1 => (tr!("level-1"), tr!("level-1-overlooks")),
        2 => (tr!("level-2"), tr!("level-2-overlooks")),
        3 => (tr!("level-3"), tr!("level-3-overlooks")),
        4 => (tr!("level-4"), tr!("level-4-overlooks")),
        5 => (tr!("level-5"), tr!("level-5-overlooks")),
        6 => (tr!("level-6"), tr!("level-6-overlooks")),
        7 => (tr!("level-7"), tr!("level-7-overlooks")),
        8 => (tr!("level-8"), tr!("level-8-overlooks")),
        9 => (tr!("level-9"), tr!("level-9-overlooks")),
        _ => (tr!("level-10"), tr!("level-10-overlooks")),
    }
}

/// The last of these ratings, with a question mark while it is provisional.
pub fn rating(ratings: &[Rating], with_change: bool) -> String {
    let Some(last) = ratings.last() else { return String::new() };
    let figure = format!("{:.0}{}", last.value, if last.is_provisional() { "?" } else { "" });
    match ratings {
        [.., before, _] if with_change => {
            let change = last.value.round() - before.value.round();
            format!("{figure} ({change:+.0})").replace('-', "−")
        }
        _ => figure,
    }
}

/// What there is to say of the search of the user's games.
pub(super) fn examination(Learn { examining, .. }: &Learn) -> Option<String> {
    let failure = examining.failure.as_ref().map(|cause| tr!("examination-failed", cause = cause));
    failure.or(examining.job.map(|_| tr!("examining")))
}

pub(super) fn progress(Model { learn, shared, .. }: &Model) -> ProgressView {
    let logbook = &learn.logbook;
    let games: Vec<_> = logbook.games_like(Rules::GOMOKU).map(|(_, game)| game).collect();
    let mut mistakes: Vec<_> = logbook.recurring_slips().into_iter().map(slip).collect();
    mistakes.extend(logbook.recurring_mistakes().into_iter().map(mistake));
    let usual_note =
        if mistakes.is_empty() { tr!("no-mistakes-yet") } else { tr!("mistakes-note") };
    ProgressView {
        ratings: [in_games(logbook), in_puzzles(logbook)],
        coach: shared.settings.coach,
        mistakes_note: examination(learn).unwrap_or(usual_note),
        mistakes,
        levels: (1..=HIGHEST_LEVEL).map(|number| level_row(number, &games)).collect(),
        openings: openings(&games),
    }
}

fn rating_view(
    title: String,
    ratings: &[Rating],
    times: Vec<Time>,
    detail: String,
    button: ButtonView,
) -> RatingView {
    let figure = if ratings.len() > 1 { rating(ratings, false) } else { "–".to_owned() };
    RatingView {
        title,
        figure,
        detail,
        history: ratings.iter().map(|it| it.value).collect(),
        period: times.first().zip(times.last()).map(|(&first, &last)| [first, last]),
        button,
    }
}

fn in_games(logbook: &Logbook) -> RatingView {
    let ratings = logbook.game_ratings(Rules::GOMOKU);
    let nearest = logbook.game_rating(Rules::GOMOKU).nearest_level();
    let detail = match ratings.len() - 1 {
        0 => tr!("no-rated-games"),
        count => tr!("rated-games", games = words::games(count as u64), level = nearest),
    };
    let button = ButtonView::suggested(tr!("play-adaptive"), LearnEvent::Challenge(None));
    let times = logbook.games_like(Rules::GOMOKU).map(|(&time, _)| time).collect();
    rating_view(tr!("game-rating"), &ratings, times, detail, button)
}

fn in_puzzles(logbook: &Logbook) -> RatingView {
    let standings = logbook.standings();
    let solved = standings.values().filter(|standing| standing.streak > 0).count();
    let detail = match standings.len() {
        0 => tr!("no-rated-puzzles"),
        tried => tr!("puzzles-tried", solved = solved, tried = tried),
    };
    let button = ButtonView::plain(tr!("solve-puzzles"), LearnEvent::Show(Section::Puzzles));
    let rated = logbook.tries.iter().filter(|(_, tried)| tried.difficulty.is_some());
    let times = rated.map(|(&time, _)| time).collect();
    rating_view(tr!("puzzle-rating"), &logbook.puzzle_ratings(), times, detail, button)
}

fn slip((slip, count): (Slip, usize)) -> ResultRow {
    let title = match slip {
        Slip::MissedFive => tr!("missed-five"),
        Slip::LeftFour => tr!("left-four"),
        Slip::LeftOpenThree => tr!("left-open-three"),
    };
    ResultRow {
        title,
        subtitle: String::new(),
        figure: words::games(count as u64),
        button: Some(ButtonView::plain(tr!("open-lesson"), LearnEvent::Begin(slip.lesson()))),
    }
}

fn mistake((theme, count): (Theme, usize)) -> ResultRow {
    let title = match theme {
        Theme::Fours => tr!("missed-fours"),
        Theme::Threes => tr!("missed-threes"),
        Theme::Double => tr!("missed-double"),
        Theme::Foul => tr!("missed-foul"),
        Theme::Defence => tr!("missed-defence"),
    };
    ResultRow {
        title,
        subtitle: String::new(),
        figure: tr!("times-missed", count = count),
        button: Some(ButtonView::plain(tr!("practise"), LearnEvent::Practise(theme))),
    }
}

fn tally<'a>(games: impl Iterator<Item = &'a RatedGame> + Clone) -> String {
    let count = |result| games.clone().filter(|game| game.result == result).count();
    match [GameResult::Won, GameResult::Drawn, GameResult::Lost].map(count) {
        [0, 0, 0] => String::new(),
        [won, 0, lost] => tr!("won-lost", won = won, lost = lost),
        [won, drawn, lost] => tr!("won-drawn-lost", won = won, drawn = drawn, lost = lost),
    }
}

fn level_row(number: u32, games: &[&RatedGame]) -> ResultRow {
    let (name, overlooks) = level(number);
    ResultRow {
        title: format!("{number} · {name}"),
        subtitle: overlooks,
        figure: tally(games.iter().copied().filter(|game| game.level == number)),
        button: Some(ButtonView::plain(tr!("play-level"), LearnEvent::Challenge(Some(number)))),
    }
}

/// The most played first.
fn openings(games: &[&RatedGame]) -> Vec<ResultRow> {
    let mut by_code = BTreeMap::<_, Vec<_>>::new();
    for &game in games {
        by_code.entry(game.opening.as_deref()).or_default().push(game);
    }
    let mut groups: Vec<_> = by_code.into_iter().collect();
    groups.sort_by_key(|(code, games)| (code.is_none(), std::cmp::Reverse(games.len())));
    let row = |(code, games): (Option<&str>, Vec<&RatedGame>)| {
        let named = code.and_then(NamedOpening::with_code);
        ResultRow {
            title: named.map_or_else(|| tr!("other-openings"), words::named_opening),
            subtitle: String::new(),
            figure: tally(games.iter().copied()),
            button: None,
        }
    };
    groups.into_iter().map(row).collect()
}
