//! The game that is open: its tree, its file, and the places being played and studied.

use std::path::PathBuf;
use std::sync::Arc;

use lianzhu_rules::{Board, Foul, Game, GameTree, Move, NodeId, Point, Rules, Side};

/// The stone that a click places; `None` rubs out.
pub type Brush = Option<Side>;

/// A position that is being set up stone by stone.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub board: Board,
    pub to_move: Side,
    pub brush: Brush,
}

#[derive(Clone, Debug)]
pub struct Document {
    /// Every game of the file, so that saving loses none. Never empty. The thread that writes them
    /// shares them for as long as it writes, and only an edit in that time makes a copy.
    pub games: Arc<Vec<GameTree>>,
    /// Grows with every change to `games`, and from one document to the next.
    pub revision: u64,
    pub index: usize,
    /// The position on the Play page. Studying other positions does not move it.
    pub head: NodeId,
    /// The position on the Analyse and Lab pages.
    pub cursor: NodeId,
    pub setup: Option<Setup>,
    pub file: Option<PathBuf>,
    /// Whether it holds work that no file of the user's does. A game merely played is not work.
    pub unsaved: bool,
}

impl Document {
    /// Opens the first game, at the end of its main line. `games` must not be empty.
    pub fn new(games: impl Into<Arc<Vec<GameTree>>>) -> Document {
        let games = games.into();
        Document {
            cursor: games[0].main_end(),
            games,
            revision: 0,
            index: 0,
            head: NodeId::ROOT,
            setup: None,
            file: None,
            unsaved: false,
        }
    }

    /// The same document at another of its games, if it has that one.
    pub fn turned_to(&self, index: usize) -> Option<Document> {
        let cursor = self.games.get(index).filter(|_| index != self.index)?.main_end();
        Some(Document { index, cursor, head: NodeId::ROOT, ..self.clone() })
    }

    pub fn tree(&self) -> &GameTree {
        &self.games[self.index]
    }

    pub fn tree_mut(&mut self) -> &mut GameTree {
        self.revision += 1;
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

    /// The line through a node, from the root to its end.
    pub fn line(&self, node: NodeId) -> Vec<NodeId> {
        let mut line = self.tree().path(node);
        line.extend(self.tree().line_from(node).skip(1));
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

/// Why a move is forbidden, if it is. The rules allow it as a way to lose; the window does not.
pub fn foul_of(game: &Game, next: Move) -> Option<(Point, Foul)> {
    let point = next.point().filter(|_| game.rules().has_fouls(game.to_move()))?;
    Some((point, game.board().foul(point)?))
}
