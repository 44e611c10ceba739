//! A freestyle position as the lines that each side can still complete.

/// The empty points that one line still needs, a bit for each point in reading order.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub points: u64,
    pub count: u32,
}

/// The weight of a line that needs nothing. Each point that it still needs halves that.
pub(super) const WHOLE: u32 = 1 << 8;

impl Need {
    #[inline]
    pub fn weight(self) -> u32 {
        WHOLE >> self.count
    }
}

/// The bits of a word, lowest first.
#[inline]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The points of the lines that need at most `count`.
#[inline]
pub(super) fn points_within(needs: &[Need], count: u32) -> u64 {
    needs
        .iter()
        .fold(0, |points, need| if need.count <= count { points | need.points } else { points })
}

/// The points that every defence against a double threat must be among, if one can be made.
pub(super) fn double_threat_defences(needs: &[Need]) -> Option<u64> {
    // By point: the winning points that a stone there would make.
    let mut threats = [0u64; 64];
    for need in needs.iter().filter(|need| need.count == 2) {
        bits(need.points).for_each(|point| threats[point] |= need.points ^ 1 << point);
    }
    let doubles = bits(points_within(needs, 2))
        .filter(|&point| threats[point] & threats[point].wrapping_sub(1) != 0);
    doubles.map(|point| threats[point] | 1 << point).reduce(|common, spoilers| common & spoilers)
}

/// What a stone on each point would be worth.
pub(super) struct Survey {
    /// The weight of the lines through it.
    pub weights: [u32; 64],
    /// The points that all those lines share, itself among them.
    shared: [u64; 64],
}

impl Survey {
    /// Each side's lines come with a factor for their weight.
    pub fn new(sides: [(&[Need], u32); 2]) -> Survey {
        let mut survey = Survey { weights: [0; 64], shared: [u64::MAX; 64] };
        for (needs, factor) in sides {
            for need in needs {
                for point in bits(need.points) {
                    survey.weights[point] += factor * need.weight();
                    survey.shared[point] &= need.points;
                }
            }
        }
        survey
    }

    /// Whether a point on some line need not be tried, because another lies on every line that it
    /// does. Of two points on just the same lines, the first is kept.
    pub fn is_dominated(&self, point: usize) -> bool {
        bits(self.shared[point] ^ 1 << point)
            .any(|other| other < point || self.shared[other] >> point & 1 == 0)
    }
}
