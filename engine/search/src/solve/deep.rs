//! Solves a position that the rounds cannot, by asking with no limit on the moves.
//!
//! Provers take turns, or threads, and share the table: the first is good at draws and the others at
//! wins, and nobody knows beforehand which is needed. A win found so may not be the quickest.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use lianzhu_rules::{Game, Move, Score, Side};

use super::Solver;
use super::answer::{ANY_MOVES, Answer};
use super::context::{Busy, Context};
use super::freestyle;
use super::freestyle::proof_numbers::{self, CAUTIONS};
use crate::Line;
use crate::tactics::sensible_moves;

/// The nodes of each prover's first turn. Each of its later turns is twice as long as the last.
const FIRST_TURN: u64 = 1 << 20;
/// The nodes that reading an answer back from the table may take.
const GLANCE: u64 = 16;

impl Solver<'_, '_> {
    /// The position's value and line. `None` if the budget ran out.
    pub(super) fn solve_deeply(&mut self, game: &Game, threads: usize) -> Option<Line> {
        let side = game.to_move();
        if let Answer::Yes(moves) = self.decide(game, side, threads)? {
            return Some(Line::new(Score::Win(2 * moves - 1), self.play_out(game, side, moves)?));
        }
        if let Answer::Yes(moves) = self.decide(game, !side, threads)? {
            return Some(Line::new(Score::Loss(2 * moves), self.play_out(game, !side, moves)?));
        }
        Some(Line::new(Score::Draw, vec![self.successful_move(game, !side, ANY_MOVES)?.0]))
    }

    /// Whether `attacker` can win at all.
    fn decide(&mut self, game: &Game, attacker: Side, threads: usize) -> Option<Answer> {
        let provers = if freestyle::can_prove(game.rules()) { 1 + CAUTIONS.len() } else { 1 };
        let busy: Vec<Busy> = (0..provers).map(|_| Busy::new()).collect();
        let done = AtomicBool::new(false);
        let work = |number: usize| {
            let mut budget = self.budget.for_helper(&done);
            let mut answer = None;
            for turn in 0.. {
                let prover = (number + turn) % provers;
                let nodes = FIRST_TURN.saturating_mul(threads as u64) << (turn / provers).min(24);
                let mut part = budget.stage(1.0).with_node_cap(nodes);
                let busy = (threads > provers).then_some(&busy[prover]);
                let context = Context { table: self.table, budget: &mut part, busy };
                answer = match prover {
                    0 => self.ask(game, attacker, ANY_MOVES, context),
                    _ => proof_numbers::ask(game, attacker, CAUTIONS[prover - 1], context),
                };
                budget.absorb(&part);
                if budget.poll() || answer.is_some() {
                    break;
                }
            }
            done.store(true, Relaxed);
            answer
        };
        std::thread::scope(|scope| {
            // A thread that the system refuses only makes the search slower.
            let spawn =
                |number| std::thread::Builder::new().spawn_scoped(scope, move || work(number));
            let helpers: Vec<_> = (1..threads).flat_map(spawn).collect();
            let own = work(0);
            helpers.into_iter().flat_map(|helper| helper.join()).fold(own, Option::or)
        })
    }

    /// A game in which `attacker` wins within `moves`, against the longest defence in the table.
    fn play_out(&mut self, game: &Game, attacker: Side, mut moves: u32) -> Option<Vec<Move>> {
        let mut game = game.clone();
        let first = game.moves().len();
        while !game.is_over() {
            let next = if game.to_move() == attacker {
                let (next, answer) = self.successful_move(&game, attacker, moves - 1)?;
                moves = if let Answer::Yes(left) = answer { left } else { moves - 1 };
                next
            } else {
                let length = |&next: &Move| match self.within(GLANCE, &game, next, attacker, moves)
                {
                    Some(Answer::Yes(left)) => left,
                    _ => 0,
                };
                let defences = sensible_moves(&game);
                let lengths: Vec<u32> = defences.iter().map(length).collect();
                defences.into_iter().zip(lengths).max_by_key(|&(_, length)| length)?.0
            };
            game.play(next).ok()?;
        }
        Some(game.moves()[first..].to_vec())
    }

