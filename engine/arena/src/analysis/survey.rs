//! How often each algorithm throws the result away, over every position of a small game.
//!
//! The true values come from playing every game out under the rules, not from any engine.

use std::collections::HashMap;
use std::time::Duration;

use lianzhu_client::Launch;
use lianzhu_rules::{Board, Game, Move, Variant, Verdict};

use super::{AnalysisError, Analyst, Comparison, MOST_EMPTY_POINTS, Outlook};
use crate::labels::labels;
use crate::seed;

/// Every engine's record over the same positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    /// The unfinished positions that can arise, the first included.
    pub positions: u64,
    /// Those in which some move would throw the result away.
    pub critical: u64,
    /// In the order of the engines.
    pub rows: Vec<SurveyRow>,
}

/// One engine's record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SurveyRow {
    /// The engine's name.
    pub name: String,
    /// The wins that it turned into draws.
    pub wins_drawn: u64,
    /// The wins that it turned into losses.
    pub wins_lost: u64,
    /// The draws that it turned into losses.
    pub draws_lost: u64,
    /// The nodes of all its searches.
    pub nodes: u64,
    /// The time that they took.
    pub time: Duration,
}

impl SurveyRow {
    /// The positions in which it threw the result away.
    pub fn mistakes(&self) -> u64 {
        self.wins_drawn + self.wins_lost + self.draws_lost
    }
}

impl Comparison {
    /// Asks each engine for a move in every position that can follow `start`. `progress` hears how
    /// many searches are done, and how many there are.
    pub fn survey(
        &self,
        start: &Game,
        launch: &Launch,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Survey, AnalysisError> {
        match start.legal_points().len() {
            0 => return Err(AnalysisError::GameOver),
            empty if empty > MOST_EMPTY_POINTS => return Err(AnalysisError::TooLarge(empty)),
            _ if start.rules().variant() == Variant::Renju => return Err(AnalysisError::Passes),
            _ => {}
        }
        let mut truth = Truth::default();
        truth.value(&mut start.clone());
        let positions = truth.open.len() as u64;
        let mut rows = Vec::new();
        for (spec, name) in self.engines.iter().zip(labels(&self.engines)) {
            let mut analyst = Analyst::start(spec, launch)?;
            let mut row = SurveyRow { name, ..SurveyRow::default() };
            for index in 0..positions {
                let mut game = truth.open[index as usize].clone();
                let mut go = self.request(spec, analyst.identity(), &game, true);
                go.seed = go.seed.map(|seed| seed::for_engine(&[seed, index]));
                let (answer, _) = analyst.search(&game, &go, self.timeout)?;
                match (truth.value(&mut game), truth.value_of(&mut game, answer.best)) {
                    (Verdict::Win, Verdict::Draw) => row.wins_drawn += 1,
                    (Verdict::Win, Verdict::Loss) => row.wins_lost += 1,
                    (Verdict::Draw, Verdict::Loss) => row.draws_lost += 1,
                    _ => {}
                }
                let nodes = answer.lines.first().and_then(|info| info.nodes).unwrap_or(0);
                row.nodes = row.nodes.saturating_add(nodes);
                row.time += answer.elapsed;
                progress(
                    rows.len() as u64 * positions + index + 1,
                    self.engines.len() as u64 * positions,
                );
            }
            rows.push(row);
        }
        Ok(Survey { positions, critical: truth.critical, rows })
    }
}

#[derive(Default)]
struct Truth {
    /// With no passes, the stones tell whose turn it is.
    values: HashMap<Board, Verdict>,
    open: Vec<Game>,
    critical: u64,
}

impl Truth {
    /// The result for the side to move. It recurses no deeper than there are empty points.
    fn value(&mut self, game: &mut Game) -> Verdict {
        let ended = Outlook::of_ending(game).and_then(|outlook| outlook.verdict);
        if let Some(verdict) = ended.or_else(|| self.values.get(game.board()).copied()) {
            return verdict;
        }
        self.open.push(game.clone());
        let (mut best, mut worst) = (Verdict::Loss, Verdict::Win);
        for point in game.legal_points() {
            let verdict = self.value_of(game, point.into());
            best = best.max(verdict);
            worst = worst.min(verdict);
        }
        self.critical += u64::from(worst < best);
        self.values.insert(game.board().clone(), best);
        best
    }

    fn value_of(&mut self, game: &mut Game, next: Move) -> Verdict {
        game.play(next).expect("the move was checked");
        let verdict = -self.value(game);
        game.undo();
        verdict
    }
}
