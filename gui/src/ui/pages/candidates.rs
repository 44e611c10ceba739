//! The engine's best moves as a list: point at one to see its line, choose it to play it.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, pango, prelude::*};
use relm4::Sender;

use crate::model::{AnalysisEvent, CANDIDATES, Event};
use crate::ui::controls::label;
use crate::view::CandidateView;

pub struct Candidates {
    pub list: gtk::Box,
    shown: Rc<RefCell<Vec<CandidateView>>>,
    rows: Vec<(gtk::Button, [gtk::Label; 3])>,
}

impl Candidates {
    pub fn new(events: &Sender<Event>) -> Candidates {
        let list = gtk::Box::builder().orientation(gtk::Orientation::Vertical);
        let list = list.css_classes(["card", "candidates"]).build();
        let shown = Rc::<RefCell<Vec<CandidateView>>>::default();
        let rows = (0..CANDIDATES).map(|rank| {
            let classes: [&[&str]; 3] = [&["heading"], &["numeric"], &["dim-label"]];
            let labels = classes.map(|classes| label("", classes));
            labels[0].set_width_chars(4);
            labels[1].set_width_chars(8);
            labels[2].set_ellipsize(pango::EllipsizeMode::End);
            let content = gtk::Box::new(gtk::Orientation::Horizontal, 6);
            labels.iter().for_each(|label| content.append(label));
            let row = gtk::Button::builder().child(&content).css_classes(["flat"]).build();
            list.append(&row);

            let (shown, events) = (Rc::clone(&shown), events.clone());
            let first = move || shown.borrow().get(rank).map(|line| line.first);
            let send = move |event: AnalysisEvent| events.emit(event.into());
            let (motion, focus) =
                (gtk::EventControllerMotion::new(), gtk::EventControllerFocus::new());
            let preview = {
                let (first, send) = (first.clone(), send.clone());
                move |on: bool| {
                    send(AnalysisEvent::Hover(first().filter(|_| on).and_then(|m| m.point())))
                }
            };
            let (pointed, focused) = (preview.clone(), preview);
            motion.connect_contains_pointer_notify(move |it| pointed(it.contains_pointer()));
            focus.connect_contains_focus_notify(move |it| focused(it.contains_focus()));
            row.add_controller(motion);
            row.add_controller(focus);
            row.connect_clicked(move |_| {
                first().map(AnalysisEvent::Move).into_iter().for_each(&send)
            });
            (row, labels)
        });
        let rows = rows.collect();
        Candidates { list, shown, rows }
    }

    /// An empty row keeps its place, so that nothing below jumps as the engine thinks.
    pub fn show(&self, candidates: &[CandidateView]) {
        self.shown.replace(candidates.to_vec());
        for (rank, (row, labels)) in self.rows.iter().enumerate() {
            let texts = candidates.get(rank).map(|it| [&*it.name, &*it.worth, &*it.line]);
            labels.iter().zip(texts.unwrap_or_default()).for_each(|(it, text)| it.set_label(text));
            row.set_sensitive(texts.is_some());
        }
    }
}
