//! The client's side of the Gomocup protocol.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use lianzhu_protocol::{Dialect, EngineOption, Go, Info, Key, OptionKind};
use lianzhu_rules::{Game, Move, Rules, Side};

use lianzhu_protocol::gomocup::{Command, Owner, Reply, UNLIMITED, Xy, rule_of};

use crate::{Failure, FailureKind, Identity, Process, Protocol, Said, Speaker};

/// The first pause for an engine that has just moved.
const BREATH: Duration = Duration::from_millis(2);
/// An engine that leaves `ABOUT` unanswered for this long in mid-game is not asked again.
const LONGEST_BREATH: Duration = Duration::from_secs(2);
/// `ABOUT` is often left out: after this long, `START` is tried instead.
const ABOUT_WAIT: Duration = Duration::from_secs(1);
/// The milliseconds for a move that has no time limit: a day, which overflows in no engine.
const LONG_TURN: i64 = 86_400_000;

#[derive(Default)]
pub(crate) struct Gomocup {
    patience: Duration,
    /// The game as the engine has it, once it is known to.
    known: Option<Game>,
    /// The game that it is thinking about.
    asked: Option<Game>,
    moved: Option<Instant>,
    /// The user's `INFO` keys, which are repeated for each game and never overridden.
    options: BTreeMap<String, String>,
    /// The limits that it has been told in this game.
    told: BTreeMap<String, String>,
    /// The clock at its first move of this game.
    match_time: Option<i64>,
    /// Whether it gave `protocol`, and so drops no command and gives no move after `ERROR`.
    ours: bool,
    answers_about: bool,
}

impl Gomocup {
    pub fn new(patience: Duration) -> Gomocup {
        Gomocup { patience, ..Gomocup::default() }
    }

    fn meet(&mut self, about: &[(String, String)]) -> Identity {
        let identity = identity(about);
        self.ours = identity.version.is_some();
        self.answers_about = !about.is_empty();
        identity
    }

    /// Waits until an engine that has moved is listening again. Some drop whatever arrives while
    /// they wind down, and on a busy machine no fixed pause is long enough: so `ABOUT`, which changes
    /// nothing, is repeated until it is answered.
    fn breathe(&mut self, process: &mut Process) -> Result<(), Failure> {
        let Some(moved) = self.moved.take().filter(|_| !self.ours) else { return Ok(()) };
        let mut wait = BREATH;
        while self.answers_about {
            process.send(&lines(&[Command::About]))?;
            let deadline = Instant::now() + wait;
            while let Some(line) = process.read_line(deadline)? {
                if let Ok(Reply::About(_)) = line.parse() {
                    return Ok(());
                }
            }
            self.answers_about = wait < LONGEST_BREATH;
            wait *= 4;
        }
        thread::sleep(BREATH.saturating_sub(moved.elapsed()));
        Ok(())
    }

    /// Sends commands and returns whether the answer is `OK`.
    fn confirm(&self, process: &mut Process, commands: &[Command]) -> Result<bool, Failure> {
        let now = Instant::now();
        while process.read_line(now)?.is_some() {}
        process.send(&lines(commands))?;
        let is_start = matches!(commands.last(), Some(Command::Start(..)));
        let mut refused = false;
        while let Some(line) = process.read_line(now + self.patience)? {
            match line.parse() {
                Ok(Reply::Ok) => return Ok(true),
                // Every engine knows `START`, so this answers something else.
                Ok(Reply::Unknown(_)) if is_start => {}
                // Some engines complain of an option that they do not know, and then go on.
                Ok(Reply::Error(_)) if !self.options.is_empty() && !self.ours => {
                    refused = true;
                }
                Ok(Reply::Error(_) | Reply::Unknown(_)) => return Ok(false),
                _ => {}
            }
        }
        if refused { Ok(false) } else { Err(process.overdue(FailureKind::Silence(self.patience))) }
    }

