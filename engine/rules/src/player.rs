//! The two people at a board, as apart from the colours that they hold.

use std::ops::{Index, IndexMut, Not};

use crate::Side;

/// A person or an engine, never a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The one named first.
    First,
    /// The other.
    Second,
}

impl Player {
    /// Both players.
    pub const BOTH: [Player; 2] = [Player::First, Player::Second];
}

impl Not for Player {
    type Output = Player;

    fn not(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }
}

/// A player's part in an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// The one who acts first, and holds Black until a swap.
    Opener,
    /// The other.
    Responder,
}

macro_rules! pair {
    ($(#[$doc:meta])* $name:ident, $index:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name<T>(pub [T; 2]);

        impl<T> Index<$index> for $name<T> {
            type Output = T;

            fn index(&self, index: $index) -> &T {
                &self.0[index as usize]
            }
        }

        impl<T> IndexMut<$index> for $name<T> {
            fn index_mut(&mut self, index: $index) -> &mut T {
                &mut self.0[index as usize]
            }
        }
    };
}

pair! {
    /// Something for each player, which a colour cannot index.
    ///
    /// ```
    /// # use lianzhu_rules::{ByPlayer, Player};
    /// assert_eq!(ByPlayer([3, 5])[!Player::First], 5);
    /// ```
    ByPlayer, Player
}

pair! {
    /// Something for each colour, which a player cannot index.
    ///
    /// ```
    /// # use lianzhu_rules::{BySide, Side};
    /// assert_eq!(BySide(['x', 'o'])[Side::White], 'o');
    /// ```
    BySide, Side
}
