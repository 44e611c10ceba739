//! Splits a byte stream into lines of bounded length.

use std::io::{self, BufRead, BufReader, Read};

/// The longest line that is kept, in bytes, without its ending.
pub const MAX_LINE: usize = 64 * 1024;

/// How much of an overlong line is kept: enough to tell what it was meant to be.
const HEAD: usize = 64;

/// One line, without its ending or a byte-order mark. Bytes that are not UTF-8 become U+FFFD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The text; only its first few words if it was too long.
    pub text: String,
    /// Whether it was longer than [`MAX_LINE`].
    pub too_long: bool,
}

/// An iterator over lines that never holds more than [`MAX_LINE`] of one. A read error ends it.
pub struct LineReader<R> {
    source: BufReader<R>,
}

impl<R: Read> LineReader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> LineReader<R> {
        LineReader { source: BufReader::new(source) }
    }

    /// Waits for a line, and returns it with every whole line that arrived in the same read.
    /// Passing these to another thread together wakes that thread once.
    pub fn next_batch(&mut self) -> Option<Vec<Line>> {
        let mut batch = vec![self.next()?];
        while self.source.buffer().contains(&b'\n') {
            batch.extend(self.next());
        }
        Some(batch)
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        let room = MAX_LINE + "\r\n".len();
        if (&mut self.source).take(room as u64).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if bytes.len() == room && !bytes.ends_with(b"\n") {
            self.source.skip_until(b'\n')?;
        }
        bytes.pop_if(|byte| *byte == b'\n');
        bytes.pop_if(|byte| *byte == b'\r');
        let too_long = bytes.len() > MAX_LINE;
        let kept = if too_long { bytes.trim_ascii_start() } else { &bytes[..] };
        let kept = if too_long { &kept[..kept.len().min(HEAD)] } else { kept };
        let text = String::from_utf8_lossy(kept).trim_start_matches('\u{feff}').to_owned();
        Ok(Some(Line { text, too_long }))
    }
}

impl<R: Read> Iterator for LineReader<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.read().ok().flatten()
    }
}
