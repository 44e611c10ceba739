//! The client's side of UCI and UGI.

use std::time::Duration;

use lianzhu_protocol::{Command, Dialect, Go, Position, Query, Reply, SyntaxError, cutechess};
use lianzhu_rules::{ActionError, OpeningRule, PointError, Rules, Turns};

use crate::stopwatch::Stopwatch;
use crate::{Failure, FailureKind, Identity, Process, Protocol, Said, Speaker, lines};

/// Options kept from a handshake, so that a flood of them takes no more memory.
const MAX_OPTIONS: usize = 1000;

pub(crate) struct Uci {
    dialect: Dialect,
    patience: Duration,
    identity: Identity,
    /// The values that the options `Game` and `MultiPV` were last given here.
    rules: Option<Rules>,
    multipv: Option<u32>,
    has_opening_rule: bool,
}

impl Uci {
    pub fn new(dialect: Dialect, patience: Duration) -> Uci {
        let protocol = if dialect == Dialect::Ugi { Protocol::Ugi } else { Protocol::Uci };
        let identity = Identity { protocol, ..Identity::default() };
        Uci { dialect, patience, identity, rules: None, multipv: None, has_opening_rule: false }
    }

    fn lines(&self, commands: &[Command]) -> String {
        lines(commands.iter().map(|command| command.worded(self.dialect)))
    }

    /// The stones alone, for an engine that does not know the opening rule.
    fn position(&mut self, turns: &Turns) -> Command {
        let mut position = match self.identity.lists(turns.opening_rule()) {
            true => Position::of_turns(turns),
            false => Position::of(turns.game()),
        };
        // The option keeps the rule of the last position that named one.
        if std::mem::replace(&mut self.has_opening_rule, position.opening.is_some()) {
            position.opening.get_or_insert(OpeningRule::None);
        }
        Command::Position(position)
    }

    /// Sends commands that have no answer, and waits until they are taken or refused.
    fn settle(&self, process: &mut Process, mut commands: Vec<Command>) -> Result<(), Failure> {
        commands.push(Command::IsReady);
        let mut stopwatch = Stopwatch::start();
        process.send(&self.lines(&commands))?;
        let mut refusal = None;
        while let Some(line) = process.read_within(&mut stopwatch, self.patience)? {
            match line.parse() {
                Ok(Reply::ReadyOk) => {
                    return refusal.map_or(Ok(()), |kind| Err(process.failure(kind)));
                }
                Ok(Reply::Error(cause)) => refusal = refusal.or(Some(FailureKind::Refused(cause))),
                _ => {}
            }
        }
        Err(process.overdue(FailureKind::Silence(self.patience)))
    }
}

fn setting(name: &str, value: impl ToString) -> Command {
    Command::SetOption { name: name.to_owned(), value: value.to_string() }
}

impl Speaker for Uci {
    fn handshake(&mut self, process: &mut Process) -> Result<Identity, Failure> {
        let mut stopwatch = Stopwatch::start();
        process.send(&self.lines(&[Command::Hello(self.dialect)]))?;
        let identity = &mut self.identity;
        while let Some(line) = process.read_within(&mut stopwatch, self.patience)? {
            match line.parse() {
                Ok(Reply::HelloOk) => return Ok(identity.clone()),
                Ok(Reply::Id { key, value }) if !value.is_empty() => match key.as_str() {
                    "name" => identity.name = Some(value),
                    "author" => identity.author = Some(value),
                    "protocol" => identity.version = value.parse().ok(),
                    _ => {}
                },
                Ok(Reply::Option(option))
                    if !option.name.eq_ignore_ascii_case(cutechess::OPTION)
                        && identity.options.len() < MAX_OPTIONS =>
                {
                    identity.options.push(option);
                }
                _ => {}
            }
        }
        Err(process.overdue(FailureKind::NoHandshake(identity.protocol, self.patience)))
    }

    fn set_option(
        &mut self,
        process: &mut Process,
        name: &str,
        value: &str,
    ) -> Result<(), Failure> {
        let name = self.identity.option(name).map_or(name, |option| &option.name);
        self.settle(process, vec![setting(name, value)])
    }

    fn new_game(&mut self, process: &mut Process, rules: Rules) -> Result<(), Failure> {
        let mut commands = Vec::new();
        if let Some(option) = self.identity.option("Game")
            && self.rules != Some(rules)
        {
            let choices = self.identity.choices("Game");
            let listed = choices.iter().find(|choice| choice.parse() == Ok(rules));
            if listed.is_none() && !choices.is_empty() {
                return Err(FailureKind::UnsupportedGame(rules).into());
            }
            commands.push(setting(&option.name, listed.cloned().unwrap_or(rules.to_string())));
        }
        commands.push(Command::NewGame);
        self.rules = None;
        self.settle(process, commands)?;
        self.rules = Some(rules);
        Ok(())
    }

    fn decides(&mut self, _: &mut Process, turns: &Turns) -> Result<bool, Failure> {
        Ok(self.identity.lists(turns.opening_rule()))
    }

    fn query(
        &mut self,
        process: &mut Process,
        turns: &Turns,
        query: Query,
    ) -> Result<Option<String>, Failure> {
        let commands = [self.position(turns), Command::Query(query)];
        let mut stopwatch = Stopwatch::start();
        process.send(&self.lines(&commands))?;
        while let Some(line) = process.read_within(&mut stopwatch, self.patience)? {
            match line.parse() {
                Ok(Reply::Response(text)) => return Ok(Some(text)),
                // What else it has to say of the question must not pass for the next one's answer.
                Ok(Reply::Error(_)) => return self.settle(process, Vec::new()).map(|()| None),
                _ => {}
            }
        }
        Err(process.overdue(FailureKind::Silence(self.patience)))
    }

    fn go(&mut self, _: &mut Process, turns: &Turns, go: &Go) -> Result<String, Failure> {
        let (mut commands, mut go) = (Vec::new(), go.clone());
        // Plain UCI has `MultiPV` as an option alone.
        if let Some(option) = self.identity.option("MultiPV")
            && self.identity.version.is_none()
        {
            let wanted = go.multipv.take();
            if std::mem::replace(&mut self.multipv, wanted) != wanted {
                commands.push(setting(&option.name, wanted.unwrap_or(1)));
            }
        }
        commands.extend([self.position(turns), Command::Go(Box::new(go))]);
        Ok(self.lines(&commands))
    }

    fn ponder_hit(&self) -> String {
        self.lines(&[Command::PonderHit])
    }

    fn stop(&self) -> String {
        self.lines(&[Command::Stop])
    }

    fn quit(&self) -> String {
        self.lines(&[Command::Quit])
    }

    fn hear(&mut self, line: &str) -> Vec<Said> {
        vec![match Reply::read(line, self.dialect) {
            Ok(Reply::BestMove(best)) => {
                let best = Said::Move(best.ok_or_else(|| FailureKind::BadMove("none".to_owned())));
                return Reply::ponder_in(line)
                    .map(Said::Expects)
                    .into_iter()
                    .chain([best])
                    .collect();
            }
            Ok(reply) => Said::Reply(reply),
            Err(SyntaxError::Action(
                ActionError::Point(PointError(text))
                | ActionError::Declare(text)
                | ActionError::Offer(text),
            )) => Said::Move(Err(FailureKind::BadMove(text.chars().take(80).collect()))),
            Err(_) => return Vec::new(),
        }]
    }
}
