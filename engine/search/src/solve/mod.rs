//! `solve`: a position's exact value, by search.
//!
//! A prover answers one kind of question: can this side force a win within so many moves? Asking
//! it of each root move, for one move more each round, finds the quickest win and the slowest loss.
//! A draw is a position where the answer for both sides is "never".

mod answer;
mod any_rules;
mod certificate;
mod context;
mod deep;
mod freestyle;

use std::cmp::Reverse;
use std::sync::Arc;

use lianzhu_rules::{Game, Move, Outcome, Score, Side};
use rand::seq::SliceRandom;

pub(crate) use certificate::prove;

use crate::board::{Board, MoveScores, Tables};
use crate::budget::Budget;
use crate::job::Job;
use crate::memory::TableContext;
use crate::table::Table;
use crate::tactics::sensible_moves;
use crate::{Line, Refusal, Report, pvs};
use answer::{ANY_MOVES, Answer};
use context::Context;
use freestyle::depth_first;

/// With no more empty points than this, any position is solved quickly, whatever the rules.
const FEW_EMPTIES: usize = 12;
/// With more than this, `pvs` finds a win sooner than the prover for any rules.
const MANY_EMPTIES: usize = 30;
/// The nodes for the rounds, where a deep search can take over.
const ROUND_NODES: u64 = 2_000_000;
/// Table entries that took fewer nodes than this are not worth saving.
pub(crate) const WORTH_SAVING: u16 = answer::priority(256);

pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    job.budget.stop_at_target();
    if is_within_reach(job.game) {
        return solve(job);
    }
    // A long win on a large board is found only by a selective search, whose proofs are sound
    // but not always the shortest.
    let quick = job.in_stage(job.budget.stage(0.1).with_node_cap(200_000), solve)?;
    if quick.is_proven() {
        return Ok(quick);
    }
    let may_draw = freestyle::fits(job.game.rules());
    let nodes = if may_draw { ROUND_NODES } else { u64::MAX };
    let mut report = job.in_stage(job.budget.stage(1.0).with_node_cap(nodes), pvs::search)?;
    if may_draw && !report.is_proven() && !job.budget.poll() {
        let solved = solve(job)?;
        if solved.is_proven() {
            return Ok(solved);
        }
        report = Report { nodes: solved.nodes, elapsed: solved.elapsed, ..report };
    }
    for line in report.lines.iter_mut().filter(|line| line.score.verdict().is_none()) {
        *line = Line::new(Score::Estimate(0), vec![line.moves[0]]);
    }
    Ok(report)
}

