//! Why a file cannot be read.

use std::fmt;
use std::path::PathBuf;

use lianzhu_rules::{
    FenError, IllegalMove, Move, Point, Rules, RulesError, SetupError, Side, Size, printable,
};

use crate::{Encoding, Limit, Place};

/// Why a file, or one variation in it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The system's own words for why the file cannot be opened or read.
    #[error("{0}")]
    Io(String),
    /// It passes a limit.
    #[error("the file is over the limit of {0}")]
    TooLarge(Limit),
    /// It is not text.
    #[error("this is not a text file, nor a RenLib library or a Yixin database")]
    Binary,
    /// It is a RenLib library of a later version than RenLib's last.
    #[error("this RenLib library is of version {0}.{1}, and only those up to 3.4 are known")]
    RenLibVersion(u8, u8),
    /// It is not of the format that its name or the user says.
    #[error("this is not {0}")]
    NotOfFormat(&'static str),
    /// A position has two stones on one point.
    #[error("{0} is given twice")]
    Twice(Point),
    /// It ends before something that its format promises.
    #[error("the file is cut short")]
    CutShort,
    /// The words of the library that unpacks or parses it.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// A game's text is not in the file's encoding.
    #[error("its text is not valid in the file's encoding")]
    InvalidText,
    /// A game of a collection is empty.
    #[error("it has no moves")]
    NoMoves,
    /// The caller wanted no more.
    #[error("cancelled")]
    Cancelled,
    /// It is empty, or only prose.
    #[error("no game found: expected SGF, PSQ, a list of moves such as h8 i9, FENs or openings")]
    NoGame,
    /// Something else stands where the format wants a certain thing.
    #[error("expected {expected}, found '{found}'")]
    Unexpected {
        /// What should be there.
        expected: &'static str,
        /// What is there, cut short if it is long.
        found: String,
    },
    /// The text ends inside a value or a game.
    #[error("this '{0}' is never closed: the file may be cut short")]
    Unclosed(char),
    /// Some of a list's moves are in brackets, and others are not.
    #[error("{0} is in brackets, so it may be an alternative: remove the move or its brackets")]
    Bracketed(String),
    /// A list holds an opening rule or one of its decisions.
    #[error(
        "'{0}' belongs to an opening rule, and a list holds stones alone: leave it out, or use SGF"
    )]
    Decision(String),
    /// A coordinate lies outside the board.
    #[error("'{0}' is off the {1} board")]
    OffBoard(String, Size),
    /// The rules refuse a move.
    #[error("move {number}: {cause} (read as {rules})")]
    Illegal {
        /// The move's number, from 1.
        number: usize,
        /// Why it is refused.
        cause: IllegalMove,
        /// The game that the record was taken to be.
        rules: Rules,
    },
    /// One side moves twice running.
    #[error("move {number}: {side:?} plays {played} out of turn")]
    OutOfTurn {
        /// The move's number, from 1.
        number: usize,
        /// Who plays it.
        side: Side,
        /// The move.
        played: Move,
    },
    /// The size and rule make no game.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A FEN gives no position.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// Set-up stones make no position.
    #[error("set-up stones refused: {0}")]
    Setup(#[from] SetupError),
    /// An opening is for another board than the match.
    #[error("this opening is for a {found} board, but the game is {wanted}")]
    OtherBoard {
        /// The opening's board.
        found: Size,
        /// The match's game.
        wanted: Rules,
    },
    /// An opening leaves nothing to play.
    #[error("this opening is already a finished game of {0}")]
    Finished(Rules),
}

impl From<std::io::Error> for Fault {
    /// An error that is not the system's is that of a decompressor.
    fn from(error: std::io::Error) -> Fault {
        match error.raw_os_error() {
            Some(_) => Fault::Io(error.to_string()),
            None if error.kind() == std::io::ErrorKind::UnexpectedEof => Fault::CutShort,
            None => Fault::damaged(error),
        }
    }
}

impl Fault {
    pub(crate) fn unexpected(expected: &'static str, found: &str) -> Fault {
        Fault::Unexpected { expected, found: excerpt(found) }
    }

    pub(crate) fn damaged(cause: impl fmt::Display) -> Fault {
        let start: String = cause.to_string().chars().take(200).collect();
        Fault::Damaged(printable(&start).into_owned())
    }

    pub(crate) fn at(self, place: Place) -> ReadError {
        ReadError { place: Some(place), ..self.into() }
    }
}

/// The start of some outside text, safe to print on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut start: String = characters.by_ref().take(LENGTH).collect();
    start.extend(characters.next().map(|_| '…'));
    printable(&start).into_owned()
}

/// A file that cannot be read: its name, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The file, unless the text came from elsewhere.
    pub path: Option<PathBuf>,
    /// Where, unless the whole file is at fault.
    pub place: Option<Place>,
    /// Why.
    pub fault: Fault,
    /// The encoding that the text was read in, if that may be the real cause.
    pub guessed: Option<Encoding>,
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> ReadError {
        ReadError { path: None, place: None, fault, guessed: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.iter().try_for_each(|path| write!(f, "{}: ", path.display()))?;
        self.place.iter().try_for_each(|place| write!(f, "{place}: "))?;
        self.fault.fmt(f)?;
        self.guessed
            .iter()
            .try_for_each(|it| write!(f, " (read as {it}, which may be the wrong encoding)"))
    }
}

impl std::error::Error for ReadError {}
