//! The rules of k-in-a-row games, written to be plainly right rather than fast: every fast path
//! elsewhere is tested against this crate.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod action;
mod board;
mod fen;
mod foul;
mod game;
mod notes;
mod opening;
mod player;
mod point;
pub mod proof;
mod rules;
mod score;
mod steps;
mod symmetry;
mod terms;
mod text;
mod threat;
mod trace;
mod tree;
mod turns;

pub use action::{Action, ActionError, Offer};
pub use board::Board;
pub use fen::FenError;
pub use foul::Foul;
pub use game::{Ending, Game, IllegalMove, Outcome, SetupError, perft};
pub use notes::{Analysis, Mark, Notes};
pub use opening::{
    Area, Misfit, NamedOpening, OpeningFault, OpeningRule, Step, UnknownOpeningRule,
    distinct_offers, twins,
};
pub use player::{ByPlayer, BySide, Player, Role};
pub use point::{Direction, Move, Point, PointError, Side, Size};
pub use rules::{Overline, RuleSet, Rules, RulesError, Variant};
pub use score::{Score, Verdict};
pub use steps::{ResultSource, SearchStep, StepKind, Steps, ValueSource, Weighed};
pub use symmetry::{Key, Symmetry};
pub use terms::{Breakdown, Term};
pub use text::{printable, printable_lines};
pub use threat::Threat;
pub use trace::{Bound, Trace, TraceDetail, TraceNode};
pub use tree::{
    GameTree, NodeId, OpeningError, RuleChangeError, Sketch, Transform, TransformError, TreeCursor,
};
pub use turns::Turns;
