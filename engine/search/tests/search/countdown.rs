//! A win comes as soon as `pvs` has said, and `pvs` does not take the first that it finds.

use lianzhu_rules::{Game, Outcome, Score};
use lianzhu_search::{Engine, Request, Signals};

use crate::{game, nodes, request, search};

/// Plays a game, and returns how many wins were announced. Each must be a move nearer than the last.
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
