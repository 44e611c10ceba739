//! The network's state beside a search's board.
//!
//! It catches up with the board only when asked for a value, so the many positions that are never
//! evaluated, such as those in a series of fours, cost it nothing.

use std::sync::Arc;

use lianzhu_rules::{Score, Side};

use super::kernel::{Change, Kernel, Row, sum_of_products};
use super::{CHANNELS, FEATURES, HIDDEN, Head, Network, ONE, POOLING, WEIGHT_SHIFT, inputs};
use crate::board::{Board, Cell, Lines};
use crate::pattern::SCORE_UNITS;

/// More than the points that share a line with a stone.
const MAX_CHANGES: usize = 64;

/// The state after one move.
#[derive(Clone)]
struct Step {
    /// The features summed over the empty points, less the same for the empty board. Black's view first.
    sums: [i32; FEATURES],
    hash: u64,
    cell: Cell,
    side: Side,
    /// For each word that the move changed, its place in [`Accumulator::words`] and what it was.
    changed: [(u16, u16); MAX_CHANGES],
    changes: usize,
}

#[derive(Clone)]
pub struct Accumulator {
    network: Arc<Network>,
    kernel: Kernel,
    lines: Lines,
    /// By cell. Those of an occupied cell are as they were when it was taken.
    words: Box<[[u16; 4]; 1024]>,
    /// One for the board's first position and one for each move since, as far as `ply`.
    steps: Vec<Step>,
    ply: usize,
    /// Room for one move's changes, kept so that it need not be cleared each time.
    changes: [Change; MAX_CHANGES],
}

/// Scores the moves of one position.
pub struct Policy<'a> {
    accumulator: &'a Accumulator,
    board: &'a Board,
    query: Row,
}

impl Accumulator {
    /// For a board on which nothing has been played yet.
    pub fn new(board: &Board, network: Arc<Network>, kernel: Kernel) -> Accumulator {
        let (grid, size) = (board.grid(), board.grid().size);
        let mut words = Box::new([[0; 4]; 1024]);
        let mut sums = [0; FEATURES];
        let mut lines = Lines::empty(size);
        for (sign, with_stones) in [(-1, false), (1, true)] {
            if with_stones {
                lines = board.lines().clone();
            }
            for point in size.points().filter(|&point| lines.get(point).is_none()) {
                let own = network.vocabulary.words_at(&lines, point);
                words[grid.cell(point).index()] = own;
                let lost = kernel.difference(&network.rows, own, &[]);
                sums.iter_mut().zip(lost.0).for_each(|(sum, lost)| *sum -= sign * i32::from(lost));
            }
        }
        let root = Step {
            sums,
            hash: board.hash(),
            cell: Cell::PASS,
            side: Side::Black,
            changed: [(0, 0); MAX_CHANGES],
            changes: 0,
        };
        let changes = [Change::default(); MAX_CHANGES];
        Accumulator { network, kernel, lines, words, steps: vec![root], ply: 0, changes }
    }

    /// The value for the side to move.
    #[inline]
    pub fn value(&mut self, board: &Board) -> i32 {
        let hidden = hidden(self, board);
        let head = self.head(board);
        let logit = (sum_of_products(hidden.into_iter().zip(head.value.iter().copied()))
            >> WEIGHT_SHIFT)
            + i32::from(head.value_bias);
        logit * Score::SCALE as i32 / ONE
    }

    #[inline]
    pub fn policy<'a>(&'a mut self, board: &'a Board) -> Policy<'a> {
        let hidden = hidden(self, board);
        let head = self.head(board);
        let sums = self.kernel.multiply(&head.query, &hidden);
        let query: [i16; FEATURES] = std::array::from_fn(|index| {
            ((sums[index] >> WEIGHT_SHIFT) as i16).wrapping_add(head.query_bias[index])
        });
        Policy { accumulator: self, board, query: Row(turned(query, board.to_move())) }
    }

    #[inline]
    fn head(&self, board: &Board) -> &Head {
        &self.network.heads[board.to_move().index().min(self.network.heads.len() - 1)]
    }

