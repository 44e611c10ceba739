//! The subcommands, one file each, in groups by audience.

mod arena;
mod authoring;
mod check;
mod console;
mod library;
mod play;
mod position;

/// Every subcommand.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Play against the engine in the terminal
    Play(play::Args),
    /// Test any engine against the protocol
    Check(check::Args),
    /// Keep, search and study games and positions
    Library(library::Args),
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Authoring(authoring::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Play(args) => play::run(args),
            Command::Check(args) => check::run(args),
            Command::Library(args) => library::run(args),
            Command::Arena(command) => command.run(),
            Command::Authoring(command) => command.run(),
        }
    }
}
