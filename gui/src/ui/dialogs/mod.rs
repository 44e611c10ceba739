//! The windows that open over the main one.

mod engine_options;
mod engines;
mod files;
mod library;
mod library_filter;
mod library_menu;
mod log;
mod new_game;
mod player_form;
mod rules;
mod rules_form;
mod study_forms;

use gtk4::{self as gtk, glib};
use lianzhu_rules::{NodeId, OpeningRule, Rules};
use relm4::adw::prelude::*;
use relm4::prelude::*;

use self::engines::EnginesDialog;
use self::files::FileDialogs;
use self::library::{LibraryInput, LibraryWindow};
use self::new_game::{Draft, NewGameDialog};
use super::commands::{self, Command};
use super::controls;
use crate::i18n::tr;
use crate::model::{Choice, Contest, Event, FileEvent, Model};
use crate::services::ProtocolLog;
use crate::view::record::{Message, QuestionView};
use crate::view::window::{self, EngineView};

pub struct Dialogs {
    pub files: FileDialogs,
    pub toasts: adw::ToastOverlay,

    parent: adw::ApplicationWindow,
    events: relm4::Sender<Event>,
    log: ProtocolLog,
    log_window: Option<adw::Window>,
    new_game: Option<Controller<NewGameDialog>>,
    engines: Option<Controller<EnginesDialog>>,
    library: Option<Controller<LibraryWindow>>,
    library_is_open: bool,
    /// The engines as the open dialogs know them.
    catalogue: Vec<EngineView>,
}

impl Dialogs {
    pub fn new(
        parent: &adw::ApplicationWindow,
        events: relm4::Sender<Event>,
        log: ProtocolLog,
    ) -> Dialogs {
        Dialogs {
            files: FileDialogs::new(parent, events.clone()),
            toasts: adw::ToastOverlay::new(),
            parent: parent.clone(),
            events,
            log,
            log_window: None,
            new_game: None,
            engines: None,
            library: None,
            library_is_open: false,
            catalogue: Vec::new(),
        }
    }

    pub fn show(&mut self, model: &Model) {
        self.show_library(model);
        self.new_game.take_if(|dialog| !dialog.widget().is_visible());
        self.engines.take_if(|dialog| !dialog.widget().is_visible());
        if self.new_game.is_none() && self.engines.is_none() {
            return;
        }
        let catalogue = window::engines(model);
        if catalogue != self.catalogue {
            self.new_game.iter().for_each(|dialog| dialog.emit(catalogue.clone()));
            self.engines.iter().for_each(|dialog| dialog.emit(catalogue.clone()));
            self.catalogue = catalogue;
        }
    }

    pub fn new_game(&mut self, model: &Model) {
        self.draft(model, Draft::Game(model.shared.settings.game.clone()));
    }

    pub fn new_match(&mut self, model: &Model) {
        self.draft(
            model,
            Draft::Match(model.shared.settings.contest.clone(), Contest::game(&model.shared)),
        );
    }

    pub fn engines(&mut self, model: &Model) {
        self.catalogue = window::engines(model);
        let dialog = self.engines.get_or_insert_with(|| {
            EnginesDialog::builder()
                .launch(self.catalogue.clone())
                .forward(&self.events, Event::from)
        });
        present(dialog.widget(), &self.parent);
    }

    pub fn analysis_settings(&self, model: &Model) {
        let Some(analyst) = window::engines(model).into_iter().find(|it| it.analyses) else {
            return;
        };
        let settings = model.shared.settings.analysis;
        present(
            &study_forms::analysis_settings(settings, &analyst, self.events.clone()),
            &self.parent,
        );
    }

    pub fn game_info(&self, model: &Model) {
        let root = model.shared.document.tree().notes(NodeId::ROOT);
        present(&study_forms::game_info(root, self.events.clone()), &self.parent);
    }

    pub fn rules(&self, game: Rules, opening_rule: OpeningRule) {
        present(&rules::window(crate::view::learn::rules(game, opening_rule)), &self.parent);
    }

    pub fn log(&mut self) {
        self.log_window.take_if(|window| !window.is_visible());
        let window = self.log_window.get_or_insert_with(|| log::window(self.log.clone()));
        present(window, &self.parent);
    }

    pub fn tell(&self, message: Message) {
        let toast = |text: &str| adw::Toast::builder().title(glib::markup_escape_text(text));
        match message {
            Message::Toast(remark) => {
                let toast = toast(&remark).priority(adw::ToastPriority::High);
                self.toasts.add_toast(toast.timeout(3).build());
            }
            Message::Offer { remark, label, command, seconds } => {
                let toast =
                    toast(&remark).button_label(label).action_name(format!("win.{command}"));
                self.toasts.add_toast(toast.timeout(seconds).build());
            }
            Message::Dialog(heading, body) => {
                self.message_dialog(&heading, &body, &tr!("close"));
            }
        }
    }

