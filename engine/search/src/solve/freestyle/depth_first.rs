//! The depth-first prover, which is the quicker at showing that there is no win.

use lianzhu_rules::{Game, Side};

use super::position::{Lines, Look, Open, Position};
use crate::solve::answer::{Answer, Knowledge};
use crate::solve::context::Context;

/// `None` if the budget ran out.
pub fn ask(game: &Game, attacker: Side, moves: u32, context: Context) -> Option<Answer> {
    let (lines, position) = Lines::new(game, attacker);
    Prover { lines, context }.search(&position, moves)
}

struct Prover<'a, 'b> {
    lines: Lines,
    context: Context<'a, 'b>,
}

impl Prover<'_, '_> {
    fn search(&mut self, position: &Position, moves: u32) -> Option<Answer> {
        self.context.budget.visit().then_some(())?;
        let open = match self.lines.look(position, moves) {
            Look::Settled(answer) => return Some(answer),
            Look::Forced(block) => return self.after(position, block, moves),
            Look::Open(open) => open,
        };
        let key = self.lines.key(position);
        let known = Knowledge::recall(self.context.table, key);
        if let Some(answer) = known.answer(moves) {
            return Some(answer);
        }
        let before = self.context.budget.own_nodes();
        let answer = if known.more_than == 0 && self.lines.is_paired(position, open) {
            Answer::Never
        } else {
            self.search_moves(position, open, moves)?
        };
        let work = self.context.budget.own_nodes() - before;
        known.remember(self.context.table, key, moves, answer, work);
        Some(answer)
    }

    /// Threads share out the attacker's moves, all of which a draw must refute.
    fn search_moves(&mut self, position: &Position, open: Open, moves: u32) -> Option<Answer> {
        let attacking = position.is_attacking();
        let is_shared = attacking && self.context.busy.is_some();
        let mut result = Answer::worst(attacking, 2);
        let mut deferred = Vec::new();
        for point in self.lines.moves(position, open) {
            if !is_shared {
                if result.add(self.after(position, point, moves)?, attacking) {
                    return Some(result);
                }
                continue;
            }
            let mark = position.mark_after(point);
            if self.context.is_busy(mark) {
                deferred.push(point);
                continue;
            }
            self.context.set_busy(mark, true);
            let answer = self.after(position, point, moves);
            self.context.set_busy(mark, false);
            if result.add(answer?, attacking) {
                return Some(result);
            }
        }
        for point in deferred {
            if result.add(self.after(position, point, moves)?, attacking) {
                break;
            }
        }
        Some(result)
    }

    fn after(&mut self, position: &Position, point: usize, moves: u32) -> Option<Answer> {
        let attacking = position.is_attacking();
        let next = self.lines.play(position, point);
        let answer = self.search(&next, moves - u32::from(attacking));
        self.lines.take_back(next);
        Some(answer?.before_move(attacking))
    }
}
