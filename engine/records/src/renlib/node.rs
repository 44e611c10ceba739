//! The bytes of a library's header and nodes.

use lianzhu_rules::Move;

use super::{BOARD_TEXT, COMMENT, EXTENDED, HEADER_LENGTH, OLD_COMMENT, SIGNATURE, SIZE, VERSION};
use crate::{Fault, Place};

/// The point h8, with which a library that has no header starts.
const CENTRE: u8 = 0x78;

pub(super) struct Node<'a> {
    pub place: Place,
    point: u8,
    flags: u8,
    pub comment: &'a [u8],
    pub board_text: &'a [u8],
}

impl Node<'_> {
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Its point is 16 times the row from the top, plus the column from 1. 0 is a pass or the root.
    pub fn played(&self) -> Result<Move, Fault> {
        if self.point == 0 {
            return Ok(Move::Pass);
        }
        let point = SIZE.from_top_left(i64::from(self.point % 16) - 1, (self.point / 16).into());
        point.map(Move::Place).ok_or_else(|| Fault::OffBoard(format!("{:02X}", self.point), SIZE))
    }

    /// Whether its comment is in the seven-bit Swedish of RenLib's first versions.
    pub fn has_old_comment(&self) -> bool {
        self.has(OLD_COMMENT) && !self.has(COMMENT)
    }

    pub fn old_comment(&self) -> String {
        let letter = |byte: &u8| match char::from(byte & 0x7F) {
            '{' => 'ä',
            '|' => 'ö',
            '}' => 'å',
            '[' => 'Ä',
            '\\' => 'Ö',
            ']' => 'Å',
            other => other,
        };
        self.comment.iter().map(letter).filter(|&c| c != '\0').collect()
    }
}

/// The nodes of a file, in its order.
#[derive(Clone)]
pub(super) struct Nodes<'a> {
    length: usize,
    rest: &'a [u8],
    /// Whether the file ended inside a node.
    pub is_cut: bool,
}

impl<'a> Nodes<'a> {
    pub fn after_header(bytes: &'a [u8]) -> Result<Nodes<'a>, Fault> {
        let rest = match bytes.strip_prefix(SIGNATURE) {
            Some(&[major, minor, ..]) if [major, minor] > VERSION => {
                return Err(Fault::RenLibVersion(major, minor));
            }
            Some(_) => bytes.get(HEADER_LENGTH..).unwrap_or_default(),
            None if bytes.first() == Some(&CENTRE) => bytes,
            None if SIGNATURE.starts_with(bytes) => &[],
            None => return Err(Fault::NotOfFormat("a RenLib library")),
        };
        if rest.len() < 2 {
            return Err(Fault::CutShort);
        }
        Ok(Nodes { length: bytes.len(), rest, is_cut: false })
    }

    pub fn place(&self) -> Place {
        Place::Byte(self.length - self.rest.len())
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    fn take(&mut self, count: usize) -> &'a [u8] {
        self.is_cut |= count > self.rest.len();
        let (taken, rest) = self.rest.split_at(count.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// A text with its last byte, past the padding that makes its length even.
    fn text(&mut self, is_last: impl Fn(&u8) -> bool) -> &'a [u8] {
        let length = 1 + self.rest.iter().position(is_last).unwrap_or(self.rest.len());
        let text = self.take(length);
        self.take(length % 2);
        text
    }

    fn string(&mut self) -> &'a [u8] {
        let text = self.text(|&byte| byte == 0);
        text.strip_suffix(&[0]).unwrap_or(text)
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let place = self.place();
        let &[point, flags] = self.take(2) else { return None };
        let mut node = Node { place, point, flags, comment: &[], board_text: &[] };
        let further = if node.has(EXTENDED) { self.take(2) } else { &[] };
        if node.has(COMMENT) {
            node.comment = self.string();
        } else if node.has(OLD_COMMENT) {
            node.comment = self.text(|byte| !byte.is_ascii());
        }
        if further.get(1).is_some_and(|flags| flags & BOARD_TEXT[1] != 0) {
            node.board_text = self.string();
        }
        Some(node)
    }
}
