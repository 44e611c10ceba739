//! A rating, with its course over time.

use gtk4::{self as gtk, glib, pango::Weight, prelude::*};
use relm4::{RelmRemoveAllExt, Sender, adw};

use super::button;
use crate::i18n::tr;
use crate::model::{Event, Time};
use crate::ui::accessible::Named;
use crate::ui::canvas::{Canvas, Colour};
use crate::ui::controls::{label, paragraph};
use crate::view::learn::RatingView;

/// The room for the scale, and around the curve.
const SCALE: f64 = 36.0;
const MARGIN: f64 = 8.0;
/// The scale's ends are multiples of this.
const ROUND: f64 = 200.0;

pub struct RatingCard {
    pub root: gtk::Box,
    shown: Option<RatingView>,
    events: Sender<Event>,
}

fn paint(canvas: &Canvas, history: &[f64], width: f64, height: f64) {
    let dark = adw::StyleManager::default().is_dark();
    let ink = if dark { Colour::WHITE } else { Colour::BLACK };
    let accent = if dark { Colour::hex(0x78aeed) } else { Colour::BLUE };
    let least = history.iter().copied().fold(f64::MAX, f64::min);
    let most = history.iter().copied().fold(0.0, f64::max);
    let low = (least / ROUND).floor() * ROUND;
    let high = (most / ROUND).floor() * ROUND + ROUND;
    let y = |rating: f64| MARGIN + (high - rating) / (high - low) * (height - 2.0 * MARGIN);
    for mark in [low, (low + high) / 2.0, high] {
        canvas.line([(SCALE, y(mark)), (width, y(mark))]).stroke(ink.alpha(0.12), 1.0);
        let place = (SCALE / 2.0 - 3.0, y(mark));
        canvas.text(place, 11.0, Weight::Normal, ink.alpha(0.6), &format!("{mark:.0}"));
    }
    let pitch = (width - SCALE - MARGIN) / (history.len().max(2) - 1) as f64;
    let places = history.iter().zip(0..).map(|(&it, n)| (SCALE + pitch * f64::from(n), y(it)));
    let curve: Vec<_> = places.collect();
    if let [first, .., last] = curve[..] {
        let closed = curve.iter().copied().chain([(last.0, y(low)), (first.0, y(low))]);
        canvas.line(closed).fill(accent.alpha(0.15));
        canvas.line(curve).stroke(accent, 2.0);
        canvas.circle(last, 4.0).fill(accent);
    }
}

/// The days on which the curve begins and ends, under its ends.
fn dates(period: [Time; 2]) -> gtk::CenterBox {
    let [first, last] = period.map(|time| {
        let moment = glib::DateTime::from_unix_local((time / 1000) as i64);
        let day = moment.and_then(|moment| moment.format("%F")).unwrap_or_default();
        label(&day, &["caption", "dim-label", "numeric"])
    });
    let row = gtk::CenterBox::builder().margin_start(SCALE as i32).build();
    row.set_end_widget((first.label() != last.label()).then_some(&last));
    row.set_start_widget(Some(&first));
    row
}

impl RatingCard {
    pub fn new(events: &Sender<Event>) -> RatingCard {
        let root = gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(6);
        let root = root.css_classes(["card", "padded"]).width_request(320).build();
        RatingCard { root, shown: None, events: events.clone() }
    }

    pub fn show(&mut self, view: &RatingView) {
        if self.shown.replace(view.clone()).as_ref() == Some(view) {
            return;
        }
        let graph = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img);
        let graph = graph.content_height(96).visible(view.history.len() > 1).build();
        graph.set_accessible_name(&tr!("rating-graph"));
        let history = view.history.clone();
        graph.set_draw_func(move |_, cairo, width, height| {
            paint(&Canvas::new(cairo), &history, width.into(), height.into());
        });
        let detail = paragraph(&view.detail, &["dim-label"]);
        detail.set_max_width_chars(30);
        detail.set_vexpand(true);
        detail.set_yalign(0.0);
        self.root.remove_all();
        self.root.append(&label(&view.title, &["heading"]));
        self.root.append(&label(&view.figure, &["title-1", "numeric"]));
        self.root.append(&detail);
        self.root.append(&graph);
        if let Some(period) = view.period {
            self.root.append(&dates(period));
        }
        self.root.append(&button(&view.button, &self.events));
        self.root.set_vexpand(false);
    }
}
