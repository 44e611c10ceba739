//! Writing games, so that a file is never left half written.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use lianzhu_rules::{Game, GameTree, Size};

use crate::{Encoding, Format, list, psq, renlib, sgf};

/// Why games cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The format knows only games from the empty board.
    #[error("{0} cannot hold set-up stones or a first move by White: use sgf")]
    Setup(Format),
    /// The format has no way to write a pass.
    #[error("{0} cannot hold a pass: use sgf")]
    Pass(Format),
    /// PSQ was asked to hold this many games.
    #[error("a psq file holds one game, and there are {0}")]
    Several(usize),
    /// RenLib was asked to hold a game on this board.
    #[error("lib holds only 15x15 games, and this one is on {0}: use sgf")]
    Board(Size),
    /// A comment or a label cannot be written in the encoding that was asked for.
    #[error("{0} cannot hold the text '{1}': use utf-8")]
    Text(Encoding, String),
    /// Text was asked for.
    #[error("lib is not a text format")]
    Binary,
    /// The file cannot be written.
    #[error("cannot write {}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
}

/// The games as text, with a line break after each.
pub fn to_text(games: &[GameTree], format: Format) -> Result<String, WriteError> {
    let mut text = String::new();
    for tree in games {
        text += &match format {
            Format::Psq if games.len() > 1 => return Err(WriteError::Several(games.len())),
            Format::Psq | Format::Offsets if *tree.start() != Game::new(tree.rules()) => {
                return Err(WriteError::Setup(format));
            }
            Format::Lib => return Err(WriteError::Binary),
            Format::Sgf => sgf::write(tree, true),
            Format::Psq => psq::write(tree).ok_or(WriteError::Pass(format))?,
            Format::Moves => list::moves_line(tree) + "\n",
            Format::Fen => tree.main_game().fen() + "\n",
            Format::Offsets => list::offsets_line(tree).ok_or(WriteError::Pass(format))? + "\n",
        };
    }
    Ok(text)
}

/// The games as the bytes of a file, with its text in UTF-8.
pub fn to_bytes(games: &[GameTree], format: Format) -> Result<Vec<u8>, WriteError> {
    match format {
        Format::Lib => renlib::to_lib(games, Encoding::UTF_8),
        _ => to_text(games, format).map(String::into_bytes),
    }
}

/// One game as SGF. Without its rule, it is as silent on that as the record that it was read from.
pub fn sgf_text(tree: &GameTree, with_rule: bool) -> String {
    sgf::write(tree, with_rule)
}

/// Saves games. If that fails, an older file at the same path is left as it was.
pub fn write_file(path: &Path, games: &[GameTree], format: Format) -> Result<(), WriteError> {
    write_atomically(path, &to_bytes(games, format)?)
        .map_err(|cause| WriteError::Io { path: path.to_owned(), cause })
}

/// Replaces a file in one step: after a crash it holds either the old bytes or the new.
///
/// A read-only file is refused with [`io::ErrorKind::PermissionDenied`].
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match path.metadata() {
        // Renaming would destroy a device or a pipe,
        Ok(metadata) if !metadata.is_file() => return std::fs::write(path, bytes),
        // and would pass over the file's own permissions.
        Ok(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(_) => drop(File::options().append(true).open(path)?),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Err(_) => {}
    }
    // It would also replace a link rather than its target, which may not exist yet.
    if let Ok(target) = path.read_link() {
        return write_atomically(&path.with_file_name(target), bytes);
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}
