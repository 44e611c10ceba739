//! Files of many games, of which a faulty one is skipped and named.

use std::io::{Read, repeat};
use std::ops::ControlFlow;

use lianzhu_records::{Fault, Input, InputFormat, Limit, ReadOptions, opening_rule_of, read_bytes};
use lianzhu_rules::{OpeningRule, Rules};

use crate::{facts, lines, point, read_as, read_sample, sample, warnings, words};

fn rif(games: &[u8]) -> Vec<u8> {
    [b"<database><games>", games, b"</games></database>"].concat()
}

#[test]
fn playok_names_seats_which_become_colours() {
    let games = read_sample("playok.txt").games;
    let expected = [
        ("swap2: c3 d4 e6 keep f7 g8", ["opener", "1500", "responder", "B+"]),
        ("swap2: c3 d4 e6 swap f7 g8", ["responder", "1400", "opener", "W+"]),
        ("swap2: c3 d4 e6 more f7 g8 keep h9", ["opener", "1500", "responder", "W+"]),
        ("swap2: c3 d4 e6 more f7 g8 swap h9 i9", ["responder", "1400", "opener", "B+"]),
        ("none: h8 i9 i7", ["opener", "1500", "responder", "0"]),
    ];
    assert_eq!(games.len(), expected.len());
    for (tree, (moves, seats)) in games.iter().zip(expected) {
        assert_eq!((words(tree).as_str(), tree.rules()), (moves, Rules::STANDARD));
        assert_eq!(facts(tree, ["PB", "BR", "PW", "RE"]), seats);
    }
    assert_eq!(facts(&games[0], ["DT", "EV", "TM"]), ["2026-03-01", "", "300"]);
}

#[test]
fn playok_files_may_be_joined_with_no_line_break() {
    let text = std::fs::read_to_string(sample("playok.txt")).unwrap();
    let read = read_bytes(format!("{}{text}", text.trim_end()).as_bytes(), None).unwrap();
    assert_eq!((read.games.len(), read.warnings.len()), (10, 0));
}

#[test]
fn a_faulty_playok_game_is_named_and_the_rest_are_kept() {
    let text = std::fs::read_to_string(sample("playok.txt")).unwrap();
    let read = read_bytes(text.replace("black 3. f7", "black 3. c3").as_bytes(), None).unwrap();
    assert_eq!(read.games.len(), 4);
    let expected = "line 17: skipped game 2 (opener - responder): move 4: c3 is already taken";
    assert!(warnings(&read)[0].starts_with(expected), "{:?}", read.warnings);
}

#[test]
fn renjunets_swaps_and_offers_become_decisions_where_they_fit() {
    let read = read_sample("games.rif");
    assert_eq!(read, read_sample("games.rif.gz"));
    let [rif, soosyrv, unfit, gomoku] = &read.games[..] else { panic!("{read:?}") };
    assert_eq!(words(rif), "rif: h8 h9 j10 swap i9 offer:g9,j9 g9 g10 i7");
    assert_eq!(words(soosyrv), "soosyrv8: h8 h9 j10 keep i9 declare:3 swap offer:g9,j9,f8 g9 g10");
    assert_eq!(
        (words(gomoku).as_str(), gomoku.rules()),
        ("swap2: c3 d4 e6 swap f7", Rules::STANDARD)
    );
    assert_eq!(words(unfit), "none: h8 i9 i7 g9 h9 h7");
    assert_eq!(facts(unfit, ["GC", "DT", "RE"]), ["swap: --\nalt: 51", "2025-11", "W+"]);
    assert_eq!(opening_rule_of(unfit), OpeningRule::Soosyrv8);
    let expected = ["Given One (棋手一)", "Given Two", "Cup & Plate", "2026-04-03", "a < b"];
    assert_eq!(facts(rif, ["PB", "PW", "EV", "DT", "GC"]), expected);
    let skipped =
        "entry 4: skipped game 14 (Given One (棋手一) - Given Two): move 3: h8 is already";
    assert!(warnings(&read)[0].starts_with(skipped), "{:?}", read.warnings);
}

#[test]
fn each_kind_of_fault_in_renjunet_costs_one_game() {
    for faulty in [
        &b"<game><move/></game>"[..],
        b"<game/>",
        b"<game><move>h8 z9</move></game>",
        b"<game><move>h8</move><info>\xFF\xFE</info></game>",
        b"<game id=7><move>h8</move></game>",
        b"<game><move>h8</move>",
        b"<game><move>a1 b1 a2 b2 a3 b3 a4 b4 a5 b5</move></game>",
    ] {
        let sound = b"<game><move>h8 i9</move><info>R & D</info></game>";
        let read = read_bytes(&rif(&[sound, faulty, sound].concat()), None).unwrap();
        assert_eq!(lines(&read.games), ["h8 i9", "h8 i9"], "{}", faulty.escape_ascii());
        assert_eq!(read.warnings.len(), 1, "{:?}", read.warnings);
    }
}

