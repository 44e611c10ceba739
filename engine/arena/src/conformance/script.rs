//! The lines of one check, which its author can type to see a failure again.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lianzhu_client::{Entry, Log, Stream};

/// Of the lines that an engine gives in a row, only this many of the last are kept.
const KEPT_IN_A_ROW: usize = 4;

#[derive(Clone, Default)]
pub struct Script(Arc<Mutex<Vec<Entry>>>);

impl Script {
    /// A log that adds to this script.
    pub fn log(&self) -> Log {
        let script = self.clone();
        Arc::new(move |entry| {
            let mut lines = script.lines();
            lines.push(entry.clone());
            let in_a_row =
                lines.iter().rev().take_while(|line| line.stream != Stream::Sent).count();
            if in_a_row > KEPT_IN_A_ROW {
                let oldest = lines.len() - in_a_row;
                lines.remove(oldest);
            }
        })
    }

    /// The lines since the last call.
    pub fn take(&self) -> Vec<Entry> {
        std::mem::take(&mut self.lines())
    }

    fn lines(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
