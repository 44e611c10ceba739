//! The line under the header: the file's name and the rule in force. Its menu changes the rule, and
//! the button beside it explains the rule.

use gtk4::{self as gtk, pango, prelude::*};

use super::accessible::Named;
use super::controls::icon_button;
use super::menus::record_menu;
use crate::i18n::tr;
use crate::view::record::RecordView;

pub struct RecordBar {
    pub row: gtk::Box,
    button: gtk::MenuButton,
    name: gtk::Label,
    facts: gtk::Label,
}

/// Shows the rules of the game in view.
pub fn rules_button() -> gtk::Button {
    let button = icon_button("help-about-symbolic", &tr!("rules-of-game"));
    button.set_css_classes(&["flat", "circular", "dim-label", "rules"]);
    button.set_valign(gtk::Align::Start);
    button.set_action_name(Some("win.rules"));
    button
}

impl RecordBar {
    pub fn new() -> RecordBar {
        relm4::view! {
            button = gtk::MenuButton {
                set_css_classes: &["flat", "record"],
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
        let row = gtk::Box::builder().halign(gtk::Align::Center).build();
        row.append(&button);
        row.append(&rules_button());
        RecordBar { row, button, name, facts }
    }

    pub fn show(&self, view: &RecordView) {
        self.name.set_visible(view.name.is_some());
        self.name.set_label(view.name.as_deref().unwrap_or_default());
        self.facts.set_label(&view.facts);
        self.button.set_sensitive(view.has_menu);
        self.button.set_always_show_arrow(view.has_menu);
    }
}
