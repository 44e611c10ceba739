//! The board: as a widget that people play on, as a thumbnail, and as a picture to export.

mod geometry;
mod marks;
mod pieces;
mod surface;
mod widget;

use gtk4::{self as gtk, cairo, gdk, glib, prelude::*};
use relm4::adw;

use self::geometry::Geometry;
use self::pieces::Painter;
pub use self::pieces::Piece;
pub use self::widget::{Board, BoardOutput};
use super::canvas::Canvas;
use crate::view::{Scene, Style};

fn paint(cairo: &cairo::Context, scene: &Scene, geometry: Geometry, dark: bool) {
    let canvas = Canvas::new(cairo);
    surface::paint(&canvas, scene, &geometry, dark);
    Painter { canvas: &canvas, scene, geometry, dark }.position(1.0);
}

/// A small picture of a position. Of a large board it shows the part where the stones are.
pub fn thumbnail(scene: Scene, side: i32) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder().content_width(side).content_height(side).build();
    area.set_halign(gtk::Align::Center);
    area.set_draw_func(move |_, cairo, width, height| {
        let whole = Geometry::fit(&scene, f64::from(width), f64::from(height));
        let geometry = match Style::of(scene.board.rules()) {
            Style::Stones => whole.close_up(&scene.board, f64::from(side)),
            Style::Cells => whole,
        };
        paint(cairo, &scene, geometry, adw::StyleManager::default().is_dark());
    });
    area
}

/// The board as a PNG file of up to 1,200 pixels a side, in the light style.
pub fn png(scene: &Scene) -> Result<Vec<u8>, cairo::BorrowError> {
    const SCALE: f64 = 2.0;
    let fitted = Geometry::fit(scene, 600.0, 600.0);
    let geometry = Geometry { left: fitted.rim, top: fitted.rim, ..fitted };
    let (_, _, width, height) = geometry.outline();
    let (width, height) = ((width * SCALE) as i32, (height * SCALE) as i32);
    let surface = cairo::ImageSurface::create(cairo::Format::ARgb32, width, height)?;
    surface.set_device_scale(SCALE, SCALE);
    paint(&cairo::Context::new(&surface)?, scene, geometry, false);
    let stride = surface.stride() as usize;
    let pixels = glib::Bytes::from(&*surface.take_data()?);
    // Cairo stores a pixel as one native-endian word.
    let format = if cfg!(target_endian = "little") {
        gdk::MemoryFormat::B8g8r8a8Premultiplied
    } else {
        gdk::MemoryFormat::A8r8g8b8Premultiplied
    };
    Ok(gdk::MemoryTexture::new(width, height, format, &pixels, stride).save_to_png_bytes().to_vec())
}
