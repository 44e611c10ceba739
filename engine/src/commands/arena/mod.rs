//! Subcommands that drive engines through the protocol, or work on game files.

mod console;
mod convert;
mod merge;
mod play_match;
mod standings;
mod table;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a match between engines
    Match(play_match::Args),
    /// Join the shards of a match
    Merge(merge::Args),
    /// Rewrite games as SGF, PSQ or a list of moves
    Convert(convert::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Match(args) => play_match::run(args),
            Command::Merge(args) => merge::run(&args),
            Command::Convert(args) => convert::run(&args),
        }
    }
}
