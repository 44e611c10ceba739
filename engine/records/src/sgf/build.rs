//! From SGF's nodes to game trees. A fault in a game's trunk is an error; a fault in a variation
//! costs that variation alone.

use std::collections::VecDeque;

use lianzhu_rules::{
    Board, Game, GameTree, Move, NodeId, Notes, Point, Property, Rules, Side, Size, TreeCursor,
};

use super::STRUCTURAL;
use super::syntax::{Node, Variation};
use crate::problem::excerpt;
use crate::read::{Reading, play};
use crate::{Fault, Limit, Oddity, Place, ReadError, rule_names};

/// Where a game begins: at the root, or wherever stones are set up later, since a game tree can
/// hold set-up stones only at its start.
struct Beginning {
    variation: usize,
    node: usize,
    before: Game,
}

/// Adds the game that these variations make, and any that later set-ups begin.
pub(super) fn add_games(variations: &[Variation], reading: &mut Reading) -> Result<(), ReadError> {
    let place = variations[0].place;
    let header = |name| {
        let nodes = variations[0].nodes.iter();
        nodes.clone().find_map(|node| Some((node.place, node.values(name).first()?.trim())))
    };
    let size = header("SZ").map(|(place, text)| {
        let (width, height) = text.split_once([':', 'x']).unwrap_or((text, text));
        (width.trim().parse().ok().zip(height.trim().parse().ok()))
            .ok_or_else(|| Fault::unexpected("a size such as SZ[15]", text).at(place))
    });
    let named = header("RU").filter(|(_, name)| !name.is_empty()).and_then(|(place, name)| {
        let rules = rule_names::parse(name);
        if rules.is_none() {
            reading.warn(place, Oddity::UnknownRule(excerpt(name)));
        }
        rules
    });
    let rules = reading.rules(place, size.transpose()?, named)?;
    let trees = reading.with_fitting_rules(place, rules, named.is_some(), |reading, rules| {
        Builder { variations, reading, waiting: VecDeque::new() }.trees(rules)
    })?;
    trees.into_iter().try_for_each(|tree| reading.add_game(place, tree))
}

struct Builder<'a> {
    variations: &'a [Variation],
    reading: &'a mut Reading,
    waiting: VecDeque<Beginning>,
}

/// The moves of one variation, all found legal, each with the notes that belong to it.
#[derive(Default)]
struct Line {
    /// The notes before the first move.
    leading: Notes,
    moves: Vec<(Move, Notes)>,
    /// Whether the variation's branches still follow.
    whole: bool,
}

