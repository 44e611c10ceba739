//! Reads and writes weight files.

use std::io::Read;
use std::path::Path;

use anyhow::Context;
use lianzhu_search::WeightsError;

/// Far more than any weight file holds.
const MOST_BYTES: u64 = 64 << 20;

/// The weights that `parse` finds in a file. An error names the file.
pub fn read<T>(path: &Path, parse: fn(&[u8]) -> Result<T, WeightsError>) -> anyhow::Result<T> {
    let read = || {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        anyhow::Ok(parse(&bytes)?)
    };
    read().with_context(|| path.display().to_string())
}

/// Replaces a file whole, or not at all. An error names the file.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    lianzhu_records::write_atomically(path, bytes).with_context(|| path.display().to_string())
}
