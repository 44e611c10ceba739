//! A board built for one thing: playing random games to their end, fast.

use lianzhu_rules::{Direction, Game, Outcome, Point, Rules, Side};
use rand::Rng as _;
use wide::u32x4;

use crate::job::Rng;
use crate::tree::{PASS, Spot};

/// Where a spot lies, by direction: its line's number, and its bit in that line.
type Place = [(u8, u8); 4];

/// What never changes during a search.
pub(super) struct Geometry {
    rules: Rules,
    /// By spot.
    places: Vec<Place>,
    /// ANDing a line with itself shifted by each of these leaves a bit only where K stones in a row start.
    shifts: [u32; 3],
}

impl Geometry {
    pub fn new(rules: Rules) -> Geometry {
        let size = rules.size();
        let (width, height) = (size.width, size.height);
        let diagonals = width + height - 1;
        let place = |Point { col, row }| {
            let rising = width + height + col + (height - 1 - row);
            let falling = width + height + diagonals + col + row;
            [(row, col), (height + col, row), (rising, col), (falling, col)]
        };
        let mut run = 1;
        let shifts = [(); 3].map(|()| {
            let shift = run.min(rules.k() as u32 - run);
            run += shift;
            shift
        });
        Geometry { rules, places: size.points().map(place).collect(), shifts }
    }

    #[inline]
    fn place(&self, spot: Spot) -> Place {
        self.places[usize::from(spot)]
    }
}

pub(super) struct Position<'a> {
    geometry: &'a Geometry,
    /// By line and side, a bit for each stone. Only the first `used` lines exist.
    lines: [[u32; 2]; 256],
    used: usize,
    /// In no order. Holding places, not spots, saves a playout a look-up for each stone.
    empties: Vec<Place>,
    pub to_move: Side,
}

