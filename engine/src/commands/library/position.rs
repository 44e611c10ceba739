//! A position to look up.

use anyhow::Context;
use lianzhu_library::Library;
use lianzhu_rules::{Game, Rules};

#[derive(clap::Args)]
pub struct Position {
    /// The game, such as gomoku, standard or renju. Each has its own positions [default: gomoku,
    /// or if the library has none, that of its latest record]
    #[arg(long)]
    pub game: Option<Rules>,
    /// The stones to start from, as a FEN [default: the empty board]
    #[arg(long)]
    fen: Option<String>,
    /// The moves to the position, in any orientation and order, as in "h8 i9 i7"
    #[arg(long, value_name = "P...")]
    moves: Option<String>,
}

impl Position {
    pub fn is_given(&self) -> bool {
        self.fen.is_some() || self.moves.is_some()
    }

    /// A study may go on after a five or a foul, so any move on an empty point is taken.
    pub fn game(&self, library: &Library) -> anyhow::Result<Game> {
        let rules = self.game.map_or_else(|| usual_rules(library), Ok)?;
        let from_fen = |fen: &String| Game::from_fen(rules, fen);
        let mut game = self.fen.as_ref().map_or(Ok(Game::new(rules)), from_fen)?;
        let moves = self.moves.as_deref().unwrap_or_default().replace(',', " ");
        for word in moves.split_whitespace() {
            game.force(word.parse().context("--moves")?).context("--moves")?;
        }
        Ok(game)
    }
}

fn usual_rules(library: &Library) -> anyhow::Result<Rules> {
    let held = library.rule_sets()?;
    let other = held.first().filter(|_| !held.contains(&Rules::GOMOKU));
    Ok(other.copied().unwrap_or(Rules::GOMOKU))
}
