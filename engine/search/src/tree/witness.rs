//! Writes down the steps of each simulation after it has run, so that a search which records
//! nothing pays nothing.

use lianzhu_rules::{ResultSource, StepKind, Steps, Weighed};

use super::{Node, ROOT, Tree, move_at};
use crate::simulations::Simulator;
use crate::steps::StepLog;

pub(crate) struct Witness {
    log: StepLog,
    /// The nodes as they were before the last simulation, in the order of their first visits.
    before: Vec<Node>,
    /// The nodes that the recorded tree will have. No step may name another.
    most_nodes: usize,
}

impl Witness {
    /// The memory that it takes for each node of the recorded tree, besides that for its steps.
    pub const BYTES_FOR_A_NODE: usize = size_of::<Node>();

    pub fn new(log: StepLog, tree: &Tree, most_nodes: usize) -> Witness {
        let mut before = Vec::with_capacity(most_nodes);
        before.push(tree[ROOT].clone());
        Witness { log, before, most_nodes }
    }

    /// Notes the simulation that has just run.
    #[cold]
    pub fn note(&mut self, tree: &Tree, simulator: &impl Simulator) {
        if tree.visited as usize > self.most_nodes {
            self.log.close();
        }
        if !self.log.is_open() {
            return;
        }
        let path = simulator.path();
        self.log.push(ROOT, StepKind::Iteration);
        for (&parent, &child) in path.iter().zip(&path[1..]) {
            self.note_descent(tree, simulator, &tree[parent], &tree[child]);
        }

        let end = &tree[path[path.len() - 1]];
        let by = match (end.proof, simulator.playout()) {
            (Some(_), _) => ResultSource::Proof,
            (None, Some(spots)) => {
                ResultSource::Playout(spots.iter().map(|&spot| move_at(tree.size, spot)).collect())
            }
            (None, None) => ResultSource::Network,
        };
        let result = end.points - self.before[id(end)].points;
        self.log.push(id(end), StepKind::Judge { result, by });

        for node in path.iter().rev().map(|&node| &tree[node]) {
            let backup = StepKind::Backup {
                visits: node.visits.into(),
                mean: node.exact_mean(),
                proven: node.proof.map(|proof| proof.verdict),
            };
            self.log.push(id(node), backup);
            self.before[id(node)] = node.clone();
        }
    }

    /// Notes how the simulation went from a node to its child.
    fn note_descent(
        &mut self,
        tree: &Tree,
        simulator: &impl Simulator,
        parent: &Node,
        child: &Node,
    ) {
        let is_new = id(child) == self.before.len();
        let fresh = |node: &Node| Node::new(node.spot, simulator.prior(node).unwrap_or(1.0));
        let was = &self.before[id(parent)];
        let weigh = |node: &Node, mean: f64| Weighed {
            next: move_at(tree.size, node.spot),
            mean,
            bonus: simulator.exploration_term(was, node).into(),
        };

        let assumed = simulator.untried_mean(was);
        if assumed.is_some() || !is_new {
            let siblings = &tree.nodes[parent.visited_children()];
            let tried = siblings.iter().filter_map(|sibling| self.before.get(id(sibling)));
            let mut among: Vec<_> = tried.map(|node| weigh(node, node.exact_mean())).collect();
            if let Some(mean) = assumed.filter(|_| is_new || was.untried() > 0) {
                let untried = if is_new { child } else { &tree[parent.visited_children().end] };
                among.push(weigh(&fresh(untried), mean.into()));
            }
            among.shrink_to_fit();
            let chosen = move_at(tree.size, child.spot);
            self.log.push(id(parent), StepKind::Select { chosen, among });
        }
        if is_new {
            self.before.push(fresh(child));
            let prior = simulator.prior(child).map(f64::from);
            self.log.push(id(child), StepKind::Expand { prior });
        }
    }

    pub fn finish(self) -> Steps {
        self.log.finish()
    }
}

/// A node's number in the recorded tree.
fn id(node: &Node) -> usize {
    node.order as usize
}
