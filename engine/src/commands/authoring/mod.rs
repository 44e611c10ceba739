//! Subcommands that call the search directly, for work on the engine itself.

mod perft;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the move sequences from a position, to check the rules
    Perft(perft::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Perft(args) => perft::run(&args),
        }
    }
}
