//! The client's searches: starting one, hearing its news, and ending it.

use std::time::{Duration, Instant};

use lianzhu_protocol::Go;
use lianzhu_rules::{Action, Game, Player, Turns};

use crate::answer::Findings;
use crate::process::Heard;
use crate::{Answer, Client, Event, Failure, FailureKind, Said};

impl Client {
    /// Starts a search, whose news comes from [`Client::next_event`].
    ///
    /// A running search is abandoned first, and a new game is started if the rules have changed.
    /// Keys that the engine does not take ([`Identity::takes`](crate::Identity::takes)) are left out.
    pub fn go(&mut self, game: &Game, go: &Go) -> Result<(), Failure> {
        self.go_turn(&Turns::new(game.clone(), Player::First), go)
    }

    /// As [`Client::go`], for the next word of a game that may have an opening rule.
    pub fn go_turn(&mut self, turns: &Turns, go: &Go) -> Result<(), Failure> {
        if self.ponder_hit(turns, go)? {
            return Ok(());
        }
        self.turn_to(turns.game().rules())?;
        self.expected_reply = None;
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
    /// running, to sleep until the [`Remote`](crate::Remote) wakes it or the engine dies.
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
                Heard::Line(line) => self.overhear(&line),
                Heard::Woken => return Ok(Event::Woken),
                Heard::Nothing => return Ok(Event::Timeout),
            }
        }
    }

    /// Asks for the move now. It still comes from [`Client::next_event`].
    pub fn stop(&mut self) -> Result<(), Failure> {
        if self.is_searching() { self.process.send(&self.speaker.stop()) } else { Ok(()) }
    }

    /// Stops the running search or the pondering, if there is any, and throws its move away.
    pub fn abandon(&mut self) -> Result<(), Failure> {
        self.attend_to_pondering();
        if !self.is_searching() {
            return Ok(());
        }
        self.stop()?;
        let finished = self.finish_turn(self.patience);
        self.expected_reply = None;
        match finished {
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
        self.go_turn(turns, go)?;
        let answer = match self.finish_turn(due) {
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
                Said::Expects(reply) => self.expected_reply = Some(reply),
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
    pub(crate) fn promise(&self, turns: &Turns) -> Option<Action> {
        self.promised.iter().find(|(position, _)| position == turns).map(|&(_, word)| word)
    }
}
