//! The tree of variations as a drawing. It follows the cursor, and is dragged or scrolled to see more.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk4::{self as gtk, glib, pango::Weight, prelude::*};
use lianzhu_rules::Side;
use relm4::{Sender, adw};

use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event, Step};
use crate::ui::accessible::Named;
use crate::ui::canvas::{Canvas, Colour, Xy};
use crate::view::{Knot, VariationsView};

/// The distance between neighbouring knots.
const PITCH: f64 = 34.0;
const RADIUS: f64 = 13.0;

pub struct Variations {
    pub area: gtk::DrawingArea,
    state: Rc<State>,
}

#[derive(Default)]
struct State {
    view: RefCell<VariationsView>,
    /// The point of the tree that is in the top left corner.
    corner: Cell<Xy>,
    /// Whether the next frame must bring the cursor into sight.
    follows: Cell<bool>,
}

fn place(column: usize, row: usize) -> Xy {
    (PITCH * (column as f64 + 0.7), PITCH * (row as f64 + 0.7))
}

impl State {
    /// Moves the corner, but not past the tree's edges.
    fn pan_to(&self, (x, y): Xy, area: &gtk::DrawingArea) {
        let knots = &self.view.borrow().knots;
        let most = |of: fn(&Knot) -> usize| knots.iter().map(of).max().unwrap_or(0) + 1;
        let (right, bottom) = place(most(|knot| knot.column), most(|knot| knot.row));
        let x = x.min(right - f64::from(area.width())).max(0.0);
        let y = y.min(bottom - f64::from(area.height())).max(0.0);
        self.corner.set((x, y));
    }

    fn follow(&self, area: &gtk::DrawingArea) {
        let view = self.view.borrow();
        let Some(knot) = view.knots.get(view.cursor) else { return };
        let ((x, y), (left, top)) = (place(knot.column, knot.row), self.corner.get());
        let keep = |start: f64, at: f64, length: i32| {
            let margin = (2.0 * PITCH).min(f64::from(length) / 2.0);
            start.max(at + margin - f64::from(length)).min(at - margin)
        };
        self.pan_to((keep(left, x, area.width()), keep(top, y, area.height())), area);
    }

    fn knot_at(&self, (x, y): Xy) -> Option<Knot> {
        let (left, top) = self.corner.get();
        let is_hit = |knot: &Knot| {
            let centre = place(knot.column, knot.row);
            (centre.0 - left - x).abs().max((centre.1 - top - y).abs()) <= PITCH / 2.0
        };
        self.view.borrow().knots.iter().copied().find(is_hit)
    }

    fn paint(&self, canvas: &Canvas, width: f64, height: f64) {
        let dark = adw::StyleManager::default().is_dark();
        let ink = if dark { Colour::WHITE } else { Colour::BLACK };
        let accent = if dark { Colour::hex(0x78aeed) } else { Colour::BLUE };
        let (view, (left, top)) = (self.view.borrow(), self.corner.get());
        canvas.cairo.translate(-left, -top);
        let is_in_sight = |knot: &&Knot| {
            let ((x, y), (_, from)) = (place(knot.column, knot.row), place(0, knot.parent_row));
            (left - PITCH..left + width + PITCH).contains(&x)
                && y > top - PITCH
                && from < top + height + PITCH
        };
        let in_sight: Vec<_> = view.knots.iter().filter(is_in_sight).collect();
        for (is_on_line, colour, thickness) in [(false, ink.alpha(0.3), 1.5), (true, accent, 3.0)] {
            for knot in in_sight.iter().filter(|it| it.is_on_line == is_on_line && it.column > 0) {
                let (from, to) =
                    (place(knot.column - 1, knot.parent_row), place(knot.column, knot.row));
                canvas.line([from, (from.0, to.1), to]);
            }
            canvas.stroke(colour, thickness);
        }
        if let Some(knot) = view.knots.get(view.cursor) {
            canvas.circle(place(knot.column, knot.row), RADIUS + 2.0).stroke(accent, 3.0);
        }
        for knot in in_sight.into_iter().filter(|it| place(0, it.row).1 < top + height + PITCH) {
            paint_knot(canvas, knot, ink);
        }
    }
}

fn paint_knot(canvas: &Canvas, knot: &Knot, ink: Colour) {
    let centre @ (x, y) = place(knot.column, knot.row);
    let (black, white) = (Colour::hex(0x1d1d20), Colour::hex(0xf6f5f4));
    match knot.played {
        None => canvas.circle(centre, 6.0).fill(Colour::GREY),
        Some((side, played)) => {
            let (stone, writing) =
                if side == Side::Black { (black, white) } else { (white, black) };
            let name = played.point().map_or("–".to_owned(), |point| point.to_string());
            canvas.circle(centre, RADIUS).fill(stone);
            canvas.circle(centre, RADIUS).stroke(ink.alpha(0.35), 1.0);
            canvas.text(centre, 11.0, Weight::Normal, writing, &name);
        }
    }
    if knot.has_comment {
        canvas.circle((x + 10.0, y - 10.0), 4.0).fill(Colour::ORANGE);
    }
    if knot.is_folded {
        canvas.circle((x + 11.0, y + 11.0), 6.0).fill(Colour::GREEN);
        canvas.text((x + 11.0, y + 11.0), 12.0, Weight::Bold, Colour::WHITE, "+");
    }
}

impl Variations {
    pub fn new(events: Sender<Event>) -> Variations {
        let area = gtk::DrawingArea::new();
        area.set_accessible_name(&tr!("variations"));
        let state = Rc::<State>::default();
        let shown = Rc::clone(&state);
        area.set_draw_func(move |area, cairo, width, height| {
            if shown.follows.take() {
                shown.follow(area);
            }
            shown.paint(&Canvas::new(cairo), width.into(), height.into());
        });

        let (shown, weak) = (Rc::clone(&state), area.downgrade());
        let pan = move |right: f64, down: f64| {
            let Some(area) = weak.upgrade() else { return };
            let (x, y) = shown.corner.get();
            shown.pan_to((x + right, y + down), &area);
            area.queue_draw();
        };
        let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::BOTH_AXES);
        let scroll = pan.clone();
        wheel.connect_scroll(move |_, right, down| {
            scroll(right * PITCH, down * PITCH);
            glib::Propagation::Stop
        });
        area.add_controller(wheel);

        let (drag, dragged) = (gtk::GestureDrag::new(), Rc::new(Cell::new((0.0, 0.0))));
        let so_far = Rc::clone(&dragged);
        drag.connect_drag_update(move |_, right, down| {
            let before = so_far.replace((right, down));
            pan(before.0 - right, before.1 - down);
        });
        let shown = Rc::clone(&state);
        drag.connect_drag_end(move |drag, right, down| {
            dragged.take();
            let clicked = drag.start_point().filter(|_| right.hypot(down) < 5.0);
            if let Some(knot) = clicked.and_then(|point| shown.knot_at(point)) {
                events.emit(AnalysisEvent::Go(Step::To(knot.node)).into());
            }
        });
        area.add_controller(drag);
        Variations { area, state }
    }

    pub fn show(&self, view: &VariationsView) {
        if *self.state.view.borrow() != *view {
            self.state.view.replace(view.clone());
            self.state.follows.set(true);
            self.area.queue_draw();
        }
    }
}