    #[inline(always)]
    fn hidden(&mut self, board: &Board) -> [i16; HIDDEN] {
        self.catch_up(board);
        let pooled = turned(
            self.steps[self.ply].sums.map(|sum| (sum >> POOLING.ilog2()) as i16),
            board.to_move(),
        );
        let head = self.head(board);
        let (sums, bias) = (
            self.kernel.multiply(&head.hidden, &pooled),
            &head.context_bias[inputs::context(board)],
        );
        std::array::from_fn(|unit| {
            ((sums[unit] >> WEIGHT_SHIFT) as i16).wrapping_add(bias[unit]).max(0)
        })
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board) {
        while self.ply > board.ply() || self.steps[self.ply].hash != board.hash_at(self.ply) {
            let step = &self.steps[self.ply];
            for &(place, word) in &step.changed[..step.changes] {
                self.words.as_flattened_mut()[usize::from(place) % 4096] = word;
            }
            if step.cell != Cell::PASS {
                self.lines.toggle(board.grid().point(step.cell), step.side);
            }
            self.ply -= 1;
        }
        while self.ply < board.ply() {
            match self.network.vocabulary.shapes.reach {
                4 => self.advance(board, 4),
                reach => self.advance(board, reach),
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
        let (previous, step) = (&earlier[self.ply - 1], &mut later[0]);
        (step.hash, step.cell, step.side, step.changes) = (board.hash_at(self.ply), cell, side, 0);
        if cell == Cell::PASS {
            step.sums = previous.sums;
            return;
        }

        let vocabulary = &self.network.vocabulary;
        let (number, words) = (vocabulary.shapes.numberer(reach), &vocabulary.words[..]);
        let (changes, mut count) = (&mut self.changes, 0);
        self.lines.toggle(board.grid().point(cell), side);
        self.lines.each_neighbour(
            board.grid(),
            cell,
            reach,
            #[inline(always)]
            |direction, neighbour, stretch| {
                let own = &mut self.words[neighbour.index() % 1024];
                let (before, after) = (own[direction], words[number(stretch)]);
                changes[count % MAX_CHANGES] = Change {
                    others: [1, 2, 3].map(|turn| own[(direction + turn) % 4]),
                    before,
                    after,
                };
                step.changed[count % MAX_CHANGES] = (4 * neighbour.0 + direction as u16, before);
                own[direction] = after;
                count += usize::from(before != after);
            },
        );
        step.changes = count;
        let difference =
            self.kernel.difference(&self.network.rows, self.words[cell.index()], &changes[..count]);
        step.sums =
            std::array::from_fn(|index| previous.sums[index] + i32::from(difference.0[index]));
    }
}

/// Compiled a second time for processors with wider vectors and faster shifts.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn hidden(accumulator: &mut Accumulator, board: &Board) -> [i16; HIDDEN] {
    accumulator.hidden(board)
}

impl Policy<'_> {
    /// An empty cell's score, in the units of the pattern tables' move scores.
    #[inline]
    pub fn score(&self, cell: Cell) -> i32 {
        self.logit(cell) * SCORE_UNITS / ONE
    }

    /// The natural logarithm of a move's odds, to within a constant.
    pub fn log_odds(&self, cell: Cell) -> f32 {
        self.logit(cell) as f32 / ONE as f32
    }

    #[inline]
    fn logit(&self, cell: Cell) -> i32 {
        let Policy { accumulator, board, query } = self;
        let halo = &accumulator.head(board).halo;
        let halos: i32 =
            board.halos(cell).into_iter().flatten().map(|index| i32::from(halo[index])).sum();
        accumulator.kernel.score(&accumulator.network.rows, accumulator.words[cell.index()], query)
            / ONE
            + halos
    }
}

/// Exchanges the two views if White is to move: from Black's first to the mover's first, or back.
#[inline]
fn turned(features: [i16; FEATURES], to_move: Side) -> [i16; FEATURES] {
    let views: [[i16; CHANNELS]; 2] = bytemuck::cast(features);
    bytemuck::cast([views[to_move.index()], views[(!to_move).index()]])
}
