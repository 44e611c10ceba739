//! The fast prover, for freestyle boards of up to 64 points.
//!
//! Where more stones never hurt, a position is no more than the lines that each side can still
//! complete. Points on none are dead and never played, positions with the same lines left are one
//! position, and two arguments end a hopeless attack at once: potential and pairing.

use std::ops::Range;

use lianzhu_rules::{Direction, Game, Rules, Side, Symmetry, Variant};

use super::answer::{Answer, Knowledge};
use super::needs::{Need, Survey, WHOLE, bits, double_threat_defences, points_within};
use super::pairing;
use crate::budget::Budget;
use crate::hashing::mix;
use crate::table::Table;

/// With up to this many stones, a position shares its table entry with its mirror images.
const SYMMETRIC_STONES: u32 = 5;
/// A pairing is not looked for while the attacker's lines weigh more than this.
const PAIRING_LIMIT: u32 = 2 * WHOLE;

pub(super) fn can_prove(rules: Rules) -> bool {
    rules.variant() == Variant::Freestyle && rules.size().area() <= 64
}

pub(super) fn ask(
    game: &Game,
    attacker: Side,
    moves: u32,
    table: &Table,
    budget: &mut Budget,
) -> Option<Answer> {
    let mut needs = needs_of(game, attacker);
    let split = needs.len();
    needs.extend(needs_of(game, !attacker));
    let position = Position {
        lines: [0..split, split..needs.len()],
        stones: [attacker, !attacker].map(|side| stones_of(game, side)),
        mover: if game.to_move() == attacker { ATTACKER } else { DEFENDER },
    };
    Prover { rules: game.rules(), needs, table, budget }.search(&position, moves)
}

/// By point in reading order, the weight of both sides' lines through it.
pub(super) fn weights(game: &Game) -> [u32; 64] {
    Survey::new([(&needs_of(game, Side::Black), 1), (&needs_of(game, Side::White), 1)]).weights
}

fn stones_of(game: &Game, side: Side) -> u64 {
    let stones = game.board().stones().filter(|&(_, owner)| owner == side);
    stones.map(|(point, _)| 1 << game.rules().size().index(point)).sum()
}

fn needs_of(game: &Game, side: Side) -> Vec<Need> {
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
struct Position {
    /// Each side's part of [`Prover::needs`].
    lines: [Range<usize>; 2],
    stones: [u64; 2],
    mover: usize,
}

struct Prover<'a, 'b> {
    rules: Rules,
    /// The lines of every position from the question's down to the current one.
    needs: Vec<Need>,
    table: &'a Table,
    budget: &'a mut Budget<'b>,
}

impl Prover<'_, '_> {
    fn search(&mut self, position: &Position, moves: u32) -> Option<Answer> {
        self.budget.visit().then_some(())?;
        let mover = position.mover;
        let lines = position.lines.clone().map(|range| &self.needs[range]);
        let victory = |side| if side == ATTACKER { Answer::Yes } else { Answer::Never };

        // Wins in one, and forced blocks.
        let wins = lines.map(|needs| points_within(needs, 1));
        if wins[DEFENDER] != 0 && mover == DEFENDER || lines[ATTACKER].is_empty() {
            return Some(Answer::Never);
        }
        if moves == 0 {
            return Some(Answer::NotYet);
        }
        if wins[mover] != 0 {
            return Some(victory(mover));
        }
        match wins[1 - mover].count_ones() {
            0 => {}
            1 => return self.after(position, wins[1 - mover].trailing_zeros() as usize, moves),
            _ => return Some(victory(1 - mover)),
        }

        // Erdős and Selfridge: by always taking the heaviest point, the defender keeps the total
        // weight from growing, and a completed line alone would weigh more.
        let potential: u32 = lines[ATTACKER].iter().map(|need| need.weight()).sum();
        if potential << usize::from(mover == ATTACKER) < WHOLE {
            return Some(Answer::Never);
        }
        let double_threats = lines.map(double_threat_defences);
        if double_threats[mover].is_some() && (mover == DEFENDER || moves >= 2) {
            return Some(victory(mover));
        }
        if moves <= 2 && double_threats[ATTACKER].is_none() || moves == 1 {
            return Some(Answer::NotYet);
        }

        let key = self.key(position);
        let known = Knowledge::recall(self.table, key);
        if let Some(answer) = known.answer(moves) {
            return Some(answer);
        }
        let before = self.budget.own_nodes();
        let answer = if mover == ATTACKER
            && known.more_than == 0
            && potential <= PAIRING_LIMIT
            && pairing::exists(lines[ATTACKER])
        {
            Answer::Never
        } else {
            // Against a double threat, only a stone that spoils it or makes a threat can help.
            let helpful = double_threats[1 - mover]
                .map_or(u64::MAX, |defences| defences | points_within(lines[mover], 2));
            self.search_moves(position, helpful, moves)?
        };
        known.remember(self.table, key, moves, answer, self.budget.own_nodes() - before);
        Some(answer)
    }

    fn search_moves(&mut self, position: &Position, helpful: u64, moves: u32) -> Option<Answer> {
        let [attack, defence] = position.lines.clone().map(|range| &self.needs[range]);
        let survey = Survey::new([(attack, 2), (defence, 1)]);
        let live = points_within(attack, u32::MAX) | points_within(defence, u32::MAX);
        let mut points = [0; 64];
        let mut count = 0;
        for point in bits(live & helpful).filter(|&point| !survey.is_dominated(point)) {
            points[count] = survey.weights[point] << 6 | point as u32;
            count += 1;
        }
        points[..count].sort_unstable();

        let attacking = position.mover == ATTACKER;
        let mut result = Answer::worst(attacking);
        for &point in points[..count].iter().rev() {
            if result.add(self.after(position, point as usize % 64, moves)?, attacking) {
                break;
            }
        }
        Some(result)
    }

    fn after(&mut self, position: &Position, point: usize, moves: u32) -> Option<Answer> {
        let mover = position.mover;
        let stone = 1 << point;
        let start = self.needs.len();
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
        let answer = self.search(
            &Position { lines, stones, mover: 1 - mover },
            moves - u32::from(mover == ATTACKER),
        );
        self.needs.truncate(start);
        answer
    }

    fn key(&self, position: &Position) -> u64 {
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
