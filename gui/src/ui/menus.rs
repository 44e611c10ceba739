//! The menus, made of commands.

use gtk4::gio;
use lianzhu_rules::{OpeningRule, Rules, Variant};

use super::commands::{THEMES, groups};
use crate::i18n::tr;
use crate::view::words;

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
    let look = section(&["coach", "coordinates", "numbers"]);
    look.append_submenu(Some(&tr!("style")), &styles);
    let menu = menu(&[
        &["open", "save", "save-as", "export", "export-svg"],
        &["library", "import", "add-to-library"],
        &["copy", "paste", "set-up"],
    ]);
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

pub fn position_menu() -> gio::Menu {
    let turns = ["rotate-right", "rotate-left", "mirror-across", "mirror-down"];
    let transforms = menu(&[&turns, &["shift-left", "shift-right", "shift-up", "shift-down"]]);
    let record = section(&["markup", "find", "game-info"]);
    record.append_submenu(Some(&tr!("transform")), &transforms);
    let menu = menu(&[&["play-from-here", "solve", "set-up"], &["pass", "promote", "delete"]]);
    menu.append_section(None, &record);
    menu.append_section(None, &section(&["undo-edit", "redo-edit"]));
    menu
}

pub fn engine_menu() -> gio::Menu {
    menu(&[
        &["threat", "defences", "fours"],
        &["balance-one", "balance-two"],
        &["exclude", "choose"],
        &["analysis-settings"],
    ])
}
