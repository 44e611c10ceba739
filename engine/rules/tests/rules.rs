//! The rules, held against counts and positions whose answers are known.

use std::collections::BTreeSet;

use lianzhu_rules::{
    Ending, Foul, Game, IllegalMove, Move, Outcome, Point, Rules, Side, Threat, perft,
};
use proptest::prelude::*;

fn game(rules: &str, moves: &str) -> Game {
    Game::from_text(rules.parse().unwrap(), moves).unwrap()
}

/// A 15-wide position from a picture of its middle rows, and the point marked `P` in it.
fn picture(rules: &str, rows: &[&str]) -> (Game, Point) {
    let mut board = lianzhu_rules::Board::new(rules.parse().unwrap());
    let mut marked = None;
    for (row, text) in (0..11).rev().zip(rows) {
        for (col, cell) in (0..).zip(text.chars()) {
            match cell {
                'X' => board.set(Point::new(col, row), Some(Side::Black)),
                'O' => board.set(Point::new(col, row), Some(Side::White)),
                'P' => marked = Some(Point::new(col, row)),
                _ => {}
            }
        }
    }
    (Game::from_board(board, Side::Black).unwrap(), marked.unwrap())
}

#[test]
fn perft_matches_published_counts() {
    let counts = |rules, depths: &[u32]| {
        depths.iter().map(|&depth| perft(&mut Game::new(rules), depth)).collect::<Vec<_>>()
    };
    assert_eq!(counts(Rules::TICTACTOE, &[7, 8, 9]), [148_176, 200_448, 127_872]);
    assert_eq!(counts(Rules::GOMOKU, &[2, 3]), [50_400, 11_239_200]);
}

#[test]
fn a_win_on_the_last_free_point_is_not_a_draw() {
    let won = game("tictactoe", "a1 b1 c1 a2 b2 c2 b3 a3 c3");
    assert_eq!(won.outcome(), Some(Outcome::Win(Side::Black)));
    assert_eq!(game("tictactoe", "b2 a1 a3 c1 b1 b3 a2 c2 c3").ending(), Some(&Ending::FullBoard));
}

#[test]
fn each_variant_judges_fives_overlines_and_blocked_ends() {
    let variants = ["gomoku", "standard", "renju", "caro", "caro-overline"];
    for (row, wins) in [
        (".XXPXX.", [true, true, true, true, true]),
        (".XXPXXX.", [true, false, false, false, true]),
        ("OXXPXXO", [true, true, true, false, false]),
        ("OXXPXXXO", [true, false, false, false, true]),
        ("XXPXXO", [true, true, true, true, true]),
        ("O.XXPXXO", [true, true, true, true, true]),
    ] {
        let found = variants.map(|rules| {
            let (game, point) = picture(rules, &[row]);
            game.board().wins_at(point, Side::Black)
        });
        assert_eq!(found, wins, "{row}");
    }
}

#[test]
fn white_wins_renju_with_an_overline() {
    let (game, point) = picture("renju", &[".OOPOOO."]);
    assert!(game.board().wins_at(point, Side::White));
}

#[test]
fn fouls_follow_the_order_of_the_rules() {
    let cases: [(&[&str], Option<Foul>); 9] = [
        (&[".XXPXXX."], Some(Foul::Overline)),
        (&[".X.XPX.X."], Some(Foul::DoubleFour)),
        (&[".XX.PX.XX."], Some(Foul::DoubleFour)),
        (&[".XXX.P.XXX."], Some(Foul::DoubleFour)),
        (&["..XXPX.."], None),
        (&["....X", "....X", "..XXP"], Some(Foul::DoubleThree)),
        (&["....X", "....X", ".OXXP"], None),
        (&["....X", "....X", ".XXXP"], None),
        (&["....X", "....X", "XXXXP", "....X", "....X", "....X"], None),
    ];
    for (rows, foul) in cases {
        let (game, point) = picture("renju", rows);
        assert_eq!(game.board().foul(point), foul, "{rows:?}");
    }
}

#[test]
fn a_foul_loses_in_renju_and_does_not_leak_into_other_games() {
    let moves = "h8 a1 i8 a3 j9 a5 j10 a7 j8";
    assert_eq!(game("renju", moves).ending(), Some(&Ending::Foul(Foul::DoubleThree)));
    for rules in ["gomoku", "standard", "caro"] {
        let mut game = game(rules, moves);
        assert!(!game.is_over());
        game.undo();
        assert_eq!(game.board().forbidden_points(), []);
    }
}

