//! Matches and analysis under an opening rule.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use lianzhu_rules::{Player, Side, Turns};
use serde_json::json;

use super::{column, run, run_in, stored_games, totals};
use crate::client::brain;
use crate::driver::mock;

const SWAP2: &str = "match --game standard --opening-rule swap2 --seed 3";
const BY_CHANCE: &str = "--each 'nodes=200 opening=random' -e name=A -e name=B";

/// Each game of a folder as its record has it, with the name of its opener.
fn reopened(folder: &Path) -> Vec<(Turns, String)> {
    let games = lianzhu_records::read_file(&folder.join("games.sgf"), None);
    let reopen = |tree: &lianzhu_rules::GameTree| {
        let turns = tree.turns_at(tree.main_end(), Player::First).unwrap();
        let name = if turns.side_of(Player::First) == Side::Black { "PB" } else { "PW" };
        (turns, tree.notes(lianzhu_rules::NodeId::ROOT).get(name).unwrap().to_owned())
    };
    games.unwrap().games.iter().map(reopen).collect()
}

#[test]
fn pairs_exchange_roles_and_the_records_keep_every_decision() {
    for rule in ["pro", "swap1", "swap2", "yamaguchi", "soosyrv8", "taraguchi10"] {
        let scratch = tempfile::tempdir().unwrap();
        let command = format!(
            "match --game renju --opening-rule {rule} --games 8 --seed 1 --out m --json {BY_CHANCE}"
        );
        let results = run_in(&scratch, &command).json();
        let games = reopened(&scratch.path().join("m"));
        let openers: String = games.iter().map(|(_, opener)| &**opener).collect();
        assert_eq!(openers, "ABABABAB");
        let starts: HashSet<_> =
            games.iter().map(|(turns, _)| &turns.game().moves()[..4]).collect();
        assert!(starts.len() > 4, "{rule}");

        let wins_of = |player| {
            let won = |turns: &Turns| {
                turns.game().outcome() == Some(lianzhu_rules::Outcome::Win(turns.side_of(player)))
            };
            games.iter().filter(|(turns, _)| won(turns)).count()
        };
        assert_eq!(results["opener_wins"], wins_of(Player::First), "{rule}");
        assert_eq!(results["responder_wins"], wins_of(Player::Second), "{rule}");
        let [a, b] = [0, 1].map(|engine| &results["engines"][engine]);
        assert_eq!(a["as_opener"]["wins"], b["as_responder"]["losses"]);
        assert_eq!((&results["opening_rule"], &a["opening"]), (&json!(rule), &json!("random")));
        assert_eq!(run_in(&scratch, &command).json(), results);
    }
}

#[test]
fn shards_under_a_rule_merge_into_the_whole() {
    let scratch = tempfile::tempdir().unwrap();
    let command = format!("{SWAP2} --games 8 --json {BY_CHANCE}");
    let whole = totals(run_in(&scratch, &format!("{command} --out whole")).json());
    for shard in 1..=2 {
        run_in(&scratch, &format!("{command} --shard {shard}/2 --out {shard}")).text();
    }
    assert_eq!(totals(run_in(&scratch, "merge 2 1 --out all --json").json()), whole);
    assert_eq!(stored_games(&scratch, "all"), stored_games(&scratch, "whole"));
    run_in(&scratch, &format!("{} --out all", command.replace("swap2", "swap")))
        .fails(1, "opening rule is 'swap2' there, not 'swap'");
}

#[test]
fn our_engine_decides_for_one_that_knows_no_rule_and_the_output_says_so() {
    let plain = brain("plain");
    let command = format!(
        "{SWAP2} --games 2 --each nodes=200 -e 'name=P {plain}' -e 'name=U {}'",
        mock("fair")
    );
    let printed = run(&command);
    for name in ["P", "U"] {
        assert!(printed.text().contains(&format!("Lianzhu decided the openings for {name}\n")));
        assert!(printed.stderr.contains(&format!("engine '{name}' does not know Swap2")));
    }
    assert!(printed.text().contains("As opener  As responder"));
    assert!(!printed.stderr.contains("forfeits"), "{}", printed.stderr);
    run(&command.replace("name=P", "opening=own")).fails(1, "does not know the opening rule swap2");
}

