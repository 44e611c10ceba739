//! Puzzle sets in the JSON of the Renju Web App: `puzzles`, each laid over `defaultSettings`.

use lianzhu_rules::{Board, Game, GameTree, Move, NodeId, Point, Rules, Side, Size, Sketch};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::played::describe;
use crate::problem::excerpt;
use crate::reading::Reading;
use crate::sgf::{KIND, PUZZLE};
use crate::{Fault, Limit, Place, ReadError};

/// A smaller board is the top left corner of this one, whose names its points keep.
const FULL: Size = Size::new(15, 15);
const PASS: &str = "A0";
const TITLE_PAGE: u32 = 0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Set {
    #[serde(default)]
    default_settings: Map<String, Value>,
    puzzles: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Puzzle {
    title: String,
    comment: String,
    /// Black's and White's in turn.
    stones: String,
    black_stones: String,
    white_stones: String,
    /// Each as `G7,A`.
    labels: Vec<String>,
    side: Option<u32>,
    rule: Option<u32>,
    size: Option<u32>,
    mode: Option<u32>,
}

/// Where the JSON starts, if it has a key of a set.
pub(crate) fn find_set(text: &str) -> Option<usize> {
    let is_key = |name: &str| {
        text.split_once(name).is_some_and(|(_, after)| after.trim_start().starts_with(':'))
    };
    text.find('{').filter(|_| is_key("\"puzzles\"") || is_key("\"defaultSettings\""))
}

pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    Limit::Puzzles.check(text.len())?;
    let set: Set = serde_json::from_str(text).map_err(damaged)?;
    // Every puzzle gets a copy of the settings.
    let settings = Value::Object(set.default_settings.clone()).to_string();
    Limit::Bytes.check(settings.len().saturating_mul(set.puzzles.len()))?;
    reading.extent = Some(set.puzzles.len());
    for (number, own) in (1..).zip(set.puzzles) {
        let place = Place::Entry(number);
        let puzzle = Puzzle::over(&set.default_settings, own);
        if puzzle.as_ref().is_ok_and(|puzzle| puzzle.mode == Some(TITLE_PAGE)) {
            continue;
        }
        match puzzle.and_then(|puzzle| Ok((puzzle.tree(place, reading)?, puzzle.rule()))) {
            Ok((tree, rule)) => reading.add_game(place, tree, rule.is_some())?,
            Err(fault) => reading.skip(|| format!("puzzle {number}"), fault.at(place)),
        }
    }
    Ok(())
}

fn damaged(error: serde_json::Error) -> Fault {
    if error.is_eof() { Fault::CutShort } else { Fault::damaged(error) }
}

impl Puzzle {
    fn over(settings: &Map<String, Value>, own: Value) -> Result<Puzzle, Fault> {
        let mut fields = settings.clone();
        fields.extend(Map::deserialize(own).map_err(damaged)?);
        fields.retain(|_, value| !value.is_null());
        Puzzle::deserialize(fields).map_err(damaged)
    }

    fn rule(&self) -> Option<Rules> {
        match self.rule? {
            1 => Some(Rules::GOMOKU),
            2 => Some(Rules::RENJU),
            _ => None,
        }
    }

    fn tree(&self, place: Place, reading: &mut Reading) -> Result<GameTree, Fault> {
        let side = self.size.unwrap_or(FULL.width.into());
        let rules = reading.rules(place, Some((side, side)), self.rule()).map_err(|it| it.fault)?;
        let mut tree = self.position(rules)?;
        let question = tree.main_end();
        let to_move = tree.main_game().to_move();
        let notes = tree.notes_mut(question);
        notes.append_comment(&self.task(to_move).unwrap_or_default());
        notes.append_comment(self.comment.trim());
        for (at, text) in self.labels.iter().filter_map(|label| label.split_once(',')) {
            notes.add_label(rules.size(), read_point(at, rules.size())?, text);
        }
        let name = format!("{} {}", self.title, place.number());
        describe(tree.notes_mut(NodeId::ROOT), [("GN", name.as_str()), (KIND, PUZZLE)]);
        Ok(tree)
    }

    /// The stones as moves if they leave the right side to move, or else as set up.
    fn position(&self, rules: Rules) -> Result<GameTree, Fault> {
        let size = rules.size();
        let in_turn = read_moves(&self.stones, size)?;
        let black = read_moves(&self.black_stones, size)?;
        let white = read_moves(&self.white_stones, size)?;
        let count = in_turn.len() + black.len() + white.len();
        let to_move = match self.side {
            Some(1) => Side::Black,
            Some(2) => Side::White,
            _ => Side::BOTH[count % 2],
        };
        if count == 0 {
            return Err(Fault::NoMoves);
        }
        if count == in_turn.len()
            && to_move == Side::BOTH[count % 2]
            && let Some(tree) = as_moves(rules, &in_turn)
        {
            return Ok(tree);
        }
        let stones = (in_turn.into_iter().zip(Side::BOTH.into_iter().cycle()))
            .chain(black.into_iter().map(|next| (next, Side::Black)))
            .chain(white.into_iter().map(|next| (next, Side::White)));
        let mut board = Board::new(rules);
        for (point, side) in stones.filter_map(|(next, side)| Some((next.point()?, side))) {
            if board.get(point).is_some() {
                return Err(Fault::Twice(point));
            }
            board.set(point, Some(side));
        }
        Ok(GameTree::from_game(&Game::from_board(board, to_move)?))
    }

    fn task(&self, to_move: Side) -> Option<String> {
        let how = match self.mode? {
            32 => " by fours".to_owned(),
            64 => " by threats".to_owned(),
            67 => " (the file calls it a win in three)".to_owned(),
            96 => String::new(),
            mode @ 163..=165 => format!(" with {} stones", mode - 160),
            _ => return None,
        };
        Some(format!("{to_move:?} to play and win{how}"))
    }
}

/// Their order means nothing, and may hold a foul; but the last must not end the game.
fn as_moves(rules: Rules, stones: &[Move]) -> Option<GameTree> {
    Limit::Moves.check(stones.len()).ok()?;
    let mut sketch = Sketch::new(rules);
    stones.iter().try_for_each(|&next| sketch.place(next)).ok()?;
    Some(sketch.finish()).filter(|tree| !tree.main_game().is_over())
}

/// Points run together, as in `K12J12`.
fn read_moves(text: &str, size: Size) -> Result<Vec<Move>, Fault> {
    let mut moves = Vec::new();
    let mut rest = text.trim();
    while let Some(letter) = rest.chars().next() {
        let after = rest[letter.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
        let word = &rest[..rest.len() - after.len()];
        moves.push(if word == PASS { Move::Pass } else { read_point(word, size)?.into() });
        rest = after.trim_start_matches([' ', ',']);
    }
    Ok(moves)
}

fn read_point(word: &str, size: Size) -> Result<Point, Fault> {
    let point: Point = word.parse().map_err(|_| Fault::unexpected("a point such as H8", word))?;
    let from_top = i64::from(size.height.max(FULL.height)) - 1 - i64::from(point.row);
    size.from_top_left(point.col.into(), from_top).ok_or(Fault::OffBoard(excerpt(word), size))
}
