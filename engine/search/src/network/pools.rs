//! Pools, in which the features of different points meet.
//!
//! A pool adds a bias to the sum of its points' pooled features, and its *activation* is that or 0,
//! whichever is more. So two threats that share a pool can count for more than two that lie apart.

use bytemuck::cast;

use super::features::{Change, Row, VECTORS, feature, features, lost};
use super::kernel::Kernel;
use super::matrix::sum_of_products;
use super::shape::{MAX_POOLS, MAX_POOLS_OF_POINT, Pooling};
use super::simd::{Operation, Vector, splat, total};
use super::{CHANNELS, POOLED};
use crate::board::{Cell, Grid};

/// A larger bias could make a pool overflow.
const MAX_BIAS: i16 = 16_000;
/// So many points cannot change the sum of the activations by more than 16 bits hold.
const POINTS_AT_ONCE: usize = 12;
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

/// The pooled features of a row: the first half of each view.
#[inline(always)]
fn pooled<V: Vector>(row: [V; VECTORS]) -> V {
    let [black, _, white, _]: [[i16; POOLED / 2]; 4] = cast(row);
    cast([black, white])
}

/// The pools of one board.
#[derive(Clone)]
pub(super) struct Pools {
    pools: Box<[Pool; MAX_POOLS]>,
    members: Members,
    /// How much each point has grown by since the first position, in the order of the moves.
    growths: Vec<Pool>,
    /// Those points.
    cells: Vec<Cell>,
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
            growths: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// Puts the points that have words into their pools, and returns the sum of the activations.
    pub fn fill(
        &mut self,
        kernel: Kernel,
        rows: &[Row],
        points: impl Iterator<Item = (Cell, [u16; 4])>,
    ) -> [i32; POOLED] {
        // Adding a point is taking back a stone there that changed nothing else.
        for (cell, taken) in points {
            kernel.run(Growths {
                rows,
                taken: Some(taken),
                changes: &[],
                growths: &mut self.growths,
            });
            self.cells.push(cell);
        }
        self.undo(kernel, self.cells.len());
        let mut sums = [0; POOLED];
        for pool in self.pools.iter() {
            sums.iter_mut().zip(pool.0).for_each(|(sum, input)| *sum += i32::from(input.max(0)));
        }
        sums
    }

    /// Follows a stone, and mends `sums`, the sum of the activations. `cells` are the stone's, whose
    /// words were `taken`, and then those of the changes.
    #[inline(always)]
    pub fn play(
        &mut self,
        kernel: Kernel,
        (rows, taken, changes): (&[Row], Option<[u16; 4]>, &[Change]),
        cells: impl Iterator<Item = Cell>,
        sums: &mut [i32; POOLED],
    ) {
        let first = self.cells.len();
        self.cells.extend(cells);
        kernel.run(Growths { rows, taken, changes, growths: &mut self.growths });
        let cells = self.cells[first..].chunks(POINTS_AT_ONCE);
        for (cells, growths) in cells.zip(self.growths[first..].chunks(POINTS_AT_ONCE)) {
            let spread =
                Spread::<true> { pools: &mut self.pools, members: &self.members, cells, growths };
            sums.iter_mut()
                .zip(kernel.run(spread).0)
                .for_each(|(sum, more)| *sum += i32::from(more));
        }
    }

    /// Takes back what the last so many points grew by.
    #[inline(always)]
    pub fn undo(&mut self, kernel: Kernel, points: usize) {
        let first = self.cells.len() - points;
        let (cells, growths) = (&self.cells[first..], &self.growths[first..]);
        kernel.run(Spread::<false> {
            pools: &mut self.pools,
            members: &self.members,
            cells,
            growths,
        });
        self.cells.truncate(first);
        self.growths.truncate(first);
    }

    /// The pools' term in the score of a move.
    #[inline]
    pub fn score(
        &self,
        kernel: Kernel,
        rows: &[Row],
        cell: Cell,
        words: [u16; 4],
        query: &Row,
    ) -> i32 {
        kernel.run(Surroundings {
            pools: &self.pools,
            members: self.members.of(cell),
            rows,
            words,
            query,
        })
    }
}

