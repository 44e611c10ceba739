//! A position on the command line.

use anyhow::Context;
use lianzhu_rules::{Game, Rules};

#[derive(clap::Args)]
pub struct Position {
    /// The game, such as tictactoe, gomoku, renju, gomoku:20x20 or 6x5x4
    #[arg(long, default_value = "tictactoe")]
    game: Rules,
    /// The stones to start from, as in "3/1x1/3 o" [default: the empty board]
    #[arg(long)]
    fen: Option<String>,
    /// The moves played so far, as in "b2 a1"
    #[arg(long, value_name = "P...", default_value = "", hide_default_value = true)]
    moves: String,
}

impl Position {
    pub fn game(&self) -> anyhow::Result<Game> {
        let from_fen = |fen: &String| Game::from_fen(self.game, fen);
        let mut game = self.fen.as_ref().map_or(Ok(Game::new(self.game)), from_fen)?;
        for word in self.moves.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty()) {
            game.play(word.parse().context("--moves")?).context("--moves")?;
        }
        Ok(game)
    }
}
