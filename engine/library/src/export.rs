//! Writing the library out as files that other programs read, and that an import reads back.

use std::path::{Path, PathBuf};

use lianzhu_records::{InputFormat, Limit, write_atomically};
use lianzhu_rules::Rules;
use rusqlite::Connection;

use crate::body::Body;
use crate::filter::Query;
use crate::{Filter, Kind, Library, LibraryError, Progress, RecordId, Result, Summary, store};

/// Each kind of record, with the name of its SGF files.
const KINDS: [(Kind, &str); 5] = [
    (Kind::Game, "games"),
    (Kind::Study, "studies"),
    (Kind::Database, "databases"),
    (Kind::Position, "positions"),
    (Kind::Analysis, "analysis"),
];

impl Library {
    /// Writes everything into a folder that is new or empty, and returns the files. RenLib libraries
    /// and Yixin databases are the files that were imported; the rest is SGF.
    pub fn export(&self, folder: &Path, progress: &mut Progress) -> Result<Vec<PathBuf>> {
        let cannot_write = |cause| LibraryError::cannot_write(folder, &cause);
        std::fs::create_dir_all(folder).map_err(cannot_write)?;
        if folder.read_dir().map_err(cannot_write)?.next().is_some() {
            return Err(LibraryError::NotEmpty(folder.display().to_string()));
        }
        let mut files = Files { folder, written: Vec::new() };
        let exported = export(&*self.read()?, &mut files, progress);
        if exported.is_err() {
            // Part of a library must not pass for all of it.
            files.written.iter().for_each(|path| drop(std::fs::remove_file(path)));
        }
        exported.map(|()| files.written)
    }

    /// The records that a filter lets through as one SGF text, the earliest added first.
    pub fn export_sgf(&self, filter: &Filter) -> Result<String> {
        let connection = self.read()?;
        let mut text = Vec::new();
        for record in listed(&connection, filter)? {
            match stored(&connection, record.id)? {
                (InputFormat::Sgf, _, bytes) => text.extend(bytes),
                _ => text.extend(as_sgf(&connection, &record)?),
            }
        }
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
}

fn export(connection: &Connection, files: &mut Files, progress: &mut Progress) -> Result<()> {
    let total: f64 = connection.query_row("SELECT count(*) FROM records", [], |row| row.get(0))?;
    let mut done = 0.0;
    for (kind, name) in KINDS {
        let mut part = Vec::new();
        let mut names = (1..).map(|number| format!("{name}-{number}.sgf"));
        let mut write_part = |files: &mut Files, part: &mut Vec<u8>| match part.is_empty() {
            true => Ok(()),
            false => files.write(&names.next().unwrap_or_default(), &std::mem::take(part)),
        };
        for record in listed(connection, &Filter { kind, ..Filter::default() })? {
            done += 1.0;
            progress(done / total).continue_value().ok_or(LibraryError::Cancelled)?;
            let sgf = match stored(connection, record.id)? {
                (InputFormat::Sgf, _, bytes) => bytes,
                // The file alone would not say how to read it.
                (InputFormat::Lib, has_encoding, _)
                    if has_encoding || record.rules != Rules::RENJU =>
                {
                    as_sgf(connection, &record)?
                }
                (format, _, bytes) => {
                    files.write(&original_name(&record, format), &bytes)?;
                    continue;
                }
            };
            if part.len() + sgf.len() > Limit::Bytes.most() / 2 {
                write_part(files, &mut part)?;
            }
            part.extend(sgf);
        }
        write_part(files, &mut part)?;
    }
    Ok(())
}

struct Files<'a> {
    folder: &'a Path,
    written: Vec<PathBuf>,
}

impl Files<'_> {
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        write_atomically(&path, bytes)
            .map_err(|cause| LibraryError::cannot_write(&path, &cause))?;
        self.written.push(path);
        Ok(())
    }
}

fn listed(connection: &Connection, filter: &Filter) -> Result<Vec<Summary>> {
    let query = Query::of(filter, connection)?;
    let sql = format!("SELECT {} {} ORDER BY {}", Summary::COLUMNS, query.source, query.id);
    query.rows(connection, &sql, Summary::from_row)
}

/// A record's format, whether the user named its encoding, and its bytes.
fn stored(connection: &Connection, id: RecordId) -> Result<(InputFormat, bool, Vec<u8>)> {
    let sql = "SELECT format, encoding IS NOT NULL, body FROM bodies WHERE record = ?";
    Ok(connection.prepare_cached(sql)?.query_row([id.0], |row| {
        let format = row.get::<_, String>(0)?.parse().unwrap_or(InputFormat::Sgf);
        Ok((format, row.get(1)?, row.get(2)?))
    })?)
}

fn as_sgf(connection: &Connection, record: &Summary) -> Result<Vec<u8>> {
    Ok(Body::of_tree(&store::load(connection, record.id)?, record.kind)?.bytes.into_owned())
}

/// `7-openings.lib`: two files may have had one name.
fn original_name(record: &Summary, format: InputFormat) -> String {
    let stem = Path::new(&record.name).file_stem().unwrap_or_default().to_string_lossy();
    let safe = stem.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '_' });
    format!("{}-{}.{format}", record.id.0, safe.collect::<String>())
}
