//! The keys of `go`.

use std::{fmt, iter};

use lianzhu_rules::Move;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::Dialect;
use crate::words::{SyntaxError, read_move, read_value};

const COUNT: &str = "a whole number from 0 to 18446744073709551615";
const SMALL: &str = "a whole number from 0 to 4294967295";
const CLOCK: &str = "a whole number of milliseconds";
const SWITCH: &str = "true or false";
const NAME: &str = "a name";
const DECIMAL: &str = "a decimal number, such as 1.41";

/// Defines [`Go`] and [`Key`] from one table, so that no key can be left out of either.
macro_rules! keys {
    ($($(#[$doc:meta])* $key:ident $name:literal $field:ident: $type:ty = $expected:expr,)+) => {
        /// A key of `go` that takes one value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(Display, EnumString, IntoStaticStr, VariantArray)]
        #[strum(ascii_case_insensitive)]
        pub enum Key {
            $($(#[$doc])* #[strum(serialize = $name)] $key,)+
        }

        /// What a client asks of one search. Times are in milliseconds.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Go {
            $($(#[$doc])* pub $field: Option<$type>,)+
            /// Searches until `stop`, whatever the limits.
            pub infinite: bool,
            /// Searches on the opponent's time: the limits start at `ponderhit`.
            pub ponder: bool,
            /// The only first moves to consider; empty for all.
            pub searchmoves: Vec<Move>,
            /// Keys of somebody else's engine, which the client passes on as they are.
            pub other: Vec<(String, String)>,
        }

        impl Go {
            /// A key's value, as text.
            pub fn get(&self, key: Key) -> Option<String> {
                match key {
                    $(Key::$key => self.$field.as_ref().map(ToString::to_string),)+
                }
            }

            /// Unsets a key.
            pub fn clear(&mut self, key: Key) {
                match key {
                    $(Key::$key => self.$field = None,)+
                }
            }

            /// Sets a key from text; errors call it `spelling`.
            fn read(&mut self, key: Key, spelling: &str, text: &str) -> Result<(), SyntaxError> {
                match key {
                    $(Key::$key => self.$field = Some(read_value(spelling, $expected, text)?),)+
                }
                Ok(())
            }

            /// These keys, with `defaults` for those that are not set.
            pub fn or(mut self, defaults: &Go) -> Go {
                $(self.$field = self.$field.or_else(|| defaults.$field.clone());)+
                self.infinite |= defaults.infinite;
                if self.searchmoves.is_empty() {
                    self.searchmoves.clone_from(&defaults.searchmoves);
                }
                if self.other.is_empty() {
                    self.other.clone_from(&defaults.other);
                }
                self
            }
        }
    };
}

keys! {
    /// The algorithm.
    Algo "algo" algo: String = NAME,
    /// The evaluator.
    Eval "eval" eval: String = NAME,
    /// The playing strength.
    Level "level" level: u32 = SMALL,
    /// Simulations to run.
    Iters "iters" iters: u64 = COUNT,
    /// Plies to look ahead.
    Depth "depth" depth: u32 = SMALL,
    /// Positions to visit.
    Nodes "nodes" nodes: u64 = COUNT,
    /// Time for this move.
    MoveTime "movetime" movetime: u64 = COUNT,
    /// Decides every random choice.
    Seed "seed" seed: u64 = COUNT,
    /// How many of the best moves to report.
    MultiPv "multipv" multipv: u32 = SMALL,
    /// Keeps `minimax` and `alphabeta` within this distance of a stone.
    Near "near" near: u32 = SMALL,
    /// Whether `alphabeta` tries promising moves first.
    Ordering "ordering" ordering: bool = SWITCH,
    /// Whether `alphabeta` uses a transposition table.
    Table "table" table: bool = SWITCH,
    /// The exploration constant of `mcts`.
    Explore "explore" explore: f32 = DECIMAL,
    /// Whether `mcts` backs up proven results.
    Proofs "proofs" proofs: bool = SWITCH,
    /// Records the search tree, up to this many nodes.
    Tree "tree" tree: u32 = SMALL,
    /// Records the steps of that search too, up to this many.
    Steps "steps" steps: u32 = SMALL,
    /// Asks for the one or two stones that leave the game most even.
    Balance "balance" balance: u32 = SMALL,
    /// The first player's clock: Black's, `wtime` on the wire.
    P1Time "wtime" p1time: i64 = CLOCK,
    /// The second player's clock: White's, `btime` on the wire.
    P2Time "btime" p2time: i64 = CLOCK,
    /// The first player's increment.
    P1Inc "winc" p1inc: i64 = CLOCK,
    /// The second player's increment.
    P2Inc "binc" p2inc: i64 = CLOCK,
    /// The moves until the clocks are topped up.
    MovesToGo "movestogo" movestogo: u32 = SMALL,
}

impl Key {
    /// Its word.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The key with this name in any dialect, in either letter case.
    pub fn named(name: &str) -> Option<Key> {
        let spelled = |key: &Key| key.name_in(Dialect::Ugi).eq_ignore_ascii_case(name);
        name.parse().ok().or_else(|| Key::VARIANTS.iter().copied().find(spelled))
    }

    /// Whether plain UCI has it. The others go only to an engine with an option of the same name.
    pub fn is_standard(self) -> bool {
        self.is_clock() || matches!(self, Key::Depth | Key::Nodes | Key::MoveTime)
    }

    /// Whether it describes the match clock. The others each have an option of the same name.
    pub fn is_clock(self) -> bool {
        matches!(self, Key::P1Time | Key::P2Time | Key::P1Inc | Key::P2Inc | Key::MovesToGo)
    }

    fn name_in(self, dialect: Dialect) -> &'static str {
        match (self, dialect) {
            (Key::P1Time, Dialect::Ugi) => "p1time",
            (Key::P2Time, Dialect::Ugi) => "p2time",
            (Key::P1Inc, Dialect::Ugi) => "p1inc",
            (Key::P2Inc, Dialect::Ugi) => "p2inc",
            _ => self.name(),
        }
    }
}

impl Go {
    /// Sets a key, or `searchmoves`, by name. On an error nothing changes.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), SyntaxError> {
        if name.eq_ignore_ascii_case("searchmoves") {
            let words = text.split([',', ' ']).filter(|word| !word.is_empty());
            let moves = words.map(read_move).collect::<Result<Vec<_>, _>>()?;
            if moves.is_empty() {
                return Err(SyntaxError::Missing { key: name.to_owned(), expected: "points" });
            }
            self.searchmoves = moves;
            return Ok(());
        }
        let key = Key::named(name).ok_or_else(|| SyntaxError::UnknownKey(name.to_owned()))?;
        if key == Key::Explore && text.parse().is_ok_and(|c: f32| !c.is_finite() || c < 0.0) {
            let (key, found) = (name.to_owned(), text.to_owned());
            return Err(SyntaxError::Invalid { key, expected: "a number of 0 or more", found });
        }
        self.read(key, name, text)
    }

    /// Every key that is set, with its value.
    pub fn pairs(&self) -> impl Iterator<Item = (Key, String)> {
        Key::VARIANTS.iter().filter_map(|&key| Some((key, self.get(key)?)))
    }

    /// Whether anything says when the search ends.
    pub fn has_limit(&self) -> bool {
        self.infinite
            || self.iters.or(self.nodes).or(self.movetime).is_some()
            || self.depth.is_some()
            || self.p1time.or(self.p2time).is_some()
    }

    /// What follows the word `go`.
    pub(super) fn read_keys(text: &str) -> Result<Go, SyntaxError> {
        let mut go = Go::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(first) = words.next() {
            let (name, attached) = first.split_once('=').unwrap_or((first, ""));
            if first.eq_ignore_ascii_case("infinite") {
                go.infinite = true;
            } else if first.eq_ignore_ascii_case("ponder") {
                go.ponder = true;
            } else if name.eq_ignore_ascii_case("searchmoves") {
                let more: Vec<_> = iter::from_fn(|| words.next_if(|word| !is_key(word))).collect();
                go.set(name, &format!("{attached},{}", more.join(",")))?;
            } else if name.is_empty() {
                return Err(SyntaxError::Unexpected(first.to_owned()));
            } else if first.contains('=') {
                go.set(name, attached)?;
            } else {
                go.set(name, words.next().unwrap_or_default())?;
            }
        }
        Ok(go)
    }

    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, dialect: Dialect) -> fmt::Result {
        f.write_str(if self.ponder { "go ponder" } else { "go" })?;
        self.pairs().try_for_each(|(key, value)| write!(f, " {} {value}", key.name_in(dialect)))?;
        self.other.iter().try_for_each(|(key, value)| write!(f, " {key} {value}"))?;
        if self.infinite {
            f.write_str(" infinite")?;
        }
        // Last, since many engines read points to the end of the line.
        if !self.searchmoves.is_empty() {
            write!(f, " searchmoves{}", dialect.moves(&self.searchmoves))?;
        }
        Ok(())
    }
}

/// Whether a word ends the points of `searchmoves`.
fn is_key(word: &str) -> bool {
    let is_flag = ["infinite", "ponder"].iter().any(|flag| word.eq_ignore_ascii_case(flag));
    word.contains('=') || is_flag || Key::named(word).is_some()
}
