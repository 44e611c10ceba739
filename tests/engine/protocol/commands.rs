//! What each command does when it is used rightly.

use std::collections::HashSet;

use lianzhu_protocol::{Key, Reply};
use lianzhu_rules::Score;
use lianzhu_search::{ALGORITHMS, Evaluator};
use strum::VariantArray;

use crate::driver::{best_moves, final_infos, lianzhu, run};

#[test]
fn no_input_gives_no_output() {
    assert_eq!(run(""), [""; 0]);
}

#[test]
fn the_handshake_lists_the_registry_and_an_option_for_every_key() {
    let lines = run("uci");
    assert!(lines.contains(&"id protocol 1".to_owned()) && lines.last().unwrap() == "uciok");
    let option = |name: &str| {
        let start = format!("option name {name} type ");
        lines.iter().find(|line| line.to_lowercase().starts_with(&start)).expect(name)
    };
    Key::VARIANTS.iter().filter(|key| !key.is_clock()).for_each(|key| _ = option(key.name()));
    let choices = |name| option(name).split(" var ").skip(1).collect::<Vec<_>>();
    assert_eq!(choices("algo"), ALGORITHMS.iter().map(|row| row.name).collect::<Vec<_>>());
    assert_eq!(
        choices("eval")[1..],
        Evaluator::ALL.iter().map(|each| each.name()).collect::<Vec<_>>()
    );
    assert!(lines.iter().all(|line| line.parse::<Reply>().unwrap().to_string() == *line));
}

#[test]
fn both_helps_list_every_algorithm() {
    let usage = lianzhu().arg("--help").assert().success().get_output().stdout.clone();
    for text in [String::from_utf8(usage).unwrap(), run("help").join("\n")] {
        assert!(ALGORITHMS.iter().all(|row| text.contains(row.name) && text.contains(row.summary)));
    }
}

#[test]
fn case_tabs_crlf_blank_lines_and_a_byte_order_mark_are_harmless() {
    let script = "\u{feff}\r\n  POSITION\tGame=TicTacToe StartPos  MOVES A1 B1\tA2 B2\r\n\r\nGo ALGO=MiniMax Depth\t1\r\n";
    let lines = run(script);
    assert_eq!((lines.len(), best_moves(&lines)), (2, vec!["a3"]));
}

#[test]
fn queries_follow_the_rules() {
    let ask = |position: &str| {
        let queries = "p1turn gameover result forbidden moves winline".split(' ');
        let script: String = queries.map(|query| format!("\nquery {query}")).collect();
        run(format!("position {position}{script}")).join(",").replace("response ", "")
    };
    assert_eq!(ask("fen xox/oxo/3 x"), "true,false,none,none,a1 b1 c1,none");
    assert_eq!(ask("fen xox/xoo/oxx o"), "false,true,draw,none,none,none");
    assert_eq!(ask("fen xox/oxo/ox1 x moves c1"), "false,true,p1win,none,none,a3 b2 c1");
    let threes = "moves h8 a1 i8 a3 j9 a5 j10";
    assert!(ask(&format!("game=renju {threes}")).starts_with("false,false,none,j8,"));
    assert!(ask(&format!("game=gomoku {threes}")).starts_with("false,false,none,none,"));
    assert!(ask(&format!("game=renju {threes} pass j8")).starts_with("false,true,p2win,"));
}

#[test]
fn game_in_a_position_lasts_as_the_option_does() {
    let lines = run(
        "position game=4x3x3 moves a1\nucinewgame\nquery fen\nposition startpos moves d3\nquery fen",
    );
    assert_eq!(lines, ["response 4/4/4 x", "response 3x/4/4 o"]);
}

#[test]
fn a_key_overrides_its_option_for_one_search_and_zero_unsets_an_option() {
    let lines =
        run("setoption name algo value minimax\nsetoption name Depth value 1\ngo depth 2\ngo\n\
         setoption name Depth value 0\nposition fen xox/oox/1x1 x\ngo");
    let infos = final_infos(&lines);
    assert_eq!((infos[0].nodes, infos[1].nodes), (Some(82), Some(10)));
    assert_eq!(infos[2].score, Some(Score::Win(1)));
}

