//! Points inside notes, written as in SGF, and moving them when the board is turned.

use std::collections::BTreeSet;

use super::Notes;
use super::analysis::LINE;
use super::markup::LABELS;
use crate::{Action, GameTree, Offer, Point, Size};

/// The properties that hold a set of points.
const SETS: [&str; 9] = ["TR", "SQ", "CR", "MA", "SL", "DD", "VW", "TB", "TW"];
/// Arrows and lines, each from one point to another.
const SEGMENTS: [&str; 2] = ["AR", "LN"];

impl Size {
    /// A point of the board as SGF writes it: its column, then its row from the top.
    ///
    /// ```
    /// # use lianzhu_rules::Size;
    /// let (size, point) = (Size::new(15, 15), "b15".parse().unwrap());
    /// assert_eq!(size.letters(point), "ba");
    /// assert_eq!(size.from_letters("BA"), Some(point));
    /// ```
    pub fn letters(self, point: Point) -> String {
        let (x, y) = self.to_top_left(point);
        [x, y].map(|coordinate| char::from(b'a' + coordinate)).iter().collect()
    }

    /// The inverse of [`Size::letters`]. It also takes `h8`, as some programs write.
    pub fn from_letters(self, text: &str) -> Option<Point> {
        let number = |letter: u8| i64::from(letter.to_ascii_lowercase() - b'a');
        match *text.trim().as_bytes() {
            [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
                self.from_top_left(number(x), number(y))
            }
            _ => text.trim().parse().ok().filter(|&point| self.contains(point)),
        }
    }

    /// The points of an SGF value: one, or the rectangle between two corners, as in `aa:cc`.
    fn rectangle(self, value: &str) -> Option<impl Iterator<Item = Point>> {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let from = self.from_letters(from)?;
        let to = self.from_letters(to)?;
        let rows = from.row.min(to.row)..=from.row.max(to.row);
        let columns = from.col.min(to.col)..=from.col.max(to.col);
        Some(columns.flat_map(move |col| rows.clone().map(move |row| Point::new(col, row))))
    }
}

impl Notes {
    /// The points of a property, leaving out values that name none.
    pub(super) fn points(&self, size: Size, name: &str) -> BTreeSet<Point> {
        let values: BTreeSet<&str> = self.values(name).collect();
        values.into_iter().filter_map(|value| size.rectangle(value)).flatten().collect()
    }

    /// The same notes, with every label, mark, arrow, offer and line of analysis moved, and each
    /// point that the comment names in small letters. In capitals, `D4` is more often an opening.
    ///
    /// ```
    /// # use lianzhu_rules::{Notes, Point, Size};
    /// let mut notes = Notes::default();
    /// notes.set("LB", "ab:good");
    /// notes.append_comment("Not a1 (as in B1, or a10), but b3。");
    /// let moved = notes.moved(Size::new(3, 3), |point| Point::new(point.col + 1, point.row));
    /// assert_eq!(moved.get("LB"), Some("bb:good"));
    /// assert_eq!(moved.comment, "Not b1 (as in B1, or a10), but c3。");
    /// ```
    pub fn moved(&self, size: Size, mut to: impl FnMut(Point) -> Point) -> Notes {
        let comment = moved_text(&self.comment, size, &mut to);
        let mut moved = Notes { comment, ..Notes::default() };
        for (name, values) in self.entries() {
            let values = values.map(|value| {
                moved_value(name, value, size, &mut to).unwrap_or_else(|| value.to_owned())
            });
            moved.add(name, values);
        }
        moved
    }
}

/// A word that holds a slash or the like may be an address, and is left alone.
fn moved_text(text: &str, size: Size, to: &mut impl FnMut(Point) -> Point) -> String {
    let ends_word = |c: char| !c.is_ascii_alphanumeric() && !"/_=@%#".contains(c);
    let mut moved = String::with_capacity(text.len());
    for piece in text.split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word);
        match word.parse::<Point>() {
            Ok(point) if size.contains(point) && point.to_string() == word => {
                moved.push_str(&to(point).to_string());
                moved.push_str(&piece[word.len()..]);
            }
            _ => moved.push_str(piece),
        }
    }
    moved
}

/// `None` if the value holds no point.
fn moved_value(
    name: &str,
    value: &str,
    size: Size,
    to: &mut impl FnMut(Point) -> Point,
) -> Option<String> {
    let mut point = |text: &str| size.from_letters(text).map(&mut *to);
    let pair = |one: Point, other: Point| format!("{}:{}", size.letters(one), size.letters(other));
    match name {
        LABELS => {
            let (at, text) = value.split_once(':')?;
            Some(format!("{}:{text}", size.letters(point(at)?)))
        }
        _ if SEGMENTS.contains(&name) => {
            let (tail, head) = value.split_once(':')?;
            Some(pair(point(tail)?, point(head)?))
        }
        _ if SETS.contains(&name) || name == LINE => {
            let Some((one, other)) = value.split_once(':') else {
                return Some(size.letters(point(value)?));
            };
            let [one, other] = [point(one)?, point(other)?];
            let top_left = Point::new(one.col.min(other.col), one.row.max(other.row));
            let bottom_right = Point::new(one.col.max(other.col), one.row.min(other.row));
            Some(pair(top_left, bottom_right))
        }
        GameTree::DECISIONS => {
            let Action::Offer(offer) = value.trim().parse().ok()? else { return None };
            let points = offer.points().iter().map(|&at| size.contains(at).then(|| to(at)));
            let points: Option<Vec<Point>> = points.collect();
            Some(Action::Offer(Offer::new(&points?)?).to_string())
        }
        _ => None,
    }
}
