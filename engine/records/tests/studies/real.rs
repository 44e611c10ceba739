//! Other people's files, against what an independent parser found in them. Both are kept beside the
//! checkout, because they are not ours to copy.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use lianzhu_records::{Collection, Encoding, Format, read_bytes, read_file, to_bytes, to_lib};
use lianzhu_rules::{Board, Game, GameTree, Mark, NodeId, Notes, Player, Score, Side, Size};

use crate::{at, facts, lines, point};

const SIZE: Size = Size::new(15, 15);

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/library").join(name)
}

fn read(name: &str) -> Collection {
    read_file(&path(name), None).unwrap()
}

/// Each file's name, and the lines about it.
fn expected() -> Vec<(String, Vec<String>)> {
    let text = std::fs::read_to_string(path("expected.txt")).unwrap();
    let section = |section: &str| {
        let mut lines = section.lines().map(|line| line.trim().to_owned());
        (lines.next().unwrap(), lines.collect())
    };
    text.split("\n\n").skip(1).map(section).collect()
}

fn about(name: &str) -> Vec<String> {
    expected().into_iter().find(|section| section.0 == name).unwrap().1
}

/// The first line's text in quotes, as we keep a comment.
fn quoted(text: &str) -> String {
    let inside = &text[text.find('"').unwrap() + 1..text.rfind('"').unwrap()];
    inside.replace("\\r\\n", "\n").replace("\\b", "\n").trim_matches('\n').to_owned()
}

#[test]
#[ignore = "reads ../shared"]
fn every_library_has_its_expected_values_and_survives_writing() {
    let libraries: Vec<_> = expected().into_iter().filter(|it| it.0.ends_with(".lib")).collect();
    assert_eq!(libraries.len(), 8);
    for (name, about) in libraries {
        let read = read(&name);
        let tree = &read.games[0];
        let sum = |count: fn(&Notes) -> usize| tree.nodes().map(|it| count(tree.notes(it))).sum();
        let positions: HashSet<_> =
            tree.moves().map(|it| tree.game_at(it.0).canonical().0).collect();
        let unplayed = tree.nodes().flat_map(|node| {
            let labels = tree.notes(node).labels(SIZE).into_iter();
            labels.filter(move |label| tree.find(node, label.0.into()).is_none())
        });
        let counts = format!(
            "moves {}, label-only nodes {}, positions {}, longest line {}",
            tree.moves().count(),
            unplayed.count(),
            positions.len(),
            tree.moves().map(|it| it.2).max().unwrap(),
        );
        assert!(about[0].ends_with(&counts), "{name}: {counts}");
        let [comments, texts, marks, starts]: [usize; 4] = [
            sum(|notes| usize::from(!notes.comment.is_empty())),
            sum(|notes| notes.labels(SIZE).len()),
            sum(|notes| notes.marks(SIZE).iter().filter(|it| it.1 == Mark::Cross).count()),
            sum(|notes| notes.values("LS").count()),
        ];
        let notes = format!(
            "comments {comments}, board texts {texts}, marks {marks}, start flags {starts}"
        );
        assert_eq!(about[1], notes, "{name}");
        assert_eq!(about[2], format!("main line: {}", lines(&read.games)[0]));
        about[3..].iter().for_each(|line| check_text(tree, line));

        let in_code_page = to_lib(&read.games, read.guessed.unwrap_or(Encoding::UTF_8)).unwrap();
        let others = [Format::Lib, Format::Sgf].map(|it| to_bytes(&read.games, it).unwrap());
        for written in others.into_iter().chain([in_code_page]) {
            assert!(read_bytes(&written, None).unwrap().games == read.games, "{name}");
        }
    }
}

fn check_text(tree: &GameTree, line: &str) {
    let (subject, _) = line.split_once(':').unwrap();
    if let Some(moves) = subject.strip_prefix("comment after ") {
        assert_eq!(tree.notes(at(tree, moves)).comment, quoted(line));
    } else if subject == "comment on the empty board" {
        assert_eq!(tree.notes(NodeId::ROOT).comment, quoted(line));
    } else if let Some(moves) = subject.strip_prefix("board text on the last point of ") {
        let (before, last) = moves.rsplit_once(' ').unwrap();
        assert!(tree.notes(at(tree, before)).labels(SIZE).contains(&(point(last), quoted(line))));
    } else if subject.starts_with("comments that hold") {
        assert!(line.ends_with(&format!(": {}", tree.search_comments(&quoted(line)).count())));
    } else {
        let moves = &subject["the comment after ".len()..subject.find(" is not").unwrap()];
        assert!(tree.notes(at(tree, moves)).comment.contains("ö Ö "));
    }
}

