//! A question of one move or one choice, which the rules alone can mark.

use lianzhu_arena::puzzles::Hint;
use lianzhu_rules::{Foul, Game, Point, Side, Threat};

use super::syllabus::Aim;

/// How far from the answer the first hint reaches.
const HINT_REACH: u8 = 2;

/// What was wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// It makes no more than this.
    MakesOnly(Option<Threat>),
    /// The other side can still make this, on that point.
    Leaves(Threat, Point),
    /// It is a four, and the threat is still there once that has been blocked.
    PutsOff,
    /// Black may play there, and would make this.
    Allowed(Option<Threat>),
    OtherFoul(Foul),
    WorseSide(Side),
}

#[derive(Debug)]
pub struct Drill {
    pub start: Game,
    pub aim: Aim,
    /// Every right point.
    pub answers: Vec<Point>,
    /// The last point chosen.
    pub point: Option<Point>,
    pub verdict: Option<Result<(), Fault>>,
    /// The points on which the other side could make a threat, if it were their turn.
    dangers: Vec<Point>,
    hints: u32,
}

impl Drill {
    pub fn new(start: Game, aim: Aim) -> Drill {
        let verdict = (aim == Aim::Read).then_some(Ok(()));
        let mut dangers = start.legal_points();
        dangers.retain(|&point| start.board().threat(point, !start.to_move()).is_some());
        let mut drill =
            Drill { start, aim, answers: Vec::new(), point: None, verdict, dangers, hints: 0 };
        let points = drill.start.legal_points().into_iter();
        drill.answers = points.filter(|&point| drill.mark(point) == Some(Ok(()))).collect();
        drill
    }

    pub fn is_solved(&self) -> bool {
        self.verdict == Some(Ok(()))
    }

    pub fn wants_point(&self) -> bool {
        !self.is_solved() && !matches!(self.aim, Aim::Choose(_))
    }

    pub fn hint(&self) -> Option<Hint> {
        if self.hints == 0 || !self.wants_point() {
            return None;
        }
        let answer = *self.answers.first()?;
        if self.hints > 1 {
            return Some(Hint::Move(answer));
        }
        // The area lies off centre, or it would give the point away.
        let middle = Point::new(answer.col + 1, answer.row.saturating_sub(1));
        let mut area = self.start.legal_points();
        area.retain(|point| point.distance(middle) <= HINT_REACH);
        Some(Hint::Area(area))
    }

    /// A new answer takes the place of a wrong one.
    pub(super) fn answer(&mut self, point: Point) {
        if self.wants_point() && self.start.check(point.into()).is_ok() {
            self.point = Some(point);
            self.verdict = self.mark(point);
        }
    }

    pub(super) fn choose(&mut self, side: Side) {
        if let (Aim::Choose(better), false) = (self.aim, self.is_solved()) {
            self.verdict = Some(if side == better { Ok(()) } else { Err(Fault::WorseSide(side)) });
        }
    }

    pub(super) fn retry(&mut self) {
        if !self.is_solved() {
            self.point = None;
            self.verdict = None;
        }
    }

    pub(super) fn take_hint(&mut self) {
        self.retry();
        self.hints += 1;
    }

    /// `None` if the aim is not about a point.
    fn mark(&self, point: Point) -> Option<Result<(), Fault>> {
        let made = self.start.board().threat(point, self.start.to_move());
        Some(match self.aim {
            Aim::Make(wanted) if made >= Some(wanted) => Ok(()),
            Aim::Make(_) => Err(Fault::MakesOnly(made)),
            Aim::Stop(feared) => self.stops(point, feared),
            Aim::Foul(wanted) => match self.start.board().foul(point) {
                Some(foul) if foul == wanted => Ok(()),
                Some(foul) => Err(Fault::OtherFoul(foul)),
                None => Err(Fault::Allowed(made)),
            },
            _ => return None,
        })
    }

    fn stops(&self, point: Point, feared: Threat) -> Result<(), Fault> {
        let side = self.start.to_move();
        let mut board = self.start.board().clone();
        board.set(point, Some(side));
        let left = self.dangers.iter().copied().filter(|&at| at != point);
        let replies = left.filter_map(|at| Some((board.threat(at, !side)?, at)));
        match replies.max_by_key(|&(threat, _)| threat).filter(|&(threat, _)| threat >= feared) {
            None => Ok(()),
            Some((Threat::Five, at)) => Err(Fault::Leaves(Threat::Five, at)),
            Some(_) if !board.winning_points(side).is_empty() => Err(Fault::PutsOff),
            Some((threat, at)) => Err(Fault::Leaves(threat, at)),
        }
    }
}
