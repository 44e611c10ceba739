//! An engine's process, as lines in and lines out, with no protocol.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use lianzhu_protocol::{Line, LineReader};
use process_wrap::std::ChildWrapper;

use crate::output::LineFeeds;
use crate::remote::Mail;
use crate::stopwatch::Stopwatch;
use crate::transcript::Recorder;
use crate::watchdog::Watchdog;
use crate::{Exit, Failure, FailureKind, Launch, Spec, Stream, Transcript, input, launch};

/// Reads that may wait unread. An engine that floods is then held up by its own pipe.
const BACKLOG: usize = 16;
/// How long a process may outlive its output, and its stderr the process.
const LINGER: Duration = Duration::from_secs(1);

/// The end of a wait.
pub(crate) enum Heard {
    Line(String),
    Woken,
    Nothing,
}

/// A running program. Dropping it kills and reaps it.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<Box<dyn Write + Send>>,
    mail: Receiver<Mail>,
    /// Keeps the remote's weak handle on the mailbox alive.
    _mailbox: Arc<SyncSender<Mail>>,
    /// Lines not yet handed out, all of which arrived at `arrived`.
    unread: VecDeque<Line>,
    arrived: Instant,
    output_closed: bool,
    exit: Option<Exit>,
    /// Disconnects once stderr is drained.
    stderr_open: Receiver<io::Result<Box<dyn ChildWrapper>>>,
    /// The thread that started the child lasts until this is dropped.
    _parent_thread: Sender<()>,
    recorder: Arc<Recorder>,
    watchdog: Option<Watchdog>,
    spec: Spec,
    launch: Launch,
}

impl Process {
    /// Starts the program that a SPEC names, and says nothing to it.
    pub fn spawn(spec: &Spec, launch: &Launch) -> Result<Process, Failure> {
        Process::spawn_recorded(spec, launch, Arc::new(Recorder::new(launch.log.clone())))
    }

    /// Ends the program, as [`Process::end`] does, and starts it again. The transcript goes on.
    pub(crate) fn respawn(&mut self, grace: Duration) -> Result<(), Failure> {
        self.end(grace);
        *self = Process::spawn_recorded(&self.spec, &self.launch, self.recorder.clone())?;
        Ok(())
    }

    fn spawn_recorded(
        spec: &Spec,
        launch: &Launch,
        recorder: Arc<Recorder>,
    ) -> Result<Process, Failure> {
        let command = launch.command(spec)?;
        let program = PathBuf::from(command.get_program());
        let explain = |error| launch::explain(program.clone(), &error);

        // Linux ties the child's life to the thread that starts it, so that cannot be the caller's,
        // which may end at any time.
        let (report, stderr_open) = mpsc::channel();
        let (parent_thread, dropped) = mpsc::channel();
        let stderr_recorder = recorder.clone();
        let start_then_read_stderr = move || {
            let mut child = launch::spawn_group(command);
            let stderr = child.as_mut().ok().and_then(|child| child.stderr().take());
            let _ = report.send(child);
            for line in stderr.into_iter().flat_map(LineReader::new) {
                stderr_recorder.record(Stream::Stderr, &line.text);
            }
            drop(report);
            let _ = dropped.recv();
        };
        thread::Builder::new().spawn(start_then_read_stderr).map_err(explain)?;
        let mut child = stderr_open.recv().expect("the thread reports").map_err(explain)?;

        let input = input::never_blocking(child.stdin().take().expect("stdin is piped"));
        let stdout = child.stdout().take().expect("stdout is piped");
        let mut stdout = LineReader::new(LineFeeds::new(stdout));
        let (sender, mail) = mpsc::sync_channel(BACKLOG);
        let mailbox = Arc::new(sender.clone());
        launch.remote.attach(&mailbox);
        let read = move || {
            while let Some(batch) = stdout.next_batch() {
                sender.send(Mail::Lines(Instant::now(), batch))?;
            }
            sender.send(Mail::Closed)
        };

        let mut process = Process {
            watchdog: Watchdog::start(child.id()),
            child,
            input: None,
            mail,
            _mailbox: mailbox,
            unread: VecDeque::new(),
            arrived: Instant::now(),
            output_closed: false,
            exit: None,
            stderr_open,
            _parent_thread: parent_thread,
            recorder,
            spec: spec.clone(),
            launch: launch.clone(),
        };
        process.input = Some(input.map_err(explain)?);
        thread::Builder::new().spawn(read).map_err(explain)?;
        Ok(process)
    }

