//! Everything that a menu or a key can do: one table feeds the actions, the menus and the
//! shortcuts window.

mod table;

use gtk4::{self as gtk, gio, glib, prelude::*};
use lianzhu_rules::{OpeningRule, Rules};
use relm4::{Sender, adw};

pub use self::table::groups;
use crate::model::{Event, Model, PlayEvent, RecordEvent, Theme};

#[derive(Debug)]
pub enum Input {
    Event(Event),
    Task(Task),
    /// A menu item or a key, whose meaning depends on the model.
    Command(fn(&Model) -> Option<Input>),
}

/// What the window does before the model has anything to hear.
#[derive(Debug)]
pub enum Task {
    NewGame,
    NewMatch,
    Engines,
    AnalysisSettings,
    GameInfo,
    Library,
    Import,
    OpenPuzzles,
    Rules(Rules, OpeningRule),
    Log,
    NewWindow,
    Encoding,
    Warnings,
    Shortcuts,
    About,
    Open,
    SaveAs,
    ExportImage,
    ExportSvg,
    Paste,
    Theme(Theme),
    FullScreen,
    Quit,
}

/// What a command does now; `None` disables it.
type ToInput = fn(&Model) -> Option<Input>;

pub struct Command {
    pub name: &'static str,
    /// GTK's names for its keys, with spaces between.
    pub keys: &'static str,
    pub title: String,
    to_input: ToInput,
}

fn always(event: impl Into<Event>) -> Option<Input> {
    Some(Input::Event(event.into()))
}

fn task(task: Task) -> Option<Input> {
    Some(Input::Task(task))
}

pub const THEMES: [(&str, Theme); 3] =
    [("system", Theme::System), ("light", Theme::Light), ("dark", Theme::Dark)];

/// Whether a command that is a switch is on; `None` for the others.
fn switch(name: &str, model: &Model) -> Option<bool> {
    match name {
        "coordinates" => Some(model.shared.settings.appearance.coordinates),
        "numbers" => Some(model.shared.settings.appearance.move_numbers),
        "coach" => Some(model.shared.settings.coach),
        "analyse" => Some(!model.analysis.engine_off),
        _ => None,
    }
}

pub struct Commands {
    all: Vec<(Command, gio::SimpleAction)>,
    theme: gio::SimpleAction,
    rule: gio::SimpleAction,
}

impl Commands {
    pub fn install(
        window: &adw::ApplicationWindow,
        model: &Model,
        input: &Sender<Input>,
    ) -> Commands {
        // These keys come after the focused widget's own, so a text field keeps Ctrl+C and Home.
        let shortcuts = gtk::ShortcutController::new();
        let all = groups().into_iter().flat_map(|(_, commands)| commands).map(|command| {
            let action = match switch(command.name, model) {
                Some(on) => gio::SimpleAction::new_stateful(command.name, None, &on.to_variant()),
                None => gio::SimpleAction::new(command.name, None),
            };
            let input = input.clone();
            let to_input = command.to_input;
            action.connect_activate(move |_, _| input.emit(Input::Command(to_input)));
            window.add_action(&action);
            for keys in command.keys.split_whitespace().rev() {
                let named = gtk::NamedAction::new(&format!("win.{}", command.name));
                let trigger = gtk::ShortcutTrigger::parse_string(keys);
                shortcuts.add_shortcut(gtk::Shortcut::new(trigger, Some(named)));
            }
            (command, action)
        });
        let all = all.collect();
        window.add_controller(shortcuts);

        let choice = |name: &str, to_input: fn(&str) -> Option<Input>| {
            let text = Some(glib::VariantTy::STRING);
            let action = match name {
                "game" | "rules-of" => gio::SimpleAction::new(name, text),
                _ => gio::SimpleAction::new_stateful(name, text, &"".to_variant()),
            };
            let input = input.clone();
            action.connect_activate(move |_, chosen| {
                let chosen = chosen.and_then(glib::Variant::str).and_then(to_input);
                chosen.into_iter().for_each(|chosen| input.emit(chosen));
            });
            window.add_action(&action);
            action
        };
        choice("game", |name| {
            let (rules, opening_rule) = name.split_once(',')?;
            always(PlayEvent::Choose(rules.parse().ok()?, opening_rule.parse().ok()?))
        });
        choice("rules-of", |name| task(Task::Rules(name.parse().ok()?, OpeningRule::None)));
        let theme = choice("theme", |name| {
            task(Task::Theme(THEMES.into_iter().find(|(known, _)| *known == name)?.1))
        });
        let rule = choice("rule", |name| {
            always(RecordEvent::ChangeRule(name.parse::<Rules>().ok()?.variant()))
        });
        Commands { all, theme, rule }
    }

    pub fn show(&self, model: &Model) {
        for (command, action) in &self.all {
            action.set_enabled((command.to_input)(model).is_some());
            switch(command.name, model).inspect(|on| action.set_state(&on.to_variant()));
        }
        let theme =
            THEMES.into_iter().find(|(_, it)| *it == model.shared.settings.appearance.theme);
        theme.inspect(|(name, _)| self.theme.set_state(&name.to_variant()));
        let document = &model.shared.document;
        self.rule.set_enabled(document.rules().k() == 5 && document.draft.is_none());
        let named = Rules::five_in_a_row(document.rules().variant());
        self.rule.set_state(&named.to_string().to_variant());
    }
}
