//! A line chart, with its title and its key. Each series has a colour and a shape of its own.

use std::cell::RefCell;
use std::f64::consts::TAU;
use std::rc::Rc;

use gtk4::{self as gtk, pango::Weight, prelude::*};
use relm4::{RelmRemoveAllExt, adw};

use super::accessible::Named;
use super::canvas::{Canvas, Colour, Xy};
use super::controls::{label, paragraph};
use crate::view::ChartView;

const TEXT: f64 = 11.0;
/// For a light window, and for a dark one.
const COLOURS: [[u32; 2]; 4] =
    [[0x1c71d8, 0x78aeed], [0xe66100, 0xffa348], [0x1b8553, 0x57e389], [0x9141ac, 0xdc8add]];

pub struct Chart {
    pub root: gtk::Box,
    title: gtk::Label,
    area: gtk::DrawingArea,
    key: gtk::FlowBox,
    view: Rc<RefCell<ChartView>>,
}

impl Chart {
    pub fn new(height: i32) -> Chart {
        let view = Rc::<RefCell<ChartView>>::default();
        let area = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img);
        let area = area.content_height(height).hexpand(true).build();
        let drawn = Rc::clone(&view);
        area.set_draw_func(move |_, cairo, width, height| {
            paint(&Canvas::new(cairo), &drawn.borrow(), width.into(), height.into());
        });
        let title = paragraph("", &["caption-heading"]);
        let key = gtk::FlowBox::builder().selection_mode(gtk::SelectionMode::None);
        let key = key.can_focus(false).can_target(false).max_children_per_line(2).build();
        let root = gtk::Box::new(gtk::Orientation::Vertical, 4);
        root.set_css_classes(&["card", "padded"]);
        root.append(&title);
        root.append(&area);
        root.append(&key);
        Chart { root, title, area, key, view }
    }

    pub fn show(&self, view: &ChartView) {
        if *self.view.borrow() == *view {
            return;
        }
        self.view.replace(view.clone());
        self.title.set_label(&view.title);
        self.area.set_accessible_name(&view.title);
        self.area.queue_draw();
        self.key.remove_all();
        let named = view.series.iter().enumerate().filter(|(_, series)| !series.name.is_empty());
        for (place, series) in named {
            let sample = gtk::DrawingArea::builder().content_width(14).content_height(14).build();
            sample.set_draw_func(move |_, cairo, _, height| {
                marker(&Canvas::new(cairo), (7.0, f64::from(height) / 2.0), place);
            });
            let entry = gtk::Box::new(gtk::Orientation::Horizontal, 4);
            entry.append(&sample);
            entry.append(&label(&series.name, &["caption"]));
            self.key.insert(&entry, -1);
        }
    }
}

fn is_dark() -> bool {
    adw::StyleManager::default().is_dark()
}

fn colour(series: usize) -> Colour {
    Colour::hex(COLOURS[series % COLOURS.len()][usize::from(is_dark())])
}

fn marker(canvas: &Canvas, (x, y): Xy, series: usize) {
    // A circle, a square, a triangle and a diamond: each one's corners, and the first's angle in turns.
    let (corners, first) = [(16, 0.0), (4, 0.125), (3, 0.75), (4, 0.0)][series % 4];
    let radius = if corners > 4 { 4.0 } else { 5.2 };
    let angles = (0..corners).map(|corner| TAU * (first + f64::from(corner) / f64::from(corners)));
    let outline = angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin()));
    canvas.line(outline).fill(colour(series));
}

fn paint(canvas: &Canvas, view: &ChartView, width: f64, height: f64) {
    let ink = if is_dark() { Colour::WHITE } else { Colour::BLACK };
    let write = |place, text: &str| canvas.text(place, TEXT, Weight::Normal, ink.alpha(0.7), text);
    let breadth = |text: &str| 0.55 * TEXT * text.chars().count() as f64;
    let left = view.y_ticks.iter().map(|(_, text)| breadth(text)).fold(0.0, f64::max) + 12.0;
    let right = width - 16.0;
    let top = 8.0;
    let bottom = height - 34.0;
    let x = |part: f64| left + part * (right - left);
    let y = |part: f64| bottom - part * (bottom - top);

    for (part, text) in &view.y_ticks {
        let level = y(*part).floor() + 0.5;
        canvas.line([(left, level), (right, level)]).stroke(ink.alpha(0.12), 1.0);
        write((left - 9.0 - breadth(text) / 2.0, level), text);
    }
    for (part, text) in &view.x_ticks {
        write((x(*part), bottom + 12.0), text);
    }
    write((x(0.5), height - 7.0), &view.across);
    for (place, series) in view.series.iter().enumerate() {
        let curve = series.dots.iter().map(|dot| (x(dot.x), y(dot.y)));
        canvas.line(curve).stroke(colour(place), 2.0);
        for dot in &series.dots {
            let bar = dot.interval.into_iter().flatten().map(|end| (x(dot.x), y(end)));
            canvas.line(bar).stroke(colour(place).alpha(0.45), 2.0);
            marker(canvas, (x(dot.x), y(dot.y)), place);
        }
    }
}
