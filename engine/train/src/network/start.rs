//! The weights that a fit starts from.

use lianzhu_rules::Rules;
use lianzhu_search::WeightsError;
use lianzhu_search::network::{CHANNELS, Layout, Network, Part, Shape, Vocabulary};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::model::{shared_vectors, shares};

/// A pool starts out active only where its points hold more than this.
const POOL_THRESHOLD: f32 = 0.5;

/// A network that knows nothing. Words of the same pattern classes start alike.
pub fn random_network(rules: Rules, shape: Shape, seed: u64) -> Network {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let vocabulary = Vocabulary::new(rules, shape);
    let mut weights = Vec::new();
    for (part, _, range) in Layout::new(rules, &vocabulary, shape).parts() {
        let mut fill =
            |spread: f32| weights.extend(range.clone().map(|_| rng.random_range(-spread..spread)));
        match part {
            Part::Hidden(_) | Part::PoolHidden | Part::Output | Part::QueryBias(_) => fill(0.15),
            Part::Second => fill(0.25),
            Part::PoolBias => weights.resize(range.end, -POOL_THRESHOLD),
            Part::Embedding(_) => {
                let shared = (0..shared_vectors(&vocabulary) * CHANNELS)
                    .map(|_| rng.random_range(-0.08..0.1));
                let shared: Vec<f32> = shared.collect();
                for [own, other, _] in shares(&vocabulary) {
                    let sum = |channel| {
                        shared[own * CHANNELS + channel] + shared[other * CHANNELS + channel]
                    };
                    weights.extend((0..CHANNELS).map(sum));
                }
            }
            _ => fill(0.02),
        }
    }
    Network::from_real(rules, shape, &weights)
}

/// A network for a game of the same K, and of any shape, that keeps as much of `start` as fits.
///
/// What is added has random features and no say yet, so a network that only grows gives the same
/// outputs as before, unless it gains words for stones. One that gains or loses depth keeps only its
/// embeddings. If `start` has one head and the game needs two, both begin as that one.
pub fn reshaped(
    start: &Network,
    rules: Rules,
    shape: Shape,
    seed: u64,
) -> Result<Network, WeightsError> {
    if start.rules().k() != rules.k() {
        return Err(WeightsError::Game { trained: start.rules(), wanted: rules });
    }
    let random = random_network(rules, shape, seed);
    let (given, mut weights) = (start.to_real(), random.to_real());
    let other_pools = start.shape().pooling() != shape.pooling();
    let other_depth = start.shape().is_deep() != shape.is_deep();
    for (part, head, range) in random.layout().parts() {
        let of_pools = matches!(
            part,
            Part::PoolBias | Part::PoolHidden | Part::PoolQuery | Part::PoolQueryBias
        );
        match start.layout().find(part, head.min(start.layout().heads() - 1)) {
            _ if other_depth && !matches!(part, Part::Embedding(_)) => {}
            Some(kept) if !(of_pools && other_pools) => {
                // The words of empty points come before those of stones.
                weights[range].iter_mut().zip(&given[kept]).for_each(|(new, old)| *new = *old);
            }
            _ if matches!(part, Part::Embedding(_) | Part::PoolBias) => {}
            _ => weights[range].fill(0.0),
        }
    }
    Ok(Network::from_real(rules, shape, &weights))
}
