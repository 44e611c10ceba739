//! What the properties of one node mean: moves, set-up stones and notes.

use lianzhu_rules::{Board, Game, Move, Notes, Point, Side, Size};

use super::syntax::{Node, STRUCTURAL};
use crate::problem::excerpt;
use crate::{Fault, ReadError};

impl Node {
    /// Its moves, of which the standard allows one.
    pub fn moves(&self) -> impl Iterator<Item = (Side, &str)> {
        self.properties.entries().flat_map(|(name, values)| {
            let side = match name {
                "B" => Some(Side::Black),
                "W" => Some(Side::White),
                _ => None,
            };
            values.filter_map(move |value| Some((side?, value)))
        })
    }

    /// Who makes its move, if it has one.
    pub fn mover(&self) -> Option<Side> {
        self.moves().next().map(|(side, _)| side)
    }

    /// Whether its move is to be made even if the rules refuse it.
    pub fn is_forced(&self) -> bool {
        self.properties.get("KO").is_some()
    }

    /// Whose turn `PL` says that it is.
    pub fn named_turn(&self) -> Option<Side> {
        match self.properties.get("PL")?.trim() {
            "B" | "b" | "1" => Some(Side::Black),
            "W" | "w" | "2" => Some(Side::White),
            _ => None,
        }
    }

    /// Whether it sets up stones, or a turn, that the game does not already have.
    pub fn changes_position(&self, game: &Game) -> Result<bool, ReadError> {
        let changes_turn = self.mover().is_none() && self.named_turn() == Some(!game.to_move());
        if !self.properties.entries().any(|(name, _)| matches!(name, "AB" | "AW" | "AE")) {
            return Ok(changes_turn);
        }
        let mut board = game.board().clone();
        self.set_up(&mut board)?;
        Ok(changes_turn || board != *game.board())
    }

    pub fn set_up(&self, board: &mut Board) -> Result<(), ReadError> {
        for (name, stone) in [("AE", None), ("AB", Some(Side::Black)), ("AW", Some(Side::White))] {
            if let Some(extra) = self.properties.values(name).nth(board.size().area()) {
                let expected = "no more stones than the board has points";
                return Err(Fault::unexpected(expected, extra).at(self.place));
            }
            for value in self.properties.values(name).filter(|value| !value.trim().is_empty()) {
                // `aa:cc` is the rectangle between two corners.
                let (from, to) = value.split_once(':').unwrap_or((value, value));
                let corner = |text| read_point(text, board.size()).map_err(|f| f.at(self.place));
                let (from, to) = (corner(from)?, corner(to)?);
                for col in from.col.min(to.col)..=from.col.max(to.col) {
                    for row in from.row.min(to.row)..=from.row.max(to.row) {
                        board.set(Point::new(col, row), stone);
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds what it says besides its moves and stones.
    pub fn add_notes_to(&self, notes: &mut Notes) {
        for (name, values) in self.properties.entries() {
            match name {
                "C" => values.for_each(|comment| notes.append_comment(comment)),
                _ if STRUCTURAL.contains(&name) => {}
                _ => notes.add(name, values),
            }
        }
    }
}

pub(super) fn is_resignation(value: &str) -> bool {
    let word = value.trim().to_ascii_lowercase();
    ["resign", "resigns", "resigned", "认输", "認輸", "投了"].contains(&word.as_str())
}

pub(super) fn read_move(value: &str, size: Size) -> Result<Move, Fault> {
    match value.trim().to_ascii_lowercase().as_str() {
        "" | "pass" => Ok(Move::Pass),
        "tt" if size.width <= 19 && size.height <= 19 => Ok(Move::Pass),
        _ => read_point(value, size).map(Move::Place),
    }
}

fn read_point(value: &str, size: Size) -> Result<Point, Fault> {
    let text = value.trim();
    let is_letters = text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    if !is_letters && text.parse::<Point>().is_err() {
        return Err(Fault::unexpected("a point as two letters, such as hh", value));
    }
    size.from_letters(text).ok_or_else(|| Fault::OffBoard(excerpt(value), size))
}
