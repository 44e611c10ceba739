//! What the Play page says and asks: whose turn it is and, in an opening, the choices.

use gtk4::{self as gtk, pango, prelude::*};
use relm4::{RelmRemoveAllExt, Sender};

use crate::model::{Event, PlayEvent};
use crate::ui::board::Board;
use crate::ui::controls::centred;
use crate::view::{ChoiceView, OpeningChoice, PlayView};

/// Room for any step of an opening, so that the board keeps its size from one to the next.
const OPENING_HEIGHT: i32 = 170;

pub struct Prompt {
    pub column: gtk::Box,
    news: gtk::Label,
    status: gtk::Label,
    help: gtk::Label,
    buttons: gtk::Grid,
    choices: Vec<ChoiceView>,
    events: Sender<Event>,
}

impl Prompt {
    pub fn new(events: Sender<Event>) -> Prompt {
        let (news, status, help) = (centred(&[]), centred(&["title-4"]), centred(&[]));
        status.set_height_request(26);
        status.set_lines(3);
        status.set_ellipsize(pango::EllipsizeMode::End);
        relm4::view! {
            column = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 6,
                set_valign: gtk::Align::Center,

                append: &news,
                append: &status,
                append: &help,
                #[name = "buttons"]
                gtk::Grid {
                    set_column_homogeneous: true,
                    set_column_spacing: 6,
                    set_row_spacing: 6,
                    set_margin_top: 4,
                    set_halign: gtk::Align::Center,
                },
            }
        }
        Prompt { column, news, status, help, buttons, choices: Vec::new(), events }
    }

    pub fn show(&mut self, view: &PlayView, board: &Board) {
        self.status.set_label(&view.status);
        for (label, text) in [(&self.news, &view.news), (&self.help, &view.help)] {
            label.set_visible(text.is_some());
            label.set_label(text.as_deref().unwrap_or_default());
        }
        self.help.set_css_classes(if view.is_refusal { &["error"] } else { &["dim-label"] });
        self.column.set_height_request(if view.in_opening { OPENING_HEIGHT } else { -1 });
        self.buttons.set_visible(!view.choices.is_empty());
        if self.choices != view.choices {
            self.offer(&view.choices, board);
        }
    }

    /// The focus goes to whatever is needed next: a button, or the board.
    fn offer(&mut self, choices: &[ChoiceView], board: &Board) {
        if self.buttons.focus_child().is_some() {
            board.grab_focus();
        }
        self.buttons.remove_all();
        // Numbers stand in two rows, and words in pairs with a third below.
        let columns = (choices.len() as i32 / 2).max(2);
        let mut focus = None;
        for (view, place) in choices.iter().zip(0..) {
            let button = gtk::Button::builder().label(&view.label).sensitive(view.enabled).build();
            button.set_css_classes(if view.suggested { &["suggested-action"] } else { &[] });
            let (events, choice) = (self.events.clone(), view.choice);
            button.connect_clicked(move |_| events.emit(event(choice).into()));
            let width = if (place, choices.len()) == (2, 3) { columns } else { 1 };
            self.buttons.attach(&button, place % columns, place / columns, width, 1);
            if view.suggested || focus.is_none() {
                focus = Some(button);
            }
        }
        if let Some(button) = focus.filter(WidgetExt::is_sensitive) {
            button.grab_focus();
        }
        self.choices = choices.to_vec();
    }
}

fn event(choice: OpeningChoice) -> PlayEvent {
    match choice {
        OpeningChoice::Decide(action) => PlayEvent::Decide(action),
        OpeningChoice::BeginOffer => PlayEvent::BeginOffer,
        OpeningChoice::Offer => PlayEvent::Offer,
        OpeningChoice::Back => PlayEvent::Undo,
    }
}
