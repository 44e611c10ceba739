//! The network's state beside a search's board.
//!
//! It catches up with the board only when asked for a value, so the many positions that are never
//! evaluated, such as those in a series of fours, cost it nothing.

use std::sync::Arc;

use lianzhu_rules::Side;

use super::features::{Change, Difference};
use super::kernel::Kernel;
use super::pools::Pools;
use super::shape::MAX_BANKS;
use super::{FEATURES, Network, POOLED};
use crate::board::{Board, Cell, Lines};

/// More than the points that share a line with a stone.
const MAX_CHANGES: usize = 64;

/// Sums over a position, less the same for the empty board. Black's view comes first.
#[derive(Clone)]
pub(super) struct Sums {
    /// Of the pools' activations.
    pub pools: [i32; POOLED],
    /// Of the points' features, by bank.
    pub banks: [[i32; FEATURES]; MAX_BANKS],
}

/// The state after one move.
#[derive(Clone)]
struct Step {
    sums: Sums,
    hash: u64,
    cell: Cell,
    side: Side,
    /// For each word that the move changed, its place in [`Accumulator::words`] and what it was.
    changed: [(u16, u16); MAX_CHANGES],
    changes: usize,
}

#[derive(Clone)]
pub struct Accumulator {
    pub(super) network: Arc<Network>,
    pub(super) kernel: Kernel,
    lines: Lines,
    /// By cell. If stones have none, those of a stone are as they were before it came.
    pub(super) words: Box<[[u16; 4]; 1024]>,
    pub(super) pools: Option<Pools>,
    /// One for the board's first position and one for each move since, as far as `ply`.
    steps: Vec<Step>,
    ply: usize,
    /// Room for one move's changes, kept so that it need not be cleared each time.
    changes: [Change; MAX_CHANGES],
}

impl Accumulator {
    /// For a board on which nothing has been played yet.
    pub fn new(board: &Board, network: Arc<Network>, kernel: Kernel) -> Accumulator {
        let mut accumulator = Accumulator {
            network,
            kernel,
            lines: Lines::empty(board.grid().size),
            words: Box::new([[0; 4]; 1024]),
            pools: None,
            steps: Vec::new(),
            ply: 0,
            changes: [Change::default(); MAX_CHANGES],
        };
        let empty = accumulator.start_afresh(board);
        accumulator.lines = board.lines().clone();
        let mut sums = accumulator.start_afresh(board);
        let all = sums.banks.as_flattened_mut().iter_mut().chain(&mut sums.pools);
        for (sum, empty) in all.zip(empty.banks.as_flattened().iter().chain(&empty.pools)) {
            *sum -= empty;
        }
        accumulator.steps.push(Step {
            sums,
            hash: board.hash(),
            cell: Cell::PASS,
            side: Side::Black,
            changed: [(0, 0); MAX_CHANGES],
            changes: 0,
        });
        accumulator
    }

    /// Works out the words and pools of `self.lines`, and returns their plain sums.
    fn start_afresh(&mut self, board: &Board) -> Sums {
        let (grid, network) = (board.grid(), &self.network);
        let has_words =
            |&point: &_| network.shape().sees_stones() || self.lines.get(point).is_none();
        let points = grid.size.points().filter(has_words);
        let mut sums = Sums { pools: [0; POOLED], banks: [[0; FEATURES]; MAX_BANKS] };
        for point in points.clone() {
            let taken = network.vocabulary.words_at(&self.lines, point);
            self.words[grid.cell(point).index()] = taken;
            for (rows, sums) in network.rows.iter().zip(&mut sums.banks) {
                let lost = self.kernel.run(Difference { rows, taken: Some(taken), changes: &[] });
                sums.iter_mut().zip(lost.0).for_each(|(sum, lost)| *sum -= i32::from(lost));
            }
        }
        if let Some(pooling) = network.shape().pooling() {
            let pools = self.pools.insert(Pools::new(pooling, grid, network.pool_bias()));
            let cells = points.map(|point| grid.cell(point));
            let points = cells.map(|cell| (cell, self.words[cell.index()]));
            sums.pools = pools.fill(self.kernel, &network.rows[0], points);
        }
        sums
    }

    /// The sums of the position that [`Accumulator::catch_up`] was last given.
    #[inline(always)]
    pub(super) fn sums(&self) -> &Sums {
        &self.steps[self.ply].sums
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, board: &Board) {
        while self.ply > board.ply() || self.steps[self.ply].hash != board.hash_at(self.ply) {
            self.retreat(board);
        }
        while self.ply < board.ply() {
            match self.network.vocabulary.shapes.reach {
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
        for &(place, word) in &step.changed[..step.changes] {
            self.words.as_flattened_mut()[usize::from(place) % 4096] = word;
        }
        self.lines.toggle(board.grid().point(step.cell), step.side);
        if let Some(pools) = &mut self.pools {
            pools.undo(self.kernel, 1 + step.changes);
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
        let (previous, step) = (&earlier[self.ply - 1].sums, &mut later[0]);
        step.hash = board.hash_at(self.ply);
        step.cell = cell;
        step.side = side;
        if cell == Cell::PASS {
            step.sums = previous.clone();
            return;
        }

        // Listing the words that changed, without a branch, spares the rest the arithmetic.
        let vocabulary = &self.network.vocabulary;
        let word_of = vocabulary.reader(reach);
        let changes = &mut self.changes;
        let mut count = 0;
        self.lines.toggle(board.grid().point(cell), side);
        self.lines.each_neighbour(
            board.grid(),
            cell,
            reach,
            vocabulary.sees_stones,
            #[inline(always)]
            |direction, neighbour, stretch| {
                let own = &mut self.words[neighbour.index() % 1024];
                let before = own[direction];
                let after = word_of(stretch);
                let others = [1, 2, 3].map(|turn| own[(direction + turn) % 4]);
                changes[count % MAX_CHANGES] = Change { others, before, after };
                step.changed[count % MAX_CHANGES] = (4 * neighbour.0 + direction as u16, before);
                own[direction] = after;
                count += usize::from(before != after);
            },
        );
        step.changes = count;

        let changes = &changes[..count];
        let taken = (!vocabulary.sees_stones).then(|| self.words[cell.index()]);
        let sums = step.sums.banks.iter_mut().zip(&previous.banks);
        for (rows, (sums, previous)) in self.network.rows.iter().zip(sums) {
            let difference = self.kernel.run(Difference { rows, taken, changes });
            *sums = std::array::from_fn(|index| previous[index] + i32::from(difference.0[index]));
        }
        if let Some(pools) = &mut self.pools {
            let changed = step.changed[..count].iter().map(|&(place, _)| Cell(place / 4));
            let cells = std::iter::once(cell).chain(changed);
            step.sums.pools = previous.pools;
            pools.play(
                self.kernel,
                (&self.network.rows[0], taken, changes),
                cells,
                &mut step.sums.pools,
            );
        }
    }
}
