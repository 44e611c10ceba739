//! A match's folder. The journal is the truth; `games.sgf` is made from it, and made again at every
//! resume, so a kill between the two writes loses nothing.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use lianzhu_client::Spec;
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
    /// The folder may have been started with fewer games.
    pub fn open(path: &Path, settings: &Settings) -> Result<Folder, MatchError> {
        expect_room(path)?;
        let mut manifest = settings.manifest();
        if let Some(stored) = read_settings(path).ok().filter(|it| it.games <= settings.games) {
            let Settings { games, split_rounds, .. } = stored;
            manifest = Settings { games, split_rounds, ..settings.clone() }.manifest();
        }
        if Journal::exists(path) {
            manifest.kind = MATCH_KIND;
        }
        Ok(Folder::new(path, Journal::open(path, &manifest)?, settings))
    }

    /// Has the folder remember that it is to hold more games, if it is.
    pub fn extend(&mut self, settings: &Settings) -> Result<(), JournalError> {
        if read_settings(&self.path)?.games < settings.games {
            self.journal.amend(&settings.manifest())?;
        }
        Ok(())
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
        .and_then(|fixture| PlayedGame::from_payload(fixture, settings, &entry.payload))
        .map_err(|cause| damaged(path, format!("game {} cannot be read: {cause}", entry.number)))
}

fn stored_settings(path: &Path, manifest: &Manifest) -> Result<Settings, JournalError> {
    Settings::for_reading(manifest)
        .ok_or_else(|| damaged(path, "the settings in manifest.json make no match".to_owned()))
}

pub(super) fn read_settings(path: &Path) -> Result<Settings, JournalError> {
    stored_settings(path, &Manifest::read(path, MATCH_KIND)?)
}

/// The totals of the games in a folder that `counts` accepts. It is given a number for each, which
/// only a copy of that game shares, or the same game played again from the same seed.
pub(crate) fn stored_results(
    path: &Path,
    mut counts: impl FnMut(u64) -> bool,
) -> Result<Results, JournalError> {
    let settings = read_settings(path)?;
    let mut ledger = Ledger::new(&settings);
    let mut of_match = DefaultHasher::new();
    (settings.names(), settings.seed).hash(&mut of_match);
    for entry in Entries::open(path)? {
        let entry = entry?;
        let played = decode(path, &settings, &entry)?;
        let mut of_game = of_match.clone();
        let game = played.referee.game();
        (entry.number, settings.rules, game.moves(), played.referee.outcome()).hash(&mut of_game);
        if counts(of_game.finish()) {
            ledger.add(&played);
        }
    }
    Ok(ledger.close())
}

/// The engines of the match in a folder, with their names.
pub(crate) fn stored_engines(path: &Path) -> Result<Vec<(String, Spec)>, JournalError> {
    let settings = read_settings(path)?;
    Ok(settings.names().into_iter().zip(settings.engines).collect())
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
        let shard = read_settings(path)?;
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
    for path in folders {
        copy_files(&transcripts(path), &transcripts(out))?;
        copy_files(&logs(path), &logs(out))?;
    }
    Ok((results, gaps))
}

/// Where a match keeps what was said in the games that were forfeited.
pub(super) fn transcripts(folder: &Path) -> PathBuf {
    folder.join("transcripts")
}

/// Where a match keeps all that was said, if it is asked to.
pub(super) fn logs(folder: &Path) -> PathBuf {
    folder.join("logs")
}

fn copy_files(from: &Path, target: &Path) -> Result<(), JournalError> {
    for file in std::fs::read_dir(from).into_iter().flatten().flatten() {
        let copy = target.join(file.file_name());
        if !copy.exists() {
            let copied =
                std::fs::create_dir_all(target).and_then(|()| std::fs::copy(file.path(), &copy));
            copied.map_err(JournalError::io(&copy))?;
        }
    }
    Ok(())
}
