//! The engine's best moves as a list: point at one to see its line, choose it to play it.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, pango, prelude::*};
use relm4::prelude::*;

use crate::model::{AnalysisEvent, CANDIDATES};
use crate::ui::controls::label;
use crate::view::CandidateView;

pub struct Candidates {
    shown: Rc<RefCell<Vec<CandidateView>>>,
    rows: Vec<(gtk::Button, [gtk::Label; 3])>,
}

impl SimpleComponent for Candidates {
    type Init = ();
    type Input = Vec<CandidateView>;
    type Output = AnalysisEvent;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        let list = gtk::Box::builder().orientation(gtk::Orientation::Vertical);
        list.css_classes(["card", "candidates"]).build()
    }

    fn init((): (), root: gtk::Box, sender: ComponentSender<Self>) -> ComponentParts<Self> {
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
            root.append(&row);

            let (shown, sender) = (Rc::clone(&shown), sender.clone());
            let first = move || shown.borrow().get(rank).map(|line| line.first);
            let send = move |event| sender.output_sender().emit(event);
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
        ComponentParts { model: Candidates { shown, rows }, widgets: () }
    }

    /// An empty row keeps its place, so that nothing below jumps as the engine thinks.
    fn update(&mut self, candidates: Vec<CandidateView>, _: ComponentSender<Self>) {
        self.shown.replace(candidates.clone());
        for (rank, (row, labels)) in self.rows.iter().enumerate() {
            let texts = candidates.get(rank).map(|it| [&*it.name, &*it.worth, &*it.line]);
            labels.iter().zip(texts.unwrap_or_default()).for_each(|(it, text)| it.set_label(text));
            row.set_sensitive(texts.is_some());
        }
    }
}
