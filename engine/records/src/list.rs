//! Files with a game a line: moves (`h8 i9`), a FEN with or without moves, or Gomocup's offsets.

use std::collections::HashSet;

use lianzhu_rules::{Game, GameTree, Move, Rules, Size};

use crate::problem::excerpt;
use crate::reading::{Purpose, Reading, play};
use crate::{Fault, Format, Oddity, Place, ReadError};

/// A line, or several that continue one another.
struct Entry {
    place: Place,
    /// The game that a protocol line names with `game=`.
    named: Option<Rules>,
    fen: Option<String>,
    steps: Vec<(Place, Step)>,
    /// The move number that the line starts with.
    number: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Move(Move),
    /// Right and down from the centre.
    Offset(i32, i32),
}

pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<Format, ReadError> {
    let mut entries: Vec<Entry> = Vec::new();
    for (place, line) in (1..).map(Place::line).zip(text.lines()) {
        let line = without_comment(line);
        let entry = match read_line(place, &plain(line)) {
            Ok(Some(entry)) => entry,
            Ok(None) => continue,
            // Between games only a heading is passed over: other text may be a damaged game.
            Err(_)
                if is_heading(&plain(line)) || (entries.is_empty() && is_prose(&plain(line))) =>
            {
                reading.warn(place, Oddity::SkippedText(excerpt(line)));
                continue;
            }
            Err(fault) => return Err(fault.at(place)),
        };
        reading.count_items(place, entry.steps.len() + 1)?;
        match entries.last_mut() {
            Some(last) if reading.purpose == Purpose::Games && entry.continues(last) => {
                last.steps.extend(entry.steps);
            }
            _ => entries.push(entry),
        }
        crate::Limit::Games.check(entries.len()).map_err(|fault| fault.at(place))?;
    }
    if reading.purpose == Purpose::Games && is_one_move_a_line(&entries) {
        let rest = entries.split_off(1);
        entries[0].steps.extend(rest.into_iter().flat_map(|entry| entry.steps));
    }
    for entry in &entries {
        let rules = reading.rules(entry.place, entry.fen.as_deref().map(fen_size), entry.named)?;
        let named = entry.named.is_some();
        let game = reading
            .with_fitting_rules(entry.place, rules, named, |_, rules| entry.replay(rules))?;
        reading.add_game(entry.place, GameTree::from_game(&game))?;
    }
    Ok(entries.first().map_or(Format::Moves, Entry::format))
}

impl Entry {
    fn format(&self) -> Format {
        match self.steps.first() {
            Some((_, Step::Offset(..))) => Format::Offsets,
            None if self.fen.is_some() => Format::Fen,
            _ => Format::Moves,
        }
    }

    /// Whether the line's number, counting stones or pairs of them, carries on from `earlier`.
    fn continues(&self, earlier: &Entry) -> bool {
        let played = earlier.steps.len();
        let follows = |number| number > 1 && (number == played + 1 || number == played / 2 + 1);
        // Numbered openings look much the same, but begin on the same points again and again.
        let restarts = self.steps.first().map(|s| s.1) == earlier.steps.first().map(|s| s.1);
        earlier.number.is_some() && self.number.is_some_and(follows) && !restarts
    }

    fn replay(&self, rules: Rules) -> Result<Game, ReadError> {
        let mut game = match &self.fen {
            Some(fen) => Game::from_fen(rules, fen).map_err(|e| Fault::from(e).at(self.place))?,
            None => Game::new(rules),
        };
        for &(place, step) in &self.steps {
            let played = step.on(rules.size()).and_then(|next| play(&mut game, next));
            played.map_err(|fault| fault.at(place))?;
        }
        Ok(game)
    }
}

impl Step {
    fn on(self, size: Size) -> Result<Move, Fault> {
        match self {
            Step::Move(next) => Ok(next),
            Step::Offset(right, down) => {
                let from_centre = |side: u8, offset| i64::from(side / 2) + i64::from(offset);
                size.from_top_left(from_centre(size.width, right), from_centre(size.height, down))
                    .map(Move::Place)
                    .ok_or_else(|| Fault::OffBoard(format!("{right},{down}"), size))
            }
        }
    }
}

