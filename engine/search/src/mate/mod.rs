//! Forced wins with their distance, and the puzzles that rest on them.
//!
//! The tournament search proves wins too, but says nothing of the moves that it prunes. A puzzle
//! also needs the opposite: that no win is shorter, and that no other move will do.

mod attacks;
mod distance;
mod prover;
mod puzzle;
mod traps;

use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_rules::{Game, Move, Score};

use crate::board::Board;
use crate::memory::TableContext;
use crate::{Engine, Evaluator, Limits, Refusal, Request, Signals};
use prover::{MAX_MOVES, Prover, Spent};

/// The nodes that settle a puzzle unless others are asked for: about a second.
pub const PUZZLE_NODES: u64 = 4_000_000;
/// The nodes for each search behind [`Engine::mate`], and for all of them.
const MATE_NODES: (u64, u64) = (150_000, 3_000_000);
/// The same for the rest of its line.
const LINE_NODES: (u64, u64) = (5_000, 1_000_000);
/// The same for the wins by fours around a position.
const TRAP_NODES: (u64, u64) = (3_000, 50_000);
/// A defence must leave the attacker no higher a score than this. Many a position that looks worse
/// turns out to be lost to a longer search.
const TENABLE: i32 = 150;
/// The first search after a defence. It turns away most of those that fail, for few nodes.
const FIRST_LOOK: u64 = 10_000;

/// A proven win or loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mate {
    /// The winner's moves, the last included; negative if the side to move loses.
    pub moves: i32,
    /// The quickest attack against the longest defence. Never empty.
    pub line: Vec<Move>,
}

/// What a position holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// No win or only defence was found, or only the making or stopping of a five.
    Nothing,
    /// A win or a defence whose length and solutions the nodes did not settle.
    Unsettled,
    /// A puzzle, exactly.
    Puzzle(Box<Puzzle>),
}

impl Engine {
    /// The side to move's quickest win or longest defence, if a bounded search proves either.
    pub fn mate(&mut self, game: &Game) -> Result<Option<Mate>, Refusal> {
        if game.is_over() {
            return Ok(None);
        }
        let mut prover = self.prover(game)?;
        let allowance = prover.allowance(MATE_NODES.0, MATE_NODES.1);
        let win = prover.quickest(MAX_MOVES, allowance);
        // Whoever may answer a pass with a pass has a draw.
        let loss = if win.is_some() || prover.board.just_passed() {
            None
        } else {
            let found = prover.resistance(MAX_MOVES, 1, allowance);
            found.longest.filter(|_| found.holding.is_empty())
        };
        let Some(first) = win.or(loss) else { return Ok(None) };
        let allowance = prover.allowance(LINE_NODES.0, LINE_NODES.1);
        let cells = prover.line(first, win.is_some(), allowance);
        let grid = prover.board.grid();
        Ok(Some(Mate {
            moves: if win.is_some() { first.moves as i32 } else { -(first.moves as i32) },
            line: cells.into_iter().map(|cell| grid.move_of_cell(cell)).collect(),
        }))
    }

    /// The puzzle in a position's stones, whatever led to them. After a defence, the engine's
    /// strongest search gets an eighth of `nodes` to find it wanting.
    pub fn puzzle(&mut self, game: &Game, nodes: u64) -> Result<Finding, Refusal> {
        let finding = self.exact_puzzle(game, nodes)?;
        if let Finding::Puzzle(puzzle) = &finding
            && puzzle.theme == Theme::Defence
            && !(self.is_tenable(puzzle, FIRST_LOOK)? && self.is_tenable(puzzle, nodes / 8)?)
        {
            return Ok(Finding::Nothing);
        }
        Ok(finding)
    }

    /// The part of [`Engine::puzzle`] that is exact: a defence need only outlast the other moves.
    pub fn exact_puzzle(&mut self, game: &Game, nodes: u64) -> Result<Finding, Refusal> {
        let stones = Game::from_board(game.board().clone(), game.to_move());
        let Some(game) = stones.ok().filter(|_| !game.is_over()) else {
            return Ok(Finding::Nothing);
        };
        Ok(match self.prover(&game)?.puzzle(nodes) {
            Ok(Some(proven)) => Finding::Puzzle(Box::new(Puzzle::new(game, proven))),
            Ok(None) => Finding::Nothing,
            Err(Spent) => Finding::Unsettled,
        })
    }

    /// Games that go on from this one by three natural moves, the last an oversight, into a win by
    /// fours of at least `least` moves. Each comes with that win's length.
    pub fn traps(&mut self, game: &Game, least: u32) -> Result<Vec<(Game, u32)>, Refusal> {
        let mut prover = self.prover(game)?;
        let grid = prover.board.grid();
        let mut games = Vec::new();
        for (cells, length) in prover.traps(least, prover.allowance(TRAP_NODES.0, TRAP_NODES.1)) {
            let mut branch = game.clone();
            for cell in cells {
                branch.play(grid.move_of_cell(cell)).map_err(Refusal::SearchMove)?;
            }
            games.push((branch, length));
        }
        Ok(games)
    }

    /// Whether a search of so many nodes finds a defence neither lost nor hopeless.
    fn is_tenable(&mut self, defence: &Puzzle, nodes: u64) -> Result<bool, Refusal> {
        let mut game = defence.game.clone();
        game.play(defence.solutions[0].into()).map_err(Refusal::SearchMove)?;
        if game.is_over() {
            return Ok(true);
        }
        let limits = Limits { nodes: Some(nodes.max(FIRST_LOOK)), ..Limits::default() };
        let request = Request { limits, ..Request::default() };
        let report = self.search(&game, &request, &Signals::default(), &mut |_| {})?;
        Ok(match report.lines[0].score {
            Score::Win(_) => false,
            Score::Estimate(score) => score <= TENABLE,
            Score::Draw | Score::Loss(_) => true,
        })
    }

    /// The table starts empty, so that an answer does not depend on earlier questions.
    fn prover(&mut self, game: &Game) -> Result<Prover<'_>, Refusal> {
        let rules = game.rules();
        let board = Board::new(game, self.memory.patterns(rules));
        let context = TableContext { rules, evaluator: Evaluator::Pattern, lasting: false };
        Ok(Prover::new(board, self.memory.table(context)?))
    }
}
