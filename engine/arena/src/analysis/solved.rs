//! The proven worth of each empty point.

use std::time::Duration;

use lianzhu_client::{Launch, Spec};
use lianzhu_protocol::{Go, Info};
use lianzhu_rules::{Game, Point, Verdict};

use super::{AnalysisError, Analyst, Outlook};

/// What playing on a point leads to, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolvedPoint {
    /// The point.
    pub point: Point,
    /// The result with best play after it.
    pub verdict: Verdict,
    /// How many moves the winner needs, this one included if it is the winner's.
    pub distance: Option<u32>,
}

/// Every point that an engine's solver can prove in this time, best first. On a small enough
/// position that is all of them; the others are left out.
pub fn solve_points(
    game: &Game,
    engine: &Spec,
    time: Duration,
    launch: &Launch,
) -> Result<Vec<SolvedPoint>, AnalysisError> {
    let go = Go { multipv: Some(game.legal_points().len() as u32 + 1), ..solving(time) };
    Ok(solved_points(game, &Analyst::start(engine, launch)?.answer(game, &go)?.lines))
}

/// The points that these lines prove, then the fouls, which need no proof.
pub fn solved_points(game: &Game, lines: &[Info]) -> Vec<SolvedPoint> {
    let (board, side) = (game.board(), game.to_move());
    let proven = lines.iter().filter_map(Outlook::of_info).filter_map(|outlook| {
        let point = outlook.line.first().filter(|&&first| game.check(first).is_ok())?.point()?;
        let solved = SolvedPoint { point, verdict: outlook.verdict?, distance: outlook.distance };
        (!board.is_forbidden(point, side)).then_some(solved)
    });
    let fouls = game.legal_points().into_iter().filter(|&point| board.is_forbidden(point, side));
    let lost = |point| SolvedPoint { point, verdict: Verdict::Loss, distance: Some(0) };
    proven.chain(fouls.map(lost)).collect()
}

pub(super) fn solving(time: Duration) -> Go {
    Go {
        algo: Some("solve".to_owned()),
        movetime: Some(time.as_millis().max(1) as u64),
        ..Go::default()
    }
}
