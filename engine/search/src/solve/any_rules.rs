//! The prover for any board and rule set. It tries every move that a threat does not rule out.

use lianzhu_rules::Side;

use super::answer::{Answer, Knowledge};
use super::context::Context;
use crate::board::{Board, Cell, MoveScores, Threats};
use crate::hashing::mix;

pub(super) fn ask(board: Board, attacker: Side, moves: u32, context: Context) -> Option<Answer> {
    Prover { board, attacker, context }.search(moves)
}

struct Prover<'a, 'b> {
    board: Board,
    attacker: Side,
    context: Context<'a, 'b>,
}

impl Prover<'_, '_> {
    fn search(&mut self, moves: u32) -> Option<Answer> {
        self.context.budget.visit().then_some(())?;
        let side = self.board.to_move();
        let attacking = side == self.attacker;
        let (own, other) = (self.board.threats(side), self.board.threats(!side));
        let wins_in = match () {
            () if own.has(Threats::FIVE) => Some(1),
            () if own.has(Threats::UNSTOPPABLE) && !other.has(Threats::FIVE) => Some(2),
            () => None,
        };
        match wins_in {
            Some(_) if !attacking => return Some(Answer::Never),
            Some(needed) => {
                return Some(if moves >= needed { Answer::Yes(needed) } else { Answer::NotYet });
            }
            None if !self.board.has_live_line(self.attacker) => return Some(Answer::Never),
            None if moves == 0 || (moves == 1 && (attacking || !other.has(Threats::FIVE))) => {
                return Some(Answer::NotYet);
            }
            None => {}
        }

        let key = mix(self.board.hash() ^ 4 << self.attacker.index());
        let known = Knowledge::recall(self.context.table, key);
        if let Some(answer) = known.answer(moves) {
            return Some(answer);
        }
        let before = self.context.budget.own_nodes();
        let answer = self.search_moves(moves)?;
        known.remember(
            self.context.table,
            key,
            moves,
            answer,
            self.context.budget.own_nodes() - before,
        );
        Some(answer)
    }

    fn search_moves(&mut self, moves: u32) -> Option<Answer> {
        let side = self.board.to_move();
        let attacking = side == self.attacker;
        let faces_five = self.board.threats(!side).has(Threats::FIVE);
        let mut result = Answer::worst(attacking, if faces_five { 1 } else { 2 });
        let mut scores = MoveScores::new(&self.board);
        let mut pass = self.board.may_pass();
        if faces_five {
            scores.keep(&self.board.five_stoppers());
        } else if self.board.threats(!side).has(Threats::UNSTOPPABLE) {
            scores.keep(&self.board.three_defences());
        } else if attacking && moves == 2 {
            scores.keep(&self.board.cells_with(side, Threats::FOUR));
            result = Answer::NotYet;
            pass = false;
        }
        // Of two passes in a row, the second draws.
        if pass && self.board.just_passed() {
            if !attacking {
                return Some(Answer::Never);
            }
            pass = false;
        }

        let mut deferred = Vec::new();
        for cell in scores.map(|(cell, _)| cell).chain(pass.then_some(Cell::PASS)) {
            if cell != Cell::PASS && self.board.is_foul(cell, side) {
                continue;
            }
            if attacking && self.context.is_busy(self.board.hash_after(cell)) {
                deferred.push(cell);
            } else if result.add(self.after(cell, moves)?, attacking) {
                return Some(result);
            }
        }
        for cell in deferred {
            if result.add(self.after(cell, moves)?, attacking) {
                break;
            }
        }
        Some(result)
    }

    fn after(&mut self, cell: Cell, moves: u32) -> Option<Answer> {
        let attacking = self.board.to_move() == self.attacker;
        let key = self.board.hash_after(cell);
        self.context.set_busy(key, true);
        self.board.play(cell);
        let answer = self.search(moves - u32::from(attacking));
        self.board.undo();
        self.context.set_busy(key, false);
        Some(answer?.before_move(attacking))
    }
}
