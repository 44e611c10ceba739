//! Searches a game from its end to its start, so that what is proven late carries back to where a
//! short search would not see it; then forwards, so that what is proven early is not forgotten.

use lianzhu_client::{Launch, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Move, Verdict};

use super::mistake::MISTAKE;
use super::{Mistake, Review};
use crate::analysis::line::forced_reply;
use crate::analysis::{AnalysisError, Analyst, Outlook};

/// The milliseconds for each position, unless the engine's SPEC sets a limit.
const MOVETIME: u64 = 200;
/// How many times longer a second look is: at a suspected mistake, and for a proof or a defence.
const SECOND_LOOK: u64 = 2;
const HARD_LOOK: u64 = 8;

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
    let spare = total as u64 / 2 + HARD_LOOK;
    let mut reviewer = Reviewer { analyst: Analyst::start(engine, launch)?, go, spare };

    let mut position = game.clone();
    let mut outlooks = vec![reviewer.look(&position, reviewer.go.clone())?];
    while let Some(played) = position.undo() {
        progress(outlooks.len(), total);
        let actual = outlooks[outlooks.len() - 1].before(played);
        outlooks.push(reviewer.judge(&position, played, actual)?);
    }
    outlooks.reverse();

    let mut mistakes = Vec::new();
    for (index, &played) in game.moves().iter().enumerate() {
        let before = position.clone();
        position.play(played).map_err(AnalysisError::Illegal)?;
        if let Some(proven) =
            reviewer.follow(&outlooks[index], played, &position, &outlooks[index + 1])?
        {
            outlooks[index + 1] = proven;
        }
        mistakes.extend(Mistake::find(&before, played, &outlooks[index], &outlooks[index + 1]));
    }
    progress(total, total);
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
    /// How the side to move stands. A forced reply is judged by the position after it, and so is an
    /// empty board, on which some engines give a move and no score.
    fn look(&mut self, game: &Game, go: Go) -> Result<Outlook, AnalysisError> {
        let next = match forced_reply(game) {
            Some(block) => block,
            None => match self.analyst.outlook(game, &go) {
                Err(AnalysisError::NoScore) if game.stone_count() == 0 => {
                    game.rules().size().centre().into()
                }
                outlook => return outlook,
            },
        };
        let mut after = game.clone();
        after.play(next).map_err(AnalysisError::Illegal)?;
        Ok(self.look(&after, Go { searchmoves: Vec::new(), ..go })?.before(next))
    }

    /// How the side to move stands, given what the move that it played turned out to be worth.
    fn judge(
        &mut self,
        game: &Game,
        played: Move,
        actual: Outlook,
    ) -> Result<Outlook, AnalysisError> {
        if forced_reply(game) == Some(played) {
            self.spare += 1;
            return Ok(actual);
        }
        let found = self.look(game, self.go.clone())?;
        // A proof ends a search early, and what that saves can be spent elsewhere.
        self.spare += u64::from(found.verdict.is_some());
        let agrees = found.line.first() == Some(&played);
        let refuted = actual.is(Verdict::Loss) && !found.is(Verdict::Loss);
        if actual.is(Verdict::Win) && !found.is(Verdict::Win) {
            return Ok(actual);
        }
        if found.verdict.is_some() && !(refuted && agrees) {
            return Ok(found);
        }
        if !refuted && found.win_rate - actual.win_rate < MISTAKE {
            // In caro too, an engine may answer a four without looking further.
            let forced = !game.board().winning_points(!game.to_move()).is_empty();
            let is_truer = agrees && (forced || actual.is(Verdict::Draw));
            return Ok(if is_truer { actual.unproven() } else { found });
        }
        // Either the move is a mistake or the search was too short: look harder at the others.
        let others: Vec<Move> = game
            .safe_points()
            .into_iter()
            .map(Move::from)
            .chain([Move::Pass])
            .filter(|&other| other != played && game.check(other).is_ok())
            .collect();
        if others.is_empty() {
            return Ok(actual);
        }
        let other = self.look_again(game, others, if refuted { HARD_LOOK } else { SECOND_LOOK })?;
        // An engine may ignore `searchmoves`.
        let differs = other.line.first() != Some(&played);
        let better = other.win_rate > actual.win_rate || (refuted && !other.is(Verdict::Loss));
        let all_proven = other.verdict.is_some() && actual.verdict.is_some();
        let best = if differs && better { other } else { actual };
        // One move can prove a win, but a draw or a loss takes them all.
        Ok(if all_proven || best.is(Verdict::Win) { best } else { best.unproven() })
    }

    /// A proof for the position after `played`, if it has none although the one before it had.
    fn follow(
        &mut self,
        before: &Outlook,
        played: Move,
        game: &Game,
        known: &Outlook,
    ) -> Result<Option<Outlook>, AnalysisError> {
        if known.verdict.is_some() || !(before.is(Verdict::Win) || before.is(Verdict::Loss)) {
            return Ok(None);
        }
        if let Some(along_the_proof) = before.after(played) {
            return Ok(Some(along_the_proof));
        }
        let found = self.look_again(game, Vec::new(), HARD_LOOK)?;
        // The earlier proof stands, even if this search did not find how it goes on.
        Ok(Some(before.proof_after(played).filter(|_| found.verdict.is_none()).unwrap_or(found)))
    }

    fn look_again(
        &mut self,
        game: &Game,
        searchmoves: Vec<Move>,
        effort: u64,
    ) -> Result<Outlook, AnalysisError> {
        let mut go = Go { searchmoves, ..self.go.clone() };
        let effort = effort.min(self.spare.div_ceil(2));
        for limit in [&mut go.movetime, &mut go.nodes, &mut go.iters].into_iter().flatten() {
            *limit = limit.saturating_mul(effort).max(limit.div_ceil(4));
        }
        let outlook = self.look(game, go)?;
        self.spare -= if outlook.verdict.is_some() { effort / 2 } else { effort };
        Ok(outlook)
    }
}
