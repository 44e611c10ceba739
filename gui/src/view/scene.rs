//! Everything that a drawn board shows.

use lianzhu_records::Diagram;
use lianzhu_rules::{Board, Game, Mark as Shape, Move, Point, Side, printable};

use super::words;
use crate::i18n::tr;
use crate::model::Appearance;

/// A disc's colour. Its text always says the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Best,
    Good,
    Neutral,
    Bad,
}

/// Something drawn on an empty point.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Forbidden,
    Hint,
    Disc {
        tone: Tone,
        text: String,
    },
    /// `heat` runs from 0 to 1, where the most visited point is.
    Heat {
        heat: f64,
        text: String,
    },
    /// A move that the engine is to leave out.
    Excluded,
    /// One of the moves that the engine is to choose from.
    Chosen,
    /// A fifth move that is offered, with its letter.
    Offer(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub board: Board,
    pub coordinates: bool,
    pub last: Option<Point>,
    /// Numbers written on stones.
    pub numbers: Vec<(Point, usize)>,
    pub winning: Vec<Point>,
    pub marks: Vec<(Point, Mark)>,
    /// The moves that the game tree holds from here.
    pub continuations: Vec<Point>,
    /// What the record draws on the position, on stones too.
    pub labels: Vec<(Point, String)>,
    pub shapes: Vec<(Point, Shape)>,
    /// The shaded points, to which the next stone is confined; empty if it may go anywhere.
    pub allowed: Vec<Point>,
    /// A line that has not been played, in order.
    pub preview: Vec<(Point, Side)>,
    /// A tick or a cross at the corner of a point, for a right answer or a wrong one.
    pub badge: Option<(Point, bool)>,
    /// The stone that a click would place.
    pub hover: Option<Side>,
}

impl Scene {
    /// The stones alone.
    pub fn bare(board: Board) -> Scene {
        Scene {
            board,
            coordinates: false,
            last: None,
            numbers: Vec::new(),
            winning: Vec::new(),
            marks: Vec::new(),
            continuations: Vec::new(),
            labels: Vec::new(),
            shapes: Vec::new(),
            allowed: Vec::new(),
            preview: Vec::new(),
            badge: None,
            hover: None,
        }
    }

    /// A position with its last move, its winning line and its forbidden points.
    pub fn of(game: &Game, appearance: Appearance) -> Scene {
        let numbered = game.moves().iter().zip(1..).filter(|_| appearance.move_numbers);
        let fouls_matter = !game.is_over() && game.rules().has_fouls(game.to_move());
        let forbidden = if fouls_matter { game.board().forbidden_points() } else { Vec::new() };
        Scene {
            coordinates: appearance.coordinates,
            last: game.moves().last().and_then(|last| last.point()),
            numbers: numbered.filter_map(|(played, n)| Some((played.point()?, n))).collect(),
            winning: game.winning_line().to_vec(),
            marks: forbidden.into_iter().map(|point| (point, Mark::Forbidden)).collect(),
            ..Scene::bare(game.board().clone())
        }
    }

    /// Adds a mark, unless the point already has a stone or another mark.
    pub fn mark(&mut self, point: Point, mark: Mark) {
        let free = self.board.size().contains(point) && self.board.get(point).is_none();
        if free && self.mark_at(point).is_none() {
            self.marks.push((point, mark));
        }
    }

    /// Shows moves that could follow `game`, as far as they can be played.
    pub fn show_line(&mut self, game: &Game, line: &[Move]) {
        let mut game = game.clone();
        let played = line
            .iter()
            .map_while(|&next| Some((next, game.to_move())).filter(|_| game.play(next).is_ok()));
        self.preview = played.filter_map(|(next, side)| Some((next.point()?, side))).collect();
    }

    pub fn mark_at(&self, point: Point) -> Option<&Mark> {
        self.marks.iter().find(|(marked, _)| *marked == point).map(|(_, mark)| mark)
    }

    /// The stones and what the record draws on them, as SVG.
    pub fn svg(self) -> String {
        let Scene { board, numbers, labels, shapes: marks, coordinates, .. } = self;
        Diagram { board, numbers, labels, marks, coordinates }.svg()
    }

    pub fn label_at(&self, point: Point) -> Option<&str> {
        self.labels.iter().find(|(labelled, _)| *labelled == point).map(|(_, text)| text.as_str())
    }

    /// What a screen reader says of a point.
    pub fn describe(&self, point: Point) -> String {
        let mut parts = vec![point.to_string()];
        parts.extend(self.board.get(point).map(|side| words::side(self.board.rules(), side)));
        parts.extend(self.mark_at(point).map(|mark| match mark {
            Mark::Forbidden => tr!("point-forbidden"),
            Mark::Hint => tr!("point-hint"),
            Mark::Disc { text, .. } | Mark::Heat { text, .. } => text.clone(),
            Mark::Excluded => tr!("point-excluded"),
            Mark::Chosen => tr!("point-chosen"),
            Mark::Offer(letter) => tr!("point-offer", letter = letter),
        }));
        parts.extend(self.continuations.contains(&point).then(|| tr!("point-variation")));
        parts.extend(self.label_at(point).map(|text| tr!("point-label", text = printable(text))));
        let shapes = self.shapes.iter().filter(|(marked, _)| *marked == point);
        parts.extend(shapes.map(|&(_, shape)| words::shape(shape)));
        parts.join(", ")
    }
}
