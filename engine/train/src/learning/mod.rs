//! The learning loop: self-play, fit, a gating match, promote, repeat.
//!
//! The folder is a journal with one entry for each finished generation. Within a generation every
//! step leaves its result on disk, so the same settings go on from wherever a run was stopped.

mod generation;
mod settings;

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use lianzhu_records::journal::{Entries, Journal};
use lianzhu_search::network::Network;

pub use generation::{Gate, GateResult, LearningEvent, Summary};
pub use settings::Learning;

use crate::{Data, weights};
use generation::{Generation, network_path};

/// The file in a run's folder that holds the last network to be promoted.
pub const BEST_NETWORK: &str = "best.network";

/// Runs the generations that the folder lacks, and returns the number of the best. `play_gate`
/// plays each new network against the champion.
pub fn learn(
    settings: &Learning,
    out: &Path,
    play_gate: &dyn Fn(Gate) -> anyhow::Result<GateResult>,
    watch: &mut dyn FnMut(LearningEvent),
) -> anyhow::Result<u64> {
    let start = settings.first_network();
    Data::read(&settings.data, Some(settings.rules))?;
    let mut journal = Journal::open(out, &settings.manifest(&start))?;
    let folder = &out.canonicalize().with_context(|| out.display().to_string())?;
    weights::write(&network_path(folder, 0), &start.to_bytes())?;

    watch(LearningEvent::Started);
    let mut summaries: Vec<Summary> = Vec::new();
    for entry in Entries::open(folder)? {
        let entry = entry?;
        let place = || format!("{}: generation {}", out.display(), entry.number);
        summaries.push(serde_json::from_str(&entry.payload).with_context(place)?);
        watch(LearningEvent::Finished(&summaries));
    }
    loop {
        let promoted = summaries.iter().rfind(|summary| summary.promoted);
        let champion = promoted.map_or(0, |summary| summary.generation);
        let best = Arc::new(weights::read(&network_path(folder, champion), Network::from_bytes)?);
        weights::write(&folder.join(BEST_NETWORK), &best.to_bytes())?;
        let number = summaries.len() as u64 + 1;
        if number > settings.generations {
            return Ok(champion);
        }
        let summary =
            Generation { settings, folder, number, champion, best }.run(play_gate, watch)?;
        journal.append(number, &serde_json::to_string(&summary)?)?;
        journal.sync()?;
        summaries.push(summary);
        watch(LearningEvent::Finished(&summaries));
    }
}
