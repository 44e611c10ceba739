//! Writes down the strategies behind a solved position, as a [`Proof`].

use std::collections::HashSet;

use lianzhu_rules::proof::{Advice, Goal, Proof, Situation, Strategy, open_lines};
use lianzhu_rules::{Game, Key, Move, Outcome, Point, Score, Side};

use super::answer::ANY_MOVES;
use super::{Solver, freestyle};
use crate::job::Job;
use crate::tactics::sensible_moves;
use crate::{Refusal, pvs};

/// The most positions that one strategy may pass through.
const MAX_POSITIONS: usize = 4_000_000;

/// The proof that the job's position has this result. The table should hold the search that found it.
pub(crate) fn prove(job: &mut Job, result: Outcome) -> Result<Proof, Refusal> {
    let game = job.game;
    job.memory.set_aging(false);
    let strategies = Proof::goals(result).into_iter().map(|(side, goal)| {
        let strategy = Strategy { side, goal, advice: Vec::new() };
        let mut writer = Writer { job: &mut *job, strategy, seen: HashSet::new() };
        writer.cover(&mut game.clone()).map(|()| writer.strategy)
    });
    let strategies = strategies.collect::<Result<_, _>>();
    job.memory.set_aging(true);
    Ok(Proof { start: Situation::of(game), result, strategies: strategies? })
}

struct Writer<'j, 'a> {
    job: &'j mut Job<'a>,
    strategy: Strategy,
    seen: HashSet<(Key, bool)>,
}

impl Writer<'_, '_> {
    /// Adds advice for all that can follow a position.
    fn cover(&mut self, game: &mut Game) -> Result<(), Refusal> {
        if self.strategy.needs_no_advice(game) || !self.seen.insert(Situation::key(game).0) {
            return Ok(());
        }
        if self.seen.len() > MAX_POSITIONS {
            return Err(Refusal::ProofTooLarge(MAX_POSITIONS));
        }
        let moves = if game.to_move() == self.strategy.side {
            let next = self.choose(game)?;
            self.strategy.advice.push((Situation::of(game), Advice::Play(next)));
            vec![next]
        } else if let Some(pairs) = self.pairs(game) {
            self.strategy.advice.push((Situation::of(game), Advice::Pair(pairs)));
            Vec::new()
        } else {
            sensible_moves(game)
        };
        for next in moves {
            game.play(next).expect("the move is legal");
            self.cover(game)?;
            game.undo();
        }
        Ok(())
    }

    fn pairs(&self, game: &Game) -> Option<Vec<[Point; 2]>> {
        let may_pair = self.strategy.may_pair(game.rules()) && freestyle::fits(game.rules());
        may_pair.then(|| freestyle::pairs(game)).flatten()
    }

    fn choose(&mut self, game: &Game) -> Result<Move, Refusal> {
        let side = self.strategy.side;
        let found = match self.strategy.goal {
            Goal::Hold => match self.closing_move(game) {
                Some(next) => Some(next),
                None => self.with_solver(game, !side)?,
            },
            Goal::Win if super::is_within_reach(game) => self.with_solver(game, side)?,
            Goal::Win => self.with_pvs(game)?,
        };
        found.ok_or(Refusal::ProofStopped)
    }

    /// A move after which nothing more need be written.
    fn closing_move(&self, game: &Game) -> Option<Move> {
        let lines = open_lines(game, !game.to_move());
        let on_a_line = |point: &Point| lines.iter().any(|line| line.contains(point));
        game.safe_points().into_iter().filter(on_a_line).map(Move::from).find(|&next| {
            let mut after = game.clone();
            after.play(next).expect("the move is legal");
            self.strategy.needs_no_advice(&after) || self.pairs(&after).is_some()
        })
    }

    fn with_solver(&mut self, game: &Game, attacker: Side) -> Result<Option<Move>, Refusal> {
        let mut solver = Solver::new(self.job)?;
        // The quickest win has the smallest proof, and a short one is cheap to look for.
        let lengths: &[u32] =
            if attacker == game.to_move() { &[1, 2, 4, ANY_MOVES] } else { &[ANY_MOVES] };
        let found = lengths.iter().find_map(|&moves| solver.successful_move(game, attacker, moves));
        let budget = solver.budget;
        self.job.budget.absorb(&budget);
        Ok(found.map(|(next, _)| next))
    }

    fn with_pvs(&mut self, game: &Game) -> Result<Option<Move>, Refusal> {
        let mut job = Job {
            game,
            request: self.job.request,
            moves: sensible_moves(game),
            budget: self.job.budget.clone(),
            memory: self.job.memory,
            threads: 1,
            progress: &mut |_| {},
        };
        let report = pvs::search(&mut job)?;
        self.job.budget.absorb(&job.budget);
        Ok(matches!(report.lines[0].score, Score::Win(_)).then(|| report.best_move()))
    }
}
