//! What a format cannot hold.

use lianzhu_rules::{Game, GameTree, NodeId, Rules};

use crate::sgf::{MOVE_TIME, result_value};
use crate::{Format, renlib, rule_names};

/// Something that a format leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Loss {
    /// Every line but the main one.
    Variations,
    /// The comments.
    Comments,
    /// Names, results, marks and the like.
    Properties,
    /// The moves that led to the position.
    Moves,
    /// The board's size, so that the file reads back as 15x15.
    Size,
    /// The rule set, so that the file reads back as freestyle, or a RenLib library as renju.
    Rule,
}

/// What writing these games in this format would leave out.
///
/// ```
/// # use lianzhu_records::{Format, Loss, losses, read_text};
/// let games = read_text("(;SZ[17]RU[renju];B[ii])", None).unwrap().games;
/// assert_eq!(losses(&games, Format::Moves), [Loss::Size, Loss::Rule]);
/// assert_eq!(losses(&games, Format::Psq), []);
/// ```
pub fn losses(games: &[GameTree], format: Format) -> Vec<Loss> {
    let all = <Loss as strum::VariantArray>::VARIANTS.iter().copied();
    all.filter(|&loss| games.iter().any(|tree| loses(tree, format, loss))).collect()
}

fn loses(tree: &GameTree, format: Format, loss: Loss) -> bool {
    let rules = tree.rules();
    let read_back = || {
        let has_fen = format == Format::Fen || *tree.start() != Game::new(rules);
        let size = (rules.size().width.into(), rules.size().height.into());
        rule_names::resolve(has_fen.then_some(size), None, None)
    };
    match (loss, format) {
        (_, Format::Sgf) | (Loss::Size | Loss::Rule, Format::Psq) => false,
        (Loss::Rule, Format::Lib) => rules.rule_set() != Rules::RENJU.rule_set(),
        (Loss::Properties, Format::Lib) => tree
            .nodes()
            .any(|node| tree.notes(node).entries().any(|(name, _)| !renlib::keeps(name))),
        (_, Format::Lib) => false,
        (Loss::Variations, _) => tree.has_variations(),
        (Loss::Comments, _) => tree.nodes().any(|node| !tree.notes(node).comment.is_empty()),
        (Loss::Properties, _) => tree.nodes().any(|node| {
            let mut names = tree.notes(node).entries().map(|(name, _)| name);
            names.any(|name| format != Format::Psq || !psq_keeps(tree, name))
        }),
        (Loss::Moves, _) => format == Format::Fen && tree.main_end() != NodeId::ROOT,
        (Loss::Size, _) => read_back().is_ok_and(|read| read.size() != rules.size()),
        (Loss::Rule, _) => read_back().is_ok_and(|read| read.rule_set() != rules.rule_set()),
    }
}

fn psq_keeps(tree: &GameTree, property: &str) -> bool {
    match property {
        "PB" | "PW" | MOVE_TIME => true,
        // The result is read from the moves.
        "RE" => tree.notes(NodeId::ROOT).get("RE") == tree.main_game().outcome().map(result_value),
        _ => false,
    }
}
