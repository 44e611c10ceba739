//! Asks the user for the names of files, and for their encodings.

use std::path::PathBuf;

use gtk4::{self as gtk, FileChooserAction, gio, glib};
use lianzhu_library::ImportOptions;
use lianzhu_records::InputFormat;
use lianzhu_rules::{Rules, Variant, printable_lines};
use relm4::Sender;
use relm4::adw::{self, prelude::*};

use crate::i18n::tr;
use crate::model::{Event, FileEvent, LearnEvent, LibraryEvent, Source};
use crate::ui::accessible::Named;
use crate::ui::controls::string_list;
use crate::view::words;

pub struct FileDialogs {
    parent: adw::ApplicationWindow,
    events: Sender<Event>,
}

pub fn chooser(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    action: FileChooserAction,
) -> gtk::FileChooserNative {
    let chooser = gtk::FileChooserNative::new(Some(title), Some(parent), action, None, None);
    chooser.set_modal(true);
    chooser
}

pub fn ask(chooser: gtk::FileChooserNative, then: impl Fn(Option<PathBuf>) + 'static) {
    run(chooser, move |accepted| then(accepted.and_then(|chooser| chooser.file()?.path())));
}

/// `then` is given the chooser if it was accepted.
fn run(chooser: gtk::FileChooserNative, then: impl Fn(Option<&gtk::FileChooserNative>) + 'static) {
    // Nothing else owns a native dialog, so its handler does until it has been answered.
    let alive = std::cell::Cell::new(Some(chooser.clone()));
    chooser.connect_response(move |chooser, response| {
        then(Some(chooser).filter(|_| response == gtk::ResponseType::Accept));
        alive.take();
    });
    chooser.show();
}

fn filter(name: &str, suffixes: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    suffixes.iter().for_each(|suffix| filter.add_suffix(suffix));
    if suffixes.is_empty() {
        filter.add_pattern("*");
    }
    filter
}

