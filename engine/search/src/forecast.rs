//! What an evaluator expects of a position.

use bytemuck::{Pod, Zeroable};

use crate::value::{MAX_ESTIMATE, Value};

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
    pub fn new(value: Value, [low, high]: [Value; 2]) -> Forecast {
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
