//! The moves of the line being studied, each followed by its variations, and the comment.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, glib};
use relm4::adw::prelude::*;
use relm4::prelude::*;

use crate::i18n::tr;
use crate::model::{AnalysisEvent, Step};
use crate::ui::accessible::Named;
use crate::ui::controls::scroll_to;
use crate::view::MovesView;

pub struct MoveList {
    view: Rc<RefCell<MovesView>>,
    flow: gtk::FlowBox,
    buttons: Vec<gtk::Button>,
    comment: gtk::TextView,
    typing: glib::SignalHandlerId,
}

impl SimpleComponent for MoveList {
    type Init = ();
    type Input = MovesView;
    type Output = AnalysisEvent;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        let card = gtk::Box::builder().orientation(gtk::Orientation::Vertical);
        card.css_classes(["card", "moves"]).overflow(gtk::Overflow::Hidden).build()
    }

    fn init((): (), root: gtk::Box, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        relm4::view! {
            #[local_ref]
            root -> gtk::Box {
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
        let shown = Rc::clone(&view);
        comment
            .buffer()
            .connect_changed(move |text| placeholder.set_visible(text.char_count() == 0));
        let typing = comment.buffer().connect_changed(move |buffer| {
            let text = buffer.text(&buffer.start_iter(), &buffer.end_iter(), false);
            if let Some((node, _)) = shown.borrow().comment {
                sender.output_sender().emit(AnalysisEvent::Comment(node, text.into()));
            }
        });
        let model = MoveList { view, flow, buttons: Vec::new(), comment, typing };
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, view: MovesView, sender: ComponentSender<Self>) {
        let old = self.view.replace(view.clone());
        for button in self.buttons.drain(view.entries.len().min(self.buttons.len())..) {
            self.flow.remove(&button);
        }
        for place in self.buttons.len()..view.entries.len() {
            let (button, shown, sender) =
                (gtk::Button::new(), Rc::clone(&self.view), sender.clone());
            button.connect_clicked(move |_| {
                if let Some(entry) = shown.borrow().entries.get(place) {
                    sender.output_sender().emit(AnalysisEvent::Go(Step::To(entry.node)));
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
        if old.comment != view.comment && (node(&old) != node(&view) || !self.comment.has_focus()) {
            let buffer = self.comment.buffer();
            buffer.block_signal(&self.typing);
            buffer.set_text(view.comment.as_ref().map_or("", |(_, text)| text));
            buffer.unblock_signal(&self.typing);
        }
    }
}
