//! The Gomocup (Piskvork) dialect, with Yixin-Board's extensions.

mod board;
mod goal;
mod info;
mod list;
mod moving;
mod opening;
mod reporter;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lianzhu_protocol::gomocup::{Command, Reply, Xy};
use lianzhu_protocol::{Line, MAX_LINE, SyntaxError, VERSION};
use lianzhu_rules::{Game, Rules, Variant};
use lianzhu_search::{Engine, Refusal, Report};

use crate::output::{self, Output};
use crate::settings::Settings;
use crate::translator::{Priority, Task, Translator};
use crate::{AUTHOR, NAME, RELEASE};
use board::Board;
use goal::{EVERY_MOVE, Goal};
use info::Info;
use list::{List, Purpose, Taken};
use opening::{Question, Turn};
use reporter::Reporter;

pub struct Gomocup {
    /// `None` after a refused `START`.
    board: Option<Board>,
    /// Whether the last `BOARD` was refused, so that the stones are not the manager's.
    lost_track: bool,
    info: Info,
    /// Our own options, which `INFO` sets too.
    settings: Settings,
    /// What was wrong with an `INFO`, which may not be answered until a move is asked for.
    complaint: Option<anyhow::Error>,
    list: Option<List>,
    /// Whether the manager has shown itself to be Yixin-Board.
    yixin: bool,
    /// The points that `YXBLOCK` has barred from our next moves. They outlast `START`.
    blocked: Vec<Xy>,
    /// That of the running search.
    goal: Goal,
    /// The turn of an opening that the running search is for.
    opening: Option<Turn>,
    reporter: Reporter,
}

impl Translator for Gomocup {
    fn priority(&self, line: &str) -> Priority {
        match line.parse() {
            Ok(Command::YxStop) => Priority::Stop,
            Ok(Command::End) => Priority::Quit,
            _ => Priority::Waits,
        }
    }

    fn run(&mut self, line: &Line, engine: Option<&mut Engine>, out: &mut Output) -> Option<Task> {
        let text = &line.text;
        let command = match line.too_long {
            true => {
                Err(SyntaxError::UnknownCommand(format!("{text}... (over {} KiB)", MAX_LINE >> 10)))
            }
            false => text.parse(),
        };
        // Other managers send YXSTOP or STOP too, so it shows nothing.
        let engine = engine.filter(|_| !matches!(command, Ok(Command::YxStop | Command::End)))?;
        let first = text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
        self.yixin |= first.starts_with("yx");
        let result = match (List::take(&mut self.list, &command, text), command) {
            (Taken::Inside, _) => return None,
            (Taken::Complete(list), _) => self.close(list),
            (taken, command) => {
                if let Taken::Interrupted = taken {
                    self.lost_track = true;
                    out.line(Reply::Error(output::cause(format!("'{first}' came before DONE"))));
                }
                match command {
                    Ok(command) => self.obey(command, engine, out),
                    Err(error @ SyntaxError::UnknownCommand(_)) => {
                        self.list = first.starts_with("yx").then(|| List::new(Purpose::Unknown));
                        out.line(Reply::Unknown(output::cause(error)));
                        Ok(None)
                    }
                    Err(error) => {
                        self.board.take_if(|_| matches!(first.as_str(), "start" | "rectstart"));
                        Err(error.into())
                    }
                }
            }
        };
        or_error(result, out)
    }

    fn progress(&mut self, report: &Report, out: &mut Output) {
        if let Some(board) = &self.board {
            self.reporter.step(&self.goal.choose(report.clone()), board, out);
        }
    }

    fn heartbeat(&mut self, nodes: u64, elapsed: Duration, out: &mut Output) {
        self.reporter.heartbeat(nodes, elapsed, out);
    }

    fn finish(&mut self, result: Result<Report, Refusal>, out: &mut Output) -> Option<Task> {
        let opening = self.opening.take();
        let next = result.map_err(anyhow::Error::new).and_then(|report| match opening {
            Some(turn) => self.go_on(turn, &report, out),
            None => self.answer(report, out),
        });
        or_error(next, out)
    }
}

