//! Every line of the board as one word, and the tables that classify a stretch of one.
//!
//! A point takes two bits: 00 is off the board, 01 Black, 10 White and 11 empty. Shifting a word
//! therefore brings in the edge for free.

use lianzhu_rules::{Point, Rules, Side, Size, Variant};

use super::class::{Arm, Classifier};

/// The low bit of every point.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// The words of all rows, columns and diagonals.
#[derive(Clone)]
pub struct Lines {
    words: [[u64; 64]; 4],
}

impl Lines {
    pub fn empty(size: Size) -> Lines {
        let mut lines = Lines { words: [[0; 64]; 4] };
        for point in size.points() {
            for (direction, (line, place)) in places(point).into_iter().enumerate() {
                lines.words[direction][line] |= 0b11 << place;
            }
        }
        lines
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline]
    pub fn toggle(&mut self, point: Point, side: Side) {
        for (direction, (line, place)) in places(point).into_iter().enumerate() {
            self.words[direction][line] ^= (0b10 >> side.index()) << place;
        }
    }

    /// The line through a point, shifted so that it starts `behind` points before it.
    #[inline]
    pub fn around(&self, point: Point, direction: usize, behind: u32) -> u64 {
        let (line, place) = places(point)[direction];
        ((u128::from(self.words[direction][line]) << (2 * behind)) >> (place & 63)) as u64
    }

    #[inline]
    pub fn get(&self, point: Point) -> Option<Side> {
        stone(self.around(point, 0, 0), 0)
    }
}

/// For each direction, the point's line and its bit in that line's word.
#[inline]
fn places(point: Point) -> [(usize, u32); 4] {
    let (col, row) = (usize::from(point.col), usize::from(point.row));
    let (across, up) = (2 * u32::from(point.col), 2 * u32::from(point.row));
    [
        (row % 64, across),
        (col % 64, up),
        ((col + 32 - row % 32) % 64, across),
        ((col + row) % 64, across),
    ]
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

/// Classifies the `2 * reach + 1` points around a point in three look-ups.
///
/// Each half is first reduced to what the two sides can see of it, since nothing behind an obstacle
/// matters. That keeps the tables small enough for the fastest cache.
pub struct Shapes {
    /// How far a stone's influence runs along a line.
    pub reach: u32,
    /// By the bits of a half: its row of `classes` if it lies behind, its column if ahead.
    halves: Vec<[u32; 2]>,
    /// Black's class in the low four bits, White's in the high four.
    classes: Vec<u8>,
    spoilers: Vec<[u16; 2]>,
}

impl Shapes {
    pub fn new(rules: Rules) -> Shapes {
        // Where length matters, the point just beyond a line's end does too.
        let reach = rules.k() as u32 - u32::from(rules.variant() == Variant::Freestyle);
        let mut views: Vec<[Arm; 2]> = Vec::new();
        let mut numbers = std::collections::HashMap::new();
        let mut halves: Vec<[u32; 2]> = (0..1u64 << (2 * reach))
            .map(|bits| {
                [true, false].map(|behind| {
                    let view = Side::BOTH.map(|side| arm(rules, side, bits, reach, behind));
                    *numbers.entry(view).or_insert_with(|| {
                        views.push(view);
                        views.len() as u32 - 1
                    })
                })
            })
            .collect();
        halves.iter_mut().for_each(|half| half[0] *= views.len() as u32);

        let mut classifiers = Side::BOTH.map(|side| Classifier::new(rules, side, reach));
        let (classes, spoilers) =
            (views.iter().flat_map(|behind| views.iter().map(move |ahead| (behind, ahead))))
                .map(|(behind, ahead)| {
                    let classes = [0, 1]
                        .map(|side| classifiers[side].class([behind[side], ahead[side]]) as u8);
                    let spoilers =
                        [0, 1].map(|side| classifiers[side].spoilers([behind[side], ahead[side]]));
                    (classes[0] | classes[1] << 4, spoilers)
                })
                .unzip();
        Shapes { reach, halves, classes, spoilers }
    }

    /// Both sides' classes for the point `reach` places into `word`, Black's in the low four bits.
    #[inline]
    pub fn classes(&self, word: u64) -> u8 {
        self.classes[self.shape(word)]
    }

    /// See [`Classifier::spoilers`].
    #[inline]
    pub fn spoilers(&self, word: u64, side: Side) -> u16 {
        self.spoilers[self.shape(word)][side.index()]
    }

    #[inline]
    fn shape(&self, word: u64) -> usize {
        let mask = self.halves.len() - 1;
        let ahead = word >> (2 * self.reach + 2);
        (self.halves[word as usize & mask][0] + self.halves[ahead as usize & mask][1]) as usize
    }
}

fn arm(rules: Rules, side: Side, bits: u64, reach: u32, behind: bool) -> Arm {
    let mut arm = Arm { length: 0, stones: 0, enemy: false };
    while arm.length < reach {
        let at = if behind { reach - 1 - arm.length } else { arm.length };
        match stone(bits, at) {
            Some(owner) if owner == side => arm.stones |= 1 << arm.length,
            None if empties(bits) >> (2 * at) & 1 == 1 => {}
            obstacle => {
                arm.enemy = obstacle.is_some() && rules.ends_can_block();
                break;
            }
        }
        arm.length += 1;
    }
    arm
}
