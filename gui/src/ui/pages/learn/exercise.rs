//! A board, and beside it the task, what is said of the answer, and the ways on.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, prelude::*};
use relm4::{RelmRemoveAllExt, RelmWidgetExt, Sender};

use super::button;
use crate::i18n::tr;
use crate::model::{Event, LearnEvent};
use crate::ui::accessible::Named;
use crate::ui::board::{Board, BoardOutput};
use crate::ui::controls::{fill_list, icon_button, paragraph, scroll_to};
use crate::ui::record_bar::rules_button;
use crate::ui::split::{Emphasis, Split};
use crate::view::learn::{ButtonView, Choices, ExerciseView, Feedback, Mood};

pub struct Exercise {
    pub root: gtk::Box,
    board: Board,
    back: gtk::Button,
    heading: gtk::Label,
    caption: gtk::Label,
    bar: gtk::ProgressBar,
    task: gtk::Label,
    note: Note,
    buttons: gtk::Box,
    picker: gtk::Box,
    collections: List,
    themes: List,
    offered: Vec<ButtonView>,
    events: Sender<Event>,
}

/// What is said of an answer.
struct Note {
    root: gtk::Box,
    title: gtk::Label,
    text: gtk::Label,
    shown: Option<Feedback>,
}

impl Note {
    fn new() -> Note {
        let (title, text) = (paragraph("", &["heading"]), paragraph("", &[]));
        let root = gtk::Box::builder().accessible_role(gtk::AccessibleRole::Status);
        let root = root.orientation(gtk::Orientation::Vertical).spacing(4).build();
        root.append(&title);
        root.append(&text);
        Note { root, title, text, shown: None }
    }

    fn show(&mut self, feedback: Option<&Feedback>) {
        self.root.set_visible(feedback.is_some());
        if std::mem::replace(&mut self.shown, feedback.cloned()).as_ref() == feedback {
            return;
        }
        let Some(Feedback { mood, title, text }) = feedback else { return };
        let mood = match mood {
            Mood::Right => "right",
            Mood::Wrong => "wrong",
            Mood::Neutral => "neutral",
        };
        self.root.set_css_classes(&["feedback", mood]);
        self.title.set_label(title);
        self.text.set_label(text);
        self.text.set_visible(!text.is_empty());
        scroll_to(&self.root, 0.0);
    }
}

struct List {
    list: gtk::DropDown,
    shown: Rc<RefCell<Choices>>,
}

impl List {
    fn new(name: &str, events: &Sender<Event>) -> List {
        let list = gtk::DropDown::builder().hexpand(true).build();
        list.set_title_tip(name);
        let shown = Rc::<RefCell<Choices>>::default();
        let (choices, events) = (Rc::clone(&shown), events.clone());
        list.connect_selected_notify(move |list| {
            let entry = choices.borrow().entries.get(list.selected() as usize).cloned();
            if let Some((_, Some(event))) = entry.filter(|_| list.is_sensitive()) {
                events.emit(event.into());
            }
        });
        List { list, shown }
    }

    fn show(&self, choices: &Choices) {
        self.list.set_visible(!choices.entries.is_empty());
        let old = self.shown.replace(choices.clone());
        if old.entries != choices.entries || self.list.selected() as usize != choices.selected {
            let names: Vec<_> = choices.entries.iter().map(|(name, _)| name.clone()).collect();
            fill_list(&self.list, &names, choices.selected);
        }
    }
}

impl Exercise {
    pub fn new(view: &ExerciseView, events: &Sender<Event>) -> Exercise {
        let clicks = events.clone();
        let board = Board::new(view.scene.clone(), move |said| {
            if let BoardOutput::Chosen(point) = said {
                clicks.emit(LearnEvent::Click(point).into());
            }
        });
        let back = icon_button("go-previous-symbolic", &tr!("all-lessons"));
        let leaving = events.clone();
        back.connect_clicked(move |_| leaving.emit(LearnEvent::Leave.into()));
        let heading = paragraph("", &["title-3"]);
        let caption = paragraph("", &["dim-label", "numeric"]);
        let task = paragraph("", &["task"]);
        let note = Note::new();
        let collections = List::new(&tr!("puzzle-collection"), events);
        let themes = List::new(&tr!("puzzle-theme"), events);
        relm4::view! {
            root = gtk::Box {
                set_layout_manager: Some(Split::new(Emphasis::Board)),
                set_margin_all: 12,

                append: &board,
                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 10,

                    gtk::Box {
                        set_spacing: 10,

                        append: &back,
                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_hexpand: true,

                            append: &heading,
                            append: &caption,
                        },
                        append: &rules_button(),
                    },
                    #[name = "bar"]
                    gtk::ProgressBar {
                        set_accessible_name: &tr!("progress"),
                    },
                    gtk::ScrolledWindow {
                        set_hscrollbar_policy: gtk::PolicyType::Never,
                        set_vexpand: true,
                        set_focusable: false,
                        set_min_content_height: 100,

                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_spacing: 10,

                            append: &task,
                            append: &note.root,
                        },
                    },
                    #[name = "buttons"]
                    gtk::Box {
                        set_spacing: 8,
                        set_height_request: 40,
                    },
                    #[name = "picker"]
                    gtk::Box {
                        set_spacing: 6,

                        append: &collections.list,
                        append: &themes.list,
                        append = &icon_button("document-open-symbolic", &tr!("open-puzzles")) -> gtk::Button {
                            set_action_name: Some("win.open-puzzles"),
                        },
                    },
                },
            }
        }
        Exercise {
            root,
            board,
            back,
            heading,
            caption,
            bar,
            task,
            note,
            buttons,
            picker,
            collections,
            themes,
            offered: Vec::new(),
            events: events.clone(),
        }
    }

    pub fn show(&mut self, view: &ExerciseView, takes_focus: bool) {
        self.board.show_scene(view.scene.clone());
        self.heading.set_label(&view.heading);
        for (label, text) in [(&self.caption, &view.caption), (&self.task, &view.task)] {
            label.set_label(text);
            label.set_visible(!text.is_empty());
        }
        self.back.set_visible(view.fraction.is_some());
        self.bar.set_visible(view.fraction.is_some());
        self.bar.set_fraction(view.fraction.unwrap_or_default());
        self.note.show(view.feedback.as_ref());
        self.picker.set_visible(view.picker.is_some());
        if let Some(picker) = &view.picker {
            self.collections.show(&picker.collections);
            self.themes.show(&picker.themes);
        }
        if takes_focus || self.offered != view.buttons {
            self.offer(&view.buttons, takes_focus);
        }
    }

    /// The focus goes to whatever is needed next: the way on, or the board.
    fn offer(&mut self, views: &[ButtonView], takes_focus: bool) {
        if takes_focus || self.buttons.focus_child().is_some() {
            self.board.take_focus();
        }
        self.buttons.remove_all();
        for view in views {
            let button = button(view, &self.events);
            button.set_hexpand(true);
            button.set_valign(gtk::Align::Fill);
            self.buttons.append(&button);
            if view.suggested {
                button.grab_focus();
            }
        }
        self.offered = views.to_vec();
    }
}
