//! A conversation line by line, for the checks that the client would smooth over.

use std::time::{Duration, Instant};

use lianzhu_client::{Exit, FailureKind, Process, Protocol};
use lianzhu_protocol::{Command, Dialect, Position, Reply, gomocup};
use lianzhu_rules::{Action, Game};

use super::{Checked, Finding, Subject, require, require_legal};

pub struct Probe {
    pub process: Process,
    dialect: Dialect,
    patience: Duration,
}

impl Probe {
    /// Starts the engine with the SPEC's options set. A UCI or UGI engine is then ready for a game.
    pub fn start(subject: &Subject) -> Checked<Probe> {
        let process = Process::spawn(&subject.spec, &subject.launch)?;
        let dialect = if subject.spec.proto == Protocol::Ugi { Dialect::Ugi } else { Dialect::Uci };
        let mut probe = Probe { process, dialect, patience: subject.launch.patience };
        let mut options = subject.spec.options.clone();
        if subject.spec.proto == Protocol::Gomocup {
            for (key, value) in options {
                probe.send(gomocup::Command::Info(key, value))?;
            }
            return Ok(probe);
        }
        probe.command(&Command::Hello(dialect))?;
        probe.until("the handshake", |reply| *reply == Reply::HelloOk)?;
        let game = subject
            .identity
            .option("Game")
            .filter(|game| game.default_value().parse() != Ok(subject.rules));
        options.extend(game.map(|game| (game.name.clone(), subject.rules.to_string())));
        for (name, value) in options {
            probe.command(&Command::SetOption { name, value })?;
        }
        probe.command(&Command::NewGame)?;
        probe.sync().map(|_| probe)
    }

    pub fn send(&mut self, line: impl std::fmt::Display) -> Checked {
        Ok(self.process.send(&format!("{line}\n"))?)
    }

    pub fn command(&mut self, command: &Command) -> Checked {
        self.send(command.worded(self.dialect))
    }

    pub fn position(&mut self, game: &Game) -> Checked {
        self.command(&Command::Position(Position::of(game)))
    }

    /// The replies up to and including the awaited one. Of those that `info` floods, few are kept.
    pub fn until(
        &mut self,
        awaited: &str,
        is_last: impl Fn(&Reply) -> bool,
    ) -> Checked<Vec<Reply>> {
        const KEPT: usize = 1000;
        let (mut replies, deadline) = (Vec::new(), Instant::now() + self.patience);
        while let Some(line) = self.process.read_line(deadline)? {
            let Ok(reply) = line.parse() else { continue };
            if replies.len() >= KEPT {
                replies.retain(|reply| matches!(reply, Reply::BestMove(_) | Reply::Error(_)));
                replies.truncate(KEPT / 2);
            }
            let done = is_last(&reply);
            replies.push(reply);
            if done {
                return Ok(replies);
            }
        }
        let failure = self.process.overdue(FailureKind::Silence(self.patience));
        Err(Finding::Failed(format!("waiting for {awaited}: {failure}")))
    }

    /// The replies before `readyok`.
    pub fn sync(&mut self) -> Checked<Vec<Reply>> {
        self.command(&Command::IsReady)?;
        self.until("readyok", |reply| *reply == Reply::ReadyOk)
    }

    /// The replies up to the next `bestmove`.
    pub fn best_move(&mut self) -> Checked<Vec<Reply>> {
        self.until("bestmove", |reply| matches!(reply, Reply::BestMove(_)))
    }

    /// The same, where the move must be legal.
    pub fn legal_move(&mut self, game: &Game) -> Checked<Vec<Reply>> {
        let replies = self.best_move()?;
        match replies.last() {
            Some(Reply::BestMove(Some(Action::Play(best)))) => {
                require_legal(game, *best).map(|()| replies)
            }
            Some(Reply::BestMove(Some(word))) => {
                Err(Finding::Failed(format!("'{word}' is not a move")))
            }
            _ => Err(Finding::Failed("'bestmove none' in a game that is not over".to_owned())),
        }
    }

    /// The answer to a query.
    pub fn query(&mut self, name: impl std::fmt::Display) -> Checked<String> {
        self.send(format_args!("query {name}"))?;
        match self.until("a response", |reply| matches!(reply, Reply::Response(_)))?.pop() {
            Some(Reply::Response(text)) => Ok(text),
            _ => Ok(String::new()),
        }
    }

    pub fn require_exit(&mut self) -> Checked {
        let exit = self.process.end(self.patience);
        require(exit == Some(Exit::Status(0)), || match exit {
            Some(exit) => self.process.failure(FailureKind::Exited(exit)).to_string(),
            None => format!("the engine was still running after {:.1?}", self.patience),
        })
    }
}
