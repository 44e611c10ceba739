//! A question about one position, which takes the place of the usual analysis until it is closed.

use lianzhu_protocol::{Go, Info, Query};
use lianzhu_rules::{Game, Move, NodeId, Point};

use super::lines::{legal_part, sound_lines};
use crate::model::effects::Slot;
use crate::model::engines::{Found, Search};
use crate::model::settings::EngineId;
use crate::model::shared::Shared;

/// The time for the opponent's threat, and for even moves.
const GLANCE_MS: u64 = 3000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ask {
    /// The best moves but for the marked points.
    Without,
    /// The best of the marked points.
    Among,
    /// Every move that stops the opponent's win by fours.
    Defences,
    /// What the opponent would play if it were their turn.
    Threat,
    Fours,
    /// So many stones that leave the game most even.
    Balance(u32),
}

#[derive(Debug)]
pub struct Inquiry {
    pub ask: Ask,
    pub node: NodeId,
    /// The position that the lines start from: for a threat, with the other side to move.
    pub game: Game,
    /// The user's marks, or the defences.
    pub points: Vec<Point>,
    /// The engine's response, where the question is a query.
    pub response: Option<String>,
    pub lines: Vec<Info>,
    pub is_answered: bool,
}

impl Inquiry {
    /// `None` once the game is over.
    pub(super) fn new(ask: Ask, shared: &Shared) -> Option<Inquiry> {
        let mut game = Some(shared.document.game()).filter(|game| !game.is_over())?;
        if ask == Ask::Threat {
            game = Game::from_board(game.board().clone(), !game.to_move()).ok()?;
        }
        let node = shared.document.cursor;
        Some(Inquiry {
            ask,
            node,
            game,
            points: Vec::new(),
            response: None,
            lines: Vec::new(),
            is_answered: false,
        })
    }

    pub fn takes_marks(&self) -> bool {
        matches!(self.ask, Ask::Without | Ask::Among)
    }

    pub(super) fn toggle(&mut self, point: Point) {
        if self.points.contains(&point) {
            self.points.retain(|&other| other != point);
        } else if self.game.check(point.into()).is_ok() {
            self.points.push(point);
        }
        self.lines.clear();
        self.is_answered = false;
    }

    /// Only our own engine takes the queries and `balance`, so it answers whichever one analyses.
    pub(super) fn search(&self, shared: &Shared) -> Option<Search> {
        let analysing = |engine, go| Search::analysing(self.game.clone(), self.node, engine, go);
        let ours =
            |go, query| Search { slot: Slot::Deputy, query, ..analysing(EngineId::DEPUTY, go) };
        let glance = Go { movetime: Some(GLANCE_MS), ..Go::default() };
        match self.ask {
            _ if self.is_answered => None,
            Ask::Fours => Some(ours(Go::default(), Some(Query::Fours))),
            Ask::Defences if self.response.is_none() => {
                Some(ours(Go::default(), Some(Query::Defences)))
            }
            Ask::Threat => Some(ours(glance, None)),
            Ask::Balance(stones) => Some(ours(Go { balance: Some(stones), ..glance }, None)),
            Ask::Without | Ask::Among | Ask::Defences => {
                let searchmoves = Some(self.moves()).filter(|moves| !moves.is_empty())?;
                let go = Go { searchmoves, ..shared.settings.analysis.go() };
                Some(analysing(shared.settings.analyst, go))
            }
        }
    }

    pub(super) fn learn(&mut self, Found { lines, answer, response, .. }: Found) {
        if let Some(response) = response {
            return self.hear(response);
        }
        self.is_answered = answer.is_some();
        self.lines = sound_lines(lines, &self.game, &[]);
        match self.ask {
            Ask::Balance(stones) => {
                self.lines.truncate(1);
                self.lines.iter_mut().for_each(|line| line.pv.truncate(stones as usize));
            }
            Ask::Threat | Ask::Fours => self.lines.truncate(1),
            // Not every engine keeps to the moves that it is given.
            _ => {
                let allowed = self.moves();
                self.lines.retain(|line| allowed.contains(&line.pv[0]));
            }
        }
    }

    fn hear(&mut self, response: String) {
        let points = response.split_whitespace().filter_map(|word| word.parse::<Point>().ok());
        if self.ask == Ask::Fours {
            let pv = legal_part(&self.game, &points.map(Move::Place).collect::<Vec<_>>());
            self.lines.extend((!pv.is_empty()).then(|| Info { pv, ..Info::default() }));
        } else {
            self.points = points.filter(|&point| self.game.check(point.into()).is_ok()).collect();
        }
        self.is_answered = self.points.is_empty();
        self.response = Some(response);
    }

    fn moves(&self) -> Vec<Move> {
        let is_wanted = |point: &Point| self.points.contains(point) != (self.ask == Ask::Without);
        self.game.legal_points().into_iter().filter(is_wanted).map(Move::Place).collect()
    }
}
