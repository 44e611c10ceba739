//! Move scores for the whole board, given up best first.
//!
//! Nothing is generated or sorted: most nodes try only a few moves, and finding the highest of 225
//! bytes takes a handful of vector instructions.

use lianzhu_rules::Side;
use wide::u8x16;

use super::cells::{LANES, MAX_BLOCKS};
use super::{Board, Cell, CellSet, QUIET_SCORE};
use crate::pattern::HALO_REACH;

/// A score for each move still to be tried, and 0 for every other cell.
#[derive(Clone)]
pub struct MoveScores {
    lanes: [u8x16; MAX_BLOCKS],
    blocks: usize,
}

impl MoveScores {
    /// Scores every empty cell for the side to move.
    #[inline]
    pub fn new(board: &Board) -> MoveScores {
        let mut scores =
            MoveScores { lanes: [u8x16::ZERO; MAX_BLOCKS], blocks: board.grid.blocks() };
        let side = board.to_move().index();
        for (lanes, block) in scores.lanes.iter_mut().zip(board.frame()) {
            *lanes = u8x16::from_array(block.scores[side]);
        }
        let across = board.grid.blocks_in_row();
        for (halo, cell) in board.tables.halos[side].iter().zip(board.recent()) {
            if cell == Cell::PASS {
                continue;
            }
            let point = board.grid.point(cell);
            let (col, row) = (usize::from(point.col), usize::from(point.row));
            for near in row.saturating_sub(HALO_REACH)
                ..usize::from(board.grid.size.height).min(row + HALO_REACH + 1)
            {
                let (bonuses, _) = halo[near.abs_diff(row)][31 - col..].as_chunks::<LANES>();
                for (lanes, bonus) in
                    scores.lanes[near * across..][..across].iter_mut().zip(bonuses)
                {
                    *lanes = lanes.saturating_add(u8x16::from_array(*bonus))
                        & !lanes.simd_eq(u8x16::ZERO);
                }
            }
        }
        scores
    }

    /// Adds each cell's bonus to its move, if it has one.
    #[inline]
    pub fn raise(&mut self, bonuses: &[u8]) {
        for (lanes, bonus) in self.lanes[..self.blocks].iter_mut().zip(bonuses.as_chunks().0) {
            *lanes = lanes.saturating_add(u8x16::from_array(*bonus)) & !lanes.simd_eq(u8x16::ZERO);
        }
    }

    /// Drops every move that is not in `cells`.
    #[inline]
    pub fn keep(&mut self, cells: &CellSet) {
        const BITS: u8x16 =
            u8x16::from_array([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
        for (block, lanes) in self.lanes[..self.blocks].iter_mut().enumerate() {
            let halves = cells
                .block(block)
                .to_le_bytes()
                .map(|byte| u64::from(byte) * 0x0101_0101_0101_0101);
            *lanes &= (bytemuck::cast::<_, u8x16>(halves) & BITS).simd_eq(BITS);
        }
    }

    /// Removes a move and returns its score, which is 0 if it was not there.
    #[inline]
    pub fn remove(&mut self, cell: Cell) -> u8 {
        self.lanes[..self.blocks].get_mut(cell.block()).map_or(0, |lanes| {
            let score = lanes.as_array()[cell.lane()];
            *lanes &= !LANE_NUMBERS.simd_eq(u8x16::splat(cell.lane() as u8));
            score
        })
    }

    /// Lets `score` score afresh the moves within `gap` of the best. The best of them keeps the
    /// best's score.
    #[inline]
    pub fn refine(&mut self, gap: u8, score: impl FnOnce(&mut [(Cell, i32)])) {
        let top = self.top();
        let least = u8x16::splat(top.saturating_sub(gap).max(QUIET_SCORE + 1));
        let mut fresh = [(Cell(0), 0); 64];
        let mut count = 0;
        // Blocks beyond the board's hold no moves.
        let fours = &self.lanes.as_chunks::<4>().0[..self.blocks.div_ceil(4)];
        for (word, blocks) in fours.iter().enumerate() {
            let mut near = blocks.iter().rev().fold(0, |bits, lanes| {
                bits << LANES | u64::from(lanes.max(least).simd_eq(*lanes).to_bitmask())
            });
            while near != 0 && count < fresh.len() {
                fresh[count].0 = Cell(64 * word as u16 + near.trailing_zeros() as u16);
                near &= near - 1;
                count += 1;
            }
        }
        score(&mut fresh[..count]);
        let best = fresh[..count].iter().fold(i32::MIN, |best, &(_, score)| best.max(score));
        let scores: &mut [u8] = bytemuck::cast_slice_mut(&mut self.lanes);
        for &(cell, score) in &fresh[..count] {
            scores[cell.index()] =
                (i32::from(top) + score - best).max(i32::from(QUIET_SCORE) + 1) as u8;
        }
    }

    /// The highest score left.
    #[inline]
    pub fn top(&self) -> u8 {
        let tops =
            self.lanes[..self.blocks].iter().fold(u8x16::ZERO, |tops, &lanes| tops.max(lanes));
        tops.to_array().into_iter().fold(0, u8::max)
    }
}

impl Board {
    /// An empty cell's score for the side to move, halos aside, as its attack and defence terms.
    pub fn score_terms(&self, cell: Cell) -> [u8; 2] {
        let entry =
            |side: Side| self.tables.entries()[side.index()][usize::from(self.code(cell, side).0)];
        [entry(self.to_move()).attack, entry(!self.to_move()).defend]
    }
}

const LANE_NUMBERS: u8x16 =
    u8x16::from_array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

impl Iterator for MoveScores {
    type Item = (Cell, u8);

    #[inline]
    fn next(&mut self) -> Option<(Cell, u8)> {
        let top = Some(self.top()).filter(|&top| top != 0)?;
        let cell = self.lanes[..self.blocks].iter().enumerate().find_map(|(block, lanes)| {
            let found = lanes.simd_eq(u8x16::splat(top)).to_bitmask();
            (found != 0).then(|| Cell((block * LANES) as u16 + found.trailing_zeros() as u16))
        })?;
        Some((cell, self.remove(cell)))
    }
}
