//! The bar for a question to the engine, for labels and marks, or for a search in the comments.

use gtk4::{self as gtk, prelude::*};
use lianzhu_rules::Mark;
use relm4::Sender;

use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event, Tool};
use crate::ui::accessible::Named;
use crate::ui::board::Board;
use crate::ui::controls::{icon_button, label, paragraph};
use crate::view::{ModeView, words};

const SHAPES: [(Mark, &str); 4] =
    [(Mark::Triangle, "△"), (Mark::Square, "□"), (Mark::Circle, "◯"), (Mark::Cross, "✕")];

pub struct ModeBar {
    pub bar: gtk::Box,
    answer: gtk::Label,
    markup: gtk::Box,
    /// The label's button, and then the shapes'.
    tools: Vec<gtk::ToggleButton>,
    search: gtk::Entry,
    found: gtk::Label,
}

fn markup_tools(events: &Sender<Event>) -> (gtk::Box, Vec<gtk::ToggleButton>) {
    let text = gtk::Entry::builder().placeholder_text("A, B, C…").max_length(12).build();
    text.set_width_chars(4);
    text.set_hexpand(true);
    text.set_title_tip(&tr!("label-text"));
    let letter = gtk::ToggleButton::with_label("A");
    letter.set_title_tip(&tr!("label"));
    let (output, typed) = (events.clone(), text.buffer());
    let use_label =
        move || output.emit(AnalysisEvent::Use(Tool::Label(typed.text().into())).into());
    let on_click = use_label.clone();
    letter.connect_clicked(move |_| on_click());
    text.connect_changed(move |_| use_label());

    let row = gtk::Box::builder().css_classes(["linked"]).hexpand(true).build();
    row.append(&text);
    let mut tools = vec![letter];
    for (mark, sign) in SHAPES {
        let (button, output) = (gtk::ToggleButton::with_label(sign), events.clone());
        button.set_title_tip(&words::shape(mark));
        button.connect_clicked(move |_| output.emit(AnalysisEvent::Use(Tool::Shape(mark)).into()));
        tools.push(button);
    }
    for tool in &tools {
        tool.set_css_classes(&["image-button"]);
        row.append(tool);
    }
    (row, tools)
}

impl ModeBar {
    pub fn new(events: &Sender<Event>) -> ModeBar {
        let (markup, tools) = markup_tools(events);
        relm4::view! {
            bar = gtk::Box {
                add_css_class: "mode",
                set_spacing: 6,

                #[name = "answer"]
                append = &paragraph("", &[]) -> gtk::Label {
                    set_hexpand: true,
                    set_margin_start: 6,
                },
                append: &markup,
                #[name = "search"]
                gtk::Entry {
                    set_hexpand: true,
                    set_placeholder_text: Some(&tr!("find-in-comments")),
                    set_accessible_name: &tr!("find-in-comments"),
                    connect_activate[events] => move |entry| {
                        events.emit(AnalysisEvent::Find(entry.text().into()).into());
                    },
                },
                #[name = "found"]
                append = &label("", &["numeric"]) -> gtk::Label {},
                append = &icon_button("window-close-symbolic", &tr!("done")) -> gtk::Button {
                    add_css_class: "flat",
                    set_action_name: Some("win.dismiss"),
                },
            }
        }
        ModeBar { bar, answer, markup, tools, search, found }
    }

    pub fn show(&self, view: Option<&ModeView>, board: &Board) {
        let is_finding = matches!(view, Some(ModeView::Find(_)));
        let starts_finding = is_finding && !self.search.get_visible();
        if view.is_none() && self.bar.focus_child().is_some() {
            board.grab_focus();
        }
        self.bar.set_visible(view.is_some());
        self.answer.set_visible(matches!(view, Some(ModeView::Inquiry(_))));
        self.markup.set_visible(matches!(view, Some(ModeView::Markup(_))));
        self.search.set_visible(is_finding);
        self.found.set_visible(is_finding);
        match view {
            Some(ModeView::Inquiry(answer)) => self.answer.set_label(answer),
            Some(ModeView::Find(found)) => self.found.set_label(found),
            Some(ModeView::Markup(tool)) => {
                let shape = SHAPES.iter().position(|&(mark, _)| *tool == Tool::Shape(mark));
                let active = shape.map_or(0, |place| place + 1);
                self.tools.iter().zip(0..).for_each(|(it, place)| it.set_active(place == active));
            }
            None => {}
        }
        if starts_finding {
            self.search.grab_focus();
        }
    }
}
