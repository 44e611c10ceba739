//! The values of positions: from the book, or from short runs of `pvs` on the job's budget.

use std::collections::HashMap;

use lianzhu_rules::{Game, Move, Outcome, Point, Score};

use super::book::Book;
use super::candidates::fifth_moves;
use crate::job::Job;
use crate::tactics::sensible_moves;
use crate::value::{ALL_BUT_WON, Value};
use crate::{Line, Refusal, Report, Request, pvs};

/// In place of a number of nodes: what the book does not know has no value.
pub const BOOK_ONLY: u64 = 0;
/// The nodes of a position's first search, and how many times more each later one gets.
pub const FIRST_EFFORT: u64 = 300;
pub const GROWTH: u64 = 3;
/// A shorter search is over before more threads would help.
const THREADED_NODES: u64 = 20_000;
/// The natural moves that a first look finds.
const NATURAL_MOVES: usize = 3;

/// Ever more nodes.
pub fn efforts() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_EFFORT * GROWTH), |nodes| nodes.checked_mul(GROWTH))
}

/// Moves with their values to the mover, best first.
pub type Ranking<T = Move> = Vec<(T, Value)>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    BestMove,
    FifthMoves,
}

/// The deepest answer to a question so far.
struct Finding {
    ranking: Ranking,
    lines: usize,
    depth: u32,
    /// The nodes that it was allowed; `u64::MAX` if it had no use for more.
    nodes: u64,
}

pub struct Analyst<'j, 'a> {
    pub job: &'j mut Job<'a>,
    pub book: &'static Book,
    /// The fifth moves that the caller has kept an offer to.
    pub only_fifths: Option<Vec<Point>>,
    findings: HashMap<(Vec<Move>, Question), Finding>,
    cut_short: bool,
    depth: u32,
}

impl<'j, 'a> Analyst<'j, 'a> {
    pub fn new(job: &'j mut Job<'a>) -> Self {
        job.budget.stop_at_target();
        job.budget.on_clock = false;
        Analyst {
            job,
            book: Book::built_in(),
            only_fifths: None,
            findings: HashMap::new(),
            cut_short: false,
            depth: 1,
        }
    }

    /// The natural moves among some points. It comes before any other
    /// search, and so meets any refusal.
    pub fn first_look(&mut self, game: &Game, points: &[Point]) -> Result<Ranking, Refusal> {
        let moves = points.iter().copied().map(Move::from).collect();
        let finding = self.search(game, moves, NATURAL_MOVES, GROWTH * FIRST_EFFORT)?;
        self.job.memory.set_aging(false);
        Ok(finding.ranking)
    }

    /// A position's value to the side to move.
    pub fn value(&mut self, game: &Game, nodes: u64) -> Option<Value> {
        match game.outcome() {
            Some(Outcome::Draw) => return Some(0),
            Some(Outcome::Win(side)) if side == game.to_move() => return Some(ALL_BUT_WON),
            Some(Outcome::Win(_)) => return Some(-ALL_BUT_WON),
            None => {}
        }
        (self.book.value(game)).or_else(|| Some(self.ask(game, Question::BestMove, 1, nodes)?[0].1))
    }

    /// The best fifth moves, no two of them twins: `count` of them, however little was searched.
    pub fn fifths(&mut self, game: &Game, count: usize, nodes: u64) -> Option<Ranking<Point>> {
        let mut fifths = self.book.ranking(game);
        fifths.retain(|_| self.only_fifths.is_none());
        if fifths.len() < count {
            let ranking = self.ask(game, Question::FifthMoves, count, nodes)?;
            fifths =
                ranking.iter().filter_map(|&(next, value)| Some((next.point()?, value))).collect();
        }
        if fifths.len() < count {
            let &(_, guess) = fifths.last()?;
            let mut others = self.fifth_moves(game);
            others.retain(|other| fifths.iter().all(|(point, _)| point != other));
            fifths.extend(others.into_iter().map(|point| (point, guess)));
        }
        fifths.truncate(count);
        Some(fifths)
    }

    /// Whether, since it was last asked, any answer came from a search that more nodes might change.
    pub fn take_cut_short(&mut self) -> bool {
        std::mem::take(&mut self.cut_short)
    }

    pub fn report(&self, lines: Vec<Line>) -> Report {
        Report::new(self.depth, lines, &self.job.budget)
    }

    fn fifth_moves(&self, game: &Game) -> Vec<Point> {
        self.only_fifths.clone().unwrap_or_else(|| fifth_moves(game))
    }

    fn ask(
        &mut self,
        game: &Game,
        question: Question,
        lines: usize,
        nodes: u64,
    ) -> Option<Ranking> {
        if nodes == BOOK_ONLY {
            return None;
        }
        let key = (game.moves().to_vec(), question);
        let known = self.findings.remove(&key).filter(|known| known.lines >= lines);
        let finding = match known {
            Some(known) if known.nodes >= nodes => known,
            known => {
                let moves = match question {
                    Question::BestMove => sensible_moves(game),
                    Question::FifthMoves => {
                        self.fifth_moves(game).into_iter().map(Move::from).collect()
                    }
                };
                let found = self.search(game, moves, lines, nodes).ok()?;
                match known {
                    Some(known) if known.depth > found.depth => {
                        Finding { nodes: found.nodes, ..known }
                    }
                    _ => found,
                }
            }
        };
        self.cut_short |= finding.nodes < u64::MAX;
        let ranking = finding.ranking.clone();
        self.findings.insert(key, finding);
        Some(ranking)
    }

    fn search(
        &mut self,
        game: &Game,
        moves: Vec<Move>,
        lines: usize,
        nodes: u64,
    ) -> Result<Finding, Refusal> {
        let nodes_allowed = nodes.saturating_mul(lines.isqrt() as u64);
        let mut job = Job {
            game,
            request: &Request { lines, ..self.job.request.clone() },
            moves,
            budget: self.job.budget.stage(1.0).with_node_cap(nodes_allowed),
            memory: self.job.memory,
            threads: if nodes < THREADED_NODES { 1 } else { self.job.threads },
            progress: &mut |_| {},
        };
        let report = pvs::search(&mut job)?;
        let nodes = if job.budget.poll() { nodes } else { u64::MAX };
        self.job.budget.absorb(&job.budget);
        self.depth = self.depth.max(report.depth);
        let ranking =
            report.lines.iter().map(|line| (line.moves[0], value_of(line.score))).collect();
        Ok(Finding { ranking, lines, depth: report.depth, nodes })
    }
}

impl Drop for Analyst<'_, '_> {
    fn drop(&mut self) {
        self.job.memory.set_aging(true);
    }
}

/// A proof for the plain game is none for the opening, whose later words it knows nothing of.
pub fn value_of(score: Score) -> Value {
    match score {
        Score::Estimate(value) => value,
        Score::Win(_) => ALL_BUT_WON,
        Score::Loss(_) => -ALL_BUT_WON,
        Score::Draw => 0,
    }
}
