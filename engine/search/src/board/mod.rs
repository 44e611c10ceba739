//! The fast board: line patterns, threats, the `pattern` value and move scores, all kept up to
//! date by table look-ups as stones are played.
//!
//! A move copies the state of every cell to a new frame on a stack and mends the cells that share a
//! line with the stone. Taking it back drops the frame. A 15x15 frame is under 2 KiB, and copying
//! that is faster than logging and undoing each change.

mod block;
mod cells;
mod lines;
mod memo;
mod scores;
mod shapes;
mod tables;
mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod threats;
mod update;

use std::sync::Arc;

use lianzhu_rules::{Game, Move, Point, Rules, Side};

pub use crate::class::{Arms, Class, Classifier};
pub use cells::{Cell, CellSet, Grid};
pub use lines::Lines;
pub use memo::Memo;
pub use scores::MoveScores;
pub use shapes::Shapes;
pub use tables::{QUIET_SCORE, Tables};
pub use threats::{Code, Threats};

use block::{Block, entries};
use cells::LANES;
use shapes::{Effect, STRETCH};

/// Frames reserved at the start, so that no search allocates.
const RESERVED_FRAMES: usize = 260;

/// What a frame holds besides its blocks.
#[derive(Clone, Copy)]
struct Summary {
    hash: u64,
    /// By side to move: the sum over the empty cells, less that of the empty board.
    values: [i32; 2],
    /// By side: every threat that it could make.
    threats: [Threats; 2],
    /// The last move, then the one before it.
    recent: [Cell; 2],
    empties: u16,
    to_move: Side,
}

#[derive(Clone)]
pub struct Board {
    rules: Rules,
    grid: Grid,
    tables: Arc<Tables>,
    lines: Lines,
    /// The frames' blocks, end to end.
    blocks: Vec<Block>,
    now: Summary,
    earlier: Vec<Summary>,
    effects: Memo<Effect>,
    /// From a stone to each point that its four effects tell of.
    offsets: [[i16; STRETCH]; 4],
}

impl Board {
    /// The game's current position, which cannot be taken back.
    pub fn new(game: &Game, tables: Arc<Tables>) -> Board {
        let rules = game.rules();
        debug_assert_eq!(tables.rule_set, rules.rule_set());
        let grid = Grid::new(rules.size());
        let mut blocks = Vec::with_capacity(RESERVED_FRAMES * grid.blocks());
        blocks.resize(grid.blocks(), Block::default());
        let mut recent = game.moves().iter().rev().map(|&played| grid.cell_of_move(played));
        let now = Summary {
            hash: 0,
            values: [0; 2],
            threats: [Threats::NONE; 2],
            recent: [(); 2].map(|()| recent.next().unwrap_or(Cell::PASS)),
            empties: rules.size().area() as u16,
            to_move: game.to_move(),
        };
        let earlier = Vec::with_capacity(RESERVED_FRAMES);
        let (lines, offsets) =
            (Lines::empty(rules.size()), grid.offsets(tables.classes.shapes.reach));
        let effects = Memo::new();
        let mut board =
            Board { rules, grid, tables, lines, blocks, now, earlier, effects, offsets };
        for point in rules.size().points() {
            let (cell, codes) = (grid.cell(point), board.codes_from_lines(point));
            board.blocks[cell.block()].codes[cell.lane()] = codes;
            board.blocks[cell.block()].set(cell.lane(), entries(codes, board.tables.entries()));
        }
        for (point, side) in game.board().stones() {
            board.place::<true>(grid.cell(point), side);
        }
        board.gather_threats();
        let passed = game.moves().last() == Some(&Move::Pass);
        board.now.hash ^= if game.to_move() == Side::White { TURN_KEY } else { 0 }
            ^ if passed { PASS_KEY } else { 0 };
        board
    }

    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    #[inline]
    pub fn to_move(&self) -> Side {
        self.now.to_move
    }

    /// The moves played since [`Board::new`].
    #[inline]
    pub fn ply(&self) -> usize {
        self.earlier.len()
    }

    /// The hash after some of those moves.
    #[inline]
    pub fn hash_at(&self, ply: usize) -> u64 {
        self.earlier.get(ply).unwrap_or(&self.now).hash
    }

