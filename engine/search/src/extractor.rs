//! Which `pattern` weights a position and its moves use, for fitting them.

use std::sync::Arc;

use lianzhu_rules::{Game, Point, Rules, Side};

use crate::board::{Board, Cell, Tables};
use crate::pattern::{
    HALO_START, Term, WEIGHTS_PER_SIDE, Weights, combination, halos, quiet_combination, sides,
    tempo_index, term_index,
};

/// A move, and the weights that add up to its score.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The move.
    pub point: Point,
    /// Its attack and defence weights, then its two halo weights. A weight that is always 0 stands
    /// in for a halo out of reach.
    pub weights: [u16; 4],
}

/// The weights in use in one position, as indices into all of a rule set's weights.
#[derive(Clone, Debug)]
pub struct Features {
    /// The weights that add up to the value, each with how many times it counts.
    pub value: Vec<(u16, i16)>,
    /// The moves that the search would choose among.
    pub candidates: Vec<Candidate>,
}

/// Finds the features of positions of one game.
pub struct Extractor {
    tables: Arc<Tables>,
    sides: usize,
    /// By side to move, the value weights of the empty board, which every value leaves out.
    empty: [Vec<u16>; 2],
}

impl Extractor {
    /// An extractor for positions under these rules.
    pub fn new(rules: Rules) -> Extractor {
        let tables = Arc::new(Tables::new(rules, &Weights::untrained(rules)));
        let board = Board::new(&Game::new(rules), Arc::clone(&tables));
        let sides = sides(rules);
        let mut extractor = Extractor { tables, sides, empty: Default::default() };
        extractor.empty = Side::BOTH.map(|side| extractor.point_weights(&board, side).collect());
        extractor
    }

    /// The features of a position, unless the search would never evaluate it: when a five or an
    /// unstoppable four is there to be played.
    pub fn features(&self, game: &Game) -> Option<Features> {
        let mut board = Board::new(game, Arc::clone(&self.tables));
        let side = board.to_move();
        let (own, other) = (board.threats(side), board.threats(!side));
        let cells = board.quiet_moves()?;

        let tempo = self.index(side, tempo_index(own.level(), other.level()));
        let mut uses: Vec<(u16, i16)> =
            (self.point_weights(&board, side).chain([tempo]).map(|weight| (weight, 1)))
                .chain(self.empty[side.index()].iter().map(|&weight| (weight, -1)))
                .collect();
        uses.sort_unstable_by_key(|&(weight, _)| weight);
        let totals = uses
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|&(_, count)| count).sum()));
        let value = totals.filter(|&(_, count)| count != 0).collect();

        Some(Features {
            value,
            candidates: cells.into_iter().map(|cell| self.candidate(&board, cell)).collect(),
        })
    }

    fn candidate(&self, board: &Board, cell: Cell) -> Candidate {
        let (side, point) = (board.to_move(), board.grid().point(cell));
        let recent = board.recent().map(|stone| board.grid().move_of_cell(stone).point());
        let [last, before] = halos(recent, point).map(|halo| {
            self.index(
                side,
                halo.map_or(term_index(Term::Attack, quiet_combination()), |halo| {
                    HALO_START + halo
                }),
            )
        });
        let weights = [
            self.term(board, cell, side, Term::Attack),
            self.term(board, cell, !side, Term::Defend),
            last,
            before,
        ];
        Candidate { point, weights }
    }

    fn point_weights<'a>(&'a self, board: &'a Board, side: Side) -> impl Iterator<Item = u16> + 'a {
        board.empty_cells().flat_map(move |cell| {
            [
                self.term(board, cell, side, Term::Moving),
                self.term(board, cell, !side, Term::Waiting),
            ]
        })
    }

    fn term(&self, board: &Board, cell: Cell, side: Side, term: Term) -> u16 {
        self.index(side, term_index(term, combination(board.code(cell, side).classes())))
    }

    fn index(&self, side: Side, index: usize) -> u16 {
        (side.index() % self.sides * WEIGHTS_PER_SIDE + index) as u16
    }
}
