//! Finds each candidate again as `lianzhu puzzles` would, and keeps the answers in a journal.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Context;
use lianzhu_puzzles::Puzzle;
use lianzhu_records::journal::{Entries, Journal, Kind, Manifest};
use lianzhu_rules::{Game, Rules, Score};
use lianzhu_search::{Engine, Evaluator, Finding, Limits, PUZZLE_NODES, Request, Signals};

const CHECKS: Kind = Kind { name: "puzzle-checks", version: 1 };
/// The search for a win that survives a pass.
const PASS_NODES: u64 = 5_000;

/// An entry has a puzzle's id as its number, and holds the puzzle that was found, or nothing.
pub struct Checks {
    journal: Journal,
    answers: HashMap<u64, String>,
    /// An engine for each rule set, which keeps its tables.
    engines: HashMap<Rules, Engine>,
}

impl Checks {
    pub fn open(folder: &Path) -> anyhow::Result<Checks> {
        let journal = Journal::open(folder, &Manifest::new(CHECKS))?;
        let mut answers = HashMap::new();
        for entry in Entries::open(folder)? {
            let entry = entry?;
            answers.insert(entry.number, entry.payload);
        }
        Ok(Checks { journal, answers, engines: HashMap::new() })
    }

    /// Whether a short search finds the position won even after a pass. Nearly any move would solve
    /// such a puzzle.
    pub fn survives_a_pass(&mut self, puzzle: &Puzzle) -> anyhow::Result<bool> {
        let passed = Game::from_board(puzzle.game.board().clone(), !puzzle.game.to_move())?;
        let request = Request {
            evaluator: Some(Evaluator::Pattern),
            limits: Limits { nodes: Some(PASS_NODES), ..Limits::default() },
            ..Request::default()
        };
        let engine = self.engines.entry(passed.rules()).or_default();
        engine.new_game();
        let report = engine.search(&passed, &request, &Signals::default(), &mut |_| {})?;
        Ok(matches!(report.lines[0].score, Score::Loss(_)))
    }

    /// The puzzle in a candidate's position, if it stands.
    pub fn find_again(&mut self, candidate: &Puzzle) -> anyhow::Result<Option<Puzzle>> {
        let number = u64::from_str_radix(&candidate.id(), 16).expect("an id is hexadecimal");
        if !self.answers.contains_key(&number) {
            let engine = self.engines.entry(candidate.game.rules()).or_default();
            engine.new_game();
            let line = match engine.puzzle(&candidate.game, PUZZLE_NODES)? {
                Finding::Puzzle(puzzle) => puzzle.to_string(),
                Finding::Nothing | Finding::Unsettled => String::new(),
            };
            self.journal.append(number, &line)?;
            self.answers.insert(number, line);
        }
        let line = Some(&self.answers[&number]).filter(|line| !line.is_empty());
        let puzzle = line.map(|line| line.parse()).transpose();
        puzzle.with_context(|| format!("the check numbered {number}"))
    }
}
