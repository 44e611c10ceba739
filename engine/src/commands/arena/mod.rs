//! Subcommands that drive engines through the protocol, or work on game files.

mod adjudication_flags;
mod analyse;
mod compare;
mod convert;
mod merge;
mod opening_flags;
mod openings;
mod play_match;
mod progress;
mod rate;
mod review;
mod row;
mod standings;
pub mod table;
mod tree;
mod tune;

pub use convert::Source;

use super::{console, position};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a match between engines
    Match(Box<play_match::Args>),
    /// Join the shards of a match or of self-play
    Merge(merge::Args),
    /// Rate engines over several matches
    Rate(rate::Args),
    /// Tune an engine's options by short matches against itself (SPSA)
    Tune(tune::Args),
    /// Rewrite games as SGF, PSQ or a list of moves
    Convert(convert::Args),
    /// Generate balanced openings
    Openings(openings::Args),
    /// Compare algorithms side by side on one position
    Compare(compare::Args),
    /// Search the last position of each game in a file
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Export a search tree as Graphviz DOT or JSON
    Tree(tree::Args),
    /// Find the mistakes in a game
    Review(review::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Match(args) => play_match::run(*args),
            Command::Merge(args) => merge::run(&args),
            Command::Rate(args) => rate::run(&args),
            Command::Analyse(args) => analyse::run(args),
            Command::Tune(args) => tune::run(args),
            Command::Convert(args) => convert::run(&args),
            Command::Openings(args) => openings::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Tree(args) => tree::run(args),
            Command::Review(args) => review::run(args),
        }
    }
}
