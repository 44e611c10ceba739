//! A line chart, with every place as a fraction of the plot's width or height.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartView {
    /// What runs upwards.
    pub title: String,
    /// What runs across.
    pub across: String,
    pub x_ticks: Vec<(f64, String)>,
    pub y_ticks: Vec<(f64, String)>,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub dots: Vec<Dot>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub x: f64,
    pub y: f64,
    /// The ends of its error bar.
    pub interval: Option<[f64; 2]>,
}

impl ChartView {
    /// Adds a dot to the series of this name, which it begins if need be.
    pub fn add(&mut self, name: &str, dot: Dot) {
        match self.series.iter_mut().find(|series| series.name == name) {
            Some(series) => series.dots.push(dot),
            None => self.series.push(Series { name: name.to_owned(), dots: vec![dot] }),
        }
    }
}