    /// The `INFO` lines for the limits that have changed.
    fn limits(&mut self, side: Side, go: &Go) -> Vec<Command> {
        let limited = !go.infinite;
        let (clock, increment) = [(go.p1time, go.p1inc), (go.p2time, go.p2inc)][side.index()];
        let clock = clock.filter(|_| limited);
        let movetime =
            go.movetime.filter(|_| limited).map(|time| time.min(LONG_TURN as u64) as i64);
        self.match_time = clock.map(|clock| self.match_time.unwrap_or(clock).max(1));
        let limits = [
            ("timeout_turn", Some(movetime.or(clock).unwrap_or(LONG_TURN).max(0).to_string())),
            ("timeout_match", Some(self.match_time.unwrap_or(0).to_string())),
            ("time_increment", increment.filter(|&time| time > 0).map(|time| time.to_string())),
            ("max_depth", go.depth.filter(|_| limited).map(|depth| depth.to_string())),
            ("max_node", go.nodes.filter(|_| limited).map(|nodes| nodes.to_string())),
        ];
        let limits = limits.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        let ours =
            go.pairs().filter(|(key, _)| !key.is_standard() && (limited || *key != Key::Iters));
        let ours = ours.map(|(key, value)| (key.to_string(), value));
        let wanted: BTreeMap<_, _> = limits.chain(ours).chain(go.other.clone()).collect();

        let lifted = self.told.keys().filter(|&key| !wanted.contains_key(key));
        let lifted = lifted.map(|key| (key.as_str(), unset(key)));
        let changed = wanted.iter().filter(|&(key, value)| self.told.get(key) != Some(value));
        let time_left = clock.unwrap_or(UNLIMITED).to_string();
        let commands = lifted
            .chain(changed.map(|(key, value)| (key.as_str(), value.as_str())))
            .chain([("time_left", time_left.as_str())])
            .filter(|(key, _)| !self.options.contains_key(*key))
            .map(|(key, value)| info(key, value))
            .collect();
        self.told = wanted;
        commands
    }

    /// The shortest request for a move in this game.
    fn request(&self, game: &Game) -> Vec<Command> {
        let size = game.rules().size();
        let mut before = game.clone();
        match (before.undo(), &self.known) {
            (None, Some(known)) if known == game && game.stone_count() == 0 => vec![Command::Begin],
            (Some(last @ Move::Place(_)), Some(known)) if *known == before => {
                vec![Command::Turn(Xy::of(last, size))]
            }
            _ => {
                let stones = stones_in_order(game).into_iter().map(|(played, side)| {
                    let owner = if side == game.to_move() { Owner::Own } else { Owner::Opponent };
                    Command::Stone(Xy::of(played, size), Some(owner))
                });
                [Command::Board].into_iter().chain(stones).chain([Command::Done]).collect()
            }
        }
    }
}

/// Every stone. Engines tell the colours from the order, so set-up stones alternate from Black.
fn stones_in_order(game: &Game) -> Vec<(Move, Side)> {
    let start = game.start();
    let mut counts = [0, 0];
    let mut stones: Vec<_> = (start.board().stones())
        .map(|(point, side)| {
            counts[side.index()] += 1;
            (counts[side.index()], side, point)
        })
        .collect();
    stones.sort();
    let movers = [start.to_move(), !start.to_move()].into_iter().cycle();
    let played = game.moves().iter().copied().zip(movers).filter(|&(each, _)| each != Move::Pass);
    stones.into_iter().map(|(_, side, point)| (point.into(), side)).chain(played).collect()
}

/// The value that lifts a limit.
fn unset(key: &str) -> &'static str {
    match key {
        "max_depth" => "100",
        "max_node" => "-1",
        "time_increment" => "0",
        _ => "default",
    }
}

fn info(key: &str, value: impl ToString) -> Command {
    Command::Info(key.to_owned(), value.to_string())
}

fn lines(commands: &[Command]) -> String {
    commands.iter().map(|command| format!("{command}\n")).collect()
}

fn identity(about: &[(String, String)]) -> Identity {
    let get = |key| about.iter().find(|pair| pair.0 == key).map(|pair| pair.1.clone());
    let spin = |name: &str, default, min, max| EngineOption {
        name: name.to_owned(),
        kind: OptionKind::Spin { default, min, max },
    };
    let version = get("version").map(|version| format!(" {version}")).unwrap_or_default();
    Identity {
        protocol: Protocol::Gomocup,
        name: get("name").map(|name| name + &version),
        author: get("author"),
        version: get("protocol").and_then(|version| version.parse().ok()),
        options: vec![spin("max_memory", 0, 0, 1 << 40), spin("thread_num", 1, 1, 256)],
    }
}

