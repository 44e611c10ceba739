//! One position as the fit sees it, and its loss.

use lianzhu_rules::{Game, Score};
use lianzhu_search::Extractor;

use crate::losses::Losses;
use crate::record::Ply;

/// A win this near is found by the search at its leaves, so the value need not know of it.
const FOUND_AT_LEAVES: u32 = 7;

pub(super) struct Sample {
    /// The value's weights, each with how many times it counts. Empty if the value is not fitted here.
    value: Box<[(u16, i16)]>,
    target: f32,
    /// Each kind of move, by its weights, with how many moves are of that kind. The search's choice
    /// is of the first kind. Empty if the move scores are not fitted here.
    moves: Box<[([u16; 4], u16)]>,
}

impl Sample {
    pub fn new(game: &Game, ply: &Ply, target: f32, extractor: &Extractor) -> Option<Sample> {
        let mut features = extractor.features(game)?;
        if matches!(ply.score, Score::Win(..=FOUND_AT_LEAVES)) {
            features.value.clear();
        }
        let chosen =
            features.candidates.iter().find(|candidate| Some(candidate.point) == ply.best_point());
        let moves = chosen.map(|chosen| chosen.weights).map(|chosen| {
            features.candidates.sort_unstable_by_key(|candidate| {
                (candidate.weights != chosen, bits(candidate.weights))
            });
            features
                .candidates
                .chunk_by(|a, b| a.weights == b.weights)
                .map(|same| (same[0].weights, same.len() as u16))
                .collect()
        });
        Some(Sample { value: features.value.into(), target, moves: moves.unwrap_or_default() })
    }

    /// Adds the sample's cross-entropies to `losses`, and their gradients to `gradients`. Weights
    /// are in natural-log odds.
    pub fn learn(
        &self,
        weights: &[f32],
        gradients: &mut [f32],
        losses: &mut Losses,
        scratch: &mut Vec<f32>,
    ) {
        if !self.value.is_empty() {
            let logit: f32 = self
                .value
                .iter()
                .map(|&(index, count)| weights[usize::from(index)] * f32::from(count))
                .sum();
            let error = losses.add_value(logit, self.target);
            self.value.iter().for_each(|&(index, count)| {
                gradients[usize::from(index)] += error * f32::from(count)
            });
        }
        if !self.moves.is_empty() {
            scratch.clear();
            scratch.extend(self.moves.iter().map(|(indices, _)| {
                indices.iter().map(|&index| weights[usize::from(index)]).sum::<f32>()
            }));
            let (chosen, top) = (scratch[0], scratch.iter().copied().fold(f32::MIN, f32::max));
            scratch
                .iter_mut()
                .zip(&self.moves)
                .for_each(|(score, &(_, count))| *score = (*score - top).exp() * f32::from(count));
            let total: f32 = scratch.iter().sum();
            scratch[0] -= total;
            for (share, (indices, _)) in scratch.iter().zip(&self.moves) {
                indices.iter().for_each(|&index| gradients[usize::from(index)] += share / total);
            }
            losses.add_choice(chosen, top, total);
        }
    }
}

fn bits(weights: [u16; 4]) -> u64 {
    weights.into_iter().fold(0, |bits, weight| bits << 16 | u64::from(weight))
}

#[cfg(test)]
mod tests {
    use lianzhu_rules::Rules;
    use lianzhu_search::pattern::WEIGHTS_PER_SIDE;

    use super::*;

    #[test]
    fn gradients_match_finite_differences() {
        let samples =
            [("h8 i9 h9", "h10", 0.3), ("h8 i9 h9 h10", "g7", 0.8)].map(|(moves, best, target)| {
                let (game, best) =
                    (Game::from_text(Rules::GOMOKU, moves).unwrap(), best.parse().unwrap());
                Sample::new(
                    &game,
                    &Ply { best, score: Score::Estimate(0), played: best },
                    target,
                    &Extractor::new(Rules::GOMOKU),
                )
                .unwrap()
            });
        let learn = |weights: &[f32]| {
            let (mut gradients, mut losses) = (vec![0.0; weights.len()], Losses::default());
            samples.iter().for_each(|sample| {
                sample.learn(weights, &mut gradients, &mut losses, &mut Vec::new())
            });
            (losses.value + losses.choice, gradients)
        };
        let weights: Vec<f32> =
            (0..WEIGHTS_PER_SIDE).map(|index| (index % 17) as f32 / 400.0).collect();
        let used: Vec<(usize, f32)> = learn(&weights)
            .1
            .into_iter()
            .enumerate()
            .filter(|(_, gradient)| gradient.abs() > 0.01)
            .collect();
        assert!(used.len() > 20);
        for (index, gradient) in used {
            let loss_at = |change: f32| {
                let mut weights = weights.clone();
                weights[index] += change;
                learn(&weights).0
            };
            let measured = ((loss_at(0.002) - loss_at(-0.002)) / 0.004) as f32;
            assert!(
                (measured - gradient).abs() < 0.002 + gradient.abs() / 100.0,
                "weight {index}: {measured} against {gradient}"
            );
        }
    }
}
