//! Attempts at puzzles, judged by the real engine.

use lianzhu_arena::puzzles::{Attempt, Goal, Hint, Refutation, Stage, consult, imported, missed};
use lianzhu_client::{Client, Spec};
use lianzhu_protocol::{Info, Query};
use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_records::read_text;
use lianzhu_rules::{Game, Move, Outcome, Score, Side, Threat};

use super::{CORNER, DOUBLE_FOUR, FOUL, client, game};
use crate::driver::{launch, mock};

struct Solver {
    attempt: Attempt,
    client: Client,
}

impl Solver {
    fn of(attempt: Attempt) -> Solver {
        let mut solver = Solver { attempt, client: client() };
        consult(&mut solver.attempt, &mut solver.client, &launch()).unwrap();
        solver
    }

    fn play(&mut self, point: &str) -> &Stage {
        self.attempt.play(point.parse().unwrap()).unwrap();
        consult(&mut self.attempt, &mut self.client, &launch()).unwrap();
        self.attempt.stage()
    }

    fn last_move(&self) -> String {
        self.attempt.game().moves().last().unwrap().to_string()
    }

    /// Plays the moves that the hints give away, and returns how many there were.
    fn follow_hints(&mut self) -> u32 {
        let mut moves = 0;
        while let Stage::YourMove = self.attempt.stage() {
            (0..3).for_each(|_| self.attempt.take_hint());
            let Some(Hint::Move(point)) = self.attempt.hint() else { panic!("no third hint") };
            self.play(&point.to_string());
            moves += 1;
        }
        moves
    }
}

/// The moves that following the hints takes to solve a puzzle.
pub fn moves_to_solve(puzzle: &Puzzle) -> u32 {
    let mut solver = Solver::of(Attempt::new(puzzle));
    let moves = solver.follow_hints();
    assert_eq!(solver.attempt.stage(), &Stage::Solved, "{puzzle}");
    moves
}

fn attempt(game: &Game, answer: &str) -> Attempt {
    Attempt::new(&Puzzle::from_answer(game, answer).unwrap())
}

fn double_four() -> Attempt {
    attempt(&game("gomoku", DOUBLE_FOUR), "double 2 400 k8")
}

fn end_of(game: &Game, line: &[Move]) -> Option<Outcome> {
    let mut game = game.clone();
    line.iter().for_each(|&next| game.play(next).unwrap());
    game.outcome()
}

#[test]
fn a_win_is_played_on_to_the_five_against_a_defender_who_blocks() {
    let mut solver = Solver::of(double_four());
    assert_eq!(solver.play("k8"), &Stage::YourMove);
    assert_eq!(solver.attempt.moves_left(), Some(1));
    let five = match &*solver.last_move() {
        "l8" => "k7",
        "k7" => "l8",
        other => panic!("{other} blocks nothing"),
    };
    assert_eq!(solver.play(five), &Stage::Solved);
    assert_eq!((solver.attempt.mistakes(), solver.attempt.hints()), (0, 0));
}

#[test]
fn a_slower_win_is_accepted() {
    // A four elsewhere, which leaves the double four where it is.
    let start = game("gomoku", &format!("c3 c2 c4 o8 c5 h15 {DOUBLE_FOUR}"));
    let mut solver = Solver::of(attempt(&start, "double 2 400 k8"));
    assert_eq!(solver.play("c6"), &Stage::YourMove);
    assert_eq!((solver.last_move(), solver.attempt.moves_left()), ("c7".to_owned(), Some(2)));
    assert_eq!(solver.follow_hints(), 2);
    assert_eq!(solver.attempt.stage(), &Stage::Solved);
}

#[test]
fn the_defender_resists_longest() {
    // After the double three, White can put the end off by one move with a four.
    let start = game("gomoku", "h8 a1 i8 a2 j9 a3 j10 o15");
    let mut solver = Solver::of(Attempt::open(start, Goal::Win));
    assert_eq!(solver.attempt.moves_left(), Some(4));
    solver.play("j8");
    assert!(["a4", "a5"].contains(&&*solver.last_move()), "{}", solver.last_move());
    assert_eq!(solver.follow_hints(), 3);
}

