//! Draws the empty board: its wood or card, its lines and its coordinates.

use gtk4::cairo::LinearGradient;
use gtk4::pango::Weight;
use lianzhu_rules::Point;

use super::geometry::Geometry;
use crate::ui::canvas::{Canvas, Colour};
use crate::view::{Scene, Style};

pub fn paint(canvas: &Canvas, scene: &Scene, geometry: &Geometry, dark: bool) {
    let (left, top, width, height) = geometry.outline();
    let radius = (width.min(height) * 0.025).min(14.0);
    let ink = match Style::of(scene.board.rules()) {
        Style::Stones => {
            let (light, shade) = if dark { (0xc29d62, 0xa98044) } else { (0xf0d39a, 0xe2b872) };
            canvas.rounded(geometry.outline(), radius).fill_gradient(
                &LinearGradient::new(left, top, left + width, top + height),
                &[(0.0, Colour::hex(light)), (1.0, Colour::hex(shade))],
            );
            let ink = Colour::hex(if dark { 0x33220a } else { 0x553a14 });
            lines(canvas, geometry, ink);
            ink.alpha(0.85)
        }
        Style::Cells => {
            let (card, ink) =
                if dark { (0x363636, Colour::WHITE) } else { (0xffffff, Colour::BLACK) };
            canvas.rounded(geometry.outline(), radius).fill(Colour::hex(card));
            cells(canvas, geometry, ink.alpha(if geometry.cell < 30.0 { 0.13 } else { 0.065 }));
            ink.alpha(0.55)
        }
    };
    let edge = (left + 0.5, top + 0.5, width - 1.0, height - 1.0);
    canvas.rounded(edge, radius).stroke(Colour::BLACK.alpha(0.13), 1.0);
    if scene.coordinates {
        coordinates(canvas, geometry, ink);
    }
}

/// The rounded square of a point.
pub fn tile<'a>(canvas: &'a Canvas, geometry: &Geometry, point: Point) -> &'a Canvas<'a> {
    let ((x, y), half) = (geometry.centre(point), geometry.cell * 0.465);
    canvas.rounded((x - half, y - half, 2.0 * half, 2.0 * half), geometry.cell * 0.09)
}

fn cells(canvas: &Canvas, geometry: &Geometry, colour: Colour) {
    for point in geometry.size.points() {
        tile(canvas, geometry, point);
    }
    canvas.fill(colour);
}

fn lines(canvas: &Canvas, geometry: &Geometry, ink: Colour) {
    let (last_col, last_row) = (geometry.size.width - 1, geometry.size.height - 1);
    let at = |col, row| geometry.centre(Point::new(col, row));
    for col in 0..=last_col {
        canvas.line([at(col, 0), at(col, last_row)]);
    }
    for row in 0..=last_row {
        canvas.line([at(0, row), at(last_col, row)]);
    }
    if geometry.cell < 8.0 {
        return canvas.stroke(ink.alpha(0.3), 0.5);
    }
    canvas.stroke(ink.alpha(0.6), 1.0);
    canvas.line([at(0, 0), at(last_col, 0), at(last_col, last_row), at(0, last_row), at(0, 0)]);
    canvas.stroke(ink.alpha(0.8), 1.6);

    let mut stars = Vec::new();
    if last_col.min(last_row) >= 8 {
        let inset = if last_col.min(last_row) >= 12 { 3 } else { 2 };
        for col in [inset, last_col - inset] {
            stars.extend([at(col, inset), at(col, last_row - inset)]);
        }
    }
    if last_col % 2 == 0 && last_row % 2 == 0 {
        stars.push(at(last_col / 2, last_row / 2));
    }
    for star in stars {
        canvas.circle(star, (geometry.cell * 0.085).max(1.8)).fill(ink);
    }
}

fn coordinates(canvas: &Canvas, geometry: &Geometry, ink: Colour) {
    let (left, top, _, height) = geometry.outline();
    let size = (geometry.rim * 0.55).max(9.0).min(geometry.cell * 0.6);
    let inset = geometry.rim * 0.55;
    for col in 0..geometry.size.width {
        let (x, _) = geometry.centre(Point::new(col, 0));
        let letter = char::from(b'a' + col).to_string();
        canvas.text((x, top + height - inset - size * 0.1), size, Weight::Normal, ink, &letter);
    }
    for row in 0..geometry.size.height {
        let (_, y) = geometry.centre(Point::new(0, row));
        canvas.text((left + inset, y), size, Weight::Normal, ink, &(row + 1).to_string());
    }
}
