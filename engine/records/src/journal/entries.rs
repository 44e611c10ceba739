//! Reading a journal's entries one at a time, even while another process adds to them.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{ENTRIES, JournalError};

/// One finished piece of work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its number, which no other entry has.
    pub number: u64,
    /// What its writer stored.
    pub payload: String,
    /// Where its line starts, for [`Entries::read_at`].
    pub offset: u64,
}

/// The entries of a folder, in the order written. A torn last line is not one of them.
#[derive(Debug)]
pub struct Entries {
    path: PathBuf,
    /// `None` after an error, or if the writer was killed before it made the file.
    reader: Option<BufReader<File>>,
    offset: u64,
    line: u64,
}

impl Entries {
    const LONGEST_LINE: u64 = 16 << 20;

    /// Starts reading. [`Manifest::read`](super::Manifest::read) tells what the entries are.
    pub fn open(folder: &Path) -> Result<Entries, JournalError> {
        let path = folder.join(ENTRIES);
        let reader = match File::open(&path) {
            Ok(file) => Some(BufReader::new(file)),
            Err(error) if error.kind() == ErrorKind::NotFound && folder.is_dir() => None,
            Err(error) => return Err(JournalError::io(&path)(error)),
        };
        Ok(Entries { path, reader, offset: 0, line: 0 })
    }

    /// The entry whose line starts at `offset`.
    pub fn read_at(&mut self, offset: u64) -> Result<Entry, JournalError> {
        if let Some(reader) = self.reader.as_mut().filter(|_| offset != self.offset) {
            reader.seek(SeekFrom::Start(offset)).map_err(JournalError::io(&self.path))?;
            self.offset = offset;
        }
        self.read()?.ok_or_else(|| self.damaged("it has become shorter".to_owned()))
    }

    /// The length of the whole lines read so far.
    pub(super) fn offset(&self) -> u64 {
        self.offset
    }

    fn read(&mut self) -> Result<Option<Entry>, JournalError> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        let mut bytes = Vec::new();
        let length = (reader.take(Self::LONGEST_LINE).read_until(b'\n', &mut bytes))
            .map_err(JournalError::io(&self.path))? as u64;
        self.line += 1;
        if bytes.pop() != Some(b'\n') && length < Self::LONGEST_LINE {
            reader.seek(SeekFrom::Start(self.offset)).map_err(JournalError::io(&self.path))?;
            return Ok(None);
        }
        let line = str::from_utf8(&bytes).ok().filter(|_| length < Self::LONGEST_LINE);
        let entry = line.and_then(|line| {
            let (number, payload) = line.trim_end_matches('\r').split_once('\t')?;
            Some(Entry {
                number: number.parse().ok()?,
                payload: payload.to_owned(),
                offset: self.offset,
            })
        });
        self.offset += length;
        entry.map(Some).ok_or_else(|| {
            self.damaged(format!("line {} is not a number, a tab and a result", self.line))
        })
    }

    fn damaged(&self, cause: String) -> JournalError {
        JournalError::Damaged { path: self.path.clone(), cause }
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, JournalError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.reader = None).transpose()
    }
}
