//! The line shapes that a network tells apart.

use std::collections::HashMap;

use lianzhu_rules::{Rules, Side, Variant};

use super::Shape;
use crate::board::{Arms, Classifier, Lines, Shapes};

/// No network looks further along a line: each step multiplies the shapes by four.
const MAX_REACH: u32 = 5;

/// Numbers the shapes, a shape and its mirror image as one *word*. If stones have words, the
/// list comes three times: for an empty point, a black stone and a white one. The numbering is part
/// of the weight file's format.
pub struct Vocabulary {
    pub(super) shapes: Shapes,
    pub(super) sees_stones: bool,
    /// By shape, around an empty point.
    words: Vec<u16>,
    /// By a point's two bits in a line: what its contents add to that.
    offsets: [u16; 4],
    /// By word, one of its shapes, and the word with the colours exchanged.
    examples: Vec<([Arms; 2], u16)>,
}

impl Vocabulary {
    /// The vocabulary for a game. It depends only on K, and on whether stones have words.
    pub fn new(rules: Rules, shape: Shape) -> Vocabulary {
        let shapes = Shapes::new((rules.k() as u32 - 1).min(MAX_REACH), false);
        let (mut numbers, mut examples) = (HashMap::new(), Vec::new());
        let words = (shapes.all())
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
        let offsets = if sees_stones { [0, count, 2 * count, 0] } else { [0; 4] };
        Vocabulary { shapes, sees_stones, words, offsets, examples: all }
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
        let k = self.shapes.reach + 1;
        let rules = Rules::new(k, k, k, Variant::Freestyle).expect("the reach comes from a game");
        let mut classifier = Classifier::new(rules, Side::Black, self.shapes.reach);
        self.examples
            .iter()
            .map(|(shape, _)| shape.map(|arms| classifier.class(arms) as usize))
            .collect()
    }

    /// A point's four words, as Black sees them.
    #[inline]
    pub(super) fn words_at(&self, lines: &Lines, point: lianzhu_rules::Point) -> [u16; 4] {
        let reach = self.shapes.reach;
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
        let number = self.shapes.numberer(reach);
        let words = &self.words[..];
        move |stretch| words[number(stretch)] + self.offsets[(stretch >> (2 * reach)) as usize & 3]
    }
}
