//! Draws what stands on the board: stones, the winning line and the cursor.

use gtk4::cairo::RadialGradient;
use gtk4::pango::Weight;
use lianzhu_rules::{Point, Side};

use super::geometry::Geometry;
use super::surface::tile;
use crate::ui::canvas::{Canvas, Colour, Xy};
use crate::view::{Mark, Scene, Style};

/// How far the last stone's arrival has run, from 0 to 1, when it has landed; the winning line is
/// drawn in the rest.
pub const LANDED: f64 = 0.4;

/// Draws one side's piece at any size.
#[derive(Clone, Copy)]
pub struct Piece {
    pub style: Style,
    pub side: Side,
    pub dark: bool,
}

impl Piece {
    pub fn paint(self, canvas: &Canvas, centre: Xy, cell: f64, opacity: f64) {
        let colour = self.ink().alpha(opacity);
        match (self.style, self.side) {
            (Style::Stones, _) => self.stone(canvas, centre, cell * 0.465, opacity),
            (_, Side::Black) => canvas.cross(centre, cell * 0.22).stroke(colour, cell * 0.105),
            (_, Side::White) => canvas.circle(centre, cell * 0.245).stroke(colour, cell * 0.105),
        }
    }

    /// The colour of an X or an O, or of writing on a stone.
    pub(super) fn ink(self) -> Colour {
        Colour::hex(match (self.style, self.side, self.dark) {
            (Style::Stones, Side::Black, _) => 0xffffff,
            (Style::Stones, Side::White, _) => 0x1d1d20,
            (Style::Cells, Side::Black, false) => 0x1c71d8,
            (Style::Cells, Side::Black, true) => 0x78aeed,
            (Style::Cells, Side::White, false) => 0xe66100,
            (Style::Cells, Side::White, true) => 0xffa348,
        })
    }

    fn stone(self, canvas: &Canvas, (x, y): Xy, radius: f64, opacity: f64) {
        let shadow = Colour::BLACK.alpha(0.38 * opacity * opacity);
        let (shadow_x, shadow_y) = (x + radius * 0.06, y + radius * 0.14);
        canvas.circle((shadow_x, shadow_y), radius * 1.12).fill_gradient(
            &RadialGradient::new(shadow_x, shadow_y, 0.0, shadow_x, shadow_y, radius * 1.12),
            &[(0.72, shadow), (1.0, shadow.alpha(0.0))],
        );
        let shades = match self.side {
            Side::Black => [(0.0, 0x70747c), (0.45, 0x2a2c31), (1.0, 0x0d0e10)],
            Side::White => [(0.0, 0xffffff), (0.6, 0xf3f1ec), (1.0, 0xcdc9c0)],
        };
        canvas.circle((x, y), radius).fill_gradient(
            &RadialGradient::new(x - radius * 0.35, y - radius * 0.42, 0.0, x, y, radius * 1.1),
            &shades.map(|(offset, rgb)| (offset, Colour::hex(rgb).alpha(opacity))),
        );
    }
}

pub struct Painter<'a> {
    pub canvas: &'a Canvas<'a>,
    pub scene: &'a Scene,
    pub geometry: Geometry,
    pub dark: bool,
}

