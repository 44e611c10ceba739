//! Cells, the fast board's name for points, and sets of them.

use lianzhu_rules::{Move, Point, Size};

/// Cells are handled this many at a time.
pub const LANES: usize = 16;
/// The most blocks of [`LANES`] cells that a board has: two for each of 26 rows.
pub const MAX_BLOCKS: usize = 2 * Size::MAX_SIDE as usize;

/// `row * stride + column`, or [`Cell::PASS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u16);

impl Cell {
    /// No stone: a pass, or no move at all. It is the largest value that fits in ten bits.
    pub const PASS: Cell = Cell(1023);

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub fn block(self) -> usize {
        self.index() / LANES
    }

    #[inline]
    pub fn lane(self) -> usize {
        self.index() % LANES
    }

    #[inline]
    pub fn offset(self, by: i32) -> Cell {
        Cell((i32::from(self.0) + by) as u16)
    }
}

/// How cells map to points. A row takes one block or two, so no block spans two rows.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub size: Size,
    /// The base 2 logarithm of the stride.
    shift: u32,
}

impl Grid {
    pub fn new(size: Size) -> Grid {
        Grid { size, shift: if usize::from(size.width) <= LANES { 4 } else { 5 } }
    }

    #[inline]
    pub fn blocks_in_row(self) -> usize {
        (1 << self.shift) / LANES
    }

    #[inline]
    pub fn blocks(self) -> usize {
        usize::from(self.size.height) * self.blocks_in_row()
    }

    /// More than the index of any cell on the board.
    #[inline]
    pub fn cells(self) -> usize {
        self.blocks() * LANES
    }

    /// The distance between neighbouring cells, in the order of `Direction::ALL`.
    #[inline]
    pub fn steps(self) -> [i32; 4] {
        let stride = 1 << self.shift;
        [1, stride, 1 + stride, 1 - stride]
    }

    /// From a cell to each point of its four stretches, which start `reach` points before it.
    pub fn offsets<const N: usize>(self, reach: u32) -> [[i16; N]; 4] {
        self.steps()
            .map(|step| std::array::from_fn(|nth| ((nth as i32 - reach as i32) * step) as i16))
    }

    #[inline]
    pub fn cell(self, point: Point) -> Cell {
        Cell(u16::from(point.row) << self.shift | u16::from(point.col))
    }

    #[inline]
    pub fn point(self, cell: Cell) -> Point {
        Point::new((cell.0 & ((1 << self.shift) - 1)) as u8, (cell.0 >> self.shift) as u8)
    }

    pub fn cell_of_move(self, played: Move) -> Cell {
        played.point().map_or(Cell::PASS, |point| self.cell(point))
    }

    pub fn move_of_cell(self, cell: Cell) -> Move {
        if cell == Cell::PASS { Move::Pass } else { self.point(cell).into() }
    }
}

const WORDS: usize = MAX_BLOCKS * LANES / 64;

/// A set of cells. As an iterator it gives them up in ascending order.
#[derive(Clone, Debug, Default)]
pub struct CellSet {
    words: [u64; WORDS],
    /// One bit for each word that is not zero.
    used: u32,
}

impl CellSet {
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.words[cell.index() / 64] |= 1 << (cell.index() % 64);
        self.used |= 1 << (cell.index() / 64);
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words.get(cell.index() / 64).is_some_and(|word| word >> (cell.index() % 64) & 1 == 1)
    }

    /// Adds the cells of four blocks at once, a bit for each.
    #[inline]
    pub fn insert_word(&mut self, word: usize, bits: u64) {
        self.words[word] |= bits;
        self.used |= u32::from(bits != 0) << word;
    }

    /// The cells of one block, a bit for each.
    #[inline]
    pub fn block(&self, block: usize) -> u16 {
        (self.words[block / 4] >> (block % 4 * LANES)) as u16
    }

    pub fn intersect(&mut self, other: &CellSet) {
        self.used = 0;
        for (index, (word, other)) in self.words.iter_mut().zip(other.words).enumerate() {
            *word &= other;
            self.used |= u32::from(*word != 0) << index;
        }
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl Iterator for CellSet {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let index = self.used.trailing_zeros() as usize;
        let word = self.words.get_mut(index)?;
        let cell = Cell((index * 64) as u16 + word.trailing_zeros() as u16);
        *word &= *word - 1;
        self.used ^= u32::from(*word == 0) << index;
        Some(cell)
    }
}