#[test]
fn a_wrong_move_is_refuted_and_can_be_taken_back() {
    let start = game("gomoku", &format!("c1 d3 h15 d4 o8 d5 {DOUBLE_FOUR}"));
    let mut solver = Solver::of(attempt(&start, "double 2 400 k8"));
    let Stage::Wrong(Refutation { line, loses: true }) = solver.play("a8").clone() else {
        panic!("{:?}", solver.attempt.stage())
    };
    assert_eq!(end_of(solver.attempt.game(), &line), Some(Outcome::Win(Side::White)));
    assert!(matches!(solver.play("k8"), Stage::Wrong(_)), "a move before the retry is ignored");
    solver.attempt.retry();
    assert_eq!(solver.attempt.game().fen(), start.fen());
    assert_eq!(solver.follow_hints(), 2);
    assert_eq!((solver.attempt.stage(), solver.attempt.mistakes()), (&Stage::Solved, 1));
}

#[test]
fn a_move_that_only_lets_the_win_go_is_wrong_too() {
    let mut solver = Solver::of(Attempt::open(game("tictactoe", "b2 b1"), Goal::Win));
    assert!(
        matches!(solver.play("b3"), Stage::Wrong(Refutation { line, loses: false }) if !line.is_empty())
    );
}

#[test]
fn a_foul_fails_at_once_and_a_taken_point_is_refused() {
    let start = game("renju", DOUBLE_FOUR);
    let mut attempt = attempt(&start, "fours 5 400 l8");
    assert!(attempt.play("h8".parse().unwrap()).is_err());
    assert_eq!((attempt.stage(), attempt.mistakes()), (&Stage::YourMove, 0));
    attempt.play("k8".parse().unwrap()).unwrap();
    assert_eq!(attempt.stage(), &Stage::Wrong(Refutation { line: Vec::new(), loses: true }));
}

#[test]
fn white_wins_by_a_foul() {
    let mut solver = Solver::of(Attempt::open(game("renju", FOUL), Goal::Win));
    assert_eq!(solver.play("j8"), &Stage::YourMove);
    assert_eq!(solver.play("k8"), &Stage::Solved);
}

#[test]
fn a_defence_is_one_move_whether_its_answer_is_known_or_not() {
    let start = game("tictactoe", CORNER);
    for attempt in [attempt(&start, "defence 3 900 b2"), Attempt::open(start, Goal::Defend)] {
        let mut solver = Solver::of(attempt);
        let Stage::Wrong(refutation) = solver.play("c3").clone() else { panic!() };
        let end = end_of(solver.attempt.game(), &refutation.line);
        assert_eq!(end, Some(Outcome::Win(Side::Black)));
        solver.attempt.retry();
        assert_eq!(solver.play("b2"), &Stage::Solved);
    }
    for block in ["a3", "a4"] {
        let mut solver = Solver::of(Attempt::open(game("4x4x4", "a1 d4 a2"), Goal::Defend));
        assert_eq!(solver.play(block), &Stage::Solved);
    }
}

#[test]
fn a_position_with_no_way_to_the_goal_is_said_to_be_so() {
    for (moves, goal) in
        [("b2", Goal::Win), ("b2 b1 a1", Goal::Defend), ("a1 b1 a2 b2 a3", Goal::Win)]
    {
        let solver = Solver::of(Attempt::open(game("tictactoe", moves), goal));
        assert_eq!(solver.attempt.stage(), &Stage::Unsolvable, "{moves}");
    }
}

