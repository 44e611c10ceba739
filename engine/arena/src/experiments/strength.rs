//! Strength against iterations.

use lianzhu_client::{Launch, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::Rules;

use super::{ExperimentError, Measurement, play};

/// The games behind each measurement.
pub const STRENGTH_GAMES: u64 = 40;
const ITERATIONS: [u64; 6] = [4, 16, 64, 256, 1024, 4096];

/// Plays each named search against one opponent, with more iterations each time.
pub fn strength_by_iterations(
    rules: Rules,
    searches: &[Spec],
    opponent: &Spec,
    launch: &Launch,
    report: &mut dyn FnMut(Measurement),
) -> Result<(), ExperimentError> {
    for iterations in ITERATIONS {
        for spec in searches {
            let player =
                Spec { go: Go { iters: Some(iterations), ..spec.go.clone() }, ..spec.clone() };
            let scored = play(rules, [player, opponent.clone()], STRENGTH_GAMES, launch)?;
            let search = spec.name.clone().unwrap_or_default();
            report(Measurement::Strength { search, iterations, scored });
        }
    }
    Ok(())
}