fn is_one_move_a_line(entries: &[Entry]) -> bool {
    let mut seen = HashSet::new();
    entries.len() > 1
        && entries.iter().all(|entry| match entry.steps[..] {
            [(_, step @ Step::Move(_))] => entry.fen.is_none() && seen.insert(step),
            _ => false,
        })
}

fn without_comment(line: &str) -> &str {
    let line = line.split('#').next().unwrap_or_default();
    let is_tag = line.trim_start().starts_with('[') && line.trim_end().ends_with("\"]");
    if is_tag || line.trim_start().starts_with("//") { "" } else { line }
}

/// The line in lower case, with every separator a space, and with the forms that word processors
/// and Chinese keyboards give turned back into ASCII.
fn plain(line: &str) -> String {
    let ascii = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        '−' | '–' => '-',
        '。' | '、' => '.',
        _ => c.to_ascii_lowercase(),
    };
    let is_separator = |c| ",;|\"'“”()[]→>\u{200B}".contains(c);
    (line.chars().map(ascii))
        .map(|c| if is_separator(c) { ' ' } else { c.to_ascii_lowercase() })
        .collect()
}

fn is_number(word: &str) -> bool {
    word.trim_end_matches(['.', ':']).parse::<i32>().is_ok()
}

/// Whether a line is like `Game 2` or `-----`.
fn is_heading(line: &str) -> bool {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["game" | "opening" | "round", number] => is_number(number),
        [word] => !word.contains(char::is_alphanumeric),
        _ => false,
    }
}

/// Whether a line that is no game is a title, rather than a game with a slip in it.
fn is_prose(line: &str) -> bool {
    let (numbers, words): (Vec<&str>, Vec<&str>) =
        line.split_whitespace().partition(|w| is_number(w));
    let is_notation = |word: &&str| leading_move(word).is_some() || is_fen_rows(word);
    match words.first() {
        // A year, but not one offset of a pair.
        None => numbers.len() == 1 && numbers[0].len() == 4,
        Some(_) if numbers.len() > 2 * words.len() => false,
        Some(first) => {
            !is_notation(first)
                && words.iter().copied().filter(is_notation).count() * 2 <= words.len()
        }
    }
}

fn read_line(place: Place, line: &str) -> Result<Option<Entry>, Fault> {
    let mut entry = Entry { place, named: None, fen: None, steps: Vec::new(), number: None };
    let mut words = without_label(line).split_whitespace().peekable();
    let numbers: Option<Vec<i32>> = words.clone().map(|word| word.parse().ok()).collect();
    if let Some(numbers) = numbers.filter(|numbers| numbers.len() > 1) {
        let (pairs, odd) = numbers.as_chunks();
        if let [odd] = odd {
            return Err(Fault::unexpected("offsets in pairs, as dx,dy", &odd.to_string()));
        }
        entry.steps.extend(pairs.iter().map(|&[right, down]| (place, Step::Offset(right, down))));
        return Ok(Some(entry));
    }
    let mut startpos = false;
    while let Some(word) = words.next() {
        let at_start = entry.steps.is_empty() && entry.fen.is_none();
        match word {
            "moves" | "1-0" | "0-1" | "1/2-1/2" | "½-½" | "*" => {}
            "position" | "fen" if at_start => {}
            "startpos" if at_start => startpos = true,
            _ if at_start && word.starts_with("game=") => {
                entry.named = Some(word["game=".len()..].parse()?);
            }
            _ if at_start && is_fen_rows(word) => {
                entry.fen = Some(format!("{word} {}", words.next().unwrap_or_default()));
            }
            _ if words.peek().is_none() && word.bytes().all(|byte| byte.is_ascii_digit()) => {
                return Err(Fault::unexpected(POINT, word));
            }
            _ => read_word(word, &mut entry)?,
        }
    }
    Ok((startpos || entry.fen.is_some() || !entry.steps.is_empty()).then_some(entry))
}

