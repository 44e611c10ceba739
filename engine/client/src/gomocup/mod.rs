//! The client's side of the Gomocup protocol: asks for moves, and reads the answers.

mod analysis;
mod identity;
mod limits;
mod link;
mod stones;
mod swap2;

use std::time::Duration;

use lianzhu_protocol::gomocup::{Command, Reply, Xy};
use lianzhu_protocol::{Dialect, Go, Info, Reply as News};
use lianzhu_rules::{Game, Move, Rules, Side, Turns, Variant};

use crate::{Failure, FailureKind, Identity, Process, Said, Speaker, lines};
use analysis::Analysis;
use identity::{Family, identity};
use limits::Limits;
use link::Link;
use swap2::{Choice, Form};

#[derive(Default)]
pub(crate) struct Gomocup {
    link: Link,
    family: Family,
    limits: Limits,
    /// The game as the engine has it, once it is known to.
    known: Option<Game>,
    /// The game that it is thinking about, and what it has said of it.
    asked: Option<(Turns, Analysis)>,
    /// Whether it has moved under the rule that it was last given.
    rule_accepted: bool,
    /// How it takes `SWAP2BOARD`, if at all, once that has been tried.
    swap2: Option<Option<Form>>,
}

impl Gomocup {
    pub fn new(patience: Duration) -> Gomocup {
        Gomocup { link: Link::new(patience), ..Gomocup::default() }
    }

    fn clear_board(&mut self, process: &mut Process, rules: Rules) -> Result<(), Failure> {
        if self.known.take() != Some(Game::new(rules)) {
            self.link.clear_board(process, rules)?;
            self.limits.repeat();
        }
        self.known = Some(Game::new(rules));
        Ok(())
    }

    /// How to send `SWAP2BOARD`, if the position calls for it and the engine knows it.
    fn swap2_form(
        &mut self,
        process: &mut Process,
        turns: &Turns,
    ) -> Result<Option<Form>, Failure> {
        if !swap2::is_due(turns) {
            return Ok(None);
        }
        if self.swap2.is_none() {
            let rules = turns.game().rules();
            self.known = None;
            self.swap2 = Some(swap2::discover(&mut self.link, process, rules)?);
            self.clear_board(process, rules)?;
        }
        Ok(self.swap2.flatten())
    }

    fn move_request(
        &mut self,
        process: &mut Process,
        game: &Game,
        go: &Go,
    ) -> Result<Vec<Command>, Failure> {
        // Once it has heard `SWAP2BOARD`, Rapfi meets every empty board with a Swap2 opening.
        if game.stone_count() == 0 && self.swap2.take_if(|form| form.is_some()).is_some() {
            self.link.retire();
            self.known = None;
        }
        let ranked = go.multipv.filter(|&count| count > 1 && self.family == Family::Rapfi);
        Ok(match (ranked, self.short_request(game)) {
            (Some(count), _) => {
                let count = count.min(game.rules().size().area() as u32);
                let stones = self.stone_list(process, game)?;
                [vec![Command::YxBoard], stones, vec![Command::YxNBest(count)]].concat()
            }
            (None, Some(request)) => vec![request],
            (None, None) => [vec![Command::Board], self.stone_list(process, game)?].concat(),
        })
    }

    /// `BEGIN` or `TURN`, if the engine's board is close enough to the game for either.
    fn short_request(&self, game: &Game) -> Option<Command> {
        let mut before = game.clone();
        let request = match before.undo() {
            None if game.stone_count() == 0 => Command::Begin,
            Some(last @ Move::Place(_)) => Command::Turn(Xy::of(last, game.rules().size())),
            _ => return None,
        };
        (self.known == Some(before)).then_some(request)
    }

    /// Empties the engine's board, since many add a list to the stones that they hold, and returns
    /// the list.
    fn stone_list(&mut self, process: &mut Process, game: &Game) -> Result<Vec<Command>, Failure> {
        let stones = stones::in_turn(game);
        if self.family == Family::Plain && stones.iter().any(|&(point, _)| point == Xy::PASS) {
            return Err(FailureKind::CannotPass.into());
        }
        self.clear_board(process, game.rules())?;
        let stones = stones.into_iter().map(|(point, owner)| Command::Stone(point, Some(owner)));
        Ok(stones.chain([Command::Done]).collect())
    }

    /// The search's keys, with `show_detail` in place of `multipv` for other people's engines.
    fn keys(&self, game: &Game, go: &Go) -> Go {
        let mut go = go.clone();
        if self.family != Family::Ours {
            let wanted = go.multipv.take().is_some() || self.family == Family::Rapfi;
            if wanted && !may_have_only_fouls(game) {
                go.other.insert(0, ("show_detail".to_owned(), "2".to_owned()));
            }
        }
        go
    }

    /// Notes that the engine has answered, and returns what it was asked.
    fn end_search(&mut self) -> Option<(Turns, Analysis)> {
        let (turns, analysis) = self.asked.take()?;
        self.rule_accepted = true;
        if self.family != Family::Ours {
            self.link.note_move();
        }
        if self.family == Family::Plain && analysis.has_blocks() {
            self.family = Family::Rapfi;
        }
        Some((turns, analysis))
    }

