//! The slow classifier: what one stone would make along one line, derived from the rule set alone.
//!
//! Names are those of five in a row. With another K a "four" is one stone short of winning, a
//! "three" two short, and so on.

use lianzhu_rules::{Rules, Side};
use strum::VariantArray;

/// What a stone makes along one line. Each class is defined by what one more stone could make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Class {
    /// No winning line fits.
    Dead,
    /// Anything alive that is weaker than the classes below.
    One,
    /// Can become an open two.
    OpenOne,
    /// Can become a three.
    Two,
    /// Can become an open three, in one or two ways.
    OpenTwo,
    /// In three ways.
    WideTwo,
    /// In four or more.
    WidestTwo,
    /// Can become a four, in one or two ways.
    Three,
    /// In three or more.
    WideThree,
    /// Can become an open four, in one way.
    OpenThree,
    /// In two or more.
    WideOpenThree,
    /// Wins next move, unless it is stopped.
    Four,
    /// Wins next move, and no stone stops it.
    OpenFour,
    /// Two fours in one line, for a side to which that is a foul.
    TwoFours,
    /// Too long a line, for a side to which that is a foul.
    Overline,
    /// Wins.
    Five,
}

impl Class {
    /// Every class, so that `ALL[class as usize] == class`.
    pub const ALL: &[Class] = Class::VARIANTS;

    #[inline]
    pub fn is_open_three(self) -> bool {
        matches!(self, Class::OpenThree | Class::WideOpenThree)
    }
}

/// One side's view outwards from a point, as far as its first obstacle or the classifier's reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arm {
    /// The points before the obstacle.
    pub length: u32,
    /// The side's own stones among them, the nearest in bit 0.
    pub stones: u32,
    /// Whether the obstacle is an enemy stone, in a game where that differs from the edge.
    pub enemy: bool,
}

impl Arm {
    fn index(self) -> usize {
        ((1 << self.length | self.stones) << 1 | u32::from(self.enemy)) as usize
    }
}

/// A line through a stone: the arm behind it and the arm ahead.
pub type Arms = [Arm; 2];

/// Classifies lines for one side, remembering its answers.
pub struct Classifier {
    rules: Rules,
    side: Side,
    reach: u32,
    known: Vec<Option<Class>>,
}

impl Classifier {
    pub fn new(rules: Rules, side: Side, reach: u32) -> Classifier {
        Classifier { rules, side, reach, known: vec![None; 1 << (2 * reach + 4)] }
    }

    pub fn class(&mut self, line: Arms) -> Class {
        let slot = line[0].index() << (self.reach + 2) | line[1].index();
        let class = self.known[slot].unwrap_or_else(|| self.classify(line));
        self.known[slot] = Some(class);
        class
    }

    /// For a four or better, the points where an enemy stone would weaken it: a bit for each,
    /// with the stone itself at bit `reach`.
    pub fn spoilers(&mut self, line: Arms) -> u16 {
        let class = self.class(line);
        if class < Class::Four {
            return 0;
        }
        let (rules, reach) = (self.rules, self.reach);
        gaps(line)
            .filter(|&gap| self.class(with_enemy(rules, line, gap)) < class)
            .map(|(arm, at)| if arm == 0 { 1 << (reach - 1 - at) } else { 1 << (reach + 1 + at) })
            .sum()
    }

    fn classify(&mut self, line: Arms) -> Class {
        let fouls = self.rules.has_fouls(self.side);
        if self.wins(line) {
            return Class::Five;
        }
        if fouls && run(line) > self.rules.k() {
            return Class::Overline;
        }
        if self.wins_next(line) {
            let stoppable =
                gaps(line).any(|gap| !self.wins_next(with_enemy(self.rules, line, gap)));
            return match stoppable {
                true => Class::Four,
                false if fouls && run(line) + 1 != self.rules.k() => Class::TwoFours,
                false => Class::OpenFour,
            };
        }
        let mut ways = [0; 16];
        for gap in gaps(line) {
            ways[self.class(with_own(line, gap)) as usize] += 1;
        }
        let ways_to =
            |first: Class, last: Class| ways[first as usize..=last as usize].iter().sum::<u32>();
        let open_fours = ways_to(Class::OpenFour, Class::OpenFour);
        let fours = ways_to(Class::Four, Class::Four);
        match (open_fours, fours, ways_to(Class::OpenThree, Class::WideOpenThree)) {
            (2.., _, _) => Class::WideOpenThree,
            (1, _, _) => Class::OpenThree,
            (_, 3.., _) => Class::WideThree,
            (_, 1.., _) => Class::Three,
            (_, _, 4..) => Class::WidestTwo,
            (_, _, 3) => Class::WideTwo,
            (_, _, 1..) => Class::OpenTwo,
            _ if ways_to(Class::Three, Class::WideThree) > 0 => Class::Two,
            _ if ways_to(Class::OpenTwo, Class::WidestTwo) > 0 => Class::OpenOne,
            _ if ways_to(Class::One, Class::Two) + ways_to(Class::TwoFours, Class::TwoFours)
                > 0 =>
            {
                Class::One
            }
            _ => Class::Dead,
        }
    }

    fn wins(&self, line: Arms) -> bool {
        let enclosed = line.iter().all(|arm| arm.enemy && arm.stones.trailing_ones() == arm.length);
        self.rules.run_wins(self.side, run(line), enclosed)
    }

    fn wins_next(&self, line: Arms) -> bool {
        gaps(line).any(|gap| self.wins(with_own(line, gap)))
    }
}

/// The unbroken run through the middle stone.
fn run(line: Arms) -> usize {
    (line[0].stones.trailing_ones() + 1 + line[1].stones.trailing_ones()) as usize
}

/// The empty points, each as an arm and a place in it.
fn gaps(line: Arms) -> impl Iterator<Item = (usize, u32)> {
    (0..2).flat_map(move |arm| {
        (0..line[arm].length)
            .filter(move |at| line[arm].stones >> at & 1 == 0)
            .map(move |at| (arm, at))
    })
}

fn with_own(mut line: Arms, (arm, at): (usize, u32)) -> Arms {
    line[arm].stones |= 1 << at;
    line
}

fn with_enemy(rules: Rules, mut line: Arms, (arm, at): (usize, u32)) -> Arms {
    line[arm] = Arm {
        length: at,
        stones: line[arm].stones & ((1 << at) - 1),
        enemy: rules.ends_can_block(),
    };
    line
}
