//! Depth-first proof-number search (df-pn), which is the quicker at finding a long win.
//!
//! An open position has two costs: a guess at the work of showing that its mover succeeds, and
//! that it fails. The search follows the cheapest success, and backs up once a sibling looks cheaper.

use lianzhu_rules::{Bound, Game, Side};

use super::needs::WHOLE;
use super::position::{Lines, Look, Open, Position};
use crate::hashing::mix;
use crate::solve::answer::{ANY_MOVES, Answer, Knowledge, priority};
use crate::solve::context::Context;
use crate::table::Entry;

/// The cost of either answer where the attack looks neither strong nor weak.
const USUAL_COST: f32 = 30.0;
/// A move is left only when it costs this many times as much as the next, which saves coming back.
const PATIENCE: f32 = 2.0;
/// The table keeps the logarithms of costs, in so many steps for each doubling.
const STEPS: f32 = 32.0;

/// How much the defender's own lines count against an attack. Any one setting now and then follows a
/// hopeless attack for very long, so the solver tries several.
pub const CAUTIONS: [f32; 2] = [0.4, 0.6];

/// `None` if the budget ran out.
pub fn ask(game: &Game, attacker: Side, caution: f32, context: Context) -> Option<Answer> {
    let (lines, position) = Lines::new(game, attacker);
    let endless = Costs { success: f32::INFINITY, failure: f32::INFINITY };
    match (Prover { lines, caution, context }).search(&position, Some(endless))? {
        State::Settled(answer) => Some(answer),
        State::Open(_) => None,
    }
}

/// For the side to move.
#[derive(Clone, Copy)]
struct Costs {
    success: f32,
    failure: f32,
}

impl Costs {
    fn for_other_side(self) -> Costs {
        Costs { success: self.failure, failure: self.success }
    }

    fn reach(self, limits: Costs) -> bool {
        self.success >= limits.success || self.failure >= limits.failure
    }
}

#[derive(Clone, Copy)]
enum State {
    Settled(Answer),
    Open(Costs),
}

struct Prover<'a, 'b> {
    lines: Lines,
    caution: f32,
    context: Context<'a, 'b>,
}

impl Prover<'_, '_> {
    /// Searches until the position is settled or its costs reach the limits. Without limits, it
    /// only says what is known.
    fn search(&mut self, position: &Position, limits: Option<Costs>) -> Option<State> {
        self.context.budget.visit().then_some(())?;
        let open = match self.lines.look(position, ANY_MOVES) {
            Look::Settled(answer) => return Some(State::Settled(answer)),
            Look::Forced(block) => return self.after(position, block, limits),
            Look::Open(open) => open,
        };
        let key = self.lines.key(position);
        let known = Knowledge::recall(self.context.table, key);
        if let Some(answer) = known.answer(ANY_MOVES) {
            return Some(State::Settled(answer));
        }
        // Answers serve every prover, but costs only the one that guessed them.
        let own_key = key ^ mix(self.caution.to_bits().into());
        let stored = self.context.table.get(own_key);
        let Some(limits) = limits else {
            return Some(State::Open(stored.map_or_else(|| self.guess(position, open), costs_of)));
        };
        let before = self.context.budget.own_nodes();
        let state = if stored.is_none() && self.lines.is_paired(position, open) {
            State::Settled(Answer::Never)
        } else {
            self.search_moves(position, open, limits)?
        };
        let earlier = stored.map_or(0, |entry| 1 << (entry.depth / priority(2)));
        let work = earlier + self.context.budget.own_nodes() - before;
        match state {
            State::Settled(answer) => known.remember(self.context.table, key, 0, answer, work),
            State::Open(costs) => self.context.table.put(own_key, entry_of(costs, work)),
        }
        Some(state)
    }

    fn search_moves(&mut self, position: &Position, open: Open, limits: Costs) -> Option<State> {
        let attacking = position.is_attacking();
        let mut result = Answer::worst(attacking, 2);
        let mut moves = Vec::new();
        for point in self.lines.moves(position, open) {
            match self.after(position, point, None)? {
                State::Settled(answer) if result.add(answer, attacking) => {
                    return Some(State::Settled(result));
                }
                State::Settled(_) => {}
                State::Open(costs) => moves.push((point, costs)),
            }
        }
        while !moves.is_empty() {
            moves.sort_by(|(_, one), (_, other)| one.success.total_cmp(&other.success));
            let failure = moves.iter().map(|(_, costs)| costs.failure).sum();
            let costs = Costs { success: moves[0].1.success, failure };
            if costs.reach(limits) {
                return Some(State::Open(costs));
            }
            // A move that another thread has is left to it, if the next will do.
            let is_taken = self.context.is_busy(position.mark_after(moves[0].0));
            let may_take_next = moves.get(1).is_some_and(|(_, next)| next.success < limits.success);
            let rank = usize::from(is_taken && may_take_next);
            let (point, own) = moves[rank];
            let next = moves.get(rank + 1).map_or(f32::INFINITY, |(_, next)| next.success);
            let within = Costs {
                success: limits.success.min(PATIENCE * next),
                // A little more, so that rounding cannot bring the same question back for ever.
                failure: (limits.failure - costs.failure + own.failure) * 1.001,
            };
            let mark = position.mark_after(point);
            self.context.set_busy(mark, true);
            let state = self.after(position, point, Some(within));
            self.context.set_busy(mark, false);
            match state? {
                State::Settled(answer) if result.add(answer, attacking) => break,
                State::Settled(_) => drop(moves.remove(rank)),
                State::Open(costs) => moves[rank].1 = costs,
            }
        }
        Some(State::Settled(result))
    }

    /// A move's state for the side that plays it.
    fn after(&mut self, position: &Position, point: usize, limits: Option<Costs>) -> Option<State> {
        let next = self.lines.play(position, point);
        let state = self.search(&next, limits.map(Costs::for_other_side));
        self.lines.take_back(next);
        Some(match state? {
            State::Settled(answer) => State::Settled(answer.before_move(position.is_attacking())),
            State::Open(costs) => State::Open(costs.for_other_side()),
        })
    }

    /// The heavier the attacker's lines, and the lighter the defender's, the cheaper a win looks.
    /// So it does with the move, and with a double threat to make.
    fn guess(&self, position: &Position, open: Open) -> Costs {
        let attack = open.potential as f32 / WHOLE as f32;
        let counterplay = self.lines.counterplay(position) as f32 / WHOLE as f32 + 0.25;
        let initiative = match (position.is_attacking(), open.defences.is_some()) {
            (true, false) | (false, true) => 0.55,
            (true, true) | (false, false) => 0.3,
        };
        let strength = initiative * attack * attack / counterplay.powf(self.caution);
        let cost = |factor: f32| (USUAL_COST * factor).clamp(1.0, 1e5);
        let attackers = Costs { success: cost(1.0 / strength), failure: cost(strength) };
        if position.is_attacking() { attackers } else { attackers.for_other_side() }
    }
}

fn entry_of(costs: Costs, work: u64) -> Entry {
    let steps = |cost: f32| (STEPS * cost.log2()).ceil().min(1023.0);
    Entry {
        value: steps(costs.success) as i16,
        best: steps(costs.failure) as u16,
        depth: priority(work),
        bound: Bound::Exact,
    }
}

fn costs_of(entry: Entry) -> Costs {
    let cost = |steps: f32| (steps / STEPS).exp2();
    Costs { success: cost(entry.value.into()), failure: cost(entry.best.into()) }
}
