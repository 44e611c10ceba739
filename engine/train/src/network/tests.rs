//! Holds the gradients against finite differences, and the search's integers against these reals.

use std::sync::Arc;

use lianzhu_rules::{Game, Move, Rules, Score};
use lianzhu_search::network::{Part, Shape};
use lianzhu_search::{Engine, Evaluator, Limits, Request, Signals};

use super::outputs::RANGE_WEIGHT;
use super::policy::POLICY_WEIGHT;
use super::*;
use crate::descent::Lesson;
use crate::losses::Losses;
use crate::record::{LAMBDA, Record};

const SHAPES: [&str; 9] = [
    "32",
    "32+stones+deep",
    "32+stones+diagonals+knights+deep",
    "32+knights",
    "64+stones+lines",
    "64+deep+2x2",
    "32+3x3",
    "32+regions",
    "32+lines",
];

/// The losses of some games, and the gradients of the parameters.
fn measure(model: &Model, parameters: &[f32], rules: Rules, games: &[&str]) -> (Losses, Vec<f32>) {
    let games: Vec<Record> = games.iter().map(|line| line.parse().unwrap()).collect();
    let weights = model.weights(parameters);
    let (mut gradients, mut losses) = (vec![0.0; weights.len()], Losses::default());
    let lessons: Vec<Lesson> =
        games.iter().map(|record| Lesson { record, targets: record.targets(LAMBDA) }).collect();
    model.learn(&weights, rules, &lessons, &mut gradients, &mut losses);
    (losses, model.gradients(parameters, &gradients, 0.0))
}

fn value(network: Network, game: &Game) -> i32 {
    let mut engine = Engine::default();
    engine.set_network(Some(Arc::new(network)));
    engine.scores(game, Evaluator::Network).unwrap()[game.to_move().index()]
}

#[test]
fn gradients_match_finite_differences() {
    let rules: Rules = "renju:7x6".parse().unwrap();
    let games = ["c3 d4 c4 | c5:-280 e2:90:b5 d3:400", "c3 d4 e2 b5 | d3:440 pass:0 f1:-30"];
    for shape in SHAPES {
        let network = random_network(rules, shape.parse().unwrap(), 1);
        let model = Model::new(&network);
        // Away from whole numbers of 256ths, which sum to the very corners of the activations.
        let mut parameters: Vec<f32> =
            (0..model.parameters()).map(|index| (index % 89) as f32 / 5e4).collect();
        let (_, gradients) = measure(&model, &parameters, rules, &games);

        // The steepest parameters of each part, the shared vectors included.
        let (mut checked, mut wrong) = (0, 0);
        let shared = network.layout().weights()..gradients.len();
        for range in network.layout().parts().map(|(.., range)| range).chain([shared]) {
            let mut indices: Vec<usize> = range.collect();
            indices.sort_by(|&a, &b| gradients[b].abs().total_cmp(&gradients[a].abs()));
            assert!(gradients[indices[0]] != 0.0);
            for &index in indices.iter().take(6) {
                let middle = parameters[index];
                let mut loss_at = |change: f32| {
                    parameters[index] = middle + change;
                    let (losses, _) = measure(&model, &parameters, rules, &games);
                    losses.value
                        + f64::from(POLICY_WEIGHT) * losses.choice
                        + f64::from(RANGE_WEIGHT) * losses.quantile
                };
                let measured = ((loss_at(0.0005) - loss_at(-0.0005)) / 0.001) as f32;
                parameters[index] = middle;
                checked += 1;
                wrong += usize::from(
                    (measured - gradients[index]).abs() > 6e-4 + gradients[index].abs() / 50.0,
                );
            }
        }
        // A step that crosses a clipped feature's corner measures a slope that is neither side's.
        assert!(checked > 80 && wrong <= 2, "{shape}: {wrong} of {checked}");
    }
}

#[test]
fn the_search_computes_the_value_that_was_fitted() {
    for (rules, moves) in [
        ("gomoku", "h8 i9 i7 g9 j9"),
        ("renju", "h8 i9 i7 g9"),
        ("renju", "h8 i9 i7"),
        ("6x6x4", "c3 a1 f5"),
    ] {
        let game = Game::from_text(rules.parse().unwrap(), moves).unwrap();
        let random = SHAPES.map(|shape| random_network(game.rules(), shape.parse().unwrap(), 2));
        for network in random.into_iter().chain([Network::built_in(game.rules())]) {
            let (model, shape) = (Model::new(&network), network.shape());
            // With a target of 1, the loss is minus the logarithm of the predicted result.
            let won = format!("{moves} | b2:w9");
            let (losses, _) =
                measure(&model, &vec![0.0; model.parameters()], game.rules(), &[&won]);
            let searched = Score::Estimate(value(network, &game)).win_rate();
            assert!((searched - (-losses.value).exp()).abs() < 0.02, "{rules} {moves} {shape}");
        }
    }
}

#[test]
fn a_network_that_grows_keeps_its_values() {
    let game = Game::from_text(Rules::GOMOKU, "h8 i9 i7 g9 j9").unwrap();
    let start = random_network(Rules::GOMOKU, Shape::PLAIN, 1);
    let grown =
        reshaped(&start, Rules::GOMOKU, "96+diagonals+knights+3x3".parse().unwrap(), 2).unwrap();
    assert_eq!(grown.shape().to_string(), "96+diagonals+knights+3x3");
    assert_eq!(value(grown, &game), value(start, &game));
}

#[test]
fn the_search_prefers_the_move_that_was_fitted() {
    let rules: Rules = "gomoku:9x9".parse().unwrap();
    for (shape, moves) in
        SHAPES.into_iter().flat_map(|shape| [(shape, "e5 f6 f4"), (shape, "c3 d5 g2 d3")])
    {
        let shape = shape.parse().unwrap();
        // Strong queries, so that every term of a score has a say in which is best.
        let random = random_network(rules, shape, 3);
        let mut weights = random.to_real();
        for (part, _, range) in random.layout().parts() {
            if matches!(part, Part::Query(_) | Part::PoolQuery | Part::PoolQueryBias) {
                weights[range].iter_mut().for_each(|weight| *weight *= 40.0);
            }
        }
        let network = Network::from_real(rules, shape, &weights);
        let model = Model::new(&network);
        let loss = |best: Move| {
            let line = format!("{moves} | {best}:0");
            measure(&model, &vec![0.0; model.parameters()], rules, &[&line]).0.choice
        };

        let game = Game::from_text(rules, moves).unwrap();
        let mut engine = Engine::default();
        engine.set_network(Some(Arc::new(network)));
        let request = Request {
            algorithm: "puct",
            limits: Limits { iterations: Some(1), ..Limits::default() },
            ..Request::default()
        };
        let report = engine.search(&game, &request, &Signals::default(), &mut |_| {}).unwrap();
        let least = game
            .legal_points()
            .into_iter()
            .map(|point| loss(point.into()))
            .fold(f64::MAX, f64::min);
        assert!(loss(report.best_move()) < least + 0.02, "{shape} {moves}");
    }
}
