//! From SGF's nodes to game trees. A fault in a game's trunk is an error; a fault in a variation
//! costs that variation alone.

use std::collections::VecDeque;
use std::mem::take;

use lianzhu_rules::{Game, GameTree, Move, NodeId, Notes, Side, TreeCursor, printable};

use super::header::Header;
use super::node::{is_resignation, read_move};
use super::syntax::Scanner;
use crate::reading::{Reading, play_as};
use crate::{Fault, Limit, Oddity, Place, ReadError, rule_names};

/// Where a game begins: at the root, or wherever stones are set up later, since a game tree can
/// hold set-up stones only at its start.
struct Beginning<'a> {
    nodes: Scanner<'a>,
    /// The bracket that opens the variation that it is in.
    variation: Place,
    before: Game,
}

/// Adds the game whose bracket comes next, and any that later set-ups begin.
pub(super) fn add_games(mut trunk: Scanner, reading: &mut Reading) -> Result<(), ReadError> {
    let place = trunk.place();
    trunk.eat('(');
    let header = Header::read(trunk.clone());
    let named = header.rule(reading);
    let rules = reading.rules(place, header.size()?, named)?;
    let trees = reading.with_fitting_rules(place, rules, named.is_some(), |reading, rules| {
        let first = Beginning { nodes: trunk.clone(), variation: place, before: Game::new(rules) };
        Builder { root: trunk.place(), reading, waiting: [first].into() }.trees(place)
    })?;
    if let Some(game) =
        trees.first().filter(|_| named.is_none()).and_then(|tree| header.other_game(tree))
    {
        reading.warn(place, Oddity::OtherGame(game));
    }
    if let Some(Err(cause)) = trees.first().map(GameTree::check_opening) {
        reading.warn(place, Oddity::Opening(printable(&cause.to_string()).into_owned()));
    }
    trees.into_iter().try_for_each(|tree| reading.add_game(place, tree, named.is_some()))
}

struct Builder<'a, 'r, 's> {
    /// Where the game's first node is.
    root: Place,
    reading: &'r mut Reading<'s>,
    waiting: VecDeque<Beginning<'a>>,
}

/// The moves of one variation, all found legal or forced, each with the notes that belong to it.
#[derive(Default)]
struct Line {
    /// The notes before the first move.
    leading: Notes,
    moves: Vec<(Move, Notes)>,
    /// The side that has `resign` for a move.
    resigned: Option<Side>,
    /// Whether the variation's branches still follow.
    whole: bool,
}

impl<'a> Builder<'a, '_, '_> {
    fn trees(mut self, trunk: Place) -> Result<Vec<GameTree>, ReadError> {
        let mut trees = Vec::new();
        while let Some(beginning) = self.waiting.pop_front() {
            let variation = beginning.variation;
            match self.tree(beginning) {
                Ok(tree) => trees.push(tree),
                Err(error) if variation == trunk => return Err(error),
                Err(error) => self.drop_variation(variation, error),
            }
            Limit::Games.check(trees.len() + self.waiting.len())?;
        }
        Ok(trees)
    }

    fn tree(&mut self, mut beginning: Beginning<'a>) -> Result<GameTree, ReadError> {
        let mut tree = beginning.start()?;
        let Beginning { mut nodes, variation, .. } = beginning;
        let root_has_move = nodes.place() == self.root;
        let mut line = self.line(&mut nodes, variation, tree.start(), true)?;
        let our_name = rule_names::name(tree.rules());
        // A root that also holds the first move still describes the whole game.
        if let Some((_, notes)) = line.moves.first_mut().filter(|_| root_has_move) {
            tree.annotate(NodeId::ROOT, &take(notes));
        }
        if tree.notes(NodeId::ROOT).get("RU") == Some(&our_name) {
            tree.notes_mut(NodeId::ROOT).remove("RU");
        }
        if let Some(side) = line.resigned.filter(|_| tree.notes(NodeId::ROOT).get("RE").is_none()) {
            tree.notes_mut(NodeId::ROOT).set("RE", ["W+R", "B+R"][side.index()]);
        }
        let mut cursor = tree.cursor(NodeId::ROOT);
        if line.attach(&mut cursor) {
            self.branches(nodes, &mut cursor)?;
        }
        Ok(tree)
    }

