//! The option `EvalFile`.

use std::fs;

use lianzhu_rules::{Rules, Score};
use lianzhu_search::network::{Layout, Network, Shape, Vocabulary};

use crate::driver::{best_moves, final_infos, run};

const SEARCH: &str = "position moves h8 i9\ngo algo=pvs eval=network depth=1";

/// A network that thinks nothing of any position.
fn blank(rules: Rules) -> Vec<u8> {
    let weights = Layout::new(rules, &Vocabulary::new(rules, Shape::PLAIN), Shape::PLAIN).weights();
    Network::from_real(rules, Shape::PLAIN, &vec![0.0; weights]).to_bytes()
}

#[test]
fn a_wrong_or_damaged_file_is_refused_and_the_weights_in_use_stay() {
    let folder = tempfile::Builder::new().prefix("My Weights ").tempdir().unwrap();
    let set = |name: &str, bytes: Option<&[u8]>| {
        let path = folder.path().join(name);
        bytes.into_iter().for_each(|bytes| fs::write(&path, bytes).unwrap());
        format!("setoption name EvalFile value {}\n", path.display())
    };
    let good = blank(Rules::GOMOKU);
    let lines = run([
        set("good", Some(&good)),
        "setoption name Game value gomoku\n".to_owned(),
        set("missing", None),
        set("text", Some(b"hello")),
        set("cut", Some(&good[..good.len() - 2])),
        set("other", Some(&blank(Rules::STANDARD))),
        SEARCH.to_owned(),
    ]
    .concat());
    let causes =
        ["missing: ", "text: not a file of", "cut: the weights are damaged", "for standard"];
    for (line, cause) in lines.iter().zip(causes) {
        assert!(line.starts_with("info string error: EvalFile") && line.contains(cause), "{line}");
    }
    assert_eq!(final_infos(&lines)[0].score, Some(Score::Estimate(0)));
}

#[test]
fn a_network_for_another_game_refuses_to_search_until_it_is_unset() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, blank(Rules::STANDARD)).unwrap();
    let path = file.path().display();
    let lines = run(format!(
        "setoption name EvalFile value {path}\nposition game=gomoku\ngo depth=1\n\
         setoption name EvalFile value <empty>\ngo depth=1 eval=pattern"
    ));
    assert!(lines[0].contains("trained for standard"), "{lines:?}");
    assert!(matches!(best_moves(&lines)[..], ["none", best] if best != "none"));
    let lines = run(format!("INFO evalfile {path}\nINFO max_depth 1\nTURN 7,7"));
    assert!(
        lines[0].starts_with("ERROR") && lines[0].contains("trained for standard"),
        "{lines:?}"
    );
}
