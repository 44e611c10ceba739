//! The model with a real library, and no window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use lianzhu_client::Answer;
use lianzhu_library::{Filter, ImportOptions, Kind, Library, Summary};
use lianzhu_protocol::Info;
use lianzhu_rules::{ByPlayer, Outcome, Rules, Score, Side};

use crate::model::*;
use crate::services::library::Librarian;
use crate::view::{self, Pick};

const GAMES: &str = "(;GM[4]SZ[15]RU[gomoku]PB[Ann]PW[Bo]RE[W+];B[hh];W[hg];B[jf];W[aa])\
                     (;GM[4]SZ[15]RU[gomoku]PB[Ann]PW[Cy]RE[W+];B[hh];W[hg];B[ff];W[oa];B[oo])\
                     (;GM[4]SZ[15]RU[gomoku]PB[Bo]PW[Ann]RE[W+];B[hh];W[ig];B[ii])";

/// Two people at gomoku.
struct Desk {
    model: Model,
    librarian: Librarian,
    news: Receiver<Event>,
    path: PathBuf,
    task: Option<Box<Task>>,
    notices: Vec<Notice>,
}

impl Desk {
    fn new(folder: &Path) -> Desk {
        let mut settings = Settings::default();
        settings.game.rules = Rules::GOMOKU;
        settings.game.players = ByPlayer([Participant::Person, Participant::Person]);
        let restored = Restored { settings, keeps_game: true, ..Restored::default() };
        let model = Model::start(restored, Startup::default(), view::WORDS, Instant::now());
        let (path, (sender, news)) = (folder.join(Library::FILE_NAME), mpsc::channel());
        let librarian = Librarian::start(path.clone(), Arc::new(move |it| drop(sender.send(it))));
        Desk { model, librarian, news, path, task: None, notices: Vec::new() }
    }

    fn send(&mut self, event: impl Into<Event>) {
        for effect in self.model.update(event.into(), Instant::now()) {
            match effect {
                Effect::LookUp(lookup) => self.librarian.look_up(*lookup),
                Effect::Change(change) => self.librarian.change(*change),
                Effect::Think(task) => self.task = Some(task),
                Effect::Window(Request::Notify(notice)) => self.notices.push(notice),
                _ => {}
            }
        }
    }

    fn play(&mut self, moves: &str) {
        moves.split(' ').for_each(|word| self.send(PlayEvent::Move(word.parse().unwrap())));
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Model) -> bool) {
        while !holds(&self.model) {
            let event = self.news.recv_timeout(Duration::from_secs(60)).expect("it comes to hold");
            self.send(event);
        }
    }

    fn import(&mut self, text: &str) {
        let file = self.path.with_file_name("games.sgf");
        std::fs::write(&file, text).unwrap();
        self.send(LibraryEvent::Import(vec![file], ImportOptions::default()));
        self.until(|model| model.library.work.is_none());
    }

    /// Opens the latest record of a kind.
    fn open(&mut self, kind: Kind) -> Summary {
        let filter = Filter { kind, ..Filter::default() };
        let record = self.library().search(&filter, 0, 1).unwrap().records.remove(0);
        let revision = self.model.shared.document.revision;
        self.send(LibraryEvent::Study { record: record.clone().into(), at_board: false });
        self.until(|model| model.shared.document.revision > revision);
        record
    }

    fn library(&self) -> Library {
        Library::open(&self.path).unwrap()
    }

    fn comment(&mut self, text: &str) {
        self.send(AnalysisEvent::Comment(self.model.shared.document.cursor, text.into()));
    }

    /// Quits, and lists the library's games, the oldest first.
    fn games(self) -> Vec<Summary> {
        self.librarian.finish();
        let mut page =
            Library::open(&self.path).unwrap().search(&Filter::default(), 0, 99).unwrap();
        page.records.reverse();
        page.records
    }
}

fn summary_is(text: &str) -> impl Fn(&Model) -> bool {
    move |model| view::library(&model.library).summary == text
}

