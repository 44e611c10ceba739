//! The protocol proper, with its UGI and Cute Chess wordings.

mod board;
mod options;
pub mod text;

use std::time::Duration;

use anyhow::{Result, anyhow};
use lianzhu_protocol::{Command, Dialect, Go, Line, MAX_LINE, Position, Query, Reply, Verb};
use lianzhu_rules::{OpeningRule, Rules};
use lianzhu_search::{Engine, Refusal, Report};

use crate::output::{self, Output};
use crate::report;
use crate::settings::Settings;
use crate::translator::{Priority, Task, Translator};
use board::Board;

pub struct Uci {
    dialect: Dialect,
    board: Board,
    settings: Settings,
    /// Whether `isready` is to build the game's tables and take the search's memory. A handshake alone leaves it false.
    configured: bool,
    /// Whether the client has named a game, rather than left the default.
    game_chosen: bool,
    /// Whether the running search numbers its lines.
    ranked: bool,
    /// The option `Ponder`.
    names_reply: bool,
    /// The search that `ponderhit` will start in place of the running one. All that carries over
    /// is the transposition table, so every algorithm and limit works as ever.
    after_ponderhit: Option<Task>,
}

impl Translator for Uci {
    fn priority(&self, line: &str) -> Priority {
        match Verb::of(line) {
            Some(Verb::IsReady) => Priority::Overtakes,
            Some(Verb::Query) if needs_engine(line) => Priority::Waits,
            Some(Verb::Query | Verb::PonderHit) => Priority::Next,
            Some(Verb::Stop) => Priority::Stop,
            Some(Verb::Quit) => Priority::Quit,
            _ => Priority::Waits,
        }
    }

    fn run(&mut self, line: &Line, engine: Option<&mut Engine>, out: &mut Output) -> Option<Task> {
        let command = match line.too_long {
            true => Err(anyhow!("line too long (over {} KiB): '{}...'", MAX_LINE >> 10, line.text)),
            false => line.text.parse().map_err(anyhow::Error::new),
        };
        let command = command.inspect_err(|_| self.distrust(&line.text));
        command.and_then(|command| self.obey(command, engine, out)).unwrap_or_else(|cause| {
            self.refuse(Verb::of(&line.text), cause, out);
            None
        })
    }

    fn progress(&mut self, report: &Report, out: &mut Output) {
        report::infos(report, self.ranked).for_each(|info| self.say(Reply::Info(info), out));
    }

    fn heartbeat(&mut self, nodes: u64, elapsed: Duration, out: &mut Output) {
        self.say(Reply::Info(report::effort(nodes, elapsed)), out);
    }

    fn finish(&mut self, result: Result<Report, Refusal>, out: &mut Output) -> Option<Task> {
        self.after_ponderhit = None;
        match result {
            Ok(mut report) => {
                let tree = report.trace.take().into_iter().flat_map(report::tree);
                tree.for_each(|line| self.say(line, out));
                self.progress(&report, out);
                self.give_move(&report, out);
            }
            Err(refusal) => self.refuse(Some(Verb::Go), refusal.into(), out),
        }
        None
    }
}

fn needs_engine(line: &str) -> bool {
    matches!(
        line.parse(),
        Ok(Command::Query(
            Query::Mate | Query::Puzzle | Query::Defences | Query::Fours | Query::Terms
        ))
    )
}

impl Uci {
    pub fn new(settings: Settings) -> Uci {
        Uci {
            dialect: Dialect::Uci,
            board: Board::new(Rules::TICTACTOE),
            settings,
            configured: false,
            game_chosen: false,
            ranked: false,
            names_reply: false,
            after_ponderhit: None,
        }
    }

    fn give_move(&self, report: &Report, out: &mut Output) {
        let best = Reply::BestMove(Some(report.action()));
        match report.lines[0].moves.get(1..2).filter(|_| self.names_reply) {
            Some(reply) => out.line(format_args!(
                "{} ponder{}",
                best.worded(self.dialect),
                self.dialect.moves(reply)
            )),
            None => self.say(best, out),
        }
    }

    fn say(&self, reply: Reply, out: &mut Output) {
        out.line(reply.worded(self.dialect));
    }

