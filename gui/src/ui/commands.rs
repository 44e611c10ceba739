//! Everything that a menu or a key can do: one table feeds the actions, the menus and the
//! shortcuts window.

use gtk4::{self as gtk, gio, glib, prelude::*};
use lianzhu_arena::analysis::{tree_to_dot, tree_to_json};
use lianzhu_rules::{Move, NodeId, OpeningRule, Rules, Variant};
use relm4::{Sender, adw};

use crate::i18n::tr;
use crate::model::{AnalysisEvent, Appearance, Event, FileEvent, LabEvent, Model, Page, PlayEvent};
use crate::model::{RecordEvent, ReviewEvent, SetupEvent, Source, Step, Theme};
use crate::view::words;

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
    Log,
    NewWindow,
    Encoding,
    Warnings,
    Shortcuts,
    About,
    Open,
    SaveAs,
    ExportImage,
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

fn playing(model: &Model, event: PlayEvent) -> Option<Input> {
    always(event).filter(|_| model.shared.page == Page::Play)
}

fn studying(model: &Model, event: impl Into<Event>) -> Option<Input> {
    let on_page = matches!(model.shared.page, Page::Analyse | Page::Lab);
    always(event).filter(|_| on_page && !model.shared.is_setting_up())
}

fn go(model: &Model, step: Step) -> Option<Input> {
    studying(model, AnalysisEvent::Go(step))
}

fn editing(model: &Model, event: AnalysisEvent) -> Option<Input> {
    studying(model, event).filter(|_| model.shared.document.cursor != NodeId::ROOT)
}

fn undo_edit(model: &Model) -> Option<Input> {
    let can_undo = !model.shared.document.history.done.is_empty();
    let record = studying(model, RecordEvent::Undo).filter(|_| can_undo);
    record.or(always(SetupEvent::Undo).filter(|_| model.shared.is_setting_up()))
}

fn redo_edit(model: &Model) -> Option<Input> {
    let can_redo = !model.shared.document.history.undone.is_empty();
    let record = studying(model, RecordEvent::Redo).filter(|_| can_redo);
    record.or(always(SetupEvent::Redo).filter(|_| model.shared.is_setting_up()))
}

fn source(model: &Model) -> Option<&Source> {
    model.shared.document.source.as_ref()
}

fn pass(model: &Model) -> Option<Input> {
    let pass = playing(model, PlayEvent::Move(Move::Pass));
    let pass = pass.or_else(|| studying(model, AnalysisEvent::Move(Move::Pass)));
    pass.filter(|_| model.shared.shown_game().can_pass())
}

fn restyle(model: &Model, change: fn(&mut Appearance)) -> Option<Input> {
    let mut appearance = model.shared.settings.appearance;
    change(&mut appearance);
    always(Event::Appearance(appearance))
}

/// The commands, under their headings in the shortcuts window.
#[rustfmt::skip]
pub fn groups() -> [(String, Vec<Command>); 4] {
    let command = |name, keys, title, to_input: ToInput| Command { name, keys, title, to_input };
    [
        (tr!("page-play"), vec![
            command("new-game", "<Control>n", tr!("new-game"), |_| task(Task::NewGame)),
            command("again", "<Control>r", tr!("play-again"), |_| always(PlayEvent::Again)),
            command("undo", "<Control>z", tr!("undo"), |m| playing(m, PlayEvent::Undo).or_else(|| undo_edit(m)).or_else(|| go(m, Step::Back))),
            command("redo", "<Control><Shift>z", tr!("redo"), |m| playing(m, PlayEvent::Redo).or_else(|| redo_edit(m)).or_else(|| go(m, Step::Forward))),
            command("hint", "<Control>h", tr!("hint"), |m| playing(m, PlayEvent::Hint)),
            command("pass", "<Control><Shift>p", tr!("pass-turn"), pass),
            command("pause", "<Control>p", tr!("pause"), |m| playing(m, PlayEvent::TogglePause)),
            command("step", "<Control>period", tr!("step"), |m| playing(m, PlayEvent::Step)),
        ]),
        (tr!("page-analyse"), vec![
            command("back", "Page_Up <Alt>Left", tr!("go-back"), |m| go(m, Step::Back)),
            command("forward", "Page_Down <Alt>Right", tr!("go-forward"), |m| go(m, Step::Forward)),
            command("start", "Home", tr!("go-start"), |m| go(m, Step::Start)),
            command("end", "End", tr!("go-end"), |m| go(m, Step::End)),
            command("previous-variation", "<Alt>Up", tr!("previous-variation"), |m| go(m, Step::PreviousVariation)),
            command("next-variation", "<Alt>Down", tr!("next-variation"), |m| go(m, Step::NextVariation)),
            command("promote", "", tr!("promote"), |m| editing(m, AnalysisEvent::Promote)),
            command("delete", "<Control>Delete", tr!("delete-move"), |m| editing(m, AnalysisEvent::Delete)),
            command("undo-edit", "", tr!("undo-edit"), undo_edit),
            command("redo-edit", "", tr!("redo-edit"), redo_edit),
            command("analyse", "<Control>e", tr!("engine-analysis"), |m| studying(m, AnalysisEvent::ToggleEngine)),
            command("review", "<Control><Shift>r", tr!("review-game"), |_| always(ReviewEvent::Start)),
            command("play-from-here", "<Control>Return", tr!("play-from-here"), |m| studying(m, PlayEvent::From(m.shared.document.cursor))),
            command("set-up", "<Control>b", tr!("set-up"), |_| always(SetupEvent::Begin)),
        ]),
        (tr!("files"), vec![
            command("open", "<Control>o", tr!("open"), |_| task(Task::Open)),
            command("save", "<Control>s", tr!("save"), |_| always(FileEvent::Save)),
            command("save-as", "<Control><Shift>s", tr!("save-as"), |_| task(Task::SaveAs)),
            command("encoding", "", tr!("choose-encoding"), |m| source(m).and(task(Task::Encoding))),
            command("warnings", "", tr!("show-warnings"), |m| source(m)?.warnings.first().and(task(Task::Warnings))),
            command("export", "<Control><Shift>e", tr!("export-image"), |_| task(Task::ExportImage)),
            command("export-dot", "", tr!("export-dot"), |m| m.lab.findings.tree.as_ref().and(always(LabEvent::Export("tree.dot", tree_to_dot)))),
            command("export-json", "", tr!("export-json"), |m| m.lab.findings.tree.as_ref().and(always(LabEvent::Export("tree.json", tree_to_json)))),
            command("copy", "<Control>c", tr!("copy-position"), |_| always(FileEvent::Copy)),
            command("paste", "<Control>v", tr!("paste-position"), |_| task(Task::Paste)),
        ]),
        (tr!("general"), vec![
            command("page-play", "<Alt>1", tr!("page-play"), |_| always(Event::Show(Page::Play))),
            command("page-analyse", "<Alt>2", tr!("page-analyse"), |_| always(Event::Show(Page::Analyse))),
            command("page-lab", "<Alt>3", tr!("page-lab"), |_| always(Event::Show(Page::Lab))),
            command("page-match", "<Alt>4", tr!("page-match"), |_| always(Event::Show(Page::Match))),
            command("coordinates", "<Control>k", tr!("coordinates"), |m| restyle(m, |it| it.coordinates ^= true)),
            command("numbers", "<Control>m", tr!("move-numbers"), |m| restyle(m, |it| it.move_numbers ^= true)),
            command("new-window", "", tr!("open-it"), |_| task(Task::NewWindow)),
            command("new-match", "", tr!("new-match"), |_| task(Task::NewMatch)),
            command("engines", "<Control>comma", tr!("engines"), |_| task(Task::Engines)),
            command("log", "<Control>l", tr!("protocol-log"), |_| task(Task::Log)),
            command("full-screen", "F11", tr!("full-screen"), |_| task(Task::FullScreen)),
            command("shortcuts", "<Control>question", tr!("shortcuts"), |_| task(Task::Shortcuts)),
            command("about", "", tr!("about"), |_| task(Task::About)),
            command("quit", "<Control>q <Control>w", tr!("quit"), |_| task(Task::Quit)),
        ]),
    ]
}

