//! The recursive search, step by step.
//!
//! One rule keeps every claimed win true: a node returns a proven loss only if each of its moves
//! was searched and lost, or lies outside the exact defences to a threat. Moves are pruned only
//! once one has been found that does not lose.

use lianzhu_rules::Bound;

use super::node::{Kind, Node};
use super::selection::{Choice, Selection};
use super::tuning::{self, PLY};
use super::vcf::{Breadth, Threat};
use super::worker::{Known, MAX_PLY, Worker};
use crate::board::{Cell, MoveScores, QUIET_SCORE, Threats};
use crate::value::{self, ALL_BUT_WON, INFINITY, PROVEN, Value, loss_at, win_at};

/// A doubly extended move gains more depth than it costs, so only those this near the root may be.
const DOUBLING_PLIES: usize = 24;

impl Worker<'_> {
    /// The position's value if it lies inside the window, and a bound on it otherwise.
    pub fn search(&mut self, mut node: Node) -> Value {
        let (side, ply) = (self.board.to_move(), self.board.ply());
        let (own, other) = (self.board.threats(side), self.board.threats(!side));

        self.path.enter(ply);

        // 1. Results that can be read off the board.
        if own.has(Threats::FIVE) {
            return win_at(ply + 1);
        }
        if self.board.empties() == 0 || self.budget.is_spent() {
            return 0;
        }
        if other.has(Threats::FIVE) {
            return self.answer_four(node);
        }
        if own.has(Threats::UNSTOPPABLE) {
            return win_at(ply + 3);
        }
        if win_at(ply + 3) <= node.alpha || loss_at(ply + 4) >= node.beta {
            return node.alpha.max(loss_at(ply + 4)).min(win_at(ply + 3));
        }

        // 2. The horizon, which an open three pushes back a little.
        let threatened = other.has(Threats::UNSTOPPABLE);
        if node.depth <= if threatened { -tuning::overtime() } else { 0 } || ply >= MAX_PLY {
            let estimate = self.evaluate();
            return self.leaf(node, estimate);
        }

        // 3. The table. A proof holds at any depth.
        let known = self.recall();
        if let Some(known) = known
            && (known.is_proof() || (known.depth >= node.depth && node.kind != Kind::Principal))
            && ((known.is_floor() && known.value >= node.beta)
                || (known.is_ceiling() && known.value <= node.alpha))
        {
            return known.value;
        }

        // 4. A static value far outside the window settles the node.
        if node.kind != Kind::Principal
            && node.beta.abs() < ALL_BUT_WON
            && let Some(value) = self.settle_statically(node, known)
        {
            return value;
        }

        // 5. In a new position, a win by fours is found sooner by looking for one.
        if known.is_none()
            && own.has(Threats::FOUR_PLUS)
            && node.beta < PROVEN
            && let Some(win) = self.win_by_fours(self.handicap.fours, Breadth::Likely)
        {
            return win_at(ply + win.plies);
        }

        // 6. A node that the table does not know is probably not worth its full depth, least of all
        // if it should have a good move.
        if known.is_none_or(|known| known.best == Cell::PASS)
            && node.depth > tuning::unknown_depth()
        {
            node.depth -= match node.kind {
                Kind::All => tuning::unknown_reduction(),
                Kind::Cut | Kind::Principal => tuning::unknown_cut_reduction(),
            };
        }

        // 7. Under a threat, only its exact defences need searching.
        let threat = self.three_threat().or_else(|| {
            if node.depth >= tuning::threat_depth() { self.fours_threat() } else { None }
        });

        // 8. The table's move gets more depth if no other comes near it.
        let first = known.map_or(Cell::PASS, |known| known.best);
        let extension = known.map_or(0, |known| self.extension(node, known, threat.as_ref()));

        // 9. The moves.
        let depth = node.depth - self.static_reduction(node, known);
        let (value, best) = self.search_moves(
            Node { depth, ..node },
            threat.as_ref(),
            First::Try(first, extension),
        );
        let value = tempered(value, node);
        let bound = value::bound(value, node.alpha, node.beta);
        let found = Known {
            best: if bound == Bound::Upper { first } else { best },
            value,
            depth: node.depth,
            bound,
        };
        if let Some(estimate) = self.path.estimate(ply)
            && value.abs() < ALL_BUT_WON
        {
            self.corrections.count(&self.board, node.depth, found.bounded(estimate) - estimate);
        }
        let keep_old = known.is_some_and(|known| {
            if found.is_proof() {
                known.is_proof() && value::distance(known.value) < value::distance(value)
            } else {
                known.is_proof() || (known.depth > node.depth + 2 * PLY && bound != Bound::Exact)
            }
        });
        if !self.budget.is_spent() && !keep_old {
            self.remember(found);
        }
        value
    }

    fn answer_four(&mut self, mut node: Node) -> Value {
        let mut best = loss_at(self.board.ply() + 2);
        for reply in self.board.five_stoppers() {
            if best < node.beta && !self.board.is_foul(reply, self.board.to_move()) {
                node.alpha = node.alpha.max(best);
                self.play(reply);
                best = best.max(-self.search(node.child(node.depth + PLY - tuning::four_cost())));
                self.board.undo();
            }
        }
        best
    }

    /// The depth that the table's move gains if it is singular: if the others fall well short of it.
    fn extension(&mut self, node: Node, known: Known, threat: Option<&Threat>) -> i32 {
        let trusted = known.is_floor()
            && known.depth >= node.depth - 3 * PLY
            && known.value.abs() < ALL_BUT_WON;
        if node.depth < tuning::singular_depth() || !trusted || known.best == Cell::PASS {
            return 0;
        }
        let beta = known.value - tuning::singular_margin() * node.depth / PLY;
        let test = Node { alpha: beta - 1, beta, depth: node.depth / 2, kind: Kind::All };
        let shortfall = beta - self.search_moves(test, threat, First::Skip(known.best)).0;
        let may_double = node.kind != Kind::Principal && self.board.ply() < DOUBLING_PLIES;
        if may_double && shortfall > tuning::double_margin() {
            tuning::singular_extension() + tuning::double_extension()
        } else if shortfall > 0 {
            tuning::singular_extension()
        } else {
            0
        }
    }

    fn search_moves(
        &mut self,
        mut node: Node,
        threat: Option<&Threat>,
        first: First,
    ) -> (Value, Cell) {
        let (side, ply) = (self.board.to_move(), self.board.ply());
        let mut moves = MoveScores::new(&self.board);
        let mut best = (-INFINITY, Cell::PASS);
        if let Some(threat) = threat {
            moves.keep(&threat.defences);
            best.0 = loss_at(ply + threat.plies);
        }
        self.refine(&mut moves);
        self.history.favour(&self.board, &mut moves);
        self.continuations.favour(&self.board, &mut moves);
        let mut selection = Selection::new(node, moves.top(), threat.is_some());
        let (mut lead, extension) = match first {
            First::Try(cell, extension) => {
                (Some((cell, moves.remove(cell))).filter(|&(_, score)| score != 0), extension)
            }
            First::Skip(cell) => {
                moves.remove(cell);
                (None, 0)
            }
        };

        while let Some((cell, score)) = lead.take().or_else(|| moves.next()) {
            if best.0 > -ALL_BUT_WON && selection.is_over(score, node.alpha - best.0) {
                return best;
            }
            // Every move with a purpose has lost. Proving that the rest do too is left to a search
            // that asks for a proof.
            if threat.is_none()
                && score <= QUIET_SCORE
                && selection.tried() > 0
                && best.0 <= -ALL_BUT_WON
                && node.alpha >= -ALL_BUT_WON
            {
                return (-ALL_BUT_WON, best.1);
            }
            if self.board.is_foul(cell, side) {
                continue;
            }
            let threats = self.board.threats_at(cell, side);
            let mut choice = selection.choose(score, threats, self.path.is_failing(ply));
            choice.depth += if choice.is_first { extension } else { 0 };
            let value = self.search_move(cell, node, choice);
            if value > node.alpha || node.kind == Kind::Cut {
                self.history.count(side, cell, node.depth, value > node.alpha);
                self.continuations.count(&self.board, cell, value > node.alpha);
            }
            if value > best.0 {
                best = (value, cell);
                node.alpha = node.alpha.max(value);
            }
            if value >= node.beta {
                self.path.count_cutoff(ply);
            }
            if value >= node.beta || self.budget.is_spent() {
                return best;
            }
        }

        // In renju a side whose every stone loses may still pass.
        if threat.is_none() && best.0 <= -PROVEN && self.board.may_pass() {
            best.0 = best.0.max(self.search_pass(node));
        }
        (best.0.max(loss_at(ply + 2)), best.1)
    }

    /// The other side may answer with a second pass, which draws. So a pass is never worth more
    /// than 0, and the nodes after one need not think of that answer.
    pub fn search_pass(&mut self, node: Node) -> Value {
        if self.board.just_passed() {
            return 0;
        }
        self.play(Cell::PASS);
        let value = -self.search(node.child(node.depth - PLY));
        self.board.undo();
        value.min(0)
    }

    /// Searches the first move in full. A later one must first beat alpha in a null window, at a
    /// reduced depth and then at the whole.
    #[inline]
    pub fn search_move(&mut self, cell: Cell, node: Node, choice: Choice) -> Value {
        self.play(cell);
        let scout = |depth, kind| Node { alpha: -node.alpha - 1, beta: -node.alpha, depth, kind };
        let mut value = INFINITY;
        if !choice.is_first {
            value = -self.search(scout(choice.depth - choice.reduction, Kind::Cut));
            if value > node.alpha && choice.reduction > 0 && value < PROVEN {
                let kind = if node.kind == Kind::Cut { Kind::All } else { Kind::Cut };
                value = -self.search(scout(choice.depth, kind));
            }
        }
        if choice.is_first
            || (node.kind == Kind::Principal && value > node.alpha && value < node.beta.min(PROVEN))
        {
            let cost = if node.kind == Kind::Principal { tuning::principal_cost() } else { 0 };
            value = -self.search(node.child(choice.depth - cost));
        }
        self.board.undo();
        value
    }
}

/// A value above the window is brought nearer to it, the more so the less depth stands behind it.
#[inline]
fn tempered(value: Value, node: Node) -> Value {
    if value <= node.beta || value >= ALL_BUT_WON || node.beta <= -ALL_BUT_WON {
        return value;
    }
    value - (value - node.beta) * tuning::tempering() / (2 * PLY + node.depth.max(0))
}

/// What to do with the table's move.
#[derive(Clone, Copy)]
enum First {
    /// Search it first, with this much more depth.
    Try(Cell, i32),
    /// Leave it out.
    Skip(Cell),
}
