//! Runs a match: one thread for each board, each with its own engine processes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use lianzhu_client::{Failure, FailureKind, Launch};
use lianzhu_records::journal::Journal;
use lianzhu_rules::Turns;

use super::contestant::Contestant;
use super::folder::{self, Folder};
use super::ledger::Ledger;
use super::log::BoardLog;
use super::{Concern, Event, Fixture, MatchError, PlayedGame, Results, Settings, game, programs};

/// A match to run, and how.
#[derive(Clone, Debug)]
pub struct Match {
    /// What is played.
    pub settings: Settings,
    /// How many games are played at once.
    pub concurrency: usize,
    /// Where each finished game is stored, and from where the match resumes.
    pub folder: Option<PathBuf>,
    /// Whether the folder also keeps every line to and from the engines.
    pub log: bool,
}

/// The engines of one thread, and the log of what they say.
struct Board<'a> {
    contestants: Vec<Contestant<'a>>,
    log: Option<BoardLog>,
}

/// What the boards share.
struct Shared<'a> {
    fixtures: Box<dyn Iterator<Item = Fixture> + Send + 'a>,
    ledger: Ledger,
    folder: Option<Folder>,
    /// Where transcripts go. Without a folder, a temporary one is made for the first.
    transcripts: Option<PathBuf>,
    error: Option<MatchError>,
}

impl Match {
    /// One game at a time, with nothing stored.
    pub fn new(settings: Settings) -> Match {
        Match { settings, concurrency: 1, folder: None, log: false }
    }

    /// Plays what is left of the match, and returns its totals.
    ///
    /// Cancelling `launch.remote` abandons the games in play at once; the totals are then not
    /// complete. The match cancels it too when it ends early, so each run needs a new one.
    pub fn run(
        &self,
        launch: &Launch,
        watch: &(dyn Fn(Event) + Sync),
    ) -> Result<Results, MatchError> {
        self.settings.check()?;
        let stored = self.folder.as_deref().and_then(|path| folder::read_settings(path).ok());
        let settings = stored.map_or(self.settings.clone(), |stored| self.settings.after(&stored));
        Match { settings, ..self.clone() }.play(launch, watch)
    }

    fn play(&self, launch: &Launch, watch: &(dyn Fn(Event) + Sync)) -> Result<Results, MatchError> {
        let settings = &self.settings;
        let mut ledger = Ledger::new(settings);
        // An old folder is checked first. A new one is made last, so that a slip in an engine's
        // settings does not leave a folder that refuses their correction.
        let old = self.folder.as_deref().filter(|path| Journal::exists(path));
        let mut folder = old.map(|path| self.open(path, &mut ledger, watch)).transpose()?;
        let mut board = self.board(launch);
        if folder.is_none() || !ledger.results().is_complete() {
            match self.verify(&mut board, watch) {
                Err(_) if launch.remote.is_cancelled() => return Ok(ledger.close()),
                verified => verified?,
            }
        }
        if let (None, Some(path)) = (&folder, &self.folder) {
            folder = Some(self.open(path, &mut ledger, watch)?);
        }
        if let (Some(folder), Some(path)) = (&mut folder, &self.folder)
            && !ledger.results().is_complete()
        {
            folder.extend(settings)?;
            let changed = programs::note_changes(path, &settings.engines, launch)?;
            for engine in changed.into_iter().filter(|_| ledger.results().games > 0) {
                watch(Event::Warning { engine, concern: &Concern::Changed });
            }
        }
        watch(Event::Started(ledger.results()));

        let left = ledger.results().planned - ledger.results().games;
        let schedule = settings.schedule();
        let fixtures = Box::new(schedule.fixtures(settings.shard));
        let transcripts = self.folder.as_deref().map(folder::transcripts);
        let shared = Mutex::new(Shared { fixtures, ledger, folder, transcripts, error: None });
        thread::scope(|scope| {
            for _ in 1..left.min(self.concurrency as u64) {
                let work = || self.work(self.board(launch), &shared, launch, watch);
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                    lock(&shared).fail(MatchError::Thread(error), launch);
                    break;
                }
            }
            self.work(board, &shared, launch, watch);
        });

