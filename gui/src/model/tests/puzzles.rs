//! Puzzles on the Learn page: which comes next, and what is made of the answer.

use lianzhu_puzzles::{Puzzle, Theme};

use super::engine::Engine;
use super::*;
use crate::view::learn::{LearnBody, Mood};

/// Black wins by a four-three on i8, and more slowly with f7.
const FOUR_THREE: &str = "f8 e8 g8 g9 h8 h7 i9 j6 i10 g6";

fn own_puzzle() -> Puzzle {
    let game = Game::from_text(Rules::GOMOKU, FOUR_THREE).unwrap();
    Puzzle::from_answer(&game, "double 3 700 i8").unwrap()
}

fn set(file: &[u8]) -> LearnNews {
    let collection = read_bytes(file, ReadOptions::default()).unwrap();
    LearnNews::Set("set.json".to_owned(), Ok(ReadSet::of(collection)))
}

impl Rig {
    fn puzzling() -> Rig {
        let mut rig = Rig::learning();
        rig.send(LearnEvent::Show(Section::Puzzles));
        rig
    }

    fn with_own_puzzle() -> Rig {
        let mut rig = Rig::puzzling();
        rig.send(LearnNews::Examined("a game".to_owned(), vec![own_puzzle()], [].into()));
        rig.send(LearnEvent::Collection(Collection::OwnGames));
        rig
    }

    fn puzzle(&self) -> Puzzle {
        self.model.learn.training.posed.as_ref().unwrap().puzzle.clone().unwrap()
    }

    /// Solves a defence, which takes no engine, or fails it by a hint. Then goes on to the next.
    fn defend(&mut self, cleanly: bool) -> Puzzle {
        let puzzle = self.puzzle();
        if !cleanly {
            self.send(LearnEvent::Hint);
        }
        self.send(LearnEvent::Click(puzzle.solutions[0]));
        self.send(LearnEvent::Next);
        puzzle
    }

    fn puzzle_rating(&self) -> f64 {
        self.model.learn.logbook.puzzle_rating().value
    }
}

#[test]
fn puzzles_get_harder_with_success_and_easier_with_failure() {
    let mut rig = Rig::puzzling();
    let mut run = |clean| -> Vec<u32> {
        let mut difficulties = Vec::new();
        for _ in 0..12 {
            let difficulty = rig.puzzle().difficulty;
            let tried = Try { puzzle: String::new(), clean, difficulty: Some(difficulty) };
            append(&mut rig.model.learn.logbook.tries, 0, tried);
            rig.send(LearnEvent::Theme(None));
            difficulties.push(difficulty);
        }
        difficulties
    };
    let (rising, falling) = (run(true), run(false));
    assert!(rising[11] > rising[0] && falling[11] < falling[0], "{rising:?} {falling:?}");
}

#[test]
fn a_failed_puzzle_comes_back_after_five_others_and_once_more_days_later() {
    let mut rig = Rig::puzzling();
    let defence = |column| {
        let game = Game::from_text(Rules::GOMOKU, &format!("{column}1 b2")).unwrap();
        Puzzle::from_answer(&game, "defence 3 700 h8").unwrap()
    };
    rig.send(LearnNews::Examined(
        "a game".to_owned(),
        ('a'..='o').map(defence).collect(),
        [].into(),
    ));
    rig.send(LearnEvent::Collection(Collection::OwnGames));
    let failed = rig.defend(false);
    assert!((0..5).all(|_| rig.defend(true) != failed));
    assert!(rig.exercise().caption.ends_with("Seen before"));
    assert_eq!(rig.defend(true), failed);
    for returns in [true, false] {
        rig.model.shared.time += 4 * 24 * 3600 * 1000;
        assert_ne!(rig.defend(true), failed);
        assert_eq!(rig.defend(true) == failed, returns);
    }
}

#[test]
fn a_hint_fails_a_puzzle_at_once_and_only_its_first_try_is_rated() {
    let mut rig = Rig::puzzling();
    let failed = rig.puzzle();
    rig.send(LearnEvent::Hint);
    let rating = rig.puzzle_rating();
    assert!(rating < Rating::IN_PUZZLES.value);

    let mut rig = rig.restarted();
    rig.model.shared.time += 3600 * 1000;
    rig.send(LearnEvent::Show(Section::Puzzles));
    rig.send(Event::Show(Page::Learn));
    assert_eq!(rig.puzzle(), failed);
    rig.send(LearnEvent::Hint);
    assert_eq!((rig.puzzle_rating(), rig.model.learn.logbook.tries.len()), (rating, 2));
}

#[test]
fn each_theme_gives_its_own_puzzles_and_a_skipped_one_counts_for_nothing() {
    let mut rig = Rig::puzzling();
    for theme in Theme::ALL {
        rig.send(LearnEvent::Theme(Some(theme)));
        assert_eq!(rig.puzzle().theme, theme);
        rig.send(LearnEvent::Collection(Collection::Gomoku));
    }
    rig.send(LearnEvent::Theme(None));
    let mut seen = BTreeSet::new();
    for _ in 0..12 {
        assert!(seen.insert(rig.puzzle().id()));
        rig.send(LearnEvent::Next);
    }
    assert!(rig.model.learn.logbook.tries.is_empty());
}

