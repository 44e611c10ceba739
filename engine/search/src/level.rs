//! Playing below full strength, with the mistakes that people make.
//!
//! The lowest levels play by instinct: they pick among natural moves, and sometimes forget to look
//! at what the other side is building. The others search, but not far, miss long series of fours,
//! and misjudge positions.

use lianzhu_rules::{Move, Point, Score};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::board::{Board, Cell, CellSet, Threats};
use crate::evaluation::Evaluation;
use crate::job::{Job, Rng, Searcher};
use crate::pattern::SCORE_UNITS;
use crate::pvs::{self, Handicap};
use crate::{Line, Refusal, Report};

enum Level {
    Instinct(Instinct),
    Search { depth: u32, nodes: u64, handicap: Handicap },
}

struct Instinct {
    /// The chance of seeing a five to complete or to block.
    sees_fives: f64,
    /// The chance of seeing an open three, and of minding the other side's stones at all.
    sees_threes: f64,
    /// Above 1, lesser moves are chosen more often than the move scores would have them.
    temperature: f64,
}

/// Levels 1 to 9.
const LEVELS: [Level; 9] = [
    Level::Instinct(Instinct { sees_fives: 0.65, sees_threes: 0.3, temperature: 2.2 }),
    Level::Instinct(Instinct { sees_fives: 0.9, sees_threes: 0.55, temperature: 1.7 }),
    Level::Instinct(Instinct { sees_fives: 1.0, sees_threes: 0.8, temperature: 1.3 }),
    Level::Instinct(Instinct { sees_fives: 1.0, sees_threes: 0.98, temperature: 0.7 }),
    Level::Search { depth: 1, nodes: 1_000, handicap: Handicap { fours: 0, blur: 680 } },
    Level::Search { depth: 2, nodes: 1_000, handicap: Handicap { fours: 2, blur: 410 } },
    Level::Search { depth: 4, nodes: 2_000, handicap: Handicap { fours: 4, blur: 275 } },
    Level::Search { depth: 6, nodes: 2_000, handicap: Handicap { fours: 6, blur: 100 } },
    Level::Search { depth: 16, nodes: 5_000, handicap: Handicap { fours: 12, blur: 65 } },
];

/// How far from the stones a move by instinct may be.
const REACH: u8 = 2;

/// Plays at the job's level, or leaves the job to `full_strength` if it has none.
pub(crate) fn search_or(job: &mut Job, full_strength: Searcher) -> Result<Report, Refusal> {
    match job.request.level.and_then(|level| LEVELS.get(usize::from(level.max(1)) - 1)) {
        None => full_strength(job),
        Some(Level::Instinct(instinct)) => Ok(instinct.play(job)),
        Some(&Level::Search { depth, nodes, handicap }) => {
            job.budget = job.budget.stage(1.0).with_node_cap(nodes);
            job.budget.depth = Some(job.budget.depth.map_or(depth, |limit| limit.min(depth)));
            job.threads = 1;
            pvs::search_with(job, Some(handicap))
        }
    }
}

impl Instinct {
    fn play(&self, job: &mut Job) -> Report {
        let board = Board::new(job.game, job.memory.patterns(job.game.rules()));
        let choice = self.choose(job, &board, &mut job.rng());
        let wins = choice.is_some_and(|point| job.game.board().wins_at(point, job.game.to_move()));
        let score =
            if wins { Score::Win(1) } else { Score::Estimate(Evaluation::Pattern.value(&board)) };
        let line = Line::new(score, vec![choice.map_or(Move::Pass, Move::from)]);
        Report::new(1, vec![line], &job.budget)
    }

    fn choose(&self, job: &Job, board: &Board, rng: &mut Rng) -> Option<Point> {
        let (side, grid) = (board.to_move(), board.grid());
        let (sees_fives, sees_threes) =
            (rng.random_bool(self.sees_fives), rng.random_bool(self.sees_threes));
        if sees_fives && let Some(urgent) = job.winning_move().or_else(|| job.blocking_move()) {
            return urgent.point();
        }

        let mut points: Vec<Point> = job.points().collect();
        let mut prefer = |wanted: &dyn Fn(Point) -> bool| {
            if points.iter().any(|&point| wanted(point)) {
                points.retain(|&point| wanted(point));
            }
        };
        let mut prefer_cells = |cells: CellSet| prefer(&|point| cells.contains(grid.cell(point)));
        if sees_threes && board.threats(side).has(Threats::UNSTOPPABLE) {
            prefer_cells(board.cells_with(side, Threats::UNSTOPPABLE));
        } else if sees_threes && board.threats(!side).has(Threats::UNSTOPPABLE) {
            prefer_cells(board.three_defences());
        }
        let stones: Vec<Point> = job.game.board().stones().map(|(point, _)| point).collect();
        let anchors = if stones.is_empty() { &[grid.size.centre()][..] } else { &stones };
        prefer(&|point| anchors.iter().any(|anchor| anchor.distance(point) <= REACH));

        let appeal = |cell: Cell| {
            let [attack, defend] = board.score_terms(cell).map(f64::from);
            attack + if sees_threes { defend } else { 0.0 }
        };
        let weight = |&point: &Point| {
            (appeal(grid.cell(point)) / f64::from(SCORE_UNITS) / self.temperature).exp()
        };
        points.choose_weighted(rng, weight).ok().copied()
    }
}
