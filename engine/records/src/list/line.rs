//! The words of one line of a list, as people type them.

use std::fmt;

use lianzhu_rules::{Move, Rules, Side, Size};

use super::prose::{BLACK, WHITE, bare_words, is_fen_rows, is_notation, leading_move};
use super::prose::{plain, without_comment, without_label, without_opening_code};
use crate::Fault;
use crate::problem::excerpt;

pub(super) const POINT: &str = "a point such as h8";
/// Far more than any game has.
pub(super) const MOST_TOKENS: usize = 10_000;

const ENDINGS: [&str; 13] = [
    "resigned", "resigns", "resign", "wins", "draw", "获胜", "胜", "勝", "负", "和棋", "认输",
    "認輸", "投了",
];

const SCORES: [&str; 10] = ["1-0", "0-1", "1:0", "0:1", "1/2-1/2", "½-½", "b+", "w+", "b+r", "w+r"];

#[derive(Default)]
pub(super) struct Line {
    pub start: Start,
    pub tokens: Vec<Token>,
    /// Whether a separator follows its last move, as if more were to come.
    pub trails_off: bool,
}

/// What comes before the moves, as in the protocol's `position`.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Start {
    /// The game that `game=` names.
    pub named: Option<Rules>,
    pub fen: Option<String>,
    pub startpos: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Token {
    Step(Step),
    Number { value: usize, dotted: bool },
    Side(Side),
    Open,
    Close,
    Result,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Move(Move),
    /// Right and down from the centre.
    Offset(i32, i32),
}

impl Line {
    pub fn read(text: &str) -> Result<Line, Fault> {
        let content = without_opening_code(without_comment(text).trim_end());
        let trails_off = (content.strip_suffix([',', '，', '、', '-', '_', '→', '>']))
            .is_some_and(|before| before.trim_end().ends_with(char::is_numeric));
        match Line::from_words(without_label(&plain(content))) {
            Ok(line) => Ok(Line { trails_off, ..line }),
            Err(fault) => Line::from_link(text).ok_or(fault),
        }
    }

    /// How many moves come before the first move number, and that number.
    pub fn first_number(&self) -> (usize, Option<usize>) {
        let mut moves = 0;
        for token in &self.tokens {
            match token {
                Token::Number { value, .. } => return (moves, Some(*value)),
                Token::Step(_) => moves += 1,
                _ => {}
            }
        }
        (moves, None)
    }

    pub fn first_step(&self) -> Option<Step> {
        self.tokens.iter().find_map(|token| match token {
            Token::Step(step) => Some(*step),
            _ => None,
        })
    }

    /// The colour that the line begins with, unless that is part of a result.
    pub fn first_side(&self) -> Option<Side> {
        match self.tokens[..] {
            [Token::Side(_), Token::Result, ..] => None,
            [Token::Side(side), ..] => Some(side),
            _ => None,
        }
    }

