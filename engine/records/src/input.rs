//! A file that is open for reading: unpacked, and with its format told.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use flate2::read::MultiGzDecoder;

use crate::reading::Reading;
use crate::{Encoding, Fault, Format, InputFormat, Limit, ReadError};
use crate::{encoding, renjunet, renlib, text, yixin};

const GZIP: &[u8] = b"\x1F\x8B\x08";
/// Enough of a file to show its format.
const HEAD: u64 = 4096;

/// A file, a pipe or some bytes, to be read once.
pub struct Input<'a> {
    path: Option<PathBuf>,
    /// `None` for text whose content is yet to show it.
    format: Option<InputFormat>,
    /// All of it, but for RenjuNet's database, of which this is the head.
    bytes: Vec<u8>,
    rest: Box<dyn Read + 'a>,
    progress: Progress,
}

/// How far a file has been read, before it is unpacked.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    read: Rc<Cell<u64>>,
    /// 0 for a pipe.
    length: u64,
}

impl Progress {
    pub fn done(&self) -> f64 {
        if self.length == 0 { 0.0 } else { self.read.get() as f64 / self.length as f64 }
    }
}

struct Counted<R>(R, Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.read.update(|read| read + count as u64);
        Ok(count)
    }
}

impl<'a> Input<'a> {
    /// Opens a file. Its format is the one chosen, or else told by its content or its extension.
    pub fn open(path: &Path, chosen: Option<InputFormat>) -> Result<Input<'a>, ReadError> {
        let opened = File::open(path).map_err(Fault::from).and_then(|file| {
            let length = file.metadata()?.len();
            Input::load(Some(path), file, length, chosen)
        });
        opened.map_err(|fault| ReadError { path: Some(path.to_owned()), ..fault.into() })
    }

    /// As [`Input::open`], for any source of bytes. Its name appears in errors.
    pub fn from_reader(
        name: Option<&Path>,
        reader: impl Read + 'a,
        chosen: Option<InputFormat>,
    ) -> Result<Input<'a>, ReadError> {
        Input::load(name, reader, 0, chosen)
            .map_err(|fault| ReadError { path: name.map(Path::to_owned), ..fault.into() })
    }

    /// The format and the bytes of a RenLib library or a Yixin database.
    pub fn binary(&self) -> Option<(InputFormat, &[u8])> {
        let format = self.format.filter(|it| matches!(it, InputFormat::Lib | InputFormat::Db))?;
        Some((format, &self.bytes))
    }

    fn load(
        path: Option<&Path>,
        reader: impl Read + 'a,
        length: u64,
        chosen: Option<InputFormat>,
    ) -> Result<Input<'a>, Fault> {
        let progress = Progress { length, ..Progress::default() };
        let mut rest: Box<dyn Read + 'a> = Box::new(Counted(reader, progress.clone()));
        let mut bytes = Vec::new();
        rest.by_ref().take(HEAD).read_to_end(&mut bytes)?;
        if bytes.starts_with(GZIP) {
            let packed = Cursor::new(std::mem::take(&mut bytes)).chain(rest);
            rest = Box::new(MultiGzDecoder::new(packed));
            rest.by_ref().take(HEAD).read_to_end(&mut bytes)?;
        }
        let format = chosen.or_else(|| format_of(&bytes, path.and_then(InputFormat::for_path)));
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        if format == Some(InputFormat::Rif) {
            Limit::Unpacked.check(length)?;
        } else {
            Limit::Bytes.check(length)?;
            bytes.reserve(length.saturating_sub(bytes.len()));
            // A pipe has no length, and a packed file does not show it.
            rest.by_ref().take(Limit::Bytes.most() as u64).read_to_end(&mut bytes)?;
            Limit::Bytes.check(bytes.len())?;
        }
        Ok(Input { path: path.map(Path::to_owned), format, bytes, rest, progress })
    }

    pub(crate) fn read(
        &mut self,
        encoding: Option<Encoding>,
        reading: &mut Reading,
    ) -> Result<Format, ReadError> {
        let bytes = self.bytes.as_slice();
        match self.format {
            Some(InputFormat::Lib) => {
                return renlib::read(bytes, encoding, reading).map(|()| Format::Lib);
            }
            Some(InputFormat::Db) => yixin::read_db(bytes, encoding, reading)?,
            Some(InputFormat::Pos) => {
                let added = yixin::read_pos(bytes, reading);
                reading.survive(added)?;
            }
            Some(InputFormat::Rif) => {
                renjunet::read(bytes.chain(&mut self.rest), encoding, &self.progress, reading)?;
            }
            chosen => {
                let named = self.path.as_deref().and_then(InputFormat::for_path);
                return text::decode_and_read(bytes, encoding, chosen, named, reading);
            }
        }
        Ok(Format::Moves)
    }

    /// The error, with the file's name.
    pub(crate) fn name(&self, error: ReadError) -> ReadError {
        ReadError { path: self.path.clone(), ..error }
    }
}

/// The format of a file that is not read as plain text, given its head and its extension.
fn format_of(head: &[u8], named: Option<InputFormat>) -> Option<InputFormat> {
    if head.starts_with(renlib::SIGNATURE) {
        return Some(InputFormat::Lib);
    }
    if head.starts_with(yixin::LZ4) {
        return Some(InputFormat::Db);
    }
    let text = encoding::decode(head, None).text;
    if renjunet::has_signature(&text) {
        return Some(InputFormat::Rif);
    }
    // A record in text may have been saved under any name.
    let is_binary = text.contains(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace());
    let is_record = !is_binary && text::signature(&text).is_some();
    let binary = [InputFormat::Lib, InputFormat::Db, InputFormat::Pos];
    named.filter(|named| binary.contains(named) && !is_record)
}