impl Speaker for Gomocup {
    fn handshake(&mut self, process: &mut Process) -> Result<Identity, Failure> {
        let start = Instant::now();
        process.send(&lines(&[Command::About]))?;
        while let Some(line) = process.read_line(start + ABOUT_WAIT.min(self.patience / 2))? {
            match line.parse() {
                Ok(Reply::About(about)) => return Ok(self.meet(&about)),
                Ok(Reply::Unknown(_)) => break,
                _ => {}
            }
        }
        // Every engine must take this size.
        process.send(&lines(&[Command::Start(20, None)]))?;
        let mut about = Vec::new();
        while let Some(line) = process.read_line(start + self.patience)? {
            match line.parse() {
                Ok(Reply::About(late)) => about = late,
                Ok(Reply::Ok | Reply::Error(_)) => return Ok(self.meet(&about)),
                _ => {}
            }
        }
        Err(process.overdue(FailureKind::NoHandshake(Protocol::Gomocup, self.patience)))
    }

    fn set_option(
        &mut self,
        process: &mut Process,
        name: &str,
        value: &str,
    ) -> Result<(), Failure> {
        self.breathe(process)?;
        self.options.insert(name.to_owned(), value.to_owned());
        process.send(&lines(&[info(name, value)]))
    }

    fn new_game(&mut self, process: &mut Process, rules: Rules) -> Result<(), Failure> {
        self.breathe(process)?;
        let (width, height) = (rules.size().width.into(), rules.size().height.into());
        let start = match width == height {
            true => Command::Start(width, None),
            false => Command::RectStart(width, height),
        };
        let same_board = self.known.take().is_some_and(|game| game.rules().size() == rules.size());
        // The rule goes first, so that the engine gets ready for it off the clock, and again after,
        // for an engine that forgets it at `START`.
        let rule = info("rule", rule_of(rules.variant()));
        let started = self.confirm(process, &[rule.clone(), start])?
            || (same_board && self.confirm(process, &[Command::Restart])?);
        if !started {
            return Err(process.failure(FailureKind::UnsupportedGame(rules)));
        }
        let options = self.options.iter().map(|(key, value)| info(key, value));
        process.send(&lines(&[rule].into_iter().chain(options).collect::<Vec<_>>()))?;
        // Each limit is sent again, or lifted, with the first move.
        self.told.values_mut().for_each(String::clear);
        self.known = Some(Game::new(rules));
        self.match_time = None;
        Ok(())
    }

    fn go(&mut self, process: &mut Process, game: &Game, go: &Go) -> Result<String, Failure> {
        self.breathe(process)?;
        let commands = [self.limits(game.to_move(), go), self.request(game)].concat();
        self.known = None;
        self.asked = Some(game.clone());
        Ok(lines(&commands))
    }

    fn stop(&self) -> String {
        lines(&[Command::YxStop])
    }

    fn quit(&self) -> String {
        lines(&[Command::End])
    }

    fn hear(&mut self, line: &str) -> Option<Said> {
        match line.parse().ok()? {
            Reply::Move(point) => {
                let mut game = self.asked.take()?;
                self.moved = Some(Instant::now());
                let best = point.on(game.rules().size());
                self.known = best.and_then(|best| game.play(best).ok()).map(|()| game);
                Some(Said::Move(best.ok_or_else(|| FailureKind::BadMove(point.to_string()))))
            }
            Reply::Error(cause) if self.ours => Some(Said::Move(Err(FailureKind::Refused(cause)))),
            Reply::Error(cause) => Some(Said::Reply(lianzhu_protocol::Reply::Error(cause))),
            Reply::Message(text) => Some(Said::Reply(match Info::parse(&text, Dialect::Uci) {
                Ok((_, info)) if info.score.is_some() => lianzhu_protocol::Reply::Info(info),
                _ => lianzhu_protocol::Reply::Message(text),
            })),
            _ => None,
        }
    }
}
