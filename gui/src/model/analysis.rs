//! Studying a game: moving through its tree, changing it, and what the engine makes of it.

use std::collections::HashMap;

use lianzhu_protocol::{Go, Info};
use lianzhu_rules::{Game, Move, NodeId, Outcome, Point, Side};

use super::engines::{Purpose, Question};
use super::{Model, Notice, SetupEvent};

/// The number of best moves shown.
pub const CANDIDATES: usize = 4;

#[derive(Debug)]
pub enum AnalysisEvent {
    Move(Move),
    Go(Step),
    Hover(Option<Point>),
    ToggleEngine,
    Comment(NodeId, String),
    Promote,
    /// Removes the move at the cursor, with all that follows it.
    Delete,
    /// Turns to another game of the same file.
    SelectGame(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Start,
    Back,
    Forward,
    End,
    PreviousVariation,
    NextVariation,
    To(NodeId),
}

/// How long a position has been looked at. The engine glances at the cursor, skims the rest of the
/// line for the graph, ponders the cursor, and then rests.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Stage {
    Skim,
    Glance,
    Ponder,
}

impl Stage {
    pub fn go(self) -> Go {
        let (movetime, lines) = match self {
            Stage::Skim => (60, 1),
            Stage::Glance => (500, CANDIDATES),
            Stage::Ponder => (10_000, CANDIDATES),
        };
        Go { movetime: Some(movetime), multipv: Some(lines as u32), ..Go::default() }
    }
}

#[derive(Debug, Default)]
struct Study {
    /// Best first. Each has a move, and all its moves are legal.
    lines: Vec<Info>,
    finished: Option<Stage>,
}

#[derive(Debug, Default)]
pub struct Analysis {
    pub engine_off: bool,
    pub hovered: Option<Point>,
    studies: HashMap<NodeId, Study>,
    /// Black's expected result, from 0 to 1.
    pub outlook: HashMap<NodeId, f64>,
}

impl Analysis {
    pub fn lines(&self, node: NodeId) -> &[Info] {
        self.studies.get(&node).filter(|_| !self.engine_off).map_or(&[], |study| &study.lines)
    }

    pub(super) fn forget(&mut self) {
        *self = Analysis { engine_off: self.engine_off, ..Analysis::default() };
    }

    fn stage(&self, node: NodeId) -> Option<Stage> {
        self.studies.get(&node)?.finished
    }
}

/// A side's expected result as Black's, or the other way round.
pub fn for_black(side: Side, rate: f64) -> f64 {
    if side == Side::Black { rate } else { 1.0 - rate }
}

/// As many of the moves as can be played.
fn legal_part(game: &Game, moves: &[Move]) -> Vec<Move> {
    let mut game = game.clone();
    moves.iter().copied().take_while(|&next| game.play(next).is_ok()).collect()
}

impl Model {
    /// Black's expected result at each node of a line, where it is known.
    pub fn outlooks(&self, line: &[NodeId]) -> Vec<Option<f64>> {
        let mut rates: Vec<_> =
            line.iter().map(|at| self.analysis.outlook.get(at).copied()).collect();
        if let Some((&end, rate)) = line.last().zip(rates.last_mut()) {
            match self.document.tree().game_at(end).outcome() {
                Some(Outcome::Win(side)) => *rate = Some(for_black(side, 1.0)),
                Some(Outcome::Draw) => *rate = Some(0.5),
                None => {}
            }
        }
        rates
    }

    pub(super) fn on_analysis(&mut self, event: AnalysisEvent) {
        let cursor = self.document.cursor;
        match event {
            AnalysisEvent::Move(Move::Place(point)) if self.is_setting_up() => {
                self.on_setup(SetupEvent::Paint(point));
            }
            _ if self.is_setting_up() => {}
            AnalysisEvent::Move(next) => self.explore(next),
            AnalysisEvent::Go(step) => self.document.cursor = self.destination(step),
            AnalysisEvent::Hover(point) => self.analysis.hovered = point,
            AnalysisEvent::ToggleEngine => self.analysis.engine_off ^= true,
            AnalysisEvent::Comment(node, text) => {
                if node == cursor && self.document.tree().notes(node).comment != text {
                    self.document.edit().notes_mut(node).comment = text;
                }
            }
            AnalysisEvent::Promote => self.document.edit().promote(cursor),
            AnalysisEvent::Delete => {
                let Some(parent) = self.document.tree().parent(cursor) else { return };
                if self.document.tree().path(self.play.head).contains(&cursor) {
                    self.take_over(parent);
                }
                self.document.edit().remove(cursor);
                self.document.cursor = parent;
                self.forget_review();
            }
            AnalysisEvent::SelectGame(index) => {
                if index != self.document.index && index < self.document.games.len() {
                    let cursor = self.document.games[index].main_end();
                    self.open(
                        super::Document { index, cursor, ..self.document.clone() },
                        self.page,
                    );
                }
            }
        }
        if self.document.cursor != cursor {
            self.analysis.hovered = None;
        }
    }