impl Painter<'_> {
    /// `arrival` runs from 0 to 1 after each move.
    pub fn position(&self, arrival: f64) {
        let Painter { canvas, scene, geometry, .. } = self;
        if self.style() == Style::Cells {
            for &point in scene.winning.iter().chain(&scene.last) {
                let side = scene.board.get(point).unwrap_or(Side::Black);
                tile(canvas, geometry, point).fill(self.piece(side).ink().alpha(0.13));
            }
        }
        self.allowed_area();
        let drawn = ((arrival - LANDED) / (1.0 - LANDED)).max(0.0);
        if self.style() == Style::Stones {
            self.winning_line(drawn);
        }
        for (point, side) in scene.board.stones() {
            let landed = if scene.last == Some(point) { (arrival / LANDED).min(1.0) } else { 1.0 };
            let cell = geometry.cell * (1.0 + 0.3 * (1.0 - landed).powi(2));
            self.piece(side).paint(canvas, geometry.centre(point), cell, landed.sqrt());
        }
        if self.style() == Style::Cells {
            self.winning_line(drawn);
        }
        self.last_move();
        if scene.preview.is_empty() {
            let unlabelled = scene.numbers.iter().filter(|(point, _)| !self.is_drawn_on(*point));
            unlabelled.for_each(|&(point, number)| self.number(point, None, number));
            self.marks();
        }
        for (&(point, side), number) in scene.preview.iter().zip(1..) {
            self.piece(side).paint(canvas, geometry.centre(point), geometry.cell, 0.72);
            self.number(point, Some(side), number);
        }
    }

    /// The stone that a click on `point` would place.
    pub fn ghost(&self, point: Point) {
        let free = self.scene.board.get(point).is_none()
            && self.scene.preview.is_empty()
            && (self.scene.allowed.is_empty() || self.scene.allowed.contains(&point))
            && matches!(self.scene.mark_at(point), None | Some(Mark::Hint));
        if let Some(side) = self.scene.hover.filter(|_| free) {
            let opacity = if self.style() == Style::Stones { 0.5 } else { 0.28 };
            let centre = self.geometry.centre(point);
            self.piece(side).paint(self.canvas, centre, self.geometry.cell, opacity);
        }
    }

    pub fn cursor(&self, point: Point) {
        tile(self.canvas, &self.geometry, point).stroke(Colour::WHITE.alpha(0.8), 4.5);
        tile(self.canvas, &self.geometry, point).stroke(Colour::BLUE, 2.5);
    }

    pub(super) fn style(&self) -> Style {
        Style::of(self.scene.board.rules())
    }

    pub(super) fn piece(&self, side: Side) -> Piece {
        Piece { style: self.style(), side, dark: self.dark }
    }

    pub fn badge(&self, point: Point, is_right: bool) {
        let ((x, y), cell) = (self.geometry.centre(point), self.geometry.cell);
        let radius = (cell * 0.26).clamp(6.0, 14.0);
        let corner @ (x, y) = (x + cell * 0.36, y - cell * 0.36);
        self.canvas.circle(corner, radius).fill(if is_right { Colour::GREEN } else { Colour::RED });
        let tick = [(-0.45, 0.0), (-0.12, 0.35), (0.45, -0.35)];
        let sign = match is_right {
            true => self.canvas.line(tick.map(|it| (x + it.0 * radius, y + it.1 * radius))),
            false => self.canvas.cross(corner, radius * 0.36),
        };
        sign.stroke(Colour::WHITE, radius * 0.24);
    }

    fn allowed_area(&self) {
        let Painter { canvas, scene, geometry, .. } = self;
        for &point in &scene.allowed {
            let ((x, y), cell) = (geometry.centre(point), geometry.cell);
            canvas.cairo.rectangle(x - cell / 2.0, y - cell / 2.0, cell, cell);
        }
        canvas.fill(Colour::hex(0x62b0ff).alpha(0.5));
    }

    fn last_move(&self) {
        let Some(point) = self.scene.last else { return };
        let (centre, cell) = (self.geometry.centre(point), self.geometry.cell);
        let is_bare = self.scene.numbers.is_empty() && !self.is_drawn_on(point);
        let red = Colour::hex(0xf0483e);
        match self.style() {
            Style::Cells => {}
            Style::Stones if is_bare || !self.scene.preview.is_empty() => {
                self.canvas.circle(centre, (cell * 0.125).max(1.2)).fill(red);
            }
            Style::Stones => self.canvas.circle(centre, cell * 0.45).stroke(red, cell * 0.07),
        }
    }

    fn winning_line(&self, drawn: f64) {
        let [first, .., last] = self.scene.winning[..] else { return };
        let (from, to) = (self.geometry.centre(first), self.geometry.centre(last));
        let cell = self.geometry.cell;
        let along = |part: f64| (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part);
        if drawn == 0.0 {
            return;
        }
        if self.style() == Style::Cells {
            let ink = if self.dark { Colour::WHITE } else { Colour::hex(0x303036) };
            let beyond = 0.3 / f64::from(first.distance(last));
            let ends = [along(-beyond), along(drawn * (1.0 + 2.0 * beyond) - beyond)];
            return self.canvas.line(ends).stroke(ink.alpha(0.85), cell * 0.055);
        }
        // A band under the stones, which strings them together and leaves their numbers clear.
        self.canvas.line([from, along(drawn)]).stroke(Colour::hex(0x0d6b3f), cell * 1.12);
        self.canvas.line([from, along(drawn)]).stroke(Colour::hex(0x33d17a), cell * 1.06);
    }

    fn number(&self, point: Point, side: Option<Side>, number: usize) {
        let Some(side) = side.or(self.scene.board.get(point)) else { return };
        let ((x, y), cell) = (self.geometry.centre(point), self.geometry.cell);
        let (place, size) = match self.style() {
            Style::Stones => ((x, y), cell * if number < 100 { 0.46 } else { 0.36 }),
            Style::Cells => ((x + cell * 0.36, y - cell * 0.36), (cell * 0.13).max(9.0)),
        };
        self.canvas.text(place, size, Weight::Bold, self.piece(side).ink(), &number.to_string());
    }
}
