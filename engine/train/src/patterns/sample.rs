//! One position as the fit sees it, and its loss.

use lianzhu_rules::Game;
use lianzhu_search::Score;
use lianzhu_search::pattern::Extractor;

use crate::{Record, Turn};

/// How far a later score reaches back into a position's target. See [`Record::targets`].
const CARRY: f64 = 0.7;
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

/// Sums over samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    pub value: f64,
    pub values: usize,
    pub choice: f64,
    pub choices: usize,
    /// The choices that had the highest score.
    pub hits: usize,
}

impl Sample {
    /// The samples of a game whose moves are known to be legal.
    pub fn all(mut game: Game, record: &Record, extractor: &Extractor) -> Vec<Sample> {
        let play = |game: &mut Game, next| {
            game.play(next).expect("the record was checked when it was read")
        };
        record.opening.iter().for_each(|&next| play(&mut game, next));
        let samples =
            record.turns.iter().zip(record.targets(CARRY)).filter_map(|(turn, target)| {
                let sample = Sample::new(&game, turn, target, extractor);
                play(&mut game, turn.played);
                sample
            });
        samples.collect()
    }

    fn new(game: &Game, turn: &Turn, target: f32, extractor: &Extractor) -> Option<Sample> {
        let mut features = extractor.features(game)?;
        if matches!(turn.score, Score::Win(..=FOUND_AT_LEAVES)) {
            features.value.clear();
        }
        let chosen =
            features.candidates.iter().find(|candidate| Some(candidate.point) == turn.best.point());
        let moves = chosen
            .map(|chosen| chosen.weights)
            .filter(|_| !matches!(turn.score, Score::Loss(_)))
            .map(|chosen| {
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
            let error = 1.0 / (1.0 + (-logit).exp()) - self.target;
            self.value.iter().for_each(|&(index, count)| {
                gradients[usize::from(index)] += error * f32::from(count)
            });
            losses.value +=
                f64::from(logit.max(0.0) + (-logit.abs()).exp().ln_1p() - self.target * logit);
            losses.values += 1;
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
            losses.choice += f64::from(total.ln() + top - chosen);
            losses.choices += 1;
            losses.hits += usize::from(chosen == top);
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
        let record: Record = "h8 i9 h9 | h10:35 g7:-80 i8:120".parse().unwrap();
        let samples =
            Sample::all(Game::new(Rules::GOMOKU), &record, &Extractor::new(Rules::GOMOKU));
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
