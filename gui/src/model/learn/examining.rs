//! The search of the user's games for puzzles. It runs only while the Learn page is shown, so it
//! never slows an opponent down.

use std::collections::BTreeSet;

use lianzhu_client::Spec;
use lianzhu_library::RecordId;

use super::logbook::Logbook;
use crate::model::effects::{Effect, Job, JobKind, Ticket};
use crate::model::play::Play;
use crate::model::settings::EngineId;
use crate::model::shared::Shared;

/// Which games of the library are to be searched.
#[derive(Debug)]
pub struct Examination {
    pub engine: Spec,
    /// The names that the user has in the records.
    pub names: Vec<String>,
    /// The digests of the games that have been searched.
    pub done: BTreeSet<String>,
    /// The game that is still being played.
    pub unfinished: Option<RecordId>,
}

#[derive(Debug, Default)]
pub struct Examining {
    pub job: Option<Ticket>,
    /// Why the last search ended early.
    pub failure: Option<String>,
    /// The library's revision when the last one began, unless it was cancelled.
    revision: Option<u64>,
}

impl Examining {
    pub(super) fn settle(
        &mut self,
        is_wanted: bool,
        revision: u64,
        logbook: &Logbook,
        play: &Play,
        shared: &mut Shared,
    ) {
        if !is_wanted && self.job.take().is_some() {
            self.revision = None;
            shared.outbox.push(Effect::Cancel(JobKind::Examine));
        }
        if !is_wanted || self.revision == Some(revision) {
            return;
        }
        let is_in_play = play.referee(shared).outcome().is_none();
        let open_record = shared.document.filed.and_then(|filed| filed.entry.id);
        let examination = Examination {
            engine: shared.settings.spec(EngineId::DEPUTY),
            names: (shared.words.user_names)(),
            done: logbook.examined.keys().cloned().collect(),
            unfinished: open_record.filter(|_| is_in_play),
        };
        let job = Some(shared.outbox.start(Job::Examine(examination)));
        *self = Examining { job, failure: None, revision: Some(revision) };
    }
}
