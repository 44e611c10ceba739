//! Looking a position up.
//!
//! A move is known if a game played it here, or if some record holds the position that it leads to,
//! by whatever order of moves. So every empty point is tried: a Yixin database has no moves at all.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use lianzhu_rules::{Analysis, Game, Mark, Move, Notes, Point, Score, Side};

use crate::key::{Hashes, Key};
use crate::said::Said;
use crate::{Library, Result, Tally, tally};

/// What is known of a position, in the orientation in which it was asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Known {
    /// The games whose main line reached it.
    pub tally: Tally,
    /// The user's comment, then those of games, studies and databases.
    pub comment: String,
    /// The labels, the user's before any other on the same point.
    pub labels: Vec<(Point, String)>,
    /// The marks, likewise.
    pub marks: Vec<(Point, Mark)>,
    /// The best analysis so far.
    pub analysis: Option<Analysis>,
    /// The user's part of the comment, labels and marks: what [`Library::annotate`] replaces.
    pub own: Notes,
    /// The most played first, and then the best.
    pub moves: Vec<KnownMove>,
}

/// A move that is known in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownMove {
    /// The move. Of several that are the same by symmetry, the one that the records show.
    pub played: Move,
    /// The others.
    pub twins: Vec<Point>,
    /// The games that played it, or one of its twins, in this position.
    pub tally: Tally,
    /// The label on its point.
    pub label: Option<String>,
    /// The comment on the position that it leads to.
    pub comment: Option<String>,
    /// Its worth to the side that plays it. A win or loss in 0 plies is of unknown length.
    pub score: Option<Score>,
}

impl Library {
    /// What is known of a position, under any rotation, reflection and order of moves.
    pub fn look_up(&self, position: &Game) -> Result<Known> {
        let connection = self.read()?;
        let size = position.rules().size();
        let hashes = Hashes::of(position);
        let key = hashes.key();
        let said = Said::of(&connection, size, key)?;
        let mut known = Known {
            comment: said.comment(),
            labels: said.labels(),
            marks: said.marks(),
            analysis: said.analysis(),
            own: said.own(),
            ..Known::default()
        };
        let mut played: HashMap<Move, Tally> = HashMap::new();
        for count in tally::counts(&connection, key.number)? {
            known.tally.add(count.outcome, count.games);
            if let Some(next) = key.decode(size, count.next) {
                played.entry(next).or_default().add(count.outcome, count.games);
            }
        }

        let mut by_position: BTreeMap<i64, Vec<Candidate>> = BTreeMap::new();
        for next in position.board().empty_points().map(Move::Place).chain([Move::Pass]) {
            let tally = played.remove(&next).unwrap_or_default();
            let key = hashes.after(next).key();
            if next != Move::Pass || tally.games > 0 || may_have_passed(position) {
                by_position.entry(key.number).or_default().push(Candidate { next, key, tally });
            }
        }
        for twins in by_position.into_values() {
            let after = Said::of(&connection, size, twins[0].key)?;
            let found = known_move(&twins, &after, &known);
            known.moves.extend(found);
        }
        known
            .moves
            .sort_by_key(|it| (Reverse(it.tally.games), Reverse(merit(it.score)), it.played));
        Ok(known)
    }
}

struct Candidate {
    next: Move,
    /// That of the position after it.
    key: Key,
    tally: Tally,
}

/// What is known of moves that all lead to one position, if anything is.
fn known_move(twins: &[Candidate], after: &Said, here: &Known) -> Option<KnownMove> {
    let label_of = |twin: &Candidate| {
        let label = here.labels.iter().find(|(point, _)| twin.next == Move::Place(*point));
        label.map(|(_, text)| text.clone())
    };
    let best_score = |twin: &Candidate| {
        let analysis = here.analysis.as_ref()?;
        (analysis.line.first() == Some(&twin.next)).then_some(analysis.score)
    };
    let mut tally = Tally::default();
    twins.iter().for_each(|twin| tally += twin.tally);
    let from_here = twins.iter().find_map(best_score);
    if tally.games == 0 && after.orientation().is_none() && from_here.is_none() {
        return None;
    }
    let shown = twins.iter().rev().max_by_key(|twin| {
        let lies_as_recorded = after.orientation() == Some(twin.key.orientation);
        (twin.tally.games, label_of(twin).is_some(), lies_as_recorded, best_score(twin).is_some())
    })?;
    let from_after = after.analysis().map(|analysis| for_the_mover(analysis.score));
    let scores = [from_after, from_here].into_iter().flatten();
    let proven = scores.clone().filter(|score| score.verdict().is_some());
    let others = twins.iter().filter(|twin| twin.next != shown.next);
    Some(KnownMove {
        played: shown.next,
        twins: others.filter_map(|twin| twin.next.point()).collect(),
        tally,
        label: label_of(shown).or_else(|| twins.iter().find_map(label_of)).or(after.move_label()),
        comment: Some(after.comment()).filter(|comment| !comment.is_empty()),
        score: proven.chain(scores).next(),
    })
}

/// Whether the position after a pass, if a record holds it, comes after this one. Passing back
/// leads to where a pass was made, and is no move that anyone recorded.
fn may_have_passed(position: &Game) -> bool {
    let black = position.board().stones().filter(|&(_, side)| side == Side::Black).count();
    let is_black_ahead = 2 * black > position.stone_count();
    is_black_ahead == (position.to_move() == Side::White)
}

/// A position's score, as that of the move that led to it.
fn for_the_mover(score: Score) -> Score {
    let longer = |plies: u32| if plies == 0 { 0 } else { plies + 1 };
    match score {
        Score::Estimate(estimate) => Score::Estimate(estimate.saturating_neg()),
        Score::Win(plies) => Score::Loss(longer(plies)),
        Score::Loss(plies) => Score::Win(longer(plies)),
        Score::Draw => Score::Draw,
    }
}

/// Wins first, the quickest of them first; then estimates; then what is not known; then losses.
fn merit(score: Option<Score>) -> (u8, i64) {
    match score {
        Some(Score::Win(0)) => (3, i64::MIN),
        Some(Score::Win(plies)) => (3, -i64::from(plies)),
        Some(Score::Estimate(estimate)) => (2, estimate.into()),
        Some(Score::Draw) => (2, 0),
        None => (1, 0),
        Some(Score::Loss(plies)) => (0, plies.into()),
    }
}
