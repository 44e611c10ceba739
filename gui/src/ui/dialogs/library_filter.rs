//! The fields by which the library is searched.

use std::rc::Rc;

use gtk4::{self as gtk, glib, prelude::*};
use lianzhu_library::{Filter, GameResult, Kind};
use lianzhu_rules::{NamedOpening, OpeningRule, Rules};
use relm4::Sender;

use crate::i18n::tr;
use crate::model::{Event, LibraryEvent};
use crate::ui::accessible::Named;
use crate::ui::controls::{label, string_list};
use crate::view::words;

/// A list, each of whose entries stands for a value.
struct Choice<T> {
    list: gtk::DropDown,
    values: Vec<T>,
}

impl<T: Copy> Choice<T> {
    fn new(entries: impl IntoIterator<Item = (T, String)>) -> Choice<T> {
        let (values, names): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        Choice { list: gtk::DropDown::builder().model(&string_list(&names)).build(), values }
    }

    fn value(&self) -> T {
        self.values.get(self.list.selected() as usize).copied().unwrap_or(self.values[0])
    }
}

fn any_or<T: Copy>(
    values: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> String,
) -> Choice<Option<T>> {
    let named = values.into_iter().map(|value| (Some(value), name(value)));
    Choice::new([(None, tr!("any"))].into_iter().chain(named))
}

pub struct FilterForm {
    pub player: gtk::Entry,
    /// All the other fields.
    pub grid: gtk::Grid,
    event: gtk::Entry,
    comment: gtk::Entry,
    dates: [gtk::Entry; 2],
    rules: Choice<Option<Rules>>,
    opening_rule: Choice<Option<OpeningRule>>,
    opening: Choice<Option<NamedOpening>>,
    result: Choice<Option<GameResult>>,
    kind: Choice<Kind>,
}

impl FilterForm {
    pub fn new(events: &Sender<Event>) -> Rc<FilterForm> {
        let entry = |example: &str| {
            gtk::Entry::builder().placeholder_text(example).width_chars(6).hexpand(true).build()
        };
        let form = Rc::new(FilterForm {
            player: entry(&tr!("player")),
            grid: gtk::Grid::builder().row_spacing(6).column_spacing(12).build(),
            event: entry(""),
            comment: entry(""),
            dates: [entry("2020"), entry("2024-05-17")],
            rules: any_or(Rules::NAMES.into_iter().filter_map(|it| it.parse().ok()), words::rules),
            opening_rule: any_or(OpeningRule::ALL.iter().copied(), words::opening_rule),
            opening: any_or(NamedOpening::ALL, words::named_opening),
            result: Choice::new([
                (None, tr!("any")),
                (Some(GameResult::PlayerWon), tr!("player-won")),
                (Some(GameResult::PlayerLost), tr!("player-lost")),
                (Some(GameResult::BlackWon), tr!("name-wins", name = tr!("black"))),
                (Some(GameResult::WhiteWon), tr!("name-wins", name = tr!("white"))),
                (Some(GameResult::Draw), tr!("draw")),
                (Some(GameResult::Unknown), tr!("no-result")),
            ]),
            kind: Choice::new([
                (Kind::Game, tr!("shelf-games")),
                (Kind::Study, tr!("kind-studies")),
                (Kind::Position, tr!("kind-notes")),
            ]),
        });
        form.player.set_primary_icon_name(Some("system-search-symbolic"));
        form.player.set_accessible_name(&tr!("player"));
        let fields: [(String, &gtk::Widget); 9] = [
            (tr!("event"), form.event.upcast_ref()),
            (tr!("comment"), form.comment.upcast_ref()),
            (tr!("date-from"), form.dates[0].upcast_ref()),
            (tr!("date-to"), form.dates[1].upcast_ref()),
            (tr!("game"), form.rules.list.upcast_ref()),
            (tr!("opening-rule"), form.opening_rule.list.upcast_ref()),
            (tr!("opening"), form.opening.list.upcast_ref()),
            (tr!("result"), form.result.list.upcast_ref()),
            (tr!("kind"), form.kind.list.upcast_ref()),
        ];
        for ((title, field), row) in fields.iter().zip(0..) {
            field.set_accessible_name(title);
            form.grid.attach(&label(title, &[]), 0, row, 1, 1);
            form.grid.attach(*field, 1, row, 1, 1);
        }
        for field in fields.iter().map(|(_, field)| *field).chain([form.player.upcast_ref()]) {
            let property = if field.is::<gtk::Entry>() { "text" } else { "selected" };
            let events = events.clone();
            field.connect_notify_local(
                Some(property),
                glib::clone!(
                    #[weak]
                    form,
                    move |_, _| {
                        events.emit(LibraryEvent::Search(Box::new(form.filter())).into());
                    }
                ),
            );
        }
        form
    }

    /// A date that cannot be read is shown in red, and left out.
    fn filter(&self) -> Filter {
        let [from, to] = self.dates.each_ref().map(|entry| {
            let (text, date) = (entry.text(), entry.text().trim().parse().ok());
            let is_wrong = date.is_none() && !text.trim().is_empty();
            entry.set_css_classes(if is_wrong { &["error"] } else { &[] });
            entry.set_tooltip_text(is_wrong.then(|| tr!("date-form")).as_deref());
            date
        });
        Filter {
            kind: self.kind.value(),
            player: self.player.text().trim().into(),
            event: self.event.text().trim().into(),
            comment: self.comment.text().trim().into(),
            from,
            to,
            rules: self.rules.value(),
            opening_rule: self.opening_rule.value(),
            opening: self.opening.value(),
            result: self.result.value(),
            ..Filter::default()
        }
    }
}
