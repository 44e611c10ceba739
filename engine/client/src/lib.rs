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
mod process;
mod remote;
mod speaker;
mod spec;
mod stopwatch;
mod transcript;
mod uci;
mod watchdog;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use lianzhu_protocol::{Dialect, Go, Query};
use lianzhu_rules::{Action, Game, Player, Rules, Turns, printable};

pub use answer::{Answer, Event};
pub use failure::{Exit, Failure, FailureKind};
pub use identity::Identity;
pub use launch::Launch;
pub use process::Process;
pub use remote::Remote;
pub use spec::{Decider, Protocol, Spec, SpecError, TimeControl};
pub use transcript::{Entry, Log, Stream, Transcript};

use answer::Findings;
use process::Heard;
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

    /// Starts a search, whose news comes from [`Client::next_event`].
    ///
    /// A running search is abandoned first, and a new game is started if the rules have changed.
    /// Keys that the engine does not take ([`Identity::takes`]) are left out.
    pub fn go(&mut self, game: &Game, go: &Go) -> Result<(), Failure> {
        self.go_turn(&Turns::new(game.clone(), Player::First), go)
    }

    /// As [`Client::go`], for the next word of a game that may have an opening rule.
    pub fn go_turn(&mut self, turns: &Turns, go: &Go) -> Result<(), Failure> {
        self.turn_to(turns.game().rules())?;
        if let Some(word) = self.promise(turns) {
            self.search = Some(Findings::new());
            self.said = [Said::Move(Ok(word))].into();
            return Ok(());
        }
        let lines = self.speaker.go(&mut self.process, turns, &self.identity.suit(go))?;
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
        loop {
            if let Some(event) = self.news()? {
                return Ok(event);
            }
            let heard = self.process.listen(deadline, true)?;
            if let Some(search) = &mut self.search {
                search.stopwatch.trust(Instant::now());
            }
            match heard {
                Heard::Line(line) if self.is_searching() => {
                    self.said = self.speaker.hear(&line).into()
                }
                Heard::Line(_) => {}
                Heard::Woken => return Ok(Event::Woken),
                Heard::Nothing => return Ok(Event::Timeout),
            }
        }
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
        match self.finish_turn(self.patience) {
            Err(Failure {
                kind: FailureKind::BadMove(_) | FailureKind::BadSwap2(_) | FailureKind::Refused(_),
                ..
            }) => Ok(()),
            result => result.map(drop),
        }
    }

    /// Waits for the running search's move, failing with `Silence` after `timeout`.
    pub fn finish(&mut self, timeout: Duration) -> Result<Answer, Failure> {
        self.finish_turn(timeout)?.into_move().map_err(|kind| self.process.failure(kind))
    }

    /// As [`Client::finish`], where the answer may be a decision.
    pub fn finish_turn(&mut self, timeout: Duration) -> Result<Answer<Action>, Failure> {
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
        let answer = self.ask_turn(&Turns::new(game.clone(), Player::First), go, due, grace)?;
        answer.into_move().map_err(|kind| self.process.failure(kind))
    }

    /// As [`Client::ask`], for the next word of a game that may have an opening rule.
    pub fn ask_turn(
        &mut self,
        turns: &Turns,
        go: &Go,
        due: Duration,
        grace: Duration,
    ) -> Result<Answer<Action>, Failure> {
        let answer = match self.go_turn(turns, go).and_then(|()| self.finish_turn(due)) {
            Err(Failure { kind: FailureKind::Silence(_), .. }) if self.is_searching() => {
                self.stop()?;
                self.wait(grace)?.ok_or_else(|| self.silence(due.saturating_add(grace)))?
            }
            answer => answer?,
        };
        turns.check(answer.best).map_err(|cause| {
            self.process.failure(FailureKind::Illegal(answer.best, cause.into()))
        })?;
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

    /// The running search's answer, unless `timeout` passes first.
    fn wait(&mut self, timeout: Duration) -> Result<Option<Answer<Action>>, Failure> {
        let Some(search) = &mut self.search else { return Ok(None) };
        let limit = search.stopwatch.look(Instant::now()).saturating_add(timeout);
        loop {
            while let Some(event) = self.news()? {
                if let Event::Answer(answer) = event {
                    return Ok(Some(answer));
                }
            }
            let Some(search) = &mut self.search else { return Ok(None) };
            match self.process.read_within(&mut search.stopwatch, limit)? {
                Some(line) => self.said = self.speaker.hear(&line).into(),
                None => return Ok(None),
            }
        }
    }

    /// Acts on what the engine has said, up to the next thing that the caller should hear of.
    fn news(&mut self) -> Result<Option<Event>, Failure> {
        while let Some(said) = self.said.pop_front()
            && let Some(search) = &mut self.search
        {
            match said {
                Said::Reply(reply) => {
                    if let Some(event) = search.note(reply) {
                        return Ok(Some(event));
                    }
                }
                Said::Prompt(text) => self.process.send(&text)?,
                Said::Words(mut turns, words) => {
                    self.said.push_front(Said::Move(Ok(words[0])));
                    self.promised.clear();
                    for word in words {
                        self.promised.push((turns.clone(), word));
                        // A wrong word is refused when its turn comes, and ends the game.
                        let _ = turns.act(word);
                    }
                    self.promised.remove(0);
                }
                Said::Move(best) => {
                    let answer = search.conclude(best, self.process.arrived());
                    self.search = None;
                    let answer = answer.map_err(|kind| self.process.failure(kind))?;
                    return Ok(Some(Event::Answer(answer)));
                }
            }
        }
        Ok(None)
    }

    /// The word for this position that an earlier reply held.
    fn promise(&self, turns: &Turns) -> Option<Action> {
        self.promised.iter().find(|(position, _)| position == turns).map(|&(_, word)| word)
    }
}
