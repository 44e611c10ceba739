//! `solve`: a position's exact value, by search.
//!
//! A prover answers one kind of question: can this side force a win within so many moves? Asking
//! it of each root move, for one move more each round, finds the quickest win and the slowest loss.
//! A draw is a position where the answer for both sides is "never".

mod answer;
mod any_rules;
mod freestyle;
mod needs;
mod pairing;

use std::cmp::Reverse;
use std::sync::Arc;

use lianzhu_rules::{Game, Move, Outcome, Score, Side};
use rand::seq::SliceRandom;

use crate::board::{Board, MoveScores, Tables};
use crate::budget::Budget;
use crate::job::Job;
use crate::memory::TableContext;
use crate::table::Table;
use crate::tactics::sensible_moves;
use crate::{Line, Refusal, Report, pvs};
use answer::Answer;

/// With no more empty points than this, any position is solved quickly, whatever the rules.
const FEW_EMPTIES: usize = 12;
/// With more than this, only the freestyle prover has any hope of a draw.
const MANY_EMPTIES: usize = 30;

pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    job.budget.stop_at_target();
    if freestyle::can_prove(job.game.rules()) || job.empties() <= MANY_EMPTIES {
        return solve(job);
    }
    // A long win on a large board is found only by a selective search, whose proofs are sound
    // but not always the shortest.
    let quick = job.in_stage(job.budget.stage(0.1).with_node_cap(200_000), solve)?;
    if quick.is_proven() {
        return Ok(quick);
    }
    let mut report = job.in_stage(job.budget.stage(1.0), pvs::search)?;
    for line in report.lines.iter_mut().filter(|line| line.score.verdict().is_none()) {
        *line = Line::new(Score::Estimate(0), vec![line.moves[0]]);
    }
    Ok(report)
}

/// Whether trying to solve the position is worth a player's time.
pub(crate) fn is_promising(job: &Job) -> bool {
    freestyle::can_prove(job.game.rules()) || job.empties() <= FEW_EMPTIES
}

/// What is known of one move.
#[derive(Clone, Copy)]
struct Candidate {
    next: Move,
    wins: Answer,
    loses: Answer,
    /// Set once the answers settle it.
    score: Option<Score>,
}

impl Candidate {
    /// The most that the move is proven to be worth.
    fn ceiling(&self) -> Option<(Move, Score)> {
        let cannot_win = (self.wins == Answer::Never).then_some(Score::Draw);
        Some((self.next, self.score.or(cannot_win)?))
    }
}

struct Solver<'a> {
    table: &'a Table,
    patterns: Arc<Tables>,
    budget: Budget<'a>,
    rounds: u32,
}

/// Solves as many of the best moves as the job wants. A line that is not proven scores 0.
pub(crate) fn solve(job: &mut Job) -> Result<Report, Refusal> {
    let rules = job.game.rules();
    let (wanted, unsearched) = (job.lines_wanted(), job.unsearched_line());
    let mut moves = job.moves.clone();
    moves.shuffle(&mut job.rng());
    let few = job.empties() <= FEW_EMPTIES;
    let patterns = job.memory.patterns(rules);
    let evaluator = job.strong_evaluator();
    let table = job.memory.table(TableContext { rules, evaluator, lasting: true })?;
    let mut solver = Solver { table, patterns, budget: job.budget.clone(), rounds: 0 };
    // Where speed is no concern, equal moves are left in the order that chance gave them.
    if few {
        moves.sort_by_key(|&next| next == Move::Pass)
    } else {
        solver.order(job.game, &mut moves)
    }

    let (candidates, settled) = solver.rank(job.game, &moves, wanted);
    let depth = 2 * solver.rounds;
    let ceilings = candidates.iter().filter_map(Candidate::ceiling).collect();
    let lines = candidates.into_iter().take(wanted).enumerate().map(|(rank, candidate)| {
        // The best line speaks for the position, which only a win or a finished search settles.
        let score =
            candidate.score.filter(|score| rank > 0 || settled || matches!(score, Score::Win(_)));
        let proven = score.and_then(|score| solver.line(job.game, candidate.next, score));
        proven.unwrap_or_else(|| Line::new(Score::Estimate(0), vec![candidate.next]))
    });
    let mut lines: Vec<Line> = lines.collect();
    if depth <= 2 && !settled {
        lines = vec![unsearched];
    }
    job.budget.absorb(&solver.budget);
    Ok(Report { ceilings, ..Report::new(depth, lines, &job.budget) })
}

