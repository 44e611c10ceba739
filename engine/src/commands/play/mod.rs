//! `lianzhu play`: a person against an engine, in the terminal.

mod diagram;
mod input;
mod opponent;
mod words;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use lianzhu_arena::referee::{End, Referee};
use lianzhu_client::{Answer, Spec};
use lianzhu_rules::{Action, ByPlayer, Ending, Foul, Game, IllegalMove, Move, Player, Point};
use lianzhu_rules::{Rules, Side, Turns, printable};
use lianzhu_search::{Evaluator, Request};

use diagram::mark;
use input::{Input, NUMBERED, Wish};
use opponent::{ENGINE, HUMAN, Opponent};
use words::tr;

#[derive(clap::Args)]
pub struct Args {
    /// The game: tictactoe, gomoku, standard, renju, caro, caro-overline, NAME:WxH or WxHxK
    #[arg(long, default_value = "tictactoe")]
    game: Rules,
    /// Who plays X, and so starts each game
    #[arg(long, value_enum, default_value_t = First::Human)]
    first: First,
    /// The engine's strength, from 1 (a beginner) to 10 (its best); short for -e level=N
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=i64::from(Request::MAX_LEVEL)))]
    level: Option<u32>,
    /// The opponent, such as 'algo=mcts iters=1000' or 'cmd=./bot proto=gomocup movetime=500'
    #[arg(short, long = "engine", value_name = "SPEC")]
    engine: Option<Spec>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum First {
    Human,
    Engine,
    Random,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut spec = args.engine.unwrap_or_default();
    spec.go.level = args.level.or(spec.go.level);
    let mut opponent = Opponent::launch(spec)?;
    let mut input = Input::open();
    let mut winners = Vec::new();
    loop {
        let black = match args.first {
            First::Human => HUMAN,
            First::Random if rand::random() => HUMAN,
            First::Engine | First::Random => ENGINE,
        };
        opponent.client.new_game(args.game).map_err(words::failure)?;
        let turns = Turns::new(Game::new(args.game), black);
        let referee = Referee::new(turns, ByPlayer([None, opponent.spec.tc]));
        let mut game = TerminalGame {
            opponent: &mut opponent,
            input: &mut input,
            referee,
            engine_times: Vec::new(),
        };
        if !game.play(&winners)? {
            opponent.client.quit();
            return Ok(());
        }
        winners.push(game.referee.winner());
    }
}

struct TerminalGame<'a> {
    opponent: &'a mut Opponent,
    input: &'a mut Input,
    referee: Referee,
    /// The time of each of the engine's moves, those taken back included.
    engine_times: Vec<Duration>,
}

