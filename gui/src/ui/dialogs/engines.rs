//! The list of engines, each with its options, and the form that adds one.

use std::path::PathBuf;

use gtk4::{self as gtk, glib};
use lianzhu_client::Protocol;
use relm4::adw::prelude::*;
use relm4::prelude::*;
use strum::VariantArray;

use super::{engine_options, files};
use crate::i18n::tr;
use crate::model::{EngineEntry, EngineEvent, EngineId, likely_protocol};
use crate::ui::accessible::Named;
use crate::ui::controls::{combo_row, dialog, fill_dialog, icon_button, row_with};
use crate::view::window::{EngineView, protocol};

pub struct EnginesDialog {
    list: adw::PreferencesGroup,
    rows: Vec<(EngineView, adw::ExpanderRow, gtk::CheckButton)>,
}

fn engine_row(
    engine: &EngineView,
    events: &relm4::Sender<EngineEvent>,
) -> (adw::ExpanderRow, gtk::CheckButton) {
    let row = adw::ExpanderRow::builder()
        .title(glib::markup_escape_text(&engine.name))
        .subtitle(glib::markup_escape_text(&engine.status))
        .build();
    let (id, analyst) = (engine.id, gtk::CheckButton::new());
    // A check button looks like one of a set, and cannot be unticked, only when it is in a group.
    analyst.set_group(Some(&gtk::CheckButton::new()));
    let chosen = events.clone();
    analyst.connect_toggled(move |button| {
        if button.is_active() {
            chosen.emit(EngineEvent::UseForAnalysis(id));
        }
    });
    row.add_row(&row_with(&tr!("use-for-analysis"), &analyst));
    engine_options::rows(engine, events).iter().for_each(|option| row.add_row(option));
    if id != EngineId::OWN {
        let remove =
            icon_button("user-trash-symbolic", &tr!("remove-engine", name = engine.name.as_str()));
        remove.add_css_class("flat");
        let events = events.clone();
        remove.connect_clicked(move |_| events.emit(EngineEvent::Remove(id)));
        row.add_action(&remove);
    }
    (row, analyst)
}

/// A path that means the same from any working folder. A bare name is left to `PATH`.
fn lasting_path(typed: &str) -> PathBuf {
    let path = typed.strip_prefix("~/").map_or(typed.into(), |rest| glib::home_dir().join(rest));
    std::path::absolute(&path).ok().filter(|_| path.components().count() > 1).unwrap_or(path)
}

fn adding_form(window: &adw::Window, events: relm4::Sender<EngineEvent>) -> adw::PreferencesGroup {
    let field = |title: String| {
        let entry = gtk::Entry::builder().width_chars(20).build();
        (row_with(&title, &entry), entry)
    };
    let (program_row, program) = field(tr!("program"));
    let (arguments_row, arguments) = field(tr!("arguments"));
    let (name_row, name) = field(tr!("name"));
    let protocols: Vec<_> = Protocol::VARIANTS.iter().map(|&it| protocol(it)).collect();
    let speaks = combo_row(&tr!("protocol"), &protocols, 0);
    let add = gtk::Button::builder().label(tr!("add")).sensitive(false).build();
    add.add_css_class("suggested-action");
    name.set_placeholder_text(Some(&tr!("optional")));
    arguments.set_placeholder_text(Some(&tr!("optional")));

    let browse = icon_button("document-open-symbolic", &tr!("choose-program"));
    program_row.add_suffix(&browse);
    program.set_width_chars(15);
    browse.connect_clicked(glib::clone!(
        #[weak]
        window,
        #[weak]
        program,
        move |_| {
            let chooser =
                files::chooser(&window, &tr!("choose-program"), gtk::FileChooserAction::Open);
            files::ask(chooser, move |path| {
                path.iter().for_each(|path| program.set_text(&path.to_string_lossy()))
            });
        }
    ));
    program.connect_changed(glib::clone!(
        #[weak]
        speaks,
        #[weak]
        add,
        move |program| {
            add.set_sensitive(!program.text().trim().is_empty());
            let likely = likely_protocol(program.text().as_ref());
            if let Some(place) =
                Protocol::VARIANTS.iter().position(|&it| it == likely && it != Protocol::Uci)
            {
                speaks.set_selected(place as u32);
            }
        }
    ));

    let group =
        adw::PreferencesGroup::builder().title(tr!("add-engine")).header_suffix(&add).build();
    group.add(&program_row);
    group.add(&arguments_row);
    group.add(&speaks);
    group.add(&name_row);
    add.set_accessible_name(&tr!("add-engine"));
    add.connect_clicked(move |_| {
        let words = shlex::split(&arguments.text());
        arguments.set_class_active("error", words.is_none());
        arguments_row
            .set_subtitle(&words.as_ref().map_or_else(|| tr!("unclosed-quote"), |_| String::new()));
        let Some(words) = words else { return };
        events.emit(EngineEvent::Add(EngineEntry {
            name: name.text().trim().to_owned(),
            program: lasting_path(program.text().trim()),
            arguments: words,
            protocol: Protocol::VARIANTS[speaks.selected() as usize % Protocol::VARIANTS.len()],
            ..EngineEntry::default()
        }));
        [&program, &arguments, &name].iter().for_each(|field| field.set_text(""));
    });
    group
}

impl SimpleComponent for EnginesDialog {
    type Init = Vec<EngineView>;
    type Input = Vec<EngineView>;
    type Output = EngineEvent;
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialog(&tr!("engines"), 480, 620)
    }

    fn init(
        catalogue: Vec<EngineView>,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let mut model = EnginesDialog { list: adw::PreferencesGroup::new(), rows: Vec::new() };
        let page = adw::PreferencesPage::new();
        page.add(&model.list);
        page.add(&adding_form(&window, sender.output_sender().clone()));
        fill_dialog(&window, &adw::HeaderBar::new(), &page);
        SimpleComponent::update(&mut model, catalogue, sender);
        ComponentParts { model, widgets: () }
    }

    /// A row is rebuilt only when its engine has something new to say, never under the user's hands.
    fn update(&mut self, catalogue: Vec<EngineView>, sender: ComponentSender<Self>) {
        let same = |(old, new): &(&EngineView, &EngineView)| {
            (old.id, &old.status) == (new.id, &new.status)
        };
        let kept = self.rows.iter().map(|(old, ..)| old).zip(&catalogue).take_while(same).count();
        self.rows.drain(kept..).for_each(|(_, row, _)| self.list.remove(&row));
        for engine in &catalogue[kept..] {
            let (row, analyst) = engine_row(engine, sender.output_sender());
            self.list.add(&row);
            self.rows.push((engine.clone(), row, analyst));
        }
        for ((.., analyst), engine) in self.rows.iter().zip(&catalogue) {
            analyst.set_active(engine.analyses);
        }
    }
}
