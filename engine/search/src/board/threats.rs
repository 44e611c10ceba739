//! What a stone makes in all four directions together.

use std::ops::BitOr;

use crate::class::Class;

/// The classes of a point's four lines for one side, four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub u16);

impl Code {
    #[inline]
    pub fn classes(self) -> [Class; 4] {
        [0, 4, 8, 12].map(|shift| Class::ALL[usize::from(self.0 >> shift & 15)])
    }
}

/// A set of threats. The bits rise with their strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats(pub u8);

impl Threats {
    pub const NONE: Threats = Threats(0);
    /// Looks like a foul. It is one, unless a three turns out to be false.
    pub const SUSPECT: Threats = Threats(1);
    pub const OPEN_THREE: Threats = Threats(1 << 1);
    /// A four of any kind.
    pub const FOUR: Threats = Threats(1 << 2);
    /// A four that also builds in another direction, so that more fours may follow.
    pub const FOUR_PLUS: Threats = Threats(1 << 3);
    pub const DOUBLE_THREE: Threats = Threats(1 << 4);
    pub const FOUR_THREE: Threats = Threats(1 << 5);
    /// An open or double four, and never suspect: it wins unless the enemy has a five to play.
    pub const UNSTOPPABLE: Threats = Threats(1 << 6);
    pub const FIVE: Threats = Threats(1 << 7);

    /// What a stone with these classes makes, for a side with or without fouls.
    pub fn of(classes: [Class; 4], fouls: bool) -> Threats {
        let count =
            |test: fn(Class) -> bool| classes.into_iter().filter(|&class| test(class)).count();
        let fours = count(|class| matches!(class, Class::Four | Class::OpenFour));
        let threes = count(Class::is_open_three);
        if classes.contains(&Class::Five) {
            return Threats::FIVE;
        }
        if fouls && Threats::is_certain_foul(classes) {
            return Threats::SUSPECT;
        }
        let when =
            |condition: bool, threats: Threats| if condition { threats } else { Threats::NONE };
        if fouls && threes > 1 {
            return Threats::SUSPECT | when(fours > 0, Threats::FOUR | Threats::FOUR_PLUS);
        }
        let unstoppable = fours > 1 || classes.contains(&Class::OpenFour);
        when(threes > 0, Threats::OPEN_THREE)
            | when(fours > 0, Threats::FOUR)
            | when(
                unstoppable || (fours > 0 && count(|class| class >= Class::OpenTwo) > 1),
                Threats::FOUR_PLUS,
            )
            | when(threes > 1, Threats::DOUBLE_THREE)
            | when(fours > 0 && threes > 0, Threats::FOUR_THREE)
            | when(unstoppable, Threats::UNSTOPPABLE)
    }

    /// An overline or two fours: fouls, unless the stone also makes five.
    pub fn is_certain_foul(classes: [Class; 4]) -> bool {
        classes.iter().any(|class| matches!(class, Class::Overline | Class::TwoFours))
            || classes.iter().filter(|class| matches!(class, Class::Four | Class::OpenFour)).count()
                > 1
    }

    /// Whether any of `wanted` is in the set.
    #[inline]
    pub fn has(self, wanted: Threats) -> bool {
        self.0 & wanted.0 != 0
    }

    /// The strongest threat, from 0 for none to 7 for a five.
    #[inline]
    pub fn level(self) -> usize {
        (self.0 | 1).ilog2() as usize
    }
}

impl BitOr for Threats {
    type Output = Threats;

    #[inline]
    fn bitor(self, other: Threats) -> Threats {
        Threats(self.0 | other.0)
    }
}