    /// A move after which the attacker wins within `moves` if it is the mover, or never if it is not.
    /// Every move gets a few nodes and then ever more, since refuting a wrong one may cost far more
    /// than finding the right one.
    pub(super) fn successful_move(
        &mut self,
        game: &Game,
        attacker: Side,
        moves: u32,
    ) -> Option<(Move, Answer)> {
        let attacking = game.to_move() == attacker;
        let mut open = sensible_moves(game);
        self.order(game, &mut open);
        let mut nodes = GLANCE;
        while !open.is_empty() && !self.budget.poll() {
            let mut quickest: Option<(Move, u32)> = None;
            for next in std::mem::take(&mut open) {
                match self.within(nodes, game, next, attacker, moves) {
                    None => open.push(next),
                    Some(Answer::Never) if !attacking => return Some((next, Answer::Never)),
                    Some(Answer::Yes(left)) if attacking => {
                        quickest =
                            quickest.filter(|&(_, fewer)| fewer <= left).or(Some((next, left)));
                    }
                    Some(_) => {}
                }
            }
            if let Some((next, left)) = quickest {
                return Some((next, Answer::Yes(left)));
            }
            nodes = nodes.saturating_mul(8);
        }
        None
    }

    /// As [`Solver::ask_after`], in no more than so many nodes.
    fn within(
        &mut self,
        nodes: u64,
        game: &Game,
        next: Move,
        attacker: Side,
        moves: u32,
    ) -> Option<Answer> {
        let part = self.budget.stage(1.0).with_node_cap(nodes);
        let whole = std::mem::replace(&mut self.budget, part);
        let answer = self.ask_after(&mut game.clone(), next, attacker, moves);
        let part = std::mem::replace(&mut self.budget, whole);
        self.budget.absorb(&part);
        answer
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::budget::{Budget, Counts};
    use crate::job::Rng;
    use crate::memory::Memory;
    use crate::table::Table;
    use crate::{Limits, Signals};

    /// Runs something on a solver with an empty table.
    fn with_solver<T>(game: &Game, run: impl FnOnce(&mut Solver) -> T) -> T {
        thread_local!(static MEMORY: std::cell::RefCell<Memory> = Memory::new(0).into());
        let signals = Signals::default();
        let limits = Limits { infinite: true, ..Limits::default() };
        run(&mut Solver {
            table: &Table::new(1 << 18).unwrap(),
            patterns: MEMORY.with_borrow_mut(|memory| memory.patterns(game.rules())),
            budget: Budget::new(&limits, Counts::Neither, 0, &signals),
            rounds: 0,
        })
    }

    #[test]
    fn the_deep_search_and_proof_numbers_agree_with_the_rounds() {
        let mut rng = Rng::seed_from_u64(1);
        let mut verdicts = std::collections::HashSet::new();
        for (rules, empties) in
            [("6x5x4", 22), ("7x4x4", 20), ("standard:7x4", 12), ("renju:6x5", 10)]
        {
            for trial in 0..40 {
                let mut game = Game::new(rules.parse().unwrap());
                while game.legal_points().len() > empties + trial % 2 {
                    game.play((*game.safe_points().choose(&mut rng).unwrap()).into()).unwrap();
                }
                if game.is_over() {
                    continue;
                }
                let name = format!("{rules} {}", game.fen());
                let ranked =
                    with_solver(&game, |solver| solver.rank(&game, &sensible_moves(&game), 1));
                let exact = ranked.0[0].score.unwrap();
                let line = with_solver(&game, |solver| solver.solve_deeply(&game, 1 + trial % 4));
                let line = line.unwrap();
                verdicts.insert(exact.verdict());
                match (exact, line.score) {
                    (Score::Draw, Score::Draw) => {}
                    (Score::Win(least), Score::Win(most))
                    | (Score::Loss(least), Score::Loss(most)) => {
                        assert!(least <= most && line.moves.len() <= most as usize, "{name}");
                    }
                    scores => panic!("{name}: {scores:?}"),
                }
                if freestyle::can_prove(game.rules()) {
                    let answer = with_solver(&game, |solver| {
                        let context =
                            Context { table: solver.table, budget: &mut solver.budget, busy: None };
                        proof_numbers::ask(&game, game.to_move(), CAUTIONS[trial % 2], context)
                    });
                    assert_eq!(answer.unwrap().is_yes(), matches!(exact, Score::Win(_)), "{name}");
                }
            }
        }
        assert_eq!(verdicts.len(), 3);
    }
}
