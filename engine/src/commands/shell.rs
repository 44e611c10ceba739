//! `lianzhu completions` and `lianzhu manual`: the command line, described to a shell and to `man`.

use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;

use super::console;
use crate::Cli;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a script that lets a shell complete these commands
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
    /// Write a manual page for each command
    #[command(hide = true)]
    Manual {
        /// An existing folder for the pages
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Completions { shell } => {
                // Given stdout itself, clap would panic when it closes.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "lianzhu", &mut script);
                console::print(&String::from_utf8(script)?)
            }
            Command::Manual { folder } => clap_mangen::generate_to(Cli::command(), &folder)
                .with_context(|| folder.display().to_string()),
        }
    }
}
