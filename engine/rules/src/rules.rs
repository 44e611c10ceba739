//! Rule sets as data, and the names that people give them.

use std::fmt;
use std::str::FromStr;

use crate::{Side, Size};

/// What counts as a winning line.
///
/// ```
/// # use lianzhu_rules::{Rules, Variant};
/// assert_eq!(Rules::five_in_a_row(Variant::Renju), Rules::RENJU);
/// assert_eq!(Variant::Freestyle.name(), "gomoku");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// K or more in a row.
    Freestyle,
    /// Exactly five, for both sides.
    Standard,
    /// Exactly five and no fouls for Black; five or more for White.
    Renju,
    /// Exactly five, unless enemy stones touch both ends.
    Caro,
    /// As `Caro`, but six or more always wins.
    CaroOverline,
}

impl Variant {
    /// Every variant.
    pub const ALL: [Variant; 5] = [
        Variant::Freestyle,
        Variant::Standard,
        Variant::Renju,
        Variant::Caro,
        Variant::CaroOverline,
    ];

    /// The name of the variant's game of five in a row.
    pub const fn name(self) -> &'static str {
        match self {
            Variant::Freestyle => "gomoku",
            Variant::Standard => "standard",
            Variant::Renju => "renju",
            Variant::Caro => "caro",
            Variant::CaroOverline => "caro-overline",
        }
    }
}

/// What a line longer than K does for the side that makes it.
///
/// ```
/// # use lianzhu_rules::{Overline, Rules, Side};
/// assert_eq!(Rules::RENJU.overline(Side::Black), Overline::Foul);
/// assert_eq!(Rules::RENJU.overline(Side::White), Overline::Wins);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overline {
    /// It wins.
    Wins,
    /// The game goes on.
    Ignored,
    /// It loses.
    Foul,
}

/// What wins, on a board of any size.
///
/// ```
/// # use lianzhu_rules::Rules;
/// let large: Rules = "gomoku:20x20".parse().unwrap();
/// assert_eq!(large.rule_set(), Rules::GOMOKU.rule_set());
/// assert_ne!(large.rule_set(), Rules::RENJU.rule_set());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleSet {
    k: u8,
    variant: Variant,
}

/// A game: a rule set on a board of some size.
///
/// ```
/// # use lianzhu_rules::Rules;
/// let rules: Rules = "20x20x5".parse().unwrap();
/// assert_eq!(rules.to_string(), "gomoku:20x20");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    rule_set: RuleSet,
}

/// Why there is no such game.
///
/// ```
/// # use lianzhu_rules::{Rules, RulesError};
/// assert_eq!("30x30x5".parse::<Rules>(), Err(RulesError::Size(30, 30)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// The text has none of the known forms.
    #[error("unknown game '{0}': expected {names}, NAME:WxH or WxHxK", names = Rules::NAMES.join(", "))]
    Unknown(String),
    /// A side is too short or too long.
    #[error("no game on a {0}x{1} board: sides run from 3 to 26")]
    Size(u32, u32),
    /// The winning line is too short or too long.
    #[error("no game {size}x{k}: K runs from 3 to 8, and no further than the longer side")]
    Length {
        /// The board asked for.
        size: Size,
        /// The length asked for.
        k: u32,
    },
    /// Only freestyle is defined for other lengths than five.
    #[error("{} is a game of five in a row, not {}", .0.name(), .1)]
    NotFive(Variant, u32),
}

impl Rules {
    /// 3x3, three in a row.
    pub const TICTACTOE: Rules =
        Rules { size: Size::new(3, 3), rule_set: RuleSet { k: 3, variant: Variant::Freestyle } };
    /// 15x15, five or more.
    pub const GOMOKU: Rules = Rules::five_in_a_row(Variant::Freestyle);
    /// 15x15, exactly five.
    pub const STANDARD: Rules = Rules::five_in_a_row(Variant::Standard);
    /// 15x15, with fouls for Black.
    pub const RENJU: Rules = Rules::five_in_a_row(Variant::Renju);
    /// The games that have a name.
    pub const NAMES: [&str; 6] =
        ["tictactoe", "gomoku", "standard", "renju", "caro", "caro-overline"];
    /// The shortest winning line that a game may have.
    pub const MIN_K: u8 = 3;
    /// The longest winning line that a game may have.
    pub const MAX_K: u8 = 8;

    /// The variant's usual game: five in a row on 15x15.
    pub const fn five_in_a_row(variant: Variant) -> Rules {
        Rules { size: Size::new(15, 15), rule_set: RuleSet { k: 5, variant } }
    }

