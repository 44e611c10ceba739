//! Searches a game from its end to its start, so that what is proven late carries back to earlier
//! positions, where a short search would not see it.

use lianzhu_protocol::{Go, Launch, Spec, Verdict};
use lianzhu_rules::{Game, Move};

use super::mistake::MISTAKE;
use super::{Mistake, Review};
use crate::analysis::{AnalysisError, Analyst, Outlook};

/// The milliseconds for each position, unless the engine's SPEC sets a limit.
const MOVETIME: u64 = 200;
/// How many times longer a second look is: at a suspected mistake, and at a defence to a lost game.
const SECOND_LOOK: u64 = 2;
const LOOK_FOR_DEFENCE: u64 = 8;

/// Reviews a game with an engine that reports scores. `progress` hears how many positions are done,
/// and how many there are.
pub fn review(
    game: &Game,
    engine: &Spec,
    launch: &Launch,
    mut progress: impl FnMut(usize, usize),
) -> Result<Review, AnalysisError> {
    let mut go = engine.go.clone();
    go.seed = go.seed.or(Some(1));
    if !go.has_limit() {
        go.movetime = Some(MOVETIME);
    }
    let total = game.moves().len() + 1;
    progress(0, total);
    let mut reviewer = Reviewer {
        analyst: Analyst::start(engine, launch)?,
        go,
        spare: total as u64 / 2 + LOOK_FOR_DEFENCE,
    };
    let mut position = game.clone();
    let mut reply = reviewer.analyst.outlook(&position, &reviewer.go)?;
    let (mut outlooks, mut mistakes) = (Vec::new(), Vec::new());
    while let Some(played) = position.undo() {
        progress(outlooks.len() + 1, total);
        let before = reviewer.judge(&position, played, reply.before(played))?;
        mistakes.extend(Mistake::find(&position, played, &before, &reply));
        outlooks.push(std::mem::replace(&mut reply, before));
    }
    outlooks.push(reply);
    progress(total, total);
    outlooks.reverse();
    mistakes.reverse();
    Ok(Review { game: game.clone(), outlooks, mistakes })
}

struct Reviewer {
    analyst: Analyst,
    go: Go,
    /// The effort left for second looks, counted in first looks, so that a game full of mistakes
    /// still ends in good time.
    spare: u64,
}

impl Reviewer {
    /// How the side to move stands, given what the move that it played turned out to be worth.
    fn judge(
        &mut self,
        game: &Game,
        played: Move,
        actual: Outlook,
    ) -> Result<Outlook, AnalysisError> {
        let found = self.analyst.outlook(game, &self.go)?;
        let agrees = found.line.first() == Some(&played);
        let refuted = actual.is(Verdict::Loss) && !found.is(Verdict::Loss);
        let suspect = refuted || found.win_rate - actual.win_rate >= MISTAKE;
        // A proof ends a search early, and what that saves can be spent elsewhere.
        self.spare += u64::from(found.verdict.is_some());
        // The engine's own proof stands, and so does the game's.
        if found.verdict.is_some() && !(refuted && agrees) {
            return Ok(if found.is(Verdict::Win) || !actual.is(Verdict::Win) {
                found
            } else {
                actual
            });
        }
        if !suspect {
            return Ok(if actual.is(Verdict::Win) || (agrees && actual.is(Verdict::Draw)) {
                actual
            } else {
                found
            });
        }
        // Either the move is a mistake or the search was too short: look harder at the others.
        let effort = if refuted { LOOK_FOR_DEFENCE } else { SECOND_LOOK };
        Ok(match self.best_other(game, played, effort)? {
            Some(other)
                if other.win_rate > actual.win_rate || (refuted && !other.is(Verdict::Loss)) =>
            {
                other
            }
            _ => actual,
        })
    }

    /// The best move but `played`; `None` if there is none, or the engine cannot be kept to them.
    fn best_other(
        &mut self,
        game: &Game,
        played: Move,
        effort: u64,
    ) -> Result<Option<Outlook>, AnalysisError> {
        let mut go = self.go.clone();
        let others = game.safe_points().into_iter().map(Move::from);
        go.searchmoves = others.filter(|&other| other != played).collect();
        if go.searchmoves.is_empty() {
            return Ok(None);
        }
        let effort = effort.min(self.spare.div_ceil(2));
        self.spare -= effort;
        for limit in [&mut go.movetime, &mut go.nodes, &mut go.iters].into_iter().flatten() {
            *limit = limit.saturating_mul(effort).max(limit.div_ceil(4));
        }
        let outlook = self.analyst.outlook(game, &go)?;
        Ok((outlook.line.first() != Some(&played)).then_some(outlook))
    }
}
