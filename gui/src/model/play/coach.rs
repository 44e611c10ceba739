//! The coach: it shows what the other side threatens, and holds a blunder back for a second thought.

use lianzhu_arena::analysis::{Cause, Outlook, Win};
use lianzhu_protocol::Go;
use lianzhu_rules::{Action, Game, NodeId, Point, Threat, Turns, Verdict};

use super::Play;
use crate::model::effects::Slot;
use crate::model::engines::{Found, Search};
use crate::model::settings::EngineId;
use crate::model::shared::Shared;

/// The size of each of its two searches.
const NODES: u64 = 30_000;
/// The longest win that it warns of allowing, and of passing up, in the winner's moves.
const ALLOWED_WIN: u32 = 6;
const MISSED_WIN: u32 = 3;

/// A move that has been chosen, and not yet played.
#[derive(Debug)]
pub struct Check {
    pub point: Point,
    pub stage: CheckStage,
}

#[derive(Debug, PartialEq)]
pub enum CheckStage {
    LookingBefore,
    /// With how the player stood before the move.
    LookingAfter(Outlook),
    Passed,
    Warned(Cause),
}

/// The strongest thing that the other side could make if it were their turn, and where, provided
/// that it would win the game.
pub fn threats(game: &Game) -> Option<(Threat, Vec<Point>)> {
    let made = |point| Some((game.board().threat(point, !game.to_move())?, point));
    let all: Vec<_> = game.legal_points().into_iter().filter_map(made).collect();
    let strongest = all.iter().map(|&(threat, _)| threat).max()?;
    let points = all.into_iter().filter(|&(threat, _)| threat == strongest).map(|(_, at)| at);
    (strongest >= Threat::DoubleThree).then(|| (strongest, points.collect()))
}

impl Play {
    /// Whether the coach holds the move back. Choosing the same point again plays it.
    pub(super) fn is_held_back(&mut self, point: Point, turns: &Turns, shared: &Shared) -> bool {
        let insists = self.pending.check.take().is_some_and(|check| check.point == point);
        let wins = turns.game().board().wins_at(point, turns.game().to_move());
        if !shared.settings.coach || turns.in_opening() || insists || wins {
            return false;
        }
        self.pending.note = None;
        self.pending.check = Some(Check { point, stage: CheckStage::LookingBefore });
        true
    }

    pub(super) fn settle_check(&mut self, shared: &mut Shared) {
        let is_coached = shared.settings.coach;
        let Some(check) = self.pending.check.take_if(|it| !is_coached || it.has_passed()) else {
            return;
        };
        if check.has_passed() {
            let turns = self.referee(shared).turns().clone();
            self.take_turn(Action::Play(check.point.into()), &turns, shared);
        }
    }
}

impl Check {
    fn has_passed(&self) -> bool {
        self.stage == CheckStage::Passed
    }

    pub(super) fn search(&self, game: &Game, node: NodeId) -> Option<Search> {
        let mut game = game.clone();
        match self.stage {
            CheckStage::LookingBefore => {}
            CheckStage::LookingAfter(_) => game.play(self.point.into()).ok()?,
            CheckStage::Passed | CheckStage::Warned(_) => return None,
        }
        let go = Go { nodes: Some(NODES), ..Go::default() };
        Some(Search { slot: Slot::Deputy, ..Search::analysing(game, node, EngineId::DEPUTY, go) })
    }

    pub(super) fn learn(&mut self, found: &Found) {
        let game = found.search.turns.game();
        let outlook = found.lines.first().and_then(Outlook::of_info);
        self.stage = match (&self.stage, outlook) {
            (CheckStage::LookingBefore, Some(before)) if !self.is_best(game, &before) => {
                CheckStage::LookingAfter(before)
            }
            (CheckStage::LookingAfter(before), Some(reply)) => {
                blunder(game, before, &reply).map_or(CheckStage::Passed, CheckStage::Warned)
            }
            _ => CheckStage::Passed,
        };
    }

    fn is_best(&self, game: &Game, outlook: &Outlook) -> bool {
        outlook.line.first() == Some(&self.point.into()) || game.legal_points().len() == 1
    }
}

/// What is wrong with the last move of `game`, if that is serious.
fn blunder(game: &Game, before: &Outlook, reply: &Outlook) -> Option<Cause> {
    let within = |win: &Win, most| win.moves.is_some_and(|moves| moves <= most);
    let mut earlier = game.clone();
    earlier.undo();
    let missed = Win::of(&earlier, before).filter(|win| within(win, MISSED_WIN));
    if let Some(win) = missed.filter(|win| within(win, 1) || !reply.is(Verdict::Loss)) {
        return Some(Cause::MissesWin(win));
    }
    let allowed = Win::of(game, reply).filter(|win| within(win, ALLOWED_WIN))?;
    // In a lost position, only a move that loses at once is worth a word.
    let hastens = within(&allowed, 1) && before.distance != Some(1);
    (!before.is(Verdict::Loss) || hastens).then_some(Cause::AllowsWin(allowed))
}
