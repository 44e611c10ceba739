//! What lasts from one search to the next: the transposition table, the correction history and the
//! evaluators' weights.

use std::sync::Arc;

use lianzhu_rules::{Game, RuleSet, Rules};

use crate::board::{Board, Tables};
use crate::evaluation::Evaluation;
use crate::network::{Accumulator, Kernel, Network};
use crate::pattern::Weights;
use crate::pvs::Corrections;
use crate::table::Table;
use crate::{Evaluator, Refusal};

/// Everything that decides what a table entry means. The table is cleared when it changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct TableContext {
    pub rules: Rules,
    pub evaluator: Evaluator,
    /// Whether the entries are true at full strength. Others are dropped after their search.
    pub lasting: bool,
}

#[derive(Default)]
pub(crate) struct Memory {
    limit: usize,
    /// `None` for the fastest.
    pub kernel: Option<Kernel>,
    table: Option<Table>,
    context: Option<TableContext>,
    /// Dropped whenever the table is cleared.
    corrections: Option<Box<Corrections>>,
    /// Whether the last search freed the table to make room for a tree. None is then taken ahead of
    /// time, or an engine that keeps trees would take and free one for every game.
    keeps_trees: bool,
    /// Whether the searches now are parts of one, and so of one age to the table.
    is_one_search: bool,
    patterns: Option<Arc<Tables>>,
    /// Replace the built-in weights.
    weights: Option<Weights>,
    /// Replaces the built-in networks.
    loaded: Option<Arc<Network>>,
    /// The built-in network last used, and the rule set that it was chosen for.
    built_in: Option<(RuleSet, Arc<Network>)>,
}

impl Memory {
    pub fn new(limit: usize) -> Memory {
        Memory { limit, ..Memory::default() }
    }

