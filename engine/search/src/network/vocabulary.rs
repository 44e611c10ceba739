//! What a network tells apart of the stones around a point.

use std::collections::HashMap;
use std::ops::Range;

use lianzhu_rules::{Rules, Side, Variant};

use super::Shape;
use super::embeddings::Slot;
use super::knights::{self, Numbering};
use crate::board::{Arms, Classifier, Shapes};

/// No network looks further along a line: each step multiplies the shapes by four.
pub(super) const MAX_REACH: u32 = 5;

/// What a word describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// A line's shape, which counts as one with its mirror image.
    Line,
    /// The same for a diagonal, where those have words of their own.
    Diagonal,
    /// The stones a knight's move away.
    Knights,
}

impl Sight {
    /// That of the line in one of the four directions.
    #[inline(always)]
    pub(super) fn along(direction: usize) -> Sight {
        if direction < 2 { Sight::Line } else { Sight::Diagonal }
    }
}

/// The words of one sight, for one kind of point.
#[derive(Clone, Debug)]
pub struct List {
    /// What they describe.
    pub sight: Sight,
    /// What is on the point.
    pub stone: Option<Side>,
    /// Their numbers.
    pub words: Range<usize>,
}

/// Numbers the *words*, list after list. The numbering is part of the weight file's format.
pub struct Vocabulary {
    shapes: Shapes,
    /// By shape, its place in a list.
    places: Vec<u16>,
    /// By place, one of its shapes.
    examples: Vec<[Arms; 2]>,
    knights: Option<Numbering>,
    lists: Vec<List>,
    /// By sight and a point's two bits: its list's first word, or the blank one if it has no list.
    starts: [[u16; 4]; 3],
    /// By word, the word with the colours exchanged.
    swapped: Vec<u16>,
    /// By word.
    slots: Vec<Slot>,
}

impl Vocabulary {
    /// The vocabulary for a shape and a game, of which only K matters.
    pub fn new(rules: Rules, shape: Shape) -> Vocabulary {
        let shapes = Shapes::new((rules.k() as u32 - 1).min(MAX_REACH), false);
        let (mut numbers, mut examples) = (HashMap::new(), Vec::new());
        let mut place = |shape: [Arms; 2]| {
            let mirrored = numbers.get(&shape.map(|[behind, ahead]| [ahead, behind])).copied();
            let place = mirrored.unwrap_or_else(|| {
                examples.push(shape);
                examples.len() as u16 - 1
            });
            numbers.insert(shape, place);
            place
        };
        let places = shapes.all().map(&mut place).collect();
        let swapped_places: Vec<u16> =
            examples.iter().map(|&[black, white]| numbers[&[white, black]]).collect();

        let mut vocabulary = Vocabulary {
            shapes,
            places,
            examples,
            knights: shape.sees_knights().then(Numbering::new),
            lists: Vec::new(),
            starts: [[0; 4]; 3],
            swapped: Vec::new(),
            slots: Vec::new(),
        };
        vocabulary.add_lists(Sight::Line, shape, &swapped_places);
        if shape.sees_diagonals() {
            vocabulary.add_lists(Sight::Diagonal, shape, &swapped_places);
        }
        if let Some(swapped) = vocabulary.knights.as_ref().map(Numbering::swapped) {
            vocabulary.add_lists(Sight::Knights, shape, &swapped);
        }
        vocabulary.slots = Slot::of_words(&vocabulary.swapped);
        let diagonal = if shape.sees_diagonals() { Sight::Diagonal } else { Sight::Line };
        vocabulary.starts = [Sight::Line, diagonal, Sight::Knights].map(|sight| {
            let start = |stone| vocabulary.list(sight, stone).map(|list| list.words.start as u16);
            [None, start(Some(Side::Black)), start(Some(Side::White)), start(None)]
                .map(|start| start.unwrap_or(vocabulary.blank()))
        });
        vocabulary
    }

    /// Adds a list for empty points, and one for each side's stones if those have words.
    fn add_lists(&mut self, sight: Sight, shape: Shape, swapped_places: &[u16]) {
        let (first, length) = (self.words(), swapped_places.len());
        let kinds = [(None, 0), (Some(Side::Black), 2), (Some(Side::White), 1)];
        for &(stone, swapped_list) in &kinds[..if shape.sees_stones() { 3 } else { 1 }] {
            self.lists.push(List { sight, stone, words: self.words()..self.words() + length });
            let start = (first + swapped_list * length) as u16;
            self.swapped.extend(swapped_places.iter().map(|place| start + place));
        }
    }

    /// How far a point sees along a line.
    #[inline]
    pub(super) fn reach(&self) -> u32 {
        self.shapes.reach
    }

    /// The number after the last word. It stands in where a point has none.
    #[inline]
    pub(super) fn blank(&self) -> u16 {
        self.words() as u16
    }

    /// The number of words.
    #[inline]
    pub fn words(&self) -> usize {
        self.swapped.len()
    }

    /// Every list, in order.
    pub fn lists(&self) -> &[List] {
        &self.lists
    }

    /// One of them, if it is there.
    pub fn list(&self, sight: Sight, stone: Option<Side>) -> Option<&List> {
        self.lists.iter().find(|list| (list.sight, list.stone) == (sight, stone))
    }

    /// The word for the same stones in the other colours.
    #[inline]
    pub fn swapped(&self, word: u16) -> u16 {
        self.swapped[usize::from(word)]
    }

    #[inline(always)]
    pub(super) fn slot(&self, word: u16) -> Slot {
        self.slots[usize::from(word)]
    }

    /// By place in a list, what kind of word it is to Black and to White, so that training can let
    /// words of one kind learn from each other: a line's pattern class, or the number of knights.
    pub fn kinds(&self, sight: Sight) -> Vec<[usize; 2]> {
        if sight == Sight::Knights {
            let count = |digits: &[usize; 8], side| digits.iter().filter(|&&at| at == side).count();
            let rings = self.knights.iter().flat_map(|knights| &knights.examples);
            return rings.map(|digits| [count(digits, 1), count(digits, 2)]).collect();
        }
        let k = self.reach() + 1;
        let rules = Rules::new(k, k, k, Variant::Freestyle).expect("the reach comes from a game");
        let mut classifier = Classifier::new(rules, Side::Black, self.reach());
        (self.examples.iter())
            .map(|shape| shape.map(|arms| classifier.class(arms) as usize))
            .collect()
    }

    /// Gives the word of the point `reach` places into a stretch of a line in this direction. It is
    /// faster where the compiler knows the reach.
    #[inline(always)]
    pub(super) fn line_reader(&self, direction: usize, reach: u32) -> impl Fn(u64) -> u16 + '_ {
        let sight = Sight::along(direction);
        let (starts, number) = (self.starts[sight as usize], self.shapes.numberer(reach));
        move |stretch| {
            let start = starts[(stretch >> (2 * reach)) as usize & 0b11];
            (start + self.places[number(stretch)]).min(self.blank())
        }
    }

    /// Gives the word for a point's knights, if they have words.
    #[inline(always)]
    pub(super) fn knights_reader(&self) -> Option<impl Fn(knights::Code) -> u16 + '_> {
        let (starts, numbers) =
            (self.starts[Sight::Knights as usize], &self.knights.as_ref()?.numbers);
        let blank = self.blank();
        Some(move |code| {
            let code = usize::from(code);
            (starts[code & 0b11] + numbers[(code >> 2) % numbers.len()]).min(blank)
        })
    }
}
