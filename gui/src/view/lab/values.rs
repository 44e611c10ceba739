//! The one way in which the Lab writes each kind of value.

use lianzhu_rules::{Bound, Game, Score, Verdict};

use crate::i18n::tr;
use crate::view::words;

/// The side that all values are for.
pub fn mover(game: &Game) -> String {
    words::side(game.rules(), game.to_move())
}

/// A word, since a letter and a number would read as a point. `moves` are the winner's.
pub fn result(verdict: Verdict, moves: Option<u64>) -> String {
    let word = match verdict {
        Verdict::Win => tr!("value-win"),
        Verdict::Draw => tr!("value-draw"),
        Verdict::Loss => tr!("value-loss"),
    };
    match moves {
        Some(moves) => format!("{word} {moves}"),
        None => word,
    }
}

pub fn signed(number: impl Into<f64>) -> String {
    match number.into() {
        0.0 => "0".to_owned(),
        number => format!("{number:+}").replace('-', "−"),
    }
}

pub fn score(score: Score) -> String {
    match score {
        Score::Estimate(estimate) => signed(estimate),
        proven => {
            let verdict = proven.verdict().unwrap_or(Verdict::Draw);
            result(verdict, proven.mate().map(i64::unsigned_abs))
        }
    }
}

pub fn bounded((value, bound): (Score, Bound)) -> String {
    match bound {
        Bound::Exact => score(value),
        Bound::Lower => format!("≥ {}", score(value)),
        Bound::Upper => format!("≤ {}", score(value)),
    }
}

pub fn alpha(alpha: Option<Score>) -> String {
    alpha.map_or("−∞".to_owned(), score)
}

pub fn beta(beta: Option<Score>) -> String {
    beta.map_or("+∞".to_owned(), score)
}

/// A mean result, or something that is added to one.
pub fn mean(mean: f64) -> String {
    format!("{mean:.2}").replace('-', "−")
}

/// The same with the digit that tells near rivals apart.
pub fn precise(mean: f64) -> String {
    format!("{mean:.3}").replace('-', "−")
}
