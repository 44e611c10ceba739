//! One game in the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use lianzhu_arena::referee::{End, Referee};
use lianzhu_client::Answer;
use lianzhu_rules::{Action, ByPlayer, Ending, Foul, Game, IllegalMove, Move, OpeningRule, Player};
use lianzhu_rules::{Point, Side, Step, Turns, printable};
use lianzhu_search::Evaluator;

use super::diagram::{self, mark};
use super::input::{Input, NUMBERED, Wish};
use super::opening;
use super::opponent::{ENGINE, HUMAN, Opponent};
use super::words::{self, joined, tr};

pub struct TerminalGame<'a> {
    opponent: &'a mut Opponent,
    input: &'a mut Input,
    referee: Referee,
    /// The time of each of the engine's moves, those taken back included.
    engine_times: Vec<Duration>,
}

impl<'a> TerminalGame<'a> {
    pub fn new(opponent: &'a mut Opponent, input: &'a mut Input, turns: Turns) -> Self {
        let referee = Referee::new(turns, ByPlayer([None, opponent.spec.tc]));
        TerminalGame { opponent, input, referee, engine_times: Vec::new() }
    }

    pub fn winner(&self) -> Option<Player> {
        self.referee.winner()
    }

    /// Plays the game, after games with these winners, and returns whether another is wanted.
    pub fn play(&mut self, earlier: &[Option<Player>]) -> anyhow::Result<bool> {
        self.introduce()?;
        loop {
            let stays = match self.turns().to_act() {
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

    fn introduce(&mut self) -> anyhow::Result<()> {
        let k = self.game().rules().k();
        let game = words::game(self.game().rules());
        let engine = self.opponent.name();
        let you = mark(self.human_side());
        match self.turns().opening_rule() {
            OpeningRule::None => {
                let other = mark(!self.human_side());
                say(tr!("intro", game = game, k = k, you = you, engine = engine, other = other))?;
            }
            rule => {
                say(tr!("intro-opening", game = game, k = k, you = you, engine = engine))?;
                say(opening::outline(rule))?;
            }
        }
        if !self.opponent.decides(self.referee.turns())? {
            say(tr!("stand-in", engine = self.opponent.name()))?;
        }
        say(self.how_to_move())?;
        if self.turns().to_act() == HUMAN {
            say(format_args!("\n{}\n", diagram::draw(self.turns())))?;
        }
        Ok(())
    }

    fn engine_turn(&mut self) -> anyhow::Result<()> {
        let Answer { best, elapsed, .. } = self.opponent.ask(&self.referee)?;
        self.engine_times.push(elapsed);
        self.act(best, Some(elapsed))
    }

    /// Takes a turn, which took the engine so long or is the player's, and tells of it.
    fn act(&mut self, action: Action, elapsed: Option<Duration>) -> anyhow::Result<()> {
        let player = self.turns().to_act();
        let was_opening = self.turns().in_opening();
        self.referee.submit(action, elapsed)?;
        let point = self.name(action);
        say(opening::decision(self.turns(), player, action).unwrap_or_else(|| match elapsed {
            Some(elapsed) => tr!("engine-played", point = point, seconds = seconds(elapsed)),
            None => tr!("you-played", point = point),
        }))?;
        if was_opening && action.played().is_some() {
            opening::name(self.turns()).map_or(Ok(()), say)?;
        }
        if matches!(action, Action::Play(_) | Action::Offer(_)) {
            self.show()?;
        }
        if was_opening && !self.turns().in_opening() && !self.game().is_over() {
            say(opening::colours(self.turns()))?;
        }
        Ok(())
    }

    fn prompt(&self) -> String {
        let side = mark(self.human_side());
        match self.turns().in_opening() {
            true => tr!("opening-prompt", side = side),
            false => tr!("prompt", side = side),
        }
    }

    /// Reads lines until the player moves or resigns; or leaves, and then returns false.
    fn human_turn(&mut self) -> anyhow::Result<bool> {
        self.instruct()?;
        while let Some(line) = self.input.ask(&self.prompt())? {
            match Wish::of(&line, self.game().rules().size(), self.turns().step()) {
                Wish::Act(action) => match self.objection(action, &line) {
                    Some(objection) => say(objection)?,
                    None => return self.act(action, None).map(|()| true),
                },
                Wish::Undo if self.undo()? => self.instruct()?,
                Wish::Undo => {}
                Wish::Hint => {
                    let best = self.opponent.ask(&self.referee)?.best;
                    say(match best {
                        Action::Play(_) => tr!("hint", point = self.name(best)),
                        _ => tr!("hint-decision", word = self.name(best)),
                    })?;
                }
                Wish::Help => {
                    say(format_args!("{}\n{}", self.how_to_move(), tr!("help")))?;
                    if self.turns().in_opening() {
                        say(opening::outline(self.turns().opening_rule()))?;
                    }
                    self.instruct()?;
                }
                Wish::Resign => {
                    self.referee.declare(End::Resigned(HUMAN));
                    return Ok(true);
                }
                Wish::Quit => break,
                Wish::Blank => {}
                Wish::Yes | Wish::No | Wish::Unknown if self.is_decision_due() => {
                    say(format_args!("{} {}", tr!("not-now"), opening::instruction(self.turns())))?;
                }
                Wish::Yes | Wish::No | Wish::Unknown => say(self.unknown(&line))?,
            }
        }
        Ok(false)
    }

    /// Says what the opening rule asks of the player, if it asks anything.
    fn instruct(&self) -> anyhow::Result<()> {
        if self.turns().in_opening() { say(opening::instruction(self.turns())) } else { Ok(()) }
    }

    fn is_decision_due(&self) -> bool {
        !matches!(self.turns().step(), Step::Stone(_) | Step::Choose)
    }

    fn turns(&self) -> &Turns {
        self.referee.turns()
    }

    fn game(&self) -> &Game {
        self.referee.game()
    }

    fn human_side(&self) -> Side {
        self.turns().side_of(HUMAN)
    }

    /// Why the player may not make a move. A foul would be legal, and lose.
    fn objection(&self, action: Action, line: &str) -> Option<String> {
        let point = self.name(action);
        match self.turns().check(action) {
            Err(IllegalMove::Opening(_, fault)) => Some(opening::objection(self.turns(), &fault)),
            Err(IllegalMove::Taken(taken)) => Some(tr!("taken", point = self.name(taken.into()))),
            Err(IllegalMove::Pass) => Some(tr!("no-pass")),
            Err(_) => Some(self.unknown(line)),
            Ok(()) if self.game().to_move() == Side::White => None,
            Ok(()) => Some(match self.game().board().foul(action.played()?.point()?)? {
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
        let undone: Vec<String> =
            history[kept..].iter().map(|&(_, action)| opening::typed(action)).collect();
        say(tr!("undone", moves = joined(&undone)))?;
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
            match Wish::of(&line, self.game().rules().size(), Step::Over) {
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
        say(format_args!("\n{}\n{}\n", diagram::draw(self.turns()), tr!("scores", x = x, o = o)))
    }

    fn record(&self) -> String {
        tr!("record", moves = joined(self.game().moves()))
    }

    /// A word as the player would type it.
    fn name(&self, action: Action) -> String {
        match action {
            Action::Play(Move::Pass) => tr!("pass"),
            Action::Play(Move::Place(point))
                if self.game().rules().size() == NUMBERED && NUMBERED.contains(point) =>
            {
                format!("{point} ({})", NUMBERED.index(point) + 1)
            }
            _ => opening::typed(action),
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