const POINT: &str = "a point such as h8";

/// Reads moves and move numbers that may be run together: `h8i9`, `1.h8`, `h8-i9`.
fn read_word(word: &str, entry: &mut Entry) -> Result<(), Fault> {
    let mut rest = word;
    loop {
        rest = rest.trim_start_matches(['.', ':', '-', '!', '?']);
        if rest.is_empty() {
            return Ok(());
        }
        if let Some((next, after)) = leading_move(rest) {
            entry.steps.push((entry.place, Step::Move(next)));
            rest = after;
            continue;
        }
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = rest[..rest.len() - after.len()].parse::<usize>().ok();
        // A number out of sequence is more likely a point that lost its letter.
        let played = entry.steps.len();
        let in_sequence = |number: &usize| match entry.number {
            _ if played == 0 => entry.number.is_none(),
            Some(first) => [played, played / 2, played.div_ceil(2)]
                .iter()
                .any(|&count| first.checked_add(count) == Some(*number)),
            None => after.starts_with('.'),
        };
        let number = number.filter(in_sequence).ok_or_else(|| Fault::unexpected(POINT, word))?;
        entry.number = entry.number.or((played == 0).then_some(number));
        rest = after;
    }
}

fn leading_move(text: &str) -> Option<(Move, &str)> {
    if let Some(rest) = text.strip_prefix("pass") {
        return Some((Move::Pass, rest));
    }
    let (letter, row) = text.split_at_checked(1)?;
    let rest = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let row = row[..row.len() - rest.len()].trim_start_matches('0');
    Some((format!("{letter}{row}").parse().ok()?, rest))
}

/// The line after a label such as `Moves:` or `Game 3:`.
fn without_label(line: &str) -> &str {
    let Some((label, rest)) = line.split_once(':') else { return line };
    let is_label =
        !label.contains("game=") && label.contains(char::is_alphabetic) && is_prose(label);
    // `Date: 2024 5` is not an offset.
    let holds_game = rest.contains(char::is_alphabetic) || is_heading(label);
    if is_label && holds_game { rest } else { line }
}

fn is_fen_rows(word: &str) -> bool {
    let rows = word.split('/').count();
    let is_date =
        rows == 3 && word.split('/').any(|row| row.len() == 4 && !row.contains(['x', 'o']));
    rows >= 3 && !is_date && word.chars().all(|c| c.is_ascii_digit() || "xo/".contains(c))
}

/// The width of a FEN's first row and the number of its rows.
fn fen_size(fen: &str) -> (u32, u32) {
    let rows = fen.split(' ').next().unwrap_or_default().split('/');
    let first = rows.clone().next().unwrap_or_default();
    let runs = first.split(['x', 'o']).filter_map(|run| run.parse().ok());
    (runs.fold(first.matches(['x', 'o']).count() as u32, u32::saturating_add), rows.count() as u32)
}

/// The game as its moves, after a FEN unless it starts as usual.
pub(crate) fn moves_line(game: &Game) -> String {
    let moves: Vec<String> = game.moves().iter().map(Move::to_string).collect();
    match game.start() {
        start if start == Game::new(game.rules()) => moves.join(" "),
        start if moves.is_empty() => start.fen(),
        start => format!("{} moves {}", start.fen(), moves.join(" ")),
    }
}

/// The game's moves as Gomocup's offsets; `None` if one is a pass.
pub(crate) fn offsets_line(game: &Game) -> Option<String> {
    let size = game.rules().size();
    let pairs = game.moves().iter().map(|played| {
        let (x, y) = size.to_top_left(played.point()?);
        let from_centre = |at: u8, side: u8| i32::from(at) - i32::from(side / 2);
        Some(format!("{},{}", from_centre(x, size.width), from_centre(y, size.height)))
    });
    Some(pairs.collect::<Option<Vec<_>>>()?.join(", "))
}
