//! Every line of the board as one word.
//!
//! A point takes two bits: 00 is off the board, 01 Black, 10 White and 11 empty. Shifting a word
//! therefore brings in the edge for free.

use lianzhu_rules::{Point, Side, Size};

/// The low bit of every point.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// The words of all rows, columns and diagonals.
#[derive(Clone)]
pub struct Lines {
    words: [[u64; Lines::COUNT]; 4],
}

impl Lines {
    /// More than the lines in any direction.
    const COUNT: usize = 64;

    /// For each direction, the number of the point's line and its place in that line.
    #[inline]
    fn places(point: Point) -> [(usize, usize); 4] {
        let (col, row) = (usize::from(point.col), usize::from(point.row));
        [(row, col), (col, row), (col + 32 - row % 32, col), (col + row, col)]
            .map(|(line, place)| (line % Lines::COUNT, place))
    }

    pub fn empty(size: Size) -> Lines {
        let mut lines = Lines { words: [[0; Lines::COUNT]; 4] };
        for point in size.points() {
            for (direction, (line, place)) in Lines::places(point).into_iter().enumerate() {
                lines.words[direction][line] |= 0b11 << (2 * place);
            }
        }
        lines
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline]
    pub fn toggle(&mut self, point: Point, side: Side) {
        for (direction, (line, place)) in Lines::places(point).into_iter().enumerate() {
            self.words[direction][line] ^= (0b10 >> side.index()) << (2 * place);
        }
    }

    /// The line through a point, shifted so that it starts `behind` points before it.
    #[inline]
    pub fn around(&self, point: Point, direction: usize, behind: u32) -> u64 {
        let (line, place) = Lines::places(point)[direction];
        ((u128::from(self.words[direction][line]) << (2 * behind)) >> (2 * place % 64)) as u64
    }

    /// The four lines through a point, from `reach` points before it to as many after.
    #[inline(always)]
    pub fn stretches(&self, point: Point, reach: u32) -> [u64; 4] {
        let mask = u64::MAX >> (62 - 4 * reach);
        let along = |direction| self.around(point, direction, reach) & mask;
        [along(0), along(1), along(2), along(3)]
    }

    #[inline]
    pub fn get(&self, point: Point) -> Option<Side> {
        stone(self.around(point, 0, 0), 0)
    }
}

/// The low bit of every empty point in a word.
#[inline]
pub fn empties(word: u64) -> u64 {
    word & word >> 1 & LOW_BITS
}

#[inline]
pub fn stone(word: u64, at: u32) -> Option<Side> {
    match word >> (2 * at) & 0b11 {
        0b01 => Some(Side::Black),
        0b10 => Some(Side::White),
        _ => None,
    }
}
