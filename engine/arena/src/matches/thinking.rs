//! What an engine said of its move, as a match keeps it in the journal and in SGF.

use std::time::Duration;

use lianzhu_client::Answer;
use lianzhu_rules::{Action, Notes, Score, Verdict};
use serde::{Deserialize, Serialize};

/// Our own SGF properties.
const SCORE: &str = "ES";
const DEPTH: &str = "ED";
const NODES: &str = "EN";
const TIME: &str = "MS";

/// The search behind one move. An engine need not report any of it.
///
/// ```
/// # use lianzhu_arena::matches::Thinking;
/// # use lianzhu_rules::{Notes, Score};
/// let mut notes = Notes::default();
/// assert_eq!(Thinking::read(&notes), None);
/// notes.set("ES", "mate -2");
/// assert_eq!(Thinking::read(&notes).unwrap().score, Some(Score::Loss(4)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Thinking {
    /// For the colour of the stone that was to be placed.
    pub score: Option<Score>,
    /// Plies looked ahead.
    pub depth: Option<u32>,
    /// Positions visited.
    pub nodes: Option<u64>,
    /// As the referee measured it; `None` if nobody was charged.
    pub time: Option<Duration>,
}

impl Thinking {
    /// What a record says of the move that has these notes, if anything.
    pub fn read(notes: &Notes) -> Option<Thinking> {
        let thinking = Thinking {
            score: notes.get(SCORE).and_then(read_score),
            depth: notes.get(DEPTH).and_then(|text| text.parse().ok()),
            nodes: notes.get(NODES).and_then(|text| text.parse().ok()),
            time: notes.get(TIME).and_then(|text| text.parse().ok()).map(Duration::from_millis),
        };
        (thinking != Thinking::default()).then_some(thinking)
    }

    pub(super) fn write(&self, notes: &mut Notes) {
        let milliseconds = self.time.map(|time| time.as_millis()).filter(|&count| count > 0);
        let properties = [
            (TIME, milliseconds.map(|count| count.to_string())),
            (SCORE, self.score.map(score_text)),
            (DEPTH, self.depth.map(|depth| depth.to_string())),
            (NODES, self.nodes.map(|nodes| nodes.to_string())),
        ];
        for (name, value) in properties {
            if let Some(value) = value {
                notes.set(name, value);
            }
        }
    }

    /// Rounded as it is stored, so that a resumed match adds up to the same.
    pub(super) fn of(answer: &Answer<Action>) -> Thinking {
        let info = answer.lines.first().cloned().unwrap_or_default();
        let score = if info.proven == Some(Verdict::Draw) { Some(Score::Draw) } else { info.score };
        Thinking {
            score: score.map(|score| score.mate().map_or(score, mate_in)),
            depth: info.depth,
            nodes: info.nodes,
            time: Some(Duration::from_micros(answer.elapsed.as_micros() as u64)),
        }
    }
}

/// The inverse of [`Score::mate`].
fn mate_in(moves: i64) -> Score {
    let plies = u32::try_from(moves.unsigned_abs()).unwrap_or(u32::MAX).saturating_mul(2);
    if moves > 0 { Score::Win(plies - 1) } else { Score::Loss(plies) }
}

fn score_text(score: Score) -> String {
    match (score, score.mate()) {
        (Score::Estimate(cp), _) => format!("cp {cp}"),
        (_, Some(moves)) => format!("mate {moves}"),
        (_, None) => "draw".to_owned(),
    }
}

fn read_score(text: &str) -> Option<Score> {
    match text.split_once(' ') {
        Some(("cp", cp)) => cp.parse().ok().map(Score::Estimate),
        Some(("mate", moves)) => moves.parse().ok().map(mate_in),
        _ => (text == "draw").then_some(Score::Draw),
    }
}

/// The journal's form. It keeps the times in a list of their own.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
}

impl From<Thinking> for Stored {
    fn from(Thinking { score, depth, nodes, .. }: Thinking) -> Stored {
        Stored { score: score.map(score_text), depth, nodes }
    }
}

impl From<Stored> for Thinking {
    fn from(Stored { score, depth, nodes }: Stored) -> Thinking {
        Thinking { score: score.as_deref().and_then(read_score), depth, nodes, time: None }
    }
}
