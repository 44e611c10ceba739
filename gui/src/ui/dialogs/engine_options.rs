//! An engine's options as a form, built from its handshake.

use gtk4 as gtk;
use lianzhu_protocol::{EngineOption, Key, OptionKind};
use relm4::Sender;
use relm4::adw::prelude::*;

use crate::i18n::tr;
use crate::model::EngineEvent;
use crate::ui::controls::{combo_row, row_with, spin_button};
use crate::view::window::EngineView;

/// Whether the program sets this option itself, for each game or each search.
fn is_ours_to_set(option: &EngineOption) -> bool {
    use Key::{Algo, Balance, Depth, Eval, Iters, Level, MoveTime, MultiPv, Nodes, Tree};
    let keys = [Algo, Balance, Depth, Eval, Iters, Level, MoveTime, MultiPv, Nodes, Tree];
    ["game", "opening", "ponder"].contains(&&*option.name.to_lowercase())
        || Key::named(&option.name).is_some_and(|key| keys.contains(&key))
}

fn options(engine: &EngineView) -> impl Iterator<Item = &EngineOption> {
    let options = engine.identity.iter().flat_map(|identity| &identity.options);
    options.filter(|option| !is_ours_to_set(option))
}

pub fn rows(engine: &EngineView, events: &Sender<EngineEvent>) -> Vec<gtk::Widget> {
    let events = events.clone();
    let send = move |event| events.emit(event);
    options(engine).map(|option| row(engine, option, &option.name, send.clone())).collect()
}

/// The rows for threads and memory, under either protocol's names for them.
pub fn resource_rows(
    engine: &EngineView,
    send: impl Fn(EngineEvent) + Clone + 'static,
) -> Vec<gtk::Widget> {
    let resource = |option: &EngineOption| {
        let title = match option.name.to_lowercase().as_str() {
            "threads" | "thread_num" => tr!("threads"),
            "hash" => tr!("memory-mib"),
            "max_memory" => tr!("memory-bytes"),
            _ => return None,
        };
        Some(row(engine, option, &title, send.clone()))
    };
    options(engine).filter_map(resource).collect()
}

fn row(
    engine: &EngineView,
    option: &EngineOption,
    title: &str,
    send: impl Fn(EngineEvent) + 'static,
) -> gtk::Widget {
    let stored = engine.entry.options.get(&option.name).cloned();
    let value = stored.unwrap_or_else(|| option.default_value());
    let (engine, name, default) = (engine.id, option.name.clone(), option.default_value());
    let is_button = option.kind == OptionKind::Button;
    let set = move |value: String| {
        send(match is_button {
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
