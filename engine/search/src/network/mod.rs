//! The `network` evaluator: a small value and policy network, in integers.
//!
//! Each empty point, and in some [`Shape`]s each stone, has *words*: its line shape in four
//! directions, and perhaps the stones a knight's move away. It sums an *embedding* of each, once as
//! the side to move sees it and once as the other does, and clips the sum. Those *features*, added
//! over the board, feed one *hidden* layer, and so do the *pools* of a shape that has them. From that
//! layer come the value, and a *query* whose product with a point's features and pools is that move's
//! score. A stone changes the features of at most 48 other points, so the sums over the board are
//! mended rather than redone.
//!
//! A *deep* network has a second hidden layer, and also gives the *range* in which a search's score
//! will probably lie.

mod accumulator;
mod cache;
mod embeddings;
mod features;
mod head;
mod inputs;
mod kernel;
mod knights;
mod layout;
mod matrix;
mod outputs;
mod policy;
mod pools;
mod shape;
mod simd;
mod sums;
#[cfg(test)]
mod tests;
mod vocabulary;
mod words;

use lianzhu_rules::{Rules, Variant};

pub(crate) use accumulator::Accumulator;
pub use inputs::{Inputs, Reader};
pub use kernel::Kernel;
pub use layout::{Layout, Part};
pub use shape::{MAX_POOLS, Pooling, Shape};
pub use vocabulary::{List, Sight, Vocabulary};
pub use words::PointWords;

use crate::weights_file::{self, Contents, Kind, WeightsError};
use embeddings::Embeddings;
use head::Head;

/// The features of a point in one *bank*, as one side sees it. A wider network has more banks.
pub const CHANNELS: usize = 32;
/// The features of a point in one bank: the mover's view, then the other side's.
pub const FEATURES: usize = 2 * CHANNELS;
/// The features that go into pools: the first half of each view in the first bank.
pub const POOLED: usize = FEATURES / 2;
/// The units of the hidden layer.
pub const HIDDEN: usize = 32;
/// The same in a deep network.
pub const DEEP_HIDDEN: usize = 64;
/// The units of a deep network's second hidden layer.
pub const SECOND: usize = 32;
/// What a deep network gives after the value: the lowest and the highest score that a search of the
/// position is likely to find.
pub const RANGE_OUTPUTS: usize = 2;
/// The pairs of threat levels. Each has its own bias for the hidden layer.
pub const CONTEXTS: usize = 64;
/// The sum of the features is divided by 2 to this power before the hidden layer.
pub const SUM_SHIFT: u32 = 3;
/// An activation of 1, at which features are clipped.
const ONE: i32 = 256;
/// A multiplying weight of 1.
const WEIGHT_SHIFT: u32 = 10;

const KIND: Kind = Kind { letters: b"LZNN", name: "network", newest: 2 };

/// A network's weights. It runs on any board, but knows only the rule set that it was trained for.
pub struct Network {
    rules: Rules,
    layout: Layout,
    values: Vec<i16>,
    vocabulary: Vocabulary,
    /// By bank.
    embeddings: Vec<Embeddings>,
    heads: Vec<Head>,
}

impl Network {
    /// A network from real-valued weights in the order of its [`Layout`].
    ///
    /// # Panics
    /// If their number is not the layout's.
    pub fn from_real(rules: Rules, shape: Shape, weights: &[f32]) -> Network {
        let layout = Layout::new(rules, &Vocabulary::new(rules, shape), shape);
        let parts = layout.parts().flat_map(|(part, _, range)| {
            weights[range].iter().map(move |weight| (weight * part.unit()).round() as i16)
        });
        Network::new(rules, shape, parts.collect()).expect("the weights fit the layout")
    }

    /// The inverse of [`Network::from_real`], but for rounding.
    pub fn to_real(&self) -> Vec<f32> {
        let parts = self.layout.parts().flat_map(|(part, _, range)| {
            self.values[range].iter().map(move |&value| f32::from(value) / part.unit())
        });
        parts.collect()
    }

    fn new(rules: Rules, shape: Shape, values: Vec<i16>) -> Result<Network, WeightsError> {
        let vocabulary = Vocabulary::new(rules, shape);
        let layout = Layout::new(rules, &vocabulary, shape);
        if values.len() != layout.weights() {
            return Err(WeightsError::Damaged);
        }
        let of_bank = |bank| {
            Embeddings::new(
                &vocabulary,
                values[layout.range(Part::Embedding(bank), 0)].as_chunks().0,
            )
        };
        let embeddings = (0..shape.banks()).map(of_bank).collect();
        let heads = (0..layout.heads()).map(|head| Head::new(&layout, &values, head)).collect();
        Ok(Network { rules, layout, values, vocabulary, embeddings, heads })
    }

    /// The shipped network nearest to a game. Standard and lines longer than five use that of
    /// `gomoku`.
    pub fn built_in(rules: Rules) -> Network {
        let bytes: &[u8] = match (rules.k(), rules.variant()) {
            (3, _) => include_bytes!("../../weights/tictactoe.network"),
            (4, _) => include_bytes!("../../weights/6x6x4.network"),
            (_, Variant::Renju) => include_bytes!("../../weights/renju.network"),
            _ if rules.ends_can_block() => include_bytes!("../../weights/caro.network"),
            _ => include_bytes!("../../weights/gomoku.network"),
        };
        Network::from_bytes(bytes).expect("the built-in weights are whole")
    }

    /// The game that it was trained for.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How wide it is, and how its points meet.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.layout.shape()
    }

    /// The order of its weights.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    fn pool_bias(&self) -> &[i16] {
        &self.values[self.layout.range(Part::PoolBias, 0)]
    }

    /// Refuses a game of another rule set.
    pub fn check_game(&self, rules: Rules) -> Result<(), WeightsError> {
        weights_file::check_game(self.rules, rules)
    }

    /// The network as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        // The plain shape is left unnamed, so that its files and their checksums stay those of version 1.
        let shape = (self.shape() != Shape::PLAIN).then(|| self.shape().to_string());
        weights_file::write(
            KIND,
            &Contents { rules: self.rules, shape, values: self.values.clone() },
        )
    }

    /// The network in a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, WeightsError> {
        let Contents { rules, shape, values } = weights_file::read(KIND, bytes)?;
        let shape = shape
            .map_or(Ok(Shape::PLAIN), |name| name.parse().map_err(|_| WeightsError::Shape(name)))?;
        Network::new(rules, shape, values)
    }

    /// A number that tells this network from others.
    pub fn checksum(&self) -> u64 {
        weights_file::checksum(&self.to_bytes())
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network({}, {})", self.rules, self.shape())
    }
}