    /// The system's number for the process.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends text, with its line endings, in one write. If the program has ended, that is left for
    /// the next read to report, after its last lines.
    pub fn send(&mut self, text: &str) -> Result<(), Failure> {
        text.lines().for_each(|line| self.recorder.record(Stream::Sent, line));
        match self.input.as_mut().map(|input| input.write_all(text.as_bytes())) {
            // No command comes near a pipe's size: it is full of lines that were never read.
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {
                Err(self.failure(FailureKind::NotReading))
            }
            _ => Ok(()),
        }
    }

    /// Ends the program's input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line, or `None` if none arrived by the deadline.
    pub fn read_line(&mut self, deadline: Instant) -> Result<Option<String>, Failure> {
        match self.listen(Some(deadline), false)? {
            Heard::Line(line) => Ok(Some(line)),
            Heard::Woken | Heard::Nothing => Ok(None),
        }
    }

    /// The next line, or `None` if none arrived before the stopwatch passed `limit`.
    pub(crate) fn read_within(
        &mut self,
        stopwatch: &mut Stopwatch,
        limit: Duration,
    ) -> Result<Option<String>, Failure> {
        loop {
            let line = self.read_line(stopwatch.next_look(limit))?;
            let heard = line.is_some() || !self.unread.is_empty();
            let elapsed = stopwatch.look(if heard { self.arrived } else { Instant::now() });
            if line.is_some() || elapsed > limit {
                return Ok(line);
            }
        }
    }

    /// Waits for a line. The deadline is held against the time at which each line arrived, so a
    /// flood cannot put it off, and a caller that is late does not make the engine late.
    pub(crate) fn listen(
        &mut self,
        deadline: Option<Instant>,
        wakeable: bool,
    ) -> Result<Heard, Failure> {
        loop {
            if self.launch.remote.is_cancelled() {
                return Err(FailureKind::Cancelled.into());
            }
            if wakeable && self.launch.remote.take_wake() {
                return Ok(Heard::Woken);
            }
            if !self.unread.is_empty() && deadline.is_some_and(|due| self.arrived > due) {
                return Ok(Heard::Nothing);
            }
            if let Some(line) = self.unread.pop_front() {
                self.recorder.record(Stream::Received, &line.text);
                if line.too_long {
                    continue;
                }
                return Ok(Heard::Line(line.text));
            }
            if self.output_closed {
                let exit = self.end(LINGER).unwrap_or(Exit::ClosedOutput);
                return Err(self.failure(FailureKind::Exited(exit)));
            }
            let mail = match deadline {
                Some(due) => self.mail.recv_timeout(due.duration_since(Instant::now())).ok(),
                None => self.mail.recv().ok(),
            };
            match mail {
                Some(Mail::Lines(at, lines)) => {
                    self.arrived = at;
                    self.unread = lines.into();
                }
                Some(Mail::Closed) => self.output_closed = true,
                Some(Mail::Bell) => {}
                None => return Ok(Heard::Nothing),
            }
        }
    }

    /// When the line last read arrived.
    pub(crate) fn arrived(&self) -> Instant {
        self.arrived
    }

    /// Gives the program some time to exit, then kills it, and reaps it either way. Returns how it
    /// ended, unless it had to be killed.
    pub fn end(&mut self, grace: Duration) -> Option<Exit> {
        if self.exit.is_none() {
            let deadline = Instant::now() + grace;
            let mut pause = Duration::from_micros(100);
            while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
                // Its last output must not keep it from ending.
                self.mail.try_iter().take(BACKLOG).for_each(drop);
                thread::sleep(pause);
                pause = (pause * 2).min(Duration::from_millis(20));
            }
            let status = self.child.try_wait().ok().flatten();
            let _ = self.child.start_kill();
            self.watchdog = None;
            let _ = self.child.wait();
            let _ = self.stderr_open.recv_timeout(LINGER);
            self.exit = Some(status.map_or(Exit::ClosedOutput, Exit::from));
            self.output_closed = true;
        }
        self.exit.filter(|&exit| exit != Exit::ClosedOutput)
    }

    /// A failure, with the program's last words.
    pub fn failure(&self, kind: FailureKind) -> Failure {
        Failure { kind, last_lines: self.recorder.last_lines() }
    }

    /// The failure for a missed deadline: `kind`, unless the program has in fact ended and left its
    /// output open in the hands of a child.
    pub fn overdue(&mut self, kind: FailureKind) -> Failure {
        let ended = matches!(self.child.try_wait(), Ok(Some(_)));
        let exit = if ended { self.end(Duration::ZERO) } else { None };
        self.failure(exit.map_or(kind, FailureKind::Exited))
    }

    /// The recent lines.
    pub fn transcript(&self) -> Transcript {
        self.recorder.transcript()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}
