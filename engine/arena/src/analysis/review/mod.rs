//! Finds the mistakes in a game, and the one that lost it.

mod mistake;
mod reviewer;

use lianzhu_client::{Launch, Spec};
use lianzhu_rules::{Game, GameTree, NodeId, Side, Turns, Verdict};

use super::{AnalysisError, Outlook};
pub use mistake::{Cause, Mistake};
pub use reviewer::review;

/// As [`review`], for a game that may have an opening rule. No stone of the opening is a mistake:
/// it was meant to leave the game even, was kept to a square, or was picked by the opponent.
pub fn review_turns(
    turns: &Turns,
    engine: &Spec,
    launch: &Launch,
    progress: impl FnMut(usize, usize),
) -> Result<Review, AnalysisError> {
    let mut review = review(turns.game(), engine, launch, progress)?;
    let opening = opening_stones(turns);
    review.mistakes.retain(|mistake| mistake.index >= opening);
    Ok(review)
}

/// How many stones were placed while the opening rule had a say.
pub fn opening_stones(turns: &Turns) -> usize {
    let mut earlier = turns.clone();
    loop {
        let stones = earlier.game().moves().len();
        match earlier.undo() {
            Some(_) if earlier.in_opening() => return stones,
            Some(_) => {}
            None => return 0,
        }
    }
}

/// What an engine made of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// The game.
    pub game: Game,
    /// How the side to move stood at the start, and after each move.
    pub outlooks: Vec<Outlook>,
    /// In the order played.
    pub mistakes: Vec<Mistake>,
}

impl Review {
    /// Black's expected result at the start and after each move, for a graph.
    pub fn black_win_rates(&self) -> Vec<f64> {
        let first = self.game.start().to_move();
        let rate = |(side, outlook): (Side, &Outlook)| match side {
            Side::Black => outlook.win_rate,
            Side::White => 1.0 - outlook.win_rate,
        };
        [first, !first].into_iter().cycle().zip(&self.outlooks).map(rate).collect()
    }

    /// The side that has lost at the end, on the board or by force.
    pub fn loser(&self) -> Option<Side> {
        match self.outlooks.last()?.verdict? {
            Verdict::Loss => Some(self.game.to_move()),
            Verdict::Win => Some(!self.game.to_move()),
            Verdict::Draw => None,
        }
    }

    /// The loser's last mistake that [loses](Mistake::loses).
    pub fn losing_move(&self) -> Option<&Mistake> {
        let loser = self.loser()?;
        self.mistakes.iter().rfind(|mistake| mistake.side == loser && mistake.loses())
    }

    /// Marks each mistake in a tree that holds the game: a comment in the caller's words, SGF's
    /// sign for a bad move, and the better line as a variation. Doing so twice adds nothing.
    pub fn annotate(&self, tree: &mut GameTree, words: impl Fn(&Mistake) -> String) {
        // After a forced move, the game starts again from its stones.
        let start = self.game.start();
        let first = tree.line_from(NodeId::ROOT).find(|&node| tree.game_at(node) == start);
        let Some(mut node) = first else { return };
        for (index, &played) in self.game.moves().iter().enumerate() {
            let Some(next) = tree.find(node, played) else { return };
            if let Some(mistake) = self.mistakes.iter().find(|mistake| mistake.index == index) {
                let (notes, comment) = (tree.notes_mut(next), words(mistake));
                notes.set("BM", if mistake.is_blunder() { "2" } else { "1" });
                if !notes.comment.contains(&comment) {
                    notes.append_comment(&comment);
                }
                let mut cursor = tree.cursor(node);
                let _ =
                    mistake.before.line.iter().try_for_each(|&next| cursor.play(next).map(drop));
            }
            node = next;
        }
    }
}