/// The search that a command asks for, unless it is refused.
fn or_error(task: Result<Option<Task>>, out: &mut Output) -> Option<Task> {
    task.unwrap_or_else(|error| {
        out.line(Reply::Error(output::cause(error)));
        None
    })
}

impl Gomocup {
    pub fn new(settings: Settings) -> Gomocup {
        Gomocup {
            board: Some(Board::new(Rules::GOMOKU.size(), false)),
            lost_track: false,
            info: Info::default(),
            settings,
            complaint: None,
            list: None,
            yixin: false,
            blocked: Vec::new(),
            goal: Goal::Best(None),
            opening: None,
            reporter: Reporter::default(),
        }
    }

    fn obey(
        &mut self,
        command: Command,
        engine: &mut Engine,
        out: &mut Output,
    ) -> Result<Option<Task>> {
        match command {
            Command::Start(width, height) => {
                self.yixin |= height.is_some();
                self.start(width, height.unwrap_or(width), height.is_some(), engine, out)?;
            }
            Command::RectStart(width, height) => self.start(width, height, false, engine, out)?,
            Command::Restart => {
                self.board = Some(self.any_board()?.cleared());
                self.new_game(engine, out);
            }
            Command::TakeBack(xy) => {
                self.board()?.take_back(xy)?;
                out.line(Reply::Ok);
            }
            Command::Begin => {
                ensure!(self.board()?.is_empty(), "BEGIN needs an empty board");
                return self.think(None, Goal::Best(None));
            }
            Command::Turn(xy) => return self.think(Some(xy), Goal::Best(None)),
            Command::YxNBest(lines) => return self.think(None, Goal::Best(Some(lines))),
            Command::YxSearchDefend => return self.think(None, Goal::Best(Some(EVERY_MOVE))),
            Command::YxBalanceOne(bias) => return self.think(None, Goal::Balance(bias)),
            Command::YxBalanceTwo(bias) => return self.think(None, Goal::FirstOfTwo(bias)),
            Command::YxBlock => self.list = Some(List::new(Purpose::Block)),
            Command::YxBlockUndo => self.list = Some(List::new(Purpose::Unblock)),
            Command::YxBlockReset => self.blocked.clear(),
            Command::Board => self.list = Some(List::new(Purpose::Move)),
            Command::YxBoard => self.list = Some(List::new(Purpose::Position)),
            Command::Swap2Board => {
                engine.prepare_book();
                self.list = Some(List::new(Purpose::Opening(Question::Swap2Board)));
            }
            Command::YxSwap2Step(1) => return self.open(Question::Swap2Step(1), &[]),
            Command::YxSwap2Step(step) => {
                let stones = self.board()?.points();
                return self.open(Question::Swap2Step(step), &stones);
            }
            Command::YxSoosorvStep(1, _) => return self.open(Question::SoosyrvStep(1, None), &[]),
            Command::YxSoosorvStep(step, count) => {
                self.list = Some(List::new(Purpose::Opening(Question::SoosyrvStep(step, count))));
            }
            Command::Stone(..) | Command::Done => {
                out.line(Reply::Unknown(format!("'{command}' has no BOARD before it")));
            }
            Command::Info(key, value) => self.inform(&key, &value, engine),
            Command::About => out.line(about()),
            Command::YxHashClear => engine.new_game(),
            Command::YxShowInfo => {
                self.reporter.verbose = true;
                // These size the sliders of its settings; the second is a power of two, in KiB.
                out.line(Reply::Message(format!("INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS)));
                out.line(Reply::Message("INFO MAX_HASH_SIZE 24".to_owned()));
            }
            Command::YxShowForbid => out.line(self.forbidden()?),
            Command::YxStop | Command::End => {}
        }
        Ok(None)
    }

    fn start(
        &mut self,
        width: u32,
        height: u32,
        rows_first: bool,
        engine: &mut Engine,
        out: &mut Output,
    ) -> Result<()> {
        self.board = None;
        self.board = Some(Board::new(Rules::GOMOKU.resized(width, height)?.size(), rows_first));
        self.new_game(engine, out);
        Ok(())
    }

    fn new_game(&mut self, engine: &mut Engine, out: &mut Output) {
        // Yixin-Board starts again before every position, and clears the table when it means to.
        if !self.yixin {
            engine.new_game();
        }
        self.lost_track = false;
        self.info.new_game();
        self.prepare(engine);
        // Managers judge the peak, and some give `max_memory` only after the first `OK`.
        if self.info.knows_memory() {
            engine.prepare_table();
        }
        out.line(Reply::Ok);
    }

    fn inform(&mut self, key: &str, value: &str, engine: &mut Engine) {
        let result = match key {
            "evalfile" => self.settings.set_network(value, None, engine),
            "show_detail" => self.reporter.set_detail(value),
            "message_mode" => self.reporter.set_message_mode(value),
            _ if Settings::has(key) => self.settings.set(key, value),
            _ => self.info.set(key, value),
        };
        self.complaint = self.complaint.take().or(result.err());
        engine.set_memory(self.info.search_memory());
        engine.set_threads(self.info.threads());
        // Yixin-Board sets no other limit, and sends this while no clock runs.
        if self.yixin && key == "hash_size" {
            engine.prepare_table();
        }
    }

    /// Tables are built ahead only before an `OK`. After an `INFO` the manager's clock may be running
    /// already, so those of a new rule are left to the search, which counts the time.
    fn prepare(&self, engine: &mut Engine) {
        if let (Some(board), Ok(variant)) = (&self.board, self.info.variant(self.yixin))
            && let Ok(rules) = board.rules(variant)
        {
            engine.prepare(rules);
        }
    }

    /// Acts on a list of stones at its `DONE`.
    fn close(&mut self, list: List) -> Result<Option<Task>> {
        let purpose = list.purpose;
        match purpose {
            Purpose::Opening(question) => return self.open(question, &list.points()?),
            Purpose::Unknown => {}
            Purpose::Block | Purpose::Unblock => {
                let points = list.points()?;
                points.iter().try_for_each(|&xy| self.any_board()?.point(xy).map(drop))?;
                self.blocked.retain(|xy| !points.contains(xy));
                self.blocked.extend(points.into_iter().filter(|_| purpose == Purpose::Block));
            }
            Purpose::Move | Purpose::Position => {
                self.lost_track = true;
                let renju = self.info.variant(self.yixin).ok() == Some(Variant::Renju);
                self.board = Some(self.any_board()?.with_stones(&list.stones()?, renju)?);
                self.lost_track = false;
            }
        }
        if purpose == Purpose::Move { self.think(None, Goal::Best(None)) } else { Ok(None) }
    }

    fn any_board(&mut self) -> Result<&mut Board> {
        let board = self.board.as_mut().context("there is no board, since START was refused")?;
        if self.yixin {
            board.mirror_if_square();
        }
        Ok(board)
    }

    /// The board, if it is the one that the manager has.
    fn board(&mut self) -> Result<&mut Board> {
        ensure!(!self.lost_track, "there is no position, since the last BOARD was refused");
        self.any_board()
    }

    fn game(&mut self) -> Result<Game> {
        let variant = self.info.variant(self.yixin)?;
        self.board()?.game(variant)
    }

    fn forbidden(&mut self) -> Result<Reply> {
        let fouls = self.game()?.board().forbidden_points();
        let board = self.board()?;
        Ok(Reply::Forbid(fouls.into_iter().map(|point| board.xy(point)).collect()))
    }
}

fn about() -> Reply {
    let protocol = VERSION.to_string();
    let pairs = [("name", NAME), ("version", RELEASE), ("author", AUTHOR), ("protocol", &protocol)];
    Reply::About(pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).into())
}
