//! One entry of the database.
//!
//! Its key is the rule, the width and the height, then `x y` for each of Black's moves and each of
//! White's. Its value is a label, a score, a depth with a bound, and a text; it may end anywhere.

use lianzhu_rules::Variant::{Freestyle, Renju, Standard};
use lianzhu_rules::{Analysis, Board, Game, GameTree, NodeId, Notes, Rules, Score, Side, Size};

use crate::Fault;
use crate::sgf::{KIND, MOVE_LABEL};

const PASS: [u8; 2] = [0xFF; 2];
/// A score this far from 0 is a win or a loss at once, and each ply takes it one nearer.
const MATE: i32 = 30_000;
const LONGEST_MATE: i32 = 500;
/// The two bits of a bound. A score with both is exact, and one with neither says nothing.
const UPPER: i16 = 1;
const LOWER: i16 = 2;
/// Begins a text whose first part is labels, one a line: a digit each for x and y, then the label.
const LABELS: &str = "@BTXT@";
/// Ends the labels, and in a comment ends a line.
const BREAK: char = '\x08';

pub(super) fn stones(key: &[u8]) -> Result<Game, Fault> {
    const NOT_A_KEY: Fault = Fault::NotOfFormat("a position of a Yixin database");
    let (&[rule, width, height], points) = key.split_first_chunk().ok_or(NOT_A_KEY)?;
    let (points, []) = points.as_chunks::<2>() else { return Err(NOT_A_KEY) };
    let variant = *[Freestyle, Standard, Renju].get(usize::from(rule)).ok_or(NOT_A_KEY)?;
    let mut board = Board::new(Rules::new(width.into(), height.into(), 5, variant)?);
    for (index, &[x, y]) in points.iter().enumerate().filter(|(_, point)| **point != PASS) {
        let point = board.size().from_top_left(x.into(), y.into());
        let point = point.ok_or_else(|| Fault::OffBoard(format!("{x},{y}"), board.size()))?;
        if board.get(point).is_some() {
            return Err(Fault::Twice(point));
        }
        let is_black = index < points.len().div_ceil(2);
        board.set(point, Some(if is_black { Side::Black } else { Side::White }));
    }
    Ok(Game::from_board(board, Side::BOTH[points.len() % 2])?)
}

pub(super) fn text(value: &[u8]) -> &[u8] {
    value.get(5..).unwrap_or_default()
}

pub(super) fn annotated(game: &Game, value: &[u8], text: &str) -> GameTree {
    let size = game.rules().size();
    let mut tree = GameTree::from_game(game);
    let notes = tree.notes_mut(NodeId::ROOT);
    notes.set(KIND, "position");
    let label = value.first().map_or(0, u8::to_ascii_lowercase);
    if label.is_ascii_graphic() && !b"wld".contains(&label) {
        notes.set(MOVE_LABEL, char::from(label).to_string());
    }
    if let Some(analysis) = analysis(label, value) {
        notes.set_analysis(size, &analysis);
    }
    add_text(notes, size, text);
    tree
}

/// The label is for the side that has just moved, and the score for the side to move.
fn analysis(label: u8, value: &[u8]) -> Option<Analysis> {
    let number = |at: usize| Some(i16::from_le_bytes(*value.get(at..)?.first_chunk()?));
    let estimate = i32::from(number(1).unwrap_or(0));
    let depth_and_bound = number(3).unwrap_or(0);
    let has = |bound: i16| depth_and_bound & bound != 0;
    let plies = |score: i32| {
        let plies = MATE - score;
        (0..=LONGEST_MATE).contains(&plies).then_some(plies as u32)
    };
    let score = match (label, plies(estimate), plies(-estimate)) {
        (b'l', win, _) => Score::Win(win.unwrap_or(0)),
        (b'w', _, loss) => Score::Loss(loss.unwrap_or(0)),
        (b'd', ..) => Score::Draw,
        (_, Some(win), _) if has(LOWER) => Score::Win(win),
        (_, _, Some(loss)) if has(UPPER) => Score::Loss(loss),
        (_, None, None) if has(UPPER | LOWER) => Score::Estimate(estimate),
        _ => return None,
    };
    let depth = u32::try_from(depth_and_bound >> 2).unwrap_or(0);
    Some(Analysis { depth, ..Analysis::of(score) })
}

fn add_text(notes: &mut Notes, size: Size, text: &str) {
    let (labels, comment) = match text.strip_prefix(LABELS) {
        Some(rest) => rest.split_once(BREAK).unwrap_or((rest, "")),
        None => ("", text),
    };
    for line in labels.lines() {
        let mut characters = line.chars();
        let mut digit = || characters.next()?.to_digit(36).map(i64::from);
        if let Some(point) = digit().zip(digit()).and_then(|(x, y)| size.from_top_left(x, y)) {
            notes.add_label(size, point, characters.as_str());
        }
    }
    let comment = comment.replace("\r\n", "\n").replace([BREAK, '\r'], "\n");
    notes.append_comment(comment.trim_end_matches('\0').trim_matches('\n'));
}
