//! The weights that a fit starts from.

use lianzhu_rules::Rules;
use lianzhu_search::WeightsError;
use lianzhu_search::network::{CHANNELS, Layout, Network, Part, Shape, Sight, Vocabulary};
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
    let [old_words, new_words] = [start.shape(), shape].map(|shape| Vocabulary::new(rules, shape));
    let other_pools = start.shape().pooling() != shape.pooling();
    let other_depth = start.shape().is_deep() != shape.is_deep();
    for (part, head, range) in random.layout().parts() {
        let of_pools = matches!(
            part,
            Part::PoolBias | Part::PoolHidden | Part::PoolQuery | Part::PoolQueryBias
        );
        match start.layout().find(part, head.min(start.layout().heads() - 1)) {
            _ if other_depth && !matches!(part, Part::Embedding(_)) => {}
            Some(kept) if matches!(part, Part::Embedding(_)) => {
                keep_embeddings((&old_words, &given[kept]), (&new_words, &mut weights[range]));
            }
            Some(kept) if !(of_pools && other_pools) => {
                weights[range].copy_from_slice(&given[kept])
            }
            _ if matches!(part, Part::Embedding(_) | Part::PoolBias) => {}
            _ => weights[range].fill(0.0),
        }
    }
    Ok(Network::from_real(rules, shape, &weights))
}

/// Diagonals that gain words of their own start with those of other lines, and knights with 0.
fn keep_embeddings(
    (old_words, old): (&Vocabulary, &[f32]),
    (new_words, new): (&Vocabulary, &mut [f32]),
) {
    let (old, new) = (old.as_chunks::<CHANNELS>().0, new.as_chunks_mut::<CHANNELS>().0);
    for list in new_words.lists() {
        let embeddings = &mut new[list.words.clone()];
        let old_list = |sight| old_words.list(sight, list.stone);
        match (old_list(list.sight), list.sight, old_list(Sight::Line)) {
            (Some(kept), ..) | (None, Sight::Diagonal, Some(kept)) => {
                embeddings.copy_from_slice(&old[kept.words.clone()]);
            }
            (None, Sight::Knights, _) => embeddings.fill([0.0; CHANNELS]),
            (None, ..) => {}
        }
    }
}