impl<'a> Position<'a> {
    pub fn new(game: &Game, geometry: &'a Geometry) -> Position<'a> {
        let size = game.rules().size();
        let used = 3 * usize::from(size.width + size.height) - 2;
        let place = |point: Point| geometry.places[size.index(point)];
        let empties = game.board().empty_points().map(place).collect();
        let mut position =
            Position { geometry, lines: [[0; 2]; 256], used, empties, to_move: game.to_move() };
        for (point, side) in game.board().stones() {
            position.put(place(point), side);
        }
        position
    }

    #[inline]
    pub fn reset_to(&mut self, start: &Position) {
        self.lines[..self.used].copy_from_slice(&start.lines[..self.used]);
        self.empties.clone_from(&start.empties);
        self.to_move = start.to_move;
    }

    /// Plays a move of the tree. Its spot stays in `empties`, where a playout skips it.
    #[inline]
    pub fn play(&mut self, spot: Spot) {
        if spot != PASS {
            self.put(self.geometry.place(spot), self.to_move);
        }
        self.to_move = !self.to_move;
    }

    #[inline]
    pub fn is_empty(&self, spot: Spot) -> bool {
        self.is_free(self.geometry.place(spot))
    }

    #[inline]
    fn is_free(&self, [(line, bit), ..]: Place) -> bool {
        let [black, white] = self.lines[usize::from(line)];
        (black | white) >> bit & 1 == 0
    }

    /// Whether a stone of `side` on an empty spot would win.
    pub fn wins_at(&self, spot: Spot, side: Side) -> bool {
        self.wins_in(self.geometry.place(spot), side)
    }

    #[inline(never)]
    fn wins_in(&self, place: Place, side: Side) -> bool {
        place.iter().any(|&(line, bit)| self.wins_along(line, bit, side))
    }

    /// A winning spot for `side` on a line through its stone on `spot`.
    #[inline]
    pub fn win_through(&self, spot: Spot, side: Side) -> Option<Spot> {
        let (size, k) = (self.geometry.rules.size(), self.geometry.rules.k() as u32);
        Direction::ALL.into_iter().zip(self.geometry.place(spot)).find_map(
            |(direction, (line, bit))| {
                let stones = self.lines[usize::from(line)][side.index()];
                // Clearing the lowest stone K - 2 times leaves none in a line that has too few.
                if (2..k).fold(stones, |stones, _| stones & stones.wrapping_sub(1)) == 0 {
                    return None;
                }
                let (behind, ahead) = run(stones, bit);
                [-behind - 1, ahead + 1].into_iter().find_map(|steps| {
                    let end =
                        size.index(size.offset(size.point(spot.into()), direction, steps)?) as Spot;
                    (self.is_empty(end)
                        && self.wins_along(line, (i32::from(bit) + steps) as u8, side))
                    .then_some(end)
                })
            },
        )
    }

    /// The empty spots within `reach` of a stone.
    pub fn near_stones(&self, reach: usize, mut found: impl FnMut(Spot)) {
        let size = self.geometry.rules.size();
        let rows = &self.lines[..usize::from(size.height)];
        for (row, [black, white]) in rows.iter().enumerate() {
            let band = rows[row.saturating_sub(reach)..rows.len().min(row + reach + 1)]
                .iter()
                .fold(0, |band, [black, white]| band | black | white);
            let mut near = (0..reach).fold(band, |near, _| near | near << 1 | near >> 1)
                & !(black | white)
                & ((1 << size.width) - 1);
            while near != 0 {
                found(size.index(Point::new(near.trailing_zeros() as u8, row as u8)) as Spot);
                near &= near - 1;
            }
        }
    }

    /// Plays at random to the end of the game. Renju's fouls count as ordinary stones here: looking
    /// for them would cost far more than the rest, and a playout is only a rough guess anyway.
    pub fn play_out(&mut self, rng: &mut Rng, record: Option<&mut Vec<Spot>>) -> Outcome {
        let chance = rng.next_u64();
        let Some(record) = record else { return play_out(self, chance, |_| {}) };
        let size = self.geometry.rules.size();
        record.clear();
        play_out(self, chance, |[(row, col), ..]| {
            record.push(size.index(Point::new(col, row)) as Spot);
        })
    }

    /// Adds a stone, and returns the side's stones on its lines.
    #[inline]
    fn put(&mut self, place: Place, side: Side) -> [u32; 4] {
        // All four are read before any is written, so that no read waits for a write.
        let lines = place.map(|(line, bit)| self.lines[usize::from(line)][side.index()] | 1 << bit);
        for ((line, _), stones) in place.into_iter().zip(lines) {
            self.lines[usize::from(line)][side.index()] = stones;
        }
        lines
    }

    #[inline]
    fn wins_along(&self, line: u8, bit: u8, side: Side) -> bool {
        let stones = self.lines[usize::from(line)];
        let (behind, ahead) = run(stones[side.index()], bit);
        // Shifted up by one, so that the point before the line's first has a bit too.
        let enemies = stones[(!side).index()] << 1;
        let enclosed =
            enemies >> (i32::from(bit) - behind) & enemies >> (i32::from(bit) + ahead + 2) & 1 == 1;
        self.geometry.rules.run_wins(side, (behind + 1 + ahead) as usize, enclosed)
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn play_out<F: FnMut(Place)>(position: &mut Position, mut chance: u64, mut note: F) -> Outcome {
    // Copies that the compiler can keep in registers.
    let mut empties = std::mem::take(&mut position.empties);
    let mut side = position.to_move;
    let shifts = position.geometry.shifts;
    let mut outcome = Outcome::Draw;
    while !empties.is_empty() {
        // The high half of a linear congruential generator is random enough for one short game.
        chance = chance.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let pick = ((chance >> 32) * empties.len() as u64) >> 32;
        let place = empties.swap_remove(pick as usize);
        if !position.is_free(place) {
            continue;
        }
        note(place);
        let lines = u32x4::from(position.put(place, side));
        let runs = shifts.iter().fold(lines, |lines, &shift| lines & lines >> shift);
        if !runs.simd_eq(u32x4::ZERO).all() && position.wins_in(place, side) {
            outcome = Outcome::Win(side);
            break;
        }
        side = !side;
    }
    position.empties = empties;
    outcome
}

/// The unbroken stones on each side of a bit.
#[inline]
fn run(stones: u32, bit: u8) -> (i32, i32) {
    let behind = ((stones << 1) << (31 - bit)).leading_ones();
    let ahead = (stones >> bit >> 1).trailing_ones();
    (behind as i32, ahead as i32)
}
