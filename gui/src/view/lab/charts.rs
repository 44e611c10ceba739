//! An experiment's measurements as charts. The axes suit what has been measured so far.

use lianzhu_arena::experiments::{Measurement, Scored};

use crate::i18n::tr;
use crate::view::{ChartView, Dot, words};

/// The most numbers along an axis.
const TICKS: u64 = 8;

pub fn charts(measurements: &[Measurement]) -> Vec<ChartView> {
    match measurements.first() {
        None => Vec::new(),
        Some(Measurement::Nodes { .. }) => vec![nodes(measurements)],
        Some(Measurement::Strength { .. }) => vec![strength(measurements)],
        Some(Measurement::Generation { .. }) => learning(measurements).into(),
    }
}

/// An axis of whole numbers.
struct Axis {
    first: u64,
    last: u64,
}

impl Axis {
    /// It is at least `span` long, so that the first dots do not leap about.
    fn over(first: u64, span: u64, numbers: impl Iterator<Item = u64>) -> Axis {
        Axis { first, last: numbers.fold(first + span, u64::max) }
    }

    fn place(&self, number: f64) -> f64 {
        (number - self.first as f64) / (self.last - self.first) as f64
    }

    fn ticks(&self, label: impl Fn(u64) -> String) -> Vec<(f64, String)> {
        let stride = (self.last - self.first).div_ceil(TICKS) as usize;
        let numbers = (self.first..=self.last).step_by(stride);
        numbers.map(|number| (self.place(number as f64), label(number))).collect()
    }
}

fn nodes(measurements: &[Measurement]) -> ChartView {
    let rows = measurements.iter().filter_map(|row| match row {
        Measurement::Nodes { search, depth, nodes, .. } => {
            Some((search, u64::from(*depth), (*nodes.max(&1) as f64).log10()))
        }
        _ => None,
    });
    let depths = Axis::over(1, 3, rows.clone().map(|(_, depth, _)| depth));
    let powers = Axis::over(0, 3, rows.clone().map(|(.., power)| power.ceil() as u64));
    let mut chart = ChartView {
        title: tr!("nodes-chart"),
        across: tr!("depth"),
        x_ticks: depths.ticks(|depth| depth.to_string()),
        y_ticks: powers.ticks(|power| words::count(10u64.saturating_pow(power as u32))),
        series: Vec::new(),
    };
    for (search, depth, power) in rows {
        chart.add(
            search,
            Dot { x: depths.place(depth as f64), y: powers.place(power), interval: None },
        );
    }
    chart
}

fn strength(measurements: &[Measurement]) -> ChartView {
    let rows = measurements.iter().filter_map(|row| match row {
        Measurement::Strength { search, iterations, scored } => {
            Some((search, (*iterations as f64).log(4.0), scored))
        }
        _ => None,
    });
    let powers = Axis::over(1, 5, rows.clone().map(|(_, power, _)| power.round() as u64));
    let ticks = powers.ticks(|power| words::count(4u64.pow(power as u32)));
    let mut chart = score_chart(tr!("strength-chart"), tr!("iterations"), ticks);
    for (search, power, scored) in rows {
        chart.add(search, score_dot(powers.place(power), scored));
    }
    chart
}

fn learning(measurements: &[Measurement]) -> [ChartView; 2] {
    let rows = measurements.iter().filter_map(|row| match row {
        Measurement::Generation { number, fit, scored, .. } => Some((*number, fit, scored)),
        _ => None,
    });
    let numbers = Axis::over(0, 8, rows.clone().map(|(number, ..)| number));
    let ticks = numbers.ticks(|number| number.to_string());
    let fits = rows.clone().filter_map(|(_, fit, _)| *fit);
    let halves = fits.map(|fit| (2.0 * fit.move_loss.max(fit.value_loss)).ceil() as u64);
    let halves = Axis::over(0, 2, halves);

    let mut scores = score_chart(tr!("learning-chart"), tr!("generation"), ticks.clone());
    let mut losses = ChartView {
        title: tr!("losses-chart"),
        across: tr!("generation"),
        x_ticks: ticks,
        y_ticks: halves.ticks(|halves| format!("{:.1}", halves as f64 / 2.0)),
        series: Vec::new(),
    };
    for (number, fit, scored) in rows {
        let x = numbers.place(number as f64);
        scores.add("", score_dot(x, scored));
        if let Some(fit) = fit {
            let dot = |loss: f64| Dot { x, y: halves.place(2.0 * loss), interval: None };
            losses.add(&tr!("move-loss"), dot(fit.move_loss));
            losses.add(&tr!("value-loss-heading"), dot(fit.value_loss));
        }
    }
    [scores, losses]
}

fn score_chart(title: String, across: String, x_ticks: Vec<(f64, String)>) -> ChartView {
    let y_ticks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|score| (score, words::percent(score))).into();
    ChartView { title, across, x_ticks, y_ticks, series: Vec::new() }
}

fn score_dot(x: f64, scored: &Scored) -> Dot {
    Dot { x, y: scored.score, interval: Some(scored.interval) }
}