impl TerminalGame<'_> {
    /// Plays the game, after games with these winners, and returns whether another is wanted.
    fn play(&mut self, earlier: &[Option<Player>]) -> anyhow::Result<bool> {
        let rules = self.game().rules();
        let (game, engine) = (words::game(rules), self.opponent.name());
        let (you, other) = (mark(self.human_side()), mark(!self.human_side()));
        say(tr!("intro", game = game, k = rules.k(), you = you, engine = engine, other = other))?;
        say(self.how_to_move())?;
        if self.referee.turns().to_act() == HUMAN {
            say(format_args!("\n{}\n", diagram::draw(self.game())))?;
        }
        loop {
            let stays = match self.referee.turns().to_act() {
                HUMAN => self.human_turn(),
                ENGINE => self.engine_turn().map(|()| true),
            };
            if !matches!(stays, Ok(true)) {
                // A game that is cut short is not lost: its moves are on the screen.
                if !self.game().moves().is_empty() {
                    say(self.record())?;
                }
                return stays;
            }
            if let Some(end) = self.referee.end()
                && let Some(again) = self.conclude(end, earlier)?
            {
                return Ok(again);
            }
        }
    }

    fn engine_turn(&mut self) -> anyhow::Result<()> {
        let Answer { best, elapsed, .. } = self.opponent.ask(&self.referee)?;
        self.referee.submit(Action::Play(best), Some(elapsed))?;
        self.engine_times.push(elapsed);
        say(tr!("engine-played", point = self.name(best), seconds = seconds(elapsed)))?;
        self.show()
    }

    /// Reads lines until the player moves or resigns; or leaves, and then returns false.
    fn human_turn(&mut self) -> anyhow::Result<bool> {
        while let Some(line) = self.input.ask(&tr!("prompt", side = mark(self.human_side())))? {
            match Wish::of(&line, self.game().rules().size()) {
                Wish::Move(next) => match self.objection(next, &line) {
                    Some(objection) => say(objection)?,
                    None => {
                        self.referee.submit(Action::Play(next), None)?;
                        say(tr!("you-played", point = self.name(next)))?;
                        return self.show().map(|()| true);
                    }
                },
                Wish::Undo => drop(self.undo()?),
                Wish::Hint => {
                    let best = self.opponent.ask(&self.referee)?.best;
                    say(tr!("hint", point = self.name(best)))?;
                }
                Wish::Help => say(format_args!("{}\n{}", self.how_to_move(), tr!("help")))?,
                Wish::Resign => {
                    self.referee.declare(End::Resigned(HUMAN));
                    return Ok(true);
                }
                Wish::Quit => break,
                Wish::Blank => {}
                Wish::Yes | Wish::No | Wish::Unknown => say(self.unknown(&line))?,
            }
        }
        Ok(false)
    }

    fn game(&self) -> &Game {
        self.referee.game()
    }

    fn human_side(&self) -> Side {
        self.referee.turns().side_of(HUMAN)
    }

    /// Why the player may not make a move. A foul would be legal, and lose.
    fn objection(&self, next: Move, line: &str) -> Option<String> {
        let point = self.name(next);
        match self.game().check(next) {
            Err(IllegalMove::Taken(_)) => Some(tr!("taken", point = point)),
            Err(IllegalMove::Pass) => Some(tr!("no-pass")),
            Err(_) => Some(self.unknown(line)),
            Ok(()) if self.human_side() == Side::White => None,
            Ok(()) => Some(match self.game().board().foul(next.point()?)? {
                Foul::Overline => tr!("foul-overline", point = point),
                Foul::DoubleFour => tr!("foul-double-four", point = point),
                Foul::DoubleThree => tr!("foul-double-three", point = point),
            }),
        }
    }

    /// Goes back to before the player's last move, and returns whether there was one.
    fn undo(&mut self) -> anyhow::Result<bool> {
        let history = self.referee.turns().history();
        let Some(kept) = history.iter().rposition(|&(player, _)| player == HUMAN) else {
            return say(tr!("nothing-to-undo")).map(|()| false);
        };
        say(tr!("undone", moves = joined(&self.game().moves()[kept..])))?;
        while self.referee.undo().is_some_and(|(player, _)| player != HUMAN) {}
        self.show().map(|()| true)
    }

    /// Announces the end of the game, and returns whether another is wanted; `None` if the player
    /// takes back a move instead.
    fn conclude(&mut self, end: End, earlier: &[Option<Player>]) -> anyhow::Result<Option<bool>> {
        let winner = self.referee.winner();
        let line = joined(self.game().winning_line());
        say(match (end, winner) {
            (End::Resigned(_), _) => tr!("resigned"),
            (End::Board(Ending::Foul(_)), _) => tr!("engine-fouled"),
            (_, Some(HUMAN)) => tr!("you-win", line = line),
            (_, Some(ENGINE)) => tr!("engine-wins", line = line),
            (_, None) => tr!("draw"),
        })?;
        say(self.record())?;
        let total: Duration = self.engine_times.iter().sum();
        let each = total / self.engine_times.len().max(1) as u32;
        say(tr!("game-time", seconds = seconds(total), each = seconds(each)))?;
        let count = |who| earlier.iter().chain([&winner]).filter(|&&won| won == who).count();
        let [wins, losses, draws] = [Some(HUMAN), Some(ENGINE), None].map(count);
        say(tr!("tally", wins = wins, losses = losses, draws = draws))?;
        while let Some(line) = self.input.ask(&tr!("again"))? {
            match Wish::of(&line, self.game().rules().size()) {
                Wish::Yes => return say("").map(|()| Some(true)),
                Wish::No | Wish::Quit => break,
                Wish::Undo if self.undo()? => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(false))
    }

    fn show(&self) -> anyhow::Result<()> {
        let [x, o] = Evaluator::Weights.scores(self.game());
        say(format_args!("\n{}\n{}\n", diagram::draw(self.game()), tr!("scores", x = x, o = o)))
    }

    fn record(&self) -> String {
        tr!("record", moves = joined(self.game().moves()))
    }

    /// A move as the player would type it.
    fn name(&self, played: Move) -> String {
        match played {
            Move::Pass => tr!("pass"),
            Move::Place(point)
                if self.game().rules().size() == NUMBERED && NUMBERED.contains(point) =>
            {
                format!("{point} ({})", NUMBERED.index(point) + 1)
            }
            Move::Place(point) => point.to_string(),
        }
    }

    fn how_to_move(&self) -> String {
        match self.game().rules().size() {
            NUMBERED => tr!("how-small"),
            size => tr!("how-large", point = size.centre().to_string()),
        }
    }

    fn unknown(&self, line: &str) -> String {
        let text = format!("{:.40}", printable(line.trim()));
        match self.game().rules().size() {
            NUMBERED => tr!("unknown-small", text = text),
            size => {
                let last = Point::new(size.width - 1, size.height - 1).to_string();
                tr!("unknown-large", text = text, last = last)
            }
        }
    }
}

fn say(text: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

fn joined(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