#[test]
fn hints_come_in_three_steps_and_start_again_with_each_move() {
    let mut solver = Solver::of(double_four());
    let right = "k8".parse().unwrap();
    let attempt = &mut solver.attempt;
    assert_eq!(attempt.hint(), None);
    attempt.take_hint();
    assert_eq!(attempt.hint(), Some(Hint::Kind(Some(Threat::DoubleFour))));
    attempt.take_hint();
    let Some(Hint::Area(area)) = attempt.hint() else { panic!() };
    assert!(area.len() == 6 && area.contains(&right), "{area:?}");
    assert!(area.iter().all(|&point| attempt.game().check(point.into()).is_ok()));
    attempt.take_hint();
    attempt.take_hint();
    assert_eq!((attempt.hint(), attempt.hints()), (Some(Hint::Move(right)), 3));
    solver.play("k8");
    assert_eq!(solver.attempt.hint(), None);
}

#[test]
fn what_the_query_cannot_prove_is_left_to_a_search_and_a_solution_needs_neither() {
    let after = |point: &str, score| {
        let mut attempt = double_four();
        attempt.play(point.parse().unwrap()).unwrap();
        assert_eq!(attempt.question().unwrap().query, Some(Query::Mate));
        attempt.hear_response("none");
        assert_eq!(attempt.question().unwrap().query, None);
        let pv = vec!["l8".parse().unwrap(), "k7".parse().unwrap()];
        attempt.hear_lines(&[Info { score: Some(score), pv, ..Info::default() }]);
        attempt
    };
    assert_eq!(after("j9", Score::Loss(20)).moves_left(), Some(10));
    assert_eq!(after("j9", Score::Estimate(-9000)).mistakes(), 1);
    let trusted = after("k8", Score::Estimate(0));
    assert_eq!((trusted.mistakes(), trusted.game().moves().len()), (0, 2));
}

#[test]
fn a_players_own_game_gives_the_wins_let_go_and_the_defences_not_found() {
    let failed = |moves: &str, side| {
        let found = missed(&game("tictactoe", moves), side, &Spec::default(), &launch()).unwrap();
        found.iter().map(|it| (it.index, it.puzzle.theme == Theme::Defence)).collect::<Vec<_>>()
    };
    assert_eq!(failed("a1 b1 c1", Side::White), [(1, true)]);
    assert_eq!(failed("a1 b1 c1", Side::Black), [(2, false)]);
    assert_eq!(failed("a1 b1 b2", Side::Black), []);
    assert_eq!(failed("a1 b2", Side::White), []);

    let slower = game("gomoku", &format!("c3 c2 c4 o8 c5 h15 {DOUBLE_FOUR} c6"));
    let found = missed(&slower, Side::Black, &Spec::default(), &launch()).unwrap();
    assert!(found.iter().all(|it| it.index < 18), "{found:?}");
    let error = missed(&slower, Side::Black, &mock("die --after 9"), &launch()).unwrap_err();
    assert!(error.to_string().contains("query puzzle"), "{error}");
}

#[test]
fn imported_sets_are_playable() {
    let stones = DOUBLE_FOUR.to_uppercase().replace(' ', "");
    let set = format!(
        r#"{{"defaultSettings": {{"title": "Fours", "rule": 1, "mode": 32}}, "puzzles": [
            {{"stones": "{stones}"}},
            {{"blackStones": "H8", "whiteStones": "C3C4C5", "side": 2, "comment": "Easy"}}]}}"#
    );
    let library =
        "(;GM[4]SZ[15];B[hh];W[aa];B[ih];W[oa];B[jh](;W[ao]C[one])(;W[gh])(;W[oo]C[two]))";
    let answered = "(;GM[4]SZ[15]AB[hh][ih][jh]AW[aa]PL[B];B[kh];W[lh];B[gh])";
    let read = |text: &str| imported(&read_text(text, None).unwrap().games);
    let [set, library, answered] = [&*set, library, answered].map(read);
    assert_eq!([set.len(), library.len(), answered.len()], [2, 2, 1]);
    assert_eq!((&*set[1].name, &*library[1].comment), ("Fours 2", "two"));
    assert!(set[1].comment.ends_with("Easy"), "{}", set[1].comment);
    for puzzle in [set, library, answered].concat() {
        let mut solver = Solver::of(Attempt::open(puzzle.game, Goal::Win));
        assert_eq!((solver.follow_hints(), solver.attempt.stage()), (2, &Stage::Solved));
    }
}
