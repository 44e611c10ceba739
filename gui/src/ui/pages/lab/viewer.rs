//! The window onto the tree: it zooms, fits and pans, and names each row at its left edge.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk4::{self as gtk, gdk, glib, gsk, pango::Weight, prelude::*};
use relm4::{RelmWidgetExt, Sender, adw};

use super::cards::{CARD, Cards, PITCH};
use crate::model::Event;
use crate::ui::canvas::{Canvas, Colour};
use crate::ui::controls::scroll_to;
use crate::view::lab::CardView;

const MARGIN: f64 = 8.0;
const GUTTER: i32 = 44;
const ZOOM_STEP: f64 = 1.25;
const SMALLEST: f64 = 0.1;
const LARGEST: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub enum Zoom {
    In,
    Out,
    /// Shows the whole tree from now on, or goes back from that to full size.
    Fit,
    /// The room has changed.
    Refit,
}

/// What the gutter draws.
struct Rows {
    scale: Cell<f64>,
    count: Cell<usize>,
    sides: RefCell<[String; 2]>,
}

pub struct Viewer {
    pub root: gtk::Box,
    pub fits: bool,
    cards: Cards,
    /// Holds the cards, scaled.
    lens: gtk::Fixed,
    scroller: gtk::ScrolledWindow,
    gutter: gtk::DrawingArea,
    rows: Rc<Rows>,
}

impl Viewer {
    pub fn new(events: &Sender<Event>, zoom: impl Fn(Zoom) + Clone + 'static) -> Viewer {
        let cards = Cards::new(events);
        let lens = gtk::Fixed::builder().halign(gtk::Align::Center).build();
        lens.set_margin_all(MARGIN as i32);
        lens.put(&cards.canvas, 0.0, 0.0);
        let viewport = gtk::Viewport::builder().child(&lens).scroll_to_focus(true).build();
        let scroller = gtk::ScrolledWindow::builder().child(&viewport).hexpand(true).build();
        pan_by_dragging(&scroller);
        zoom_by_wheel(&scroller, zoom.clone());
        for adjustment in [scroller.hadjustment(), scroller.vadjustment()] {
            let zoom = zoom.clone();
            adjustment.connect_page_size_notify(move |_| zoom(Zoom::Refit));
        }

        let rows = Rc::new(Rows { scale: 1.0.into(), count: 0.into(), sides: RefCell::default() });
        let gutter = gtk::DrawingArea::builder().content_width(GUTTER).build();
        let drawn = Rc::clone(&rows);
        let scrolled = scroller.vadjustment();
        gutter.set_draw_func(move |_, cairo, _, _| {
            drawn.paint(&Canvas::new(cairo), scrolled.value())
        });
        let redrawn = gutter.downgrade();
        scroller.vadjustment().connect_value_changed(move |_| {
            redrawn.upgrade().inspect(|gutter| gutter.queue_draw());
        });

        let root = gtk::Box::builder().css_classes(["card"]).vexpand(true);
        let root = root.overflow(gtk::Overflow::Hidden).build();
        root.append(&gutter);
        root.append(&scroller);
        Viewer { root, fits: false, cards, lens, scroller, gutter, rows }
    }

    pub fn show(&mut self, cards: &[CardView], sides: &[String; 2]) {
        self.cards.show(cards);
        self.rows.count.set(cards.iter().map(|card| card.depth + 1).max().unwrap_or(0));
        self.rows.sides.replace(sides.clone());
        self.rescale(self.rows.scale.get());
    }

    pub fn zoom(&mut self, zoom: Zoom) {
        let scale = match zoom {
            Zoom::In => self.rows.scale.get() * ZOOM_STEP,
            Zoom::Out => self.rows.scale.get() / ZOOM_STEP,
            Zoom::Refit if !self.fits => return,
            Zoom::Fit | Zoom::Refit => 1.0,
        };
        self.fits = match zoom {
            Zoom::In | Zoom::Out => false,
            Zoom::Fit => !self.fits,
            Zoom::Refit => true,
        };
        self.rescale(scale);
    }

    fn rescale(&self, wanted: f64) {
        let (width, height) = self.cards.size;
        let room = |length: i32| f64::from(length) - 2.0 * MARGIN - 2.0;
        let fitting =
            (room(self.scroller.width()) / width).min(room(self.scroller.height()) / height);
        let scale = if self.fits { fitting.min(1.0) } else { wanted }.clamp(SMALLEST, LARGEST);
        self.rows.scale.set(scale);
        let transform = gsk::Transform::new().scale(scale as f32, scale as f32);
        self.lens.set_child_transform(&self.cards.canvas, Some(&transform));
        self.gutter.queue_draw();
        self.cards.selected().inspect(|card| scroll_to(*card, 2.0 * PITCH.0 * scale));
    }
}

impl Rows {
    fn paint(&self, canvas: &Canvas, scrolled: f64) {
        let dark = adw::StyleManager::default().is_dark();
        let ink = if dark { Colour::WHITE } else { Colour::BLACK };
        let scale = self.scale.get();
        let width = f64::from(GUTTER);
        for depth in 0..self.count.get() {
            let top = MARGIN + depth as f64 * PITCH.1 * scale - scrolled;
            let height = CARD.1 * scale;
            let shade = ink.alpha(if depth % 2 == 0 { 0.1 } else { 0.04 });
            canvas.rounded((4.0, top, width - 4.0, height), 4.0).fill(shade);
            let line = |down: f64, weight, text: &str| {
                let place = (width / 2.0 + 2.0, top + height / 2.0 + down);
                canvas.text(place, 12.0, weight, ink.alpha(0.8), text);
            };
            let role = ["MAX", "MIN"][depth % 2];
            if height < 32.0 {
                line(0.0, Weight::Bold, role);
            } else {
                line(-8.0, Weight::Bold, role);
                line(8.0, Weight::Normal, &self.sides.borrow()[depth % 2]);
            }
        }
    }
}

fn pan_by_dragging(scroller: &gtk::ScrolledWindow) {
    let adjustments = [scroller.hadjustment(), scroller.vadjustment()];
    let start = Rc::new(Cell::new([0.0; 2]));
    let drag = gtk::GestureDrag::new();
    drag.connect_drag_begin({
        let adjustments = adjustments.clone();
        let start = Rc::clone(&start);
        move |_, _, _| start.set(adjustments.each_ref().map(|it| it.value()))
    });
    drag.connect_drag_update(move |drag, across, down| {
        // Less is still a click on a card.
        if across.hypot(down) > 6.0 {
            drag.set_state(gtk::EventSequenceState::Claimed);
            adjustments[0].set_value(start.get()[0] - across);
            adjustments[1].set_value(start.get()[1] - down);
        }
    });
    drag.set_propagation_phase(gtk::PropagationPhase::Capture);
    scroller.child().inspect(|viewport| viewport.add_controller(drag));
}

fn zoom_by_wheel(scroller: &gtk::ScrolledWindow, zoom: impl Fn(Zoom) + 'static) {
    let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::VERTICAL);
    wheel.connect_scroll(move |wheel, _, down| {
        if !wheel.current_event_state().contains(gdk::ModifierType::CONTROL_MASK) {
            return glib::Propagation::Proceed;
        }
        zoom(if down < 0.0 { Zoom::In } else { Zoom::Out });
        glib::Propagation::Stop
    });
    wheel.set_propagation_phase(gtk::PropagationPhase::Capture);
    scroller.add_controller(wheel);
}