#[test]
fn a_wrong_move_is_refuted_stone_by_stone_and_a_slower_win_is_accepted() {
    let (mut rig, mut engine) = (Rig::with_own_puzzle(), Engine::start());
    rig.click("j8");
    engine.serve(&mut rig);
    let (mood, why) = rig.feedback();
    assert!(mood == Mood::Wrong && why.starts_with("White answers i8"), "{why}");
    assert_eq!(rig.exercise().scene.numbers[0], ("i8".parse().unwrap(), 1));

    rig.send(LearnEvent::Retry);
    assert_eq!(rig.exercise().scene.board, *own_puzzle().game.board());
    rig.click("f7");
    engine.serve(&mut rig);
    assert_eq!(rig.feedback(), (Mood::Right, "3 moves to go.".to_owned()));
    assert_eq!(
        rig.exercise().feedback.unwrap().title,
        "That wins too, but there was a quicker way"
    );
    let tries: Vec<_> = rig.model.learn.logbook.tries.values().map(|it| it.clean).collect();
    assert_eq!(tries, [false]);
}

#[test]
fn hints_come_in_steps() {
    let mut rig = Rig::with_own_puzzle();
    let mut hint = || {
        rig.send(LearnEvent::Hint);
        (rig.feedback().1, rig.exercise().scene.allowed.contains(&"i8".parse().unwrap()))
    };
    assert_eq!(hint(), ("Look for a move that makes a four-three.".to_owned(), false));
    assert_eq!(hint(), ("It is one of the shaded points.".to_owned(), true));
    assert_eq!(hint(), ("Play i8.".to_owned(), false));
    assert!(!rig.offers(LearnEvent::Hint));
}

#[test]
fn a_recurring_mistake_leads_to_puzzles_of_its_theme() {
    let mut rig = Rig::with_own_puzzle();
    rig.send(LearnEvent::Show(Section::Progress));
    let LearnBody::Progress(progress) = view::learn::learn(&rig.model).body else { panic!() };
    let [row] = &progress.mistakes[..] else { panic!() };
    assert_eq!([&row.title, &row.figure], ["Missed a double threat", "once"]);
    rig.send(row.button.clone().unwrap().event);
    assert!(rig.puzzle().theme == Theme::Double && rig.puzzle() != own_puzzle());
}

#[test]
fn a_set_is_taken_up_at_its_first_unsolved_puzzle_and_says_when_there_is_no_win() {
    let (mut rig, mut engine) = (Rig::learning(), Engine::start());
    let file = br#"{"puzzles": [{"mode": 96, "rule": 1, "stones": "H8A1I8A3J8A5K8G8"},
                                {"mode": 96, "rule": 1, "stones": "A1H8"}]}"#;
    let open = || set(file);
    rig.send(open());
    engine.serve(&mut rig);
    rig.click("l8");
    assert_eq!(rig.exercise().feedback.unwrap().title, "Solved!");

    let mut rig = rig.restarted();
    rig.send(open());
    engine.serve(&mut rig);
    assert_eq!(rig.exercise().caption, "Gomoku · 2 of 2");
    assert_eq!(rig.exercise().feedback.unwrap().title, "No win found");
    assert_eq!(rig.model.learn.logbook.puzzle_ratings().len(), 1, "a set is not rated");

    rig.send(LearnNews::Set("empty.sgf".to_owned(), Ok(ReadSet::default())));
    assert!(rig.told().contains("empty.sgf"));
}

#[test]
fn a_damaged_puzzle_of_a_set_is_not_left_out_in_silence() {
    let mut rig = Rig::learning();
    rig.send(set(br#"{"puzzles": [{"rule": 1, "stones": "H8Z99"}, {"rule": 1, "stones": "H8"}]}"#));
    assert_eq!(rig.exercise().caption, "Gomoku · 1 of 1");
    assert!(rig.told().contains("Z99"), "{}", rig.told());
}

#[test]
fn a_position_with_no_win_but_an_only_defence_is_posed_as_that() {
    let fen = "15/15/15/8o1xo3/8oxx1x2/7x1xxo3/6ooxoox3/5oxxxo2x2/6o1x4o1/8o6/15/15/15/15/15 o";
    let (mut rig, mut engine) = (Rig::opened("gomoku", fen), Engine::start());
    rig.send(LearnEvent::SolveOpenGames);
    engine.serve(&mut rig);
    assert_eq!(rig.exercise().heading, "White to play and defend");
    rig.click("l11");
    assert_eq!(rig.exercise().feedback.unwrap().title, "Solved!");
}

#[test]
fn a_position_under_analysis_can_be_solved_and_the_game_is_left_alone() {
    let (mut rig, mut engine) = (Rig::analysing("gomoku", FOUR_THREE), Engine::start());
    rig.send(LearnEvent::SolveOpenGames);
    engine.serve(&mut rig);
    while rig.offers(LearnEvent::Hint) {
        rig.follow_hints();
        engine.serve(&mut rig);
    }
    assert_eq!(rig.exercise().scene.winning.len(), 5);
    assert_eq!(rig.moves(), FOUR_THREE);
}
