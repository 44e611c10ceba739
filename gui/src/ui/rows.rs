//! A list of games, moves or imports. Its widgets are used again from one content to the next, which
//! is quick and leaves the focus where it was.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, pango};
use relm4::Sender;
use relm4::adw::{self, prelude::*};

use super::accessible::Named;
use super::controls::{icon_button, label};
use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event};
use crate::view::{Pick, Removal, RowView};

pub struct Rows {
    pub list: gtk::Box,
    shown: Rc<RefCell<Vec<RowView>>>,
    rows: Vec<Row>,
    events: Sender<Event>,
}

struct Row {
    row: gtk::Box,
    /// The title, the figure and the detail.
    labels: [gtk::Label; 3],
    remove: gtk::Button,
}

fn confirm(removal: Removal, over: &gtk::Button, events: Sender<Event>) {
    let parent = over.root().and_downcast::<gtk::Window>();
    let dialog =
        adw::MessageDialog::new(parent.as_ref(), Some(&removal.heading), Some(&removal.body));
    dialog.add_responses(&[("close", &tr!("cancel")), ("remove", &removal.verb)]);
    dialog.set_response_appearance("remove", adw::ResponseAppearance::Destructive);
    dialog.set_default_response(Some("close"));
    dialog.connect_response(Some("remove"), move |_, _| events.emit(removal.event.clone().into()));
    dialog.present();
}

impl Rows {
    pub fn new(events: &Sender<Event>) -> Rows {
        let list =
            gtk::Box::builder().orientation(gtk::Orientation::Vertical).css_classes(["entries"]);
        Rows { list: list.build(), shown: Rc::default(), rows: Vec::new(), events: events.clone() }
    }

    pub fn show(&mut self, views: &[RowView]) {
        if *self.shown.borrow() == views {
            return;
        }
        self.shown.replace(views.to_vec());
        while self.rows.len() < views.len() {
            self.rows.push(self.new_row(self.rows.len()));
        }
        for (place, Row { row, labels, remove }) in self.rows.iter().enumerate() {
            row.set_visible(place < views.len());
            let Some(view) = views.get(place) else { continue };
            for (label, text) in labels.iter().zip([&view.title, &view.figure, &view.detail]) {
                label.set_label(text);
                label.set_visible(!text.is_empty());
            }
            remove.set_visible(view.removal.is_some());
            view.removal.as_ref().inspect(|removal| remove.set_title_tip(&removal.name));
        }
    }

    fn new_row(&self, place: usize) -> Row {
        let classes: [&[&str]; 3] = [&["heading"], &["numeric"], &["caption", "dim-label"]];
        let [title, figure, detail] = classes.map(|classes| label("", classes));
        title.set_hexpand(true);
        title.set_ellipsize(pango::EllipsizeMode::End);
        detail.set_ellipsize(pango::EllipsizeMode::End);
        let content = gtk::Grid::builder().column_spacing(8).build();
        content.attach(&title, 0, 0, 1, 1);
        content.attach(&figure, 1, 0, 1, 1);
        content.attach(&detail, 0, 1, 2, 1);
        let pick =
            gtk::Button::builder().child(&content).css_classes(["flat"]).hexpand(true).build();
        let remove = icon_button("user-trash-symbolic", "");
        remove.add_css_class("flat");
        let row = gtk::Box::new(gtk::Orientation::Horizontal, 0);
        row.append(&pick);
        row.append(&remove);
        self.list.append(&row);

        let (shown, events) = (Rc::clone(&self.shown), self.events.clone());
        pick.connect_clicked(move |_| {
            match shown.borrow().get(place).and_then(|it| it.pick.clone()) {
                Some(Pick::Move(next)) => events.emit(AnalysisEvent::Move(next).into()),
                Some(Pick::Library(event)) => events.emit(event.into()),
                None => {}
            }
        });
        let (shown, events) = (Rc::clone(&self.shown), self.events.clone());
        remove.connect_clicked(move |button| {
            let removal = shown.borrow().get(place).and_then(|it| it.removal.clone());
            removal.into_iter().for_each(|removal| confirm(removal, button, events.clone()));
        });
        Row { row, labels: [title, figure, detail], remove }
    }
}
