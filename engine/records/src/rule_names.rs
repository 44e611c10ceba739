//! The names that records give to rule sets, and the game to assume when they give none.

use lianzhu_rules::{GameTree, NodeId, OpeningRule, Rules, RulesError, Size, Variant};

/// The rule set that a record names. Its board size means nothing: records give that apart.
pub(crate) fn parse(name: &str) -> Option<Rules> {
    const RENJU_OPENINGS: [&str; 6] =
        ["rif", "soosyrv", "yamaguchi", "taraguchi", "tarannikov", "sakata"];
    let name = name.trim().to_lowercase();
    if let Ok(rules) = name.parse() {
        return Some(rules);
    }
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    // The numbers are Gomocup's.
    let variant = match name.as_str() {
        "0" | "无禁手" => Variant::Freestyle,
        "1" => Variant::Standard,
        "4" | "有禁手" | "连珠" => Variant::Renju,
        "8" => Variant::CaroOverline,
        "9" => Variant::Caro,
        _ if starts(&["free", "fastgame"]) => Variant::Freestyle,
        _ if starts(&["standard"]) => Variant::Standard,
        _ if starts(&["renju"]) || starts(&RENJU_OPENINGS) => Variant::Renju,
        _ if starts(&["caro"]) => Variant::Caro,
        _ => return None,
    };
    Some(Rules::five_in_a_row(variant))
}

/// The opening rule in a name such as `Soosõrv-8` or `Gomoku - Swap 2`.
pub(crate) fn parse_opening(name: &str) -> OpeningRule {
    let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let games = ["renju", "gomoku", "standard"];
    let name = games.iter().fold(&*name, |name, game| name.strip_prefix(game).unwrap_or(name));
    match name {
        "classic" => OpeningRule::Rif,
        "soosorv8" | "soosõrv8" => OpeningRule::Soosyrv8,
        _ => name.parse().unwrap_or_default(),
    }
}

/// The opening rule that a game was played under, whether or not its decisions are recorded.
///
/// ```
/// # use lianzhu_records::{opening_rule_of, read_text};
/// let games = read_text("(;RU[Soosyrv-8];B[hh])", None).unwrap().games;
/// assert_eq!(opening_rule_of(&games[0]).to_string(), "soosyrv8");
/// ```
pub fn opening_rule_of(tree: &GameTree) -> OpeningRule {
    match tree.opening_rule() {
        OpeningRule::None => parse_opening(tree.notes(NodeId::ROOT).get("RU").unwrap_or_default()),
        rule => rule,
    }
}

/// The name to write, which [`parse`] reads back.
pub(crate) fn name(rules: Rules) -> String {
    if rules.k() == 5 { rules.variant().name().to_owned() } else { rules.to_string() }
}

/// The game of a record: what the record names, then what the caller expects, then gomoku.
pub(crate) fn resolve(
    size: Option<(u32, u32)>,
    named: Option<Rules>,
    expected: Option<Rules>,
) -> Result<Rules, RulesError> {
    let sides = |size: Size| (u32::from(size.width), u32::from(size.height));
    // A line of another length than five belongs to its own board, and is not carried to another.
    let small_game = named.filter(|rules| rules.k() != 5);
    let (width, height) = size.unwrap_or_else(|| {
        let five = expected.filter(|rules| named.is_none() || rules.k() == 5);
        sides(small_game.or(five).unwrap_or(Rules::GOMOKU).size())
    });
    let fits = |rules: &Rules| {
        sides(rules.size()) == (width, height) || (rules.k() == 5 && width.max(height) >= 5)
    };
    match named.or(expected.filter(fits)) {
        Some(rules) => rules.resized(width, height),
        None => Rules::new(width, height, width.max(height).min(5), Variant::Freestyle),
    }
}
