//! The protocol proper, which follows UCI, and the two dialects that differ from it only in words.

mod command;
mod go;
mod info;
mod option;
mod position;
mod reply;
mod steps;
mod terms;
mod tree;

use std::fmt;

use lianzhu_rules::{Action, Move};

pub use command::{Command, Query, Verb};
pub use go::{Go, Key};
pub use info::Info;
pub use option::{EngineOption, OptionKind};
pub use position::Position;
pub use reply::Reply;
pub use terms::read_breakdown;

/// How lines are worded. The parsers take every wording, and need be told only how mates count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The usual one.
    #[default]
    Uci,
    /// `ugi`, `ugiok`, `uginewgame`, and clocks named `p1time` and so on.
    Ugi,
    /// UCI with moves written as drops: `P@h8`.
    CuteChess,
}

impl Dialect {
    /// Moves as this dialect writes them, each after a space.
    pub fn moves(self, moves: &[Move]) -> impl fmt::Display {
        let prefix = if self == Dialect::CuteChess { "P@" } else { "" };
        fmt::from_fn(move |f| moves.iter().try_for_each(|next| write!(f, " {prefix}{next}")))
    }

    /// The same for moves and decisions.
    fn actions(self, actions: &[Action]) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            actions.iter().try_for_each(|action| match action {
                Action::Play(next) => write!(f, "{}", self.moves(&[*next])),
                decision => write!(f, " {decision}"),
            })
        })
    }

    fn name(self) -> &'static str {
        if self == Dialect::Ugi { "ugi" } else { "uci" }
    }
}

/// Writes ` KEY VALUE` if there is a value.
fn field(f: &mut fmt::Formatter<'_>, key: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {key} {value}"))
}
