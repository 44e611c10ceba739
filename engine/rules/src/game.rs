//! A game in progress: a starting position, the moves since, and how it ended.

use crate::{
    Action, ActionError, Board, Foul, Move, OpeningFault, OpeningRule, Point, PointError, Rules,
    Side, Size, Variant,
};

/// Who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side did.
    Win(Side),
    /// Nobody did.
    Draw,
}

/// How the rules ended a game.
///
/// ```
/// # use lianzhu_rules::{Ending, Game, Outcome, Rules};
/// let game = Game::from_text(Rules::RENJU, "h8 i9 i7 pass pass").unwrap();
/// assert_eq!(game.ending(), Some(&Ending::TwoPasses));
/// assert_eq!(game.outcome(), Some(Outcome::Draw));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A side made a winning line.
    Line {
        /// The winner.
        side: Side,
        /// The line, from end to end.
        points: Vec<Point>,
    },
    /// Black played a forbidden point.
    Foul(Foul),
    /// No point is left.
    FullBoard,
    /// Both sides passed, one after the other.
    TwoPasses,
}

impl Ending {
    /// Who won.
    pub fn outcome(&self) -> Outcome {
        match self {
            Ending::Line { side, .. } => Outcome::Win(*side),
            Ending::Foul(_) => Outcome::Win(Side::White),
            Ending::FullBoard | Ending::TwoPasses => Outcome::Draw,
        }
    }
}

/// Why a move cannot be played. A renju foul is not among them: it is a legal move that loses.
///
/// ```
/// # use lianzhu_rules::{Game, IllegalMove, Rules};
/// assert_eq!(Game::from_text(Rules::GOMOKU, "h8 pass"), Err(IllegalMove::Pass));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The text names no move.
    #[error(transparent)]
    Unreadable(#[from] PointError),
    /// The game has ended.
    #[error("{0} comes after the end of the game")]
    GameOver(Move),
    /// The board has no such point.
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    /// The point holds a stone.
    #[error("{0} is already taken")]
    Taken(Point),
    /// The rules allow no pass here.
    #[error("pass is allowed only in renju, after the third stone")]
    Pass,
    /// The text names no decision.
    #[error(transparent)]
    UnreadableDecision(ActionError),
    /// The opening rule forbids it.
    #[error("opening rule {0}: {1}")]
    Opening(OpeningRule, OpeningFault),
    /// There is nothing to decide.
    #[error("{0} needs an opening rule, and this game has none")]
    NoOpeningRule(Action),
    /// A record holds a move among its decisions.
    #[error("{0} is a move, not a decision")]
    NotDecision(Move),
}

impl From<ActionError> for IllegalMove {
    fn from(error: ActionError) -> IllegalMove {
        match error {
            ActionError::Point(error) => IllegalMove::Unreadable(error),
            other => IllegalMove::UnreadableDecision(other),
        }
    }
}

/// Why stones make no position.
///
/// ```
/// # use lianzhu_rules::{Board, Game, Point, Rules, SetupError, Side};
/// let mut board = Board::new(Rules::TICTACTOE);
/// for col in 0..3 {
///     board.set(Point::new(col, 0), Some(Side::Black));
///     board.set(Point::new(col, 1), Some(Side::White));
/// }
/// assert_eq!(Game::from_board(board, Side::Black), Err(SetupError::BothHaveLines));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// There would be two winners.
    #[error("both sides have a winning line")]
    BothHaveLines,
}

/// A position with its history.
///
/// ```
/// # use lianzhu_rules::{Game, Outcome, Rules, Side};
/// let mut game = Game::from_text(Rules::TICTACTOE, "a1 b1 a2 b2").unwrap();
/// game.play("a3".parse().unwrap()).unwrap();
/// assert_eq!(game.outcome(), Some(Outcome::Win(Side::Black)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    to_move: Side,
    moves: Vec<Move>,
    stones: usize,
    ending: Option<Ending>,
}

