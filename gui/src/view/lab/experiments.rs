//! The experiments' panel.

use lianzhu_arena::experiments::{ExperimentError, Learner, Measurement, STRENGTH_GAMES, Scored};
use lianzhu_rules::{Board, Game, printable};

use super::{Table, charts, evaluators};
use crate::i18n::tr;
use crate::model::{EngineId, Experiment, Model};
use crate::view::{ChartView, Scene, window, words};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExperimentView {
    /// In the order of [`Experiment::all`].
    pub titles: Vec<String>,
    pub chosen: usize,
    pub about: String,
    pub running: bool,
    /// The label of the button that starts it, if it can start.
    pub start: Option<String>,
    pub error: Option<String>,
    /// What the results were measured on.
    pub subject: String,
    pub charts: Vec<ChartView>,
    pub table: Table,
    /// The name under which a learned network can be played against.
    pub opponent: Option<String>,
    /// What that network makes of each first move.
    pub first_moves: Option<Scene>,
}

pub fn experiment(model: &Model) -> ExperimentView {
    let experiments = &model.lab.experiments;
    let chosen = experiments.chosen;
    let record = experiments.record();
    let measurements = record.map_or(&[][..], |record| &record.measurements);
    let start = match chosen {
        Experiment::Learning(_) if !measurements.is_empty() => tr!("keep-learning"),
        _ => tr!("start-experiment"),
    };
    let learned = record.filter(|record| record.network.is_some() && measurements.len() > 1);
    ExperimentView {
        titles: Experiment::all().into_iter().map(title).collect(),
        chosen: Experiment::all().iter().position(|&it| it == chosen).unwrap_or(0),
        about: about(model),
        running: experiments.is_running(),
        start: model.lab.trial(&model.shared).map(|_| start),
        error: record.and_then(|record| record.error.as_ref()).map(|error| match error {
            ExperimentError::Analysis(error) => {
                window::fault(&model.shared.engine_name(EngineId::OWN), error)
            }
            ExperimentError::Match(error) => printable(&error.to_string()).into_owned(),
        }),
        subject: record.map(|record| subject(&record.game)).unwrap_or_default(),
        charts: charts::charts(measurements),
        table: table(measurements),
        opponent: learned.map(|it| tr!("learned-network", game = words::rules(it.game.rules()))),
        first_moves: record.and_then(|record| first_moves(record.game.board(), measurements)),
    }
}

fn title(experiment: Experiment) -> String {
    match experiment.rules() {
        Some(rules) => tr!("experiment-learning", game = words::rules(rules)),
        None if experiment == Experiment::Depth => tr!("experiment-depth"),
        None => tr!("experiment-strength"),
    }
}

fn about(model: &Model) -> String {
    let lab = &model.lab;
    match (lab.experiments.chosen, lab.opponent()) {
        (Experiment::Depth, _) if model.shared.document.game().is_over() => tr!("lab-game-over"),
        (Experiment::Depth, _) => tr!("about-depth"),
        (Experiment::Strength, Some(opponent)) => tr!(
            "about-strength",
            games = STRENGTH_GAMES,
            opponent = opponent,
            iterations = Experiment::OPPONENT_ITERATIONS
        ),
        (Experiment::Strength, None) => tr!("no-simulations"),
        (Experiment::Learning(_), _) => tr!("about-learning", games = Learner::TEST_GAMES),
    }
}

fn subject(game: &Game) -> String {
    let rules = words::rules(game.rules());
    match game.moves() {
        [] => rules,
        moves => format!("{rules} · {}", words::line(moves)),
    }
}

fn first_moves(empty: &Board, measurements: &[Measurement]) -> Option<Scene> {
    let Some(Measurement::Generation { first_moves, .. }) = measurements.last() else {
        return None;
    };
    let mut scene = Scene::bare(empty.clone());
    evaluators::heat(&mut scene, &first_moves.as_ref()?.moves);
    Some(scene)
}

fn table(measurements: &[Measurement]) -> Table {
    let columns: Vec<_> = measurements.iter().map(columns).collect();
    let headings = columns.first().map(|row| row.iter().map(|(name, _)| name.clone()).collect());
    let rows = columns.into_iter().map(|row| row.into_iter().map(|(_, cell)| cell).collect());
    headings.into_iter().chain(rows).collect()
}

/// Each cell of a row, after its heading.
fn columns(measurement: &Measurement) -> Vec<(String, String)> {
    let scored = |&Scored { tally, score, .. }: &Scored| {
        let games = format!("{} / {} / {}", tally.wins, tally.draws, tally.losses);
        vec![(tr!("wins-draws-losses"), games), (tr!("points-share"), words::percent(score))]
    };
    match measurement {
        Measurement::Nodes { search, depth, nodes, time } => vec![
            (tr!("algorithm"), printable(search).into_owned()),
            (tr!("depth"), depth.to_string()),
            (tr!("nodes"), words::count(*nodes)),
            (tr!("time"), words::duration(*time)),
        ],
        Measurement::Strength { search, iterations, scored: result } => {
            let player = vec![
                (tr!("algorithm"), printable(search).into_owned()),
                (tr!("iterations"), words::count(*iterations)),
            ];
            [player, scored(result)].concat()
        }
        Measurement::Generation { number, fit, scored: result, .. } => {
            let loss =
                |loss: Option<f64>| loss.map_or("–".to_owned(), |loss| format!("{loss:.3}"));
            let network = vec![
                (tr!("generation"), number.to_string()),
                (tr!("move-loss"), loss(fit.map(|fit| fit.move_loss))),
                (tr!("value-loss-heading"), loss(fit.map(|fit| fit.value_loss))),
            ];
            [network, scored(result)].concat()
        }
    }
}