/// Lists what a stone's own point grows by, and then each of the points that it changes.
struct Growths<'a> {
    rows: &'a [Row],
    taken: Option<[u16; 4]>,
    changes: &'a [Change],
    growths: &'a mut Vec<Pool>,
}

impl Operation for Growths<'_> {
    type Output = ();

    #[inline(never)]
    fn scalar(self) {
        let places: [usize; POOLED] = std::array::from_fn(place_in_row);
        self.growths.push(Pool(
            places.map(|place| self.taken.map_or(0, |words| -feature(self.rows, words, place))),
        ));
        for change in self.changes {
            self.growths.push(Pool(places.map(|place| change.growth(self.rows, place))));
        }
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) {
        let lost = pooled(lost::<V>(self.rows, self.taken));
        self.growths.push(Pool(cast(V::zeroed().sub(lost))));
        for change in self.changes {
            self.growths.push(Pool(cast(pooled(change.growths::<V>(self.rows)))));
        }
    }
}

/// If `FORWARDS`, adds the points' growths to their pools and gives the growth of the activations.
/// Else takes them away, and gives 0.
struct Spread<'a, const FORWARDS: bool> {
    pools: &'a mut [Pool; MAX_POOLS],
    members: &'a Members,
    cells: &'a [Cell],
    growths: &'a [Pool],
}

impl<const FORWARDS: bool> Operation for Spread<'_, FORWARDS> {
    type Output = Pool;

    #[inline(never)]
    fn scalar(self) -> Pool {
        let mut totals = [0; POOLED];
        for (&cell, growth) in self.cells.iter().zip(self.growths) {
            for &member in self.members.of(cell) {
                for (index, input) in self.pools[usize::from(member)].0.iter_mut().enumerate() {
                    if FORWARDS {
                        totals[index] += (*input + growth.0[index]).max(0) - (*input).max(0);
                        *input += growth.0[index];
                    } else {
                        *input -= growth.0[index];
                    }
                }
            }
        }
        Pool(totals)
    }

    #[inline(always)]
    fn vectors<V: Vector>(self) -> Pool {
        let zero = V::zeroed();
        let mut totals = zero;
        for (&cell, growth) in self.cells.iter().zip(self.growths) {
            let growth: V = cast(growth.0);
            for &member in self.members.of(cell) {
                let pool = &mut self.pools[usize::from(member) % MAX_POOLS];
                let inputs: V = cast(pool.0);
                if FORWARDS {
                    let grown = inputs.add(growth);
                    totals = totals.add(grown.max(zero).sub(inputs.max(zero)));
                    pool.0 = cast(grown);
                } else {
                    pool.0 = cast(inputs.sub(growth));
                }
            }
        }
        Pool(cast(totals))
    }
}

/// The product of a query with two things: the summed activations of a point's pools, and those
/// times half the point's own features.
struct Surroundings<'a> {
    pools: &'a [Pool; MAX_POOLS],
    members: &'a [u16],
    rows: &'a [Row],
    words: [u16; 4],
    query: &'a Row,
}

impl Operation for Surroundings<'_> {
    type Output = i32;

    #[inline(never)]
    fn scalar(self) -> i32 {
        sum_of_products((0..POOLED).flat_map(|index| {
            let pools = self.members.iter().map(|&member| &self.pools[usize::from(member)]);
            let around = pools.map(|pool| pool.0[index].max(0)).fold(0, i16::wrapping_add);
            let own = feature(self.rows, self.words, place_in_row(index)) * TO_FRACTION;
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
        let own = pooled(features::<V>(self.rows, self.words));
        let both = around.mul_fraction(own.mul(splat(TO_FRACTION)));
        let [for_around, for_both]: [V; VECTORS] = cast(self.query.0);
        total(zero.add_products(around, for_around).add_products(both, for_both))
    }
}
