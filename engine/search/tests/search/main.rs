//! The algorithms, held against a plain minimax and against what their callers rely on.

mod audit;
mod certificates;
mod classic;
mod countdown;
mod defences;
mod fours;
mod levels;
mod limits;
mod mates;
mod mcts;
mod openings;
mod oracle;
mod proofs;
mod tactics;

use lianzhu_rules::{Game, Outcome, Score};
use lianzhu_search::{Engine, Limits, Report, Request, Signals};

fn game(rules: &str, moves: &str) -> Game {
    Game::from_text(rules.parse().unwrap(), moves).unwrap()
}

fn request(algorithm: &'static str, limits: Limits) -> Request {
    Request { algorithm, limits, seed: 1, ..Request::default() }
}

fn depth(plies: u32) -> Limits {
    Limits { depth: Some(plies), ..Limits::default() }
}

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

fn iterations(count: u64) -> Limits {
    Limits { iterations: Some(count), ..Limits::default() }
}

thread_local! {
    /// Kept between searches, so that its pattern tables are built once for each rule set.
    static ENGINE: std::cell::RefCell<Engine> = {
        let mut engine = Engine::default();
        engine.set_memory(4 << 20);
        engine.into()
    };
}

/// Searches as in a new game, and checks what holds of every report.
fn search(game: &Game, request: &Request) -> Report {
    let report = ENGINE.with_borrow_mut(|engine| {
        engine.new_game();
        engine.search(game, request, &Signals::default(), &mut |report| check_lines(game, report))
    });
    let report = report.unwrap();
    check_lines(game, &report);
    report
}

/// Lines are legal and start without a foul, and a won or lost one ends the game as it says.
fn check_lines(game: &Game, report: &Report) {
    for line in &report.lines {
        let context = format!("{} {} {:?} {line:?}", game.rules(), game.fen(), game.moves().last());
        let side = game.to_move();
        assert!(
            !line.moves[0].point().is_some_and(|point| game.board().is_forbidden(point, side)),
            "{context}"
        );
        let mut end = game.clone();
        line.moves.iter().for_each(|&next| end.play(next).expect(&context));
        if let Score::Win(plies) | Score::Loss(plies) = line.score {
            let winner = if matches!(line.score, Score::Win(_)) { side } else { !side };
            assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{context}");
            assert!(line.moves.len() <= plies as usize, "{context}");
        }
    }
}
