//! The network's state beside a search's board.
//!
//! It catches up with the board only when asked for a value, so the many positions that are never
//! evaluated, such as those in a series of fours, cost it nothing.

use std::sync::Arc;

use lianzhu_rules::Side;

use super::features::{Mend, Row};
use super::forecast::Cache;
use super::kernel::Kernel;
use super::matrix::Units;
use super::pools::Pools;
use super::shape::MAX_BANKS;
use super::words::{Stretches, Words};
use super::{FEATURES, Network, POOLED};
use crate::board::{Board, Cell, Lines};

/// Totals over a position, less the same for the empty board. Black's view comes first.
#[derive(Clone)]
pub(super) struct Totals {
    /// Of the pools' activations.
    pub pools: [i32; POOLED],
    /// Of the points' features, by bank.
    pub banks: [[i32; FEATURES]; MAX_BANKS],
}

/// The state after one move.
#[derive(Clone)]
pub(super) struct Step {
    pub totals: Totals,
    /// The first hidden layer, once it has been worked out. The value and the policy both need it.
    pub hidden: Option<Units>,
    hash: u64,
    cell: Cell,
    side: Side,
    stretches: Stretches,
}

#[derive(Clone)]
pub struct Accumulator {
    pub(super) network: Arc<Network>,
    pub(super) kernel: Kernel,
    pub(super) cache: Cache,
    words: Words,
    /// By bank and cell: the sum of the point's embeddings.
    pub(super) sums: Vec<Vec<Row>>,
    pub(super) pools: Option<Pools>,
    /// One for the board's first position and one for each move since, as far as `ply`.
    pub(super) steps: Vec<Step>,
    pub(super) ply: usize,
}

impl Accumulator {
    /// For a board on which nothing has been played yet.
    pub fn new(board: &Board, network: Arc<Network>, kernel: Kernel) -> Accumulator {
        let grid = board.grid();
        let mut sums = vec![vec![Row([0; FEATURES]); grid.cells()]; network.rows.len()];
        let pooling = network.shape().pooling();
        let mut pools = pooling.map(|pooling| Pools::new(pooling, grid, network.pool_bias()));
        let mut totals = Totals { pools: [0; POOLED], banks: [[0; FEATURES]; MAX_BANKS] };
        let mut set_up = |lines: Lines, totals: &mut Totals| {
            Words::new(&network.vocabulary, grid, lines, |cell, words| {
                for (bank, embeddings) in network.rows.iter().enumerate() {
                    let new = Row::sum(embeddings, words);
                    let old = std::mem::replace(&mut sums[bank][cell.index()], new);
                    for (index, total) in totals.banks[bank].iter_mut().enumerate() {
                        *total += i32::from(new.feature(index) - old.feature(index));
                    }
                }
                if let Some(pools) = &mut pools {
                    pools.mend(kernel, cell, &sums[0][cell.index()], &mut totals.pools);
                }
            })
        };
        // Only the growth from the empty board counts.
        set_up(Lines::empty(grid.size), &mut totals.clone());
        let words = set_up(board.lines().clone(), &mut totals);
        let first = Step {
            totals,
            hidden: None,
            hash: board.hash(),
            cell: Cell::PASS,
            side: Side::Black,
            stretches: Stretches::default(),
        };
        Accumulator {
            network,
            kernel,
            cache: Cache::new(),
            words,
            sums,
            pools,
            steps: vec![first],
            ply: 0,
        }
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, board: &Board) {
        while self.ply > board.ply() || self.steps[self.ply].hash != board.hash_at(self.ply) {
            self.retreat(board);
        }
        while self.ply < board.ply() {
            match self.network.vocabulary.reach() {
                4 => self.advance(board, 4),
                reach => self.advance(board, reach),
            }
        }
    }

    #[inline(always)]
    fn retreat(&mut self, board: &Board) {
        let step = &self.steps[self.ply];
        self.ply -= 1;
        if step.cell == Cell::PASS {
            return;
        }
        self.words.undo((board.grid().point(step.cell), step.side), &step.stretches);
        let changes = self.words.changes(step.cell, &step.stretches);
        for (embeddings, sums) in self.network.rows.iter().zip(&mut self.sums) {
            self.kernel.run(Mend::<false> { embeddings, sums, changes: changes.clone() });
        }
        if let Some(pools) = &mut self.pools {
            for cell in changes.map(|change| change.cell) {
                pools.mend(self.kernel, cell, &self.sums[0][cell.index()], &mut [0; POOLED]);
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, board: &Board, reach: u32) {
        let (cell, side) = board.move_at(self.ply);
        self.ply += 1;
        if self.ply == self.steps.len() {
            self.steps.extend_from_within(..1);
        }
        let (earlier, later) = self.steps.split_at_mut(self.ply);
        let (previous, step) = (&earlier[self.ply - 1].totals, &mut later[0]);
        step.hidden = None;
        step.hash = board.hash_at(self.ply);
        step.cell = cell;
        step.side = side;
        if cell == Cell::PASS {
            step.totals = previous.clone();
            return;
        }

        let stone = (board.grid().point(cell), side);
        self.words.play((&self.network.vocabulary, reach), stone, &mut step.stretches);
        let changes = self.words.changes(cell, &step.stretches);
        let banks = self.network.rows.iter().zip(&mut self.sums);
        for ((embeddings, sums), (totals, previous)) in
            banks.zip(step.totals.banks.iter_mut().zip(&previous.banks))
        {
            let growth =
                self.kernel.run(Mend::<true> { embeddings, sums, changes: changes.clone() });
            *totals = std::array::from_fn(|index| previous[index] + i32::from(growth.0[index]));
        }
        if let Some(pools) = &mut self.pools {
            step.totals.pools = previous.pools;
            for cell in changes.map(|change| change.cell) {
                pools.mend(self.kernel, cell, &self.sums[0][cell.index()], &mut step.totals.pools);
            }
        }
    }
}
