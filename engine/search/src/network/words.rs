//! Every point's words on a board that changes.
//!
//! They are stored line by line, so that those which one stone can change lie side by side, and are
//! compared and put back as one vector.

use lianzhu_rules::{Point, Side, Size};
use wide::i16x16;

use super::vocabulary::{MAX_REACH, Vocabulary};
use crate::board::{Cell, Grid, Lines};

/// The words of a line that are handled together. They start `reach` points before a stone.
const STRETCH: usize = 16;
/// Room for the longest line, and for a stretch that starts at its last point.
const LINE: usize = 32 + STRETCH;
const _: () = assert!(Size::MAX_SIDE as usize + MAX_REACH as usize <= 32);

#[derive(Clone)]
pub(super) struct Words {
    lines: Lines,
    /// By direction, line, and place in the line plus the reach.
    words: Box<[[[u16; LINE]; Lines::COUNT]; 4]>,
    /// From a stone to each point of its four stretches.
    offsets: [i16; 4 * STRETCH],
}

/// A stone's four stretches, before it came and after.
#[derive(Clone, Default)]
pub(super) struct Stretches {
    before: [[u16; STRETCH]; 4],
    after: [[u16; STRETCH]; 4],
    /// A bit for each word that differs.
    changed: u64,
}

/// A point whose word in one direction has changed.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub cell: Cell,
    before: u16,
    after: u16,
}

impl Change {
    /// The word that the point loses and the one that it gains, as the stone comes or goes.
    #[inline(always)]
    pub fn words<const FORWARDS: bool>(self) -> [usize; 2] {
        let (before, after) = (usize::from(self.before), usize::from(self.after));
        if FORWARDS { [before, after] } else { [after, before] }
    }
}

/// Gives each [`Change`] that a stone made.
#[derive(Clone)]
pub(super) struct Changes<'a> {
    stone: Cell,
    offsets: &'a [i16; 4 * STRETCH],
    stretches: &'a Stretches,
    left: u64,
}

impl Words {
    /// `visit` hears of each point's words.
    pub fn new(
        vocabulary: &Vocabulary,
        grid: Grid,
        lines: Lines,
        mut visit: impl FnMut(Cell, [u16; 4]),
    ) -> Words {
        let reach = vocabulary.reach() as usize;
        let mut words = Box::new([[[vocabulary.blank(); LINE]; Lines::COUNT]; 4]);
        for point in grid.size.points() {
            let own = vocabulary.words_at(&lines, point);
            visit(grid.cell(point), own);
            for (direction, (line, place)) in Lines::places(point).into_iter().enumerate() {
                words[direction][line][place + reach] = own[direction];
            }
        }
        let offset = |index: usize| {
            let distance = (index % STRETCH) as i32 - reach as i32;
            (distance * grid.steps()[index / STRETCH]) as i16
        };
        Words { lines, words, offsets: std::array::from_fn(offset) }
    }

    /// Follows a stone, and notes in `stretches` what it changed. `reach` is the vocabulary's: this
    /// is faster where the compiler knows it.
    #[inline(always)]
    pub fn play(
        &mut self,
        (vocabulary, reach): (&Vocabulary, u32),
        (point, side): (Point, Side),
        stretches: &mut Stretches,
    ) {
        self.lines.toggle(point, side);
        let word_of = vocabulary.reader(reach);
        // Written out, so that each direction is compiled with its own constants.
        macro_rules! along {
            ($($direction:literal)*) => {$(
                let stones = self.lines.around(point, $direction, 2 * reach);
                let words = self.stretch(point, $direction);
                stretches.before[$direction] = *words;
                for (index, word) in words[..=2 * reach as usize].iter_mut().enumerate() {
                    *word = word_of(stones >> (2 * index));
                }
            )*};
        }
        along!(0 1 2 3);
        // In a loop of its own, since a vector load would wait for the stores just before it.
        stretches.changed = 0;
        for direction in 0..4 {
            stretches.after[direction] = *self.stretch(point, direction);
            let [before, after]: [i16x16; 2] =
                bytemuck::cast([stretches.before[direction], stretches.after[direction]]);
            let differ = !(before.simd_eq(after).to_bitmask() as u16);
            stretches.changed |= u64::from(differ) << (STRETCH * direction);
        }
    }

    #[inline(always)]
    pub fn undo(&mut self, (point, side): (Point, Side), stretches: &Stretches) {
        self.lines.toggle(point, side);
        for direction in 0..4 {
            *self.stretch(point, direction) = stretches.before[direction];
        }
    }

    #[inline(always)]
    pub fn changes<'a>(&'a self, stone: Cell, stretches: &'a Stretches) -> Changes<'a> {
        Changes { stone, offsets: &self.offsets, stretches, left: stretches.changed }
    }

    #[inline(always)]
    fn stretch(&mut self, point: Point, direction: usize) -> &mut [u16; STRETCH] {
        let (line, place) = Lines::places(point)[direction];
        self.words[direction][line][place % 32..].first_chunk_mut().expect("a line has room")
    }
}

impl Iterator for Changes<'_> {
    type Item = Change;

    #[inline(always)]
    fn next(&mut self) -> Option<Change> {
        if self.left == 0 {
            return None;
        }
        let index = self.left.trailing_zeros() as usize;
        self.left &= self.left - 1;
        Some(Change {
            cell: self.stone.offset(self.offsets[index].into()),
            before: self.stretches.before.as_flattened()[index],
            after: self.stretches.after.as_flattened()[index],
        })
    }
}
