//! One sentence for each step of a replay, and for a node that is looked at by itself.

use lianzhu_arena::analysis::{Family, Known};
use lianzhu_rules::{Bound, Move, ResultSource, Score, SearchStep, StepKind, ValueSource};
use lianzhu_rules::{Verdict, Weighed};

use super::{tree, values};
use crate::i18n::tr;
use crate::model::SearchTree;
use crate::view::words;

pub struct Narrator<'a> {
    pub search: &'a SearchTree,
    /// MAX's side, then MIN's.
    pub sides: &'a [String; 2],
}

impl Narrator<'_> {
    pub fn sentence(&self) -> String {
        let search = self.search;
        let is_about_selected = |step: &&SearchStep| match step.kind {
            StepKind::Select { chosen, .. } => {
                search.child_by(step.node, chosen).unwrap_or(step.node) == search.selected
            }
            _ => step.node == search.selected,
        };
        match search.current().filter(is_about_selected) {
            Some(step) => self.step(step),
            None => self.node(search.selected),
        }
    }

    fn node(&self, node: usize) -> String {
        let known = self.search.known(node);
        let side = self.side();
        let facts = match (known.value, known.mean) {
            (Some(value), _) => tr!("node-value", value = values::bounded(value), side = side),
            (_, Some(mean)) => {
                let mean = values::precise(mean);
                tr!("node-mean", visits = words::count(known.visits), mean = mean, side = side)
            }
            _ => tr!("node-unknown"),
        };
        let key = match self.search.family {
            _ if node > 0 => String::new(),
            Family::Minimax | Family::AlphaBeta => tr!("values-key", side = side),
            Family::Uct | Family::Puct => tr!("means-key", side = side),
        };
        format!("{} · {facts} {key}", self.place(node)).trim_end().to_owned()
    }

    fn step(&self, &SearchStep { node, ref kind }: &SearchStep) -> String {
        match *kind {
            StepKind::Enter => self.entering(node),
            StepKind::Return { value, bound, by } => self.returning(node, (value, bound), by),
            StepKind::Update { best, .. } => self.updating(node, best),
            StepKind::Cutoff { because } => self.cutting_off(node, because),
            StepKind::Iteration => {
                tr!("step-iteration", number = self.search.known(node).visits.saturating_add(1))
            }
            StepKind::Select { chosen, ref among } => self.selecting(node, chosen, among),
            StepKind::Expand { prior: None } => tr!("step-expand", point = self.move_into(node)),
            StepKind::Expand { prior: Some(prior) } => {
                tr!("step-expand-prior", point = self.move_into(node), prior = values::mean(prior))
            }
            StepKind::Judge { result, ref by } => self.judging(node, result, by),
            StepKind::Backup { .. } => self.backing_up(node),
        }
    }

    fn entering(&self, node: usize) -> String {
        let Some(parent) = self.search.replay.ancestry(node).nth(1) else {
            return tr!("step-start", max = self.side(), min = self.sides[1].as_str());
        };
        let Known { alpha, beta, .. } = self.search.known(node);
        let player = self.player(parent);
        let played = self.move_into(node);
        if self.search.family == Family::Minimax {
            return tr!("step-enter", player = player, point = played);
        }
        let (alpha, beta) = (values::alpha(alpha), values::beta(beta));
        tr!("step-enter-window", player = player, point = played, alpha = alpha, beta = beta)
    }

    fn returning(&self, node: usize, returned: (Score, Bound), by: ValueSource) -> String {
        let known = self.search.known(node);
        let value = values::bounded(returned);
        let player = self.player(node);
        let best = known.best.map_or(String::new(), |(_, child)| self.move_into(child));
        match by {
            ValueSource::Rules => tr!("step-over", value = value, side = self.side()),
            ValueSource::Evaluator => tr!("step-evaluate", value = value, side = self.side()),
            ValueSource::Table => tr!("step-recall", value = value),
            ValueSource::Children if node == 0 => {
                tr!("step-finish", player = player, point = best, value = value)
            }
            ValueSource::Children if known.cut_off => tr!("step-return-cut", value = value),
            ValueSource::Children if returned.1 == Bound::Exact => {
                tr!("step-return", player = player, point = best, value = value)
            }
            ValueSource::Children => tr!("step-return-bound", player = player, value = value),
        }
    }

    fn updating(&self, node: usize, best: Score) -> String {
        let replay = &self.search.replay;
        let before = replay.before();
        let now = replay.known(node);
        let child = replay.taken().iter().nth_back(1).map_or(node, |returned| returned.node);
        let player = self.player(node);
        let played = self.move_into(child);
        let value = replay.known(child).value.map_or("?".to_owned(), values::bounded);
        let best = values::score(best);
        if now.alpha != before.alpha {
            tr!("step-raise", player = player, point = played, value = value, alpha = best)
        } else if now.beta != before.beta {
            tr!("step-lower", player = player, point = played, value = value, beta = best)
        } else if now.best == before.best {
            tr!("step-no-better", player = player, point = played, value = value, best = best)
        } else if self.search.family == Family::AlphaBeta {
            tr!("step-outside", player = player, point = played, value = value)
        } else {
            tr!("step-better", player = player, point = played, value = value)
        }
    }

    fn cutting_off(&self, node: usize, because: usize) -> String {
        let best = |node| self.search.known(node).best;
        let Some(((found, refutation), (sure, elsewhere))) = best(node).zip(best(because)) else {
            return self.node(node);
        };
        let bound = if self.search.replay.is_max(node) { Bound::Lower } else { Bound::Upper };
        tr!(
            "step-cutoff",
            player = self.player(node),
            point = self.move_into(refutation),
            value = values::bounded((found, bound)),
            other = self.player(because),
            sure = values::score(sure),
            line = words::line(&self.search.replay.moves_to(elsewhere)),
            count = self.search.pruned(node).len()
        )
    }

    fn selecting(&self, node: usize, chosen: Move, among: &[Weighed]) -> String {
        let Some(taken) = among.iter().find(|it| it.next == chosen) else { return self.node(node) };
        let [mean, sum] = tree::for_root(self.search, node, taken).map(values::precise);
        let bonus = values::precise(taken.bonus);
        let player = self.player(node);
        let played = words::turn(chosen);
        let is_max = self.search.replay.is_max(node);
        let choice = match is_max {
            true => tr!(
                "step-select-max",
                player = player,
                point = played,
                mean = mean,
                bonus = bonus,
                sum = sum
            ),
            false => tr!(
                "step-select-min",
                player = player,
                point = played,
                mean = mean,
                bonus = bonus,
                sum = sum
            ),
        };

        let lost = Some(if is_max { Verdict::Loss } else { Verdict::Win });
        let children = self.search.children(node);
        let shunned = children.filter(|&child| self.search.known(child).proven == lost);
        let shunned: Vec<_> = shunned.filter_map(|child| self.search.move_into(child)).collect();
        if self.search.child_by(node, chosen).is_none() {
            format!("{choice} {}", tr!("step-select-untried"))
        } else if !shunned.is_empty() {
            let moves = words::line(&shunned[..shunned.len().min(6)]);
            let moves = if shunned.len() > 6 { moves + " …" } else { moves };
            format!("{choice} {}", tr!("step-select-shunned", moves = moves))
        } else {
            choice
        }
    }

    fn judging(&self, node: usize, result: f64, by: &ResultSource) -> String {
        let result = self.search.replay.for_root(node, result);
        let side = self.side();
        let ending = match result {
            1.0 => tr!("name-wins", name = side),
            0.0 => tr!("name-wins", name = self.sides[1].as_str()),
            _ => tr!("ending-draw"),
        };
        match by {
            ResultSource::Playout(moves) => {
                let result = result.to_string();
                tr!(
                    "step-playout",
                    count = moves.len(),
                    ending = ending,
                    result = result,
                    side = side
                )
            }
            ResultSource::Proof => {
                tr!("step-certain", ending = ending, result = result.to_string(), side = side)
            }
            ResultSource::Network => {
                tr!("step-network", result = values::mean(result), side = side)
            }
        }
    }

    fn backing_up(&self, node: usize) -> String {
        let before = self.search.replay.before();
        let now = self.search.known(node);
        let place = if node == 0 { tr!("the-root") } else { self.move_into(node) };
        let mean = now.mean.map_or("?".to_owned(), values::precise);
        match (now.proven.filter(|_| before.proven.is_none()), before.mean) {
            (Some(verdict), _) => {
                let result = values::result(verdict, None);
                tr!("step-proven", place = place, result = result, side = self.side())
            }
            (None, None) => tr!("step-first-visit", place = place, mean = mean),
            (None, Some(was)) => {
                let was = values::precise(was);
                tr!("step-backup", place = place, visits = now.visits, was = was, mean = mean)
            }
        }
    }

    /// The side that all values are for.
    fn side(&self) -> &str {
        &self.sides[0]
    }

    /// The one who moves at a node.
    fn player(&self, node: usize) -> String {
        match self.search.replay.is_max(node) {
            true => tr!("role-of", role = "MAX", side = self.side()),
            false => tr!("role-of", role = "MIN", side = self.sides[1].as_str()),
        }
    }

    fn move_into(&self, node: usize) -> String {
        self.search.move_into(node).map_or(String::new(), words::turn)
    }

    fn place(&self, node: usize) -> String {
        if node == 0 { tr!("root") } else { words::line(&self.search.replay.moves_to(node)) }
    }
}
