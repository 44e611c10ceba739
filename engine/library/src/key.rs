//! A position as one number, the same under any rotation, reflection and order of moves.
//!
//! It is the least of the position's Zobrist hashes in its eight orientations. Keys are stored, so
//! the way that they are worked out can change only with a migration.

use lianzhu_rules::{Game, Move, Point, Side, Size, Symmetry};

/// A position's key, and how it lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    pub number: i64,
    /// Turns the position to the orientation in which its points are stored.
    pub symmetry: Symmetry,
    /// That symmetry's place among all of them.
    pub orientation: u8,
}

/// A position's hash in each orientation.
#[derive(Clone, Copy)]
pub(crate) struct Hashes {
    size: Size,
    to_move: Side,
    stones: [u64; 8],
}

impl Hashes {
    pub fn of(game: &Game) -> Hashes {
        let rules = game.rules();
        let size = rules.size();
        let name = rules.variant().name().bytes();
        let description = name.chain([size.width, size.height, rules.k() as u8]);
        let empty = description.fold(0, |hash, byte| mix(hash ^ u64::from(byte)));
        let mut hashes = Hashes { size, to_move: game.to_move(), stones: [empty; 8] };
        game.board().stones().for_each(|(point, side)| hashes.add(point, side));
        hashes
    }

    pub fn after(mut self, next: Move) -> Hashes {
        if let Move::Place(point) = next {
            self.add(point, self.to_move);
        }
        self.to_move = !self.to_move;
        self
    }

    pub fn key(&self) -> Key {
        let images = self.stones.into_iter().zip(0..).zip(Symmetry::all(self.size));
        let ((least, orientation), symmetry) = images.min().expect("every board has the identity");
        // Mixing spreads the keys evenly again, as the least of eight is not.
        let number = mix(least ^ self.to_move.index() as u64).cast_signed();
        Key { number, symmetry, orientation }
    }

    fn add(&mut self, point: Point, side: Side) {
        for (hash, symmetry) in self.stones.iter_mut().zip(Symmetry::all(self.size)) {
            let Point { col, row } = symmetry.apply(self.size, point);
            let stone = u32::from_le_bytes([col, row, side.index() as u8, 1]);
            *hash = hash.wrapping_add(mix(stone.into()));
        }
    }
}

/// The finaliser of SplitMix64.
fn mix(number: u64) -> u64 {
    let mut mixed = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

impl Key {
    /// What followed the position, as it is stored: 0 for nothing, 1 for a pass, or else 2 plus the
    /// point's place in reading order.
    pub fn encode(self, size: Size, next: Option<Move>) -> u16 {
        match next {
            None => 0,
            Some(Move::Pass) => 1,
            Some(Move::Place(point)) => 2 + size.index(self.symmetry.apply(size, point)) as u16,
        }
    }

    /// The inverse of [`Key::encode`].
    pub fn decode(self, size: Size, next: u16) -> Option<Move> {
        let Some(index) = usize::from(next).checked_sub(2) else {
            return (next == 1).then_some(Move::Pass);
        };
        (index < size.area()).then(|| self.symmetry.inverse().apply(size, size.point(index)).into())
    }
}
