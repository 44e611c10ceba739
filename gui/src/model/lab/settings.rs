//! The Lab's budget and switches, and the searches that they ask for.

use lianzhu_arena::analysis::Family;
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Rules};

/// The most nodes of a tree that are kept, and the most steps.
const TREE_NODES: u32 = 50_000;
const TREE_STEPS: u32 = 250_000;
const TREE_ITERATIONS: u64 = 1000;
/// On a board of more points than this, no depth-first search can afford to try them all.
const SMALL_AREA: usize = 25;
/// Up to this many empty points, a depth-first search goes to the end of the game.
const EXHAUSTIBLE: u32 = 9;
/// Otherwise it goes this far, which is the least that shows an open three to be a threat.
const USUAL_DEPTH: u32 = 4;

/// A limit of 0 is chosen to suit the position.
#[derive(Clone, Debug, PartialEq)]
pub struct LabSettings {
    pub move_time_ms: u32,
    pub depth: u32,
    pub iterations: u32,
    /// That of the depth-first searches, if the engine has it.
    pub evaluator: String,
    /// How far from a stone they look; 0 for everywhere.
    pub near: u32,
    pub ordering: bool,
    pub table: bool,
    pub explore: f32,
    pub proofs: bool,
}

impl Default for LabSettings {
    fn default() -> LabSettings {
        LabSettings::suited_to(Rules::TICTACTOE)
    }
}

impl LabSettings {
    /// The textbook's search on a small board, and on a large one the least that plays sense.
    pub(super) fn suited_to(rules: Rules) -> LabSettings {
        let is_large = rules.size().area() > SMALL_AREA;
        LabSettings {
            move_time_ms: 0,
            depth: 0,
            iterations: 0,
            evaluator: if is_large { "pattern" } else { "lines" }.to_owned(),
            near: is_large.into(),
            ordering: is_large,
            table: false,
            explore: 1.41,
            proofs: true,
        }
    }

    /// The limits that the user has set.
    pub(super) fn budget(&self) -> Go {
        let limit = |value: u32| (value > 0).then_some(value);
        Go {
            movetime: limit(self.move_time_ms).map(u64::from),
            depth: limit(self.depth),
            iters: limit(self.iterations).map(u64::from),
            seed: Some(1),
            ..Go::default()
        }
    }

    /// The keys that concern a kind of search, its limits apart. The engine has `evaluators`.
    pub(super) fn switches(&self, family: Option<Family>, evaluators: &[String]) -> Go {
        match family {
            Some(Family::Minimax | Family::AlphaBeta) => Go {
                eval: evaluators.iter().find(|&name| *name == self.evaluator).cloned(),
                near: Some(self.near),
                ordering: Some(self.ordering),
                table: Some(self.table),
                ..Go::default()
            },
            Some(Family::Uct | Family::Puct) => {
                Go { explore: Some(self.explore), proofs: Some(self.proofs), ..Go::default() }
            }
            None => Go::default(),
        }
    }

    /// The depth that the depth-first searches share, so that their nodes can be compared, unless
    /// the user has limited them.
    pub(super) fn shared_depth(&self, game: &Game) -> Option<u32> {
        (self.move_time_ms == 0 && self.depth == 0).then(|| usual_depth(game))
    }

    /// One pass, with its steps. Without cut-offs it is only as deep as lets the whole tree be kept.
    pub(super) fn tracing(&self, game: &Game, family: Family) -> Go {
        let empty = game.legal_points().len() as u32;
        let widths = (1..=empty).rev().scan(1u32, |width, choices| {
            *width = width.saturating_mul(choices);
            Some(*width)
        });
        let whole = widths.take_while(|&width| width <= TREE_NODES / 2).count().max(2) as u32;
        let fitting = Go {
            depth: Some(if family == Family::Minimax { whole } else { usual_depth(game) }),
            iters: Some(TREE_ITERATIONS),
            tree: Some(TREE_NODES),
            steps: Some(TREE_STEPS),
            ..Go::default()
        };
        Go { movetime: None, ..self.budget().or(&fitting) }
    }
}

fn usual_depth(game: &Game) -> u32 {
    let empty = game.legal_points().len() as u32;
    if empty <= EXHAUSTIBLE { empty } else { USUAL_DEPTH }
}
