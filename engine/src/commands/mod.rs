//! The subcommands, one file each.

mod arena;
mod authoring;
mod check;
mod console;
mod library;
mod play;
mod position;
mod shell;

/// Every subcommand. Each also has its place in [`crate::help`].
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
    #[command(flatten)]
    Shell(shell::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Play(args) => play::run(args),
            Command::Check(args) => check::run(args),
            Command::Library(args) => library::run(args),
            Command::Arena(command) => command.run(),
            Command::Authoring(command) => command.run(),
            Command::Shell(command) => command.run(),
        }
    }
}
