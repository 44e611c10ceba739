//! The list of lessons, and the games whose rules can be read.

use gtk4::{self as gtk, prelude::*};
use relm4::{RelmRemoveAllExt, Sender};

use super::{button, scrolled};
use crate::i18n::tr;
use crate::model::{Event, LearnEvent};
use crate::ui::accessible::Named;
use crate::ui::board::thumbnail;
use crate::ui::controls::{flow_box, label, paragraph};
use crate::view::learn::{CourseView, LessonCard};

pub struct Course {
    pub root: gtk::ScrolledWindow,
    column: gtk::Box,
    shown: Option<(CourseView, gtk::Button)>,
    events: Sender<Event>,
}

impl Course {
    pub fn new(events: &Sender<Event>) -> Course {
        let column = gtk::Box::new(gtk::Orientation::Vertical, 12);
        Course { root: scrolled(&column), column, shown: None, events: events.clone() }
    }

    pub fn show(&mut self, view: &CourseView, takes_focus: bool) {
        self.shown.take_if(|(shown, _)| shown != view);
        let way_on = match &self.shown {
            Some((_, way_on)) => way_on.clone(),
            None => self.fill(view),
        };
        if takes_focus {
            way_on.grab_focus();
        }
        self.shown = Some((view.clone(), way_on));
    }

    /// Returns the button that leads on.
    fn fill(&self, view: &CourseView) -> gtk::Button {
        let way_on = button(&view.way_on, &self.events);
        way_on.add_css_class("compact-pill");
        relm4::view! {
            top = gtk::Box {
                set_spacing: 18,

                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 6,
                    set_hexpand: true,

                    append: &paragraph(&tr!("course-title"), &["title-2"]),
                    append: &label(&view.done, &["dim-label"]),
                    gtk::ProgressBar {
                        set_fraction: view.fraction,
                        set_accessible_name: &tr!("progress"),
                    },
                },
                append: &way_on,
            }
        }
        let cards = view.lessons.iter().enumerate().map(|(place, card)| self.card(place, card));
        let games = view.games.iter().map(|(rules, name)| {
            let button = gtk::Button::builder().label(name).build();
            button.set_action_name(Some("win.rules-of"));
            button.set_action_target_value(Some(&rules.to_string().to_variant()));
            button
        });
        self.column.remove_all();
        self.column.append(&top);
        self.column.append(&flow_box(cards, 2));
        self.column.append(&label(&tr!("rules-of-games"), &["heading"]));
        self.column.append(&flow_box(games, 3));
        way_on
    }

    fn card(&self, place: usize, card: &LessonCard) -> gtk::Button {
        relm4::view! {
            button = gtk::Button {
                set_css_classes: &["card", "lesson"],
                set_width_request: 320,

                gtk::Box {
                    set_spacing: 12,

                    append = &thumbnail(card.picture.clone(), 64) -> gtk::DrawingArea {
                        set_valign: gtk::Align::Center,
                    },
                    gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        set_valign: gtk::Align::Center,
                        set_hexpand: true,
                        set_spacing: 2,

                        append: &label(&format!("{}. {}", place + 1, card.title), &["heading"]),
                        append = &paragraph(&card.summary, &["dim-label"]) -> gtk::Label {
                            set_max_width_chars: 20,
                        },
                    },
                    gtk::Image {
                        set_icon_name: Some("object-select-symbolic"),
                        add_css_class: "success",
                        set_title_tip: &tr!("lesson-done"),
                        set_visible: card.is_done,
                    },
                },
            }
        }
        let events = self.events.clone();
        button.connect_clicked(move |_| events.emit(LearnEvent::Begin(place).into()));
        button
    }
}
