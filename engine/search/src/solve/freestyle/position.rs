//! A question's position as lines, and what can be told of it without search.

use std::ops::Range;

use lianzhu_rules::{Direction, Game, Rules, Side, Symmetry};

use super::needs::{Need, Survey, WHOLE, bits, double_threat_defences, points_within};
use super::{can_prove, pairing};
use crate::hashing::mix;
use crate::solve::answer::Answer;

/// With up to this many stones, a position shares its table entry with its mirror images.
const SYMMETRIC_STONES: u32 = 5;
/// A pairing is not looked for while the attacker's lines weigh more than this.
const PAIRING_LIMIT: u32 = 2 * WHOLE;

fn stones_of(game: &Game, side: Side) -> u64 {
    let stones = game.board().stones().filter(|&(_, owner)| owner == side);
    stones.map(|(point, _)| 1 << game.rules().size().index(point)).sum()
}

pub(super) fn needs_of(game: &Game, side: Side) -> Vec<Need> {
    let (size, k) = (game.rules().size(), game.rules().k() as i32);
    let (own, enemy) = (stones_of(game, side), stones_of(game, !side));
    let line = |start, direction| {
        (0..k)
            .map(|steps| Some(1 << size.index(size.offset(start, direction, steps)?)))
            .sum::<Option<u64>>()
    };
    let lines = size.points().flat_map(|start| {
        Direction::ALL.into_iter().filter_map(move |direction| line(start, direction))
    });
    lines
        .filter(|line| line & enemy == 0)
        .map(|line| Need { points: line & !own, count: (line & !own).count_ones() })
        .collect()
}

const ATTACKER: usize = 0;
const DEFENDER: usize = 1;

/// Its pairs are indexed by [`ATTACKER`] and [`DEFENDER`].
pub(super) struct Position {
    /// Each side's part of [`Lines::needs`].
    lines: [Range<usize>; 2],
    stones: [u64; 2],
    mover: usize,
}

impl Position {
    pub fn is_attacking(&self) -> bool {
        self.mover == ATTACKER
    }

    /// A cheap name for the position after a move, by which threads tell each other of their work.
    pub fn mark_after(&self, point: usize) -> u64 {
        let mut stones = self.stones;
        stones[self.mover] |= 1 << point;
        mix(mix(stones[ATTACKER]) ^ stones[DEFENDER])
    }
}

pub(super) enum Look {
    Settled(Answer),
    /// The mover must block this point.
    Forced(usize),
    Open(Open),
}

/// What a look has learned of a position that needs search.
#[derive(Clone, Copy)]
pub(super) struct Open {
    /// The weight of the attacker's lines.
    pub potential: u32,
    /// If the mover faces a double threat, the stones that spoil it or make a threat.
    pub defences: Option<u64>,
}

/// The moves worth trying, the likeliest first.
pub(super) struct Moves {
    /// Each is a weight, and below it six bits for the point. The heaviest is last.
    points: [u32; 64],
    count: usize,
}

impl Iterator for Moves {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.count = self.count.checked_sub(1)?;
        Some(self.points[self.count] as usize % 64)
    }
}

/// The lines of every position from the question's down to the current one.
pub(super) struct Lines {
    rules: Rules,
    needs: Vec<Need>,
}

impl Lines {
    /// Under rules that are not freestyle, the defender gets no lines: it can only block, and the
    /// attacker wins with any row of K. `Never` is then true of the real game too.
    pub fn new(game: &Game, attacker: Side) -> (Lines, Position) {
        let mut needs = needs_of(game, attacker);
        let split = needs.len();
        if can_prove(game.rules()) {
            needs.extend(needs_of(game, !attacker));
        }
        let position = Position {
            lines: [0..split, split..needs.len()],
            stones: [attacker, !attacker].map(|side| stones_of(game, side)),
            mover: if game.to_move() == attacker { ATTACKER } else { DEFENDER },
        };
        (Lines { rules: game.rules(), needs }, position)
    }

    fn of(&self, position: &Position) -> [&[Need]; 2] {
        position.lines.clone().map(|range| &self.needs[range])
    }

