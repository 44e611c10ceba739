//! The subcommands, one file each, in groups by audience.

mod authoring;

/// Every subcommand.
#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Authoring(authoring::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Authoring(command) => command.run(),
        }
    }
}