#[test]
fn every_game_is_filed_once_whatever_replaces_it_and_an_empty_one_never() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path());
    desk.play("h8 i9");
    desk.send(PlayEvent::Again);
    desk.send(PlayEvent::Again);
    desk.play("a1 a2 a3");
    desk.send(PlayEvent::Resign);
    desk.send(FileEvent::Paste("h8 h9 h10".into()));
    desk.send(Event::Show(Page::Play));
    desk.play("c3");
    let games: Vec<_> =
        desk.games().into_iter().map(|it| (it.moves, it.outcome, it.black)).collect();
    let first = || "Player 1".to_owned();
    assert_eq!(
        games,
        [(2, None, first()), (3, Some(Outcome::Win(Side::Black)), first()), (4, None, first())]
    );
}

#[test]
fn a_filed_game_takes_its_analysis_with_it_and_asks_no_question() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path());
    desk.play("h8 i9");
    desk.until(|model| model.shared.document.is_filed());
    desk.send(AnalysisEvent::Comment(desk.model.shared.document.cursor, "too far".into()));
    desk.send(PlayEvent::Again);
    assert!(desk.model.shared.document.is_blank() && desk.notices == [Notice::Filed]);

    desk.send(LibraryEvent::Search(Box::new(Filter {
        comment: "far".into(),
        ..Filter::default()
    })));
    desk.send(LibraryEvent::Open);
    desk.until(summary_is("1 found"));
    let Some(Pick::Library(open)) = view::library(&desk.model.library).rows.remove(0).pick else {
        panic!()
    };
    desk.send(open);
    desk.until(|model| view::analysis(model).comment.text.unwrap().1 == "too far");
    desk.send(AnalysisEvent::Click("a1".parse().unwrap()));
    assert_eq!(desk.games().iter().map(|it| it.moves).collect::<Vec<_>>(), [3]);
}

#[test]
fn a_library_that_cannot_be_written_says_so_once_and_analysis_stays_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(Library::FILE_NAME), "not a database, but long enough")
        .unwrap();
    let mut desk = Desk::new(folder.path());
    for point in ["h8", "i9"] {
        desk.play(point);
        let failure = desk.news.recv().unwrap();
        desk.send(failure);
    }
    assert!(matches!(desk.notices[..], [Notice::NotFiled(_)]), "{:?}", desk.notices);
    desk.send(AnalysisEvent::Click("a1".parse().unwrap()));
    assert!(desk.model.shared.document.is_unsaved());
}

#[test]
fn the_opening_that_lost_most_leads_to_the_explorer_and_an_import_is_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path());
    desk.import(GAMES);
    let (told, undo) = view::library(&desk.model.library).outcome.unwrap();
    assert!(told.starts_with("Added 3 games"), "{told}");
    desk.send(LibraryEvent::Search(Box::new(Filter { player: "Ann".into(), ..Filter::default() })));
    desk.send(LibraryEvent::Turn(Shelf::Openings));
    desk.until(summary_is("The results of Ann, most losses first"));
    let worst = view::library(&desk.model.library).rows.remove(0);
    assert!(worst.title.starts_with("Sosei (D3)") && worst.figure == "0 won · 2 lost", "{worst:?}");
    let Some(Pick::Library(open)) = worst.pick else { panic!() };
    desk.send(open);
    desk.until(|model| model.library.explorer.known().is_some());
    let explorer = view::analysis(&desk.model).explorer.unwrap();
    assert_eq!(explorer.summary, "For White, 2 games: 2 won, 0 drawn, 0 lost");
    assert_eq!((explorer.moves.len(), explorer.games.len()), (1, 2), "a15 mirrors o15");
    desk.send(undo.unwrap());
    desk.until(|model| model.library.explorer.known().is_some_and(|it| it.tally.games == 0));
}

#[test]
fn a_note_and_a_proof_come_back_in_a_mirrored_position() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path());
    desk.send(FileEvent::Paste("h8 a1 i8 a3 j8 a5".into()));
    desk.until(|model| model.library.explorer.known().is_some());
    desk.send(LibraryEvent::Note(desk.model.shared.document.cursor, "an open three".into()));
    let best = "g8".parse().unwrap();
    let lines = vec![Info { score: Some(Score::Win(3)), pv: vec![best], ..Info::default() }];
    let answer = Answer { best: best.into(), lines, tree: None, elapsed: Duration::ZERO };
    desk.send(EngineEvent::Answered(desk.task.as_ref().unwrap().ticket, Ok(Box::new(answer))));
    desk.until(|model| model.library.explorer.known().is_some_and(|it| it.analysis.is_some()));
    desk.games();

    let mut desk = Desk::new(folder.path());
    desk.send(FileEvent::Paste("f8 o5 h8 o1 g8 o3".into()));
    desk.send(AnalysisEvent::Show(Tab::Library));
    desk.until(|model| model.library.explorer.known().is_some());
    let shown = view::analysis(&desk.model);
    assert_eq!(shown.scene.describe("i8".parse().unwrap()), "i8, W2, continuation");
    assert_eq!(shown.explorer.unwrap().note.text.unwrap().1, "an open three");
}

