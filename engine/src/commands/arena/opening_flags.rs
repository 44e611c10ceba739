//! The flags that say how the games of a match start.

use std::path::{Path, PathBuf};

use lianzhu_arena::matches::Openings;
use lianzhu_records::{Encoding, read_openings};
use lianzhu_rules::{OpeningRule, Rules};

use super::console;

#[derive(clap::Args)]
pub struct OpeningFlags {
    /// Play from the empty board under pro, longpro, swap, swap1, swap2, rif, yamaguchi, soosyrv8
    /// or taraguchi10
    #[arg(long, value_name = "RULE", default_value_t)]
    pub opening_rule: OpeningRule,
    /// A file of openings, or none for the empty board [default: a few random stones]
    #[arg(long, value_name = "FILE|none")]
    openings: Option<PathBuf>,
    /// The text encoding of the openings, such as gbk or cp1251 [default: as the file says, or a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl OpeningFlags {
    /// Where games start, if the flags suit each other and the game.
    pub fn openings(&self, rules: Rules) -> anyhow::Result<Openings> {
        self.opening_rule.fits(rules).unwrap_or_else(|misfit| console::wrong_usage(misfit));
        let has_rule = self.opening_rule != OpeningRule::None;
        Ok(match self.openings.as_deref() {
            None if has_rule => Openings::None,
            None => Openings::Random,
            Some(path) if path == Path::new("none") => Openings::None,
            Some(_) if has_rule => console::wrong_usage(
                "--openings cannot go with --opening-rule, whose games start from the empty board",
            ),
            Some(path) => {
                let (openings, warnings) = read_openings(path, rules, self.encoding)?;
                for warning in warnings {
                    console::warn(format_args!("{}: {warning}", path.display()));
                }
                Openings::List(openings)
            }
        })
    }
}