    pub(super) fn study_question(&self) -> Option<Question> {
        if self.analysis.engine_off || self.setup.is_some() || self.review.is_running() {
            return None;
        }
        let (tree, cursor) = (self.document.tree(), self.document.cursor);
        let is_open = |node| tree.children(node).next().is_some() || !tree.game_at(node).is_over();
        let ask = |node, stage| {
            let wanted = self.analysis.stage(node) < Some(stage) && is_open(node);
            wanted.then_some(Question { purpose: Purpose::Study(stage), node })
        };
        // From the end backwards: what the engine proves late in a game helps it earlier.
        let unrated = self.document.line().into_iter().rev();
        let mut unrated = unrated.filter(|node| !self.analysis.outlook.contains_key(node));
        ask(cursor, Stage::Glance)
            .or_else(|| unrated.find_map(|node| ask(node, Stage::Skim)))
            .or_else(|| ask(cursor, Stage::Ponder))
    }

    /// Takes in an engine's lines. `finished` is set for its last ones.
    pub(super) fn learn(&mut self, node: NodeId, lines: Vec<Info>, finished: Option<Stage>) {
        let game = self.document.tree().game_at(node);
        let mut sound: Vec<Info> = Vec::new();
        for line in lines {
            let pv = legal_part(&game, &line.pv);
            if !pv.is_empty() && sound.iter().all(|better| better.pv[0] != pv[0]) {
                sound.push(Info { pv, ..line });
            }
        }
        sound.truncate(CANDIDATES);
        let study = self.analysis.studies.entry(node).or_default();
        // A longer search starts shallow: the last one's lines stand until it has caught up.
        let depth = |lines: &[Info]| lines.first().map(|line| line.depth);
        if finished.is_some() || depth(&sound) >= depth(&study.lines) {
            if let Some(rate) = sound.first().and_then(Info::win_rate) {
                self.analysis.outlook.insert(node, for_black(game.to_move(), rate));
            }
            study.lines = sound;
        }
        study.finished = finished.or(study.finished);
    }

    fn explore(&mut self, next: Move) {
        let (game, cursor) = (self.document.game(), self.document.cursor);
        let forbidden = next.point().filter(|_| game.rules().has_fouls(game.to_move()));
        if let Some(known) = self.document.tree().find(cursor, next) {
            self.document.cursor = known;
        } else if game.check(next).is_err() {
        } else if let Some((point, foul)) = forbidden.and_then(|p| Some((p, game.board().foul(p)?)))
        {
            self.notify(Notice::Foul(point, foul));
        } else if let Ok(node) = self.document.edit().add(cursor, next) {
            self.document.cursor = node;
        }
    }

    fn destination(&self, step: Step) -> NodeId {
        let (tree, cursor) = (self.document.tree(), self.document.cursor);
        let sibling = |offset| {
            let siblings: Vec<_> = tree.children(tree.parent(cursor)?).collect();
            let place = siblings.iter().position(|&node| node == cursor)?;
            siblings.get(place.checked_add_signed(offset)?).copied()
        };
        match step {
            Step::Start => Some(NodeId::ROOT),
            Step::Back => tree.parent(cursor),
            Step::Forward => tree.children(cursor).next(),
            Step::End => tree.line_from(cursor).last(),
            Step::PreviousVariation => sibling(-1),
            Step::NextVariation => sibling(1),
            // A widget may still name a node of the game that was open a moment ago.
            Step::To(node) => tree.nodes().find(|&known| known == node),
        }
        .unwrap_or(cursor)
    }
}
