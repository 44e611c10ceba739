//! Pairing strategies. If every line holds one of a set of disjoint pairs of points, the defender
//! answers each stone with its partner, and no line is ever completed.

use super::needs::{Need, bits};

/// Whether a greedy search finds a pairing for these lines. Missing one only costs time. `note`
/// hears of each pair that it takes.
pub(super) fn find(needs: &[Need], mut note: impl FnMut([usize; 2])) -> bool {
    if needs.len() > 64 {
        return false;
    }
    // By point, the lines through it.
    let mut through = [0u64; 64];
    let mut free = [0u8; 64];
    for (line, need) in needs.iter().enumerate() {
        bits(need.points).for_each(|point| through[point] |= 1 << line);
        free[line] = need.count as u8;
    }
    let (mut open, mut used) = (u64::MAX.checked_shr(64 - needs.len() as u32).unwrap_or(0), 0u64);
    // The line with the fewest unpaired points goes first, and takes the pair that serves the most
    // other lines and robs the fewest.
    while let Some(line) = bits(open).min_by_key(|&line| free[line]) {
        let points = needs[line].points & !used;
        let pairs = bits(points).flat_map(|first| {
            bits(points & (u64::MAX << first << 1)).map(move |second| (first, second))
        });
        let cost = |&(first, second): &(usize, usize)| {
            let robbed: i32 = bits((through[first] ^ through[second]) & open)
                .map(|other| ROBBERY[usize::from(free[other])])
                .sum();
            robbed - SERVICE * (through[first] & through[second] & open).count_ones() as i32
        };
        let Some((first, second)) = pairs.min_by_key(cost) else { return false };
        note([first, second]);
        used |= 1 << first | 1 << second;
        open &= !(through[first] & through[second]);
        bits((through[first] | through[second]) & open).for_each(|other| free[other] -= 1);
    }
    true
}

/// The cost of taking a point from a line, by how many it has left. With two, it needs both.
const ROBBERY: [i32; 9] = [0, 1000, 1000, 6, 3, 2, 1, 1, 1];
/// The gain from each line that a pair lies in.
const SERVICE: i32 = 8;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pairing_is_found_only_where_the_pairs_can_be_disjoint() {
        let pairs = |lines: &[u64]| {
            find(
                &lines
                    .iter()
                    .map(|&points| Need { points, count: points.count_ones() })
                    .collect::<Vec<_>>(),
                |_| {},
            )
        };
        assert!(pairs(&[0b00111, 0b11100]));
        assert!(pairs(&[0b0111, 0b1110]));
        assert!(!pairs(&[0b011, 0b110]));
        assert!(!pairs(&[0b1]));
    }
}
