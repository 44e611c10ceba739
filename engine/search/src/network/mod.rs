//! The `network` evaluator: a small value and policy network, in integers.
//!
//! Each empty point sums an *embedding* of its line shape in four directions, once as the side to
//! move sees it and once as the other does, and clips the sum. Those *features*, added over the
//! board, feed one *hidden* layer. From it come the value, and a *query* whose product with a
//! point's features is that move's score. A stone changes the features of at most 40 points, so the
//! sum over the board is mended rather than redone.

mod accumulator;
mod inputs;
mod kernel;
mod layout;
mod simd;
#[cfg(test)]
mod tests;
mod vocabulary;

use lianzhu_rules::{Rules, Variant};

pub(crate) use accumulator::Accumulator;
pub use inputs::{Inputs, PointInputs, Reader};
pub use kernel::Kernel;
pub use layout::{Layout, Part};
pub use vocabulary::Vocabulary;

use crate::weights_file::{self, Kind, WeightsError};
use kernel::{Matrix, Row};

/// The features of a point, as one side sees it.
pub const CHANNELS: usize = 32;
/// The features of a point: the mover's view, then the other side's.
pub const FEATURES: usize = 2 * CHANNELS;
/// The units of the hidden layer.
pub const HIDDEN: usize = 32;
/// The pairs of threat levels. Each has its own bias for the hidden layer.
pub const CONTEXTS: usize = 64;
/// The sum over the board is divided by this before the hidden layer.
pub const POOLING: usize = 8;
/// An activation of 1, at which features are clipped.
const ONE: i32 = 256;
/// A multiplying weight of 1.
const WEIGHT_SHIFT: u32 = 10;

const KIND: Kind = Kind { letters: b"LZNN", name: "network" };

/// A network's weights. It runs on any board, but knows only the rule set that it was trained for.
pub struct Network {
    rules: Rules,
    values: Vec<i16>,
    vocabulary: Vocabulary,
    /// By word: its embedding as Black sees it, then as White does.
    rows: Vec<Row>,
    /// One for both sides to move, or one for each where the rules tell them apart.
    heads: Vec<Head>,
}

struct Head {
    hidden: Matrix<FEATURES, HIDDEN>,
    context_bias: Vec<[i16; HIDDEN]>,
    value: Vec<i16>,
    value_bias: i16,
    query: Matrix<HIDDEN, FEATURES>,
    query_bias: Vec<i16>,
    halo: Vec<i16>,
}

impl Network {
    /// A network from real-valued weights in the order of its [`Layout`].
    ///
    /// # Panics
    /// If their number is not the layout's.
    pub fn from_real(rules: Rules, weights: &[f32]) -> Network {
        let layout = Layout::new(rules, &Vocabulary::new(rules));
        let parts = layout.parts().flat_map(|(part, range)| {
            weights[range].iter().map(move |weight| (weight * part.unit()).round() as i16)
        });
        Network::new(rules, parts.collect()).expect("the weights fit the layout")
    }

    /// The inverse of [`Network::from_real`], but for rounding.
    pub fn to_real(&self) -> Vec<f32> {
        let layout = Layout::new(self.rules, &self.vocabulary);
        layout
            .parts()
            .flat_map(|(part, range)| {
                self.values[range].iter().map(move |&value| f32::from(value) / part.unit())
            })
            .collect()
    }

    fn new(rules: Rules, values: Vec<i16>) -> Result<Network, WeightsError> {
        let vocabulary = Vocabulary::new(rules);
        let layout = Layout::new(rules, &vocabulary);
        if values.len() != layout.weights() {
            return Err(WeightsError::Damaged);
        }
        let (embeddings, _) = values[layout.range(Part::Embedding, 0)].as_chunks::<CHANNELS>();
        let row = |word: usize| {
            let views =
                [embeddings[word], embeddings[usize::from(vocabulary.swapped(word as u16))]];
            Row(std::array::from_fn(|feature| views[feature / CHANNELS][feature % CHANNELS]))
        };
        let head = |head| {
            let part = |part| &values[layout.range(part, head)];
            Head {
                hidden: Matrix::new(part(Part::Hidden)),
                context_bias: part(Part::ContextBias).as_chunks().0.to_vec(),
                value: part(Part::Value).to_vec(),
                value_bias: part(Part::ValueBias)[0],
                query: Matrix::new(part(Part::Query)),
                query_bias: part(Part::QueryBias).to_vec(),
                halo: part(Part::Halo).to_vec(),
            }
        };
        let (rows, heads) =
            ((0..vocabulary.words()).map(row).collect(), (0..layout.heads()).map(head).collect());
        Ok(Network { rules, values, vocabulary, rows, heads })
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

    /// Refuses a game of another rule set.
    pub fn check_game(&self, rules: Rules) -> Result<(), WeightsError> {
        weights_file::check_game(self.rules, rules)
    }

    /// The network as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        weights_file::write(KIND, self.rules, &self.values)
    }

    /// The network in a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, WeightsError> {
        weights_file::read(KIND, bytes).and_then(|(rules, values)| Network::new(rules, values))
    }

    /// A number that tells this network from others.
    pub fn checksum(&self) -> u64 {
        weights_file::checksum(&self.to_bytes())
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network({})", self.rules)
    }
}
