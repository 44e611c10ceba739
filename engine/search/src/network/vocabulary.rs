//! The line shapes that a network tells apart.

use std::collections::HashMap;

use lianzhu_rules::{Rules, Side, Variant};

use crate::board::{Arms, Classifier, Lines, Shapes};

/// No network looks further along a line: each step multiplies the shapes by four.
const MAX_REACH: u32 = 5;

/// Numbers the shapes, a shape and its mirror image as one *word*. The numbering is part of the
/// weight file's format.
pub struct Vocabulary {
    pub(super) shapes: Shapes,
    /// By shape.
    pub(super) words: Vec<u16>,
    /// By word, one of its shapes, and the word with the colours exchanged.
    examples: Vec<([Arms; 2], u16)>,
}

impl Vocabulary {
    /// The vocabulary for a game. It depends only on K.
    pub fn new(rules: Rules) -> Vocabulary {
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
        let examples = examples
            .into_iter()
            .map(|[black, white]| ([black, white], numbers[&[white, black]]))
            .collect();
        Vocabulary { shapes, words, examples }
    }

    /// The number of words.
    pub fn words(&self) -> usize {
        self.examples.len()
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
        let mut words = [0; 4];
        for (direction, word) in words.iter_mut().enumerate() {
            *word =
                self.words[self.shapes.number(lines.around(point, direction, self.shapes.reach))];
        }
        words
    }
}
