//! A position on the command line.

use anyhow::{Context, ensure};
use lianzhu_rules::{Game, OpeningRule, Player, Rules, Turns};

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

    /// The same under an opening rule, whose decisions are among the moves.
    pub fn turns(&self, rule: OpeningRule) -> anyhow::Result<Turns> {
        if rule == OpeningRule::None {
            return Ok(Turns::new(self.game()?, Player::First));
        }
        ensure!(
            self.fen.is_none(),
            "--fen cannot go with --opening-rule, which starts from the empty board"
        );
        let mut turns = Turns::under(self.game, rule, Player::First)?;
        for word in self.moves.split_whitespace() {
            // Commas part the points of an offer, and otherwise the words.
            let words = if word.contains(':') { word.to_owned() } else { word.replace(',', " ") };
            turns.act_words(&words).context("--moves")?;
        }
        Ok(turns)
    }
}
