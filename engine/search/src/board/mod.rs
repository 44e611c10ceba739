//! The fast board: line patterns, threats, the `pattern` value and move scores, all kept up to
//! date by table look-ups as stones are played.
//!
//! A move copies the state of every cell to a new frame on a stack and mends the cells that share a
//! line with the stone. Taking it back drops the frame. A 15x15 frame is under 2 KiB, and copying
//! that is faster than logging and undoing each change.

mod cells;
mod class;
mod lines;
mod scores;
mod shapes;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;

use std::sync::Arc;

use lianzhu_rules::{Game, Move, Point, Rules, Side};
use wide::u8x16;

pub use cells::{Cell, CellSet, Grid};
pub use class::{Arms, Class, Classifier};
pub use lines::Lines;
pub use scores::MoveScores;
pub use shapes::Shapes;
pub use tables::{QUIET_SCORE, Tables};
pub use threats::{Code, Threats};

use cells::LANES;
use shapes::Classes;
use tables::Entry;

/// Frames reserved at the start, so that no search allocates.
const RESERVED_FRAMES: usize = 260;

/// Sixteen neighbouring cells. Those that are occupied or off the board have no threats and score 0.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Block {
    /// Black's [`Code`] in the low half, White's in the high.
    codes: [u32; LANES],
    threats: [[u8; LANES]; 2],
    /// By side to move.
    scores: [[u8; LANES]; 2],
}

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
    /// Room for the cells that one stone changes, and their codes before it. Clearing a new array
    /// for each move took a twentieth of the search's time.
    changes: [(Cell, u32); 64],
}

impl Board {
    /// The game's current position, which cannot be taken back.
    pub fn new(game: &Game, tables: Arc<Tables>) -> Board {
        let rules = game.rules();
        debug_assert!(tables.serve(rules));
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
        let (lines, changes) = (Lines::empty(rules.size()), [(Cell::PASS, 0); 64]);
        let mut board = Board { rules, grid, tables, lines, blocks, now, earlier, changes };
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
    pub fn lines(&self) -> &Lines {
        &self.lines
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

    fn codes_from_lines(&self, point: Point) -> u32 {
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
    fn place<const VALUES: bool>(&mut self, cell: Cell, side: Side) {
        match self.tables.classes.shapes.reach {
            4 => self.place_within::<VALUES>(cell, side, 4),
            5 => self.place_within::<VALUES>(cell, side, 5),
            reach => self.place_within::<VALUES>(cell, side, reach),
        }
    }

    #[inline(always)]
    fn place_within<const VALUES: bool>(&mut self, cell: Cell, side: Side, reach: u32) {
        debug_assert!(self.is_empty(cell));
        let (number, pairs) =
            (self.tables.classes.shapes.numberer(reach), &self.tables.classes.pairs[..]);
        let tables = self.tables.entries();
        let start = self.blocks.len() - self.grid.blocks();
        let frame = &mut self.blocks[start..];
        self.lines.toggle(self.grid.point(cell), side);

        // First the codes. Listing those that changed, without a branch, spares the rest the look-ups.
        let (changes, mut count) = (&mut self.changes, 0);
        self.lines.each_neighbour(
            self.grid,
            cell,
            reach,
            #[inline(always)]
            |direction, neighbour, stretch| {
                let codes = &mut frame[neighbour.block()].codes[neighbour.lane()];
                let before = *codes;
                *codes = before & !(spread(0xff) << (4 * direction))
                    | spread(pairs[number(stretch)]) << (4 * direction);
                changes[count % 64] = (neighbour, before);
                count += usize::from(*codes != before);
            },
        );

        let mut values = self.now.values;
        let mut add = |codes: u32, sign: i32| {
            if VALUES {
                let [black, white] = entries(codes, tables);
                values[0] += sign * (i32::from(black.moving) + i32::from(white.waiting));
                values[1] += sign * (i32::from(white.moving) + i32::from(black.waiting));
            }
        };
        for &(neighbour, before) in &changes[..count] {
            let block = &mut frame[neighbour.block()];
            let after = block.codes[neighbour.lane()];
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
    fn gather_threats(&mut self) {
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

impl Block {
    #[inline]
    fn set(&mut self, lane: usize, [black, white]: [Entry; 2]) {
        self.threats[0][lane] = black.threats.0;
        self.threats[1][lane] = white.threats.0;
        self.scores[0][lane] = black.attack + white.defend;
        self.scores[1][lane] = white.attack + black.defend;
    }

    #[inline]
    fn lanes_with(&self, side: Side, wanted: Threats) -> u16 {
        !((u8x16::from_array(self.threats[side.index()]) & u8x16::splat(wanted.0))
            .simd_eq(u8x16::ZERO)
            .to_bitmask() as u16)
    }
}

#[inline]
fn entries(codes: u32, [black, white]: [&[Entry; 1 << 16]; 2]) -> [Entry; 2] {
    [black[codes as u16 as usize], white[(codes >> 16) as usize]]
}

/// Moves a pair of classes to the first direction's place in a pair of codes.
#[inline]
fn spread(classes: u8) -> u32 {
    (u32::from(classes) * 0x1001) & 0x000f_000f
}

/// The hash's lowest bit says that the last move was a pass, and the next whose turn it is.
const PASS_KEY: u64 = 1;
const TURN_KEY: u64 = 2;

#[inline]
fn stone_key(cell: Cell, side: Side) -> u64 {
    crate::hashing::mix(u64::from(cell.0) << 1 | side.index() as u64) << 2
}
