//! The formats that a game can be stored in.

use std::path::Path;

use strum::{Display, EnumString, VariantNames};

/// A way to write games down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = String, parse_err_fn = unknown)]
pub enum Format {
    /// A game a line: `h8 i9 i7`, after a FEN if it has set-up stones.
    Moves,
    /// Smart Game Format, the only one that keeps everything.
    Sgf,
    /// Piskvork's record of one game.
    Psq,
    /// A position a line: `3/1x1/3 o`.
    Fen,
    /// Gomocup's openings, one a line: `0,0, 1,-1`.
    Offsets,
    /// RenLib's library: one tree on 15x15. It is the only format that is not text.
    Lib,
}

impl Format {
    /// The format to save in, going by a file's extension. Reading goes by content first.
    pub fn for_path(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => Some(Format::Moves),
            extension => extension.parse().ok(),
        }
    }
}

fn unknown(_: &str) -> String {
    format!("expected one of {}", Format::VARIANTS.join(", "))
}

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = String, parse_err_fn = unknown_input)]
pub enum InputFormat {
    /// Smart Game Format.
    Sgf,
    /// Piskvork's record.
    Psq,
    /// The record of China's computer games contests.
    C5,
    /// A list of moves, FENs or offsets.
    #[strum(to_string = "moves", serialize = "fen", serialize = "offsets")]
    Moves,
    /// RenLib's library.
    #[strum(to_string = "lib", serialize = "renlib")]
    Lib,
    /// Yixin's and Rapfi's database of positions.
    #[strum(to_string = "db", serialize = "yixin")]
    Db,
    /// RenjuNet's database of games.
    #[strum(to_string = "rif", serialize = "renjunet")]
    Rif,
    /// PlayOK's games.
    Playok,
    /// RenLib's games, one a line.
    Bdt,
    /// One game, a byte a move.
    Pos,
    /// Yixin-Board's saved game.
    Sav,
    /// Piskvork's older record.
    Rec,
    /// A set of puzzles.
    #[strum(to_string = "json", serialize = "puzzles")]
    Json,
}

impl InputFormat {
    /// The extensions that such files have.
    pub const EXTENSIONS: [&str; 13] =
        ["sgf", "psq", "txt", "fen", "lib", "db", "rif", "gz", "bdt", "pos", "sav", "rec", "json"];

    /// The format that a file's name gives, if it is one whose content may not show it.
    pub(crate) fn for_path(path: &Path) -> Option<InputFormat> {
        use InputFormat::{Bdt, Db, Lib, Pos, Rec, Sav};
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let (_, extension) = name.trim_end_matches(".gz").rsplit_once('.')?;
        extension.parse().ok().filter(|format| [Lib, Db, Bdt, Pos, Sav, Rec].contains(format))
    }
}

fn unknown_input(_: &str) -> String {
    format!("expected one of {}", InputFormat::VARIANTS.join(", "))
}