    fn conclude_swap2(&mut self, choice: &Choice, line: &str) -> Vec<Said> {
        let Some((turns, _)) = self.end_search() else { return Vec::new() };
        vec![match choice.words(&turns) {
            Some(words) => Said::Words(turns, words),
            None => Said::Move(Err(FailureKind::BadSwap2(line.chars().take(80).collect()))),
        }]
    }

    fn conclude(&mut self, point: Xy) -> Vec<Said> {
        let Some((turns, analysis)) = self.end_search() else { return Vec::new() };
        let mut game = turns.game().clone();
        let Some(best) = point.on(game.rules().size()) else {
            return vec![Said::Move(Err(FailureKind::BadMove(point.to_string())))];
        };
        self.known = game.play(best).ok().map(|()| game);
        analysis.conclude(best).into_iter().map(said).chain([Said::Move(Ok(best.into()))]).collect()
    }
}

/// Rapfi crashes if it must give a block for a position in which it has no move but a foul.
fn may_have_only_fouls(game: &Game) -> bool {
    game.rules().has_fouls(game.to_move())
        && (!game.board().winning_points(Side::White).is_empty() || game.safe_points().is_empty())
}

/// Whether a complaint is of the rule, which it calls that or by its name.
fn is_about(complaint: &str, rules: Rules) -> bool {
    let complaint = complaint.to_lowercase();
    let is_named = match rules.variant() {
        Variant::Freestyle => false,
        Variant::Standard => complaint.contains("exact") || complaint.contains("standard"),
        Variant::Renju => complaint.contains("renju"),
        Variant::Caro | Variant::CaroOverline => complaint.contains("caro"),
    };
    is_named || complaint.contains("rule")
}

fn said(info: Info) -> Said {
    Said::Reply(News::Info(info))
}

impl Speaker for Gomocup {
    fn handshake(&mut self, process: &mut Process) -> Result<Identity, Failure> {
        let identity = identity(&self.link.greet(process)?);
        self.family = Family::of(&identity);
        Ok(identity)
    }

    fn set_option(
        &mut self,
        process: &mut Process,
        name: &str,
        value: &str,
    ) -> Result<(), Failure> {
        self.link.set_option(process, name, value)
    }

    fn new_game(&mut self, process: &mut Process, rules: Rules) -> Result<(), Failure> {
        // An engine that takes a 3x3 board can mean only one game by it.
        if rules.k() != 5 && rules != Rules::TICTACTOE {
            let reason = "the Gomocup protocol knows only five in a row".to_owned();
            return Err(Failure {
                kind: FailureKind::UnsupportedGame(rules),
                last_lines: vec![reason],
            });
        }
        self.limits.match_time = None;
        self.rule_accepted &= self.link.rules() == Some(rules);
        self.clear_board(process, rules)
    }

    fn decides(&mut self, process: &mut Process, turns: &Turns) -> Result<bool, Failure> {
        Ok(self.swap2_form(process, turns)?.is_some())
    }

    fn go(&mut self, process: &mut Process, turns: &Turns, go: &Go) -> Result<String, Failure> {
        let game = turns.game();
        self.link.await_attention(process)?;
        let request = match self.swap2_form(process, turns)? {
            Some(form) => {
                self.clear_board(process, game.rules())?;
                swap2::request(game, form)
            }
            None => self.move_request(process, game, go)?,
        };
        let keys = self.keys(game, go);
        let limits = self.limits.update(turns.side_of(turns.to_act()), &keys).into_iter();
        let limits = limits.filter(|(key, _)| !self.link.has_option(key));
        let text = lines(limits.map(|(key, value)| Command::Info(key, value)).chain(request));
        self.known = None;
        self.asked = Some((turns.clone(), Analysis::new(game.rules().size())));
        Ok(text)
    }

    fn stop(&self) -> String {
        lines([Command::YxStop])
    }

    fn quit(&self) -> String {
        lines([Command::End])
    }

    fn hear(&mut self, line: &str) -> Vec<Said> {
        let Some((turns, analysis)) = &mut self.asked else { return Vec::new() };
        let is_swap2 = swap2::is_due(turns) && self.swap2.flatten().is_some();
        if is_swap2 && let Some(choice) = Choice::read(line) {
            return self.conclude_swap2(&choice, line);
        }
        let game = turns.game();
        let mut heard: Vec<Said> = analysis.hear(line).into_iter().map(said).collect();
        heard.push(match line.parse() {
            Ok(Reply::Move(point)) => return self.conclude(point),
            Ok(Reply::Suggest(point)) => match point.on(game.rules().size()) {
                Some(_) => Said::Prompt(format!("PLAY {point}\n")),
                None => return self.conclude(point),
            },
            Ok(Reply::Error(cause)) if self.family == Family::Ours => {
                Said::Move(Err(FailureKind::Refused(cause)))
            }
            // The protocol has an engine keep a complaint about `INFO` until it is asked to move.
            Ok(Reply::Error(cause)) if !self.rule_accepted && is_about(&cause, game.rules()) => {
                Said::Move(Err(FailureKind::UnsupportedGame(game.rules())))
            }
            Ok(Reply::Error(cause)) => Said::Reply(News::Error(cause)),
            Ok(Reply::Message(text)) => match Info::parse(&text, Dialect::Uci) {
                Ok((_, info)) if info.score.is_some() => said(info),
                _ => Said::Reply(News::Message(text)),
            },
            _ => return heard,
        });
        heard
    }
}
