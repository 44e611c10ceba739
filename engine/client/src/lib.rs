//! Drives an engine in a child process, whichever protocol it speaks.
//!
//! Internal to Lianzhu: it offers no API to outside programs.

mod answer;
mod failure;
mod gomocup;
mod identity;
mod launch;
mod process;
mod remote;
mod spec;
mod transcript;
mod uci;

use std::time::{Duration, Instant};

use lianzhu_protocol::{Dialect, Go, Reply};
use lianzhu_rules::{Game, Move, Rules};

pub use answer::{Answer, Event};
pub use failure::{Exit, Failure, FailureKind};
pub use identity::Identity;
pub use launch::Launch;
pub use process::Process;
pub use remote::Remote;
pub use spec::{Protocol, Spec, SpecError, TimeControl};
pub use transcript::{Entry, Log, Stream, Transcript};

use answer::Findings;
use process::Heard;

/// The milliseconds for a search that names no limit, which another engine might never end.
const DEFAULT_MOVETIME: u64 = 1000;

/// One protocol's side of the conversation.
trait Speaker: Send {
    fn handshake(&mut self, process: &mut Process) -> Result<Identity, Failure>;
    fn set_option(&mut self, process: &mut Process, name: &str, value: &str)
    -> Result<(), Failure>;
    fn new_game(&mut self, process: &mut Process, rules: Rules) -> Result<(), Failure>;
    /// The lines that start a search, once the engine is ready for them.
    fn go(&mut self, process: &mut Process, game: &Game, go: &Go) -> Result<String, Failure>;
    fn stop(&self) -> String;
    fn quit(&self) -> String;
    /// What a line means, if anything.
    fn hear(&mut self, line: &str) -> Option<Said>;
}

/// A line from the engine, in terms that all the protocols share.
enum Said {
    Reply(Reply),
    /// The end of a search.
    Move(Result<Move, FailureKind>),
}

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
        let identity = speaker.handshake(&mut process)?;
        let mut client = Client { process, speaker, identity, patience, rules: None, search: None };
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
        let one_line = |text: &str| text.replace(['\n', '\r'], " ");
        self.speaker.set_option(&mut self.process, &one_line(name), &one_line(value))
    }

    /// Starts a game and waits until the engine is ready. A running search is abandoned first.
    pub fn new_game(&mut self, rules: Rules) -> Result<(), Failure> {
        self.abandon()?;
        self.rules = None;
        self.speaker.new_game(&mut self.process, rules)?;
        self.rules = Some(rules);
        Ok(())
    }

    /// Starts a search, whose news comes from [`Client::next_event`].
    ///
    /// A running search is abandoned first, and a new game is started if the rules have changed.
    /// Keys that the engine does not take ([`Identity::takes`]) are left out.
    pub fn go(&mut self, game: &Game, go: &Go) -> Result<(), Failure> {
        self.abandon()?;
        if self.rules != Some(game.rules()) {
            self.new_game(game.rules())?;
        }
        let lines = self.speaker.go(&mut self.process, game, &self.identity.suit(go))?;
        // Whatever was said before the question is not its answer.
        let now = Instant::now();
        while self.process.read_line(now)?.is_some() {}
        self.search = Some(Findings::new());
        self.process.send(&lines)
    }

    /// Whether a search has yet to give its move.
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Waits for news until the deadline, or for ever without one. It may be called with no search
    /// running, to sleep until the [`Remote`] wakes it or the engine dies.
    pub fn next_event(&mut self, deadline: Option<Instant>) -> Result<Event, Failure> {
        self.listen(deadline, true)
    }

    /// Asks for the move now. It still comes from [`Client::next_event`].
    pub fn stop(&mut self) -> Result<(), Failure> {
        if self.is_searching() { self.process.send(&self.speaker.stop()) } else { Ok(()) }
    }

    /// Stops the running search, if there is one, and throws its move away.
    pub fn abandon(&mut self) -> Result<(), Failure> {
        if !self.is_searching() {
            return Ok(());
        }
        self.stop()?;
        match self.finish(self.patience) {
            Err(Failure { kind: FailureKind::BadMove(_) | FailureKind::Refused(_), .. }) => Ok(()),
            result => result.map(drop),
        }
    }

    /// Waits for the running search's move, failing with `Silence` after `timeout`.
    pub fn finish(&mut self, timeout: Duration) -> Result<Answer, Failure> {
        self.wait(timeout)?.ok_or_else(|| self.silence(timeout))
    }

    /// A whole search: [`Client::go`], then [`Client::finish`].
    pub fn search(&mut self, game: &Game, go: &Go, timeout: Duration) -> Result<Answer, Failure> {
        self.go(game, go)?;
        self.finish(timeout)
    }

    /// Asks for a legal move. An engine that has given none when it is `due` is told to stop, and
    /// has `grace` to answer; [`Answer::elapsed`] then shows that it was late.
    pub fn ask(
        &mut self,
        game: &Game,
        go: &Go,
        due: Duration,
        grace: Duration,
    ) -> Result<Answer, Failure> {
        let answer = match self.search(game, go, due) {
            Err(Failure { kind: FailureKind::Silence(_), .. }) if self.is_searching() => {
                self.stop()?;
                self.wait(grace)?.ok_or_else(|| self.silence(due.saturating_add(grace)))?
            }
            answer => answer?,
        };
        game.check(answer.best)
            .map_err(|cause| self.process.failure(FailureKind::Illegal(answer.best, cause)))?;
        Ok(answer)
    }

    /// The failure for an engine that has not answered in this time, with its last words.
    pub fn silence(&mut self, waited: Duration) -> Failure {
        self.process.overdue(FailureKind::Silence(waited))
    }

    /// Asks the engine to exit, and kills it if it has not within a second.
    pub fn quit(mut self) {
        if self.stop().and_then(|()| self.process.send(&self.speaker.quit())).is_ok() {
            self.process.close_input();
            self.process.end(Duration::from_secs(1));
        }
    }

    fn wait(&mut self, timeout: Duration) -> Result<Option<Answer>, Failure> {
        let deadline = Instant::now().checked_add(timeout);
        loop {
            match self.listen(deadline, false)? {
                Event::Answer(answer) => return Ok(Some(answer)),
                Event::Timeout => return Ok(None),
                Event::Info(_) | Event::Message(_) | Event::Woken => {}
            }
        }
    }

    fn listen(&mut self, deadline: Option<Instant>, wakeable: bool) -> Result<Event, Failure> {
        loop {
            let line = match self.process.listen(deadline, wakeable)? {
                Heard::Line(line) => line,
                Heard::Woken => return Ok(Event::Woken),
                Heard::Nothing => return Ok(Event::Timeout),
            };
            let Some(search) = &mut self.search else { continue };
            match self.speaker.hear(&line) {
                Some(Said::Reply(reply)) => {
                    if let Some(event) = search.note(reply) {
                        return Ok(event);
                    }
                }
                Some(Said::Move(best)) => {
                    let answer = search.conclude(best, self.process.arrived());
                    self.search = None;
                    return answer.map(Event::Answer).map_err(|kind| self.process.failure(kind));
                }
                None => {}
            }
        }
    }
}
