//! Subcommands that call the search directly, for work on the engine itself.

mod bench;
mod book;
mod export;
mod folders;
mod learn;
mod perft;
mod selfplay;
mod solve;
mod train;
mod verify;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prove the value of a position, and give a best move
    Solve(solve::Args),
    /// Check a proof that `solve` wrote, by the plain rules
    Verify(verify::Args),
    /// Search fixed positions, and print the node count and the speed
    Bench(bench::Args),
    /// Count the move sequences from a position, to check the rules
    Perft(perft::Args),
    /// Play the engine against itself, to make training data
    Selfplay(selfplay::Args),
    /// Fit the pattern evaluator or a network to self-play games
    Train(train::Args),
    /// Write self-play games as NumPy arrays
    Export(export::Args),
    /// Learn a game by self-play: play, fit, test, promote, repeat
    Learn(learn::Args),
    /// Analyse early positions deeply, and print them as the engine's opening book
    Book(book::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Solve(args) => solve::run(&args),
            Command::Verify(args) => verify::run(&args),
            Command::Bench(args) => bench::run(&args),
            Command::Perft(args) => perft::run(&args),
            Command::Selfplay(args) => selfplay::run(&args),
            Command::Learn(args) => learn::run(&args),
            Command::Book(args) => book::run(&args),
            Command::Train(args) => train::run(&args),
            Command::Export(args) => export::run(&args),
        }
    }
}
