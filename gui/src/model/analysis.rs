//! The Analyse page: moving through a game's tree, changing it, and what the engine makes of it.

use std::collections::HashMap;

use lianzhu_protocol::{Go, Info};
use lianzhu_rules::{Game, Move, NodeId, Outcome, Point, Side};

use super::document::{Document, foul_of};
use super::effects::{Notice, Slot};
use super::engines::{Found, Search};
use super::settings::EngineId;
use super::shared::{Page, Shared};

/// The number of best moves shown.
pub const CANDIDATES: usize = 4;

// The engine takes a short look at the cursor, skims the rest of the line for the graph, takes a
// long look at the cursor, and then rests.
const SHORT_LOOK_MS: u64 = 500;
const SKIM_MS: u64 = 60;
const LONG_LOOK_MS: u64 = 10_000;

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

#[derive(Debug, Default)]
struct Study {
    /// Best first. Each has a move, and all its moves are legal.
    lines: Vec<Info>,
    /// The time given to the last search that ran to its end.
    searched_ms: Option<u64>,
}

#[derive(Debug, Default)]
pub struct Analysis {
    pub engine_off: bool,
    pub hovered: Option<Point>,
    /// The engine that made the studies.
    analyst: EngineId,
    studies: HashMap<NodeId, Study>,
}

/// A side's expected result as Black's, or the other way round.
fn for_black(side: Side, rate: f64) -> f64 {
    if side == Side::Black { rate } else { 1.0 - rate }
}

/// As many of the moves as can be played.
fn legal_part(game: &Game, moves: &[Move]) -> Vec<Move> {
    let mut game = game.clone();
    moves.iter().copied().take_while(|&next| game.play(next).is_ok()).collect()
}

impl Analysis {
    pub fn lines(&self, node: NodeId) -> &[Info] {
        self.studies.get(&node).filter(|_| !self.engine_off).map_or(&[], |study| &study.lines)
    }

    /// Black's expected result at each node of a line, where it is known.
    pub fn outlooks(line: &[NodeId], shared: &Shared) -> Vec<Option<f64>> {
        let mut rates: Vec<_> = line.iter().map(|at| shared.outlooks.get(at).copied()).collect();
        if let Some((&end, rate)) = line.last().zip(rates.last_mut()) {
            match shared.document.tree().game_at(end).outcome() {
                Some(Outcome::Win(side)) => *rate = Some(for_black(side, 1.0)),
                Some(Outcome::Draw) => *rate = Some(0.5),
                None => {}
            }
        }
        rates
    }

    pub(super) fn update(&mut self, event: AnalysisEvent, shared: &mut Shared) {
        let document = &mut shared.document;
        let cursor = document.cursor;
        match event {
            AnalysisEvent::Move(next) => explore(next, shared),
            AnalysisEvent::Go(step) => document.cursor = target(step, document).unwrap_or(cursor),
            AnalysisEvent::Hover(point) => self.hovered = point,
            AnalysisEvent::ToggleEngine => self.engine_off ^= true,
            AnalysisEvent::Comment(node, text) => {
                if node == cursor && document.tree().notes(node).comment != text {
                    document.edit().notes_mut(node).comment = text;
                }
            }
            AnalysisEvent::Promote => document.edit().promote(cursor),
            AnalysisEvent::Delete => {
                let Some(parent) = document.tree().parent(cursor) else { return };
                document.edit().remove(cursor);
                document.cursor = parent;
            }
        }
        self.hovered.take_if(|_| shared.document.cursor != cursor);
    }

    pub(super) fn settle(&mut self, shared: &mut Shared) {
        self.hovered.take_if(|_| shared.page != Page::Analyse);
        if self.analyst != shared.settings.analyst {
            self.forget(shared);
        }
    }

    pub(super) fn forget(&mut self, shared: &mut Shared) {
        let analyst = shared.settings.analyst;
        *self = Analysis { engine_off: self.engine_off, analyst, ..Analysis::default() };
        shared.outlooks.clear();
    }

    pub(super) fn search(&self, shared: &Shared) -> Option<Search> {
        let document = &shared.document;
        if self.engine_off || document.setup.is_some() {
            return None;
        }
        let ask = |node, ms, lines: usize| {
            let searched_ms = self.studies.get(&node).and_then(|study| study.searched_ms);
            let game = (searched_ms < Some(ms)).then(|| document.tree().game_at(node))?;
            let go = Go { movetime: Some(ms), multipv: Some(lines as u32), ..Go::default() };
            let (slot, engine) = (Slot::Analyst, self.analyst);
            (!game.is_over()).then_some(Search { slot, engine, go, node, game })
        };
        // From the end backwards: what the engine proves late in a game helps it earlier.
        let line = document.line(document.cursor).into_iter().rev();
        let mut unrated = line.filter(|node| !shared.outlooks.contains_key(node));
        ask(document.cursor, SHORT_LOOK_MS, CANDIDATES)
            .or_else(|| unrated.find_map(|node| ask(node, SKIM_MS, 1)))
            .or_else(|| ask(document.cursor, LONG_LOOK_MS, CANDIDATES))
    }

    pub(super) fn learn(&mut self, Found { search, lines, spent }: Found, shared: &mut Shared) {
        let mut sound: Vec<Info> = Vec::new();
        for line in lines {
            let pv = legal_part(&search.game, &line.pv);
            if !pv.is_empty() && sound.iter().all(|better| better.pv[0] != pv[0]) {
                sound.push(Info { pv, ..line });
            }
        }
        sound.truncate(CANDIDATES);
        let study = self.studies.entry(search.node).or_default();
        // A longer search starts shallow: the last one's lines stand until it has caught up.
        let depth = |lines: &[Info]| lines.first().map(|line| line.depth);
        if spent.is_some() || depth(&sound) >= depth(&study.lines) {
            if let Some(rate) = sound.first().and_then(Info::win_rate) {
                shared.outlooks.insert(search.node, for_black(search.game.to_move(), rate));
            }
            study.lines = sound;
        }
        study.searched_ms = spent.and(search.go.movetime).or(study.searched_ms);
    }
}

fn explore(next: Move, Shared { document, outbox, .. }: &mut Shared) {
    let (game, cursor) = (document.game(), document.cursor);
    if let Some(known) = document.tree().find(cursor, next) {
        document.cursor = known;
    } else if game.check(next).is_ok() {
        match foul_of(&game, next) {
            Some((point, foul)) => outbox.notify(Notice::Foul(point, foul)),
            None => document.cursor = document.edit().add(cursor, next).unwrap_or(cursor),
        }
    }
}

fn target(step: Step, document: &Document) -> Option<NodeId> {
    let (tree, cursor) = (document.tree(), document.cursor);
    let siblings = || tree.parent(cursor).into_iter().flat_map(|parent| tree.children(parent));
    match step {
        Step::Start => Some(NodeId::ROOT),
        Step::Back => tree.parent(cursor),
        Step::Forward => tree.children(cursor).next(),
        Step::End => tree.line_from(cursor).last(),
        Step::PreviousVariation => siblings().take_while(|&node| node != cursor).last(),
        Step::NextVariation => siblings().skip_while(|&node| node != cursor).nth(1),
        // A widget may still name a node of the game that was open a moment ago.
        Step::To(node) => tree.contains(node).then_some(node),
    }
}
