//! The list of stored matches, under a button.

use gtk4::{self as gtk, pango, prelude::*};
use relm4::{RelmRemoveAllExt, Sender};

use crate::i18n::tr;
use crate::model::{ContestEvent, Event};
use crate::ui::controls::label;
use crate::view::EarlierMatch;

pub struct EarlierMatches {
    pub button: gtk::MenuButton,
    list: gtk::Box,
    shown: Vec<EarlierMatch>,
    events: Sender<Event>,
}

impl EarlierMatches {
    pub fn new(events: &Sender<Event>) -> EarlierMatches {
        let list = gtk::Box::new(gtk::Orientation::Vertical, 0);
        list.add_css_class("entries");
        let scroller = gtk::ScrolledWindow::builder()
            .child(&list)
            .hscrollbar_policy(gtk::PolicyType::Never)
            .propagate_natural_height(true)
            .propagate_natural_width(true)
            .max_content_height(400)
            .build();
        let button = gtk::MenuButton::builder()
            .label(tr!("earlier-matches"))
            .direction(gtk::ArrowType::Up)
            .popover(&gtk::Popover::builder().child(&scroller).build())
            .build();
        EarlierMatches { button, list, shown: Vec::new(), events: events.clone() }
    }

    pub fn show(&mut self, matches: &[EarlierMatch], may_choose: bool) {
        self.button.set_visible(may_choose && !matches.is_empty());
        if matches != self.shown {
            self.shown = matches.to_vec();
            self.list.remove_all();
            for (place, earlier) in matches.iter().enumerate() {
                self.list.append(&self.row(place, earlier));
            }
        }
    }

    fn row(&self, place: usize, earlier: &EarlierMatch) -> gtk::Button {
        let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
        for line in [label(&earlier.title, &[]), label(&earlier.detail, &["caption", "dim-label"])]
        {
            line.set_ellipsize(pango::EllipsizeMode::Middle);
            line.set_max_width_chars(56);
            content.append(&line);
        }
        let row = gtk::Button::builder().child(&content).css_classes(["flat"]).build();
        let menu = self.button.clone();
        let events = self.events.clone();
        let names = earlier.names.clone();
        row.connect_clicked(move |_| {
            menu.popdown();
            events.emit(ContestEvent::Reopen(place, names.clone()).into());
        });
        row
    }
}
