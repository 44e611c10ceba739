//! Asks the user for the names of files.

use std::path::{Path, PathBuf};

use gtk4::{self as gtk, FileChooserAction, gio, prelude::*};
use relm4::{Sender, adw};

use crate::i18n::tr;
use crate::model::{Event, FileEvent};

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
    // Nothing else owns a native dialog, so its handler does until it has been answered.
    let alive = std::cell::Cell::new(Some(chooser.clone()));
    chooser.connect_response(move |chooser, response| {
        let file = chooser.file().filter(|_| response == gtk::ResponseType::Accept);
        then(file.and_then(|file| file.path()));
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

impl FileDialogs {
    pub fn new(parent: &adw::ApplicationWindow, events: Sender<Event>) -> FileDialogs {
        FileDialogs { parent: parent.clone(), events }
    }

    pub fn open_game(&self) {
        let chooser = chooser(&self.parent, &tr!("open-title"), FileChooserAction::Open);
        chooser.add_filter(&filter(&tr!("game-records"), &["sgf", "psq", "txt"]));
        chooser.add_filter(&filter(&tr!("all-files"), &[]));
        let events = self.events.clone();
        ask(chooser, move |path| {
            path.into_iter().for_each(|path| events.emit(FileEvent::Open(path).into()))
        });
    }

    pub fn save_game(&self, current: Option<&Path>) {
        let chooser = chooser(&self.parent, &tr!("save-title"), FileChooserAction::Save);
        chooser.add_filter(&filter(&tr!("game-formats"), &["sgf", "psq", "txt"]));
        if current.is_none_or(|path| chooser.set_file(&gio::File::for_path(path)).is_err()) {
            chooser.set_current_name("game.sgf");
        }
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
