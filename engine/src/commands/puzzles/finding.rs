//! Looks for puzzles in the positions of some records, on several threads.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use lianzhu_arena::puzzles::{is_puzzle, puzzle_nodes};
use lianzhu_puzzles::Puzzle;
use lianzhu_rules::{Game, GameTree, Move, NodeId};
use lianzhu_search::{Engine, Finding, Refusal};

use crate::commands::console;

/// Where a position stands in a file.
#[derive(Clone)]
pub struct Origin {
    pub file: PathBuf,
    /// Its record's place in the file, from 1.
    pub record: usize,
    /// The number of the move that is due, from 1.
    pub move_number: usize,
    /// The record's next move.
    pub played: Option<Move>,
}

/// The records to search, each with the nodes that matter.
#[derive(Default)]
pub struct Positions {
    records: Vec<Record>,
}

struct Record {
    file: PathBuf,
    number: usize,
    tree: GameTree,
    nodes: Vec<NodeId>,
}

pub struct Found {
    /// In the order of the files. None is another turned or reflected.
    pub puzzles: Vec<(Puzzle, Origin)>,
    pub unsettled: usize,
    /// The records that are marked as puzzles, but in which a short search found none.
    pub barren: usize,
}

impl Positions {
    pub fn add(&mut self, file: &Path, trees: &[GameTree], variations: bool) {
        for (number, tree) in (1..).zip(trees) {
            let mut wanted: HashSet<NodeId> = puzzle_nodes(tree).into_iter().collect();
            if !is_puzzle(tree) {
                wanted.insert(NodeId::ROOT);
                wanted.extend(tree.line_from(NodeId::ROOT));
            }
            let nodes = tree.nodes().filter(|node| variations || wanted.contains(node)).collect();
            self.records.push(Record { file: file.to_owned(), number, tree: tree.clone(), nodes });
        }
    }

    /// The answer does not depend on the number of threads.
    pub fn search(&self, nodes: u64, threads: usize, only_missed: bool) -> Result<Found, Refusal> {
        let mut places = Vec::new();
        for record in &self.records {
            places.extend(record.nodes.iter().map(|&node| (record, node)));
        }
        let bar = console::progress_bar("positions");
        bar.set_length(places.len() as u64);
        let queue = Mutex::new(places.iter().enumerate());
        let next = || queue.lock().expect("no thread panics with the queue").next();
        let work = || {
            let mut engine = Engine::default();
            let mut findings = Vec::new();
            while let Some((index, (record, node))) = next() {
                let finding = engine.puzzle(&record.tree.game_at(*node), nodes)?;
                findings.extend((finding != Finding::Nothing).then_some((index, finding)));
                bar.inc(1);
            }
            Ok(findings)
        };
        let mut findings = HashMap::new();
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            for worker in workers {
                findings.extend(worker.join().expect("a search does not panic")?);
            }
            Ok::<(), Refusal>(())
        })?;
        bar.finish_and_clear();

        let fruitful: HashSet<_> =
            findings.keys().map(|&index| (&places[index].0.file, places[index].0.number)).collect();
        let is_barren = |record: &&Record| {
            is_puzzle(&record.tree) && !fruitful.contains(&(&record.file, record.number))
        };
        let barren = self.records.iter().filter(is_barren).count();
        let mut found = Found { puzzles: Vec::new(), unsettled: 0, barren };
        let mut seen = HashSet::new();
        for (index, (record, node)) in places.into_iter().enumerate() {
            match findings.remove(&index) {
                Some(Finding::Puzzle(puzzle)) => {
                    let origin = record.origin(node);
                    let is_wanted = !only_missed || is_missed(&puzzle, origin.played);
                    if is_wanted && seen.insert(key(&puzzle.game)) {
                        found.puzzles.push((*puzzle, origin));
                    }
                }
                Some(Finding::Unsettled) => found.unsettled += 1,
                Some(Finding::Nothing) | None => {}
            }
        }
        Ok(found)
    }
}

impl Record {
    fn origin(&self, node: NodeId) -> Origin {
        let tree = &self.tree;
        Origin {
            file: self.file.clone(),
            record: self.number,
            move_number: std::iter::successors(Some(node), |&node| tree.parent(node)).count(),
            played: tree.children(node).next().and_then(|child| tree.move_at(child)),
        }
    }
}

fn is_missed(puzzle: &Puzzle, played: Option<Move>) -> bool {
    played.is_some_and(|played| played.point().is_none_or(|it| !puzzle.solutions.contains(&it)))
}

fn key(game: &Game) -> (lianzhu_rules::Rules, lianzhu_rules::Key) {
    (game.rules(), game.canonical().0)
}
