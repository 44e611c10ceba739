//! The opening rules, each as a list of stages.

use strum::{Display, EnumString, VariantArray};

use super::Area::{self, Anywhere, Inside, Outside};
use crate::Role::{self, Opener, Responder};
use crate::Rules;

/// How the first stones are placed, and the colours shared out.
///
/// ```
/// # use lianzhu_rules::{OpeningRule, Rules};
/// let rule: OpeningRule = "taraguchi10".parse().unwrap();
/// assert_eq!(rule.title(), "Taraguchi-10");
/// assert!(rule.fits(Rules::RENJU).is_ok() && rule.fits(Rules::GOMOKU).is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownOpeningRule, parse_err_fn = UnknownOpeningRule::new)]
pub enum OpeningRule {
    /// Each places their own stones, anywhere.
    #[default]
    None,
    /// Black starts in the centre, and goes on outside the central 5x5.
    Pro,
    /// The same, outside 7x7.
    LongPro,
    /// One places three stones, and the other picks a colour.
    Swap,
    /// The same, with one stone.
    Swap1,
    /// As `Swap`, but the other may add two stones and hand the choice back.
    Swap2,
    /// A named opening, a swap, and two fifth moves.
    Rif,
    /// As `Rif`, but the opener declares the number of fifth moves.
    Yamaguchi,
    /// As `Rif`, but the number comes with the fourth stone, and a second swap follows.
    Soosyrv8,
    /// A swap after each of five stones, or ten fifth moves.
    Taraguchi10,
}

/// One turn of an opening. A swap falls to whoever did not place the last stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// A stone, placed by the holder of its colour.
    Stone(Area),
    /// A stone of whichever colour is next, placed by this person.
    StoneBy(Role, Area),
    Swap,
    /// After `more`, these stages take the place of the rest.
    SwapOrMore(&'static [Stage]),
    /// After an offer of so many, only the choice among them is left.
    SwapOrOffer(u8),
    /// Whoever placed the last stone declares this many fifth moves or fewer.
    Declare(u8),
    /// Black offers so many fifth moves, or else as many as were declared.
    Offer(Option<u8>),
    /// White keeps one of them.
    Choose,
}

use Stage::{Choose, Declare, Offer, Stone, StoneBy, Swap, SwapOrMore, SwapOrOffer};

const FREE: Stage = StoneBy(Opener, Anywhere);
const ADDED: Stage = StoneBy(Responder, Anywhere);
/// The three stones of a named opening.
const FIRST: Stage = StoneBy(Opener, Inside(1));
const SECOND: Stage = StoneBy(Opener, Inside(3));
const THIRD: Stage = StoneBy(Opener, Inside(5));
const FOURTH: Stage = Stone(Anywhere);

impl OpeningRule {
    /// Every rule, `None` first.
    pub const ALL: &[OpeningRule] = OpeningRule::VARIANTS;

    pub(crate) fn stages(self) -> &'static [Stage] {
        match self {
            OpeningRule::None => &[],
            OpeningRule::Pro => &[Stone(Inside(1)), Stone(Anywhere), Stone(Outside(5))],
            OpeningRule::LongPro => &[Stone(Inside(1)), Stone(Anywhere), Stone(Outside(7))],
            OpeningRule::Swap => &[FREE, FREE, FREE, Swap],
            OpeningRule::Swap1 => &[FREE, Swap],
            OpeningRule::Swap2 => &[FREE, FREE, FREE, SwapOrMore(&[ADDED, ADDED, Swap])],
            OpeningRule::Rif => &[FIRST, SECOND, THIRD, Swap, FOURTH, Offer(Some(2)), Choose],
            OpeningRule::Yamaguchi => {
                &[FIRST, SECOND, THIRD, Declare(12), Swap, FOURTH, Offer(None), Choose]
            }
            OpeningRule::Soosyrv8 => {
                &[FIRST, SECOND, THIRD, Swap, FOURTH, Declare(8), Swap, Offer(None), Choose]
            }
            OpeningRule::Taraguchi10 => &[
                Stone(Inside(1)),
                Swap,
                Stone(Inside(3)),
                Swap,
                Stone(Inside(5)),
                Swap,
                Stone(Inside(7)),
                SwapOrOffer(10),
                Stone(Inside(9)),
                Swap,
            ],
        }
    }

    /// Its name as players write it.
    pub fn title(self) -> &'static str {
        match self {
            OpeningRule::None => "None",
            OpeningRule::Pro => "Pro",
            OpeningRule::LongPro => "Long Pro",
            OpeningRule::Swap => "Swap",
            OpeningRule::Swap1 => "Swap1",
            OpeningRule::Swap2 => "Swap2",
            OpeningRule::Rif => "RIF",
            OpeningRule::Yamaguchi => "Yamaguchi",
            OpeningRule::Soosyrv8 => "Soosyrv-8",
            OpeningRule::Taraguchi10 => "Taraguchi-10",
        }
    }

    /// Why a game cannot be opened under this rule, if it cannot. The smallest board has room for
    /// the stones of the three swaps.
    pub fn fits(self, rules: Rules) -> Result<(), Misfit> {
        use OpeningRule::{LongPro, Pro, Rif, Soosyrv8, Taraguchi10, Yamaguchi};

        let sides = [rules.size().width, rules.size().height];
        let has_centre = sides.iter().all(|&side| side % 2 == 1 && side >= 9);
        match self {
            Pro | LongPro if !has_centre => Err(Misfit::Board(self, rules)),
            Rif | Yamaguchi | Soosyrv8 | Taraguchi10 if rules != Rules::RENJU => {
                Err(Misfit::Game(self, rules))
            }
            _ => Ok(()),
        }
    }
}

/// Why an opening rule does not suit a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    /// The board has no centre, or no room around it.
    #[error("the opening rule {0} needs a board with odd sides of 9 or more, which {1} lacks")]
    Board(OpeningRule, Rules),
    /// The rule is renju's own.
    #[error("the opening rule {0} needs renju on 15x15, not {1}")]
    Game(OpeningRule, Rules),
}

/// Text that names no opening rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown opening rule '{0}': expected one of {names}", names = names())]
pub struct UnknownOpeningRule(String);

impl UnknownOpeningRule {
    fn new(text: &str) -> UnknownOpeningRule {
        UnknownOpeningRule(text.to_owned())
    }
}

fn names() -> String {
    OpeningRule::ALL.iter().map(OpeningRule::to_string).collect::<Vec<_>>().join(", ")
}
