//! A match's folder. The journal is the truth; `games.sgf` is made from it, and made again at every
//! resume, so a kill between the two writes loses nothing.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use lianzhu_records::journal::{Entries, Entry, Gaps, Journal, JournalError, Manifest, Merge};
use lianzhu_records::{Format, to_text};

use super::ledger::Ledger;
use super::{MATCH_KIND, MatchError, PlayedGame, Results, Settings};

const GAMES: &str = "games.sgf";

pub(super) struct Folder {
    path: PathBuf,
    journal: Journal,
    names: Vec<String>,
    /// `games.sgf`, once it is known to agree with the journal.
    games: Option<File>,
}

impl Folder {
    pub fn open(path: &Path, settings: &Settings) -> Result<Folder, MatchError> {
        expect_room(path)?;
        Ok(Folder::new(path, Journal::open(path, &settings.manifest())?, settings))
    }

    fn new(path: &Path, journal: Journal, settings: &Settings) -> Folder {
        Folder { path: path.to_owned(), journal, names: settings.names(), games: None }
    }

    pub fn contains(&self, number: u64) -> bool {
        self.journal.contains(number)
    }

    /// Writes `games.sgf` afresh, with the stored games that `keep` accepts.
    pub fn replay(
        &mut self,
        settings: &Settings,
        mut keep: impl FnMut(&PlayedGame) -> bool,
    ) -> Result<(), JournalError> {
        let path = self.path.join(GAMES);
        let failed = JournalError::io(&path);
        self.games = None;
        let mut file = BufWriter::new(AtomicWriteFile::open(&path).map_err(&failed)?);
        for entry in Entries::open(&self.path)? {
            let played = decode(&self.path, settings, &entry?)?;
            if keep(&played) {
                file.write_all(self.sgf(&played).as_bytes()).map_err(&failed)?;
            }
        }
        file.into_inner().map_err(|error| failed(error.into_error()))?.commit().map_err(&failed)?;
        self.games = Some(File::options().append(true).open(&path).map_err(&failed)?);
        Ok(())
    }

    pub fn append(&mut self, played: &PlayedGame) -> Result<(), JournalError> {
        self.journal.append(played.fixture.number, &played.to_payload())?;
        let text = self.sgf(played);
        let written = self.games.as_mut().map_or(Ok(()), |file| file.write_all(text.as_bytes()));
        written.map_err(|cause| JournalError::Io { path: self.path.join(GAMES), cause })
    }

    /// Leaves in `games.sgf` just the games that count: a test may end while later ones are played.
    pub fn close(mut self, settings: &Settings, results: &Results) -> Result<(), JournalError> {
        if results.is_decided() && self.journal.count() > results.games {
            self.replay(settings, |played| played.fixture.number <= results.games)?;
        }
        self.journal.sync()
    }

    fn sgf(&self, played: &PlayedGame) -> String {
        to_text(&[played.to_tree(&self.names)], Format::Sgf).expect("SGF holds any game")
    }
}

fn expect_room(path: &Path) -> Result<(), MatchError> {
    let games = path.join(GAMES);
    if games.exists() && !Journal::exists(path) { Err(MatchError::InTheWay(games)) } else { Ok(()) }
}

fn decode(path: &Path, settings: &Settings, entry: &Entry) -> Result<PlayedGame, JournalError> {
    let fixture = settings.schedule().fixture(entry.number);
    let fixture = fixture.filter(|fixture| settings.shard.owns(fixture.pair));
    (fixture.ok_or_else(|| "it is not in the schedule".into()))
        .and_then(|fixture| PlayedGame::from_payload(fixture, settings.rules, &entry.payload))
        .map_err(|cause| damaged(path, format!("game {} cannot be read: {cause}", entry.number)))
}

fn stored_settings(path: &Path, manifest: &Manifest) -> Result<Settings, JournalError> {
    Settings::for_reading(manifest)
        .ok_or_else(|| damaged(path, "the settings in manifest.json make no match".to_owned()))
}

fn damaged(path: &Path, cause: String) -> JournalError {
    JournalError::Damaged { path: path.to_owned(), cause }
}

/// The seed of the match in this folder, if one was started there.
pub fn stored_seed(path: &Path) -> Option<u64> {
    Manifest::read(path, MATCH_KIND).ok()?.get("seed")?.parse().ok()
}

/// Joins shards into a folder that the unsharded match could resume. Unless `partial` is set, they
/// must hold every game.
pub fn merge(
    folders: &[PathBuf],
    out: &Path,
    partial: bool,
) -> Result<(Results, Gaps), MatchError> {
    let merge = Merge::plan(folders, MATCH_KIND)?;
    let settings = stored_settings(&folders[0], &merge.manifest())?;
    for path in folders {
        let shard = stored_settings(path, &Manifest::read(path, MATCH_KIND)?)?;
        Entries::open(path)?.try_for_each(|entry| decode(path, &shard, &entry?).map(drop))?;
    }
    let gaps = merge.gaps(|shard| settings.schedule().count(shard));
    if !partial && !gaps.is_empty() {
        return Err(MatchError::Incomplete(gaps));
    }
    expect_room(out)?;
    let mut folder = Folder::new(out, merge.write(out)?, &settings);
    let mut ledger = Ledger::new(&settings);
    folder.replay(&settings, |played| {
        ledger.add(played);
        true
    })?;
    let results = ledger.close();
    folder.close(&settings, &results)?;
    folders.iter().try_for_each(|path| copy_transcripts(path, out))?;
    Ok((results, gaps))
}

/// Where a match keeps what was said in the games that were forfeited.
pub(super) fn transcripts(folder: &Path) -> PathBuf {
    folder.join("transcripts")
}

fn copy_transcripts(from: &Path, out: &Path) -> Result<(), JournalError> {
    let target = transcripts(out);
    for file in std::fs::read_dir(transcripts(from)).into_iter().flatten().flatten() {
        let copy = target.join(file.file_name());
        if !copy.exists() {
            let copied =
                std::fs::create_dir_all(&target).and_then(|()| std::fs::copy(file.path(), &copy));
            copied.map_err(JournalError::io(&copy))?;
        }
    }
    Ok(())
}
