//! `mcts`: Monte Carlo tree search with the UCT rule.
//!
//! Each simulation *selects* a path down the tree, *expands* it by one node, *plays out* a random
//! game from there, and *backs up* the result. Certain results are backed up too, as in minimax.

mod expansion;
mod playout;
mod tree;

use std::time::Duration;

use lianzhu_rules::{Outcome, Side};
use rand::RngExt;

use crate::budget::Budget;
use crate::job::{Job, Rng, Searcher};
use crate::{Line, Refusal, Report, Verdict};
use expansion::Expander;
use playout::{Geometry, PASS, Position, Spot};
use tree::{Node, Proof, ROOT, Tree};

/// Counts of half points must fit in 32 bits.
const MAX_ITERATIONS: u64 = 2_000_000_000;
/// The simulations between two looks at the clock.
const POLL: u64 = 32;
const REPORT_EVERY: Duration = Duration::from_millis(250);
/// However little memory is allowed, the root's moves get their nodes.
const MIN_NODES: usize = 4096;

pub(crate) struct Mcts;

impl Searcher for Mcts {
    fn search(&self, job: &mut Job) -> Result<Report, Refusal> {
        job.budget.stop_at_target();
        let geometry = Geometry::new(job.game.rules());
        let start = Position::new(job.game, &geometry);
        let mut search = Search::new(job, &geometry);
        let iterations = job.budget.iterations.unwrap_or(u64::MAX).clamp(1, MAX_ITERATIONS);
        let mut next_report = REPORT_EVERY;
        search.budget.visit();
        while search.iterations < iterations
            && search.tree.nodes[ROOT].proof.is_none()
            && !search.budget.is_spent()
        {
            search.position.reset_to(&start);
            search.simulate();
            if search.iterations.is_multiple_of(POLL)
                && !search.budget.poll()
                && search.budget.elapsed() >= next_report
            {
                let report = search.report(job);
                (job.progress)(&report);
                next_report += REPORT_EVERY;
            }
            // A tree that has stopped growing would never reach a node limit.
            if search.idle > MIN_NODES
                && job.budget.iterations.is_none()
                && job.budget.can_run_out()
                && !job.budget.is_timed()
            {
                break;
            }
        }
        let trace =
            job.request.trace.map(|cap| search.tree.trace(cap, search.exploration, &geometry));
        Ok(Report { trace, ..search.report(job) })
    }
}

struct Search<'a> {
    tree: Tree,
    /// The most nodes that fit in memory.
    room: usize,
    geometry: &'a Geometry,
    expander: Expander<'a>,
    position: Position<'a>,
    exploration: f32,
    rng: Rng,
    budget: Budget<'a>,
    /// The current simulation's nodes, from the root, and the moves between them.
    path: Vec<usize>,
    played: Vec<Spot>,
    moves: Vec<Spot>,
    iterations: u64,
    /// The simulations since one added a node.
    idle: usize,
    deepest: usize,
}

