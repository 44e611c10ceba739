//! The Gomocup dialect.

use crate::driver::run;

/// The answers to commands joined by `;`, without `MESSAGE` lines.
pub fn answers(script: &str) -> Vec<String> {
    let mut lines = run(format!("INFO max_node 2000\r\n{}\r\n", script.replace(';', "\r\n")));
    lines.retain(|line| !line.starts_with("MESSAGE"));
    lines
}

/// The same, with each move as `move` and each other line as its first word.
pub fn outline(script: &str) -> String {
    let word = |line: &String| match line.split(' ').next().unwrap() {
        point if point.contains(',') => "move".to_owned(),
        word => word.to_owned(),
    };
    answers(script).iter().map(word).collect::<Vec<_>>().join(" ")
}

/// Lines of `BOARD` for points joined by spaces.
fn stones(points: &str, owner: u8) -> String {
    points.split(' ').map(|point| format!("{point},{owner};")).collect()
}

#[test]
fn any_gomocup_command_opens_the_dialect() {
    assert!(run("about")[0].starts_with("name=\"Lianzhu\", version=\""));
    assert_eq!(run("\n\nSTART 20"), ["OK"]);
    assert_eq!(run("INFO folder C:\\My Games\nrectstart 20, 10"), ["OK"]);
    assert!(run("START many")[0].starts_with("ERROR"));
}

#[test]
fn field_1_is_the_engines_own_stone_whatever_its_colour_and_the_order() {
    let fours = stones("1,0 2,0 3,0 4,0", 1) + &stones("0,0 0,9 1,9 2,9 3,9", 2);
    for extra in ["", "9,9,1;", "9,9,1;9,12,1;12,12,1;"] {
        assert_eq!(answers(&format!("START 15;BOARD;{fours}{extra}DONE")), ["OK", "5,0"]);
    }
}

#[test]
fn a_rectangle_is_width_by_height_from_the_top_left() {
    let four = stones("19,0 18,1 17,2 16,3", 2) + &stones("0,0 0,2 0,4", 1);
    assert_eq!(answers(&format!("RECTSTART 20,6;BOARD;{four}DONE")), ["OK", "15,4"]);
    assert_eq!(outline("RECTSTART 20,6;TURN 5,6;TURN 19,5"), "OK ERROR move");
}

#[test]
fn the_rule_may_come_before_or_after_start_and_lasts() {
    // The engine can make six on the top row; otherwise it must block a four.
    let board = stones("0,0 1,0 2,0 4,0 5,0", 1) + &stones("0,9 1,9 2,9 3,9 9,5", 2);
    for (rule, best) in [(0, "3,0"), (1, "4,9"), (4, "4,9"), (8, "3,0"), (9, "4,9")] {
        let start = format!("START 15;INFO rule {rule};START 15;BOARD;{board}DONE");
        assert_eq!(answers(&start)[2], best, "rule {rule}");
    }
}

#[test]
fn renju_colours_come_from_the_order_even_after_a_pass() {
    // White has passed three times. The engine is Black: six is a foul, so it blocks instead.
    let opening = "0,0,1;0,9,2;1,0,1;1,9,2;2,0,1;2,9,2;4,0,1;3,9,2;5,0,1;";
    assert_eq!(answers(&format!("INFO rule 4;BOARD;{opening}DONE")), ["4,9"]);
    // With equal counts after Black's pass, the engine is White, and wins with six.
    let opening = "9,5,2;0,0,1;0,9,2;1,0,1;1,9,2;2,0,1;2,9,2;4,0,1;3,9,2;5,0,1;";
    assert_eq!(answers(&format!("INFO rule 4;BOARD;{opening}DONE")), ["3,0"]);
}

#[test]
fn takeback_and_restart_free_their_points() {
    let four = stones("0,0 1,0 2,0", 2) + &stones("9,9 9,12 12,9", 1) + "3,0,2;";
    let script = format!("BOARD;{four}DONE;TAKEBACK 4,0;TAKEBACK 3,0;TAKEBACK 3,0;TURN 4,0");
    assert_eq!(answers(&script), ["4,0", "OK", "OK", "ERROR there is no stone on 3,0", "3,0"]);
    assert_eq!(outline("TURN 7,7;BEGIN;RESTART;TURN 7,7"), "move ERROR OK move");
}

#[test]
fn no_move_is_given_after_a_refused_start_or_board() {
    assert_eq!(
        outline("START 4;BEGIN;START 27;RESTART;START x;TURN 1,1;START 5;BEGIN"),
        "ERROR ERROR ERROR ERROR ERROR ERROR OK move"
    );
    for stone in ["1,1,1", "15,0,1", "2,2,3", "2,2,7", "2,2", "hello"] {
        let script = format!("BOARD;1,1,2;{stone};DONE;TURN 5,5;BOARD;DONE");
        assert_eq!(outline(&script), "ERROR ERROR move", "{stone}");
    }
    assert_eq!(outline("BOARD;1,1,2;START 15;BEGIN"), "ERROR OK move");
}

#[test]
fn a_complaint_about_info_waits_for_the_next_request_for_a_move() {
    let lines = answers("INFO timeout_turn soon;INFO frobnicate 1;INFO;START 15;TURN 1,1;TURN 1,1");
    assert_eq!(lines[..2], ["OK", "ERROR INFO timeout_turn needs a whole number, not 'soon'"]);
    assert!(lines[2].contains(','));
}

#[test]
fn continuous_games_and_unknown_commands_are_refused_and_the_session_goes_on() {
    assert_eq!(
        outline("INFO rule 2;START 15;yxstop;BEGIN;BEGIN;INFO rule 0;BEGIN"),
        "OK ERROR ERROR move"
    );
    assert_eq!(outline("FROB;DONE;BEGIN"), "UNKNOWN UNKNOWN move");
}

