//! The learning curve: a row for what each generation achieved.

use lianzhu_train::{GateResult, Summary};

pub const HEADING: &str =
    "Generation  Positions  Value loss  Move loss  Gate            Promoted  Elo so far\n";
/// The Elo for one mark of a row's bar.
const ELO_PER_MARK: f64 = 25.0;
const MOST_MARKS: usize = 40;

/// The Elo over the champion. One draw is added, so that a clean sweep has a finite figure.
fn gain(gate: &GateResult) -> f64 {
    let half = (gate.draws + 1) as f64 / 2.0;
    400.0 * ((gate.wins as f64 + half) / (gate.losses as f64 + half)).log10()
}

/// The row of the last of these generations.
pub fn row(summaries: &[Summary]) -> String {
    let Some(last) = summaries.last() else { return String::new() };
    let elo = summaries
        .iter()
        .filter(|summary| summary.promoted)
        .fold(0.0, |elo, summary| elo + gain(&summary.gate));
    let row = format!(
        "{:>10}  {:>9}  {:>10.4}  {:>9.4}  {:<14}  {:<8}  {elo:>+5.0} {}",
        last.generation,
        last.positions,
        last.value_loss,
        last.move_loss,
        format!("+{} -{} ={}", last.gate.wins, last.gate.losses, last.gate.draws),
        if last.promoted { "yes" } else { "no" },
        "#".repeat(((elo / ELO_PER_MARK) as usize).min(MOST_MARKS)),
    );
    format!("{}\n", row.trim_end())
}