    /// The error line, and the answer that keeps the client from waiting for ever.
    fn refuse(&self, verb: Option<Verb>, cause: anyhow::Error, out: &mut Output) {
        self.say(Reply::Error(output::cause(cause)), out);
        match verb {
            Some(Verb::Go) => self.say(Reply::BestMove(None), out),
            Some(Verb::Query) => self.say(Reply::Response("error".to_owned()), out),
            Some(Verb::IsReady) => self.say(Reply::ReadyOk, out),
            _ => {}
        }
    }

    /// Gives up the board if an unreadable line was meant to change it.
    fn distrust(&mut self, line: &str) {
        match line.parse() {
            // The head of an overlong line.
            Ok(Command::SetOption { name, .. }) if options::names_game(&name) => {
                self.board.set_rules(None);
            }
            _ if Verb::of(line) == Some(Verb::Position) => {
                self.select(Position::game_in(line), Position::opening_in(line));
                self.board.refuse_position();
            }
            _ => {}
        }
    }

    fn obey(
        &mut self,
        command: Command,
        engine: Option<&mut Engine>,
        out: &mut Output,
    ) -> Result<Option<Task>> {
        match (command, engine) {
            (Command::Hello(dialect), _) => self.hello(dialect, out),
            (Command::IsReady, engine) => {
                if let (Some(engine), Some(rules)) = (engine, self.board.rules())
                    && self.configured
                {
                    engine.prepare(rules);
                    engine.prepare_table();
                    if self.board.has_opening_rule() {
                        engine.prepare_book();
                    }
                }
                self.say(Reply::ReadyOk, out);
            }
            (Command::SetOption { name, value }, Some(engine)) => {
                self.set_option(&name, &value, engine)?;
            }
            (Command::NewGame, Some(engine)) => {
                engine.new_game();
                self.board.clear();
                self.configured = true;
            }
            (Command::Eval, Some(engine)) => {
                out.line(text::scores(self.board.turns()?.game(), engine))
            }
            (Command::SetOption { .. } | Command::NewGame | Command::Eval, None) => {
                unreachable!("these wait for the search")
            }
            (Command::Position(position), _) => {
                self.select(position.game, position.opening);
                self.board.set_position(position, self.dialect)?;
            }
            (Command::Go(go), _) => return self.go(*go, out),
            (Command::PonderHit, _) => return Ok(self.after_ponderhit.take()),
            (Command::Query(query), engine) => {
                let evaluator = self.settings.evaluator();
                let answer = self.board.answer(query, engine, evaluator, self.dialect)?;
                self.say(Reply::Response(answer), out);
            }
            (Command::Show, _) => out.line(text::diagram(&self.board.turns()?)),
            (Command::Help, _) => out.line(text::help()),
            (Command::Stop | Command::Quit, _) => {}
        }
        Ok(None)
    }

    /// Sets the options that a `position` names. A game alone has no opening rule.
    fn select(&mut self, game: Option<Rules>, opening: Option<OpeningRule>) {
        if let Some(rules) = game {
            self.set_game(rules);
        }
        if game.is_some() || opening.is_some() {
            self.board.set_opening(Some(opening.unwrap_or_default()));
        }
    }

    /// Selects a game by our name for it, and so our notation.
    fn set_game(&mut self, rules: Rules) {
        self.configured = true;
        self.board.set_rules(Some(rules));
        self.game_chosen = true;
        if self.dialect == Dialect::CuteChess {
            self.dialect = Dialect::Uci;
        }
    }

    fn go(&mut self, go: Go, out: &mut Output) -> Result<Option<Task>> {
        let turns = self.board.turns()?;
        let ponders = go.ponder;
        let mut request = self.settings.request(go, turns.side_of(turns.to_act()))?;
        if turns.game().is_over() {
            self.say(Reply::Message("the game is over".to_owned()), out);
            self.say(Reply::BestMove(None), out);
            return Ok(None);
        }
        self.ranked = request.lines > 1;
        if ponders {
            self.after_ponderhit = Some((turns.clone(), request.clone()));
            request.limits.infinite = true;
        }
        Ok(Some((turns, request)))
    }
}
