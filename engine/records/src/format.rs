//! The formats that a game can be stored in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A way to write games down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Smart Game Format, the only one that keeps everything.
    Sgf,
    /// Piskvork's record of one game.
    Psq,
    /// A game a line: `h8 i9 i7`, after a FEN if it has set-up stones.
    Moves,
    /// A position a line: `3/1x1/3 o`.
    Fen,
    /// Gomocup's openings, one a line: `0,0, 1,-1`.
    Offsets,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 5] =
        [Format::Moves, Format::Sgf, Format::Psq, Format::Fen, Format::Offsets];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Format::Sgf => "sgf",
            Format::Psq => "psq",
            Format::Moves => "moves",
            Format::Fen => "fen",
            Format::Offsets => "offsets",
        }
    }

    /// The format to save in, going by a file's extension. Reading goes by content instead.
    pub fn for_path(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => Some(Format::Moves),
            extension => extension.parse().ok(),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Format, String> {
        (Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text)))
            .ok_or_else(|| format!("expected one of {}", Format::ALL.map(Format::name).join(", ")))
    }
}
