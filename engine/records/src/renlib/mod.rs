//! RenLib's library: a header, then a tree's nodes in pre-order. `node` reads the bytes of one
//! node, `build` makes a tree of them, and `write` goes back.
//!
//! A node is its point, its flags, and then, if flagged, two bytes of further flags, a comment and
//! a board text. Board text and marks show on the node's point in its parent's position, so here
//! they are the parent's labels and marks.

mod build;
mod node;
mod write;

use lianzhu_rules::{Mark, Size};

pub(crate) use build::read;
pub use write::to_lib;

pub(crate) const SIGNATURE: &[u8] = b"\xFFRenLib\xFF";
/// The last that RenLib wrote, and the one that can hold any tree.
const VERSION: [u8; 2] = [3, 4];
const HEADER_LENGTH: usize = 20;
const SIZE: Size = Size::new(15, 15);

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARKED: u8 = 0x10;
const COMMENT: u8 = 0x08;
const START: u8 = 0x04;
/// The node is no move, and only carries a board text.
const NO_MOVE: u8 = 0x02;
const EXTENDED: u8 = 0x01;
/// The further flags of a node with a board text.
const BOARD_TEXT: [u8; 2] = [0, 1];

/// Parts a comment's one-line title from its body.
const TITLE_END: char = '\x08';
const MARK: Mark = Mark::Cross;
/// Our own property for a position at which RenLib opens the library.
const START_PROPERTY: &str = "LS";

/// Whether a library holds this property.
pub(crate) fn keeps(property: &str) -> bool {
    ["LB", MARK.property(), START_PROPERTY].contains(&property)
}
