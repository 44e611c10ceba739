//! The eight points a knight's move away: the nearest that share no line with a point.

use lianzhu_rules::{Point, Side, Size};

/// In order round the point.
const MOVES: [[i32; 2]; 8] =
    [[2, 1], [1, 2], [-1, 2], [-2, 1], [-2, -1], [-1, -2], [1, -2], [2, -1]];
/// The ways to fill them. A *ring* has a digit in base 3 for each: 1 for Black and 2 for White. The
/// edge counts as empty, since the lines tell of it.
pub(super) const RINGS: usize = 3usize.pow(8);
/// A row of the board, with room for a knight's move beyond either edge.
const STRIDE: usize = 32;
const _: () = assert!(Size::MAX_SIDE as usize + 4 <= STRIDE);

/// Numbers the rings, counting those as one that a rotation or a reflection makes the same.
pub(super) struct Numbering {
    /// By ring. None is out of bounds, which saves a check.
    pub numbers: Box<[u16; RINGS.next_power_of_two()]>,
    /// By number, the digits of one of its rings.
    pub examples: Vec<[usize; 8]>,
}

impl Numbering {
    pub fn new() -> Numbering {
        let mut numbering = Numbering { numbers: bytemuck::zeroed_box(), examples: Vec::new() };
        for own in 0..RINGS {
            let digits = std::array::from_fn(|nth| own / 3usize.pow(nth as u32) % 3);
            let least = images(digits).map(ring).fold(own, usize::min);
            if least == own {
                numbering.numbers[own] = numbering.examples.len() as u16;
                numbering.examples.push(digits);
            } else {
                numbering.numbers[own] = numbering.numbers[least];
            }
        }
        numbering
    }

    /// By number, that of the same stones in the other colours.
    pub fn swapped(&self) -> Vec<u16> {
        let swap = |digits: &[usize; 8]| ring(digits.map(|digit| [0, 2, 1][digit]));
        self.examples.iter().map(|digits| self.numbers[swap(digits)]).collect()
    }
}

fn ring(digits: [usize; 8]) -> usize {
    digits.iter().rev().fold(0, |ring, digit| 3 * ring + digit)
}

/// A ring's digits after each quarter turn, and their mirror images.
fn images(digits: [usize; 8]) -> impl Iterator<Item = [usize; 8]> {
    (0..4).flat_map(move |turns| {
        let mut turned = digits;
        turned.rotate_left(2 * turns);
        let mut mirrored = turned;
        mirrored.reverse();
        [turned, mirrored]
    })
}

/// A point's ring, and in the lowest two bits what is on it, as in [`Lines`](crate::board::Lines).
pub(super) type Code = u16;

/// Every point's [`Code`] on a board that changes.
#[derive(Clone)]
pub(super) struct Knights {
    codes: Box<[Code; STRIDE * STRIDE]>,
}

impl Knights {
    /// Where the points lie whose codes a stone changes, in columns and rows from it.
    pub fn neighbours() -> impl Iterator<Item = [i32; 2]> {
        MOVES.into_iter().chain([[0, 0]])
    }

    pub fn empty(size: Size) -> Knights {
        let mut codes: Box<[Code; STRIDE * STRIDE]> = bytemuck::zeroed_box();
        size.points().for_each(|point| codes[place(point, [0, 0])] = 0b11);
        Knights { codes }
    }

    #[inline]
    pub fn code(&self, point: Point) -> Code {
        self.codes[place(point, [0, 0])]
    }

    /// Puts a stone on, or with a `sign` of -1 takes it off. `visit` hears of each of
    /// [`Knights::neighbours`] by its number, with its code before and after.
    #[inline(always)]
    pub fn change(
        &mut self,
        (point, side): (Point, Side),
        sign: i16,
        mut visit: impl FnMut(usize, Code, Code),
    ) {
        let digit = 1 + side.index() as i16;
        // Written out, so that each move is compiled with its own constants.
        macro_rules! each_move {
            ($($nth:literal)*) => {$(
                // From there, the stone lies half a turn further round.
                let unit = const { 4 * 3i16.pow(($nth + 4) % 8) };
                let (before, after) = self.add(place(point, MOVES[$nth]), sign * digit * unit);
                visit($nth, before, after);
            )*};
        }
        each_move!(0 1 2 3 4 5 6 7);
        let (before, after) = self.add(place(point, [0, 0]), sign * (digit - 0b11));
        visit(MOVES.len(), before, after);
    }

    /// Gives the code before and after.
    #[inline(always)]
    fn add(&mut self, place: usize, growth: i16) -> (Code, Code) {
        let before = self.codes[place];
        self.codes[place] = before.wrapping_add_signed(growth);
        (before, self.codes[place])
    }
}

#[inline(always)]
fn place(point: Point, [cols, rows]: [i32; 2]) -> usize {
    let (col, row) = (i32::from(point.col) + 2 + cols, i32::from(point.row) + 2 + rows);
    (row as usize * STRIDE + col as usize) % (STRIDE * STRIDE)
}