impl Game {
    /// An empty board, with Black to move.
    pub fn new(rules: Rules) -> Game {
        Game {
            board: Board::new(rules),
            to_move: Side::Black,
            moves: Vec::new(),
            stones: 0,
            ending: None,
        }
    }

    /// A game that starts from set-up stones. It is already over if they hold a winning line or
    /// fill the board. Set-up stones are never fouls.
    ///
    /// ```
    /// # use lianzhu_rules::{Board, Game, Rules, Side};
    /// let game = Game::from_board(Board::new(Rules::TICTACTOE), Side::White).unwrap();
    /// assert_eq!(game.fen(), "3/3/3 o");
    /// ```
    pub fn from_board(board: Board, to_move: Side) -> Result<Game, SetupError> {
        if Side::BOTH.iter().all(|&side| line_of(&board, side).is_some()) {
            return Err(SetupError::BothHaveLines);
        }
        Ok(Game::set_up(board, to_move))
    }

    /// As [`Game::from_board`], but if both sides have a line, Black's counts.
    pub(crate) fn set_up(board: Board, to_move: Side) -> Game {
        let stones = board.stones().count();
        let line = Side::BOTH.into_iter().find_map(|side| line_of(&board, side));
        let ending = line.or((stones == board.size().area()).then_some(Ending::FullBoard));
        Game { board, to_move, moves: Vec::new(), stones, ending }
    }

