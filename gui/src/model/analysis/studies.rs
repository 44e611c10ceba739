//! What the engine makes of the positions of a line, and which of them it should look at next.

use std::collections::HashMap;

use lianzhu_arena::analysis::Outlook;
use lianzhu_protocol::{Go, Info};
use lianzhu_rules::{NodeId, Verdict};

use super::lines::{after_forced_replies, confined_moves, sound_lines};
use crate::model::engines::{Found, Search};
use crate::model::library::{Change, memory};
use crate::model::shared::Shared;

// The engine takes a short look at the cursor, skims the rest of the line for the graph, tries to
// carry each proof a position further, and takes as long a look at the cursor as the user has set.
const SHORT_LOOK_MS: u64 = 500;
const SKIM_MS: u64 = 60;
const PROVING_MS: u64 = 1500;

#[derive(Debug, Default)]
struct Study {
    /// Best first.
    lines: Vec<Info>,
    /// The times of the searches that have run to their end; `None` for one that had no limit.
    searched: Vec<Option<u64>>,
}

#[derive(Debug, Default)]
pub struct Studies(HashMap<NodeId, Study>);

impl Studies {
    pub fn lines(&self, node: NodeId) -> &[Info] {
        self.0.get(&node).map_or(&[], |study| &study.lines)
    }

    pub fn search(&self, shared: &Shared) -> Option<Search> {
        let (document, settings) = (&shared.document, shared.settings.analysis);
        let ask = |node, go: Go| {
            let done = self.0.get(&node).is_some_and(|it| it.searched.contains(&go.movetime));
            let game = after_forced_replies((!done).then(|| document.tree().game_at(node))?);
            let go = Go { searchmoves: confined_moves(&document.turns_at(node)), ..go };
            (!game.is_over()).then(|| Search::analysing(game, node, shared.settings.analyst, go))
        };
        let look = |ms, lines| Go { movetime: Some(ms), multipv: Some(lines), ..Go::default() };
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
        ask(document.cursor, look(SHORT_LOOK_MS, settings.lines()))
            .or_else(|| unrated.find_map(|ply| ask(line[ply], look(SKIM_MS, 1))))
            .or_else(|| beside_proof.find_map(|ply| ask(line[ply], look(PROVING_MS, 1))))
            .or_else(|| ask(document.cursor, settings.go()))
    }

    pub fn learn(&mut self, Found { search, lines, answer, .. }: Found, shared: &mut Shared) {
        let (tree, game) = (shared.document.tree(), search.turns.game());
        let forced = &game.moves()[tree.game_at(search.node).moves().len()..];
        let mut sound = sound_lines(lines, game, forced);
        sound.truncate(shared.settings.analysis.lines() as usize);
        let study = self.0.entry(search.node).or_default();
        study.searched.extend(answer.map(|_| search.go.movetime));
        // A longer search starts shallow: the last one's lines stand until it has caught up.
        let depth = |lines: &[Info]| lines.first().map(|line| line.depth);
        if answer.is_none() && depth(&sound) < depth(&study.lines) {
            return;
        }
        if let Some(outlook) = sound.first().and_then(Outlook::of_info) {
            shared.outlooks.learn(search.node, outlook);
        }
        // The game may go on with a proven move that is not the best.
        for proof in sound.iter().filter_map(Outlook::of_info).filter(|it| it.verdict.is_some()) {
            let first = proof.line[0];
            if let Some((next, outlook)) = tree.find(search.node, first).zip(proof.after(first)) {
                shared.outlooks.learn(next, outlook);
            }
        }
        let is_deeper = depth(&sound) > depth(&study.lines);
        let is_proof = sound.first().and_then(|line| line.score?.verdict()).is_some();
        let is_long =
            search.go.infinite || search.go.movetime == shared.settings.analysis.go().movetime;
        let is_settled = answer.is_some() || (search.go.infinite && is_deeper);
        // The best of the moves that an opening rule leaves is not the position's best.
        if is_settled && (is_proof || is_long) && search.go.searchmoves.is_empty() {
            let (game, engine) = (tree.game_at(search.node), shared.engine_name(search.engine));
            for (game, analysis) in memory::of_lines(&game, &sound, &engine) {
                shared.outbox.change(Change::Remember(game, analysis));
            }
        }
        if search.node == shared.document.cursor || study.lines.is_empty() {
            study.lines = sound;
        }
    }
}
