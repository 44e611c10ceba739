//! A win comes as soon as `pvs` has said, and `pvs` does not take the first that it finds.

use lianzhu_rules::{Game, Outcome, Score};
use lianzhu_search::{Engine, Request, Signals};

use crate::{game, nodes, request, search};

/// Plays a game, and returns how many wins were announced. Each must come as soon as was said.
fn play_and_count_down(mut game: Game, engines: &mut [Engine; 2], seed: u64) -> usize {
    let mut announced = Vec::new();
    engines.iter_mut().for_each(Engine::new_game);
    while !game.is_over() {
        let (side, ply) = (game.to_move(), game.moves().len());
        let limit = nodes([3000, 300][ply % 2]);
        let request = Request { seed, ..request("pvs", limit) };
        let report = engines[ply % 2].search(&game, &request, &Signals::default(), &mut |_| {});
        let report = report.unwrap();
        if let Score::Win(plies) = report.lines[0].score {
            announced.push((side, ply + plies as usize));
        }
        game.play(report.best_move()).unwrap();
    }
    for &(winner, end) in &announced {
        let context = format!("{} with seed {seed}: {announced:?}", game.rules());
        assert_eq!(game.outcome(), Some(Outcome::Win(winner)), "{context}");
        assert!(game.moves().len() <= end, "{context}");
    }
    announced.len()
}

#[test]
fn a_game_is_won_no_later_than_was_announced() {
    let mut engines = [Engine::default(), Engine::default()];
    let mut announced = 0;
    for rules in ["gomoku", "renju", "caro"] {
        for (seed, column) in (1..).zip('a'..='o') {
            for row in 2..=5 {
                let start = game(rules, &format!("h8 {column}{row}"));
                announced += play_and_count_down(start, &mut engines, seed);
            }
        }
    }
    assert!(announced > 500, "{announced}");
}

#[test]
fn a_win_is_kept_though_its_next_move_looks_poor() {
    let start = "j12 m13 n8 l14 m8 l13 l8 o8 l10 k13 n13 l15 k11 m9 i13 h14 l12 k15 n12 l11 k9 i17";
    let mut engine = Engine::default();
    let scores = ["", "j16 l16", "j16 l16 l17 j8"].map(|moves| {
        let game = game("gomoku:20x20", &format!("{start} {moves}"));
        let request = request("pvs", nodes(100_000));
        engine.search(&game, &request, &Signals::default(), &mut |_| {}).unwrap().lines[0].score
    });
    assert_eq!(scores, [11, 9, 7].map(Score::Win));
}

#[test]
fn a_win_found_at_once_gives_way_to_a_quicker_one() {
    let moves = "d15 s17 h9 b10 o1 q5 d13 i11 t17 p5 m7 j16 d14 d12 e13 o5 n5 p4 f13 c13 f12 c15";
    let report = search(&game("gomoku:20x20", moves), &request("pvs", nodes(100_000)));
    assert_eq!(report.lines[0].score, Score::Win(9));
}

#[test]
fn the_quickest_win_may_end_on_a_foul() {
    let in_seven = "g6 b7 b6 e10 d9 e8 e9 f9 g8 g10 d7 f10 d10 d8 f8 g7 h10 i7 g9 i11 h11 h9 i8 j8 \
        h7 f5 h5 h6 k9 i4 f4 j4 d6 e7 e5 c7 i5 j5 k8 k10 j6 h4 g4 k6 l7 j3 h3 j2 j1 h2 k5 i2 j9 \
        i10 m6 n5 k2 i12 i13 f12 f11 h1 k4 m9 l9 m10 l10 l11 j11 c11 c9 d12 f3 e2 e13 g2 f2 m12 \
        m11 k12 j13 j12 l12 c12 e12 l14 m15 k14 g13 o14 n13";
    let in_three = "i11 n6 l7 k5 k6 j5 l5 j7 l8 l6 j4 k9 j8 h7 i6 g7 i7 i8 g6 h6 h9 e5 g9 h8 i9 f9 \
        f8 h10 h4 d7 i4 g4 f6 f7 e7 d8 m6 k4 m8 n8 m7 m9 d6 c5 k10 j11 n9 o10 c6 e6 f5 j13 e10 \
        j12 j14 g10 h11 k12 l13 e3 d4 l11 m10 l12 m12 h12 i12 j10 j9 k11 l10 h15 i14 f10 i10 d10 \
        d5 e2 e4 f3 c4 b4 e9 g3 m4 m5 n3 o2 g5 i3 h3";
    for (moves, plies) in [(in_seven, 7), (in_three, 3)] {
        let report = search(&game("renju", moves), &request("pvs", nodes(100_000)));
        assert_eq!(report.lines[0].score, Score::Win(plies));
    }
}
