//! The game's things and the engine's numbers in the user's language.

use std::time::Duration;

use lianzhu_protocol::Info;
use lianzhu_rules::{
    Ending, Foul, Game, Mark, Move, NamedOpening, OpeningRule, Outcome, Point, Rules, Score, Side,
    Variant, Verdict,
};

use super::Style;
use crate::i18n::tr;

pub fn side(rules: Rules, side: Side) -> String {
    match (Style::of(rules), side) {
        (Style::Cells, Side::Black) => "X".to_owned(),
        (Style::Cells, Side::White) => "O".to_owned(),
        (Style::Stones, Side::Black) => tr!("black"),
        (Style::Stones, Side::White) => tr!("white"),
    }
}

pub fn turn(played: Move) -> String {
    played.point().map_or_else(|| tr!("pass"), |point| point.to_string())
}

pub fn shape(mark: Mark) -> String {
    match mark {
        Mark::Triangle => tr!("triangle"),
        Mark::Square => tr!("square"),
        Mark::Circle => tr!("circle"),
        Mark::Cross => tr!("cross"),
    }
}

pub fn line(moves: &[Move]) -> String {
    moves.iter().map(|&next| turn(next)).collect::<Vec<_>>().join(" ")
}

/// A variant's name, and what sets it apart.
pub fn variant(variant: Variant) -> (String, String) {
    match variant {
        Variant::Freestyle => (tr!("gomoku"), tr!("gomoku-rule")),
        Variant::Standard => (tr!("standard"), tr!("standard-rule")),
        Variant::Renju => (tr!("renju"), tr!("renju-rule")),
        Variant::Caro => (tr!("caro"), tr!("caro-rule")),
        Variant::CaroOverline => (tr!("caro-overline"), tr!("caro-overline-rule")),
    }
}

pub fn rules(rules: Rules) -> String {
    let size = format!("{}×{}", rules.size().width, rules.size().height);
    match variant(rules.variant()).0 {
        _ if rules == Rules::TICTACTOE => tr!("tictactoe"),
        name if rules == Rules::five_in_a_row(rules.variant()) => name,
        name if rules.k() == 5 => format!("{name} {size}"),
        _ => tr!("k-in-a-row", k = rules.k(), size = size),
    }
}

/// The games that clubs and championships play.
pub const PAIRINGS: [(Variant, OpeningRule); 5] = [
    (Variant::Standard, OpeningRule::Swap2),
    (Variant::Renju, OpeningRule::Taraguchi10),
    (Variant::Renju, OpeningRule::Soosyrv8),
    (Variant::Renju, OpeningRule::Yamaguchi),
    (Variant::Renju, OpeningRule::Rif),
];

pub fn pairing(variant: Variant, rule: OpeningRule) -> String {
    let rule = opening_rule(rule);
    if variant == Variant::Renju {
        tr!("renju-with", rule = rule)
    } else {
        tr!("gomoku-with", rule = rule)
    }
}

/// A game's name, with its opening rule if it has one.
pub fn game(game: Rules, rule: OpeningRule) -> String {
    match rule {
        OpeningRule::None => rules(game),
        rule => format!("{} · {}", rules(game), opening_rule(rule)),
    }
}

pub fn opening_rule(rule: OpeningRule) -> String {
    match rule {
        OpeningRule::None => tr!("no-opening-rule"),
        OpeningRule::Swap => tr!("rule-swap"),
        OpeningRule::Swap1 => tr!("rule-swap1"),
        OpeningRule::Yamaguchi => tr!("rule-yamaguchi"),
        OpeningRule::Soosyrv8 => tr!("rule-soosyrv8"),
        OpeningRule::Taraguchi10 => tr!("rule-taraguchi10"),
        other => other.title().to_owned(),
    }
}

pub fn opening_rule_summary(rule: OpeningRule) -> String {
    match rule {
        OpeningRule::None => tr!("about-no-rule"),
        OpeningRule::Pro => tr!("about-pro", side = 5),
        OpeningRule::LongPro => tr!("about-pro", side = 7),
        OpeningRule::Swap => tr!("about-swap"),
        OpeningRule::Swap1 => tr!("about-swap1"),
        OpeningRule::Swap2 => tr!("about-swap2"),
        OpeningRule::Rif => tr!("about-rif"),
        OpeningRule::Yamaguchi => tr!("about-yamaguchi"),
        OpeningRule::Soosyrv8 => tr!("about-soosyrv8"),
        OpeningRule::Taraguchi10 => tr!("about-taraguchi10"),
    }
}

