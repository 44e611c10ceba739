//! The engine's best moves as a list: point at one to see its line, choose it to play it, or add
//! the whole line to the game.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, pango, prelude::*};
use relm4::Sender;

use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event};
use crate::ui::accessible::Named;
use crate::ui::controls::{icon_button, label};
use crate::view::CandidatesView;

pub struct Candidates {
    pub list: gtk::Box,
    shown: Rc<RefCell<CandidatesView>>,
    rows: Vec<Row>,
    events: Sender<Event>,
}

struct Row {
    row: gtk::Box,
    labels: [gtk::Label; 3],
    add: gtk::Button,
}

impl Candidates {
    pub fn new(events: &Sender<Event>) -> Candidates {
        let list = gtk::Box::builder().orientation(gtk::Orientation::Vertical);
        let list = list.css_classes(["card", "candidates"]).build();
        Candidates { list, shown: Rc::default(), rows: Vec::new(), events: events.clone() }
    }

    pub fn show(&mut self, view: &CandidatesView) {
        self.shown.replace(view.clone());
        self.list.set_visible(view.rows > 0);
        while self.rows.len() < view.rows {
            self.rows.push(self.new_row(self.rows.len()));
        }
        for (rank, Row { row, labels, add }) in self.rows.iter().enumerate() {
            let line = view.lines.get(rank);
            let texts = line.map(|it| [&*it.name, &*it.worth, &*it.line]).unwrap_or_default();
            labels.iter().zip(texts).for_each(|(label, text)| label.set_label(text));
            row.set_visible(rank < view.rows);
            row.set_sensitive(line.is_some());
            add.set_visible(line.is_some() && view.can_be_played);
            add.set_accessible_name(&tr!("add-line-of", point = texts[0]));
        }
    }

    fn new_row(&self, rank: usize) -> Row {
        let classes: [&[&str]; 3] = [&["heading"], &["numeric"], &["dim-label"]];
        let labels = classes.map(|classes| label("", classes));
        labels[0].set_width_chars(4);
        labels[1].set_width_chars(8);
        labels[2].set_ellipsize(pango::EllipsizeMode::End);
        let content = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        labels.iter().for_each(|label| content.append(label));
        let play =
            gtk::Button::builder().child(&content).css_classes(["flat"]).hexpand(true).build();
        let add = icon_button("list-add-symbolic", &tr!("add-line"));
        add.add_css_class("flat");
        let row = gtk::Box::new(gtk::Orientation::Horizontal, 0);
        row.append(&play);
        row.append(&add);
        self.list.append(&row);

        let (shown, events) = (Rc::clone(&self.shown), self.events.clone());
        let preview = move |on: bool| {
            let point = shown.borrow().lines.get(rank).and_then(|line| line.first.point());
            events.emit(AnalysisEvent::Hover(point.filter(|_| on)).into());
        };
        let (motion, focus) = (gtk::EventControllerMotion::new(), gtk::EventControllerFocus::new());
        let pointed = preview.clone();
        motion.connect_contains_pointer_notify(move |it| pointed(it.contains_pointer()));
        focus.connect_contains_focus_notify(move |it| preview(it.contains_focus()));
        row.add_controller(motion);
        row.add_controller(focus);

        let (shown, events) = (Rc::clone(&self.shown), self.events.clone());
        play.connect_clicked(move |_| {
            let view = shown.borrow();
            if let Some(line) = view.lines.get(rank).filter(|_| view.can_be_played) {
                events.emit(AnalysisEvent::Move(line.first).into());
            }
        });
        let events = self.events.clone();
        add.connect_clicked(move |_| events.emit(AnalysisEvent::AddLine(rank).into()));
        Row { row, labels, add }
    }
}
