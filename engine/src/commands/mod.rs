//! The subcommands, one file each.

mod arena;
mod authoring;
mod check;
mod console;
mod library;
mod play;
mod position;
mod puzzles;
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
    /// List the shipped puzzles, or find those in games
    Puzzles(puzzles::Args),
    /// Mine puzzles from games between the levels, and print them as the shipped set
    Mine(puzzles::mine::Args),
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
            Command::Puzzles(args) => puzzles::run(&args),
            Command::Mine(args) => puzzles::mine::run(&args),
            Command::Arena(command) => command.run(),
            Command::Authoring(command) => command.run(),
            Command::Shell(command) => command.run(),
        }
    }
}