/// The encodings in which records are found: each one's label, and its name for people.
fn encodings() -> [(&'static str, String); 11] {
    [
        ("UTF-8", "Unicode".to_owned()),
        ("GBK", tr!("simplified-chinese")),
        ("Big5", tr!("traditional-chinese")),
        ("Shift_JIS", tr!("japanese")),
        ("EUC-JP", tr!("japanese")),
        ("EUC-KR", tr!("korean")),
        ("windows-1251", tr!("cyrillic")),
        ("windows-1252", tr!("western")),
        ("windows-1250", tr!("central-european")),
        ("windows-1257", tr!("baltic")),
        ("windows-1258", tr!("vietnamese")),
    ]
    .map(|(label, script)| (label, format!("{script} ({label})")))
}

fn records_chooser(parent: &impl IsA<gtk::Window>, title: &str) -> gtk::FileChooserNative {
    let chooser = chooser(parent, title, FileChooserAction::Open);
    chooser.add_filter(&filter(&tr!("game-records"), &InputFormat::EXTENSIONS));
    chooser.add_filter(&filter(&tr!("all-files"), &[]));
    chooser
}

/// Gives a chooser a list of options, each an id and a name, that starts with "Automatic".
fn add_choice(
    chooser: &gtk::FileChooserNative,
    id: &str,
    title: String,
    named: &[(impl AsRef<str>, String)],
) {
    let automatic = tr!("automatic");
    let named = named.iter().map(|(id, name)| (id.as_ref(), name.as_str()));
    let options: Vec<_> = [("auto", automatic.as_str())].into_iter().chain(named).collect();
    chooser.add_choice(id, title, &options);
    chooser.set_choice(id, "auto");
}

pub fn choose_imports(parent: &impl IsA<gtk::Window>, events: Sender<Event>) {
    let chooser = records_chooser(parent, &tr!("import-title"));
    chooser.set_select_multiple(true);
    let rules = Variant::ALL.map(Rules::five_in_a_row).map(|it| (it.to_string(), words::rules(it)));
    add_choice(&chooser, "rules", tr!("rule-if-unnamed"), &rules);
    add_choice(&chooser, "encoding", tr!("encoding"), &encodings());
    run(chooser, move |accepted| {
        let Some(chooser) = accepted else { return };
        let files = chooser.files();
        let paths = files.iter::<gio::File>().filter_map(|file| file.ok()?.path()).collect();
        let rules = chooser.choice("rules").and_then(|name| name.parse().ok());
        let encoding = chooser.choice("encoding").and_then(|name| name.parse().ok());
        let options = ImportOptions { rules, encoding, format: None };
        events.emit(LibraryEvent::Import(paths, options).into());
    });
}

pub fn name_export(
    parent: &impl IsA<gtk::Window>,
    name: &str,
    events: Sender<Event>,
    event: fn(PathBuf) -> LibraryEvent,
) {
    let chooser = chooser(parent, &tr!("export-title"), FileChooserAction::Save);
    chooser.set_current_name(name);
    ask(chooser, move |path| path.into_iter().for_each(|path| events.emit(event(path).into())));
}

impl FileDialogs {
    pub fn new(parent: &adw::ApplicationWindow, events: Sender<Event>) -> FileDialogs {
        FileDialogs { parent: parent.clone(), events }
    }

    pub fn open_game(&self) {
        let chooser = records_chooser(&self.parent, &tr!("open-title"));
        add_choice(&chooser, "encoding", tr!("encoding"), &encodings());
        let (events, asked) = (self.events.clone(), chooser.downgrade());
        ask(chooser, move |path| {
            let encoding = asked.upgrade().and_then(|it| it.choice("encoding")?.parse().ok());
            path.into_iter().for_each(|path| events.emit(FileEvent::Open(path, encoding).into()));
        });
    }

    pub fn open_puzzles(&self) {
        let events = self.events.clone();
        ask(records_chooser(&self.parent, &tr!("open-puzzles-title")), move |path| {
            path.into_iter().for_each(|path| events.emit(LearnEvent::OpenSet(path).into()));
        });
    }

    /// Offers to read a file again, in an encoding of the user's choice.
    pub fn reopen(&self, path: PathBuf, tried: Option<&str>, body: &str) {
        let (labels, names): (Vec<_>, Vec<_>) = encodings().into_iter().unzip();
        let guessed = labels.iter().position(|&label| Some(label) == tried);
        let list = gtk::DropDown::builder().model(&string_list(&names)).build();
        list.set_selected(guessed.unwrap_or(0) as u32);
        list.set_accessible_name(&tr!("encoding"));
        let (heading, body) = (tr!("encoding"), printable_lines(body));
        let dialog = adw::MessageDialog::new(Some(&self.parent), Some(&heading), Some(&body));
        dialog.set_extra_child(Some(&list));
        dialog.add_responses(&[("close", &tr!("cancel")), ("reopen", &tr!("reopen"))]);
        dialog.set_response_appearance("reopen", adw::ResponseAppearance::Suggested);
        dialog.set_default_response(Some("reopen"));
        let events = self.events.clone();
        dialog.connect_response(Some("reopen"), move |_, _| {
            let encoding = labels.get(list.selected() as usize).and_then(|it| it.parse().ok());
            events.emit(FileEvent::Open(path.clone(), encoding).into());
        });
        glib::idle_add_local_once(move || dialog.present());
    }

    pub fn save_game(&self, source: Option<&Source>) {
        let chooser = chooser(&self.parent, &tr!("save-title"), FileChooserAction::Save);
        chooser.add_filter(&filter(&tr!("game-formats"), &["sgf", "lib", "psq", "txt"]));
        let path = source.map_or("game.sgf".into(), |source| source.path.with_extension("sgf"));
        if let Some(folder) = path.parent().filter(|folder| folder.is_dir()) {
            chooser.set_current_folder(Some(&gio::File::for_path(folder))).ok();
        }
        chooser.set_current_name(&path.file_name().unwrap_or_default().to_string_lossy());
        let events = self.events.clone();
        ask(chooser, move |path| events.emit(FileEvent::SaveAs(path).into()));
    }

    pub fn export(&self, name: &str, bytes: Vec<u8>) {
        let chooser = chooser(&self.parent, &tr!("export-title"), FileChooserAction::Save);
        chooser.set_current_name(name);
        let events = self.events.clone();
        ask(chooser, move |path| {
            path.into_iter()
                .for_each(|path| events.emit(FileEvent::Export(path, bytes.clone()).into()));
        });
    }
}