    /// One of those moves, counting from 0, and who played it.
    #[inline]
    pub fn move_at(&self, ply: usize) -> (Cell, Side) {
        let after = self.earlier.get(ply + 1).unwrap_or(&self.now);
        (after.recent[0], !after.to_move)
    }

    /// The last move, then the one before it. [`Cell::PASS`] stands in where there is none.
    #[inline]
    pub fn recent(&self) -> [Cell; 2] {
        self.now.recent
    }

    /// Whether the last move was a pass.
    #[inline]
    pub fn just_passed(&self) -> bool {
        self.now.hash & PASS_KEY != 0
    }

    #[inline]
    pub fn empties(&self) -> usize {
        usize::from(self.now.empties)
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.now.hash
    }

    #[inline]
    pub fn hash_after(&self, cell: Cell) -> u64 {
        let key = if cell == Cell::PASS { PASS_KEY } else { stone_key(cell, self.now.to_move) };
        self.now.hash & !PASS_KEY ^ key ^ TURN_KEY
    }

    #[inline]
    pub fn stones(&self) -> impl Iterator<Item = (Point, Side)> + '_ {
        self.grid.size.points().filter_map(|point| Some((point, self.lines.get(point)?)))
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.grid
            .size
            .points()
            .map(|point| self.grid.cell(point))
            .filter(|&cell| self.is_empty(cell))
    }

    /// Whether a cell is on the board and empty.
    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.frame().get(cell.block()).is_some_and(|block| block.scores[0][cell.lane()] != 0)
    }

    /// The `pattern` evaluator's value for the side to move.
    #[inline]
    pub fn value(&self) -> i32 {
        let side = self.now.to_move;
        let tempo = self.tables.tempo[side.index()][self.threats(side).level()]
            [self.threats(!side).level()];
        (self.now.values[side.index()] + i32::from(tempo)) / crate::pattern::VALUE_UNITS
    }

    /// Every threat that `side` could make with one stone.
    #[inline]
    pub fn threats(&self, side: Side) -> Threats {
        self.now.threats[side.index()]
    }

    #[inline]
    pub fn threats_at(&self, cell: Cell, side: Side) -> Threats {
        Threats(self.frame()[cell.block()].threats[side.index()][cell.lane()])
    }

    /// The classes of an empty cell.
    #[inline]
    pub fn code(&self, cell: Cell, side: Side) -> Code {
        Code((self.frame()[cell.block()].codes[cell.lane()] >> (16 * side.index())) as u16)
    }

    /// The cells where `side` would make any of `wanted`.
    #[inline]
    pub fn cells_with(&self, side: Side, wanted: Threats) -> CellSet {
        let mut cells = CellSet::default();
        self.add_cells_with(side, wanted, &mut cells);
        cells
    }

    #[inline]
    pub fn add_cells_with(&self, side: Side, wanted: Threats, cells: &mut CellSet) {
        if !self.threats(side).has(wanted) {
            return;
        }
        for (word, blocks) in self.frame().chunks(4).enumerate() {
            let bits = blocks
                .iter()
                .rev()
                .fold(0, |bits, block| bits << LANES | u64::from(block.lanes_with(side, wanted)));
            cells.insert_word(word, bits);
        }
    }

    /// The lowest of [`Board::cells_with`].
    #[inline]
    pub fn first_with(&self, side: Side, wanted: Threats) -> Option<Cell> {
        self.frame().iter().enumerate().find_map(|(index, block)| {
            let lanes = block.lanes_with(side, wanted);
            (lanes != 0).then(|| Cell((index * LANES) as u16 + lanes.trailing_zeros() as u16))
        })
    }

    #[inline]
    fn frame(&self) -> &[Block] {
        &self.blocks[self.blocks.len() - self.grid.blocks()..]
    }
}

/// The hash's lowest bit says that the last move was a pass, and the next whose turn it is.
const PASS_KEY: u64 = 1;
const TURN_KEY: u64 = 2;

#[inline]
fn stone_key(cell: Cell, side: Side) -> u64 {
    crate::hashing::mix(u64::from(cell.0) << 1 | side.index() as u64) << 2
}
