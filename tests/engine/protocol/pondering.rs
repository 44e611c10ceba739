//! `go ponder`, `ponderhit` and the option `Ponder`.

use crate::driver::{Session, best_moves, run};

const POSITION: &str = "position game=gomoku moves h8 i9";

#[test]
fn a_reply_is_named_only_while_the_option_is_true() {
    let go = "go depth 4";
    let set = "setoption name Ponder value";
    let lines = run(format!("{POSITION}\n{go}\n{set} true\n{go}\n{set} false\n{go}\n"));
    let words: Vec<usize> = best_moves(&lines).iter().map(|best| best.split(' ').count()).collect();
    assert_eq!(words, [1, 3, 1]);
    let line = lines.iter().position(|line| line.contains(" ponder ")).unwrap();
    let expected = lines[line].replace("bestmove", "pv").replace(" ponder", "");
    assert!(lines[line - 1].contains(&expected), "{lines:?}");
}

#[test]
fn no_move_comes_before_ponderhit_and_one_comes_after() {
    // Even where the search has nothing left to find.
    for position in [POSITION, "position game=tictactoe moves a1 b1 a2 b2"] {
        let mut session = Session::start();
        session.send(position).send("go ponder nodes 1").until("info nodes");
        assert_eq!(best_moves(&session.send("isready").until("readyok")), [""; 0]);
        session.send("ponderhit").until("bestmove");
        session.send("ponderhit").0.close_input();
        assert_eq!(session.rest(), [""; 0]);
    }
}

#[test]
fn stop_ends_pondering_and_the_search_after_ponderhit_with_one_move() {
    for ending in ["stop", "ponderhit\nstop", "stop\nponderhit"] {
        let lines = run(format!("{POSITION}\ngo ponder depth 99\n{ending}\n"));
        assert_eq!(best_moves(&lines).len(), 1, "{ending}: {lines:?}");
    }
}

#[test]
fn ponderhit_waits_for_the_search_that_it_belongs_to() {
    let lines = run(format!("{POSITION}\ngo depth 5\ngo ponder depth 3\nponderhit\n"));
    assert_eq!(best_moves(&lines).len(), 2);
    assert!(lines[lines.len() - 2].starts_with("info depth 3 "), "{lines:?}");
}
