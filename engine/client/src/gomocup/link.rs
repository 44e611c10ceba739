//! Gets a Gomocup engine ready to be asked for a move, in the way that Piskvork does.
//!
//! A process hears one `START`. After that its board is emptied by `RESTART`; for another size, or if
//! it does not answer `OK`, the program is ended and started again.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use lianzhu_protocol::gomocup::{Command, Reply, rule_of};
use lianzhu_rules::{Rules, Size};

use crate::stopwatch::Stopwatch;
use crate::{Failure, FailureKind, Process, Protocol, lines};

/// The first pause for an engine that has just moved.
const FIRST_PAUSE: Duration = Duration::from_millis(2);
/// An engine that leaves `ABOUT` unanswered for this long in mid-game is not asked again.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// `ABOUT` is often left out: after this long, `START` is tried instead. That may cost a restart, so
/// an engine that is merely slow to load gets ample time.
const ABOUT_WAIT: Duration = Duration::from_secs(5);
/// Some engines say nothing to a command that they do not know, so such a one gets no longer.
const TRIAL_WAIT: Duration = Duration::from_secs(5);
/// The time that Piskvork gives an engine to exit.
const END_WAIT: Duration = Duration::from_millis(700);
/// The side that every engine must take.
const USUAL_SIDE: u8 = 20;

#[derive(Default)]
pub(super) struct Link {
    patience: Duration,
    /// The user's `INFO` keys, which are repeated for each game and never overridden.
    options: BTreeMap<String, String>,
    /// Whether this process has been sent `START`, and the board if it took it.
    start_sent: bool,
    size: Option<Size>,
    rules: Option<Rules>,
    answers_about: bool,
    lacks_restart: bool,
    moved: Option<Instant>,
}

impl Link {
    pub fn new(patience: Duration) -> Link {
        Link { patience, ..Link::default() }
    }

    /// The rules that the engine last took.
    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    pub fn has_option(&self, key: &str) -> bool {
        self.options.keys().any(|name| name.eq_ignore_ascii_case(key))
    }

    /// Makes sure that the program speaks this protocol, and returns its answer to `ABOUT`, if any.
    pub fn greet(&mut self, process: &mut Process) -> Result<Vec<(String, String)>, Failure> {
        let mut stopwatch = Stopwatch::start();
        process.send(&lines([Command::About]))?;
        let about_wait = ABOUT_WAIT.min(self.patience / 2);
        while let Some(line) = process.read_within(&mut stopwatch, about_wait)? {
            match line.parse() {
                Ok(Reply::About(about)) => {
                    self.answers_about = true;
                    return Ok(about);
                }
                Ok(Reply::Unknown(_)) => break,
                _ => {}
            }
        }
        process.send(&lines([Command::Start(USUAL_SIDE.into(), None)]))?;
        self.start_sent = true;
        let mut about = Vec::new();
        while let Some(line) = process.read_within(&mut stopwatch, self.patience)? {
            match line.parse() {
                Ok(Reply::About(late)) => about = late,
                Ok(answer @ (Reply::Ok | Reply::Error(_))) => {
                    self.size = (answer == Reply::Ok).then_some(Size::new(USUAL_SIDE, USUAL_SIDE));
                    self.answers_about = !about.is_empty();
                    return Ok(about);
                }
                _ => {}
            }
        }
        Err(process.overdue(FailureKind::NoHandshake(Protocol::Gomocup, self.patience)))
    }

    /// An option waits for the first game, so that a complaint of it is not taken for one of the rule.
    pub fn set_option(
        &mut self,
        process: &mut Process,
        name: &str,
        value: &str,
    ) -> Result<(), Failure> {
        self.options.insert(name.to_owned(), value.to_owned());
        if self.rules.is_some() {
            self.await_attention(process)?;
            self.inform(process, vec![Command::Info(name.to_owned(), value.to_owned())])?;
        }
        Ok(())
    }

    /// Leaves the engine with an empty board under these rules, and with the user's options.
    pub fn clear_board(&mut self, process: &mut Process, rules: Rules) -> Result<(), Failure> {
        self.await_attention(process)?;
        self.rules = None;
        if self.size != Some(rules.size()) || !self.restart(process)? {
            self.start(process, rules)?;
        }
        if let Some(complaint) = self.inform(process, vec![rule(rules)])? {
            return Err(unsupported(rules, complaint));
        }
        // Some engines complain of an option that they do not know, and then go on.
        let options = self.options.clone().into_iter();
        self.inform(process, options.map(|(key, value)| Command::Info(key, value)).collect())?;
        self.rules = Some(rules);
        Ok(())
    }