impl<'a> Search<'a> {
    fn new<'j: 'a>(job: &mut Job<'j>, geometry: &'a Geometry) -> Search<'a> {
        Search {
            tree: Tree { nodes: vec![Node::new(PASS)], proofs: job.request.proofs },
            room: (job.memory.room_for_tree() / size_of::<Node>())
                .clamp(MIN_NODES, u32::MAX as usize),
            geometry,
            expander: Expander::new(job.game, &job.moves, geometry),
            position: Position::new(job.game, geometry),
            exploration: job.request.exploration,
            rng: job.rng(),
            budget: job.budget.clone(),
            path: Vec::new(),
            played: Vec::new(),
            moves: Vec::new(),
            iterations: 0,
            idle: 0,
            deepest: 0,
        }
    }

    fn simulate(&mut self) {
        self.path.clear();
        self.played.clear();
        self.idle += 1;
        let mut node = ROOT;
        let outcome = loop {
            self.path.push(node);
            if let Some(proof) = self.tree.nodes[node].proof {
                break outcome(proof.verdict, !self.position.to_move);
            }
            let Some(child) = self.select(node) else {
                break self.position.play_out(&mut self.rng);
            };
            node = child;
            self.played.push(self.tree.nodes[node].spot);
            self.position.play(self.tree.nodes[node].spot);
            if self.expander.is_draw(&self.played) {
                self.tree.nodes[node]
                    .proof
                    .get_or_insert(Proof { verdict: Verdict::Draw, plies: 1 });
            }
        };
        if self.budget.is_spent() && self.played.is_empty() {
            return;
        }
        self.back_up(outcome);
        self.iterations += 1;
        self.deepest = self.deepest.max(self.played.len());
    }

    /// The child to go on with, or `None` where the tree ends and a playout starts.
    #[inline]
    fn select(&mut self, parent: usize) -> Option<usize> {
        if self.tree.nodes[parent].children == 0 {
            self.expand(parent)?;
        }
        let node = &self.tree.nodes[parent];
        if node.tried < node.children {
            return self.try_new_child(parent);
        }
        // UCT: the mean result, plus a bonus that grows for a move that is seldom tried.
        let weight = self.exploration * (node.visits as f32).ln().sqrt();
        let mut best = (f32::NEG_INFINITY, None);
        for (child, index) in
            self.tree.nodes[node.visited_children()].iter().zip(node.visited_children())
        {
            let urgency = child.mean + weight * child.doubt;
            if urgency > best.0 && !child.is_lost() {
                best = (urgency, Some(index));
            }
        }
        best.1
    }

    /// Gives a node its children: a winning move alone, at once, or else all of them at its second visit.
    fn expand(&mut self, parent: usize) -> Option<()> {
        let fresh = self.tree.nodes[parent].visits == 0;
        if fresh && let Some(win) = self.expander.winning_move(&self.position, &self.played) {
            let first = self.make_room(1)?;
            self.tree.nodes.push(Node {
                proof: Some(Proof { verdict: Verdict::Win, plies: 1 }),
                ..Node::new(win)
            });
            self.adopt(parent, first, true);
        } else if !fresh || parent == ROOT {
            let first = self.make_room(self.expander.root_empties + 1)?;
            let complete = self.expander.first_moves(&self.position, &self.played, &mut self.moves);
            self.tree.nodes.extend(self.moves.iter().map(|&spot| Node::new(spot)));
            self.adopt(parent, first, complete);
        } else {
            return None;
        }
        Some(())
    }

    /// Every child is tried once, in random order, before any is tried twice.
    fn try_new_child(&mut self, parent: usize) -> Option<usize> {
        if !self.budget.visit() {
            return None;
        }
        let node = &mut self.tree.nodes[parent];
        let child = node.visited_children().end;
        let pick = child + usize::from(self.rng.random_range(0..node.children - node.tried));
        node.tried += 1;
        self.tree.nodes.swap(child, pick);
        self.tree.nodes[child].order = (self.budget.own_nodes() - 1) as u32;
        self.idle = 0;
        Some(child)
    }

    /// Each node counts the result from the view of the side that moved into it.
    #[inline]
    fn back_up(&mut self, outcome: Outcome) {
        let mut mover = !self.position.to_move;
        let mut proving = self.tree.proofs;
        while let Some(node) = self.path.pop() {
            self.tree.nodes[node].count(match outcome {
                Outcome::Win(side) => 2 * u32::from(side == mover),
                Outcome::Draw => 1,
            });
            mover = !mover;
            proving = proving && (self.tree.nodes[node].proof.is_some() || self.prove(node));
        }
    }

    /// A node is lost for the side that moved into it if one reply wins. Any other result takes
    /// a proof of every reply.
    fn prove(&mut self, parent: usize) -> bool {
        let node = &self.tree.nodes[parent];
        let replies = self.tree.nodes[node.visited_children()].iter().map(|child| child.proof);
        let Some(best) = replies.clone().flatten().max_by_key(|proof| proof.merit()) else {
            return false;
        };
        if best.verdict != Verdict::Win {
            if node.tried < node.children || replies.clone().any(|proof| proof.is_none()) {
                return false;
            }
            if !node.complete && self.widen(parent) != Some(0) {
                return false;
            }
        }
        let verdict = [Verdict::Win, Verdict::Draw, Verdict::Loss][best.verdict as usize];
        self.tree.nodes[parent].proof = Some(Proof { verdict, plies: best.plies + 1 });
        true
    }

    /// Adds the moves that were left out as too far from the stones, and says how many they are.
    fn widen(&mut self, parent: usize) -> Option<usize> {
        let old = self.tree.nodes[parent].visited_children();
        let mut moves = self.expander.all_moves(&self.played[..self.path.len()]);
        moves.retain(|&spot| self.tree.nodes[old.clone()].iter().all(|child| child.spot != spot));
        let first = self.make_room(old.len() + moves.len())?;
        self.tree.nodes.extend_from_within(old);
        self.tree.nodes.extend(moves.iter().map(|&spot| Node::new(spot)));
        self.adopt(parent, first, true);
        Some(moves.len())
    }

    /// Where `count` more nodes would start, if memory allows them.
    fn make_room(&mut self, count: usize) -> Option<usize> {
        let nodes = &mut self.tree.nodes;
        let (first, needed) = (nodes.len(), nodes.len() + count);
        if needed > nodes.capacity() {
            // A small tree is cheap to start. A large one is reserved whole, so that it is never
            // held twice while it moves.
            let capacity = if needed <= MIN_NODES { MIN_NODES } else { self.room };
            nodes.try_reserve_exact(capacity - first).ok()?;
        }
        (needed <= self.room).then_some(first)
    }

    /// Makes the nodes from `first` on the children of `parent`.
    fn adopt(&mut self, parent: usize, first: usize, complete: bool) {
        let children = (self.tree.nodes.len() - first) as u16;
        let node = &mut self.tree.nodes[parent];
        (node.first_child, node.children, node.complete) = (first as u32, children, complete);
    }

    fn report(&self, job: &Job) -> Report {
        let mut lines = self.tree.lines(job.lines_wanted(), self.geometry);
        if lines.is_empty() {
            lines.push(Line { visits: Some(0), ..job.unsearched_line() });
        }
        Report {
            iterations: Some(self.iterations),
            ..Report::new(self.deepest as u32, lines, &self.budget)
        }
    }
}

fn outcome(verdict: Verdict, side: Side) -> Outcome {
    match verdict {
        Verdict::Win => Outcome::Win(side),
        Verdict::Draw => Outcome::Draw,
        Verdict::Loss => Outcome::Win(!side),
    }
}