    pub fn ask(&self, QuestionView { heading, body, risky, suggested }: QuestionView) {
        let dialog = self.message_dialog(&heading, &body, &tr!("cancel"));
        if let Some((label, _)) = &risky {
            dialog.add_response("risky", label);
            dialog.set_response_appearance("risky", adw::ResponseAppearance::Destructive);
        }
        if let Some((label, _)) = &suggested {
            dialog.add_response("suggested", label);
            dialog.set_response_appearance("suggested", adw::ResponseAppearance::Suggested);
            dialog.set_default_response(Some("suggested"));
        }
        let events = self.events.clone();
        dialog.connect_response(None, move |_, response| {
            let answer = match response {
                "risky" => risky.clone(),
                "suggested" => suggested.clone(),
                _ => None,
            };
            let choice = answer.map_or(Choice::Cancel, |(_, choice)| choice);
            events.emit(FileEvent::Decide(choice).into());
        });
    }

    pub fn import(&self) {
        files::choose_imports(&self.parent, self.events.clone());
    }

    /// Brings the library's window to the front, if it is open.
    pub fn raise_library(&self) {
        let open = self.library.iter().filter(|_| self.library_is_open);
        open.for_each(|window| present(window.widget(), &self.parent));
    }

    fn show_library(&mut self, model: &Model) {
        let was_open = std::mem::replace(&mut self.library_is_open, model.library.is_open);
        if !self.library_is_open {
            self.library.iter().for_each(|window| window.widget().set_visible(false));
            return;
        }
        let view = crate::view::library(&model.library);
        let window = self.library.get_or_insert_with(|| {
            let window = LibraryWindow::builder().launch(view.clone());
            let width = window.widget().default_width().min(self.parent.width());
            window.widget().set_default_width(width);
            window.forward(&self.events, |event| event)
        });
        window.emit(LibraryInput::Show(Box::new(view)));
        if !was_open {
            self.raise_library();
        }
    }

    fn message_dialog(&self, heading: &str, body: &str, close: &str) -> adw::MessageDialog {
        let dialog = adw::MessageDialog::new(Some(&self.parent), Some(heading), Some(body));
        dialog.add_response("close", close);
        dialog.set_default_response(Some("close"));
        // At the start the main window is not yet there to stand over.
        let shown = dialog.clone();
        glib::idle_add_local_once(move || shown.present());
        dialog
    }

    fn draft(&mut self, model: &Model, draft: Draft) {
        self.catalogue = window::engines(model);
        let dialog = self.new_game.get_or_insert_with(|| {
            let dialog = NewGameDialog::builder().launch((draft, self.catalogue.clone()));
            dialog.forward(&self.events, |event| event)
        });
        present(dialog.widget(), &self.parent);
    }
}

fn present(dialog: &impl IsA<gtk::Window>, parent: &adw::ApplicationWindow) {
    dialog.set_transient_for(Some(parent));
    dialog.present();
}

pub fn about(parent: &adw::ApplicationWindow) {
    let about = adw::AboutWindow::builder()
        .application_name(tr!("app-name"))
        .application_icon(super::APP_ID)
        .version(env!("CARGO_PKG_VERSION"))
        .comments(tr!("about-body"))
        .license_type(gtk::License::MitX11);
    present(&about.build(), parent);
}

/// A list that scrolls: GTK's own shortcuts window does not fit a narrow screen.
pub fn shortcuts(parent: &adw::ApplicationWindow) {
    let board =
        vec![(tr!("move-cursor"), "Left Right Up Down"), (tr!("place-stone"), "Return space")];
    let keyed =
        |commands: Vec<Command>| commands.into_iter().map(|it| (it.title, it.keys)).collect();
    let groups = commands::groups().map(|(heading, commands)| (heading, keyed(commands)));
    let page = adw::PreferencesPage::new();
    for (heading, rows) in [(tr!("board"), board)].into_iter().chain(groups) {
        let group = adw::PreferencesGroup::builder().title(heading).build();
        for (title, keys) in rows.into_iter().filter(|(_, keys)| !keys.is_empty()) {
            let row = adw::ActionRow::builder().title(title).build();
            row.add_suffix(
                &gtk::ShortcutLabel::builder().accelerator(keys).valign(gtk::Align::Center).build(),
            );
            group.add(&row);
        }
        page.add(&group);
    }
    let window = controls::dialog(&tr!("shortcuts"), 480, 620);
    controls::fill_dialog(&window, &adw::HeaderBar::new(), &page);
    present(&window, parent);
}