    /// `moves` are those that the attacker has left.
    #[inline]
    pub fn look(&self, position: &Position, moves: u32) -> Look {
        let mover = position.mover;
        let lines = self.of(position);
        let victory = |side, moves| {
            Look::Settled(if side == ATTACKER { Answer::Yes(moves) } else { Answer::Never })
        };

        // Wins in one, and forced blocks.
        let wins = lines.map(|needs| points_within(needs, 1));
        if wins[DEFENDER] != 0 && mover == DEFENDER || lines[ATTACKER].is_empty() {
            return Look::Settled(Answer::Never);
        }
        if moves == 0 {
            return Look::Settled(Answer::NotYet);
        }
        if wins[mover] != 0 {
            return victory(mover, 1);
        }
        match wins[1 - mover].count_ones() {
            0 => {}
            1 => return Look::Forced(wins[1 - mover].trailing_zeros() as usize),
            _ => return victory(1 - mover, 1),
        }

        // Erdős and Selfridge: by always taking the heaviest point, the defender keeps the total
        // weight from growing, and a completed line alone would weigh more.
        let potential: u32 = lines[ATTACKER].iter().map(|need| need.weight()).sum();
        if potential << usize::from(mover == ATTACKER) < WHOLE {
            return Look::Settled(Answer::Never);
        }
        let double_threats = lines.map(double_threat_defences);
        if double_threats[mover].is_some() && (mover == DEFENDER || moves >= 2) {
            return victory(mover, 2);
        }
        if moves <= 2 && double_threats[ATTACKER].is_none() || moves == 1 {
            return Look::Settled(Answer::NotYet);
        }
        let defences =
            double_threats[1 - mover].map(|spoilers| spoilers | points_within(lines[mover], 2));
        Look::Open(Open { potential, defences })
    }

    /// Whether the attacker is to move, and a pairing answers all that it can do.
    pub fn is_paired(&self, position: &Position, open: Open) -> bool {
        position.is_attacking()
            && open.potential <= PAIRING_LIMIT
            && pairing::find(self.of(position)[ATTACKER], |_| {})
    }

    /// The weight of the defender's lines.
    pub fn counterplay(&self, position: &Position) -> u32 {
        self.of(position)[DEFENDER].iter().map(|need| need.weight()).sum()
    }

    #[inline]
    pub fn moves(&self, position: &Position, open: Open) -> Moves {
        let [attack, defence] = self.of(position);
        let survey = Survey::new([(attack, 2), (defence, 1)]);
        let live = points_within(attack, u32::MAX) | points_within(defence, u32::MAX);
        let mut moves = Moves { points: [0; 64], count: 0 };
        let helpful = live & open.defences.unwrap_or(u64::MAX);
        for point in bits(helpful).filter(|&point| !survey.is_dominated(point)) {
            moves.points[moves.count] = survey.weights[point] << 6 | point as u32;
            moves.count += 1;
        }
        moves.points[..moves.count].sort_unstable();
        moves
    }

    /// The position after a move. It lasts until [`Lines::take_back`].
    #[inline]
    pub fn play(&mut self, position: &Position, point: usize) -> Position {
        let mover = position.mover;
        let stone = 1 << point;
        let lines = [ATTACKER, DEFENDER].map(|side| {
            let first = self.needs.len();
            for index in position.lines[side].clone() {
                let need = self.needs[index];
                if side == mover || need.points & stone == 0 {
                    self.needs.push(Need {
                        points: need.points & !stone,
                        count: need.count - u32::from(need.points & stone != 0),
                    });
                }
            }
            first..self.needs.len()
        });
        let mut stones = position.stones;
        stones[mover] |= stone;
        Position { lines, stones, mover: 1 - mover }
    }

    #[inline]
    pub fn take_back(&mut self, played: Position) {
        self.needs.truncate(played.lines[ATTACKER].start);
    }

    pub fn key(&self, position: &Position) -> u64 {
        let parts = if (position.stones[ATTACKER] | position.stones[DEFENDER]).count_ones()
            <= SYMMETRIC_STONES
        {
            self.least_image(position.stones)
        } else {
            position.lines.clone().map(|range| {
                self.needs[range].iter().fold(0u64, |sum, need| sum.wrapping_add(mix(need.points)))
            })
        };
        mix(mix(parts[ATTACKER]) ^ parts[DEFENDER]) ^ position.mover as u64
    }

    /// The least of the stones' images under the board's reflections and rotations.
    fn least_image(&self, stones: [u64; 2]) -> [u64; 2] {
        let size = self.rules.size();
        let image = |symmetry: Symmetry| {
            let bit = |point| 1u64 << size.index(symmetry.apply(size, size.point(point)));
            stones.map(|stones| bits(stones).map(bit).sum())
        };
        Symmetry::all(size).map(image).fold(stones, Ord::min)
    }
}
