//! Holds the vector kernels against the scalar one, and updates against a fresh start.

use std::sync::Arc;

use lianzhu_rules::{Game, Symmetry};
use proptest::prelude::*;

use super::*;
use crate::board::{Board, Cell, Tables};
use crate::forecast::Forecast;
use crate::hashing::mix;
use crate::pattern::Weights;
use crate::tactics::sensible_moves;

/// Weights up to `range` either way: large ones make every sum overflow.
fn random_network(rules: Rules, shape: Shape, range: u64) -> Network {
    let weights = Layout::new(rules, &Vocabulary::new(rules, shape), shape).weights() as u64;
    Network::new(
        rules,
        shape,
        (0..weights).map(|index| (mix(index) % (2 * range)).wrapping_sub(range) as i16).collect(),
    )
    .unwrap()
}

fn outputs(accumulator: &mut Accumulator, board: &Board) -> (Forecast, Vec<(Cell, f32)>) {
    let moves: Vec<Cell> = board.empty_cells().collect();
    (accumulator.forecast(board), accumulator.log_odds(board, &moves))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn every_kernel_follows_play_and_undo_to_the_scalar_result(
        rules in prop::sample::select(vec!["tictactoe", "6x6x4", "gomoku", "renju:9x9", "26x5x6"]),
        shape in prop::sample::select(vec!["32", "64", "32+2x2", "64+3x3", "32+regions", "32+lines", "32+stones", "32+stones+deep", "32+diagonals+knights", "32+stones+diagonals+knights+deep", "64+stones+deep+3x3"]),
        range in prop::sample::select(vec![150, 32_768]),
        picks in prop::collection::vec(any::<usize>(), 40),
    ) {
        let rules: Rules = rules.parse().unwrap();
        let (network, tables) = (Arc::new(random_network(rules, shape.parse().unwrap(), range)), Arc::new(Tables::new(rules, &Weights::untrained(rules))));
        let mut game = Game::new(rules);
        let mut board = Board::new(&game, Arc::clone(&tables));
        let mut accumulators = Kernel::ALL.map(|kernel| Accumulator::new(&board, Arc::clone(&network), kernel));
        for pick in picks {
            let moves = sensible_moves(&game);
            if moves.is_empty() || pick % 4 == 0 && board.ply() > 0 {
                game.undo();
                board.undo();
            } else {
                let next = moves[pick / 16 % moves.len()];
                game.play(next).unwrap();
                board.play(board.grid().cell_of_move(next));
            }
            if pick / 4 % 2 == 0 {
                let fresh = Board::new(&game, Arc::clone(&tables));
                let expected = outputs(&mut Accumulator::new(&fresh, Arc::clone(&network), Kernel::Scalar), &fresh);
                for accumulator in &mut accumulators {
                    prop_assert_eq!(&outputs(accumulator, &board), &expected);
                }
            }
        }
    }
}

#[test]
fn words_for_diagonals_and_knights_count_and_are_the_same_in_every_orientation() {
    let rules = Rules::GOMOKU;
    let tables = Arc::new(Tables::new(rules, &Weights::untrained(rules)));
    let totals = |network: &Arc<Network>, moves: &str, symmetry: Symmetry| {
        let turn = |word: &str| symmetry.apply(rules.size(), word.parse().unwrap()).into();
        let game = Game::from_moves(rules, moves.split(' ').map(turn)).unwrap();
        let board = Board::new(&game, Arc::clone(&tables));
        Accumulator::new(&board, Arc::clone(network), Kernel::Scalar).steps[0].totals.banks
    };
    let network = |shape: &str| Arc::new(random_network(rules, shape.parse().unwrap(), 150));
    let full = network("32+stones+diagonals+knights");
    let same = Symmetry::all(rules.size()).next().unwrap();
    let moves = "b2 c4 d3 a3 e2 d1 e4 c5 f5";
    for symmetry in Symmetry::all(rules.size()) {
        assert_eq!(totals(&full, moves, symmetry), totals(&full, moves, same));
    }

    for (shape, sight) in [("32+diagonals", Sight::Diagonal), ("32+knights", Sight::Knights)] {
        let network = network(shape);
        let mut weights = network.to_real();
        let words = &network.vocabulary.list(sight, None).unwrap().words;
        weights[words.start * CHANNELS..words.end * CHANNELS].fill(0.0);
        let without = Arc::new(Network::from_real(rules, network.shape(), &weights));
        assert_ne!(totals(&network, moves, same), totals(&without, moves, same), "{shape}");
    }
}

#[test]
fn a_deep_network_gives_the_value_and_then_the_ends_of_its_range() {
    let (rules, shape) = (Rules::GOMOKU, "32+deep".parse().unwrap());
    let layout = Layout::new(rules, &Vocabulary::new(rules, shape), shape);
    let mut weights = vec![0.0; layout.weights()];
    weights[layout.range(Part::OutputBias, 0)].copy_from_slice(&[1.0, 0.0, 3.0]);
    let network = Arc::new(Network::from_real(rules, shape, &weights));
    let tables = Arc::new(Tables::new(rules, &Weights::untrained(rules)));
    let board = Board::new(&Game::new(rules), tables);
    let forecast = Accumulator::new(&board, network, Kernel::fastest()).forecast(&board);
    assert_eq!([forecast.value(), forecast.fall(), forecast.rise()], [200, 200, 400]);
}

#[test]
fn a_wrong_or_damaged_file_is_refused_with_the_cause() {
    let bytes = random_network(Rules::TICTACTOE, Shape::PLAIN, 100).to_bytes();
    let read = |bytes: &[u8]| Network::from_bytes(bytes).map(|network| network.to_bytes());
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    assert_eq!(read(&bytes), Ok(bytes.clone()));
    assert_eq!(read(&changed(4)), Err(WeightsError::Version(3)));
    assert_eq!(
        read(&Weights::untrained(Rules::GOMOKU).to_bytes()),
        Err(WeightsError::Kind("network"))
    );
    for damaged in
        [changed(8), changed(500), bytes[..5].to_vec(), bytes[..bytes.len() - 2].to_vec()]
    {
        assert_eq!(read(&damaged), Err(WeightsError::Damaged));
    }
    let network = Network::from_bytes(&bytes).unwrap();
    assert!(
        network.check_game("9x9x3".parse().unwrap()).is_ok()
            && network.check_game(Rules::GOMOKU).is_err()
    );
}

#[test]
fn a_file_names_its_shape() {
    let shape = "64+stones+lines".parse().unwrap();
    let network = random_network(Rules::TICTACTOE, shape, 100);
    let bytes = network.to_bytes();
    assert!(bytes.starts_with(b"LZNN\x02\x00\x09tictactoe\x0f64+stones+lines"));
    let read = Network::from_bytes(&bytes).unwrap();
    assert_eq!((read.shape(), read.values), (shape, network.values));

    let later = Contents { rules: Rules::GOMOKU, shape: Some("32+rings".into()), values: vec![] };
    let refusal = Network::from_bytes(&weights_file::write(KIND, &later)).unwrap_err();
    assert_eq!(refusal, WeightsError::Shape("32+rings".into()));
    for name in [
        "",
        "0",
        "48",
        "160",
        "32+",
        "+lines",
        "32+lines+3x3",
        "32+lines+stones",
        "32+stones+",
        "32+deep+stones",
        "32+knights+diagonals",
    ] {
        assert!(name.parse::<Shape>().is_err(), "{name}");
    }
}