    /// A game, if the numbers make one.
    ///
    /// ```
    /// # use lianzhu_rules::{Rules, Variant};
    /// assert_eq!(Rules::new(3, 3, 3, Variant::Freestyle), Ok(Rules::TICTACTOE));
    /// assert!(Rules::new(15, 15, 4, Variant::Renju).is_err());
    /// ```
    pub fn new(width: u32, height: u32, k: u32, variant: Variant) -> Result<Rules, RulesError> {
        let sides = u32::from(Size::MIN_SIDE)..=u32::from(Size::MAX_SIDE);
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(RulesError::Size(width, height));
        }
        let size = Size::new(width as u8, height as u8);
        if k < u32::from(Rules::MIN_K) || k > width.max(height).min(u32::from(Rules::MAX_K)) {
            return Err(RulesError::Length { size, k });
        }
        if variant != Variant::Freestyle && k != 5 {
            return Err(RulesError::NotFive(variant, k));
        }
        Ok(Rules { size, rule_set: RuleSet { k: k as u8, variant } })
    }

    /// The same rule set on another board.
    ///
    /// ```
    /// # use lianzhu_rules::Rules;
    /// assert_eq!(Rules::RENJU.resized(9, 7).unwrap().to_string(), "renju:9x7");
    /// ```
    pub fn resized(self, width: u32, height: u32) -> Result<Rules, RulesError> {
        Rules::new(width, height, self.k() as u32, self.variant())
    }

    /// The board's size.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The rules apart from the board.
    pub const fn rule_set(self) -> RuleSet {
        self.rule_set
    }

    /// The length of a winning line.
    #[inline]
    pub const fn k(self) -> usize {
        self.rule_set.k as usize
    }

    /// What counts as a winning line.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.rule_set.variant
    }

    /// What a line longer than K does for `side`.
    #[inline]
    pub const fn overline(self, side: Side) -> Overline {
        match (self.variant(), side) {
            (Variant::Renju, Side::Black) => Overline::Foul,
            (Variant::Standard | Variant::Caro, _) => Overline::Ignored,
            _ => Overline::Wins,
        }
    }

    /// Whether enemy stones on both ends spoil a line of exactly K. The edge never does.
    ///
    /// ```
    /// # use lianzhu_rules::{Rules, Variant};
    /// let caro: Rules = "caro".parse().unwrap();
    /// assert_eq!((caro.k(), caro.variant()), (5, Variant::Caro));
    /// assert!(caro.ends_can_block() && !Rules::GOMOKU.ends_can_block());
    /// ```
    #[inline]
    pub const fn ends_can_block(self) -> bool {
        matches!(self.variant(), Variant::Caro | Variant::CaroOverline)
    }

    /// Whether `side` has forbidden points.
    ///
    /// ```
    /// # use lianzhu_rules::{Rules, Side};
    /// assert!(Rules::RENJU.has_fouls(Side::Black) && !Rules::RENJU.has_fouls(Side::White));
    /// ```
    #[inline]
    pub const fn has_fouls(self, side: Side) -> bool {
        matches!(self.overline(side), Overline::Foul)
    }

    /// Whether an unbroken run of `side`'s stones wins. `enclosed` says that enemy stones touch
    /// both its ends.
    ///
    /// ```
    /// # use lianzhu_rules::{Rules, Side};
    /// let caro: Rules = "caro".parse().unwrap();
    /// assert!(caro.run_wins(Side::Black, 5, false));
    /// assert!(!caro.run_wins(Side::Black, 5, true));
    /// ```
    #[inline]
    pub const fn run_wins(self, side: Side, length: usize, enclosed: bool) -> bool {
        if length == self.k() {
            !(enclosed && self.ends_can_block())
        } else {
            length > self.k() && matches!(self.overline(side), Overline::Wins)
        }
    }

    fn named(name: &str) -> Option<Rules> {
        if name == "tictactoe" {
            return Some(Rules::TICTACTOE);
        }
        Variant::ALL.into_iter().find(|variant| variant.name() == name).map(Rules::five_in_a_row)
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Rules, RulesError> {
        let lower = text.to_ascii_lowercase();
        let rules = match lower.split_once(':') {
            Some((name, size)) => Rules::named(name)
                .zip(numbers(size))
                .map(|(rules, [width, height])| rules.resized(width, height)),
            None => Rules::named(&lower).map(Ok).or_else(|| {
                numbers(&lower)
                    .map(|[width, height, k]| Rules::new(width, height, k, Variant::Freestyle))
            }),
        };
        rules.unwrap_or_else(|| Err(RulesError::Unknown(text.to_owned())))
    }
}

/// Exactly `N` numbers joined by `x`.
fn numbers<const N: usize>(text: &str) -> Option<[u32; N]> {
    let numbers: Option<Vec<u32>> = text.split('x').map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Rules::TICTACTOE {
            f.pad("tictactoe")
        } else if *self == Rules::five_in_a_row(self.variant()) {
            f.pad(self.variant().name())
        } else if self.k() == 5 {
            f.pad(&format!("{}:{}", self.variant().name(), self.size))
        } else {
            f.pad(&format!("{}x{}", self.size, self.k()))
        }
    }
}
