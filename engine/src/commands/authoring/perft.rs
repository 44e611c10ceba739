//! `lianzhu perft`: counts move sequences, to hold the rules against other programs'.

use std::io::Write;

use lianzhu_rules::{Game, Rules, perft};

#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(long, default_value = "tictactoe")]
    game: Rules,
    /// The moves so far, such as "h8 i9"
    #[arg(long, default_value = "")]
    moves: String,
    /// How many stones to add
    #[arg(long, default_value_t = 3)]
    depth: u32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut game = Game::from_text(args.game, &args.moves)?;
    for depth in 1..=args.depth {
        writeln!(std::io::stdout(), "depth {depth} nodes {}", perft(&mut game, depth))?;
    }
    Ok(())
}
