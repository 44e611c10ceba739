//! One bank's embeddings, arranged for the kernels.
//!
//! White's view of a word is Black's view of the word in the other colours. So the two words share
//! two neighbouring cache lines, which they read in opposite orders.

use bytemuck::{Pod, Zeroable, cast};

use super::CHANNELS;
use super::features::Row;
use super::vocabulary::Vocabulary;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(128))]
struct Pair([[i16; CHANNELS]; 2]);

/// Where a word's embedding lies: twice the number of its pair, plus its own place in that.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
pub(super) struct Slot(u16);

impl Slot {
    /// By word, the blank one too, from each word's number in the other colours.
    pub fn of_words(swapped: &[u16]) -> Vec<Slot> {
        let (mut slots, mut pairs) = (Vec::<Slot>::new(), 0);
        for &swapped in swapped {
            let earlier = slots.get(usize::from(swapped)).copied();
            slots.push(Slot(earlier.map_or(2 * pairs, |Slot(first)| first + 1)));
            pairs += u16::from(earlier.is_none());
        }
        slots.push(Slot(2 * pairs));
        slots
    }

    #[inline(always)]
    fn pair_and_place(self) -> (usize, usize) {
        (usize::from(self.0 / 2), usize::from(self.0 % 2))
    }
}

pub(super) struct Embeddings(Vec<Pair>);

impl Embeddings {
    /// From Black's view of each word. The blank word's embedding is 0.
    pub fn new(vocabulary: &Vocabulary, views: &[[i16; CHANNELS]]) -> Embeddings {
        let (last, _) = vocabulary.slot(vocabulary.blank()).pair_and_place();
        let mut pairs = vec![Pair::zeroed(); last + 1];
        for (word, &view) in (0..).zip(views) {
            let (pair, place) = vocabulary.slot(word).pair_and_place();
            pairs[pair].0[place] = view;
            pairs[pair].0[1 - place] = views[usize::from(vocabulary.swapped(word))];
        }
        Embeddings(pairs)
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Row {
        let (pair, place) = slot.pair_and_place();
        let Pair(views) = &self.0[pair];
        cast([views[place], views[1 - place]])
    }
}
