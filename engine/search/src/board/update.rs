//! Playing a move on the fast board, and taking it back.

use lianzhu_rules::{Point, Side};
use wide::u8x16;

use super::block::entries;
use super::shapes::{Classes, STRETCH};
use super::tables::Entry;
use super::{Board, Cell, Threats, stone_key};

impl Board {
    /// Plays a stone on an empty cell, or passes.
    #[inline]
    pub fn play(&mut self, cell: Cell) {
        advance::<true>(self, cell);
    }

    /// As [`Board::play`] but faster. [`Board::value`] means nothing until the move is taken back.
    #[inline]
    pub fn play_unvalued(&mut self, cell: Cell) {
        advance::<false>(self, cell);
    }

    #[inline(always)]
    fn advance<const VALUES: bool>(&mut self, cell: Cell) {
        self.earlier.push(self.now);
        self.blocks.extend_from_within(self.blocks.len() - self.grid.blocks()..);
        let hash = self.hash_after(cell);
        if cell != Cell::PASS {
            self.place::<VALUES>(cell, self.now.to_move);
            self.gather_threats();
        }
        self.now.hash = hash;
        self.now.recent = [cell, self.now.recent[0]];
        self.now.to_move = !self.now.to_move;
    }

    /// Takes back the last [`Board::play`].
    #[inline]
    pub fn undo(&mut self) {
        let cell = self.now.recent[0];
        self.now = self.earlier.pop().expect("a move to take back");
        self.blocks.truncate(self.blocks.len() - self.grid.blocks());
        if cell != Cell::PASS {
            self.lines.toggle(self.grid.point(cell), self.now.to_move);
        }
    }

    /// Takes back all but the first `ply` moves.
    pub fn undo_to(&mut self, ply: usize) {
        (ply..self.ply()).for_each(|_| self.undo());
    }

    pub(super) fn codes_from_lines(&self, point: Point) -> u32 {
        let Classes { shapes, pairs, .. } = &self.tables.classes;
        (0..4)
            .map(|direction| {
                spread(pairs[shapes.number(self.lines.around(point, direction, shapes.reach))])
                    << (4 * direction)
            })
            .sum()
    }

    /// Adds a stone to the top frame, and mends the values too if `VALUES`.
    #[inline(always)]
    pub(super) fn place<const VALUES: bool>(&mut self, cell: Cell, side: Side) {
        debug_assert!(self.is_empty(cell));
        let (point, classes) = (self.grid.point(cell), &self.tables.classes);
        let tables = self.tables.entries();
        let start = self.blocks.len() - self.grid.blocks();
        let frame = &mut self.blocks[start..];
        self.lines.toggle(point, side);

        let (mut flips, mut changed) = ([[0; STRETCH]; 4], 0);
        let lines = self.lines.stretches(point, 2 * classes.shapes.reach);
        for (direction, line) in lines.into_iter().enumerate() {
            let effect = self.effects.get(line, || classes.effect(line));
            flips[direction] = effect.flips;
            changed |= u64::from(effect.changed) << (STRETCH * direction);
        }

        let mut values = self.now.values;
        let mut add = |codes: u32, sign: i32| {
            if VALUES {
                let [black, white] = entries(codes, tables);
                values[0] += sign * (i32::from(black.moving) + i32::from(white.waiting));
                values[1] += sign * (i32::from(white.moving) + i32::from(black.waiting));
            }
        };
        while changed != 0 {
            let index = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            let neighbour = cell.offset(self.offsets.as_flattened()[index].into());
            let block = &mut frame[neighbour.block()];
            let before = block.codes[neighbour.lane()];
            let after = before ^ spread(flips.as_flattened()[index]) << (4 * (index / STRETCH));
            block.codes[neighbour.lane()] = after;
            add(before, -1);
            add(after, 1);
            block.set(neighbour.lane(), entries(after, tables));
        }
        let block = &mut frame[cell.block()];
        add(block.codes[cell.lane()], -1);
        block.set(cell.lane(), [Entry::default(); 2]);
        self.now.values = values;
        self.now.hash ^= stone_key(cell, side);
        self.now.empties -= 1;
    }

    #[inline(always)]
    pub(super) fn gather_threats(&mut self) {
        let lanes = self.frame().iter().fold([u8x16::ZERO; 2], |[black, white], block| {
            [
                black | u8x16::from_array(block.threats[0]),
                white | u8x16::from_array(block.threats[1]),
            ]
        });
        self.now.threats = lanes
            .map(|lanes| Threats(lanes.to_array().into_iter().fold(0, |all, lane| all | lane)));
    }
}

/// Compiled a second time for processors with faster shifts and bit counts.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn advance<const VALUES: bool>(board: &mut Board, cell: Cell) {
    board.advance::<VALUES>(cell);
}

/// Moves a pair of classes to the first direction's place in a pair of codes.
#[inline]
fn spread(classes: u8) -> u32 {
    (u32::from(classes) * 0x1001) & 0x000f_000f
}
