//! A position as a picture, in SVG.

use std::fmt::{self, Write};

use lianzhu_rules::{Board, GameTree, Mark, NodeId, Point, Side, printable};
use quick_xml::escape::escape;

/// The distance between two lines of the board.
const CELL: i32 = 40;
const STONE: i32 = 19;
const WOOD: &str = "#e8c88a";
const INK: &str = "#1c1a17";
const PAPER: &str = "#fdfcf8";
const RED: &str = "#b3261e";

/// What a picture of a position shows.
///
/// ```
/// # use lianzhu_records::{Diagram, read_text};
/// let tree = &read_text("(;B[hh];W[ig]LB[ii:A&B]TR[hh])", None).unwrap().games[0];
/// let svg = Diagram::of(tree, tree.main_end()).svg();
/// assert!(svg.contains(">A&amp;B<") && svg.contains(">2<") && svg.contains("<polygon"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// The stones.
    pub board: Board,
    /// Move numbers. A label or a mark on the same stone is shown instead.
    pub numbers: Vec<(Point, usize)>,
    /// Texts on points.
    pub labels: Vec<(Point, String)>,
    /// Shapes on points.
    pub marks: Vec<(Point, Mark)>,
    /// Whether the columns and rows are named.
    pub coordinates: bool,
}

impl Diagram {
    /// The position at a node, with its move numbers, labels, marks and coordinates.
    pub fn of(tree: &GameTree, node: NodeId) -> Diagram {
        let size = tree.rules().size();
        let numbered = tree.path(node).into_iter().zip(0..);
        let numbers =
            numbered.filter_map(|(at, number)| Some((tree.move_at(at)?.point()?, number)));
        Diagram {
            board: tree.game_at(node).board().clone(),
            numbers: numbers.collect(),
            labels: tree.notes(node).labels(size),
            marks: tree.notes(node).marks(size),
            coordinates: true,
        }
    }

    /// The picture, as the text of a file.
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.write(&mut svg).expect("a string takes any text");
        svg
    }

    fn write(&self, svg: &mut String) -> fmt::Result {
        let size = self.board.size();
        let margin = if self.coordinates { CELL * 5 / 4 } else { CELL * 3 / 4 };
        let [width, height] =
            [size.width, size.height].map(|side| (i32::from(side) - 1) * CELL + 2 * margin);
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{margin} -{margin} {width} {height}" font-family="sans-serif" text-anchor="middle">"#
        )?;
        writeln!(
            svg,
            r#"<rect x="-{margin}" y="-{margin}" width="{width}" height="{height}" fill="{WOOD}"/>"#
        )?;
        self.write_grid(svg)?;
        for (point, side) in self.board.stones() {
            let fill = if side == Side::Black { INK } else { PAPER };
            circle(svg, self.centre(point), STONE, &format!(r#"fill="{fill}" stroke="{INK}""#))?;
        }
        for &(point, number) in self.numbers.iter().filter(|it| !self.has_markup(it.0)) {
            text(svg, self.centre(point), &number.to_string(), self.ink(point))?;
        }
        for (point, _) in self.labels.iter().filter(|it| self.board.get(it.0).is_none()) {
            circle(svg, self.centre(*point), STONE * 3 / 4, &format!(r#"fill="{WOOD}""#))?;
        }
        for &(point, mark) in &self.marks {
            self.write_mark(svg, point, mark)?;
        }
        for (point, label) in &self.labels {
            text(svg, self.centre(*point), label, self.ink(*point))?;
        }
        writeln!(svg, "</svg>")
    }

    fn write_grid(&self, svg: &mut String) -> fmt::Result {
        let size = self.board.size();
        let (right, bottom) = self.centre(Point::new(size.width - 1, 0));
        write!(svg, r#"<path stroke="{INK}" stroke-linecap="square" d=""#)?;
        (0..=right).step_by(CELL as usize).try_for_each(|x| write!(svg, "M{x} 0V{bottom}"))?;
        (0..=bottom).step_by(CELL as usize).try_for_each(|y| write!(svg, "M0 {y}H{right}"))?;
        writeln!(svg, r#""/>"#)?;
        let is_star_line = |line: u8, side: u8| side >= 13 && (line == 3 || line + 4 == side);
        for point in size.points() {
            let is_corner =
                is_star_line(point.col, size.width) && is_star_line(point.row, size.height);
            if is_corner || (point == size.centre() && size.area() % 2 == 1) {
                circle(svg, self.centre(point), 4, &format!(r#"fill="{INK}""#))?;
            }
        }
        if self.coordinates {
            let gap = CELL * 7 / 8;
            for col in 0..size.width {
                let (x, _) = self.centre(Point::new(col, 0));
                text(svg, (x, bottom + gap), &char::from(b'A' + col).to_string(), INK)?;
            }
            for row in 0..size.height {
                let (_, y) = self.centre(Point::new(0, row));
                text(svg, (-gap, y), &(row + 1).to_string(), INK)?;
            }
        }
        Ok(())
    }

    fn write_mark(&self, svg: &mut String, point: Point, mark: Mark) -> fmt::Result {
        let (x, y) = self.centre(point);
        let shape = match mark {
            Mark::Triangle => r#"polygon points="0,-13 11,7 -11,7""#,
            Mark::Square => r#"rect x="-9" y="-9" width="18" height="18""#,
            Mark::Circle => r#"circle r="10""#,
            Mark::Cross => r#"path d="M-9 -9L9 9M-9 9L9 -9""#,
        };
        let ink = self.ink(point);
        // A label on the same point must stay legible.
        let opacity = if self.labels.iter().any(|label| label.0 == point) { 0.35 } else { 1.0 };
        writeln!(
            svg,
            r#"<{shape} transform="translate({x} {y})" fill="none" stroke="{ink}" stroke-width="2.5" opacity="{opacity}"/>"#
        )
    }

    fn centre(&self, point: Point) -> (i32, i32) {
        let (x, y) = self.board.size().to_top_left(point);
        (i32::from(x) * CELL, i32::from(y) * CELL)
    }

    /// The colour that shows on a point.
    fn ink(&self, point: Point) -> &'static str {
        match self.board.get(point) {
            Some(Side::Black) => PAPER,
            Some(Side::White) => INK,
            None => RED,
        }
    }

    fn has_markup(&self, point: Point) -> bool {
        self.labels.iter().any(|label| label.0 == point)
            || self.marks.iter().any(|it| it.0 == point)
    }
}

fn circle(svg: &mut String, (x, y): (i32, i32), radius: i32, style: &str) -> fmt::Result {
    writeln!(svg, r#"<circle cx="{x}" cy="{y}" r="{radius}" {style}/>"#)
}

/// A longer text is smaller, so that it stays on its point.
fn text(svg: &mut String, (x, y): (i32, i32), text: &str, ink: &str) -> fmt::Result {
    let width: i32 = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
    let size = (60 / width.max(1)).clamp(8, 18);
    let baseline = y + size * 3 / 8;
    // XML allows neither of these.
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "");
    let text = escape(text);
    writeln!(svg, r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{ink}">{text}</text>"#)
}
