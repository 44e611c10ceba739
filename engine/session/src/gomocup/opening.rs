//! The commands that ask for a turn of an opening: `SWAP2BOARD`, and Yixin-Board's steps.
//!
//! They give stones and no decisions. But each is sent at one step of one rule, so the decisions
//! that matter can be filled in. One answer may hold several of our words, each with its own search.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use lianzhu_protocol::gomocup::{Reply, Xy};
use lianzhu_rules::{
    Action, Offer, OpeningRule, Player, Point, Side, Step, Turns, distinct_offers,
};
use lianzhu_search::Report;

use super::Gomocup;
use super::board::Board;
use crate::output::Output;
use crate::translator::Task;

/// The command to be answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Swap2Board,
    Swap2Step(u8),
    /// With the number of fifth moves, if the command gives it.
    SoosyrvStep(u8, Option<u32>),
}

/// An answer in the making.
pub struct Turn {
    question: Question,
    turns: Turns,
    /// The person whom we play.
    player: Player,
    /// Where our words begin in the history.
    first_word: usize,
    spent: Duration,
}

impl Question {
    fn rule(self) -> OpeningRule {
        match self {
            Question::SoosyrvStep(..) => OpeningRule::Soosyrv8,
            _ => OpeningRule::Swap2,
        }
    }

    /// The words that led to the question, if it can be asked with these stones.
    fn history(self, board: &Turns, stones: &[Point]) -> Result<Vec<Action>> {
        use Action::{Declare, Keep, More};
        use Question::{SoosyrvStep, Swap2Board, Swap2Step};

        let count =
            |number: Option<u32>| Declare(number.unwrap_or(0).try_into().unwrap_or(u8::MAX));
        let placed: Vec<Action> = stones.iter().map(|&stone| stone.into()).collect();
        let (first, later) = placed.split_at(placed.len().min(3));
        let rest = match (self, stones.len(), later) {
            (Swap2Board | Swap2Step(1) | SoosyrvStep(1, _), 0, _) => vec![],
            (Swap2Board | Swap2Step(2) | SoosyrvStep(2, _), 3, _) => vec![],
            (Swap2Board | Swap2Step(3), _, &[fourth, fifth]) => vec![More, fourth, fifth],
            (SoosyrvStep(3, _), 3, _) => vec![Keep],
            (SoosyrvStep(4, number), _, &[fourth]) => vec![Keep, fourth, count(number)],
            (SoosyrvStep(5, number), _, &[fourth]) => vec![Keep, fourth, count(number), Keep],
            (SoosyrvStep(6, _), 5.., &[fourth, ..]) => {
                let mut game = board.game().clone();
                stones[..4].iter().try_for_each(|&stone| game.play(stone.into()))?;
                // Yixin-Board lets its user offer twins, and waits for an answer all the same.
                let offers = distinct_offers(&game, stones[4..].iter().copied());
                let declared = count(Some(offers.len() as u32));
                let offer = Offer::new(&offers).map(Action::Offer);
                [Keep, fourth, declared, Keep].into_iter().chain(offer).collect()
            }
            (Swap2Board, placed, _) => bail!("SWAP2BOARD needs 0, 3 or 5 stones, not {placed}"),
            (_, placed, _) => bail!("this step of the opening cannot come after {placed} stones"),
        };
        Ok([first, &rest].concat())
    }
}

impl Turn {
    fn words(&self) -> impl Iterator<Item = Action> {
        self.turns.history()[self.first_word..].iter().map(|&(_, action)| action)
    }

    /// Whether the answer needs another word. Only `SWAP2BOARD` goes on to White's next move, and
    /// Yixin-Board asks anew after each chance to swap.
    fn goes_on(&self) -> bool {
        let was_swap = matches!(self.words().last(), Some(Action::Swap | Action::Keep));
        let is_wanted = match self.question {
            Question::Swap2Board => true,
            _ => self.turns.in_opening() && !was_swap,
        };
        is_wanted && self.turns.to_act() == self.player && !self.turns.game().is_over()
    }

    /// Among how many words the time that is left is shared.
    fn shares(&self) -> u32 {
        match (self.turns.step(), self.turns.game().stone_count()) {
            _ if !self.turns.in_opening() => 1,
            (Step::Stone(_), stones @ 0..3) => 3 - stones as u32,
            (Step::Stone(_), 3) | (Step::SwapOrMore, _) => 2,
            (Step::Swap, _) if self.question == Question::Swap2Board => 2,
            _ => 1,
        }
    }

