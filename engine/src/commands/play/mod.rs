//! `lianzhu play`: a person against an engine, in the terminal.

mod diagram;
mod input;
mod opponent;
mod words;

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use lianzhu_client::Spec;
use lianzhu_rules::{Ending, Foul, Game, IllegalMove, Move, Outcome, Point, Rules, Side};
use lianzhu_search::{Evaluator, Request};

use diagram::mark;
use input::{Input, NUMBERED, Wish};
use opponent::Opponent;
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
    let opponent = Opponent::launch(spec)?;
    let (input, game) = (Input::open(), Game::new(args.game));
    let mut table = Table { opponent, input, game, human: Side::Black, tally: [0; 3] };
    let mut again = true;
    while again {
        let human_starts = match args.first {
            First::Human => true,
            First::Engine => false,
            First::Random => rand::random(),
        };
        again = table.play_game(if human_starts { Side::Black } else { Side::White })?;
    }
    table.opponent.quit();
    Ok(())
}

struct Table {
    opponent: Opponent,
    input: Input,
    game: Game,
    human: Side,
    /// The player's wins, losses and draws in the games before this one.
    tally: [u32; 3],
}

/// How the player's turn ended.
enum Turn {
    Played,
    Resigned,
    Left,
}

impl Table {
    /// Plays one game, and returns whether another is wanted.
    fn play_game(&mut self, human: Side) -> anyhow::Result<bool> {
        let rules = self.game.rules();
        self.opponent.new_game(rules)?;
        (self.game, self.human) = (Game::new(rules), human);
        let (game, engine) = (rules.to_string(), self.opponent.name());
        let (you, other) = (mark(human), mark(!human));
        say(tr!("intro", game = game, k = rules.k(), you = you, engine = engine, other = other))?;
        say(self.how_to_move())?;
        if human == Side::Black {
            say(format_args!("\n{}\n", diagram::draw(&self.game)))?;
        }
        loop {
            let turn = match self.game.to_move() {
                _ if self.game.is_over() => Ok(Turn::Played),
                side if side == human => self.human_turn(),
                _ => self.engine_turn(),
            };
            // A game that is cut short is not lost: its moves are on the screen.
            if matches!(turn, Err(_) | Ok(Turn::Left)) && !self.game.moves().is_empty() {
                say(self.record())?;
            }
            let again = match turn? {
                Turn::Left => Some(false),
                Turn::Played if !self.game.is_over() => None,
                Turn::Played | Turn::Resigned => self.conclude()?,
            };
            if let Some(again) = again {
                return Ok(again);
            }
        }
    }

    fn engine_turn(&mut self) -> anyhow::Result<Turn> {
        let (best, time) = self.opponent.play(&self.game)?;
        self.game.play(best)?;
        say(tr!("engine-played", point = self.name(best), seconds = seconds(time)))?;
        self.show().map(|()| Turn::Played)
    }

    fn human_turn(&mut self) -> anyhow::Result<Turn> {
        while let Some(line) = self.input.ask(&tr!("prompt", side = mark(self.human)))? {
            match Wish::of(&line, self.game.rules().size()) {
                Wish::Move(next) => match self.objection(next, &line) {
                    Some(objection) => say(objection)?,
                    None => {
                        self.game.play(next)?;
                        say(tr!("you-played", point = self.name(next)))?;
                        return self.show().map(|()| Turn::Played);
                    }
                },
                Wish::Undo => drop(self.undo()?),
                Wish::Hint => {
                    let (best, _) = self.opponent.advise(&self.game)?;
                    say(tr!("hint", point = self.name(best)))?;
                }
                Wish::Help => say(format_args!("{}\n{}", self.how_to_move(), tr!("help")))?,
                Wish::Resign => return Ok(Turn::Resigned),
                Wish::Quit => break,
                Wish::Blank => {}
                Wish::Yes | Wish::No | Wish::Unknown => say(self.unknown(&line))?,
            }
        }
        Ok(Turn::Left)
    }