pub fn named_opening(opening: NamedOpening) -> String {
    tr!(
        "named-opening",
        romaji = opening.romaji(),
        chinese = opening.chinese(),
        code = opening.code()
    )
}

pub fn outcome(rules: Rules, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner) => tr!("name-wins", name = side(rules, winner)),
        Outcome::Draw => tr!("draw"),
    }
}

/// Why a game ended, unless the board makes it plain.
pub fn unusual_ending(ending: &Ending) -> Option<String> {
    match ending {
        Ending::Foul(foul) => Some(tr!("by-foul", foul = foul_name(*foul))),
        Ending::TwoPasses => Some(tr!("by-passes")),
        Ending::Line { .. } | Ending::FullBoard => None,
    }
}

/// The result, or whose turn it is.
pub fn heading(game: &Game) -> String {
    match game.outcome() {
        Some(result) => outcome(game.rules(), result),
        None => tr!("side-to-move", side = side(game.rules(), game.to_move())),
    }
}

pub fn foul_name(foul: Foul) -> String {
    match foul {
        Foul::Overline => tr!("foul-overline"),
        Foul::DoubleFour => tr!("foul-double-four"),
        Foul::DoubleThree => tr!("foul-double-three"),
    }
}

pub fn foul(point: Point, foul: Foul) -> String {
    tr!("forbidden", point = point.to_string(), foul = foul_name(foul))
}

pub fn verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::Win => tr!("win"),
        Verdict::Draw => tr!("draw"),
        Verdict::Loss => tr!("loss"),
    }
}

/// A result as one letter or character, with the moves to it, to fit on a point.
pub fn short_verdict(verdict: Verdict, moves: Option<u32>) -> String {
    let letter = match verdict {
        Verdict::Win => tr!("win-letter"),
        Verdict::Draw => tr!("draw-letter"),
        Verdict::Loss => tr!("loss-letter"),
    };
    moves.map_or(letter.clone(), |moves| format!("{letter}{moves}"))
}

pub fn percent(rate: f64) -> String {
    format!("{:.0}%", rate * 100.0)
}

/// What is proven of a line, with the moves that it takes if those are known.
pub fn proof(line: &Info) -> Option<(Verdict, Option<u32>)> {
    let verdict = line.score.and_then(Score::verdict).or(line.proven)?;
    Some((verdict, line.score.and_then(Score::mate).map(|moves| moves.unsigned_abs() as u32)))
}

/// A line's worth to the side to move: what is proven, or else its chances.
pub fn worth(line: &Info) -> String {
    match proof(line) {
        Some((Verdict::Win, Some(moves))) => tr!("win-in", moves = moves),
        Some((Verdict::Loss, Some(moves))) => tr!("loss-in", moves = moves),
        Some((proven, _)) => verdict(proven),
        None => line.win_rate().map_or("–".to_owned(), percent),
    }
}

pub fn short_worth(line: &Info) -> Option<String> {
    let proven = proof(line).map(|(verdict, moves)| short_verdict(verdict, moves));
    proven.or_else(|| line.win_rate().map(percent))
}

/// A number with its thousands set apart.
pub fn count(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", count(thousands), number % 1000),
    }
}

pub fn games(number: u64) -> String {
    tr!("game-count", count = number, digits = count(number))
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.01 => tr!("milliseconds", count = format!("{:.1}", seconds * 1e3)),
        seconds if seconds < 1.0 => tr!("milliseconds", count = time.as_millis().to_string()),
        seconds if seconds < 60.0 => tr!("seconds", count = format!("{seconds:.1}")),
        _ => clock(time),
    }
}

/// Rounded up, so that a clock shows 0:00 only when it has run out.
pub fn clock(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The start of a name or a comment, on one line. A record may hold megabytes where a name belongs.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let start = format!("{text:.LONGEST$}");
    let line = start.split_whitespace().collect::<Vec<_>>().join(" ");
    let ending = if start.len() < text.len() { "…" } else { "" };
    format!("{}{ending}", lianzhu_rules::printable(&line))
}