#[test]
fn a_game_goes_on_after_a_foul_that_nobody_claimed() {
    let moves = "h8 a1 i8 a3 j9 a5 j10 a7 j8 a9 o1";
    let read = read_bytes(&rif(format!("<game><move>{moves}</move></game>").as_bytes()), None);
    assert_eq!(lines(&read.unwrap().games), [moves]);
}

#[test]
fn endless_xml_is_refused_at_the_first_entry_that_is_too_large() {
    for start in ["<database><game><info>", "<database><game id='", "<database>"] {
        let input = Input::from_reader(None, start.as_bytes().chain(repeat(b'a')), None).unwrap();
        let refusal = input.collect(ReadOptions::default()).unwrap_err();
        assert_eq!(refusal.fault, Fault::TooLarge(Limit::Entry), "{start}");
    }
    let nested = rif("<element>".repeat(200_000).as_bytes());
    assert_eq!(read_bytes(&nested, None).unwrap_err().fault, Fault::TooLarge(Limit::Entry));
}

#[test]
fn bdt_has_a_game_a_line() {
    let read = read_sample("games.bdt");
    assert_eq!(lines(&read.games), ["h8 h9 i7 i9", "h8 i9 i7 pass a1"]);
    let expected = ["One", "Two", "B+", "Cup", "fifth: I7\nswap: R\na note, with a comma"];
    assert_eq!(facts(&read.games[0], ["PB", "PW", "RE", "EV", "GC"]), expected);
    assert!(warnings(&read)[0].starts_with("line 3: skipped game 3 (Two - One): move 2"));
}

#[test]
fn a_puzzle_is_set_up_unless_its_moves_leave_the_right_side_to_move() {
    let read = read_sample("puzzles.json");
    let expected = [
        "h8 a1 i8 a3 j8 a5",
        "15/15/15/15/15/15/8o6/7x7/15/15/15/15/15/15/15 o",
        "x5/1x4/6/6/6/5o x",
    ];
    assert_eq!(lines(&read.games), expected);
    let question = read.games[0].notes(read.games[0].main_end());
    assert_eq!(question.comment, "Black to play and win by fours");
    assert_eq!(question.labels(Rules::RENJU.size()), [(point("k8"), "A".into())]);
    assert_eq!(warnings(&read), ["entry 5: skipped puzzle 5: h8 is given twice"]);
    let passing = read_bytes(br#"{"puzzles": [{"stones": "B5A0B4A0"}]}"#, None).unwrap();
    assert_eq!(lines(&passing.games), ["b5 pass b4 pass"]);
}

#[test]
fn a_file_whose_every_game_is_faulty_is_an_error() {
    let error = read_as(InputFormat::Bdt, b"Cup=[a,b,+,8,,,]").unwrap_err();
    assert_eq!(error.to_string(), "line 1: expected a move such as 88, found '8'");
}

#[test]
fn streaming_skips_a_faulty_game_of_any_format() {
    const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n";
    for text in [
        "h8 i9\nh8 h8\nh8 h9\n",
        "h8 i9\nh8 zz\nh8 h9\n",
        "1. h8 2. i9\n\n1. a1 2. a2\n3. zz 4. a4\n5. a5 6. a6\n\n1. h8 2. h9\n",
        "(;GM[4];B[hh];W[ig])(;GM[4];B[hh];W[hh])(;GM[4];B[hh];W[hg])",
        "(;GM[4];B[hh];W[ig])\n(;GM[4];B[hh]\n(;W[aa])\n(;W[bb])\n(;GM[4];B[hh];W[hg])",
        "(;B[hh];W[ig])\n(;B[hh];W\n(;B[hh];W[hg])",
        "(;GM[4];B[hh];W[ig])(;GM[4];B[hh]C[cut\n(;GM[4];B[hh];W[hg])",
        &format!("{PSQ}8,8,0\n9,7,0\n{PSQ}8,8,0\n9,x,0\n1,1,0\n{PSQ}8,8,0\n8,7,0\n"),
        "{[C5];B(H,8);W(I,9)}\n{[C5];B(H,8);W(I\n{[C5];B(H,8);W(H,9)}",
    ] {
        let mut games = Vec::new();
        let mut input = Input::from_reader(None, text.as_bytes(), None).unwrap();
        let streamed = input.stream(ReadOptions::default(), &mut |tree, _| {
            games.push(tree);
            ControlFlow::Continue(())
        });
        assert_eq!(lines(&games), ["h8 i9", "h8 h9"], "{text}");
        assert_eq!(streamed.unwrap().skipped, 1, "{text}");
    }
}