#[test]
fn gomocup_engines_decide_for_themselves_through_swap2board() {
    let scratch = tempfile::tempdir().unwrap();
    let engines = format!("-e '{}' -e '{}'", brain("swap2 --reply 0"), brain("rapfi --reply 1"));
    let command = format!("{SWAP2} --games 2 --max-moves 8 --out m --json {engines}");
    let results = run_in(&scratch, &command).json();
    assert_eq!(column(&results["engines"], "opening"), json!(["own", "own"]));
    let journal = fs::read_to_string(scratch.path().join("m/journal.tsv")).unwrap();
    for words in ["a15 b15 c15 keep d15 e15 f15 g15 h15", "a15 b15 c15 swap d15 e15 f15 g15 h15"] {
        assert!(journal.contains(words), "{journal}");
    }
}

#[test]
fn a_word_out_of_turn_forfeits_and_names_the_rule() {
    let printed = run(&format!("{SWAP2} --games 1 --json -e '{}' -e nodes=1", mock("swapper")));
    assert_eq!(printed.json()["engines"][0]["forfeits_by"]["illegal"], 1);
    assert!(
        printed.stderr.contains("opening rule swap2: swap is out of turn"),
        "{}",
        printed.stderr
    );
}

#[test]
fn a_clock_follows_its_player_through_a_swap() {
    let scratch = tempfile::tempdir().unwrap();
    let taker = brain("swap2 --reply 0");
    let engines = format!("-e 'name=A tc=1000 {}' -e 'name=B tc=90000 {taker}'", mock("fair"));
    let command = format!("{SWAP2} --games 1 --max-moves 4 --log --out m {engines}");
    run_in(&scratch, &command.replace("name=A", "name=A opening=random")).text();
    let log = fs::read_to_string(scratch.path().join("m/logs/game-1.log")).unwrap();
    let go = log.lines().find(|line| line.contains(" A > go ")).unwrap();
    // B has taken Black, whose clock is `wtime`.
    assert!(go.contains("btime 1000000 ") && !go.contains("wtime 1000000 "), "{go}");
}

#[test]
fn a_rule_that_does_not_fit_is_wrong_usage() {
    run("match --game gomoku --opening-rule rif -e nodes=1 -e nodes=1").fails(2, "renju");
    run(&format!("{SWAP2} --openings book -e nodes=1 -e nodes=1")).fails(2, "the empty board");
    run(&format!("{SWAP2} -e opening=swap2 -e nodes=1")).fails(2, "own, lianzhu or random");
}

#[test]
fn a_review_finds_no_mistake_among_the_stones_of_the_opening() {
    let scratch = tempfile::tempdir().unwrap();
    let stones = "B[hh];W[ih];B[aa];W[ii];B[ao]";
    let mistakes = |record: String| {
        fs::write(scratch.path().join("game.sgf"), record).unwrap();
        let review = run_in(&scratch, "review game.sgf -e nodes=3000 --json").json();
        column(&review["mistakes"], "number").as_array().unwrap().clone()
    };
    let rest = "W[ig];B[oo];W[if])";
    let plain = mistakes(format!("(;GM[4]SZ[15];{stones};{rest}"));
    assert!(plain.iter().any(|number| number.as_u64() <= Some(5)), "{plain:?}");
    let stones = stones.replace("B[aa]", "B[aa]OD[more]");
    let ruled = mistakes(format!("(;GM[4]SZ[15]OR[swap2];{stones}OD[keep];{rest}"));
    assert!(ruled.iter().all(|number| number.as_u64() > Some(5)), "{ruled:?}");
}

#[test]
fn compare_asks_for_a_decision() {
    let position = "--game standard --opening-rule swap2 --moves 'h8 h9 j10'";
    let rows = run(&format!("compare {position} --json -e '{}'", brain("swap2 --reply 2"))).json();
    assert_eq!(rows["rows"][0]["move"], "more");
    run(&format!("compare {position} -e '{}'", mock("fair"))).fails(1, "does not know the opening");
}
