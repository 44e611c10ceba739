//! What a network expects of a position, and a cache of that.

use bytemuck::{Pod, Zeroable};

use crate::value::{MAX_ESTIMATE, Value};

/// A search meets two fifths of its positions again while they are still among so many.
const SLOTS: usize = 1 << 15;
/// A range is kept in steps of this, so that a forecast takes four bytes.
const STEP: Value = 8;
/// What stands in for either side of the range, where an evaluator gives none.
pub const USUAL_SWING: Value = 200;

/// A static value for the side to move, and how far from it a search's score will probably lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Forecast {
    value: i16,
    rise: u8,
    fall: u8,
}

impl Forecast {
    /// From an evaluator that gives no range.
    #[inline]
    pub fn plain(value: Value) -> Forecast {
        Forecast::new(value, [value - USUAL_SWING, value + USUAL_SWING])
    }

    #[inline]
    pub(super) fn new(value: Value, [low, high]: [Value; 2]) -> Forecast {
        let steps = |swing: Value| (swing / STEP).clamp(0, u8::MAX.into()) as u8;
        Forecast {
            value: value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE) as i16,
            rise: steps(high - value),
            fall: steps(value - low),
        }
    }

    #[inline]
    pub fn value(self) -> Value {
        self.value.into()
    }

    /// One search in ten finds more than this above the value.
    #[inline]
    pub fn rise(self) -> Value {
        STEP * Value::from(self.rise)
    }

    /// And one in ten more than this below it.
    #[inline]
    pub fn fall(self) -> Value {
        STEP * Value::from(self.fall)
    }
}

/// The forecasts of recent positions. A wrong hit, one in two billion, only misjudges one.
#[derive(Clone)]
pub(super) struct Cache(Box<[Slot; SLOTS]>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    /// Never 0 in a slot that is used.
    check: u32,
    forecast: Forecast,
}

impl Cache {
    pub fn new() -> Cache {
        Cache(bytemuck::zeroed_box())
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Forecast> {
        let (index, check) = place(hash);
        (self.0[index].check == check).then_some(self.0[index].forecast)
    }

    #[inline]
    pub fn put(&mut self, hash: u64, forecast: Forecast) {
        let (index, check) = place(hash);
        self.0[index] = Slot { check, forecast };
    }
}

/// A position's slot and check. The hash's lowest bit only tells of a pass, which changes no value.
#[inline]
fn place(hash: u64) -> (usize, u32) {
    ((hash >> 32) as usize % SLOTS, hash as u32 | 1)
}
