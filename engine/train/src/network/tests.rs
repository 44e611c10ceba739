//! Holds the gradients against finite differences, and the search's integers against these reals.

use std::sync::Arc;

use lianzhu_rules::{Game, Score};
use lianzhu_search::{Engine, Evaluator};

use super::pass::POLICY_WEIGHT;
use super::*;

fn sample(reader: &Reader, game: &Game, value: f32, best: &str) -> Sample {
    (reader.inputs(game).unwrap(), Target { value, best: best.parse().ok() })
}

#[test]
fn gradients_match_finite_differences() {
    let rules: Rules = "renju:7x6".parse().unwrap();
    let reader = Reader::new(rules);
    let position = |moves| Game::from_text(rules, moves).unwrap();
    let samples = [
        sample(&reader, &position("c3 d4 c4"), 0.2, "c5"),
        sample(&reader, &position("c3 d4 e2 b5"), 0.9, "d3"),
    ];
    let model = Model::new(rules, &reader.vocabulary, &random_network(rules, 1));
    let mut training = Training { model, reader, weights: Vec::new() };
    let mut gradients = Vec::new();
    training.measure(&samples, 0.0, &mut gradients);

    // The steepest parameters of each part, the shared vectors included.
    let layout = training.model.layout;
    let (mut checked, mut wrong) = (0, 0);
    let shared = layout.weights()..gradients.len();
    for range in layout.parts().map(|(_, range)| range).chain([shared]) {
        let mut indices: Vec<usize> = range.collect();
        indices.sort_by(|&a, &b| gradients[b].abs().total_cmp(&gradients[a].abs()));
        assert!(gradients[indices[0]] != 0.0);
        for &index in indices.iter().take(6) {
            let mut loss_at = |change: f32| {
                training.model.parameters[index] = change;
                let losses = training.measure(&samples, 0.0, &mut Vec::new());
                training.model.parameters[index] = 0.0;
                (losses.value + f64::from(POLICY_WEIGHT) * losses.choice) / 2.0
            };
            let measured = ((loss_at(0.001) - loss_at(-0.001)) / 0.002) as f32;
            checked += 1;
            wrong += usize::from(
                (measured - gradients[index]).abs() > 2e-4 + gradients[index].abs() / 50.0,
            );
        }
    }
    // A step that crosses a clipped feature's corner measures a slope that is neither side's.
    assert!(checked > 80 && wrong <= 2, "{wrong} of {checked}");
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
        let (network, reader) = (Network::built_in(game.rules()), Reader::new(game.rules()));
        let (layout, weights) = (Layout::new(game.rules(), &reader.vocabulary), network.to_real());
        // With a target of 1, the loss is minus the logarithm of the predicted result.
        let losses = learn(
            &reader,
            layout,
            &weights,
            &[sample(&reader, &game, 1.0, "")],
            &mut vec![0.0; weights.len()],
        );
        let mut engine = Engine::default();
        engine.set_network(Some(Arc::new(network)));
        let value = engine.scores(&game, Evaluator::Network).unwrap()[game.to_move().index()];
        assert!(
            (Score::Estimate(value).win_rate() - (-losses.value).exp()).abs() < 0.02,
            "{rules} {moves}"
        );
    }
}