    /// The cap on the table and any tree together, in bytes.
    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn set_limit(&mut self, bytes: usize) {
        if bytes != self.limit {
            self.limit = bytes;
            self.table = None;
            self.corrections = None;
            self.keeps_trees = false;
        }
    }

    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = Some(weights);
        self.patterns = None;
        self.forget();
    }

    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.loaded = network;
        self.forget();
    }

    /// The evaluator of `pvs` when none is asked for: a network that the user loaded, or else the
    /// one that matches have shown to be stronger for this rule set.
    pub fn best_evaluator(&self, rules: Rules) -> Evaluator {
        if self.loaded.is_some() || rules.k() == 5 {
            Evaluator::Network
        } else {
            Evaluator::Pattern
        }
    }

    fn network(&mut self, rules: Rules) -> Result<Arc<Network>, Refusal> {
        if let Some(loaded) = &self.loaded {
            loaded.check_game(rules).map_err(Refusal::Network)?;
            return Ok(Arc::clone(loaded));
        }
        self.built_in.take_if(|(chosen_for, _)| *chosen_for != rules.rule_set());
        let load = || (rules.rule_set(), Arc::new(Network::built_in(rules)));
        Ok(Arc::clone(&self.built_in.get_or_insert_with(load).1))
    }

    /// The game's network, ready to follow a board.
    pub fn accumulator(&mut self, board: &Board) -> Result<Accumulator, Refusal> {
        let kernel = self.kernel.unwrap_or_else(Kernel::fastest);
        Ok(Accumulator::new(board, self.network(board.rules())?, kernel))
    }

    /// A board of the game's position, and an evaluator beside it.
    pub fn board(
        &mut self,
        game: &Game,
        evaluator: Evaluator,
    ) -> Result<(Board, Evaluation), Refusal> {
        let board = Board::new(game, self.patterns(game.rules()));
        let evaluation = match evaluator {
            Evaluator::Pattern => Evaluation::Pattern,
            Evaluator::Network => Evaluation::Network(Box::new(self.accumulator(&board)?)),
            counting => Evaluation::Count(counting),
        };
        Ok((board, evaluation))
    }

    pub fn forget(&mut self) {
        self.context = None;
    }

    /// Whether each search makes the table's entries older. Hundreds of short ones should not.
    pub fn set_aging(&mut self, ages: bool) {
        self.is_one_search = !ages;
    }

    /// The table, ready for a new search.
    pub fn table(&mut self, context: TableContext) -> Result<&Table, Refusal> {
        self.table_within(self.limit, context)
    }

    /// As [`Memory::table`], with the corrections that the searches in it have made.
    pub fn table_and_corrections(
        &mut self,
        context: TableContext,
    ) -> Result<(&Table, &mut Box<Corrections>), Refusal> {
        self.table(context)?;
        let table = self.table.as_ref().expect("the table was just made ready");
        Ok((table, self.corrections.get_or_insert_with(Corrections::new)))
    }

    /// The table of a game's usual searches, which no longer age it.
    pub fn lasting_table(&mut self, rules: Rules) -> Result<&Table, Refusal> {
        self.set_aging(false);
        self.table(TableContext { rules, evaluator: self.best_evaluator(rules), lasting: true })
    }

    /// As [`Memory::table`], in only this many of the bytes allowed.
    pub fn table_within(&mut self, bytes: usize, context: TableContext) -> Result<&Table, Refusal> {
        self.keeps_trees = false;
        let same = self.context.replace(context) == Some(context) && context.lasting;
        if !same {
            self.corrections = None;
        }
        let is_one_search = self.is_one_search;
        let table = self.allocate(bytes)?;
        if !same {
            table.clear();
        } else if !is_one_search {
            table.grow_older();
        }
        Ok(table)
    }

    /// Leaves all the memory to a search that keeps a tree.
    pub fn free_table(&mut self) {
        self.table = None;
        self.corrections = None;
        self.keeps_trees = true;
    }

    pub fn patterns(&mut self, rules: Rules) -> Arc<Tables> {
        self.patterns.take_if(|tables| tables.rule_set != rules.rule_set());
        Arc::clone(self.patterns.get_or_insert_with(|| {
            Arc::new(match &self.weights {
                Some(weights) => Tables::new(rules, weights),
                None => Tables::new(rules, &Weights::built_in(rules)),
            })
        }))
    }

    /// Does the slow part of a first search ahead of time.
    pub fn prepare(&mut self, rules: Rules) {
        self.patterns(rules);
        // A failure is reported by the search that meets it.
        if self.best_evaluator(rules) == Evaluator::Network {
            let _ = self.network(rules);
        }
    }

    /// Takes the table's memory from the system ahead of time.
    pub fn prepare_table(&mut self) {
        if !self.keeps_trees
            && let Ok(table) = self.allocate(self.limit)
        {
            table.touch();
        }
    }

    fn allocate(&mut self, bytes: usize) -> Result<&mut Table, Refusal> {
        let table = match self.table.take().filter(|table| table.bytes == bytes) {
            Some(table) => table,
            None => Table::new(bytes).map_err(|_| Refusal::Memory(self.limit >> 20))?,
        };
        Ok(self.table.insert(table))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corrections_last_as_long_as_the_tables_entries() {
        let rules = Rules::GOMOKU;
        let usual = TableContext { rules, evaluator: Evaluator::Pattern, lasting: true };
        let game = Game::from_text(rules, "h8 i9").unwrap();
        let is_kept = |between: &dyn Fn(&mut Memory), next| {
            let mut memory = Memory::new(1 << 20);
            let board = Board::new(&game, memory.patterns(rules));
            memory.table_and_corrections(usual).unwrap().1.count(&board, 256, 200);
            between(&mut memory);
            memory.table_and_corrections(next).unwrap().1.get(&board) != 0
        };
        assert!(is_kept(&|_| {}, usual));
        assert!(!is_kept(&|_| {}, TableContext { lasting: false, ..usual }));
        assert!(!is_kept(&|_| {}, TableContext { evaluator: Evaluator::Network, ..usual }));
        assert!(!is_kept(&Memory::forget, usual));
        assert!(!is_kept(&Memory::free_table, usual));
        assert!(!is_kept(&|memory| memory.set_limit(2 << 20), usual));
    }
}
