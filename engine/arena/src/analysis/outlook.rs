//! How a side stands, from an engine's line or from the rules.

use lianzhu_client::Answer;
use lianzhu_protocol::Info;
use lianzhu_rules::{Game, Move, Outcome, Score, Verdict};

/// A position's worth to the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    /// The expected result, from 0 to 1.
    pub win_rate: f64,
    /// The result, if it is proven.
    pub verdict: Option<Verdict>,
    /// How many more moves the winner needs, if that is known.
    pub distance: Option<u32>,
    /// The best move and the play expected after it; empty if the game is over, or none is known.
    pub line: Vec<Move>,
}

impl Outlook {
    /// What an `info` line says; `None` if it has no score.
    pub fn of_info(info: &Info) -> Option<Outlook> {
        Some(Outlook {
            win_rate: info.win_rate()?,
            verdict: info.proven.or(info.score.and_then(Score::verdict)),
            distance: info.score.and_then(Score::mate).map(|moves| moves.unsigned_abs() as u32),
            line: info.pv.clone(),
        })
    }

    /// What a search concluded. The line starts with its move, even if its last `info` did not.
    pub fn of_answer(answer: &Answer) -> Option<Outlook> {
        let own = answer.lines.iter().find(|info| info.pv.first() == Some(&answer.best));
        match own {
            Some(info) => Outlook::of_info(info),
            None => Some(Outlook {
                line: vec![answer.best],
                ..Outlook::of_info(answer.lines.first()?)?
            }),
        }
    }

    /// What the rules say of a finished game.
    pub fn of_ending(game: &Game) -> Option<Outlook> {
        let (verdict, win_rate, distance) = match game.outcome()? {
            Outcome::Draw => (Verdict::Draw, 0.5, None),
            Outcome::Win(side) if side == game.to_move() => (Verdict::Win, 1.0, Some(0)),
            Outcome::Win(_) => (Verdict::Loss, 0.0, Some(0)),
        };
        Some(Outlook { win_rate, verdict: Some(verdict), distance, line: Vec::new() })
    }

    /// The worth of the move that led here, to the side that played it.
    pub fn before(&self, played: Move) -> Outlook {
        let winners_move = u32::from(self.verdict == Some(Verdict::Loss));
        Outlook {
            win_rate: 1.0 - self.win_rate,
            verdict: self.verdict.map(|verdict| -verdict),
            distance: self.distance.map(|moves| moves.saturating_add(winners_move)),
            line: [played].into_iter().chain(self.line.iter().copied()).collect(),
        }
    }

    /// The opponent's outlook after `played`, if the line starts with that move and goes on.
    pub fn after(&self, played: Move) -> Option<Outlook> {
        let line = self.line.strip_prefix(&[played]).filter(|line| !line.is_empty())?;
        let winners_move = u32::from(self.is(Verdict::Win));
        Some(Outlook {
            win_rate: 1.0 - self.win_rate,
            verdict: self.verdict.map(|verdict| -verdict),
            distance: self.distance.map(|moves| moves.saturating_sub(winners_move)),
            line: line.to_vec(),
        })
    }

    /// The opponent's outlook after `played`, if this one's win or loss proves it.
    pub(super) fn proof_after(&self, played: Move) -> Option<Outlook> {
        let (verdict, win_rate) = match self.verdict? {
            Verdict::Win if self.line.first() == Some(&played) => (Verdict::Loss, 0.0),
            // Every move of a lost position loses.
            Verdict::Loss => (Verdict::Win, 1.0),
            _ => return None,
        };
        let somehow =
            Outlook { win_rate, verdict: Some(verdict), distance: None, line: Vec::new() };
        Some(self.after(played).unwrap_or(somehow))
    }

    /// The same as an estimate: for a position of which only one move's result is proven.
    pub(super) fn unproven(self) -> Outlook {
        Outlook { verdict: None, distance: None, ..self }
    }

    /// Whether this result is proven.
    pub fn is(&self, verdict: Verdict) -> bool {
        self.verdict == Some(verdict)
    }
}
