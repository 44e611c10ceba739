//! From a library's nodes to a game tree. Every node is kept, whatever the rules make of it, unless
//! its point is taken or off the board.

use lianzhu_rules::{Move, Point, Rules, Sketch};

use super::node::{Node, Nodes};
use super::{HAS_SIBLING, IS_LEAF, MARK, MARKED, NO_MOVE, SIZE, START, START_PROPERTY, TITLE_END};
use crate::code_page::{Sample, decode};
use crate::reading::Reading;
use crate::{Encoding, Fault, Limit, Oddity, Place, ReadError};

pub(crate) fn read(
    bytes: &[u8],
    chosen: Option<Encoding>,
    reading: &mut Reading,
) -> Result<(), ReadError> {
    let mut nodes = Nodes::after_header(bytes)?;
    let encoding = chosen.unwrap_or_else(|| sample(nodes.clone()).guess(reading));
    let rules = reading.renlib_rules();
    let mut builder = Builder { sketch: Sketch::new(rules), rules, encoding, reading };
    let is_whole = builder.add_nodes(&mut nodes)?;
    let tree = builder.sketch.finish();
    if !is_whole || nodes.is_cut {
        reading.warn(nodes.place(), Oddity::EndsEarly);
    } else if !nodes.is_at_end() {
        reading.warn(nodes.place(), Oddity::Trailing);
    }
    reading.done = 1.0;
    reading.add_game(Place::Byte(0), tree, false)
}

fn sample(nodes: Nodes) -> Sample {
    let mut sample = Sample::default();
    for node in nodes {
        if !node.has_old_comment() {
            sample.add(node.place, node.comment);
        }
        sample.add(node.place, node.board_text);
    }
    sample
}

struct Builder<'r, 's> {
    sketch: Sketch,
    rules: Rules,
    encoding: Encoding,
    reading: &'r mut Reading<'s>,
}

impl Builder<'_, '_> {
    /// Says whether the tree came to its end before the file did.
    fn add_nodes(&mut self, nodes: &mut Nodes) -> Result<bool, ReadError> {
        // That of the next node's parent. The sketch stands higher while a subtree is dropped.
        let mut depth = 0;
        // The depths of the nodes that are promised another child.
        let mut forks = Vec::new();
        for (index, node) in nodes.enumerate() {
            if node.has(HAS_SIBLING) {
                forks.push(depth);
            }
            if index == 0 && node.played() == Ok(Move::Pass) {
                self.annotate(&node, 0);
            } else {
                if depth == self.sketch.depth()
                    && let Err(fault) = self.add(&node)
                {
                    self.reading.warn(node.place, Oddity::DroppedVariation(fault));
                }
                depth += 1;
                Limit::Moves.check(depth).map_err(|fault| fault.at(node.place))?;
            }
            if node.has(IS_LEAF) {
                let Some(fork) = forks.pop() else { return Ok(true) };
                depth = fork;
                self.sketch.back_to(depth);
            }
        }
        Ok(false)
    }

    fn add(&mut self, node: &Node) -> Result<(), Fault> {
        let next = node.played()?;
        let parent = self.sketch.depth();
        if !node.has(NO_MOVE) {
            let illegal = |cause| Fault::Illegal { number: parent + 1, cause, rules: self.rules };
            self.sketch.place(next).map_err(illegal)?;
            self.annotate(node, parent + 1);
        } else if !node.comment.is_empty() {
            let comment = format!("{next}: {}", self.comment(node));
            self.sketch.notes_at(parent).append_comment(&comment);
        }
        if let Move::Place(point) = next {
            self.add_markup(node, point, parent);
        }
        if node.has(NO_MOVE) && !node.has(IS_LEAF) {
            return Err(Fault::unexpected("nothing after a label", &next.to_string()));
        }
        Ok(())
    }

    fn add_markup(&mut self, node: &Node, point: Point, parent: usize) {
        let text = decode(node.board_text, self.encoding, node.place, self.reading);
        let notes = self.sketch.notes_at(parent);
        notes.add_label(SIZE, point, &text);
        if node.has(MARKED) {
            notes.add(MARK.property(), [SIZE.letters(point)]);
        }
    }

    fn annotate(&mut self, node: &Node, depth: usize) {
        if !node.comment.is_empty() {
            let comment = self.comment(node);
            self.sketch.notes_at(depth).append_comment(&comment);
        }
        if node.has(START) {
            self.sketch.notes_at(depth).add(START_PROPERTY, [""]);
        }
    }

    /// The title, if there is one, as the first line.
    fn comment(&mut self, node: &Node) -> String {
        let text = match node.has_old_comment() {
            true => node.old_comment().into(),
            false => decode(node.comment, self.encoding, node.place, self.reading),
        };
        let lines = text.replace("\r\n", "\n").replace([TITLE_END, '\r'], "\n");
        lines.trim_matches('\n').to_owned()
    }
}
