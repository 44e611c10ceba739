//! Each point's sum of embeddings, after each move of a line of play.
//!
//! A move overwrites no sum: it adds the changed ones to a stack, with a list of where each point's
//! now lies. So taking it back costs nothing.

use bytemuck::Zeroable;

use super::features::Row;
use crate::board::Cell;

#[derive(Clone)]
pub(super) struct Sums {
    cells: usize,
    /// By bank: a sum for each cell in the first position, and then those that each move changed.
    stacks: Vec<Vec<Row>>,
    /// By ply, then cell: the place of its sum in a stack.
    places: Vec<u16>,
    /// By ply: how much of each stack is in use.
    heights: Vec<usize>,
}

/// One bank's sums in one position.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    stack: &'a [Row],
    places: &'a [u16],
}

/// The same while a move changes them.
pub(super) struct Moving<'a> {
    stack: &'a mut [Row],
    places: &'a mut [u16],
    top: usize,
}

impl Sums {
    /// From each bank's sums in the first position, by cell.
    pub fn new(stacks: Vec<Vec<Row>>) -> Sums {
        let cells = stacks[0].len();
        Sums { cells, stacks, places: (0..cells as u16).collect(), heights: vec![cells] }
    }

    #[inline(always)]
    pub fn at(&self, bank: usize, ply: usize) -> Position<'_> {
        Position {
            stack: &self.stacks[bank],
            places: &self.places[ply * self.cells..][..self.cells],
        }
    }

    /// Starts the position after `ply` moves as the one before it, with room for so many changes.
    /// Every bank must then make the same ones.
    #[inline(always)]
    pub fn moving(&mut self, bank: usize, ply: usize, changes: usize) -> Moving<'_> {
        let (stack, top) = (&mut self.stacks[bank], self.heights[ply - 1]);
        if stack.len() < top + changes {
            stack.resize(top + changes, Row::zeroed());
        }
        self.heights.truncate(ply);
        self.heights.push(top + changes);
        self.places.truncate(ply * self.cells);
        self.places.extend_from_within((ply - 1) * self.cells..);
        Moving { stack, places: &mut self.places[ply * self.cells..], top }
    }
}

impl<'a> Position<'a> {
    #[inline(always)]
    pub fn get(self, cell: Cell) -> &'a Row {
        &self.stack[usize::from(self.places[cell.index()])]
    }
}

impl Moving<'_> {
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Row {
        self.stack[usize::from(self.places[cell.index()])]
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Cell, sum: Row) {
        self.stack[self.top] = sum;
        self.places[cell.index()] = self.top as u16;
        self.top += 1;
    }
}
