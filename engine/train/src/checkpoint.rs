//! The state of a fit on disk, from which the same fit goes on.
//!
//! The file is `LZFIT`, a version (1 byte), a checksum of all that decides the fit (8 bytes), the
//! steps taken (8 bytes), and then the parameters, their gradients' means and their mean squares
//! (4 bytes each), and a checksum of those bytes (8). Numbers are little-endian. Any other fit starts
//! from the beginning, as does one whose file is damaged.

use std::path::Path;

use lianzhu_records::write_atomically;

use crate::adam::Adam;
use crate::data::{DataError, fold_checksum};

const SIGNATURE: &[u8] = b"LZFIT\x02";

pub(crate) struct Checkpoint<'a> {
    path: Option<&'a Path>,
    /// What this fit's file starts with.
    heading: Vec<u8>,
}

impl Checkpoint<'_> {
    pub fn new<'a>(path: Option<&'a Path>, identity: &[u64]) -> Checkpoint<'a> {
        let checksum = identity.iter().copied().fold(0, fold_checksum);
        Checkpoint { path, heading: [SIGNATURE, &checksum.to_le_bytes()].concat() }
    }

    pub fn save(&self, adam: &Adam) -> Result<(), DataError> {
        let Some(path) = self.path else { return Ok(()) };
        let mut bytes = self.heading.clone();
        bytes.extend((adam.steps as u64).to_le_bytes());
        let numbers = [&adam.parameters, &adam.means, &adam.squares].into_iter().flatten();
        bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
        bytes.extend(checksum(&bytes));
        write_atomically(path, &bytes)
            .map_err(|cause| DataError::Checkpoint(path.to_owned(), cause))
    }

    /// Puts the optimiser where this fit was last saved, if it was.
    pub fn restore(&self, adam: &mut Adam) {
        let bytes = self.path.and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
        if let Some((contents, &stored)) = bytes.split_last_chunk()
            && stored == checksum(contents)
            && let Some(rest) = contents.strip_prefix(&self.heading[..])
            && let Some((steps, numbers)) = rest.split_first_chunk()
            && numbers.len() == 3 * size_of::<f32>() * adam.parameters.len()
        {
            adam.steps = u64::from_le_bytes(*steps) as usize;
            let slots =
                [&mut adam.parameters, &mut adam.means, &mut adam.squares].into_iter().flatten();
            slots
                .zip(numbers.as_chunks().0)
                .for_each(|(slot, &bytes)| *slot = f32::from_le_bytes(bytes));
        }
    }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    bytes.iter().copied().map(u64::from).fold(0, fold_checksum).to_le_bytes()
}
