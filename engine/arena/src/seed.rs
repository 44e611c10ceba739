//! Numbers derived from a seed. A match begun by one release may be finished by the next, so these
//! must never change, which no random number library promises of its ranges and shuffles.

/// A number that depends on every bit of every part (SplitMix64's mixing function).
pub(crate) fn derive(parts: &[u64]) -> u64 {
    parts.iter().fold(0, |state: u64, &part| {
        let mut mixed = (state ^ part).wrapping_add(0x9E37_79B9_7F4A_7C15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    })
}

/// A seed that any engine can take: it fits a signed 32-bit number, and is not the 0 that means unset.
pub(crate) fn for_engine(parts: &[u64]) -> u64 {
    derive(parts) % i32::MAX as u64 + 1
}
