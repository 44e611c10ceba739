//! `lianzhu perft`: counts move sequences, to hold the rules against other programs'.

use std::io::Write;

use lianzhu_rules::perft;

use crate::commands::position::Position;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: Position,
    /// How many stones to add
    #[arg(long, default_value_t = 3)]
    depth: u32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut game = args.position.game()?;
    for depth in 1..=args.depth {
        writeln!(std::io::stdout(), "depth {depth} nodes {}", perft(&mut game, depth))?;
    }
    Ok(())
}
