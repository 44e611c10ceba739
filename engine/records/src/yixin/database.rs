//! The database as a file: perhaps one LZ4 frame, holding a count and then that many keys and
//! values, each after its length. Numbers are little-endian.

use std::io::{BufReader, Read};

use lz4_flex::frame::FrameDecoder;

use super::position;
use crate::code_page::{Sample, decode};
use crate::reading::Reading;
use crate::{Encoding, Fault, Limit, Oddity, Place, ReadError};

pub(crate) const LZ4: &[u8] = b"\x04\x22\x4D\x18";
/// The key of the entry whose text, such as `charset="UTF-8"`, names the file's encoding.
const CHARSET: [u8; 3] = [0; 3];

/// Reads each position as a game that has set-up stones and no moves.
pub(crate) fn read_db(
    bytes: &[u8],
    chosen: Option<Encoding>,
    reading: &mut Reading,
) -> Result<(), ReadError> {
    if bytes.starts_with(b"SQLite format") {
        return Err(Fault::NotOfFormat("a Yixin database").into());
    }
    let encoding = match chosen {
        Some(chosen) => chosen,
        None => find_encoding(Entries::of(bytes)?, reading),
    };
    let mut entries = Entries::of(bytes)?;
    reading.extent = Some(entries.count);
    loop {
        let (place, key, value) = match entries.next() {
            Ok(Some(entry)) => entry,
            Ok(None) => break,
            Err(Fault::CutShort) if reading.added > 0 => {
                reading.warn(Place::Entry(entries.number), Oddity::EndsEarly);
                return Ok(());
            }
            Err(fault) => return Err(fault.at(Place::Entry(entries.number))),
        };
        if key.is_empty() || key == CHARSET {
            continue;
        }
        match position::stones(key) {
            Ok(game) => {
                let text = decode(position::text(value), encoding, place, reading);
                reading.add_game(place, position::annotated(&game, value, &text), true)?;
            }
            Err(fault) => reading.skip(|| "a position".to_owned(), fault.at(place)),
        }
    }
    // A frame's checksum is at its end.
    if entries.source.read(&mut [0]).map_err(Fault::from)? > 0 {
        reading.warn(Place::Entry(entries.number), Oddity::Trailing);
    }
    Ok(())
}

fn find_encoding(mut entries: Entries, reading: &mut Reading) -> Encoding {
    let mut sample = Sample::default();
    while let Ok(Some((place, key, value))) = entries.next() {
        let text = position::text(value);
        if key == CHARSET
            && let Some(name) = String::from_utf8_lossy(text).split('"').nth(1)
            && let Ok(encoding) = name.parse()
        {
            return encoding;
        }
        sample.add(place, text);
    }
    sample.guess(reading)
}

struct Entries<'a> {
    source: Box<dyn Read + 'a>,
    /// As the file claims. Nothing is reserved on its word.
    count: usize,
    /// That of the entry last begun.
    number: usize,
    unpacked: usize,
    key: Vec<u8>,
    value: Vec<u8>,
}

type Entry<'a> = (Place, &'a [u8], &'a [u8]);

impl<'a> Entries<'a> {
    fn of(bytes: &'a [u8]) -> Result<Entries<'a>, Fault> {
        let mut source: Box<dyn Read> = match bytes.starts_with(LZ4) {
            true => Box::new(BufReader::new(FrameDecoder::new(bytes))),
            false => Box::new(bytes),
        };
        let mut count = [0; 4];
        source.read_exact(&mut count)?;
        let count = u32::from_le_bytes(count) as usize;
        Ok(Entries { source, count, number: 0, unpacked: 0, key: Vec::new(), value: Vec::new() })
    }

    fn next(&mut self) -> Result<Option<Entry<'_>>, Fault> {
        if self.number == self.count {
            return Ok(None);
        }
        self.number += 1;
        self.unpacked += read_field(&mut self.source, &mut self.key)?;
        self.value.clear();
        if !self.key.is_empty() {
            self.unpacked += read_field(&mut self.source, &mut self.value)?;
        }
        Limit::Unpacked.check(self.unpacked)?;
        Ok(Some((Place::Entry(self.number), &self.key, &self.value)))
    }
}

/// Reads a length and that many bytes, and says how many it took in all.
fn read_field(source: &mut impl Read, field: &mut Vec<u8>) -> Result<usize, Fault> {
    let mut length = [0; 2];
    source.read_exact(&mut length)?;
    field.resize(u16::from_le_bytes(length).into(), 0);
    source.read_exact(field)?;
    Ok(length.len() + field.len())
}
