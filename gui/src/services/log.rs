//! The recent lines to and from every engine.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lianzhu_client::{Entry, Launch, Spec};
use lianzhu_rules::printable;

const KEPT: usize = 1000;
/// Characters kept of each line.
const WIDTH: usize = 400;

#[derive(Clone, Debug, Default)]
pub struct ProtocolLog(Arc<Mutex<Lines>>);

#[derive(Debug, Default)]
struct Lines {
    kept: VecDeque<(Arc<str>, Entry)>,
    total: u64,
}

impl ProtocolLog {
    /// A launch whose lines are written here.
    pub fn launch(&self, engine: &Spec) -> Launch {
        let program = engine.cmd.clone().unwrap_or_default();
        let file = program.rsplit(std::path::MAIN_SEPARATOR).next().unwrap_or_default();
        let name: Arc<str> = engine.name.as_deref().unwrap_or(file).into();
        let log = self.clone();
        let note = move |entry: &Entry| {
            let line = (Arc::clone(&name), entry.clone());
            let mut lines = log.lines();
            if lines.kept.len() == KEPT {
                lines.kept.pop_front();
            }
            lines.kept.push_back(line);
            lines.total += 1;
        };
        Launch { log: Some(Arc::new(note)), ..Launch::new(program) }
    }

    /// The lines after the first `seen`, as many as are still kept. It then counts them as seen.
    pub fn read_on(&self, seen: &mut u64) -> String {
        let lines = self.lines();
        let fresh = (lines.total - std::mem::replace(seen, lines.total)).min(KEPT as u64) as usize;
        let fresh = lines.kept.iter().skip(lines.kept.len() - fresh);
        fresh
            .map(|(name, entry)| format!("{name} {:.WIDTH$}\n", printable(&entry.to_string())))
            .collect()
    }

    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
