//! A network that learns a small game: `lianzhu learn`, with each generation put to the test.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use lianzhu_client::{Exit, FailureKind, Launch, Process, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Rules};

use super::{ExperimentError, Fit, Measurement, play};
use crate::analysis::{AnalysisError, breakdowns};

/// Small enough that a generation takes about a second.
const FLAGS: &str = "--games 100 --nodes 100 --gate-games 20 --gate-nodes 30";
/// So few that the network, and not the search, decides a test game.
const TEST_ITERATIONS: u64 = 8;

/// A run of `lianzhu learn`. On a folder that it has used before, it goes on from there.
#[derive(Clone, Debug)]
pub struct Learner {
    /// Our own engine.
    pub engine: Spec,
    /// The game.
    pub rules: Rules,
    /// Where the games and networks are kept.
    pub folder: PathBuf,
    /// The last generation.
    pub generations: u64,
}

impl Learner {
    /// The search that a network learns for.
    pub const ALGORITHM: &str = "puct";
    /// The option that gives an engine a network.
    pub const OPTION: &str = "EvalFile";
    /// The games in which each generation meets the first.
    pub const TEST_GAMES: u64 = 100;

    /// The file of the best network so far.
    pub fn best_network(&self) -> PathBuf {
        self.folder.join("best.network")
    }

    /// Learns, and reports every generation from the one numbered `first`.
    pub fn run(
        &self,
        first: u64,
        launch: &Launch,
        report: &mut dyn FnMut(Measurement),
    ) -> Result<(), ExperimentError> {
        let words =
            format!("learn --game {} --generations {} {FLAGS} --out", self.rules, self.generations);
        let mut args: Vec<String> = words.split(' ').map(str::to_owned).collect();
        args.push(self.folder.to_string_lossy().into_owned());
        let command = Spec { args, ..self.engine.clone() };
        let mut process = Process::spawn(&command, launch).map_err(AnalysisError::from)?;
        loop {
            let line = match process.read_line(Instant::now() + Duration::from_secs(60)) {
                Ok(line) => line.unwrap_or_default(),
                Err(end) if end.kind == FailureKind::Exited(Exit::Status(0)) => return Ok(()),
                Err(failure) => return Err(AnalysisError::from(failure).into()),
            };
            if let Some((number, fit)) = read_row(&line).filter(|&(number, _)| number >= first) {
                report(self.test(number, fit, launch)?);
            }
        }
    }

    fn test(
        &self,
        number: u64,
        fit: Option<Fit>,
        launch: &Launch,
    ) -> Result<Measurement, ExperimentError> {
        let player = self.player(number);
        let network = ["network".to_owned()];
        let first_moves = breakdowns(&player, &network, &Game::new(self.rules), launch)?.pop();
        let scored = play(self.rules, [player, self.player(0)], Learner::TEST_GAMES, launch)?;
        Ok(Measurement::Generation { number, fit, scored, first_moves })
    }

    fn player(&self, generation: u64) -> Spec {
        let file = self.folder.join(format!("generation-{generation}.network"));
        let algo = Some(Learner::ALGORITHM.to_owned());
        Spec {
            go: Go { algo, iters: Some(TEST_ITERATIONS), ..Go::default() },
            options: vec![(Learner::OPTION.to_owned(), file.to_string_lossy().into_owned())],
            ..self.engine.clone()
        }
    }
}

/// A row of the table that `learn` prints. Its heading comes once generation 0 is on disk.
fn read_row(line: &str) -> Option<(u64, Option<Fit>)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["Generation", ..] => Some((0, None)),
        [number, positions, value_loss, move_loss, _wins, _losses, _draws, promoted, ..] => {
            let fit = Fit {
                positions: positions.parse().ok()?,
                value_loss: value_loss.parse().ok()?,
                move_loss: move_loss.parse().ok()?,
                promoted: promoted == "yes",
            };
            Some((number.parse().ok()?, Some(fit)))
        }
        _ => None,
    }
}
