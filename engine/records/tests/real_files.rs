//! Other people's files, which are kept beside the checkout because they are not ours to copy.

use std::path::{Path, PathBuf};

use lianzhu_records::{Format, Oddity, read_file, read_openings, read_text, to_text};
use lianzhu_rules::{NodeId, Outcome, Rules, Side, Variant};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name)
}

fn files(name: &str) -> Vec<(PathBuf, String)> {
    let paths = folder(name).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths
        .map(|path| {
            (path.clone(), String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned())
        })
        .collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[ignore = "reads ../shared"]
fn every_psq_game_has_all_its_moves_and_ends_on_the_last() {
    for (path, text) in files("psq") {
        let read = read_file(&path, None).unwrap();
        let game = read.games[0].main_game();
        let move_lines = text.lines().skip(1).filter(|line| line.matches(',').count() == 2).count();
        assert_eq!((game.moves().len(), read.warnings), (move_lines, vec![]), "{path:?}");
        assert_eq!(game.rules().variant() == Variant::Renju, text.contains(",Renju"), "{path:?}");
        assert_eq!(game.rules().variant() == Variant::Caro, text.contains(",Caro"), "{path:?}");
        let fouled = game.winning_line().is_empty();
        let winner = if fouled { Side::White } else { !game.to_move() };
        assert_eq!(game.outcome(), Some(Outcome::Win(winner)), "{path:?}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_sgf_keeps_its_moves_and_survives_being_written() {
    for (path, text) in files("sgf") {
        let read = read_file(&path, None).unwrap();
        let moves: usize = read.games.iter().map(|tree| tree.nodes().count() - 1).sum();
        if path.ends_with("gowrite_reused_points.sgf") {
            assert_eq!(moves, 3);
            assert!(matches!(read.warnings[0].oddity, Oddity::DroppedVariation(_)));
        } else {
            let written = text.matches(";B[").count() + text.matches(";W[").count();
            let guessed = path.ends_with("gbk_bytes_claims_utf8.sgf");
            assert_eq!(read.guessed.is_some(), guessed, "{path:?}");
            assert_eq!((moves, read.warnings.len()), (written, usize::from(guessed)), "{path:?}");
        }
        let again = read_text(&to_text(&read.games, Format::Sgf).unwrap(), None).unwrap();
        assert!(again.games == read.games, "{path:?}");
    }
    let gbk = read_file(&folder("sgf/gbk_bytes_claims_utf8.sgf"), None).unwrap();
    assert_eq!(gbk.games[0].notes(NodeId::ROOT).get("LB"), Some("hh:天元"));
}

#[test]
#[ignore = "reads ../shared"]
fn every_opening_file_gives_an_opening_a_line() {
    for (path, text) in files("openings") {
        let name = path.file_name().unwrap().to_string_lossy();
        let games = [
            ("renju", "renju"),
            ("standard", "standard"),
            ("caro", "caro"),
            ("freestyle15", "gomoku"),
        ];
        let game =
            games.iter().find(|pair| name.contains(pair.0)).map_or("gomoku:20x20", |pair| pair.1);
        let (openings, warnings) =
            read_openings(&path, game.parse::<Rules>().unwrap(), None).unwrap();
        let stones = |line: &str| {
            line.matches(char::is_alphabetic).count() + line.matches(',').count().div_ceil(2)
        };
        let counts: Vec<usize> = openings.iter().map(|game| game.moves().len()).collect();
        assert_eq!((counts, warnings), (text.lines().map(stones).collect(), vec![]), "{name}");
    }
}
