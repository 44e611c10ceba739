//! Labels and marks on the points of a position.

use std::collections::BTreeMap;

use super::Notes;
use crate::{Point, Size};

pub(super) const LABELS: &str = "LB";

/// A shape drawn on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Mark {
    /// SGF's `TR`.
    Triangle,
    /// SGF's `SQ`.
    Square,
    /// SGF's `CR`.
    Circle,
    /// SGF's `MA`, and RenLib's mark.
    Cross,
}

impl Mark {
    /// All four.
    pub const ALL: [Mark; 4] = [Mark::Triangle, Mark::Square, Mark::Circle, Mark::Cross];

    /// The property that holds its points.
    pub const fn property(self) -> &'static str {
        match self {
            Mark::Triangle => "TR",
            Mark::Square => "SQ",
            Mark::Circle => "CR",
            Mark::Cross => "MA",
        }
    }
}

impl Notes {
    /// The labels, in the order of their points. A point that was given several has the first.
    ///
    /// ```
    /// # use lianzhu_rules::{Notes, Size};
    /// let (size, point) = (Size::new(15, 15), "h8".parse().unwrap());
    /// let mut notes = Notes::default();
    /// notes.set_label(size, point, "A");
    /// assert_eq!(notes.labels(size), [(point, "A".to_owned())]);
    /// notes.set_label(size, point, "");
    /// assert!(notes.is_empty());
    /// ```
    pub fn labels(&self, size: Size) -> Vec<(Point, String)> {
        let mut labels = BTreeMap::new();
        for (point, text) in self.values(LABELS).filter_map(|value| label(size, value)) {
            labels.entry(point).or_insert_with(|| text.to_owned());
        }
        labels.into_iter().collect()
    }

    /// Labels a point, in place of any label that it had. An empty text leaves it without one.
    pub fn set_label(&mut self, size: Size, point: Point, text: &str) {
        let is_other = |value: &&str| label(size, value).is_none_or(|(at, _)| at != point);
        let others: Vec<String> = self.values(LABELS).filter(is_other).map(str::to_owned).collect();
        self.set_all(LABELS, &others);
        self.add_label(size, point, text);
    }

    /// As [`Notes::set_label`], but quicker, for a point that has no label yet.
    pub fn add_label(&mut self, size: Size, point: Point, text: &str) {
        if !text.is_empty() {
            self.add(LABELS, [size.letters(point) + ":" + text]);
        }
    }

    /// The marks, in the order of their points. A point has at most one.
    ///
    /// ```
    /// # use lianzhu_rules::{Mark, Notes, Size};
    /// let (size, point) = (Size::new(15, 15), "h8".parse().unwrap());
    /// let mut notes = Notes::default();
    /// notes.set_mark(size, point, Some(Mark::Circle));
    /// notes.set_mark(size, point, Some(Mark::Square));
    /// assert_eq!(notes.marks(size), [(point, Mark::Square)]);
    /// ```
    pub fn marks(&self, size: Size) -> Vec<(Point, Mark)> {
        let mut marks = BTreeMap::new();
        for mark in Mark::ALL {
            for point in self.points(size, mark.property()) {
                marks.entry(point).or_insert(mark);
            }
        }
        marks.into_iter().collect()
    }

    /// Marks a point, in place of any mark that it had.
    pub fn set_mark(&mut self, size: Size, point: Point, wanted: Option<Mark>) {
        for mark in Mark::ALL {
            let mut points = self.points(size, mark.property());
            let is_changed =
                if wanted == Some(mark) { points.insert(point) } else { points.remove(&point) };
            if is_changed {
                let values: Vec<String> = points.into_iter().map(|at| size.letters(at)).collect();
                self.set_all(mark.property(), &values);
            }
        }
    }

    /// Whether a property is one that holds labels or marks.
    pub fn is_markup(name: &str) -> bool {
        name == LABELS || Mark::ALL.iter().any(|mark| mark.property() == name)
    }
}

fn label(size: Size, value: &str) -> Option<(Point, &str)> {
    let (point, text) = value.split_once(':').filter(|(_, text)| !text.is_empty())?;
    Some((size.from_letters(point)?, text))
}
