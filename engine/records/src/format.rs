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
}

impl Format {
    /// The format to save in, going by a file's extension. Reading goes by content instead.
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
