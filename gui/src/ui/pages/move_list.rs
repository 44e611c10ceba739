//! The moves of the line being studied, each followed by its variations.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, prelude::*};
use relm4::{RelmWidgetExt, Sender};

use crate::model::{AnalysisEvent, Event, Step};
use crate::ui::controls::scroll_to;
use crate::view::MoveEntry;

pub struct MoveList {
    pub scroller: gtk::ScrolledWindow,
    events: Sender<Event>,
    entries: Rc<RefCell<Vec<MoveEntry>>>,
    flow: gtk::FlowBox,
    buttons: Vec<gtk::Button>,
}

impl MoveList {
    pub fn new(events: Sender<Event>) -> MoveList {
        relm4::view! {
            scroller = gtk::ScrolledWindow {
                add_css_class: "moves",
                set_hscrollbar_policy: gtk::PolicyType::Never,

                #[name = "flow"]
                gtk::FlowBox {
                    set_selection_mode: gtk::SelectionMode::None,
                    set_homogeneous: true,
                    set_min_children_per_line: 3,
                    set_max_children_per_line: 4,
                    set_valign: gtk::Align::Start,
                    set_margin_all: 6,
                },
            }
        }
        MoveList { scroller, entries: Rc::default(), flow, buttons: Vec::new(), events }
    }

    pub fn show(&mut self, entries: &[MoveEntry]) {
        let old = self.entries.replace(entries.to_vec());
        for button in self.buttons.drain(entries.len().min(self.buttons.len())..) {
            self.flow.remove(&button);
        }
        for place in self.buttons.len()..entries.len() {
            let button = gtk::Button::new();
            let (shown, events) = (Rc::clone(&self.entries), self.events.clone());
            button.connect_clicked(move |_| {
                if let Some(entry) = shown.borrow().get(place) {
                    events.emit(AnalysisEvent::Go(Step::To(entry.node)).into());
                }
            });
            self.flow
                .insert(&gtk::FlowBoxChild::builder().child(&button).focusable(false).build(), -1);
            self.buttons.push(button);
        }
        for (place, (button, entry)) in self.buttons.iter().zip(entries).enumerate() {
            if old.get(place) != Some(entry) {
                button.set_label(&entry.text);
                button.set_css_classes(match (entry.current, entry.variation) {
                    (true, _) => &["current", "numeric"],
                    (_, true) => &["flat", "dim-label"],
                    _ => &["flat", "numeric"],
                });
                if entry.current {
                    scroll_to(button, 24.0);
                }
            }
        }
    }
}
