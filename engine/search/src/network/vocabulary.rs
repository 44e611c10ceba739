//! The line shapes that a network tells apart.

use std::collections::HashMap;

use lianzhu_rules::{Rules, Side, Variant};

use super::Shape;
use crate::board::{Arms, Classifier, Lines, Shapes};

/// No network looks further along a line: each step multiplies the shapes by four.
pub(super) const MAX_REACH: u32 = 5;
/// The ways to fill that many points.
const HALVES: usize = 1 << (2 * MAX_REACH);

/// Numbers the shapes, a shape and its mirror image as one *word*. If stones have words, the
/// list comes three times: for an empty point, a black stone and a white one. The numbering is part
/// of the weight file's format.
pub struct Vocabulary {
    reach: u32,
    sees_stones: bool,
    /// By the bits of a point and of those behind it: their part of its place in `words`.
    behind: Box<[u16; 4 * HALVES]>,
    /// The same by the bits of those ahead.
    ahead: Box<[u16; HALVES]>,
    /// By a point's two bits, then by its shape. No place is out of bounds, which saves a check.
    words: Box<[u16; 1 << 16]>,
    /// By word, one of its shapes, and the word with the colours exchanged.
    examples: Vec<([Arms; 2], u16)>,
}

impl Vocabulary {
    /// The vocabulary for a game. It depends only on K, and on whether stones have words.
    pub fn new(rules: Rules, shape: Shape) -> Vocabulary {
        let shapes = Shapes::new((rules.k() as u32 - 1).min(MAX_REACH), false);
        let (mut numbers, mut examples) = (HashMap::new(), Vec::new());
        let by_shape: Vec<u16> = (shapes.all())
            .map(|shape| {
                let word = numbers
                    .get(&shape.map(|[behind, ahead]| [ahead, behind]))
                    .copied()
                    .unwrap_or_else(|| {
                        examples.push(shape);
                        examples.len() as u16 - 1
                    });
                numbers.insert(shape, word);
                word
            })
            .collect();
        let count = examples.len() as u16;
        let sees_stones = shape.sees_stones();
        let swapped_offsets = if sees_stones { &[0, 2 * count, count][..] } else { &[0] };
        let mut all = Vec::new();
        for offset in swapped_offsets {
            for &[black, white] in &examples {
                all.push(([black, white], offset + numbers[&[white, black]]));
            }
        }

        // By a point's bits: off the board, black, white and empty.
        let of_stone = |list: u16| sees_stones.then_some(list * count);
        let offsets = [None, of_stone(1), of_stone(2), Some(0)];
        let mut words: Box<[u16; 1 << 16]> = bytemuck::zeroed_box();
        for (list, offset) in words.chunks_mut(by_shape.len()).zip(offsets) {
            for (word, plain) in list.iter_mut().zip(&by_shape) {
                *word = offset.map_or(all.len() as u16, |offset| offset + plain);
            }
        }
        let (mut behind, mut ahead) = (Box::new([0; 4 * HALVES]), Box::new([0; HALVES]));
        for (bits, parts) in shapes.halves().iter().enumerate() {
            ahead[bits] = parts[1] as u16;
            for own in 0..4 {
                behind[own << (2 * shapes.reach) | bits] =
                    (own * by_shape.len()) as u16 + parts[0] as u16;
            }
        }
        Vocabulary { reach: shapes.reach, sees_stones, behind, ahead, words, examples: all }
    }

    /// How far a point sees along a line.
    #[inline]
    pub(super) fn reach(&self) -> u32 {
        self.reach
    }

    /// Whether stones have words.
    #[inline]
    pub(super) fn sees_stones(&self) -> bool {
        self.sees_stones
    }

    /// The number after the last word. It stands in where a point has none.
    #[inline]
    pub(super) fn blank(&self) -> u16 {
        self.examples.len() as u16
    }

    /// The number of words.
    pub fn words(&self) -> usize {
        self.examples.len()
    }

    /// How many times the list comes.
    pub fn lists(&self) -> usize {
        if self.sees_stones { 3 } else { 1 }
    }

    /// The word for the same stones in the other colours.
    #[inline]
    pub fn swapped(&self, word: u16) -> u16 {
        self.examples[usize::from(word)].1
    }

    /// By word, the pattern classes of Black and White there, so that training can let words of
    /// one kind learn from each other.
    pub fn classes(&self) -> Vec<[usize; 2]> {
        let k = self.reach + 1;
        let rules = Rules::new(k, k, k, Variant::Freestyle).expect("the reach comes from a game");
        let mut classifier = Classifier::new(rules, Side::Black, self.reach);
        self.examples
            .iter()
            .map(|(shape, _)| shape.map(|arms| classifier.class(arms) as usize))
            .collect()
    }

    /// A point's four words, as Black sees them.
    #[inline]
    pub(super) fn words_at(&self, lines: &Lines, point: lianzhu_rules::Point) -> [u16; 4] {
        let reach = self.reach;
        let word_of = self.reader(reach);
        let mut words = [0; 4];
        for (direction, word) in words.iter_mut().enumerate() {
            *word = word_of(lines.around(point, direction, reach));
        }
        words
    }

    /// Gives the word of the point `reach` places into a stretch of line. It is faster where the
    /// compiler knows the reach.
    #[inline(always)]
    pub(super) fn reader(&self, reach: u32) -> impl Fn(u64) -> u16 + '_ {
        let (behind, ahead, words) = (&*self.behind, &*self.ahead, &*self.words);
        let halves = (1 << (2 * reach)).min(HALVES);
        move |stretch| {
            let first = behind[stretch as usize & (4 * halves - 1)];
            let second = ahead[(stretch >> (2 * reach + 2)) as usize & (halves - 1)];
            words[usize::from(first + second)]
        }
    }
}
