//! The `tree` lines: the search tree, one node a line.

use std::fmt;

use lianzhu_rules::Move;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, rest};
use nom::multi::many0;
use nom::sequence::preceded;

use super::{Dialect, Verdict, field};
use crate::words::{Parsed, a_move, keyword, parsed, word_enum};

/// A search tree, or as much of it as the cap allowed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    /// The root first, then the others in the order that the search first reached them. Each node's
    /// `id` is its index, and its parent comes before it.
    pub nodes: Vec<TreeNode>,
    /// Whether every node of the search is here: as many as the `info` line counts.
    pub complete: bool,
}

impl Tree {
    /// The greatest value of the key `tree`.
    pub const MAX_NODES: u32 = 1_000_000;

    /// Adds the next node. One that would break the order is left out, and the tree is then not
    /// complete.
    pub(crate) fn push(&mut self, node: TreeNode) {
        let linked = node.from.map_or(node.id == 0, |(parent, _)| parent < node.id);
        if linked && node.id == self.nodes.len() && node.id < Tree::MAX_NODES as usize {
            self.nodes.push(node);
        } else {
            self.complete = false;
        }
    }
}

/// A position that the search visited.
#[derive(Clone, Debug, PartialEq)]
pub struct TreeNode {
    /// Its number, counting from 0 at the root.
    pub id: usize,
    /// The parent's number and the move from there; `None` for the root.
    pub from: Option<(usize, Move)>,
    /// What the algorithm knew of it.
    pub detail: NodeDetail,
}

/// A node's worth to the side to move at the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// An estimate.
    Cp(i32),
    /// A win, this many plies from the root.
    Win(u32),
    /// A loss, this many plies from the root.
    Loss(u32),
    /// A proven draw.
    Draw,
}

word_enum! {
    /// How a value relates to the true one.
    Bound {
        /// They are equal.
        Exact = "exact",
        /// The true value is this or more.
        Lower = "lower",
        /// The true value is this or less.
        Upper = "upper",
    }
}

/// What each algorithm records.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeDetail {
    /// A node of `minimax`.
    Minimax {
        /// Its value; `None` if the search was stopped inside it.
        value: Option<Value>,
    },
    /// A node of `alphabeta`.
    AlphaBeta {
        /// Its value; `None` if the search was stopped inside it.
        value: Option<(Value, Bound)>,
        /// The window's lower end on entry; `None` for minus infinity.
        alpha: Option<Value>,
        /// The window's upper end on entry; `None` for infinity.
        beta: Option<Value>,
        /// The moves from here that a cut-off left unsearched. They are not nodes.
        pruned: Vec<Move>,
        /// Whether the value came from the transposition table.
        from_table: bool,
    },
    /// A node of `mcts`, at the end of the search.
    Mcts {
        /// The simulations that passed through it.
        visits: u64,
        /// UCT's first term: the mean result, from 0 to 1, for the side that moved into it.
        win_rate: f64,
        /// UCT's second term, `c * sqrt(ln(parent visits) / visits)`; 0 at the root.
        exploration: f64,
        /// The proven result for the side that moved into it.
        proven: Option<Verdict>,
    },
}

impl Value {
    fn parse(input: &str) -> Parsed<'_, Value> {
        alt((
            preceded(keyword("cp"), parsed).map(Value::Cp),
            preceded(keyword("win"), parsed).map(Value::Win),
            preceded(keyword("loss"), parsed).map(Value::Loss),
            keyword("draw").map(|_| Value::Draw),
        ))
        .parse(input)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Cp(cp) => write!(f, "cp {cp}"),
            Value::Win(plies) => write!(f, "win {plies}"),
            Value::Loss(plies) => write!(f, "loss {plies}"),
            Value::Draw => f.write_str("draw"),
        }
    }
}

impl TreeNode {
    /// What follows `tree node`. Fields that a later version adds at the end are passed over.
    pub(super) fn parse(input: &str) -> Parsed<'_, TreeNode> {
        let from = (preceded(keyword("parent"), parsed), preceded(keyword("move"), a_move));
        (parsed, opt(from), alt((minimax, alpha_beta, mcts)), rest)
            .map(|(id, from, detail, _)| TreeNode { id, from, detail })
            .parse(input)
    }

    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, dialect: Dialect) -> fmt::Result {
        write!(f, "tree node {}", self.id)?;
        if let Some((parent, played)) = self.from {
            write!(f, " parent {parent} move{}", dialect.moves(&[played]))?;
        }
        match &self.detail {
            NodeDetail::Minimax { value } => {
                f.write_str(" minimax")?;
                field(f, "value", *value)
            }
            NodeDetail::AlphaBeta { value, alpha, beta, pruned, from_table } => {
                f.write_str(" alphabeta")?;
                field(f, "value", value.map(|(value, _)| value))?;
                field(f, "bound", value.map(|(_, bound)| bound))?;
                field(f, "alpha", *alpha)?;
                field(f, "beta", *beta)?;
                field(f, "table", from_table.then_some(true))?;
                if pruned.is_empty() {
                    Ok(())
                } else {
                    write!(f, " pruned{}", dialect.moves(pruned))
                }
            }
            NodeDetail::Mcts { visits, win_rate, exploration, proven } => {
                write!(f, " mcts visits {visits} mean {win_rate:.4} bonus {exploration:.4}")?;
                field(f, "proven", *proven)
            }
        }
    }
}

fn minimax(input: &str) -> Parsed<'_, NodeDetail> {
    preceded(keyword("minimax"), opt(preceded(keyword("value"), Value::parse)))
        .map(|value| NodeDetail::Minimax { value })
        .parse(input)
}

fn alpha_beta(input: &str) -> Parsed<'_, NodeDetail> {
    let named = |name| preceded(keyword(name), Value::parse);
    let (input, _) = keyword("alphabeta")(input)?;
    let (input, value) = opt((named("value"), preceded(keyword("bound"), parsed))).parse(input)?;
    let (input, (alpha, beta)) = (opt(named("alpha")), opt(named("beta"))).parse(input)?;
    let (input, table) = opt(preceded(keyword("table"), parsed)).parse(input)?;
    let (input, pruned) = opt(preceded(keyword("pruned"), many0(a_move))).parse(input)?;
    let (pruned, from_table) = (pruned.unwrap_or_default(), table.unwrap_or_default());
    Ok((input, NodeDetail::AlphaBeta { value, alpha, beta, pruned, from_table }))
}

fn mcts(input: &str) -> Parsed<'_, NodeDetail> {
    let (input, visits) = preceded((keyword("mcts"), keyword("visits")), parsed).parse(input)?;
    let (input, win_rate) = preceded(keyword("mean"), parsed).parse(input)?;
    let (input, exploration) = preceded(keyword("bonus"), parsed).parse(input)?;
    let (input, proven) = opt(preceded(keyword("proven"), parsed)).parse(input)?;
    Ok((input, NodeDetail::Mcts { visits, win_rate, exploration, proven }))
}
