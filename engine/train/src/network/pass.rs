//! The network in real numbers: games forwards to their losses, and backwards to the gradients.

use lianzhu_rules::{Point, Rules, Side, Size};
use lianzhu_search::network::{
    DEEP_HIDDEN, HIDDEN, Inputs, Layout, Part, PointWords, Reader, SUM_SHIFT,
};

use super::bank::{Bank, Words};
use super::outputs::{Goal, OutputPass};
use super::policy::PolicyPass;
use super::pools::{Pools, add_pooled, pooled};
use super::vector::{add, backward, forward, gated, rectified, turned};
use crate::descent::Lesson;
use crate::losses::Losses;

const SUM_SCALE: f32 = 1.0 / (1 << SUM_SHIFT) as f32;

/// Learns from games on one board, adding to `gradients`.
pub(super) struct Pass<'a> {
    reader: &'a Reader,
    layout: &'a Layout,
    weights: &'a [f32],
    gradients: &'a mut [f32],
    losses: &'a mut Losses,
    rules: Rules,
    size: Size,
    /// By point; `None` for a stone, unless stones have words.
    words: Vec<Option<Words>>,
    /// Each with where its embeddings start.
    banks: Vec<(Bank, usize)>,
    pools: Option<Pools>,
}

/// Adds to the losses and gradients those of some games under the same rules.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn learn(pass: &mut Pass, games: &[Lesson]) {
    for lesson in games {
        pass.learn_game(lesson);
    }
    pass.finish();
}

impl<'a> Pass<'a> {
    pub fn new(
        reader: &'a Reader,
        rules: Rules,
        (layout, weights): (&'a Layout, &'a [f32]),
        gradients: &'a mut [f32],
        losses: &'a mut Losses,
    ) -> Pass<'a> {
        let size = rules.size();
        let bank = |bank| (Bank::new(size.area()), layout.range(Part::Embedding(bank), 0).start);
        let banks = (0..layout.shape().banks()).map(bank).collect();
        let pools = (layout.shape().pooling())
            .map(|pooling| Pools::new(pooling, size, &weights[layout.range(Part::PoolBias, 0)]));
        let words = vec![None; size.area()];
        Pass { reader, layout, weights, gradients, losses, rules, size, words, banks, pools }
    }

    #[inline(always)]
    fn learn_game(&mut self, Lesson { record, targets }: &Lesson) {
        let mut replay = self.reader.replay(self.rules);
        for (point, words) in replay.changes() {
            self.set(point, words);
        }
        self.banks.iter_mut().for_each(|(bank, _)| bank.sum.fill(0.0));
        self.pools.iter_mut().for_each(|pools| pools.sum.fill(0.0));

        record.opening.iter().for_each(|&played| replay.play(played));
        for (ply, &target) in record.plies.iter().zip(targets) {
            if let Some(inputs) = replay.inputs() {
                for (point, words) in replay.changes() {
                    self.set(point, words);
                }
                let goal = Goal { target, score: ply.score };
                if self.layout.shape().is_deep() {
                    self.learn_position::<DEEP_HIDDEN>(&inputs, goal, ply.best_point());
                } else {
                    self.learn_position::<HIDDEN>(&inputs, goal, ply.best_point());
                }
            }
            replay.play(ply.played);
        }
    }

    /// Every sum was less that of the empty board, which is therefore owed the opposite of all their
    /// gradients. Taking the points off it then settles whatever they are owed.
    #[inline(always)]
    fn finish(&mut self) {
        for (point, words) in self.reader.replay(self.rules).changes() {
            self.set(point, words);
        }
        self.banks.iter_mut().for_each(|(bank, _)| bank.of_sum.fill(0.0));
        if let Some(pools) = &mut self.pools {
            pools.of_sum.fill(0.0);
            let bias = &mut self.gradients[self.layout.range(Part::PoolBias, 0)];
            pools.settle_bias(&mut bias.as_chunks_mut().0[0]);
        }
        for point in self.size.points() {
            self.set(point, None);
        }
    }

    /// Gives a point these words, as Black sees them, or none.
    #[inline(always)]
    fn set(&mut self, point: Point, words: Option<PointWords>) {
        let point = self.size.index(point);
        let before = self.words[point];
        if before.map(|[black, _]| black) == words {
            return;
        }
        let after = words.map(|black| [black, black.swapped(&self.reader.vocabulary)]);
        self.words[point] = after;
        let mut pools = self.pools.as_mut();
        for (bank, embeddings) in &mut self.banks {
            // Only the first bank is pooled.
            let pools = pools.take();
            let mut total = bank.of_sum;
            if let Some(pools) = &pools {
                add_pooled(&mut total, &pools.total(point));
            }
            bank.settle(point, before, &total, &mut self.gradients[*embeddings..]);
            let growth = bank.set(point, after, &self.weights[*embeddings..]);
            if let Some(pools) = pools {
                pools.grow(point, &pooled(&growth));
            }
        }
    }

    /// For a hidden layer of `N` units.
    #[inline(always)]
    fn learn_position<const N: usize>(&mut self, inputs: &Inputs, goal: Goal, best: Option<Point>) {
        let Pass { layout, weights, .. } = *self;
        let head = inputs.to_move.index().min(layout.heads() - 1);
        let range = |part| layout.range(part, head);
        let white = inputs.to_move == Side::White;

        // Forwards to the hidden layer, which takes the mover's view first.
        let mut hidden = weights[range(Part::ContextBias)].as_chunks::<N>().0[inputs.context];
        for (index, (bank, _)) in self.banks.iter().enumerate() {
            forward(
                &weights[range(Part::Hidden(index))],
                &turned(&bank.sum, white, SUM_SCALE),
                &mut hidden,
            );
        }
        if let Some(pools) = &self.pools {
            forward(
                &weights[range(Part::PoolHidden)],
                &turned(&pools.sum, white, pools.scale),
                &mut hidden,
            );
        }
        let hidden = rectified(hidden);

        // To the value and back.
        let mut outputs =
            OutputPass { layout, head, weights, gradients: self.gradients, losses: self.losses };
        let mut of_hidden = outputs.learn(&hidden, goal);

        // To the policy and back.
        if let Some(best) = inputs.candidates.iter().position(|&point| Some(point) == best) {
            let mut policy = PolicyPass {
                layout,
                head,
                weights,
                gradients: self.gradients,
                size: self.size,
                inputs,
                hidden: &hidden,
            };
            let more = policy.learn(&mut self.banks, self.pools.as_mut(), best, self.losses);
            add(&mut of_hidden, &more, 1.0);
        }

        // Backwards to the sums.
        let of_hidden = gated(of_hidden, &hidden);
        let gradients = &mut *self.gradients;
        add(
            &mut gradients[range(Part::ContextBias)].as_chunks_mut().0[inputs.context],
            &of_hidden,
            1.0,
        );
        for (index, (bank, _)) in self.banks.iter_mut().enumerate() {
            let part = range(Part::Hidden(index));
            let sum = turned(&bank.sum, white, SUM_SCALE);
            let of_sum = backward(&weights[part.clone()], &mut gradients[part], &sum, &of_hidden);
            add(&mut bank.of_sum, &turned(&of_sum, white, SUM_SCALE), 1.0);
        }
        if let Some(pools) = &mut self.pools {
            let part = range(Part::PoolHidden);
            let sum = turned(&pools.sum, white, pools.scale);
            let of_sum = backward(&weights[part.clone()], &mut gradients[part], &sum, &of_hidden);
            add(&mut pools.of_sum, &turned(&of_sum, white, pools.scale), 1.0);
        }
    }
}
