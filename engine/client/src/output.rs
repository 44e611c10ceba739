//! An engine's output, whose lines may end in LF, CR LF or CR alone.

use std::io::{self, Read};

/// Turns each CR into an LF, unless the engine has shown that it writes LFs itself. A CR is then
/// data: PentaZen prints a depth of 13 as one.
pub(crate) struct LineFeeds<R> {
    source: R,
    writes_line_feeds: bool,
}

impl<R> LineFeeds<R> {
    pub fn new(source: R) -> LineFeeds<R> {
        LineFeeds { source, writes_line_feeds: false }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let bytes = &mut buffer[..count];
        self.writes_line_feeds = self.writes_line_feeds || bytes.contains(&b'\n');
        if !self.writes_line_feeds {
            bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        Ok(count)
    }
}
