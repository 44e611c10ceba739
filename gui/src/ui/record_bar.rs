//! The line under the header: the file's name and the rule in force. Its menu changes the rule.

use gtk4::{self as gtk, pango, prelude::*};

use super::accessible::Named;
use super::menus::record_menu;
use crate::i18n::tr;
use crate::view::record::RecordView;

pub struct RecordBar {
    pub button: gtk::MenuButton,
    name: gtk::Label,
    facts: gtk::Label,
}

impl RecordBar {
    pub fn new() -> RecordBar {
        relm4::view! {
            button = gtk::MenuButton {
                set_css_classes: &["flat", "record"],
                set_halign: gtk::Align::Center,
                set_title_tip: &tr!("record-menu"),
                set_menu_model: Some(&record_menu()),

                #[wrap(Some)]
                set_child = &gtk::Box {
                    set_spacing: 12,

                    #[name = "name"]
                    gtk::Label {
                        add_css_class: "caption-heading",
                        set_ellipsize: pango::EllipsizeMode::Middle,
                    },
                    #[name = "facts"]
                    gtk::Label {
                        add_css_class: "caption",
                        set_ellipsize: pango::EllipsizeMode::End,
                    },
                },
            }
        }
        RecordBar { button, name, facts }
    }

    pub fn show(&self, view: &RecordView) {
        self.name.set_visible(view.name.is_some());
        self.name.set_label(view.name.as_deref().unwrap_or_default());
        self.facts.set_label(&view.facts);
        self.button.set_sensitive(view.has_menu);
        self.button.set_always_show_arrow(view.has_menu);
    }
}