#[test]
fn every_way_of_having_no_time_gives_a_move() {
    // With any other limit the search would outlast the test.
    let roomy = "INFO max_node -1;INFO timeout_turn 9999999;INFO timeout_match 9999999999";
    for limit in ["timeout_turn 0", "time_left -20", "timeout_match 30", "max_depth 1"] {
        assert_eq!(outline(&format!("{roomy};INFO {limit};BOARD;7,7,2;8,8,1;9,7,2;DONE")), "move");
    }
}

#[test]
fn a_clock_that_means_no_limit_does_not_hurry_the_move() {
    let nodes = |limits: &str| {
        let script = format!("INFO algo minimax;INFO max_depth 3;{limits};START 5;BEGIN");
        let lines = run(script.replace(';', "\n"));
        lines[lines.len() - 2].split(" nps ").next().unwrap().to_owned()
    };
    let unhurried = nodes("INFO game_type 1");
    assert!(unhurried.starts_with("MESSAGE depth 3 "));
    assert_eq!(nodes("INFO timeout_match 0;INFO time_left 0"), unhurried);
    assert_eq!(nodes("INFO timeout_match 1;INFO time_left 2147483647"), unhurried);
}

#[test]
fn end_stops_a_search() {
    let mut session = crate::driver::Session::start();
    session.send("START 15\nINFO timeout_turn 9999999\nTURN 7,7\nEND");
    assert_eq!(session.rest()[0], "OK");
}

#[test]
fn a_forced_move_does_not_use_up_the_turn() {
    let board = stones("0,3 1,3 2,3 3,3", 2) + &stones("9,9 9,12 12,9", 1);
    let limits = "INFO max_node 0;INFO timeout_turn 9999999;INFO timeout_match 0";
    assert_eq!(answers(&format!("{limits};BOARD;{board}DONE")), ["4,3"]);
}

#[test]
fn stop_ends_a_search_but_does_not_open_the_dialect() {
    assert_eq!(outline("INFO max_node 0;INFO timeout_turn 9999999;TURN 7,7;STOP;STOP"), "move");
    assert_eq!(run("stop\nisready"), ["readyok"]);
}

#[test]
fn messages_take_rapfis_wording_only_when_asked() {
    let board = stones("0,3 1,3 2,3 3,3", 1) + &stones("9,9 9,12 12,9 12,12", 2);
    let message = |info: &str| {
        let mut lines = run(format!("{info};BOARD;{board}DONE").replace(';', "\n"));
        assert_eq!(lines.pop().unwrap(), "4,3");
        lines.pop().unwrap()
    };
    assert!(message("START 15").ends_with(" proven win pv e12"));
    let worded = message("INFO message_mode ucilike");
    let keys: Vec<&str> = worded.split(' ').skip(1).step_by(2).collect();
    assert_eq!(keys, ["depth", "ev", "n", "n/ms", "tm", "pv"], "{worded}");
    assert!(worded.contains("-1 ev +M1 ") && worded.ends_with(" pv E4"), "{worded}");
}

#[test]
fn control_characters_are_never_echoed() {
    for script in [
        "START 15\n\x1B[2J\nINFO algo \u{9B}x\nBEGIN\nBOARD\n\x07\nDONE",
        "go \x1B[2J\rbestmove a1",
    ] {
        let lines = run(script);
        assert!(lines.iter().filter(|line| line.contains('\u{FFFD}')).count() * 2 >= lines.len());
        assert!(!lines.concat().contains(char::is_control), "{lines:?}");
    }
}

/// The process's peak memory in bytes, once it has answered these lines.
#[cfg(target_os = "linux")]
fn peak_memory(script: &str, last: &str) -> u64 {
    /// All of a release build and its libraries. It stands in for the far larger code of this build.
    const CODE: u64 = 14 << 20;
    let mut session = crate::driver::Session::start();
    session.send(script).until(last);
    let status = std::fs::read_to_string(format!("/proc/{}/status", session.0.id())).unwrap();
    let bytes = |key: &str| {
        let size = status.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        size.trim_end_matches("kB").trim().parse::<u64>().unwrap() << 10
    };
    bytes("VmHWM:") - bytes("RssFile:") + CODE
}

#[cfg(target_os = "linux")]
#[test]
fn the_table_is_taken_before_a_clock_runs_once_its_size_is_known() {
    assert!(peak_memory("INFO max_memory 0\nSTART 15", "OK") > 64 << 20);
    assert!(peak_memory("yxshowinfo\nINFO hash_size 98304\nABOUT", "name=") > 96 << 20);
    assert!(peak_memory("setoption name Hash value 96\nisready", "readyok") > 96 << 20);
    assert!(peak_memory("uci\nisready", "readyok") < 32 << 20);
}

#[cfg(target_os = "linux")]
#[test]
fn the_whole_process_stays_inside_max_memory() {
    const LIMIT: u64 = 32 << 20;
    for search in [
        "INFO max_node 300000",
        "INFO rule 4\nINFO thread_num 64\nINFO max_node 300000",
        "INFO algo mcts\nINFO iters 30000",
    ] {
        let limit = format!("INFO max_memory {LIMIT}");
        for opening in [
            format!("{limit}\nSTART 20\n{search}"),
            format!("START 20\n{limit}\n{search}"),
            format!("START 20\nINFO hash_size 999999\n{search}\nRESTART\n{limit}"),
        ] {
            let peak = peak_memory(&format!("{opening}\nTURN 9,9\nRESTART\nABOUT"), "name=");
            assert!(peak <= LIMIT, "{opening}: {peak}");
        }
    }
}