/// Whether the provers are the best way to look for a win.
fn is_within_reach(game: &Game) -> bool {
    let empties = game.rules().size().area() - game.stone_count();
    freestyle::can_prove(game.rules()) || empties <= MANY_EMPTIES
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

struct Solver<'t, 'b> {
    table: &'t Table,
    patterns: Arc<Tables>,
    budget: Budget<'b>,
    rounds: u32,
}

/// Solves as many of the best moves as the job wants. A line that is not proven scores 0.
pub(crate) fn solve(job: &mut Job) -> Result<Report, Refusal> {
    // A deep search values the position, and not its moves.
    if job.lines_wanted() > 1 || job.moves != sensible_moves(job.game) {
        return solve_in_rounds(job);
    }
    let report = job.in_stage(job.budget.stage(1.0).with_node_cap(ROUND_NODES), solve_in_rounds)?;
    if report.is_proven() || job.budget.poll() {
        return Ok(report);
    }
    let game = job.game;
    let threads = job.threads;
    let mut solver = Solver::new(job)?;
    let line = solver.solve_deeply(game, threads);
    let budget = solver.budget;
    job.budget.absorb(&budget);
    let Some(line) = line else {
        return Ok(Report { nodes: job.budget.nodes(), elapsed: job.budget.elapsed(), ..report });
    };
    let ceilings = job.moves.iter().map(|&next| (next, line.score)).collect();
    let depth = report.depth.max(line.moves.len() as u32);
    Ok(Report { ceilings, ..Report::new(depth, vec![line], &job.budget) })
}

/// Finds the quickest wins and the slowest losses.
fn solve_in_rounds(job: &mut Job) -> Result<Report, Refusal> {
    let game = job.game;
    let (wanted, unsearched) = (job.lines_wanted(), job.unsearched_line());
    let mut moves = job.moves.clone();
    moves.shuffle(&mut job.rng());
    let few = job.empties() <= FEW_EMPTIES;
    let mut solver = Solver::new(job)?;
    // Where speed is no concern, equal moves are left in the order that chance gave them.
    if few {
        moves.sort_by_key(|&next| next == Move::Pass)
    } else {
        solver.order(game, &mut moves)
    }

    let (candidates, settled) = solver.rank(game, &moves, wanted);
    let depth = 2 * solver.rounds;
    let ceilings = candidates.iter().filter_map(Candidate::ceiling).collect();
    let lines = candidates.into_iter().take(wanted).enumerate().map(|(rank, candidate)| {
        // The best line speaks for the position, which only a win or a finished search settles.
        let score =
            candidate.score.filter(|score| rank > 0 || settled || matches!(score, Score::Win(_)));
        let proven = score.and_then(|score| solver.line(game, candidate.next, score));
        proven.unwrap_or_else(|| Line::new(Score::Estimate(0), vec![candidate.next]))
    });
    let mut lines: Vec<Line> = lines.collect();
    if depth <= 2 && !settled {
        lines = vec![unsearched];
    }
    let budget = solver.budget;
    job.budget.absorb(&budget);
    Ok(Report { ceilings, has_exact_lengths: true, ..Report::new(depth, lines, &job.budget) })
}

impl<'t, 'b> Solver<'t, 'b> {
    fn new(job: &'t mut Job<'b>) -> Result<Solver<'t, 'b>, Refusal> {
        let rules = job.game.rules();
        let patterns = job.memory.patterns(rules);
        let evaluator = job.strong_evaluator();
        let table = job.memory.table(TableContext { rules, evaluator, lasting: true })?;
        Ok(Solver { table, patterns, budget: job.budget.clone(), rounds: 0 })
    }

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
        let mut wins = candidates.iter().filter(|candidate| candidate.wins.is_yes()).count();
        for candidate in candidates.iter_mut().filter(|candidate| candidate.wins == Answer::NotYet)
        {
            candidate.wins = self.ask_after(game, candidate.next, side, round - 1)?;
            if candidate.wins.is_yes() {
                candidate.score = Some(Score::Win(2 * round - 1));
                wins += 1;
                if wins == wanted {
                    return Some(true);
                }
            }
        }
        // Only as many moves as are wanted need to be shown safe.
        let (mut safe, mut unsure) = (wins, false);
        for candidate in candidates.iter_mut().filter(|candidate| !candidate.wins.is_yes()) {
            if safe == wanted {
                break;
            }
            if candidate.loses == Answer::NotYet {
                candidate.loses = self.ask_after(game, candidate.next, !side, round)?;
            }
            match (candidate.wins, candidate.loses) {
                (_, Answer::Yes(_)) => {
                    candidate.wins = Answer::Never;
                    candidate.score.get_or_insert(Score::Loss(2 * round));
                }
                (Answer::Never, Answer::Never) => candidate.score = Some(Score::Draw),
                _ => unsure = true,
            }
            safe += usize::from(!candidate.loses.is_yes());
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
                Some(if outcome == Outcome::Win(attacker) { Answer::Yes(0) } else { Answer::Never })
            }
            None if moves == 0 => Some(Answer::NotYet),
            None => {
                let mut budget = self.budget.clone();
                let context = Context { table: self.table, budget: &mut budget, busy: None };
                let answer = self.ask(game, attacker, moves, context);
                self.budget = budget;
                answer
            }
        };
        game.undo();
        answer
    }

    /// Puts the question to the depth-first prover that suits the game.
    fn ask(&self, game: &Game, attacker: Side, moves: u32, context: Context) -> Option<Answer> {
        let rules = game.rules();
        if freestyle::can_prove(rules) {
            return depth_first::ask(game, attacker, moves, context);
        }
        // A defender that can block every line needs nothing else, unless a block may be a foul.
        if moves == ANY_MOVES && freestyle::fits(rules) && !rules.has_fouls(!attacker) {
            let blocking = Context { budget: &mut *context.budget, ..context };
            if depth_first::ask(game, attacker, moves, blocking)? == Answer::Never {
                return Some(Answer::Never);
            }
        }
        any_rules::ask(Board::new(game, Arc::clone(&self.patterns)), attacker, moves, context)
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