impl Solver<'_> {
    /// The moves, best first, and whether the best `wanted` are settled.
    fn rank(&mut self, game: &Game, moves: &[Move], wanted: usize) -> (Vec<Candidate>, bool) {
        let unknown =
            |&next| Candidate { next, wins: Answer::NotYet, loses: Answer::NotYet, score: None };
        let mut candidates: Vec<Candidate> = moves.iter().map(unknown).collect();
        let mut settled = None;
        for round in 1.. {
            self.rounds = self.rounds.max(round);
            settled = self.round(&mut game.clone(), &mut candidates, wanted, round);
            if settled != Some(false) {
                break;
            }
        }
        candidates.sort_by_key(|candidate| {
            Reverse(match candidate.score {
                Some(Score::Win(plies)) => (3, -(plies as i32)),
                Some(Score::Loss(plies)) => (0, plies as i32),
                Some(_) => (2, 0),
                None => (1, 0),
            })
        });
        (candidates, settled.is_some())
    }

    /// Looks for wins and losses of `round` moves, and says whether that settles the best `wanted`.
    fn round(
        &mut self,
        game: &mut Game,
        candidates: &mut [Candidate],
        wanted: usize,
        round: u32,
    ) -> Option<bool> {
        let side = game.to_move();
        let mut wins = candidates.iter().filter(|candidate| candidate.wins == Answer::Yes).count();
        for candidate in candidates.iter_mut().filter(|candidate| candidate.wins == Answer::NotYet)
        {
            candidate.wins = self.ask_after(game, candidate.next, side, round - 1)?;
            if candidate.wins == Answer::Yes {
                candidate.score = Some(Score::Win(2 * round - 1));
                wins += 1;
                if wins == wanted {
                    return Some(true);
                }
            }
        }
        // Only as many moves as are wanted need to be shown safe.
        let (mut safe, mut unsure) = (wins, false);
        for candidate in candidates.iter_mut().filter(|candidate| candidate.wins != Answer::Yes) {
            if safe == wanted {
                break;
            }
            if candidate.loses == Answer::NotYet {
                candidate.loses = self.ask_after(game, candidate.next, !side, round)?;
            }
            match (candidate.wins, candidate.loses) {
                (_, Answer::Yes) => {
                    candidate.wins = Answer::Never;
                    candidate.score.get_or_insert(Score::Loss(2 * round));
                }
                (Answer::Never, Answer::Never) => candidate.score = Some(Score::Draw),
                _ => unsure = true,
            }
            safe += usize::from(candidate.loses != Answer::Yes);
        }
        Some(!unsure && candidates.iter().all(|candidate| candidate.wins != Answer::NotYet))
    }

    /// Whether `attacker` wins within `moves` more of its own after `next`. `None` if the budget ran out.
    fn ask_after(
        &mut self,
        game: &mut Game,
        next: Move,
        attacker: Side,
        moves: u32,
    ) -> Option<Answer> {
        game.play(next).ok()?;
        let answer = match game.outcome() {
            Some(outcome) => {
                Some(if outcome == Outcome::Win(attacker) { Answer::Yes } else { Answer::Never })
            }
            None if moves == 0 => Some(Answer::NotYet),
            None if freestyle::can_prove(game.rules()) => {
                freestyle::ask(game, attacker, moves, self.table, &mut self.budget)
            }
            None => {
                let board = Board::new(game, Arc::clone(&self.patterns));
                any_rules::ask(board, attacker, moves, self.table, &mut self.budget)
            }
        };
        game.undo();
        answer
    }

    /// A win or loss played out to its end by solving each position on the way, which the table
    /// makes cheap. `None` if the budget ran out all the same.
    fn line(&mut self, game: &Game, first: Move, score: Score) -> Option<Line> {
        let (mut game, mut line) = (game.clone(), vec![first]);
        game.play(first).ok()?;
        while score != Score::Draw && !game.is_over() {
            let mut moves = sensible_moves(&game);
            self.order(&game, &mut moves);
            let (candidates, settled) = self.rank(&game, &moves, 1);
            line.push(settled.then_some(candidates[0].next)?);
            game.play(candidates[0].next).ok()?;
        }
        Some(Line::new(score, line))
    }

    /// Puts the likeliest moves first.
    fn order(&self, game: &Game, moves: &mut [Move]) {
        if freestyle::can_prove(game.rules()) {
            let weights = freestyle::weights(game);
            return moves.sort_by_key(|next| {
                Reverse(next.point().map(|point| weights[game.rules().size().index(point)]))
            });
        }
        let board = Board::new(game, Arc::clone(&self.patterns));
        let mut scores = MoveScores::new(&board);
        moves.sort_by_cached_key(|&next| Reverse(scores.remove(board.grid().cell_of_move(next))));
    }
}
