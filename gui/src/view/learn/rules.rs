//! A game's rules, in words and figures.

use lianzhu_rules::{Board, Game, OpeningRule, Point, Rules, Side};

use super::translated;
use crate::i18n::tr;
use crate::model::{Consequence, FIGURES};
use crate::view::{Mark, Scene, words};

#[derive(Debug)]
pub struct RulesView {
    pub title: String,
    pub introduction: String,
    pub figures: Vec<(Scene, String)>,
    /// The opening rule's name, and what it asks.
    pub opening: Option<(String, String)>,
}

pub fn rules(rules: Rules, opening_rule: OpeningRule) -> RulesView {
    let [first, second] = Side::BOTH.map(|side| words::side(rules, side));
    let size = format!("{}×{}", rules.size().width, rules.size().height);
    let has_opening = opening_rule != OpeningRule::None;
    RulesView {
        title: words::rules(rules),
        introduction: tr!("rules-introduction", first = first, second = second, size = size),
        figures: figures(rules),
        opening: has_opening.then(|| {
            (words::opening_rule(opening_rule), words::opening_rule_summary(opening_rule))
        }),
    }
}

fn figures(rules: Rules) -> Vec<(Scene, String)> {
    let named = match rules.k() {
        5 => Rules::five_in_a_row(rules.variant()),
        _ if rules == Rules::TICTACTOE => rules,
        k => return vec![(winning_line(rules), tr!("rules-custom", k = k))],
    };
    let mut figures = Vec::new();
    for figure in FIGURES.iter() {
        let Some(mut game) = figure.position(named) else { continue };
        let mut scene = Scene::bare(game.board().clone());
        if figure.result == Consequence::Foul {
            scene.mark(figure.point, Mark::Forbidden);
        } else if game.play(figure.point.into()).is_ok() {
            scene = Scene { last: Some(figure.point), ..ending(&game) };
        }
        figures.push((scene, translated(&figure.caption)));
    }
    figures
}

fn ending(game: &Game) -> Scene {
    Scene { winning: game.winning_line().to_vec(), ..Scene::bare(game.board().clone()) }
}

/// A line along the board's longer side.
fn winning_line(rules: Rules) -> Scene {
    let (size, mut board) = (rules.size(), Board::new(rules));
    let first = size.width.max(size.height).saturating_sub(rules.k() as u8) / 2;
    for along in first..first + rules.k() as u8 {
        let point = match size.width >= size.height {
            true => Point::new(along, size.centre().row),
            false => Point::new(size.centre().col, along),
        };
        board.set(point, Some(Side::Black));
    }
    let game = Game::from_board(board.clone(), Side::White);
    game.map_or(Scene::bare(board), |game| ending(&game))
}
