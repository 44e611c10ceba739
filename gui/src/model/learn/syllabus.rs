//! The lessons and the figures of the rules, which are data: the files in `gui/lessons`.

use std::sync::LazyLock;

use lianzhu_puzzles::Theme;
use lianzhu_rules::{Board, Foul, Game, Point, Rules, Side, Threat};
use serde::Deserialize;

use crate::model::settings::as_text;

const FILES: [(&str, &str); 10] = [
    ("fives", include_str!("../../../lessons/fives.toml")),
    ("fours", include_str!("../../../lessons/fours.toml")),
    ("threes", include_str!("../../../lessons/threes.toml")),
    ("doubles", include_str!("../../../lessons/doubles.toml")),
    ("by-fours", include_str!("../../../lessons/by-fours.toml")),
    ("by-threes", include_str!("../../../lessons/by-threes.toml")),
    ("defence", include_str!("../../../lessons/defence.toml")),
    ("fouls", include_str!("../../../lessons/fouls.toml")),
    ("trapping", include_str!("../../../lessons/trapping.toml")),
    ("swaps", include_str!("../../../lessons/swaps.toml")),
];

/// In the order in which they are taught.
pub static LESSONS: LazyLock<[Lesson; FILES.len()]> = LazyLock::new(|| {
    FILES.map(|(name, text)| Lesson { name, ..toml::from_str(text).expect("the tests read it") })
});

pub static FIGURES: LazyLock<Vec<Figure>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        figure: Vec<Figure>,
    }
    let text = include_str!("../../../lessons/rules.toml");
    toml::from_str::<File>(text).expect("the tests read it").figure
});

#[derive(Debug, Deserialize)]
pub struct Text {
    pub en: String,
    pub zh: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// What the logbook calls it.
    #[serde(skip)]
    pub name: &'static str,
    pub title: Text,
    pub summary: Text,
    #[serde(rename = "game", with = "as_text")]
    pub rules: Rules,
    /// The puzzles that practise it.
    pub theme: Option<Theme>,
    #[serde(rename = "step")]
    pub steps: Vec<LessonStep>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    black: String,
    white: String,
    /// Who is to move.
    #[serde(with = "SideName", default = "black")]
    side: Side,
    pub goal: Aim,
    pub task: Text,
    /// What there is to learn from it, once it is done.
    pub then: Option<Text>,
}

/// What the learner is to do.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    Read,
    /// A move that makes this, or something stronger.
    Make(#[serde(with = "ThreatName")] Threat),
    /// A move after which the other side can make neither this nor anything stronger.
    Stop(#[serde(with = "ThreatName")] Threat),
    /// Point to where Black would commit this.
    Foul(#[serde(with = "FoulName")] Foul),
    /// Play on to a five against the engine, which takes so many moves at best.
    Win(u32),
    /// The only move that does not lose.
    Defend(#[serde(with = "as_text")] Point),
    /// Take the better colour.
    Choose(#[serde(with = "SideName")] Side),
}

/// A black stone on a point, and what the rules make of it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    games: Vec<String>,
    black: String,
    white: String,
    #[serde(with = "as_text")]
    pub point: Point,
    pub result: Consequence,
    pub caption: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Consequence {
    Wins,
    Draws,
    GoesOn,
    Foul,
}

#[derive(Deserialize)]
#[serde(remote = "Side", rename_all = "kebab-case")]
enum SideName {
    Black,
    White,
}

#[derive(Deserialize)]
#[serde(remote = "Threat", rename_all = "kebab-case")]
enum ThreatName {
    OpenThree,
    Four,
    DoubleThree,
    FourThree,
    DoubleFour,
    OpenFour,
    Five,
}

#[derive(Deserialize)]
#[serde(remote = "Foul", rename_all = "kebab-case")]
enum FoulName {
    Overline,
    DoubleFour,
    DoubleThree,
}

fn black() -> Side {
    Side::Black
}

impl Lesson {
    pub fn position(&self, step: usize) -> Game {
        let LessonStep { black, white, side, .. } = &self.steps[step];
        position(self.rules, black, white, *side)
    }
}

impl Figure {
    /// The position before the stone, if the figure is about this named game.
    pub fn position(&self, rules: Rules) -> Option<Game> {
        let applies = self.games.contains(&rules.to_string());
        applies.then(|| position(rules, &self.black, &self.white, Side::Black))
    }
}

fn position(rules: Rules, black: &str, white: &str, to_move: Side) -> Game {
    let mut board = Board::new(rules);
    for (points, side) in [(black, Side::Black), (white, Side::White)] {
        for point in points.split_whitespace() {
            board.set(point.parse().expect("the tests read it"), Some(side));
        }
    }
    Game::from_board(board, to_move).expect("the tests read it")
}
