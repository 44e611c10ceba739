//! From the hidden layer to the scores of moves.

use lianzhu_rules::Side;

use super::accumulator::Accumulator;
use super::features::{Products, Row};
use super::head::Layer;
use super::matrix::Units;
use super::{FEATURES, Kernel, ONE, POOLED};
use crate::board::{Board, Cell};
use crate::pattern::SCORE_UNITS;

impl Accumulator {
    /// Scores moves on empty cells, in the units of the pattern tables' move scores.
    #[inline]
    pub fn score_moves(&mut self, board: &Board, moves: &mut [(Cell, i32)]) {
        logits(self, board, moves);
        for (_, score) in moves {
            *score = *score * SCORE_UNITS / ONE;
        }
    }

    /// Each move with the natural logarithm of its odds, to within a constant. A pass has the least.
    pub fn log_odds(&mut self, board: &Board, moves: &[Cell]) -> Vec<(Cell, f32)> {
        let stones = moves.iter().filter(|&&cell| cell != Cell::PASS);
        let mut stones: Vec<(Cell, i32)> = stones.map(|&cell| (cell, 0)).collect();
        logits(self, board, &mut stones);
        let stones = stones.into_iter().map(|(cell, logit)| (cell, logit as f32 / ONE as f32));
        stones.chain(moves.contains(&Cell::PASS).then_some((Cell::PASS, f32::MIN))).collect()
    }
}

/// Compiled a second time for processors with wider vectors and faster shifts.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn logits(accumulator: &mut Accumulator, board: &Board, moves: &mut [(Cell, i32)]) {
    let hidden = accumulator.hidden(board);
    let Accumulator { network, kernel, sums, pools, ply, .. } = &*accumulator;
    let (head, grid, side) = (accumulator.head(board), board.grid(), board.to_move());
    moves.iter_mut().for_each(|(_, sum)| *sum = 0);
    for (bank, (_, layer)) in head.banks.iter().enumerate() {
        let query = &query(layer, *kernel, &hidden, FEATURES, side);
        kernel.run(Products { sums: sums.at(bank, *ply), query, moves });
    }
    if let (Some((_, layer)), Some(pools), Some(pooling)) =
        (&head.pools, pools, network.shape().pooling())
    {
        let query = query(layer, *kernel, &hidden, POOLED, side);
        for (cell, sum) in moves.iter_mut() {
            let term = pools.score(*kernel, *cell, sums.at(0, *ply).get(*cell), &query);
            *sum = sum.wrapping_add(term >> (pooling.shift() - 1));
        }
    }
    for (_, sum) in moves.iter_mut() {
        *sum /= ONE;
    }
    for (halo, stone) in head.halos.iter().zip(board.recent()) {
        let Some(stone) = grid.move_of_cell(stone).point() else { continue };
        for (cell, logit) in moves.iter_mut() {
            *logit += i32::from(halo.get(stone, grid.point(*cell)));
        }
    }
}

/// A layer's outputs with Black's view first, where each so many `features` make up two views.
#[inline(always)]
fn query(layer: &Layer, kernel: Kernel, hidden: &Units, features: usize, to_move: Side) -> Row {
    let mut query = layer.apply(kernel, hidden);
    if to_move == Side::White {
        for views in query.chunks_mut(features) {
            let (own, other) = views.split_at_mut(features / 2);
            own.swap_with_slice(other);
        }
    }
    Row(query)
}
