//! An engine's options as a form, built from its handshake.

use gtk4 as gtk;
use lianzhu_protocol::{EngineOption, Key, OptionKind};
use relm4::Sender;
use relm4::adw::prelude::*;

use crate::i18n::tr;
use crate::model::{EngineEvent, EngineId};
use crate::ui::controls::{combo_row, row_with, spin_button};
use crate::view::window::EngineView;

/// Whether the program sets this option itself, for each game or each search.
fn is_ours_to_set(option: &EngineOption) -> bool {
    use Key::{Algo, Depth, Eval, Iters, Level, MoveTime, MultiPv, Nodes, Tree};
    let keys = [Algo, Depth, Eval, Iters, Level, MoveTime, MultiPv, Nodes, Tree];
    option.name.eq_ignore_ascii_case("game")
        || Key::named(&option.name).is_some_and(|key| keys.contains(&key))
}

pub fn rows(engine: &EngineView, events: &Sender<EngineEvent>) -> Vec<gtk::Widget> {
    let options = engine.identity.iter().flat_map(|identity| &identity.options);
    let stored = |option: &EngineOption| engine.entry.options.get(&option.name).cloned();
    let options = options.filter(|option| !is_ours_to_set(option));
    options.map(|option| row(engine.id, option, stored(option), events.clone())).collect()
}

fn row(
    engine: EngineId,
    option: &EngineOption,
    stored: Option<String>,
    events: Sender<EngineEvent>,
) -> gtk::Widget {
    let value = stored.unwrap_or_else(|| option.default_value());
    let (title, name, default) = (&option.name, option.name.clone(), option.default_value());
    let is_button = option.kind == OptionKind::Button;
    let set = move |value: String| {
        events.emit(match is_button {
            true => EngineEvent::Press(engine, name.clone()),
            false => EngineEvent::SetOption(
                engine,
                name.clone(),
                Some(value).filter(|it| *it != default),
            ),
        });
    };
    match &option.kind {
        OptionKind::Check { .. } => {
            let switch = gtk::Switch::builder().active(value == "true").build();
            switch.connect_active_notify(move |switch| set(switch.is_active().to_string()));
            row_with(title, &switch).upcast()
        }
        OptionKind::Spin { min, max, .. } => {
            // A spin button holds a float, which is exact only so far.
            let [least, most] = [min, max].map(|&limit| (limit as f64).clamp(-1e15, 1e15));
            let button = spin_button(least, most, 1.0, value.parse().unwrap_or(least));
            button.set_width_chars(8);
            button.connect_value_changed(move |button| set((button.value() as i64).to_string()));
            row_with(title, &button).upcast()
        }
        OptionKind::Combo { choices, .. } => {
            let row =
                combo_row(title, choices, choices.iter().position(|it| *it == value).unwrap_or(0));
            let choices = choices.clone();
            row.connect_selected_notify(move |row| {
                choices.get(row.selected() as usize).cloned().into_iter().for_each(&set);
            });
            row.upcast()
        }
        OptionKind::String { .. } => {
            let entry = gtk::Entry::builder().text(value).build();
            entry.connect_changed(move |entry| set(entry.text().into()));
            row_with(title, &entry).upcast()
        }
        OptionKind::Button => {
            let button = gtk::Button::with_label(&tr!("send"));
            button.connect_clicked(move |_| set(String::new()));
            row_with(title, &button).upcast()
        }
    }
}
