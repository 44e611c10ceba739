//! When commands run, and how the engine ends.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::driver::{ENGINE, PATIENCE, Session, best_moves, final_infos, run};

/// A search that no machine finishes.
const ENDLESS: &str = "position game=gomoku moves h8\ngo algo=minimax depth=30";

fn without_info(lines: Vec<String>) -> Vec<String> {
    let first_word = |line: String| line.split(' ').next().unwrap().to_owned();
    lines.into_iter().filter(|line| !line.starts_with("info")).map(first_word).collect()
}

#[test]
fn the_end_of_input_does_not_cut_a_search_short() {
    let lines = run("go algo=minimax depth=9\ngo algo=alphabeta depth=9");
    let nodes: Vec<_> = final_infos(&lines).iter().map(|info| info.nodes).collect();
    assert_eq!(nodes, [Some(549_946), Some(20_866)]);
}

#[test]
fn the_end_of_input_stops_infinite_searches_and_no_others() {
    let lines = run("go infinite\ngo algo=minimax depth=9\ngo infinite\nucinewgame\nquery fen\n");
    assert_eq!(final_infos(&lines)[1].nodes, Some(549_946));
    assert_eq!(without_info(lines), ["bestmove", "bestmove", "bestmove", "response"]);
}

#[test]
fn an_infinite_search_that_has_nothing_left_to_find_still_waits_for_stop() {
    let mut session = Session::start();
    session.send("position startpos moves a1 b1 a2 b2\ngo infinite depth=1 movetime=1");
    // The progress line shows that a second has passed.
    assert_eq!(best_moves(&session.until("info nodes")), [""; 0]);
    let lines = session.send("stop").until("bestmove");
    assert_eq!(best_moves(&lines), ["a3"]);
    assert_eq!(final_infos(&lines)[0].pv, ["a3".parse().unwrap()]);
}

#[test]
fn go_may_follow_stop_at_once() {
    let script =
        "position game=gomoku moves h8 i9\n".to_owned() + &"go infinite\nstop\n".repeat(200);
    let lines = run(script);
    assert_eq!(best_moves(&lines).len(), 200);
    assert!(!best_moves(&lines).contains(&"none"));
}

#[test]
fn stop_ends_every_search_before_it_and_none_after() {
    let script =
        format!("{ENDLESS}\n{ENDLESS}\nstop\nposition game=tictactoe\ngo algo=minimax depth=9");
    let infos = final_infos(&run(script));
    assert_eq!((infos.len(), infos[2].nodes), (3, Some(549_946)));
}

#[test]
fn stop_with_no_search_does_not_shorten_the_next() {
    assert_eq!(final_infos(&run("stop\ngo algo=minimax depth=9"))[0].nodes, Some(549_946));
}

#[test]
fn quit_stops_the_searches_answers_what_waits_and_reads_no_further() {
    let mut session = Session::start();
    session.send(&format!("{ENDLESS}\n{ENDLESS}\nucinewgame\nquery fen\nquit\nisready"));
    assert_eq!(without_info(session.rest()), ["bestmove", "bestmove", "response"]);
}

#[test]
fn isready_overtakes_a_search_and_what_waits_behind_it() {
    let mut session = Session::start();
    session.send(&format!("{ENDLESS}\nposition game=tictactoe\nquery fen\nisready"));
    assert_eq!(without_info(session.until("readyok")), ["readyok"]);
    let lines = session.send("stop").until("response");
    assert_eq!(lines.last().unwrap(), "response 3/3/3 x");
    assert_eq!(without_info(lines), ["bestmove", "response"]);
}

#[test]
fn isready_keeps_its_turn_when_no_search_runs() {
    assert_eq!(
        run("query p1turn\nisready\nquery gameover"),
        ["response true", "readyok", "response false"]
    );
}

#[test]
fn a_query_with_nothing_ahead_of_it_is_answered_during_a_search() {
    let mut session = Session::start();
    let lines = session.send(&format!("{ENDLESS}\nquery p1turn")).until("response");
    assert_eq!(lines.last().unwrap(), "response false");
    assert_eq!(without_info(lines), ["response"]);
}

#[test]
fn a_long_script_is_taken_whole_before_any_answer_is_read() {
    let mut engine =
        Command::new(ENGINE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let script = "position startpos moves a1 b1\ngo algo=random\n".repeat(4000);
    engine.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = engine.wait_with_output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches("bestmove").count(), 4000);
}

#[test]
fn the_engine_exits_once_its_stdout_is_closed_whatever_it_is_doing() {
    let busy = [ENDLESS, "go infinite", "START 15\nINFO timeout_turn 9999999\nTURN 7,7"];
    for script in busy.into_iter().chain(cfg!(unix).then_some("isready")) {
        let pipe = Stdio::piped;
        let mut engine =
            Command::new(ENGINE).stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap();
        let mut stdin = engine.stdin.take().unwrap();
        writeln!(stdin, "{script}").unwrap();
        BufReader::new(engine.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let deadline = Instant::now() + PATIENCE;
        while engine.try_wait().unwrap().is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        engine.kill().unwrap();
        let output = engine.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{script}: {output:?}");
    }
}
