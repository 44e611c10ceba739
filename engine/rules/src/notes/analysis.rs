//! What an engine found in a position, kept among its notes.

use super::Notes;
use crate::{Move, Score, Size};

/// `XS[120]`, `XS[win 21]`, `XS[loss 4]` or `XS[draw]`.
const SCORE: &str = "XS";
const DEPTH: &str = "XD";
const NODES: &str = "XN";
/// A value for each move, written as a move is.
pub(super) const LINE: &str = "XV";
const ENGINE: &str = "XE";
const ALL: [&str; 5] = [SCORE, DEPTH, NODES, LINE, ENGINE];

/// An engine's judgement of a position.
///
/// ```
/// # use lianzhu_rules::{Analysis, Notes, Score, Size};
/// let size = Size::new(15, 15);
/// let analysis = Analysis { depth: 9, ..Analysis::of(Score::Win(21)) };
/// let mut notes = Notes::default();
/// notes.set_analysis(size, &analysis);
/// assert_eq!(notes.analysis(size), Some(analysis));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// For the side to move. A win or loss in 0 plies is one whose length is not known.
    pub score: Score,
    /// In plies; 0 if not known.
    pub depth: u32,
    /// The positions searched; 0 if not known.
    pub nodes: u64,
    /// The best line, which may be empty.
    pub line: Vec<Move>,
    /// The engine's name, which may be empty.
    pub engine: String,
}

impl Analysis {
    /// A score, and nothing else.
    pub fn of(score: Score) -> Analysis {
        Analysis { score, depth: 0, nodes: 0, line: Vec::new(), engine: String::new() }
    }

    /// A proof is better than any estimate, and a shorter proof than a longer. Otherwise the
    /// deeper search is better, and then the larger.
    pub fn is_better_than(&self, other: &Analysis) -> bool {
        self.merit() > other.merit()
    }

    fn merit(&self) -> (u32, u32, u64, usize) {
        let proof = match self.score {
            Score::Estimate(_) => 0,
            Score::Draw | Score::Win(0) | Score::Loss(0) => 1,
            Score::Win(plies) | Score::Loss(plies) => (u32::MAX - plies).max(1),
        };
        (proof, self.depth, self.nodes, self.line.len())
    }
}

impl Notes {
    /// The analysis, if there is a score.
    pub fn analysis(&self, size: Size) -> Option<Analysis> {
        let text = self.get(SCORE)?.trim();
        let score = match text.split_once(' ') {
            Some(("win", plies)) => Score::Win(plies.parse::<u16>().ok()?.into()),
            Some(("loss", plies)) => Score::Loss(plies.parse::<u16>().ok()?.into()),
            _ if text == "draw" => Score::Draw,
            _ => Score::Estimate(text.parse().ok()?),
        };
        let read_move = |value: &str| match value {
            "" => Some(Move::Pass),
            _ => size.from_letters(value).map(Move::Place),
        };
        Some(Analysis {
            score,
            depth: self.get(DEPTH).and_then(|depth| depth.parse().ok()).unwrap_or(0),
            nodes: self.get(NODES).and_then(|nodes| nodes.parse().ok()).unwrap_or(0),
            line: self.values(LINE).map_while(read_move).collect(),
            engine: self.get(ENGINE).unwrap_or_default().to_owned(),
        })
    }

    /// Replaces the analysis. Its line is cut at a point off the board.
    pub fn set_analysis(&mut self, size: Size, analysis: &Analysis) {
        ALL.into_iter().for_each(|name| self.remove(name));
        let score = match analysis.score {
            Score::Estimate(estimate) => estimate.to_string(),
            Score::Win(plies) => format!("win {plies}"),
            Score::Loss(plies) => format!("loss {plies}"),
            Score::Draw => "draw".to_owned(),
        };
        self.add(SCORE, [score]);
        for (name, count) in [(DEPTH, analysis.depth.into()), (NODES, analysis.nodes)] {
            if count > 0 {
                self.add(name, [count.to_string()]);
            }
        }
        let write_move = |next: &Move| match *next {
            Move::Pass => Some(String::new()),
            Move::Place(point) => size.contains(point).then(|| size.letters(point)),
        };
        let line: Vec<String> = analysis.line.iter().map_while(write_move).collect();
        self.set_all(LINE, &line);
        if !analysis.engine.is_empty() {
            self.add(ENGINE, [&analysis.engine]);
        }
    }

    /// Whether a property is one of those that hold the analysis.
    pub fn is_analysis(name: &str) -> bool {
        ALL.contains(&name)
    }
}
