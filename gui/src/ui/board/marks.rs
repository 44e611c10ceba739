//! Draws what is said about the points: by the engine, by the rules and by the record.

use gtk4::pango::Weight;
use lianzhu_rules::{Mark as Shape, Point, printable};

use super::pieces::Painter;
use super::surface::tile;
use crate::ui::canvas::Colour;
use crate::view::{Mark, Style, Tone};

/// The characters of a label that a point has room for.
const LABEL_LENGTH: usize = 6;
const PAPER: Colour = Colour::hex(0xfff8e6);
const PEN: Colour = Colour::hex(0x613583);

impl Painter<'_> {
    pub(super) fn marks(&self) {
        let scene = self.scene;
        scene.marks.iter().for_each(|(point, mark)| self.mark(*point, mark));
        scene.continuations.iter().for_each(|&point| self.continuation(point));
        scene.shapes.iter().for_each(|&(point, shape)| self.shape(point, shape));
        scene.labels.iter().for_each(|(point, text)| self.label(*point, &printable(text)));
    }

    pub(super) fn is_drawn_on(&self, point: Point) -> bool {
        self.scene.label_at(point).is_some() || self.scene.shapes.iter().any(|it| it.0 == point)
    }

    fn mark_size(&self) -> f64 {
        self.geometry.cell * if self.style() == Style::Cells { 0.56 } else { 1.0 }
    }

    fn mark(&self, point: Point, mark: &Mark) {
        let Painter { canvas, geometry, .. } = self;
        let (centre, cell) = (geometry.centre(point), self.mark_size());
        let label = |colour, text: &str| {
            let size = cell * if text.chars().count() > 3 { 0.29 } else { 0.36 };
            canvas.text(centre, size, Weight::Bold, colour, text);
        };
        match mark {
            Mark::Forbidden => canvas.cross(centre, cell * 0.17).stroke(Colour::RED, cell * 0.09),
            Mark::Hint | Mark::Chosen => {
                canvas.circle(centre, cell * 0.4).fill(Colour::GREEN.alpha(0.3));
                canvas.circle(centre, cell * 0.4).stroke(Colour::GREEN, cell * 0.08);
                canvas.circle(centre, cell * 0.11).fill(Colour::GREEN);
            }
            Mark::Excluded => {
                let ((x, y), reach) = (centre, cell * 0.22);
                let bar = [(x - reach, y + reach), (x + reach, y - reach)];
                canvas.circle(centre, cell * 0.32).line(bar).stroke(Colour::RED, cell * 0.08);
            }
            Mark::Disc { tone, text } => {
                let colour = match tone {
                    Tone::Best => Colour::BLUE,
                    Tone::Good => Colour::GREEN,
                    Tone::Neutral => Colour::GREY,
                    Tone::Bad => Colour::RED,
                };
                canvas.circle(centre, cell * 0.46).fill(colour);
                if *tone == Tone::Best {
                    canvas.circle(centre, cell * 0.46).stroke(Colour::WHITE, cell * 0.05);
                }
                match text.split_once(' ') {
                    Some((word, number)) => {
                        let line = |down: f64, size: f64, text| {
                            let place = (centre.0, centre.1 + cell * down);
                            canvas.text(place, cell * size, Weight::Bold, Colour::WHITE, text);
                        };
                        line(-0.17, 0.28, word);
                        line(0.17, 0.36, number);
                    }
                    None => label(Colour::WHITE, text),
                }
            }
            Mark::Heat { heat, text } => {
                tile(canvas, geometry, point).fill(Colour::RED.alpha(0.08 + 0.85 * heat.sqrt()));
                let light = *heat > 0.25 || (self.dark && self.style() == Style::Cells);
                if *heat > 0.05 && cell >= 20.0 {
                    label(if light { Colour::WHITE } else { Colour::BLACK }, text);
                }
            }
            Mark::Offer(letter) => {
                canvas.circle(centre, cell * 0.42).fill(Colour::BLACK.alpha(0.62));
                canvas.text(centre, cell * 0.5, Weight::Bold, Colour::WHITE, letter);
            }
        }
    }

    /// A dotted circle, around whatever else is on the point.
    fn continuation(&self, point: Point) {
        let (canvas, cell) = (self.canvas, self.mark_size());
        let is_covered = self.scene.mark_at(point).is_some() || self.is_drawn_on(point);
        let radius = cell * if is_covered { 0.48 } else { 0.33 };
        let ink = if self.style() == Style::Cells { Colour::GREY } else { Colour::BLACK };
        canvas.cairo.set_dash(&[cell * 0.07, cell * 0.115], 0.0);
        canvas.circle(self.geometry.centre(point), radius).stroke(ink.alpha(0.8), cell * 0.055);
        canvas.cairo.set_dash(&[], 0.0);
    }

    /// The colour that shows on the point's stone, or on the board.
    fn pen(&self, point: Point) -> Colour {
        match (self.style(), self.scene.board.get(point)) {
            (Style::Stones, Some(side)) => self.piece(side).ink(),
            (Style::Cells, _) if self.dark => Colour::WHITE,
            _ => PEN,
        }
    }

    fn shape(&self, point: Point, shape: Shape) {
        let (centre @ (x, y), cell) = (self.geometry.centre(point), self.mark_size());
        let reach = cell * 0.22;
        let outline = match shape {
            Shape::Circle => self.canvas.circle(centre, reach * 1.1),
            Shape::Cross => self.canvas.cross(centre, reach),
            Shape::Square => {
                self.canvas.rounded((x - reach, y - reach, 2.0 * reach, 2.0 * reach), 0.5)
            }
            Shape::Triangle => {
                let (apex, base) = ((x, y - reach * 1.3), y + reach * 0.75);
                self.canvas.line([apex, (x + reach * 1.2, base), (x - reach * 1.2, base), apex])
            }
        };
        outline.stroke(self.pen(point), cell * 0.075);
    }

    /// Beside a disc or a shape, it moves to the point's corner.
    fn label(&self, point: Point, text: &str) {
        let text: String = text.chars().take(LABEL_LENGTH).collect();
        let (mut centre, mut cell) = (self.geometry.centre(point), self.mark_size());
        let has_shape = self.scene.shapes.iter().any(|it| it.0 == point);
        let is_aside = self.scene.mark_at(point).is_some() || has_shape;
        if is_aside {
            centre = (centre.0 + cell * 0.3, centre.1 - cell * 0.36);
            cell *= 0.6;
        }
        let width: f64 = text.chars().map(|it| if it.is_ascii() { 0.64 } else { 1.0 }).sum();
        let size = cell * (0.9 / width).clamp(0.26, 0.52);
        let mut ink = self.pen(point);
        if is_aside || self.scene.board.get(point).is_none() || self.style() == Style::Cells {
            let (across, down) = (size * (width.max(1.0) + 0.3), size * 1.3);
            let patch = (centre.0 - across / 2.0, centre.1 - down / 2.0, across, down);
            self.canvas.rounded(patch, size * 0.3).fill(PAPER);
            ink = PEN;
        }
        self.canvas.text(centre, size, Weight::Bold, ink, &text);
    }
}
