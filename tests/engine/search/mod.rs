//! The subcommands that call the search directly, and the algorithms through the protocol.

mod exporting;
mod fitting;
mod learning;
mod replay;
mod self_play;
mod terms;

use crate::driver::{best_moves, final_infos, lianzhu, run};

/// What a subcommand that must succeed prints.
fn output(arguments: &[&str]) -> String {
    String::from_utf8(lianzhu().args(arguments).assert().success().get_output().stdout.clone())
        .unwrap()
}

/// What a subcommand that must fail says.
fn complaint(arguments: &[&str]) -> String {
    String::from_utf8(lianzhu().args(arguments).assert().code(1).get_output().stderr.clone())
        .unwrap()
}

#[test]
fn the_first_example_ends_with_the_winning_move() {
    let lines = run("position startpos moves a1 b1 a2 b2\ngo algo=mcts iters=1000\n");
    assert_eq!(lines.last().unwrap(), "bestmove a3");
}

#[test]
fn a_seed_gives_the_same_search_in_a_new_process_and_after_a_new_game() {
    for limit in [
        "algo=auto nodes=20000",
        "algo=pvs eval=pattern depth=7",
        "algo=mcts iters=2000",
        "algo=puct iters=500",
    ] {
        let search = format!(
            "ucinewgame\nposition game=renju startpos moves h8 i9 j7 g6\ngo {limit} seed=5\n"
        );
        let lines = [run(&search), run(search.repeat(2))].concat();
        let (moves, infos) = (best_moves(&lines), final_infos(&lines));
        assert_eq!(moves, [moves[0]; 3], "{limit}");
        assert!(infos.iter().all(|info| info.nodes == infos[0].nodes), "{limit}");
    }
}

#[test]
fn perft_prints_a_count_for_each_depth() {
    let text = output(&["perft", "--game", "gomoku", "--depth", "2"]);
    assert_eq!(text, "depth 1 nodes 225\ndepth 2 nodes 50400\n");
}

#[test]
fn bench_counts_the_same_nodes_with_every_kernel() {
    let count = |arguments: &[&str]| {
        let text = output(&[&["bench", "--depth", "5"], arguments].concat());
        text.lines().last().unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let counts = ["scalar", "portable", "avx2", "avx512"]
        .map(|kernel| count(&["--eval", "network", "--kernel", kernel]));
    assert_eq!(counts, [counts[0]; 4]);
    assert_ne!(counts[0], count(&["--eval", "pattern"]));
}

#[test]
fn verify_accepts_the_solvers_proof_and_names_the_flaw_in_an_altered_one() {
    let folder = tempfile::tempdir().unwrap();
    let [proof, work] =
        ["proof.txt", "work"].map(|name| folder.path().join(name).display().to_string());
    for _ in 0..2 {
        output(&[
            "solve",
            "--game",
            "6x5x4",
            "--threads",
            "2",
            "--proof",
            &proof,
            "--checkpoint",
            &work,
        ]);
    }
    assert!(
        output(&["verify", &proof]).contains("6x5x4, from 6/6/6/6/6 x, is a win for the first")
    );
    assert!(complaint(&["solve", "--checkpoint", &proof]).contains("not a checkpoint"));
    assert!(complaint(&["verify", &work]).contains("not a proof"));

    let text = std::fs::read_to_string(&proof).unwrap();
    let first_move = text.lines().find(|line| line.starts_with("6/6/6/6/6 x: play")).unwrap();
    std::fs::write(&proof, text.replace(first_move, "6/6/6/6/6 x: play a1")).unwrap();
    assert!(complaint(&["verify", &proof]).contains("the strategy for x fails after a1 "));
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/engine/search/samples/proof-1.txt");
    assert!(output(&["verify", sample, "--json"]).contains(r#""result": "draw""#));
}

#[test]
fn solve_gives_the_value_or_says_that_it_is_unknown() {
    let solve = |arguments: &[&str]| -> serde_json::Value {
        serde_json::from_str(&output(&[&["solve", "--json"], arguments].concat())).unwrap()
    };
    let lost = solve(&["--moves", "b2 b1 a1"]);
    assert_eq!(
        (&lost["value"], &lost["result"], &lost["plies"], &lost["bestmove"]),
        (&"loss".into(), &"p1win".into(), &4.into(), &"c3".into())
    );
    assert_eq!(solve(&["--moves", "a1 b1 a2 b2 a3"])["result"], "p1win");
    assert!(output(&["solve", "--game", "5x5x4"]).starts_with("5x5x4: a draw\nbest move: "));
    let stopped = solve(&["--game", "renju", "--movetime", "30"]);
    assert!(stopped["value"] == "unknown" && stopped["bestmove"].is_null());
    assert!(!output(&["solve", "--game", "4x4x3"]).contains("quicker"));
    let long_win = output(&["solve", "--game", "gomoku", "--moves", "h8 a1 i8 a3 j8"]);
    assert!(long_win.contains("may have a quicker way"), "{long_win}");
    assert!(complaint(&["solve", "--moves", "b2 b2"]).contains("b2 is already taken"));
}

#[test]
fn each_rule_set_gets_the_evaluator_that_won_its_matches() {
    for (game, best) in [
        ("gomoku:20x20", "network"),
        ("standard", "network"),
        ("renju", "network"),
        ("caro", "network"),
        ("caro-overline", "network"),
        ("15x15x6", "pattern"),
    ] {
        let lines = run(format!("position game={game} moves h8 i9 j7\ngo depth=6 seed=1\n"));
        let named =
            run(format!("position game={game} moves h8 i9 j7\ngo depth=6 seed=1 eval={best}\n"));
        assert_eq!(final_infos(&lines)[0].nodes, final_infos(&named)[0].nodes, "{game}");
    }
}
