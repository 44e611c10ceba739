//! The parameters behind the `pattern` weights.
//!
//! Most combinations are rare. So each one's weight is the sum of a parameter for each of its four
//! classes, one for each of its six pairs of classes, and a remainder of its own that is pulled
//! towards 0. A combination that was never seen then gets a sensible weight. All this is added
//! to the weights that the fit started from, if any.

use lianzhu_rules::{Game, Rules, Score, Side};
use lianzhu_search::pattern::{
    CLASSES, COMBINATIONS, HALO_START, SCORE_UNITS, TEMPO_START, Term, VALUE_UNITS,
    WEIGHTS_PER_SIDE, Weights, combinations, quiet_combination, sides, term_index,
};
use lianzhu_search::{Extractor, WeightsError};

use super::sample::Sample;
use crate::descent::{Lesson, Problem};
use crate::losses::Losses;

/// The parameters that one term's combinations share: a class's own, then each pair's.
const SHARED: usize = CLASSES + CLASSES * CLASSES;
/// A side's parameters are laid out as its weights are, followed by those shared in each term.
const PER_SIDE: usize = WEIGHTS_PER_SIDE + 4 * SHARED;

/// The weight that one unit of a parameter is worth. A position adds up hundreds of value weights
/// but a move only four, and this lets one learning rate serve both.
fn scale(term: Term) -> f32 {
    if matches!(term, Term::Moving | Term::Waiting) { 0.1 } else { 1.0 }
}

pub(super) struct Model {
    rules: Rules,
    /// By weight, in natural-log odds.
    start: Vec<f32>,
    /// For each size of board.
    extractors: Vec<(Rules, Extractor)>,
    /// By combination, its shared parameters.
    shares: Vec<[usize; 10]>,
}

impl Model {
    pub fn new(rules: Rules, boards: Vec<Rules>, start: Option<&Weights>) -> Model {
        let pair = |low: usize, high: usize| CLASSES + low * CLASSES + high;
        let shares = combinations().map(|[a, b, c, d]| {
            [a, b, c, d, pair(a, b), pair(a, c), pair(a, d), pair(b, c), pair(b, d), pair(c, d)]
        });
        let start = Side::BOTH[..sides(rules)].iter().flat_map(|&side| {
            (0..WEIGHTS_PER_SIDE).map(move |index| {
                start.map_or(0.0, |start| f32::from(start.get(side, index)) / units(index))
            })
        });
        Model {
            rules,
            start: start.collect(),
            extractors: boards.into_iter().map(|rules| (rules, Extractor::new(rules))).collect(),
            shares: shares.collect(),
        }
    }

    /// The weights in the search's whole-number units.
    pub fn rounded(&self, parameters: &[f32]) -> Result<Weights, WeightsError> {
        let weights = self.weights(parameters).into_iter().enumerate();
        Weights::new(
            self.rules,
            weights.map(|(index, weight)| (weight * units(index)).round() as i16).collect(),
        )
    }
}

impl Problem for Model {
    const RATE: f32 = 0.015;
    const PRIOR: f32 = 6.0;

    fn parameters(&self) -> usize {
        sides(self.rules) * PER_SIDE
    }

    fn learn(
        &self,
        weights: &[f32],
        rules: Rules,
        games: &[Lesson],
        gradients: &mut [f32],
        losses: &mut Losses,
    ) {
        let (_, extractor) = self
            .extractors
            .iter()
            .find(|(board, _)| *board == rules)
            .expect("the data has this board");
        let mut scratch = Vec::new();
        for Lesson { record, targets } in games {
            let mut game =
                Game::from_moves(rules, record.opening.clone()).expect("it was checked when read");
            for (ply, &target) in record.plies.iter().zip(targets) {
                if let Some(sample) = Sample::new(&game, ply, target, extractor) {
                    sample.learn(weights, gradients, losses, &mut scratch);
                }
                game.play(ply.played).expect("it was checked when read");
            }
        }
    }

    /// Every weight, in natural-log odds.
    fn weights(&self, parameters: &[f32]) -> Vec<f32> {
        let mut all = Vec::new();
        for side in parameters.chunks(PER_SIDE) {
            for (term, shared) in Term::ALL.into_iter().zip(side[WEIGHTS_PER_SIDE..].chunks(SHARED))
            {
                let raw = |combination: usize| {
                    side[term_index(term, combination)]
                        + self.shares[combination].iter().map(|&index| shared[index]).sum::<f32>()
                };
                let quiet = raw(quiet_combination());
                all.extend(
                    (0..COMBINATIONS).map(|combination| scale(term) * (raw(combination) - quiet)),
                );
            }
            all.extend(&side[TEMPO_START..WEIGHTS_PER_SIDE]);
        }
        all.iter_mut().zip(&self.start).for_each(|(weight, start)| *weight += start);
        all
    }

    fn gradients(&self, parameters: &[f32], of_weights: &[f32], prior: f32) -> Vec<f32> {
        let mut all: Vec<f32> = parameters.iter().map(|parameter| prior * parameter).collect();
        for (side, of_weights) in all.chunks_mut(PER_SIDE).zip(of_weights.chunks(WEIGHTS_PER_SIDE))
        {
            let (own, shared) = side.split_at_mut(WEIGHTS_PER_SIDE);
            shared.iter_mut().chain(&mut own[TEMPO_START..]).for_each(|gradient| *gradient /= 16.0);
            for ((term, shared), of_weights) in Term::ALL
                .into_iter()
                .zip(shared.chunks_mut(SHARED))
                .zip(of_weights.chunks(COMBINATIONS))
            {
                let to_quiet = (quiet_combination(), -of_weights.iter().sum::<f32>());
                for (combination, gradient) in of_weights
                    .iter()
                    .copied()
                    .enumerate()
                    .chain([to_quiet])
                    .filter(|&(_, gradient)| gradient != 0.0)
                {
                    own[term_index(term, combination)] += scale(term) * gradient;
                    self.shares[combination]
                        .iter()
                        .for_each(|&index| shared[index] += scale(term) * gradient);
                }
            }
            own[TEMPO_START..]
                .iter_mut()
                .zip(&of_weights[TEMPO_START..])
                .for_each(|(total, gradient)| *total += gradient);
        }
        all
    }

    /// Keeps the halos positive.
    fn constrain(&self, parameters: &mut [f32], _rate: f32) {
        let starts = self.start.chunks(WEIGHTS_PER_SIDE);
        for (side, start) in parameters.chunks_mut(PER_SIDE).zip(starts) {
            for index in HALO_START..WEIGHTS_PER_SIDE {
                side[index] = side[index].max(-start[index]);
            }
        }
    }
}

/// The search's whole number for a natural-log odds of 1 in this weight.
fn units(index: usize) -> f32 {
    let index = index % WEIGHTS_PER_SIDE;
    if index < term_index(Term::Attack, 0) || (TEMPO_START..HALO_START).contains(&index) {
        Score::SCALE as f32 * VALUE_UNITS as f32
    } else {
        SCORE_UNITS as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_that_learns_nothing_keeps_the_weights_that_it_started_from() {
        for rules in [Rules::GOMOKU, Rules::RENJU] {
            let start = Weights::built_in(rules);
            let model = Model::new(rules, Vec::new(), Some(&start));
            let mut parameters = vec![0.0; model.parameters()];
            model.constrain(&mut parameters, Model::RATE);
            assert_eq!(model.rounded(&parameters).unwrap(), start);
        }
    }
}
