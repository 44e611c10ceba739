//! Ends a game early, once both engines agree on its result or it has gone on too long.

use std::fmt;
use std::str::FromStr;

use lianzhu_rules::{Player, Score, Turns};
use serde::{Deserialize, Serialize};

use crate::referee::End;

/// The ways in which a match ends games early. By default there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjudication {
    /// Gives up a lost game.
    pub resign: Option<Resign>,
    /// Draws an even game.
    pub draw: Option<Draw>,
    /// Draws any game that has this many moves, of both sides together.
    pub max_moves: Option<u32>,
}

/// A game is lost once both engines have seen the same one ahead for some moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resign {
    /// The moves of each engine.
    pub moves: u32,
    /// The least lead.
    pub score: u32,
}

/// A game is drawn once both engines have seen it as even for some moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    /// The fewest moves in the game, of both sides together.
    pub after: u32,
    /// The moves of each engine.
    pub moves: u32,
    /// The greatest lead.
    pub score: u32,
}

/// Which rule ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Adjudicated {
    /// [`Adjudication::resign`].
    #[strum(serialize = "both engines see the win")]
    Resign,
    /// [`Adjudication::draw`].
    #[strum(serialize = "both engines see a draw")]
    Draw,
    /// [`Adjudication::max_moves`].
    #[strum(serialize = "the limit on moves is reached")]
    MaxMoves,
}

impl Adjudication {
    /// Its settings, as a folder's manifest names them.
    pub(crate) fn settings(&self) -> [(&'static str, Option<String>); 3] {
        [
            ("resign", self.resign.map(|resign| resign.to_string())),
            ("draw", self.draw.map(|draw| draw.to_string())),
            ("max moves", self.max_moves.map(|most| most.to_string())),
        ]
    }

    /// How an unfinished game ends here, if it does. `scores` has one for each move since the
    /// opening, for the player who made it.
    pub(super) fn judge(
        &self,
        turns: &Turns,
        scores: &[Option<Score>],
    ) -> Option<(End, Adjudicated)> {
        let length = turns.game().moves().len() as u32;
        // Whether each engine's last moves all show such a lead for a player.
        let agreed = |moves: u32, player: Player, holds: &dyn Fn(i64) -> bool| {
            let last = scores.iter().rev().zip(turns.history().iter().rev());
            let agreeing = last.take_while(|(score, (mover, _))| {
                let sign = if *mover == player { 1 } else { -1 };
                score.is_some_and(|score| holds(sign * lead(score)))
            });
            agreeing.count() / 2 >= moves as usize
        };
        if let Some(Resign { moves, score }) = self.resign
            && let Some(winner) = (Player::BOTH.into_iter())
                .find(|&player| agreed(moves, player, &|lead| lead >= score.into()))
        {
            return Some((End::Resigned(!winner), Adjudicated::Resign));
        }
        if let Some(Draw { after, moves, score }) = self.draw
            && length >= after
            && agreed(moves, Player::First, &|lead| lead.abs() <= score.into())
        {
            return Some((End::Drawn, Adjudicated::Draw));
        }
        self.max_moves.filter(|&most| length >= most).map(|_| (End::Drawn, Adjudicated::MaxMoves))
    }
}

/// A proven result lies beyond every estimate.
fn lead(score: Score) -> i64 {
    match score {
        Score::Estimate(cp) => cp.into(),
        Score::Win(_) => i64::MAX,
        Score::Loss(_) => -i64::MAX,
        Score::Draw => 0,
    }
}

/// The numbers of `key=N` words, given each key and its least value. Commas serve as spaces.
fn numbers<const N: usize>(text: &str, keys: [(&str, u32); N]) -> Result<[u32; N], String> {
    let form = keys.map(|(key, _)| format!("{key}=N")).join(" ");
    let mut found = [None; N];
    for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
        let (key, number) = word.split_once('=').unwrap_or((word, ""));
        let place = keys.iter().position(|&(known, _)| known == key);
        let place = place.ok_or_else(|| format!("'{word}' is not one of {form}"))?;
        let least = keys[place].1;
        found[place] = number.parse().ok().filter(|&number| number >= least);
        if found[place].is_none() {
            return Err(format!("{key} needs a whole number of {least} or more, not '{number}'"));
        }
    }
    match found.iter().position(Option::is_none) {
        Some(place) => Err(format!("{} is missing from {form}", keys[place].0)),
        None => Ok(found.map(Option::unwrap_or_default)),
    }
}

impl FromStr for Resign {
    type Err = String;

    fn from_str(text: &str) -> Result<Resign, String> {
        let [moves, score] = numbers(text, [("moves", 1), ("score", 1)])?;
        Ok(Resign { moves, score })
    }
}

impl fmt::Display for Resign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "moves={} score={}", self.moves, self.score)
    }
}

impl FromStr for Draw {
    type Err = String;

    fn from_str(text: &str) -> Result<Draw, String> {
        let [after, moves, score] = numbers(text, [("after", 0), ("moves", 1), ("score", 0)])?;
        Ok(Draw { after, moves, score })
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "after={} moves={} score={}", self.after, self.moves, self.score)
    }
}

#[cfg(test)]
mod tests {
    use lianzhu_rules::{Action, Game, Rules};

    use super::*;

    /// The end of a game whose moves had these scores, with `-` for none.
    fn judged(adjudication: Adjudication, scores: &str) -> Option<End> {
        let score = |word: &str| match word {
            "won" => Some(Score::Win(5)),
            "lost" => Some(Score::Loss(4)),
            _ => word.parse().ok().map(Score::Estimate),
        };
        let scores: Vec<_> = scores.split(' ').map(score).collect();
        let mut turns = Turns::new(Game::new(Rules::GOMOKU), Player::First);
        for point in Rules::GOMOKU.size().points().take(scores.len()) {
            turns.act(Action::Play(point.into())).unwrap();
        }
        adjudication.judge(&turns, &scores).map(|(end, _)| end)
    }

    #[test]
    fn a_game_is_given_up_only_when_both_engines_agree_for_long_enough() {
        let resign = Some(Resign { moves: 2, score: 500 });
        for (scores, loser) in [
            ("500 -500 600 -900", Some(Player::Second)),
            ("0 700 -700 won lost", Some(Player::First)),
            ("500 -500 600", None),
            ("500 -499 600 -900", None),
            ("0 -900 0 -900 0 -900", None),
            ("900 900 900 900", None),
            ("900 -900 900 - 900 -900", None),
        ] {
            let end = judged(Adjudication { resign, ..Adjudication::default() }, scores);
            assert_eq!(end, loser.map(End::Resigned), "{scores}");
        }
    }

    #[test]
    fn a_game_is_drawn_only_when_it_is_long_enough_and_even_to_both() {
        let draw = Some(Draw { after: 4, moves: 1, score: 10 });
        for (scores, drawn) in
            [("90 90 10 -10", true), ("0 0 0", false), ("0 0 0 11", false), ("0 0 - 0", false)]
        {
            let end = judged(Adjudication { draw, ..Adjudication::default() }, scores);
            assert_eq!(end, drawn.then_some(End::Drawn), "{scores}");
        }
    }
}
