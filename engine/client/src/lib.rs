//! Drives an engine in a child process, whichever protocol it speaks.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod answer;
mod failure;
mod gomocup;
mod identity;
mod input;
mod launch;
mod output;
mod pondering;
mod process;
mod remote;
mod searching;
mod speaker;
mod spec;
mod stopwatch;
mod transcript;
mod uci;
mod watchdog;

use std::collections::VecDeque;
use std::time::Duration;

use lianzhu_protocol::{Dialect, Query};
use lianzhu_rules::{Action, Move, Rules, Turns, printable};

pub use answer::{Answer, Event};
pub use failure::{Exit, Failure, FailureKind};
pub use identity::Identity;
pub use launch::Launch;
pub use process::Process;
pub use remote::Remote;
pub use spec::{Decider, Protocol, Spec, SpecError, TimeControl};
pub use transcript::{Entry, Log, Stream, Transcript};

use answer::Findings;
use pondering::Pondering;
use speaker::{Said, Speaker, lines};

/// The milliseconds for a search that names no limit, which another engine might never end.
const DEFAULT_MOVETIME: u64 = 1000;

/// A running engine. Dropping it kills and reaps the process; [`Client::quit`] asks first.
///
/// ```no_run
/// # use std::time::Duration;
/// # use lianzhu_client::{Client, Launch, Spec};
/// # use lianzhu_rules::{Game, Rules};
/// let spec: Spec = "algo=mcts iters=1000".parse()?;
/// let mut client = Client::launch(&spec, &Launch::new("lianzhu"))?;
/// let answer = client.search(&Game::new(Rules::GOMOKU), &spec.go, Duration::from_secs(60))?;
/// println!("{}", answer.best);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Client {
    process: Process,
    speaker: Box<dyn Speaker>,
    identity: Identity,
    patience: Duration,
    rules: Option<Rules>,
    search: Option<Findings>,
    /// What is left of the meaning of the last line.
    said: VecDeque<Said>,
    /// The later words of a reply that held several, each with the position that it is for.
    promised: Vec<(Turns, Action)>,
    /// The opponent's move that the engine named with its last.
    expected_reply: Option<Move>,
    pondering: Option<Pondering>,
}

impl Client {
    /// Starts an engine, shakes hands, and sets the SPEC's options. The SPEC's `go` and `tc` are
    /// for the caller to pass to each search.
    pub fn launch(spec: &Spec, launch: &Launch) -> Result<Client, Failure> {
        let patience = launch.patience;
        let mut speaker: Box<dyn Speaker> = match spec.proto {
            Protocol::Uci => Box::new(uci::Uci::new(Dialect::Uci, patience)),
            Protocol::Ugi => Box::new(uci::Uci::new(Dialect::Ugi, patience)),
            Protocol::Gomocup => Box::new(gomocup::Gomocup::new(patience)),
        };
        let mut process = Process::spawn(spec, launch)?;
        let mut identity = speaker.handshake(&mut process)?;
        for text in [&mut identity.name, &mut identity.author].into_iter().flatten() {
            *text = printable(text).into_owned();
        }
        let mut client = Client {
            process,
            speaker,
            identity,
            patience,
            rules: None,
            search: None,
            said: VecDeque::new(),
            promised: Vec::new(),
            expected_reply: None,
            pondering: None,
        };
        spec.options.iter().try_for_each(|(name, value)| client.set_option(name, value))?;
        Ok(client)
    }

    /// What the engine said of itself.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The system's number for the engine's process.
    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// The recent lines.
    pub fn transcript(&self) -> Transcript {
        self.process.transcript()
    }

    /// Sets an option and waits until it is taken or refused. Gomocup engines get `INFO name value`.
    /// A running search is abandoned first.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        self.abandon()?;
        self.speaker.set_option(&mut self.process, name, value)
    }

    /// Starts a game and waits until the engine is ready. A running search is abandoned first.
    pub fn new_game(&mut self, rules: Rules) -> Result<(), Failure> {
        self.abandon()?;
        self.rules = None;
        self.promised.clear();
        self.speaker.new_game(&mut self.process, rules)?;
        self.rules = Some(rules);
        Ok(())
    }

    /// Whether the engine can say the next word. If not, another must decide for it: it would
    /// answer as if there were no opening rule. A Gomocup engine is first tried with `SWAP2BOARD`,
    /// which may take seconds. A running search may be abandoned.
    pub fn decides(&mut self, turns: &Turns) -> Result<bool, Failure> {
        if !turns.in_opening() || self.promise(turns).is_some() {
            return Ok(true);
        }
        self.turn_to(turns.game().rules())?;
        self.speaker.decides(&mut self.process, turns)
    }

    /// The response to a query; `None` from an engine that refuses it, or that does not claim our
    /// whole protocol. A running search is abandoned first.
    pub fn query(&mut self, turns: &Turns, query: Query) -> Result<Option<String>, Failure> {
        if self.identity.version.is_none() {
            return Ok(None);
        }
        self.turn_to(turns.game().rules())?;
        self.speaker.query(&mut self.process, turns, query)
    }

    /// Leaves the engine idle, in a game under these rules.
    fn turn_to(&mut self, rules: Rules) -> Result<(), Failure> {
        if self.rules == Some(rules) { self.abandon() } else { self.new_game(rules) }
    }

    /// Asks the engine to exit, and kills it if it has not within a second.
    pub fn quit(mut self) {
        self.attend_to_pondering();
        if self.stop().and_then(|()| self.process.send(&self.speaker.quit())).is_ok() {
            self.process.close_input();
            self.process.end(Duration::from_secs(1));
        }
    }
}