const THEMES: [(&str, Theme); 3] =
    [("system", Theme::System), ("light", Theme::Light), ("dark", Theme::Dark)];

/// Whether a command that is a switch is on; `None` for the others.
fn switch(name: &str, model: &Model) -> Option<bool> {
    match name {
        "coordinates" => Some(model.shared.settings.appearance.coordinates),
        "numbers" => Some(model.shared.settings.appearance.move_numbers),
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
                "game" => gio::SimpleAction::new(name, text),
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

fn section(names: &[&str]) -> gio::Menu {
    let commands: Vec<_> = groups().into_iter().flat_map(|(_, commands)| commands).collect();
    let section = gio::Menu::new();
    for name in names {
        let command = commands.iter().find(|it| it.name == *name).expect("it is listed");
        section.append(Some(&command.title), Some(&format!("win.{name}")));
    }
    section
}

/// A menu of the commands with these names.
pub fn menu(sections: &[&[&str]]) -> gio::Menu {
    let menu = gio::Menu::new();
    sections.iter().for_each(|names| menu.append_section(None, &section(names)));
    menu
}

pub fn main_menu() -> gio::Menu {
    let styles = gio::Menu::new();
    let titles = [tr!("style-system"), tr!("style-light"), tr!("style-dark")];
    for ((name, _), title) in THEMES.iter().zip(titles) {
        styles.append(Some(&title), Some(&format!("win.theme::{name}")));
    }
    let look = section(&["coordinates", "numbers"]);
    look.append_submenu(Some(&tr!("style")), &styles);
    let menu = menu(&[&["open", "save", "save-as", "export"], &["copy", "paste", "set-up"]]);
    menu.append_section(None, &look);
    menu.append_section(None, &section(&["engines", "log", "shortcuts", "about"]));
    menu
}

/// What can be changed about how the open record is read.
pub fn record_menu() -> gio::Menu {
    let rules = gio::Menu::new();
    for named in Variant::ALL.map(Rules::five_in_a_row) {
        rules.append(Some(&words::rules(named)), Some(&format!("win.rule::{named}")));
    }
    let menu = menu(&[&["encoding", "warnings"]]);
    menu.prepend_section(Some(&tr!("rule-of-game")), &rules);
    menu
}

/// The named games, each one click from a new game with the same players.
pub fn games_menu() -> gio::Menu {
    let (menu, pairings) = (gio::Menu::new(), gio::Menu::new());
    let action = |rules: Rules, rule: OpeningRule| format!("win.game::{rules},{rule}");
    for rules in Rules::NAMES.into_iter().filter_map(|name| name.parse::<Rules>().ok()) {
        menu.append(Some(&words::rules(rules)), Some(&action(rules, OpeningRule::None)));
    }
    for (variant, rule) in words::PAIRINGS {
        let rules = Rules::five_in_a_row(variant);
        pairings.append(Some(&words::pairing(variant, rule)), Some(&action(rules, rule)));
    }
    menu.append_section(Some(&tr!("tournament-rules")), &pairings);
    menu
}
