//! Tells whether a file is the one that a folder was started with.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A number that any change to the file is all but sure to change. Folders store it, so it must be
/// the same in every release.
pub fn checksum(path: &Path) -> io::Result<u64> {
    const BLOCK: u64 = 1 << 16;
    let mut file = File::open(path)?;
    let mut sum = file.metadata()?.len();
    let mut block = Vec::new();
    while file.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
        block.resize(block.len().next_multiple_of(8), 0);
        for word in block.as_chunks().0 {
            sum = (sum ^ u64::from_le_bytes(*word)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            sum ^= sum >> 32;
        }
        block.clear();
    }
    Ok(sum)
}
