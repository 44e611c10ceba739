//! What was dropped or guessed in a file that could be read.

use std::fmt;

use lianzhu_rules::{Move, Rules};

use crate::{Encoding, Fault, Place};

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
    /// A game of a collection, or a position of a database, was left out.
    #[error("skipped {0}: {1}")]
    Skipped(String, Fault),
    /// A file ends where more was promised.
    #[error("the file ends early, and may be cut short: kept what was read")]
    EndsEarly,
    /// Something follows the end of the record.
    #[error("ignored what follows the end of the record")]
    Trailing,
    /// Some texts of a binary file are not in the encoding of the others.
    #[error("this text is not in {0}, and is read as windows-1252")]
    StrayText(Encoding),
    /// A game refers to a player, tournament or rule that the file does not list before it.
    #[error("the file lists no {0} with the id '{1}'")]
    Unlisted(&'static str, String),
    /// The opening rule or its decisions do not fit the stones.
    #[error("kept the stones, but their opening does not fit them: {0}")]
    Opening(String),
    /// There were more warnings than anyone would read.
    #[error("further warnings are left out")]
    More,
}

impl Oddity {
    /// Whether part of the file was left out, or may have been.
    pub fn drops_part(&self) -> bool {
        use Oddity::{
            AfterTheEnd, DroppedVariation, EndsEarly, More, OtherGame, Skipped, Trailing,
        };
        matches!(
            self,
            DroppedVariation(_)
                | AfterTheEnd(_)
                | OtherGame(_)
                | Skipped(..)
                | EndsEarly
                | Trailing
                | More
        )
    }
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
