//! Interrupts a client's waits from another thread.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Instant;

use lianzhu_protocol::Line;

/// What ends a wait for an engine.
pub(crate) enum Mail {
    Lines(Instant, Vec<Line>),
    Closed,
    /// A flag of the [`Remote`] has changed.
    Bell,
}

/// A handle on the clients that were launched with it or with a clone of it. No call blocks.
#[derive(Clone, Debug, Default)]
pub struct Remote(Arc<State>);

#[derive(Debug, Default)]
struct State {
    cancelled: AtomicBool,
    woken: AtomicBool,
    mailboxes: Mutex<Vec<Weak<SyncSender<Mail>>>>,
}

impl Remote {
    /// Makes every wait, now and from now on, fail with `Cancelled`: handshakes too. One remote can
    /// cancel all the engines of a match.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, SeqCst);
        self.ring();
    }

    /// Whether [`Remote::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(SeqCst)
    }

    /// Makes [`Client::next_event`](crate::Client::next_event) return `Woken` once, now or at its
    /// next call, so that its thread can look at other work. Other waits leave the wake for it.
    pub fn wake(&self) {
        self.0.woken.store(true, SeqCst);
        self.ring();
    }

    pub(crate) fn take_wake(&self) -> bool {
        self.0.woken.swap(false, SeqCst)
    }

    pub(crate) fn attach(&self, mailbox: &Arc<SyncSender<Mail>>) {
        let mut mailboxes = self.mailboxes();
        mailboxes.retain(|mailbox| mailbox.strong_count() > 0);
        mailboxes.push(Arc::downgrade(mailbox));
    }

    fn ring(&self) {
        for mailbox in self.mailboxes().iter().filter_map(Weak::upgrade) {
            // The owner of a full mailbox is not asleep, and reads the flags before each line.
            let _ = mailbox.try_send(Mail::Bell);
        }
    }

    fn mailboxes(&self) -> MutexGuard<'_, Vec<Weak<SyncSender<Mail>>>> {
        self.0.mailboxes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
