//! The board: as a component that people play on, as a thumbnail, and as a picture to export.

mod geometry;
mod pieces;
mod surface;
mod widget;

use gtk4::{self as gtk, cairo, gdk, glib, prelude::*};
use lianzhu_rules::Point;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw};

use self::geometry::Geometry;
use self::pieces::Painter;
pub use self::pieces::Piece;
use self::widget::BoardWidget;
use super::accessible::Named;
use super::canvas::Canvas;
use crate::i18n::tr;
use crate::view::{Scene, Style};

#[derive(Debug)]
pub enum BoardOutput {
    Chosen(Point),
    /// The pointer or the keyboard's cursor reached a point, or left the board.
    Hovered(Option<Point>),
}

pub struct Board(BoardWidget);

impl SimpleComponent for Board {
    type Init = Scene;
    type Input = Scene;
    type Output = BoardOutput;
    type Root = BoardWidget;
    type Widgets = ();

    fn init_root() -> BoardWidget {
        glib::Object::builder().property("hexpand", true).property("vexpand", true).build()
    }

    fn init(
        scene: Scene,
        root: BoardWidget,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        root.set_accessible_name(&tr!("board"));
        root.connect(sender.output_sender().clone());
        root.show_scene(scene);
        ComponentParts { model: Board(root), widgets: () }
    }

    fn update(&mut self, scene: Scene, _: ComponentSender<Self>) {
        self.0.show_scene(scene);
    }
}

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
