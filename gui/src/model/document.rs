//! The game that is open: its tree, its file, and the place being studied.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_rules::{Game, GameTree, Move, NodeId, Rules};

#[derive(Clone, Debug)]
pub struct Document {
    /// Every game of the file, so that saving loses none. Never empty. Shared with the thread that
    /// writes it to disk.
    pub games: Arc<Vec<GameTree>>,
    pub index: usize,
    /// The position on the Analyse and Lab pages.
    pub cursor: NodeId,
    pub file: Option<PathBuf>,
    /// Whether it holds work that no file of the user's does. A game merely played is not work.
    pub unsaved: bool,
}

impl Document {
    /// Opens the first game, at the end of its main line. `games` must not be empty.
    pub fn new(games: Vec<GameTree>) -> Document {
        let cursor = games[0].main_end();
        Document { games: Arc::new(games), index: 0, cursor, file: None, unsaved: false }
    }

    pub fn tree(&self) -> &GameTree {
        &self.games[self.index]
    }

    pub fn tree_mut(&mut self) -> &mut GameTree {
        &mut Arc::make_mut(&mut self.games)[self.index]
    }

    /// The tree, for a change that the user would be sorry to lose.
    pub fn edit(&mut self) -> &mut GameTree {
        self.unsaved = true;
        self.tree_mut()
    }

    pub fn rules(&self) -> Rules {
        self.tree().rules()
    }

    pub fn game(&self) -> Game {
        self.tree().game_at(self.cursor)
    }

    /// The line through the cursor, from the root to its end.
    pub fn line(&self) -> Vec<NodeId> {
        let mut line = self.tree().path(self.cursor);
        line.extend(self.tree().line_from(self.cursor).skip(1));
        line
    }

    /// The moves to a node: a name for it that survives being written to disk.
    pub fn address(&self, node: NodeId) -> String {
        let moves = self.tree().path(node).into_iter().filter_map(|at| self.tree().move_at(at));
        moves.map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The node at an address, or the last one on the way there.
    pub fn locate(&self, address: &str) -> NodeId {
        let moves = address.split_whitespace().map_while(|word| word.parse::<Move>().ok());
        let nodes = moves.scan(NodeId::ROOT, |node, next| {
            *node = self.tree().find(*node, next)?;
            Some(*node)
        });
        nodes.last().unwrap_or(NodeId::ROOT)
    }
}
