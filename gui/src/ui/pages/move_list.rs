//! The moves of the line being studied, each followed by its variations, and the comment.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, glib};
use relm4::adw::prelude::*;
use relm4::{RelmWidgetExt, Sender};

use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event, Step};
use crate::ui::accessible::Named;
use crate::ui::controls::scroll_to;
use crate::view::MovesView;

pub struct MoveList {
    pub card: gtk::Box,
    events: Sender<Event>,
    view: Rc<RefCell<MovesView>>,
    flow: gtk::FlowBox,
    buttons: Vec<gtk::Button>,
    comment: gtk::TextView,
    typing: glib::SignalHandlerId,
}

impl MoveList {
    pub fn new(events: Sender<Event>) -> MoveList {
        relm4::view! {
            card = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_css_classes: &["card", "moves"],
                set_overflow: gtk::Overflow::Hidden,

                gtk::ScrolledWindow {
                    set_hscrollbar_policy: gtk::PolicyType::Never,
                    set_vexpand: true,

                    #[name = "flow"]
                    gtk::FlowBox {
                        set_selection_mode: gtk::SelectionMode::None,
                        set_homogeneous: true,
                        set_min_children_per_line: 3,
                        set_max_children_per_line: 4,
                        set_valign: gtk::Align::Start,
                        set_margin_all: 6,
                    },
                },
                gtk::Separator {},
                gtk::Overlay {
                    gtk::ScrolledWindow {
                        set_min_content_height: 56,

                        #[name = "comment"]
                        gtk::TextView {
                            set_wrap_mode: gtk::WrapMode::WordChar,
                            set_accepts_tab: false,
                            set_accessible_name: &tr!("comment"),
                        },
                    },
                    #[name = "placeholder"]
                    add_overlay = &gtk::Label {
                        set_label: &tr!("comment-placeholder"),
                        set_css_classes: &["dim-label", "placeholder"],
                        set_halign: gtk::Align::Start,
                        set_valign: gtk::Align::Start,
                        set_can_target: false,
                    },
                },
            }
        }
        let view = Rc::<RefCell<MovesView>>::default();
        let (shown, typed) = (Rc::clone(&view), events.clone());
        comment
            .buffer()
            .connect_changed(move |text| placeholder.set_visible(text.char_count() == 0));
        let typing = comment.buffer().connect_changed(move |buffer| {
            let text = buffer.text(&buffer.start_iter(), &buffer.end_iter(), false);
            if let Some((node, _)) = shown.borrow().comment {
                typed.emit(AnalysisEvent::Comment(node, text.into()).into());
            }
        });
        MoveList { card, view, flow, buttons: Vec::new(), comment, typing, events }
    }

    pub fn show(&mut self, view: &MovesView) {
        let old = self.view.replace(view.clone());
        for button in self.buttons.drain(view.entries.len().min(self.buttons.len())..) {
            self.flow.remove(&button);
        }
        for place in self.buttons.len()..view.entries.len() {
            let (button, shown, events) =
                (gtk::Button::new(), Rc::clone(&self.view), self.events.clone());
            button.connect_clicked(move |_| {
                if let Some(entry) = shown.borrow().entries.get(place) {
                    events.emit(AnalysisEvent::Go(Step::To(entry.node)).into());
                }
            });
            self.flow
                .insert(&gtk::FlowBoxChild::builder().child(&button).focusable(false).build(), -1);
            self.buttons.push(button);
        }
        for (place, (button, entry)) in self.buttons.iter().zip(&view.entries).enumerate() {
            if old.entries.get(place) != Some(entry) {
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

        // While the user types, the model's copy of the comment is a few letters behind.
        let node = |view: &MovesView| view.comment.as_ref().map(|(node, _)| *node);
        let is_typing = view.was_typed && node(&old) == node(view) && self.comment.has_focus();
        if old.comment != view.comment && !is_typing {
            let buffer = self.comment.buffer();
            buffer.block_signal(&self.typing);
            buffer.set_text(view.comment.as_ref().map_or("", |(_, text)| text));
            buffer.unblock_signal(&self.typing);
        }
    }
}
