//! What the engine says of a position, in either of its two forms.

use lianzhu_protocol::Info;
use lianzhu_rules::{Game, Move, Score};

/// An unproven line is only a guess, and no more of it is shown than this.
const GUESSED_PLIES: usize = 4;

/// How the side to move stands.
pub(super) struct Verdict {
    /// The winner's moves in a proven result; negative if the side to move loses.
    pub mate: Option<i32>,
    /// The expected moves, all legal. Never empty.
    pub line: Vec<Move>,
}

impl Verdict {
    /// Reads the response to `query mate`; `None` if it proves nothing.
    pub fn of_response(game: &Game, response: &str) -> Option<Verdict> {
        let mut words = response.split_whitespace();
        let mate = words.next()?.parse().ok().filter(|&moves| moves != 0)?;
        Verdict::checked(game, Some(mate), words.map_while(|word| word.parse().ok()))
    }

    /// Reads the best line of a search; `None` if it has no legal move.
    pub fn of_search(game: &Game, lines: &[Info]) -> Option<Verdict> {
        let best = lines.first()?;
        let mate = best.score.and_then(Score::mate).and_then(|moves| moves.try_into().ok());
        let plies = if mate.is_some() { best.pv.len() } else { GUESSED_PLIES };
        Verdict::checked(game, mate, best.pv.iter().copied().take(plies))
    }

    fn checked(
        game: &Game,
        mate: Option<i32>,
        moves: impl Iterator<Item = Move>,
    ) -> Option<Verdict> {
        let mut game = game.clone();
        let line: Vec<Move> = moves.take_while(|&next| game.play(next).is_ok()).collect();
        (!line.is_empty()).then_some(Verdict { mate, line })
    }

    pub fn wins(&self) -> bool {
        self.mate.is_some_and(|moves| moves > 0)
    }

    pub fn loses(&self) -> bool {
        self.mate.is_some_and(|moves| moves < 0)
    }
}
