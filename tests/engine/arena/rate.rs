//! `lianzhu rate`.

use serde_json::json;

use super::{column, run_in};
use crate::driver::mock;

#[test]
fn folders_are_joined_by_name_and_a_sweep_is_finite() {
    let scratch = tempfile::tempdir().unwrap();
    let loser = format!("name=Loser {}", mock("gibberish"));
    for (folder, engines) in [
        ("a", format!("-e 'name=Random algo=random' -e '{loser}'")),
        ("b", "-e 'name=Random algo=random' -e 'name=Perfect algo=alphabeta'".to_owned()),
        ("c", "--each depth=1 -e name=X -e name=Y".to_owned()),
    ] {
        run_in(&scratch, &format!("match --games 6 --seed 1 --out {folder} {engines}")).text();
    }
    let ratings = run_in(&scratch, "rate a b --json").json();
    let engines = &ratings["engines"];
    assert_eq!(column(engines, "name"), json!(["Perfect", "Random", "Loser"]));
    assert_eq!(column(engines, "games"), json!([6, 12, 6]));
    for engine in engines.as_array().unwrap() {
        let [low, elo, high] =
            ["elo_low", "elo", "elo_high"].map(|key| engine[key].as_f64().unwrap());
        assert!(low < elo && elo < high);
    }
    assert!(run_in(&scratch, "rate a b").text().contains("+6 -0 =0"));

    run_in(&scratch, "merge a --out copy").text();
    let with_copy = run_in(&scratch, "rate a b copy --json");
    assert_eq!(with_copy.json(), ratings);
    assert!(with_copy.stderr.contains("6 left out"));
    let again =
        "match --games 6 --seed 1 -e 'name=Random algo=random' -e 'name=Perfect algo=alphabeta'";
    run_in(&scratch, &format!("{again} --out again")).text();
    assert_eq!(run_in(&scratch, "rate a b again --json").json(), ratings);
    assert!(!with_copy.stderr.contains("SPEC"));
    run_in(&scratch, &format!("{} --out other", again.replace("alphabeta", "heuristic"))).text();
    assert!(run_in(&scratch, "rate b other").stderr.contains("'Perfect' is rated as one engine"));
    run_in(&scratch, "rate a c").fails(1, "no games link 'Random' with 'X'");
    run_in(&scratch, "rate a .").fails(1, "not a folder of results");
}
