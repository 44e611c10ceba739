//! A position as the network sees it, for training.

use std::sync::Arc;

use lianzhu_rules::{Game, Point, Rules, Side};

use super::Vocabulary;
use crate::board::{Board, Cell, Lines, Tables};
use crate::pattern::{Weights, sides};

/// All that the network needs of a position, small enough to keep millions.
#[derive(Clone, Debug)]
pub struct Inputs {
    rules: Rules,
    /// The stones of the side to move, then the other's.
    stones: Box<[Point]>,
    own_stones: u16,
    /// The last two stones played.
    recent: [Option<Point>; 2],
    /// The moves that the search would choose among, if it is not every empty point.
    candidates: Option<Box<[Point]>>,
    /// The head for the side to move.
    pub head: u8,
    /// Which of the [`CONTEXTS`](super::CONTEXTS) it is.
    pub context: u8,
}

/// An empty point as the network sees it.
#[derive(Clone, Copy, Debug)]
pub struct PointInputs {
    /// Where it is.
    pub point: Point,
    /// Its words as the side to move sees them, then as the other does.
    pub words: [[u16; 4]; 2],
    /// Its halo weights.
    pub halos: [Option<u8>; 2],
    /// Whether the search would consider a move there.
    pub is_candidate: bool,
}

/// Turns the positions of one rule set into inputs.
pub struct Reader {
    tables: Arc<Tables>,
    /// The words that the inputs are in.
    pub vocabulary: Vocabulary,
}

impl Reader {
    /// A reader for this rule set, on any board.
    pub fn new(rules: Rules) -> Reader {
        Reader {
            tables: Arc::new(Tables::new(rules, &Weights::untrained(rules))),
            vocabulary: Vocabulary::new(rules),
        }
    }

    /// A position's inputs, unless no search would evaluate it.
    pub fn inputs(&self, game: &Game) -> Option<Inputs> {
        let mut board = Board::new(game, Arc::clone(&self.tables));
        let (side, grid) = (game.to_move(), board.grid());
        let candidates = board.quiet_moves()?;
        let mut stones: Vec<(Point, Side)> = game.board().stones().collect();
        stones.sort_by_key(|&(_, owner)| owner != side);
        Some(Inputs {
            rules: game.rules(),
            own_stones: stones.iter().filter(|&&(_, owner)| owner == side).count() as u16,
            stones: stones.into_iter().map(|(point, _)| point).collect(),
            recent: board.recent().map(|cell| grid.move_of_cell(cell).point()),
            candidates: (candidates.len() < board.empties())
                .then(|| candidates.into_iter().map(|cell: Cell| grid.point(cell)).collect()),
            head: (side.index() % sides(game.rules())) as u8,
            context: context(&board) as u8,
        })
    }

    /// Replaces `points` with the position's empty points.
    pub fn points(&self, inputs: &Inputs, points: &mut Vec<PointInputs>) {
        let size = inputs.rules.size();
        let mut lines = Lines::empty(size);
        for (index, &stone) in inputs.stones.iter().enumerate() {
            lines.toggle(
                stone,
                if index < usize::from(inputs.own_stones) { Side::Black } else { Side::White },
            );
        }
        let mut allowed = [if inputs.candidates.is_some() { 0 } else { u32::MAX }; 32];
        inputs
            .candidates
            .iter()
            .flatten()
            .for_each(|point| allowed[usize::from(point.row)] |= 1 << point.col);
        points.clear();
        for point in size.points().filter(|&point| lines.get(point).is_none()) {
            let own = self.vocabulary.words_at(&lines, point);
            points.push(PointInputs {
                point,
                words: [own, own.map(|word| self.vocabulary.swapped(word))],
                halos: crate::pattern::halos(inputs.recent, point)
                    .map(|halo| halo.map(|index| index as u8)),
                is_candidate: allowed[usize::from(point.row)] >> point.col & 1 == 1,
            });
        }
    }
}

impl Inputs {
    /// The position whose sum of features is taken from every other's.
    pub fn empty_board(rules: Rules) -> Inputs {
        Inputs {
            rules,
            stones: Box::default(),
            own_stones: 0,
            recent: [None; 2],
            candidates: None,
            head: 0,
            context: 0,
        }
    }

    /// The game that the position is from.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}

/// The strongest threats of the side to move and of the other.
#[inline]
pub(super) fn context(board: &Board) -> usize {
    8 * board.threats(board.to_move()).level() + board.threats(!board.to_move()).level()
}