#[test]
fn only_renju_has_passes_and_two_in_a_row_draw() {
    assert_eq!(game("renju", "h8 h9").play(Move::Pass), Err(IllegalMove::Pass));
    assert_eq!(game("gomoku", "h8 h9 h10").play(Move::Pass), Err(IllegalMove::Pass));
    assert!(!game("renju", "h8 h9 h10 pass a1 pass").is_over());
    assert_eq!(game("renju", "h8 h9 h10 pass pass").ending(), Some(&Ending::TwoPasses));
}

#[test]
fn threats_get_their_names() {
    let cases: [(&[&str], Option<Threat>); 8] = [
        (&["OXXP..."], None),
        (&["..X.XP.."], Some(Threat::OpenThree)),
        (&["OXXXP.."], Some(Threat::Four)),
        (&["....X", "....X", "..XXP"], Some(Threat::DoubleThree)),
        (&["....X", "....X", "OXXXP"], Some(Threat::FourThree)),
        (&[".X.XPX.X."], Some(Threat::DoubleFour)),
        (&[".XXXP."], Some(Threat::OpenFour)),
        (&["XXXXP"], Some(Threat::Five)),
    ];
    for (rows, threat) in cases {
        let (game, point) = picture("gomoku", rows);
        assert_eq!(game.board().threat(point, Side::Black), threat, "{rows:?}");
    }
}

#[test]
fn bad_games_moves_and_fens_are_refused_by_name() {
    let refused = |error: String, word: &str| assert!(error.contains(word), "{error}");
    for (text, word) in [
        ("chess", "chess"),
        ("2x9x3", "2x9"),
        ("3x3x4", "3x3x4"),
        ("renju:4x4", "4x4x5"),
        ("9x9x9", "9x9x9"),
    ] {
        refused(text.parse::<Rules>().unwrap_err().to_string(), word);
    }
    for (moves, word) in
        [("d1", "d1"), ("a1 a1", "taken"), ("a0", "a0"), ("é1", "é1"), ("a1 b1 a2 b2 a3 c3", "c3")]
    {
        refused(Game::from_text(Rules::TICTACTOE, moves).unwrap_err().to_string(), word);
    }
    for (fen, word) in [
        ("3/3 x", "2 rows"),
        ("3/4/3 x", "'4'"),
        ("3/1q1/3 x", "'q'"),
        ("3/3/3 w", "'w'"),
        ("xxx/ooo/3 x", "both"),
        ("3/99999999999/3 x", "999"),
    ] {
        refused(Game::from_fen(Rules::TICTACTOE, fen).unwrap_err().to_string(), word);
    }
}

/// The rows of a data file in `../shared`, as a renju position and the fields after it.
fn shared_rows(name: &str) -> Vec<(Game, Vec<String>)> {
    let path = format!("{}/../../../shared/data/renju/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<_> = (text.lines().filter(|line| !line.starts_with('#')))
        .map(|line| {
            let mut fields = line.split('|').map(str::trim);
            (
                Game::from_fen(Rules::RENJU, fields.next().unwrap()).unwrap(),
                fields.map(str::to_owned).collect(),
            )
        })
        .collect();
    assert!(rows.len() > 50);
    rows
}

#[test]
#[ignore = "reads ../shared"]
fn every_reference_board_has_the_right_fouls() {
    for (game, fields) in shared_rows("fouls.txt") {
        let expected: BTreeSet<Point> =
            fields[0].split(' ').filter_map(|word| word.parse().ok()).collect();
        assert_eq!(
            BTreeSet::from_iter(game.board().forbidden_points()),
            expected,
            "{}",
            game.fen()
        );
    }
    for (game, fields) in shared_rows("published-fouls.txt") {
        let foul = game.board().foul(fields[0].parse().unwrap());
        assert_eq!(foul.is_some(), fields[1] == "yes", "{} {}", game.fen(), fields[0]);
    }
}

proptest! {
    #[test]
    fn names_fens_and_undo_round_trip(width in 5..=26u32, height in 3..=26u32, k in 3..=5u32, picks in prop::collection::vec(any::<usize>(), 0..60)) {
        let rules = Rules::new(width, height, k, lianzhu_rules::Variant::Freestyle).unwrap();
        prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        let mut game = Game::new(rules);
        for pick in picks {
            let points = game.legal_points();
            if !points.is_empty() {
                game.play(points[pick % points.len()].into()).unwrap();
            }
        }
        let read = Game::from_fen(rules, &game.fen()).unwrap();
        prop_assert_eq!((read.board(), read.to_move(), read.outcome()), (game.board(), game.to_move(), game.outcome()));
        prop_assert_eq!(game.start(), Game::new(rules));
    }
}
