//! What SGF keeps of an opening rule, and of matches.

use lianzhu_records::{Diagram, read_text, sgf_text};
use lianzhu_rules::{GameTree, OpeningRule, Player, Rules, Turns};
use rand::SeedableRng;

use crate::{lines, warnings};

#[test]
fn random_openings_under_every_rule_are_saved_and_reopened_at_every_step() {
    let mut rng = rand::rngs::SmallRng::seed_from_u64(1);
    for &rule in OpeningRule::ALL.iter().cycle().take(200) {
        let mut turns = Turns::under(Rules::RENJU, rule, Player::First).unwrap();
        for _ in 0..14 {
            let read = read_text(&sgf_text(&GameTree::from_turns(&turns), true), None).unwrap();
            let tree = &read.games[0];
            assert_eq!(tree.turns_at(tree.main_end(), Player::First).as_ref(), Ok(&turns));
            assert_eq!(read.warnings, []);
            turns.act(turns.random_action(&mut rng).unwrap()).unwrap();
        }
    }
}

#[test]
fn decisions_that_do_not_fit_get_their_cause_and_the_stones_are_kept() {
    for (root, third, cause) in [
        ("OR[swap2]", "", "opening rule swap2"),
        ("OR[swap2]", "OD[declare:2]", "declare:2"),
        ("OR[swap2]", "OD[h8]", "h8 is a move, not a decision"),
        ("OR[rif]", "OD[swap]", "renju"),
        ("OR[nonesuch]", "", "nonesuch"),
        ("", "OD[swap]", "swap needs an opening rule"),
    ] {
        let read = read_text(&format!("(;{root};B[hh];W[hg];B[jf]{third};W[ig])"), None).unwrap();
        assert_eq!(lines(&read.games), ["h8 h9 j10 i9"]);
        let [warning] = &warnings(&read)[..] else { panic!("{root}: {:?}", read.warnings) };
        assert!(warning.contains("kept the stones") && warning.contains(cause), "{warning}");
    }
}

#[test]
fn a_moves_score_depth_nodes_and_time_are_kept() {
    let moves = ";B[hh]ES[12]ED[9]EN[4000]MS[35];W[ig]ES[mate -3])\n";
    let games = read_text(&format!("(;GM[4]{moves}"), None).unwrap().games;
    assert!(sgf_text(&games[0], true).ends_with(moves));
}

#[test]
fn a_diagram_is_sound_xml_whatever_its_labels_say() {
    let sgf = "(;B[hh];W[ig];B[ii]LB[aa:</text>\u{1}][ig:黑]SQ[bb]CR[cc]MA[aa])";
    let tree = &read_text(sgf, None).unwrap().games[0];
    let svg = Diagram { coordinates: false, ..Diagram::of(tree, tree.main_end()) }.svg();
    let mut reader = quick_xml::Reader::from_str(&svg);
    let mut texts = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            quick_xml::events::Event::Start(tag) if tag.name().0 == "text" => {
                texts.push(reader.read_text(tag.name()).unwrap().to_string());
            }
            quick_xml::events::Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(texts, ["1", "3", "&lt;/text&gt;\u{FFFD}", "黑"]);
}
