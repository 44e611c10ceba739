//! The network's state beside a search's board.
//!
//! It catches up with the board only when asked for a value, so the many positions that are never
//! evaluated, such as those in a series of fours, cost it nothing.

use std::sync::Arc;

use lianzhu_rules::Side;

use super::cache::Cache;
use super::features::{Mend, Row};
use super::kernel::Kernel;
use super::matrix::Units;
use super::pools::Pools;
use super::shape::MAX_BANKS;
use super::sums::Sums;
use super::words::Words;
use super::{FEATURES, Network, POOLED};
use crate::board::{Board, Cell, CellSet, Grid};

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
    /// The points whose sums it changed, if there are pools to put back.
    pooled: CellSet,
}

#[derive(Clone)]
pub struct Accumulator {
    pub(super) network: Arc<Network>,
    pub(super) kernel: Kernel,
    pub(super) cache: Cache,
    words: Words,
    pub(super) sums: Sums,
    pub(super) pools: Option<Pools>,
    /// One for the board's first position and one for each move since, as far as `ply`.
    pub(super) steps: Vec<Step>,
    pub(super) ply: usize,
}

impl Accumulator {
    /// For a board on which nothing has been played yet.
    pub fn new(board: &Board, network: Arc<Network>, kernel: Kernel) -> Accumulator {
        let grid = board.grid();
        let mut sums = vec![vec![Row([0; FEATURES]); grid.cells()]; network.embeddings.len()];
        let pooling = network.shape().pooling();
        let mut pools = pooling.map(|pooling| Pools::new(pooling, grid, network.pool_bias()));
        let mut totals = Totals { pools: [0; POOLED], banks: [[0; FEATURES]; MAX_BANKS] };
        let mut words = Words::new(&network.vocabulary, grid);
        // Only the growth from the empty board counts.
        set_up(&network, kernel, grid, &words, (&mut sums, &mut pools), &mut totals.clone());
        board.stones().for_each(|stone| words.place(stone));
        set_up(&network, kernel, grid, &words, (&mut sums, &mut pools), &mut totals);
        let first = Step {
            totals,
            hidden: None,
            hash: board.hash(),
            cell: Cell::PASS,
            side: Side::Black,
            pooled: CellSet::default(),
        };
        Accumulator {
            network,
            kernel,
            cache: Cache::new(),
            words,
            sums: Sums::new(sums),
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
            self.advance(board);
        }
    }

    #[inline(always)]
    fn retreat(&mut self, board: &Board) {
        let step = &self.steps[self.ply];
        self.ply -= 1;
        if step.cell == Cell::PASS {
            return;
        }
        self.words.undo((board.grid().point(step.cell), step.side));
        if let Some(pools) = &mut self.pools {
            for cell in step.pooled.clone() {
                pools.mend(
                    self.kernel,
                    cell,
                    self.sums.at(0, self.ply).get(cell),
                    &mut [0; POOLED],
                );
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, board: &Board) {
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
            self.sums.moving(0, self.ply, 0);
            return;
        }

        let stone = (board.grid().point(cell), side);
        let changes = self.words.play(&self.network.vocabulary, board.grid(), stone);
        for (bank, embeddings) in self.network.embeddings.iter().enumerate() {
            let (totals, previous) = (&mut step.totals.banks[bank], &previous.banks[bank]);
            let sums = self.sums.moving(bank, self.ply, changes.len());
            let growth = self.kernel.run(Mend { embeddings, sums, changes: changes.clone() });
            *totals = std::array::from_fn(|index| previous[index] + i32::from(growth.0[index]));
        }
        if let Some(pools) = &mut self.pools {
            step.totals.pools = previous.pools;
            step.pooled = changes.map(|change| change.cell).collect();
            for cell in step.pooled.clone() {
                pools.mend(
                    self.kernel,
                    cell,
                    self.sums.at(0, self.ply).get(cell),
                    &mut step.totals.pools,
                );
            }
        }
    }
}

/// Gives every point the sums of its words, and adds the growth of its features to the totals.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn set_up(
    network: &Network,
    kernel: Kernel,
    grid: Grid,
    words: &Words,
    state: (&mut [Vec<Row>], &mut Option<Pools>),
    totals: &mut Totals,
) {
    let (sums, pools) = state;
    for point in grid.size.points() {
        let (cell, own) = (grid.cell(point), words.at(&network.vocabulary, point));
        for (bank, embeddings) in network.embeddings.iter().enumerate() {
            let new = Row::sum(&network.vocabulary, embeddings, own);
            let old = std::mem::replace(&mut sums[bank][cell.index()], new);
            for (index, total) in totals.banks[bank].iter_mut().enumerate() {
                *total += i32::from(new.feature(index) - old.feature(index));
            }
        }
        if let Some(pools) = pools {
            pools.mend(kernel, cell, &sums[0][cell.index()], &mut totals.pools);
        }
    }
}
