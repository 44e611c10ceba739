//! The library's long work: importing, exporting and reviewing, one at a time.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_records::Format;

use super::{Change, Chore, Library, LibraryEvent, Outcome};
use crate::model::effects::{Job, Notice};
use crate::model::shared::Shared;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Importing,
    Undoing,
    Exporting,
    Reviewing,
}

impl Library {
    pub(super) fn begin(&mut self, event: LibraryEvent, shared: &mut Shared) {
        self.is_open = true;
        if self.work.is_some() {
            return shared.outbox.notify(Notice::LibraryBusy);
        }
        let is_renlib = |path: &PathBuf| Format::for_path(path) == Some(Format::Lib);
        self.assumed_renju = matches!(&event, LibraryEvent::Import(paths, options) if options.rules.is_none() && paths.iter().any(is_renlib));
        let (work, chore) = match event {
            LibraryEvent::Import(paths, options) => {
                (Work::Importing, Chore::Import(paths, options))
            }
            LibraryEvent::AddOpenGames => {
                let document = &shared.document;
                let name = (shared.words.title)(shared);
                self.adding = Some(document.revision);
                (Work::Importing, Chore::Add(name, Arc::clone(&document.games)))
            }
            LibraryEvent::UndoImport(id) => {
                let document = &mut shared.document;
                if self.added.take_if(|added| *added == (id, document.revision)).is_some() {
                    document.unsaved = true;
                }
                (Work::Undoing, Chore::UndoImport(id))
            }
            LibraryEvent::Export(folder) => (Work::Exporting, Chore::Export(folder)),
            LibraryEvent::ExportFound(path) => {
                (Work::Exporting, Chore::ExportFound(Box::new(self.whole_filter(shared)), path))
            }
            _ => return self.review_found(shared),
        };
        self.work = Some((work, 0.0));
        self.outcome = None;
        shared.outbox.change(Change::Begin(chore));
    }

    fn review_found(&mut self, shared: &mut Shared) {
        let analyst = shared.settings.analyst;
        let mut engine = shared.settings.spec(analyst);
        engine.name = Some(shared.engine_name(analyst));
        let filter = Box::new(self.whole_filter(shared));
        shared.outbox.start(Job::ReviewMany { engine, filter, words: shared.words.mistake });
        self.work = Some((Work::Reviewing, 0.0));
        self.outcome = None;
    }

    pub(super) fn finish(&mut self, outcome: Outcome, shared: &mut Shared) {
        let document = &mut shared.document;
        let is_added = self.adding.take() == Some(document.revision) && document.source.is_none();
        match (&outcome, &mut document.filed) {
            (Outcome::Imported(imported), _) if is_added && document.unsaved => {
                self.added = imported.id.map(|id| (id, document.revision));
                document.mark_saved();
            }
            // Sending the open game brings back what the review has added to it.
            (Outcome::Reviewed(_), Some(filed)) => filed.revision = 0,
            _ => {}
        }
        if !self.is_open {
            shared.outbox.notify(Notice::LibraryFinished);
        }
        self.work = None;
        self.outcome = Some(outcome);
        self.revision += 1;
    }
}