    /// Has the program started again before it is next asked anything.
    pub fn retire(&mut self) {
        self.size = None;
        self.moved = None;
    }

    /// The longest wait for the reply to a command that an engine need not know.
    pub fn trial_wait(&self) -> Duration {
        TRIAL_WAIT.min(self.patience)
    }

    pub fn note_move(&mut self) {
        self.moved = Some(Instant::now());
    }

    /// Waits until an engine that has moved is listening again. Some drop whatever arrives while
    /// they wind down, and on a busy machine no fixed pause is long enough: so `ABOUT`, which changes
    /// nothing, is repeated until it is answered.
    pub fn await_attention(&mut self, process: &mut Process) -> Result<(), Failure> {
        let Some(moved) = self.moved.take() else { return Ok(()) };
        let mut wait = FIRST_PAUSE;
        while self.answers_about {
            process.send(&lines([Command::About]))?;
            let mut stopwatch = Stopwatch::start();
            while let Some(line) = process.read_within(&mut stopwatch, wait)? {
                if let Ok(Reply::About(_)) = line.parse() {
                    return Ok(());
                }
            }
            self.answers_about = wait < LONGEST_PAUSE;
            wait *= 4;
        }
        thread::sleep(FIRST_PAUSE.saturating_sub(moved.elapsed()));
        Ok(())
    }

    /// Whether `RESTART` emptied the board. An engine that has died since its move did not.
    fn restart(&mut self, process: &mut Process) -> Result<bool, Failure> {
        if self.lacks_restart {
            return Ok(false);
        }
        match confirm(process, &[Command::Restart], self.trial_wait()) {
            Ok(None) => return Ok(true),
            Ok(Some(_)) | Err(Failure { kind: FailureKind::Silence(_), .. }) => {
                self.lacks_restart = true
            }
            Err(Failure { kind: FailureKind::Exited(_), .. }) => {}
            Err(failure) => return Err(failure),
        }
        Ok(false)
    }

    fn start(&mut self, process: &mut Process, rules: Rules) -> Result<(), Failure> {
        self.size = None;
        if self.start_sent {
            process.send(&lines([Command::End]))?;
            process.respawn(END_WAIT)?;
        }
        self.start_sent = true;
        let start = match rules.size() {
            Size { width, height } if width == height => Command::Start(width.into(), None),
            Size { width, height } => Command::RectStart(width.into(), height.into()),
        };
        // The rule goes first too, so that the engine gets ready for it off the clock.
        if let Some(complaint) = confirm(process, &[rule(rules), start], self.patience)? {
            return Err(unsupported(rules, complaint));
        }
        self.size = Some(rules.size());
        Ok(())
    }

    /// Sends `INFO` lines, and returns any complaint. They have no answer, so `ABOUT` marks their end.
    fn inform(
        &mut self,
        process: &mut Process,
        infos: Vec<Command>,
    ) -> Result<Option<String>, Failure> {
        if infos.is_empty() || !self.answers_about {
            return process.send(&lines(infos)).map(|()| None);
        }
        let mut stopwatch = Stopwatch::start();
        process.send(&lines(infos.into_iter().chain([Command::About])))?;
        let mut complaint = None;
        while let Some(line) = process.read_within(&mut stopwatch, self.patience)? {
            match line.parse() {
                Ok(Reply::About(_)) => return Ok(complaint),
                Ok(Reply::Error(_)) => complaint = complaint.or(Some(line)),
                _ => {}
            }
        }
        self.answers_about = false;
        Ok(complaint)
    }
}

/// Sends commands whose last is answered `OK`, and returns the refusal if it is not.
fn confirm(
    process: &mut Process,
    commands: &[Command],
    wait: Duration,
) -> Result<Option<String>, Failure> {
    let now = Instant::now();
    while process.read_line(now)?.is_some() {}
    let mut stopwatch = Stopwatch::start();
    process.send(&lines(commands))?;
    let is_start = matches!(commands.last(), Some(Command::Start(..)));
    while let Some(line) = process.read_within(&mut stopwatch, wait)? {
        match line.parse() {
            Ok(Reply::Ok) => return Ok(None),
            // Every engine knows `START`, so this answers something else.
            Ok(Reply::Unknown(_)) if is_start => {}
            Ok(Reply::Error(_) | Reply::Unknown(_)) => return Ok(Some(line)),
            _ => {}
        }
    }
    Err(process.overdue(FailureKind::Silence(wait)))
}

fn rule(rules: Rules) -> Command {
    Command::Info("rule".to_owned(), rule_of(rules.variant()).to_string())
}

fn unsupported(rules: Rules, complaint: String) -> Failure {
    Failure { kind: FailureKind::UnsupportedGame(rules), last_lines: vec![complaint] }
}
