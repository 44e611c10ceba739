//! One self-play game, and its line in the journal.
//!
//! The line is the opening's moves, a `|`, then a word for each searched position: `BEST:SCORE`, or
//! `BEST:SCORE:PLAYED` where another move was tried for variety. A score is for the side to move:
//! an estimate, `wN` or `lN` for a win or loss in N plies, or `d` for a draw.

use std::fmt;
use std::str::FromStr;

use lianzhu_rules::{Game, IllegalMove, Move, Point, Rules, Score};

/// The usual share of a position's target that comes from the later scores of its game.
pub const LAMBDA: f64 = 0.7;

/// One searched position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The search's choice.
    pub best: Move,
    /// What the search thought of the position.
    pub score: Score,
    /// The move that the game went on with.
    pub played: Move,
}

/// A game, which stops once its end is in plain sight.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The random moves that it began with.
    pub opening: Vec<Move>,
    /// The rest.
    pub plies: Vec<Ply>,
}

/// A word that has no place in a game's line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not part of a self-play game")]
pub struct RecordError(String);

impl Ply {
    /// The move to learn. The longest resistance in a lost position is not one.
    pub fn best_point(&self) -> Option<Point> {
        self.best.point().filter(|_| !matches!(self.score, Score::Loss(_)))
    }
}

impl Record {
    /// Refuses a move, played or only chosen, that the rules do not allow.
    pub fn check(&self, rules: Rules) -> Result<(), IllegalMove> {
        let mut game = Game::from_moves(rules, self.opening.iter().copied())?;
        for ply in &self.plies {
            if ply.best != ply.played {
                game.check(ply.best)?;
            }
            game.play(ply.played)?;
        }
        Ok(())
    }

    /// Keeps what is a game under other rules too.
    pub fn cut_to(&mut self, rules: Rules) {
        let legal = Game::from_moves(rules, self.opening.iter().copied()).map_or(0, |mut game| {
            self.plies.iter().take_while(|ply| game.play(ply.played).is_ok()).count()
        });
        self.plies.truncate(legal);
    }

    /// For each ply, the result that the side to move should expect, from 0 to 1: its λ-return.
    ///
    /// Later searches saw further, so a ply's own score is corrected by each later change of the
    /// score, `lambda` times as much as by the one before. What a lesser move gave away does not count.
    pub fn targets(&self, lambda: f64) -> Vec<f32> {
        let mut targets = vec![0.0; self.plies.len()];
        // The next ply's own win rate and its target.
        let mut next: Option<(f64, f64)> = None;
        for (ply, stored) in self.plies.iter().zip(&mut targets).rev() {
            let own = ply.score.win_rate();
            let surprise = match next {
                None => 0.0,
                Some(_) if ply.score.verdict().is_some() => 0.0,
                Some((_, next_target)) if ply.played == ply.best => 1.0 - next_target - own,
                Some((next_own, next_target)) => next_own - next_target,
            };
            let target = (own + lambda * surprise).clamp(0.0, 1.0);
            next = Some((own, target));
            *stored = target as f32;
        }
        targets
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.opening.iter().try_for_each(|played| write!(f, "{played} "))?;
        f.write_str("|")?;
        for ply in &self.plies {
            write!(f, " {}:", ply.best)?;
            match ply.score {
                Score::Estimate(estimate) => write!(f, "{estimate}")?,
                Score::Win(plies) => write!(f, "w{plies}")?,
                Score::Loss(plies) => write!(f, "l{plies}")?,
                Score::Draw => f.write_str("d")?,
            }
            if ply.played != ply.best {
                write!(f, ":{}", ply.played)?;
            }
        }
        Ok(())
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(line: &str) -> Result<Record, RecordError> {
        let refuse = |word: &str| RecordError(word.chars().take(40).collect());
        let (opening, plies) = line.split_once('|').ok_or_else(|| refuse(line))?;
        Ok(Record {
            opening: opening
                .split_whitespace()
                .map(|word| word.parse().map_err(|_| refuse(word)))
                .collect::<Result<_, _>>()?,
            plies: plies
                .split_whitespace()
                .map(|word| read_ply(word).ok_or_else(|| refuse(word)))
                .collect::<Result<_, _>>()?,
        })
    }
}

fn read_ply(word: &str) -> Option<Ply> {
    let mut parts = word.splitn(3, ':');
    let best = parts.next()?.parse().ok()?;
    let score = parts.next()?;
    let score = match score.split_at_checked(1)? {
        ("w", plies) => Score::Win(plies.parse().ok()?),
        ("l", plies) => Score::Loss(plies.parse().ok()?),
        ("d", "") => Score::Draw,
        _ => Score::Estimate(score.parse().ok()?),
    };
    Some(Ply { best, score, played: parts.next().map_or(Ok(best), str::parse).ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_reads_back_and_a_bad_word_is_named() {
        let line = "h8 i9 | j10:-35 k11:20:k12 pass:d a1:l4 b2:w3";
        assert_eq!(line.parse::<Record>().unwrap().to_string(), line);
        assert_eq!("h8 | j10:é".parse::<Record>(), Err(RecordError("j10:é".to_owned())));
    }

    #[test]
    fn a_result_reaches_back_as_far_as_lambda_lets_it() {
        let record: Record = "| b1:0 c1:0 d1:w3".parse().unwrap();
        assert_eq!(record.targets(0.0), [0.5, 0.5, 1.0]);
        assert_eq!(record.targets(0.5), [0.625, 0.25, 1.0]);
        assert_eq!(record.targets(1.0), [1.0, 0.0, 1.0]);
    }

    #[test]
    fn a_lesser_move_passes_on_later_surprises_but_not_its_own_cost() {
        let targets = |line: &str| line.parse::<Record>().unwrap().targets(0.5);
        assert_eq!(targets("| a1:0:a2 b1:0 c1:0 d1:w3"), [0.4375, 0.625, 0.25, 1.0]);
        assert_eq!(targets("| a1:0:a2 b1:w5"), [0.5, 1.0]);
    }
}
