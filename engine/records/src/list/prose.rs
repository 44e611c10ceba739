//! The text around a list's moves: its spelling, comments, labels, headings and titles.

use lianzhu_rules::{Game, Move, NamedOpening, Rules};

use crate::typing::half_width;

/// What [`plain`] makes of every word for a colour.
pub(super) const BLACK: &str = "●";
pub(super) const WHITE: &str = "○";

pub(super) fn without_comment(line: &str) -> &str {
    let line = line.split('#').next().unwrap_or_default();
    let line = line.split_once(" //").map_or(line, |(before, _)| before);
    // `[Event "Club night"]` is a tag, and `["h8", "i9"]` is not.
    let tag = line.trim().strip_prefix('[').filter(|tag| tag.ends_with("\"]"));
    let is_tag = tag.is_some_and(|tag| tag.starts_with(char::is_alphabetic));
    if is_tag || line.trim_start().starts_with("//") { "" } else { line }
}

/// The text with stones for its colours, if a word that we do not know stands before every move.
/// Replaying the moves then shows whether the two words do take turns.
pub(super) fn with_unknown_colours(text: &str) -> Option<String> {
    let is_foreign = |c: char| !half_width(c).is_ascii() && !c.is_whitespace();
    let letters =
        |part: &str| part.chars().map(half_width).filter(char::is_ascii_alphabetic).count();
    let (before, rest) = text.split_at(text.find(is_foreign)?);
    let mut moves = rest.split(is_foreign).filter(|part| !part.is_empty());
    if letters(before) != 0 || !moves.all(|part| letters(part) == 1) {
        return None;
    }
    let words = rest.split(|c| !is_foreign(c)).filter(|word| !word.is_empty());
    words.zip([BLACK, WHITE]).try_fold(text.to_owned(), |text, (word, stone)| {
        (plain(word).trim() == word).then(|| text.replace(word, stone))
    })
}

/// The line in lower-case ASCII where it can be, with every separator a space, every bracket a
/// round one that stands alone, and every colour a stone.
pub(super) fn plain(line: &str) -> String {
    let mut plain = String::from(" ");
    for c in line.chars().map(half_width) {
        match c {
            '(' | '[' | '{' | '「' => plain.push_str(" ( "),
            ')' | ']' | '}' | '」' => plain.push_str(" ) "),
            '黑' | '黒' => plain.push_str(BLACK),
            '白' => plain.push_str(WHITE),
            // 黑方 and 黑棋 are Black, as 黑 is.
            '方' | '棋' | '子' if plain.ends_with(BLACK) || plain.ends_with(WHITE) => {}
            // 第3手 is the third move.
            '手' | '步' if plain.ends_with(|c: char| c.is_ascii_digit()) => plain.push('.'),
            _ if ",;|_~`\"'“”‘’→>第\u{200B}".contains(c) => plain.push(' '),
            _ => plain.push(c.to_ascii_lowercase()),
        }
    }
    let names = [
        ("black", BLACK),
        ("先手", BLACK),
        (" b:", BLACK),
        ("white", WHITE),
        ("后手", WHITE),
        (" w:", WHITE),
    ];
    names.into_iter().fold(plain, |plain, (name, stone)| plain.replace(name, &format!(" {stone}")))
}

/// The words of a plain line, without its brackets.
pub(super) fn bare_words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().filter(|&word| word != "(" && word != ")")
}

/// The plain line after a label such as `Moves:` or `Game 3:`.
pub(super) fn without_label(line: &str) -> &str {
    let Some((label, rest)) = line.split_once(':') else { return line };
    let is_label =
        !label.contains("game=") && label.contains(char::is_alphabetic) && is_prose(label);
    // `Date: 2024 5` is not an offset.
    let holds_game = rest.contains(char::is_alphabetic) || is_heading(label);
    if is_label && holds_game { rest } else { line }
}

/// `D4` is a point, but also an opening. It is that before a colon, or before the opening's moves.
pub(super) fn without_opening_code(line: &str) -> &str {
    let word = line.trim_start();
    let rest = word.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let code = &word[..word.len() - rest.len()];
    let named = NamedOpening::with_code(code).filter(|named| named.code() == code);
    let Some(named) = named else { return line };
    let moves = rest.trim_start_matches([':', '：', ',', ';', '\t', ' ']);
    let has_colon = rest.starts_with([':', '：']) && !moves.contains([':', '：']);
    let first_three = moves.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty()).take(3);
    let start = first_three.collect::<Vec<_>>().join(" ");
    let is_spelled_out = moves.starts_with("h8")
        && Game::from_text(Rules::RENJU, &start)
            .is_ok_and(|game| NamedOpening::of(&game) == Some(named));
    if has_colon || is_spelled_out { moves } else { line }
}

/// Whether a plain line is like `Game 2`, `第2局` or `-----`.
pub(super) fn is_heading(line: &str) -> bool {
    match bare_words(line).take(3).collect::<Vec<_>>()[..] {
        ["game" | "opening" | "round", number] => is_number(number),
        [word] => !word.contains(char::is_alphanumeric) || word.ends_with('局'),
        _ => false,
    }
}

/// Whether a plain line that is no game is a title, rather than a game with a slip in it.
pub(super) fn is_prose(line: &str) -> bool {
    let numbers = || bare_words(line).filter(|word| is_number(word));
    let words = || bare_words(line).filter(|word| !is_number(word));
    match words().next() {
        // A year, but not one offset of a pair.
        None => numbers().map(str::len).eq([4]),
        Some(_) if numbers().count() > 2 * words().count() => false,
        Some(first) => {
            let notation = words().filter(|word| is_notation(word)).count();
            !is_notation(first) && notation * 2 <= words().count()
        }
    }
}

pub(super) fn is_notation(word: &str) -> bool {
    let is_lead =
        |c: char| c.is_ascii_digit() || ".:".contains(c) || BLACK.contains(c) || WHITE.contains(c);
    leading_move(word.trim_start_matches(is_lead)).is_some() || is_fen_rows(word)
}

fn is_number(word: &str) -> bool {
    word.trim_end_matches(['.', ':']).parse::<i32>().is_ok()
}

pub(super) fn leading_move(text: &str) -> Option<(Move, &str)> {
    if let Some(rest) = text.strip_prefix("pass") {
        return Some((Move::Pass, rest));
    }
    let (letter, row) = text.split_at_checked(1)?;
    let rest = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let row = row[..row.len() - rest.len()].trim_start_matches('0');
    Some((format!("{letter}{row}").parse().ok()?, rest))
}

pub(super) fn is_fen_rows(word: &str) -> bool {
    let rows = word.split('/').count();
    let is_date =
        rows == 3 && word.split('/').any(|row| row.len() == 4 && !row.contains(['x', 'o']));
    rows >= 3 && !is_date && word.chars().all(|c| c.is_ascii_digit() || "xo/".contains(c))
}
