//! The unit that the fast board's state is stored in, laid out for vector instructions.

use lianzhu_rules::Side;
use wide::u8x16;

use super::cells::LANES;
use super::tables::Entry;
use super::threats::Threats;

/// Sixteen neighbouring cells. Those that are occupied or off the board have no threats and score 0.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Block {
    /// Black's [`Code`](super::Code) in the low half, White's in the high.
    pub codes: [u32; LANES],
    pub threats: [[u8; LANES]; 2],
    /// By side to move.
    pub scores: [[u8; LANES]; 2],
}

impl Block {
    #[inline]
    pub fn set(&mut self, lane: usize, [black, white]: [Entry; 2]) {
        self.threats[0][lane] = black.threats.0;
        self.threats[1][lane] = white.threats.0;
        self.scores[0][lane] = black.attack + white.defend;
        self.scores[1][lane] = white.attack + black.defend;
    }

    #[inline]
    pub fn lanes_with(&self, side: Side, wanted: Threats) -> u16 {
        !((u8x16::from_array(self.threats[side.index()]) & u8x16::splat(wanted.0))
            .simd_eq(u8x16::ZERO)
            .to_bitmask() as u16)
    }
}

/// What a cell's pair of codes means to each side.
#[inline]
pub fn entries(codes: u32, [black, white]: [&[Entry; 1 << 16]; 2]) -> [Entry; 2] {
    [black[codes as u16 as usize], white[(codes >> 16) as usize]]
}
