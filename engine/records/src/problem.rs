//! What can be wrong with a file, and where.

use std::fmt;
use std::path::PathBuf;

use lianzhu_rules::{
    FenError, IllegalMove, Move, Rules, RulesError, SetupError, Side, Size, printable,
};

use crate::Encoding;

/// A place in a text, counting lines and characters from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The character in that line, where that helps.
    pub column: Option<usize>,
}

impl Place {
    pub(crate) fn line(line: usize) -> Place {
        Place { line, column: None }
    }

    /// The line that holds a byte of a text.
    pub(crate) fn of(text: &str, offset: usize) -> Place {
        Place::line(1 + text[..offset].matches('\n').count())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ", column {column}"))
    }
}

/// A bound on what is read, far above any real file, so that no file can exhaust memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The size of a file.
    Bytes,
    /// The games in a file.
    Games,
    /// Variations inside one another.
    Nesting,
}

impl Limit {
    /// The most that is allowed.
    pub const fn most(self) -> usize {
        match self {
            Limit::Bytes => 64 << 20,
            Limit::Games => 1_000_000,
            Limit::Nesting => 10_000,
        }
    }

    pub(crate) fn check(self, count: usize) -> Result<(), Fault> {
        if count > self.most() { Err(Fault::TooLarge(self)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.most();
        match self {
            Limit::Bytes => write!(f, "{} MiB", most >> 20),
            Limit::Games => write!(f, "{most} games"),
            Limit::Nesting => write!(f, "{most} nested variations"),
        }
    }
}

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
    #[error("this is not a text file: expected SGF, PSQ, a list of moves, FENs or openings")]
    Binary,
    /// It is a RenLib library.
    #[error("RenLib libraries cannot be read: export this one as SGF")]
    RenLib,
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

impl Fault {
    pub(crate) fn unexpected(expected: &'static str, found: &str) -> Fault {
        Fault::Unexpected { expected, found: excerpt(found) }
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

/// Something that was read otherwise than the file may have meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Oddity {
    /// The file does not say what its encoding is, or says what cannot be.
    #[error("guessed that the text is in {0}: names and comments may be wrong")]
    GuessedEncoding(Encoding),
    /// The bytes do not fit the encoding that was chosen, marked or declared.
    #[error("this is not text in {0}: names and comments may be wrong")]
    WrongEncoding(Encoding),
    /// An SGF shows signs of another game.
    #[error("this looks like a record of {0}, not of five in a row")]
    OtherGame(&'static str),
    /// A line may be the rest of the numbered game before it.
    #[error("read as another game, since the move numbers do not run on from the line before")]
    BrokenNumbering,
    /// A line may be the rest of the one before, which ends with a separator.
    #[error("read as another game: if it is the rest of the line before, join the two")]
    WrappedLine,
    /// A variation was left out.
    #[error("dropped a variation: {0}")]
    DroppedVariation(Fault),
    /// A variation was cut where the game ends.
    #[error("dropped the moves from {0} on: they come after the end of the game")]
    AfterTheEnd(Move),
    /// A line of prose was passed over.
    #[error("skipped the text '{0}'")]
    SkippedText(String),
    /// The rule's name is not one that we know.
    #[error("ignored the unknown rule '{0}'")]
    UnknownRule(String),
    /// No rule is named, and the moves are legal only under this one.
    #[error("no rule is named, and gomoku does not allow these moves: read as {0}")]
    GuessedRule(Rules),
    /// The record names another game than the caller did.
    #[error("the record says that it is {0}, and is read as that")]
    OwnRules(Rules),
    /// One side moves twice running in renju.
    #[error("one side moves twice running: read as a pass by the other")]
    ImpliedPass,
    /// A pass in a game that has none.
    #[error("skipped a pass, which this game does not allow here")]
    SkippedPass,
    /// Stones are set up in the middle of a game.
    #[error("stones are set up here, so what follows is read as a game of its own")]
    LateSetup,
    /// There were more warnings than anyone would read.
    #[error("further warnings are left out")]
    More,
}

/// An oddity and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Where.
    pub place: Place,
    /// What.
    pub oddity: Oddity,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.oddity)
    }
}
