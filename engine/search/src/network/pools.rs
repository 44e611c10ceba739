//! Pools, in which the features of different points meet.
//!
//! A pool adds a bias to the sum of its points' pooled features, and its *activation* is that or 0,
//! whichever is more. So two threats that share a pool can count for more than two that lie apart.

use bytemuck::cast;

use super::features::{Row, clip};
use super::kernel::Kernel;
use super::matrix::sum_of_products;
use super::shape::{MAX_POOLS, MAX_POOLS_OF_POINT, Pooling};
use super::simd::{Operation, Vector, splat, total};
use super::{CHANNELS, POOLED};
use crate::board::{Cell, Grid};

/// A larger bias could make a pool overflow.
const MAX_BIAS: i16 = 16_000;
/// Makes a feature of 1 the fraction 1/2.
const TO_FRACTION: i16 = 64;

/// A number for each pooled feature: Black's view, then White's.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Pool([i16; POOLED]);

/// A pooled feature's place in a [`Row`].
fn place_in_row(index: usize) -> usize {
    index / (POOLED / 2) * CHANNELS + index % (POOLED / 2)
}

/// The pooled features of a point with this sum: the first half of each view.
#[inline(always)]
fn pooled<V: Vector>(sum: Row) -> V {
    let [black, _, white, _]: [[i16; POOLED / 2]; 4] = cast(sum);
    clip(cast([black, white]))
}

/// The pools of one board.
#[derive(Clone)]
pub(super) struct Pools {
    pools: Box<[Pool; MAX_POOLS]>,
    members: Members,
    /// By cell: the features that it has put into its pools.
    given: Vec<Pool>,
}

/// The pools that each point is in.
#[derive(Clone)]
struct Members {
    by_cell: Vec<[u16; MAX_POOLS_OF_POINT]>,
    each: usize,
}

impl Members {
    #[inline(always)]
    fn of(&self, cell: Cell) -> &[u16] {
        &self.by_cell[cell.index()][..self.each]
    }
}

impl Pools {
    /// Pools that hold no point yet.
    pub fn new(pooling: Pooling, grid: Grid, bias: &[i16]) -> Pools {
        let mut by_cell = vec![[0; MAX_POOLS_OF_POINT]; Cell::PASS.index()];
        for point in grid.size.points() {
            for (slot, pool) in
                by_cell[grid.cell(point).index()].iter_mut().zip(pooling.pools_of(point))
            {
                *slot = pool as u16;
            }
        }
        let bias = std::array::from_fn(|index| bias[index % bias.len()].clamp(-MAX_BIAS, MAX_BIAS));
        Pools {
            pools: vec![Pool(bias); MAX_POOLS].try_into().ok().expect("the length is right"),
            members: Members { by_cell, each: pooling.pools_of_point() },
            given: vec![Pool([0; POOLED]); grid.cells()],
        }
    }

    /// Gives a point's pools the features of its new sum, and adds the growth of their activations
    /// to `totals`.
    #[inline]
    pub fn mend(&mut self, kernel: Kernel, cell: Cell, sum: &Row, totals: &mut [i32; POOLED]) {
        let Pools { pools, members, given } = self;
        let spread =
            Spread { pools, members: members.of(cell), sum, given: &mut given[cell.index()] };
        for (total, growth) in totals.iter_mut().zip(kernel.run(spread).0) {
            *total += i32::from(growth);
        }
    }

    /// The pools' term in the score of a move on a point with this sum.
    #[inline]
    pub fn score(&self, kernel: Kernel, cell: Cell, sum: &Row, query: &Row) -> i32 {
        kernel.run(Surroundings { pools: &self.pools, members: self.members.of(cell), sum, query })
    }
}

/// Adds the growth of a point's features to its pools, and gives that of their activations.
struct Spread<'a> {
    pools: &'a mut [Pool; MAX_POOLS],
    members: &'a [u16],
    sum: &'a Row,
    given: &'a mut Pool,
}

impl Operation for Spread<'_> {
    type Output = Pool;

    #[inline(never)]
    fn scalar(self) -> Pool {
        let mut totals = [0; POOLED];
        for (index, given) in self.given.0.iter_mut().enumerate() {
            let growth = self.sum.feature(place_in_row(index)) - *given;
            *given += growth;
            for &member in self.members {
                let input = &mut self.pools[usize::from(member)].0[index];
                totals[index] += (*input + growth).max(0) - (*input).max(0);
                *input += growth;
            }
        }
        Pool(totals)
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) -> Pool {
        let zero = V::zeroed();
        let features = pooled::<V>(*self.sum);
        let growth = features.sub(cast(self.given.0));
        self.given.0 = cast(features);
        let mut totals = zero;
        for &member in self.members {
            let pool = &mut self.pools[usize::from(member) % MAX_POOLS];
            let inputs: V = cast(pool.0);
            let grown = inputs.add(growth);
            totals = totals.add(grown.max(zero).sub(inputs.max(zero)));
            pool.0 = cast(grown);
        }
        Pool(cast(totals))
    }
}

/// The product of a query with two things: the summed activations of a point's pools, and those
/// times half the point's own features.
struct Surroundings<'a> {
    pools: &'a [Pool; MAX_POOLS],
    members: &'a [u16],
    sum: &'a Row,
    query: &'a Row,
}

impl Operation for Surroundings<'_> {
    type Output = i32;

    #[inline(never)]
    fn scalar(self) -> i32 {
        sum_of_products((0..POOLED).flat_map(|index| {
            let pools = self.members.iter().map(|&member| &self.pools[usize::from(member)]);
            let around = pools.map(|pool| pool.0[index].max(0)).fold(0, i16::wrapping_add);
            let own = self.sum.feature(place_in_row(index)) * TO_FRACTION;
            let both = (i32::from(around) * i32::from(own) + (1 << 14)) >> 15;
            [(around, self.query.0[index]), (both as i16, self.query.0[POOLED + index])]
        }))
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) -> i32 {
        let zero = V::zeroed();
        let mut around = zero;
        for &member in self.members {
            let inputs: V = cast(self.pools[usize::from(member) % MAX_POOLS].0);
            around = around.add(inputs.max(zero));
        }
        let own = pooled::<V>(*self.sum);
        let both = around.mul_fraction(own.mul(splat(TO_FRACTION)));
        let [for_around, for_both]: [V; 2] = cast(*self.query);
        total(zero.add_products(around, for_around).add_products(both, for_both))
    }
}
