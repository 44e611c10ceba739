//! Two small forms of the Analyse page: how the engine analyses, and what is known about the game.

use gtk4 as gtk;
use lianzhu_rules::{Notes, printable};
use relm4::Sender;
use relm4::adw::{self, prelude::*};

use super::engine_options;
use crate::i18n::tr;
use crate::model::{AnalysisEvent, AnalysisSettings, Event, RecordEvent};
use crate::ui::controls::{dialog, fill_dialog, form_header, row_with, spin_button, whole_number};
use crate::view::window::EngineView;

/// A form with Cancel and Done, the second of which calls `conclude`.
fn form(
    title: &str,
    height: i32,
    groups: &[&adw::PreferencesGroup],
    conclude: impl Fn() + 'static,
) -> adw::Window {
    let (window, page) = (dialog(title, 420, height), adw::PreferencesPage::new());
    groups.iter().for_each(|group| page.add(*group));
    let (header, done) = form_header(&tr!("done"));
    done.connect_clicked(move |button| {
        conclude();
        button.activate_action("window.close", None).ok();
    });
    fill_dialog(&window, &header, &page);
    window.set_default_widget(Some(&done));
    window.connect_show(move |_| {
        page.child_focus(gtk::DirectionType::TabForward);
    });
    window
}

pub fn analysis_settings(
    settings: AnalysisSettings,
    analyst: &EngineView,
    events: Sender<Event>,
) -> adw::Window {
    let endless = gtk::Switch::builder().active(settings.endless).build();
    let seconds = spin_button(1.0, 86_400.0, 5.0, settings.seconds.into());
    let lines = spin_button(1.0, AnalysisSettings::MOST_LINES.into(), 1.0, settings.lines.into());
    let limit = row_with(&tr!("seconds-a-position"), &seconds);
    endless.bind_property("active", &limit, "sensitive").invert_boolean().sync_create().build();
    let search = adw::PreferencesGroup::new();
    search.add(&row_with(&tr!("endless"), &endless));
    search.add(&limit);
    search.add(&row_with(&tr!("number-of-lines"), &lines));

    // The engine's options wait here for Done.
    let (changes, changed) = std::sync::mpsc::channel();
    let engine = adw::PreferencesGroup::new();
    engine.set_title(&gtk::glib::markup_escape_text(&analyst.name));
    let rows = engine_options::resource_rows(analyst, move |event| drop(changes.send(event)));
    rows.iter().for_each(|row| engine.add(row));
    engine.set_visible(!rows.is_empty());
    form(&tr!("analysis-settings"), 470, &[&search, &engine], move || {
        changed.try_iter().for_each(|event| events.emit(event.into()));
        let settings = AnalysisSettings {
            endless: endless.is_active(),
            seconds: whole_number(&seconds),
            lines: whole_number(&lines),
        };
        events.emit(AnalysisEvent::Tune(settings).into());
    })
}

pub fn game_info(root: &Notes, events: Sender<Event>) -> adw::Window {
    let group = adw::PreferencesGroup::new();
    let properties = [
        ("PB", tr!("black"), ""),
        ("BR", tr!("black-rank"), ""),
        ("PW", tr!("white"), ""),
        ("WR", tr!("white-rank"), ""),
        ("RE", tr!("result"), "B+, W+R, 0"),
        ("EV", tr!("event"), ""),
        ("RO", tr!("round"), ""),
        ("DT", tr!("date"), "2024-05-17"),
        ("PC", tr!("place"), ""),
        ("GN", tr!("game-title"), ""),
    ];
    let mut fields = Vec::new();
    for (name, title, example) in properties {
        let shown =
            printable(&format!("{:.1000}", root.get(name).unwrap_or_default())).into_owned();
        let entry = gtk::Entry::builder().text(&shown).placeholder_text(example);
        let entry = entry.activates_default(true).build();
        group.add(&row_with(&title, &entry));
        fields.push((name, shown, entry));
    }
    form(&tr!("game-info"), 660, &[&group], move || {
        let changed = fields.iter().filter(|(_, shown, entry)| entry.text() != *shown);
        let info = changed.map(|(name, _, entry)| (*name, entry.text().into())).collect();
        events.emit(RecordEvent::Describe(info).into());
    })
}
