//! What lasts from one search to the next: the transposition table and the pattern tables.

use std::sync::Arc;

use lianzhu_rules::Rules;

use crate::board::Tables;
use crate::pattern::Weights;
use crate::table::Table;
use crate::{Evaluator, Refusal};

/// Everything that decides what a table entry means. The table is cleared when it changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Meaning {
    pub rules: Rules,
    pub evaluator: Evaluator,
    /// Whether the entries are true at full strength. Others are dropped after their search.
    pub lasting: bool,
}

pub(crate) struct Memory {
    limit: usize,
    table: Option<Table>,
    meaning: Option<Meaning>,
    /// Whether a table of this size has been taken ahead of time. That is done once, or an engine
    /// that keeps trees would take and free one for every game.
    prepared: bool,
    patterns: Option<Arc<Tables>>,
    /// Replace the built-in weights.
    weights: Option<Weights>,
}

impl Memory {
    pub fn new(limit: usize) -> Memory {
        Memory { limit, table: None, meaning: None, prepared: false, patterns: None, weights: None }
    }

    pub fn set_limit(&mut self, bytes: usize) {
        if bytes != self.limit {
            (self.limit, self.table, self.prepared) = (bytes, None, false);
        }
    }

    pub fn set_weights(&mut self, weights: Weights) {
        (self.weights, self.patterns, self.meaning) = (Some(weights), None, None);
    }

    pub fn forget(&mut self) {
        self.meaning = None;
    }

    /// The table, ready for a new search.
    pub fn table(&mut self, meaning: Meaning) -> Result<&Table, Refusal> {
        let same = self.meaning.replace(meaning) == Some(meaning) && meaning.lasting;
        let table = self.allocate()?;
        if same {
            table.grow_older()
        } else {
            table.clear()
        }
        Ok(table)
    }

    /// Frees the table for a search that keeps a tree, and says how many bytes that may take.
    pub fn room_for_tree(&mut self) -> usize {
        self.table = None;
        self.limit
    }

    pub fn patterns(&mut self, rules: Rules) -> Arc<Tables> {
        self.patterns.take_if(|tables| !tables.serve(rules));
        Arc::clone(self.patterns.get_or_insert_with(|| {
            Arc::new(match &self.weights {
                Some(weights) => Tables::new(rules, weights),
                None => Tables::new(rules, &Weights::built_in(rules.variant())),
            })
        }))
    }

    /// Does the slow part of a first search ahead of time.
    pub fn prepare(&mut self, rules: Rules) {
        self.patterns(rules);
        // A failure is reported by the search that needs the table.
        if !std::mem::replace(&mut self.prepared, true)
            && let Ok(table) = self.allocate()
        {
            table.touch();
        }
    }

    fn allocate(&mut self) -> Result<&mut Table, Refusal> {
        let table = match self.table.take() {
            Some(table) => table,
            None => Table::new(self.limit).map_err(|_| Refusal::Memory(self.limit >> 20))?,
        };
        Ok(self.table.insert(table))
    }
}