    fn from_words(text: &str) -> Result<Line, Fault> {
        let mut line = Line::default();
        let is_offsets = bare_words(text).all(|word| word.parse::<i32>().is_ok())
            && bare_words(text).nth(1).is_some();
        let is_one_word = bare_words(text).nth(1).is_none();
        let mut right = None;
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let at_start = line.start.fen.is_none() && line.first_step().is_none();
            let next = words.peek().copied().unwrap_or_default();
            let in_brackets = matches!(line.tokens.last(), Some(Token::Open));
            match (word, word.parse::<i32>()) {
                _ if line.tokens.len() > MOST_TOKENS => {
                    return Err(Fault::unexpected("the end of the game", word));
                }
                ("(", _) => line.tokens.push(Token::Open),
                (")", _) => line.tokens.push(Token::Close),
                (_, Ok(number)) if is_offsets => match right.take() {
                    Some(right) => line.tokens.push(Token::Step(Step::Offset(right, number))),
                    None => right = Some(number),
                },
                ("moves" | "*", _) => {}
                _ if SCORES.contains(&word) => line.tokens.push(Token::Result),
                ("b" | "w", _) if next == "(" || leading_move(next).is_some() => {
                    let side = if word == "b" { Side::Black } else { Side::White };
                    line.tokens.push(Token::Side(side));
                }
                // `(H,8)` is h8.
                (_, Err(_)) if in_brackets && is_letter(word) && next.parse::<u8>().is_ok() => {
                    line.add_word(&format!("{word}{next}"))?;
                    words.next();
                }
                ("position" | "fen", _) if at_start => {}
                ("startpos", _) if at_start => line.start.startpos = true,
                _ if at_start && word.starts_with("game=") => {
                    line.start.named = Some(word["game=".len()..].parse()?);
                }
                _ if is_decision(word) => return Err(Fault::Decision(excerpt(word))),
                _ if at_start && is_fen_rows(word) => {
                    line.start.fen = Some(format!("{word} {}", words.next().unwrap_or_default()));
                }
                (_, Ok(_)) if next.is_empty() => return Err(Fault::unexpected(POINT, word)),
                // Slashes may separate all the moves, but `i7/j8` among others is a choice.
                _ if is_one_word
                    && word.matches('/').count() > 1
                    && leading_move(word).is_some() =>
                {
                    word.split('/').try_for_each(|part| line.add_word(part))?;
                }
                _ => line.add_word(word)?,
            }
        }
        match right {
            Some(odd) => Err(Fault::unexpected("offsets in pairs, as dx,dy", &odd.to_string())),
            None => Ok(line),
        }
    }

    /// Reads moves, colours and numbers that may be run together: `h8i9`, `1.●h8`, `h8-i9`.
    fn add_word(&mut self, word: &str) -> Result<(), Fault> {
        let mut rest = word;
        loop {
            rest = rest.trim_start_matches(['.', ':', '-', '+', '!', '?']);
            if rest.is_empty() {
                return Ok(());
            }
            let token = leading_token(rest).filter(|_| self.tokens.len() <= MOST_TOKENS);
            let (token, after) = token.ok_or_else(|| Fault::unexpected(POINT, word))?;
            self.tokens.push(token);
            rest = after;
        }
    }

    /// The moves in the query or fragment of a link, such as Gomocalc's `https://host/#/h8i9`.
    fn from_link(text: &str) -> Option<Line> {
        let is_link = |word: &&str| word.contains("://") || word.contains("/#");
        let link = text.split_whitespace().find(is_link)?;
        let around = plain(&text.replace(link, " "));
        if bare_words(&around).any(is_notation) {
            return None;
        }
        let data =
            link.split_once(['#', '?'])?.1.to_lowercase().replace("%20", " ").replace("%2c", ",");
        let lines = data.split(['/', '#', '?', '&', '=']).filter_map(|part| {
            // One point alone is more likely an anchor or a setting, such as `#p12` or `v=a1`.
            let fewest =
                if link.contains("#/") && data.ends_with(&format!("/{part}")) { 1 } else { 2 };
            let line = Line::from_words(&plain(part)).ok()?;
            let (moves, number) = line.first_number();
            (moves >= fewest && number.is_none() && matches!(line.first_step()?, Step::Move(_)))
                .then_some(line)
        });
        lines.max_by_key(|line| line.first_number().0)
    }
}

impl Start {
    /// The width of the FEN's first row and the number of its rows.
    pub fn size(&self) -> Option<(u32, u32)> {
        let rows = self.fen.as_ref()?.split(' ').next()?.split('/');
        let first = rows.clone().next()?;
        let runs = first.split(['x', 'o']).filter_map(|run| run.parse().ok());
        let stones = first.matches(['x', 'o']).count() as u32;
        Some((runs.fold(stones, u32::saturating_add), rows.count() as u32))
    }
}

impl Step {
    pub fn on(self, size: Size) -> Result<Move, Fault> {
        match self {
            Step::Move(next) => Ok(next),
            Step::Offset(right, down) => {
                let from_centre = |side: u8, offset| i64::from(side / 2) + i64::from(offset);
                size.from_top_left(from_centre(size.width, right), from_centre(size.height, down))
                    .map(Move::Place)
                    .ok_or_else(|| Fault::OffBoard(self.to_string(), size))
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Move(next) => next.fmt(f),
            Step::Offset(right, down) => write!(f, "{right},{down}"),
        }
    }
}

fn is_decision(word: &str) -> bool {
    let name = word.split([':', '=']).next().unwrap_or_default();
    ["opening", "swap", "keep", "more", "declare", "offer"].contains(&name)
}

fn is_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z'])
}

fn leading_token(text: &str) -> Option<(Token, &str)> {
    let colours = [(BLACK, Token::Side(Side::Black)), (WHITE, Token::Side(Side::White))];
    let mut words = colours.into_iter().chain(ENDINGS.map(|word| (word, Token::Result)));
    if let Some((next, rest)) = leading_move(text) {
        return Some((Token::Step(Step::Move(next)), rest));
    }
    words.find_map(|(word, token)| Some((token, text.strip_prefix(word)?))).or_else(|| {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let value = text[..text.len() - rest.len()].parse().ok()?;
        Some((Token::Number { value, dotted: rest.starts_with('.') }, rest))
    })
}
