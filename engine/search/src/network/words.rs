//! Every point's words on a board that changes.

use bytemuck::Zeroable;
use lianzhu_rules::{Point, Side};

use super::embeddings::Slot;
use super::knights::Knights;
use super::vocabulary::{MAX_REACH, Sight, Vocabulary};
use crate::board::{Cell, Grid, Lines, Memo};

/// Room for the words of one line that a stone can change. They start `reach` points before it.
const STRETCH: usize = 2 * MAX_REACH as usize + 2;
/// Among the words that a stone can change, those for knights follow the four lines'.
const KNIGHTS: usize = 4 * STRETCH;
/// Room for them all.
const CHANGES: usize = 64;

/// One point's words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PointWords {
    /// By direction.
    pub lines: [u16; 4],
    /// If the network sees knights.
    pub knights: Option<u16>,
}

impl PointWords {
    /// The same stones in the other colours.
    #[inline(always)]
    pub fn swapped(mut self, vocabulary: &Vocabulary) -> PointWords {
        for word in self.lines.iter_mut().chain(&mut self.knights) {
            *word = vocabulary.swapped(*word);
        }
        self
    }
}

#[derive(Clone)]
pub(super) struct Words {
    lines: Lines,
    knights: Knights,
    memo: Memo<Differences<STRETCH>>,
    /// From a stone to the point of each word that it can change.
    offsets: [i16; CHANGES],
    /// What the last stone did.
    last: Differences<CHANGES>,
}

/// Some words before a stone came, and after.
#[derive(Clone, Copy, Zeroable)]
struct Differences<const N: usize> {
    before: [Slot; N],
    after: [Slot; N],
    /// A bit for each word that differs.
    changed: u64,
}

impl<const N: usize> Differences<N> {
    #[inline(always)]
    fn set(&mut self, vocabulary: &Vocabulary, index: usize, before: u16, after: u16) {
        self.before[index] = vocabulary.slot(before);
        self.after[index] = vocabulary.slot(after);
        self.changed |= u64::from(before != after) << index;
    }
}

/// A point that has lost one word and gained another.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub cell: Cell,
    pub lost: Slot,
    pub gained: Slot,
}

/// Gives each [`Change`] that a stone made.
#[derive(Clone)]
pub(super) struct Changes<'a> {
    stone: Cell,
    words: &'a Words,
    left: u64,
}

impl Words {
    /// For the empty board.
    pub fn new(vocabulary: &Vocabulary, grid: Grid) -> Words {
        let mut offsets = [0; CHANGES];
        offsets[..KNIGHTS]
            .copy_from_slice(grid.offsets::<STRETCH>(vocabulary.reach()).as_flattened());
        let [across, up, ..] = grid.steps();
        for (offset, [cols, rows]) in offsets[KNIGHTS..].iter_mut().zip(Knights::neighbours()) {
            *offset = (cols * across + rows * up) as i16;
        }
        Words {
            lines: Lines::empty(grid.size),
            knights: Knights::empty(grid.size),
            memo: Memo::new(),
            offsets,
            last: Differences::zeroed(),
        }
    }

    /// A point's words as Black sees them, unless it is a stone and stones have none.
    #[inline(always)]
    pub fn at(&self, vocabulary: &Vocabulary, point: Point) -> Option<PointWords> {
        let reach = vocabulary.reach();
        let mut lines = [0; 4];
        for (direction, stretch) in self.lines.stretches(point, reach).into_iter().enumerate() {
            lines[direction] = vocabulary.line_reader(direction, reach)(stretch);
        }
        let knights = vocabulary.knights_reader().map(|word_of| word_of(self.knights.code(point)));
        (lines[0] != vocabulary.blank()).then_some(PointWords { lines, knights })
    }

    /// Puts a stone on, without asking what that changes.
    pub fn place(&mut self, (point, side): (Point, Side)) {
        self.lines.toggle(point, side);
        self.knights.change((point, side), 1, |_, _, _| {});
    }

    /// Takes a stone off.
    #[inline(always)]
    pub fn undo(&mut self, (point, side): (Point, Side)) {
        self.lines.toggle(point, side);
        self.knights.change((point, side), -1, |_, _, _| {});
    }

    /// Puts a stone on.
    #[inline(always)]
    pub fn play(
        &mut self,
        vocabulary: &Vocabulary,
        grid: Grid,
        (point, side): (Point, Side),
    ) -> Changes<'_> {
        let last = &mut self.last;
        last.changed = 0;
        self.lines.toggle(point, side);
        let lines = self.lines.stretches(point, 2 * vocabulary.reach());
        for (direction, line) in lines.into_iter().enumerate() {
            let key = line << 1 | u64::from(Sight::along(direction) == Sight::Diagonal);
            let along = self.memo.get(key, || differences(vocabulary, direction, line));
            last.before.as_chunks_mut().0[direction] = along.before;
            last.after.as_chunks_mut().0[direction] = along.after;
            last.changed |= along.changed << (STRETCH * direction);
        }
        match vocabulary.knights_reader() {
            Some(word_of) => self.knights.change(
                (point, side),
                1,
                #[inline(always)]
                |nth, before, after| {
                    last.set(vocabulary, KNIGHTS + nth, word_of(before), word_of(after))
                },
            ),
            None => self.knights.change((point, side), 1, |_, _, _| {}),
        }
        Changes { stone: grid.cell(point), words: self, left: self.last.changed }
    }
}

/// What the stone did that lies `2 * reach` places into a line.
#[inline(never)]
fn differences(vocabulary: &Vocabulary, direction: usize, line: u64) -> Differences<STRETCH> {
    match vocabulary.reach() {
        4 => differences_within(vocabulary, direction, line, 4),
        reach => differences_within(vocabulary, direction, line, reach),
    }
}

#[inline(always)]
fn differences_within(
    vocabulary: &Vocabulary,
    direction: usize,
    line: u64,
    reach: u32,
) -> Differences<STRETCH> {
    let word_of = vocabulary.line_reader(direction, reach);
    let before = line | 0b11 << (4 * reach);
    let mut differences = Differences::zeroed();
    for nth in 0..=2 * reach as usize {
        differences.set(vocabulary, nth, word_of(before >> (2 * nth)), word_of(line >> (2 * nth)));
    }
    differences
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
            cell: self.stone.offset(self.words.offsets[index].into()),
            lost: self.words.last.before[index],
            gained: self.words.last.after[index],
        })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.left.count_ones() as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Changes<'_> {}