#[test]
fn every_switch_reaches_the_search_as_a_key_and_as_an_option() {
    let switches = [
        ("algo=alphabeta depth=9", "Ordering", "true"),
        ("algo=alphabeta depth=9", "Table", "true"),
        ("algo=alphabeta depth=2", "Eval", "weights"),
        ("algo=minimax depth=2", "Near", "1"),
        ("algo=mcts iters=3000 seed=1", "Explore", "0.3"),
        ("algo=mcts iters=3000 seed=1", "Proofs", "false"),
    ];
    for (search, name, value) in switches {
        let lines = run(format!(
            "position moves a1\ngo {search}\ngo {search} {name}={value}\n\
             setoption name {name} value {value}\ngo {search}"
        ));
        let found: Vec<_> = (final_infos(&lines).into_iter())
            .map(|info| (info.nodes, info.score, info.visits, info.pv))
            .collect();
        assert!(found[0] != found[1] && found[1] == found[2], "{name}: {found:?}");
    }
}

#[test]
fn searches_draw_fresh_seeds_unless_one_is_given() {
    let distinct = |go: &str| {
        let lines = run(format!("position game=gomoku\n{}", format!("{go}\n").repeat(12)));
        best_moves(&lines).into_iter().collect::<HashSet<_>>().len()
    };
    assert!(distinct("go algo=random") > 1);
    assert_eq!(distinct("go algo=random seed=0"), 1);
}

#[test]
fn searchmoves_takes_commas_or_spaces_and_ends_at_the_next_key() {
    for keys in
        ["searchmoves=a1,b1 depth=1", "searchmoves a1 b1 depth 1", "depth 1 searchmoves b1, a1 a1"]
    {
        let lines = run(format!("go algo=minimax {keys}"));
        assert_eq!(
            (best_moves(&lines), final_infos(&lines)[0].nodes),
            (vec!["a1"], Some(3)),
            "{keys}"
        );
    }
}

#[test]
fn each_side_spends_its_own_clock() {
    // The other side's clock would outlast the test.
    let long = i64::MAX;
    let lines = run(format!(
        "position game=gomoku moves h8 i9\ngo wtime 50 btime {long} binc {long}\n\
         position moves h8\ngo p1time {long} p1inc {long} p2time -50 movestogo 0"
    ));
    assert!(final_infos(&lines).iter().map(|info| info.pv.is_empty()).eq([false, false]));
}

#[test]
fn the_greatest_limits_overflow_nothing() {
    let (time, clock) = (u64::MAX, i64::MAX);
    let lines = run(format!(
        "position fen xox/oox/1x1 x\ngo movetime {time} nodes {time} iters {time} seed {time} \
         depth {0} multipv {0} near {0} movestogo {0} wtime {clock} winc {clock}",
        u32::MAX
    ));
    assert_eq!(best_moves(&lines), ["c1"]);
}

#[test]
fn mate_counts_own_moves_under_uci_and_plies_under_ugi() {
    let script = "position moves b2 b1\ngo algo=alphabeta depth=7\nposition moves b2 b1 a1\ngo algo=alphabeta depth=7";
    for (hello, win, loss) in [("uci", 3, -2), ("ugi", 5, -4)] {
        let lines = run(format!("{hello}\n{script}"));
        let last = lines.windows(2).filter(|pair| pair[1].starts_with("bestmove"));
        let scores =
            last.map(|pair| pair[0].split(" score ").nth(1).unwrap().split(" nodes").next());
        assert!(
            scores.eq([win, loss].map(|n| format!("mate {n}")).iter().map(|n| Some(n.as_str())))
        );
    }
}

#[test]
fn cute_chess_calls_exactly_five_gomoku() {
    let six = "position startpos moves P@a1 P@a9 P@b1 P@c9 P@c1 P@e9 P@e1 P@g9 P@f1 P@i9 P@d1\nquery result";
    for (variant, result) in [("gomoku", "response none"), ("gomokufreestyle", "response p1win")] {
        assert_eq!(run(format!("setoption name UCI_Variant value {variant}\n{six}")), [result]);
    }
}