#[test]
fn an_own_game_is_taken_up_again_and_an_imported_one_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path());
    desk.play("h8 i9");
    desk.import("(;GM[4]SZ[15]RU[gomoku]PB[Ann]PW[Bo];B[aa])");
    for player in ["Ann", "Player 2"] {
        let filter = Filter { player: player.into(), ..Filter::default() };
        let records = Library::open(&desk.path).unwrap().search(&filter, 0, 9).unwrap().records;
        let record = Box::new(records.last().unwrap().clone());
        desk.send(LibraryEvent::Study { record: record.clone(), at_board: false });
        while desk.model.shared.document.filed.unwrap().entry.id != Some(record.id) {
            let news = desk.news.recv().unwrap();
            desk.send(news);
            desk.send(FileEvent::Decide(Choice::Discard));
        }
        desk.send(Event::Show(Page::Play));
        desk.play("c3");
        desk.send(PlayEvent::Resign);
    }
    let mut games: Vec<_> =
        desk.games().into_iter().map(|it| (it.moves, it.outcome.is_some())).collect();
    games.sort();
    assert_eq!(games, [(1, false), (2, true), (3, true)]);
}

#[test]
fn an_edit_brings_in_what_another_program_has_added_to_the_open_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path());
    desk.import(GAMES);
    let id = desk.open(Kind::Game).id;
    let mut theirs = desk.library().tree(id).unwrap();
    theirs.notes_mut(theirs.main_end()).append_comment("theirs");
    desk.library().save(Some(id), &theirs).unwrap();
    desk.comment("ours");
    desk.until(|model| view::analysis(model).comment.text.unwrap().1 == "ours\ntheirs");
    desk.comment("only this");
    let library = desk.library();
    desk.games();
    let tree = library.tree(id).unwrap();
    assert_eq!(tree.notes(tree.main_end()).comment, "only this");
}

#[test]
fn cutting_a_finished_game_short_leaves_it_whole_in_the_library() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path());
    desk.import(GAMES);
    desk.open(Kind::Game);
    desk.send(AnalysisEvent::Delete);
    desk.until(|model| model.shared.document.is_unsaved());
    assert_eq!(desk.notices, [Notice::KeptAsPlayed]);
    assert_eq!(desk.games().last().unwrap().moves, 3);
}

#[test]
fn added_work_is_unsaved_again_after_an_undo_and_a_study_is_updated_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path());
    desk.send(FileEvent::Paste("h8 h9 h10".into()));
    desk.comment("first");
    let add = |desk: &mut Desk| {
        desk.send(LibraryEvent::AddOpenGames);
        desk.until(|model| !model.shared.document.is_unsaved());
    };
    add(&mut desk);
    desk.send(view::library(&desk.model.library).outcome.unwrap().1.unwrap());
    desk.until(|model| model.library.work.is_none());
    assert!(desk.model.shared.document.is_unsaved());

    add(&mut desk);
    let study = desk.open(Kind::Study);
    desk.comment("second");
    add(&mut desk);
    let tree = desk.library().tree(study.id).unwrap();
    assert_eq!(tree.notes(tree.main_end()).comment, "second");
    assert_eq!(desk.open(Kind::Study), Summary { imported: false, ..study });
}

#[test]
fn a_name_of_a_million_letters_is_cut_short_wherever_it_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path());
    let name = "名 ".repeat(500_000);
    desk.import(&format!("(;GM[4]SZ[15]PB[{name}]PW[Bo]EV[{name}]GN[{name}]RE[{name}];B[hh])"));
    desk.until(summary_is("1 found"));
    let row = view::library(&desk.model.library).rows.remove(0);
    desk.open(Kind::Game);
    let page = view::analysis(&desk.model);
    let titles = page.games.into_iter().map(|(_, title)| title);
    for text in titles.chain([row.title, row.detail, row.removal.unwrap().body, page.info.unwrap()])
    {
        assert!(text.len() < 2000, "{text:.200}");
    }
}