    /// Adds the variations that come next, with theirs in turn.
    fn branches(&mut self, mut text: Scanner<'a>, at: &mut TreeCursor) -> Result<(), ReadError> {
        // The number of moves before each variation that is open.
        let mut depths: Vec<usize> = Vec::new();
        loop {
            let variation = text.place();
            if text.eat('(') {
                depths.push(at.depth());
                let line = self.line(&mut text, variation, at.game(), false);
                let line = line.map_err(|error| self.drop_variation(variation, error));
                if !line.is_ok_and(|line| line.attach(at)) {
                    text.skip_to_close()?;
                }
            } else if let Some(depth) = depths.pop() {
                text.eat(')');
                while at.depth() > depth {
                    at.back();
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Plays through the nodes up to the next bracket, without touching the tree.
    fn line(
        &mut self,
        nodes: &mut Scanner<'a>,
        variation: Place,
        before: &Game,
        is_trunk: bool,
    ) -> Result<Line, ReadError> {
        let mut game = before.clone();
        let mut line = Line::default();
        let already_set_up = is_trunk.then(|| nodes.place());
        while let (bookmark, Some(node)) = (nodes.clone(), nodes.next()) {
            if Some(node.place) != already_set_up && node.changes_position(&game)? {
                self.reading.warn(node.place, Oddity::LateSetup);
                let before = Game::from_board(game.board().clone(), game.to_move()).unwrap_or(game);
                self.waiting.push_back(Beginning { nodes: bookmark, variation, before });
                return Ok(line);
            }
            for (side, value) in node.moves() {
                if is_resignation(value) {
                    line.resigned = Some(side);
                    continue;
                }
                let next = read_move(value, game.rules().size()).map_err(|f| f.at(node.place))?;
                if node.is_forced() && side == game.to_move() && game.force(next).is_ok() {
                    line.moves.push((next, Notes::default()));
                } else if next == Move::Pass && !game.can_pass() {
                    self.reading.warn(node.place, Oddity::SkippedPass);
                } else if game.is_over() && !is_trunk {
                    self.reading.warn(node.place, Oddity::AfterTheEnd(next));
                    return Ok(line);
                } else {
                    let known = game.moves().len();
                    self.play_as(&mut game, side, next, node.place)?;
                    line.moves.extend(game.moves()[known..].iter().map(|&m| (m, Notes::default())));
                }
            }
            let notes = line.moves.last_mut().map_or(&mut line.leading, |last| &mut last.1);
            node.add_notes_to(notes);
        }
        Ok(Line { whole: true, ..line })
    }

    fn play_as(
        &mut self,
        game: &mut Game,
        side: Side,
        next: Move,
        place: Place,
    ) -> Result<(), ReadError> {
        if side != game.to_move() && game.check(next).is_ok() && game.play(Move::Pass).is_ok() {
            self.reading.warn(place, Oddity::ImpliedPass);
        }
        play_as(game, side, next).map_err(|fault| fault.at(place))
    }

    fn drop_variation(&mut self, variation: Place, error: ReadError) {
        self.reading.warn(error.place.unwrap_or(variation), Oddity::DroppedVariation(error.fault));
    }
}

impl Beginning<'_> {
    /// Passes the nodes before the first move, and returns the tree with no moves that they make.
    fn start(&mut self) -> Result<GameTree, ReadError> {
        let mut board = self.before.board().clone();
        let mut to_move = self.before.to_move();
        let mut notes = Notes::default();
        for node in self.nodes.clone() {
            node.set_up(&mut board)?;
            to_move = node.named_turn().unwrap_or(to_move);
            if node.mover().is_some() {
                break;
            }
            node.add_notes_to(&mut notes);
            self.nodes.next();
        }
        // The first move says whose turn it is more reliably than `PL`, which is often missing.
        let mover = self.nodes.clone().main_line().find_map(|node| node.mover());
        let start = Game::from_board(board, mover.unwrap_or(to_move))
            .map_err(|error| Fault::from(error).at(self.variation))?;
        let mut tree = GameTree::from_game(&start);
        tree.annotate(NodeId::ROOT, &notes);
        Ok(tree)
    }
}

impl Line {
    /// Adds the moves to the tree, and says whether the variation's branches follow them.
    fn attach(mut self, cursor: &mut TreeCursor) -> bool {
        for (next, notes) in self.moves {
            cursor.force(next).expect("the line was played from this position");
            // Notes before a variation's first move are about that move, not about its siblings.
            cursor.annotate(&take(&mut self.leading));
            cursor.annotate(&notes);
        }
        cursor.annotate(&self.leading);
        self.whole
    }
}
