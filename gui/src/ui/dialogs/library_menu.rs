//! The menu of what is done to many games of the library at once.

use gtk4::{gio, glib, prelude::*};
use relm4::{Sender, adw};

use super::files;
use crate::i18n::tr;
use crate::model::{Event, LibraryEvent};

pub fn library_menu(window: &adw::Window, events: &Sender<Event>) -> gio::Menu {
    type Act = fn(&adw::Window, Sender<Event>);
    let items: [(&str, String, Act); 3] = [
        ("review", tr!("review-found"), |_, events| events.emit(LibraryEvent::ReviewFound.into())),
        ("export-found", tr!("export-found"), |window, events| {
            files::name_export(window, "games.sgf", events, LibraryEvent::ExportFound);
        }),
        ("export", tr!("export-library"), |window, events| {
            files::name_export(window, &tr!("export-folder"), events, LibraryEvent::Export);
        }),
    ];
    let (menu, group) = (gio::Menu::new(), gio::SimpleActionGroup::new());
    for (name, title, act) in items {
        let (action, events) = (gio::SimpleAction::new(name, None), events.clone());
        action.connect_activate(glib::clone!(
            #[weak]
            window,
            move |_, _| act(&window, events.clone())
        ));
        group.add_action(&action);
        menu.append(Some(&title), Some(&format!("library.{name}")));
    }
    window.insert_action_group("library", Some(&group));
    menu
}
