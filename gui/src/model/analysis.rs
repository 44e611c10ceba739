//! The Analyse page: moving through a game's tree, changing it, and what the engine makes of it.

use std::collections::HashMap;

use lianzhu_arena::analysis::{Outlook, forced_reply};
use lianzhu_protocol::{Go, Info};
use lianzhu_rules::{Game, Move, NodeId, Player, Point, Score, Turns, Verdict};

use super::document::{Document, foul_of};
use super::effects::{Notice, Slot};
use super::engines::{Found, Search};
use super::outlooks::Outlooks;
use super::settings::EngineId;
use super::shared::{Page, Shared};

/// The number of best moves shown.
pub const CANDIDATES: usize = 4;

// The engine takes a short look at the cursor, skims the rest of the line for the graph, tries to
// carry each proof a position further, takes a long look at the cursor, and then rests.
const SHORT_LOOK_MS: u64 = 500;
const SKIM_MS: u64 = 60;
const PROVING_MS: u64 = 1500;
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
    /// The times of the searches that have run to their end.
    searched_ms: Vec<u64>,
}

#[derive(Debug, Default)]
pub struct Analysis {
    pub engine_off: bool,
    pub hovered: Option<Point>,
    /// The engine that made the studies.
    analyst: EngineId,
    studies: HashMap<NodeId, Study>,
}

/// The position after all the replies that are forced. An engine plays those without looking
/// further, so it is asked about this one instead.
fn after_forced_replies(mut game: Game) -> Game {
    while let Some(reply) = forced_reply(&game) {
        let mut after = game.clone();
        if after.play(reply).is_err() || after.is_over() {
            break;
        }
        game = after;
    }
    game
}

/// The moves that an opening rule leaves, if it narrows the choice.
fn confined_moves(turns: &Turns) -> Vec<Move> {
    let allowed = if turns.in_opening() { turns.allowed_points() } else { Vec::new() };
    let is_narrow = allowed.len() < turns.game().legal_points().len();
    allowed.into_iter().filter(|_| is_narrow).map(Move::Place).collect()
}

/// A line as the other side sees it, one move earlier.
fn preceded(line: Info, played: &Move) -> Info {
    Info {
        depth: line.depth.map(|depth| depth.saturating_add(1)),
        score: line.score.map(|score| match score {
            Score::Estimate(estimate) => Score::Estimate(estimate.saturating_neg()),
            Score::Win(plies) => Score::Loss(plies.saturating_add(1)),
            Score::Loss(plies) => Score::Win(plies.saturating_add(1)),
            Score::Draw => Score::Draw,
        }),
        winrate: line.winrate.map(|rate| 1000_u32.saturating_sub(rate)),
        proven: line.proven.map(|verdict| -verdict),
        pv: [*played].into_iter().chain(line.pv).collect(),
        ..line
    }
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
                    document.comment(text);
                }
            }
            AnalysisEvent::Promote => document.edit(&document.tree().path(cursor), |tree| {
                tree.promote(cursor);
                cursor
            }),
            AnalysisEvent::Delete => {
                let Some(parent) = document.tree().parent(cursor) else { return };
                document.edit(&[parent], |tree| {
                    tree.remove(cursor);
                    parent
                });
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
        shared.outlooks = Outlooks::default();
    }

    pub(super) fn search(&self, shared: &Shared) -> Option<Search> {
        let document = &shared.document;
        if self.engine_off || document.draft.is_some() {
            return None;
        }
        let ask = |node, ms, lines: usize| {
            let done = self.studies.get(&node).is_some_and(|it| it.searched_ms.contains(&ms));
            let game = (!done).then(|| document.tree().game_at(node))?;
            let game = after_forced_replies(game);
            let searchmoves = confined_moves(&document.turns_at(node));
            let go = Go {
                movetime: Some(ms),
                multipv: Some(lines as u32),
                searchmoves,
                ..Go::default()
            };
            let (slot, engine) = (Slot::Analyst, self.analyst);
            (!game.is_over()).then(|| Search {
                slot,
                engine,
                go,
                node,
                turns: Turns::new(game, Player::First),
            })
        };
        let line = document.line(document.cursor);
        let outlooks = shared.outlooks.along(&line, document.tree());
        let verdict = |ply: usize| outlooks.get(ply)?.as_ref()?.verdict;
        let is_decided = |ply| matches!(verdict(ply), Some(Verdict::Win | Verdict::Loss));
        // From the end backwards: what the engine proves late in a game helps it earlier.
        let plies = (0..line.len()).rev().filter(|&ply| line[ply] != document.cursor);
        let mut unrated = plies.clone().filter(|&ply| outlooks[ply].is_none());
        let mut beside_proof = plies.filter(|&ply| {
            verdict(ply).is_none() && (is_decided(ply + 1) || is_decided(ply.saturating_sub(1)))
        });
        ask(document.cursor, SHORT_LOOK_MS, CANDIDATES)
            .or_else(|| unrated.find_map(|ply| ask(line[ply], SKIM_MS, 1)))
            .or_else(|| beside_proof.find_map(|ply| ask(line[ply], PROVING_MS, 1)))
            .or_else(|| ask(document.cursor, LONG_LOOK_MS, CANDIDATES))
    }

    pub(super) fn learn(&mut self, Found { search, lines, answer }: Found, shared: &mut Shared) {
        let game = search.turns.game();
        let tree = shared.document.tree();
        let forced = &game.moves()[tree.game_at(search.node).moves().len()..];
        let mut sound: Vec<Info> = Vec::new();
        for line in lines {
            let pv = legal_part(game, &line.pv);
            let line = forced.iter().rfold(Info { pv, ..line }, preceded);
            let is_new = sound.iter().all(|better| better.pv.first() != line.pv.first());
            if line.pv.len() > forced.len() && is_new {
                sound.push(line);
            }
        }
        sound.truncate(CANDIDATES);
        let study = self.studies.entry(search.node).or_default();
        // A longer search starts shallow: the last one's lines stand until it has caught up.
        let depth = |lines: &[Info]| lines.first().map(|line| line.depth);
        if answer.is_some() || depth(&sound) >= depth(&study.lines) {
            if let Some(outlook) = sound.first().and_then(Outlook::of_info) {
                shared.outlooks.learn(search.node, outlook);
            }
            // The game may go on with a proven move that is not the best.
            for proof in sound.iter().filter_map(Outlook::of_info).filter(|it| it.verdict.is_some())
            {
                let first = proof.line[0];
                if let Some((next, outlook)) = tree.find(search.node, first).zip(proof.after(first))
                {
                    shared.outlooks.learn(next, outlook);
                }
            }
            if search.go.multipv > Some(1) || study.lines.is_empty() {
                study.lines = sound;
            }
        }
        study.searched_ms.extend(answer.and(search.go.movetime));
    }
}

fn explore(next: Move, Shared { document, outbox, .. }: &mut Shared) {
    let (game, cursor) = (document.game(), document.cursor);
    if let Some(known) = document.tree().find(cursor, next) {
        document.cursor = known;
    } else if game.check(next).is_ok() {
        match foul_of(&game, next) {
            Some((point, foul)) => outbox.notify(Notice::Foul(point, foul)),
            None => document.edit(&[cursor], |tree| tree.add(cursor, next).unwrap_or(cursor)),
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
