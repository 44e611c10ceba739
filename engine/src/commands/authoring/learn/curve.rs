//! The learning curve: what each generation achieved, as stored and as printed.

/// A generation's entry in the journal.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Summary {
    pub generation: u64,
    /// The size of its fit.
    pub positions: usize,
    /// On games held out of the fit.
    pub value_loss: f64,
    pub move_loss: f64,
    /// Against the champion.
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub promoted: bool,
}

/// The Elo for one mark of a row's bar.
const ELO_PER_MARK: f64 = 25.0;
const MOST_MARKS: usize = 40;

impl Summary {
    /// Its Elo over the champion. One draw is added, so that a clean sweep has a finite figure.
    fn gain(&self) -> f64 {
        let half = (self.draws + 1) as f64 / 2.0;
        400.0 * ((self.wins as f64 + half) / (self.losses as f64 + half)).log10()
    }
}

pub fn heading() -> String {
    "Generation  Positions  Value loss  Move loss  Gate            Promoted  Elo so far\n"
        .to_owned()
}

/// The row of the last of these generations.
pub fn row(summaries: &[Summary]) -> String {
    let Some(last) = summaries.last() else { return String::new() };
    let elo = summaries
        .iter()
        .filter(|summary| summary.promoted)
        .fold(0.0, |elo, summary| elo + summary.gain());
    let row = format!(
        "{:>10}  {:>9}  {:>10.4}  {:>9.4}  {:<14}  {:<8}  {elo:>+5.0} {}",
        last.generation,
        last.positions,
        last.value_loss,
        last.move_loss,
        format!("+{} -{} ={}", last.wins, last.losses, last.draws),
        if last.promoted { "yes" } else { "no" },
        "#".repeat(((elo / ELO_PER_MARK) as usize).min(MOST_MARKS)),
    );
    format!("{}\n", row.trim_end())
}
