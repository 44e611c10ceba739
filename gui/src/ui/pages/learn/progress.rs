//! The user's progress: two ratings, the coach, recurring mistakes, and results.

use gtk4 as gtk;
use relm4::Sender;
use relm4::adw::{self, prelude::*};

use super::rating_card::RatingCard;
use super::{button, scrolled};
use crate::i18n::tr;
use crate::model::{Event, LearnEvent};
use crate::ui::accessible::Named;
use crate::ui::controls::{flow_box, label, row_with};
use crate::view::learn::{ProgressView, ResultRow};

pub struct Progress {
    pub root: gtk::ScrolledWindow,
    ratings: [RatingCard; 2],
    coach: gtk::Switch,
    mistakes: Table,
    levels: Table,
    openings: Table,
}

struct Table {
    group: adw::PreferencesGroup,
    rows: Vec<adw::ActionRow>,
    shown: Vec<ResultRow>,
    events: Sender<Event>,
}

impl Table {
    fn new(title: &str, events: &Sender<Event>) -> Table {
        let group = adw::PreferencesGroup::builder().title(title).build();
        Table { group, rows: Vec::new(), shown: Vec::new(), events: events.clone() }
    }

    fn show(&mut self, views: &[ResultRow]) {
        if self.shown == views {
            return;
        }
        self.rows.drain(..).for_each(|row| self.group.remove(&row));
        for view in views {
            let row = adw::ActionRow::builder().title(&view.title).subtitle(&view.subtitle).build();
            // The keyboard scrolls to a row by its button or, if it has none, by the row itself.
            row.set_focusable(view.button.is_none());
            row.add_suffix(&label(&view.figure, &["numeric"]));
            if let Some(action) = &view.button {
                let button = button(action, &self.events);
                button.set_accessible_name(&format!("{}: {}", action.label, view.title));
                row.add_suffix(&button);
            }
            self.group.add(&row);
            self.rows.push(row);
        }
        self.shown = views.to_vec();
    }
}

impl Progress {
    pub fn new(events: &Sender<Event>) -> Progress {
        let ratings = [(); 2].map(|()| RatingCard::new(events));
        let (coach, switched) = (gtk::Switch::new(), events.clone());
        coach.connect_active_notify(move |it| {
            switched.emit(LearnEvent::Coach(it.is_active()).into())
        });
        let coach_row = row_with(&tr!("coach"), &coach);
        coach_row.set_subtitle(&tr!("coach-about"));
        let coaching = adw::PreferencesGroup::new();
        coaching.add(&coach_row);
        let [mistakes, levels, openings] =
            [tr!("recurring-mistakes"), tr!("levels"), tr!("results-by-opening")]
                .map(|title| Table::new(&title, events));
        levels.group.set_description(Some(&tr!("levels-note")));

        let column = gtk::Box::new(gtk::Orientation::Vertical, 18);
        column.append(&flow_box(ratings.iter().map(|card| card.root.clone()), 2));
        for group in [&mistakes.group, &coaching, &levels.group, &openings.group] {
            column.append(group);
        }
        Progress { root: scrolled(&column), ratings, coach, mistakes, levels, openings }
    }

    pub fn show(&mut self, view: &ProgressView, takes_focus: bool) {
        self.ratings.iter_mut().zip(&view.ratings).for_each(|(card, rating)| card.show(rating));
        self.coach.set_active(view.coach);
        let note = gtk::glib::markup_escape_text(&view.mistakes_note);
        self.mistakes.group.set_description(Some(&note));
        self.mistakes.show(&view.mistakes);
        self.levels.show(&view.levels);
        self.openings.show(&view.openings);
        self.openings.group.set_visible(!view.openings.is_empty());
        if takes_focus {
            self.ratings[0].root.child_focus(gtk::DirectionType::TabForward);
        }
    }
}
