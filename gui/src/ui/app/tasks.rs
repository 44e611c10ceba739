//! What the window does by itself: dialogs, the clipboard, pictures and its own size.

use std::process::Command;

use gtk4::gio;
use relm4::adw::prelude::*;

use super::App;
use crate::i18n::tr;
use crate::model::{
    Appearance, EngineEntry, EngineEvent, Event, FileEvent, LibraryEvent, Notice, Page,
};
use crate::model::{Request, Source, WindowSize};
use crate::ui::commands::Task;
use crate::ui::{board, dialogs};
use crate::view::{self, Scene};

/// Starts the program once more with the same engine. It takes up the next stored game.
fn start_again(engine: &EngineEntry) -> std::io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("--engine").arg(&engine.program).arg(format!("--engine-proto={}", engine.protocol));
    command.args(engine.arguments.iter().map(|argument| format!("--engine-arg={argument}")));
    let mut child = command.spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

impl App {
    pub(super) fn begin(&mut self, task: Task) {
        if matches!(task, Task::NewGame | Task::NewMatch | Task::Engines | Task::AnalysisSettings) {
            self.handle(EngineEvent::Survey);
        }
        match task {
            Task::NewGame => self.dialogs.new_game(&self.model),
            Task::NewMatch => self.dialogs.new_match(&self.model),
            Task::Engines => self.dialogs.engines(&self.model),
            Task::AnalysisSettings => self.dialogs.analysis_settings(&self.model),
            Task::GameInfo => self.dialogs.game_info(&self.model),
            Task::NewWindow => {
                if let Err(error) = start_again(&self.model.shared.settings.own) {
                    self.notify(Notice::CannotOpen(error.to_string()));
                }
            }
            Task::Encoding => {
                let Some(Source { path, guessed, .. }) = self.source() else { return };
                self.dialogs.files.reopen(path.clone(), guessed.as_deref(), &tr!("encoding-body"));
            }
            Task::Warnings => {
                let warnings = self.source().map(|source| source.warnings.clone());
                self.notify(Notice::PartlyRead(warnings.unwrap_or_default()));
            }
            Task::Library => {
                self.handle(LibraryEvent::Open);
                self.dialogs.raise_library();
            }
            Task::Import => self.dialogs.import(),
            Task::OpenPuzzles => self.dialogs.files.open_puzzles(),
            Task::Rules(rules, opening_rule) => self.dialogs.rules(rules, opening_rule),
            Task::Log => self.dialogs.log(),
            Task::Shortcuts => dialogs::shortcuts(&self.window),
            Task::About => dialogs::about(&self.window),
            Task::Open => self.dialogs.files.open_game(),
            Task::SaveAs => self.grant(Request::AskForName),
            Task::ExportImage => match board::png(&self.scene()) {
                Ok(bytes) => self.dialogs.files.export("board.png", bytes),
                Err(error) => self.notify(Notice::CannotWrite(error.to_string())),
            },
            Task::ExportSvg => self.dialogs.files.export("board.svg", self.scene().svg().into()),
            Task::Paste => {
                let events = self.events.clone();
                self.window.clipboard().read_text_async(gio::Cancellable::NONE, move |text| {
                    let text = text.ok().flatten().unwrap_or_default();
                    events.emit(FileEvent::Paste(text.into()).into());
                });
            }
            Task::Theme(theme) => {
                self.handle(Event::Appearance(Appearance {
                    theme,
                    ..self.model.shared.settings.appearance
                }));
            }
            Task::FullScreen => self.window.set_fullscreened(!self.window.is_fullscreen()),
            Task::Quit => {
                let (width, height) = self.window.default_size();
                let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(0));
                let maximised = self.window.is_maximized();
                self.handle(Event::Resized(WindowSize { width, height, maximised }));
                self.handle(FileEvent::Quit);
            }
        }
    }

    fn scene(&self) -> Scene {
        match self.model.shared.page {
            Page::Play => view::play(&self.model).scene,
            Page::Learn => {
                let exercise = view::learn::learn(&self.model).scene();
                exercise.unwrap_or_else(|| view::play(&self.model).scene)
            }
            Page::Analyse => view::analysis(&self.model).scene,
            Page::Lab => view::lab(&self.model).scene,
            Page::Match => view::contest(&self.model).scene,
        }
    }
}
