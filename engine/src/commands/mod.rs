//! The subcommands, one file each, in groups by audience.

mod arena;
mod authoring;

/// Every subcommand.
#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Authoring(authoring::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Arena(command) => command.run(),
            Command::Authoring(command) => command.run(),
        }
    }
}
