//! One position's value and range: from the hidden layer to their losses, and back.

use lianzhu_rules::Score;
use lianzhu_search::network::{Layout, Part, RANGE_OUTPUTS, SECOND};

use super::vector::{add, backward, dot, forward, gated, rectified};
use crate::losses::Losses;

/// The shares of a search's scores that lie below the range, and below its top.
const QUANTILES: [f32; RANGE_OUTPUTS] = [0.1, 0.9];
/// The range's loss counts this much beside the value's.
pub(super) const RANGE_WEIGHT: f32 = 0.04;
/// For the range, no score is further from 0 than this, in natural-log odds. A proven one is so far.
const WIDEST: f32 = 6.0;

/// What a position's outputs are fitted to.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The result to expect, from 0 to 1.
    pub target: f32,
    /// What the search found.
    pub score: Score,
}

pub(super) struct OutputPass<'a> {
    pub layout: &'a Layout,
    pub head: usize,
    pub weights: &'a [f32],
    pub gradients: &'a mut [f32],
    pub losses: &'a mut Losses,
}

impl OutputPass<'_> {
    /// Returns the hidden layer's gradient.
    #[inline(always)]
    pub fn learn<const N: usize>(&mut self, hidden: &[f32; N], goal: Goal) -> [f32; N] {
        let OutputPass { layout, head, weights, .. } = *self;
        let (shape, range) = (layout.shape(), |part| layout.range(part, head));
        let second = shape.is_deep().then(
            #[inline(always)]
            || {
                let mut sums = weights[range(Part::SecondBias)].as_chunks::<SECOND>().0[0];
                forward(&weights[range(Part::Second)], hidden, &mut sums);
                rectified(sums)
            },
        );

        let (mut of_hidden, mut of_second) = ([0.0; N], [0.0; SECOND]);
        let rows = range(Part::Output).step_by(shape.units());
        for (output, (row, bias)) in rows.zip(range(Part::OutputBias)).enumerate() {
            let mut logit = dot(hidden, at(weights, row)) + weights[bias];
            if let Some(second) = &second {
                logit += dot(second, at(weights, row + N));
            }
            let of_logit = self.count(output, logit, goal);
            self.gradients[bias] += of_logit;
            add(at_mut(self.gradients, row), hidden, of_logit);
            add(&mut of_hidden, at(weights, row), of_logit);
            if let Some(second) = &second {
                add(at_mut(self.gradients, row + N), second, of_logit);
                add(&mut of_second, at(weights, row + N), of_logit);
            }
        }

        if let Some(second) = &second {
            let of_sums = gated(of_second, second);
            add(at_mut(self.gradients, range(Part::SecondBias).start), &of_sums, 1.0);
            let matrix = range(Part::Second);
            let more =
                backward(&weights[matrix.clone()], &mut self.gradients[matrix], hidden, &of_sums);
            add(&mut of_hidden, &more, 1.0);
        }
        of_hidden
    }

    /// Counts an output's loss, and returns its gradient.
    #[inline(always)]
    fn count(&mut self, output: usize, logit: f32, goal: Goal) -> f32 {
        if output == 0 {
            return self.losses.add_value(logit, goal.target);
        }
        let found = match goal.score {
            Score::Estimate(estimate) => {
                (estimate as f32 / Score::SCALE as f32).clamp(-WIDEST, WIDEST)
            }
            Score::Win(_) => WIDEST,
            Score::Loss(_) => -WIDEST,
            Score::Draw => 0.0,
        };
        RANGE_WEIGHT * self.losses.add_quantile(logit, found, QUANTILES[output - 1])
    }
}

#[inline(always)]
fn at<const N: usize>(weights: &[f32], start: usize) -> &[f32; N] {
    &weights[start..].as_chunks().0[0]
}

#[inline(always)]
fn at_mut<const N: usize>(weights: &mut [f32], start: usize) -> &mut [f32; N] {
    &mut weights[start..].as_chunks_mut().0[0]
}