fn find<'a>(games: &'a [GameTree], black: &str, white: &str, to_move: Side) -> &'a Notes {
    let mut board = Board::new(games[0].rules());
    for (stones, side) in [(black, Side::Black), (white, Side::White)] {
        stones.split(' ').for_each(|stone| board.set(point(stone), Some(side)));
    }
    let wanted = Game::from_board(board, to_move).unwrap();
    games.iter().find(|tree| *tree.start() == wanted).expect(black).notes(NodeId::ROOT)
}

#[test]
#[ignore = "reads ../shared"]
fn the_databases_have_their_expected_values() {
    let search = read("search.db").games;
    let scores = search.iter().filter_map(|tree| tree.notes(NodeId::ROOT).analysis(SIZE));
    let count = |is: fn(Score) -> bool| scores.clone().filter(|it| is(it.score)).count();
    let proven =
        [count(|it| matches!(it, Score::Win(_))), count(|it| matches!(it, Score::Loss(_)))];
    assert_eq!((search.len(), proven), (92, [33, 33]));
    for (black, to_move, score, depth) in [
        ("c11 f10", Side::Black, Score::Win(21), 21),
        ("c11 e11 f10", Side::White, Score::Loss(20), 19),
        ("c11 e7 f10", Side::White, Score::Estimate(-589), 24),
    ] {
        let analysis = find(&search, black, "c10 f7", to_move).analysis(SIZE).unwrap();
        assert_eq!((analysis.score, analysis.depth), (score, depth));
    }

    let study = read("made_study.db").games;
    assert_eq!(study.len(), 2046);
    assert_eq!(
        find(&study, "h8", "g9", Side::White).analysis(SIZE).unwrap().score,
        Score::Estimate(120)
    );
    let notes = find(&study, "g9 h8", "g7", Side::White);
    assert_eq!(notes.comment, "浦月：黑必胜\nчёрные выигрывают");
    assert_eq!(notes.labels(SIZE), [(point("e13"), "弱".into()), (point("i6"), "A".into())]);
}

#[test]
#[ignore = "reads ../shared"]
fn the_collections_have_their_expected_values() {
    let playok = read("playok.txt");
    let described =
        (1..).zip(&playok.games).zip(lines(&playok.games)).map(|((number, tree), moves)| {
            let turns = tree.turns_at(tree.main_end(), Player::First).unwrap();
            let result = match &*facts(tree, ["RE"])[0] {
                "B+" => "black wins",
                "W+" => "white wins",
                _ => "draw",
            };
            format!("{number}. {:?}, {result}: {moves}", turns.side_of(Player::First))
                .to_lowercase()
        });
    assert_eq!(described.collect::<Vec<_>>(), about("playok.txt")[1..]);
    assert_eq!(playok.warnings, []);

    let rif = read("made.rif");
    let sound: Vec<_> = about("made.rif")[1..3]
        .iter()
        .map(|it| it.split(": ").nth(1).unwrap().to_owned())
        .collect();
    assert_eq!((lines(&rif.games), rif.warnings.len()), (sound, 2));
    assert_eq!(
        facts(&rif.games[1], ["RE", "GC", "OR"]),
        ["0", "Agreed draw & a note", "taraguchi10"]
    );

    let puzzles = read("puzzles.json").games;
    assert_eq!(puzzles.len(), 100);
    assert!(puzzles.iter().all(|tree| tree.main_game().to_move() == Side::Black));
    assert!(about("puzzles.json")[1].ends_with(&lines(&puzzles)[0]));
    let black = "e8 f10 g10 g9 g7 h11 h8 i8";
    let notes = find(&puzzles[33..34], black, "e11 f9 f7 g12 g11 h9 i9 i7 i6", Side::Black);
    assert_eq!(notes.comment, "Black to play and win by threats");
}