    fn answer(&self, board: &Board) -> Vec<String> {
        let stones: Vec<Point> = self.words().filter_map(|word| word.played()?.point()).collect();
        if self.question == Question::Swap2Board {
            let points: Vec<String> = stones.iter().map(|&at| board.xy(at).to_string()).collect();
            return vec![if points.is_empty() { "SWAP".to_owned() } else { points.join(" ") }];
        }
        let spaced = |point: Point| {
            let Xy(row, col) = board.xy(point);
            format!("{row} {col}")
        };
        let first = self.turns.game().stone_count() - stones.len() + 1;
        let numbered =
            (first..).zip(&stones).map(|(number, &at)| format!("MOVE{number} {}", spaced(at)));
        let numbered: Vec<String> = numbered.collect();
        let is_black = self.turns.side_of(self.player) == Side::Black;
        let replies = match (self.question, self.words().last()) {
            (Question::Swap2Step(step), Some(Action::Swap | Action::Keep)) => {
                vec![format!("SWAP{} {}", step - 1, if is_black { "YES" } else { "NO" })]
            }
            (Question::SoosyrvStep(step, _), Some(word @ (Action::Swap | Action::Keep))) => {
                vec![format!("SWAP{} {}", step / 2, if word == Action::Swap { "Y" } else { "N" })]
            }
            (_, Some(Action::Declare(count))) => vec![format!("{} {count}", numbered[0])],
            (_, Some(Action::Offer(offer))) => {
                let points = offer.points().iter().map(|&point| spaced(point));
                let words =
                    ["REFRESH".to_owned()].into_iter().chain(points).chain(["DONE".to_owned()]);
                words.map(|word| format!("MOVE5 {word}")).collect()
            }
            (Question::SoosyrvStep(6, _), _) => vec![format!("MOVE5C {}", spaced(stones[0]))],
            _ => numbered,
        };
        let rule = if self.question.rule() == OpeningRule::Swap2 { "SWAP2" } else { "SOOSORV" };
        replies.iter().map(|reply| Reply::Message(format!("{rule} {reply}")).to_string()).collect()
    }
}

impl Gomocup {
    /// The search for our first word. A refusal leaves the board as it was.
    pub(super) fn open(&mut self, question: Question, stones: &[Xy]) -> Result<Option<Task>> {
        self.complaint.take().map_or(Ok(()), Err)?;
        let variant = self.info.variant(self.yixin)?;
        let board = self.any_board()?;
        let stones: Vec<Point> = stones.iter().map(|&xy| board.point(xy)).collect::<Result<_>>()?;
        let mut turns = Turns::under(board.rules(variant)?, question.rule(), Player::First)?;
        question.history(&turns, &stones)?.into_iter().try_for_each(|word| turns.act(word))?;
        ensure!(!turns.game().is_over(), "the game is over");
        let player = turns.to_act();
        let first_word = turns.history().len();
        self.think_of(Turn { question, turns, player, first_word, spent: Duration::ZERO })
    }

    /// Says the word that a search has found, and gives the answer or the search for the next.
    pub(super) fn go_on(
        &mut self,
        mut turn: Turn,
        report: &Report,
        out: &mut Output,
    ) -> Result<Option<Task>> {
        self.board.iter().for_each(|board| self.reporter.conclusion(report, board, out));
        self.info.spend(report.elapsed);
        turn.spent += report.elapsed;
        turn.turns.act(report.action())?;
        if turn.goes_on() {
            return self.think_of(turn);
        }
        let board = self.any_board()?;
        *board = board.cleared();
        for stone in turn.turns.game().moves().iter().filter_map(|next| next.point()) {
            board.play(board.xy(stone))?;
        }
        turn.answer(board).into_iter().for_each(|line| out.line(line));
        self.lost_track = false;
        Ok(None)
    }

    fn think_of(&mut self, turn: Turn) -> Result<Option<Task>> {
        let mut go = self.info.go();
        let spent = turn.spent.as_millis() as u64;
        go.movetime = go.movetime.map(|time| time.saturating_sub(spent) / u64::from(turn.shares()));
        // Managers know no pass.
        if !turn.turns.in_opening() {
            go.searchmoves = turn.turns.game().safe_points().into_iter().map(Into::into).collect();
        }
        let request = self.settings.request(go, Side::Black)?;
        let task = (turn.turns.clone(), request);
        self.goal = super::Goal::Best(None);
        self.reporter.ranked = false;
        self.opening = Some(turn);
        Ok(Some(task))
    }
}
