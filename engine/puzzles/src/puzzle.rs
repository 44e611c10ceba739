//! A puzzle, and its one line of text: `renju ROWS x fours 4 1150 h8 j9`.

use std::fmt;
use std::str::FromStr;

use lianzhu_rules::{FenError, Game, Point, Rules, RulesError, Symmetry};
use serde::{Deserialize, Serialize};

/// What a puzzle teaches.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    /// A win by fours alone.
    Fours,
    /// A win that needs threes, or quieter threats.
    Threes,
    /// One stone makes two threats, and wins within three moves.
    Double,
    /// White wins with a four that Black is forbidden to block.
    Foul,
    /// Only one move does not lose.
    Defence,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Theme; 5] =
        [Theme::Fours, Theme::Threes, Theme::Double, Theme::Foul, Theme::Defence];
}

/// A position with a proven answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Puzzle {
    /// The stones and the side to move, with no history.
    pub game: Game,
    /// What it teaches.
    pub theme: Theme,
    /// The winner's moves in the shortest win, the last included. In a defence, the most that the
    /// attacker needs after any other move.
    pub length: u32,
    /// Every first move that wins within `length`, or the one defence. Never empty.
    pub solutions: Vec<Point>,
    /// An estimate on a scale like Elo's, from 400 to 2800.
    pub difficulty: u32,
}

/// Why text is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    /// A word is missing, or is not what belongs there.
    #[error("a puzzle needs {0}, not '{1}'")]
    Expected(&'static str, String),
    /// There is no such game.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// There is no such position.
    #[error(transparent)]
    Fen(#[from] FenError),
}

impl Puzzle {
    /// A name that every rotation and reflection shares, and that no release changes.
    pub fn id(&self) -> String {
        let size = self.game.rules().size();
        let image = |symmetry: Symmetry| {
            let mut cells = vec![b'.'; size.area()];
            for (point, side) in self.game.board().stones() {
                cells[size.index(symmetry.apply(size, point))] = b"xo"[side.index()];
            }
            cells
        };
        let stones = Symmetry::all(size).map(image).min().unwrap_or_default();
        let heading = format!("{} {}", self.game.rules(), self.game.to_move().index());
        // FNV-1a, whose high bits are its best.
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        for byte in heading.bytes().chain(stones) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        format!("{:012x}", hash >> 16)
    }

    /// All but the position, as `query puzzle` answers: theme, length, difficulty and solutions.
    pub fn answer(&self) -> String {
        let solutions: Vec<String> = self.solutions.iter().map(Point::to_string).collect();
        format!("{} {} {} {}", self.theme, self.length, self.difficulty, solutions.join(" "))
    }

    /// The puzzle that an [answer](Puzzle::answer) describes in a game's last position.
    pub fn from_answer(game: &Game, answer: &str) -> Result<Puzzle, PuzzleError> {
        let game = Game::from_fen(game.rules(), &game.fen())?;
        let mut words = answer.split_whitespace();
        let theme = read(words.next(), "a theme", |_| true)?;
        let length = read(words.next(), "a length", |&length| length > 0)?;
        let difficulty = read(words.next(), "a difficulty", |_| true)?;
        let is_legal = |&point: &Point| game.check(point.into()).is_ok();
        let mut solutions = vec![read(words.next(), "an empty point", is_legal)?];
        for word in words {
            solutions.push(read(Some(word), "an empty point", is_legal)?);
        }
        Ok(Puzzle { game, theme, length, solutions, difficulty })
    }
}

fn read<T: FromStr>(
    word: Option<&str>,
    what: &'static str,
    is_valid: impl FnOnce(&T) -> bool,
) -> Result<T, PuzzleError> {
    let word = word.unwrap_or_default();
    word.parse().ok().filter(is_valid).ok_or_else(|| PuzzleError::Expected(what, word.to_owned()))
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.game.rules(), self.game.fen(), self.answer())
    }
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(line: &str) -> Result<Puzzle, PuzzleError> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [rules, rows, side, answer @ ..] = &words[..] else {
            return Err(PuzzleError::Expected("a game and a position", line.to_owned()));
        };
        let game = Game::from_fen(rules.parse::<Rules>()?, &format!("{rows} {side}"))?;
        Puzzle::from_answer(&game, &answer.join(" "))
    }
}

impl From<Puzzle> for String {
    fn from(puzzle: Puzzle) -> String {
        puzzle.to_string()
    }
}

impl TryFrom<String> for Puzzle {
    type Error = PuzzleError;

    fn try_from(line: String) -> Result<Puzzle, PuzzleError> {
        line.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "4x4x3 4/1x2/4/o3 x double 2 400 c3 b2";

    fn id(line: &str) -> String {
        line.parse::<Puzzle>().unwrap().id()
    }

    #[test]
    fn a_puzzle_is_read_back_from_its_line() {
        let puzzle: Puzzle = LINE.parse().unwrap();
        assert_eq!((puzzle.theme, puzzle.length, puzzle.solutions.len()), (Theme::Double, 2, 2));
        assert_eq!(puzzle.to_string(), LINE);
    }

    #[test]
    fn a_damaged_line_is_refused_with_the_word_at_fault() {
        let fault = |line: &str| line.parse::<Puzzle>().unwrap_err().to_string();
        assert_eq!(fault(&LINE.replace("c3", "b3")), "a puzzle needs an empty point, not 'b3'");
        assert_eq!(fault(&LINE.replace(" c3 b2", "")), "a puzzle needs an empty point, not ''");
        assert_eq!(fault(&LINE.replace(" 2 ", " 0 ")), "a puzzle needs a length, not '0'");
        assert_eq!(fault(&LINE.replace("double", "fork")), "a puzzle needs a theme, not 'fork'");
        assert_eq!(fault("renju"), "a puzzle needs a game and a position, not 'renju'");
    }

    #[test]
    fn an_id_is_fixed_and_ignores_only_the_orientation() {
        assert_eq!(id(LINE), "826f46be6eee");
        assert_eq!(id("4x4x3 4/2x1/4/3o x double 2 400 b3"), id(LINE));
        assert_ne!(id(&LINE.replace(" x ", " o ")), id(LINE));
        assert_ne!(id(&LINE.replace("4x4x3", "4x4x4")), id(LINE));
    }
}
