//! One bank's features on a board that changes, and their gradients.
//!
//! A move changes few points, so training follows a game as the search does, and pays only for
//! those. That works backwards too. While a point keeps its words, the gradient of its features is
//! whatever reaches the sum over the board. So one running total of that serves every point: when a
//! point changes, the total's growth since its last change goes to its old words.

use lianzhu_search::network::{CHANNELS, FEATURES, PointWords};

use super::vector::{add, clipped, turned};

/// A number for each feature of a bank: Black's view, then White's.
pub(super) type Features = [f32; FEATURES];
/// A point's words as Black sees them, then as White does.
pub(super) type Words = [PointWords; 2];

pub(super) struct Bank {
    /// By point. They are 0 where there are no words.
    pub features: Vec<Features>,
    /// By point: the gradient that reached it alone since it last changed, less the running totals
    /// at that time.
    pub owed: Vec<Features>,
    /// The features summed over the board, less the same for the empty board.
    pub sum: Features,
    /// The running total of that sum's gradient.
    pub of_sum: Features,
}

impl Bank {
    /// For so many points, none of which has words yet.
    pub fn new(points: usize) -> Bank {
        let zeros = vec![[0.0; FEATURES]; points];
        Bank { features: zeros.clone(), owed: zeros, sum: [0.0; FEATURES], of_sum: [0.0; FEATURES] }
    }

    /// Passes a point's gradient on to the embeddings of the words that it is about to lose. `total`
    /// is all the running totals that it has a share in.
    #[inline(always)]
    pub fn settle(
        &mut self,
        point: usize,
        words: Option<Words>,
        total: &Features,
        gradients: &mut [f32],
    ) {
        let owed = std::mem::replace(&mut self.owed[point], turned(total, false, -1.0));
        let Some(words) = words else { return };
        let features = &self.features[point];
        let mut of_sums = [0.0; FEATURES];
        for index in 0..FEATURES {
            let is_clipped = (features[index] <= 0.0) | (features[index] >= 1.0);
            of_sums[index] = if is_clipped { 0.0 } else { total[index] + owed[index] };
        }
        let (embeddings, _) = gradients.as_chunks_mut::<CHANNELS>();
        for (view, words) in of_sums.as_chunks::<CHANNELS>().0.iter().zip(words) {
            // As a loop, this would be vectorised across the words, with slow scattered stores.
            let [a, b, c, d] = words.lines.map(usize::from);
            add(&mut embeddings[a], view, 1.0);
            add(&mut embeddings[b], view, 1.0);
            add(&mut embeddings[c], view, 1.0);
            add(&mut embeddings[d], view, 1.0);
            if let Some(knights) = words.knights {
                add(&mut embeddings[usize::from(knights)], view, 1.0);
            }
        }
    }

    /// Gives a point the features of new words, or none, and returns how much they grew.
    #[inline(always)]
    pub fn set(&mut self, point: usize, words: Option<Words>, embeddings: &[f32]) -> Features {
        let (embeddings, _) = embeddings.as_chunks::<CHANNELS>();
        let mut features = [0.0; FEATURES];
        if let Some(words) = words {
            for (view, words) in features.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(words) {
                let embedding = |word: u16| &embeddings[usize::from(word)];
                let [a, b, c, d] = words.lines;
                let (a, b, c, d) = (embedding(a), embedding(b), embedding(c), embedding(d));
                let knights = words.knights.map_or(&[0.0; CHANNELS], embedding);
                for channel in 0..CHANNELS {
                    let lines = (a[channel] + b[channel]) + (c[channel] + d[channel]);
                    view[channel] = clipped(lines + knights[channel]);
                }
            }
        }
        let mut growth = features;
        add(&mut growth, &self.features[point], -1.0);
        add(&mut self.sum, &growth, 1.0);
        self.features[point] = features;
        growth
    }
}