    /// Why the player may not make a move. A foul would be legal, and lose.
    fn objection(&self, next: Move, line: &str) -> Option<String> {
        let point = self.name(next);
        match self.game.check(next) {
            Err(IllegalMove::Taken(_)) => Some(tr!("taken", point = point)),
            Err(IllegalMove::Pass) => Some(tr!("no-pass")),
            Err(_) => Some(self.unknown(line)),
            Ok(()) if self.human == Side::White => None,
            Ok(()) => Some(match self.game.board().foul(next.point()?)? {
                Foul::Overline => tr!("foul-overline", point = point),
                Foul::DoubleFour => tr!("foul-double-four", point = point),
                Foul::DoubleThree => tr!("foul-double-three", point = point),
            }),
        }
    }

    /// Goes back to before the player's last move, and returns whether there was one.
    fn undo(&mut self) -> anyhow::Result<bool> {
        let mut played = 0..self.game.moves().len();
        let Some(kept) = played.rfind(|ply| ply % 2 == self.human.index()) else {
            return say(tr!("nothing-to-undo")).map(|()| false);
        };
        say(tr!("undone", moves = joined(&self.game.moves()[kept..])))?;
        while self.game.moves().len() > kept {
            self.game.undo();
        }
        self.show().map(|()| true)
    }

    /// Announces the end of the game, and returns whether another is wanted; `None` if the player
    /// takes back a move instead.
    fn conclude(&mut self) -> anyhow::Result<Option<bool>> {
        let outcome = self.game.outcome().unwrap_or(Outcome::Win(!self.human));
        let line = joined(self.game.winning_line());
        say(match self.game.ending() {
            None => tr!("resigned"),
            Some(Ending::Foul(_)) => tr!("engine-fouled"),
            Some(Ending::Line { side, .. }) if *side == self.human => tr!("you-win", line = line),
            Some(Ending::Line { .. }) => tr!("engine-wins", line = line),
            Some(Ending::FullBoard | Ending::TwoPasses) => tr!("draw"),
        })?;
        let mut tally = self.tally;
        tally[match outcome {
            Outcome::Win(side) => usize::from(side != self.human),
            Outcome::Draw => 2,
        }] += 1;
        let (total, each) = self.opponent.used();
        say(self.record())?;
        say(tr!("game-time", seconds = seconds(total), each = seconds(each)))?;
        let [wins, losses, draws] = tally;
        say(tr!("tally", wins = wins, losses = losses, draws = draws))?;
        while let Some(line) = self.input.ask(&tr!("again"))? {
            match Wish::of(&line, self.game.rules().size()) {
                Wish::Yes => {
                    self.tally = tally;
                    return say("").map(|()| Some(true));
                }
                Wish::No | Wish::Quit => break,
                Wish::Undo if self.undo()? => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(false))
    }

    fn show(&self) -> anyhow::Result<()> {
        let [x, o] = Evaluator::Weights.scores(&self.game);
        say(format_args!("\n{}\n{}\n", diagram::draw(&self.game), tr!("scores", x = x, o = o)))
    }

    fn record(&self) -> String {
        tr!("record", moves = joined(self.game.moves()))
    }

    /// A move as the player would type it.
    fn name(&self, played: Move) -> String {
        match played {
            Move::Pass => tr!("pass"),
            Move::Place(point)
                if self.game.rules().size() == NUMBERED && NUMBERED.contains(point) =>
            {
                format!("{point} ({})", NUMBERED.index(point) + 1)
            }
            Move::Place(point) => point.to_string(),
        }
    }

    fn how_to_move(&self) -> String {
        match self.game.rules().size() {
            NUMBERED => tr!("how-small"),
            size => tr!("how-large", point = size.centre().to_string()),
        }
    }

    fn unknown(&self, line: &str) -> String {
        let text: String = line.trim().chars().filter(|c| !c.is_control()).take(40).collect();
        match self.game.rules().size() {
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
