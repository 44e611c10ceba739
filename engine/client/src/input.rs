//! An engine's stdin, as a writer that fails with `WouldBlock` rather than wait for it to read.

use std::io::{self, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread;

/// Unix has pipes that never wait, which saves waking a thread: much of the cost of a fast game.
pub(crate) fn never_blocking(pipe: ChildStdin) -> io::Result<Box<dyn Write + Send>> {
    #[cfg(unix)]
    rustix::io::ioctl_fionbio(&pipe, true)?;
    Ok(if cfg!(unix) { Box::new(pipe) } else { Box::new(Queue::to(pipe)?) })
}

/// Hands each write to a thread, which does the waiting.
struct Queue(SyncSender<Vec<u8>>);

impl Queue {
    const MOST_WRITES: usize = 4096;

    fn to(mut pipe: impl Write + Send + 'static) -> io::Result<Queue> {
        let (queue, writes) = mpsc::sync_channel::<Vec<u8>>(Queue::MOST_WRITES);
        thread::Builder::new()
            .spawn(move || writes.iter().try_for_each(|it| pipe.write_all(&it)))?;
        Ok(Queue(queue))
    }
}

impl Write for Queue {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.try_send(bytes.to_vec()) {
            Err(TrySendError::Full(_)) => Err(io::ErrorKind::WouldBlock.into()),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_to_a_full_pipe_refuses_more_and_loses_nothing() {
        let (reader, writer) = io::pipe().unwrap();
        let mut queue = Queue::to(writer).unwrap();
        let taken = (0..).take_while(|_| queue.write_all(&[b'x'; 100]).is_ok()).count();
        drop(queue);
        assert_eq!(io::read_to_string(reader).unwrap().len(), 100 * taken);
    }
}
