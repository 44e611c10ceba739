//! The first player's chances over the game, with the mistakes marked. A click goes to a move.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, pango::Weight, prelude::*};
use relm4::{Sender, adw};

use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event, Step};
use crate::ui::accessible::Named;
use crate::ui::canvas::{Canvas, Colour};
use crate::view::GraphView;

const MARGIN: f64 = 12.0;

pub struct Graph {
    pub area: gtk::DrawingArea,
    view: Rc<RefCell<GraphView>>,
}

/// The distance between two moves.
fn pitch(view: &GraphView, width: i32) -> f64 {
    (f64::from(width) - 2.0 * MARGIN) / (view.points.len().max(2) - 1) as f64
}

fn paint(canvas: &Canvas, view: &GraphView, width: i32, height: i32) {
    let dark = adw::StyleManager::default().is_dark();
    let ink = if dark { Colour::WHITE } else { Colour::BLACK };
    let accent = if dark { Colour::hex(0x78aeed) } else { Colour::BLUE };
    let x = |ply: usize| MARGIN + pitch(view, width) * ply as f64;
    let (width, height) = (f64::from(width), f64::from(height));
    let y = |rate: f64| MARGIN + (1.0 - rate) * (height - 2.0 * MARGIN);

    canvas.line([(MARGIN, y(0.5)), (width - MARGIN, y(0.5))]).stroke(ink.alpha(0.2), 1.0);
    for (name, level) in view.sides.iter().zip([14.0, height - 14.0]) {
        canvas.text((30.0, level), 11.0, Weight::Normal, ink.alpha(0.5), name);
    }
    let recorded = view.points.iter().enumerate();
    let recorded = recorded.filter_map(|(ply, it)| Some((x(ply), y(it.recorded?))));
    canvas.line(recorded).stroke(Colour::ORANGE.alpha(0.8), 1.2);
    let rated = view.points.iter().enumerate();
    let curve: Vec<_> = rated.filter_map(|(ply, it)| Some((x(ply), y(it.rate?)))).collect();
    if let Some((first, last)) = curve.first().zip(curve.last()) {
        let closed = curve.iter().copied().chain([(last.0, y(0.5)), (first.0, y(0.5))]);
        canvas.line(closed).fill(accent.alpha(0.2));
        canvas.line(curve.iter().copied()).stroke(accent, 2.0);
    }
    canvas
        .line([(x(view.cursor), 5.0), (x(view.cursor), height - 5.0)])
        .stroke(ink.alpha(0.45), 1.0);
    for (ply, point) in view.points.iter().enumerate() {
        let Some(place) = point.rate.map(|rate| (x(ply), y(rate))) else { continue };
        if let Some(sign) = point.mistake {
            let (colour, radius) =
                if sign.len() > 1 { (Colour::RED, 9.0) } else { (Colour::ORANGE, 7.0) };
            canvas.circle(place, radius).fill(colour);
            canvas.text(place, 11.0, Weight::Bold, Colour::WHITE, sign);
        } else if ply == view.cursor {
            canvas.circle(place, 4.0).fill(accent);
        }
    }
}

impl Graph {
    pub fn new(events: Sender<Event>) -> Graph {
        let area = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img);
        let area = area.content_height(100).css_classes(["card"]).build();
        let view = Rc::<RefCell<GraphView>>::default();
        area.set_accessible_name(&tr!("graph"));
        let drawn = Rc::clone(&view);
        area.set_draw_func(move |_, cairo, width, height| {
            paint(&Canvas::new(cairo), &drawn.borrow(), width, height);
        });

        let touched = Rc::clone(&view);
        let seek = move |drag: &gtk::GestureDrag, _, _| {
            let (view, width) = (touched.borrow(), drag.widget().map_or(0, |area| area.width()));
            let x = drag.start_point().unwrap_or_default().0 + drag.offset().unwrap_or_default().0;
            let ply = ((x - MARGIN) / pitch(&view, width)).round() as usize;
            if let Some(point) = view.points.get(ply).or(view.points.last()) {
                events.emit(AnalysisEvent::Go(Step::To(point.node)).into());
            }
        };
        let drag = gtk::GestureDrag::new();
        drag.connect_drag_begin(seek.clone());
        drag.connect_drag_update(seek);
        area.add_controller(drag);
        Graph { area, view }
    }

    pub fn show(&self, view: &GraphView) {
        if *self.view.borrow() != *view {
            self.view.replace(view.clone());
            self.area.queue_draw();
        }
    }
}