        let Shared { ledger, folder, error, .. } =
            shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let results = ledger.close();
        let closed = folder.map_or(Ok(()), |folder| folder.close(settings, &results));
        error.map_or(Ok(()), Err)?;
        Ok(closed.map(|()| results)?)
    }

    fn open(
        &self,
        path: &Path,
        ledger: &mut Ledger,
        watch: &dyn Fn(Event),
    ) -> Result<Folder, MatchError> {
        let mut folder = Folder::open(path, &self.settings)?;
        folder.replay(&self.settings, |played| {
            ledger.add(played);
            watch(Event::Resumed(played));
            true
        })?;
        Ok(folder)
    }

    fn board(&self, launch: &Launch) -> Board<'_> {
        let log = (self.log && self.folder.is_some()).then(BoardLog::new);
        let engines = self.settings.engines.iter().zip(self.settings.names());
        let contestants = engines
            .map(|(spec, name)| Contestant::new(spec, &name, launch, log.as_ref()))
            .collect();
        Board { contestants, log }
    }

    fn verify(&self, board: &mut Board, watch: &dyn Fn(Event)) -> Result<(), MatchError> {
        let start = self.settings.start(0);
        for (engine, contestant) in board.contestants.iter_mut().enumerate() {
            let concerns =
                contestant.verify(&start).map_err(|failure| self.blame(engine, failure))?;
            concerns.iter().for_each(|concern| watch(Event::Warning { engine, concern }));
        }
        Ok(())
    }

    /// One board's work. The lock is never held during a game.
    fn work(
        &self,
        mut board: Board,
        shared: &Mutex<Shared>,
        launch: &Launch,
        watch: &dyn Fn(Event),
    ) {
        while !launch.remote.is_cancelled() {
            let Some(fixture) = lock(shared).next_fixture() else { return };
            if let Some((log, path)) = board.log.as_ref().zip(self.folder.as_ref())
                && let Err(error) = log.begin(&folder::logs(path), fixture.number)
            {
                return lock(shared).fail(error.into(), launch);
            }
            let start = self.settings.start(fixture.round);
            let show = |turns: &Turns| watch(Event::Position { fixture, turns });
            let result = game::play(&self.settings, fixture, start, &mut board.contestants, show);
            let mut shared = lock(shared);
            let stored = match result {
                Ok((played, transcript)) => shared.store(played, transcript, watch),
                Err((_, Failure { kind: FailureKind::Cancelled, .. })) => return,
                Err((engine, failure)) => Err(self.blame(engine, failure)),
            };
            match stored {
                Err(error) => shared.fail(error, launch),
                Ok(()) if shared.ledger.results().is_decided() => launch.remote.cancel(),
                Ok(()) => {}
            }
        }
    }

    fn blame(&self, engine: usize, failure: Failure) -> MatchError {
        MatchError::Engine { engine, name: self.settings.names().swap_remove(engine), failure }
    }
}

impl Shared<'_> {
    fn next_fixture(&mut self) -> Option<Fixture> {
        let stored = |number| self.folder.as_ref().is_some_and(|folder| folder.contains(number));
        let open = !self.ledger.results().is_decided();
        open.then(|| self.fixtures.find(|fixture| !stored(fixture.number))).flatten()
    }

    fn store(
        &mut self,
        played: PlayedGame,
        transcript: Option<String>,
        watch: &dyn Fn(Event),
    ) -> Result<(), MatchError> {
        let transcript = transcript.and_then(|text| self.keep_transcript(played.fixture, &text));
        self.folder.as_mut().map_or(Ok(()), |folder| folder.append(&played))?;
        if !self.ledger.results().is_decided() {
            self.ledger.add(&played);
            let (results, transcript) = (self.ledger.results(), transcript.as_deref());
            watch(Event::Finished { played: &played, results, transcript });
        }
        Ok(())
    }

    /// A transcript that cannot be written is not worth ending the match for.
    fn keep_transcript(&mut self, fixture: Fixture, text: &str) -> Option<PathBuf> {
        if self.transcripts.is_none() {
            self.transcripts =
                Some(tempfile::TempDir::with_prefix("lianzhu-transcripts-").ok()?.keep());
        }
        let folder = self.transcripts.as_ref()?;
        let path = folder.join(format!("game-{}.log", fixture.number));
        fs::create_dir_all(folder).and_then(|()| fs::write(&path, text)).ok().map(|()| path)
    }

    fn fail(&mut self, error: MatchError, launch: &Launch) {
        self.error.get_or_insert(error);
        launch.remote.cancel();
    }
}

fn lock<'a, 'b>(shared: &'a Mutex<Shared<'b>>) -> MutexGuard<'a, Shared<'b>> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
