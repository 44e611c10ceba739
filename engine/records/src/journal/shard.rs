//! One machine's share of numbered work.

use std::fmt;
use std::str::FromStr;

/// Share `I` of `N`, counting from 1. Work is dealt out in turn, like cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };
    const MOST: u32 = 1_000_000;

    /// Share `index` of `count`, if there is one.
    pub fn new(index: u32, count: u32) -> Option<Shard> {
        ((1..=count).contains(&index) && count <= Shard::MOST).then_some(Shard { index, count })
    }

    /// Which share it is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shares there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Whether a unit of work, counting from 0, belongs to this share.
    pub fn owns(self, unit: u64) -> bool {
        unit % u64::from(self.count) == u64::from(self.index - 1)
    }

    /// How many of the units below `total` belong to this share.
    pub fn share(self, total: u64) -> u64 {
        total.saturating_sub((self.index - 1).into()).div_ceil(self.count.into())
    }

    /// The units below `total` that belong to this share, in order.
    pub fn units(self, total: u64) -> impl Iterator<Item = u64> {
        (u64::from(self.index - 1)..total).step_by(self.count as usize)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let read =
            |(index, count): (&str, &str)| Shard::new(index.parse().ok()?, count.parse().ok()?);
        text.split_once('/').and_then(read).ok_or_else(|| {
            format!("'{text}' is not a shard: expected I/N with I from 1 to N, such as 2/4")
        })
    }
}