    /// The game after some moves from the empty board.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Point, Rules};
    /// let game = Game::from_moves(Rules::TICTACTOE, [Point::new(1, 1).into()]);
    /// assert_eq!(game, Game::from_text(Rules::TICTACTOE, "b2"));
    /// ```
    pub fn from_moves(
        rules: Rules,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Game, IllegalMove> {
        let mut game = Game::new(rules);
        moves.into_iter().try_for_each(|next| game.play(next))?;
        Ok(game)
    }

    /// As [`Game::from_moves`], for moves separated by spaces: `h8 i9 i7`.
    pub fn from_text(rules: Rules, moves: &str) -> Result<Game, IllegalMove> {
        let moves: Result<Vec<Move>, _> = moves.split_whitespace().map(str::parse).collect();
        Game::from_moves(rules, moves?)
    }

    /// The rule set.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The stones now on the board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whose turn it is, or would be if the game were not over.
    #[inline]
    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// The moves since the starting position.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of stones on the board, set-up stones included.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules, Side};
    /// let game = Game::from_text(Rules::RENJU, "h8 i9 i7 pass").unwrap();
    /// assert_eq!((game.stone_count(), game.to_move(), game.is_over()), (3, Side::Black, false));
    /// ```
    #[inline]
    pub fn stone_count(&self) -> usize {
        self.stones
    }

    /// The starting position: this game with every move taken back.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules};
    /// let game = Game::from_text(Rules::TICTACTOE, "a1 b1 a2 b2").unwrap();
    /// assert_eq!(game.start(), Game::new(Rules::TICTACTOE));
    /// ```
    pub fn start(&self) -> Game {
        let mut start = self.clone();
        while start.undo().is_some() {}
        start
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Who won, if the game has ended.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().map(Ending::outcome)
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// The line that won the game; empty if none did.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Point, Rules};
    /// let game = Game::from_text(Rules::TICTACTOE, "a1 b1 a2 b2 a3").unwrap();
    /// assert_eq!(game.winning_line(), [0, 1, 2].map(|row| Point::new(0, row)));
    /// ```
    pub fn winning_line(&self) -> &[Point] {
        match &self.ending {
            Some(Ending::Line { points, .. }) => points,
            _ => &[],
        }
    }

    /// The points that can be played, fouls included, in reading order.
    pub fn legal_points(&self) -> Vec<Point> {
        if self.is_over() { Vec::new() } else { self.board.empty_points().collect() }
    }

    /// The legal points that are not fouls for the side to move, in reading order.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules};
    /// let game = Game::from_text(Rules::RENJU, "h8 a1 i8 a3 j9 a5 j10 a7").unwrap();
    /// assert_eq!((game.legal_points().len(), game.safe_points().len()), (217, 216));
    /// ```
    pub fn safe_points(&self) -> Vec<Point> {
        let mut points = self.legal_points();
        points.retain(|&point| !self.board.is_forbidden(point, self.to_move));
        points
    }

    /// Whether the side to move may pass.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules};
    /// let can_pass = |moves| Game::from_text(Rules::RENJU, moves).unwrap().can_pass();
    /// assert!(!can_pass("h8 i9") && can_pass("h8 i9 i7"));
    /// ```
    pub fn can_pass(&self) -> bool {
        !self.is_over() && self.rules().variant() == Variant::Renju && self.stones >= 3
    }

    /// Why the move cannot be played, if it cannot.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules};
    /// let game = Game::from_text(Rules::TICTACTOE, "a1 b1 a2 b2").unwrap();
    /// let refusal = game.check("b2".parse().unwrap()).unwrap_err();
    /// assert_eq!(refusal.to_string(), "b2 is already taken");
    /// ```
    pub fn check(&self, next: Move) -> Result<(), IllegalMove> {
        let size = self.rules().size();
        match next {
            _ if self.is_over() => Err(IllegalMove::GameOver(next)),
            Move::Pass if !self.can_pass() => Err(IllegalMove::Pass),
            Move::Place(point) if !size.contains(point) => Err(IllegalMove::OffBoard(point, size)),
            Move::Place(point) if self.board.get(point).is_some() => Err(IllegalMove::Taken(point)),
            _ => Ok(()),
        }
    }

    /// Plays a move, or leaves the game as it was and says why not.
    pub fn play(&mut self, next: Move) -> Result<(), IllegalMove> {
        self.check(next)?;
        self.ending = self.ending_after(next);
        if let Move::Place(point) = next {
            self.board.set(point, Some(self.to_move));
            self.stones += 1;
        }
        self.moves.push(next);
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Takes back the last move and returns it.
    ///
    /// ```
    /// # use lianzhu_rules::{Game, Rules};
    /// let mut game = Game::from_text(Rules::TICTACTOE, "b2").unwrap();
    /// assert_eq!((game.undo(), game.undo()), ("b2".parse().ok(), None));
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        if let Move::Place(point) = last {
            self.board.set(point, None);
            self.stones -= 1;
        }
        self.to_move = !self.to_move;
        self.ending = None;
        Some(last)
    }

    fn ending_after(&self, next: Move) -> Option<Ending> {
        let side = self.to_move;
        let Move::Place(point) = next else {
            return (self.moves.last() == Some(&Move::Pass)).then_some(Ending::TwoPasses);
        };
        if let Some(points) = self.board.winning_line(point, side) {
            return Some(Ending::Line { side, points });
        }
        if side == Side::Black
            && let Some(foul) = self.board.foul(point)
        {
            return Some(Ending::Foul(foul));
        }
        (self.stones + 1 == self.rules().size().area()).then_some(Ending::FullBoard)
    }
}

fn line_of(board: &Board, side: Side) -> Option<Ending> {
    let mut stones = board.stones().filter(|&(_, owner)| owner == side);
    let points = stones.find_map(|(point, _)| board.winning_line(point, side))?;
    Some(Ending::Line { side, points })
}

/// The number of ways to play `depth` more stones. Fouls count, and end their game; passes do not.
///
/// ```
/// # use lianzhu_rules::{Game, Rules, perft};
/// assert_eq!(perft(&mut Game::new(Rules::TICTACTOE), 3), 9 * 8 * 7);
/// ```
pub fn perft(game: &mut Game, depth: u32) -> u64 {
    match depth {
        0 => 1,
        _ if game.is_over() => 0,
        1 => (game.rules().size().area() - game.stone_count()) as u64,
        _ => (game.legal_points().into_iter())
            .map(|point| {
                game.play(point.into()).expect("the point is legal");
                let count = perft(game, depth - 1);
                game.undo();
                count
            })
            .sum(),
    }
}
