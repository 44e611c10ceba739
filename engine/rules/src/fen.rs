//! FEN: rows from the top, of `x`, `o` and runs of empty points, then the side to move.

use crate::{Board, Game, Point, Rules, SetupError, Side, Size};

/// Why a FEN gives no position.
///
/// ```
/// # use lianzhu_rules::{FenError, Game, Rules};
/// assert_eq!(Game::from_fen(Rules::TICTACTOE, "3/3/3 w"), Err(FenError::Side("w".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    /// It is not two words.
    #[error("FEN '{0}' should be the rows and the side to move, such as 3/1x1/3 o")]
    Words(String),
    /// It has the wrong number of rows.
    #[error("FEN '{rows}' has {found} rows, but the board is {size}")]
    Height {
        /// The FEN's first word.
        rows: String,
        /// The number of rows in it.
        found: usize,
        /// The board's size.
        size: Size,
    },
    /// A row is too short or too long.
    #[error("FEN row '{row}' does not have the {width} points of this board's rows")]
    Width {
        /// The row at fault.
        row: String,
        /// The board's width.
        width: u8,
    },
    /// A row holds something else than stones and runs.
    #[error("FEN row '{row}' holds '{found}': expected x, o or a count of empty points")]
    Character {
        /// The row at fault.
        row: String,
        /// The character at fault.
        found: char,
    },
    /// The second word names no side.
    #[error("FEN side to move '{0}' should be x or o")]
    Side(String),
    /// The stones make no position.
    #[error("FEN refused: {0}")]
    Setup(SetupError),
}

impl Game {
    /// A game that starts from a FEN. The stone counts need not balance.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules};
    /// let game = Game::from_fen(Rules::TICTACTOE, "3/1X1/3 O").unwrap();
    /// assert_eq!(game.fen(), "3/1x1/3 o");
    /// ```
    pub fn from_fen(rules: Rules, fen: &str) -> Result<Game, FenError> {
        let [rows, side] = fen.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(FenError::Words(fen.to_owned()));
        };
        let size = rules.size();
        let found = rows.split('/').count();
        if found != usize::from(size.height) {
            return Err(FenError::Height { rows: rows.to_owned(), found, size });
        }
        let mut board = Board::new(rules);
        for (row, text) in (0..size.height).rev().zip(rows.split('/')) {
            for (col, stone) in (0..).zip(read_row(text, size.width)?) {
                board.set(Point::new(col, row), stone);
            }
        }
        let to_move =
            side.parse().ok().and_then(side_of).ok_or_else(|| FenError::Side(side.to_owned()))?;
        Game::from_board(board, to_move).map_err(FenError::Setup)
    }

    /// The current position as a FEN.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules};
    /// let game = Game::from_text(Rules::TICTACTOE, "a1 b1 a2 b2").unwrap();
    /// assert_eq!(game.fen(), "3/xo1/xo1 x");
    /// ```
    pub fn fen(&self) -> String {
        let size = self.rules().size();
        let rows: Vec<String> =
            (0..size.height).rev().map(|row| write_row(self.board(), row)).collect();
        format!("{} {}", rows.join("/"), self.to_move().letter())
    }
}

fn side_of(letter: char) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| side.letter() == letter.to_ascii_lowercase())
}

fn read_row(text: &str, width: u8) -> Result<Vec<Option<Side>>, FenError> {
    let wrong_width = || FenError::Width { row: text.to_owned(), width };
    let mut cells = Vec::new();
    let mut rest = text;
    while let Some(found) = rest.chars().next() {
        if let Some(side) = side_of(found) {
            cells.push(Some(side));
            rest = &rest[1..];
        } else if matches!(found, '1'..='9') {
            let (digits, after) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
            let run: u8 = digits.parse().map_err(|_| wrong_width())?;
            cells.resize(cells.len() + usize::from(run), None);
            rest = after;
        } else {
            return Err(FenError::Character { row: text.to_owned(), found });
        }
        if cells.len() > usize::from(width) {
            return Err(wrong_width());
        }
    }
    if cells.len() == usize::from(width) { Ok(cells) } else { Err(wrong_width()) }
}

fn write_row(board: &Board, row: u8) -> String {
    let cells: Vec<_> =
        (0..board.size().width).map(|col| board.get(Point::new(col, row))).collect();
    cells
        .chunk_by(|a, b| a.is_none() && b.is_none())
        .map(|run| run[0].map_or_else(|| run.len().to_string(), |side| side.letter().to_string()))
        .collect()
}