impl Builder<'_> {
    fn trees(mut self, rules: Rules) -> Result<Vec<GameTree>, ReadError> {
        let mut trees =
            vec![self.tree(&Beginning { variation: 0, node: 0, before: Game::new(rules) })?];
        while let Some(beginning) = self.waiting.pop_front() {
            match self.tree(&beginning) {
                Ok(tree) => trees.push(tree),
                Err(error) if beginning.variation == 0 => return Err(error),
                Err(error) => self.drop_variation(beginning.variation, error),
            }
            Limit::Games.check(trees.len() + self.waiting.len())?;
        }
        Ok(trees)
    }

    fn tree(&mut self, beginning: &Beginning) -> Result<GameTree, ReadError> {
        let (start, first_move) = self.start(beginning)?;
        let mut tree = GameTree::from_game(&start);
        let trunk = &self.variations[beginning.variation];
        let root = tree.notes_mut(NodeId::ROOT);
        trunk.nodes[beginning.node..first_move].iter().for_each(|node| add_notes(root, node));
        let mut line = self.line(beginning.variation, first_move, &start, true)?;
        // A root that also holds the first move still describes the whole game.
        if let (0, 0, Some((_, notes))) = (beginning.variation, first_move, line.moves.first_mut())
        {
            merge(root, std::mem::take(notes));
        }
        if root.get("RU").is_some_and(|name| name == rule_names::name(start.rules())) {
            root.remove("RU");
        }
        let mut cursor = tree.cursor(NodeId::ROOT);
        // Each entry is a variation still to be read, and the number of moves before it.
        let mut waiting: Vec<(usize, usize)> = Vec::new();
        self.attach(line, beginning.variation, &mut cursor, &mut waiting);
        while let Some((variation, depth)) = waiting.pop() {
            while cursor.game().moves().len() > depth {
                cursor.back();
            }
            match self.line(variation, 0, cursor.game(), false) {
                Ok(line) => self.attach(line, variation, &mut cursor, &mut waiting),
                Err(error) => self.drop_variation(variation, error),
            }
        }
        Ok(tree)
    }

    /// The starting position, and the first node of the variation that holds a move.
    fn start(&self, beginning: &Beginning) -> Result<(Game, usize), ReadError> {
        let variation = &self.variations[beginning.variation];
        let nodes = &variation.nodes[beginning.node..];
        let leading = nodes.iter().take_while(|node| movers(node).next().is_none()).count();
        let mut board = beginning.before.board().clone();
        let mut to_move = beginning.before.to_move();
        for node in nodes.iter().take(leading + 1) {
            set_up(&mut board, node)?;
            to_move = named_turn(node).unwrap_or(to_move);
        }
        // The first move says whose turn it is more reliably than `PL`, which is often missing.
        let later = std::iter::successors(variation.branches.first(), |&&index| {
            self.variations[index].branches.first()
        });
        let mut main_line = nodes.iter().chain(later.flat_map(|&i| &self.variations[i].nodes));
        let mover = main_line.find_map(|node| movers(node).next()).map(|(side, _)| side);
        let start = Game::from_board(board, mover.unwrap_or(to_move))
            .map_err(|error| Fault::from(error).at(variation.place))?;
        Ok((start, beginning.node + leading))
    }

    /// Plays through a variation from its node `from`, without touching the tree.
    fn line(
        &mut self,
        variation: usize,
        from: usize,
        before: &Game,
        is_trunk: bool,
    ) -> Result<Line, ReadError> {
        let mut game = before.clone();
        let mut line = Line::default();
        for (index, node) in self.variations[variation].nodes.iter().enumerate().skip(from) {
            if !(is_trunk && index == from) && changes_position(&game, node)? {
                self.reading.warn(node.place, Oddity::LateSetup);
                let before = Game::from_board(game.board().clone(), game.to_move()).unwrap_or(game);
                self.waiting.push_back(Beginning { variation, node: index, before });
                return Ok(line);
            }
            for (side, value) in movers(node) {
                let next = read_move(value, game.rules().size()).map_err(|f| f.at(node.place))?;
                if next == Move::Pass && !game.can_pass() {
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
            add_notes(line.moves.last_mut().map_or(&mut line.leading, |last| &mut last.1), node);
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
        if side != game.to_move() && game.check(next).is_ok() {
            let number = game.moves().len() + 1;
            (game.play(Move::Pass))
                .map_err(|_| Fault::OutOfTurn { number, side, played: next }.at(place))?;
            self.reading.warn(place, Oddity::ImpliedPass);
        }
        play(game, next).map_err(|fault| fault.at(place))
    }

    fn attach(
        &self,
        line: Line,
        variation: usize,
        cursor: &mut TreeCursor,
        waiting: &mut Vec<(usize, usize)>,
    ) {
        // Notes before a variation's first move are about that move, not about its siblings.
        let mut leading = line.leading;
        for (next, notes) in line.moves {
            cursor.play(next).expect("the line was played from this position");
            merge(cursor.notes_mut(), std::mem::take(&mut leading));
            merge(cursor.notes_mut(), notes);
        }
        merge(cursor.notes_mut(), leading);
        if line.whole {
            let depth = cursor.game().moves().len();
            waiting.extend(self.variations[variation].branches.iter().rev().map(|&i| (i, depth)));
        }
    }

    fn drop_variation(&mut self, variation: usize, error: ReadError) {
        let place = error.place.unwrap_or(self.variations[variation].place);
        self.reading.warn(place, Oddity::DroppedVariation(error.fault));
    }
}

/// The node's moves, of which the standard allows one.
fn movers(node: &Node) -> impl Iterator<Item = (Side, &str)> {
    node.properties.iter().flat_map(|property| {
        let side = [("B", Side::Black), ("W", Side::White)].into_iter();
        let side = side.filter(|&(name, _)| name == property.name).map(|(_, side)| side).next();
        property.values.iter().filter_map(move |value| Some((side?, value.as_str())))
    })
}

fn named_turn(node: &Node) -> Option<Side> {
    match node.values("PL").first()?.trim() {
        "B" | "b" | "1" => Some(Side::Black),
        "W" | "w" | "2" => Some(Side::White),
        _ => None,
    }
}

fn changes_position(game: &Game, node: &Node) -> Result<bool, ReadError> {
    let changes_turn = movers(node).next().is_none() && named_turn(node) == Some(!game.to_move());
    if ["AB", "AW", "AE"].iter().all(|name| node.values(name).is_empty()) {
        return Ok(changes_turn);
    }
    let mut board = game.board().clone();
    set_up(&mut board, node)?;
    Ok(changes_turn || board != *game.board())
}

fn set_up(board: &mut Board, node: &Node) -> Result<(), ReadError> {
    for (name, stone) in [("AE", None), ("AB", Some(Side::Black)), ("AW", Some(Side::White))] {
        if let Some(extra) = node.values(name).get(board.size().area()) {
            return Err(
                Fault::unexpected("no more stones than the board has points", extra).at(node.place)
            );
        }
        for value in node.values(name).iter().filter(|value| !value.trim().is_empty()) {
            // `aa:cc` is the rectangle between two corners.
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let corner = |text| read_point(text, board.size()).map_err(|f| f.at(node.place));
            let (from, to) = (corner(from)?, corner(to)?);
            for col in from.col.min(to.col)..=from.col.max(to.col) {
                for row in from.row.min(to.row)..=from.row.max(to.row) {
                    board.set(Point::new(col, row), stone);
                }
            }
        }
    }
    Ok(())
}

fn read_move(value: &str, size: Size) -> Result<Move, Fault> {
    match value.trim().to_ascii_lowercase().as_str() {
        "" | "pass" => Ok(Move::Pass),
        "tt" if size.width <= 19 && size.height <= 19 => Ok(Move::Pass),
        _ => read_point(value, size).map(Move::Place),
    }
}

fn read_point(value: &str, size: Size) -> Result<Point, Fault> {
    let point = match value.trim().to_ascii_lowercase().as_bytes() {
        &[x @ b'a'..=b'z', y @ b'a'..=b'z'] => {
            size.from_top_left(i64::from(x - b'a'), i64::from(y - b'a'))
        }
        _ => match value.trim().parse() {
            Ok(point) => size.contains(point).then_some(point),
            Err(_) => return Err(Fault::unexpected("a point as two letters, such as hh", value)),
        },
    };
    point.ok_or_else(|| Fault::OffBoard(excerpt(value), size))
}

fn add_notes(notes: &mut Notes, node: &Node) {
    let kept = |property: &&Property| !STRUCTURAL.contains(&property.name.as_str());
    let properties = node.properties.iter().filter(kept).cloned().collect();
    merge(notes, Notes { comment: node.values("C").join("\n"), properties });
}

fn merge(notes: &mut Notes, more: Notes) {
    notes.append_comment(&more.comment);
    for property in more.properties {
        let room = notes.properties.len() < Limit::Properties.most();
        match notes.properties.iter_mut().find(|known| known.name == property.name) {
            Some(known) if known.values == property.values => {}
            Some(known) => known.values.extend(property.values),
            None if room => notes.properties.push(property),
            None => {}
        }
    }
}
